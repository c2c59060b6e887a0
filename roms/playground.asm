; An ordinary program that takes typing from GETIN and moves a player with each stick.
;
; It reads the sticks from the ports, as most programs do. If CLEAN_STICKS is defined it reads them
; from that address instead, where the wedge leaves them and then their unsure masks. Nothing else
; differs between the stock and the fixed machine of `matchbox64 joystick`.
;
; variant: CLEAN_STICKS=49158 ARENA_ROWS=20
; memory: start; press W; joy1 right; wait 10

!source "hardware/c64.asm"
!source "kernal/workspace.asm"

!ifndef ARENA_ROWS { ARENA_ROWS = 5 }
PANES       = 1
STICK_LINES = %00011111

!source "hardware/basic_start.asm"

!zone playground
playground
        jsr pane_clear_screen
        jsr pane_open
.frame  jsr read_sticks
        jsr pane_move
        ldx #1
.note_stick
        lda pane_sticks, x
        ora sticks_seen, x
        sta sticks_seen, x
        dex
        bpl .note_stick

.take_key
        jsr GETIN
        tax
        beq playground_wait
        ldx typed_count
        sta typed_log, x
        inc typed_count
        jsr pane_type
        jmp .take_key

playground_wait
        lda JIFFY_CLOCK + 2
.same_jiffy
        cmp JIFFY_CLOCK + 2
        beq .same_jiffy
        bne .frame              ; always

; Out:      pane_sticks, pane_unsure, ports_read
; Clobbers: A, X, Y
read_sticks
        ldx CIA1_PORT_A
        ldy CIA1_PORT_B
        stx ports_read
        sty ports_read + 1
!ifdef CLEAN_STICKS {
        lda CLEAN_STICKS
        sta pane_sticks
        lda CLEAN_STICKS + 1
        sta pane_sticks + 1
        lda CLEAN_STICKS + 2
        sta pane_unsure
        lda CLEAN_STICKS + 3
        sta pane_unsure + 1
} else {
        tya
        eor #$ff
        and #STICK_LINES
        sta pane_sticks
        txa
        eor #$ff
        and #STICK_LINES
        sta pane_sticks + 1
}
        rts

!source "joystick/pane.asm"

pane_tops       !byte 0
!ifdef CLEAN_STICKS {
pane_colours    !byte LIGHT_GREEN
pane_titles     !byte pane_fixed_text - pane_text
} else {
pane_colours    !byte LIGHT_RED
pane_titles     !byte pane_stock_text - pane_text
}

; What the program has been told, kept for whoever is watching.
ports_read      !byte $ff, $ff  ; $DC00 and $DC01
sticks_seen     !byte 0, 0      ; every switch that has read as closed
typed_count     !byte 0
typed_log       !fill 256, 0
