; Logical files. What a device on the serial bus needs besides is in serial_files.asm.
;
; Each call that has a vector sits at that vector's documented default. One that fails returns with
; carry set and an error from messages.asm in A.

MOST_FILES = 10

; Clobbers: X
!macro clear_status {
        ldx #0
        stx IO_STATUS
}

; Looks for an open file.
; In:  A, its number
; Out: X, its place in the tables; or goes to .absent
!macro find_file .absent {
        ldx OPEN_FILE_COUNT
.search dex
        bmi .absent
        cmp FILE_NUMBERS, x
        bne .search
}

; CHROUT. Sends a character to the output device.
; In:  A
; Out: A, X and Y as they were; carry clear
* = $f1ca
!zone write_character
chrout_entry
        sta LAST_CHARACTER
        txa
        pha
        tya
        pha
        lda OUTPUT_DEVICE
        eor #DEVICE_SCREEN
        bne .serial
        sta READING_LINE
        jsr interpret_character
        pla
        tay
        pla
        tax
        lda LAST_CHARACTER
        clc
        cli
        rts
.serial pla                             ; X and Y have not changed
        pla
        lda LAST_CHARACTER
        jsr ciout_entry
        clc
        rts

; CHKIN. Reads from an open file from now on.
; In:       X, its number
; Clobbers: A, X
* = $f20e
!zone choose_input
chkin_entry
choose_input
        txa
        +clear_status
        +find_file not_open
        jsr describe_file
        cmp #FIRST_SERIAL_DEVICE
        bcs .serial
        sta INPUT_DEVICE
        ora #0                          ; for the flags
        rts
.serial jmp choose_serial_input

not_open
        lda #FILE_NOT_OPEN
        jmp fail

; CHKOUT. The same for writing.
* = $f250
!zone choose_output
chkout_entry
choose_output
        txa
        +clear_status
        +find_file not_open
        jsr describe_file
        beq .keyboard
        cmp #FIRST_SERIAL_DEVICE
        bcs .serial
        sta OUTPUT_DEVICE
        ora #0
        rts
.serial jmp choose_serial_output
.keyboard
        lda #NOT_OUTPUT_FILE
        jmp fail

; CLOSE. The last file in the tables takes the closed one's place. The status stays, so that a
; program can ask afterwards how its file ended.
; In:       A, the file's number
; Clobbers: A, X, Y
* = $f291
!zone close_file
close_entry
close_file
        +find_file .not_open
        jsr describe_file
        cmp #FIRST_SERIAL_DEVICE
        bcc .forget
        jsr close_serial_file
.forget dec OPEN_FILE_COUNT
        ldy OPEN_FILE_COUNT
        lda FILE_NUMBERS, y
        sta FILE_NUMBERS, x
        lda FILE_DEVICES, y
        sta FILE_DEVICES, x
        lda FILE_SECONDARIES, y
        sta FILE_SECONDARIES, x
.not_open
        clc
        rts

; CLALL. Forgets every open file.
; Clobbers: A
* = $f32f
clall_entry
close_all_files
        lda #0
        sta OPEN_FILE_COUNT
        ; falls through

; CLRCHN. Goes back to the keyboard and the screen, and lets go of the serial bus.
; Clobbers: A
!zone reset_channels
clrchn_entry
reset_channels
        lda OUTPUT_DEVICE
        eor #DEVICE_SCREEN
        ora INPUT_DEVICE
        bne .redirected
        rts
.redirected
        jmp release_channels

; OPEN. Opens the file that SETLFS and SETNAM described.
; Clobbers: A, X, Y
* = $f34a
!zone open_file
open_entry
open_file
        lda FILE_NUMBER
        bne .numbered
        lda #NOT_INPUT_FILE             ; the error for a file numbered 0
        jmp fail
.numbered
        +clear_status
        +find_file .new
        lda #FILE_OPEN
        jmp fail
.new    ldx OPEN_FILE_COUNT
        cpx #MOST_FILES
        bcc .room
        lda #TOO_MANY_FILES
        jmp fail
.room   sta FILE_NUMBERS, x
        lda FILE_SECONDARY
        ora #DATA_CHANNEL
        sta FILE_SECONDARY
        sta FILE_SECONDARIES, x
        lda FILE_DEVICE
        sta FILE_DEVICES, x
        beq .present
        cmp #DEVICE_SCREEN
        beq .present
        bcs .serial
        jmp nothing_there               ; tape or RS-232
.present
        inc OPEN_FILE_COUNT
        clc
        rts
.serial inc OPEN_FILE_COUNT             ; it stays in the tables even if the device is absent
        jmp open_serial_file

; SETLFS. In: A, the file's number; X, its device; Y, its secondary address
set_file
        sta FILE_NUMBER
        stx FILE_DEVICE
        sty FILE_SECONDARY
        rts

; SETNAM. In: A, the name's length; X and Y, its address
set_file_name
        sta FILE_NAME_LENGTH
        stx FILE_NAME_POINTER
        sty FILE_NAME_POINTER + 1
        rts

; SETMSG. In: A, with bit 7 set for messages of progress, and bit 6 for errors
set_message_mode
        sta MESSAGE_MODE
        rts

; READST. Out: A, the status of the last transfer
read_status
        lda IO_STATUS
        rts

; SETTMO. Only an IEEE-488 card would look at it.
set_timeout
        sta TIMEOUT_MODE
        rts
