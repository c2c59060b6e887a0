; RUN, as far as a packed program needs it. Once unpacked, such a program has a start line of its
; own, and it calls these routines to have that line run.

END_TOKEN   = $80
REM_TOKEN   = $8f
SYS_TOKEN   = $9e
LINE_HEADER = 4                 ; the link to the next line, and the line's number

; Points TEXT_POINTER at the zero before the program ($A68E).
; Clobbers: X, Y
!zone rewind
rewind
        ldy PROGRAM_START + 1
        ldx PROGRAM_START
        bne .same_page
        dey
.same_page
        dex
        stx TEXT_POINTER
        sty TEXT_POINTER + 1
        rts

; The same, and then CLR ($A659).
; Clobbers: A, X, Y
rewind_and_clear
        jsr rewind
        ; falls through

; CLR. Forgets the open files, and leaves no variables, arrays or strings ($A660).
; Clobbers: A, X
!zone clear_variables
clear_variables
        jsr CLALL
        ldx #1
.byte   lda VARIABLES_START, x
        sta VARIABLES_START + 2, x
        sta VARIABLES_START + 4, x
        lda BASIC_TOP, x
        sta STRINGS_START, x
        dex
        bpl .byte
        rts

; Makes each line's link point at the next ($A533).
; Out:      TEXT_INDEX, the empty link that ends the program
; Clobbers: A, X, Y
!zone link_lines
link_lines
        ldx PROGRAM_START
        lda PROGRAM_START + 1
.line   stx TEXT_INDEX
        sta TEXT_INDEX + 1
        ldy #1
        lda (TEXT_INDEX), y
        beq .done
        ldy #LINE_HEADER
.search iny
        beq .done                       ; too long to be a line
        lda (TEXT_INDEX), y
        bne .search
        tya
        sec                             ; past the zero
        adc TEXT_INDEX
        tax
        ldy #0
        sta (TEXT_INDEX), y
        tya
        adc TEXT_INDEX + 1
        iny
        sta (TEXT_INDEX), y
        bcc .line
.done   rts

; RUN ($A871).
run
        jsr rewind_and_clear
        ; falls through

; Runs the statements after TEXT_POINTER ($A7AE). It knows REM, END, and SYS with a plain number.
!zone run_statements
run_statements
        ldy #0
        lda (TEXT_POINTER), y
        cmp #':'
        beq .statement
        ldy #2
        lda (TEXT_POINTER), y           ; the high byte of the link
        beq .end
        ldx #LINE_HEADER
.header jsr next_byte
        dex
        bne .header
.statement
        jsr next_token
        beq run_statements
        cmp #SYS_TOKEN
        beq .sys
        cmp #END_TOKEN
        beq .end
        cmp #REM_TOKEN
        bne needs_basic
.remark jsr next_byte
        bne .remark
        beq run_statements              ; always
.end    jmp ready

.sys    jsr read_address
        bne needs_basic
        jsr .call
after_sys                               ; the emulator leads it elsewhere if it changes ROMs
        jmp run_statements
.call   lda #0
        tax
        tay
        jmp (NUMBER)

needs_basic                             ; the emulator knows this place, and says so
        !byte JAM_OPCODE

; Reads a decimal number, which may be in brackets.
; Out:      NUMBER; Z set if the statement ends after it
; Clobbers: A, X, Y
!zone read_address
read_address
        lda #0
        sta NUMBER
        sta NUMBER + 1
.next   jsr next_token
        beq .done
        cmp #'('
        beq .next
        cmp #')'
        beq .next
        eor #'0'
        cmp #10
        bcs .other
        ldx #0                          ; A and X, low and high: the digit, plus NUMBER ten times
        ldy #10
.add    clc
        adc NUMBER
        pha
        txa
        adc NUMBER + 1
        tax
        pla
        dey
        bne .add
        sta NUMBER
        stx NUMBER + 1
        jmp .next
.other  tay                             ; which clears Z
.done   rts

; Moves on to the next byte that is not a space.
; Out:      A; Z set at the end of a statement
; Clobbers: Y
!zone next_token
next_token
        jsr next_byte
        beq .done
        cmp #CHAR_SPACE
        beq next_token
        cmp #':'
.done   rts

; Moves on one byte.
; Out:      A, with Z set if it is zero
; Clobbers: Y
!zone next_byte
next_byte
        inc TEXT_POINTER
        bne .read
        inc TEXT_POINTER + 1
.read   ldy #0
        lda (TEXT_POINTER), y
        rts
