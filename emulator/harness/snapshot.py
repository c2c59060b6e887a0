"""The whole state of a machine, in memory or as a file of plain data."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from asm import Program
from asm.basic import sys_target
from emulator.board import state
from emulator.board.board import Board
from emulator.board.constants import MODE_OFF
from emulator.board.processor import Cpu
from emulator.board.state import BYTE, WORD, State
from emulator.board.timing import MODELS
from emulator.errors import SnapshotError
from emulator.harness import references
from emulator.harness.entries import guard_map
from emulator.harness.registers import RegisterValues
from emulator.harness.supervisor import Supervisor
from emulator.harness.symbols import Symbols
from emulator.media.cartridge_programs import as_seen_at_reset, in_cartridge
from emulator.media.disk.drive import Drive
from emulator.media.romset import own_kernal
from matchbox64_common.envelope import Envelope
from matchbox64_common.files import PathLike, Saves

MAX_SNAPSHOT_BYTES = 16 << 20

_FILE = Envelope(
    "matchbox64 snapshot",
    version=3,
    kind="snapshot",
    origin="`c64.snapshot().save(path)` writes one",
    error=SnapshotError,
    limit=MAX_SNAPSHOT_BYTES,
    checksum_since=2,
)


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Memory, ROMs, chips, registers, clock, held input, media and labels. It suits either CPU."""

    model: str
    _board: State
    _started_from: RegisterValues | None
    _symbols: Symbols = field(compare=False)
    _drive: State | None = None
    _loaded_at: int | None = field(default=None, compare=False)
    _rom_folder: str | None = field(default=None, compare=False)
    _found_roms: bool = field(default=False, compare=False)
    _absent_roms: references.Digests | None = None  # which a file refers to, until it is restored
    _saves: Saves = field(default_factory=Saves, compare=False)

    def __repr__(self) -> str:
        return f"<Snapshot at cycle {self._board['clock']['now']:,}>"

    def __deepcopy__(self, memo: object) -> "Snapshot":
        """It never changes, so a copy of a machine may share it, source lines and all."""
        return self

    def with_symbols(self, symbols: Symbols) -> "Snapshot":
        return replace(self, _symbols=symbols)

    def save(self, path: PathLike) -> None:
        """The file leaves out the user's ROMs, and any of a folder's files not yet opened."""
        programs, bus, drive = self._symbols.programs, self._board["bus"], self._drive
        rom, digests = references.without_users_roms(bus["rom"], self._symbols.kernal)
        if drive:
            drive = drive | {"volume": references.without_unopened_files(drive["volume"], path)}
        way = references.way_to(self._rom_folder, path)
        content = {
            "model": self.model,
            "board": _packed(self._board | {"bus": bus | {"rom": rom}}),
            "roms": _packed({"digests": {**digests, **(self._absent_roms or {})}, "folder": way}),
            "drive": _packed(drive),
            "started_from": self._started_from and self._started_from._asdict(),
            "symbols": dict(self._symbols.values.items()),
            "labels": {name: value for each in programs for name, value in each.labels.items()},
        }
        self._saves.write(path, _FILE.seal(content))

    @staticmethod
    def load(path: PathLike) -> "Snapshot":
        content = _FILE.read(path)
        try:
            return _from_content(_upgraded(content) if content["version"] == 1 else content, path)
        except SnapshotError as error:
            raise SnapshotError(f"cannot restore {path}: {error}") from None


def capture(supervisor: Supervisor) -> Snapshot:
    board, drive = supervisor.board, supervisor.drive.save() if supervisor.drive else None
    caller, symbols = supervisor.started_from, supervisor.symbols
    return Snapshot(
        board.timing.name,
        board.save(),
        caller,
        symbols,
        drive,
        supervisor.loaded_at,
        supervisor.rom_folder,
        supervisor.found_roms,
        _saves=supervisor.saves,
    )


def restore(supervisor: Supervisor, snapshot: Snapshot) -> None:
    if snapshot.model != supervisor.board.timing.name:
        raise SnapshotError(
            f"the snapshot is of {snapshot.model.upper()} and this machine is not; "
            f'restore it in C64(model="{snapshot.model}")'
        )
    saved, bus = snapshot._board, snapshot._board["bus"]
    if snapshot._absent_roms:
        rom = references.with_users_roms(
            bus["rom"], snapshot._absent_roms, supervisor.board.bus.rom, snapshot._rom_folder
        )
        saved = saved | {"bus": bus | {"rom": rom}}
    supervisor.board.load(saved)
    use_symbols(supervisor, snapshot._symbols)
    supervisor.started_from, supervisor.loaded_at = snapshot._started_from, snapshot._loaded_at
    supervisor.rom_folder, supervisor.found_roms = snapshot._rom_folder, snapshot._found_roms
    supervisor.forget_plans()
    drive = Drive.restored(snapshot._drive) if snapshot._drive else None
    if drive:
        drive.succeed(supervisor.drive)
    supervisor.connect(drive)


