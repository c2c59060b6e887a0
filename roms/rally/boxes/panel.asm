; The panel that shows the brain. It only reads the table.
;
; The map has every box, in the colour of its best move, or black while it is untried. It is
; four tiles by four: slopes run down it, and the wall ahead is nearest on the left. In a tile,
; sides run across and depths down. Below the map is the tile now in use, as arrows, turned to
; match the court.

USED_ROW        = 1
BOX_MAP_ROW     = 3
BOX_MAP_ROWS    = MAP_GLYPHS / SIDE_COLUMNS
NOW_ROW         = 14
NEAR_ROW        = 15
TILE_SIZE       = 8                     ; boxes each way
TILE_BOXES      = TILE_SIZE * TILE_SIZE
GLYPHS_A_FRAME  = 2
GLYPHS_A_GLANCE = 8
YOUNG_SERVES    = 64                    ; until then, the count grows too fast for a sweep

STAY_INK        = BLUE
AHEAD_INK       = GREEN
BACK_INK        = PURPLE

MULTICOLOUR     = %11011000             ; for VIC_CONTROL_2
VIC_SHARED_INKS = $d022                 ; the colours of multicolour pixels 1 and 2
IN_MULTICOLOUR  = 8                     ; added to the colour of pixel 3

; ---------------------------------------------------------------------------------------------
; Clobbers: A, X, Y
panel_open
        lda #MULTICOLOUR
        sta VIC_CONTROL_2
        lda #STAY_INK
        sta VIC_SHARED_INKS
        lda #AHEAD_INK
        sta VIC_SHARED_INKS + 1
        +print panel_text
        lda #BACK_INK + IN_MULTICOLOUR
        sta ink
        lda #MAP_GLYPH
        ldy #BOX_MAP_ROW
@row    pha
        ldx #SIDE_COLUMN
        jsr locate
        pla
        ldx #SIDE_COLUMNS
-       jsr put
        clc
        adc #1
        dex
        bne -
        iny
        cpy #BOX_MAP_ROW + BOX_MAP_ROWS
        bne @row

        stx near_box
        stx near_slope
        stx near_heading
        stx near_jobs
        inx
        stx panel_on
        jsr draw_near_boxes
        jsr show_serves
        ; falls through

; Clobbers A, X, Y.
draw_whole_map
        lda #0
        sta map_glyph
        sta boxes_used
        sta boxes_used + 1
        lda #MAP_GLYPHS
        ; falls through

; ---------------------------------------------------------------------------------------------
; Redraws the next glyphs of the map, and at its end says how many boxes are in use.
; A glyph's number is %ssdwwxx: the slope, the upper bit of the depth, the wall, and the upper
; two bits of the side. It holds two sides by four depths.
; In:       A, how many glyphs
; Clobbers: A, X, Y
sweep_map
        sta glyphs_left
@glyph  lda map_glyph
        asl
        asl
        asl
        sta glyph_pointer
        lda map_glyph
        lsr
        lsr
        lsr
        lsr
        lsr
        pha
        clc
        adc #>map_pixels
        sta glyph_pointer + 1
        pla
        jsr view_slope
        lda map_glyph
        and #%00011111
        tax
        lda first_boxes,x
        sta viewed_box

@pair   ldy viewed_box
        jsr look_in_box
        lda left_pixels,x
        sta pair_pixels
        jsr count_if_used
        iny
        jsr look_in_box
        jsr count_if_used
        lda right_pixels,x
        ora pair_pixels
        ldy #0
        sta (glyph_pointer),y
        iny
        sta (glyph_pointer),y
        lda viewed_box
        clc
        adc #BOX_DEPTH
        sta viewed_box
        inc glyph_pointer
        inc glyph_pointer
        lda glyph_pointer
        and #GLYPH_BYTES - 1
        bne @pair

        inc map_glyph
        bpl +                           ; there are 128
        jsr show_boxes_used
+       dec glyphs_left
        bne @glyph
        rts

; In: X, from look_in_box. Clobbers nothing.
count_if_used
        cpx #0
        beq +
        inc boxes_used
        bne +
        inc boxes_used + 1
+       rts

; Ends a sweep of the map. Clobbers A, X, Y.
show_boxes_used
        +locate SIDE_COLUMN + SIDE_COLUMNS - 4, USED_ROW, WHITE
        lda boxes_used
        ldx boxes_used + 1
        jsr take_word
        lda #0
        sta map_glyph
        sta boxes_used
        sta boxes_used + 1
        ldx #4
        jmp put_in_columns

; ---------------------------------------------------------------------------------------------
; A frame's share of the drawing, if the panel is on show.
; Clobbers: A, X, Y
panel_tick
        lda panel_on
        beq @done
        lda near_jobs
        beq @sweep
        dec near_jobs
        bne draw_near_boxes
        jmp show_box_number
@sweep  lda #GLYPHS_A_FRAME
        jmp sweep_map
@done   rts

; The ball has been hit: this frame has no time to show the last choice. Clobbers A.
panel_yield
        lda #0
        sta near_jobs
        rts

; ---------------------------------------------------------------------------------------------
; A share of the drawing, between two rounds of training flat out.
; Clobbers: A, X, Y
panel_glance
        lda ball_heading
        jsr note_choice
        lda bar_serves
        cmp #FLAT_OUT_ROUND
        bcs +
        jsr draw_near_boxes             ; only once for each bar, as it costs a serve's time
        jsr show_box_number
