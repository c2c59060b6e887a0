import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm import assemble
from emulator import C64, EmulationError
from emulator.tools.debugger import Debugger
from matchbox64.cli.interactive.monitor import Monitor
from matchbox64_common.errors import InputError
from tests.emulator.scoring import SOURCE as SCORING

SOURCE = """*=$c000
start   ldx #3
loop    jsr add
after   dex
        bne loop
        rts
add     pha
        inc total
        pla
        rts
descend dex
        beq bottom
again   jsr descend
back    iny
bottom  rts
slide   !fill 250, $ea
        jmp slide
total   !byte 0
"""


def started(entry="start", cpu="fast"):
    machine = C64(cpu=cpu)
    machine.load(assemble(SOURCE))
    machine.start(entry)
    return machine


@pytest.fixture
def debug(cli):
    Path("a.asm").write_text(SOURCE)
    return lambda *lines: cli("debug", "a.asm", "--cycles", "50000", typed="\n".join(lines))


def test_a_step_that_fails_does_not_hide_what_the_steps_before_it_showed(debug):
    shown = debug("call add a=7").out.splitlines()[-1]
    result = debug("call add a=7; call nowhere")
    assert result.code == 2 and result.out.splitlines()[-1] == shown and "A=$07" in result.out


def place(result):
    """The label on the last instruction shown."""
    return result.out.splitlines()[-1][17:].split()[0]


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        ([], "start"),
        (["z", "STEP"], "add"),
        (["next 2"], "after"),
        (["step 3", "ret"], "after"),
        (["until after"], "after"),
        (["break .add", "n 2"], "add"),
        (["bk c009", "g", "x"], "add"),
        (["break loop+3", "break add", "del 2", "g"], "after"),
        (["r pc = bottom"], "bottom"),
        (["r .pc = +49161"], "add"),
        (["break exec add", "exit"], "add"),
        (["break add", "break after", "disable 1", "g"], "after"),
        (["break add", "dis", "en #1", "n 2"], "add"),
    ],
)
def test_moving(debug, lines, label):
    result = debug(*lines)
    assert (result.code, place(result)) == (0, label)


def test_a_conditional_breakpoint_and_the_way_there(debug):
    out = debug("break add if X == 1", "g", "m total total", "bt", "sw", "g").out
    assert "X=$01" in out
    assert "$C114  02" in out
    assert "$C009 add (a.asm:7)\n$C002 loop (a.asm:3)\n" in out
    assert f"{2 + 2 * 30 + 6} cycles" in out
    assert "The program has returned." in out


@pytest.mark.parametrize(
    ("condition", "x"),
    [
        ("@cpu:total == 1", 2),
        ("@total == 2 || X == 7", 1),
        ("(X<3)&&(@ram:$c114 & 1 == 0)", 1),
        ("@io:d020 & f == e && .x != 3", 2),
        ("A != a", 3),
    ],
)
def test_conditions(debug, condition, x):
    result = debug(f"break add if {condition}", "g")
    assert (place(result), f"X=${x:02X}" in result.out.splitlines()[-2]) == ("add", True)


@pytest.mark.parametrize("condition", ["total == 1", "X ==", "(X == 1", "@vic:0 == 1", "X = 1"])
def test_a_wrong_condition_sets_nothing(debug, condition):
    result = debug(f"break add if {condition}", "break")
    assert (result.code, result.out.splitlines()[-1]) == (2, "None set.")


@pytest.mark.parametrize("model", ["pal", "ntsc"])
def test_a_break_on_the_raster_agrees_with_the_vic(model):
    machine = C64("fast", model=model)
    machine.load(assemble(SOURCE))
    machine.start("slide")
    monitor = Monitor(Debugger(machine))
    monitor.execute("break if RL == 105 && CY > 10")
    assert "RL=$105 CY=$1" in monitor.execute("g")[1]
    assert (machine.peek(0xD011) >> 7, machine.peek(0xD012)) == (1, 5)


def test_a_source_line_is_an_address(debug):
    assert place(debug("break a.asm:7", "g")) == "add"
    assert place(debug("until a.asm:4")) == "after"
    errors = debug("break b.asm:7", "break a.asm:99").err
    assert "choose from a.asm" in errors
    assert "no code after line 17" in errors


def test_a_macros_line_breaks_at_each_call(cli):
    Path("m.asm").write_text("!macro two {\n inx\n iny\n}\n*=$c000\n+two\n+two\n rts")
    out = cli("debug", "m.asm", typed="break m.asm:3\nbreak m.asm:7").out
    assert re.findall(r"#\d exec (\S+)", out) == ["$C001", "$C003", "$C002"]


