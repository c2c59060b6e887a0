; What the two games with a person in them share: the bat, the ball's way to it, and the ending.

STICK_LEFT      = %00000100
STICK_RIGHT     = %00001000
A_ROW           = 1                     ; of the keyboard
A_BIT           = %00000100
D_ROW           = 2
D_BIT           = %00000100
CURSOR_ROW_KEYS = 0
CURSOR_BIT      = %00000100
P_ROW           = 5
P_BIT           = %00000010

GLOW_FRAMES     = 4                     ; a bat is white for so long after a hit
PASSING_FRAMES  = 8                     ; a missed ball flies on for so long
ENDING_FRAMES   = 60                    ; a late press in this time starts no new game

; ---------------------------------------------------------------------------------------------
; Shows this frame and waits for the next.
; Clobbers: A, X, Y
end_frame
        jsr show_sprites
        jsr listen_for_wall
        jsr panel_tick
        jmp wait_frame

; ---------------------------------------------------------------------------------------------
; Ends a frame, and begins the next by obeying the player. On STOP it does not return.
; Out:      action, what has just been pressed
; Clobbers: A, X, Y
play_frame
        jsr end_frame
        lda keys_before + P_ROW
        and #P_BIT
        beq +
        jsr hold_play
+       jsr take_action
        sta action
        cmp #LEAVE
        bne +
        jmp back_to_menu
+       jsr steer
        +move_bat PLAYER
        rts

; Plays A frames, 1 or more, with the ball left as it is. Clobbers A, X, Y.
play_frames
        sta frames_to_play
-       jsr play_frame
        dec frames_to_play
        bne -
        rts

; ---------------------------------------------------------------------------------------------
; Sets the bat's step from what is held. controls.asm has kept the switches as they were when
; last sure, so keys never pass for a stick, nor a stick for keys.
; Clobbers: A, X
steer
        lda sticks_before
        ora sticks_before + 1
        tax
        lda keys_before + A_ROW
        and #A_BIT
        bne @left
        lda keys_before + D_ROW
        and #D_BIT
        bne @right
        lda keys_before + CURSOR_ROW_KEYS
        and #CURSOR_BIT
        beq @sticks
        lda #CURSOR_RIGHT
        jsr cursor_action
        cmp #RIGHT
        beq @right
@left   lda #-BAT_SPEED
        bne @store                      ; always
@sticks txa
        and #STICK_LEFT
        bne @left
        txa
        and #STICK_RIGHT
        beq @store
@right  lda #BAT_SPEED
@store  sta bat_step + PLAYER
        rts

; ---------------------------------------------------------------------------------------------
; P is down: stands still until it, or any control, is pressed again.
; Clobbers: A, X, Y
hold_play
        +print paused_hint
        jsr @await_release
        jsr take_action
-       jsr wait_frame
        lda keys_before + P_ROW
        and #P_BIT
        ora pending_action
        beq -
        jsr repeat_hint
@await_release
        jsr wait_frame
        lda keys_before + P_ROW
        and #P_BIT
        bne @await_release
        rts

; ---------------------------------------------------------------------------------------------
; Plays the ball's way down the court, and its rebound or its passing.
; Out:      carry clear if the player hit it
; Clobbers: A, X, Y
ball_to_player
        lda #1
        sta ball_falling
-       jsr play_frame
        ldx #1
        jsr wait_for_reply
        jsr move_ball_down
        bcc -
        ldx #PLAYER
        jsr bat_meets_ball
        bcc strike
        jsr sound_miss
        lda #PASSING_FRAMES
        sta frames_to_play
-       jsr play_frame
        jsr move_ball_down
        dec frames_to_play
        bne -
        jsr hide_ball
        sec
        rts

; ---------------------------------------------------------------------------------------------
; A bat has hit the ball, and is seen and heard to.
; In:       X, the bat; A, from bat_meets_ball
; Out:      carry clear
; Clobbers: A, X, Y
strike
        pha
        jsr touch_ball
        pla
        jsr return_ball
        jsr sound_bat
        clc
        rts

; Puts the ball against bat X, which glows. Keeps X. Clobbers A.
touch_ball
        lda #GLOW_FRAMES
        sta bat_glow,x
        lda bat_depths,x
        sta ball_depth
        txa
        eor #PLAYER
        sta ball_falling
        rts

bat_depths      !byte 0, COURT_DEPTH

; Takes a heading and a slope by chance, at the slowest speed. Clobbers A, X.
take_any_course
        jsr random_byte
        and #2 * SLOPES - 1
        jmp set_course

; ---------------------------------------------------------------------------------------------
; Chance for people's games, kept apart from the brain's generator so that training can be
; repeated. It is eight steps of a 16-bit shift register with feedback.
; Out:      A, a byte
; Clobbers: X
RANDOM_TAPS     = %00101101             ; x^16 + x^5 + x^3 + x^2 + 1
random_byte
        ldx #8
        lda random_seed
-       asl
        rol random_seed + 1
        bcc +
        eor #RANDOM_TAPS
+       dex
        bne -
        sta random_seed
        eor random_seed + 1
        rts

; ---------------------------------------------------------------------------------------------
; Plays a tune and flashes the walls, until the player asks for another game or for the menu.
; In:       A, the tune
; Returns only for another game.
; Clobbers: A, X, Y
offer_another_game
        jsr play_tune
        lda #0
        sta VIC_SPRITES_ON
        +show_hint no_hint
        lda #ENDING_FRAMES
        jsr play_frames
        +show_hint again_hint
ending_wait
        jsr play_frame
        lda frame_count
        lsr
        lsr
        lsr
        and #3
        tax
        lda ending_colours,x
        jsr draw_walls
        lda action
        cmp #FIRE
        beq @again
        cmp #DOWN
        bne ending_wait
        jmp back_to_menu
@again  rts

ending_colours  !byte WHITE, YELLOW, GREEN, CYAN

no_hint         !byte WIPE, HINT_ROW, END
steering_hint   +court_hint "stick or a, d   p: pause   stop: menu"
paused_hint     +court_hint "paused"
again_hint      +court_hint "fire: again   down: menu"

random_seed     !word $b5c3             ; anything but 0
action          !byte NO_ACTION
frames_to_play  !byte 0
