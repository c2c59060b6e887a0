"""Seeded random reads and writes of a CIA's registers, at random cycles, against x64sc.

A program is a row of trials, each from a quiet chip. It notes every value that it reads, and its
interrupt handler notes where it broke in.

The trials keep clear of where we knowingly differ from x64sc 3.7.1: reads of ICR in consecutive
cycles, an interrupt raised again before the CPU has taken the last, and the serial port's
interrupt, its highest rates and a byte that waits.
"""

import random

import pytest

import roms
from asm import assemble
from emulator import C64
from tests.emulator.machines import CPUS
from tests.support.vice import Hold, run_in_vice

TRIALS, STEPS = 100, 22
QUICK_SEEDS, ALL_SEEDS = 2, 30
NOTES, BREAK_INS = 0xB000, 0xC000
PRB, DDRB, TA_LO, TA_HI, TB_LO, TB_HI = 1, 3, 4, 5, 6, 7
TENTHS, SECONDS, MINUTES, HOURS, SDR, ICR, CRA, CRB = range(8, 16)

PROGRAM = """
!cpu 6510
!source "hardware/basic_start.asm"
!macro set .register, .value {{ lda #.value : sta cia + .register }}
cia = {cia}
    sei
    lda #$7f : sta $dc0d : lda $dc0d
    lda #$0b : sta $d011    ; no badlines from the next frame on
    lda #$35 : sta $01
    lda #<handler : sta $fffa : sta $fffe
    lda #>handler : sta $fffb : sta $ffff
    +set 0, $ff : +set 2, $ff
    jsr next_frame
    jsr next_frame
{trials}
    jsr quiet
done nop
    jmp *

next_frame
-   bit $d011 : bpl -
-   bit $d011 : bmi -
    rts
quiet
    +set 13, $7f
    +set 14, 0 : +set 15, 0 : +set 1, 0 : +set 3, 0
    +set 4, 99 : +set 5, 0 : +set 6, 99 : +set 7, 0
    +set 14, 1 : +set 15, 1 : +set 14, $10 : +set 15, $10
    +set 11, 1
    lda cia + 13
    rts
; Leaves the flags for the trial to read, and masks them so that it can go on.
handler
    pha : txa : pha
    +set 13, $7f
    tsx
    lda $0104,x
break_in
    sta {break_ins}
    inc break_in + 1
    bne +
    inc break_in + 2
+   lda $0103,x : ora #4 : sta $0103,x
    pla : tax : pla
    rti
    !fill 60, $ea
slide_end
    rts
"""


