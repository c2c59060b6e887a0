; GETIN and CHRIN: one key at a time, or a line edited on the screen.

; Finds the row on which the cursor's logical line starts.
; Out:      X
; Clobbers: A
!macro find_line_start {
        ldx CURSOR_ROW
        lda ROW_LINKS, x
        bmi .done
        dex
.done
}

; Converts a screen code to PETSCII. Within quotes, a reversed glyph stands for a control code.
; In, out:  A
; Clobbers: X, Y
!macro convert_to_petscii {
        ldx QUOTE_MODE
        bne .by_block
        and #$ff - REVERSED
.by_block
        +move_block petscii_blocks
        cmp #CHAR_QUOTE
        bne .done
        lda QUOTE_MODE
        eor #1
        sta QUOTE_MODE
        lda #CHAR_QUOTE
.done
}

; GETIN. Takes a character from the key buffer without waiting.
; Out:      A, the character, or 0 with Z set; carry clear
; Clobbers: X, Y
!zone get_character
get_character
        lda INPUT_DEVICE
        bne read_character
        lda KEY_COUNT
        beq .none
        jmp take_key
.none   clc
        rts

; CHRIN. Gives the next character of a line, and RETURN after the last. From the keyboard, it first
; lets the user edit the line; from the screen, it reads the line that the cursor is on.
; From a file, it gives the next byte.
; Out: A, the character; carry clear
!zone read_character
read_character
        lda INPUT_DEVICE
        cmp #FIRST_SERIAL_DEVICE
        bcc .from_a_line
        jmp read_serial
.from_a_line
        txa
        pha
        tya
        pha
        lda READING_LINE
        bne .next
        lda INPUT_DEVICE
        bne .measure
        jsr edit_line
.measure
        jsr find_input_end
        inc READING_LINE
.next   ldy CURSOR_COLUMN
        cpy INPUT_END
        bcs .finished
        lda (LINE_POINTER), y
        +convert_to_petscii
        inc CURSOR_COLUMN
        bne .give                       ; always
.finished
        lda #0
        sta READING_LINE
        sta QUOTE_MODE
        cpy LAST_COLUMN
        bcc .on_the_line
        ldy LAST_COLUMN
        sty CURSOR_COLUMN
.on_the_line
        +find_line_start
        cpy #SCREEN_COLUMNS
        bcc .on_its_row
        inx
.on_its_row
        stx CURSOR_ROW
        lda INPUT_DEVICE
        beq .return
        jsr carriage_return             ; the screen is read line after line
.return lda #CHAR_RETURN
.give   sta LAST_CHARACTER
        pla
        tay
        pla
        tax
        lda LAST_CHARACTER
        clc
        rts

petscii_blocks                          ; where each block of 32 screen codes lands
        !byte $40, $20, $c0, $a0, $00, $20, $80, $a0

line_start_row
        +find_line_start
        rts

; Echoes keys, with a blinking cursor, until RETURN. Then moves to where the input starts: after
; the prompt if the cursor is still on the prompt's line, and otherwise at the start of its line.
; Clobbers: A, X, Y
!zone edit_line
edit_line
        jsr line_start_row
        stx INPUT_START_ROW
        lda CURSOR_COLUMN
        sta INPUT_START_COLUMN
.wait   lda #2                          ; the cursor shows almost at once
        sta BLINK_TIMER
        lda #0
        sta CURSOR_HIDDEN
        cli
.no_key lda KEY_COUNT
        beq .no_key
        sta EDITING
        inc CURSOR_HIDDEN
        jsr uncover_cursor
        jsr take_key
        cmp #CHAR_RETURN
        beq .entered
        jsr print_character
        jmp .wait
.entered
        lda #0
        sta EDITING
        sta QUOTE_MODE
        jsr line_start_row
        lda #0
        cpx INPUT_START_ROW
        bne .start
        lda INPUT_START_COLUMN
.start  sta CURSOR_COLUMN
        rts

; Sets INPUT_END, leaving out the spaces at the end of the cursor's line.
; Clobbers: A, Y
!zone find_input_end
find_input_end
        ldy LAST_COLUMN
        lda #CHAR_SPACE
.search cmp (LINE_POINTER), y
        bne .found
        dey
        bpl .search
.found  iny
        sty INPUT_END
        rts
