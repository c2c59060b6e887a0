"""Tracing an instruction back to a file, through whatever copied or unpacked it.

Bytes that were copied can be changed at their source. Bytes that were unpacked can be changed only
afterwards, so the unpacker's last jump is made a hook. That jump is then traced in its turn, and
so on through each layer. Nothing here knows any packer.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from asm.disassembler import Instruction, decode
from asm.opcodes import Mode
from emulator.board.constants import IRQ_VECTOR, MEMORY_SIZE, NMI_VECTOR, STACK, WRITE
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.harness.history import recent_addresses
from emulator.harness.hooks import Access
from emulator.joystick.mend.cures import JUMP_SIZE
from emulator.joystick.mend.errors import MendError

_MOST_LAYERS = 12  # a copy counts as one
_HISTORY = 256  # instructions
_TIGHT_LOOP = 12  # instructions, in which there is no room to unpack
_LOAD_TO_STORE = 4  # instructions
_LOW_PAGES = range(4)  # an unpacker there may have rare parts in any of them
_LONGEST_UNPACKING = 100_000_000  # cycles
_MOST_OUTSIDE = 300_000  # instructions, after which the unpacker has surely been left unseen
_AROUND = 12  # bytes, by which code is known in a file that does not say where it loads


class InFile(NamedTuple):
    file: int
    offset: int


@dataclass(frozen=True)
class Hook:
    """An instruction of three bytes, which runs when an unpacker has done."""

    data: bytes
    place: "Place"


class AfterHook(NamedTuple):
    hook: Hook
    address: int


Place = InFile | AfterHook


class _Writing(NamedTuple):
    """The machine as the last of some bytes was written, and where they were copied from."""

    c64: C64
    instructions: frozenset[int]
    source: int | None
    began: int


class _EnoughError(Exception):
    pass


class Tracer:
    """`load` gives a machine with the game loaded, and `script` leads to where the code is there.

    `files` has the content of each, and the first is the one that is loaded.
    """

    def __init__(self, load: Callable[[], C64], script: str, files: Mapping[int, bytes]) -> None:
        self._load, self._script, self._files = load, script, files
        self._history = cache(self._watch)

    def place_of(self, address: int, data: bytes) -> Place:
        if place := self._trace(address, data, None, 0):
            return place
        raise MendError(f"the code at ${address:04X} could not be traced back to a file")

    def first_run(self, file: int) -> int | None:
        """The address of the first instruction to run from this file, where it was loaded."""
        content, c64, found = self._files[file], self._load(), list[int]()
        origin, data = int.from_bytes(content[:2], "little"), content[2:]

        def note() -> None:
            pc = c64.registers.pc
            here = data[pc - origin :][:_AROUND]
            if c64.peek_bytes(pc, len(here)) == here:
                found.append(pc)
                raise _EnoughError

        c64.breakpoint(origin, note, size=min(len(data), MEMORY_SIZE - origin))
        self._replay(c64, None)
        return found[0] if found else None

    def _trace(self, address: int, data: bytes, until: int | None, depth: int) -> Place | None:
        writing, memory = self._history(address, data, until)
        if writing is None or depth == _MOST_LAYERS:
            return None if writing else self._in_a_file(address, data, memory)

        def at_source() -> Place | None:
            if writing.source is None:
                return None
            return self._trace(writing.source, data, writing.began, depth + 1)

        def after_hook() -> Place | None:
            last = _last_of_unpacker(writing, address)
            place = last and self._trace(last.address, last.data, writing.c64.cycles, depth + 1)
            return last and place and AfterHook(Hook(last.data, place), address)

        # An unpacker copies too, and might copy a changed byte to other places as well.
        is_copy = depth or len(writing.instructions) <= _TIGHT_LOOP
        first, second = (at_source, after_hook) if is_copy else (after_hook, at_source)
        return first() or second() or self._in_a_file(address, data, memory, by_address=False)

    def _watch(self, address: int, data: bytes, until: int | None) -> tuple[_Writing | None, bytes]:
        """The last writing of these bytes before the cycle `until`, and all the RAM then."""
        c64, last = self._load(), list[_Writing]()
        ram, sources = c64.board.bus.ram, dict[int, tuple[int | None, int]]()

        def note(write: Access) -> None:
            offset, source = write.address - address, _loaded_from(c64, write.value)
            sources[offset] = None if source is None else source - offset, write.cycle
            last.clear()
            if c64.board.bus.is_rom(c64.registers.pc):  # LOAD, which leaves it as it is in a file
                sources.clear()
            elif ram[address : address + len(data)] == data:
                starts, cycles = zip(*sources.values(), strict=True)
                is_copy = len(starts) == len(data) and len(set(starts)) == 1
                ran = frozenset(recent_addresses(c64.board, _HISTORY))
                source = starts[0] if is_copy else None
                last.append(_Writing(copy_of(c64), ran, source, min(cycles) - 1))

        c64.watch(address, note, size=len(data))
        self._replay(c64, until)
        return last[0] if last else None, bytes(ram)

    def _replay(self, c64: C64, until: int | None) -> None:
        def stop() -> None:
            raise _EnoughError

        if until is not None:
            c64.schedule(until, stop)
        with suppress(_EnoughError):
            c64.do(self._script or ())
            c64.run(1)

    def _in_a_file(
        self, address: int, data: bytes, memory: bytes, *, by_address: bool = True
    ) -> InFile | None:
        start = max(0, address - _AROUND)
        around = memory[start : address + len(data) + _AROUND]
        for file, content in self._files.items():
            offset = address - int.from_bytes(content[:2], "little") + 2
            if by_address and offset >= 2 and content[offset : offset + len(data)] == data:
                return InFile(file, offset)
        for file, content in self._files.items():
            if content.count(around) == 1:
                return InFile(file, content.index(around) + address - start)
        return None


def _loaded_from(c64: C64, value: int) -> int | None:
    """Where the LDA that came just before a store found this value."""
    recent = [decode(c64.peek, each) for each in recent_addresses(c64.board, _LOAD_TO_STORE)]
    load = next((each for each in reversed(recent) if each.opcode.mnemonic == "lda"), None)
    if load is None or (base := load.target) is None:
        return None
    mode, registers = load.opcode.mode, c64.registers
    if mode is Mode.INDIRECT_Y:
        base = c64.peek(base) | c64.peek(base + 1 & 0xFF) << 8
    index = {
        Mode.ABSOLUTE_X: registers.x,
        Mode.ABSOLUTE_Y: registers.y,
        Mode.INDIRECT_Y: registers.y,
    }
    source = (base + index.get(mode, 0)) % MEMORY_SIZE
    return source if c64.board.bus.ram[source] == value else None


def _last_of_unpacker(writing: _Writing, goal: int) -> Instruction | None:
    """Run on until the CPU leaves the pages that did the writing, and does not come back."""
    c64 = copy_of(writing.c64)
    c64.record.start()
    pages = {each >> 8 for each in writing.instructions if not c64.board.bus.is_rom(each)}
    pages.update(_LOW_PAGES if pages.intersection(_LOW_PAGES) else ())
    found: list[Instruction | None] = []
    outside = count()

    def has_left() -> bool:
        if c64.registers.pc == goal or next(outside) == _MOST_OUTSIDE:
            return True
        recent = recent_addresses(c64.board, _LOAD_TO_STORE * 2)
        if c64.registers.pc >> 8 in pages or not recent or recent[-1] >> 8 not in pages:
            return False
        last = decode(c64.peek, recent[-1])
        if (to := _going_to(c64, last)) >> 8 in pages:
            return False
        if _comes_back(c64, last, to, writing.instructions):
            if not c64.board.bus.is_rom(to):
                pages.add(to >> 8)
            return False
        ending = (decode(c64.peek, each) for each in reversed(recent) if each >> 8 in pages)
        once = (each for each in ending if c64.record.executions[each.address] == 1)
        found.append(next((each for each in once if each.size == JUMP_SIZE), None))
        return True

    with ExitStack() as hooks, suppress(EmulationError):
        for area in _outside(pages):
            hooks.enter_context(c64.breakpoint(area.start, has_left, size=len(area)))
        c64.run(cycles=_LONGEST_UNPACKING)
    hook = found[0] if found else None
    return hook if hook and writing.c64.peek_bytes(hook.address, JUMP_SIZE) == hook.data else None


def _going_to(c64: C64, last: Instruction) -> int:
    """An unpacker often ends with CLI and JMP, and then an interrupt comes before the game does."""
    pc, sp = c64.registers.pc, c64.registers.sp
    if pc not in (c64.peek_word(NMI_VECTOR), c64.peek_word(IRQ_VECTOR)) or pc == last.target:
        return pc
    low, high = (c64.peek(STACK + (sp + depth & 0xFF)) for depth in (2, 3))
    return high << 8 | low


def _comes_back(c64: C64, last: Instruction, to: int, unpacker: frozenset[int]) -> bool:
    """Code that is written afresh is the next layer's, even if that has the same packer."""
    ahead, ran = copy_of(c64), c64.record.executions
    ahead.record.start()
    if ahead.registers.pc != to:
        ahead.run(1, until=to)
    after_call = last.address + last.size if last.opcode.mnemonic == "jsr" else None
    for _ in range(_HISTORY):
        ahead.step()
        pc = ahead.registers.pc
        was_run = (ran[pc] or pc in unpacker) and not ahead.board.bus.is_rom(pc)
        if pc == after_call or (was_run and not ahead.record.marks[pc] & WRITE):
            return True
    return False


def _outside(pages: set[int]) -> Iterator[range]:
    start = 0
    for page in (*sorted(pages), MEMORY_SIZE >> 8):
        if start < page << 8:
            yield range(start, page << 8)
        start = page + 1 << 8
