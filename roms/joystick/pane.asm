; A pane of the screen that shows what a program is being told: a line of typing, the switches of
; both sticks, and two players who leave a trail as they move.
;
; The including program defines ARENA_ROWS and PANES, and for each pane an entry in pane_tops,
; pane_colours and pane_titles. Every routine acts on the pane whose number is in `pane`.

PANE_LEFT       = 2
PANE_WIDTH      = 36
PANE_TYPED_ROW  = 1
PANE_STICKS_ROW = 2
PANE_ARENA_ROW  = 4
PANE_HEIGHT     = PANE_ARENA_ROW + ARENA_ROWS
PANE_TYPED_LEFT = 7
PANE_STEP_DELAY = 3             ; calls of pane_move for each step that a player takes

SCREEN_BLANK    = $20           ; screen codes
SCREEN_TRAIL    = $2e
SCREEN_UNSURE   = $3f
SCREEN_RULE     = $40
SCREEN_SHADED   = $66

!addr pane_pointer = $fb
pane_pointer_size  = 2

; Draws the pane afresh, with nothing typed and both players at home.
; Clobbers: A, X, Y
!zone pane_open
pane_open
        lda #PANE_HEIGHT - 1
        sta pane_row
.blank_row
        lda pane_row
        jsr pane_point_at_row
        lda #SCREEN_BLANK
        jsr pane_fill_row
        lda pane_pointer + 1
        eor #>(SCREEN_RAM xor COLOUR_RAM)
        sta pane_pointer + 1
        ldx pane
        lda pane_colours, x
        jsr pane_fill_row
        dec pane_row
        bpl .blank_row

        lda #PANE_ARENA_ROW - 1
        jsr pane_point_at_row
        lda #SCREEN_RULE
        jsr pane_fill_row
        lda #PANE_TYPED_ROW
        ldx #.typed - pane_text
        jsr pane_print
        lda #PANE_STICKS_ROW
        ldx #.sticks - pane_text
        jsr pane_print
        ldy pane
        lda #0
        ldx pane_titles, y
        jsr pane_print

        lda #PANE_TYPED_LEFT
        ldx pane
        sta pane_typed_columns, x
        txa
        asl
        tax
        lda #PANE_WIDTH / 4
        sta pane_player_columns, x
        lda #PANE_WIDTH * 3 / 4
        sta pane_player_columns + 1, x
        lda #ARENA_ROWS / 2
        sta pane_player_rows, x
        sta pane_player_rows + 1, x
        rts

pane_text                       ; pane_titles holds offsets from here
.typed          !scr "typed:", 0
.sticks         !scr "stick 1:          stick 2:", 0
pane_stock_text !scr "stock c64", 0
pane_fixed_text !scr "with the reader", 0

; Adds a character to the line of typing. DEL takes one back, and RETURN wipes the pane.
; In:       A, in PETSCII
; Clobbers: A, X, Y
!zone pane_type
pane_type
        cmp #CHAR_RETURN
        bne .on_the_line
        jmp pane_open
.on_the_line
        pha
        lda #PANE_TYPED_ROW
        jsr pane_point_at_row
        ldx pane
        ldy pane_typed_columns, x
        pla
        cmp #CHAR_DELETE
        beq .delete

        jsr pane_screen_code
        cpy #PANE_WIDTH
        bcc .append
        pha                     ; the line is full, so it moves left
        ldy #PANE_TYPED_LEFT
.scroll iny
        lda (pane_pointer), y
        dey
        sta (pane_pointer), y
        iny
        cpy #PANE_WIDTH - 1
        bne .scroll
        pla
        sta (pane_pointer), y
        rts
.append sta (pane_pointer), y
        inc pane_typed_columns, x
        rts

.delete cpy #PANE_TYPED_LEFT
        beq .done
        dec pane_typed_columns, x
        dey
        lda #SCREEN_BLANK
        sta (pane_pointer), y
.done   rts

; Garbage should be seen, so a character that prints nothing becomes a shaded block.
; In:  A, in PETSCII
; Out: A, its screen code
!zone pane_screen_code
.SHIFTED_SPACE = $a0
pane_screen_code
        cmp #.SHIFTED_SPACE + 1
        bcs .graphic
        cmp #CHAR_SPACE
        bcc .invisible
        cmp #$60
        bcs .invisible
        and #$3f
        rts
.graphic
        and #$3f
        ora #$40
        rts
.invisible
        lda #SCREEN_SHADED
        rts

; Shows both sticks and moves their players. Call it once a frame.
; In:       pane_sticks: 1 = closed; pane_unsure: 1 = it may be either way
; Out:      pane_sticks, less the unsure switches, which move nobody
; Clobbers: A, X, Y
!zone pane_move
.UP    = %00000001
.DOWN  = %00000010
.LEFT  = %00000100
.RIGHT = %00001000
.FIRE  = %00010000
pane_move
        ldx pane
        dec pane_step_timers, x
        bpl .timed
        lda #PANE_STEP_DELAY - 1
        sta pane_step_timers, x
