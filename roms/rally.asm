; Rally, a bat-and-ball game against a machine that teaches itself.
;
; Its learner is MENACE, in rally/menace/, or with USE_BOXES=1 the one in rally/boxes/. Each has a
; player.asm, which says how it learns. rally/training.asm lists the entry points for training.
; Everything moves once a frame, so on NTSC the same game runs a fifth faster.
; variant: ON_DISK=1
; variant: USE_BOXES=1
; variant: USE_BOXES=1 ON_DISK=1
; memory: start; until menu_wait; type 1; wait 10; type {SPACE}; wait 90; type {STOP}; wait 15
; memory: type 2; wait 15; type {STOP}; wait 15; type 3; wait 110; type {SPACE}; wait 15
; memory: type 4; wait 25

!ifndef USE_BOXES { USE_BOXES = 0 }

        !source "games/start.asm"
        !source "rally/pictures.asm"
        !source "rally/court.asm"
!if USE_BOXES {
        !source "rally/boxes/layout.asm"
} else {
        !source "rally/menace/layout.asm"
}
        !source "rally/movement.asm"
        !source "rally/layout.asm"

; Masks interrupts until the game's own handler is in place. The game never returns to BASIC.
switch_on
        sei
        cld
        tsx
        stx menu_stack
        jsr screen_open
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
!if USE_BOXES {
        !source "rally/boxes/player.asm"
        !source "rally/boxes/serves.asm"
        !source "rally/boxes/panel.asm"
} else {
        !source "rally/menace/player.asm"
        !source "rally/menace/serves.asm"
        !source "rally/menace/exhibition.asm"
        !source "rally/menace/younger.asm"
        !source "rally/menace/panel.asm"
}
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
