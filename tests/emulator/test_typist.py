import pytest

from asm import assemble
from emulator import C64
from emulator.harness.steps import wait_for_text
from emulator.input.typist import MOST_KEYSTROKES, TypingError, keystrokes, type_text
from tests.support.needs import open_roms

ECHO = assemble("*=$c000\n- jsr $ffe4 : beq - : jsr $ffd2 : jmp -")


@pytest.fixture
def echoing():
    machine = C64(cpu="fast")
    machine.load(ECHO)
    machine.start()
    return machine


def test_everything_printable_arrives(echoing):
    lines = ["".join(map(chr, range(33, 64))), "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑←π", "AA  BB"]
    type_text(echoing, "\n".join(lines))
    assert echoing.screen.lines[:3] == lines
    assert not echoing.held_keys


def test_capitals_need_shift_only_in_the_lower_case_set(echoing):
    type_text(echoing, "Ab\r\n{LSHIFT COMMODORE}")
    assert echoing.screen.lines[0] == "ab"
    type_text(echoing, "Ab")
    assert echoing.screen.lines[:2] == ["ab", "Ab"]


def test_a_held_key_stays_held(echoing):
    echoing.press("LSHIFT")
    type_text(echoing, "!1")
    assert (echoing.screen.lines[0], list(echoing.held_keys)) == ("!!", ["LSHIFT"])


@pytest.mark.parametrize(
    "text", ["é", "a\tb", "{", "{ }", "A" * (MOST_KEYSTROKES + 1)], ids=range(5)
)
def test_what_cannot_be_typed_is_refused(text):
    with pytest.raises(TypingError):
        keystrokes(text)


@pytest.mark.parametrize("cpu", ["fast", "py65"])
def test_open_roms_boot_to_ready_and_run_a_typed_line(cpu):
    machine = C64(cpu=cpu, roms=open_roms())
    assert wait_for_text(machine, "READY.", 500_000)
    type_text(machine, 'PRINT "HELLO"\n')
    machine.run(frames=5)
    assert machine.screen.text.split()[-4:] == ["PRINT", '"HELLO"', "HELLO", "READY."]
