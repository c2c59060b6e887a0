; Serves by the thousand, and the brain that they leave. This is all that a caller needs:
;
;   train_serves    Play A (low) and X (high) serves, and learn from each.
;   test_serves     Play that many without learning, drawn from test_generator. Changes no byte
;                   of the state.
;   forget          Blank the table and zero the counters. The generator stays as it is.
;   tally           Two bytes: how many of its serves the last call returned.
;
; They need no setting up, no interrupt and no screen. To seed either generator, store any four
; bytes but zeros in it. From `state` to `state_end` is all that training depends on, so a copy
; of that resumes exactly. Numbers have their lowest byte first.
;
;   generator       4 bytes
;   serves          4       serves learned from
;   returns         4       how many of those it hit
;   match_balls     4       balls learned from in matches, which no seed can repeat
;   brain           3,072   the table: see boxes.asm. As assembled, it is blank.

COUNTER_SIZE    = 4
GENERATOR_BYTES = 4

; ---------------------------------------------------------------------------------------------
; In:       A (low) and X (high), the number of serves, which may be 0
; Out:      tally
; Clobbers: A, X, Y
test_serves
        ldy #0
        sty learning
        pha
        jsr swap_generators
        pla
        jsr play_serves
        ; falls through

; Clobbers A, Y.
swap_generators
        ldy #GENERATOR_BYTES - 1
-       lda generator,y
        pha
        lda test_generator,y
        sta generator,y
        pla
        sta test_generator,y
        dey
        bpl -
        rts

; ---------------------------------------------------------------------------------------------
; In:       A (low) and X (high), the number of serves, which may be 0
; Out:      tally, and the state
; Clobbers: A, X, Y
train_serves
        ldy #1
        sty learning
play_serves
        sta serves_left
        stx serves_left + 1
        lda #0
        sta tally
        sta tally + 1
@next   lda serves_left
        bne +
        lda serves_left + 1
        beq @done
        dec serves_left + 1
+       dec serves_left
        jsr serve_at_random
        jsr begin_approach
        ldx #0
        jsr approach
        ldx #MACHINE
        jsr bat_meets_ball
        bcs +
        inc tally
        bne +
        inc tally + 1
+       lda learning
        beq @next
        jsr learn_from_serve
        jmp @next
@done   rts

; ---------------------------------------------------------------------------------------------
; Counts a serve that has arrived, and learns from it.
; In:       carry clear if it was hit
; Clobbers: A, X, Y
learn_from_serve
        ldy #MISS
        bcs +
        ldx #returns - counters
        jsr count
        ldy #HIT
+       ldx #serves - counters
        jsr count
        tya
        jmp learn

; Adds 1 to the counter at counters + X. Keeps A and Y.
count
        !for .byte, 0, COUNTER_SIZE - 2 {
                inc counters + .byte,x
                bne @done
        }
        inc counters + COUNTER_SIZE - 1,x
@done   rts

; ---------------------------------------------------------------------------------------------
; Makes the brain blank.
; Clobbers: A, X
forget
        lda #0
        ldx #brain - counters
-       sta counters - 1,x
        dex
        bne -
        lda #UNTRIED
-       !for .page, 0, MOVES * BOXES / 256 - 1 { sta brain + 256 * .page,x }
        inx
        bne -
        rts

learning        !byte 0
serves_left     !word 0
tally           !word 0
test_generator  !byte $6b, $86, $b2, $73        ; this is seed 1

        !source "learners/generator.asm"        ; which ends with its state
state = generator
counters
serves          !fill COUNTER_SIZE, 0
returns         !fill COUNTER_SIZE, 0
match_balls     !fill COUNTER_SIZE, 0
brain           !fill MOVES * BOXES, UNTRIED
state_end
