"""The fast CPU passes over a loop that only waits. py65 runs every turn, and must agree."""

import pytest

from tests.emulator.machines import CPUS, machine

# A raster interrupt counts frames at $02, with the screen and a sprite stealing cycles.
FRAMES = """
        sei
        lda #$35 : sta $01
        lda #$7f : sta $dc0d : lda $dc0d
        lda #<handler : sta $fffe
        lda #>handler : sta $ffff
        lda #$1b : sta $d011
        lda #100 : sta $d001
        lda #1 : sta $d01a : sta $d015 : sta $d019
        lda #0 : sta $02 : sta $03
        lda #200 : sta $d012
        cli
        jmp main
handler inc $02 : lsr $d019
        rti
        * = $10fc
main
"""
LOOPS = {
    "jumping to itself": "jmp *",
    "branching to itself": "clc : bcc *",
    "for a change, across a page": "lda $02\n- cmp $02 : beq - : inc $03 : jmp main",
    "for a bit": "- lda $02 : and #1 : cmp $03 : beq - : sta $03 : jmp -",
    "with a branch not taken": "- ldx $02 : bne + : jmp -\n+ dec $02 : inc $03 : jmp -",
    "with a branch to the next": "- lda $02 : beq *+2 : jmp -",
    "with flags from the turn before": "- bcs + : cmp $02 : jmp -\n+ lda #2 : clc : jmp -",
    "on a chip": "- bit $d011 : bpl - : inc $03\n- bit $d011 : bmi - : jmp main",
    "that counts": "- inx : bne - : inc $03 : jmp -",
}


def trail(cpu, loop, recording):
    c64 = machine(FRAMES + loop, cpu)
    if recording:
        c64.record.start()
    c64.start()
    for cycles in (13_001, 2_000, 7_777, 12_345):
        c64.run(cycles=cycles)
        yield c64.snapshot(), [each.location.address for each in c64.history(256)]
    yield bytes(c64.record.executions), bytes(c64.record.cycles), c64.record.marks


@pytest.mark.parametrize("recording", [False, True])
@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_both_cpus_leave_the_same_state_history_and_record(loop, recording):
    reference, fast = (list(trail(cpu, loop, recording)) for cpu in CPUS)
    assert fast == reference


def test_a_watch_sees_every_turn_of_a_wait():
    counts = []
    for cpu in CPUS:
        c64, reads = machine(FRAMES + "- lda $03 : beq -", cpu), []
        c64.start()
        c64.watch(0x03, reads.append, read=True)
        c64.run(cycles=3_000)
        counts.append(len(reads))
    assert counts[0] == counts[1] > 400


# Each turn rewrites the loop: first DCP's address, then DCP to DEC, then DEC to a CMP that matches.
REWRITING = """
loop    beq out
change  dcp change + 1
        jmp loop
out     jmp out
"""


@pytest.mark.parametrize("delay", ["nop", "bit $02"])
def test_a_loop_that_has_only_just_become_a_wait_is_not_passed_over(delay):
    c64 = machine(f"!fill 300, $ea\n{delay} : lda #$cd\n" + REWRITING)
    c64.poke(0xD011, 0)
    c64.run(frames=1)
    before = c64.snapshot()
    for skipped in range(300):  # so that a look for a wait falls in every cycle of the loop
        c64.restore(before)
        c64.start(0x1000 + skipped)
        c64.registers.interrupt = True
        c64.run(cycles=1_500)
        assert c64.history(8)[0].location.address == c64.address_of("out"), skipped
