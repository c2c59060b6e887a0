; Donald Michie's MENACE: a box for each position, and a byte of beads for each choice in it.
; learners/training.asm describes the entry points.
;
; It moves by drawing a bead from the position's box. After the game each choice that it made gains
; or loses beads by the result, so what has won is drawn more often. A choice's byte is its counter.
;
; The brain is the boxes end to end, in the order of the positions' numbers. A new box is stocked by
; the earliest turn on which any game can reach it. One that has been emptied is stocked again by
; the turn on which this game reached it, unless `resigns` is set.

; Gardner's rule: only a side's last move is rewarded, and an empty box always resigns.
!ifndef LAST_MOVE_ONLY { LAST_MOVE_ONLY = 0 }

MOST_TURNS      = 8                     ; the size of beads_by_turn
UNREACHED       = $ff                   ; in place of a count of plies

box             = learner_scratch       ; two bytes: the address of the open box
box_size        = learner_scratch + 2   ; its counters, one for each choice
ply_in_hand     = learner_scratch + 3
reward          = learner_scratch + 4   ; signed

; ---------------------------------------------------------------------------------------------
; The boxes lie end to end. Notes where each begins, and where the last one ends:
;
;   box_starts[0] = brain
;   box_starts[n + 1] = box_starts[n] + the number of choices in position n
;
; Out:      box_starts
; Clobbers: A, X, Y
learner_init
        lda #<brain
        sta box
        lda #>brain
        sta box + 1
        jsr first_position
@next_box
        jsr note_box
        jsr load_choices
        txa                             ; A = this box's size
        clc
        adc box
        sta box
        bcc @box_counted
        inc box + 1
@box_counted
        jsr next_position
        bcc @next_box                   ; after the last, position_number = POSITIONS
        ; falls through

; ---------------------------------------------------------------------------------------------
; Notes where one box begins.
; In:       position_number, box
; Out:      box_starts[position_number] = box
; Clobbers: A, Y
note_box
        +point_at_word box_starts
        ldy #0
        lda box
        sta (entry),y
        iny
        lda box + 1
        sta (entry),y
        rts

; ---------------------------------------------------------------------------------------------
; Stocks every box, by the earliest turn on which it can be opened. To find that, its first counter
; holds for a while the fewest plies that reach it, from a breadth-first search with no queue:
;
;   1. Mark every box UNREACHED, and the start's box 0.
;   2. For ply = 0, 1, 2...: mark ply + 1 in each unreached box one move on from a box marked ply.
;      Stop when ply + 1 belongs to last_turn, since the beads no longer change.
;   3. Stock each box as for its mark. UNREACHED is a very late ply.
;
; Out:      brain
; Clobbers: A, X, Y
learner_forget
        jsr first_position
@mark_unreached
        jsr open_box
        lda #UNREACHED
        sta (box),y                     ; open_box always leaves Y = 0, the first counter
        jsr next_position
        bcc @mark_unreached
        jsr rules_start
        jsr open_box
        tya                             ; the start is at ply 0
        sta (box),y
        sta ply_in_hand
@next_ply
        lda ply_in_hand
        clc
        adc #1
        lsr                             ; A = the turn of the boxes that would be marked next
        cmp last_turn
        bcs @stock                      ; every box further on gets the last turn's beads
        jsr reach_further
        inc ply_in_hand
        bne @next_ply                   ; always
@stock  jsr first_position
@stock_next
        jsr open_box
        lda (box),y                     ; A = its mark
        jsr stock_box
        jsr next_position
        bcc @stock_next
        rts

; ---------------------------------------------------------------------------------------------
; Marks the boxes that are first reached one ply further on: step 2 of learner_forget.
; In:       ply_in_hand, the mark of the boxes to move from
; Out:      ply_in_hand + 1, in the first counter of each
; Clobbers: A, X, Y
reach_further
        jsr first_position
@next_box
        jsr open_box
        lda (box),y
        cmp ply_in_hand
        bne @box_done                   ; not on the edge of the search
        jsr load_choices
        dex                             ; X = the move to try, last first
@next_choice
        jsr rules_play
        bne @choice_done                ; it ends the game, so there is no box
        jsr open_box                    ; of the position that it leads to
        lda (box),y
        cmp #UNREACHED
        bne @choice_done                ; already reached, at least as soon
        lda ply_in_hand
        adc #0                          ; adds 1, as the carry is set
        sta (box),y
@choice_done
        jsr rules_undo
        dex
        bpl @next_choice
@box_done
        jsr next_position
        bcc @next_box
        rts

; ---------------------------------------------------------------------------------------------
; Finds the choice with the most beads, and the first such choice on a tie.
; Out:      X, the listed move
; Clobbers: A, Y
learner_best
        jsr open_present_box            ; Y = the choice to compare, from 0
        ldx #0                          ; X = the best so far,
        lda (box),y                     ; and A = its beads
@next_choice
        cmp (box),y
        bcs @compared                   ; no better
        tya
        tax
        lda (box),y
@compared
        iny
        cpy box_size
        bne @next_choice
        rts

; ---------------------------------------------------------------------------------------------
; Draws a bead: a number below the box's total, counted off along the counters. So the chance of a
; choice is its beads / all the beads in the box. The bead stays in the box.
; Out:      X, the listed move, with carry clear; or carry set to resign, if the box is empty
; Clobbers: A, Y
learner_choose
learner_explore
        jsr open_present_box
        jsr count_beads
        beq @empty
        jsr random_below                ; A (low) and X (high) = the bead's number
        ldy #$ff                        ; Y = the choice, from one before the first
@next_choice
        sec
