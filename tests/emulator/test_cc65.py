"""Programs from cc65: their names, lines and memory, and calling their functions."""

import re
import shutil
from contextlib import suppress
from random import Random

import pytest

from asm import assemble, read_labels
from asm.ld65.link import Span, painted
from emulator import C64, EmulationError
from emulator.input.script import parse_script
from emulator.media.opening import load_program
from emulator.memory import program_report
from emulator.tools.debugger import Debugger
from emulator.tools.runner import run_script
from matchbox64.cli.interactive.monitor import Monitor
from matchbox64.testing.machine import C64UnderTest
from matchbox64_common.errors import InputError
from tests.support import cc65
from tests.support.cc65 import line_of

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return cc65.build(tmp_path_factory.mktemp("c"), "-g", "-O")


def loaded(folder, labels="game.dbg", machine=C64, **options):
    c64 = machine("fast", **options)
    c64.load(folder / "game.prg", labels=folder / labels)
    return c64


def segments_in_map(folder):
    rows = re.findall(r"^(\w+) +(\w{6}) +(\w{6}) +\w{6}", (folder / "game.map").read_text(), re.M)
    return {name: set(range(int(start, 16), int(end, 16) + 1)) for name, start, end in rows}


def addresses(report, kind):
    return {at for each in report.regions if each.kind == kind for s in each.spans for at in s}


@pytest.mark.parametrize("labels", ["game.dbg", "alone.dbg", "only.map"])
def test_every_name_has_the_value_in_the_linkers_own_list(built, labels):
    listed = re.findall(r"al (\w+) \.(\S+)", (built / "game.lbl").read_text())
    known = {(name, int(value, 16)) for value, name in listed}
    found = load_program(built / "game.prg", built / labels).labels
    assert {"_main", "pushax", "sp", "_strcpy"} <= found.keys()
    assert {(name.split("::")[-1], value) for name, value in found.items()} <= known


@pytest.mark.parametrize("labels", ["game.dbg", "alone.dbg", "only.map"])
def test_the_report_accounts_for_every_segment(built, labels):
    report, segments = program_report(loaded(built, labels)), segments_in_map(built)
    code = segments["CODE"] | segments["STARTUP"] | segments["ONCE"] - segments["BSS"]
    assert addresses(report, "code") - code < segments["DATA"]  # the constructors' caller
    assert len(code - addresses(report, "code")) == (0 if labels == "only.map" else 3)  # two tables
    assert segments["BSS"] | segments["ZEROPAGE"] <= addresses(report, "variables")
    assert not [each.name for each in report.regions if each.name.startswith("unnamed")]


def test_functions_and_variables_are_regions(built):
    report = program_report(loaded(built))
    never = report.region("_never")
    assert (never.kind, never.touched) == ("code", 0)
    assert [report.region(name).size for name in ("_buffer", "spare", "table")] == [40, 300, 2]
    assert [report.region(name).kind for name in ("_buffer", "gap")] == ["variables", "data"]
    assert report.region("strcpy.o").kind == "code"
    assert {each.name: each.calls for each in report.routines}["main::_helper"] == 3


def test_the_c_stack_is_as_deep_as_its_pointer_went(built):
    c64, pointers = loaded(built), []
    c64.start()
    c64.run(until="main")
    c64.breakpoint("deep", lambda: pointers.append(c64.peek_word("sp")))
    c64.run(until_return=True)
    report = program_report(loaded(built))
    deepest = min(pointers) - 1 - 50  # the last call's argument and array
    assert report.region("C stack").spans == (range(deepest, 0xD000),)
    assert report.peak_stack == report.region("stack").size


