; MENACE on show: beads, in a colour for each move. games/front_end.asm describes the entry points.

        !source "learners/menace.asm"
        !source "games/brains/trailer.asm"

HOLDING_GLYPHS  = BEADS

learner_name    !scr "menace", END
box_heading     !scr "beads in the box", END

; A bead for a bead, until the fullest row would overflow. Then all are halved until it fits.
holding_style
        tay
        lda box_most
@halve  cmp #FULL_BAR + 1
        bcc @fits
        lsr
        adc #0
        pha
        tya
        lsr
        adc #0
        tay
        pla
        bne @halve                      ; always
@fits   tya
        pha
        txa
        and #7
        tay
        lda bead_colours,y
        tay
        pla
        rts

        !source "games/brains/number.asm"

; A box begins with as many beads of one colour as of another.
brain_knows
        jsr open_box
        lda (box),y
        ldy box_size
-       dey
        beq @done
        cmp (box),y
        beq -
@done   rts

bead_colours    !byte YELLOW, LIGHT_RED, CYAN, LIGHT_GREEN, PURPLE, LIGHT_BLUE, ORANGE, WHITE
