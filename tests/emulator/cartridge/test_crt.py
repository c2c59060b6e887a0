"""Reading .crt files."""

import random

import pytest

from emulator.board.cartridge import Cartridge
from emulator.media.crt import CartridgeError, parse_crt
from emulator.media.opening import open_file
from tests.emulator.cartridge.images import EASYFLASH, MAGIC_DESK, OCEAN, crt, marked, written

ONE = [(0, 0x8000, marked(0, 0))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "does not begin with C64 CARTRIDGE"),
        (b"VIC20 CARTRIDGE " + bytes(100), "for the VIC20"),
        (crt(ONE, 1), "type 1, Action Replay V5, which is not modelled"),
        (crt(ONE, 60), "GMod2"),
        (crt(ONE, 999), "type 999, which"),
        (crt(ONE)[:40], "ends inside its header"),
        (crt([]), "holds no ROM"),
        (crt(ONE)[:-5], "ends 5 bytes before the end of bank 0"),
        (crt(ONE * 2), r"too much ROM for \$8000"),
        (crt([(64, 0x8000, b"x")], EASYFLASH), "last is 63"),
        (crt([(0, 0xC000, bytes(0x1000))]), r"4,096 bytes at \$C000"),
        (crt([(0, 0xF000, bytes(0x2000))]), r"8,192 bytes at \$F000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(CartridgeError, match=rf"game\.crt .*{cause}"):
        open_file(written(tmp_path, content))


@pytest.mark.parametrize(
    "content",
    [
        crt(ONE) + b"\x1a" * 48,
        crt(ONE) + b"CHIP\0\0",
        crt([(1, *ONE[0][1:])]),
        crt(ONE, lines="16k"),
        crt(ONE)[:24] + b"\1\1" + crt(ONE)[26:],
        crt(ONE)[:73] + b"\1" + crt(ONE)[74:],
    ],
    ids=["padded", "begun", "bank 1", "16K lines", "no lines", "called RAM"],
)
def test_what_vice_starts_as_an_8k_cartridge_is_one(content):
    assert parse_crt(content) == parse_crt(crt(ONE))


def test_a_bank_that_comes_again_replaces_the_first():
    again = [(0, 0xA000, marked(5, 0))]
    assert parse_crt(crt(ONE + again, MAGIC_DESK)) == parse_crt(crt(again, MAGIC_DESK))


def test_chips_land_in_their_banks_in_any_order_and_the_rest_is_erased():
    rng = random.Random(1)
    for _ in range(20):
        places = rng.sample([(bank, window) for bank in range(64) for window in range(2)], 5)
        chips = [(bank, 0x8000 + 0x2000 * side, marked(bank, side)) for bank, side in places]
        found = parse_crt(crt(chips, EASYFLASH, "ultimax"))
        for window, data in enumerate((found.roml, found.romh)):
            expected = [n | window << 7 if (n, window) in places else 0xFF for n in range(64)]
            assert list(data[::0x2000]) == list(data[0x1FFF::0x2000]) == expected


def test_a_damaged_file_is_refused_or_gives_a_cartridge_that_a_snapshot_would_take():
    rng, refused = random.Random(2), 0
    for _ in range(600):
        chips = [(bank, 0x8000, bytes(16)) for bank in range(rng.randint(1, 3))]
        content = bytearray(crt(chips, rng.choice([0, OCEAN, MAGIC_DESK, EASYFLASH])))
        for _ in range(rng.randint(1, 3)):
            content[rng.randrange(16, len(content))] = rng.choice([0, 1, 0x80, rng.randrange(256)])
        try:
            found = parse_crt(bytes(content[: rng.choice([None, None, rng.randrange(160)])]))
        except CartridgeError:
            refused += 1
            continue
        cartridge = Cartridge()
        cartridge.plug(found.kind, found.wiring, found.roml, found.romh)
        Cartridge().load(cartridge.save())
    assert 100 < refused < 500
