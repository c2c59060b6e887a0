
* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
start   jsr ticking
title   lda #<title_text : ldy #>title_text : jsr show
        lda #0 : sta $d015
-       jsr frame : inc $0450 : jsr fire : bne -
        lda #<play_text : ldy #>play_text : jsr show
        lda #1 : sta $d015 : sta level
        lda #100 : sta $d000 : sta $d001
        lda #3 : sta lives
        lda #0 : sta clock
play    jsr frame
        lda $dc00 : sta stick
        lsr : bcs + : dec $d001
+       lsr : bcs + : inc $d001
+       lsr : bcs + : dec $d000
+       lsr : bcs + : inc $d000
+       
        lda $dc01 : and #$10 : bne +
        jsr pause
+       inc clock : bne again
        dec lives : beq over
again   jmp play
over    lda #<over_text : ldy #>over_text : jsr show
        ldx #150
-       jsr frame : dex : bne -
        jmp title
pause   lda #<pause_text : ldy #>pause_text : jsr show
-       jsr frame : jsr fire : bne -
        lda #<play_text : ldy #>play_text : jmp show

frame   lda #0 : sta $02
-       lda $02 : beq -
        rts
tick    inc $02 : lsr $d019 : jmp $ea81
ticking sei : lda #$7f : sta $dc0d : lda $dc0d
        lda #<tick : sta $0314 : lda #>tick : sta $0315
        lda #$1b : sta $d011 : lda #251 : sta $d012 : lda #1 : sta $d01a : cli
        rts
; A/Y: a text that ends with 0
show    sta $fb : sty $fc
        ldx #0 : lda #32
-       sta $0400,x : inx : bne -
        ldy #0
-       lda ($fb),y : beq + : sta $0428,y : lda #1 : sta $d828,y : iny : bne -
+       rts
; Z if fire on stick 2 is down
fire    lda #$ff : sta $dc00 : lda $dc00 : and #$10
        rts

title_text !scr "press fire to begin", 0
play_text  !scr "score 000 zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz", 0
pause_text !scr "paused", 0
over_text  !scr "game over", 0
lives   !byte 0
level   !byte 0
clock   !byte 0
stick   !byte 0
never rts
