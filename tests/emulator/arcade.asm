; A game for tests. Fire scores now and then, lives go at random, and the last starts a new game.
; The clock, the last score and the bullets are there to be mistaken for a score or for lives.
SCREEN = $0400
FONT_ZERO = $60

        * = $1000
        sei
new     lda #0
        sta score
        sta score + 1
        sta score + 2
        lda #3
        sta lives
reload  lda #5
        sta bullets
frame   lda #100
-       cmp $d012
        bne -
-       cmp $d012
        beq -
        inc clock
        bne +
        inc clock + 1
+       lda luck                        ; times five, plus the stick
        asl
        asl
        sec
        adc luck
        eor $dc00
        adc clock + 1
        sta luck
        jsr show
        lda $dc00
        and #%00001000
        bne +
        inc SCREEN + 500
+       lda shield                      ; a new life is safe for two seconds
        beq +
        dec shield
        bpl alive
+       lda luck
        bne alive
        lda #100
        sta shield
        dec lives
        bne reload
        ldx #2
-       lda score,x
        sta last_score,x
        dex
        bpl -
        bmi new
alive   lda luck
        cmp #8
        bcs frame
        lda $dc00
        and #%00010000
        bne frame
        sed
        clc
        lda score
        adc #$25
        sta score
        lda score + 1
        adc #0
        sta score + 1
        cld
        dec bullets
        bne +
        jmp reload
+       jmp frame

show    ldx #2
        ldy #0
-       lda score,x
        lsr
        lsr
        lsr
        lsr
        jsr digit
        lda score,x
        and #$0f
        jsr digit
        dex
        bpl -
        rts

digit   ora #FONT_ZERO
        sta SCREEN + 10,y
        iny
        rts

luck            !byte 1
clock           !word 0
score           !byte 0, 0, 0
lives           !byte 0
bullets         !byte 0
shield          !byte 0
last_score      !byte 0, 0, 0
