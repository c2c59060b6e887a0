"""One C program, linked with cc65's own joystick driver and with ours."""

import subprocess

import pytest

from emulator import C64, DIRECTIONS, KEYS
from emulator.joystick import Switches
from emulator.media.opening import load_program
from roms.reader import export_reader
from tests.support import needs
from tests.support.vice import Hold, run_in_vice

GAME = """
#include <cbm.h>
#include <conio.h>
#include <joystick.h>

unsigned char stick1, stick2, sticks, quit, typed[200], typed_count, moves[200], move_count;

int main(void) {
    unsigned char now;
    joy_install(joy_static_stddrv);
    joy_install(joy_static_stddrv);
    sticks = joy_count();
    while (!quit) {
        now = joy_read(JOY_1);
        if (now && now != stick1) moves[move_count++] = now;
        stick1 = now;
        stick2 = joy_read(JOY_2);
        if (kbhit()) typed[typed_count++] = cgetc();
    }
    if (quit == 2) joy_uninstall();
    return 0;
}
"""
TYPIST = """
#include <conio.h>
#include <joystick.h>
#include "demux.h"

unsigned char typed[200], typed_count;

int main(void) {
    joy_install(demux_joy);
    while (typed_count < sizeof typed) {
        typed[typed_count] = cgetc();
        ++typed_count;
    }
    return 0;
}
"""
EVERY_NAME = """
#include "demux.h"

unsigned char seen[11];

int main(void) {
    demux_ports_in_use = 1;
    demux_read();
    demux_find_pressed();
    seen[0] = demux_joy1; seen[1] = demux_joy1_unsure; seen[2] = demux_joy1_pressed;
    seen[3] = demux_joy2; seen[4] = demux_joy2_unsure; seen[5] = demux_joy2_pressed;
    seen[6] = DEMUX_KEY(demux_keys, 9); seen[7] = DEMUX_KEY(demux_keys_unsure, 9);
    seen[8] = DEMUX_KEY(demux_keys_pressed, 9);
    seen[9] = demux_get_key(); seen[10] = demux_get_key();
    return 0;
}
"""
FIVE_KEYS = {"1": 1, "LEFT_ARROW": 2, "CTRL": 4, "2": 8, "SPACE": 16}
KEY_DECODE_VECTOR = 0x028F


def build(folder, source, *, reader=True, helpers=()):
    exported = export_reader("c", helpers=helpers)
    for name, text in {
        "game.c": source,
        "demux.s": exported.text,
        "demux.h": exported.header,
    }.items():
        (folder / name).write_text(text)
    command = [needs.program("cl65"), "-t", "c64", "-O", "-Ln", "game.lbl", "-o", "game.prg"]
    subprocess.run([*command, "game.c", *["demux.s"] * reader], cwd=folder, check=True)
    return load_program(folder / "game.prg", labels=folder / "game.lbl")


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stock"), GAME, reader=False)


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    return build(tmp_path_factory.mktemp("mended"), GAME)


def started(program):
    c64 = C64("fast")
    c64.load(program)
    c64.start()
    c64.run(frames=2)
    return c64


def hold(c64, *keys, frames=2, **sticks):
    c64.set_input(*Switches.named(*keys, **sticks))
    c64.run(frames=frames)


def typed(c64):
    return c64.peek_bytes("_typed", c64.peek("_typed_count"))


def keys_that_move(program):
    c64, found = started(program), {}
    for key in KEYS:
        hold(c64, key, frames=1)
        found[key] = c64.peek("_stick1") | c64.peek("_stick2")
    return {key: move for key, move in found.items() if move}


def typed_by_stick_1(program):
    c64 = started(program)
    for bit, direction in enumerate(DIRECTIONS):
        hold(c64, joy1=direction)
        assert (c64.peek("_stick1"), c64.peek("_stick2")) == (1 << bit, 0)
        hold(c64)
    return typed(c64)


def test_five_keys_move_stick_1_only_with_the_stock_driver(stock, mended):
    assert keys_that_move(stock) == FIVE_KEYS
    assert keys_that_move(mended) == {}


