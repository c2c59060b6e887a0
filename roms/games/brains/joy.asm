; Joy's eliminator on show: the one move that it keeps for a position.
; games/front_end.asm describes the entry points.

        !source "learners/joy.asm"
        !source "games/brains/trailer.asm"

HOLDING_GLYPHS  = BAR

learner_name    !scr "joy", END
box_heading     !scr "the move it keeps", END

holding_style
        ldy #LIGHT_GREEN
        lsr
        bcc holding_print
        lda #FULL_BAR
holding_print
        rts

; Something has been learned once a move has been thrown out.
brain_knows
        jsr point_at_moves
        ldy #THROWN_OUT
        lda (entry),y
        rts
