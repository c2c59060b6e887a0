; The afterstate learner: a search, carried out a game at a time.
; learners/training.asm describes the entry points.
;
; Each position has a byte for the side that has just moved into it. The top seven bits are its
; chance of winning against random replies, out of 127, and the lowest says that this is settled.
; Chances begin at 127 and only fall, so the largest byte among some choices is the best of them,
; and if that one is settled the others need no more thought.
;
;   byte = 2 * chance + settled
;
; A move that ends the game has no byte in the brain, and is worth WON, DRAWN or LOST. A draw is
; given a chance of 1, so that it ranks above a loss. A chance of 0 means that the other side can
; force a win.
;
; This is real-time dynamic programming. After a game, each position of it is worked out afresh from
; the positions two moves on, and it is settled once all that it depends on is. Self-play heads for
; what is unsettled, so each game settles at least one more position. Learning is over when the
; start's own byte is settled, for the side that waits there, and so is the largest byte among its
; choices, for the side that moves. With random starts that must hold for every position.

SETTLED         = 1
HOPEFUL         = 127 << 1              ; every byte, at first
WON             = 127 << 1 | SETTLED
DRAWN           = 1 << 1 | SETTLED
LOST            = 0 << 1 | SETTLED

ending          = learner_scratch       ; of the last move looked at
most            = learner_scratch + 1   ; the largest byte so far; in revise, a reply's chance
reply_in_hand   = learner_scratch + 2
favourite       = learner_scratch + 3   ; while choosing
steered_from    = learner_scratch + 3   ; two bytes, while steering
move_count      = learner_scratch + 3   ; the rest while revising
all_settled     = learner_scratch + 4   ; SETTLED, or 0
chance_sum      = learner_scratch + 5   ; two bytes
ply_in_hand     = learner_scratch + 7

; ---------------------------------------------------------------------------------------------
; Makes every position HOPEFUL: taken for a win, until a game shows otherwise.
; Out:      brain
; Clobbers: A, Y
learner_forget
        jsr first_position
@fill   jsr look_up                     ; for entry, and Y = 0
        lda #HOPEFUL
        sta (entry),y
        jsr next_position
        bcc @fill
learner_init                            ; has nothing to do
        rts

; ---------------------------------------------------------------------------------------------
; Finds a win at once, or else the largest byte, and the first such choice on a tie.
; Out:      X and favourite, the listed move; most, its byte; carry clear, as it never resigns;
;           choice_marks, each choice's byte, unless one wins at once
; Clobbers: A, Y
learner_best
learner_choose
        ldx #0                          ; X = the choice to look at
        stx most
        stx favourite
@next_choice
        jsr learner_holds               ; A = its byte
        sta choice_marks,x
        ldy ending
        cpy #WINS
        beq @wins
        cmp most
        beq @not_better                 ; a tie stays with the earlier choice
        bcc @not_better
        sta most
        stx favourite
@not_better
        inx
        cpx choice_count
        bne @next_choice
        beq @done                       ; always
@wins   sta most
        stx favourite
@done   ldx favourite
        clc
        rts

; ---------------------------------------------------------------------------------------------
; Picks a move for self-play that leads to something still unsettled:
;
;   - If the largest byte is unsettled, any of the choices that have it.
;   - Otherwise any choice whose best answer is unsettled, as the other side has more to learn.
;   - If there is none of those, the best choice.
;
; It gives each such open choice a mark of 0, counts them, and draws one evenly.
;
; Out:      X, the listed move; carry clear
; Clobbers: A, Y
learner_explore
        jsr learner_best
        lda most
        and #SETTLED
        bne @mark_open_answers
        ldx choice_count                ; X = the choice + 1
@mark_best
        lda choice_marks - 1,x
        eor most                        ; 0 if this choice has the largest byte
        sta choice_marks - 1,x
        dex
        bne @mark_best
        beq @count_open                 ; always
@mark_open_answers
        ldx #0
@mark_answer
        jsr best_answer
        and #SETTLED                    ; 0 if that answer is unsettled
        sta choice_marks,x
        inx
        cpx choice_count
        bne @mark_answer
