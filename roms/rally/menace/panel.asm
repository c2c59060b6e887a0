; The panel that shows the matchboxes. It only reads the table.
;
;         SERVES      3400
;         172 MATCHBOXES
;         ################      each is as tall as the colours left in it
;         INSIDE BOX    87
;          :::   :: :::         its beads: a pile for each place, from the left wall to the right
;                ^
;         THE BEAD DRAWN

BOX_MAP_ROW     = 2
OPEN_ROW        = 14
PILE_ROWS       = MOST_BEADS / 2        ; a glyph has two dots each way
PILES_ROW       = 20                    ; their lowest
DRAWN_ROW       = PILES_ROW + 1
PILES_COLUMN    = SIDE_COLUMN + 1
PILE_COLUMNS    = (COLOURS + 1) / 2
FEW_COLOURS     = 6                     ; no more places than this can reach one ball

BOXES_A_FRAME   = 2
BOXES_A_GLANCE  = 16

; ---------------------------------------------------------------------------------------------
; Clobbers: A, X, Y
panel_open
        +print panel_text
        lda #1
        sta panel_on
        lda #NO_BOX
        sta lit_number
        jsr show_serves
        ; falls through

; Clobbers A, X, Y.
draw_whole_map
        lda #BALL_BOXES
        ; falls through

; Redraws the next A boxes of the map. Clobbers A, X, Y.
sweep_map
        sta boxes_left
-       ldx swept_number
        inx
        cpx #BALL_BOXES
        bne +
        ldx #0
+       stx swept_number
        jsr draw_matchbox
        dec boxes_left
        bne -
        rts

; ---------------------------------------------------------------------------------------------
; A frame's share of the drawing, if the panel is on show.
; Clobbers: A, X, Y
panel_tick
        lda panel_on
        beq panel_yield
        lda #BOXES_A_FRAME
        jsr sweep_map
        lda open_number
        cmp lit_number
        bne light_open_box
        cmp #NO_BOX
        bne draw_next_row
panel_yield                             ; no frame's share is too long
        rts

; ---------------------------------------------------------------------------------------------
; A share of the drawing, between two rounds of training flat out.
; Clobbers: A, X, Y
panel_glance
        lda #BOXES_A_GLANCE
        jsr sweep_map
        jsr light_open_box
-       jsr draw_next_row
        lda pile_row
        bne -
        rts

; Plays one frame of the approach. Out: carry clear if the ball has arrived. Clobbers A, X.
approach_on_show
        ldx #1
        jmp approach

; ---------------------------------------------------------------------------------------------
; Moves the light in the map to the open box, and gives its number.
; Clobbers: A, X, Y
light_open_box
        ldx lit_number
        lda open_number
        sta lit_number
        cpx #NO_BOX
        beq +
        jsr draw_matchbox
+       ldx lit_number
        jsr draw_matchbox
        +locate SIDE_COLUMN + SIDE_COLUMNS - 3, OPEN_ROW, PLAYER_INK
        lda #0
        sta pile_row
        lda lit_number
        jsr take_byte
        ldx #3
        jmp put_in_columns

; ---------------------------------------------------------------------------------------------
; Draws a row of the open box's piles, from the lowest. After the highest, marks the bead drawn.
; Clobbers: A, X, Y
draw_next_row
        lda pile_row
        cmp #PILE_ROWS
        beq mark_bead_drawn
        lda #PILES_ROW
        sec
        sbc pile_row
        tay
        ldx #PILES_COLUMN
        jsr locate
        ldx open_number
        jsr view_box
        ldx #0                          ; X = the place, from the left wall
@glyph  lda pile_inks,x
        sta ink
        jsr look_at_pile
        asl
        sta left_dots
        inx
        jsr look_at_pile
        ora left_dots
        clc
        adc #DOTS
        jsr put
        inx
        cpx #COLOURS
        bcc @glyph
        inc pile_row
        rts

; Clobbers A, X, Y.
mark_bead_drawn
        +locate PILES_COLUMN, DRAWN_ROW, WHITE
        ldx #PILE_COLUMNS
        jsr put_blanks
        stx pile_row
        ldx open_colour
        jsr mirror_place
        tya
        lsr
        php                             ; the carry is set for the right of a glyph's two piles
        clc
        adc #PILES_COLUMN
        tax
        ldy #DRAWN_ROW
        jsr locate
        lda #LEFT_PILE_MARK
        plp
        adc #0
        jmp put

; ---------------------------------------------------------------------------------------------
; In:       X, a place, which may be one past the last
; Out:      A, its dots in pile_row, as the right half of a glyph
; Clobbers: Y
look_at_pile
        cpx #COLOURS
        bcs @none
        jsr mirror_place
        lda (viewed_box),y
        jsr recall_colour
        sec
        sbc pile_row
        bcc @none
        sbc pile_row                    ; less the two beads in each row below
        bcc @none
        beq @none
        cmp #1
        beq @done                       ; which is the lower dot
        lda #%0101
@done   rts
@none   lda #0
        rts

; Out: Y, the colour for place X in the open box, or the place for colour X. Clobbers A.
mirror_place
        txa
        bit open_heading
        bpl +
        eor #$ff
        clc
        adc #COLOURS
+       tay
        rts

; ---------------------------------------------------------------------------------------------
; Draws box X in the map.
; Clobbers: A, X, Y
draw_matchbox
        jsr view_box
        txa
        pha
        !for .shift, 1, 4 { lsr }       ; there are 16 in a row
        clc
        adc #BOX_MAP_ROW
        tay
        txa
        and #SIDE_COLUMNS - 1
        adc #SIDE_COLUMN
        tax
        jsr locate
        ldx #0                          ; X = the colours left
        ldy #COLOURS - 1
-       lda (viewed_box),y
        bpl @in_box
        bit playing_age
        bpl +
        cmp playing_age
        bcc +
@in_box inx
+       dey
        bpl -
        ldy matchbox_inks,x
        pla
        cmp lit_number
        bne +
        ldy #PLAYER_INK
        ldx #COLOURS                    ; open, it stands at its full height
+       sty ink
        lda matchbox_glyphs,x
        jmp put

; Points viewed_box at box X. Clobbers A.
view_box
        lda boxes_low,x
        sta viewed_box
        lda boxes_high,x
        sta viewed_box + 1
        rts

; By the colours left.
matchbox_glyphs !for .left, 0, COLOURS { !byte COLUMN + 2 + .left / 5 }
matchbox_inks   !fill FEW_COLOURS + 1, GREEN
                !fill COLOURS - FEW_COLOURS - 1, ORANGE
                !byte GREY

RAINBOW         = [LIGHT_RED, YELLOW, LIGHT_GREEN, CYAN, LIGHT_BLUE, PURPLE]
pile_inks       !for .place, 0, COLOURS - 1 { !byte RAINBOW[.place / 2 % len(RAINBOW)] }

panel_text      +at SIDE_COLUMN, SERVES_ROW, MACHINE_INK
                !scr "serves"
                +at SIDE_COLUMN, BOX_MAP_ROW - 1, MACHINE_INK
                !scr "172 matchboxes"
                +at SIDE_COLUMN, OPEN_ROW, MACHINE_INK
                !scr "inside box"
                +at SIDE_COLUMN, DRAWN_ROW + 1, WHITE
                !scr "the bead drawn"
                !byte END

lit_number      !byte NO_BOX            ; the box that the map shows as open
swept_number    !byte 0
boxes_left      !byte 0
pile_row        !byte 0                 ; the next to be drawn
left_dots       !byte 0