def use_symbols(supervisor: Supervisor, symbols: Symbols) -> None:
    if symbols.kernal is not supervisor.symbols.kernal:
        supervisor.board.bus.guards = guard_map(symbols.kernal)
    supervisor.symbols = symbols


def _from_content(content: Mapping[str, Any], path: PathLike) -> Snapshot:
    """A spare board takes the state first, to check it and to bring each part up to date."""
    model = state.field(content, "model", str)
    if model not in MODELS:
        raise SnapshotError("its model is damaged")
    board = Board(Cpu, MODELS[model])
    board.load(_unpacked(state.field(content, "board", dict)))
    saved, caller = board.save(), content.get("started_from")
    if caller is not None:
        limits = zip(RegisterValues._fields, [BYTE] * 5 + [WORD], strict=True)
        caller = RegisterValues(*(state.number(caller, *limit) for limit in limits))
    program = _stand_in(saved["bus"], _names(content, "symbols"), _names(content, "labels"))
    programs = [program] * bool(program.symbols)
    if board.chips.cartridge.wiring != MODE_OFF:
        plugged = in_cartridge(as_seen_at_reset(board.chips.cartridge))
        programs.append(replace(plugged, symbols=program.symbols, labels=program.labels))
    symbols = Symbols(own_kernal(board.bus.rom), tuple(programs))
    drive = content.get("drive")
    if drive is not None:
        drive = _unpacked(state.field(content, "drive", dict))
        volume = references.with_absent_files(state.field(drive, "volume", dict), path)
        restored = Drive.restored(drive | {"volume": volume})
        restored.find_folder(path)
        drive = restored.save()
    snapshot = Snapshot(model, saved, caller, symbols, drive)
    if "roms" not in content:  # before version 3, a file held everything
        return snapshot
    roms = _unpacked(state.field(content, "roms", dict))
    folder = references.folder_at(state.field(roms, "folder", bytes), path)
    return replace(snapshot, _rom_folder=folder, _absent_roms=references.rom_digests(roms) or None)


def _upgraded(first_version: Mapping[str, Any]) -> dict[str, Any]:
    """Version 1 had a checksum of its own, named parts by their paths, and kept memories apart."""
    old = state.field(first_version, "state", dict)
    if first_version.get("sha256") != _first_checksum(old):
        raise SnapshotError("it has been altered, for its checksum does not match")
    parts, memories = state.field(old, "parts", dict), state.field(old, "memories", dict)

    def part(path: str, *inner: str, **more: object) -> State:
        nested = {name: part(f"{path}.{name}") for name in inner}
        return {**state.field(parts, path, dict), **nested, **more, "version": 1}

    chips = part(
        "chips",
        "matrix",
        colour_ram=memories.get("colour"),
        vic=part("chips.vic", registers=memories.get("vic")),
        **{cia: part(f"chips.{cia}", "timer_a", "timer_b") for cia in ("cia1", "cia2")},
    )
    bus = part("bus", **{name: memories.get(name) for name in ("ram", "rom", "blank")})
    board = {"version": 1, "clock": part("clock"), "cpu": part("cpu"), "bus": bus, "chips": chips}
    return {**old, "model": "pal", "board": board}


def _first_checksum(old: object) -> str:
    return hashlib.sha256(json.dumps(old, sort_keys=True).encode()).hexdigest()


def _stand_in(
    memories: Mapping[str, bytes], symbols: Mapping[str, int], labels: Mapping[str, int]
) -> Program:
    """Programs are not stored. One stands for them all: each used stretch of RAM with a label."""
    addresses = set(labels.values())
    used = (range(*run.span()) for run in re.finditer(b"\0+", memories["blank"]))
    segments = tuple(run for run in used if not addresses.isdisjoint(run))
    origin, end = (segments[0].start, segments[-1].stop) if segments else (0, 0)
    data = memories["ram"][origin:end]
    return Program(origin, data, symbols, labels, segments, entry=sys_target(origin, data))


def _names(content: object, name: str) -> dict[str, int]:
    table = state.field(content, name, dict)
    return {each: state.field(table, each, int) for each in table}


def _packed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _packed(each) for name, each in value.items()}
    return base64.b64encode(zlib.compress(value)).decode() if isinstance(value, bytes) else value


def _unpacked(board: State) -> State:
    """What cannot be unpacked becomes None, which the part that owns it refuses by name."""
    room, parts = MAX_SNAPSHOT_BYTES, [board]
    for part in parts:
        for name, value in part.items():
            if isinstance(value, dict):
                parts.append(value)
            elif isinstance(value, str):
                try:
                    part[name] = zlib.decompressobj().decompress(base64.b64decode(value), room + 1)
                    room = max(0, room - len(part[name]))
                except (ValueError, zlib.error):
                    part[name] = None
    return board
