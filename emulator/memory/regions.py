"""Giving every byte that a program needs to exactly one named region."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from asm.program import ADDRESS_SPACE, Program
from emulator.c64 import C64
from emulator.harness.c_runtime import runtime_of
from emulator.harness.record import Mark
from emulator.memory import names
from emulator.memory.binaries import WIDEST_GAP, Evidence, evidence_in, having, loaded_claims
from emulator.memory.names import ZERO_PAGE, Claim, Kind
from emulator.memory.video import needed_video, video_claims
from roms.budget import SCREEN_BYTES

C_STACK = "C stack"

_UNNAMED = "unnamed at "
_BY_ADDRESS = re.compile(r"^(\w+ at \$)[0-9A-F]{4}$")
_TOUCHED = Mark.READ | Mark.WRITTEN | Mark.EXECUTED
_PROCESSOR_PORT = range(2)  # I/O, not RAM
_STACK_PAGE = range(0x100, 0x200)
_KERNAL_WORKSPACE = (range(0x90, 0xFB), range(0x200, 0x334))
_VECTORS = range(0xFFFA, ADDRESS_SPACE)


@dataclass(frozen=True)
class Region:
    """Bytes with one name. `idle` are those that the run did not read, write, execute or show."""

    name: str
    kind: Kind
    spans: tuple[range, ...]
    idle: tuple[range, ...]

    @property
    def address(self) -> int:
        return self.spans[0].start

    @property
    def size(self) -> int:
        return sum(map(len, self.spans))

    @property
    def untouched(self) -> int:
        return sum(map(len, self.idle))

    @property
    def touched(self) -> int:
        return self.size - self.untouched

    def renamed(self) -> "Region":
        """One that is named by its address may have lost its first bytes to another."""
        return replace(self, name=_BY_ADDRESS.sub(rf"\g<1>{self.address:04X}", self.name))


def find_regions(c64: C64, programs: tuple[Program, ...] | None = None) -> tuple[Region, ...]:
    """The regions, by address. Where two names could have a byte, the better evidence wins."""
    programs, marks, screen = programs or c64.programs, c64.record.marks, c64.screen.address
    ram = c64.peek_bytes(0, ADDRESS_SPACE, bank="ram")
    for program in programs:
        marks = _without_start_up(program, marks)
    video = needed_video(c64.record.video, marks)
    evidence = evidence_in(c64, ram, marks, video)
    ledger = _Ledger()
    for program in reversed(programs):  # the last one loaded lies on top
        if program.parts:
            ledger.claim_all(names.linked_claims(program, evidence.written))
        elif program.source_map:
            ledger.claim_all(names.assembled_claims(program, ram))
        else:
            ledger.claim_all(loaded_claims(program, evidence))
    with_padding, marks = marks, _without_padding(programs, ledger, marks)
    ledger.claim("screen", "screen", range(screen, screen + SCREEN_BYTES))
    for program in programs:
        ledger.claim_all(names.declared_claims(program))
    lowest = c64.record.lowest_sp
    stack = _STACK_PAGE[lowest + 1 :] if lowest else _STACK_PAGE  # one more push wraps round
    ledger.claim("stack", "stack", (address for address in stack if marks[address]))
    likely: dict[int, str] = {}
    for program in programs:
        if runtime := runtime_of(program):
            ledger.claim(C_STACK, "stack", _c_stack(runtime.stack, ledger, marks))
            likely |= {runtime.bss.stop: "heap"} if runtime.bss else {}
        for part in program.parts:
            if part.kind == "room" and part.name == C_STACK:
                ledger.claim(C_STACK, "stack", _c_stack(part.addresses, ledger, marks))
            elif part.kind == "room":
                ledger.claim(part.name, "variables", (at for at in part.addresses if marks[at]))
        found = names.likely_addresses(program, ram, evidence.executed)
        if runtime_of(program):  # its library has names for a few of the KERNAL's variables
            found = {at: name for at, name in found.items() if not _is_kernals(at)}
        likely |= found
    ledger.claim_all(list(_remaining_claims(ledger, marks, likely)))
    _cut_out_code(ledger, evidence)
    if any(video):
        _name_graphics(ledger, video, with_padding)
    regions = [_region(*key, held, marks, video) for key, held in ledger.addresses.items() if held]
    return tuple(sorted(regions, key=lambda region: region.address))


class _Ledger:
    """Who has which address. The first claim stands."""

    def __init__(self) -> None:
        self.taken = bytearray(ADDRESS_SPACE)
        self.addresses: dict[tuple[str, Kind], list[int]] = {}

    def claim(self, name: str, kind: Kind, addresses: Iterable[int]) -> None:
        for address in addresses:
            if not self.taken[address]:
                self.taken[address] = True
                self.addresses.setdefault((name, kind), []).append(address)

    def claim_all(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self.claim(*claim)


def _cut_out_code(ledger: _Ledger, evidence: Evidence) -> None:
    """Code may be included as data, or copied among variables, and the bytes around it are not
    code for that. Whichever comes first keeps the name."""
    settled: defaultdict[tuple[str, Kind], list[int]] = defaultdict(list)
    for (name, kind), held in ledger.addresses.items():
        code = [at for at in held if evidence.code[at]] if kind in ("data", "variables") else []
        rest = [at for at in held if not evidence.code[at]] if code else held
        if not code:
            settled[name, kind] += held
        elif name.startswith(_UNNAMED):
            settled[f"code at ${code[0]:04X}", "code"] += code
            settled[f"{_UNNAMED}${min(rest, default=0):04X}", kind] += rest
        elif code[0] == held[0]:
            settled[name, "code"] += code
            settled[f"{kind} in {name}", kind] += rest
        else:
            settled[f"code in {name}", "code"] += code
            settled[name, kind] += rest
    ledger.addresses = settled


def _name_graphics(ledger: _Ledger, video: bytes, marks: bytes) -> None:
    """A table that mostly holds one kind of graphics takes that kind. Other graphics are cut out of
    whatever holds them, unless that is known to be code."""
    shown = _Ledger()
    shown.claim_all(video_claims(video, marks))
    owner = {address: key for key, held in shown.addresses.items() for address in held}
    used = having(marks, Mark.READ)
    settled: defaultdict[tuple[str, Kind], list[int]] = defaultdict(list)
    for (name, kind), held in ledger.addresses.items():
        keys = {owner[address] for address in held if address in owner}
        rest = [address for address in held if address not in owner]
        has_other_use = sum(used[address] for address in rest) > len(held) - len(rest)
        if not keys or kind in ("stack", "system", "code"):
            settled[name, kind] += held
        elif len(keys) == 1 and not has_other_use and _is_one_table(name):
            [(_, shown_kind)] = keys
            settled[name, shown_kind] += held
        else:
            for address in held:
                settled[owner.get(address, (name, kind))].append(address)
    for address, key in owner.items():
        if not ledger.taken[address] and address not in _PROCESSOR_PORT:
            settled[key].append(address)
    ledger.addresses = settled


def _is_one_table(name: str) -> bool:
    """Bytes with no label of their own may be many things."""
    return " " not in name


def _without_start_up(program: Program, marks: bytes) -> bytes:
    """Variables do not become code by lying where cc65's start-up code ran."""
    runtime, changed = runtime_of(program), bytearray(marks)
    variables = [part.addresses for part in program.parts if part.segment == "BSS"]
    for addresses in variables or ([runtime.bss] if runtime else []):
        for address in range(addresses.start, min(addresses.stop, program.end)):
            changed[address] &= ~int(Mark.EXECUTED)
    return bytes(changed)


