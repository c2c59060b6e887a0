"""Giving every byte that a program needs to exactly one named region."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from asm.program import ADDRESS_SPACE, Program
from emulator.c64 import C64
from emulator.harness.c_runtime import runtime_of
from emulator.harness.record import Mark
from emulator.memory import names
from emulator.memory.names import ZERO_PAGE, Claim, Kind
from emulator.memory.video import needed_video, video_claims
from roms.budget import SCREEN_BYTES

C_STACK = "C stack"

_UNNAMED = "unnamed at "
_TOUCHED = Mark.READ | Mark.WRITTEN | Mark.EXECUTED
_PROCESSOR_PORT = range(2)  # I/O, not RAM
_STACK_PAGE = range(0x100, 0x200)
_KERNAL_WORKSPACE = (range(0x90, 0xFB), range(0x200, 0x334))
_VECTORS = range(0xFFFA, ADDRESS_SPACE)
_WIDEST_GAP = 256  # touched bytes further apart than this are not taken for one table


@dataclass(frozen=True)
class Region:
    """Bytes with one name. `touched` counts those that the run read, wrote, executed or showed."""

    name: str
    kind: Kind
    spans: tuple[range, ...]
    touched: int

    @property
    def address(self) -> int:
        return self.spans[0].start

    @property
    def size(self) -> int:
        return sum(map(len, self.spans))

    @property
    def untouched(self) -> int:
        """The screen has none, since the VIC reads it all."""
        return 0 if self.name == self.kind == "screen" else self.size - self.touched


def find_regions(c64: C64) -> tuple[Region, ...]:
    """The regions, by address. Where two names could have a byte, the better evidence wins."""
    programs, marks, screen = c64.programs, c64.record.marks, c64.screen.address
    ram = c64.peek_bytes(0, ADDRESS_SPACE, bank="ram")
    executed, written = _having(marks, Mark.EXECUTED), _having(marks, Mark.WRITTEN)
    ledger = _Ledger()
    for program in reversed(programs):  # the last one loaded lies on top
        if program.parts:
            ledger.claim_all(names.linked_claims(program, executed, written))
            marks = _without_start_up(program, marks)
        elif program.source_map:
            ledger.claim_all(names.assembled_claims(program, ram))
        else:
            ledger.claim_all(names.loaded_claims(program, executed, written))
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
        found = names.likely_addresses(program, ram)
        if runtime_of(program):  # its library has names for a few of the KERNAL's variables
            found = {at: name for at, name in found.items() if not _is_kernals(at)}
        likely |= found
    ledger.claim_all(list(_remaining_claims(ledger, marks, likely)))
    video = needed_video(c64.record.video, marks)
    if any(video):
        _name_graphics(ledger, video, marks, programs)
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


def _name_graphics(
    ledger: _Ledger, video: bytes, marks: bytes, programs: Sequence[Program]
) -> None:
    """A table that mostly holds one kind of graphics takes that kind. Other graphics are cut out of
    whatever holds them, unless that is known to be code."""
    shown = _Ledger()
    shown.claim_all(video_claims(video, marks))
    owner = {address: key for key, held in shown.addresses.items() for address in held}
    code_is_known = all(program.source_map or program.parts for program in programs)
    used, ran = _having(marks, Mark.READ | Mark.EXECUTED), _having(marks, Mark.EXECUTED)
    settled: defaultdict[tuple[str, Kind], list[int]] = defaultdict(list)
    for (name, kind), held in ledger.addresses.items():
        keys = {owner[address] for address in held if address in owner}
        rest = [address for address in held if address not in owner]
        has_other_use = sum(used[address] for address in rest) > len(held) - len(rest)
        has_other_use |= any(ran[address] for address in held)
        is_fixed = kind in ("stack", "system") or (kind == "code" and code_is_known)
        if not keys or is_fixed:
            settled[name, kind] += held
        elif len(keys) == 1 and not has_other_use and _is_one_table(name, kind):
            [(shown_name, shown_kind)] = keys
            settled[shown_name if name.startswith(_UNNAMED) else name, shown_kind] += held
        else:
            for address in held:
                key = (name, kind) if ran[address] else owner.get(address, (name, kind))
                settled[key].append(address)
    for address, key in owner.items():
        if not ledger.taken[address] and address not in _PROCESSOR_PORT:
            settled[key].append(address)
    ledger.addresses = settled


def _is_one_table(name: str, kind: Kind) -> bool:
    """Loaded bytes with no label of their own may be many things."""
    return kind != "code" and (" " not in name or name.startswith(_UNNAMED))


def _without_start_up(program: Program, marks: bytes) -> bytes:
    """Variables do not become code by lying where cc65's start-up code ran."""
    changed = bytearray(marks)
    code = [part.addresses for part in program.parts if part.segment == "ONCE"]
    for part in program.parts:
        if code and part.segment == "BSS":
            for address in range(part.addresses.start, min(part.addresses.stop, code[-1].stop)):
                changed[address] &= ~int(Mark.EXECUTED)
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
        gap = 1 if address < _KERNAL_WORKSPACE[-1].stop else _WIDEST_GAP
        if address in likely:
            name, reach = likely[address], address + gap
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
    """Data that the run wrote to is variables; variables that it ran are code, copied there."""
    own = bytes(marks[address] for address in addresses)
    if kind == "variables" and any(_having(own, Mark.EXECUTED)):
        kind = "code"
    elif kind == "data" and any(_having(own, Mark.WRITTEN)):
        kind = "variables"
    use = Mark.READ | Mark.EXECUTED if kind == "code" else _TOUCHED  # being copied is not a use
    shown = (kind != "code" and video[address] for address in addresses)
    touched = sum(bool(used or seen) for used, seen in zip(_having(own, use), shown, strict=True))
    return Region(name, kind, _spans(addresses), touched)


def _having(marks: bytes, wanted: Mark) -> bytes:
    """1 for each byte with any of those marks, and 0 for the rest."""
    bits = int(wanted)
    return marks.translate(bytes(bool(each & bits) for each in range(256)))


def _spans(addresses: list[int]) -> tuple[range, ...]:
    runs = groupby(enumerate(sorted(addresses)), key=lambda pair: pair[1] - pair[0])
    return tuple(range(run[0][1], run[-1][1] + 1) for run in (list(pairs) for _, pairs in runs))
