; The tiny learner, with its own rules of noughts and crosses. It needs no other file, and every
; name that it exports starts with tiny_ or TINY_.
;
; It takes a win if there is one, and avoids any move that lets the other side win at once. Beyond
; that it knows only its brain, a list of positions that led to a loss. After a loss it adds the
; last position that it moved to with any hope: every move that it had afterwards was known to lose.
;
; A game is tiny_begin; tiny_play for every move, after tiny_choose for the learner's; tiny_learn.
;
; A position is known by its key: the board in base 3 (empty 0, nought 1, cross 2), with the first
; four squares in the high byte and the last five in the low, in the view that makes it greatest.
; The brain holds the keys in the order that they were found, each low byte first, and then zeros.

!zone tiny {

TINY_SQUARES    = 9
.HIGH_SQUARES   = 4
.VIEWS          = 8
.LINES          = 8
TINY_NOBODY     = 2                     ; in place of the winning side

; The low two bits of a mark are its digit in a key. The sum of a line tells which marks it has.
TINY_NOUGHT     = 1
TINY_CROSS      = 6
.DIGIT_BITS     = %00000011

; Verdicts on a move, worst first.
.LOSING         = 0
.HOPEFUL        = 1
.WINNING        = 2

; Only 69 positions are lost without a win in one to show it, so the list can never overflow.
TINY_BRAIN_SIZE = 2 * 69

; By default BASIC's floating-point scratch space, which no interrupt touches.
!ifndef TINY_ZERO_PAGE { TINY_ZERO_PAGE = $57 }
!addr tiny_zero_page = TINY_ZERO_PAGE
tiny_zero_page_size = 26
tiny_board      = tiny_zero_page        ; in row order
tiny_ply        = tiny_board + TINY_SQUARES ; moves made so far
.hope           = tiny_ply + 1          ; for each side, a key: both low bytes, then both high
.GAME_SIZE      = .hope + 4 - tiny_board
.mark           = .hope + 4             ; of the side to move
.view_key       = .mark + 1             ; two bytes
.key            = .view_key + 2         ; two bytes; with the next, a move's rank as one number
.verdict        = .key + 2
.square         = .verdict + 1
.best_key       = .square + 1           ; these three are the best move's copy of those
.best_verdict   = .best_key + 2
.best_square    = .best_verdict + 1
.scratch        = .best_square + 1

; ---------------------------------------------------------------------------------------------
; Empties the brain.
; Out:      tiny_brain, all zeros
; Clobbers: A, X
tiny_forget
        lda #0
        ldx #TINY_BRAIN_SIZE            ; X = the bytes still to clear
@clear  sta tiny_brain - 1,x
        dex
        bne @clear
        rts

; ---------------------------------------------------------------------------------------------
; Begins a game.
; Out:      an empty tiny_board; tiny_ply, 0; no hope for either side
; Clobbers: A, X
tiny_begin
        lda #0
        ldx #.GAME_SIZE                 ; the board, the ply and the hopes lie together
@clear  sta tiny_board - 1,x
        dex
        bne @clear
        rts

; ---------------------------------------------------------------------------------------------
; Says whose turn it is. Crosses move on the even plies.
; Out:      A and Y, the side: 0 or 1; .mark, its mark
tiny_side_to_move
        lda tiny_ply
        and #1
        tay
        lda tiny_side_marks,y
        sta .mark
        tya
        rts

; ---------------------------------------------------------------------------------------------
; Makes a move for the side whose turn it is.
; In:       X, an empty square
; Out:      carry set if the game is over, and then tiny_winner
; Clobbers: A, X, Y
tiny_play
        jsr tiny_side_to_move
        sta tiny_winner                 ; in case this move wins
        ldy tiny_ply
        txa
        sta tiny_squares_played,y
        inc tiny_ply
        jsr tiny_place_mark
        beq @done                       ; it does, and the carry is set
        lda tiny_ply
        cmp #TINY_SQUARES               ; sets the carry if the board is full
        lda #TINY_NOBODY
        sta tiny_winner
@done   rts

; ---------------------------------------------------------------------------------------------
; Finds the move with the best verdict, and among those the one that leaves the greatest key.
; Both are settled by comparing one number of three bytes:
;
;   rank = verdict * 65536 + key
;
; Of moves with the same rank, which are alike by symmetry, it takes the lowest square.
;
; Out:      X, its square; the mover's .hope, the key that it leaves, unless it is .LOSING
; Clobbers: A, Y
tiny_choose
        jsr tiny_side_to_move
        lda #0
        sta .best_key
        sta .best_key + 1
        sta .best_verdict
        ldx #TINY_SQUARES - 1           ; X = the square to try, last first
@next_square
        lda tiny_board,x
        bne @square_done                ; taken
        stx .square
        jsr tiny_judge_move
        sty .verdict
        lda .key                        ; rank - best rank, lowest byte first
        cmp .best_key
        lda .key + 1
        sbc .best_key + 1
        tya                             ; the verdict is the highest
        sbc .best_verdict
        bcc @take_back                  ; worse than the best so far
        ldx #.square - .key             ; the key, verdict and square become the best
@copy   lda .key,x
        sta .best_key,x
        dex
        bpl @copy
@take_back
        ldx .square
        lda #0
        sta tiny_board,x                ; tiny_judge_move left the mark there
@square_done
        dex
        bpl @next_square
        lda .best_verdict
        beq @done                       ; .LOSING, so the earlier hope stands
        jsr tiny_side_to_move           ; Y = the side
        ldx .best_key
        stx .hope,y
        ldx .best_key + 1
        stx .hope + 2,y
@done   ldx .best_square
        rts

; ---------------------------------------------------------------------------------------------
; Tries a move, and leaves it on the board. It is .WINNING if it makes a line; .LOSING if the other
; side can then make one, or if the brain lists the position; and otherwise .HOPEFUL.
; In:       X, an empty square; .mark
; Out:      Y, the verdict; .key, of the position that it leaves
; Clobbers: A, X
tiny_judge_move
        jsr tiny_place_mark
        php                             ; Z = it wins
        jsr tiny_find_key
        ldy #.WINNING
        plp
        beq @done
        lda .mark
        eor #TINY_NOUGHT XOR TINY_CROSS ; A = the other side's mark
        asl                             ; the sum of two of those and a gap
        jsr tiny_find_line
        beq @losing
        ldx .key
        ldy .key + 1
        jsr tiny_find_in_brain
        ldy #.HOPEFUL
        bcc @done                       ; not listed
@losing ldy #.LOSING
@done   rts

; ---------------------------------------------------------------------------------------------
; If the game had a loser, adds its last hope to the list. An opponent's is 0, which adds nothing.
; In:       tiny_winner, .hope
; Out:      tiny_brain
; Clobbers: A, X, Y
tiny_learn
        lda tiny_winner
        cmp #TINY_NOBODY
        beq @done
        eor #1                          ; A = the loser
        pha
        ldx #0                          ; no move leaves a key of 0, so it marks
        ldy #0
        jsr tiny_find_in_brain          ; the first free place
        pla
        bcc @done                       ; the list is full
        tax                             ; X = the loser, and Y = the index after that place
        lda .hope,x
        sta tiny_brain - 2,y
        lda .hope + 2,x
        sta tiny_brain - 1,y
@done   rts

; ---------------------------------------------------------------------------------------------
; Looks for a key in the list.
; In:       X (low) and Y (high), the key
; Out:      carry set if it is there, and then Y, the index after it
; Clobbers: A, Y
tiny_find_in_brain
        sty .scratch                    ; the high byte
        ldy #0
@next_entry
        iny                             ; Y = the index after the entry to compare
        iny
        txa
        eor tiny_brain - 2,y
        bne @entry_done                 ; the low bytes differ
        lda .scratch
        cmp tiny_brain - 1,y
        beq @done                       ; found, and the carry is set
@entry_done
        cpy #TINY_BRAIN_SIZE
        bne @next_entry
        clc
@done   rts

; ---------------------------------------------------------------------------------------------
; Puts a mark on the board.
; In:       X, the square; .mark
; Out:      Z and carry set if that wins; otherwise Z clear
; Clobbers: A, X, Y
tiny_place_mark
        lda .mark
        sta tiny_board,x
        asl
        adc .mark                       ; A = 3 * mark, the sum of a whole line of them
        ; falls through

; ---------------------------------------------------------------------------------------------
; Looks for a line whose marks have a given sum. A line adds up to noughts + 6 * crosses, and holds
; at most three noughts, so no two mixtures have the same sum.
; In:       A, the sum
; Out:      Z and carry set if there is one; otherwise Z clear, and the carry means nothing
; Clobbers: A, X, Y
tiny_find_line
        sta .scratch
        ldy #3 * (.LINES - 1)           ; Y = the line's place in tiny_lines, last first
@next_line
        clc
        ldx tiny_lines,y
        lda tiny_board,x
        ldx tiny_lines + 1,y
        adc tiny_board,x                ; A = the sum of its first two squares,
        ldx tiny_lines + 2,y
        adc tiny_board,x                ; and of all three
        cmp .scratch
        beq @done
        dey
        dey
        dey
        bpl @next_line
@done   rts

; ---------------------------------------------------------------------------------------------
; Finds the greatest key among the board's eight views, as in rules/noughts.asm. It has no table of
; views, and moves the marks instead. To mirror and then transpose is a quarter turn, so doing both
; four times goes through every view, and leaves the board as it was.
;
; Each byte of a key is built by Horner's rule: for each square, byte = 3 * byte + digit. Five
; digits come to 242 at most, so nothing carries.
;
; Out:      .key
; Clobbers: A, X, Y
tiny_find_key
        lda #0
        sta .key
        sta .key + 1
        lda #.VIEWS / 2
        sta .scratch                    ; the quarter turns still to make
@next_pair
        ldy #.swaps_end - tiny_swaps - 1 ; Y = the place in tiny_swaps, last first
@next_view
        ldx #0                          ; X = the square
        txa                             ; A = the byte so far
@next_digit
        sta .view_key
        lda tiny_board,x
        and #.DIGIT_BITS                ; the mark's digit
        clc
        adc .view_key                   ; digit + 3 * the byte so far
        adc .view_key
        adc .view_key
        inx
        cpx #.HIGH_SQUARES
        bne @digit_done
        sta .view_key + 1               ; the high byte is finished,
        lda #0                          ; so begin the low one
@digit_done
        cpx #TINY_SQUARES
        bne @next_digit
        tax                             ; X = the low byte
        cmp .key                        ; this view's key - the greatest so far
        lda .view_key + 1
        sbc .key + 1
        bcc @next_swap                  ; smaller
        stx .key
        lda .view_key + 1
        sta .key + 1
@next_swap
        ldx tiny_swaps,y                ; swaps the squares listed at Y and Y - 1
        lda tiny_board,x
        pha                             ; the first one's mark
        ldx tiny_swaps - 1,y
        lda tiny_board,x
        ldx tiny_swaps,y
        sta tiny_board,x
        dey
        ldx tiny_swaps,y
        pla
        sta tiny_board,x
        dey
        cpy #(.swaps_end - tiny_swaps) / 2 - 1
        beq @next_view                  ; the mirror's three swaps are done
        tya
        bpl @next_swap                  ; until the transposition's are too
        dec .scratch
        bne @next_pair
        rts

; ---------------------------------------------------------------------------------------------
; Tables and variables

tiny_lines      !byte 0, 1, 2,  3, 4, 5,  6, 7, 8,  0, 3, 6,  1, 4, 7,  2, 5, 8,  0, 4, 8,  2, 4, 6
tiny_swaps      !byte 1, 3,  2, 6,  5, 7 ; pairs of squares to swap: to transpose
                !byte 0, 2,  3, 5,  6, 8 ; to mirror
.swaps_end
tiny_side_marks !byte TINY_CROSS, TINY_NOUGHT

tiny_winner     !skip 1                 ; a side or TINY_NOBODY, once the game is over
tiny_squares_played !skip TINY_SQUARES  ; by ply
tiny_brain      !skip TINY_BRAIN_SIZE   ; keys, low byte first, then zeros

}
