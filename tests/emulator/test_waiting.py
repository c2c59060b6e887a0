"""The fast CPU passes over a loop that only waits. py65 runs every turn, and must agree."""

import random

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
    "that counts": "- inx : bne - : inc $03\n- nop : dey : bne - : jmp main",
    "on the raster": "- lda $d012 : cmp #250 : bne - : inc $03\n- ldx $d012 : bne - : jmp main",
    "that counts the raster": "- inx : ldy $d012 : cpy #150 : bne - : stx $03 : jmp -",
    "on the VIC's flags": "sei\n- lda $d019 : lsr : bcc - : lsr $d019 : inc $03 : jmp -",
    "on a timer": "- lda $dc05 : cmp #9 : bcs -\n- lda $dc0d : and #1 : beq - : inc $03 : jmp main",
    "on both ports": "- lda $dc00 : and $dc01 : and #$10 : bne - : inc $03 : jmp -",
}


def trail(cpu, loop, recording):
    c64 = machine(FRAMES + loop, cpu)
    if recording:
        c64.record.start()
    c64.start()
    for number, cycles in enumerate((13_001, 2_000, 7_777, 12_345)):
        c64.set_input(joy2=0x10 * (number == 2))
        c64.run(cycles=cycles)
        yield c64.snapshot(), [each.location.address for each in c64.history(256)]
    yield bytes(c64.record.executions), bytes(c64.record.cycles), c64.record.marks


@pytest.mark.parametrize("recording", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_both_cpus_leave_the_same_state_history_and_record(loop, recording):
    reference, fast = (list(trail(cpu, loop, recording)) for cpu in CPUS)
    assert fast == reference


POLLED = [0xD011, 0xD012, 0xD019] * 4 + [0xD01E, 0xD013, 0xD020, 0xD41B, 0xD800, 0x01, 0x02, 0x02]
POLLED += [cia + register for cia in (0xDC00, 0xDD00) for register in (*range(16), 5, 7, 13, 13)]


def random_waits(chance):
    """Sprites, timers and clocks are set going, and then one loop follows another."""

    def byte():
        return chance.choice([0, 1, 0x80, 0xFF, chance.randrange(256), 1 << chance.randrange(8)])

    def instruction(first):
        looks = chance.choice(["lda", "lda", "ldx", "ldy", "cmp", "cpx", "bit", "and", "eor"])
        if first and chance.random() < 0.9:
            return f"{looks} {chance.choice(POLLED)}"
        masks = (
            f"{chance.choice(['and', 'and', 'cmp', 'cmp', 'cpx', 'cpy', 'ora', 'eor'])} #{byte()}"
        )
        return chance.choice([masks] * 6 + ["asl", "lsr", "nop", "dex", "iny", f"{looks} $03"])

    settings = {0xD000 + register: chance.randrange(256) for register in (*range(17), 0x15, 0x17)}
    settings |= {0xD01A: chance.choice([0, 1, 1]), 0xD011: chance.choice([0x1B, 0x1F, 0x0B])}
    for cia in (0xDC00, 0xDD00):
        settings |= {cia + register: chance.choice([0, 3, 9, 40]) for register in range(4, 9)}
        settings |= {cia + 14: chance.choice([0x11, 0x11, 0x19, 0x17, 0x51, 0]), cia + 12: 1}
        settings |= {cia + 15: chance.choice([0x11, 0x19, 0x51, 0x13, 0])}
    lines = [f"lda #{value} : sta {address}" for address, value in settings.items()]
    lines += ["lda #<nmi : sta $fffa : lda #>nmi : sta $fffb"]
    lines += ["lda #$81 : sta $dd0d"] * (chance.random() < 0.2)
    for number in range(8):
        body = [instruction(not place) for place in range(chance.choice([1, 1, 2, 2, 3]))]
        branch = chance.choice(["bne", "bne", "beq", "beq", "bcc", "bcs", "bpl", "bmi", "bvc"])
        lines += [f"lda #{byte()} : ldx #{byte()}\nloop{number} {' : '.join(body)}"]
        lines += [f"{branch} loop{number} : inc $03 : asl $d019"]
    return "\n".join([*lines, "jmp loop0\nnmi inc $04 : rti"])


@pytest.mark.parametrize("seeds", [(0, 1, 92), pytest.param(range(2, 200), marks=pytest.mark.slow)])
def test_both_cpus_agree_on_random_waits(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        source, model = random_waits(chance), chance.choice(["pal", "ntsc"])
        machines = [machine(FRAMES + source, cpu, model=model) for cpu in CPUS]
        for c64 in machines:
            c64.start()
            c64.run(until="loop0")
            if seed & 1:
                c64.record.start()
        for number in range(8):
            cycles = chance.randrange(12_000)
            for c64 in machines:  # many a loop never ends, so each is begun in turn
                c64.registers.pc = c64.address_of(f"loop{number}")
                c64.run(cycles=cycles)
            reference, fast = ((c64.snapshot(), c64.board.cpu.recent(256)) for c64 in machines)
            assert fast == reference, (seed, number)
        assert machines[0].board.cpu.counts == machines[1].board.cpu.counts, seed


@pytest.mark.parametrize("address", [0x03, 0xDC00])
def test_a_watch_sees_every_turn_of_a_wait(address):
    counts = []
    for cpu in CPUS:
        c64, reads = machine(FRAMES + f"- lda {address} : bpl -", cpu), []
        c64.start()
        c64.watch(address, reads.append, read=True)
        c64.run(cycles=3_000)
        counts.append(len(reads))
    assert counts[0] == counts[1] > 300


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
