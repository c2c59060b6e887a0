; A user's learner on show: a bar and a number for each move.
; games/front_end.asm describes the entry points.

HOLDING_GLYPHS  = BAR
OWN_NAME_SIZE   = 10
POSITION_BYTES  = OWN_BRAIN_SIZE / POSITIONS

learner_name    !fill OWN_NAME_SIZE + 1, END    ; `matchbox64 export` fills in this,
own_blank       !byte 0                         ; and what a new brain begins with
box_heading     !scr "what it holds", END

holding_style
        ldy #LIGHT_GREEN
        lsr                             ; 255 is a full bar
        lsr
        lsr
        lsr
        adc #0
        rts

        !source "games/brains/number.asm"

; The brain's layout is the learner's own, so each position is given an equal share of its bytes.
; Something has been learned once one of those is no longer blank.
brain_knows
        lda #<brain
        sta entry
        lda #>brain
        sta entry + 1
        ldx #<POSITION_BYTES            ; entry = brain + POSITION_BYTES * position_number
        beq @done
@add    clc
        lda entry
        adc position_number
        sta entry
        lda entry + 1
        adc position_number + 1
        sta entry + 1
        dex
        bne @add
        ldy #<POSITION_BYTES
@next_byte
        dey
        lda (entry),y
        cmp own_blank
        bne @done
        tya
        bne @next_byte
@done   rts

        !source "learners/own.asm"
        !source "games/brains/trailer.asm"
