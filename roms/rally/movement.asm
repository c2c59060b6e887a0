; One frame of each thing that moves. These are macros because they are half of all the time spent
; training. Emits no bytes.

; One frame of a bat, which stops at the walls. Clobbers A.
!macro move_bat .bat {
        lda bat_x + .bat
        clc
        adc bat_step + .bat
        cmp #BAT_LIMIT + 1              ; below 0 is above this too
        bcs .at_wall
        sta bat_x + .bat
.at_wall
}

; One frame of the ball's way across the court. Clobbers A.
!macro move_ball_across {
        lda ball_x_part
        clc
        adc step_across
        sta ball_x_part
        lda ball_x
        adc step_across + 1
        sta ball_x
        cmp #BALL_RANGE
        bcc .in_court
        jsr bounce_off_wall
.in_court
}

; One frame of its way to the machine. Out: carry clear if it has arrived. Clobbers A.
!macro move_ball_up {
        lda ball_depth_part
        sec
        sbc step_along
        sta ball_depth_part
        lda ball_depth
        sbc step_along + 1
        sta ball_depth
}
