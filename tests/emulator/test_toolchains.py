"""KickAssembler, 64tass and Oscar64 serve every tool, as cc65 does."""

import re
import shutil
from contextlib import suppress
from random import Random

import pytest

from asm import read_labels
from emulator import C64, EmulationError
from emulator.joystick.audit.search import find_mixups
from emulator.media.opening import load_program
from emulator.memory import program_report
from emulator.tools.debugger import Debugger
from matchbox64.cli.interactive.monitor import Monitor
from matchbox64.testing.machine import C64UnderTest
from matchbox64_common.errors import InputError
from tests.support import toolchains
from tests.support.toolchains import KICK_LABELS, KICK_ROWS, PRG, kick_dump

pytestmark = pytest.mark.filterwarnings("error")

# The source, and its lines that read the stick, count a shot and crash.
LINES = {
    "kickassembler": ("game.asm", 4, 9, 11),
    "tass": ("game.asm", 5, 10, 12),
    "oscar64": ("game.c", 9, 3, 5),
}


class Game:
    def __init__(self, toolchain, folder):
        self.folder, self.debug_file = folder, getattr(toolchains, toolchain)(folder)
        self.source, self.read, self.shot, self.crash = LINES[toolchain]

    def started(self, machine=C64, **options):
        c64 = machine("fast", **options)
        c64.load(self.folder / "game.prg")
        c64.start()
        return c64


@pytest.fixture(scope="module", params=LINES)
def game(request, tmp_path_factory):
    return Game(request.param, tmp_path_factory.mktemp(request.param))


def parts_in(folder):
    parts = load_program(folder / "game.prg").parts
    return {each.name: (each.kind, each.addresses.start, len(each.addresses)) for each in parts}


def lines_in(folder):
    lines = load_program(folder / "game.prg").source_map
    return {address: each.line for address, each in lines.items() if each.kind == "code"}


def test_the_report_has_the_sizes_of_what_never_ran(game):
    report = program_report(game.started(), cycles=100)
    found = {each.name: (each.kind, each.address, each.size) for each in report.regions}
    assert (
        found.items()
        >= {
            "BASIC start line": ("data", 0x801, 12),
            "main": ("code", 0x80D, 13),
            "shoot": ("code", 0x81A, 4),
            "crash": ("code", 0x81E, 1),
            "table": ("data", 0x81F, 4),
            "shots": ("variables", 0xC000, 2),
        }.items()
    )
    assert (report.unknown, report.code_not_run) == (0, 11)
    assert report.used < 1100  # so no heap, and no room for a C stack
    assert read_labels(game.debug_file)["table"] == 0x81F


def test_coverage(game):
    c64 = game.started(C64UnderTest, coverage=True)
    for _ in range(3):
        c64.call("shoot")
    counts, source = c64._line_counts(), str(game.folder / "src" / game.source)
    assert [counts[source, line] for line in (game.shot, game.crash)] == [3, 0]
    assert {file for file, _ in counts} == {source}


def test_a_fault_names_its_line(game):
    with pytest.raises(EmulationError, match=rf"crash \({game.source}:{game.crash}\): .*brk"):
        game.started().call("crash")


def test_the_debugger_stops_at_a_line(game):
    c64 = game.started()
    c64.do("joy1 fire")
    monitor = Monitor(Debugger(c64))
    monitor.execute(f"break {game.source}:{game.shot}")
    assert f"{game.source}:{game.shot}" in "\n".join(monitor.execute("g"))
    assert c64.board.cpu.pc == 0x81A