def _without_padding(programs: Iterable[Program], ledger: _Ledger, marks: bytes) -> bytes:
    """A file fills the gaps between its parts, and being loaded is no use of them."""
    changed = bytearray(marks)
    for segment in (each for program in programs if program.parts for each in program.segments):
        for address in segment:
            if not ledger.taken[address]:
                changed[address] &= ~int(Mark.LOADED)
    return bytes(changed)


def _c_stack(room: range, ledger: _Ledger, marks: bytes) -> range:
    """Down to the deepest byte used, with any local arrays that were not filled."""
    used = [address for address in room if marks[address] and not ledger.taken[address]]
    return range(used[0], room.stop) if used else range(0)


def _remaining_claims(ledger: _Ledger, marks: bytes, likely: dict[int, str]) -> Iterator[Claim]:
    """The bytes that the run used and no size accounts for, each under the name just below it."""
    name, reach = "", -1
    for address, mark in enumerate(marks):
        if ledger.taken[address] or address in (_STACK_PAGE.start, _STACK_PAGE.stop):
            reach = -1
        if ledger.taken[address]:
            continue
        gap = 1 if address < _KERNAL_WORKSPACE[-1].stop else WIDEST_GAP
        if address in likely:
            name, reach = likely[address], address + gap if likely[address] else -1
        if not mark or address in _PROCESSOR_PORT:
            continue
        here = range(address, address + 1)
        if address <= reach:
            reach = address + gap
            yield Claim(name, "variables", here)
        elif _is_kernals(address):
            yield Claim("KERNAL workspace", "system", here)
        elif address in _VECTORS:
            yield Claim("processor vectors", "system", here)
        elif address in ZERO_PAGE:
            yield Claim("other zero page", "variables", here)
        else:
            name, reach = f"{_UNNAMED}${address:04X}", address + gap
            yield Claim(name, "variables", here)


def _is_kernals(address: int) -> bool:
    return any(address in part for part in _KERNAL_WORKSPACE)


def _region(name: str, kind: Kind, addresses: list[int], marks: bytes, video: bytes) -> Region:
    """Data that the run wrote to is variables. The VIC reads all of the screen."""
    own = bytes(marks[address] for address in addresses)
    if kind == "data" and any(having(own, Mark.WRITTEN)):
        kind = "variables"
    use = Mark.READ | Mark.EXECUTED if kind == "code" else _TOUCHED  # being copied is not a use
    idle = [
        address
        for address, used in zip(addresses, having(own, use), strict=True)
        if not (used or (kind != "code" and video[address]) or name == kind == "screen")
    ]
    return Region(name, kind, spans_of(addresses), spans_of(idle)).renamed()


def spans_of(addresses: list[int]) -> tuple[range, ...]:
    runs = groupby(enumerate(sorted(addresses)), key=lambda pair: pair[1] - pair[0])
    return tuple(range(run[0][1], run[-1][1] + 1) for run in (list(pairs) for _, pairs in runs))
