; Addresses inside the stock ROM that programs call directly, though no jump table promises them.
; Those of the file calls and the serial bus are with their routines.

* = $e10c
basic_chrout_entry
        jmp CHROUT
* = $e112
basic_chrin_entry
        jmp CHRIN
* = $e124
basic_getin_entry
        jmp GETIN

; The end of SYS. Calls the address in NUMBER with the registers from $030C, and stores them back.
* = $e130
!zone sys_entry
sys_entry
        lda SYS_STATUS
        pha
        lda SYS_A
        ldx SYS_X
        ldy SYS_Y
        plp
        jsr .call
        php
        sta SYS_A
        stx SYS_X
        sty SYS_Y
        pla
        sta SYS_STATUS
        rts
.call   jmp (NUMBER)

* = $e37b
basic_warm_start_entry
        jmp basic_warm_start
* = $e386
basic_exit_entry
        jmp ready
* = $e38b
basic_error_entry
        jmp ready
* = $e394
basic_cold_start_entry
        jmp basic_cold_start
* = $e39d
basic_restart_entry
        jmp ready
* = $e3bf
set_basic_pointers_entry
        jmp set_basic_pointers
* = $e422
greeting_entry                          ; there is no BASIC to announce
        rts
* = $e453
set_basic_vectors_entry
        jmp set_basic_vectors
* = $e500
chip_base_entry
        jmp chip_base
* = $e505
screen_dimensions_entry
        jmp screen_dimensions

* = $e50a
plot_entry
        bcs read_cursor_entry
move_cursor_entry
        jmp move_cursor
* = $e510
settle_cursor_entry
        jmp settle_cursor
* = $e513
read_cursor_entry
        jmp read_cursor
* = $e518
initialise_editor_entry
        jmp initialise_editor
* = $e536
clear_in_colour_entry
        jmp clear_in_colour
* = $e544
clear_screen_entry
        jmp clear_screen
* = $e566
cursor_home_entry
        jmp cursor_home
* = $e56c
locate_cursor_entry
        jmp locate_cursor
* = $e5a0
reset_channels_and_video_entry
        jmp reset_channels_and_video
* = $e5a8
reset_video_entry
        jmp reset_video
* = $e5b4
take_key_entry
        jmp take_key
* = $e716
print_character_entry
        jmp print_character
* = $e8ea
scroll_screen_entry
        jmp scroll_screen
* = $e9f0
point_at_row_entry
        jmp point_at_row
* = $e9ff
clear_row_entry
        jmp clear_row
* = $ea13
store_cell_entry
        jmp store_cell
* = $ea24
point_at_colours_entry
        jmp point_at_colours

; The default IRQ handler and its later ways in. Each expects A, X and Y on the stack.
* = IRQ_DEFAULT
irq_default_entry
irq_default
        jsr UDTIM
irq_without_clock_entry
        jsr blink_cursor
        jsr scan_keys
        jmp irq_acknowledge

* = $ea7b
irq_keys_only_entry
        jsr scan_keys
irq_acknowledge_entry
irq_acknowledge
        lda CIA1_INTERRUPTS
irq_leave_entry
irq_return
        pla
        tay
        pla
        tax
        pla
irq_rti_entry
        rti

* = $ea87
scan_keys_entry
        jmp scan_keys
* = $eb48
decode_key_entry
        jmp decode_key
* = $f13e
getin_entry
        jmp get_character
* = $f157
chrin_entry
        jmp read_character
* = $f69b
tick_clock_entry
        jmp tick_clock
* = $f6bc
note_stop_row_entry
        jmp note_stop_row
* = $f6dd
read_clock_entry
        jmp read_clock
* = $f6e1
ignore_stop_225_entry                   ; POKE 808,225 and the like turn RUN/STOP off
        jmp ignore_stop
* = $f6e4
set_clock_entry
        jmp set_clock
* = $f6ea
ignore_stop_234_entry
        jmp ignore_stop
* = $f6ed
stop_entry
        jmp test_stop
* = $f6fb
ignore_stop_251_entry
        nop
ignore_stop_252_entry
ignore_stop
        lda #$ff                        ; as if no key were down
        rts
* = $fce2
reset_entry
        jmp reset
* = $fd02
find_cartridge_entry
        jmp find_cartridge
* = $fd15
restore_vectors_entry
        jmp restore_vectors
* = $fd1a
copy_vectors_entry
        jmp copy_vectors
* = $fd50
initialise_memory_entry
        jmp measure_memory
* = $fda3
initialise_chips_entry
        jmp initialise_io
* = $fdf9
set_file_name_entry
        jmp set_file_name
* = $fe00
set_file_entry
        jmp set_file
* = $fe07
read_status_entry
        jmp read_status
* = $fe18
set_message_mode_entry
        jmp set_message_mode
* = $fe21
set_timeout_entry
        jmp set_timeout
* = $fe25
top_of_memory_entry
        jmp top_of_memory
* = $fe34
bottom_of_memory_entry
        jmp bottom_of_memory

* = $fe43
nmi_entry
        sei
        jmp (NMI_VECTOR)
nmi_default_entry
nmi_default
        jmp restore_key

* = $fe5e
check_stop_key_entry
        jmp check_stop_key
* = $fe66
break_entry
        jmp abandon_program
* = $fe72
nmi_return_entry
        jmp irq_return
* = $febc
irq_return_entry
        jmp irq_return
* = $fec1
nmi_rti_entry
        rti

; Where IRQ and BRK arrive. Saves A, X and Y, and leaves through the vector of whichever it was.
* = $ff48
!zone irq_entry
.BREAK_FLAG = $10
irq_entry
        pha
        txa
        pha
        tya
        pha
        tsx
        lda #.BREAK_FLAG
        and STACK_PAGE + 4, x           ; the status that the processor pushed
        beq .irq                        ; taken, for the 29 cycles that stable rasters count on
        jmp (BRK_VECTOR)
.irq    jmp (IRQ_VECTOR)

* = $ff5b
initialise_screen_entry
        jmp initialise_editor
