import codecs
import pickle
import subprocess
import sys

import numpy as np
import pytest

from asm import AssemblyError, Program, SourceLine, assemble, assemble_file
from asm.program import ProgramError

SOURCE = """\
; Grüße
        * = $c000
WHITE = 1
!addr border = $d020
start   lda #WHITE      ; größer
.wait\tsta border

patch = .wait + 1
        bne .wait
table   !byte 1, 2
buffer  !skip 3
        * = $c010
        rts
"""
BYTES = bytes.fromhex("a901 8d20d0 d0fb 0102 00000000000000 60")


def test_a_program_has_its_bytes_names_and_segments():
    program = assemble(SOURCE)
    assert (program.origin, program.end, program.data) == (0xC000, 0xC011, BYTES)
    labels = {"start": 0xC000, "table": 0xC007, "buffer": 0xC009, "border": 0xD020, "patch": 0xC003}
    assert list(program.labels.items()) == list(labels.items())
    assert program.symbols == {**labels, "WHITE": 1}
    assert program.segments == (range(0xC000, 0xC009), range(0xC010, 0xC011))
    assert program.entry is None
    assert program.to_prg() == b"\x00\xc0" + BYTES


def test_the_source_map_names_each_statement():
    lines = assemble(SOURCE, filename="x.asm").source_map
    assert lines[0xC000] == SourceLine("x.asm", 5, "start   lda #WHITE      ; größer", 2, "code")
    assert [(each.line, each.size, each.kind) for each in lines.values()][1:] == [
        (6, 3, "code"),
        (9, 2, "code"),
        (10, 2, "data"),
        (11, 3, "reserved"),
        (13, 1, "code"),
    ]


def test_a_label_that_confirms_a_constant_is_a_label():
    assert assemble("CHROUT = $ffd2\n* = CHROUT\nCHROUT rts").labels == {"CHROUT": 0xFFD2}


def test_relocated_code_is_code_where_it_runs():
    lines = assemble("* = $1000\n!pseudopc $80 {\n rts\n}").source_map
    assert {address: line.kind for address, line in lines.items()} == {0x80: "code", 0x1000: "data"}


def test_a_forward_reference_with_an_index():
    assert assemble("* = $0200\n ora l,x\nl !byte $ff").data.hex(" ") == "1d 03 02 ff"


def test_a_basic_line_gives_the_entry():
    source = '* = $0801\n!word +, 10\n!text $9e, "2061", 0\n+ !word 0\nstart rts'
    program = assemble(source)
    assert program.entry == program.symbols["start"] == 2061


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
        SOURCE.replace("    ", "\t").encode(),
        SOURCE.rstrip().encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("latin-1"),
        SOURCE.encode("utf-16"),
        codecs.BOM_UTF8 + SOURCE.encode("latin-1") + b"\x1a",
    ],
    ids=["crlf", "cr", "tabs", "no final newline", "bom", "latin-1", "utf-16", "all at once"],
)
def test_files_as_people_save_them(saved, tmp_path):
    (tmp_path / "part.asm").write_bytes(saved)
    (tmp_path / "main.asm").write_text('!source "part.asm"')
    for name in ("part.asm", "main.asm"):
        program = assemble_file(tmp_path / name)
        assert (program.data, program.symbols) == (BYTES, assemble(SOURCE).symbols)
        assert program.source_map[0xC000].line == 5
        assert program.source_map[0xC000].text.endswith("größer")


def test_defines():
    source = "* = 0\n!ifndef SPEED { SPEED = 1 }\n lda SPEED"
    assert assemble(source).data == b"\xa5\x01"
    assert assemble(source, defines={"SPEED": 0x1234}).data == b"\xad\x34\x12"
    with pytest.raises(AssemblyError, match="cannot define 'SPEED' as 'fast'"):
        assemble(source, defines={"SPEED": "fast"})


def test_includes_are_sought_where_acme_looks_and_then_beside_the_source(tmp_path, monkeypatch):
    folders = [tmp_path / name for name in ("current", "given", "project")]
    for number, folder in enumerate(folders):
        folder.mkdir()
        (folder / "part.asm").write_text(f"!byte {number}")
    (folders[2] / "main.asm").write_text('* = 0\n!source "part.asm"')
    monkeypatch.chdir(folders[0])
    for number, folder in enumerate(folders):
        assert assemble_file(folders[2] / "main.asm", include_paths=[folders[1]]).data[0] == number
        (folder / "part.asm").unlink()
    with pytest.raises(AssemblyError, match=r"main.asm:2: cannot find part.asm in .*given.* -I"):
        assemble_file(folders[2] / "main.asm", include_paths=folders[1])


@pytest.mark.parametrize("name", [r"tables\new.asm", r"tables\\new.asm", r".\Tables\NEW.ASM"])
def test_an_include_as_windows_names_it(tmp_path, name):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "new.asm").write_text("!byte 7")
    (tmp_path / "main.asm").write_text(f'* = 0\n!source "{name}"\n!binary "{name}", 1')
    assert assemble_file(tmp_path / "main.asm").data == b"\7!"


def test_library_includes(tmp_path, monkeypatch):
    (tmp_path / "cbm").mkdir()
    (tmp_path / "cbm" / "colours.a").write_text("RED = 2")
    source = "* = 0\n!source <cbm/colours.a>\n!byte RED"
    monkeypatch.setenv("ACME", str(tmp_path))
    assert assemble(source).data == b"\2"
    monkeypatch.delenv("ACME")
    with pytest.raises(AssemblyError, match="variable ACME"):
        assemble(source)


def test_a_program_cannot_be_changed_and_can_be_pickled():
    program = assemble(SOURCE)
    with pytest.raises(TypeError):
        program.symbols["start"] = 0
    assert pickle.loads(pickle.dumps(program)) == program


def test_a_program_must_fit():
    with pytest.raises(ProgramError, match="do not fit"):
        Program(0xFFFF, b"ab")


def test_importing_the_errors_leaves_the_assembler_out():
    check = "import sys, matchbox64_common.errors, roms; sys.exit('asm.assembler' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_define_may_be_a_numpy_integer_but_not_a_fraction():
    assert assemble("* = 0\n!word n + 200", defines={"n": np.uint8(100)}).data == b"\x2c\x01"
    with pytest.raises(AssemblyError, match="give a name an integer"):
        assemble("* = 0\n!word n", defines={"n": 1.5})
