; The court as it is drawn, and the hint below it.

ONE_COLOUR_TEXT = %11001000             ; for VIC_CONTROL_2
WALL_INK        = WHITE

; ---------------------------------------------------------------------------------------------
; Shows an empty court and no panel, with both bats in the middle.
; Clobbers: A, X, Y
open_court
        lda #0
        sta VIC_SPRITES_ON
        sta panel_on
        sta ball_falling
        sta ball_heading
        sta heading_heard
        lda #BAT_LIMIT / 2
        sta machine_x
        sta player_x
        jsr show_sprites
        jsr screen_clear
        jsr player_open
        lda #WALL_INK
        ; falls through

; Draws both walls in colour A. Clobbers A, X, Y.
draw_walls
        sta ink
        ldy #COURT_ROW + COURT_ROWS - 1
        lda #LEFT_FOOT
-       pha
        ldx #COURT_COLUMN - 1
        jsr locate
        pla
        jsr put
        pha
        ldx #COURT_COLUMN + COURT_COLUMNS
        jsr locate
        pla
        clc
        adc #RIGHT_WALL - LEFT_WALL
        jsr put
        lda #LEFT_WALL
        dey
        bne -                           ; the court begins at row 1
        rts

; Clobbers A, X, Y.
draw_net
        +locate COURT_COLUMN, NET_ROW, BLUE
        lda #NET
        ldx #COURT_COLUMNS
        jmp put_many

; Clobbers A, X, Y.
clear_court
        ldy #COURT_ROW + COURT_ROWS - 1
-       ldx #COURT_COLUMN
        jsr locate
        ldx #COURT_COLUMNS
        jsr put_blanks
        dey
        bne -
        rts

; Clobbers A, X, Y.
show_serves
        +locate SIDE_COLUMN + SIDE_COLUMNS - DIGITS, SERVES_ROW, WHITE
        jsr take_serves
        ldx #DIGITS
        jmp put_in_columns

; Goes to column X of row Y, to write in colour A. Clobbers A.
locate_in_ink
        sta ink
        jmp locate

; Shows the hint at A (low) and X (high), or the last one again. Each clobbers A, X, Y.
show_hint
        sta hint_on_show
        stx hint_on_show + 1
repeat_hint
        lda hint_on_show
        ldx hint_on_show + 1
        jmp print

hint_on_show    !word no_hint
panel_on        !byte 0
