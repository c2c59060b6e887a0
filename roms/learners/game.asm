; A game in progress, and the trail of it that a learner learns from.
;
; After game_begin, and after each move that does not end the game, the position's distinct moves
; stand at the start of the choice_ arrays, and choice_count says how many.
;
; The trail holds, for each ply, the number of the position and which listed move was made from it.
; A ply is one move by one side, and the first is ply 0.

NOBODY          = 2                     ; in place of the winning side

; ---------------------------------------------------------------------------------------------
; Begins a game from the starting position.
; Out:      first_mover; ply, 0; the position's choices; carry clear
; Clobbers: A, X, Y
game_begin
        jsr rules_start
        jmp game_begun

; ---------------------------------------------------------------------------------------------
; Begins a game from any position.
; In:       position_number
; Out:      as game_begin
; Clobbers: A, X, Y
game_begin_at
        jsr rules_load
game_begun                              ; game_begin joins here
        lda turn
        sta first_mover
        ldy #0                          ; Y = the ply
        sty ply
        beq game_arrive                 ; always

; ---------------------------------------------------------------------------------------------
; Makes any legal move for the learner's opponent, listed or not. It goes in the spare place after
; the list, so the trail shows it as none of the position's choices.
; In:       A and Y, the move, as in choice_from and choice_to
; Out:      as game_play_choice
; Clobbers: A, X, Y
game_play_move
        ldx choice_count                ; X = the spare place
        sta choice_from,x
        tya
        sta choice_to,x
        ; falls through

; ---------------------------------------------------------------------------------------------
; Makes a listed move, and adds it to the trail.
; In:       X, the move
; Out:      carry set if the game is over, and then winner; otherwise the new position's choices
; Clobbers: A, X, Y
game_play_choice
        ldy ply
        txa
        sta trail_choice,y
        inc ply
        jsr rules_play
        bne game_over                   ; with A = the ending
        ldy ply
game_arrive                             ; at position_number, on ply Y
        lda position_number
        sta trail_low,y
        lda position_number + 1
        sta trail_high,y
        jsr list_choices
        clc
        rts

; ---------------------------------------------------------------------------------------------
; The side to move gives up.
; Out:      winner; carry set
; Clobbers: A, X
game_resign
        lda #WINS                       ; as if the other side's last move had won
game_over                               ; A = the ending, for the side that is not to move
        ldx #NOBODY                     ; X = the winner: nobody,
        cmp #DRAWS
        beq @decided
        ldx turn                        ; the side whose turn it would be,
        cmp #LOSES
        beq @decided
        txa                             ; or the other one
        eor #1
        tax
@decided
        stx winner
        sec
        rts

; ---------------------------------------------------------------------------------------------
; Sets up a position and lists its choices. Any game in progress is lost.
; In:       position_number
; Out:      X and choice_count, how many
; Clobbers: A, Y
load_choices
        jsr rules_load
        ; falls through

; ---------------------------------------------------------------------------------------------
; Lists the choices of the position just reached, from the start of the choice_ arrays.
; Out:      X and choice_count, how many
; Clobbers: A, Y
list_choices
        ldx #0
        jsr rules_list
        stx choice_count
        rts

; ---------------------------------------------------------------------------------------------
; Says whose move a ply was. The sides take turns, so side = (ply XOR first_mover) AND 1.
; In:       Y, the ply
; Out:      X, the side; Z clear if the learner had that side
; Clobbers: A
learner_moved
        tya
        eor first_mover
        and #1
        tax
        lda learning_sides
        and side_bits,x
        rts

; ---------------------------------------------------------------------------------------------
; Begins a visit to every position:
;
;         jsr first_position
; @visit  ...                     ; may clobber position_number, but not visited
;         jsr next_position
;         bcc @visit
;
; Out:      position_number and visited, 0
; Clobbers: A
first_position
        lda #$ff                        ; -1, the number before the first
        sta visited
        sta visited + 1
        ; falls through

; ---------------------------------------------------------------------------------------------
; Goes on to the next position's number. The rules' board does not change.
; In:       visited
; Out:      position_number and visited, 1 more; carry set if that is POSITIONS, one past the last
; Clobbers: A
next_position
        inc visited
        bne @store_number
        inc visited + 1
@store_number
        lda visited
        sta position_number
        cmp #<POSITIONS                 ; a 16-bit comparison: the low bytes,
        lda visited + 1
        sta position_number + 1
        sbc #>POSITIONS                 ; then the high ones, with the borrow
        rts

; ---------------------------------------------------------------------------------------------
; Tables and variables

side_bits       !byte 1 << FIRST_SIDE, 1 << SECOND_SIDE

learning_sides  !skip 1                 ; side_bits of the sides that the learner has in this game
first_mover     !skip 1                 ; the side that moves at ply 0
winner          !skip 1                 ; a side or NOBODY, once the game is over
ply             !skip 1                 ; moves made so far
choice_count    !skip 1
trail_low       !skip LONGEST_GAME      ; each ply's position number
trail_high      !skip LONGEST_GAME
trail_choice    !skip LONGEST_GAME      ; and the listed move made from it