@count_off
        iny
        sbc (box),y                     ; A and X = the beads still to count off
        bcs @count_off
        dex                             ; the low byte borrowed
        bpl @next_choice                ; until the whole number goes below 0
        tya
        tax                             ; the carry is clear
        rts
@empty  sec
learner_steer_start                     ; has nothing to do
        rts

; ---------------------------------------------------------------------------------------------
; Counts one choice's beads.
; In:       X, a listed move
; Out:      A, its beads
; Clobbers: Y
learner_holds
        jsr open_present_box
        txa
        tay
        lda (box),y
        rts

; ---------------------------------------------------------------------------------------------
; Rewards each move that the learner made, first to last; or with LAST_MOVE_ONLY, just its last.
; In:       winner, and the game's trail
; Out:      brain
; Clobbers: A, X, Y
learner_learn
        ldy #0                          ; Y = the ply
!if LAST_MOVE_ONLY {
        lda ply
        sec
        sbc #2                          ; the last two plies hold each side's last move
        bcc @next_ply                   ; the game was shorter than that
        tay
}
@next_ply
        cpy ply
        beq @done
        sty ply_in_hand
        jsr learner_moved               ; X = the side that moved
        beq @ply_done                   ; not the learner
        jsr reward_move
@ply_done
        ldy ply_in_hand
        iny
        bne @next_ply                   ; always
@done   rts

; ---------------------------------------------------------------------------------------------
; Adds the reward for the game's result to the counter of one move. A counter is a byte, so:
;
;   above 255   halve the whole box first, which roughly keeps its odds
;   below 0     stop at 0; if that empties the box, stock it again, unless `resigns` is set
;
; In:       ply_in_hand; X, the side that moved then
; Out:      that position's box
; Clobbers: A, X, Y
reward_move
        jsr result_for_side             ; Y = the index into rewards
        lda rewards,y
        sta reward
        ldy ply_in_hand
        ldx trail_choice,y              ; X = the choice that was made
        jsr open_box_at_ply
@add    txa
        tay                             ; Y = its counter
        lda reward
        clc
        bmi @take
        adc (box),y
        bcc @store                      ; 255 or less
        jsr halve_box                   ; to 128 at most, after which any reward fits
        jmp @add
@take   adc (box),y                     ; adding a negative byte carries unless it goes below 0
        bcs @store
        lda #0
@store  sta (box),y
!if LAST_MOVE_ONLY = 0 {
        bne @done                       ; this choice still has beads
        lda resigns
        bne @done                       ; an empty box stays empty
        jsr count_beads
        bne @done                       ; another choice has beads
        lda ply_in_hand
        jmp stock_box
}
@done   rts

; ---------------------------------------------------------------------------------------------
; Halves every counter in the open box, rounding up so that no choice dies of it.
; In:       box, box_size
; Out:      its counters
; Clobbers: A, Y
halve_box
        ldy box_size
        dey
@halve  lda (box),y
        lsr
        adc #0                          ; the bit shifted out rounds it up
        sta (box),y
        dey
        bpl @halve
        rts

; ---------------------------------------------------------------------------------------------
; Fills the open box: every counter = beads_by_turn[min(ply / 2, last_turn)].
; In:       A, the ply; box, box_size
; Out:      its counters
; Clobbers: A, Y
stock_box
        lsr                             ; A = the turn: a ply for each side
        cmp last_turn
        bcc @have_turn
        lda last_turn
@have_turn
        tay
        lda beads_by_turn,y
        ldy box_size
        dey
@fill   sta (box),y
        dey
        bpl @fill
        rts

; ---------------------------------------------------------------------------------------------
; Adds up the open box.
; In:       box, box_size
; Out:      A (low) and X (high), its beads; Z set if there are none
; Clobbers: Y
count_beads
        ldy box_size
        dey                             ; Y = the counter, last first
        lda #0
        tax
        clc
@add    adc (box),y
        bcc @added
        inx                             ; the low byte carried
        clc
@added  dey
        bpl @add
        cpx #0                          ; Z only if both bytes are 0
        bne @done
        cmp #0
@done   rts

; ---------------------------------------------------------------------------------------------
; Opens the box of the position in play.
; Out:      as open_box_at_ply
; Clobbers: A, Y
open_present_box
        ldy ply
        ; falls through

; ---------------------------------------------------------------------------------------------
; Opens the box of a position of this game.
; In:       Y, the ply
; Out:      position_number, and the rest as open_box
; Clobbers: A, Y
open_box_at_ply
        +recall_position
        ; falls through

; ---------------------------------------------------------------------------------------------
; Opens the box of position n. No box has 256 counters, so low bytes are enough for its size:
;
;   box = box_starts[n]
;   box_size = box_starts[n + 1] - box_starts[n]
;
; In:       position_number
; Out:      box, box_size; Y = 0
; Clobbers: A
open_box
        +point_at_word box_starts
        ldy #1
        lda (entry),y                   ; the high byte of this box's start
        sta box + 1
        iny
        lda (entry),y                   ; the low byte of the next box's,
        ldy #0
        sec
        sbc (entry),y                   ; less the low byte of this one's
        sta box_size
        lda (entry),y
        sta box
        rts

; ---------------------------------------------------------------------------------------------
; Settings and tables

; One loss undoes 32 wins. Michie had beads of 4, 3, 2, 1 by turn, and rewards of 3, 1, -1.
beads_by_turn   !fill MOST_TURNS, 64    ; for each choice in a new box
last_turn       !byte 0                 ; its beads serve for all later turns
rewards         !byte 2, 1, -64         ; for a win, a draw and a loss
resigns         !byte 0                 ; 1 to leave an empty box empty, as Michie did

box_starts      !skip 2 * (POSITIONS + 1) ; each box's address, and then the end of the last
brain           !skip CHOICES           ; the boxes, end to end