@pytest.mark.parametrize(
    ("function", "arguments", "value"),
    [
        ("never", [-1000], -3000),
        ("add", [-2, 70_000, -3], 69_995),
        ("add", [0, -(2**31), 0], -(2**31)),
        ("pack", [0xFE, 0xDCBA], 0xFEDCBA),
        ("negate", [5], -5),
        ("twice", [100], 200),
        ("first", [b"\xfe\xff\0\0", None], -2),
        ("first", ["total", 0], 5),
        ("sum", [3, 30_000, 30_000, -1], 59_999),
        ("strlen", [b"hello"], 5),
        ("other::helper", [100_000], 99_993),
        ("other", [], 1),
        ("fill", ["buffer", 1, 2], None),
    ],
)
def test_calling_c(built, function, arguments, value):
    assert loaded(built).call(function, *arguments).value == value


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("-Osir", "-Cl"), ("-Oi", "--all-cdecl")])
def test_calling_whatever_the_compilers_flags(flags, tmp_path):
    if "--all-cdecl" in flags:
        c64 = loaded(cc65.build(tmp_path, "-g", "-Wc", "--all-cdecl"))
        with pytest.raises(InputError, match=r"took 2 bytes more .* cdecl"):
            c64.call("never", 2)
        assert c64.call("int cdecl never(int)", 2).value == 6
    else:
        assert (
            loaded(cc65.build(tmp_path, "-g", *flags)).call("add", -2, 70_000, -3).value == 69_995
        )


@pytest.mark.parametrize("labels", ["only.map", "plain.lbl"])
def test_a_prototype_stands_in_for_the_source(built, labels):
    c64 = loaded(built, labels)
    with pytest.raises(InputError, match="types of other are not known"):
        c64.call("other")
    assert c64.call("size_t strlen(const char *)", b"four").value == 4
    assert c64.call("_twice", 4).a == 8


def test_a_bytearray_gets_what_was_written(built):
    room = bytearray(b"abcd")
    loaded(built).call("fill", room, 1, 3)
    assert room == b"\1\1\1d"


def test_variables_can_be_set_before_the_first_call(built):
    c64 = loaded(built)
    c64.poke("main::count", 9)
    assert c64.call("add", 1, 1, 1).value == 12


def test_a_program_runs_the_same_around_calls(built):
    c64 = loaded(built)
    for _ in range(2):
        c64.call("never", 1)
        c64.start()
        c64.run(until="twice")
        c64.call("add", 1, 2, 3)
        assert c64.run(until_return=True).reason == "returned"
        assert c64.peek_word("total") == 5 + (0 + 1) + (2 + 2) + (4 + 3)
        assert c64.call("main::helper", 10).value == 14  # when it has ended
        c64.load(built / "game.prg", labels=built / "game.dbg")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("add", 1), "add takes 3 arguments, not 1"),
        (("never", 32768), "argument 1 of never must fit its type, int: -32,768 to 32,767"),
        (("never", 1.5), "must be a whole number, not float"),
        (("strlen", bytes(3000)), "do not fit on the C stack"),
        (("int add(int, int, char)", 1, 2, 3), "took 2 bytes more"),
        (("int never(struct pair)", 1), "'struct pair', and a struct cannot be passed by value"),
    ],
)
def test_a_wrong_call_says_why(built, call, message):
    with pytest.raises(InputError, match=message):
        loaded(built).call(*call)


def test_a_fault_names_the_line_of_c(built):
    with pytest.raises(EmulationError) as fault:
        loaded(built).call("crash")
    assert f'_crash (main.c:{line_of("brk")}): __asm__("brk");' in str(fault.value)


def test_coverage_counts_lines_of_c_and_of_assembly(built):
    c64 = loaded(built, machine=C64UnderTest, coverage=True)
    c64.start()
    c64.run(until_return=True)
    counts = c64._line_counts()
    in_c = [
        counts[str(built / "main.c"), line_of(text)] for text in ("a * 3", "++calls", "return 0;")
    ]
    assert in_c == [0, 3, 0]
    lines = [line_of(text, cc65.COLOURS) for text in ("asl", "        double", "lda #6")]
    assert [counts[str(built / "colours.s"), line] for line in lines] == [3, 3, 0]
    assert {file.rpartition("/")[2] for file, _ in counts} == {"main.c", "other.c", "colours.s"}


