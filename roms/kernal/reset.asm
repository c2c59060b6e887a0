; Power-on, and the calls that set the machine up again.

PAL_JIFFY      = 16421          ; cycles in a sixtieth of a second
NTSC_JIFFY     = 17045
HALF_PAGE      = $80
VECTOR_BYTES   = 32
PROGRAM_BOTTOM = $0800
PROGRAM_TOP    = $a000

CARTRIDGE_RESET = $8000         ; two vectors, and then the signature
CARTRIDGE_NMI   = $8002
CARTRIDGE_MARK  = $8004

; Starts a cartridge, or the machine. With no BASIC to go on to, that ends by waiting with
; interrupts enabled.
!zone reset
reset
        sei
        cld
        ldx #$ff
        txs
        jsr find_cartridge
        bne .no_cartridge
        jmp (CARTRIDGE_RESET)
.no_cartridge
        jsr initialise_memory
warm_start
        jsr initialise_system
        jsr set_basic_vectors
        jsr set_basic_pointers
        cli
kernal_idle
        jmp kernal_idle

initialise_system
        jsr restore_vectors
        jsr initialise_chips
        jmp initialise_screen

; Looks for CBM80 at $8004 ($FD02), unless the RAM is known to end before that.
; Out:      Z set if it is there
; Clobbers: A, X
!zone find_cartridge
find_cartridge
        ldx MEMORY_TOP + 1
        dex                             ; 0 is unknown
        cpx #>CARTRIDGE_MARK
        bcc .done
        ldx #.mark_end - .mark
.letter lda CARTRIDGE_MARK - 1, x
        eor .mark - 1, x
        bne .done
        dex
        bne .letter
.done   rts
.mark   !pet "CBM80"
.mark_end

; Clears the workspace. It tests no RAM, so it is quick and works with 16K fitted.
; Clobbers: A, X, Y
!zone initialise_memory
initialise_memory
        lda #0
        tay
.clear  sta+2 CPU_PORT + 1, y           ; not wrapping round, which would reach the port
        sta+2 CPU_PORT + 1 + HALF_PAGE, y
        sta $0200, y
        sta $0200 + HALF_PAGE, y
        sta $0300, y
        sta $0300 + HALF_PAGE, y
        iny
        bpl .clear
        lda #<TAPE_BUFFER
        sta TAPE_POINTER
        lda #>TAPE_BUFFER
        sta TAPE_POINTER + 1
        lda #>PROGRAM_BOTTOM
        sta MEMORY_BOTTOM + 1
        lda #>PROGRAM_TOP
        sta MEMORY_TOP + 1
        lda #>SCREEN_RAM
        sta SCREEN_PAGE
        rts

; Sets up banking, both CIAs and a PAL machine's jiffy interrupt, and silences the SID.
; Clobbers: A, X
!zone initialise_chips
initialise_chips
        lda #$7f
        sta CIA1_INTERRUPTS             ; disables every source
        sta CIA2_INTERRUPTS
        sta CIA1_PORT_A
        ldx #0
        stx CIA1_DIRECTION_B
        stx CIA2_DIRECTION_B
        stx CIA1_CONTROL_B
        stx CIA2_CONTROL_A
        stx CIA2_CONTROL_B
        stx SID_VOLUME
        dex
        stx CIA1_DIRECTION_A
        lda #%00000111                  ; the VIC sees the lowest 16K
        sta CIA2_PORT_A
        lda #%00111111
        sta CIA2_DIRECTION_A
        lda #%00110111                  ; BASIC, KERNAL and I/O are banked in
        sta CPU_PORT
        lda #%00101111
        sta CPU_PORT_DIRECTION
        lda #<PAL_JIFFY
        sta CIA1_TIMER_A
        lda #>PAL_JIFFY
        sta CIA1_TIMER_A + 1
        lda #%10000001                  ; timer A interrupts
        sta CIA1_INTERRUPTS
        lda #%00010001                  ; load it, and let it run over and over
        sta CIA1_CONTROL_A
        rts

; RESTOR. Gives every vector from $0314 its default.
; Clobbers: A, X, Y
!zone restore_vectors
restore_vectors
        ldx #<.defaults
        ldy #>.defaults
        clc
        ; falls through

; VECTOR. Copies the vectors to a table if carry is set, and from it if clear.
; In:       X and Y, the table's address, low and high
; Clobbers: A, Y
copy_vectors
        stx VECTOR_POINTER
        sty VECTOR_POINTER + 1
        ldy #VECTOR_BYTES - 1
        bcs .read
.write  lda (VECTOR_POINTER), y
        sta IRQ_VECTOR, y
        dey
        bpl .write
        rts
.read   lda IRQ_VECTOR, y
        sta (VECTOR_POINTER), y
        dey
        bpl .read
        rts
.defaults
        !word irq_default, break_entry, nmi_default
        !word open_entry, close_entry, chkin_entry, chkout_entry, clrchn_entry
        !word chrin_entry, chrout_entry, stop_entry, getin_entry, clall_entry
        !word break_entry, load_entry, save_entry

; MEMTOP. Reads the top of program memory into X and Y if carry is set, and sets it if clear.
!zone top_of_memory
top_of_memory
        bcs .read
        stx MEMORY_TOP
        sty MEMORY_TOP + 1
.read   ldx MEMORY_TOP
        ldy MEMORY_TOP + 1
        rts

; MEMBOT. The same for its bottom.
!zone bottom_of_memory
bottom_of_memory
        bcs .read
        stx MEMORY_BOTTOM
        sty MEMORY_BOTTOM + 1
.read   ldx MEMORY_BOTTOM
        ldy MEMORY_BOTTOM + 1
        rts

; IOBASE. Out: X and Y, the address of CIA 1
chip_base
        ldx #<CIA1_PORT_A
        ldy #>CIA1_PORT_A
        rts

; SCREEN. Out: X columns, Y rows
screen_dimensions
        ldx #SCREEN_COLUMNS
        ldy #SCREEN_ROWS
        rts

; IOINIT. The same as initialise_chips, with the jiffy of the model that CINT last found.
; Clobbers: A, X
!zone initialise_io
initialise_io
        jsr initialise_chips
        lda IS_PAL
        bne .done
        lda #<NTSC_JIFFY
        sta CIA1_TIMER_A
        lda #>NTSC_JIFFY
        sta CIA1_TIMER_A + 1
.done   rts
