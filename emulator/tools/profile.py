"""Where the cycles went, routine by routine, from the machine's access record."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from asm import Program
from asm.opcodes import Mode
from emulator.c64 import C64
from emulator.harness.symbols import Location
from emulator.tools.flow import Flow

_NEAR = 256  # with no source, a JMP that goes further than this leaves its routine
_LONGEST_INSTRUCTION = 3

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
        self._c64, self._bus, self._flow = c64, c64.board.bus, Flow(c64)
        self.ran = self._flow.ran
        places = {at: c64.symbol_table.locate(at, as_code=True) for at in self._flow.code}
        known = _within_their_labels(c64.programs, places)
        self._start_of = _Grouping(self._flow, places, known).starts()
        starts = set(self._start_of.values())
        self._names = {at: places[at].name if at in known else f"${at:04X}" for at in starts}

    def key_at(self, address: int) -> Key:
        if address not in self._start_of:
            if self._c64.locate(address).label == "kernal_idle":
                return "idle, with no program", address
            if self._bus.is_cartridge(address) and not self._bus.is_io(address):
                return _CARTRIDGE
            return next((area for area in _OVER_RAM if address >= area[1]), ("I/O", 0xD000))
        start = self._start_of[address]
        return self._names[start], start

    def routines(self) -> tuple[Routine, ...]:
        """Those that ran while the record was on, the costliest first."""
        executions, spent_at = self._c64.record.executions, self._c64.record.cycles
        cycles: Counter[Key] = Counter()
        calls: Counter[Key] = Counter()
        for address in self.ran:
            cycles[self.key_at(address)] += spent_at[address]
        for instruction in self._flow.instructions():
            address, target = instruction.address, instruction.target
            mnemonic = instruction.opcode.mnemonic
            if target in self._names and instruction.opcode.mode is Mode.ABSOLUTE:
                routine = self._names[target], target
                if mnemonic == "jsr" or (mnemonic == "jmp" and self.key_at(address) != routine):
                    calls[routine] += executions[address]
        return tuple(Routine(*key, spent, calls[key]) for key, spent in cycles.most_common())


def _within_their_labels(programs: Iterable[Program], places: dict[int, Location]) -> set[int]:
    """Without a source or a size, the label before an address may be another routine's."""
    sized = {part.name: part.addresses for program in programs for part in program.parts}
    return {
        address
        for address, place in places.items()
        if place.label
        and (place.source or not place.offset or address in sized.get(place.label, ()))
    }


class _Grouping:
    """Code belongs to the routine that leads to it, and not to the one that lies before it.

    A stretch is code that runs straight on, and goes by its first address. A link is a branch that
    was taken, or a JMP that stays in its routine. A routine is a stretch that a JSR names or that
    no other routine links to, with all that it links to in turn.
    """

    def __init__(self, flow: Flow, places: dict[int, Location], known: set[int]) -> None:
        self._flow, self._places, self._known = flow, places, known
        self._arrivals: Counter[int | None] = Counter()
        self._called: set[int | None] = set()
        for instruction in flow.instructions():
            self._arrivals[instruction.target] += flow.times_taken(instruction)
            if instruction.opcode.mnemonic == "jsr":
                self._called.add(instruction.target)
        self._stretch_of: dict[int, int] = {}
        self._links: defaultdict[int, list[int]] = defaultdict(list)
        self._jumped_to: set[int] = set()
        self._find_stretches()
        self._find_links()

    def starts(self) -> dict[int, int]:
        """For each instruction, where its routine starts. Of two that link to a stretch, the
        nearer one above it has it."""
        owners: dict[int, int] = {}
        waiting = [(False, 0, start, start) for start in sorted(self._roots())]
        while waiting:
            *_, stretch, owner = heappop(waiting)
            if stretch not in owners:
                owners[stretch] = owner
                for target in self._links[stretch]:
                    heappush(waiting, (target < owner, abs(target - owner), target, owner))
        return {address: owners[stretch] for address, stretch in self._stretch_of.items()}

    def _find_stretches(self) -> None:
        previous = None
        for address in self._flow.code:
            stretch = address
            if previous is not None and address not in self._called:
                if self._falls(previous, address):
                    stretch = self._stretch_of[previous]
                elif not self._arrivals[address] and self._shares_label(previous, address):
                    self._links[self._stretch_of[previous]].append(address)  # as by a jump table
            self._stretch_of[address], previous = stretch, address

    def _falls(self, previous: int, address: int) -> bool:
        instruction, executions = self._flow.code[previous], self._flow.executions
        if instruction is None:
            return address - previous <= _LONGEST_INSTRUCTION
        if address > previous + instruction.size:
            return False
        if address < previous + instruction.size:  # a BIT that skips it
            return True
        if instruction.opcode.mnemonic == "jsr":  # it may never return, or have begun unrecorded
            returns = executions[address] - self._arrivals[address]
            return 0 < returns <= executions[previous] + 1
        return self._flow.goes_on(instruction)

    def _shares_label(self, previous: int, address: int) -> bool:
        before, place = self._places[previous], self._places[address]
        return address in self._known and place.offset > 0 and place.label == before.label

    def _find_links(self) -> None:
        for instruction in self._flow.instructions():
            target = instruction.target or 0
            stretch = self._stretch_of.get(target)
            if stretch is None or stretch in self._called:
                continue
            is_link = instruction.opcode.mode is Mode.RELATIVE
            if instruction.opcode.mnemonic == "jmp" and instruction.jumps:
                self._jumped_to.add(stretch)
                is_link = self._stays(instruction.address, target)
            if is_link and self._flow.times_taken(instruction):
                self._links[self._stretch_of[instruction.address]].append(stretch)

    def _stays(self, jump: int, target: int) -> bool:
        """With no source to say, a JMP stays if it is short and passes no other routine."""
        place = self._places[target]
        if place.label and not place.offset and self._stretch_of[target] == target:
            return False
        passed = range(min(jump, target) + 1, max(jump, target) + 1)
        is_near = len(passed) <= _NEAR and self._called.isdisjoint(passed)
        return is_near or (target in self._known and place.offset > 0)

    def _roots(self) -> list[int]:
        """Stretches that link to one another, and have no link from outside, give one root: where
        a JMP comes in, or else the first. No search reaches what a later one starts from."""
        stretches = dict.fromkeys(self._stretch_of.values())
        seen: set[int] = set()
        ranked = sorted(stretches, key=lambda each: each not in self._jumped_to)
        searched = [stretch for stretch in ranked if self._reach(stretch, seen)]
        seen.clear()
        return [stretch for stretch in reversed(searched) if self._reach(stretch, seen)]

    def _reach(self, start: int, seen: set[int]) -> bool:
        """Add all that `start` links to, and say whether it was new."""
        is_new, waiting = start not in seen, [start]
        while waiting:
            if (stretch := waiting.pop()) not in seen:
                seen.add(stretch)
                waiting += self._links[stretch]
        return is_new
