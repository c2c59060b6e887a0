import contextlib
import struct
import subprocess
from functools import reduce
from operator import xor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm.program import ProgramError
from emulator import C64
from emulator.media.archives import programs_in_t64
from emulator.media.disk.disk import Disk
from emulator.media.opening import load_program, open_bytes
from tests.emulator.disk.test_machine import Kernal
from tests.support import needs

P00 = b"C64File\0" + b"NAME".ljust(18, b"\0")


def t64(end=0xC003, offset=128, kind=1, data=b"abc"):
    header = b"C64S tape image file".ljust(32, b"\0") + struct.pack("<3H26x", 0x100, 2, 1)
    entry = struct.pack("<BBHH2xI4x16s", kind, 0x82, 0xC000, end, offset, b"NAME".ljust(16))
    return header + entry + bytes(32) + data


def tap(*prgs, spoilt=(False, False)):
    """As SAVE records them: a header and then the bytes, each twice."""

    def pulses(byte):
        bits = [byte >> place & 1 for place in range(8)] + [~byte.bit_count() & 1]
        return b"\x56\x42" + b"".join(b"\x42\x30" if bit else b"\x30\x42" for bit in bits)

    def copies(data, spoilt=(False, False)):
        for top, is_spoilt in zip((0x89, 0x09), spoilt, strict=True):
            block = [*range(top, top - 9, -1), *data, reduce(xor, data) ^ is_spoilt]
            yield b"\x30" * (6000 if top > 9 else 79) + b"".join(map(pulses, block)) + b"\x56\x30"
        yield b"\x30" * 78 + b"\0\0\0\x05"

    body = b""
    for number, prg in enumerate(prgs):
        end = int.from_bytes(prg[:2], "little") + len(prg) - 2
        header = struct.pack("<B2sH", 3, prg[:2], end) + (b"PART %d" % number).ljust(187)
        body += b"".join([*copies(header), *copies(prg[2:], spoilt)])
    return b"C64-TAPE-RAW" + struct.pack("<B3xI", 1, len(body)) + body


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.p00", P00 + b"\0\xc0abc"),
        ("x.T64", t64()),
        ("x.t64", t64(data=b"abc and padding")),
        *(("x.t64", t64(end=end)) for end in (0xC3C6, 0xC010, 0x1000, 0)),
        ("x.t64", t64(offset=96)[:96] + b"abc"),
        ("x.tap", tap(b"\0\xc0abc")),
        ("x.tap", tap(b"\0\xc0abc", spoilt=[True, False])),
    ],
    ids=range(10),
)
def test_the_program_inside(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert load_program(tmp_path / name).to_prg() == b"\0\xc0abc"


def test_c1541_finds_the_same_programs_whatever_their_end_addresses_say(tmp_path):
    second = struct.pack("<BBHH2xI4x16s", 1, 0x82, 0x1000, 0x1002, 132, b"MORE".ljust(16))
    two = t64(end=0xC002, data=b"abcdefg").replace(b"\2\0\1\0", b"\2\0\2\0")
    (tmp_path / "x.t64").write_bytes(two := two[:96] + second + two[128:])
    steps = ["-format", "x,01", "d64", "x.d64", "-tape", "x.t64"]
    subprocess.run([needs.program("c1541"), *steps], cwd=tmp_path, check=True, capture_output=True)
    opened, theirs = open_bytes("x.t64", two), dict(Disk.open(tmp_path / "x.d64"))
    assert (opened.program.to_prg(), dict(opened.disk)) == (theirs["name"], theirs)


def test_the_later_programs_of_a_tape_are_on_the_disk():
    parts = {"part 0": b"\0\xc0abc", "part 1": b"\0\x10de"}
    assert dict(open_bytes("x", tap(*parts.values())).disk) == parts


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("x.p00", b"\0\xc0abc", "does not begin with C64File"),
        ("x.p00", P00[:20], "within its header"),
        ("x.p00", P00 + b"\0", "too short"),
        ("x.t64", bytes(200), "signature"),
        ("x.t64", t64()[:50], "within its header"),
        ("x.t64", t64()[:100], "within its directory"),
        ("x.tap", tap(b"\0\xc0abc", spoilt=[True, True]), "neither copy"),
        ("x.tap", tap(b"\0\xc0abc") + b"\x1a\x28" * 8000, "turbo loader"),
        ("x.t64", t64(kind=0), "holds no program"),
        ("x.t64", t64(offset=5000), "at byte 5,000"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_damage_is_named(name, content, cause, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ProgramError, match=cause):
        load_program(tmp_path / name)


@given(st.dictionaries(st.integers(32, 130), st.integers(0, 255)), st.integers(0, 131))
def test_only_our_own_error_comes_out(changes, size):
    content = bytes(changes.get(index, byte) for index, byte in enumerate(t64()))[:size]
    with contextlib.suppress(ProgramError):
        assert programs_in_t64(content, "x")[0][1][2:] in content


@pytest.mark.parametrize("roms", [lambda: None, needs.open_roms], ids=["ours", "Open ROMs"])
def test_a_program_loads_the_next_from_device_1_even_after_a_restore(roms):
    c64 = C64(roms=roms())
    c64.load(open_bytes("x", tap(*(bytes([0, 0xC0, number]) for number in range(4)))))
    for name, expected in (b"", 1), (b"PART 3", 3):
        c64.restore(c64.snapshot())
        result = Kernal(c64).name(name, secondary=1, device=1).load(0)
        assert (result.carry, result.x, c64.peek(0xC000)) == (False, 1, expected)
