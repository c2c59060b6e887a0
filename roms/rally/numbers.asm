; Numbers in decimal. One routine takes a number, and then another puts it on the screen.

DIGITS          = 10
NUMBER_BYTES    = 4

; ---------------------------------------------------------------------------------------------
; Take the count of serves, the byte in A, or the word in A (low) and X (high).
; Out:      digits, with blanks in front; first_digit
; Clobbers: A, X
take_serves
        ldx #NUMBER_BYTES - 1
-       lda serves,x
        sta number,x
        dex
        bpl -
        ldx #0
        beq make_digits                 ; always

take_byte
        ldx #0
take_word
        sta number
        stx number + 1
        lda #0
        sta number + 2
        sta number + 3
        ldx #DIGITS - 5
        ; falls through

; Subtracts each power of ten as often as it will go. In: X, the first digit that can be needed.
make_digits
        tya
        pha
        lda #BLANK
        ldy #DIGITS - 1
-       sta digits,y
        dey
        bpl -
        sty first_digit                 ; negative, until there is one
@digit  ldy #'0'
@try    !for .byte, 0, NUMBER_BYTES - 1 {
                lda number + .byte
                !if .byte { sbc powers + DIGITS * .byte,x } else { cmp powers,x }
        }
        bcc @found
        !for .byte, 0, NUMBER_BYTES - 1 {
                lda number + .byte
                sbc powers + DIGITS * .byte,x
                sta number + .byte
        }
        iny
        bne @try                        ; always
@found  bit first_digit
        bpl @write
        cpx #DIGITS - 1
        beq @first
        cpy #'0'
        beq @next
@first  stx first_digit
@write  tya
        sta digits,x
@next   inx
        cpx #DIGITS
        bne @digit
        pla
        tay
        rts

; Puts the byte in A, and blanks after it to fill three columns. Clobbers A, X.
put_byte
        jsr take_byte
        jsr put_number
        lda first_digit
        sec
        sbc #DIGITS - 3
        tax
        jmp put_blanks

; Puts the number taken: at the right of X columns, or in as few as it needs. Clobbers A, X.
put_in_columns
        txa
        eor #$ff
        sec
        adc #DIGITS
        tax
        bpl +                           ; always
put_number
        ldx first_digit
+
-       lda digits,x
        jsr put
        inx
        cpx #DIGITS
        bne -
        rts

; ---------------------------------------------------------------------------------------------
; Puts the number taken in large figures in the court, from row Y down. It is centred, or as a
; percentage keeps three places, so that it covers a longer one.
; Clobbers: A, X, Y
put_large_percentage
        lda #'%'
        sta digits + DIGITS
        lda #PERCENTAGE_COLUMN
        ldx #DIGITS - 3
        bne +                           ; always
put_large_number
        lda #END
        sta digits + DIGITS
        lda first_digit
        tax
        asl
        adc #<(COURT_COLUMN + COURT_COLUMNS / 2 - LARGE_LETTER / 2 * DIGITS)
+       sta digits - 2,x                ; print_large wants the place in front of the text
        tya
        sta digits - 1,x
        txa
        clc
        adc #<(digits - 2)
        ldx #>(digits - 2)
        bcc +
        inx
+       jmp print_large

; Each byte of each power, from the greatest.
powers  !for .byte, 0, NUMBER_BYTES - 1 {
                !for .power, DIGITS - 1, 0 { !byte <(10 ^ .power >> 8 * .byte) }
        }

number          !fill NUMBER_BYTES, 0
first_digit     !byte 0
digits          !fill DIGITS, BLANK
                !byte END, END          ; room for a sign
