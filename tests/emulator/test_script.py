import codecs
from contextlib import suppress
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asm import assemble
from emulator import C64, CYCLES_PER_FRAME, CycleLimitError, EmulationError
from emulator.harness import steps
from emulator.input.script import VERBS, ScriptError, Step, parse_script, read_script
from emulator.input.switches import Switches
from emulator.tools.runner import FREE_RUN_CYCLES, run_script
from matchbox64_common.errors import InputError

PROGRAM = assemble("""*=$c000
SEVEN = 7
echo    jsr $ffe4 : beq echo
        cmp #'Q' : beq quit
        jsr $ffd2 : jmp echo
quit    rts
store   sta result : stx result+1 : lda $dc00 : sta result+2 : rts
result  !fill 3""")


def loaded():
    machine = C64(cpu="fast")
    machine.load(PROGRAM)
    return machine


def test_steps_and_their_words():
    assert parse_script('PRESS w,comma {;};joy1 up\n# wait\n\ntype "A;\\"\\n"; until "HI"') == (
        Step("press", ("W", ",", ";")),
        Step("joy1", ("up",)),
        Step("type", ('A;"\n',), quoted=True),
        Step("until", ("HI",), quoted=True),
    )
    assert parse_script('type PRINT "A;B"\\n')[0].words == ('PRINT "A;B"\n',)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("jump 3", "'jump' is not a step"),
        ("wait", "wait FRAMES"),
        ("wait x", "not a whole number"),
        ("wait 1\npress WW", "line 2: there is no key 'WW'"),
        ("joy1 sideways", "no 'sideways'"),
        ("type é", "no key for 'é'"),
        ("type " + "A" * 2000, "at most 2,000 characters"),
    ],
    ids=range(7),
)
def test_a_bad_step_is_refused_before_anything_runs(text, message):
    with pytest.raises(ScriptError, match=message):
        parse_script(text)


@pytest.mark.parametrize(
    "text", ["wait 99,999,999,999", "call nowhere", "call store q=1", "poke result 256"]
)
def test_a_step_that_cannot_be_done_is_named(text):
    with pytest.raises(ScriptError, match=f"in the step `{text}`"):
        run_script(loaded(), parse_script(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("type HI  # say hi", ["HI"]),
        ("type HI\t# a; wait 3", ["HI"]),
        ('type "A #1"  # a "number"', ["A #1"]),
        ('type PRINT "A #1"', ['PRINT "A #1"']),
        ("type PRINT#1", ["PRINT#1"]),
        ("wait 1;# wait 2", ["1"]),
        ("wait 1 # " + "long " * 1000, ["1"]),
    ],
    ids=range(7),
)
def test_a_comment_may_follow_a_step(text, words):
    assert [word for step in parse_script(text) for word in step.words] == words


def test_a_step_prints_as_it_is_read():
    script = parse_script('press COMMA {;} :; release; joy1; type "A;\\" #\\n"; until "X"; until x')
    assert parse_script("; ".join(map(str, script))) == script


@given(*[st.builds(Switches, st.integers(0, 2**64 - 1), *[st.integers(0, 31)] * 2)] * 2)
def test_steps_lead_from_any_switches_to_any_others(before, after):
    machine = C64()
    machine.set_input(*before)
    steps = after.steps_from(before)
    machine.do("\n".join(map(str, steps)))
    held = Switches.named(*machine.held_keys, joy1=machine.stick(1), joy2=machine.stick(2))
    assert held == after == reduce(Switches.after, steps, before)


def test_python_runs_a_script_as_the_commands_do():
    machine, commanded = loaded(), loaded()
    machine.do("wait 2; type HI")
    machine.do("joy2 fire; wait 3")  # which does not start it again
    run_script(commanded, parse_script("start; wait 2; type HI; joy2 fire; wait 3"))
    assert machine.screen.lines[0] == "HI"
    assert machine.snapshot() == commanded.snapshot()


def test_only_a_program_that_has_yet_to_run_is_started():
    machine = loaded()
    fresh = machine.snapshot()
    machine.do("press Q; wait 5; release; wait 5")
    machine.do("wait 1")
    assert not machine.running
    machine.restore(fresh)
    machine.do("wait 1")
    assert machine.running
    machine.restore(fresh)
    machine.do("call store")
    machine.do("wait 1")
    assert not machine.running


def test_no_hook_cuts_a_step_short():
    machine = loaded()
    began = machine.cycles
    machine.breakpoint("echo")
    machine.do("wait 2")
    assert machine.cycles - began == pytest.approx(2 * CYCLES_PER_FRAME, abs=50)


def test_a_goal_that_is_not_reached_is_an_error(monkeypatch):
    monkeypatch.setattr(steps, "STEP_CYCLES", 1000)
    with pytest.raises(ScriptError, match="before `until quit` was done"):
        loaded().do("until quit")


def test_a_file_reads_however_it_was_saved(tmp_path):
    path = tmp_path / "input.txt"
    path.write_bytes(codecs.BOM_UTF8 + b"# caf\xe9\r\n\tPress\tw\r\n\r\nwait 2")
    assert read_script(path) == parse_script("press W; wait 2")


def test_input_alone_starts_the_program_and_lets_it_run_on():
    machine = loaded()
    outcome = run_script(machine, parse_script("type HI"))
    assert (outcome.ending, machine.screen.lines[0]) == ("limit", "HI")
    assert outcome.cycles == pytest.approx(9 * CYCLES_PER_FRAME + FREE_RUN_CYCLES, abs=20)
    assert run_script(loaded(), parse_script("press Q")).ending == "returned"


def test_a_script_with_a_call_is_the_whole_run():
    machine = loaded()
    outcome = run_script(machine, parse_script("joy2 fire; call store A=SEVEN x=$10"))
    assert (outcome.ending, outcome.cycles) == ("script", 22)
    assert machine.peek_bytes("result", 3) == bytes([7, 16, 0x6F])


@pytest.mark.parametrize("step", ["wait 100", "until quit", 'until "NO"', "call echo", "type ABC"])
def test_the_limit_cuts_any_step_short(step):
    outcome = run_script(loaded(), parse_script(step), cycles=50_000)
    assert str(outcome.unfinished) == step
    assert 50_000 <= outcome.cycles < 50_010


def test_with_no_limit_a_call_that_never_returns_is_a_fault(monkeypatch):
    monkeypatch.setattr(steps, "STEP_CYCLES", 1000)
    with pytest.raises(CycleLimitError):
        run_script(loaded(), parse_script("call echo"))


SIGNS = '; " \\ { } {;} , a=1 = echo result+1 $ffff W up 3 -1 \n'
WORDS = st.sampled_from([*VERBS, *SIGNS.split(" ")])


@given(st.lists(WORDS | st.text(max_size=4), max_size=6).map(" ".join))
def test_any_text_gives_only_our_own_errors(text):
    with suppress(InputError, EmulationError):
        run_script(loaded(), parse_script(text), cycles=2000)
