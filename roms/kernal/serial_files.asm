; Files on a device of the serial bus, such as a disk drive. This follows on from channels.asm.
;
; A secondary address with bit 7 set stands for none.

; Makes an open file the current one, as SETLFS would.
; In:  X, its place in the tables
; Out: A, its device
describe_file
        lda FILE_NUMBERS, x
        sta FILE_NUMBER
        lda FILE_SECONDARIES, x
        sta FILE_SECONDARY
        lda FILE_DEVICES, x
        sta FILE_DEVICE
        rts

; Sends the current file's name. Without one there is nothing to send, and so nothing can fail.
; Out:      carry set and A, if the device is absent
; Clobbers: A, Y
!zone open_serial_file
open_serial_file
        lda #0
        sta IO_STATUS
        bit FILE_SECONDARY
        bmi .done
        cmp FILE_NAME_LENGTH
        beq .done
        lda #OPEN_CHANNEL
        jsr address_listener
        bmi absent_device
        ldy #0
.name   lda (FILE_NAME_POINTER), y
        jsr ciout_entry
        iny
        cpy FILE_NAME_LENGTH
        bne .name
        jsr unlsn_entry
.done   clc
        rts

; Has the device close the current file.
; Clobbers: A
!zone close_serial_file
close_serial_file
        bit FILE_SECONDARY
        bmi .done
        lda #CLOSE_CHANNEL
        jsr address_listener
        jsr unlsn_entry
.done   clc
        rts

; Has the current file's device listen.
; In:       A, what for: OPEN_CHANNEL, DATA_CHANNEL or CLOSE_CHANNEL
; Out:      N set if it is absent
; Clobbers: A
!zone address_listener
address_listener
        pha
        lda FILE_DEVICE
        jsr listen_entry
        pla
        bit FILE_SECONDARY
        bmi .done
        eor FILE_SECONDARY              ; the high half from A, and the channel from the file
        and #$f0
        eor FILE_SECONDARY
        jsr second_entry
.done   bit IO_STATUS
        rts

; Has it talk.
; Out:      N set if it is absent
; Clobbers: A
!zone address_talker
address_talker
        lda FILE_DEVICE
        jsr talk_entry
        lda FILE_SECONDARY
        bmi .done
        jsr tksa_entry
.done   bit IO_STATUS
        rts

nothing_there
        lda #NOT_PRESENT
        sta IO_STATUS
absent_device
        lda #DEVICE_NOT_PRESENT
        jmp fail

; The rest of CHKIN and of CHKOUT, for the current file.
choose_serial_input
        jsr address_talker
        bmi absent_device
        lda FILE_DEVICE
        sta INPUT_DEVICE
        clc
        rts

choose_serial_output
        lda #DATA_CHANNEL
        jsr address_listener
        bmi absent_device
        lda FILE_DEVICE
        sta OUTPUT_DEVICE
        clc
        rts

; The rest of CLRCHN.
; Clobbers: A
!zone release_channels
release_channels
        lda OUTPUT_DEVICE
        and #-FIRST_SERIAL_DEVICE
        beq .input
        jsr unlsn_entry
.input  lda INPUT_DEVICE
        and #-FIRST_SERIAL_DEVICE
        beq default_channels
        jsr untlk_entry
default_channels
        lda #DEVICE_SCREEN
        sta OUTPUT_DEVICE
        lda #DEVICE_KEYBOARD
        sta INPUT_DEVICE
        rts

; The rest of CHRIN and GETIN.
; Out: A, the next byte, or RETURN once the file has ended or failed; carry clear
!zone read_serial
read_serial
        lda IO_STATUS
        bne .ended
        jsr acptr_entry
        ora #0                          ; for the flags
        clc
        rts
.ended  lda #CHAR_RETURN
        clc
        rts
