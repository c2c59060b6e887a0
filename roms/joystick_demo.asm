; The joystick bug and its fix on one screen, for a real C64.
;
; The upper pane gets its input as programs usually do, from a stock-style key scan and the bare
; ports. The lower pane gets the same input through the reader. The KERNAL's own scan is kept out
; of it, because not every KERNAL has the bug. STOP + RESTORE leaves.
;
; memory: start; press W; joy1 right; wait 10

!source "hardware/c64.asm"
!source "kernal/workspace.asm"

ARENA_ROWS  = 6
PANES       = 2
STOCK_PANE  = 0
FIXED_PANE  = 1
STICK_LINES = %00011111
BOTH_PORTS  = 3
CHAR_F1     = $85

HELP_LINE     = 23 * SCREEN_COLUMNS + PANE_LEFT         ; offsets into the screen
UNSURE_NOTICE = 12 * SCREEN_COLUMNS + PANE_LEFT + PANE_WIDTH - 6

!source "hardware/basic_start.asm"

!zone joystick_demo
joystick_demo
        jsr pane_clear_screen
        sei
        lda #STOCK_PANE
        sta pane
        jsr pane_open
        inc pane
        jsr pane_open
.frame  jsr wait_for_frame
        jsr feed_fixed_pane
        jsr show_unsure
        jsr show_help
        jsr feed_stock_pane     ; last, since it leaves the row of STOP selected
        jmp .frame

; Waits for the beam to pass the foot of the screen.
; Clobbers: A
!zone wait_for_frame
wait_for_frame
.below  bit VIC_CONTROL_1       ; bit 7 is the ninth bit of the raster line
        bmi .below
.above  bit VIC_CONTROL_1
        bpl .above
        rts

; Clobbers: A, X, Y
!zone feed_stock_pane
feed_stock_pane
        lda #STOCK_PANE
        sta pane
        jsr stock_scan
        cmp #NOTHING
        beq .sticks
        jsr pane_type
.sticks lda CIA1_PORT_B
        eor #$ff
        and #STICK_LINES
        sta pane_sticks
        lda CIA1_PORT_A
        eor #$ff
        and #STICK_LINES
        sta pane_sticks + 1
        lda #0                  ; the bare ports never admit to a doubt
        sta pane_unsure
        sta pane_unsure + 1
        jmp pane_move

; Clobbers: A, X, Y
!zone feed_fixed_pane
feed_fixed_pane
        lda #FIXED_PANE
        sta pane
        lda #0
        sta KEY_COUNT
        sta keys_taken
        lda ports_in_use
        jsr demux_poll
        jsr typing_update
.next_key
        ldx keys_taken
        cpx KEY_COUNT
        beq .sticks
        inc keys_taken
        lda KEY_BUFFER, x       ; not through GETIN, which would let interrupts in
        cmp #CHAR_F1
        beq .next_ports
        jsr pane_type
        jmp .next_key
.next_ports
        dec ports_in_use
        bne .next_key
        lda #BOTH_PORTS
        sta ports_in_use
        bne .next_key           ; always

.sticks lda demux_joy1
        sta pane_sticks
        lda demux_joy2
        sta pane_sticks + 1
        lda demux_joy1_unsure
        sta pane_unsure
        lda demux_joy2_unsure
        sta pane_unsure + 1
        jmp pane_move

; Says so in the lower pane while there is any switch that the wiring cannot tell.
; Clobbers: A, X, Y
!zone show_unsure
show_unsure
        lda demux_joy1_unsure
        ora demux_joy2_unsure
        ldx #7
.row    ora demux_keys_unsure, x
        dex
        bpl .row
        tay
        ldx #.notice_end - .notice - 1
.letter lda #SCREEN_BLANK
        cpy #0
        beq .show
        lda .notice, x
.show   sta SCREEN_RAM + UNSURE_NOTICE, x
        lda #YELLOW
        sta COLOUR_RAM + UNSURE_NOTICE, x
        dex
        bpl .letter
        rts
.notice !scr "unsure"
.notice_end

; Shows the keys that the demo obeys, and the ports in use.
; Clobbers: A, X
!zone show_help
.PORTS_COLUMN = 10
show_help
        ldx #.help_end - .help - 1
.letter lda .help, x
        sta SCREEN_RAM + HELP_LINE, x
        lda #GREY
        sta COLOUR_RAM + HELP_LINE, x
        dex
        bpl .letter
        ldx ports_in_use
        lda .port_1, x
        sta SCREEN_RAM + HELP_LINE + .PORTS_COLUMN
        lda .port_2, x
        sta SCREEN_RAM + HELP_LINE + .PORTS_COLUMN + 2
        rts
.help   !scr "f1 ports:               return: wipe"
.help_end
.port_1 !scr "-1-1"
.port_2 !scr "--22"

!source "joystick/pane.asm"
!source "joystick/stock_scan.asm"
!source "wedge/typing.asm"
!source "demux.asm"

pane_tops       !byte 1, 12
pane_colours    !byte LIGHT_RED, LIGHT_GREEN
pane_titles     !byte pane_stock_text - pane_text, pane_fixed_text - pane_text

ports_in_use    !byte BOTH_PORTS
keys_taken      !byte 0
