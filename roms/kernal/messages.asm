; The errors of the file calls, and what the KERNAL prints when SETMSG lets it.

STOPPED            = 0
TOO_MANY_FILES     = 1
FILE_OPEN          = 2
FILE_NOT_OPEN      = 3
FILE_NOT_FOUND     = 4
DEVICE_NOT_PRESENT = 5
NOT_INPUT_FILE     = 6
NOT_OUTPUT_FILE    = 7
MISSING_FILE_NAME  = 8
ILLEGAL_DEVICE     = 9

; Ends a call that failed, and goes back to the keyboard and the screen.
; In, out: A, the error; carry set
!zone fail
fail
        pha
        jsr CLRCHN
        bit MESSAGE_MODE
        bvs .report
        pla
        sec
        rts
.report tya
        pha
        ldy #.error - .texts
        jsr .say
        pla
        tay
        pla
        ora #'0'
        jsr CHROUT
        and #$0f
        sec
        rts

; Each of these three clobbers A and Y.
say_loading
        ldy #.loading - .texts
        lda VERIFYING
        beq .progress
        ldy #.verifying - .texts
.progress
        bit MESSAGE_MODE
        bpl .done
.say    lda .texts, y
        beq .done
        jsr CHROUT
        iny
        bne .say                        ; always
.done   rts

say_searching
        ldy #.searching - .texts
        bne .with_name                  ; always
say_saving
        ldy #.saving - .texts
.with_name
        bit MESSAGE_MODE
        bpl .done
        jsr .say
        ldy #0
.name   lda (FILE_NAME_POINTER), y
        jsr CHROUT
        iny
        cpy FILE_NAME_LENGTH
        bne .name
        rts

.texts
.error          !text CHAR_RETURN, "I/O ERROR #", 0
.searching      !text CHAR_RETURN, "SEARCHING FOR ", 0
.loading        !text CHAR_RETURN, "LOADING", 0
.verifying      !text CHAR_RETURN, "VERIFYING", 0
.saving         !text CHAR_RETURN, "SAVING ", 0
