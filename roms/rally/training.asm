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
;   brain                   the table: see the learner's player.asm. As assembled, it is blank.
;
; A learner gives training `play_serve`, and gives a match these:
;
;   player_open         A game is about to begin.
;   begin_approach      The ball has set off toward the machine.
;   approach            Play frames of its way there.
;   learn               It was a HIT or a MISS.
;   begin_wait          The ball has set off toward the other bat.
;   wait_for_reply      Play frames of its way there.
;   learn_from_reply    The other bat hit it, or missed.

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
        jsr play_serve
        bcs @next
        inc tally
        bne @next
        inc tally + 1
        jmp @next
@done   rts

; Counts a serve that has been learned from. In and out: carry clear if it was returned.
; Clobbers X.
count_serve
        bcs +
        ldx #returns - counters
        jsr count
+       ldx #serves - counters
        ; falls through

; Adds 1 to the counter at counters + X. Keeps A, Y and the carry.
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
        lda #BLANK_BYTE
-       !for .page, 1, (BRAIN_BYTES - 1) / 256 { sta brain + 256 * (.page - 1),x }
        sta state_end - 256,x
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
brain           !fill BRAIN_BYTES, BLANK_BYTE
state_end