@count_open                             ; a mark of 0 is now a choice worth exploring
        ldy #0                          ; Y = the open choices so far
        ldx choice_count
@count_next
        lda choice_marks - 1,x
        bne @counted
        iny
@counted
        dex
        bne @count_next
        tya
        beq @none_open
        jsr random_below                ; X is 0 before and after
        tay                             ; Y = how many open choices to pass over
        dex                             ; X = the choice, from one before the first
@next_open
        inx
        lda choice_marks,x
        bne @next_open                  ; not open
        dey
        bpl @next_open
        clc
        rts
@none_open
        ldx favourite
        clc
        rts

; ---------------------------------------------------------------------------------------------
; Keeps a random start from being wasted on a position that is already settled. It counts up from
; that position's number until it finds an unsettled one, wrapping from the last number to 0. If
; every position is settled, the number is left as it was.
; In:       position_number
; Out:      position_number
; Clobbers: A, Y
learner_steer_start
        lda position_number
        sta visited                     ; so that next_position carries on from here
        sta steered_from
        lda position_number + 1
        sta visited + 1
        sta steered_from + 1
@next_position
        jsr look_up
        and #SETTLED
        beq @done
        jsr next_position
        bcc @check_round
        jsr first_position              ; past the last, so round to the first
@check_round
        lda visited
        cmp steered_from                ; all the way round?
        bne @next_position
        lda visited + 1
        cmp steered_from + 1
        bne @next_position
@done   rts

; ---------------------------------------------------------------------------------------------
; Finds what a move is worth to the side that makes it, by making it and taking it back.
; In:       X, a listed move
; Out:      A, its whole byte; ending, as rules_play gave it
; Clobbers: Y, position_number
learner_holds
        jsr rules_play
        sta ending
        tay                             ; Y = the ending
        bne @over
        jsr look_up                     ; the game goes on, so ask the brain
        jmp take_back
@over   lda worth_to_mover - 1,y
        ; falls through

; ---------------------------------------------------------------------------------------------
; Undoes a move without losing what was found out about it.
; In:       X, the move; A, a result
; Out:      A, that result
; Clobbers: Y
take_back
        pha
        jsr rules_undo
        pla
        rts

; ---------------------------------------------------------------------------------------------
; Revises each unsettled position of the game, for both sides. It goes last first, so that what is
; learned near the end can reach the opening in the same pass.
; In:       the game's trail
; Out:      brain
; Clobbers: A, X, Y
learner_learn
        lda ply
        beq @done                       ; no move was made
        sta ply_in_hand                 ; 1 more than the ply to revise
@next_ply
        jsr look_up_ply
        and #SETTLED
        bne @ply_done                   ; a settled byte never changes
        jsr revise
        pha                             ; the new byte
        jsr look_up_ply                 ; again, since revise has moved entry
        pla
        sta (entry),y
@ply_done
        dec ply_in_hand
        bne @next_ply
@done   rts

; ---------------------------------------------------------------------------------------------
; Works out a position's byte from the bytes two moves on. The other side replies at random, and
; we then give our best answer, so over all the replies:
;
;            sum of (ways of the reply * chance of our best answer to it)
;   chance = ------------------------------------------------------------, rounded down
;                            sum of (ways of the reply)
;
; It is settled if every one of those answers is. But if any reply leaves us only lost answers, the
; position is LOST, however unlikely that reply, since a good opponent would find it.
;
; In:       position_number
; Out:      A, its new byte
; Clobbers: X, Y, position_number
revise
        jsr load_choices
        lda #SETTLED
        sta all_settled
        ldx #0                          ; X = the reply
        stx move_count
        stx chance_sum
        stx chance_sum + 1
@next_reply
        jsr best_answer                 ; A = our best answer's byte
        cmp #LOST + 1
        bcc @lost                       ; its chance is 0
        lsr                             ; A = its chance, and the carry = settled
        bcs @have_chance
        lsr all_settled                 ; now 0 for good
