; The title screen and its menu. Left alone, it goes off to practise.

MENU_ROW        = 12
MENU_COLUMN     = 10
NOVICE_ROW      = 22
PRACTICE_ITEM   = 2

IDLE_UNIT       = 8                     ; frames
FIRST_PATIENCE  = 250 / IDLE_UNIT       ; with nobody there,
PATIENCE        = 1500 / IDLE_UNIT      ; and once somebody has pressed something

; ---------------------------------------------------------------------------------------------
; Clobbers: A, X, Y
title_draw
        lda #0
        sta VIC_SPRITES_ON              ; they would upset the disk's timing
        sta VIC_BORDER
        jsr sprites_open
        jsr screen_clear
        lda #ONE_COLOUR_TEXT
        sta VIC_CONTROL_2
        +print_large title_logo
        jsr logo_colour
        +print title_text
        rts

; ---------------------------------------------------------------------------------------------
; Ends whatever is going on, from any depth of calls, and offers the menu for ever.
back_to_menu
        ldx menu_stack
        txs
        lda #PATIENCE
        sta idle_timer
        jsr title_draw
        !if ON_DISK { jsr disk_save }
menu
        +print menu_text
        jsr take_serves
        jsr put_number
        !if ON_DISK { jsr disk_show_news }
        !if USE_BOXES = 0 { jsr show_opponent }
        lda serves + 2
        ora serves + 3
        bne +
        lda serves + 1
        cmp #>NOVICE_SERVES
        bcs +
        +print novice_message
+       jsr take_action                 ; whatever was pressed before there was a menu
menu_wait
        jsr wait_frame
        jsr juggle
        jsr random_byte                   ; so that no two games begin alike
        jsr logo_shimmer
        jsr pulse_colour
        sta ink
        lda #POINTER
        jsr put_menu_pointer
        jsr take_action
        bne @obey
        lda frame_count
        and #IDLE_UNIT - 1
        bne menu_wait
        dec idle_timer
        bne menu_wait
        ldx #PRACTICE_ITEM
        bne @begin                      ; always

@obey   pha
        lda #PATIENCE
        sta idle_timer
        lda #BLANK
        jsr put_menu_pointer
        pla
        tax
        dex
        cpx #MENU_ITEMS
        bcc @chosen                     ; by its digit
        ldx menu_item
        cmp #FIRE
        beq @chosen
        jsr steer_menu
        jmp menu_wait

@chosen stx menu_item
        lda #MOVE_TUNE
        jsr play_tune
@begin  jsr do_menu_item
        jmp back_to_menu

; If action A is UP or DOWN, moves from item X that way, going round at the ends. Clobbers A, X.
steer_menu
        cmp #UP
        beq @up
        cmp #DOWN
        bne @done
        inx
        cpx #MENU_ITEMS
        bne @moved
        ldx #1
@up     dex
        bpl @moved
        ldx #MENU_ITEMS - 1
@moved  stx menu_item
        lda #STEP_TUNE
        jmp play_tune
@done   rts

; Puts screen code A beside the present item. Clobbers X, Y.
put_menu_pointer
        pha
        lda menu_item
        clc
        adc #MENU_ROW
        tay
        ldx #MENU_COLUMN - 2
        jsr locate
        pla
        jmp put

; Goes to the routine of item X, by way of an RTS.
do_menu_item
        txa
        asl
        tax
        lda menu_routines + 1,x
        pha
        lda menu_routines,x
        pha
        rts

menu_routines
        !word play_match - 1, play_wall - 1, practise - 1, train_flat_out - 1, wipe - 1
        !if USE_BOXES = 0 { !word next_opponent - 1 }

; ---------------------------------------------------------------------------------------------
; One frame of the ball that bounces beside the logo.
; Clobbers: A, X
JUGGLE_X        = 8
JUGGLE_FRAMES   = 32
JUGGLE_FLOOR    = 29                    ; the depth at which it meets the bat
juggle
        lda frame_count
        and #JUGGLE_FRAMES - 1
        tax
        lda juggle_depths,x
        sta ball_depth
        lda #JUGGLE_X + (BAT_WIDTH - BALL_SIZE) / 2
        sta ball_x
        lda #JUGGLE_X
        sta player_x
        jsr show_sprites
        lda #BALL_TOP + JUGGLE_FLOOR + BALL_SIZE
        sta VIC_SPRITE_Y + 2 * (BAT_SPRITES + PLAYER)
        lda #BALL_BITS | PLAYER_BIT
        sta VIC_SPRITES_ON
        rts

juggle_depths   !for .time, -JUGGLE_FRAMES / 2, JUGGLE_FRAMES / 2 - 1 {
                        !byte JUGGLE_FLOOR - 32 + .time * .time / 8
                }

; ---------------------------------------------------------------------------------------------
; Asks, and then begins again with a blank brain. Fire is no answer: it may be a double press.
; Clobbers: A, X, Y
wipe
        lda #0
        sta VIC_SPRITES_ON
        +print wipe_question
        +print wipe_hint
-       jsr take_action
        beq -
        cmp #YES
        beq forget_everything
        cmp #RIGHT
        beq forget_everything
        rts

forget_everything
        !if ON_DISK { jsr disk_note_wipe }
        jsr clear_chart
        jmp forget

!macro menu_line .number, .words {
        +at MENU_COLUMN, MENU_ROW + .number - 1, YELLOW
        !scr '0' + .number, " ", INK + WHITE, .words
}

title_logo      !byte 10, LOGO_ROW + 2
                !scr "rally", END
title_text      +centred LOGO_ROW + LOGO_ROWS, LIGHT_BLUE, "the c64 teaches itself, by hit and miss"
                !byte END
menu_text       +menu_line 1, "play the c64"
                +menu_line 2, "play the wall"
                +menu_line 3, "watch it practise"
                +menu_line 4, "train it flat out"
                +menu_line 5, "wipe its brain"
                !byte WIPE, MESSAGE_ROW
                +centred HINT_ROW, GREY, "keys, or a stick in either port"
                +at MENU_COLUMN, MENU_ROW + MENU_ITEMS + 1, LIGHT_BLUE
                !scr "serves ", INK + LIGHT_GREEN, END
novice_message  +centred NOVICE_ROW, YELLOW, "it is a beginner: train it for a fight"
                !byte END
wipe_question   !byte WIPE, NOVICE_ROW
                +message YELLOW, "forget all that it has learned?"
wipe_hint       +hint "y or right: yes   n or left: no"

menu_item       !byte 0
menu_stack      !byte 0
idle_timer      !byte FIRST_PATIENCE
