"""What a run shows of bytes that have no source: code, data, variables, or nothing at all."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from asm import Program
from asm.basic import BASIC_LINE, basic_lines
from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.harness.record import Mark, Seen
from emulator.memory.names import Claim, Kind, ram_labels
from emulator.tools.flow import Flow

WIDEST_GAP = 256  # bytes further apart than this are not taken for one table or routine

_PICTURES = {Seen.SCREEN: 0x400, Seen.FONT: 0x800, Seen.BITMAP: 0x2000}  # each lies at a multiple
_SPRITE = 64


class Evidence(NamedTuple):
    """A byte for each address, which is 0 where the answer is no.

    `code` is what ran, and what that would lead to if its branches went the other way.
    """

    code: bytes
    executed: bytes
    read: bytes
    written: bytes
    shown: bytes

    def kind_at(self, address: int) -> Kind:
        if self.code[address]:
            return "code"
        return "variables" if self.written[address] else "data" if self.read[address] else "unknown"

    def is_idle(self, address: int) -> bool:
        return self.kind_at(address) == "unknown" and not self.shown[address]


def having(marks: bytes, wanted: Mark) -> bytes:
    """1 for each byte with any of those marks, and 0 for the rest."""
    bits = int(wanted)
    return marks.translate(bytes(bool(each & bits) for each in range(256)))


def either(first: bytes, second: bytes) -> bytes:
    return (int.from_bytes(first) | int.from_bytes(second)).to_bytes(len(first))


def evidence_in(c64: C64, ram: bytes, marks: bytes, shown: bytes) -> Evidence:
    executed, written = having(marks, Mark.EXECUTED), having(marks, Mark.WRITTEN)
    code = bytearray(executed)
    _trace(Flow(c64), ram, having(marks, Mark.LOADED | Mark.WRITTEN), shown, code)
    return Evidence(bytes(code), executed, having(marks, Mark.READ), written, shown)


def _trace(flow: Flow, ram: bytes, filled: bytes, shown: bytes, code: bytearray) -> None:
    """Add the ways not taken. A branch that is always taken may have anything after it, so a way
    counts only if it is sound instructions up to a JMP, an RTS or other code."""
    ran = [each for each in flow.instructions() if code[each.address]]
    branches = [each for each in ran if each.jumps and each.opcode.mnemonic not in ("jmp", "jsr")]
    waiting = [at for each in branches for at in (each.address + each.size, each.target or 0)]
    starts = set(flow.code)
    while waiting:
        way: list[Instruction] = []
        address = waiting.pop()
        while address not in starts:
            if address >= ADDRESS_SPACE or not _is_sound(address, ram, filled, shown, code):
                way.clear()
                break
            way.append(instruction := decode(ram.__getitem__, address))
            if instruction.opcode.mnemonic in LEAVING:
                break
            address += instruction.size
        for instruction in way:
            starts.add(instruction.address)
            code[instruction.address : instruction.address + instruction.size] = (
                b"\1" * instruction.size
            )
            waiting += [instruction.target or 0] if instruction.jumps else []


def _is_sound(address: int, ram: bytes, filled: bytes, shown: bytes, code: bytearray) -> bool:
    opcode = decode(ram.__getitem__, address).opcode
    here = slice(address, address + opcode.size)
    is_vacant = sum(filled[here]) == opcode.size and not any(code[here]) and not any(shown[here])
    return is_vacant and opcode.documented and opcode.mnemonic != "brk"


def loaded_claims(program: Program, evidence: Evidence) -> Iterator[Claim]:
    """A binary's bytes, cut at its labels."""
    labels, written = ram_labels(program, evidence.executed), evidence.written
    basic = basic_lines(program.origin, program.data, program.entry)
    if basic and any(basic.start in segment for segment in program.segments):
        lines = (at for at in basic if not evidence.code[at])
        yield from (Claim(BASIC_LINE, "data", range(at, at + 1)) for at in lines)
    for segment in program.segments:
        cuts = sorted({segment.start, *(address for address in labels if address in segment)})
        stop = segment.stop
        # cc65 lays its variables over its start-up code, and on past the end of the file.
        while cuts[-1] in labels and stop not in labels and written[stop - 1 : stop + 1] == b"\1\1":
            stop += 1
        for start, end in pairwise([*cuts, stop]):
            rest = basic.stop if start in basic else start
            label = labels.get(start) if rest == start else None
            if label and not evidence.code[start]:
                table = _table(range(start, end), program, evidence)
                yield Claim(
                    label, "unknown" if all(map(evidence.is_idle, table)) else "data", table
                )
                rest, label = table.stop, None
            yield from _by_evidence(range(rest, end), evidence, label)


def _table(piece: range, program: Program, evidence: Evidence) -> range:
    """How far a label reaches: not into code, nor through the padding before the next thing, nor
    across unused bytes from what the CPU uses to what the VIC shows."""
    piece = range(piece.start, next((at for at in piece if evidence.code[at]), piece.stop))
    piece = range(piece.start, min(_edges_of_graphics(piece, evidence)))
    idle = bytes(map(evidence.is_idle, piece))
    is_mixed = any(evidence.shown[at] for at in piece) and any(
        not (evidence.shown[at] or evidence.is_idle(at)) for at in piece
    )
    size = idle.find(b"\1" * WIDEST_GAP, 1) if is_mixed else -1
    if size < 0:
        data = program.data[piece.start - program.origin :][: len(piece)]
        size = max(len(data.rstrip(data[-1:])), len(idle.rstrip(b"\1")))
    return piece[:size] if size and len(piece) - size >= WIDEST_GAP else piece


def _edges_of_graphics(piece: range, evidence: Evidence) -> Iterator[int]:
    """Graphics often have no label, and the one before them is not theirs."""
    yield piece.stop
    shown, screen = evidence.shown, _PICTURES[Seen.SCREEN]
    if shown[piece.start & -screen] & Seen.SCREEN:  # or its sprites' pointers
        yield (piece.start & -screen) + screen
    for seen, size in _PICTURES.items():
        if (first := _first_shown(piece, shown, seen)) is not None:
            yield (first & -size) + size * (first & -size <= piece.start)
    if (first := _first_shown(piece, shown, Seen.SPRITE)) and first & -_SPRITE > piece.start:
        is_table = any(evidence.read[piece.start : first & -_SPRITE])
        if is_table and not evidence.read[first]:
            yield first & -_SPRITE


def _first_shown(piece: range, shown: bytes, seen: Seen) -> int | None:
    bit = int(seen)
    return next((at for at in piece if shown[at] & bit), None)


def _by_evidence(piece: range, evidence: Evidence, label: str | None) -> Iterator[Claim]:
    """Bytes of one kind share a name until they are far apart."""
    latest: dict[Kind, tuple[str, int]] = {"code": (label, piece.start)} if label else {}
    for kind, run in groupby(piece, evidence.kind_at):
        addresses = list(run)
        start, stop = addresses[0], addresses[-1] + 1
        name, end = latest.get(kind, ("", -ADDRESS_SPACE))
        if start - end > WIDEST_GAP:
            name = f"{kind} at ${start:04X}"
        latest[kind] = name, stop
        yield Claim(name, kind, range(start, stop))
