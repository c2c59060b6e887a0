import os
import select
import signal
import subprocess
import sys

import pytest

from asm import assemble
from emulator import C64
from matchbox64.cli.interactive.terminal_keys import TerminalKeys
from matchbox64.views.screen import screen_rows

ECHO = "*=$c000\n- jsr $ffe4 : beq - : jsr $ffd2 : jmp -"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1bOC", "\x1b[D"


def feed(machine, keys, *reads, frames=0):
    for text in [*reads, *[""] * frames]:
        keys.feed(text)
        machine.run(frames=1)


@pytest.fixture
def machine():
    machine = C64(cpu="fast")
    machine.load(assemble(ECHO))
    machine.start()
    return machine


def test_keys_go_through_the_matrix_and_unknown_ones_are_ignored(machine):
    feed(machine, TerminalKeys(machine), f"hellx\x7fo{DOWN}{LEFT}é\x1b[99~!", frames=60)
    assert machine.screen.lines[:2] == ["HELLO", "    !"]


def test_a_held_key_does_not_type_on_after_its_release(machine):
    keys = TerminalKeys(machine)
    feed(machine, keys, *"a" * 90)
    typed = len(machine.screen.lines[0])
    feed(machine, keys, frames=50)
    assert 15 < typed <= len(machine.screen.lines[0]) <= typed + 2


def test_tab_turns_the_arrows_into_a_stick_that_springs_back(machine):
    keys = TerminalKeys(machine)
    feed(machine, keys, "\t\t", DOWN, UP, RIGHT, "`")
    assert (set(machine.stick(1)), set(machine.stick(2))) == (set(), {"up", "right", "fire"})
    feed(machine, keys, frames=10)
    assert not machine.stick(2)


def test_sprites_are_drawn_in_dots_where_the_vic_draws_them():
    c64 = C64(cpu="fast")
    c64.poke_bytes(0x400, b"\x20" * 1000 + bytes(16) + b"\x0d" * 8)
    c64.poke_bytes(0x340, (b"\xff\0\0" * 8).ljust(63, b"\0"))  # a square of one cell
    c64.poke_bytes(0x400 + 40 * 4, b"\x01")
    places = [(24, 50), (24, 50), (44, 58), (20, 82), (336, 246), (64, 66), (104, 50)]
    c64.poke_bytes(0xD000, [each % 256 for place in places for each in place])
    c64.poke_bytes(0xD027, [1, 2, 3, 4, 5, 7, 8])
    bits = {0xD010: 1 << 4, 0xD015: 0x3F, 0xD01B: 1 << 3, 0xD017: 1 << 5, 0xD01D: 1 << 5}
    for register, value in bits.items():
        c64.poke(register, value)
    rows = screen_rows(c64.screen, c64.sprites)
    drawn = {number: row.plain.rstrip() for number, row in enumerate(rows) if row.plain.strip()}
    assert drawn == {0: "⣿", 1: "  ⢸⡇", 2: "     ⣿⣿", 3: "     ⣿⣿", 4: "A", 24: " " * 39 + "⣤"}
    assert rows[0].spans[0].style.color.name == "#ffffff"
    window = c64.screen.pixels()[35:235, 32:352]
    touched = (window != c64.screen.display().backgrounds[0]).reshape(25, 8, 40, 8).any((1, 3))
    assert touched.tolist() == [[each != " " for each in row.plain] for row in rows]


def test_a_real_terminal_shows_what_is_typed_and_is_put_back(tmp_path):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    (tmp_path / "echo.asm").write_text(ECHO)
    ours, theirs = pty.openpty()
    settings = termios.tcgetattr(theirs)
    command = [sys.executable, "-c", "from matchbox64.cli.app import main; main()", "run", "--live"]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)

    def expect(text):
        seen = b""
        while text not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)

    with subprocess.Popen([*command, tmp_path / "echo.asm"], env=environment, **streams) as process:
        try:
            expect(b"Ctrl-C")
            os.write(ours, b"live")
            expect(b"LIVE")
            process.send_signal(signal.SIGINT)
            expect(b"Still running")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert termios.tcgetattr(theirs) == settings
    os.close(ours)
    os.close(theirs)
