; Rally, a bat-and-ball game whose player teaches itself.
;
; rally/training.asm lists the entry points, and rally/boxes.asm says what a box is.
; memory: call train_serves a=20 x=0

        !source "hardware/basic_start.asm"
        !source "rally/court.asm"

start   lda #<10000
        ldx #>10000
        jmp train_serves

        !source "rally/rules.asm"
        !source "rally/boxes.asm"
        !source "rally/training.asm"