@have_chance
        sta most
        ldy choice_ways,x               ; multiplies by adding the chance once for each way
@next_way
        clc
        lda chance_sum
        adc most
        sta chance_sum
        bcc @added
        inc chance_sum + 1
@added  inc move_count                  ; the legal replies so far
        dey
        bne @next_way
        inx
        cpx choice_count
        bne @next_reply

        ; chance_sum / move_count, by long division in base 2. Eight times: bring the next bit of
        ; the sum down into the remainder; if move_count now goes into that, take it off and write
        ; a 1 in the quotient, and otherwise a 0.
        ;
        ; A mean of chances is at most 127, so the sum's high byte is already less than move_count
        ; and can be the first remainder. The low byte does two jobs: as the sum's bits leave at the
        ; top, the quotient's come in at the bottom. move_count is at most 127 too, so a doubled
        ; remainder still fits in A. For 382 / 4, which is %1 01111110 / 4:
        ;
        ;   bit brought down       0  1  1  1  1  1  1  0
        ;   remainder, with it     2  5  3  7  7  7  7  6
        ;   bit of the quotient    0  1  0  1  1  1  1  1   = 95
        ;   remainder left      1  2  1  3  3  3  3  3  2
        lda chance_sum + 1              ; A = the remainder
        ldy #8                          ; Y = the bits still to bring down
@divide asl chance_sum                  ; the sum's next bit out, and a 0 into the quotient
        rol                             ; remainder = 2 * remainder + that bit
        cmp move_count
        bcc @next_bit                   ; it does not go
        sbc move_count                  ; it goes, and the carry is set
        inc chance_sum                  ; so that 0 becomes a 1
@next_bit
        dey
        bne @divide
        lda chance_sum                  ; the mean; dropping the remainder rounds it down
        asl
        ora all_settled                 ; byte = 2 * chance + settled
        rts
@lost   lda #LOST
        rts

; ---------------------------------------------------------------------------------------------
; Finds what a move leaves for the other side: the largest byte among its answers. They are listed
; after the position's own choices, which are still needed.
; In:       X, a listed move
; Out:      A, the best answer's byte, for the side that answers. If the move ends the game, what
;           that ending is worth to that side; and LOST if the move's own byte is WON.
; Clobbers: Y, position_number, most, ending
best_answer
        jsr rules_play
        tay                             ; Y = the ending
        bne @over
        jsr look_up
        cmp #WON
        beq @mover_wins                 ; so every answer loses, and none need be tried
        stx reply_in_hand
        ldx choice_count
        jsr rules_list                  ; X = one past the last answer
        lda #0
        sta most
@next_answer
        dex                             ; X = the answer, last first
        jsr learner_holds
        cmp most
        bcc @no_better
        sta most
        cmp #WON
        beq @answered                   ; nothing can be better
@no_better
        cpx choice_count                ; the first answer's place
        bne @next_answer
@answered
        ldx reply_in_hand
        lda most
        jmp take_back
@mover_wins
        ldy #WINS                       ; as if the move had won at once
@over   lda worth_to_other - 1,y
        jmp take_back

; ---------------------------------------------------------------------------------------------
; Looks up a position of this game.
; In:       ply_in_hand, 1 more than its ply
; Out:      position_number, and the rest as look_up
; Clobbers: A, Y
look_up_ply
        ldy ply_in_hand
        dey
        +recall_position
        ; falls through

; ---------------------------------------------------------------------------------------------
; Looks up a position in the brain.
; In:       position_number
; Out:      A, its byte; entry, that byte's address; Y = 0
look_up
        +point_at_byte brain
        ldy #0
        lda (entry),y
        rts

; ---------------------------------------------------------------------------------------------
; Tables and variables

; For WINS, DRAWS and LOSES.
worth_to_mover  !byte WON, DRAWN, LOST
worth_to_other  !byte LOST, DRAWN, WON

choice_marks    !skip MOST_CHOICES      ; each choice's byte; while exploring, 0 if it is open
brain           !skip POSITIONS         ; a byte for each position
