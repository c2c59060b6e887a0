; Rally, a bat-and-ball game against a machine that teaches itself.
;
; rally/training.asm lists the entry points for training, and rally/boxes.asm says how it learns.
; Everything moves once a frame, so on NTSC the same game runs a fifth faster.
; variant: ON_DISK=1
; memory: start; until menu_wait; type 1; wait 10; type {SPACE}; wait 90; type {STOP}; wait 15
; memory: type 2; wait 15; type {STOP}; wait 15; type 3; wait 110; type {SPACE}; wait 15
; memory: type 4; wait 25

        !source "games/start.asm"
        !source "rally/pictures.asm"
        !source "rally/court.asm"
        !source "rally/movement.asm"
        !source "rally/layout.asm"

; Masks interrupts until the game's own handler is in place. The game never returns to BASIC.
switch_on
        sei
        cld
        tsx
        stx menu_stack
        jsr screen_open
        jsr sprites_open
        jsr sound_open
        jsr effects_open
        jsr interrupt_open
        cli
        jsr title_draw
        !if ON_DISK {
        jsr disk_load
        bcc +
        jsr forget_everything
+       }
        jmp menu

        !source "rally/menu.asm"
        !source "rally/play.asm"
        !source "rally/match.asm"
        !source "rally/wall.asm"
        !source "rally/practice.asm"
        !source "rally/scenery.asm"
        !source "rally/panel.asm"
        !source "rally/numbers.asm"
        !source "rally/sprites.asm"
        !source "games/screen.asm"
        !source "games/logo.asm"
        !source "games/sound.asm"
        !source "rally/effects.asm"
        !source "games/interrupt.asm"
        !source "games/controls.asm"
        !source "demux.asm"
        !source "rally/rules.asm"
        !source "rally/boxes.asm"
        !source "rally/training.asm"

!if ON_DISK {
; The board games' disk routines keep a count of games and a side. Here they keep the three
; counters, and there is only one side.
COUNTER_DIGITS  = brain - counters
games_played    = counters
        !source "games/brains/trailer.asm"
        !source "games/disk.asm"
learner_side    !byte 0
learning_sides  !byte 1
}