.timed  lda #1
        sta pane_stick
.stick  ldx pane_stick
        lda pane_unsure, x
        eor #$ff
        and pane_sticks, x
        sta pane_sticks, x
        jsr pane_show_switches
        jsr .move_player
        dec pane_stick
        bpl .stick
        rts

.move_player
        lda pane
        tay
        asl
        ora pane_stick
        tax                     ; X is the player from here on
        lda pane_step_timers, y
        bne .draw_player
        lda #SCREEN_TRAIL
        jsr .draw

        ldy pane_stick
        lda #.UP
        and pane_sticks, y
        beq .not_up
        lda pane_player_rows, x
        beq .not_up
        dec pane_player_rows, x
.not_up lda #.DOWN
        and pane_sticks, y
        beq .not_down
        lda pane_player_rows, x
        cmp #ARENA_ROWS - 1
        beq .not_down
        inc pane_player_rows, x
.not_down
        lda #.LEFT
        and pane_sticks, y
        beq .not_left
        lda pane_player_columns, x
        beq .not_left
        dec pane_player_columns, x
.not_left
        lda #.RIGHT
        and pane_sticks, y
        beq .draw_player
        lda pane_player_columns, x
        cmp #PANE_WIDTH - 1
        beq .draw_player
        inc pane_player_columns, x

.draw_player
        ldy pane_stick
        lda pane_sticks, y
        and #.FIRE
        beq .plain
        lda #REVERSED
.plain  ora .numerals, y
.draw   pha
        lda pane_player_rows, x
        clc
        adc #PANE_ARENA_ROW
        jsr pane_point_at_row
        ldy pane_player_columns, x
        pla
        sta (pane_pointer), y
        rts
.numerals !scr "12"

; Shows the switches of the stick in pane_stick: a letter if closed, a dot if open, or a ? if unsure.
; Clobbers: A, X, Y
!zone pane_show_switches
pane_show_switches
        lda #PANE_STICKS_ROW
        jsr pane_point_at_row
        ldx pane_stick
        ldy .columns, x
        lda pane_unsure, x
        sta pane_doubts
        lda pane_sticks, x
        ldx #0
.switch lsr
        pha
        lda #SCREEN_TRAIL
        bcc .doubt
        lda .letters, x
.doubt  lsr pane_doubts
        bcc .show
        lda #SCREEN_UNSURE
.show   sta (pane_pointer), y
        pla
        iny
        inx
        cpx #.columns - .letters
        bne .switch
        rts
.letters !scr "udlrf"
.columns !byte 9, 27

; In:       A, a row of the pane; X, the offset of a text from pane_text
; Clobbers: A, X, Y
!zone pane_print
pane_print
        jsr pane_point_at_row
        ldy #0
.next   lda pane_text, x
        beq .done
        sta (pane_pointer), y
        inx
        iny
        bne .next               ; always
.done   rts

; Fills the row at pane_pointer with A.
; Clobbers: Y
!zone pane_fill_row
pane_fill_row
        ldy #PANE_WIDTH - 1
.next   sta (pane_pointer), y
        dey
        bpl .next
        rts

; In:       A, a row of the pane
; Out:      pane_pointer, at its left edge
; Clobbers: A, Y
!zone pane_point_at_row
pane_point_at_row
        ldy pane
        clc
        adc pane_tops, y
        tay
        lda .starts_low, y
        sta pane_pointer
        lda .starts_high, y
        sta pane_pointer + 1
        rts
.starts_low
!for .row, 0, SCREEN_ROWS - 1 { !byte <(SCREEN_RAM + .row * SCREEN_COLUMNS + PANE_LEFT) }
.starts_high
!for .row, 0, SCREEN_ROWS - 1 { !byte >(SCREEN_RAM + .row * SCREEN_COLUMNS + PANE_LEFT) }

; Clears the screen to black.
; Clobbers: A
pane_clear_screen
        lda #BLACK
        sta VIC_BORDER
        sta VIC_BACKGROUND
        lda #CHAR_CLEAR
        jmp CHROUT

pane                    !byte 0
pane_sticks             !byte 0, 0
pane_unsure             !byte 0, 0
pane_doubts             !byte 0                 ; of pane_unsure, the bits still to be shown
pane_stick              !byte 0                 ; 0 or 1: the one being drawn
pane_row                !byte 0
pane_typed_columns      !fill PANES, 0          ; where the next character goes
pane_step_timers        !fill PANES, 0
pane_player_columns     !fill PANES * 2, 0
pane_player_rows        !fill PANES * 2, 0
