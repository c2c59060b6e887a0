; The ball, its tail and the bats.

VIC_SPRITE_X    = $d000                 ; each sprite's pair follows the last
VIC_SPRITE_Y    = $d001
VIC_SPRITES_FAR = $d010                 ; the ninth bits of x
VIC_SPRITES_ON  = $d015
VIC_SPRITES_TALL    = $d017
VIC_SPRITES_BEHIND  = $d01b
VIC_SPRITES_MULTI   = $d01c
VIC_SPRITES_WIDE    = $d01d
VIC_SPRITE_INKS = $d027
SPRITE_POINTERS = SCREEN_RAM + $3f8

TAIL_SPRITES    = 2                     ; after sprite 0, the ball
BAT_SPRITES     = 3                     ; add the bat
SPRITES_USED    = 5
BALL_BIT        = %00000001
BALL_BITS       = %00000111
MACHINE_BIT     = %00001000
PLAYER_BIT      = %00010000

BAT_HEIGHT      = 4
COURT_LEFT      = 24 + 8 * COURT_COLUMN ; in the VIC's terms
BALL_TOP        = 50 + 8 * (COURT_ROW + 1)      ; at depth 0

; Clobbers A, X.
sprites_open
        ldx #SPRITES_USED - 1
-       lda sprite_pictures,x
        sta SPRITE_POINTERS,x
        lda sprite_inks,x
        sta VIC_SPRITE_INKS,x
        dex
        bpl -
        lda #0
        sta VIC_SPRITES_FAR
        sta VIC_SPRITES_TALL
        sta VIC_SPRITES_BEHIND
        sta VIC_SPRITES_MULTI
        lda #MACHINE_BIT | PLAYER_BIT
        sta VIC_SPRITES_WIDE
        rts

; ---------------------------------------------------------------------------------------------
; Moves the sprites to where things are now. The tail is where the ball was.
; Clobbers: A, X
show_sprites
        ldx #2 * TAIL_SPRITES - 1
-       lda VIC_SPRITE_X,x
        sta VIC_SPRITE_X + 2,x
        dex
        bpl -
        lda ball_x
        clc
        adc #COURT_LEFT
        sta VIC_SPRITE_X
        lda ball_depth
        clc
        adc #BALL_TOP
        sta VIC_SPRITE_Y

        !for .bat, MACHINE, PLAYER {
                lda bat_x + .bat
                clc
                adc #COURT_LEFT
                sta VIC_SPRITE_X + 2 * (BAT_SPRITES + .bat)
        }
        lda #BALL_TOP - BAT_HEIGHT
        sta VIC_SPRITE_Y + 2 * (BAT_SPRITES + MACHINE)
        lda #BALL_TOP + COURT_DEPTH + BALL_SIZE
        sta VIC_SPRITE_Y + 2 * (BAT_SPRITES + PLAYER)

        ldx #PLAYER
@colour lda bat_glow,x
        beq @plain
        dec bat_glow,x
        lda #WHITE
        bne +                           ; always
@plain  lda sprite_inks + BAT_SPRITES,x
+       sta VIC_SPRITE_INKS + BAT_SPRITES,x
        dex
        bpl @colour
        rts

; Shows a new ball, with its tail gathered in. Clobbers A, X.
show_ball
        lda ball_heading
        sta heading_heard
        !for .sprite, 0, TAIL_SPRITES { jsr show_sprites }
        lda VIC_SPRITES_ON
        ora #BALL_BITS
        sta VIC_SPRITES_ON
        rts

; Clobbers A.
hide_ball
        lda VIC_SPRITES_ON
        and #$ff - BALL_BITS
        sta VIC_SPRITES_ON
        rts

sprite_pictures !fill 1 + TAIL_SPRITES, ball_picture / SPRITE_BYTES
                !fill 2, bat_picture / SPRITE_BYTES
sprite_inks     !byte WHITE, GREY, DARK_GREY, MACHINE_INK, PLAYER_INK
bat_glow        !fill 2, 0