def test_a_trace_shows_each_hit_once_and_goes_on(debug):
    out = debug("trace add", "tr store total if X != 2", "z 4", "g").out
    assert re.findall(r"#1 \$C009 add .* X=\$(..)", out) == ["03", "02", "01"]
    assert re.findall(r"#2 \$(..) stored", out) == ["00", "01", "02", "03"]  # INC stores twice
    assert "The program has returned." in out


def test_a_trace_keeps_its_latest_hits_and_outlasts_a_fault(debug):
    assert "#1 $C002 loop" in debug("> add 02", "trace loop", "g").out
    debugger = Debugger(started("slide"), cycles=3000)
    monitor = Monitor(debugger)
    monitor.execute("trace slide total")
    lines = monitor.execute("g")
    assert "earlier hits are left out" in lines[0]
    assert sum(line.startswith("#1") for line in lines) == 1000


def test_fill_hunt_and_save(debug):
    out = debug(
        'fill 2000 2007 "a, " 0',
        "hunt 1f00 2100 2c xx 0",
        'h 2000 2003 "zz"',
        'save "a b.prg" 0 2002 2004',
        "bsave bare 2000 2001",
    ).out
    assert "$2001 $2005\n" in out
    assert "Not found." in out
    assert Path("a b.prg").read_bytes() == b"\x02\x20 \0a"
    assert Path("bare").read_bytes() == b"a,"
    assert "only device 0" in debug('save "x" 8 0 1').err


def test_banks_reach_beneath_the_roms_and_chips():
    machine = started()
    monitor = Monitor(Debugger(machine))
    for line in ("bank ram", "> d020 55", "> e000 66", "bank cpu", "> 1 34", "bank io", "> d020 2"):
        monitor.execute(line)
    seen = {}
    for bank in ("cpu", "ram", "rom", "io"):
        assert f"*{bank}" in monitor.execute(f"bank {bank}")[0]
        seen[bank] = [int(monitor.execute(f"m {at} {at}")[0][7:9], 16) for at in ("d020", "e000")]
    font, kernal = (machine.peek_bytes(at, 1, "rom")[0] for at in (0xD020, 0xE000))
    assert seen == {
        **{"cpu": [0x55, 0x66], "ram": [0x55, 0x66], "rom": [font, kernal], "io": [0xF2, kernal]}
    }


def test_io_shows_the_chips(debug):
    out = debug("> d011 3b", "> d018 28", "io", "io dd0d").out
    assert "screen $0800, bitmap at $2000" in out
    assert [out.count(name) for name in ("VIC-II:", "SID:", "CIA 1:", "CIA 2:")] == [1, 1, 1, 2]


def test_a_watch_says_what_was_stored_and_by_whom(debug):
    out = debug("> total 41", "break store total", "g", "disable", "w").out
    assert "stored to $C114 by $C00A add+1" in out
    assert "#1 store $C114 total (a.asm:18) (disabled)" in out


def test_disassembly_history_labels_profile_and_help(debug):
    out = debug("d loop after", "g", "chis 2", "shl", "prof", "help").out
    assert ["$C002", "20", "09", "c0", "loop", "jsr", "add", "a.asm:3"] in map(
        str.split, out.splitlines()
    )
    assert "bne loop" in out
    assert "$C114  total" in out
    assert ["add", "$C009", "3", "57", "19"] in [line.split()[:5] for line in out.splitlines()]
    assert max(map(len, out.splitlines())) <= 80


def test_input_snapshots_and_the_screen(debug):
    out = debug("dump s.snap", r"keybuf HI", "g slide", "g", "g", "m 277 278", "undump s.snap").out
    assert "Still running after 50,000 cycles." in out
    assert "$0277  48 49" in out
    assert out.splitlines()[-1].startswith("$C000")
    out = debug("joy2 fire", "m dc00 dc00", "> 400 8 9", "sc", 'scrsh "a b.png"').out
    assert ("$DC00  6f" in out, "│HI " in out, Path("a b.png").exists()) == (True, True, True)


def test_a_mistake_is_reported_and_the_session_goes_on(debug):
    result = debug("stpe", "m nowhere", "r q=1", "m 5 4", "del 9", "z", "q", "z")
    assert (result.code, place(debug("z")), result.out.count("(c64) z")) == (2, "loop", 1)
    for message in ("did you mean `step`", "no label", "write this as", "before", "no checkpoint"):
        assert message in result.err


def test_a_fault_is_reported_and_can_be_looked_at(debug):
    result = debug("> add 02", "g", "r")
    assert (result.code, place(result)) == (1, "add")


