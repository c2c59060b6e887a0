"""Noticing a program that waits on the serial lines for an answer that no drive CPU will give.

It looks at the history now and then, and only if the lines have just been read. A loop is
such a wait if only the lines can end it, whatever it counts or flashes meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum

from asm.disassembler import Instruction, decode
from asm.opcodes import Mode
from emulator.board.board import Board
from emulator.harness.history import recent_addresses

INTERVAL, LATELY = 200_000, 3_000  # cycles
SAMPLE, LONGEST_LOOP, LONGEST_DETOUR = 192, 32, 10  # instructions
SERIAL_PORT, MIRRORS, INPUT_LINES = 0xDD00, 0x00F0, 0xC0


class Source(IntEnum):
    """What a register or a flag depends on. Of two, the later prevails."""

    NOTHING = 0
    LINES = 1
    OTHER = 2


# What each instruction reads and what it sets: registers, Flags N and Z, C, V, and its Operand.
_FLOW = {
    **{f"ld{each}": ("o", each + "f") for each in "axy"},
    **{f"t{old}{new}": (old, new + "f") for old, new in ("ax", "ay", "xa", "ya")},
    **{"cmp": ("ao", "fc"), "cpx": ("xo", "fc"), "cpy": ("yo", "fc"), "bit": ("ao", "fv")},
    **dict.fromkeys(("and", "ora", "eor"), ("ao", "af")),
    **dict.fromkeys(("asl", "lsr"), ("a", "afc")),
    **dict.fromkeys(("rol", "ror"), ("ac", "afc")),
    **{"clc": ("", "c"), "sec": ("", "c"), "clv": ("", "v")},
}
_COUNTS = {"inx": "xf", "dex": "xf", "iny": "yf", "dey": "yf", "inc": "f", "dec": "f"}
_COUNTS |= {"adc": "afcv", "sbc": "afcv", "pla": "af"}
_INERT = ("sta", "stx", "sty", "pha", "nop", "sei", "cli", "jmp", "jsr", "rts")
_TESTED = {"bcc": "c", "bcs": "c", "bvc": "v", "bvs": "v"}  # the other branches test N or Z


class LineWatch:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.reset()

    def reset(self) -> None:
        self.due = self._board.clock.now + INTERVAL
        self._suspect: int | None = None

    def look(self) -> int | None:
        """The instruction that reads the lines, once it has been found waiting twice."""
        self.due = self._board.clock.now + INTERVAL
        before, self._suspect = self._suspect, self._waiting_at()
        return before if before == self._suspect else None

    def _waiting_at(self) -> int | None:
        if self._board.clock.now - self._board.chips.serial_read_at > LATELY:
            return None
        bus, recent = self._board.bus, recent_addresses(self._board, SAMPLE)
        if len(recent) < SAMPLE or len(set(recent)) > LONGEST_LOOP or not bus.is_io(SERIAL_PORT):
            return None
        if all(bus.peek(address + 2 & 0xFFFF) != SERIAL_PORT >> 8 for address in set(recent)):
            return None
        loop = {address: decode(bus.peek, address) for address in set(recent)}
        reads = [address for address, each in loop.items() if _operand(each) is Source.LINES]
        if not reads:
            return None
        waits = False
        for address, source in _branches([loop[each] for each in recent]).items():
            untried = [each for each in _successors(loop[address]) if each not in loop]
            if source is Source.LINES:
                waits = waits or bool(untried)
            elif source is Source.OTHER and not all(_rejoins(bus.peek, at, loop) for at in untried):
                return None  # it may give up, or be waiting for something else
        return min(reads) if waits else None


def _operand(instruction: Instruction) -> Source:
    opcode, target = instruction.opcode, instruction.target
    if target is None:
        return Source.NOTHING
    is_port = opcode.mode is Mode.ABSOLUTE and target & ~MIRRORS == SERIAL_PORT
    return Source.LINES if is_port and opcode.mnemonic in _FLOW else Source.OTHER


def _branches(trace: Sequence[Instruction]) -> Mapping[int, Source]:
    """What decides each branch."""
    held: dict[str, Source] = defaultdict(lambda: Source.NOTHING)
    branches: dict[int, Source] = defaultdict(lambda: Source.NOTHING)
    for instruction in trace:
        name, address = instruction.opcode.mnemonic, instruction.address
        held["o"] = _operand(instruction)
        if instruction.opcode.mode is Mode.RELATIVE:
            branches[address] = max(branches[address], held[_TESTED.get(name, "f")])
        elif name in _FLOW:
            read, changed = _FLOW[name]
            if instruction.target is not None and "o" not in read:  # a shift in memory
                held |= dict.fromkeys("fc", Source.OTHER)
                continue
            source = max((held[each] for each in read), default=Source.NOTHING)
            if source is Source.LINES and _hides_the_lines(instruction):
                source = Source.NOTHING
            held |= dict.fromkeys(changed, source)
        elif name not in _INERT:
            held |= dict.fromkeys(_COUNTS.get(name, "axyfcv"), Source.OTHER)
    return branches


def _hides_the_lines(instruction: Instruction) -> bool:
    """As in choosing the VIC's bank, which is at the same address."""
    name, mask = instruction.opcode.mnemonic, instruction.data[-1]
    hides = (name == "and" and not mask & INPUT_LINES) or (name == "ora" and mask > 0)
    return hides and instruction.opcode.mode is Mode.IMMEDIATE


def _successors(instruction: Instruction) -> list[int]:
    following = [instruction.address + instruction.size & 0xFFFF]
    if not instruction.jumps:
        return following
    return [instruction.target or 0] + following * (instruction.opcode.mode is Mode.RELATIVE)


def _rejoins(
    peek: Callable[[int], int], address: int, loop: Collection[int], within: int = LONGEST_DETOUR
) -> bool:
    """Whether every way on from an address soon leads back into the loop."""
    if address in loop:
        return True
    instruction = decode(peek, address)
    leaves = instruction.opcode.mnemonic in ("jsr", "rts", "rti", "brk", "jam")
    if not within or leaves or instruction.opcode.mode is Mode.INDIRECT:
        return False
    return all(_rejoins(peek, each, loop, within - 1) for each in _successors(instruction))
