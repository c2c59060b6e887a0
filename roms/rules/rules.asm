; The rules of one game, picked from rules/catalogue.asm by the define RULES, behind the six entry
; points that every learner uses. A learner knows nothing else about its game.
;
; A rules file defines these constants:
;   POSITIONS     unfinished positions, up to symmetry
;   CHOICES       distinct moves in all of those together
;   MOST_CHOICES  no position has more legal moves than this (127 at most)
;   LONGEST_GAME  no game has more moves than this (255 at most)
;
; and these routines. Each may clobber A, X, Y and the rules' zero page, except as stated.
;   rules_init    Once, before any other.
;   rules_start   Set up the starting position.
;   rules_load    Set up the position whose number is in position_number.
;   rules_list    List the distinct moves, from index X of the choice_ arrays. Out: X is past the
;                 last. Only straight after rules_start, rules_load or a rules_play that GOES_ON.
;   rules_play    Make the move at index X. Out: A is its ending, with Z set if the game GOES_ON.
;                 Keeps X.
;   rules_undo    Take back the move at index X, which must be the last one made. Keeps X.
;                 It puts back the position and `turn`, but not position_number.
;
; rules_start, and a rules_play that GOES_ON, leave the position's number in position_number.
; The sides take turns, and `turn` says whose it is.
;
; A brain is indexed by position and by move, so the rules must number both exactly as the host's
; GameGraph does (learner/games/graph.py):
;   - Positions that are alike, such as mirror images, count as one: the game's canonical position.
;   - The unfinished ones that can be reached from the start are sorted, and numbered from 0.
;   - Moves are listed in the order that the canonical position has them. A move is left out if an
;     earlier one leads to the same canonical position, and adds 1 to that one's choice_ways.
;
; A table that is made in advance may help to number positions and list moves. It must not say what
; an unfinished position is worth, since that is for the learner to find out.
; rules/hexapawn.asm is the plainest model for a new game.

!ifndef RULES { RULES = 0 }

FIRST_SIDE      = 0
SECOND_SIDE     = 1

; A move's ending, for the side that makes it.
GOES_ON         = 0
WINS            = 1
DRAWS           = 2
LOSES           = 3

; BASIC's scratch pointers and product, which no interrupt touches.
!addr rules_zero_page = $22
rules_zero_page_size = 8
position_number = rules_zero_page       ; two bytes
rules_scratch   = rules_zero_page + 2   ; six bytes

        !source "rules/catalogue.asm"

; ---------------------------------------------------------------------------------------------
; Gives the move to the other side. A rules file calls it from rules_play and rules_undo.
; In:       turn
; Out:      turn, and A the same
; Clobbers: nothing else; X, Y and the carry are kept
pass_turn
        lda turn
        eor #1
        sta turn
        rts

turn            !skip 1

; Room for two lists: the choices in a position, and the answers to one of them.
choice_from     !skip 2 * MOST_CHOICES
choice_to       !skip 2 * MOST_CHOICES
choice_ways     !skip 2 * MOST_CHOICES  ; how many legal moves are alike to this one
