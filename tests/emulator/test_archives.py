import contextlib
import struct
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm.program import ProgramError
from emulator.media.archives import prg_in_t64
from emulator.media.opening import load_program
from tests.support import needs

P00 = b"C64File\0" + b"NAME".ljust(18, b"\0")


def t64(end=0xC003, offset=128, kind=1, data=b"abc"):
    header = b"C64S tape image file".ljust(32, b"\0") + struct.pack("<3H26x", 0x100, 2, 1)
    entry = struct.pack("<BBHH2xI4x16s", kind, 0x82, 0xC000, end, offset, b"NAME".ljust(16))
    return header + entry + bytes(32) + data


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.p00", P00 + b"\0\xc0abc"),
        ("x.T64", t64()),
        ("x.t64", t64(data=b"abc and padding")),
        ("x.t64", t64(end=0xC3C6)),
    ],
    ids=range(4),
)
def test_the_program_inside(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert load_program(tmp_path / name).to_prg() == b"\0\xc0abc"


def test_c1541_finds_the_same_program(tmp_path):
    (tmp_path / "x.t64").write_bytes(t64())
    steps = ["-format", "x,01", "d64", "x.d64", "-tape", "x.t64", "-read", "name", "x.prg"]
    subprocess.run([needs.program("c1541"), *steps], cwd=tmp_path, check=True, capture_output=True)
    assert load_program(tmp_path / "x.t64").to_prg() == (tmp_path / "x.prg").read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("x.p00", b"\0\xc0abc", "does not begin with C64File"),
        ("x.p00", P00[:20], "within its header"),
        ("x.p00", P00 + b"\0", "too short"),
        ("x.t64", bytes(200), "signature"),
        ("x.t64", t64()[:50], "within its header"),
        ("x.t64", t64()[:100], "within its directory"),
        ("x.t64", t64(kind=0), "holds no program"),
        ("x.t64", t64(offset=5000), "at byte 5,000"),
        ("x.t64", t64(end=0x1000), r"from \$C000 to \$1000"),
        ("x.t64", t64(end=0xC010), "3 of its program's 16 bytes"),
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
        assert prg_in_t64(content, "x")[2:] in content
