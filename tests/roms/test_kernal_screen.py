"""The KERNAL's screen editor, line input and channels."""

import random
import subprocess

import pytest

from asm import assemble
from emulator import C64
from emulator.harness.steps import wait_for_text
from emulator.input.typist import type_text
from tests.support.needs import open_roms, program

RETURN, DOWN, HOME, DELETE, RIGHT = b"\r", b"\x11", b"\x13", b"\x14", b"\x1d"
UP, CLEAR, INSERT, LEFT = b"\x91", b"\x93", b"\x94", b"\x9d"


@pytest.fixture
def machine():
    return C64(cpu="fast")


def show(machine, characters):
    for character in characters:
        machine.call(0xFFD2, a=character)


def cursor(machine):
    where = machine.call(0xFFF0, carry=True)
    return where.x, where.y


@pytest.mark.parametrize(
    ("printed", "text", "position"),
    [
        (b"HELLO\rWORLD", "HELLO\nWORLD", (1, 5)),
        (b"A" * 41, "A" * 40 + "\nA", (1, 41)),
        (b"A" * 81, ("A" * 40 + "\n") * 2 + "A", (2, 1)),
        (b"A" * 41 + HOME + RETURN, "A" * 40 + "\nA", (2, 0)),
        (b"ABC" + LEFT + DELETE, "AC", (0, 1)),
        (b"ABC" + LEFT * 2 + INSERT + b"X", "AXBC", (0, 2)),
        (b"A" * 39 + b"BC" + HOME + RIGHT + DELETE, "A" * 38 + "BC", (0, 0)),
        (LEFT + UP + DELETE + b"A", "A", (0, 1)),
        (DOWN + LEFT, "", (0, 39)),
        (DOWN + b"B" + HOME + b"A" * 39 + LEFT + INSERT * 2, "A" * 38 + "\nA\nB", (0, 38)),
        (RIGHT * 41 + DOWN + UP, "", (1, 1)),
        (b"OLD" + CLEAR + b"A", "A", (0, 1)),
        (b'"' + CLEAR + b'"' + RIGHT, '"♥"', (0, 4)),
        (b"\x0eA\xc1", "aA", (0, 2)),
        (b"\x5c\x5e\x5f\xff\xd3", "£↑←π♥", (0, 5)),
    ],
)
def test_printing(machine, printed, text, position):
    show(machine, printed)
    assert machine.screen.text.rstrip() == text
    assert cursor(machine) == position


def test_codes_from_224_repeat_those_from_160(machine):
    show(machine, bytes([*range(160, 191), 13, *range(224, 255)]))
    assert machine.screen.codes[:31] == machine.screen.codes[40:71] == bytes(range(96, 127))


def test_chrout_keeps_the_registers(machine):
    for character in range(256):
        result = machine.call(0xFFD2, a=character, x=12, y=34, carry=True)
        assert (result.a, result.x, result.y, result.carry) == (character, 12, 34, False)


def test_colours_and_reverse_scroll_with_their_text(machine):
    show(machine, b"GONE\r\x1cR\x12\x1eG\rP" + RETURN * 23)
    assert machine.screen.codes[:2] == bytes([18, 7 + 128])
    assert machine.screen.colours[:2] == bytes([2, 5])
    assert machine.screen.codes[40] == 16


def test_a_long_line_scrolls_off_whole(machine):
    show(machine, b"A" * 50 + b"\rB" + RETURN * 23)
    assert machine.screen.lines[0] == "B"
    assert cursor(machine) == (23, 0)


def test_plot_and_the_entries_that_cc65_uses(machine):
    machine.call(0xFFF0, x=24, y=38)
    show(machine, b"Z")
    assert machine.peek(0x400 + 24 * 40 + 38) == 26
    machine.poke_bytes(0xD1, (0x0650).to_bytes(2, "little"))
    machine.call(0xEA24)
    assert machine.peek_word(0xF3) == 0xDA50
    type_text(machine, "QR")
    assert (machine.call(0xE5B4).a, machine.peek(0xC6), machine.peek(0x277)) == (81, 1, 82)
    machine.call(0xE544)
    assert (machine.screen.text.strip(), cursor(machine)) == ("", (0, 0))


