; A game for tests. In each frame, fire on stick 2 earns 35, kept in every usual way; down or the
; Q key costs a life; right moves the first sprite; and up goes through `trouble`.
POINTS = 35
SCREEN = $0400

        * = $1000
start   sei
        lda #$7f
        sta $dc0d
        lda #$35
        sta $01
        lda #<tick
        sta $fffe
        lda #>tick
        sta $ffff
        ldx #5
-       lda #$30
        sta SCREEN + 2 * 40 + 10,x
        dex
        bpl -
        ldx #15
-       lda places,x
        sta $d000,x
        dex
        bpl -
        ldx #7
-       lda #start / 64
        sta SCREEN + $3f8,x
        dex
        bpl -
        lda #$ff
        sta $d015
        lda #%01100110
        sta $d017
        sta $d01c
        lda #%00111100
        sta $d01d
        lda #3
        sta lives
        lda #$1b
        sta $d011
        lda #100
        sta $d012
        lda #1
        sta $d01a
        sta $d019
        cli
idle    inc $d020                       ; so that a picture shows the CPU's timing
        lda $d01e
        adc $d01f
        adc $dc04
        adc noise
        sta noise
        lda leaving
        beq idle
        sei
        lda #0
        sta $d01a
        lda #$37
        sta $01
        rts

tick    pha
        txa
        pha
        inc $d019
        inc frames
        inc $d002
        inc $d005
        lda noise
        sta SCREEN + 400
        lda #$7f
        sta $dc00
        lda $dc01
        sta columns
        lda $dc00
        sta stick
        lda #$ff
        sta $dc00
        lda stick
        lsr
        bcs +
trouble nop
        nop
        nop
+       lda stick
        and #%00000010
        beq die
        bit columns
        bvs +
die     dec lives
+       lda stick
        and #%00001000
        bne +
        inc $d000
+       lda stick
        and #%00010000
        bne +
        jsr earn
+       pla
        tax
        pla
        rti

earn    clc
        lda binary
        adc #POINTS
        sta binary
        bcc +
        inc binary + 1
+       sed
        clc
        lda bcd + 2
        adc #$35
        sta bcd + 2
        lda bcd + 1
        adc #0
        sta bcd + 1
        cld
        ldx #2
unpack  txa
        pha
        lda bcd,x
        sta pair
        txa
        asl
        tax
        lda pair
        lsr
        lsr
        lsr
        lsr
        jsr show
        inx
        lda pair
        and #$0f
        jsr show
        pla
        tax
        dex
        bpl unpack
        rts

show    sta digits,x
        ora #$30
        sta SCREEN + 2 * 40 + 10,x
        rts

places  !byte 40, 60, 60, 70, 80, 80, 100, 90, 120, 120, 130, 130, 140, 240, 250, 250
pair    !byte 0
stick   !byte 0
columns !byte 0
frames  !byte 0
binary  !word 0
noise   !byte 0
bcd     !byte 0, 0, 0
lives   !byte 0
digits  !fill 6
leaving !byte 0
