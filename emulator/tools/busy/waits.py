"""Finding the loops in which a program only waits: for the raster, for a flag, or for ever.

A loop that counts is work, however little it seems to do.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING, Mode
from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.tools.interrupts import switch_interrupts_off

Peek = Callable[[int], int]

_LONGEST = 32  # bytes
_LONGEST_TURN = 100  # instructions
_LOOKS = ("cmp", "cpx", "cpy", "bit", "and", "ora", "clc", "sec", "clv", "nop", "sei", "cli", "jmp")
_LOADS, _STORES = ("lda", "ldx", "ldy"), ("sta", "stx", "sty")
_WORKS_ON_A = ("eor", "adc", "sbc", "asl", "lsr", "rol", "ror", "tax", "tay")
_STIRS = ("inc", "dec", "inx", "dex", "iny", "dey", "jsr", *_STORES)
_PLAIN = (Mode.ZERO_PAGE, Mode.ABSOLUTE)
_INDEXED = (Mode.ZERO_PAGE_X, Mode.ZERO_PAGE_Y, Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y, Mode.INDIRECT_Y)
_RASTER = (0xD011, 0xD012)
_CLOCKS = (*_RASTER, 0xD019, *range(0xDC04, 0xDC10), *range(0xDD04, 0xDD10))
_FRAMES_TO_FINISH, _LEAST_TURNS = 4, 20
_MOST_TRIALS = 60


@dataclass(frozen=True)
class Wait:
    """`exits` are where the program goes when the wait is over.

    `calls` has the cycles of one turn at each address in its subroutines, which work may use too.
    `call` is the address of a JSR to one.
    """

    addresses: frozenset[int]
    exits: frozenset[int]
    polls_raster: bool = False
    calls: tuple[tuple[int, int], ...] = ()
    call: int = 0


class WaitFinder:
    """Looks at each piece of code once."""

    def __init__(self, c64: C64) -> None:
        self._c64, self._is_known = c64, np.zeros(MEMORY_SIZE, bool)
        self._tried: set[int] = set()

    def in_new_code(self, addresses: NDArray[np.intp]) -> list[Wait]:
        if (is_known := self._is_known.take(addresses)).all():
            return []
        new = addresses[~is_known]
        self._is_known[new] = True
        return list(filter(None, (_wait_ending_at(self._c64.peek, at) for at in new.tolist())))

    def by_trial(self, busiest: int) -> Wait | None:
        if busiest in self._tried or len(self._tried) == _MOST_TRIALS:
            return None
        self._tried.add(busiest)
        return _wait_by_trial(self._c64)


def _wait_ending_at(peek: Peek, address: int) -> Wait | None:
    """If the instruction there closes a short loop that only something outside it can end."""
    closing = decode(peek, address)
    first = closing.target or 0
    if (
        not closing.jumps
        or closing.opcode.mnemonic == "jsr"
        or not 0 <= address - first <= _LONGEST
    ):
        return None
    body = [decode(peek, first)]
    while body[-1].address < address:
        body.append(decode(peek, body[-1].address + body[-1].size))
    leaves_at_once = len(body) > 1 and body[0].opcode.mnemonic == "jmp"
    if body[-1].address != address or leaves_at_once:
        return None
    if not (_changes_nothing(body) or _polls_a_clock(body)):
        return None
    return _wait_of(peek, body, any(each.target in _RASTER for each in body))


def _wait_by_trial(c64: C64) -> Wait | None:
    """A wait that may make calls, as compiled code does, found in a copy with no interrupts."""
    copy = copy_of(c64)
    with suppress(EmulationError):
        switch_interrupts_off(copy)
        copy.run(_FRAMES_TO_FINISH)
        copy.record.start()
        copy.run(1)
        executions = copy.record.executions
        ran = list(compress(range(MEMORY_SIZE), executions))
        if ran and min(executions[address] for address in ran) >= _LEAST_TURNS:
            return _wait_of(copy.peek, [decode(copy.peek, address) for address in ran])
        polls = [at for at in ran if _reads(decode(copy.peek, at), _RASTER)]
        poll = max(polls, key=executions.__getitem__, default=None)
        if poll is not None and executions[poll] >= _LEAST_TURNS:
            return _wait_around(copy, poll)
    return None


def _wait_around(c64: C64, poll: int) -> Wait | None:
    """If a short way from that read of the raster and back to it leaves all RAM as it was."""
    cpu, ram = c64.board.cpu, c64.board.bus.ram
    for _ in range(_LEAST_TURNS):
        c64.run(1, until=poll)
        before, depths, cycles = (bytes(ram), cpu.x, cpu.y), dict[int, int](), Counter[int]()
        for _ in range(_LONGEST_TURN):
            address, began = cpu.pc, c64.cpu_cycles
            depths[address] = cpu.sp
            c64.step()
            cycles[address] += c64.cpu_cycles - began
            if cpu.pc == poll:
                break
        if cpu.pc == poll and (bytes(ram), cpu.x, cpu.y) == before:
            own = [decode(c64.peek, at) for at, sp in depths.items() if sp == max(depths.values())]
            wait = _wait_of(c64.peek, own, polls_raster=True)
            calls = tuple(pair for pair in cycles.items() if pair[0] not in wait.addresses)
            jsr = next((each.address for each in own if each.opcode.mnemonic == "jsr"), None)
            return None if jsr is None else replace(wait, calls=calls, call=jsr)
    return None


def _wait_of(peek: Peek, body: Sequence[Instruction], polls_raster: bool = False) -> Wait:
    addresses = frozenset(each.address for each in body)
    branches = [each for each in body if each.opcode.mode is Mode.RELATIVE]
    ways = {at for each in branches for at in (each.target or 0, each.address + each.size & 0xFFFF)}
    ways |= {each.target or 0 for each in body if each.jumps and each.opcode.mnemonic == "jmp"}
    exits = frozenset(_past_any_loop(peek, way) for way in ways - addresses)
    return Wait(addresses, exits, polls_raster)


def _past_any_loop(peek: Peek, start: int) -> int:
    """An exit that begins a loop would be met at every turn of it."""
    address = start
    while 0 <= address - start < _LONGEST:
        instruction = decode(peek, address)
        address = address + instruction.size & 0xFFFF
        if instruction.opcode.mode is Mode.RELATIVE and instruction.target == start:
            start = address
        elif instruction.opcode.mnemonic in LEAVING:
            break
    return start


def _changes_nothing(body: Sequence[Instruction]) -> bool:
    """Each turn leaves what the last one did, unless what it reads has changed."""
    names = [each.opcode.mnemonic for each in body]
    stored = {each.target for each in body if each.opcode.mnemonic in _STORES}
    moves_an_index = any(name in ("ldx", "ldy", "tax", "tay") for name in names)
    for place, (name, each) in enumerate(zip(names, body, strict=True)):
        mode = each.opcode.mode
        if name in _STORES:
            is_still = mode in _PLAIN
        elif name in _WORKS_ON_A:
            in_memory = mode in _PLAIN and name not in ("eor", "adc", "sbc")
            is_still = "lda" in names[:place] and not in_memory and mode not in _INDEXED
        else:
            is_still = mode is Mode.RELATIVE or name in (*_LOOKS, *_LOADS)
        rereads = name not in _STORES and each.target in stored
        if (
            not is_still
            or rereads
            or mode is Mode.INDIRECT
            or (mode in _INDEXED and moves_an_index)
        ):
            return False
    return True


def _polls_a_clock(body: Sequence[Instruction]) -> bool:
    """It may stir a random number or flash the border, so long as only the time can end it."""
    reads = [at for at, each in enumerate(body) if _reads(each, _CLOCKS)]
    if not reads or body[-1].opcode.mode is not Mode.RELATIVE:
        return False
    return any(_only_stirs(body[:at]) and _changes_nothing(body[at:]) for at in reads)


def _only_stirs(code: Sequence[Instruction]) -> bool:
    return all(
        each.opcode.mnemonic in _STIRS and each.opcode.mode not in _INDEXED
        for each in code
        if each.opcode.mnemonic not in _LOADS
    )


def _reads(instruction: Instruction, addresses: Sequence[int]) -> bool:
    is_read = instruction.opcode.mnemonic in (*_LOADS, "cmp", "cpx", "cpy", "bit")
    return is_read and instruction.target in addresses
