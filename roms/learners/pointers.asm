; The macros with which a learner finds a position, and its place in a table. Emits no bytes.

; ---------------------------------------------------------------------------------------------
; Fetches a position's number from the trail. The rules' board does not change.
; In:       Y, the ply
; Out:      position_number
; Clobbers: A
!macro recall_position {
        lda trail_low,y
        sta position_number
        lda trail_high,y
        sta position_number + 1
}

; ---------------------------------------------------------------------------------------------
; Finds a position's place in a table of bytes.
; In:       position_number
; Out:      entry = table + position_number
; Clobbers: A
!macro point_at_byte .table {
        clc
        lda position_number
        adc #<.table
        sta entry
        lda position_number + 1
        adc #>.table
        sta entry + 1
}

; ---------------------------------------------------------------------------------------------
; Finds a position's place in a table of words.
; In:       position_number
; Out:      entry = table + 2 * position_number
; Clobbers: A
!macro point_at_word .table {
        lda position_number
        asl
        sta entry
        lda position_number + 1
        rol                             ; clears the carry, in any table that fits in memory
        sta entry + 1
        lda entry
        adc #<.table
        sta entry
        lda entry + 1
        adc #>.table
        sta entry + 1
}
