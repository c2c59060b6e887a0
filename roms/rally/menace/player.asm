; The player: MENACE (Michie, 1961), whose moves are places to stand.
;
; As the ball leaves the other bat, the player is told the number of a matchbox. It draws one bead
; from that, and walks to the place that the bead's colour stands for. It never looks at the ball
; again. It is told hit or miss, and after a hit whether the other side missed.
;
;   box     = 4 * (x / 4) + slope       where the ball set off, and how sharply
;   place   = 6 * colour                the x of the bat's left end
;
; A ball heading left is seen in a mirror. While the ball is going away, the player stands on a
; place drawn from one more box, the waiting box.
;
; The byte for a colour is at brain + COLOURS * box + colour. It is a count of beads, from 1 up,
; or else THROWN_OUT and when that was. The lessons, none of which is for a bat that had not yet
; reached its place:
;
;   a miss                          throws out all the beads of that colour
;   a hit that wins the point       adds WINNING_BEADS, up to MOST_BEADS
;   a hit that comes back           takes one, but never the last, so that others get their turn

WINNING_BEADS   = 5
THROWN_OUT      = $80                   ; add the serves so far, in 256s, up to OLDEST
OLDEST          = $7f
NO_BOX          = $ff

; One frame of the walk to bat_goal. Clobbers A.
!macro walk {
        lda machine_x
        cmp bat_goal
        beq .still
        dec hesitation                  ; no walk is long enough to bring it round again
        bpl .still
        bcc .rightward
        sbc #BAT_SPEED
        bcs .store                      ; always
.rightward
        adc #BAT_SPEED
.store  sta machine_x
.still
}

; ---------------------------------------------------------------------------------------------
; The ball has set off toward the machine: opens its box, and draws a place to stand.
; In:       ball_x, ball_heading, ball_slope
; Clobbers: A, X, Y
begin_approach
        lda ball_x
        ldx ball_heading
        stx open_heading
        bpl +
        lda #BALL_RANGE - 1
        sec
        sbc ball_x
+       and #-BOX_PIXELS
        ora ball_slope
        sta open_number
        tax
        jsr draw_bead
        sty open_colour
        lda places,y
        bit open_heading
        bpl set_off
        lda #BAT_LIMIT
        sec
        sbc places,y
        ; falls through

; Sets the bat walking to x = A, at once. Keeps A. Clobbers X.
set_off
        sta bat_goal
        ldx #0
        stx hesitation
        rts

; ---------------------------------------------------------------------------------------------
; The ball has set off toward the other bat: draws a place to wait.
; Out:      A, the place
; Clobbers: X, Y
begin_wait
        ldx #WAITING_BOX
        jsr draw_bead
        sty waiting_colour
        lda places,y
        jmp set_off

; A game is about to begin, with nothing left over from the last. Clobbers A, X.
player_open
        lda #NO_BOX
        sta open_number
        sta hit_number
        lda #0
        sta playing_age
        lda machine_x
        jmp set_off

; ---------------------------------------------------------------------------------------------
; Plays frames of the approach.
; In:       X, the most to play; 0 for all
; Out:      carry clear if the ball has arrived
; Clobbers: A, X
approach
        +walk
        +move_ball_across
        +move_ball_up
        bcc @done
        dex
        bne approach
@done   rts

; Plays X frames, 1 or more, of the ball's way to the other bat. Clobbers A, X.
wait_for_reply
        +walk
        dex
        bne wait_for_reply
        rts

; ---------------------------------------------------------------------------------------------
; Draws a bead, each as likely as the rest, and puts it back.
; In:       X, the box's number
; Out:      Y, its colour
; Clobbers: A, X
draw_bead
        jsr open_box
        lda playing_age
        beq +
        jsr recall_box
+       jsr count_beads
        ldx #0
        jsr random_below
        sta bead_count                  ; the beads to pass over
        ldy #-1
-       iny
        lda (beads),y
        bmi -
        eor #$ff
        sec
        adc bead_count
        sta bead_count
        bcs -
        rts

; Points `box` and `beads` at box X. Clobbers A.
open_box
        lda boxes_low,x
        sta box
        sta beads
        lda boxes_high,x
        sta box + 1
        sta beads + 1
        rts

; Out: A, how many there are at `beads`, with Z to match. Clobbers Y.
count_beads
        lda #0
        sta bead_count
        ldy #COLOURS - 1
        clc
-       lda (beads),y
        bmi +
        adc bead_count
        sta bead_count
+       dey
        bpl -
        lda bead_count
        rts

; ---------------------------------------------------------------------------------------------
; Learns from the ball that has arrived. A hit's lesson waits for the other side's reply.
; In:       A, HIT or MISS
; Clobbers: A, X, Y
learn
        ldx #NO_BOX
        stx hit_number
        ldx machine_x
        cpx bat_goal
        bne @done                       ; the place has not been tried
        ldx open_number
        ldy open_colour
        cmp #MISS
        beq throw_out
        stx hit_number
        sty hit_colour
@done   rts

; ---------------------------------------------------------------------------------------------
; Throws out colour Y of box X. If that empties the box, it is filled as it was at first.
; Clobbers: A, Y
throw_out
        jsr open_box
        lda (box),y
        bmi @done                       ; it is out already, and a younger player drew it
        lda serves + 2
        ora serves + 3
        bne @oldest
        lda serves + 1
        bpl +
@oldest lda #OLDEST
+       ora #THROWN_OUT
        sta (box),y
        jsr count_beads
        bne @done
        lda #MOST_BEADS
        ldy #COLOURS - 1
-       sta (box),y
        dey
        bpl -
@done   rts

; ---------------------------------------------------------------------------------------------
; Learns from what the other side made of the last hit.
; In:       carry set if it missed
; Clobbers: A, X, Y, but not the carry
learn_from_reply
        php
        ldx hit_number
        inx
        beq @done                       ; it is NO_BOX
        dex
        jsr open_box
        ldy hit_colour
        lda (box),y
        bmi @done
        bcs @won
        sbc #0                          ; takes 1, as the carry is clear
        beq @done
        bne @store                      ; always
@won    adc #WINNING_BEADS - 1          ; and 1 for the carry
        cmp #MOST_BEADS
        bcc @store
        lda #MOST_BEADS
@store  sta (box),y
@done   lda #NO_BOX
        sta hit_number
        plp
        rts

places          !for .colour, 0, COLOURS - 1 { !byte PLACE_STEP * .colour }
boxes_low       !for .box, 0, WAITING_BOX { !byte <(brain + COLOURS * .box) }
boxes_high      !for .box, 0, WAITING_BOX { !byte >(brain + COLOURS * .box) }

hit_number      !byte NO_BOX            ; the box and the colour of a hit that awaits its reply
hit_colour      !byte 0
