; Setting up the VIC and the screen editor, and telling PAL from NTSC.

TEXT_SCREEN   = %00011011       ; in VIC_CONTROL_1: text, 25 rows, display on
RASTER_HIGH   = %10000000
PAL_ONLY_LINE = 300             ; NTSC has 263 lines, and PAL 312

; CINT. The same as initialise_screen, after putting the sprites back where power-on has them.
; Clobbers: A, X, Y
initialise_editor
        jsr reset_video
        ; falls through

; Sets up the VIC, the screen editor and the key scan, and clears the screen. That takes
; longer than a frame, so by the end a PAL machine has passed a line that NTSC lacks.
; Clobbers: A, X, Y
!zone initialise_screen
initialise_screen
        lda #TEXT_SCREEN + RASTER_HIGH
        sta VIC_CONTROL_1
        lda #<PAL_ONLY_LINE
        sta VIC_RASTER
        jsr set_video_options
        lda #DEVICE_SCREEN
        sta OUTPUT_DEVICE
        lda #0
        sta INPUT_DEVICE
        sta CASE_LOCK
        sta CURSOR_SHOWING
        lda #1
        sta CURSOR_HIDDEN
        sta BLINK_TIMER
        lda #LIGHT_BLUE
        sta TEXT_COLOUR
        lda #10
        sta KEY_BUFFER_LIMIT
        lda #NO_KEY
        sta CURRENT_KEY
        sta PREVIOUS_KEY
        lda #FIRST_DELAY
        sta REPEAT_DELAY
        lda #REPEAT_INTERVAL
        sta REPEAT_TIMER
        lda #<decode_key_entry
        sta KEY_DECODE_VECTOR
        lda #>decode_key_entry
        sta KEY_DECODE_VECTOR + 1
        jsr clear_screen

        lda VIC_INTERRUPTS
        and #1                          ; the raster reached that line
        sta IS_PAL
        tax
        lda jiffy_lows, x
        sta CIA1_TIMER_A
        lda jiffy_highs, x
        sta CIA1_TIMER_A + 1
reset_raster
        lda #TEXT_SCREEN
        sta VIC_CONTROL_1
        lda #0
        sta VIC_RASTER
        rts

; Goes back to the keyboard and the screen ($E5A0), and gives the VIC its defaults ($E5A8).
; Clobbers: A, X
!zone reset_video
reset_channels_and_video
        jsr default_channels
reset_video
        jsr reset_raster
        lda #0
        ldx #VIC_CONTROL_1 - VIC - 1
.place  sta VIC, x                      ; the sprites' positions
        dex
        bpl .place
        ; falls through

; Sets every register after the raster's, and acknowledges the VIC's interrupts.
; Clobbers: A
set_video_options
        lda #0
        sta VIC_INTERRUPT_MASK
        !for .register, 0, 2 {          ; the sprites' priority, multicolour and width
                sta VIC_SPRITE_PRIORITY + .register
        }
        sta VIC_SPRITE_ENABLE
        sta VIC_SPRITE_TALL
        lda #$0f
        sta VIC_INTERRUPTS
        lda #%00001000                  ; 40 columns
        sta VIC_CONTROL_2
        lda #$14                        ; screen at $0400, upper case and graphics
        sta VIC_MEMORY
        !set .colours = [LIGHT_BLUE, BLUE, WHITE, RED, CYAN, PURPLE, BLACK]
        !set .colours = .colours + [WHITE, RED, CYAN, PURPLE, GREEN, BLUE, YELLOW, GREY]
        !for .index, 0, len(.colours) - 1 {     ; border, backgrounds, shared colours, sprites
                lda #.colours[.index]
                sta VIC_BORDER + .index
        }
        rts

; Clears the screen in a new text colour, with the cursor hidden ($E536).
; In:       A, the colour
; Clobbers: A, X, Y
clear_in_colour
        sta TEXT_COLOUR
        lda #1
        sta CURSOR_HIDDEN
        sta BLINK_TIMER
        jmp clear_screen

; Scrolls the top logical line off the screen, and leaves the cursor where it is ($E8EA).
; Clobbers: A, X, Y
!zone scroll_screen
scroll_screen
        jsr scroll_up
        lda ROW_LINKS
        bpl scroll_screen
        jsr use_screen_column
        jmp locate_cursor

jiffy_lows      !byte <NTSC_JIFFY, <PAL_JIFFY
jiffy_highs     !byte >NTSC_JIFFY, >PAL_JIFFY
