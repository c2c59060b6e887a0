"""The two CPUs give the same registers, cycles, accesses and interrupts on the same program."""

import hashlib
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import roms
from asm import Program
from asm.opcodes import OPCODES, UNSTABLE, Mode
from emulator import C64, EmulationError
from emulator.input.typist import type_text
from emulator.memory.runs import program_report, rom_script
from tests.emulator.machines import CPUS, machine

JUMPS = {"brk", "jmp", "jsr", "rts", "rti"}
STRAIGHT = [each for each in OPCODES if each.mnemonic not in {*JUMPS, *UNSTABLE, "jam"}]
TARGETS = (0x2000, 0x20F8, 0xA000, 0xD011, 0xD019, 0xDC00, 0xDC04, 0xDC0D, 0xDD04, 0xDD0D, 0xD800)

# Timers and the raster interrupt all fire often, into a handler that acknowledges them.
INTERRUPTS = """
        sei
        lda #$35 : sta $01
        lda #<handler : sta $fffa : sta $fffe
        lda #>handler : sta $fffb : sta $ffff
        lda #0 : sta $dc05 : sta $dd05
        lda #151 : sta $dc04
        lda #233 : sta $dd04
        lda #$81 : sta $dd0d : sta $d01a
        lda #$11 : sta $dc0e : sta $dd0e
        cli
        jmp $1100
handler bit $dc0d : bit $dd0d : lsr $d019
        rti
"""


def generated(seed):
    """A loop of random instructions, aimed at RAM and the chips, whose branches skip one."""
    chance, code = random.Random(seed), bytearray()
    for opcode in chance.choices(STRAIGHT, k=150):
        code.append(opcode.code)
        if opcode.mode is Mode.RELATIVE:
            code += bytes([1, 0xE8])
        elif opcode.size == 3:
            code += (chance.choice(TARGETS) + chance.randrange(3)).to_bytes(2, "little")
        elif opcode.size == 2:
            code.append(chance.randrange(2, 256))
    return Program(0x1100, bytes(code) + b"\x4c\x00\x11")


def everything_about(c64, run):
    """What a run did, with each access to the chips and to the interrupt vectors."""
    accesses = []
    c64.watch(0xD000, accesses.append, size=0x1000, read=True)
    c64.watch(0xFFFA, accesses.append, size=6, read=True)
    c64.record.start()
    try:
        ending = run()
    except EmulationError as fault:
        ending = str(fault)
    record = c64.record
    counts = record.marks, bytes(record.executions), bytes(record.cycles), record.lowest_sp
    return ending, c64.registers.values(), accesses, c64.history(), c64.snapshot(), counts


def run_generated(cpu, seed, cycles):
    c64 = machine(INTERRUPTS, cpu)
    c64.load(generated(seed))
    c64.poke_bytes(2, random.Random(seed).randbytes(254))
    c64.press("W", "A")
    c64.schedule(c64.cycles + cycles // 3, lambda: c64.joystick(1, "down"))
    c64.schedule(c64.cycles + cycles // 2, lambda: c64.press("RESTORE"))
    c64.start("start")
    return everything_about(c64, lambda: c64.run(cycles=cycles))


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 340), marks=pytest.mark.slow)], ids=["some", "many"]
)
def test_on_generated_programs(seeds):
    interrupts = 0
    for seed in seeds:
        reference, fast = (run_generated(cpu, seed, 10_000) for cpu in CPUS)
        for ours, theirs in zip(fast, reference, strict=True):
            assert ours == theirs, f"seed {seed}"
        interrupts += sum(access.address in (0xFFFA, 0xFFFE) for access in reference[2])
    assert interrupts > 10 * len(seeds)


@pytest.mark.parametrize("seed", range(20))
def test_stopping_peeking_and_changing_cpu_leave_no_trace(seed):
    whole, parts, other = machine(INTERRUPTS), C64("fast"), C64("py65")
    whole.load(generated(seed))
    whole.start("start")
    parts.restore(whole.snapshot())
    chance, end = random.Random(seed), whole.cycles + 2_000
    while parts.cycles < end:
        parts.run(cycles=chance.choice([1, 1, 5, 40]))
        parts.peek_bytes(0xDC00, 0x110, "io")
        if chance.random() < 0.1:
            other.restore(parts.snapshot())
            parts, other = other, parts
    whole.run(cycles=parts.cycles - whole.cycles)
    assert (parts.cycles, parts.registers) == (whole.cycles, whole.registers)
    for bank, start, size in ("ram", 0, 0x10000), ("io", 0xD000, 0x1000):
        assert parts.peek_bytes(start, size, bank) == whole.peek_bytes(start, size, bank)


@pytest.mark.slow
@pytest.mark.parametrize("name", roms.names())
def test_on_every_rom(name):
    """Each makes the run that its memory report does."""

    def exercise(c64):
        if name == "kernal":
            return type_text(c64, "Hi!\n"), [c64.call("CHROUT", a=code) for code in range(256)]
        c64.load(roms.build(name))
        return program_report(c64, rom_script(name)).as_json()

    def run_on(cpu):
        c64 = C64(cpu)
        return everything_about(c64, lambda: exercise(c64))

    reference, fast = map(run_on, CPUS)
    assert not isinstance(reference[0], str), reference[0]
    for ours, theirs in zip(fast, reference, strict=True):
        assert ours == theirs


def test_on_decimal_arithmetic():
    """Thousands of sums and differences, of valid digits or not, folded into a checksum."""
    source = """
        sed
        ldx #0
--      ldy #0
-       sty $02
        txa : lsr : txa : adc $02 : jsr fold
        txa : lsr : txa : sbc $02 : jsr fold
        tya : cld : clc : adc #5 : sed : tay : bcc -
        inx : inx : inx : cpx #255 : bne --
        rts
fold    php : eor $03 : sta $03 : pla : eor $04 : sta $04 : asl : rol $03 : rol $04
        rts
    """
    machines = [machine(source, cpu) for cpu in CPUS]
    results = [(c64.call("start"), c64.peek_word(3)) for c64 in machines]
    assert results[0] == results[1]


@pytest.mark.slow
def test_the_source_runs_uncompiled_with_the_same_results_and_says_so_once(tmp_path):
    root = Path(__file__).parents[2]
    shutil.copytree(root / "emulator", tmp_path / "emulator", ignore=shutil.ignore_patterns("*.so"))
    script = (
        "import sys; sys.path[1:1] = sys.argv[1:]\n"
        "from tests.emulator.test_cpus_agree import digest\n"
        "import emulator; print(emulator.COMPILED, digest())"
    )
    command = [sys.executable, "-W", "always", "-c", script, root]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert finished.stdout.split() == ["False", digest()], finished.stderr
    assert finished.stderr.count("not compiled") == 1


def digest():
    runs = [run_generated(cpu, seed, 3_000) for cpu in CPUS for seed in range(3)]
    return hashlib.sha256(repr(runs).encode()).hexdigest()
