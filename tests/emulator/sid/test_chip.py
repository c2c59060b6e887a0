"""The SID in the machine: reads, peeks, snapshots, and owning up to approximations."""

import pytest

from tests.emulator.machines import machine, on_both_cpus

NOISE = "lda #$ff : sta $d40e : sta $d40f : lda #$81 : sta $d412"


def sid_of(c64):
    return c64.board.chips.sid


@on_both_cpus
def test_waiting_for_noise_ends(cpu):
    c64 = machine(f"{NOISE}\n- lda $d41b : beq -\n rts", cpu)
    assert c64.call("start", max_cycles=1000).a != 0


def test_noise_gives_every_byte():
    c64 = machine(f"{NOISE}\n- ldx $d41b : lda #1 : sta $2000,x : bne -")
    c64.poke_bytes(0x2000, bytes(256))
    c64.start("start")
    c64.run(frames=20)
    assert all(c64.peek_bytes(0x2000, 256))


@pytest.mark.parametrize("address", [0xD400, 0xD419, 0xD41B, 0xD41C, 0xD7FB])
def test_a_peek_leaves_no_trace(address):
    c64 = machine(f"{NOISE} : lda #$51 : sta $d412\n jmp *")
    c64.start("start")
    c64.run(cycles=1000)
    before = c64.snapshot()
    peeked = c64.peek(address)
    assert c64.snapshot() == before
    assert not sid_of(c64).approximated
    assert c64.board.read(address) == peeked


def test_reading_a_paddle_leaves_its_value_on_the_bus():
    assert machine("lda #7 : sta $d400 : lda $d419 : lda $d400 : rts").call("start").a == 255


def test_beginning_a_test_with_mixed_waveforms_empties_the_noise_register():
    c64 = machine("""
        ldx #7
    -   lda #$f8 : sta $d412 : lda #$80 : sta $d412
        dex : bne -
        lda $d41b : rts""")
    assert c64.call("start").a & 0xF8 == 0


@pytest.mark.parametrize(
    ("cycles", "approximated"), [(5000, False), (20_000, True), (70_000, False)]
)
def test_noise_is_flagged_after_a_test_that_only_some_chips_would_outlast(cycles, approximated):
    c64 = machine("sta $d412 : lda $d41b : rts")
    c64.call("start", a=0x08)
    c64.board.clock.now += cycles
    c64.call("start", a=0x80)
    assert sid_of(c64).approximated is approximated


def test_a_snapshot_carries_on_exactly(tmp_path):
    source = f"lda #$4a : sta $d413 : {NOISE}\n- lda $d41b : adc $d41c : adc $02 : sta $02 : jmp -"
    first, second = machine(source), machine("rts")
    first.poke(2, 0)
    first.start("start")
    first.run(cycles=12_345)
    first.snapshot().save(tmp_path / "saved")
    second.restore(tmp_path / "saved")
    for c64 in (first, second):
        c64.run(frames=3)
    assert sid_of(first).save() == sid_of(second).save()
    assert first.peek(2) == second.peek(2)


@pytest.mark.parametrize(
    ("control", "register", "approximated"),
    [
        *((control, 0xD41B, False) for control in (0x00, 0x14, 0x22, 0x40, 0x80)),
        *((control, 0xD41B, True) for control in (0x30, 0x50, 0x60, 0xC0)),
        (0x51, 0xD41C, False),
    ],
)
def test_only_reading_an_approximation_is_flagged(control, register, approximated):
    c64 = machine(f"lda #9 : sta $d40f : lda #{control} : sta $d412\n- lda {register} : jmp -")
    c64.start("start")
    c64.run(frames=2)
    assert sid_of(c64).approximated is approximated


@pytest.mark.parametrize(
    ("before", "after", "readings"),
    [
        (0x98, 0x80, [0xFE, 0xFC, 0xFC, 0xFC]),  # nothing is lost
        (0x98, 0xA0, [0xFE, 0x6C, 0xD8, 0xB5]),  # the taps are, after the shift
        (0x98, 0x90, [0x6C, 0x48, 0x91, 0x91]),  # and before it
        (0xC8, 0xC0, [0xFE, 0xFC, 0xFC, 0xFC]),
        (0xD8, 0xC0, [0xFC, 0xF8, 0xF4, 0xF8]),
    ],
)
def test_ending_the_test_bit_loses_the_noise_that_a_real_6581_loses(before, after, readings):
    c64 = machine("sta $d412 : lda $d41b : rts")
    c64.call("start", a=0x88)
    c64.board.clock.now += 70_000
    for control in (before, after):
        c64.call("start", a=control)
    shifted = [[c64.call("start", a=each).a for each in (0x88, 0x80)][1] for _ in readings]
    assert shifted == readings
