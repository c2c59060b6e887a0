import contextlib
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm import read_labels
from asm.label_lists import names_in_list
from asm.names import MAX_LABEL_FILE_BYTES, LabelError, addresses_among
from matchbox64_common.errors import InputError
from tests.support import needs

ACME_SOURCE = """
* = $c000
minus = -1
half = 0.5
wide = $00fb
text = "a"
start jmp later
later rts
"""
CA65_SOURCE = """
.export start
.macro pause
    .local again
again: bne again
.endmacro
.code
start: nop
@cheap: bne @cheap
    pause
later: rts
"""
TASS_SOURCE = """
* = $c000
count = 10
mask = %101
minus = -1
half = 0.5
text = "a=b"
list = [1, 2]
start .proc
    ldx #count
loop bne loop
    .pend
later jsr start
"""


def labels_from(folder, source, *commands):
    (folder / "x.s").write_text(source)
    for command in commands:
        name, *arguments = command.split()
        subprocess.run(
            [needs.program(name), *arguments], cwd=folder, check=True, capture_output=True
        )
    return read_labels(folder / "labels")


@pytest.mark.parametrize("flag", ["-l", "--vicelabels"])
def test_acme(flag, tmp_path):
    symbols = labels_from(tmp_path, ACME_SOURCE, f"acme -o x.o {flag} labels x.s")
    assert symbols == {"minus": -1, "wide": 0xFB, "start": 0xC000, "later": 0xC003}
    assert "minus" not in addresses_among(symbols)


def test_ld65(tmp_path):
    commands = "ca65 -g x.s", "ld65 -t none -S 0xc000 -Ln labels -o x.bin x.o"
    symbols = labels_from(tmp_path, CA65_SOURCE, *commands)
    assert any("-" in name for name in symbols)
    assert addresses_among(symbols) == {"start": 0xC000, "@cheap": 0xC001, "later": 0xC005}


def test_64tass(tmp_path):
    symbols = labels_from(tmp_path, TASS_SOURCE, "64tass -o x.prg -l labels x.s")
    assert symbols == {"count": 10, "mask": 5, "minus": -1, "start": 0xC000, "later": 0xC004}


def test_64tass_for_vice(tmp_path):
    symbols = labels_from(tmp_path, TASS_SOURCE, "64tass -o x.prg --vice-labels -l labels x.s")
    assert symbols.items() >= {"start": 0xC000, "start:loop": 0xC002, "later": 0xC004}.items()


def test_kickassembler():
    text = (
        ".label r2=$61\n"
        ".namespace x {\n  .label y=$80e {\n    .label z=$810\n  }\n  .label w=7\n}\n"
        ".label last=$1000\nal C:80e .start\nbreak 80e\n"
    )
    assert names_in_list(text, "x.sym").symbols == {
        **{"r2": 0x61, "x.y": 0x80E, "x.y.z": 0x810, "x.w": 7, "last": 0x1000, "start": 0x80E}
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(encoding, newline, tmp_path):
    lines = ["start\t= $C000\t; größer", "", "; a comment", "  AL c:C003 .later", "w = 0x10"]
    (tmp_path / "labels").write_bytes(newline.join(lines).encode(encoding))
    assert read_labels(tmp_path / "labels") == {"start": 0xC000, "later": 0xC003, "w": 16}


@pytest.mark.parametrize("line", ["lda #1", "al C:zzzz .start", "start = $c00g", "start ="])
def test_a_line_that_is_no_label_is_named(line):
    with pytest.raises(LabelError, match=r"x.lbl:2: .* is not a label"):
        names_in_list(f"a = 1\n{line}", "x.lbl")


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("al 1000 .a\n; 1 breakpoint\ndel\nbreak $1000", {"a": 0x1000}),  # as Prog8 ends its file
        ("al C:1000 .a ; note", {"a": 0x1000}),
        ("AL c:$1000 .a; add_label +10 .b", {"a": 0x1000, "b": 10}),
        ("al 1000 .a\nal 8:0300 .drive\nwatch store .a\n> d020 0", {"a": 0x1000}),
        ("al 1000 .a\nal 2000 .b\ndl .a", {"b": 0x2000}),
        ("del = 1\nx = 2", {"del": 1, "x": 2}),
    ],
)
def test_commands_for_vices_monitor(text, symbols):
    assert names_in_list(text, "x.vs").symbols == symbols


def test_limits(tmp_path):
    (tmp_path / "labels").write_bytes(bytes(MAX_LABEL_FILE_BYTES + 1))
    with pytest.raises(InputError, match="limit"):
        read_labels(tmp_path / "labels")
    with pytest.raises(LabelError, match="limit"):
        names_in_list(".namespace x {\n" * 1000, "x.sym")


PIECES = ["al ", "C:", ".label ", ".namespace ", "9" * 30, "c000", "²", "٣", *"x=$%-.;{} \n\n"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_only_our_own_error_comes_out(text):
    with contextlib.suppress(LabelError):
        assert all(
            isinstance(value, int) for value in names_in_list(text, "x.lbl").symbols.values()
        )
