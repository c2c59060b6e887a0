; Where things stand on Rally's screen. Emits no bytes.
;
;          RALLY 4       BEST 12  SERVES     20000
;         |       ====           |
;         |   C64   3            |
;         |- - - - - - - o - - - |   the learner's
;         |   YOU   5            |   panel
;         |          ====        |
;                  FIRE TO SERVE                        the hint
;
; BOXES' panel needs multicolour mode, so text in the court keeps to the first eight colours.

COURT_COLUMN    = 1
COURT_COLUMNS   = COURT_WIDTH / 8
COURT_ROW       = 1
COURT_ROWS      = 23
NET_ROW         = 12
PERCENTAGE_COLUMN = 2
SIDE_COLUMN     = 24                    ; the panel
SIDE_COLUMNS    = 16
SERVES_ROW      = 0

MACHINE_INK     = CYAN
PLAYER_INK      = YELLOW

!macro in_court .row, .colour, .words {
        +at COURT_COLUMN + (COURT_COLUMNS - len(.words)) / 2, .row, .colour
        !scr .words
}

; A text for print_large.
!macro large_in_court .row, .words {
        !byte COURT_COLUMN + (COURT_COLUMNS - LARGE_LETTER * len(.words)) / 2, .row
        !scr .words, END
}
LARGE_LETTER    = 4

; A text for show_hint.
!macro court_hint .words {
        !byte WIPE, HINT_ROW
        +centred HINT_ROW, GREEN, .words
        !byte END
}

; Clobbers A, X, Y.
!macro show_hint .text {
        lda #<.text
        ldx #>.text
        jsr show_hint
}

; Goes to a place on the screen, to write in a colour. Clobbers A, X, Y.
!macro locate .column, .row, .colour {
        ldx #.column
        ldy #.row
        lda #.colour
        jsr locate_in_ink
}
