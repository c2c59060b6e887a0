; How MENACE practises: against itself, with the one table at both ends of the court.
;
; A serve goes to one bat, and its return to the other. Practice is harder than a match:
;
;   The bats are short. A place that would miss a ball once in a long while then misses often,
;   and is soon thrown out.
;   The first bat sets off a little late. If it does not reach its place in time, the place where
;   it waited is thrown out.
;   The second sets off later still, by chance, or no return would ever win a point.
;
; The rules move the ball toward the machine's bat, so for the return the bats change names.

BAT_TRIM        = 4                     ; pixels off each end
FIRST_HESITATION = 4                    ; frames
MOST_HESITATION = 15

; ---------------------------------------------------------------------------------------------
; Plays a serve: if `learning` as above, and otherwise once, with the bat of a match.
; Out:      carry clear if it was returned
; Clobbers: A, X, Y
play_serve
        jsr serve_at_random
        lda learning
        bne @practise
        jsr begin_approach
        ldx #0
        jsr approach
        ldx #MACHINE
        jmp bat_meets_ball

@practise
        lda #FIRST_HESITATION
        jsr play_stroke
        php
        pha
        lda machine_x
        cmp bat_goal
        beq +
        ldx #WAITING_BOX
        ldy waiting_colour
        jsr throw_out
+       pla
        plp
        bcc @returned
        lda #MISS
        jsr learn
        sec
        jmp count_serve

@returned
        jsr return_ball
        lda #HIT
        jsr learn
        jsr play_return
        clc
        jmp count_serve

; ---------------------------------------------------------------------------------------------
; Plays the return to the other bat. Both learn from how that ends.
; Clobbers: A, X, Y
play_return
        lda #COURT_DEPTH
        sta ball_depth
        jsr swap_bats
        inc far_end
        lda #MOST_HESITATION + 1
        jsr draw_below
        jsr play_stroke
        jsr learn_from_reply
        bcs +
        rts
+       lda #MISS
        jmp learn

; ---------------------------------------------------------------------------------------------
; Plays the ball's way to a short bat.
; In:       A, the frames before the bat sets off
; Out:      as bat_meets_ball
; Clobbers: X, Y
play_stroke
        pha
        jsr begin_approach
        pla
        sta hesitation
        lda on_show
        beq @unseen
        jsr exhibit_approach
        jmp short_bat_meets_ball
@unseen ldx #0
        jsr approach
        ; falls through

; Out: as bat_meets_ball. Clobbers X.
short_bat_meets_ball
        ldx #MACHINE
        jsr bat_meets_ball
        bcs @done
        cmp #2 * REACH + 1 - BAT_TRIM
        bcs @done
        cmp #BAT_TRIM
        bcc @missed
        clc
@done   rts
@missed sec
        rts

; ---------------------------------------------------------------------------------------------
; Serves to the machine, with both bats on a place drawn from the waiting box. Every box, heading
; and speed is as likely as the rest, and so is every x that belongs to the box.
; Clobbers: A, X, Y
serve_at_random
        jsr begin_wait
        sta machine_x
        sta player_x
        lda #SPEEDS * SLOPES * 2
        jsr draw_below
        jsr set_course
        lda #BALL_BOXES / SLOPES * BOX_PIXELS
        jsr draw_below
        cmp #BALL_RANGE
        bcc +
        sbc #BALL_RANGE % BOX_PIXELS    ; the last boxes are narrow, and get their share even so
+       bit ball_heading
        bpl +
        eor #$ff
        clc
        adc #BALL_RANGE                 ; its place in the mirror
+       sta ball_x
        lda #COURT_DEPTH
        sta ball_depth
        lda #0
        sta far_end
        jmp launch_ball

; Out: A, a number below A. Clobbers X, Y.
draw_below
        ldx #0
        jmp random_below

; Clobbers A, X.
swap_bats
        lda machine_x
        ldx player_x
        sta player_x
        stx machine_x
        rts

far_end         !byte 0                 ; 1 for the return, when the machine's bat is the lower