@pytest.mark.slow
def test_the_audit_names_the_line_and_the_variable(game):
    [mixup] = find_mixups(game.started(), frames=2, play=False).mixups
    assert (mixup.key, mixup.read.location.line) == ("SPACE", f"{game.source}:{game.read}")
    assert mixup.changes == ("shots",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_checkout_on_windows_is_the_same(game, encoding, tmp_path):
    shutil.copytree(game.folder, tmp_path, dirs_exist_ok=True)
    for path in filter(lambda each: each.suffix != ".prg", list(tmp_path.rglob("*.*"))):
        ending = "// é\n" if path.name == game.source else ""
        path.write_text(path.read_text() + ending, encoding, newline="\r\n")
    (tmp_path / "src").rename(tmp_path / "SRC")
    assert (parts_in(tmp_path), lines_in(tmp_path)) == (
        parts_in(game.folder),
        lines_in(game.folder),
    )


def test_without_sources_the_code_still_has_its_sizes(game, tmp_path):
    shutil.copytree(game.folder, tmp_path, dirs_exist_ok=True, ignore=lambda *_: ["src"])
    assert parts_in(tmp_path)["shoot"] == ("code", 0x81A, 4)


def test_another_program_gets_nothing_unasked_and_only_names_if_asked(game, tmp_path):
    shutil.copytree(game.folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "game.prg").write_bytes(PRG + bytes(range(1, 9)))
    assert not load_program(tmp_path / "game.prg").symbols
    with pytest.warns(UserWarning, match="does not describe this program"):
        program = load_program(tmp_path / "game.prg", game.debug_file)
    assert (program.labels["shoot"], program.parts) == (0x81A, ())


def test_a_file_that_is_cut_short_is_refused(game, tmp_path):
    text, cut = game.debug_file.read_text(), tmp_path / game.debug_file.name
    cut.write_text(text[: len(text) // 2])
    with pytest.raises(InputError, match=f"cannot use .*{cut.name}"):
        load_program(game.folder / "game.prg", cut)


@pytest.mark.slow
def test_an_edited_file_gives_only_our_own_errors(game, tmp_path):
    shutil.copytree(game.folder, tmp_path, dirs_exist_ok=True)
    random, text, path = Random(1), game.debug_file.read_text(), tmp_path / game.debug_file.name
    words = [match.span() for match in re.finditer(r"\w+", text)]
    for _ in range(300):
        start, end = random.choice(words)
        word = random.choice(["", "0", "-1", "ffff", "99999999", "1.5", "null", "[]", ","])
        path.write_text(text[:start] + word + text[end:])
        with suppress(InputError, UserWarning):
            program = load_program(tmp_path / "game.prg", path)
            assert all(0 <= x.addresses.start < x.addresses.stop <= 0x10000 for x in program.parts)


def test_a_debug_file_does_not_change_how_a_program_starts(tmp_path):
    toolchains.tass(tmp_path, "* = $0310\n.fill 4, 1\n.word handler\nhandler rts\n")
    c64 = C64("fast")
    c64.load(tmp_path / "game.prg")
    c64.start()
    assert c64.board.cpu.pc == c64.address_of("handler")


def test_kickassemblers_scopes_come_from_its_sym_file(tmp_path):
    toolchains.kickassembler(tmp_path)
    (tmp_path / "game.sym").write_text(".namespace GUN {\n .label shoot=$81a\n}\n")
    assert load_program(tmp_path / "game.prg", tmp_path / "game.sym").parts[2].name == "GUN.shoot"
    for suffix in (".prg", ".dbg"):  # as with -o
        (tmp_path / f"game{suffix}").rename(tmp_path / f"out{suffix}")
    assert load_program(tmp_path / "out.prg").parts[2].name == "GUN.shoot"


def test_kickassemblers_other_outputs_are_left_out(tmp_path):
    segments = {"Level": [(0x810, 0x812, 1, 12, 8, 12)], "Default": KICK_ROWS}
    labels = [*KICK_LABELS, ("level", 0x810, 12, "Level")]
    toolchains.kickassembler(tmp_path).write_text(kick_dump(segments, labels))
    program = load_program(tmp_path / "game.prg")
    assert (program.source_map[0x810].line, program.symbols["level"]) == (5, 0x810)
    assert "level" not in program.labels


def test_kickassemblers_pseudopc_and_virtual_blocks(tmp_path):
    source = "* = $1000\n.pseudopc BASE {\nfar: lda #1 // {\nrts\n}\n* = 2 virtual\n"
    (tmp_path / "game.asm").write_text(f"{source}one: .fill N, 0\ntwo:\n.fill 2*3, 0\n.word 0, 0\n")
    rows = [(0x1000, 0x1001, 1, 3, 6, 8), (0x1002, 0x1002, 1, 4, 1, 3)]
    labels = [("far", 0xC000, 3), ("one", 2, 7), ("two", 9, 8)]
    (tmp_path / "game.dbg").write_text(kick_dump({"Default": rows}, labels))
    (tmp_path / "game.prg").write_bytes(bytes.fromhex("0010 a901 60"))
    assert lines_in(tmp_path) == {0xC000: 3, 0xC002: 4}
    assert parts_in(tmp_path) == {
        "one": ("reserved", 2, 7),
        "two": ("reserved", 9, 10),
        "far as loaded": ("data", 0x1000, 3),
        "far": ("code", 0xC000, 3),
    }


def test_kickassemblers_segment_within_another_and_its_fill(tmp_path):
    (tmp_path / "game.asm").write_text('far: lda #1\nrts\n.segmentout [segments="High"]\n.fill\n')
    high = [(0xC000, 0xC001, 1, 1, 6, 8), (0xC002, 0xC002, 1, 2, 1, 3)]
    segments = {"Default": [(0x1000, 0x1002, 1, 3, 1, 11)], "High": high}
    segments["FillMinMax"] = [(0x1003, 0x1004, 1, 4, 1, 5)]
    (tmp_path / "game.dbg").write_text(kick_dump(segments, [("far", 0xC000, 1, "High")]))
    (tmp_path / "game.prg").write_bytes(bytes.fromhex("0010 a901 60 ffff"))
    assert lines_in(tmp_path) == {0xC000: 1, 0xC002: 2}
    assert parts_in(tmp_path) == {"far as loaded": ("data", 0x1000, 3), "far": ("code", 0xC000, 3)}


def test_a_source_edited_after_kickassembler_ran_warns(tmp_path):
    toolchains.kickassembler(tmp_path)
    (tmp_path / "src/game.asm").write_text(f"\n{toolchains.KICK_SOURCE}")
    with pytest.warns(UserWarning, match="game.asm has changed"):
        load_program(tmp_path / "game.prg")


TASS_FEATURES = """\
point .struct
x .byte ?
y .fill 2*3
    .ends
flash .macro
    ldx #\\1
    .endm
* = $1000
    .dsection code
    .section code
first nop
    #flash 3
    .for i = 0, i < 2, i += 1
    nop
    .next
    rts
    .send
    .virtual $02
hero .dstruct point
    .endv
second .proc
    nop
_again bne _again
    rts
    .pend
    .logical $c000
far jmp second
    .here
text .fill 100, 7
"""


@pytest.mark.parametrize("options", [(), ("--no-monitor", "--vice-labels"), ("--line-numbers",)])
def test_64tass_macros_loops_structures_and_moved_code(options, tmp_path):
    toolchains.tass(tmp_path, TASS_FEATURES, *options)
    lines = {0x1000: 11, 0x1001: 6, 0x1003: 14, 0x1004: 14, 0x1005: 16}
    assert lines_in(tmp_path) == lines | {0x1006: 22, 0x1007: 23, 0x1009: 24, 0xC000: 27}
    assert {name.replace(":", "."): part for name, part in parts_in(tmp_path).items()} == {
        "hero.x": ("reserved", 2, 1),
        "hero.y": ("reserved", 3, 6),
        "first": ("code", 0x1000, 6),
        "second": ("code", 0x1006, 4),
        "far as loaded": ("data", 0x100A, 3),
        "text": ("data", 0x100D, 100),
        "far": ("code", 0xC000, 3),
    }
    program = load_program(tmp_path / "game.prg")
    assert (program.source_map[0x1001].called_from[1], program.parts[2].segment) == (12, "code")


def test_64tass_dump_labels_alone(tmp_path):
    toolchains.tass(tmp_path, TASS_FEATURES)
    assert read_labels(tmp_path / "game.labels")["second._again"] == 0x1007


def test_oscar64s_branches_belong_to_the_line_before(tmp_path):
    toolchains.oscar64(tmp_path)
    in_main = {0x80D: 9, 0x810: 9, 0x812: 9, 0x814: 10, 0x817: 10}
    assert lines_in(tmp_path) == in_main | {0x81A: 3, 0x81D: 4, 0x81E: 5}


def test_oscar64s_map_alone_gives_sizes_even_of_byte_code(tmp_path):
    toolchains.oscar64(tmp_path).unlink()
    with (tmp_path / "game.map").open("a") as file:
        file.write("0823 - 0823 : bytecode, RUNTIME:bytecode\n1ffff - 20001 : far, DATA:data\n")
    (tmp_path / "game.prg").write_bytes(PRG + bytes(range(256)))
    parts = parts_in(tmp_path)
    assert (parts["shoot"], parts["bytecode"]) == (("code", 0x81A, 4), ("data", 0x823, 256))
