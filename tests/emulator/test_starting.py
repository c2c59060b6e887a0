"""Start lines, files that start themselves, and the ways back to BASIC."""

import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm import Program, assemble
from asm.prg import parse_prg
from emulator import C64, MissingRomError
from matchbox64_common.errors import InputError
from tests.support import needs

TOKENS = {"END": 0x80, "GOTO": 0x89, "REM": 0x8F, "POKE": 0x97, "PRINT": 0x99, "SYS": 0x9E}
TOKENS |= {"+": 0xAA, "-": 0xAB, "*": 0xAC, "/": 0xAD, "^": 0xAE, "AND": 0xAF, "OR": 0xB0}
TOKENS |= {"=": 0xB2, "INT": 0xB5, "PEEK": 0xC2, "CHR$": 0xC7, "π": 0xFF, "CLR": 0x9C}
COUNTER = assemble("*=$c000\n inc $02 : sta $03 : rts")


def basic(*lines, origin=0x0801):
    data = b""
    for index, line in enumerate(lines, 1):
        text = re.sub("|".join(map(re.escape, TOKENS)), lambda word: chr(TOKENS[word[0]]), line)
        link = origin + len(data) + len(text) + 5
        data += link.to_bytes(2, "little") + bytes([10 * index, 0]) + text.encode("latin-1") + b"\0"
    return parse_prg(origin.to_bytes(2, "little") + data + b"\0\0")


def loaded(*lines, **options):
    c64 = C64("fast", **options)
    c64.load(COUNTER)
    c64.poke(2, 0)
    c64.load(basic(*lines))
    return c64


def finish(c64, where=None):
    c64.start(where)
    assert c64.running
    assert c64.run(until_return=True).reason == "returned"
    assert not c64.running
    return c64


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        (["SYS PEEK(43)+256*PEEK(44)+26"], 2075),
        (["REM SYS 1:SYS 2", "::SYS (2 064) BY ME"], 2064),
        (["POKE 251,7:SYS PEEK(251)*2^8"], 1792),
        (["SYS 10000-2*1000-INT(7/2)"], 7997),
        (["SYS -2^2+4.1E3"], 4096),
        (["CLR:\x8c:SYS 2064"], 2064),
        (["SYS π*656"], 2060),
        (["SYS 4096 OR 7 AND 12"], 4100),
    ],
)
def test_the_address_of_a_sys(lines, target):
    c64 = loaded(*lines)
    c64.start()
    assert (c64.registers.pc, c64.peek_word(0x14)) == (target, target)


def test_pokes_and_printing_come_before_the_sys():
    c64 = finish(loaded('POKE 53280,2:PRINT CHR$(72);"I"', "POKE 780,9:SYS 49152"))
    assert (c64.peek(0xD020) & 15, c64.peek_bytes(2, 2), c64.screen.lines[0]) == (
        2,
        b"\1\x09",
        "HI",
    )


def test_end_ends():
    c64 = finish(loaded("POKE 53280,2:END", "SYS 49152"))
    assert (c64.peek(0xD020) & 15, c64.peek(2)) == (2, 0)


def test_what_follows_a_sys_is_run_or_reported():
    assert finish(loaded("SYS49152:SYS (49152)", "REM", "SYS 49152:END:SYS49152")).peek(2) == 3
    with pytest.raises(MissingRomError, match="statement that needs BASIC"):
        finish(loaded("SYS49152", "GOTO 10"))


@pytest.mark.parametrize(
    "line",
    ['PRINT "HI"', "A=1:SYS 49152", "SYS 65536", "SYS 1/0", "SYS 1=1", "POKE 1,256", "SYS 9^999"],
)
def test_the_rest_is_refused_and_nothing_is_done(line):
    c64 = loaded("POKE 2,1", line)
    with pytest.raises(InputError, match=r"needs BASIC.*--roms DIR"):
        c64.start()
    assert (c64.peek(2), c64.running) == (0, False)


def test_the_command_line_exits_with_2(cli, tmp_path):
    (tmp_path / "hi.prg").write_bytes(basic('PRINT "HI"').to_prg())
    result = cli("run", str(tmp_path / "hi.prg"))
    assert (result.code, "needs BASIC" in result.err) == (2, True)


def test_with_a_basic_rom_the_program_is_run():
    c64 = loaded('PRINT "HI"', "SYS 49152", roms=needs.open_roms())
    for times in 1, 2:
        assert (finish(c64).screen.lines.count("HI"), c64.peek(2)) == (times, times)


