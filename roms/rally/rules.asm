; The rules, with movement.asm. Training and play both use them, a frame at a time.

; ---------------------------------------------------------------------------------------------
; Moves the ball for one frame, toward the player.
; Out:      carry set if it has reached the line of the player's bat
; Clobbers: A
move_ball_down
        +move_ball_across
        lda ball_depth_part
        clc
        adc step_along
        sta ball_depth_part
        lda ball_depth
        adc step_along + 1
        sta ball_depth
        cmp #COURT_DEPTH
        rts

; ---------------------------------------------------------------------------------------------
; Moves the ball for one frame, away from the player.
; Out:      carry clear if it has just reached the far line
; Clobbers: A
move_ball_away
        +move_ball_across
        +move_ball_up
        rts

; ---------------------------------------------------------------------------------------------
; Puts the ball back in the court by as much as it has left it, heading the other way.
; Clobbers: A
bounce_off_wall
        lda ball_x_part
        eor #$ff
        sta ball_x_part
        lda ball_x
        eor #$ff                        ; its reflection in the left wall,
        bit ball_heading
        bmi +
        clc
        adc #<(2 * BALL_RANGE)          ; or in the right
+       sta ball_x
        lda ball_heading
        eor #LEFTWARD
        sta ball_heading
        ; falls through

; Clobbers A.
reverse_step_across
        lda #0
        sec
        sbc step_across
        sta step_across
        lda #0
        sbc step_across + 1
        sta step_across + 1
        rts

; ---------------------------------------------------------------------------------------------
; Says whether a bat touches the ball, which is on its line.
; In:       X, the bat
; Out:      carry clear if it does, and then A = how far the ball is along it: 0 to 2 * REACH
; Clobbers: nothing else
REACH = (BAT_WIDTH + BALL_SIZE) / 2 - 1 ; from the middle of one to the middle of the other
bat_meets_ball
        lda ball_x
        clc
        adc #BALL_SIZE - 1
        sec
        sbc bat_x,x
        bcc @to_the_left
        cmp #2 * REACH + 1
        rts
@to_the_left
        sec
        rts

; ---------------------------------------------------------------------------------------------
; A bat has hit the ball, which leaves a little faster.
; In:       A, from bat_meets_ball
; Clobbers: A, X
return_ball
        ldx ball_speed
        cpx #SPEEDS - 1
        bcs rebound
        inc ball_speed
        ; falls through

; ---------------------------------------------------------------------------------------------
; Sends the ball off a bat: to the side that it struck, and the more sharply the nearer the end.
; In:       A, from bat_meets_ball
; Clobbers: A, X
PIXELS_PER_SLOPE = 5
rebound
        ldx #RIGHTWARD
        sec
        sbc #REACH
        bcs +
        ldx #LEFTWARD
        eor #$ff
        adc #1
+       stx ball_heading
        ldx #-1
        sec
-       inx
        sbc #PIXELS_PER_SLOPE
        bcs -
        stx ball_slope
        ; falls through

; ---------------------------------------------------------------------------------------------
; Starts the ball moving.
; In:       ball_heading, ball_slope, ball_speed
; Clobbers: A, X
launch_ball
        lda ball_speed
        asl
        tax
        lda steps_along,x
        sta step_along
        lda steps_along + 1,x
        sta step_along + 1
        txa
        asl
        adc ball_slope                  ; SLOPES * speed + slope
        asl
        tax
        lda steps_across,x
        sta step_across
        lda steps_across + 1,x
        sta step_across + 1
        lda #0
        sta ball_x_part
        sta ball_depth_part
        bit ball_heading
        bmi reverse_step_across
        rts

; Takes the heading, the slope and the speed from A = %0sssspph. Clobbers A, X.
set_course
        ldx #RIGHTWARD
        lsr
        bcc +
        ldx #LEFTWARD
+       stx ball_heading
        tax
        and #SLOPES - 1
        sta ball_slope
        txa
        lsr
        lsr
        sta ball_speed
        rts

; In 256ths of a pixel. A slope is so many sixteenths across for each one along.
SLOPE_SIXTEENTHS = [4, 8, 13, 20]
steps_along     !for .speed, 0, SPEEDS - 1 { !word 512 + 64 * .speed }
steps_across    !for .speed, 0, SPEEDS - 1 {
                        !for .slope, 0, SLOPES - 1 {
                                !word (512 + 64 * .speed) * SLOPE_SIXTEENTHS[.slope] / 16
                        }
                }