class Trials:
    """Writes the 6502 of random trials, and remembers which line makes each note."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.noted_by = []
        self.is_nmi = bool(seed & 1)
        self.reads_icr = True

    def timers(self):
        """Short latches, and every mode of both timers."""
        self.reads_icr = self.random.random() < 0.6
        if not self.reads_icr:
            self.lines.append("cli")
            self.write(ICR, self.random.randrange(0x80, 0x84))
        self.write(TA_LO)
        self.write(TB_LO)
        written = [PRB, DDRB, TA_HI, TB_HI, *[TA_LO, TB_LO, ICR, CRA, CRB] * 3]
        read = [DDRB, TA_HI, TB_HI, SDR, *[PRB, TA_LO, TB_LO, ICR, ICR, CRA, CRB] * 3]
        read = [register for register in read if register != ICR or self.reads_icr]
        for _ in range(STEPS):
            kind = self.random.random()
            if kind < 0.25:
                self.wait(self.random.choice([2, 3, 4, 5, 7, self.random.randrange(2, 120)]))
            elif kind < 0.35:
                self.cycle_after_cycle()
            else:
                self.burst(written, read)

    def race(self):
        """One underflow, with its interrupt live, and an access to ICR at about that time."""
        self.lines.append("cli")
        self.write(TA_LO, 12)
        self.write(ICR, self.random.choice([0x01, 0x81, 0x81]))
        self.write(CRA, 0x19)
        self.wait(self.random.randrange(4, 14))
        access = self.random.choice(["lda cia + 13", "inc cia + 13", "sta cia + 13,x"])
        value = self.random.choice([0, 0x01, 0x81])
        self.lines.append(f"ldx #0 : lda #{value} : {access} : {self.note('a')}")
        self.burst([], [ICR])

    def serial(self):
        """A byte, perhaps cut off."""
        latch = self.random.randrange(4, 8)
        self.write(TA_LO, latch)
        self.write(CRA, 0x50)
        self.write(SDR)
        self.write(CRA, 0x41)
        if self.random.random() < 0.5:
            self.wait(self.random.randrange(2, 16 * latch))
            self.write(CRA, 0)
            self.write(CRA, 0x41)
            self.wait(2)
        else:
            self.wait(15 * (latch + 1) - self.random.randrange(25))
        for _ in range(3):
            self.burst([], [ICR, ICR, ICR, SDR, TA_LO])
        self.wait(60)

    def time_of_day(self):
        """The clock is stopped at once whenever it starts, for VICE's mains wander at random."""
        for _ in range(STEPS // 2):
            self.write(CRB, self.random.choice([0, 0x80]))
            register = self.random.choice([SECONDS, MINUTES, HOURS])
            self.write(register, self.random.choice([0, 0, 0, 0, 0x12, 0x92, 0xFF]))
            self.burst([], [TENTHS, SECONDS, MINUTES, HOURS, ICR, ICR])

    def value_for(self, register):
        choice, below = self.random.choice, self.random.randrange
        if register in (TA_LO, TB_LO):
            return choice([0, 1, 2, 3, below(12), below(40)])
        if register in (TA_HI, TB_HI):
            return choice([0] * 9 + [1])
        if register == ICR and self.is_nmi and self.reads_icr:
            return below(128)
        if register == CRA:
            return below(32) | choice([0, 1]) | choice([0, 0, 0, 0x80, 0x20])
        if register == CRB:
            return below(32) | choice([0, 1]) | choice([0, 0, 0x40, 0x40, 0x20, 0x60])
        return below(256)

    def write(self, register, value=None):
        value = self.value_for(register) if value is None else value
        self.lines.append(f"+set {register}, ${value:02x}")

    def wait(self, cycles):
        odd = ["bit $02"] * (cycles & 1)
        nops = cycles // 2 - len(odd)
        rest = f"jsr slide_end - {nops - 6}" if nops >= 6 else f"!fill {nops}, $ea"
        self.lines.append(" : ".join([*odd, rest]))

    def note(self, cpu_register):
        self.noted_by.append(len(self.lines))
        return f"st{cpu_register} {NOTES + len(self.noted_by) - 1}"

    def burst(self, written, read):
        """Up to three accesses, four cycles apart."""
        before, accesses, after = [], [], []
        for cpu_register in "axy"[: self.random.randint(1, 3)]:
            if written and self.random.random() < 0.5:
                register = self.random.choice(written)
                before.append(f"ld{cpu_register} #${self.value_for(register):02x}")
                accesses.append(f"st{cpu_register} cia + {register}")
            else:
                accesses.append(f"ld{cpu_register} cia + {self.random.choice(read)}")
                after.append(self.note(cpu_register))
        self.lines.append(" : ".join(before + accesses + after))

    def cycle_after_cycle(self):
        """Dummy reads, and both stores of a read-modify-write."""
        kind = self.random.randrange(3) if self.reads_icr else 0
        if kind == 0:
            self.lines.append(f"inc cia + {self.random.choice([TA_LO, TB_LO, CRB])}")
        elif kind == 1:
            self.lines.append(f"ldx #0 : lda #${self.value_for(ICR):02x} : sta cia + 13,x")
        else:
            self.lines.append(f"lda #0 : sre cia + 13 : {self.note('a')}")


def random_program(seed):
    trials = Trials(seed)
    rarer = [trials.serial, trials.time_of_day]
    for _ in range(TRIALS):
        trials.lines.append("sei : jsr quiet")
        trials.random.choice([trials.timers, trials.timers, trials.race] * 3 + rarer)()
    source = PROGRAM.format(
        cia="$dd00" if trials.is_nmi else "$dc00",
        trials="\n".join(trials.lines),
        break_ins=BREAK_INS,
    )
    return assemble(source, include_paths=[roms.path("kernal").parent]), trials


def break_ins(memory, program):
    pointer = program.symbols["break_in"] + 1
    return memory[BREAK_INS : int.from_bytes(memory[pointer : pointer + 2], "little")]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, marks=[pytest.mark.slow] * (seed >= QUICK_SEEDS))
        for seed in range(ALL_SEEDS)
    ],
)
def test_random_accesses_read_and_interrupt_as_in_vice(seed, tmp_path):
    program, trials = random_program(seed)
    done, options = program.symbols["done"], ["-ciamodel", "1"]
    in_vice = run_in_vice(
        program.to_prg(), tmp_path, frames=30, dump_at=done, options=options
    ).memory
    assert len(break_ins(in_vice, program)) > TRIALS // 10
    for cpu in CPUS:
        c64 = C64(cpu)
        c64.load(program)
        c64.start()
        assert c64.run(until="done").reason == "until"
        ours = c64.peek_bytes(0, 0x10000, "ram")
        for address, line in enumerate(trials.noted_by, NOTES):
            lead_up = trials.lines[max(line - STEPS, 0) : line + 1]
            assert ours[address] == in_vice[address], "\n".join(lead_up)
        assert break_ins(ours, program) == break_ins(in_vice, program)


TIMER_ON_A_COLUMN = """
!source "hardware/basic_start.asm"
    sei
-   lda #0 : sta $dc00 : lda $dc01 : bmi -      ; until a key of column 7 is down
    lda #0 : sta $dc02
    lda #9 : sta $dc06 : lda #0 : sta $dc07
    lda #$1f : sta $dc0f                        ; once, and then PB7 stays low
-   lda $dc01 : bmi -
    lda $dc00 : sta $c000
    sta $dc01
    lda $dc00 : sta $c001
    jmp *
"""


@pytest.mark.slow
def test_a_timer_drives_a_column_of_keys_which_in_vice_takes_a_write_to_port_b(tmp_path):
    program = assemble(TIMER_ON_A_COLUMN, include_paths=[roms.path("kernal").parent])
    c64 = C64()
    c64.load(program)
    c64.do("wait 2; press CRSR_DOWN; wait 2")
    theirs = run_in_vice(program.to_prg(), tmp_path, script=[Hold(2), Hold(2, ["CRSR_DOWN"])])
    assert c64.peek_bytes(0xC000, 2) == b"\xfe\xfe"
    assert theirs.memory[0xC000:0xC002] == b"\xff\xfe"
