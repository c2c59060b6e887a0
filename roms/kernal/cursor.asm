; Moving the cursor.
;
; Text that runs off the end of a row joins the next row to it, making one logical line of 80
; columns. CURSOR_ROW is always a row of the screen, but CURSOR_COLUMN counts along the logical
; line. The moves here work in the screen's own columns, and then let locate_cursor convert.
;
; Unless it says otherwise, each routine clobbers A, X and Y.

; PLOT. With carry set, reads the cursor into X (row) and Y (column); with it clear, moves it there.
; Clobbers: A
!zone plot
plot
        bcs read_cursor
move_cursor
        stx CURSOR_ROW
        sty CURSOR_COLUMN
settle_cursor
        jsr locate_cursor
read_cursor
        ldx CURSOR_ROW
        ldy CURSOR_COLUMN
        rts

; Starts a new logical line, and ends reverse, quote and insert modes.
!zone carriage_return
carriage_return
        lda #0
        sta REVERSE_MODE
        sta QUOTE_MODE
        sta INSERT_COUNT
        ldx CURSOR_ROW
        lda ROW_LINKS + 1, x
        bmi start_next_row
        inc CURSOR_ROW                  ; past the line's second row
start_next_row
        jsr next_row
        jmp start_of_row

; Moves to the top left corner ($E566).
cursor_home
        lda #0
        sta CURSOR_ROW
start_of_row
        lda #0
        sta CURSOR_COLUMN
        ; falls through

; Finds the cursor's logical line ($E56C).
; In:  CURSOR_ROW, and CURSOR_COLUMN counted from the edge of the screen
; Out: CURSOR_COLUMN counted along the line, LINE_POINTER, COLOUR_POINTER, LAST_COLUMN
!zone locate_cursor
locate_cursor
        ldx CURSOR_ROW
        beq .first_row
        lda ROW_LINKS, x
        bmi .first_row
        dex
        lda CURSOR_COLUMN
        clc
        adc #SCREEN_COLUMNS
        sta CURSOR_COLUMN
.first_row
        ldy #SCREEN_COLUMNS - 1
        lda ROW_LINKS + 1, x
        bmi .measured
        ldy #2 * SCREEN_COLUMNS - 1
.measured
        sty LAST_COLUMN
        ; falls through

; Points LINE_POINTER and COLOUR_POINTER at a row.
; In:       X, the row
; Clobbers: A
point_at_row
        lda row_offsets, x
        sta LINE_POINTER
        lda ROW_LINKS, x
        and #3
        ora SCREEN_PAGE
        sta LINE_POINTER + 1
        ; falls through

; Points COLOUR_POINTER at the colours of LINE_POINTER's row ($EA24).
; Clobbers: A
point_at_colours
        lda LINE_POINTER
        sta COLOUR_POINTER
        lda LINE_POINTER + 1
        and #3
        ora #>COLOUR_RAM
        sta COLOUR_POINTER + 1
        rts

; Counts CURSOR_COLUMN from the edge of the screen, until the next locate_cursor.
; Clobbers: A
!zone use_screen_column
use_screen_column
        lda CURSOR_COLUMN
        cmp #SCREEN_COLUMNS
        bcc .done
        sbc #SCREEN_COLUMNS
        sta CURSOR_COLUMN
.done   rts

!zone cursor_right
cursor_right
        jsr use_screen_column
        inc CURSOR_COLUMN
        lda CURSOR_COLUMN
        cmp #SCREEN_COLUMNS
        bcs start_next_row
        jmp locate_cursor

!zone cursor_left
cursor_left
        jsr use_screen_column
        dec CURSOR_COLUMN
        bpl locate_cursor
        lda CURSOR_ROW
        beq cursor_home
        lda #SCREEN_COLUMNS - 1
        sta CURSOR_COLUMN
        ; falls through

cursor_up
        lda CURSOR_ROW
        beq .done
        dec CURSOR_ROW
        jsr use_screen_column
        jmp locate_cursor
.done   rts

cursor_down
        jsr use_screen_column
        jsr next_row
        jmp locate_cursor

; Moves on after a character is printed. Off the end of a line's first row, the line grows.
!zone advance_cursor
advance_cursor
        inc CURSOR_COLUMN
        lda CURSOR_COLUMN
        cmp #SCREEN_COLUMNS
        beq .grow
        cmp #2 * SCREEN_COLUMNS
        bcs .line_full
        rts
.line_full
        jmp start_next_row
.grow   lda EDITING
        ; falls through

; Joins a second row to the cursor's line, and moves to its start.
; In:       Z set to take the row below as it is, or clear to push that down
!zone grow_line
grow_line
        php
        jsr next_row
        plp
        beq .join
        lda CURSOR_ROW
        jsr open_row
.join   ldx CURSOR_ROW
        lda ROW_LINKS, x
        and #$ff - STARTS_LINE
        sta ROW_LINKS, x
        lda ROW_LINKS + 1, x
        ora #STARTS_LINE
        sta ROW_LINKS + 1, x
        jmp start_of_row

; Adds one to CURSOR_ROW. At the bottom, it scrolls a whole logical line off the top.
!zone next_row
next_row
        inc CURSOR_ROW
        lda CURSOR_ROW
        cmp #SCREEN_ROWS
        bcc .done
.scroll jsr scroll_up
        dec CURSOR_ROW
        dec INPUT_START_ROW
        lda ROW_LINKS
        bpl .scroll
.done   rts