@pytest.mark.parametrize("labels", ["game.dbg", "plain.lbl"])
def test_a_shared_label_is_refused_and_has_full_names(built, labels, tmp_path):
    c64 = loaded(built, labels)
    assert [c64.call(f"{name}::again", x=1).a for name in ("red", "blue")] == [2, 6]
    assert c64.locate("blue::again+1").name == "blue::again+1"
    assert "again" not in {*c64.symbols, *read_labels(built / labels)}
    for name in "again", "again+1":
        with pytest.raises(InputError, match=r"(red|blue)::again, (red|blue)::again"):
            c64.peek(name)
    c64.snapshot().save(tmp_path / "saved.json")
    c64.restore(tmp_path / "saved.json")
    with pytest.raises(InputError, match="::again"):
        c64.peek("again")


def test_the_compilers_own_labels_name_nothing(built):
    for labels in ("game.dbg", "plain.lbl"):
        c64 = loaded(built, labels)
        inside = range(c64.address_of("deep"), c64.address_of("crash"))
        assert {c64.locate(address).label for address in inside} == {"_deep"}


def test_files_as_windows_writes_them_in_a_build_folder(built, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "src").mkdir()
    shutil.copy(built / "game.prg", tmp_path / "out")
    shutil.copy(built / "main.c", tmp_path / "src")
    for name in ("game.dbg", "game.map"):
        text = (built / name).read_text().replace('"main.c"', '"src\\main.c"')
        text = text.replace("/usr/share/cc65/lib/", "C:\\Program Files (x86)\\cc65\\")
        (tmp_path / "out" / name).write_text(text, newline="\r\n")
    c64 = loaded(tmp_path / "out", "game.map")
    assert c64.locate("never").source.text == "int never(int a) {"
    assert "strcpy.o" in {part.name for part in c64.programs[0].parts}


