"""The log of writes and notes, and the paddles."""

import pytest

from emulator.errors import MachineInputError
from emulator.harness.sound import Sound
from tests.emulator.machines import machine, on_both_cpus

A_440 = [(0x07, 0x45), (0x08, 0x1D)]  # on voice 2
LOUD, GATE_ON, GATE_OFF = (0x18, 15), (0x0B, 0x21), (0x0B, 0x20)


def with_sound(source, cpu="fast"):
    c64 = machine(source, cpu)
    sound = Sound(c64.board)
    sound.clear()
    return c64, sound


def stores(writes):
    return "\n".join(f" lda #{value} : sta {0xD400 + register}" for register, value in writes)


def played(writes, cpu="fast"):
    c64, sound = with_sound(f"{stores(writes)}\n rts", cpu)
    c64.call("start")
    return sound


@on_both_cpus
def test_writes_are_logged_with_their_cycles(cpu):
    sound = played([LOUD, (0x3E1, 7)], cpu)
    first, second = sound.writes
    assert (first[1:], second[1:], second.cycle - first.cycle) == (LOUD, (1, 7), 6)
    assert not sound.notes


@pytest.mark.parametrize(
    "writes",
    [
        [LOUD, *A_440, GATE_ON],
        [GATE_ON, *A_440, LOUD],
        [LOUD, *A_440, (0x0B, 0x09), GATE_ON, GATE_ON],
        [LOUD, *A_440, GATE_ON, GATE_OFF, (0x08, 0)],
    ],
)
def test_a_note_is_the_same_however_it_is_set_up(writes):
    [note] = played(writes).notes
    assert note[1:] == (2, pytest.approx(440, abs=0.1), "sawtooth", 15)


def test_each_opening_of_the_gate_is_a_note():
    notes = played([*A_440, GATE_ON, GATE_OFF, (0x0B, 0x51)]).notes
    assert [note.waveform for note in notes] == ["sawtooth", "triangle+pulse"]
    assert notes[1].cycle - notes[0].cycle == 12


def test_a_later_slide_leaves_the_note_as_it_began():
    c64, sound = with_sound(
        f"{stores([*A_440, GATE_ON])}\n ldx #0\n- dex : bne -\n stx $d408 : rts"
    )
    c64.call("start")
    assert [round(note.frequency) for note in sound.notes] == [440]


def test_a_flood_of_writes_loses_no_note():
    c64, sound = with_sound(f"{stores([*A_440, GATE_ON])}\n- stx $d418 : inx : jmp -")
    c64.start("start")
    c64.run(frames=5)
    cycles = [write.cycle for write in sound.writes]
    assert cycles == sorted(cycles)
    assert (len(cycles), len(sound.notes), sound.dropped_notes) == (4096, 1, 0)
    assert sound.dropped_writes > 4096


def test_the_newest_notes_are_kept_and_the_rest_counted():
    c64, sound = with_sound(f"{stores([*A_440, GATE_ON, GATE_OFF])}\n rts")
    for _ in range(4100):
        c64.call("start")
    assert (len(sound.notes), sound.dropped_notes) == (4096, 4)
    assert sound.notes[-1].cycle == sound.writes[-2].cycle
    sound.clear()
    assert (sound.notes, sound.writes, sound.dropped_notes, sound.dropped_writes) == ([], [], 0, 0)


def test_a_restore_empties_the_log_and_a_held_note_does_not_begin_again():
    c64, sound = with_sound(f"{stores([*A_440, GATE_ON])}\n rts")
    c64.call("start")
    c64.restore(c64.snapshot())
    assert not sound.writes
    c64.call("start")
    assert (len(sound.writes), sound.notes) == (3, [])


READ_PADDLES = """
    sei : ldx #$ff : stx $dc02 : sta $dc00
-   dex : bne -
    ldx $d419 : ldy $d41a : rts
"""


@pytest.mark.parametrize(
    ("selected", "expected"),
    [(0x00, (255, 255)), (0x40, (60, 255)), (0x80, (30, 99)), (0xC0, (20, 99))],
)
def test_the_selected_paddles_are_read(selected, expected):
    c64, sound = with_sound(READ_PADDLES)
    result = c64.call("start", a=selected)
    assert (result.x, result.y) == (255, 255)
    sound.paddles(1, x=60)
    sound.paddles(2, 30, 99)
    result = c64.call("start", a=selected)
    assert (result.x, result.y) == expected


def test_a_paddle_is_measured_once_in_512_cycles():
    c64, sound = with_sound(READ_PADDLES)
    c64.call("start", a=0x40)
    clock = c64.board.clock
    clock.now += -clock.now % 512
    sound.paddles(1, 10)
    clock.now += 511
    assert c64.peek(0xD419) == 255
    clock.now += 1
    assert c64.peek(0xD419) == 10


@pytest.mark.parametrize(
    ("arguments", "message"), [((3,), "port 3"), ((1, 256), "x must"), ((2, 0, -1), "y must")]
)
def test_an_impossible_paddle_is_refused(arguments, message):
    with pytest.raises(MachineInputError, match=message):
        with_sound("rts")[1].paddles(*arguments)
