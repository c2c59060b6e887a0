"""The 64K into which a program is assembled, and the program counter."""

from collections.abc import Iterator
from typing import NamedTuple

from asm.assembler.encodings import xor_table
from asm.assembler.errors import Place, SourceError
from asm.assembler.source import Statement
from asm.program import ADDRESS_SPACE, Kind

ADDRESS_MASK = ADDRESS_SPACE - 1
PAST_THE_END = "the program runs past $ffff"


class Piece(NamedTuple):
    """The bytes of one statement. They are stored at `address`, and meant to run at `pc`."""

    address: int
    pc: int
    size: int
    kind: Kind
    statement: Statement
    caller: Place | None

    @property
    def outermost(self) -> Statement:
        """The statement itself or, in a macro, the first of the calls that led to it."""
        statement, caller = self.statement, self.caller
        while caller:
            statement, caller = caller
        return statement


class Segment(NamedTuple):
    first_piece: int
    place: Place
    overlay: bool
    invisible: bool


class Output:
    def __init__(self) -> None:
        self.memory = bytearray(ADDRESS_SPACE)
        self.initialised = False
        self.start_pass()

    def start_pass(self) -> None:
        self.started = False
        self.pc = 0
        self.xor = 0
        self.offsets: tuple[int, ...] = ()  # of the !pseudopc blocks that are open
        self.pieces: list[Piece] = []
        self._address = 0
        self._segments: list[Segment] = []

    def initialise(self, byte: int) -> None:
        self.memory[:] = bytes([byte]) * ADDRESS_SPACE
        self.initialised = True

    def start_segment(
        self, pc: int, place: Place, *, overlay: bool = False, invisible: bool = False
    ) -> None:
        self._address = (self._address + pc - self.pc) & ADDRESS_MASK
        self.pc = pc & ADDRESS_MASK
        self.started = True
        self._segments.append(Segment(len(self.pieces), place, overlay, invisible))

    def enter_pseudopc(self, pc: int) -> None:
        self.offsets += (pc - self.pc,)
        self.pc = pc & ADDRESS_MASK

    def leave_pseudopc(self) -> None:
        self.pc = (self.pc - self.offsets[-1]) & ADDRESS_MASK
        self.offsets = self.offsets[:-1]

    def check_room(self, size: int) -> None:
        if not self.started:
            raise SourceError("the address is not set; begin with a line such as * = $c000")
        if self._address + size > ADDRESS_SPACE:
            raise SourceError(PAST_THE_END)

    def write(self, data: bytes, kind: Kind, statement: Statement, caller: Place | None) -> None:
        address = self._address
        self.advance(len(data), kind, statement, caller)
        if self.xor:
            data = data.translate(xor_table(self.xor))
        self.memory[address : self._address] = data

    def advance(self, size: int, kind: Kind, statement: Statement, caller: Place | None) -> None:
        if size:
            self.check_room(size)
            self.pieces.append(Piece(self._address, self.pc, size, kind, statement, caller))
            self._address += size
            self.pc = (self.pc + size) & ADDRESS_MASK

    def overlaps(self) -> Iterator[Place]:
        """The segments that overwrite an earlier one without having said that they may."""
        taken, starts = bytearray(ADDRESS_SPACE), bytearray(ADDRESS_SPACE)
        ends = [segment.first_piece for segment in self._segments[1:]] + [len(self.pieces)]
        for segment, end_piece in zip(self._segments, ends, strict=False):
            if end_piece == segment.first_piece:
                continue
            start, last = self.pieces[segment.first_piece].address, self.pieces[end_piece - 1]
            end = last.address + last.size
            if (taken[start] and not segment.overlay) or starts.find(1, start + 1, end) >= 0:
                yield segment.place
            if not segment.invisible:
                taken[start:end] = b"\1" * (end - start)
                starts[start] = 1