def test_an_error_of_basics_is_a_fault(cli, tmp_path):
    (tmp_path / "a.prg").write_bytes(basic('PRINT "HI"', "PRINT INT(1/2)").to_prg())
    result = cli("run", "a.prg", "--roms", needs.open_roms())
    assert (result.code, "HI" in result.out) == (1, True)
    assert "BASIC stopped the program with ?NOT IMPLEMENTED ERROR IN 20" in result.err


def test_a_program_that_only_prints_the_words_has_not_failed():
    finish(loaded('PRINT "?SYNTAX ERROR"', 'PRINT "READY."', roms=needs.open_roms()))


def test_with_a_basic_rom_a_plain_sys_still_returns():
    assert finish(loaded("SYS 49152", roms=needs.open_roms())).peek(2) == 1


@given(st.lists(st.sampled_from([*TOKENS, *'():;,". 019E']), max_size=12).map("".join))
def test_any_line_is_followed_or_refused(line):
    c64 = loaded(line)
    with contextlib.suppress(InputError):
        c64.start()
        assert c64.running


def test_machine_code_at_the_start_of_basic_is_not_basic():
    c64 = C64()
    c64.load(parse_prg(assemble("*=$0801\n lda #8 : sta $02 : ldx #0 : rts").to_prg()))
    assert finish(c64).peek(2) == 8


@pytest.mark.parametrize("as_prg", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        '*=$0700\n rts\n*=$0801\n!word +\n!text "HELLO", 0\n+ !text "YOU", 0',
        "*=$0801\n lda #8\n!fill $08a7 - *, $ea\n lda #0 : rts",
        "*=$0801\n lda #8 : nop : nop : sta 2\n!fill $08a7 - *, $ea\n lda #0 : nop : nop : brk",
    ],
)
def test_code_or_data_that_happens_to_link_like_a_line_is_not_basic(source, as_prg):
    program, c64 = assemble(source + "\n!byte 1, 1, 0"), C64("fast")
    c64.load(parse_prg(program.to_prg()) if as_prg else program)
    c64.start()
    assert c64.registers.pc == program.origin


def test_a_source_whose_line_has_no_sys_starts_at_its_first_instruction():
    c64 = C64("fast")
    program = c64.load(assemble("*=$0801\n!word +, 10\n!byte $8f, 0\n+ !word 0\nmain rts"))
    c64.start()
    assert c64.registers.pc == program.symbols["main"]


@pytest.mark.parametrize("line", ["A$(1)=B$", ":", " GOTO 10"])
def test_basic_may_begin_with_any_statement(line):
    with pytest.raises(InputError, match="needs BASIC"):
        loaded(line).start()


@pytest.mark.parametrize(
    "hook",
    [
        "*=$0326\n!word main, $f6ed",
        "*=$0326\n!word $f1ca, main",
        "*=$0300\n!word $e38b, main",
        "*=$032a\n!word $080b, main",
        "*=$01f8\n!word main - 1",
    ],
)
def test_a_file_that_starts_itself(hook):
    c64 = C64()
    program = c64.load(assemble(f"{hook}\n*=$0340\n nop\nmain rts"))
    c64.start()
    assert c64.registers.pc == program.symbols["main"]


def test_a_stack_filled_with_one_byte():
    c64 = C64()
    c64.load(Program(0x0100, b"\2" * 0x103 + b"\x60"))
    c64.start()
    assert c64.registers.pc == 0x0203


@pytest.mark.parametrize(
    "leave", ["$a474", "$a483", "($a002)", "($a000)", "($0300)", "($0302)", "$fe66"]
)
def test_leaving_for_basic_is_returning(leave):
    c64 = C64("fast")
    c64.load(assemble(f"*=$c000\n ldx #$80 : txs : jmp {leave}"))
    finish(c64).run(frames=2)
    assert c64.locate(c64.registers.pc).label == "kernal_idle"


def test_a_start_during_an_interrupt_still_returns_through_ready():
    c64 = C64("fast")
    c64.load(assemble("*=$c000\n jmp $a474"))
    c64.run(until="UDTIM")
    finish(c64)


def test_leaving_for_basic_with_nothing_to_return_to():
    c64 = C64("fast")
    c64.registers.pc = 0xA474
    with pytest.raises(MissingRomError, match="left for BASIC's READY"):
        c64.run(frames=1)


@pytest.mark.parametrize("run", ["jsr $a659 : jsr $a533 : jmp $a7ae", "jmp $a871"])
def test_an_unpacked_program_has_its_start_line_run(run):
    c64 = loaded("REM UNPACKED", "SYS 49152")
    links = c64.peek_bytes(0x0801, 30)
    c64.poke(0x0801, 0xEE if "a533" in run else links[0])
    c64.load(assemble(f"*=$c100\n {run}"))
    assert finish(c64).peek(2) == 1
    assert c64.peek_bytes(0x0801, 30) == links
