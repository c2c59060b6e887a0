"""The readers of scores, and the search that finds one."""

import random

import pytest

from emulator import C64
from emulator.tools.ram_search import RamSearch
from emulator.tools.scores import BCD, Binary, Digits, Equals, OnScreen
from matchbox64_common.errors import InputError
from tests.emulator.scoring import GAME, POINTS, earn, playing

AT = 0xC000


@pytest.mark.parametrize(
    ("reader", "data", "number"),
    [
        (Binary(AT), "fe", 254),
        (Binary(AT, 2), "3412", 0x1234),
        (Binary(AT, 2, "big"), "3412", 0x3412),
        (BCD(AT, 3), "012590", 12590),
        (BCD(AT, 2, "little"), "9025", 2590),
        (BCD(AT, 2), "1a00", None),
        (Digits(AT, 3), "010009", 109),
        (Digits(AT, 3, "little"), "010009", 901),
        (Digits(AT, 2), "010a", None),
        (Digits(AT, 2), "2001", None),
        (Digits(AT, 4, zero=0x30), "20313220", 12),
        (Digits(AT, 3, zero=0x30), "312032", None),
        (Digits(AT, 2, zero=0x30), "2020", None),
        (Digits(AT, 3, zero=0xB0), "a0b7b0", 70),
        (Digits(AT, 2, zero=0x1B), "2020", 55),
    ],
)
def test_readers(reader, data, number):
    c64 = C64("fast")
    c64.poke_bytes(AT, bytes.fromhex(data))
    assert reader(c64) == number
    assert eval(repr(reader)) == reader


def test_readers_see_the_ram_beneath_a_rom_and_follow_the_screen():
    c64 = C64("fast")
    c64.poke(0xE000, 0x42)
    assert BCD(0xE000)(c64) == 42
    c64.poke_bytes(0x0400 + 40 + 37, b"123")
    c64.poke_bytes(0x0C00 + 40 + 37, b"\xa0\xb4\xb5")
    assert OnScreen(1, 37, 3)(c64) == 123
    c64.poke(0xD018, 0x34)
    assert OnScreen(1, 37, 3)(c64) == 45


@pytest.mark.parametrize(
    "make",
    [
        lambda: BCD(AT, 0),
        lambda: BCD(AT, 2, "middle"),
        lambda: Digits(AT, 2, zero=250),
        lambda: OnScreen(25, 0, 1),
        lambda: OnScreen(0, 38, 3),
    ],
)
def test_impossible_readers_are_refused(make):
    with pytest.raises(InputError):
        make()


def test_a_score_is_found_by_its_rises_though_its_low_bytes_wrap():
    c64 = playing()
    search = RamSearch(c64)
    for frames in 2, 0, 5, 0, 23, 1:
        earn(c64, frames)
        c64.run(3)
        search.keep("rose" if frames else "stayed")
    labels = GAME.labels
    assert {each.reader: each.values[-1] for each in search.found()} == dict.fromkeys(
        [
            Binary(labels["binary"], 2),
            BCD(labels["bcd"] + 1, 2),
            Digits(labels["digits"] + 2, 4),
            Digits(0x045A, 6, zero=0x30),
        ],
        31 * POINTS,
    )
    search.keep("001085")
    wider = {BCD(labels["bcd"], 3), Digits(labels["digits"], 6)}
    assert wider < {each.reader for each in search.found()}


def test_lives_are_found_by_their_value_and_their_fall():
    c64 = playing()
    search = RamSearch(c64)
    search.keep(3)
    assert Binary(GAME.labels["lives"]) in [each.reader for each in search.found()]
    c64.joystick(2, "down")
    c64.run(1)
    search.keep("fell")
    [found] = search.found()
    assert (found.reader, found.values) == (Binary(GAME.labels["lives"]), (3, 3, 2))


def test_lives_are_one_byte_and_may_fall_below_zero():
    c64 = C64("fast", ram="2K")
    search = RamSearch(c64)
    for lives, told in (2, "changed"), (2, "2"), (0, "fell"), (0xFF, "fell"):
        c64.poke(0x02C1, lives)
        search.keep(told)
        assert [each.reader for each in search.found()] == [Binary(0x02C1)]


def test_the_end_of_a_game_is_found():
    c64 = C64("fast", ram="2K")
    search = RamSearch(c64)
    moments = [("playing", 2, 7), ("over", 0xFF, 8), ("playing", 1, 9), ("over", 0xFF, 10)]
    for told, state, clock in moments:
        c64.poke(0x02C1, state)
        c64.poke(0x02D0, clock)
        c64.poke(0x01FC, int(told == "over"))  # a return address
        c64.poke_bytes(0x0200, b"GAME OVER" if told == "over" else bytes(9))
        search.keep(told)
    flag, *text = search.found()
    assert (flag.reader, flag.values) == (Equals(Binary(0x02C1), 0xFF), (0, 2, 0xFF, 1, 0xFF))
    assert len(text) == 9
    assert eval(repr(flag.reader))(c64)
    c64.poke(0x02C1, 1)
    assert not flag.reader(c64)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reader", "write"),
    [
        (Binary(AT, 3), lambda n: n.to_bytes(3, "little")),
        (Binary(AT, 3, "big"), lambda n: n.to_bytes(3, "big")),
        (BCD(AT, 3, "little"), lambda n: bytes.fromhex(f"{n:06}")[::-1]),
        (Digits(AT, 6, "little"), lambda n: bytes(map(int, f"{n:06}"))[::-1]),
        (Digits(AT, 6, zero=0x30), lambda n: b"%6d" % n),
        (Digits(AT, 6, zero=0xB0), lambda n: bytes(code | 0x80 for code in b"%-6d" % n)),
        (Binary(0xFFFD, 3), lambda n: n.to_bytes(3, "little")),
    ],
)
def test_each_way_of_keeping_a_number_is_found_among_noise(reader, write):
    c64, noise, search, before = C64("fast"), random.Random(1), None, 7
    for number in 7, 95, 95, 1_203, 68_000, 704_561:
        c64.poke_bytes(AT - 0x1000, noise.randbytes(0x2000))
        c64.poke_bytes(reader.where, write(number))
        search = search or RamSearch(c64)
        search.keep("rose" if number > before else "stayed")
        before = number
    [found] = search.found()
    assert (found.reader, found.values) == (reader, (7, 95, 95, 1_203, 68_000, 704_561))
    assert reader(c64) == 704_561


@pytest.mark.parametrize(
    "what", [(), ("grew",), (-1,), (10**8,), (1.5,), ("$10",), ([],), ("over", 1)]
)
def test_a_search_refuses_what_it_cannot_look_for(what):
    with pytest.raises(InputError, match=r"rose, fell, stayed or changed|from 0 to 99,999,999"):
        RamSearch(C64("fast", ram="2K")).keep(*what)
