; Everything that a learner stands on: the rules, the generator, the game in progress, the random
; opponent and the training loop. Include this, then one of learners/{menace,joy,afterstate}.asm.
; learners/own.asm stands in that place for a learner that a user has written.
;
; A learner defines `brain`, its table, and these routines. Each may clobber A, X and Y.
;   learner_init         Once, after rules_init.
;   learner_forget       Fill the brain as it is before any game.
;   learner_best         Out: X = the listed move that the brain favours.
;   learner_choose       Out: X = the listed move to make against an opponent; carry set to resign.
;   learner_explore      The same, in self-play.
;   learner_holds        Out: A = what the brain holds for listed move X. Keeps X.
;   learner_steer_start  May change position_number, a random start for a game of self-play.
;   learner_learn        Learn from the game just ended. The rules' position is lost.
;
; A listed move, or choice, is an index into the choice_ arrays for the position in play. In these
; files and the rules', a routine keeps any of A, X and Y that its header gives neither as an output
; nor as clobbered. Flags and scratch bytes are not kept.
;
; The Python twins must make the same random draws in the same order. A training game goes:
;   1. If the sides alternate, the learner moves first when it has played an even number of games.
;   2. With random starts, one draw below POSITIONS picks the position to begin from.
;   3. The sides move until the game ends. In self-play the learner makes every move.
;   4. The learner learns from the game.
; The learner and its opponent share one generator. Where a learner finds two moves equally good,
; its best move is the one listed first.
;
; These files call no ROM. They and the rules keep to zero page $22-$29 and $57-$68.

; BASIC's floating-point scratch space, which no interrupt touches. Nothing is kept in it, or in
; the rules' zero page, from one entry point to the next.
!addr learner_zero_page = $57
learner_zero_page_size = 18
entry           = learner_zero_page             ; two bytes: the address of a table's entry
visited         = learner_zero_page + 2         ; two bytes: how far next_position has got
largest_draw    = learner_zero_page + 4         ; two bytes, for random_below
draw_mask       = learner_zero_page + 6         ; two bytes, likewise
games_left      = learner_zero_page + 8         ; two bytes
learner_scratch = learner_zero_page + 10        ; eight bytes, named by each learner

BOTH_SIDES      = 1 << FIRST_SIDE | 1 << SECOND_SIDE

        !source "rules/rules.asm"
        !source "learners/generator.asm"
        !source "learners/pointers.asm"
        !source "learners/game.asm"

; ---------------------------------------------------------------------------------------------
; Prepares the rules and the learner. Call it once, before anything else. The brain is left alone:
; learner_forget makes a new one.
; Clobbers: A, X, Y
training_init
        jsr rules_init
        jmp learner_init

; ---------------------------------------------------------------------------------------------
; Plays some games, and learns from each.
; In:       A (low) and X (high), how many
; Out:      tally_wins, tally_draws and tally_losses, of just these games
; Clobbers: A, X, Y
train
        sta games_left
        stx games_left + 1
        lda #0
        ldx #tallies_end - tally_wins   ; X = the bytes still to clear
@clear_tally
        sta tally_wins - 1,x
        dex
        bne @clear_tally
@next_game
        lda games_left
        bne @count_down
        lda games_left + 1
        beq @done                       ; both bytes are 0
        dec games_left + 1              ; the low byte is about to borrow
@count_down
        dec games_left
        jsr training_play_game
        jsr training_end_game
        jmp @next_game
@done   rts

; ---------------------------------------------------------------------------------------------
; Plays one training game to its end, which is left on the rules' board.
; Out:      winner, and the game's trail
; Clobbers: A, X, Y
training_play_game
        jsr training_begin_game
@next_move
        jsr training_move
        bcc @next_move                  ; the game goes on
        rts

; ---------------------------------------------------------------------------------------------
; Begins a training game, from the start or from a random position, as the settings say.
; Out:      learning_sides, and the rest as game_begin
; Clobbers: A, X, Y
training_begin_game
        ldx learner_side
        lda side_bits,x                 ; the learner has one side,
        ldy plays_itself
        beq @have_sides
        lda #BOTH_SIDES                 ; or in self-play both
@have_sides
        sta learning_sides
        lda starts_at_random
        bne @at_random
        jmp game_begin
@at_random
        lda #<POSITIONS
        ldx #>POSITIONS
        jsr random_below                ; A and X = any position's number
        sta position_number
        stx position_number + 1
        lda plays_itself
        beq @begin
        jsr learner_steer_start
@begin  jmp game_begin_at

; ---------------------------------------------------------------------------------------------
; Makes the next move of a training game, whoever's it is.
; Out:      carry set if the game is over, and then winner
; Clobbers: A, X, Y
training_move
        lda plays_itself
        bne @self_play
        lda turn
        cmp learner_side
        beq @learner
        jsr opponent_choose
        jmp game_play_choice
@learner
        jsr learner_choose
        jmp @chosen
@self_play
        jsr learner_explore
@chosen bcs @resign                     ; the learner gives up; otherwise X = its move
        jmp game_play_choice
@resign jmp game_resign

; ---------------------------------------------------------------------------------------------
; Learns from the game, counts it, and changes sides if they alternate.
; In:       winner, and the game's trail
; Out:      brain, one tally, learner_side
; Clobbers: A, X, Y
training_end_game
        jsr learner_learn
        ldx learner_side
        jsr result_for_side
        tya
        asl
        tax                             ; X = 0, 2 or 4: the offset of the result's tally
        inc tally_wins,x
        bne @counted
        inc tally_wins + 1,x
@counted
        lda learner_side
        eor sides_alternate             ; 1 changes sides, and 0 keeps them
        sta learner_side
        rts

; ---------------------------------------------------------------------------------------------
; Says how the game went for one side.
; In:       X, the side; winner
; Out:      Y, 0 for a win, 1 for a draw or 2 for a loss
; Clobbers: A
result_for_side
        ldy #0                          ; a win,
        cpx winner
        beq @done
        iny                             ; a draw,
        lda winner
        cmp #NOBODY
        beq @done
        iny                             ; or a loss
@done   rts

; ---------------------------------------------------------------------------------------------
; The random opponent: every legal move is as likely as the rest. A listed move stands for
; choice_ways legal ones, so it draws below the sum of the ways, and counts off along the list:
;
;   ways   4        4        1
;   draw   0 1 2 3  4 5 6 7  8
;
; Out:      X, a listed move
; Clobbers: A, Y
opponent_choose
        ldx choice_count
        lda #0                          ; A = the ways so far: 127 at most, so no carry
        clc
@add_ways
        adc choice_ways - 1,x
        dex
        bne @add_ways
        jsr random_below                ; X is 0 before and after, and A = the draw
        sec
@next_choice
        sbc choice_ways,x               ; A = what is left of the draw
        bcc @done                       ; it ran out among this move's ways
        inx
        bne @next_choice                ; always
@done   rts

; ---------------------------------------------------------------------------------------------
; Settings and results

!ifndef PLAYS_ITSELF { PLAYS_ITSELF = 0 }
!ifndef STARTS_AT_RANDOM { STARTS_AT_RANDOM = 0 }

; Settings, each 0 or 1. In self-play the tallies are the first side's, so the last two must be 0.
plays_itself     !byte PLAYS_ITSELF
starts_at_random !byte STARTS_AT_RANDOM
learner_side     !byte FIRST_SIDE       ; in the next game
sides_alternate  !byte 1 - PLAYS_ITSELF

tally_wins      !skip 2
tally_draws     !skip 2
tally_losses    !skip 2
tallies_end
