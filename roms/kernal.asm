; A small KERNAL of our own: reset, interrupts, the key scan, the screen editor and files.
;
; It keeps the documented calls, vectors and workspace of the C64's KERNAL and shares no code with
; it. Its key scan has the stock one's behaviour, faults included, because those faults are what
; the joystick reader exists to mend. There is no tape or RS-232, and the serial bus is empty.
;
; A program may come in at the jump table, or at a label that ends in _entry. The emulator reports
; one that goes anywhere else, and every byte that is not provided is a JAM.
;
; With WITH_BASIC defined, the image starts at $A000 and has the few parts of BASIC that
; machine-code programs call. There is no interpreter.

!source "hardware/c64.asm"
!source "hardware/key_codes.asm"
!source "kernal/workspace.asm"

JAM_OPCODE = $02
!initmem JAM_OPCODE

!ifdef WITH_BASIC {
        !source "kernal/basic/entries.asm"
        * = $b000
        !source "kernal/basic/print.asm"
        !source "kernal/basic/run.asm"
}

* = $e000
        !byte JAM_OPCODE                ; so that the image starts here

!source "kernal/entries.asm"
* = $e730
!source "kernal/video.asm"
!source "kernal/basic/start.asm"
!source "kernal/key_tables.asm"
!source "kernal/serial_bus.asm"

* = $ee20
!source "kernal/key_scan.asm"
!source "kernal/clock.asm"
!source "kernal/interrupts.asm"
!source "kernal/reset.asm"

!source "kernal/channels.asm"
!source "kernal/serial_files.asm"
!source "kernal/load_save.asm"

* = $f72c
!source "kernal/cursor.asm"
!source "kernal/rows.asm"
!source "kernal/print.asm"
!source "kernal/line_input.asm"
!source "kernal/messages.asm"
!source "kernal/memory_top.asm"

!source "kernal/jump_table.asm"
