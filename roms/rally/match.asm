; A match against the machine. It learns from every ball that comes to it, as it does from serves.

WINNING_POINTS  = 7
POINT_FRAMES    = 30                    ; the rest after a point
WINDUP_FRAMES   = 40                    ; the machine holds the ball for so long before it serves

; ---------------------------------------------------------------------------------------------
; Plays matches until the player leaves. Whoever lost a point serves the next.
play_match
        jsr open_court
        !if USE_BOXES = 0 { jsr take_opponent }
        jsr panel_open
        +print match_text
        jsr draw_net
        lda #0
        sta points + MACHINE
        sta points + PLAYER
        sta best_rally
        ldx #PLAYER
        stx server
        jsr show_points
        ldx #MACHINE
        jsr show_points
        lda #MACHINE_BIT | PLAYER_BIT
        sta VIC_SPRITES_ON

@point  lda #0
        sta rally_length
        jsr show_rally
        jsr play_point
        stx server
        txa
        eor #PLAYER                     ; the other bat
        tax
        inc points,x
        lda points,x
        cmp #WINNING_POINTS
        beq end_match
        jsr show_points
        lda #POINT_FRAMES
        jsr play_frames
        jmp @point

; In: X, the winner.
end_match
        txa
        pha
        jsr clear_court
        lda points + PLAYER
        ora #'0'
        sta final_score + 2
        lda points + MACHINE
        ora #'0'
        sta final_score + 4
        lda #WHITE
        sta ink
        +print_large final_score
        pla
        cmp #PLAYER
        beq @won
        +print defeat_text
        +print_large c64_text
        +print_large wins_text
        lda #LOSS_TUNE
        bne @offer                      ; always
@won    +print victory_text
        +print_large you_text
        +print_large win_text
        lda #WIN_TUNE
@offer  jsr offer_another_game
        jmp play_match

; ---------------------------------------------------------------------------------------------
; Out:      X, who missed
; Clobbers: A, Y
play_point
        jsr serve
        lda server
        cmp #PLAYER
        beq @to_machine
@to_player
        jsr begin_wait
        jsr ball_to_player
        jsr learn_from_reply
        ldx #PLAYER
        bcs @done
        jsr count_stroke
@to_machine
        jsr ball_to_machine
        ldx #MACHINE
        bcs @done
        jsr count_stroke
        jmp @to_player
@done   rts

; ---------------------------------------------------------------------------------------------
; The server carries the ball, and then lets it go. A moving bat sends it the way that it moves.
; Clobbers: A, X, Y
serve
        jsr play_frame
        jsr carry_ball
        jsr show_ball
        lda server
        cmp #PLAYER
        beq @by_player
        lda #WINDUP_FRAMES
        jsr play_frames
        jsr take_any_course
        jmp @launch

@by_player
        +show_hint serve_hint
serve_wait = *
-       jsr play_frame
        jsr carry_ball
        lda action
        cmp #FIRE
        bne -
        jsr take_any_course
        lda bat_step + PLAYER
        beq @launch
        asl                             ; its sign
        lda #RIGHTWARD
        bcc +
        lda #LEFTWARD
+       sta ball_heading

@launch ldx server
        jsr touch_ball
        jsr launch_ball
        jsr sound_bat
        lda #WINNING_POINTS - 1
        cmp points + MACHINE
        beq @match_point
        cmp points + PLAYER
        beq @match_point
        +show_hint steering_hint
        rts
@match_point
        +show_hint match_point_hint
        rts

; Puts the ball on the middle of the server's bat. Clobbers A, X.
carry_ball
        ldx server
        lda bat_x,x
        clc
        adc #(BAT_WIDTH - BALL_SIZE) / 2
        sta ball_x
        lda bat_depths,x
        sta ball_depth
        rts

; ---------------------------------------------------------------------------------------------
; Plays the ball's way up the court, the lesson, and its rebound or its passing.
; Out:      carry clear if the machine hit it
; Clobbers: A, X, Y
ball_to_machine
        jsr begin_approach
-       jsr play_frame
        jsr approach_on_show
        bcs -
        !if ON_DISK { jsr disk_note_lesson }
        ldx #match_balls - counters
        jsr count
        ldx #MACHINE
        jsr bat_meets_ball
        bcs @missed
        pha
        lda #HIT
        jsr learn
        pla
        ldx #MACHINE
        jmp strike

@missed lda #MISS
        jsr learn
        lda #POINT_TUNE
        jsr play_tune
        lda #PASSING_FRAMES
        sta frames_to_play
-       jsr play_frame
        jsr move_ball_away
        dec frames_to_play
        bne -
        jsr hide_ball
        sec
        rts

; Clobbers A, X, Y.
count_stroke
        ldx rally_length
        inx
        beq +                           ; it stops at 255
        stx rally_length
        cpx best_rally
        bcc +
        stx best_rally
+       jsr panel_yield
show_rally
        +locate COURT_COLUMN + 6, SCORE_ROW, WHITE
        lda rally_length
        jsr put_byte
        +locate COURT_COLUMN + COURT_COLUMNS - 3, SCORE_ROW, WHITE
        lda best_rally
        jmp put_byte

; Shows the points of bat X, in its half of the court. Clobbers A, X, Y.
show_points
        lda points_inks,x
        sta ink
        ldy points_rows,x
        lda points,x
        jsr take_byte
        jmp put_large_number

MACHINE_POINTS_ROW  = 6
PLAYER_POINTS_ROW   = 15
points_rows     !byte MACHINE_POINTS_ROW, PLAYER_POINTS_ROW
points_inks     !byte MACHINE_INK, PLAYER_INK

match_text      +at COURT_COLUMN, SCORE_ROW, GREEN
                !scr "rally         best"
                +in_court MACHINE_POINTS_ROW - 2, MACHINE_INK, "c64 "
                +in_court PLAYER_POINTS_ROW + 5, PLAYER_INK, "you "
                !byte END
serve_hint      +court_hint "first to 7. fire or space to serve"
match_point_hint +court_hint "match point!"

you_text        +large_in_court 3, "you"
win_text        +large_in_court 8, "win"
c64_text        +large_in_court 3, "c64"
wins_text       +large_in_court 8, "wins"
final_score     +large_in_court 14, "0-0"
victory_text    +in_court 20, PLAYER_INK, "it learned from that"
                !byte END

points          !fill 2, 0              ; for each bat
server          !byte PLAYER
rally_length    !byte 0
best_rally      !byte 0
