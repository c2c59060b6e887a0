"""What each faulty read needs, and whether it was meant for a stick or for keys."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import islice

from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING, Mode
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.harness.history import recent_addresses
from emulator.input.switches import STICK_LINES, Switches
from emulator.joystick.audit.findings import MixUp, Site
from emulator.joystick.audit.mends import Cause
from emulator.joystick.audit.moment import LAST_ROW, Examination
from emulator.joystick.audit.reads import LINES, Read
from emulator.joystick.audit.trials import CIA_1, PORT_A, PORT_B, timed_columns
from emulator.joystick.mend.code import Names
from emulator.joystick.mend.errors import MendError, UnclearError
from emulator.media.romset import KERNAL_CALLS
from emulator.playtest.listener import KEY_RESULTS
from emulator.playtest.moves import NOTHING

DIRECTION_A, DIRECTION_B, CONTROL_A, CONTROL_B = 0xDC02, 0xDC03, 0xDC0E, 0xDC0F
JUMP_SIZE = 3

_GETIN = (KERNAL_CALLS["GETIN"], 0xF13E, 0xF142)  # and the two places that its vector leads to
_READING = ("lda", "ldx", "ldy", "and", "ora", "eor", "cmp", "cpx", "cpy", "bit", "adc", "sbc")
_REPEATABLE = ("lda", "ldx", "ldy", "cmp", "cpx", "cpy", "bit")  # a second replaces the first
_MOST_SAMPLES = 4
_MOST_ARRIVALS = 4  # at a read whose operand takes turns
_JUST_BEFORE = 12  # instructions
_NEXT_TO = 6  # bytes
_UP_AND_DOWN = {"up", "down"}

# What the user says: for the read at an address, or under None for all that the code leaves open.
Meanings = Mapping[int | None, "Meant"]


class Meant(StrEnum):
    STICK = "stick"
    KEYS = "keys"


class Kind(Enum):
    STICK = auto()  # a port, or $91, with the keys taken out
    KEYS = auto()  # a port with the stick taken out
    RESULT = auto()  # one of the KERNAL's, unless a stick made it
    GETIN = auto()


@dataclass(frozen=True, eq=False)
class Cure:
    """`displaced` are the instructions after a short read that must make way for a jump.

    The bits in `lines` are corrected, by reading again with the registers in `releases` cleared.
    Each of the `samples` is a machine that is about to make the read. If the game rewrites its
    operand, the read `stays`, and the jump comes after it, to a stub that makes it over again.
    """

    site: Site
    read: Instruction
    displaced: tuple[Instruction, ...]
    kind: Kind
    lines: int
    releases: tuple[int, ...]
    mixups: tuple[MixUp, ...]
    samples: tuple[C64, ...] = field(repr=False)
    stays: bool = False

    @property
    def meant(self) -> Meant:
        return Meant.STICK if self.kind is Kind.STICK else Meant.KEYS

    @property
    def address(self) -> int:
        return self.read.address

    @property
    def old(self) -> bytes:
        """The bytes that the jump takes the place of, at `span`."""
        read = b"" if self.stays else self.read.data
        return read + b"".join(each.data for each in self.displaced)

    @property
    def span(self) -> range:
        start = self.address + self.stays * self.read.size
        return range(start, start + len(self.old))

    @property
    def losers(self) -> Switches:
        """What will no longer have an effect through this read."""
        return self._sides(keys=self.meant is Meant.STICK)

    @property
    def winners(self) -> Switches:
        return self._sides(keys=self.meant is Meant.KEYS)

    def is_in(self, c64: C64) -> bool:
        return c64.peek_bytes(self.span.start, len(self.old), "ram") == self.old

    def _sides(self, *, keys: bool) -> Switches:
        both = NOTHING
        for each in self.mixups:
            if not (each.held.keys and each.held.ports):
                both = both.adding(each.held).adding(each.acts_as)
        return Switches(both.keys) if keys else both._replace(keys=0)


def is_incurable(mixup: MixUp) -> bool:
    """A stick and a key that pass for the other stick read just as both sticks do."""
    return bool(mixup.held.ports and mixup.held.keys and mixup.acts_as.ports)


def cures_for(
    found: Iterable[tuple[MixUp, Examination]],
    examined: Sequence[Examination],
    names: Names,
    meanings: Meanings,
    allow: Sequence[str],
) -> list[Cure]:
    """Each mix-up comes with the examination that found it."""
    by_site: dict[tuple[int, str], list[tuple[MixUp, Examination]]] = {}
    for mixup, where in found:
        if not is_incurable(mixup):
            site = mixup.site
            by_site.setdefault((site.location.address, site.instruction), []).append((mixup, where))
    cures: dict[tuple[int, bytes], Cure] = {}
    unclear = []
    for pairs in by_site.values():
        if not any(set(allow).isdisjoint(mixup.keys) for mixup, _ in pairs):
            continue
        faulty = _FaultyRead(pairs, examined, names, allow)
        if (meant := faulty.meant(meanings)) is None:
            unclear.append(faulty)
            continue
        cure = faulty.cure(meant)
        for each in (cure, *faulty.twins(cure)):
            roomy = _with_room_for_a_jump(each, names)
            cures.setdefault((roomy.address, roomy.old), roomy)
    if unclear:
        raise UnclearError(_question(unclear))
    return list(cures.values())


class _FaultyRead:
    def __init__(
        self,
        pairs: Sequence[tuple[MixUp, Examination]],
        examined: Sequence[Examination],
        names: Names,
        allow: Sequence[str],
    ) -> None:
        self._allow = allow
        self._every = list({(each.held, each.acts_as): each for each, _ in pairs}.values())
        self.mixups = [each for each in self._every if set(allow).isdisjoint(each.keys)]
        self.site, self._where = self.mixups[0].site, [where for _, where in pairs]
        if self.site.basic_line is not None:
            raise MendError(f"{self.site} must be mended in the text. {self.mixups[0].mend}")
        address = self.site.location.address
        self._read = decode(self._where[0].moment.c64.board.bus.ram.__getitem__, address)
        self._stays = _is_rewritten(self._read, names) and not self.mixups[0].taken
        if self._stays:  # it may have been left pointing at the other port
            port = CIA_1 + (PORT_B if self.mixups[0].port == 1 else PORT_A)
            self._read = Instruction(address, self._read.data[:1] + port.to_bytes(2, "little"))
        self._samples = _samples(self._read, self.mixups[0], [*self._where, *examined])
        if not self._samples:
            raise MendError(f"{self.site} could not be reached again, to try a stub there")
        self._settings = self._reads_by(address, examined)
        self._port = PORT_B
        if self._settings and not self._stays:
            self._port = self._settings[0].port
        elif not self.mixups[0].taken and self._read.target is not None:
            self._port = self._read.target & PORT_B

    def meant(self, meanings: Meanings) -> Meant | None:
        """The user's word for all reads gives way to a scan, which can only be for keys."""
        causes = {each.cause for each in self.mixups}
        if Cause.KERNAL_SCAN in causes:
            if meanings.get(self._read.address) is Meant.STICK:
                raise MendError(f"{self.site} asks the KERNAL for keys, and cannot read a stick")
            return Meant.KEYS
        if said := meanings.get(self._read.address):
            return said
        if causes == {Cause.JOINED_LINES} or self._is_a_scan():
            return Meant.KEYS
        # Nobody would choose the keys on those two lines for up and down.
        steers = {each.switch for each in self.mixups} >= _UP_AND_DOWN
        is_stick = steers or (self._port == PORT_A and Cause.STOP_ROW not in causes)
        return meanings.get(None) or (Meant.STICK if is_stick else None)

    def _is_a_scan(self) -> bool:
        """It has just selected lines, and not as the KERNAL leaves them or as a stick wants."""
        is_a = self._port == PORT_A
        chosen = {each.columns if is_a else each.rows for each in self._settings}
        if not chosen:  # it reads only while a key is down
            cias = [each.board.chips.cia1 for each in self._samples]
            chosen = {cia.ddrb & ~cia.prb if is_a else cia.ddra & ~cia.pra for cia in cias}
        selects = any(_has_just_written(each, CIA_1 + is_a) for each in self._samples)
        is_usual = len(chosen) == 1 and not is_a and min(chosen) & LAST_ROW
        return selects and 0 not in chosen and not is_usual

    def cure(self, meant: Meant) -> Cure:
        kind = self._kind(meant)
        lines = (STICK_LINES if kind is Kind.STICK else 0xFF) & ~self._allowed_lines(kind)
        mixups, releases = tuple(self.mixups), self._releases(kind)
        samples, stays = self._samples, self._stays
        return Cure(self.site, self._read, (), kind, lines, releases, mixups, samples, stays)

    def twins(self, cure: Cure) -> Iterator[Cure]:
        """A loop that reads until two readings agree would never end with only one mended."""
        ram = self._samples[0].board.bus.ram
        for address in range(max(0, cure.address - _NEXT_TO), cure.address + _NEXT_TO + 1):
            read = decode(ram.__getitem__, address % len(ram))
            is_same = read.data[1:] == cure.read.data[1:] and read.opcode.mnemonic in _READING
            is_twin = is_same and address != cure.address and cure.kind in (Kind.STICK, Kind.KEYS)
            if is_twin and (samples := _samples(read, self.mixups[0], self._where)):
                site = Site(samples[0].locate(address), read.text(samples[0].symbol_table.names))
                yield replace(cure, site=site, read=read, samples=samples, stays=False)

    def _kind(self, meant: Meant) -> Kind:
        read, is_taken = self._read, self.mixups[0].taken is not None
        is_plain = read.opcode.mode in (Mode.ABSOLUTE, Mode.ZERO_PAGE)
        if is_taken and read.jumps and read.target in _GETIN:
            return Kind.GETIN
        if read.opcode.mnemonic in _READING:
            if is_taken and is_plain and read.target in KEY_RESULTS:
                return Kind.STICK if meant is Meant.STICK else Kind.RESULT
            if not is_taken and (is_plain or meant is Meant.STICK):
                return Kind.STICK if meant is Meant.STICK else Kind.KEYS
        raise MendError(f"there is no stub that can stand in for {self.site}")

    def _allowed_lines(self, kind: Kind) -> int:
        lines = 0
        for each in self._every:
            if each not in self.mixups and each.held.size == 1:
                stick = each.held.adding(each.acts_as)
                lines |= stick.joy1 | stick.joy2
        if kind is Kind.STICK and self._port == PORT_B:
            keys = Switches.named(*self._allow).keys
            for row in range(LINES):
                if any(each.rows >> row & 1 for each in self._settings):
                    lines |= keys >> LINES * row & 0xFF
        return lines

    def _releases(self, kind: Kind) -> tuple[int, ...]:
        """The other port is what lets a key show. Two keys can do it from this port alone."""
        is_plain = self._read.opcode.mode in (Mode.ABSOLUTE, Mode.ZERO_PAGE)
        if self._port == PORT_B and is_plain:
            return (DIRECTION_A,)
        by_two_keys = any(each.held.size > 1 for each in self.mixups) and kind is Kind.STICK
        rows = (DIRECTION_A,) * (by_two_keys or not is_plain)
        timers = (CONTROL_A, CONTROL_B) * any(map(timed_columns, self._samples))
        return (*rows, DIRECTION_B, *timers)

    def _reads_by(self, address: int, examined: Sequence[Examination]) -> list[Read]:
        here = (each for each in examined if _is_in(self._read, each.moment.c64))
        return [read for each in here for read in each.reads.own if read.reader.address == address]


