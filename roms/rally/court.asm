; The court's measurements, in pixels and frames, and the zero page. Emits no bytes.
;
;         |      ====            |      the machine's bat
;         |            o         |      ball_depth counts down the court from there, and every x
;         |          /           |      from the left wall to a thing's left edge
;         |        ====          |      the player's bat

COURT_WIDTH     = 176
COURT_DEPTH     = 160                   ; how far the ball goes from bat to bat
BALL_SIZE       = 6
BAT_WIDTH       = 32
BALL_RANGE      = COURT_WIDTH - BALL_SIZE       ; ball_x is less than this,
BAT_LIMIT       = COURT_WIDTH - BAT_WIDTH       ; and a bat's x is at most this

BAT_SPEED       = 3                     ; for either bat; it must divide BAT_LIMIT
SLOPES          = 4                     ; each way, from the straightest
SPEEDS          = 16                    ; speed n goes 2 + n / 4 along the court in a frame
SERVE_SPEEDS    = 4                     ; a serve has one of the slowest

RIGHTWARD       = 0
LEFTWARD        = $ff

MACHINE         = 0                     ; the bats
PLAYER          = 1

HIT             = 255                   ; what a learner is told
MISS            = 0

; BASIC's own zero page, since the game never returns to it. Nothing here outlasts a point.
!addr court_zero_page = $10
court_zero_page_size = 16
ball_x          = court_zero_page
ball_depth      = court_zero_page + 1
ball_heading    = court_zero_page + 2   ; RIGHTWARD or LEFTWARD
ball_slope      = court_zero_page + 3
ball_speed      = court_zero_page + 4
bat_x           = court_zero_page + 5   ; one for each bat
machine_x       = bat_x + MACHINE
player_x        = bat_x + PLAYER
bat_step        = court_zero_page + 7   ; one for each bat: -BAT_SPEED, 0 or BAT_SPEED
ball_x_part     = court_zero_page + 9   ; 256ths of a pixel
ball_depth_part = court_zero_page + 10
step_across     = court_zero_page + 11  ; a frame's travel, 256ths first; signed
step_along      = court_zero_page + 13  ; likewise, but never negative
ball_falling    = court_zero_page + 15  ; in a game, 1 while it is on its way to the player

!addr generator_zero_page = court_zero_page + court_zero_page_size
generator_zero_page_size = 4
largest_draw    = generator_zero_page   ; two bytes each
draw_mask       = generator_zero_page + 2
