"""The machine as Python sees it."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, Literal

from asm import Program
from emulator.board.board import Board
from emulator.board.constants import (
    CARRY,
    INTERRUPT,
    LAST_CYCLE,
    MEMORY_SIZE,
    PROGRAM_READ,
    READ,
    UNUSED,
    WRITE,
)
from emulator.board.processor import Cpu
from emulator.board.timing import MODELS, Timing
from emulator.cpu.fast import COMPILED, FastCpu
from emulator.cpu.reference import ReferenceCpu
from emulator.errors import MachineInputError, checked
from emulator.harness import c_calls, found_roms, history, snapshot, starting, steps
from emulator.harness.boot import booted
from emulator.harness.diagnosis import Diagnosis
from emulator.harness.faults import CycleLimitError
from emulator.harness.hooks import Access, Hook
from emulator.harness.record import AccessRecord
from emulator.harness.registers import Registers
from emulator.harness.snapshot import Snapshot
from emulator.harness.sound import Sound
from emulator.harness.supervisor import CallResult, RunResult, Supervisor
from emulator.harness.symbols import Location, Symbols, Where
from emulator.harness.unmodelled import unmodelled
from emulator.input.controls import Controls
from emulator.input.script import Script, ScriptError, parse_script, with_start
from emulator.media import loading
from emulator.media.disk.disk import Disk
from emulator.media.disk.drive import Drive
from emulator.media.opening import Opened, open_file
from emulator.media.romset import CHARACTERS, built_in_roms, roms_in
from emulator.screen.picture import Pixels, filmed, next_picture_ends
from emulator.screen.sprites import Sprite, sprites_of
from emulator.screen.view import Screen
from matchbox64_common.arguments import ArgumentError, require
from matchbox64_common.files import PathLike
from matchbox64_common.numbers import parse_size

USUAL_CPU = "fast" if COMPILED else "py65"
DEFAULT_CYCLE_LIMIT = 5_000_000
MAX_CYCLES = 10**13  # in one call or run: about four months of a real C64
MIN_RAM = 0x0800  # the KERNAL's workspace and the screen
DEBUG_CARTRIDGE = 0xD7FF

_PARTS = ("board", "_matrix", "_bus", "_supervisor", "registers", "sound", "record")

Bank = Literal["cpu", "ram", "rom", "io"]
Action = Callable[..., object]


class C64(Controls):
    """A Commodore 64, already booted.

    `cpu` is "fast" wherever that is compiled, or "py65". `ram` is how much is fitted, and `roms` is
    a folder of ROM images to use in place of the built-in ones. `model` is "pal" or "ntsc". If
    `strict`, what is nearly always a bug is a fault. A label will do for any address.

    `board` is the hardware, for tools that look at the chips.
    """

    def __init__(
        self,
        cpu: str | None = None,
        *,
        ram: int | str | None = None,
        roms: PathLike | None = None,
        model: str = "pal",
        strict: bool = True,
    ) -> None:
        cpu = cpu or USUAL_CPU
        super().__init__(Board(_cpu_type(cpu), _timing(model)))
        self._bus = self.board.bus
        self._bus.strict = bool(strict)
        self._supervisor = Supervisor(self.board, Symbols(None))
        self._supervisor.find_roms = found_roms.carry_on
        self.cpu = str(cpu).lower()
        self.registers = Registers(self.board.cpu)
        self.sound = Sound(self.board)
        self.record = AccessRecord(self.board)
        images = built_in_roms() if roms is None else roms_in(roms)
        self.restore(booted(images, _ram_size(ram), self.board.timing, self.strict))

    def __repr__(self) -> str:
        return f"<C64 on {self.cpu} at {self.locate(self.registers.pc)}, cycle {self.cycles:,}>"

    @property
    def cycles(self) -> int:
        """The clock: cycles since the machine was switched on."""
        return self.board.clock.now

    @property
    def cpu_cycles(self) -> int:
        """Those of them that the VIC has not stolen."""
        return self.board.clock.now - self.board.clock.stolen

    @property
    def model(self) -> str:
        return self.board.timing.name

    @property
    def cycles_per_frame(self) -> int:
        return self.board.timing.cycles_per_frame

    @property
    def strict(self) -> bool:
        return self._bus.strict

    @property
    def ram_size(self) -> int:
        return self._bus.fitted

    @property
    def found_roms(self) -> str | None:
        """The folder whose ROMs took the place of ours, if a program has needed them."""
        return self._supervisor.rom_folder if self._supervisor.found_roms else None

    @property
    def screen(self) -> Screen:
        return Screen(self.board)

    @property
    def sprites(self) -> tuple[Sprite, ...]:
        return sprites_of(self.board)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """A sentence for each piece of hardware that a program has used and that is not here."""
        return unmodelled(self.board)

    # Programs and their names

    def load(
        self,
        program: Program | Opened | PathLike,
        *,
        labels: PathLike | None = None,
        address: int | None = None,
    ) -> Program:
        """Put a program, a file of any kind or one of our ROMs into RAM, and learn its labels.

        A disk image is inserted, and its first program is loaded. A cartridge is plugged in.
        """
        if not isinstance(program, Program | Opened):
            require(program, Program | PathLike, "program", "for bytes, use Program(address, data)")
            program = open_file(program, labels, address)
        elif labels is not None or address is not None:
            raise MachineInputError("labels and an address go with a file, not with a Program")
        opened = program if isinstance(program, Opened) else Opened(program)
        supervisor, drive = self._supervisor, self._supervisor.drive
        loading.load(self._bus, opened.program, opened.cartridge)
        if opened.disk is not None and not (drive and opened.path and drive.writes_to(opened.path)):
            drive = Drive(opened.disk, path=opened.path)
        supervisor.connect(drive)
        supervisor.symbols = supervisor.symbols.including(opened.program)
        supervisor.loaded_at = self.cycles
        return opened.program

    @property
    def programs(self) -> tuple[Program, ...]:
        return self._supervisor.symbols.programs

    @property
    def symbols(self) -> Mapping[str, int]:
        return self._supervisor.symbols.values

    @property
    def symbol_table(self) -> Symbols:
        """The names, source lines and C functions of all that is loaded, by name or by address."""
        return self._supervisor.symbols

    def address_of(self, where: Where) -> int:
        return self._supervisor.symbols.address_of(where)

    def locate(self, where: Where) -> Location:
        """The nearest label and the source line."""
        symbols, address = self._supervisor.symbols, self.address_of(where)
        as_code = address == self.registers.pc
        return history.locate(self.board, symbols, address, as_code=as_code)

    # Device 8

    def insert(self, disk: Disk | PathLike, write: bool = False) -> None:
        """Put a folder or a disk image in the drive. Writes stay in memory unless `write`."""
        self._supervisor.connect(Drive.holding(disk, write=write))

    def eject(self) -> None:
        self._supervisor.connect(None)

    @property
    def drive(self) -> Drive | None:
        return self._supervisor.drive

    @property
    def disk(self) -> Disk:
        """The files on the disk, with whatever the program has written and closed."""
        if not self._supervisor.drive:
            raise MachineInputError("there is no disk in the drive; insert one")
        return self._supervisor.drive.disk

    # Running

    def call(
        self,
        where: Where,
        *arguments: Any,
        carry: bool = False,
        max_cycles: int = DEFAULT_CYCLE_LIMIT,
        interrupts: bool = False,
        **registers: int,
    ) -> CallResult:
        """Run a subroutine through its RTS. Whatever was running can then carry on.

        Its arguments are `a`, `x` and `y`. A C function, named as in C or by its prototype, takes
        its own arguments, and the result has its `value`.
        """
        supervisor = self._supervisor
        flags = UNUSED | (CARRY if carry else 0) | (0 if interrupts else INTERRUPT)
        limit = checked(max_cycles, "the cycle limit", MAX_CYCLES)
        if supervisor.symbols.is_c_function(where):
            if registers:
                raise MachineInputError(
                    f"{where} is a C function, which takes its own arguments; "
                    "to set registers, call it by the linker's name, with an underscore"
                )
            return c_calls.call(supervisor, str(where), arguments, flags, limit)
        address = supervisor.symbols.address_of(where)
        try:
            a, x, y = _call_registers(*arguments, **registers)
        except TypeError:
            raise ArgumentError("a subroutine takes only a, x and y, each once") from None
        return supervisor.call(address, a, x, y, flags, limit)

    def start(self, where: Where | None = None) -> None:
        """Get ready to `run` a program as SYS would; by default the last one loaded."""
        if where is not None or not c_calls.waits_at_main(self._supervisor):
            starting.start(self._supervisor, None if where is None else self.address_of(where))

    @property
    def running(self) -> bool:
        """Whether a program has been started and has not returned."""
        return self._supervisor.started_from is not None

    @property
    def halted(self) -> bool:
        """Whether a JAM has stopped the CPU for good, as it can in a machine that is not strict."""
        return bool(self.board.cpu.jammed)

    def do(self, script: str | Script) -> None:
        """Carry out steps such as "wait 100; joy2 fire; wait 8". No hook stops them.

        A program that has only just been loaded is started first, unless they start or call it.
        """
        require(script, str | tuple, "script", 'write it like "wait 100; joy2 fire"')
        parsed, began = parse_script(script) if isinstance(script, str) else script, self.cycles
        if self._supervisor.loaded_at == began and not self.running:
            parsed = with_start(parsed)
        if unfinished := steps.follow(self, parsed):
            raise ScriptError(
                f"stopped after {self.cycles - began:,} cycles, before `{unfinished}` was done, "
                f"at {self.locate(self.registers.pc)}" + ", where the CPU halted" * self.halted
            )

    def run(
        self,
        frames: int | None = None,
        *,
        cycles: int | None = None,
        until: Where | None = None,
        until_return: bool = False,
    ) -> RunResult:
        """Let time pass, to the end of the instruction that is under way when it is up.

        Stop sooner before the instruction at `until`, or when the started program returns if
        `until_return` is set, or when a hook asks.
        """
        frame = self.board.timing.cycles_per_frame
        limit = _run_limit(frames, cycles, frame, has_goal=until is not None or until_return)
        if until is None:
            return self._supervisor.run(limit, None, until_return)
        with self.breakpoint(until, lambda: False) as goal:
            return self._supervisor.run(limit, goal.addresses.start, until_return)

    def run_to(self, cycle: int) -> None:
        """Run until `cycles` gets there. No hook stops it."""
        clock, end = self.board.clock, int(cycle)
        if end > clock.now + MAX_CYCLES:
            raise MachineInputError(f"that is past the limit of {MAX_CYCLES:,} cycles for one run")
        self._supervisor.run_to(end)

    def run_to_exit(self, max_cycles: int = DEFAULT_CYCLE_LIMIT) -> int:
        """Run until the program writes its exit code to $D7FF, and give that."""
        codes: list[int] = []
        end = self.cpu_cycles + checked(max_cycles, "the cycle limit", MAX_CYCLES)

        def stop(code: int) -> bool:
            codes.append(code)
            return True

        with self.on_exit(stop):
            while not codes and self.cpu_cycles < end:  # no other hook stops it
                self.run(cycles=end - self.cpu_cycles)
        if not codes:
            summary = f"the program wrote no exit code to $D7FF within {max_cycles:,} cycles"
            diagnosis = Diagnosis(self.board, self._supervisor.symbols)
            raise diagnosis.error(CycleLimitError, summary, self.registers.pc)
        return codes[0]

    def frame(self) -> Pixels:
        """Run through the next whole frame, and give what the beam drew, as colour numbers."""
        vic, end = self.board.chips.vic, next_picture_ends(self.board)
        vic.film(True, self.cycles)
        try:
            self.run_to(end)
        finally:
            vic.film(False, self.cycles)
        return filmed(self.board)

    def step(self) -> RunResult:
        """Run one instruction, or enter one interrupt."""
        return self._supervisor.step()

    def schedule(self, cycle: int, action: Callable[[], object]) -> None:
        """Call `action` before the first instruction that begins at or after this cycle."""
        self._supervisor.schedule(checked(cycle, "the cycle", LAST_CYCLE), _function(action))

    def history(self, count: int = 16) -> list[history.Executed]:
        """Up to 256 of the last instructions, oldest first."""
        count = checked(count, "the count", LAST_CYCLE)
        return history.recent_instructions(self.board, self._supervisor.symbols, count)

    # Memory

    def read(self, where: Where) -> int:
        """Read as the CPU would, with whatever effect that has on a chip."""
        address = self.address_of(where)
        if not self._bus.is_rom(address) and not self._bus.is_cartridge(address):
            self._check_fitted(address, address + 1)
        return self.board.read(address)

    def write(self, where: Where, value: int) -> None:
        """Write as the CPU would: to a chip, or to the RAM beneath a ROM."""
        self.poke(where, value)

    def peek(self, where: Where) -> int:
        """What the CPU would read, with no side effect."""
        return self._bus.peek(self._supervisor.symbols.address_of(where))

    def peek_word(self, where: Where) -> int:
        return int.from_bytes(self.peek_bytes(where, 2), "little")

    def peek_bytes(self, where: Where, size: int, bank: Bank = "cpu") -> bytes:
        """Bytes as the CPU sees them, or from the RAM, ROMs or chips whatever is banked in."""
        start, stop = self._span(where, size)
        if bank == "cpu":
            return self._bus.peek_bytes(start, stop)
        if bank in ("ram", "rom"):
            return bytes((self._bus.ram if bank == "ram" else self._bus.rom)[start:stop])
        if bank != "io":
            raise MachineInputError(f"there is no bank {bank!r}; use cpu, ram, rom or io")
        if start < CHARACTERS.start or stop > CHARACTERS.stop:
            raise MachineInputError("the chips lie between $D000 and $DFFF")
        return self.board.chips.peek_bytes(start, stop)

    def poke(self, where: Where, value: int) -> None:
        self.poke_bytes(where, bytes((checked(value, "a byte"),)))

    def poke_bytes(self, where: Where, data: Iterable[int]) -> None:
        if not isinstance(data, bytes | bytearray):
            try:
                data = iter(data)
            except TypeError:
                require(data, Iterable, "data", "for one byte, use poke")
            data = [checked(value, "a byte") for value in data]
        data = bytes(data)
        start, stop = self._span(where, len(data))
        self._check_fitted(start, stop)
        c_calls.before_writing(self._supervisor, start, stop)
        self._bus.poke_bytes(start, data)

    def _check_fitted(self, start: int, stop: int) -> None:
        for address in range(max(start, self._bus.fitted), stop):
            if not self._bus.is_io(address):
                raise loading.no_ram_for(f"${address:04X}", self._bus)

    def _span(self, where: Where, size: int) -> tuple[int, int]:
        start = self._supervisor.symbols.address_of(where)
        stop = start + checked(size, "the size", MEMORY_SIZE)
        if stop > MEMORY_SIZE:
            raise MachineInputError(f"{size:,} bytes at ${start:04X} do not fit below $10000")
        return start, stop

    # Hooks. One stops a `run` if it has no action, or if its action returns True.

    def breakpoint(
        self, where: Where, action: Callable[[], object] | None = None, *, size: int = 1
    ) -> Hook:
        """Act before any instruction that begins in `size` bytes."""
        hook = Hook("breakpoint", range(*self._span(where, size)), _function_or_none(action))
        return self._supervisor.hooks.add(hook)

    def watch(
        self,
        where: Where,
        action: Callable[[Access], object] | None = None,
        *,
        size: int = 1,
        read: bool = False,
        write: bool = True,
        scan: bool = True,
    ) -> Hook:
        """Act after each instruction that writes, or reads, any of `size` bytes.

        `scan=False` passes over what the KERNAL reads with interrupts off, as in its scan of keys.
        """
        start, stop = self._span(where, size)
        accesses = ((READ if scan else PROGRAM_READ) if read else 0) | (WRITE if write else 0)
        if not size or not accesses:
            raise MachineInputError("this watch would see nothing; give a size, and read or write")
        action = _function_or_none(action)
        hook = Hook("watch", range(start, stop), action, _accesses=accesses)
        return self._supervisor.hooks.add(hook)

    def on_exit(self, action: Callable[[int], object] | None = None) -> Hook:
        """VICE's debug cartridge: a watch on $D7FF among the chips, whose action gets the value."""
        act = _function_or_none(action)

        def written(access: Access) -> object:
            return self._bus.is_io(DEBUG_CARTRIDGE) and (act is None or act(access.value))

        return self.watch(DEBUG_CARTRIDGE, written)

    def replace(self, where: Where, function: Callable[["C64"], object]) -> Hook:
        """Run `function(c64)` and an RTS in place of a subroutine, which need not exist."""
        address = self.address_of(where)
        hook = Hook("replacement", range(address, address + 1), partial(_function(function), self))
        return self._supervisor.hooks.add(hook)

    @property
    def hooks(self) -> tuple[Hook, ...]:
        return tuple(self._supervisor.hooks.all)

    # Snapshots

    def snapshot(self) -> Snapshot:
        return snapshot.capture(self._supervisor)

    def restore(self, saved: Snapshot | PathLike) -> None:
        """Go back to a snapshot. Hooks and the record stay, and scheduled actions are dropped."""
        if not isinstance(saved, Snapshot):
            require(saved, Snapshot | PathLike, "saved")
            saved = Snapshot.load(saved)
        snapshot.restore(self._supervisor, saved)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle or a copy has the options, a snapshot, and any attributes that were added."""
        if self.hooks or self._supervisor.has_plans:
            warnings.warn(
                "a copy of a C64 has none of its hooks or scheduled actions; set them again there",
                stacklevel=2,
            )
        added = {name: value for name, value in vars(self).items() if name not in _PARTS}
        return added | {"_machine": (self.cpu, self.model, self.strict, self.snapshot())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        cpu, model, strict, saved = vars(self).pop("_machine")
        C64.__init__(self, cpu, model=model, strict=strict)
        self.restore(saved)


def copy_of(c64: C64) -> C64:
    """A plain machine in the same state. It has no hooks, and never writes its disk to the host."""
    copy = C64(model=c64.model, strict=c64.strict)
    copy.restore(c64.snapshot())
    return copy


def _call_registers(a: int = 0, x: int = 0, y: int = 0) -> tuple[int, int, int]:
    return checked(a, "A"), checked(x, "X"), checked(y, "Y")


def _function(action: Action) -> Action:
    if not callable(action):
        raise MachineInputError(
            f"an action must be a function, not {type(action).__name__}; "
            'write it like lambda: c64.press("A")'
        )
    return action


def _function_or_none(action: Action | None) -> Action | None:
    return None if action is None else _function(action)


def _cpu_type(name: str) -> type[Cpu]:
    cpu_type = {"py65": ReferenceCpu, "fast": FastCpu}.get(str(name).lower())
    if cpu_type is None:
        raise MachineInputError(f"there is no CPU {name!r}; use py65 or fast")
    if cpu_type is FastCpu and not COMPILED:
        _warn_uncompiled()
    return cpu_type


@cache
def _warn_uncompiled() -> None:
    warnings.warn(
        "the fast CPU is not compiled, so it runs hundreds of times slower than it should; "
        "install a C compiler and then reinstall matchbox64",
        RuntimeWarning,
        stacklevel=4,
    )


def _timing(model: str) -> Timing:
    if (timing := MODELS.get(str(model).lower())) is None:
        raise MachineInputError(f"there is no model {model!r}; use {' or '.join(MODELS)}")
    return timing


def _ram_size(ram: int | str | None) -> int:
    size = MEMORY_SIZE if ram is None else parse_size(str(ram))
    if size < MIN_RAM:
        raise MachineInputError(f"{size:,} bytes of RAM is too little; the KERNAL needs 2K")
    return size


def _run_limit(frames: int | None, cycles: int | None, frame: int, *, has_goal: bool) -> int:
    if frames is not None and cycles is not None:
        raise MachineInputError("give frames or cycles, not both")
    if frames is not None:
        return checked(frames, "frames", MAX_CYCLES // frame) * frame
    if cycles is not None:
        return checked(cycles, "cycles", MAX_CYCLES)
    if not has_goal:
        raise MachineInputError("say how long to run: give frames, cycles or until")
    return DEFAULT_CYCLE_LIMIT
