; Philip Joy's eliminator: one stored move for each position, thrown out when it loses.
; learners/training.asm describes the entry points.
;
; A move is thrown out for the next in the list. Once all of a position's moves have lost, the
; blame passes to the move that led there.
;
; The brain is two bytes for each position, in the order of their numbers, and its first moves are
; drawn evenly in that order. Passing the blame stops at a move that was not the stored one.

; A position's two bytes.
STORED          = 0                     ; which of its choices
THROWN_OUT      = 1                     ; how many

ply_in_hand     = learner_scratch

; ---------------------------------------------------------------------------------------------
; Stores a random choice for each position, with none thrown out.
; Out:      brain
; Clobbers: A, X, Y
learner_forget
        jsr first_position
@next_position
        jsr point_at_moves
        jsr load_choices
        txa                             ; the limit is the number of choices
        ldx #0
        jsr random_below                ; A = one of them, and X = 0
        ldy #STORED
        sta (entry),y
        txa
        ldy #THROWN_OUT
        sta (entry),y
        jsr next_position
        bcc @next_position
learner_init                            ; these two have nothing to do
learner_steer_start
        rts

; ---------------------------------------------------------------------------------------------
; Gives the stored move, whether training or not. It never resigns.
; Out:      X, the listed move; carry clear
; Clobbers: A, Y
learner_best
learner_choose
learner_explore
        ldy ply
        jsr stored_at_ply
        tax
        clc
        rts

; ---------------------------------------------------------------------------------------------
; Says whether a move is the stored one.
; In:       X, a listed move
; Out:      A, 1 if it is and 0 if not
; Clobbers: Y
learner_holds
        ldy ply
        jsr stored_at_ply
        txa
        eor (entry),y                   ; 0 for the stored move
        cmp #1                          ; clears the carry only if they are the same
        lda #0
        rol                             ; A = 1 if they differ
        eor #1
        rts

; ---------------------------------------------------------------------------------------------
; After a loss, works back through the loser's moves to the first position with one left to try.
; A win or a draw teaches nothing, and nor does a loss by a side that the learner did not have.
; In:       winner, and the game's trail
; Out:      brain
; Clobbers: A, X, Y
learner_learn
        ldy ply                         ; Y = the ply, counting back
@next_ply
        dey
        cpy #$ff
        beq @done                       ; past the first move
        jsr learner_moved
        beq @next_ply                   ; not the learner's move
        txa
        eor #1                          ; the mover's opponent
        cmp winner
        bne @next_ply                   ; the mover did not lose
        sty ply_in_hand
        jsr stored_at_ply
        ldy ply_in_hand
        cmp trail_choice,y
        bne @done                       ; another move proves nothing of this one, or those before
        jsr try_another
        ldy ply_in_hand
        bcs @next_ply                   ; none is left here, so blame the move before
@done   rts

; ---------------------------------------------------------------------------------------------
; Throws out a position's stored move for the next in the list, where the first follows the last.
; When every move has been tried, the one that was tried last stays.
; In:       position_number; entry, pointing at its two bytes
; Out:      carry set if every move has now been tried
; Clobbers: A, X, Y
try_another
        jsr load_choices
        ldy #THROWN_OUT
        lda (entry),y
        cmp choice_count
        bcs @done                       ; all were thrown out before this game
        adc #1                          ; the carry is clear
        sta (entry),y
        cmp choice_count
        bcs @done                       ; that was the last
        ldy #STORED
        lda (entry),y
        adc #1                          ; the carry is clear again
        cmp choice_count
        bcc @store
        lda #0                          ; round to the first choice
        clc
@store  sta (entry),y
@done   rts

; ---------------------------------------------------------------------------------------------
; Looks up a position of this game.
; In:       Y, the ply
; Out:      A, its stored move; Y = STORED; position_number; entry, pointing at its two bytes
stored_at_ply
        +recall_position
        jsr point_at_moves
        ldy #STORED
        lda (entry),y
        rts

; ---------------------------------------------------------------------------------------------
; Finds a position's two bytes.
; In:       position_number
; Out:      entry
; Clobbers: A
point_at_moves
        +point_at_word brain
        rts

brain           !skip 2 * POSITIONS     ; STORED and THROWN_OUT, position by position
