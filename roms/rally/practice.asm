; The machine takes serves by itself, and a chart shows what share of them it returned.
; Shown or not, they are the serves of train_serves, and leave the same table.

REBOUND_FRAMES  = 20                    ; of a shown serve, after it has arrived
READY_FRAMES    = 10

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
        lda #(ROUND - 1) % FLAT_OUT_ROUND
        jsr take_unseen_serves
        !if ROUND > FLAT_OUT_ROUND {    ; the screen would stand still for too long
                !for .part, 1, (ROUND - 1) / FLAT_OUT_ROUND {
                        jsr panel_glance
                        lda #FLAT_OUT_ROUND
                        jsr take_unseen_serves
                }
        }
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
@round  lda #FLAT_OUT_ROUND
        jsr take_unseen_serves
        lda #0
        sta ball_depth
        jsr show_sprites                ; where the last serve ended
        jsr panel_glance
        lda pending_action
        beq @round
        rts

; Clobbers A, X, Y.
open_practice
        !if ON_DISK { jsr disk_note_lesson }
        jsr open_court
        jsr panel_open
        +print practice_text
        lda #MACHINE_BIT
        sta VIC_SPRITES_ON
        +print_large no_rate_text
        jmp draw_chart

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
+       lda bar_count
        cmp #BARS
        bne +
        jsr scroll_chart
+       ldx bar_count
        lda bar_returns
        !if BAR_SERVES = 200 { lsr }
        sta bars,x
        inc bar_count
        jsr begin_bar
        ; falls through

; Draws the latest bar and its figure. Clobbers A, X, Y.
draw_latest_bar
        ldx bar_count
        stx bar_number
        lda bars - 1,x
        jsr take_byte
        lda #MACHINE_INK
        sta ink
        ldy #RATE_ROW
        jsr put_large_percentage
        ; falls through

; Draws bar bar_number. Clobbers A, X, Y.
draw_bar
        lda #BLUE
        sta ink
        ldx bar_number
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
        rts

; Clobbers A, X, Y.
draw_chart
        lda bar_count
        beq @done
        jsr draw_latest_bar
-       jsr draw_bar
        dec bar_number
        bne -
@done   rts

; Drops the oldest bar, and moves the rest along. Clobbers A, X, Y.
scroll_chart
        ldx #0
-       lda bars + 1,x
        sta bars,x
        !for .row, CHART_FLOOR_ROW - CHART_ROWS + 1, CHART_FLOOR_ROW {
                lda SCREEN_RAM + SCREEN_COLUMNS * .row + COURT_COLUMN + 1,x
                sta SCREEN_RAM + SCREEN_COLUMNS * .row + COURT_COLUMN,x
        }
        inx
        cpx #BARS - 1
        bne -
        stx bar_count
        rts

; Each clobbers A.
clear_chart
        lda #0
        sta bar_count
begin_bar
        lda #0
        sta bar_serves
        sta bar_returns
        rts

no_rate_text    !byte PERCENTAGE_COLUMN, RATE_ROW
                !scr " --%", END
flat_out_hint   +court_hint "training flat out   fire: menu"

unseen_serves   !byte 0
bar_serves      !byte 0                 ; toward the next bar
bar_returns     !byte 0
bar_count       !byte 0
bars            !fill BARS, 0           ; percentages, and so many pixels high
bar_number      !byte 0                 ; being drawn, from 1
bar_pixels      !byte 0                 ; of it, still to draw
