; The player: BOXES (Michie and Chambers, 1968), which is MENACE for a moving world.
;
; Every fifth frame of the ball's approach it is told the number of a box, and nothing else. The
; box holds a byte for each move: how well that move has gone from here. It makes the best one
; until it next chooses. When the ball arrives it is told hit or miss, and revises the moves made.
;
; A ball heading left is seen in a mirror, so "ahead" is the way that the ball is heading.
;
;   box = 256 * slope + 64 * wall + 8 * depth + side
;
;   slope   0-3     the ball's, from the straightest
;   wall    0-3     from the ball to the wall ahead of it, cut at WALL_EDGES
;   depth   0-7     from the ball to the bat's line, cut at DEPTH_EDGES
;   side    0-7     how far the ball's middle is ahead of the bat's, cut at SIDE_EDGES
;
; The byte for a move is at brain + BOXES * move + box.

BOXES           = 1024
BOX_SLOPE       = 256                   ; what one of each adds to a box's number
BOX_WALL        = 64
BOX_DEPTH       = 8
BOX_SIDE        = 1

WALL_EDGES      = [20, 52, 100]         ; in pixels, each a multiple of 4; a band begins at its edge
DEPTH_EDGES     = [12, 24, 40, 60, 80, 104, 132]
SIDE_EDGES      = [-64, -32, -12, 0, 12, 32, 64]

MOVES           = 3                     ; on a tie, the first is made
MOVE_STAY       = 0
MOVE_AHEAD      = 1
MOVE_BACK       = 2

UNTRIED         = BLANK_BYTE            ; every byte of a blank brain: an even chance
SEASONED_SERVES = 4096                  ; a power of two

CHOICE_FRAMES   = 5
MOST_CHOICES    = COURT_DEPTH / 2 / CHOICE_FRAMES + 1   ; at the slowest speed

; ---------------------------------------------------------------------------------------------
; Begins a trial: the ball has set off toward the machine.
; Clobbers: A, X
begin_approach
        ldx #<brain
        stx chosen_bytes
        lda ball_slope
        clc
        adc #>brain
        !for .move, 0, MOVES - 1 {
                !if .move { adc #>BOXES }
                stx stay_bytes + 2 * .move
                sta stay_bytes + 2 * .move + 1
        }
        ldx #0
        stx trail_length
        inx
        stx choice_timer
        rts

; ---------------------------------------------------------------------------------------------
; Plays frames of the approach.
; In:       X, the most to play; 0 for all
; Out:      carry clear if the ball has arrived
; Clobbers: A, X, Y
approach
        dec choice_timer
        beq @choose
@move   +move_bat MACHINE
        +move_ball_across
        +move_ball_up
        bcc @done
        dex
        bne approach
@done   rts

@choose stx frames_left
        lda #CHOICE_FRAMES
        sta choice_timer

        ; Find the box. Each measure is looked up in fours of pixels.
        lda ball_x
        bit ball_heading
        bmi +
        lda #BALL_RANGE - 1
        sec
        sbc ball_x
+       lsr
        lsr
        tax                             ; X = the way to the wall ahead
        lda ball_x
        clc
        adc #BALL_SIZE / 2
        sec
        sbc machine_x
        ror                             ; the carry is the difference's ninth bit
        lsr
        tay                             ; Y = (256 + the ball's middle - the bat's left edge) / 4
        lda ball_heading
        and #7                          ; the mirror turns side n into 7 - n
        eor side_bands - (256 + BAT_WIDTH / 2 - WIDEST_SIDE) / 4,y
        ora wall_bands,x
        tay
        lda ball_depth
        lsr
        lsr
        tax
        tya
        ora depth_bands,x
        tay                             ; Y = the box, less its slope

        ; Make its best move, and note it in the trail.
        lda (stay_bytes),y
        ldx #2 * MOVE_STAY
        cmp (ahead_bytes),y
        bcs +
        lda (ahead_bytes),y
        ldx #2 * MOVE_AHEAD
+       cmp (back_bytes),y
        bcs +
        ldx #2 * MOVE_BACK
+       lda move_steps,x
        bit ball_heading
        bpl +
        lda move_steps + 1,x
+       sta bat_step + MACHINE
        lda stay_bytes + 1,x
        ldx trail_length
        sta trail_pages,x
        tya
        sta trail_boxes,x
        inc trail_length
        ldx frames_left
        jmp @move

; ---------------------------------------------------------------------------------------------
; Learns from a trial. A miss is taken to heart more than a hit, so a move that sometimes fails
; soon gives way to one that has not been tried. A seasoned player takes it less hard, or one ball
; that nobody could reach would undo a good habit.
;
;   target = HIT or MISS
;   for each choice, the last first:
;       if target > its byte:   byte += (target - byte) / 16, rounded up
;       else:                   byte -= (byte - target) / 2, or / 4 if seasoned, rounded up
;       target = (target + the best byte in its box) / 2, rounded up
;
; In:       A, HIT or MISS
; Clobbers: A, X, Y
learn
        sta target
        lda serves + 1
        and #>-SEASONED_SERVES
        ora serves + 2
        ora serves + 3
        cmp #1
        ror seasoned
        ldx trail_length
@revise ldy trail_boxes - 1,x
        lda trail_pages - 1,x
        sta chosen_bytes + 1
        lda target
        cmp (chosen_bytes),y
        beq @pass_back
        bcs @raise
        adc (chosen_bytes),y
        ror                             ; halfway to the target,
        bit seasoned
        bpl @store
        clc
        adc (chosen_bytes),y
        ror                             ; and halfway back
        jmp @store
@raise  clc
        sbc (chosen_bytes),y            ; target - byte - 1
        lsr
        lsr
        lsr
        lsr
        sec
        adc (chosen_bytes),y
@store  sta (chosen_bytes),y

@pass_back
        lda (stay_bytes),y
        cmp (ahead_bytes),y
        bcs +
        lda (ahead_bytes),y
+       cmp (back_bytes),y
        bcs +
        lda (back_bytes),y
        sec
+       adc target
        ror
        sta target
        dex
        bne @revise
        rts

; Between balls its bat stays where it is, and it learns nothing from the other side's play.
player_open
begin_wait
wait_for_reply
learn_from_reply
        rts

; For each move, the bat's step when the ball is heading right, and when it is heading left.
move_steps      !byte 0, 0, BAT_SPEED, -BAT_SPEED, -BAT_SPEED, BAT_SPEED

; For every fourth pixel from .first to .last, the number of its band times .unit.
!macro bands .first, .last, .edges, .unit {
        !for .four, .first / 4, .last / 4 {
                !set .band = 0
                !for .edge, 0, len(.edges) - 1 { !set .band = .band + (4 * .four >= .edges[.edge]) }
                !byte .band * .unit
        }
}

WIDEST_SIDE     = 160
side_bands      +bands -WIDEST_SIDE, WIDEST_SIDE, SIDE_EDGES, BOX_SIDE
wall_bands      +bands 0, BALL_RANGE, WALL_EDGES, BOX_WALL
depth_bands     +bands 0, COURT_DEPTH, DEPTH_EDGES, BOX_DEPTH

seasoned        !byte 0                 ; negative from SEASONED_SERVES on
trail_boxes     !fill MOST_CHOICES, 0   ; each choice of this trial: its box, less the slope,
trail_pages     !fill MOST_CHOICES, 0   ; and the high byte of its move's pointer
