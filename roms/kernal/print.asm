; Printing one PETSCII character: a glyph, a colour or a control code.

; Prints at the cursor ($E716).
; In:  A, the character
; Out: A, X and Y as they were; carry clear; interrupts enabled
!zone print_character
print_character
        sta LAST_CHARACTER
        pha
        txa
        pha
        tya
        pha
        lda #0
        sta READING_LINE
        jsr interpret_character
        pla
        tay
        pla
        tax
        pla
        clc
        cli
        rts

; Shows or obeys LAST_CHARACTER.
; Clobbers: A, X, Y
interpret_character
        lda LAST_CHARACTER
        tay
        and #$7f
        cmp #CHAR_SPACE
        bcs .glyph
        ; Within quotes or inserted space a control code is shown, not obeyed. RETURN is always
        ; obeyed, DEL is within quotes, and INST is within inserted space.
        cmp #CHAR_RETURN
        beq obey_control
        cpy #CHAR_INSERT
        beq .unless_quoted
        ldx INSERT_COUNT
        bne .show_control
        cpy #CHAR_DELETE
        beq obey_control
.unless_quoted
        ldx QUOTE_MODE
        beq obey_control
.show_control
        tya
        jsr screen_code
        jmp .put

.glyph  tya
        cmp #CHAR_QUOTE
        bne .convert
        lda QUOTE_MODE
        eor #1
        sta QUOTE_MODE
        tya
.convert
        jsr screen_code
        ldx REVERSE_MODE
        beq .put
        ora #REVERSED
.put    ldx INSERT_COUNT
        beq .store
        dec INSERT_COUNT
.store  ldx TEXT_COLOUR
        jsr store_cell
        jmp advance_cursor

; Carries out a control code. One with no meaning does nothing.
; In:       Y, the code
; Clobbers: A, X, Y
!zone obey_control
obey_control
        tya
        ldx #LIGHT_GREY
.colour cmp .colour_codes, x
        beq .set_colour
        dex
        bpl .colour
        ldx #.actions_end - .actions - 3
.action cmp .actions, x
        beq .dispatch
        dex
        dex
        dex
        bpl .action
        rts
.set_colour
        stx TEXT_COLOUR
        rts
.dispatch
        lda .actions + 2, x
        pha
        lda .actions + 1, x
        pha
        rts                             ; to the address just pushed, plus one

.reverse_on
        sty REVERSE_MODE
        rts
.reverse_off
        lda #0
        sta REVERSE_MODE
        rts
.lower_case
        lda VIC_MEMORY
        ora #LOWER_CASE_SET
        sta VIC_MEMORY
        rts
.upper_case
        lda VIC_MEMORY
        and #$ff - LOWER_CASE_SET
        sta VIC_MEMORY
        rts
.lock_case
        lda #$80
        sta CASE_LOCK
        rts
.unlock_case
        lda #0
        sta CASE_LOCK
        rts

.colour_codes                           ; in the order of the colours' numbers
        !byte $90, $05, $1c, $9f, $9c, $1e, $1f, $9e, $81, $95, $96, $97, $98, $99, $9a, $9b

!macro control_action .code, .routine {
        !byte .code
        !word .routine - 1
}
.actions
        +control_action CHAR_LOCK_CASE, .lock_case
        +control_action CHAR_UNLOCK_CASE, .unlock_case
        +control_action CHAR_LOWER_CASE, .lower_case
        +control_action CHAR_UPPER_CASE, .upper_case
        +control_action CHAR_REVERSE_ON, .reverse_on
        +control_action CHAR_REVERSE_OFF, .reverse_off
        +control_action CHAR_INSERT, insert_space
        +control_action CHAR_DELETE, delete_character
        +control_action CHAR_CLEAR, clear_screen
        +control_action CHAR_HOME, cursor_home
        +control_action CHAR_UP, cursor_up
        +control_action CHAR_DOWN, cursor_down
        +control_action CHAR_LEFT, cursor_left
        +control_action CHAR_RIGHT, cursor_right
        +control_action CHAR_SHIFT_RETURN, carriage_return
        +control_action CHAR_RETURN, carriage_return
.actions_end

; PETSCII and screen codes are the same blocks of 32, in another order. This moves a code to its
; place in the other set; .table says where each of the eight blocks lands.
; In, out:  A
; Clobbers: X, Y
!macro move_block .table {
        tay
        lsr
        lsr
        lsr
        lsr
        lsr
        tax
        tya
        and #$1f
        ora .table, x
}

; Converts PETSCII to a screen code. A control code becomes the reversed glyph that stands for it.
; In, out:  A
; Clobbers: X, Y
!zone screen_code
screen_code
        cmp #$ff                        ; a second code for pi
        bne .by_block
        lda #$de
.by_block
        +move_block .blocks
        rts
.blocks !byte $80, $20, $00, $40, $c0, $60, $40, $60     ; where each block of 32 codes lands

; Writes the cell under the cursor.
; In:       A, a screen code; X, a colour
; Clobbers: A, Y
store_cell
        ldy CURSOR_COLUMN
        sta (LINE_POINTER), y
        jsr point_at_colours
        txa
        sta (COLOUR_POINTER), y
        rts

; DEL. Removes the character before the cursor, and closes up the logical line.
; Clobbers: A, X, Y
!zone delete_character
delete_character
        lda CURSOR_ROW
        ora CURSOR_COLUMN
        beq .done
        jsr cursor_left
        ldy CURSOR_COLUMN
.shift  cpy LAST_COLUMN
        bcs blank_cell
        iny
        lda (COLOUR_POINTER), y
        tax
        lda (LINE_POINTER), y
        dey
        sta (LINE_POINTER), y
        txa
        sta (COLOUR_POINTER), y
        iny
        bne .shift                      ; always

; Blanks column Y of the cursor's line.
blank_cell
        lda #CHAR_SPACE
        sta (LINE_POINTER), y
        lda TEXT_COLOUR
        sta (COLOUR_POINTER), y
.done   rts

; INST. Opens a space at the cursor, growing a full line if that has only one row.
; Clobbers: A, X, Y
!zone insert_space
insert_space
        jsr point_at_colours
        ldy LAST_COLUMN
        lda (LINE_POINTER), y
        cmp #CHAR_SPACE
        bne .full
        cpy CURSOR_COLUMN
        bne .test
.full   cpy #SCREEN_COLUMNS
        bcc .grow
        rts
.grow   lda CURSOR_COLUMN
        pha
        tya                             ; which clears Z
        jsr grow_line
        pla
        sta CURSOR_COLUMN
        dec CURSOR_ROW
        jsr locate_cursor
        jmp insert_space
.shift  dey
        lda (COLOUR_POINTER), y
        tax
        lda (LINE_POINTER), y
        iny
        sta (LINE_POINTER), y
        txa
        sta (COLOUR_POINTER), y
        dey
.test   cpy CURSOR_COLUMN
        beq .opened
        bcs .shift
.opened inc INSERT_COUNT
        jmp blank_cell
