"""Which of the files in a folder are the KERNAL, BASIC and character ROMs."""

import re
from pathlib import Path
from typing import NamedTuple

from emulator.errors import MachineInputError
from matchbox64_common.files import PathLike, read_bytes

_MOST_NAMED = 8


class Rom(NamedTuple):
    name: str
    size: int
    spellings: str  # a pattern
    part: str  # Commodore's number for the chip in an ordinary C64


ROMS = (
    Rom("kernal", 0x2000, "kern[ae]l", "901227"),
    Rom("basic", 0x2000, "basic", "901226"),
    Rom("chargen", 0x1000, "char(gen|acters?)?", "901225"),
)


def rom_images(folder: PathLike) -> list[bytes | None]:
    """One for each of `ROMS`. A file that might be a missing one is never passed over."""
    files = _files_in(folder)
    unnamed = [path for path in files if not any(_is_named(path, rom) for rom in ROMS)]
    images = []
    for rom in ROMS:
        path = _pick([path for path in files if _is_named(path, rom)], rom)
        if not path and (doubtful := [each for each in unnamed if _size(each) == rom.size]):
            raise _undecided(doubtful, rom)
        images.append(_read(path, rom.size) if path else None)
    if not any(images):
        raise MachineInputError(
            f"there are no ROMs in {folder}; name the files kernal, basic and chargen"
        )
    return images


def _files_in(folder: PathLike) -> list[Path]:
    """VICE keeps each machine's ROMs in a folder of its name."""
    inner = Path(folder, "C64")
    try:
        paths = (inner if inner.is_dir() else Path(folder)).iterdir()
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except (OSError, ValueError) as error:
        raise MachineInputError(f"{folder} is not a folder that can be read for ROMs") from error


def _is_named(path: Path, rom: Rom) -> bool:
    find = re.search if _size(path) == rom.size else re.match
    return bool(find(f"{rom.spellings}|{rom.part}", path.name.lower()))


def _pick(named: list[Path], rom: Rom) -> Path | None:
    """One of the right size: the plainly named one, or else the ordinary C64's last revision."""
    sized = [path for path in named if _size(path) == rom.size]
    plain = [path for path in sized if re.fullmatch(rom.spellings, path.stem.lower())]
    ordinary = {
        (found[1], -len(path.name)): path
        for path in sized
        if (found := re.search(rom.part + r"\D?(\d*)", path.name))
    }
    choices = plain[:1] or ([ordinary[max(ordinary)]] if ordinary else sized)
    if len({_read(path, rom.size) for path in choices}) > 1:
        raise _undecided(choices, rom)
    return next(iter(choices or named), None)


def _undecided(paths: list[Path], rom: Rom) -> MachineInputError:
    names = ", ".join(path.name for path in paths[:_MOST_NAMED])
    return MachineInputError(
        f"cannot tell which file in {paths[0].parent} is the {rom.name} ROM, if any: {names}; "
        f"name it {rom.name}, or move the others away"
    )


def _size(path: Path) -> int:
    return path.stat().st_size


def _read(path: Path, size: int) -> bytes:
    data = read_bytes(path, limit=size, kind="ROM image")
    if len(data) != size:
        raise MachineInputError(f"the ROM image {path} has {len(data):,} bytes, not {size:,}")
    return data
