; A learner of your own, for noughts, Nim or hexapawn. Copy it anywhere, change it, and try it:
;
;     matchbox64 train noughts --learner own_learner.asm
;
; Its brain is a byte for each position: how well things have gone after moving there, from 0 to
; 255. The trainer around it supplies the rules, the opponent and the names that are not defined
; here. Any routine may clobber A, X and Y unless it says otherwise.

favourite       = learner_scratch       ; the trainer lends eight bytes of zero page
most            = learner_scratch + 1
target          = learner_scratch + 2

worth           !byte 255, 128, 0       ; of WINS, DRAWS and LOSES

; ---------------------------------------------------------------------------------------------
; Picks the move that is worth most, or the first of several.
; In:       choice_count, how many moves there are
; Out:      X, the move, from 0
learner_best
        lda #0
        sta most
        ldx choice_count
@next_move
        dex
        jsr learner_holds
        cmp most
        bcc @passed_over
        sta most
        stx favourite
@passed_over
        txa
        bne @next_move
        ldx favourite
        rts

; ---------------------------------------------------------------------------------------------
; Says what a move is worth.
; In:       X, the move
; Out:      A, its worth; X is kept
learner_holds
        jsr try_move
        bne @game_over                  ; with A = WINS, DRAWS or LOSES
        +point_at_byte brain            ; entry = brain + the number of the position reached
        ldy #0
        lda (entry),y
        rts
@game_over
        tay
        lda worth - WINS,y
        rts

; ---------------------------------------------------------------------------------------------
; How it learns

; At first it expects a draw from every position.
learner_forget
        lda #128
        jmp fill_brain

; After a game, each position that it moved to goes halfway towards the result.
; In:       A, WINS, DRAWS or LOSES
learner_learn
        tay
        lda worth - WINS,y
        sta target
@next_move
        jsr previous_move               ; X = the move that it made there
        bcs @done
        jsr try_move
        bne @next_move                  ; a finished game has no byte
        +point_at_byte brain
        ldy #0
        lda (entry),y
        clc
        adc target
        ror                             ; the carry is the sum's ninth bit
        sta (entry),y
        jmp @next_move
@done   rts

brain           !skip POSITIONS         ; it comes last, and is all that is saved
