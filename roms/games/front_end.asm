; All that the finished games share: it knows neither the rules nor the learner.
;
; This file starts the game up. The others in this folder:
;   menu, play, practice          the three things that a game does
;   score, map, box               the score, and the two views of the brain
;   interrupt, controls, sound    the work of each frame
;   layout, screen, font, logo    text and glyphs
;   disk                          loads and saves the brain, if built with ON_DISK=1
;   noughts/, nim/                each game's pictures and board
;   brains/                       how each learner is shown
;
; A game's board.asm defines these. Each may clobber A, X and Y.
;   board_title         Draw the logo, and a line or two on the rules.
;   board_begin         Draw the rules' position, at the start of a game.
;   board_show_move     Draw the move in move_from and move_to, which the rules have just made.
;   board_show_ending   Mark how the game ended.
;   board_print_move    Name listed move X, in up to MOVE_WIDTH characters (5 at most).
;   board_prompt        It is the person's turn: place the cursor.
;   board_show_cursor   Draw the cursor, once a frame, in colour A.
;   board_hide_cursor   Take it away again.
;   board_obey          In: A = an action. Out: carry set if that has chosen move_from and move_to.
;   board_hint          A text that says how to move.
;   GAME_HAS_DRAWS      0 leaves them out of the score.
;
; A learner's file in games/brains says how its brain is shown.
;   learner_name, box_heading   Texts.
;   HOLDING_GLYPHS      BEADS or BAR.
;   holding_style       In: A = what learner_holds gave, X = the listed move.
;                       Out: A = the length of its bar, up to FULL_BAR; Y = its colour. Keeps X.
;   holding_print       Put A into four characters.
;   brain_knows         Out: Z clear if anything has been learned about position_number.
;   RANDOM_PLAYER_GIVEN Defined if it has a random_player to take the place of opponent_choose.

; Masks interrupts until the game's own handler is in place. The game never returns to BASIC.
switch_on
        sei
        cld
        jsr screen_open
        jsr sound_open
        jsr interrupt_open
        cli
        jsr title_draw
        +print waking_message
        jsr training_init
        lda brain_included
        bne +
        jsr learner_forget
+       !if ON_DISK {
        jsr disk_load
        bcc +
        jsr forget_everything
+       }
        jmp menu

waking_message  +message GREY, "waking the brain..."

brain_included  !byte 0                 ; `matchbox64 export` sets this when it fills in `brain`

        !source "games/menu.asm"
        !source "games/play.asm"
        !source "games/practice.asm"
        !source "games/score.asm"
        !source "games/box.asm"
        !source "games/map.asm"
        !source "games/screen.asm"
        !source "games/logo.asm"
        !source "games/sound.asm"
        !source "games/interrupt.asm"
        !source "games/controls.asm"
        !if ON_DISK { !source "games/disk.asm" }
        !source "demux.asm"
        !source "games/brains/catalogue.asm"

!ifndef RANDOM_PLAYER_GIVEN { random_player = opponent_choose }
