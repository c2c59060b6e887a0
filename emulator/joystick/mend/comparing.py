"""Running the old instruction and its stub from the same snapshot, and comparing all they leave.

Two whole runs never stay alike, since a stub takes time and games draw on timers for chance.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from emulator.board.constants import CARRY, INTERRUPT, NEGATIVE, OVERFLOW, STACK, ZERO
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.harness.snapshot import Snapshot
from emulator.input.keys import DIRECTIONS
from emulator.input.switches import Switches
from emulator.joystick.audit.trials import timed_columns
from emulator.joystick.mend.cures import Cure, Kind
from emulator.joystick.mend.errors import MendError
from emulator.playtest.listener import KEY_COUNT, KEY_RESULTS, KEY_WORKSPACE, STOP_ROW
from emulator.playtest.moves import NOTHING
from emulator.tools.interrupts import switch_interrupts_off

_MOST_STEPS = 500
_FLAGS = CARRY | ZERO | INTERRUPT | OVERFLOW | NEGATIVE
_A_KEY = {KEY_COUNT: 1, 0x277: ord("A"), 0xCB: 10, 0xC5: 10, 0x28D: 1, STOP_ROW: 0xFD}


class _Input(NamedTuple):
    """What is held, and what the KERNAL's scan has made of it."""

    held: Switches = NOTHING
    results: Mapping[int, int] = {}


class Changed(NamedTuple):
    """The `homes` of the stubs, and all the `reads` that have become jumps to them."""

    homes: Sequence[range]
    reads: Sequence[range]


def compare(cure: Cure, mended: Sequence[C64], changed: Changed) -> int:
    """`mended` are the cure's samples with the mend put in. Gives the number of comparisons."""
    count, c64 = 0, copy_of(cure.samples[0])
    for pair in zip(cure.samples, mended, strict=True):
        old, new = map(_undisturbed, pair)
        for given, as_if in _cases(cure):
            for inverted in False, True:
                wanted = _outcome(c64, old, cure, as_if, changed, inverted)
                got = _outcome(c64, new, cure, given, changed, inverted)
                is_dropped = given.results != as_if.results and cure.kind is not Kind.STICK
                if differences := _differences(wanted, got, cure, is_dropped):
                    raise MendError(
                        f"the check failed: with {given.held} held, the stub for {cure.site} "
                        f"differs from the old code in {', '.join(differences)}"
                    )
                count += 1
    return count


def _cases(cure: Cure) -> Iterator[tuple[_Input, _Input]]:
    """An input to the new code, and the one to the old code that must come to the same."""
    port = cure.mixups[0].port
    ways = [Switches.named(**{f"joy{port}": way}) for way in DIRECTIONS]
    corrected = [way for way in ways if (way.joy1 | way.joy2) & cure.lines]
    keys = [Switches(each.held.keys | each.acts_as.keys) for each in cure.mixups]
    if cure.kind in (Kind.RESULT, Kind.GETIN):
        typed, idle = _Input(NOTHING, _A_KEY), _Input(NOTHING, KEY_RESULTS)
        yield from ((typed, typed), (idle, idle))
        yield from ((_Input(way, _A_KEY), idle) for way in corrected if way.joy1)
        return
    meant, others = (ways, keys) if cure.kind is Kind.STICK else (keys, corrected)
    pairs = [(each, each) for each in (NOTHING, *meant)] + [(each, NOTHING) for each in others]
    for pair in pairs:
        if cure.mixups[0].taken:  # the last row, as the KERNAL would have copied it
            given, as_if = (
                _Input(each, {STOP_ROW: 0xFF ^ (each.keys >> 56 | each.joy1)}) for each in pair
            )
        else:
            given, as_if = map(_Input, pair)
        yield given, as_if


def _undisturbed(sample: C64) -> Snapshot:
    c64 = copy_of(sample)
    switch_interrupts_off(c64)
    return c64.snapshot()


def _outcome(
    c64: C64, start: Snapshot, cure: Cure, given: _Input, changed: Changed, inverted: bool
) -> dict[str, object]:
    c64.restore(start)
    c64.set_input(*given.held)
    for address, value in given.results.items():
        c64.poke(address, value)
    registers, bus = c64.registers, c64.board.bus
    if inverted:
        registers.a, registers.p = registers.a ^ 0xFF, registers.p ^ _FLAGS
    inside = (range(cure.address + 1, cure.span.stop), *changed.homes)
    try:
        for _ in range(_MOST_STEPS):
            c64.step()
            if not (bus.is_rom(registers.pc) or any(registers.pc in each for each in inside)):
                break
    except EmulationError as fault:
        return {"a fault": str(fault)}
    ram, cia = np.frombuffer(bus.ram, np.uint8).copy(), c64.board.chips.cia1
    has_called = any(each.opcode.mnemonic == "jsr" for each in cure.displaced)
    ram[STACK : STACK + registers.sp + 1 + 2 * has_called] = 0
    for area in *changed.reads, *changed.homes:
        ram[area.start : area.stop] = 0
    workspace = ram[list(KEY_WORKSPACE)].tobytes() if cure.kind is Kind.GETIN else b""
    ram[list(KEY_WORKSPACE if given.results else ())] = 0
    return {
        "the next instruction": registers.pc,
        "A": registers.a,
        "X": registers.x,
        "Y": registers.y,
        "the stack": registers.sp,
        "Z": registers.p & ZERO,
        "the flags": registers.p & ~ZERO,
        "RAM": ram.tobytes(),
        "the key buffer": workspace,
        "the ports": (cia.pra, cia.prb, cia.ddra, cia.ddrb, timed_columns(c64)),
    }


def _differences(
    wanted: Mapping[str, object], got: Mapping[str, object], cure: Cure, is_dropped: bool
) -> list[str]:
    """GETIN may leave anything in X and Y, and enables interrupts when it finds a key."""
    free = ("X", "Y", "the flags", "the key buffer") * (is_dropped and cure.kind is Kind.GETIN)
    if "a fault" in got or "a fault" in wanted:
        return ["coming to a fault"]
    return [name for name in wanted if wanted[name] != got[name] and name not in free]
