; Nim on a real C64, against a machine that learns.
;
; LEARNER picks the brain: 0 MENACE, 1 Joy's eliminator, 2 the afterstate learner. Only the last
; leaves room in 16K for nine piles of six; rules/nim.asm says how to choose other piles.
; variant: NIM_MISERE=1
; variant: ON_DISK=1
; variant: LEARNER=0 PLAYS_ITSELF=0 NIM_PILES=3 NIM_TALLEST=3 NIM_MATCHES=9 NIM_TAKE=2 NIM_MOVES=6 NIM_POSITIONS=19 NIM_CHOICES=50
; memory: start; until menu_wait; type 1; wait 5; type 52; wait 60; type {STOP}; wait 15; type 4
; memory: until show_lesson; wait 10

!ifndef RULES { RULES = 1 }
!ifndef LEARNER { LEARNER = 2 }
!ifndef PLAYS_ITSELF { PLAYS_ITSELF = 1 }
!ifndef STARTS_AT_RANDOM { STARTS_AT_RANDOM = PLAYS_ITSELF }    ; so that it punishes every slip

        !source "games/start.asm"
        !source "games/nim/pictures.asm"
        !source "learners/training.asm"
        !source "games/nim/board.asm"
        !source "games/front_end.asm"
