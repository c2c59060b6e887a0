import contextlib
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm.prg import parse_prg
from asm.program import ProgramError
from emulator.media.opening import load_program
from matchbox64_common.errors import InputError
from tests.support import needs


def basic(*lines):
    return b"\1\x08" + b"".join(b"\x0b\x08\x0a\0" + line + b"\0" for line in lines) + b"\0\0"


@pytest.mark.parametrize(
    ("content", "entry"),
    [
        (basic(b"\x9e2061"), 2061),
        (basic(b"\x9e (2064) :\x8f HELLO"), 2064),
        (basic(b"\x8f \x9e1", b'\x99"\x9e2"', b"\x9753280,0:\x9e 49152"), 49152),
        (basic(b"\x9e2000\xaa61"), None),
        (basic(b"\x9e99999"), None),
        (basic(b"\x991") + b"\1\1\1\1\x9e2061\0", None),
        (b"\0\xc0" + basic(b"\x9e2061")[2:], None),
    ],
)
def test_the_sys_line(content, entry):
    assert parse_prg(content).entry == entry


def test_a_program_from_cc65(tmp_path):
    (tmp_path / "x.c").write_text("int main(void) { return 0; }")
    command = [needs.program("cl65"), "-t", "c64", "-Ln", "x.lbl", "-o", "x.prg", "x.c"]
    subprocess.run(command, cwd=tmp_path, check=True)
    program = load_program(tmp_path / "x.prg", labels=tmp_path / "x.lbl")
    assert (program.origin, program.entry) == (0x0801, 2061)
    assert program.origin < program.labels["_main"] < program.end


@pytest.mark.parametrize(
    ("name", "content", "address", "origin", "data"),
    [
        ("x.prg", b"\0\xc0\x60", None, 0xC000, b"\x60"),
        ("X.PRG", b"\xff\xff\x60", None, 0xFFFF, b"\x60"),
        ("x.o", b"\0\xc0\x60", None, 0xC000, b"\x60"),
        ("x.prg", b"\0\xc0\x60", 0x1000, 0x1000, b"\x60"),
        ("x.bin", b"\0\xc0\x60", 0x1000, 0x1000, b"\0\xc0\x60"),
        ("X.ASM", b"* = $c000\n rts", None, 0xC000, b"\x60"),
        ("x.6502", b"* = $c000\n rts", None, 0xC000, b"\x60"),
    ],
)
def test_kinds_of_file(name, content, address, origin, data, tmp_path):
    (tmp_path / name).write_bytes(content)
    program = load_program(tmp_path / name, address=address)
    assert (program.origin, program.data) == (origin, data)
    assert program.segments == (range(origin, origin + len(data)),)


@pytest.mark.parametrize(
    ("name", "content", "address", "reason"),
    [
        ("x.prg", b"", None, "too short"),
        ("x.prg", b"\1", None, "too short"),
        ("x.prg", b"\1\x08", None, "too short"),
        ("x.prg", b"\xff\xff\1\2", None, r"runs past \$FFFF"),
        ("x.prg", bytes(70_000), None, r"runs past \$FFFF"),
        ("x.bin", b"\1\2", 0xFFFF, r"runs past \$FFFF"),
        ("x.bin", b"\1", -1, "not between"),
        ("x.bin", b"", 0x1000, "empty"),
        ("x.bin", b"\1\2\3", None, "give its address"),
        ("x.asm", b"* = 0", 0x1000, "sets its own address"),
        ("x.d64", bytes(10), None, "disk image"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_refusals(name, content, address, reason, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=reason):
        load_program(tmp_path / name, address=address)


def test_a_missing_file_or_a_folder(tmp_path):
    for path, reason in (tmp_path / "x.prg", "there is no file"), (tmp_path, "is a folder"):
        with pytest.raises(InputError, match=reason):
            load_program(path)


@given(st.binary() | st.binary().map(b"\1\x08".__add__) | st.binary().map(basic))
def test_only_our_own_error_comes_out(content):
    with contextlib.suppress(ProgramError):
        assert parse_prg(content).to_prg() == content
