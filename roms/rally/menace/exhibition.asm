; A practice serve on show. It is played by the same code as the unseen ones, a frame at a time.

; ---------------------------------------------------------------------------------------------
; Once something is pressed it hurries, but always finishes.
; Clobbers: A, X, Y
show_a_serve
        lda #short_bat_picture / SPRITE_BYTES
        sta SPRITE_POINTERS + BAT_SPRITES + MACHINE
        sta SPRITE_POINTERS + BAT_SPRITES + PLAYER
        inc on_show
        lda #1
        ldx #0
        jsr train_serves
        dec on_show

        jsr short_bat_meets_ball
        bcs @missed
        ldx #MACHINE
        stx ball_depth
        jsr return_ball
        jsr sound_bat
        lda #GLOW_FRAMES
        sta bat_glow + PLAYER           ; only the return can end in a hit
        lda #REBOUND_FRAMES
        sta frames_to_play
-       jsr exhibit_frame
        jsr move_ball_down
        dec frames_to_play
        bne -
        beq @over                       ; always

@missed jsr sound_miss
        lda #PASSING_FRAMES
        sta frames_to_play
-       jsr exhibit_frame
        jsr move_ball_away
        dec frames_to_play
        bne -
        jsr hide_ball
        lda #REBOUND_FRAMES
        jsr exhibit_frames              ; while the beads are seen to go

@over   jsr hide_ball
        lda tally
        jsr chart_serve
        jmp show_serves

; ---------------------------------------------------------------------------------------------
; Plays the whole of an approach.
; Clobbers: A, X, Y
exhibit_approach
        lda far_end
        beq @serve
        lda #GLOW_FRAMES
        sta bat_glow + MACHINE
        jsr sound_bat
        jmp @fly
@serve  lda #MACHINE_BIT | PLAYER_BIT
        sta VIC_SPRITES_ON
        jsr show_ball
        lda #READY_FRAMES
        jsr exhibit_frames              ; while the box is seen to open
@fly    jsr exhibit_frame
        jsr approach_on_show
        bcs @fly
        rts

; Shows A frames, 1 or more, in which nothing moves. Clobbers A, X, Y.
exhibit_frames
        sta frames_to_play
-       jsr exhibit_frame
        dec frames_to_play
        bne -
        rts

; ---------------------------------------------------------------------------------------------
; Shows a frame, with the court turned the right way up for it.
; Clobbers: A, X, Y
exhibit_frame
        jsr @turn
        jsr practice_frame
@turn   lda far_end
        beq @done
        lda #COURT_DEPTH
        sec
        sbc ball_depth
        sta ball_depth
        jmp swap_bats
@done   rts

practice_text   +in_court SCORE_ROW, GREEN, "a bar is 200 serves"
                +in_court RATE_ROW + 4, GREEN, "hit, of the last 200"
                !byte END
practice_hint   +court_hint "showing 1 serve in 200   fire: menu"

on_show         !byte 0
