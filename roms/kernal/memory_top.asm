; RAMTAS. The same as initialise_memory, but the memory ends below a cartridge that has its mark.
; RAM may hold that mark too, so it looks only while the top is unknown, or is already there.
; Clobbers: A, X, Y
!zone measure_memory
measure_memory
        lda MEMORY_TOP + 1
        asl                             ; zero for both of those
        bne .decided
        jsr find_cartridge
.decided
        php
        jsr initialise_memory
        plp
        bne .done
        lda #>CARTRIDGE_RESET
        sta MEMORY_TOP + 1
.done   rts
