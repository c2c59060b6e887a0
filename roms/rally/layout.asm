; Where things stand on Rally's screen. Emits no bytes.
;
;          RALLY 4       BEST 12  SERVES     10000
;         |       ====           |BOXES USED   812
;         |                      |################      the map of all the boxes
;         |   C64   3            |STAY AHEAD BACK
;         |- - - - - - - o - - - |NOW IN BOX   612
;         |   YOU   5            |< < < . . > > >       the 64 boxes around that one
;         |          ====        |
;                  FIRE TO SERVE                        the hint
;
; The map needs multicolour mode, so text beside it keeps to the first eight colours.

COURT_COLUMN    = 1
COURT_COLUMNS   = COURT_WIDTH / 8
COURT_ROW       = 1
COURT_ROWS      = 23
NET_ROW         = 12
PERCENTAGE_COLUMN = 2
SIDE_COLUMN     = 24                    ; the panel
SIDE_COLUMNS    = 16

MACHINE_INK     = CYAN
PLAYER_INK      = YELLOW
STAY_INK        = BLUE
AHEAD_INK       = GREEN
BACK_INK        = PURPLE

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
