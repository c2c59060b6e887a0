"""The KERNAL's interrupt path and key scan, against the stock one's documented behaviour."""

from string import ascii_uppercase

import pytest

import roms
from asm import assemble
from emulator import C64, CYCLES_PER_FRAME, DIRECTIONS, KEYS, MissingRomError
from emulator.input.typist import type_text
from tests.support.needs import open_roms
from tests.support.vice import Hold, run_in_vice, taps

JIFFY = 16_422
MODIFIER_KEYS = ("LSHIFT", "RSHIFT", "COMMODORE", "CTRL")


@pytest.fixture
def machine():
    return C64(cpu="fast")


def buffered(machine):
    return machine.peek_bytes(0x277, machine.peek(0xC6))


def scan(machine, times=1):
    for _ in range(times):
        machine.call(0xFF9F)


def test_it_fills_the_rom_and_boots_quickly_in_16k():
    kernal = roms.build("kernal")
    assert (kernal.origin, len(kernal.data)) == (0xE000, 8192)
    machine = C64(ram="16K")
    assert machine.cycles < 40_000
    assert machine.screen.text == "\n" * 24
    assert machine.peek_word(0x314) == 0xEA31


@pytest.mark.parametrize(
    ("direction", "typed", "scan_code", "modifiers"),
    [
        ("up", b"", 0x40, 0),
        ("down", b"\x5f", 0x39, 0),
        ("left", b"\x1d", 0x32, 4),
        ("right", b"\x32", 0x3B, 0),
        ("fire", b"\xa0", 0x3C, 1),
    ],
)
def test_what_joystick_1_types(machine, direction, typed, scan_code, modifiers):
    machine.joystick(1, direction)
    machine.run(frames=2)
    assert buffered(machine) == typed
    assert (machine.peek(0xCB), machine.peek(0x28D)) == (scan_code, modifiers)


def test_in_vice_too_the_wiring_makes_it_type(tmp_path):
    (tmp_path / "kernal").write_bytes(roms.build("kernal").data)
    # Whole jiffies keep every change between two scans. One within a scan may type another key.
    frames = 5 * JIFFY / CYCLES_PER_FRAME
    sticks = [Hold(frames, joy1=held) for way in DIRECTIONS for held in ([way], [])]
    run = run_in_vice(
        b"\x01\x08\0", tmp_path, script=sticks + taps("A"), options=["-kernal", "./kernal"]
    )
    assert run.memory[0x277 : 0x277 + run.memory[0xC6]] == b"\x5f\x1d\x32\xa0A"


def test_joystick_1_up_blocks_the_keys(machine):
    machine.joystick(1, "up")
    type_text(machine, "HELLO")
    assert buffered(machine) == b""


def test_every_key_gives_its_scan_code_and_the_last_one_wins(machine):
    for code, key in enumerate(KEYS):
        if key not in MODIFIER_KEYS:
            machine.press("DEL", key)
            scan(machine)
            assert (machine.peek(0xCB), machine.peek(0xC5)) == (code, code)
            machine.release_all()
            assert machine.peek(0xDC00) == 0x7F


def test_the_scan_costs_about_what_the_stock_one_does(machine):
    assert machine.call(0xFF9F).cycles == 62
    machine.press("A")
    assert 1_000 < machine.call(0xFF9F).cycles <= 1_463


@pytest.mark.parametrize("modifier", [(), ("LSHIFT",), ("COMMODORE",), ("CTRL",)])
def test_keys_decode_as_in_open_roms(modifier):
    def typed(machine, key):
        machine.release_all()
        machine.call(0xFF9F)
        machine.poke(0xC6, 0)
        machine.press(*modifier, key)
        scan(machine, 2)
        return buffered(machine)

    ours, theirs = C64(cpu="fast"), C64(cpu="fast", roms=open_roms())
    # Open ROMs give other codes than the stock ROM for these.
    differing = {"LSHIFT": f"0{ascii_uppercase}", "COMMODORE": "9", "CTRL": "@"}.get(
        "".join(modifier), ""
    )
    keys = [key for key in KEYS if key not in (*MODIFIER_KEYS, *differing)]
    assert {key: typed(ours, key) for key in keys} == {key: typed(theirs, key) for key in keys}


