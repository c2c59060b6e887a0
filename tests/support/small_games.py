"""Small games of our own, in which a test can plant a fault."""

from asm import Program, assemble
from emulator import C64

FRAME = """
frame   lda #0 : sta $02
-       lda $02 : beq -
        rts
tick    inc $02 : lsr $d019 : jmp $ea81
ticking sei : lda #$7f : sta $dc0d : lda $dc0d
        lda #<tick : sta $0314 : lda #>tick : sta $0315
        lda #$1b : sta $d011 : lda #251 : sta $d012 : lda #1 : sta $d01a : cli
        rts
; A/Y: a text that ends with 0
show    sta $fb : sty $fc
        ldx #0 : lda #32
-       sta $0400,x : inx : bne -
        ldy #0
-       lda ($fb),y : beq + : sta $0428,y : lda #1 : sta $d828,y : iny : bne -
+       rts
; Z if fire on stick 2 is down
fire    lda #$ff : sta $dc00 : lda $dc00 : and #$10
        rts
"""

# A title, play with a ship and a clock, a pause on stick 1's fire, and the end of the game.
GAME = """
* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
start   jsr ticking
title   lda #<title_text : ldy #>title_text : jsr show
        lda #0 : sta $d015
-       jsr frame : inc $0450 : jsr fire : bne -
        lda #<play_text : ldy #>play_text : jsr show
        lda #1 : sta $d015 : sta level
        lda #100 : sta $d000 : sta $d001
        lda #3 : sta lives
        lda #0 : sta clock
play    jsr frame
        lda $dc00 : sta stick
        lsr : bcs + : dec $d001
+       lsr : bcs + : inc $d001
+       lsr : bcs + : dec $d000
+       lsr : bcs + : inc $d000
+       {extra}
        lda $dc01 : and #$10 : bne +
        jsr pause
+       inc clock : bne again
        dec lives : beq over
again   jmp play
over    lda #<over_text : ldy #>over_text : jsr show
        ldx #150
-       jsr frame : dex : bne -
        {ending}
pause   lda #<pause_text : ldy #>pause_text : jsr show
-       jsr frame : jsr fire : bne -
        lda #<play_text : ldy #>play_text : jmp show
{frame}
title_text !scr "press fire to begin", 0
play_text  !scr "score 000 zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz", 0
pause_text !scr "paused", 0
over_text  !scr "game over", 0
lives   !byte 0
level   !byte 0
clock   !byte 0
stick   !byte 0
{more}
"""

# Each new push of the stick must be the next in a table, or the row begins again.
DOORS = """
        lda stick : and #$1f : eor #$1f : cmp pushed : beq + : sta pushed : cmp #0 : beq +
        ldx door : cmp doors,x : beq ++
        lda #0 : sta door : beq +
++      inc door : cpx #{count} - 1 : bne +
opened  {prize}
+
"""
DOOR_TABLE = "pushed !byte 0\ndoor !byte 0\ndoors !byte 1, 8, 8, 2, 16, 4, 1, 4, 2, 2, 8, 16"

PASSWORD = """
* = $1000
start   ldx #0
ask     stx count
-       jsr $ffe4 : beq -
        ldx count : cmp #13 : beq judge
        sta typed,x : jsr $ffd2 : cpx #15 : beq ask : inx : bne ask
judge   jsr $ffd2 : cpx #7 : bne start
-       lda typed - 1,x : cmp secret - 1,x : bne start : dex : bne -
vault   !byte 2
count   !byte 0
typed   !fill 16
secret  !text "QUIXOTE"
"""

# It moves itself away, and then slowly writes the bytes after it, each with its bits turned over.
PACKER = """
* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
        sei : lda #$0b : sta $d011
        ldx #0
-       lda unpacker,x : sta $0340,x : inx : cpx #packed - unpacker : bne -
        jmp $0340
unpacker !pseudopc $0340 {{
        ldy #0
next    lda packed,y : eor #$ff
write   sta $0801,y
        ldx #{delay}
-       inc $d020 : dex : bne -
        iny : bne next
        inc next + 2 : inc write + 2 : lda write + 2 : cmp #{pages} + 8 : bne next
        lda #$1b : sta $d011 : {ending}
        jmp 2061
}}
packed  !byte {data}
"""


def game_source(extra="", more="", ending="jmp title"):
    return GAME.format(extra=extra, more=more, ending=ending, frame=FRAME)


def game(**parts):
    return assemble(game_source(**parts), filename="game.asm")


def with_doors(prize, count=12):
    return game(extra=DOORS.format(prize=prize, count=count), more=DOOR_TABLE)


def packed(program, pages=12, delay=120, ending=""):
    """With no labels. As given, it takes about 220 frames to unpack."""
    data = ", ".join(str(byte ^ 0xFF) for byte in program.data.ljust(256 * pages, b"\0"))
    built = assemble(PACKER.format(data=data, pages=pages, delay=delay, ending=ending))
    return Program(built.origin, built.data, entry=built.entry)


def loaded(program, **options):
    c64 = C64(**options)
    c64.load(assemble(program, filename="game.asm") if isinstance(program, str) else program)
    return c64
