; The random generator.
;
; Its state is 32 bits, and is never 0. The host turns a seed into the first state: the first four
; bytes, lowest first, of the SHA-256 of the seed written in decimal, or 1 if those are all 0.
; generator_step.asm moves the state on, with a period of 2^32 - 1.

; ---------------------------------------------------------------------------------------------
; Draws a number below a limit, each as likely as the rest. Taking a remainder would favour the
; small numbers, so it keeps as few bits as will do, and draws again if they are too large:
;
;   mask = the least 2^n - 1 that is at least limit - 1
;   repeat
;       step the generator
;       number = (the state's high half + its low half) AND mask
;   until number <= limit - 1
;
; More than half of all draws are kept. Even a limit of 1 takes a step, as in the Python twin.
;
; In:       A (low) and X (high), the limit: 1 or more
; Out:      A (low) and X (high), the number
; Clobbers: Y
random_below
        sec
        sbc #1
        sta largest_draw                ; limit - 1
        bcs @store_high
        dex
@store_high
        stx largest_draw + 1
        ldy #0                          ; Y = the highest byte of largest_draw in use
        sty draw_mask + 1
        txa
        beq @start_mask                 ; just the low one
        dey
        sty draw_mask                   ; both, so the mask keeps all of the low one
        ldy #1
@start_mask
        lda #0                          ; A = the mask for byte Y: 0, 1, 3, 7...
@widen_mask
        cmp largest_draw,y
        bcs @have_mask                  ; wide enough
        sec
        rol
        bcc @widen_mask                 ; always
@have_mask
        sta draw_mask,y

@draw   !source "learners/generator_step.asm"
        and draw_mask
        tay                             ; Y = the number's low byte
        lda generator + 3
        adc generator + 1               ; with the carry from the low bytes' sum
        and draw_mask + 1
        tax                             ; X = its high byte
        cpx largest_draw + 1
        bcc @done                       ; the high bytes decide,
        bne @draw
        cpy largest_draw                ; or if they are equal, the low ones
        beq @done
        bcs @draw
@done   tya
        rts

generator       !byte $5f, $ec, $eb, $66      ; lowest byte first; anything but 0. This is seed 0.
