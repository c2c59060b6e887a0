; A small shooter, with the habits of real games: about 2,000 instructions of work in a frame, and
; a wait on the raster for the rest. Eight multicolour sprites fly over ground that scrolls, their
; collisions are read, two interrupts split the screen, and a tune is written to the SID.

        !source "hardware/basic_start.asm"

SHAPE       = $0340
SCREEN      = $0400
COLOUR_RAM  = $d800
VIC         = $d000
SID         = $d400
STICK       = $dc00

GROUND_ROW  = 13
GROUND_ROWS = 12
GROUND_LINE = 50 + 8 * GROUND_ROW
LAST_LINE   = 252
STARS       = 24

score       = $02
scroll      = $04
ticks       = $05
luck        = $06

        sei
        lda #$35 : sta $01
        lda #$7f : sta $dc0d : lda $dc0d
        ldx #0
        stx score : stx score + 1 : stx scroll : stx ticks
ground  txa : and #$3f : ora #$40
        sta SCREEN + 40 * GROUND_ROW, x : sta SCREEN + 1000 - 256, x
        ora #8
        sta COLOUR_RAM + 40 * GROUND_ROW, x : sta COLOUR_RAM + 1000 - 256, x
        inx
        bne ground
        ldx #62
shape   txa : ora #%00100100 : sta SHAPE, x
        dex
        bpl shape
        ldx #7
pointer lda #SHAPE / 64 : sta SCREEN + $3f8, x
        dex
        bpl pointer
        lda #$ff : sta VIC + $15 : sta VIC + $1c : sta luck
        lda #$1b : sta VIC + $11
        lda #<sky : sta $fffe
        lda #>sky : sta $ffff
        lda #0 : sta VIC + $12
        lda #1 : sta VIC + $1a
        cli

frame   lda #LAST_LINE
-       cmp VIC + $12 : bne -
        inc ticks
        jsr steer
        jsr fly
        jsr count_hits
        jsr twinkle
        jsr scroll_ground
        jmp frame

steer   lda STICK
        lsr : bcs + : dec ys
+       lsr : bcs + : inc ys
+       lsr : bcs + : dec xs
+       lsr : bcs + : inc xs
+       rts

; Moves each enemy left and at random up or down, and shows every sprite.
fly     ldx #7
-       lda xs, x : sec : sbc speeds, x : sta xs, x
        jsr random
        lsr : bcc +
        inc ys, x : inc ys, x
+       dec ys, x
        dex
        bne -
        ldx #7
-       txa : asl : tay
        lda xs, x : sta VIC, y
        lda ys, x : sta VIC + 1, y
        dex
        bpl -
        rts

count_hits
        lda VIC + $1e : ora VIC + $1f : lsr : bcc +
        inc score : bne + : inc score + 1
+       rts

twinkle ldx #STARS - 1
-       ldy stars, x
        lda #' ' : sta SCREEN + 120, y
        jsr random
        and #3 : bne +
        dey : tya : sta stars, x
+       lda #'.' : sta SCREEN + 120, y
        lda luck : and #7 : sta COLOUR_RAM + 120, y
        dex
        bpl -
        rts

; Every fourth frame, the ground moves on by a character.
scroll_ground
        lda scroll : sec : sbc #2 : and #7 : sta scroll
        bcs moved
        ldx #0
-       !for row, GROUND_ROW, GROUND_ROW + GROUND_ROWS - 1 {
        lda SCREEN + 40 * row + 1, x : sta SCREEN + 40 * row, x
        }
        inx
        cpx #39 : bne -
        jsr random
        sta SCREEN + 999
moved   rts

random  lda luck : asl : bcc + : eor #$1d
+       sta luck
        rts

sky     pha : txa : pha : tya : pha
        lda #$08 : sta VIC + $16
        lda #6 : sta VIC + $21
        ldx #24
-       lda ticks : and tune, x : bne +
        lda tune, x : eor ticks
+       ldy #6
--      lsr : adc tune, y
        dey
        bne --
        sta SID, x
        dex
        bpl -
        lda #GROUND_LINE : ldx #<land : ldy #>land
        bne leave

land    pha : txa : pha : tya : pha
        lda scroll : ora #$10 : sta VIC + $16
        lda #9 : sta VIC + $21
        lda #0 : ldx #<sky : ldy #>sky
leave   sta VIC + $12 : stx $fffe : sty $ffff
        lsr VIC + $19
        pla : tay : pla : tax : pla
        rti

xs      !for each, 0, 7 { !byte 40 + 29 * each }
ys      !for each, 0, 7 { !byte 60 + 22 * each }
speeds  !for each, 0, 7 { !byte 1 + each % 3 }
stars   !for each, 0, STARS - 1 { !byte (97 * each) % 256 }
tune    !for each, 0, 24 { !byte (1 + 37 * each) % 256 }
