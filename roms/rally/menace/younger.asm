; A less trained opponent, which is the same player when it was younger.
;
; 16K has no room for a second table, and none is needed: the byte of a colour that was thrown out
; says when that was. The younger player draws evenly from the colours that were still in the box
; at its age.

OPPONENTS       = 4

; ---------------------------------------------------------------------------------------------
; Points `beads` at a copy of `box`, as it is for a player of playing_age.
; Clobbers: A, Y
recall_box
        ldy #COLOURS - 1
-       lda (box),y
        jsr recall_colour
        sta recalled,y
        dey
        bpl -
        lda #<recalled
        sta beads
        lda #>recalled
        sta beads + 1
        rts

; ---------------------------------------------------------------------------------------------
; In:       A, a colour's byte
; Out:      A, its beads for a player of playing_age, which may be 0
; Clobbers: nothing else
recall_colour
        bit playing_age
        bmi @younger
        cmp #THROWN_OUT
        bcs @none
        rts
@younger
        cmp #THROWN_OUT
        bcc @full
        cmp playing_age
        bcc @none
@full   lda #MOST_BEADS
        rts
@none   lda #0
        rts

; A match is about to begin, against the opponent chosen. Clobbers A, X.
take_opponent
        ldx opponent
        lda opponent_ages,x
        sta playing_age
        rts

; The menu's item. Clobbers X.
next_opponent
        ldx opponent
        inx
        cpx #OPPONENTS
        bne +
        ldx #0
+       stx opponent
        rts

; Clobbers A, X, Y.
show_opponent
        +print opponent_text
        ldx opponent
        bne +
        +print present_text
        rts
+       lda opponent_ages,x
        eor #THROWN_OUT
        tax
        lda #0
        jsr take_word
        +print younger_text
        jsr put_number
        +print younger_unit_text
        rts

; Each is 0, or the least byte of a colour that was thrown out later than that age.
opponent_ages   !byte 0, THROWN_OUT + 5120 / 256, THROWN_OUT + 4096 / 256, THROWN_OUT + 3072 / 256

opponent_text   +menu_line 6, "opponent: "
                !byte INK + LIGHT_GREEN, END
present_text    !scr "at its best", END
younger_text    !scr "first ", END
younger_unit_text !scr " serves", END
defeat_text     +in_court 20, MACHINE_INK, "menu 6 is easier"
                !byte END

opponent        !byte 0
playing_age     !byte 0                 ; one of opponent_ages; 0 outside a match
recalled        !fill COLOURS, 0