def _samples(read: Instruction, mixup: MixUp, examined: Iterable[Examination]) -> tuple[C64, ...]:
    samples: list[C64] = []
    for each in dict.fromkeys(examined):
        if len(samples) < _MOST_SAMPLES and each.all_code[read.address]:
            samples += islice(_arrivals(read, mixup, each), 1)
    return tuple(samples)


def _arrivals(read: Instruction, mixup: MixUp, examined: Examination) -> Iterator[C64]:
    """A machine that is there already comes last, since it does not show what led to the read."""
    start = examined.moment.c64
    for held in NOTHING, mixup.held:
        c64 = copy_of(start)
        c64.set_input(*held)
        with suppress(EmulationError):
            for _ in range(_MOST_ARRIVALS):
                c64.step()
                if c64.run(examined.frames, until=read.address).reason != "until":
                    break
                if _is_in(read, c64):
                    yield c64
                    break
    if start.registers.pc == read.address and _is_in(read, start):
        yield copy_of(start)


def _is_in(read: Instruction, c64: C64) -> bool:
    return c64.peek_bytes(read.address, read.size, "ram") == read.data


def _has_just_written(c64: C64, port: int) -> bool:
    recent = recent_addresses(c64.board, _JUST_BEFORE)
    own = [decode(c64.peek, each) for each in recent if not c64.board.bus.is_rom(each)]
    return any(each.target == port and each.opcode.mnemonic not in _READING for each in own)


