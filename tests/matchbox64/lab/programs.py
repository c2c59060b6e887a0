"""Small programs for the tests of the Run view."""

import json

START = "* = $0801\n!byte $0b, $08, 10, 0, $9e, '2', '0', '6', '1', 0, 0, 0\n"

# Each frame it adds stick 2's left switch to `total`, shows that in the border, and then spends
# 2 + 100 * 5 - 1 + 6 cycles in `work`.
COUNTER = f"""{START}
main    sei
wait    lda $d012
        cmp #250
        bne wait
        lda $dc00
        and #4
        bne done
        inc total
done    lda total
        sta $d020
        jsr work
        jmp wait
work    ldx #100
spin    dex
        bne spin
        rts
total   !byte 0
"""

ECHO = f"""{START}
main    lda #$93
again   jsr $ffd2
take    jsr $ffe4
        beq take
        bne again
"""

# Reads stick 1 with the KERNAL's row still selected, so SPACE is its fire button.
MIXED_UP = f"""{START}
main    lda $dc01
        and #16
        bne main
        sta $d020
        beq main
"""

# While stick 2 is left, a frame's work is 20 * 1,284 cycles, and more than a frame has.
SLOW_WHEN_LEFT = f"""{START}
main    sei
wait    lda $d012
        cmp #250
        bne wait
        ldy #1
        lda $dc00
        and #4
        bne spin
        ldy #20
spin    dex
        bne spin
        dey
        bne spin
        inc $c000
        jmp wait
"""

FAULT_ON_FIRE = f"""{START}
main    lda $dc00
        and #16
        bne main
        jsr $b7f7
"""


def packed(files):
    """As the page uploads them."""
    listing = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([listing.encode(), b"\n", *files.values()])