def test_it_prints_wherever_the_screen_page_says(machine):
    machine.poke(0x288, 0x3C)
    machine.poke(0xD018, 0xF4)
    show(machine, CLEAR + RETURN * 30 + b"MOVED")
    assert machine.screen.address == 0x3C00
    assert machine.screen.lines[24] == "MOVED"
    assert machine.peek_bytes(0x3FE8, 24) == C64().peek_bytes(0x3FE8, 24)


@pytest.mark.parametrize("seed", range(5))
def test_text_lands_as_it_does_in_open_roms(seed):
    """Open ROMs' editor was written independently, from the same documentation."""
    rng = random.Random(seed)
    glyphs = [code for code in (*range(0x20, 0x80), *range(0xA0, 0xE0)) if code != 0x22]
    controls = b"\x12\x92\x05\x1c\x1e\x1f\x81\x90\x95\x96\x97\x98\x99\x9a\x9b\x9c\x9e\x9f"
    lines = [rng.choices([*glyphs, *controls], k=rng.randrange(40)) for _ in range(40)]
    screens = []
    for roms in (None, open_roms()):
        machine = C64(cpu="fast", roms=roms)
        machine.poke(0xCC, 1)
        show(machine, b"\x05" + CLEAR + b"\r".join(map(bytes, lines)))
        cells = zip(machine.screen.codes, machine.screen.colours, strict=True)
        screens.append([cell if cell[0] != 0x20 else None for cell in cells])
    assert screens[0] == screens[1]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_printed_the_cursor_stays_true_and_on_the_screen(machine, seed):
    rng = random.Random(seed)
    moves = (RETURN + DOWN + UP + LEFT + RIGHT + DELETE + INSERT) * 2 + HOME + b'"'
    around = machine.peek_bytes(0x0334, 0xCC), machine.peek_bytes(0x07E8, 0x100)
    for _ in range(400):
        code = rng.choice(moves) if rng.random() < 0.7 else rng.randrange(256)
        show(machine, [code] * rng.choice([1, 1, 3, 45]))
        row, column = cursor(machine)
        assert row < 25 and column <= machine.peek(0xD5)
        assert machine.peek_word(0xD1) + column == 0x0400 + 40 * row + column % 40
    assert (machine.peek_bytes(0x0334, 0xCC), machine.peek_bytes(0x07E8, 0x100)) == around


READ_A_LINE = """*=$c000
        lda #'?' : jsr $ffd2
        ldy #0
-       jsr $ffcf : sta line,y : iny : cmp #13 : bne -
        sty length
        jsr $ffd2 : lda #'!' : jmp $ffd2
length  !byte 0
line    !fill 90"""


@pytest.mark.parametrize(
    ("typed", "line", "rows"),
    [
        ("HELLO", b"HELLO", 1),
        ("", b"", 1),
        ("AXC{LSHIFT CRSR_RIGHT}{DEL}{LSHIFT DEL}B", b"ABC", 1),
        ('"{CTRL 2}"  ', b'"\x05"', 1),
        ("0123456789" * 5, b"0123456789" * 5, 2),
        ("X" * 39, b"X" * 39, 2),
        ("{CRSR_DOWN}AB", b" AB", 2),
    ],
)
def test_chrin_gives_the_line_as_edited(machine, typed, line, rows):
    machine.load(assemble(READ_A_LINE))
    machine.start()
    type_text(machine, typed + "\n")
    assert machine.peek_bytes("line", machine.peek("length")) == line + b"\r"
    assert machine.screen.lines[rows] == "!"