def _is_rewritten(read: Instruction, names: Names) -> bool:
    """In the low byte of its operand, as when one routine serves both ports."""
    can_stay = read.opcode.mode is Mode.ABSOLUTE and read.opcode.mnemonic in _REPEATABLE
    return can_stay and read.address + 1 in names.changed


def _with_room_for_a_jump(cure: Cure, names: Names) -> Cure:
    while len(cure.old) < JUMP_SIZE:
        if cure.displaced and cure.displaced[-1].opcode.mnemonic in LEAVING:
            raise MendError(f"the game changes {cure.site}, and no jump can follow it")
        following = decode(cure.samples[0].peek, cure.span.stop)
        cure = replace(cure, displaced=(*cure.displaced, following))
    if not names.changed.isdisjoint((cure.address, cure.address + 2, *cure.span)):
        raise MendError(f"the game changes {cure.site} as it runs")
    if not names.jumped_to.isdisjoint(range(cure.address + 1, cure.span.stop)):
        raise MendError(f"{cure.site} has no room for a jump, since other code leads to the next")
    return cure


def _question(unclear: Sequence[_FaultyRead]) -> str:
    lines = ["the code does not show whether these reads are meant for the stick or for keys:"]
    for each in unclear:
        keys = " ".join(dict.fromkeys(mixup.key for mixup in each.mixups))
        switches = "+".join(dict.fromkeys(mixup.switch for mixup in each.mixups))
        lines.append(f"  {each.site}: stick {each.mixups[0].port} {switches}, or {keys}")
    example = f"--meant '${unclear[0].site.location.address:04X}=keys'"
    lines.append(f"Add --meant stick or --meant keys, or for one read {example}.")
    lines.append("If both are meant, name the keys with --allow.")
    return "\n".join(lines)
