"""Where the cycles went, routine by routine, from the machine's access record."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import compress

from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING, Mode
from asm.program import ADDRESS_SPACE
from emulator.board.constants import BANK_SIZE
from emulator.c64 import C64
from emulator.harness.record import Mark
from emulator.harness.symbols import Location

_WIDEST_GAP = 256  # code that ran this far from any other is a routine, with or without a label

Key = tuple[str, int]  # a routine's name and address

_CARTRIDGE = "cartridge ROM", 0x8000
_OVER_RAM = ("KERNAL ROM", 0xE000), ("I/O", 0xD000), ("BASIC ROM", 0xA000), _CARTRIDGE


@dataclass(frozen=True)
class Routine:
    """`cycles` are its own, without those of what it calls. `calls` counts the JSRs to it, and the
    JMPs from other routines. The rest are its own cycles in the mean and the worst of the whole
    frames, and which of those that was, counting from 1."""

    name: str
    address: int
    cycles: int
    calls: int
    frame_mean: float | None = None
    frame_worst: int | None = None
    worst_frame: int | None = None


class RoutineMap:
    """Which routine each address that has run belongs to.

    A ROM counts as one, unless it is a cartridge that has a single bank.
    """

    def __init__(self, c64: C64) -> None:
        self._c64, marks = c64, c64.record.marks
        ram, symbols = c64.peek_bytes(0, ADDRESS_SPACE, bank="ram"), c64.symbol_table
        self.ran = list(compress(range(ADDRESS_SPACE), c64.record.executions))
        self._bus = c64.board.bus
        has_one_bank = len(self._bus.chips.cartridge.roml) == BANK_SIZE
        self._code: dict[int, Instruction] = {}
        for address in self.ran:
            if marks[address] & Mark.EXECUTED:
                self._code[address] = decode(ram.__getitem__, address)
            elif has_one_bank and self._bus.is_cartridge(address):
                self._code[address] = decode(c64.peek, address)
        places = {address: symbols.locate(address, as_code=True) for address in self._code}
        self._names = {at: _name(places[at]) for at in _routine_starts(self._code, places)}
        self._starts = sorted(self._names)

    def key_at(self, address: int) -> Key:
        if address not in self._code:
            if self._c64.locate(address).label == "kernal_idle":
                return "idle, with no program", address
            if self._bus.is_cartridge(address) and not self._bus.is_io(address):
                return _CARTRIDGE
            return next((area for area in _OVER_RAM if address >= area[1]), ("I/O", 0xD000))
        start = self._starts[bisect_right(self._starts, address) - 1]
        return self._names[start], start

    def routines(self) -> tuple[Routine, ...]:
        """Those that ran while the record was on, the costliest first."""
        executions, spent_at = self._c64.record.executions, self._c64.record.cycles
        cycles: Counter[Key] = Counter()
        calls: Counter[Key] = Counter()
        for address in self.ran:
            cycles[self.key_at(address)] += spent_at[address]
        for address, instruction in self._code.items():
            mnemonic, target = instruction.opcode.mnemonic, instruction.target
            if target in self._names and instruction.opcode.mode is Mode.ABSOLUTE:
                routine = self._names[target], target
                if mnemonic == "jsr" or (mnemonic == "jmp" and self.key_at(address) != routine):
                    calls[routine] += executions[address]
        return tuple(Routine(*key, spent, calls[key]) for key, spent in cycles.most_common())


def _name(place: Location) -> str:
    """Without the source, the label before an address may be another routine's."""
    named = place.label and (place.source or not place.offset)
    return place.name if named else f"${place.address:04X}"


def _routine_starts(code: dict[int, Instruction], places: dict[int, Location]) -> set[int]:
    """What a JSR names, and any label that nothing falls or branches into, as a loop would.

    Without the source, labels may be missing, so code that no JMP nearby leads to counts as one:
    an interrupt handler, say.
    """
    called, continued, jumped_to = set(), set(), set()
    for address, instruction in code.items():
        mnemonic, target = instruction.opcode.mnemonic, instruction.target
        if mnemonic == "jsr":
            called.add(target)
        elif instruction.opcode.mode is Mode.RELATIVE:
            continued.add(target)
        elif mnemonic == "jmp" and abs((target or 0) - address) <= _WIDEST_GAP:
            jumped_to.add(target)
        if mnemonic not in LEAVING:
            continued.add(address + instruction.size)
    starts, previous = set[int](), -ADDRESS_SPACE
    for address, place in places.items():
        stands_apart = (
            (place.label and not place.offset)
            or (place.source is None and address not in jumped_to)
            or address - previous > _WIDEST_GAP
        )
        if not starts or address in called or (stands_apart and address not in continued):
            starts.add(address)
        previous = address
    return starts
