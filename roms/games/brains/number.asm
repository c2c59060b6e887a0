; The holding_print of a learner whose holdings are plain numbers.
; In:       A, the number, which takes the last three of four characters
; Clobbers: A, Y
holding_print
        pha
        lda #BLANK
        jsr put
        pla
        jmp print_in_columns