+       lda serves + 1
        ora serves + 2
        ora serves + 3
        bne +
        lda serves
        cmp #YOUNG_SERVES
        bcs +
        jmp draw_whole_map
+       lda #GLYPHS_A_GLANCE
        jmp sweep_map

; ---------------------------------------------------------------------------------------------
; Plays one frame of the approach, and has the panel follow any choice made in it.
; Out:      carry clear if the ball has arrived
; Clobbers: A, X, Y
approach_on_show
        lda ball_heading
        pha                             ; as it is for the choice, before any bounce
        ldx #1
        jsr approach
        pla
        ldx choice_timer
        php
        cpx #CHOICE_FRAMES
        bne +
        jsr note_choice
+       plp
        rts

; Has the panel show the latest choice, made with the ball on heading A. Clobbers A, X.
note_choice
        sta near_heading
        lda #2
        sta near_jobs
        ldx trail_length
        lda trail_boxes - 1,x
        sta near_box
        lda ball_slope
        sta near_slope
        rts

; ---------------------------------------------------------------------------------------------
; Draws the tile that holds the box of the latest choice.
; Clobbers: A, X, Y
draw_near_boxes
        lda near_slope
        jsr view_slope
        lda near_heading
        and #TILE_SIZE - 1
        sta mirror
        lda near_box
        and #$100 - TILE_BOXES
        sta viewed_box                  ; as it would be with no mirror
        lda #NEAR_ROW
        sta near_row
@row    ldx #SIDE_COLUMN
        ldy near_row
        jsr locate
        lda #0
        sta near_column
@box    lda viewed_box
        eor mirror
        tay
        jsr look_in_box
        lda move_inks,x
        cpy near_box
        bne +
        lda #PLAYER_INK
+       ldy near_column
        sta (colour_pointer),y
        lda rightward_marks,x
        bit near_heading
        bpl +
        lda leftward_marks,x
+       sta (screen_pointer),y
        inc viewed_box
        iny
        iny
        sty near_column
        cpy #2 * TILE_SIZE
        bne @box
        inc near_row
        lda near_row
        cmp #NEAR_ROW + TILE_SIZE
        bne @row
        rts

; Clobbers A, X, Y.
show_box_number
        +locate SIDE_COLUMN + SIDE_COLUMNS - 4, NOW_ROW, PLAYER_INK
        lda near_box
        ldx near_slope
        jsr take_word
        ldx #4
        jmp put_in_columns

; Points at the boxes of slope A. Clobbers A, X.
view_slope
        ldx #<brain
        clc
        adc #>brain
        !for .move, 0, 2 {
                !if .move { adc #>BOXES }
                stx view_stay + 2 * .move
                sta view_stay + 2 * .move + 1
        }
        rts

; ---------------------------------------------------------------------------------------------
; In:       Y, a box of the slope in view
; Out:      X = 0 if it is untried, or else 1 + its best move
; Clobbers: A
look_in_box
        ldx #1 + MOVE_STAY
        lda (view_stay),y
        cmp (view_ahead),y
        bcc @ahead
        bne @try_back
        cmp (view_back),y
        bcc @back
        bne @done
        cmp #UNTRIED
        bne @done
        ldx #0
        rts
@ahead  lda (view_ahead),y
        ldx #1 + MOVE_AHEAD
@try_back
        cmp (view_back),y
        bcs @done
@back   ldx #1 + MOVE_BACK
@done   rts

; By the low five bits of a glyph's number.
first_boxes     !for .glyph, 0, 31 {
                        !set .depth = 4 * (.glyph >> 4)
                        !byte BOX_DEPTH * .depth + BOX_WALL * (.glyph >> 2 & 3) + 2 * (.glyph & 3)
                }

; By what look_in_box gives.
left_pixels     !byte $00, $50, $a0, $f0
right_pixels    !byte $00, $05, $0a, $0f
move_inks       !byte BLUE, STAY_INK, AHEAD_INK, BACK_INK
rightward_marks !byte EMPTY_MARK, STAY_MARK, RIGHT_MARK, LEFT_MARK
leftward_marks  !byte EMPTY_MARK, STAY_MARK, LEFT_MARK, RIGHT_MARK

panel_text      +at SIDE_COLUMN, USED_ROW, MACHINE_INK
                !scr "boxes used"
                +at SIDE_COLUMN, BOX_MAP_ROW - 1, BLUE
                !fill SIDE_COLUMNS, RULE
                +at SIDE_COLUMN, BOX_MAP_ROW + BOX_MAP_ROWS, BLUE
                !fill SIDE_COLUMNS, RULE
                +at SIDE_COLUMN, BOX_MAP_ROW + BOX_MAP_ROWS + 1, STAY_INK
                !scr "stay ", INK + AHEAD_INK, "ahead ", INK + BACK_INK, "back"
                +at SIDE_COLUMN, NOW_ROW, MACHINE_INK
                !scr "now in box"
                +at SIDE_COLUMN, SERVES_ROW, MACHINE_INK
                !scr "serves", END

map_glyph       !byte 0                 ; the next to be drawn
glyphs_left     !byte 0
boxes_used      !word 0                 ; so far in this sweep
viewed_box      !byte 0
pair_pixels     !byte 0
near_jobs       !byte 0                 ; frames' work left: the tile, and then the number
near_box        !byte 0                 ; the latest choice
near_slope      !byte 0
near_heading    !byte RIGHTWARD
near_row        !byte 0
near_column     !byte 0
mirror          !byte 0