@pytest.mark.parametrize("path", ["C:\\work\\game\\src\\main.c", "/home/runner/game/src/main.c"])
def test_a_build_from_elsewhere_finds_a_checkout_with_other_line_endings(built, path, tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.c").write_text(cc65.MAIN, newline="\r\n")
    shutil.copy(built / "game.prg", tmp_path)
    text = (built / "game.dbg").read_text()
    (tmp_path / "game.dbg").write_text(text.replace('"main.c"', f'"{path}"'))
    assert loaded(tmp_path).locate("never").source.file == str(tmp_path / "src/main.c")


@pytest.mark.parametrize("name", ["_main", "pushax", "__BSS_SIZE__", "sp"])
def test_a_symbol_above_the_address_space(built, name, tmp_path):
    text, count = re.subn(rf"(?<!\S)({name} +)00", r"\g<1>01", (built / "only.map").read_text())
    (tmp_path / "only.map").write_text(text)
    c64 = loaded(built, tmp_path / "only.map")
    assert count and c64.symbols[name] > 0xFFFF
    assert program_report(c64, cycles=1000).region("strcpy.o").kind == "code"


def test_the_last_span_over_an_offset_has_it():
    random = Random(1)
    for _ in range(100):
        spans = [(n, Span("", random.randrange(30), random.randrange(12))) for n in range(6)]
        offsets = sorted(random.sample(range(40), 20))
        plainly = {at: n for n, x in spans for at in offsets if x.start <= at < x.start + x.size}
        assert painted(spans, offsets) == plainly


def test_stale_files_warn(built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    (tmp_path / "main.c").write_text(f"\n{cc65.MAIN}")
    with pytest.warns(UserWarning, match="main.c has changed since game.dbg"):
        loaded(tmp_path)
    (tmp_path / "game.prg").write_bytes((built / "game.prg").read_bytes()[:-5])
    for labels in ("alone.dbg", "only.map"):
        with pytest.warns(UserWarning, match="does not describe this program"):
            assert not loaded(tmp_path, labels).programs[0].parts


@pytest.mark.parametrize("name", ["alone.dbg", "only.map"])
def test_a_damaged_file_is_refused(built, name, tmp_path):
    text = (built / name).read_text()
    (tmp_path / name).write_text(text[: len(text) // 8])
    with pytest.raises(InputError, match=r"cannot use ld65's .* (cut short|lacks)"):
        load_program(built / "game.prg", tmp_path / name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["alone.dbg", "only.map"])
def test_an_edited_file_gives_only_our_own_errors(built, name, tmp_path):
    random, text = Random(1), (built / name).read_text()
    numbers = [match.span() for match in re.finditer(r"(?<=[= ])[0-9]\w*", text)]
    layout = [span for span in numbers if "ooffs" in text[span[0] :][:90]] or numbers
    for _ in range(40):
        edited = text
        for start, end in sorted({*random.sample(numbers, 2), random.choice(layout)}, reverse=True):
            edited = edited[:start] + random.choice(["0", "-1", "00FFFF", "999999"]) + edited[end:]
        (tmp_path / name).write_text(edited)
        with suppress(InputError, UserWarning):
            report = program_report(loaded(built, tmp_path / name), cycles=100)
            spans = [span for each in report.regions for span in each.spans]
            assert len(set().union(*spans)) == report.used


def test_code_that_is_copied_counts_in_both_places(tmp_path):
    (tmp_path / "x.cfg").write_text(
        'MEMORY { A: start = $0fff, size = $100; B: start = $c000, size = $100, file = ""; }\n'
        "SEGMENTS { HEAD: load = A; CODE: load = A; HIGH: load = A, run = B; }"
    )
    source = '.segment "HEAD"\n.word $1001\n.code\nrts\n.segment "HIGH"\nfar: lda #1\nrts\n'
    (tmp_path / "x.s").write_text(source)
    cc65.cl65(
        tmp_path,
        *["-g", "-t", "none", "-C", "x.cfg", "-Wl", "--dbgfile,game.dbg", "-o", "game.prg", "x.s"],
    )
    c64 = loaded(tmp_path)
    assert str(c64.locate(0xC002)) == "$C002 far+2 (x.s:7)"
    report = program_report(c64)
    assert report.region("far").spans == (range(0xC000, 0xC003),)
    assert report.region("HIGH as loaded").spans == (range(0x1002, 0x1005),)


def test_a_source_that_sets_its_own_address(tmp_path):
    (tmp_path / "x.s").write_text(".word $c000\n.org $c000\ngo: lda #1\nrts\n")
    cc65.cl65(tmp_path, *["-g", "-t", "none", "-Wl", "--dbgfile,game.dbg", "-o", "game.prg", "x.s"])
    c64 = loaded(tmp_path)
    assert str(c64.locate(0xC002)) == "$C002 go+2 (x.s:4)"
    assert [each.spans for each in program_report(c64).regions][-1] == (range(0xC000, 0xC003),)


def test_the_debugger_stops_at_a_line_of_c(built):
    c64 = loaded(built)
    c64.start()
    monitor, line = Monitor(Debugger(c64)), line_of("++calls")
    monitor.execute(f"break main.c:{line - 1} if @total == 6")  # a line with no code
    assert f"main.c:{line}  ++calls;" in monitor.execute("g")
    places = re.findall(r"(\S+?)(?:\+\d+)? \((.*)\)", "\n".join(monitor.execute("bt")))
    assert places == [
        ("main::_helper", f"main.c:{line}"),
        ("_main", f"main.c:{line_of('twice(i)')}"),
    ]
    assert monitor.execute("break add") == [f"#2 exec {c64.locate('_add')}"]


def test_only_c_has_underscores_put_before_its_names():
    c64 = C64("fast")
    c64.load(assemble("*=$1000\n_init rts"))
    with pytest.raises(InputError, match="did you mean '_init'"):
        c64.call("init")


def test_a_c_function_takes_no_registers(built):
    with pytest.raises(InputError, match="never is a C function"):
        loaded(built).call("never", a=1)


def test_a_script_calls_c_with_numbers_and_labels(built):
    c64 = loaded(built)
    run_script(c64, parse_script("call fill buffer+1 -2 $03"))
    assert c64.peek_bytes("buffer", 5) == b"\0\xfe\xfe\xfe\0"
    for step, words in [("call negate a=1", "underscore"), ("call negate", "takes 1 argument")]:
        with pytest.raises(InputError, match=words):
            run_script(c64, parse_script(step))


@pytest.mark.parametrize("name", ["empty.dbg", "empty.map"])
def test_a_linkers_file_that_is_empty_gets_a_warning(built, name):
    (built / name).write_text("")
    with pytest.warns(UserWarning, match="is empty"):
        loaded(built, name)
