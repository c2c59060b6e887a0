; The machine takes serves by itself, and a chart shows how many of each hundred it returned.
; Shown or not, they are the serves of train_serves, and leave the same table.

ROUND           = 20                    ; serves between one look at the screen and the next
REBOUND_FRAMES  = 20                    ; of a shown serve, after it has arrived
READY_FRAMES    = 10

BAR_SERVES      = 100                   ; so a bar's returns are a percentage, and its pixels
BARS            = COURT_COLUMNS
CHART_FLOOR_ROW = 22
CHART_ROWS      = 13
RATE_ROW        = 4

; ---------------------------------------------------------------------------------------------
; Shows one serve of each round at the speed of play, until something is pressed.
; Clobbers: A, X, Y
practise
        jsr open_practice
        +show_hint practice_hint
@round  jsr show_a_serve
        lda pending_action
        bne @done
        lda #ROUND - 1
        jsr take_unseen_serves
        jsr draw_whole_map
        jmp @round
@done   rts

; ---------------------------------------------------------------------------------------------
; Trains as fast as it can, until something is pressed.
; Clobbers: A, X, Y
train_flat_out
        jsr open_practice
        +show_hint flat_out_hint
        lda #BALL_BIT | MACHINE_BIT
        sta VIC_SPRITES_ON
@round  lda #ROUND
        jsr take_unseen_serves
        lda #0
        sta ball_depth
        jsr show_sprites                ; where the last serve ended
        lda ball_heading
        jsr note_choice
        jsr draw_near_boxes_seldom
        lda #MAP_GLYPHS / 8
        jsr sweep_map
        lda pending_action
        beq @round
        rts

; The boxes around the last one take most of a serve's time to draw. Clobbers A, X, Y.
draw_near_boxes_seldom
        lda bar_serves
        cmp #ROUND
        bcs +
        jmp draw_near_boxes
+       rts

; Clobbers A, X, Y.
open_practice
        !if ON_DISK { jsr disk_note_lesson }
        jsr open_court
        jsr panel_open
        +print practice_text
        lda #MACHINE_BIT
        sta VIC_SPRITES_ON
        jmp draw_chart

; ---------------------------------------------------------------------------------------------
; Plays one serve a frame at a time. Once something is pressed it hurries, but always finishes.
; Clobbers: A, X, Y
show_a_serve
        jsr serve_at_random
        jsr show_ball
        ldx #READY_FRAMES
        jsr pause
        jsr begin_approach
-       jsr practice_frame
        jsr approach_on_show
        bcs -
        ldx #MACHINE
        jsr bat_meets_ball
        php
        pha
        jsr learn_from_serve
        pla
        plp
        ldx #REBOUND_FRAMES
        stx frames_to_play
        bcs @missed

        ldx #MACHINE
        jsr strike
-       jsr practice_frame
        jsr move_ball_down
        dec frames_to_play
        bne -
        lda #1
        bne @chart                      ; always

@missed jsr sound_miss
-       jsr practice_frame
        jsr move_ball_away
        lda frames_to_play
        cmp #REBOUND_FRAMES - PASSING_FRAMES
        bne +
        jsr hide_ball
+       dec frames_to_play
        bne -
        lda #0
@chart  pha
        jsr hide_ball
        pla
        jsr chart_serve
        jmp show_serves

; Clobbers A, X, Y.
practice_frame
        lda pending_action
        bne +
        jmp end_frame
+       rts

; ---------------------------------------------------------------------------------------------
; In:       A, how many: 1 or more
; Clobbers: A, X, Y
take_unseen_serves
        sta unseen_serves
-       lda #1
        ldx #0
        jsr train_serves
        lda tally
        jsr chart_serve
        dec unseen_serves
        bne -
        jmp show_serves

; ---------------------------------------------------------------------------------------------
; Counts a serve toward the next bar, and adds that to the chart when it is complete.
; In:       A, 1 if it was returned, or 0
; Clobbers: A, X, Y
chart_serve
        clc
        adc bar_returns
        sta bar_returns
        inc bar_serves
        ldx bar_serves
        cpx #BAR_SERVES
        beq +
        rts
+       ldx bar_count
        cpx #BARS
        bne @add
        ldx #0                          ; the chart is full, so its oldest bar goes
-       lda bars + 1,x
        sta bars,x
        inx
        cpx #BARS - 1
        bne -
@add    lda bar_returns
        sta bars,x
        inx
        stx bar_count
        lda #0
        sta bar_serves
        sta bar_returns
        ; falls through

; Draws the bars, and the latest one's figure. Clobbers A, X, Y.
draw_chart
        ldx bar_count
        beq @done
        stx bar_number
        lda bars - 1,x
        jsr take_byte
        lda #MACHINE_INK
        sta ink
        ldy #RATE_ROW
        jsr put_large_percentage
        +print rate_text
        lda #BLUE
        sta ink
@bar    ldx bar_number
        lda bars - 1,x
        sta bar_pixels
        ldy #CHART_FLOOR_ROW
@cell   ldx bar_number                  ; the court begins at column 1
        jsr locate
        lda bar_pixels
        cmp #GLYPH_BYTES
        bcc +
        lda #GLYPH_BYTES
+       tax
        eor #$ff
        sec
        adc bar_pixels
        sta bar_pixels
        txa
        clc
        adc #COLUMN
        jsr put
        dey
        cpy #CHART_FLOOR_ROW - CHART_ROWS
        bne @cell
        dec bar_number
        bne @bar
@done   rts

; Clobbers A.
clear_chart
        lda #0
        sta bar_count
        sta bar_serves
        sta bar_returns
        rts

practice_text   +in_court SCORE_ROW, GREEN, "a bar is 100 serves"
                !byte END
rate_text       +in_court RATE_ROW + 4, GREEN, "of the last 100 hit"
                !byte END
practice_hint   +court_hint "showing 1 serve in 20   fire: menu"
flat_out_hint   +court_hint "training flat out   fire: menu"

unseen_serves   !byte 0
bar_serves      !byte 0                 ; toward the next bar
bar_returns     !byte 0
bar_count       !byte 0
bars            !fill BARS, 0
bar_number      !byte 0                 ; being drawn, from 1
bar_pixels      !byte 0                 ; of it, still to draw
