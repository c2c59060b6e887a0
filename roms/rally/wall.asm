; One player against a wall: a point for each return, and five balls. The brain takes no part.
;
; A program that holds the stick will want these, and the state of play in court.asm:
;
;   score           Two bytes, the lower first.
;   lives           The balls left, counting the one in play. At 0 the game is over.
;   random_seed     Two bytes, not both 0, from which the serves are drawn.
;   serve_delay     The frames before each serve, 1 or more.
;   wall_serve      Is reached before each serve is drawn.

BALLS           = 5
WALL_SCORE_ROW  = 10
BEST_ROW        = 8
LIVES_ROW       = 14

; ---------------------------------------------------------------------------------------------
; Plays games until the player leaves.
play_wall
        jsr open_court
        +locate COURT_COLUMN, COURT_ROW, RED
        lda #BRICKS
        ldx #COURT_COLUMNS
        jsr put_many
        +print wall_text
        +show_hint steering_hint
        jsr show_best_score
        lda #0
        sta score
        sta score + 1
        lda #BALLS
        sta lives
        jsr show_lives
        jsr take_score
        jsr show_score
        lda #PLAYER_BIT
        sta VIC_SPRITES_ON

wall_serve
-       jsr random_byte
        cmp #BALL_RANGE
        bcs -
        sta ball_x
        lda #0
        sta ball_depth
        jsr take_any_course
        jsr launch_ball
        jsr show_ball
        lda serve_delay
        jsr play_frames

@stroke jsr ball_to_player
        bcs @missed
        inc score
        bne +
        inc score + 1
+       jsr take_score                  ; a long score takes two frames to show
        jsr play_frame
        jsr move_ball_away
        jsr show_score
-       jsr play_frame
        jsr move_ball_away
        bcs -
        lda #0
        sta ball_depth
        jsr sound_wall
        jmp @stroke

@missed dec lives
        jsr show_lives
        lda lives
        bne wall_serve

        jsr take_score
        lda #WHITE
        jsr show_score_in_ink
        lda #PLAYER_INK
        sta ink
        lda best_score
        cmp score
        lda best_score + 1
        sbc score + 1
        bcc @record
        +print_large game_text
        +print_large over_text
        lda #LOSS_TUNE
        bne @offer                      ; always
@record lda score
        sta best_score
        lda score + 1
        sta best_score + 1
        +print_large new_text
        +print_large best_text
        jsr show_best_score
        lda #WIN_TUNE
@offer  jsr offer_another_game
        jmp play_wall

; Each clobbers A, X, Y.
take_score
        lda score
        ldx score + 1
        jmp take_word

show_score
        lda #GREEN
show_score_in_ink
        sta ink
        ldy #WALL_SCORE_ROW
        jmp put_large_number

show_best_score
        +locate SIDE_COLUMN + 3, BEST_ROW + 2, WHITE
        lda best_score
        ldx best_score + 1
        jsr take_word
        jmp put_number

show_lives
        +locate SIDE_COLUMN + 3, LIVES_ROW + 2, WHITE
        lda #SPARE_BALL
        ldx lives
        jsr put_many
        ldx #1
        jmp put_blanks

wall_text       +at SIDE_COLUMN + 3, BEST_ROW, GREEN
                !scr "best"
                +at SIDE_COLUMN + 3, LIVES_ROW, GREEN
                !scr "balls", END
game_text       +large_in_court 4, "game"
over_text       +large_in_court 16, "over"
new_text        +large_in_court 4, "new"
best_text       +large_in_court 16, "best"

score           !word 0
lives           !byte BALLS
best_score      !word 0
serve_delay     !byte 40
