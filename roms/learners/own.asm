; The socket for a learner that a user has written, and the routines that it is lent.
;
; That learner is assembled by itself, so that its labels cannot clash with ours, and its bytes are
; put at own_code by roms/linking.py. The OWN_ defines give its sizes and its routines' addresses.

!ifndef OWN_CODE_SIZE {                 ; not yet known: this build only finds own_code
OWN_CODE_SIZE   = 0
OWN_BRAIN_SIZE  = 0
OWN_INIT        = $ffff
OWN_FORGET      = $ffff
OWN_BEST        = $ffff
OWN_CHOOSE      = $ffff
OWN_EXPLORE     = $ffff
OWN_HOLDS       = $ffff
OWN_STEER_START = $ffff
OWN_LEARN       = $ffff
}

; The four bytes that C64 programmers reach for. It may use them as it does learner_scratch.
!addr own_zero_page = $fb
own_zero_page_size = 4

; ---------------------------------------------------------------------------------------------
; The entry points of learners/training.asm. Those that give a move check it, and never resign.
learner_init
        jmp OWN_INIT
learner_forget
        jmp OWN_FORGET
learner_steer_start
        jmp OWN_STEER_START

learner_holds
        stx own_move
        jsr recall_position_in_play
        jsr OWN_HOLDS
        ldx own_move
        rts

learner_choose
        jsr recall_position_in_play
        jsr OWN_CHOOSE
        jmp check_move
learner_explore
        jsr recall_position_in_play
        jsr OWN_EXPLORE
        jmp check_move
learner_best
        jsr recall_position_in_play
        jsr OWN_BEST
        ; falls through

; ---------------------------------------------------------------------------------------------
; In:       X, what should be a listed move
; Out:      X, a listed move; carry clear
check_move
        cpx choice_count
        bcs illegal_move
own_nothing                             ; serves for a routine that the learner leaves out
        rts
illegal_move                            ; the emulator stops here; a real C64 makes the first move
        ldx #0
        clc
        rts

; ---------------------------------------------------------------------------------------------
; Out:      position_number
; Clobbers: A, Y
recall_position_in_play
        ldy ply
        +recall_position
        rts

; ---------------------------------------------------------------------------------------------
; Has it learn once for each side that it played, with A = that side's WINS, DRAWS or LOSES.
learner_learn
        lda learning_sides
        pha
        ldx #FIRST_SIDE
        jsr @learn_side
        pla
        pha
        ldx #SECOND_SIDE
        jsr @learn_side
        pla
        sta learning_sides
        rts
@learn_side                             ; X, if it is among the sides in A
        and side_bits,x
        beq own_nothing
        sta learning_sides
        lda ply
        sta own_ply
        jsr result_for_side             ; Y counts from 0, and the endings from WINS
        iny
        tya
        jmp OWN_LEARN

; ---------------------------------------------------------------------------------------------
; Serves for a learner_holds that is left out. Being looked at must draw no random number.
; In:       own_move
; Out:      A, 255 if that is its best move and 0 if not
; Clobbers: X, Y
own_holds_if_best
        ldx #4
@keep   lda generator - 1,x
        pha
        dex
        bne @keep
        jsr learner_best
        txa
        tay                             ; Y = the best move
        ldx #0
@put_back
        pla
        sta generator,x
        inx
        cpx #4
        bne @put_back
        lda #255
        cpy own_move
        beq @done
        lda #0
@done   rts

; ---------------------------------------------------------------------------------------------
; Looks one move ahead. The position in hand stays as it is.
; In:       X, a listed move
; Out:      Z set if the game would go on, and then position_number, where the move leads;
;           otherwise A = WINS, DRAWS or LOSES, for the mover
; Clobbers: Y
try_move
        jsr check_move
        jsr rules_play
        pha
        jsr rules_undo
        pla
        rts

; ---------------------------------------------------------------------------------------------
; In learner_learn, goes back to where the learner last had the move, and further back each time.
; Out:      carry set if there is no such place; otherwise position_number, choice_count and
;           X, the move that it made
; Clobbers: A, Y
previous_move
        ldy own_ply
        sec
        beq @done
        dey
        sty own_ply
        jsr learner_moved
        beq previous_move
        +recall_position
        jsr load_choices
        ldy own_ply
        +recall_position
        ldx trail_choice,y
        clc
@done   rts

; ---------------------------------------------------------------------------------------------
; Fills the brain with one value.
; In:       A, the value
; Clobbers: X, Y, entry
fill_brain
        ldy #<brain
        sty entry
        ldy #>brain
        sty entry + 1
        ldy #0
        ldx #>OWN_BRAIN_SIZE            ; X = the whole pages left
        beq @last_page
@next_byte
        sta (entry),y
        iny
        bne @next_byte
        inc entry + 1
        dex
        bne @next_byte
@last_page
        cpy #<OWN_BRAIN_SIZE
        beq @done
        sta (entry),y
        iny
        bne @last_page                  ; always
@done   rts

own_move        !skip 1                 ; the one that learner_holds is asked about
own_ply         !skip 1                 ; how far back previous_move has got

own_code        !skip OWN_CODE_SIZE
brain           !skip OWN_BRAIN_SIZE
