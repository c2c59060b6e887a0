; The afterstate learner on show: each move's chance of winning against random replies, in green if
; it is settled, or with a question mark if it is only a hope.
; games/front_end.asm describes the entry points.

        !source "learners/afterstate.asm"
        !source "games/brains/trailer.asm"

HOLDING_GLYPHS  = BAR

learner_name    !scr "afterstate", END
box_heading     !scr "its chance to win", END

holding_style
        ldy #LIGHT_GREEN
        lsr
        bcs +
        ldy #ORANGE
+       clc
        adc #7                          ; 127 is a full bar, and only 0 is none
        lsr
        lsr
        lsr
        rts

holding_print
        pha
        lsr
        tay
        lda percentages,y
        jsr print_in_columns
        pla
        and #SETTLED
        tay
        lda percent_signs,y
        jmp put

; Something has been learned once the chance has fallen or settled.
brain_knows
        jsr look_up
        cmp #HOPEFUL
        rts

percentages     !for .chance, 0, 127 { !byte (100 * .chance + 63) / 127 }
percent_signs   !scr "?%"
