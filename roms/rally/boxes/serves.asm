; How BOXES practises: on single serves, unseen or on show.

; ---------------------------------------------------------------------------------------------
; Serves to the machine. Every place, heading, slope and serving speed is as likely as the rest,
; and so is every place for its bat.
; Clobbers: A, X, Y
serve_at_random
        lda #BALL_RANGE
        jsr @draw
        sta ball_x
        lda #BAT_LIMIT / BAT_SPEED + 1
        jsr @draw
        sta machine_x
        !for .times, 2, BAT_SPEED {
                clc
                adc machine_x
        }
        sta machine_x
        lda #SERVE_SPEEDS * SLOPES * 2
        jsr @draw
        jsr set_course
        lda #COURT_DEPTH
        sta ball_depth
        jmp launch_ball
@draw   ldx #0
        jmp random_below

; ---------------------------------------------------------------------------------------------
; Plays a serve, and if `learning` learns from it.
; Out:      carry clear if it was returned
; Clobbers: A, X, Y
play_serve
        jsr serve_at_random
        jsr begin_approach
        ldx #0
        jsr approach
        ldx #MACHINE
        jsr bat_meets_ball
        lda learning
        bne learn_from_serve
        rts

; Counts a serve that has arrived, and learns from it. In and out: carry clear if it was hit.
; Clobbers A, X, Y.
learn_from_serve
        php
        jsr count_serve
        lda #MISS
        bcs +
        lda #HIT
+       jsr learn
        plp
        rts

; ---------------------------------------------------------------------------------------------
; Plays one serve a frame at a time. Once something is pressed it hurries, but always finishes.
; Clobbers: A, X, Y
show_a_serve
        jsr serve_at_random
        jsr show_ball
        ldx #READY_FRAMES
        jsr pause
        jsr begin_approach
-       jsr practice_frame
        jsr approach_on_show
        bcs -
        ldx #MACHINE
        jsr bat_meets_ball
        pha
        jsr learn_from_serve
        pla
        ldx #REBOUND_FRAMES
        stx frames_to_play
        bcs @missed

        ldx #MACHINE
        jsr strike
-       jsr practice_frame
        jsr move_ball_down
        dec frames_to_play
        bne -
        lda #1
        bne @chart                      ; always

@missed jsr sound_miss
-       jsr practice_frame
        jsr move_ball_away
        lda frames_to_play
        cmp #REBOUND_FRAMES - PASSING_FRAMES
        bne +
        jsr hide_ball
+       dec frames_to_play
        bne -
        lda #0
@chart  pha
        jsr hide_ball
        pla
        jsr chart_serve
        jmp show_serves

practice_text   +in_court SCORE_ROW, GREEN, "a bar is 100 serves"
                +in_court RATE_ROW + 4, GREEN, "hit, of the last 100"
                !byte END
practice_hint   +court_hint "showing 1 serve in 20   fire: menu"
defeat_text     +in_court 20, MACHINE_INK, "try the bat's ends"
                !byte END
