; LOAD and SAVE, for a device on the serial bus.

LOAD_CHANNEL = 0
SAVE_CHANNEL = 1

; LOAD. Loads or verifies the file that SETLFS and SETNAM described. With a secondary address of 0
; it goes to X and Y, and otherwise to the address in its first two bytes.
; In:  A, 0 to load; X and Y, an address
; Out: X and Y, the address after its last byte; or carry set and an error in A. A verify that
;      finds a difference sets MISMATCH in the status.
* = $f49e
!zone load
load_call_entry
        stx LOAD_ADDRESS
        sty LOAD_ADDRESS + 1
        jmp (LOAD_VECTOR)
load_entry
        sta VERIFYING
        lda #0
        sta IO_STATUS
        jsr check_transfer
        bcs .return
        jsr say_searching
        ldx FILE_SECONDARY
        lda #DATA_CHANNEL + LOAD_CHANNEL
        sta FILE_SECONDARY
        jsr open_serial_file
        bcs .return
        jsr address_talker
        jsr acptr_entry
        sta END_ADDRESS
        lda IO_STATUS
        bne .not_found
        jsr acptr_entry
        sta END_ADDRESS + 1
        txa
        bne .placed
        lda LOAD_ADDRESS
        sta END_ADDRESS
        lda LOAD_ADDRESS + 1
        sta END_ADDRESS + 1
.placed jsr say_loading

.next   bit IO_STATUS
        bvs .ended
        jsr STOP
        beq .stopped
        jsr acptr_entry
        tax
        lda IO_STATUS
        and #NOT_PRESENT + TIMED_OUT
        bne .not_found
        txa
        jsr place_byte
        jmp .next

.ended  jsr .hang_up
        ldx END_ADDRESS
        ldy END_ADDRESS + 1
.return rts
.stopped
        jsr .hang_up
        jmp stopped
.not_found
        jsr .hang_up
        lda #FILE_NOT_FOUND
        jmp fail
.hang_up
        jsr untlk_entry
        jmp close_serial_file

; Stores or compares a byte at END_ADDRESS, and moves that on.
; In:       A
; Clobbers: A, Y
!zone place_byte
place_byte
        ldy VERIFYING
        beq .store
        ldy #0
        cmp (END_ADDRESS), y
        beq .placed
        lda #MISMATCH
        ora IO_STATUS
        sta IO_STATUS
        bne .placed                     ; always
.store  sta (END_ADDRESS), y
.placed inc END_ADDRESS
        bne .done
        inc END_ADDRESS + 1
.done   rts

; Sees that the current file is one that can be loaded or saved.
; Out:      carry set and an error in A, if not
; Clobbers: A
!zone check_transfer
check_transfer
        lda FILE_DEVICE
        cmp #DEVICE_TAPE
        beq .tape
        cmp #FIRST_SERIAL_DEVICE
        bcc .illegal
        lda FILE_NAME_LENGTH
        beq .nameless
        clc
        rts
.tape   jmp nothing_there
.illegal
        lda #ILLEGAL_DEVICE
        jmp fail
.nameless
        lda #MISSING_FILE_NAME
        jmp fail

; The STOP key ended a transfer.
stopped
        lda #STOPPED
        sec
        rts

; SAVE. Saves memory as the file that SETLFS and SETNAM described.
; In:       A, where in zero page the first address is; X and Y, the address after the last
; Out:      carry set and an error in A, if it failed
; Clobbers: A, X, Y
!zone save
save
        sty END_ADDRESS + 1
        stx END_ADDRESS
        tax
        ldy 1, x
        lda 0, x
        sta SAVE_ADDRESS
        sty SAVE_ADDRESS + 1
        jmp (SAVE_VECTOR)

* = $f5dd
save_call_entry
        jmp save

* = $f5ed
save_entry
        jsr check_transfer
        bcs .return
        lda #DATA_CHANNEL + SAVE_CHANNEL
        sta FILE_SECONDARY
        jsr open_serial_file
        bcs .return
        jsr say_saving
        lda #DATA_CHANNEL
        jsr address_listener
        lda SAVE_ADDRESS
        sta SOURCE_POINTER
        jsr ciout_entry
        lda SAVE_ADDRESS + 1
        sta SOURCE_POINTER + 1
        jsr ciout_entry

.next   lda SOURCE_POINTER
        cmp END_ADDRESS
        lda SOURCE_POINTER + 1
        sbc END_ADDRESS + 1
        bcs .hang_up
        ldy #0
        lda (SOURCE_POINTER), y
        jsr ciout_entry
        inc SOURCE_POINTER
        bne .sent
        inc SOURCE_POINTER + 1
.sent   jsr STOP
        bne .next
        jsr .hang_up
        jmp stopped

.hang_up
        jsr unlsn_entry
        jmp close_serial_file
.return rts