def test_stick_1_types_only_with_the_stock_driver(stock, mended):
    assert typed_by_stick_1(stock) != b""
    assert typed_by_stick_1(mended) == b""


def test_both_sticks_are_read_at_once(mended):
    c64 = started(mended)
    hold(c64, joy1=["up", "fire"], joy2=["up", "left"])
    assert [c64.peek(name) for name in ("_stick1", "_stick2", "_sticks")] == [17, 5, 2]
    assert typed(c64) == b""


@pytest.mark.slow
@pytest.mark.parametrize("modifier", ["", "LSHIFT", "RSHIFT", "COMMODORE", "CTRL"])
def test_with_no_stick_typing_and_repeat_are_the_kernals(stock, mended, modifier):
    machines = started(stock), started(mended)
    for c64 in machines:
        for key in KEYS:
            hold(c64, key, *filter(None, [modifier]))
        hold(c64, "SPACE", frames=25)
        hold(c64)
    assert typed(machines[0]) == typed(machines[1]) != b""


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_typing_goes_on_while_stick_1_is_held(mended, direction):
    c64 = started(mended)
    for keys in (["O"], ["LSHIFT", "K"], ["SPACE"]):
        hold(c64, *keys, joy1=direction)
    hold(c64, "SPACE", joy1=direction, frames=30)
    assert typed(c64).startswith(b"O\xcb   ") and set(typed(c64)[2:]) == {32}


@pytest.mark.parametrize(("ports", "expected"), [(3, b""), (1, b"A")])
def test_a_key_on_the_sticks_own_line_is_typed_only_with_one_port_in_use(mended, ports, expected):
    c64 = started(mended)
    c64.poke("_demux_ports_in_use", ports)
    hold(c64, "A", joy1="left")
    assert typed(c64) == expected


def test_a_key_let_go_unseen_is_not_typed_again_when_it_becomes_unsure(tmp_path):
    c64 = started(build(tmp_path, TYPIST))
    hold(c64, "W")
    hold(c64)
    hold(c64, joy1="down", joy2="down")
    assert typed(c64) == b"W"


def test_run_stop_is_still_seen(mended):
    c64 = started(mended)
    hold(c64, "STOP")
    assert c64.peek(0x91) == 0x7F


@pytest.mark.parametrize("how", [1, 2], ids=["by exit", "by joy_uninstall"])
def test_the_key_scan_is_given_back(mended, how):
    c64 = started(mended)
    original = C64("fast").peek_word(KEY_DECODE_VECTOR)
    assert c64.peek_word(KEY_DECODE_VECTOR) != original
    c64.poke("_quit", how)
    assert c64.run(until_return=True).reason == "returned"
    assert c64.peek_word(KEY_DECODE_VECTOR) == original


def test_every_name_in_the_header_links_and_means_what_it_says(tmp_path):
    c64 = C64("fast")
    c64.load(build(tmp_path, EVERY_NAME, helpers=["petscii"]))
    c64.set_input(*Switches.named("W", joy1="down"))
    c64.start()
    c64.run(until_return=True)
    assert list(c64.peek_bytes("_seen", 11)) == [2, 0, 2, 0, 0, 0, 2, 0, 2, ord("W"), 0]


@pytest.mark.slow
def test_in_vice_only_the_stock_driver_takes_keys_for_moves(tmp_path):
    source = GAME.replace("cgetc", "cbm_k_getin")  # Open ROMs lack the entry that cgetc calls
    steps = [Hold(5, keys=[key]) for key in FIVE_KEYS] + [Hold(5, joy1=[way]) for way in DIRECTIONS]
    script = [Hold(20), *(each for step in steps for each in (step, Hold(5)))]

    def moves_and_typing(reader):
        program = build(tmp_path, source, reader=reader)
        memory, at = run_in_vice(program.to_prg(), tmp_path, script=script).memory, program.symbols
        moves = memory[at["_moves"] :][: memory[at["_move_count"]]]
        return list(moves), memory[at["_typed"] :][: memory[at["_typed_count"]]]

    assert moves_and_typing(reader=False)[0] == [1, 2, 4, 8, 16] * 2
    assert moves_and_typing(reader=True) == ([1, 2, 4, 8, 16], b"1_2 ")
