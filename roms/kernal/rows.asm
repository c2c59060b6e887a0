; Clearing and scrolling whole rows.

QUARTER_SCREEN = SCREEN_COLUMNS * SCREEN_ROWS / 4

; Blanks the screen in the text colour, unjoins its rows and homes the cursor ($E544).
; Clobbers: A, X, Y
!zone clear_screen
clear_screen
        ldy SCREEN_PAGE
        ldx #0
.link   tya
        ora #STARTS_LINE
        sta ROW_LINKS, x
        lda row_offsets, x
        cmp #256 - SCREEN_COLUMNS
        bcc .same_page
        iny
.same_page
        inx
        cpx #SCREEN_ROWS + 1
        bne .link

        lda TEXT_COLOUR
        ldx #QUARTER_SCREEN
.colour sta COLOUR_RAM - 1, x
        sta COLOUR_RAM - 1 + QUARTER_SCREEN, x
        sta COLOUR_RAM - 1 + 2 * QUARTER_SCREEN, x
        sta COLOUR_RAM - 1 + 3 * QUARTER_SCREEN, x
        dex
        bne .colour

        ldx #SCREEN_ROWS - 1
.row    jsr blank_row
        dex
        bpl .row
        jmp cursor_home

; Blanks one row in the text colour ($E9FF).
; In:       X, the row
; Clobbers: A, Y, LINE_POINTER, COLOUR_POINTER
!zone clear_row
clear_row
        jsr blank_row
        lda TEXT_COLOUR
        ldy #SCREEN_COLUMNS - 1
.cell   sta (COLOUR_POINTER), y
        dey
        bpl .cell
        rts

; The same, leaving its colours.
!zone blank_row
blank_row
        jsr point_at_row
        lda #CHAR_SPACE
        ldy #SCREEN_COLUMNS - 1
.cell   sta (LINE_POINTER), y
        dey
        bpl .cell
        rts

; Puts the two source pointers on the stack, since programs use them too.
; Clobbers: A, X
!macro borrow_pointers {
        ldx #3
.save   lda SOURCE_POINTER, x
        pha
        dex
        bpl .save
}

!macro return_pointers {
        ldx #0
.restore
        pla
        sta SOURCE_POINTER, x
        inx
        cpx #4
        bne .restore
}

; Copies row X, with its colours and its link, to the row above (-1) or below (1).
; Out:      X, that row
; Clobbers: A, Y
!macro copy_row .step {
        jsr point_at_row
        lda LINE_POINTER
        sta SOURCE_POINTER
        sta SOURCE_COLOURS
        lda LINE_POINTER + 1
        sta SOURCE_POINTER + 1
        lda COLOUR_POINTER + 1
        sta SOURCE_COLOURS + 1
        !if .step < 0 { dex } else { inx }
        jsr point_at_row
        ldy #SCREEN_COLUMNS - 1
.cell   lda (SOURCE_POINTER), y
        sta (LINE_POINTER), y
        lda (SOURCE_COLOURS), y
        sta (COLOUR_POINTER), y
        dey
        bpl .cell
        asl ROW_LINKS, x                ; a row keeps its page, and takes the other's STARTS_LINE
        lda ROW_LINKS - .step, x
        asl
        ror ROW_LINKS, x
}

; Moves every row up one, with its colours and its link, and blanks the last.
; Clobbers: A, X, Y, LINE_POINTER, COLOUR_POINTER
!zone scroll_up
scroll_up
        +borrow_pointers
        ldx #0
.row    inx
        +copy_row -1
        inx
        cpx #SCREEN_ROWS - 1
        bne .row
        lda ROW_LINKS, x
        ora #STARTS_LINE
        sta ROW_LINKS, x
        jsr clear_row
        +return_pointers
        rts

; Moves a row and those below it down one, losing the last, and blanks that row.
; In:       A, the row
; Clobbers: A, X, Y, LINE_POINTER, COLOUR_POINTER
!zone open_row
open_row
        tay
        +borrow_pointers
        sty OPENED_ROW
        ldx #SCREEN_ROWS - 1
.row    cpx OPENED_ROW
        beq .moved
        dex
        +copy_row 1
        dex
        bpl .row                        ; always
.moved  jsr clear_row
        +return_pointers
        rts
