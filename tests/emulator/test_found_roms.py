"""The user's own ROMs, which only a program that needs them gets."""

import shutil

import pytest

from asm import assemble
from emulator import C64, MissingRomError
from emulator.media import rom_search
from emulator.media.rom_search import vice_folders
from matchbox64_common.errors import InputError
from tests.emulator.test_starting import basic, finish, loaded
from tests.support import needs

ROUTINE = assemble("*=$bf00\n lda #7 : sta $02 : rts")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Open ROMs, with a routine that ours lack."""
    folder = shutil.copytree(needs.open_roms(), tmp_path_factory.mktemp("vice") / "C64")
    image = bytearray((folder / "basic").read_bytes())
    image[0x1F00 : 0x1F00 + len(ROUTINE.data)] = ROUTINE.data
    (folder / "basic").write_bytes(image)
    return folder


@pytest.fixture
def found(folder, monkeypatch):
    monkeypatch.setenv("MATCHBOX64_ROMS", str(folder))
    return str(folder)


def machine_code(source, **options):
    c64 = C64(**options)
    c64.load(assemble(f"*=$c000\n {source}"))
    return c64


def test_a_text_of_basic_runs_and_the_roms_are_named(found, cli, tmp_path):
    (tmp_path / "hi.bas").write_text('10 PRINT "HELLO"\n')
    result = cli("run", "hi.bas")
    assert (result.code, "HELLO" in result.out, found in result.err) == (0, True, True)


def test_they_are_found_where_vice_keeps_them(folder, tmp_path, monkeypatch):
    shutil.copytree(folder, tmp_path / ".local/share/vice/C64")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(rom_search, "vice_folders", vice_folders)
    c64 = finish(loaded('PRINT "HI"'))
    assert ("HI" in c64.screen, c64.found_roms) == (True, str(tmp_path / ".local/share/vice/C64"))


def test_any_other_program_stays_on_ours(found):
    c64 = finish(loaded('PRINT "HI"', "SYS 49152"))
    assert (c64.found_roms, c64.peek_bytes(0xE000, 8)) == (None, C64().peek_bytes(0xE000, 8))


def test_a_variable_that_leads_nowhere_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("MATCHBOX64_ROMS", str(tmp_path))
    with pytest.raises(InputError, match=r"MATCHBOX64_ROMS .* no ROMs"):
        loaded('PRINT "HI"').start()


def test_machine_code_goes_on_in_them_with_its_variables_and_can_go_back(found):
    c64 = machine_code('lda #0 : sta $03 : jsr $bf00 : lda #"A" : jmp $ffd2')
    before = c64.snapshot()
    finish(c64)
    assert (c64.peek_bytes(2, 2), c64.screen.lines[0], c64.found_roms) == (b"\7\0", "A", found)
    assert c64.peek_bytes(4, 3) == C64(roms=found).peek_bytes(4, 3) != bytes(3)
    c64.restore(before)
    assert (c64.found_roms, c64.snapshot()) == (None, before)


@pytest.mark.parametrize(
    "source",
    [
        "lda #$be : pha : lda #$ff : pha : rts",
        "jmp $bf00\n*=$bf00\n rts",
        "lda #<+ : sta $0314 : lda #>+ : sta $0315\n- jsr $e544 : jmp -\n+ jmp $bf00",
    ],
    ids=["a crash", "its own code", "inside a routine of ours"],
)
def test_what_other_roms_would_not_mend_stays_a_fault(found, source):
    c64 = machine_code(source)
    with pytest.raises(MissingRomError):
        c64.start(0xC000)
        c64.run(frames=3)


def test_an_unpacked_program_is_handed_to_basic_at_its_statement(found):
    c64 = loaded("SYS 49152", "REM", "SYS 49152:GOTO 10")
    c64.load(assemble("*=$c100\n jmp $a871"))
    c64.start()
    c64.run(until=C64(roms=found).peek_word(0x0308))
    assert (c64.peek(2), c64.peek(0x39), c64.peek(c64.peek_word(0x7A) + 1)) == (2, 30, 0x89)


def test_basic_after_a_sys_is_run(found):
    c64 = C64()
    c64.load(assemble("*=$c000\n rts"))
    c64.load(basic("SYS 49152", 'PRINT "AFTER"'))
    assert "AFTER" in finish(c64).screen