def test_next_stays_out_of_recursion():
    machine = started("again")
    machine.registers.x = 4
    Debugger(machine).next()
    assert (machine.locate(machine.registers.pc).name, machine.registers.y) == ("back", 3)


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_next_stays_out_of_interrupts(cpu):
    machine = started("slide", cpu)
    jiffies = machine.peek(0xA2)
    Debugger(machine).next(251 * 40)
    assert machine.locate(machine.registers.pc).name == "slide"
    assert machine.peek(0xA2) > jiffies


def test_an_interruption_stops_a_run_within_a_frame():
    machine = started("slide")
    debugger, began = Debugger(machine), machine.cycles
    machine.schedule(began + 1000, debugger.interrupt)
    assert debugger.go().reason == "interrupted"
    assert machine.cycles - began < 20_000


COMMANDS = (
    "z n ret g un bk w del dis en ? r m > d bt chis sw keybuf press release joy1 tr f h io bank"
    " type poke call start measure"
)
WORDS = "if load exec +9 a = == x<3 pc=ffff start .add ffff 0 + - -1 $ 99999999999 , reset W up"
WORDS += ' @0 @ram: RL ( ) && " xx ram a.asm:3'


@given(
    st.lists(
        st.tuples(
            st.sampled_from(COMMANDS.split()),
            st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=4),
        ),
        max_size=6,
    )
)
def test_any_commands_give_only_our_own_errors(commands):
    monitor = Monitor(Debugger(started(), cycles=500))
    for name, words in commands:
        with suppress(InputError, EmulationError):
            monitor.execute(" ".join([name, *words]))


@pytest.mark.parametrize("command", ["g", "z 5", "n 5", "ret"])
def test_a_halted_cpu_is_not_said_to_be_running(cli, command):
    Path("jam.asm").write_text("* = $c000\n nop\n !byte 2")
    out = cli("debug", "jam.asm", "--no-strict", "--cycles", "50000", typed=command).out
    assert "The CPU is halted." in out
    assert "Still running" not in out


def test_wait_runs_for_frames_past_the_limit_but_stops_at_a_breakpoint(debug):
    out = debug("r pc=slide", "wait 10", "sw", "break slide", "wait 10").out
    assert re.search(r"^196,56\d cycles", out, re.MULTILINE)
    assert "Still running" not in out
    assert "Breakpoint." in out


def test_search_finds_a_score(cli):
    lines = ["wait 2", "search new", "joy2 fire", "wait 30", "search rose", "joy2", "wait 9"]
    result = cli("debug", SCORING, "--cpu", "fast", typed="\n".join([*lines, "search 001050"]))
    found = [" ".join(line.split()) for line in result.out.split("001050\n")[1].splitlines()]
    assert len(found) == 4
    assert "Digits(0x045A, 6, zero=0x30) 0, 1050, 1050" in found


def test_search_finds_the_end_of_a_game(debug):
    out = debug("search playing", "> 02c1 01", "search over").out
    assert "`search over` once" in out
    assert "Equals(Binary(0x02C1), 1)" in out


@pytest.mark.slow
def test_search_needs_no_help(cli, monkeypatch):
    monkeypatch.setattr("emulator.playtest.numbers.likely.MINUTES", 0.5)
    out = cli("debug", SCORING.with_name("arcade.asm"), typed="search auto").out
    assert re.search(r"^score=BCD\(.*^lives=Binary\(", out, re.MULTILINE | re.DOTALL)


def test_search_says_what_it_needs(debug):
    result = debug("search rose", "search new", "search up", "search fell")
    assert "begin with `search new`" in result.err
    assert "rose, fell, stayed or changed" in result.err
    assert "Nothing is left" in result.out


def test_a_scripts_steps_work_and_leave_the_program_where_it_was(debug):
    result = debug("z", "poke total 41; measure; call add a=7 # once", "m total total", "r")
    assert "Returned A=$07 X=$00 Y=$00 C=0 after 19 cycles." in result.out
    assert re.search(r"^\$\w{4}  2a ", result.out, re.MULTILINE)
    assert (result.code, place(result)) == (0, "loop")
    assert place(debug("z 3", "start", "r")) == "start"


def test_typing_and_waiting_for_text_stop_at_a_breakpoint(cli):
    Path("echo.asm").write_text("*=$c000\n- jsr $ffe4\n beq -\nshow jsr $ffd2\n jmp -")
    lines = ['type "A; B"', "break show if A == 44", "type CD", 'until "A; BCD"', "screen"]
    result = cli("debug", "echo.asm", typed="\n".join(lines))
    assert (result.code, result.out.count("Breakpoint.")) == (0, 1)
    assert "A; BCD" in result.out.split("(c64) screen")[1]