def test_a_line_that_is_typed_past_its_row_pushes_the_next_down(machine):
    show(machine, DOWN + b"BELOW" + HOME)
    machine.load(assemble(READ_A_LINE))
    machine.start()
    type_text(machine, "A" * 40)
    assert machine.screen.lines[1:3] == ["A", "BELOW"]


def test_cint_puts_the_sprites_back(machine):
    machine.poke_bytes(0xD000, range(1, 18))
    machine.call("CINT")
    assert machine.peek_bytes(0xD000, 17) == bytes(17)


def test_the_cursor_blinks_only_while_chrin_waits(machine):
    machine.load(assemble(READ_A_LINE))
    machine.start()
    seen = set()
    for _ in range(40):
        machine.run(frames=1)
        seen.add(machine.screen.codes[1])
    assert seen == {0x20, 0xA0}
    type_text(machine, "\n")
    machine.run(frames=40)
    assert max(machine.screen.codes) < 0x80


def test_files_on_the_screen_and_their_errors(machine):
    def open_file(number, device):
        machine.call(0xFFBA, a=number, x=device)
        result = machine.call(0xFFC0)
        return result.a if result.carry else None

    assert [open_file(1, 3), open_file(2, 0), open_file(1, 3), open_file(3, 1)] == [
        None,
        None,
        2,
        5,
    ]
    assert machine.call(0xFFB7).a == 0x80
    assert [machine.call(0xFFC9, x=number).a for number in (2, 9)] == [7, 3]
    show(machine, b"ONE\rTWO" + HOME)
    machine.call(0xFFC6, x=1)
    assert bytes(machine.call(0xFFCF).a for _ in range(8)) == b"ONE\rTWO\r"
    machine.call(0xFFCC)
    machine.call(0xFFC3, a=1)
    assert [machine.call(0xFFC6, x=number).carry for number in (1, 2)] == [True, False]
    assert [open_file(number, 3) for number in range(10, 20)] == [None] * 9 + [1]


def test_the_calls_that_describe_the_machine(machine):
    def pair(call, **registers):
        result = machine.call(call, **registers)
        return result.x, result.y

    assert (pair(0xFFED), pair(0xFFF3)) == ((40, 25), (0x00, 0xDC))
    assert (pair(0xFF99, carry=True), pair(0xFF9C, carry=True)) == ((0, 0xA0), (0, 0x08))
    machine.call(0xFF99, x=1, y=0x90)
    assert machine.peek_word(0x283) == 0x9001
    machine.call(0xFF8D, x=0, y=0xC0, carry=True)
    machine.poke(0x0326, 0)
    machine.call(0xFF8A)
    assert machine.peek_bytes(0x314, 32) == machine.peek_bytes(0xC000, 32)


C_PROGRAM = r"""
#include <conio.h>
#include <stdio.h>
int main(void) {
    char name[20], key;
    clrscr(); textcolor(7); gotoxy(5, 3); cprintf("Sum %d", 6 * 7);
    cursor(1);
    key = cgetc();
    cputsxy(0, 5, "Got "); cputc(key);
    printf("\nName? ");
    scanf("%19s", name);
    printf("Hello, %s\n", name);
    return 0;
}
"""


@pytest.mark.parametrize("cpu", ["fast", "py65"])
def test_a_cc65_program_with_conio_and_stdio(tmp_path, cpu):
    (tmp_path / "hello.c").write_text(C_PROGRAM)
    command = [program("cl65"), "-t", "c64", "-O", "-o", "hello.prg", "hello.c"]
    subprocess.run(command, cwd=tmp_path, check=True)
    machine = C64(cpu=cpu)
    machine.load(tmp_path / "hello.prg")
    machine.start()
    assert wait_for_text(machine, "Sum 42", 200_000)
    type_text(machine, "KAd\n")
    machine.run(frames=5)
    assert not machine.running
    assert machine.screen.lines[3:8] == ["     Sum 42", "", "Got K", "Name? Ad", "Hello, Ad"]
    assert machine.screen.colours[3 * 40 + 5] == 7
