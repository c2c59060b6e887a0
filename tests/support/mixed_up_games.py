"""A title and then a game, each of which reads its input in the way that a test chooses."""

FIRE_2 = "lda $dc00 : and #16"
SPACE_OR_FIRE = "lda $dc01 : and #16"

_GAME = """* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
start   {setup}
title   jsr frame
        {title}
        bne title
        ldx #39
-       txa : sta $0400,x : dex : bpl -
        lda #1 : sta $d015 : lda #$21 : sta $07f8     ; any bytes will do for a ship
        lda #100 : sta $d000 : sta $d001
play    jsr frame
        {play}
        jmp play
frame   lda $d012 : cmp #250 : bne frame
-       lda $d012 : cmp #250 : beq -
        rts
move    lsr : bcs + : dec $d001     ; A is a stick, 0 = closed
+       lsr : bcs + : inc $d001
+       lsr : bcs + : dec $d000
+       lsr : bcs + : inc $d000
+       lsr : bcs + : inc shots
+       rts
shots   !byte 0
bombs   !byte 0
clock   !byte 0
"""


def titled(title, play, setup=""):
    """The title ends when its code leaves Z set."""
    return _GAME.format(title=title, play=play, setup=setup)