def test_shifted_letters_are_193_to_218(machine):
    for code, letter in enumerate(ascii_uppercase, 193):
        type_text(machine, f"{{LSHIFT {letter}}}")
        assert machine.call(0xFFE4).a == code


def test_the_buffer_holds_ten_and_getin_empties_it_in_order(machine):
    type_text(machine, "ABCDEFGHIJKL")
    assert bytes(machine.call(0xFFE4).a for _ in range(11)) == b"ABCDEFGHIJ\0"
    assert machine.call(0xFFE4).zero


@pytest.mark.parametrize(
    ("mode", "key", "repeats"),
    [
        (0, "SPACE", True),
        (0, "DEL", True),
        (0, "A", False),
        (0x80, "A", True),
        (0x40, "DEL", False),
    ],
)
def test_key_repeat(machine, mode, key, repeats):
    machine.poke(0x28A, mode)
    machine.press(key)
    typed_at = []
    for count in range(30):
        scan(machine)
        typed_at += [count] * machine.peek(0xC6)
        machine.poke(0xC6, 0)
    assert typed_at == ([0, 19, 23, 27] if repeats else [0])


def test_repeats_do_not_pile_up(machine):
    machine.press("SPACE")
    scan(machine, 60)
    assert buffered(machine) == b" "


def test_shift_and_commodore_change_the_character_set_once_unless_locked(machine):
    machine.press("LSHIFT", "COMMODORE")
    scan(machine, 4)
    assert machine.screen.lower_case
    machine.release_all()
    machine.call(0xFFD2, a=0x08)
    scan(machine)
    machine.press("LSHIFT", "COMMODORE")
    scan(machine)
    assert machine.screen.lower_case


@pytest.mark.parametrize(
    ("keys", "stops"), [(["STOP"], True), (["STOP", "LSHIFT"], False), ([], False)]
)
def test_stop(machine, keys, stops):
    machine.press(*keys)
    machine.run(frames=2)
    assert machine.call(0xFFE1).zero == stops
    assert buffered(machine) == (b"\x83" if len(keys) == 2 else b"")


def test_the_clock_counts_sixty_a_second_and_wraps_after_a_day(machine):
    machine.call(0xFFDB, a=0xFF, x=0xFF, y=0)
    machine.run(cycles=60 * JIFFY)
    assert int.from_bytes(machine.peek_bytes(0xA0, 3)) == 0xFFFF + 60
    machine.poke_bytes(0xA0, (24 * 3600 * 60).to_bytes(3))
    machine.call(0xFFEA)
    time = machine.call(0xFFDE)
    assert (time.a, time.x, time.y) == (0, 0, 0)


@pytest.mark.parametrize(
    ("leave", "ticks"), [("jmp $ea31", 10), ("jmp $ea7e", 0), ("lda $dc0d : jmp $ea81", 0)]
)
def test_a_handler_can_leave_three_ways(machine, leave, ticks):
    source = f"""*=$c000
        sei : lda #<handler : sta $0314 : lda #>handler : sta $0315 : cli
        lda #1 : ldx #2 : ldy #3
forever jmp forever
handler inc count : ldx #0 : ldy #0 : {leave}
count   !byte 0"""
    machine.load(assemble(source))
    machine.start()
    before = machine.peek(0xA2)
    machine.run(cycles=10 * JIFFY)
    machine.run(until="forever")
    assert (machine.peek("count"), machine.peek(0xA2) - before) == (10, ticks)
    assert (machine.registers.a, machine.registers.x, machine.registers.y) == (1, 2, 3)


@pytest.mark.parametrize(("held", "abandoned"), [([], False), (["STOP"], True)])
def test_restore_abandons_the_program_only_with_stop(machine, held, abandoned):
    machine.load(assemble("*=$c000\n lda #1 : sta $0400\nforever jmp forever"))
    machine.start()
    machine.press(*held)
    machine.run(frames=2)
    machine.press("RESTORE")
    machine.run(frames=3)
    assert machine.screen.lines[0] == ("" if abandoned else "A")
    assert (machine.run(frames=1, until="forever").reason == "limit") == abandoned


@pytest.mark.parametrize("address", [0xE097, 0xED40, 0xFCCA, 0xBDDD])
def test_a_call_that_it_lacks_is_an_error(machine, address):
    with pytest.raises(MissingRomError, match=f"{address:04X}"):
        machine.call(address)
