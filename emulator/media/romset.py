"""The ROMs: our own KERNAL and font, or a user's images from a folder."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import roms
from asm import Program
from emulator.board.constants import MEMORY_SIZE
from emulator.errors import MachineInputError
from emulator.screen.font import character_rom
from matchbox64_common.files import PathLike, read_bytes
from roms.earlier_kernals import earlier_kernal

BASIC = range(0xA000, 0xC000)
CHARACTERS = range(0xD000, 0xE000)
KERNAL = range(0xE000, 0x10000)

# What the built-in ROMs hold wherever they have nothing to offer.
JAM = b"\x02"

HOW_TO_GET_BASIC = (
    "give a folder that holds kernal and basic ROM images, with --roms DIR or C64(roms=DIR)"
)

_JUMP_TABLE = """
    CINT IOINIT RAMTAS RESTOR VECTOR SETMSG SECOND TKSA MEMTOP MEMBOT SCNKEY SETTMO ACPTR CIOUT
    UNTLK UNLSN LISTEN TALK READST SETLFS SETNAM OPEN CLOSE CHKIN CHKOUT CLRCHN CHRIN CHROUT LOAD
    SAVE SETTIM RDTIM STOP GETIN CLALL UDTIM SCREEN PLOT IOBASE
"""
KERNAL_CALLS = {name: 0xFF81 + 3 * index for index, name in enumerate(_JUMP_TABLE.split())}

# Each image, with how its file's name may begin.
_IMAGES = ((KERNAL, "kernal"), (BASIC, "basic"), (CHARACTERS, "char"))


@dataclass(frozen=True)
class RomSet:
    """`image` is 64K with each ROM at its address. `kernal` is ours, if ours is in it."""

    image: bytes
    kernal: Program | None


@cache
def built_in_roms() -> RomSet:
    kernal = roms.build("kernal", WITH_BASIC=1)
    image = bytearray(JAM * MEMORY_SIZE)
    image[kernal.origin : kernal.end] = kernal.data
    image[CHARACTERS.start : CHARACTERS.stop] = character_rom()
    return RomSet(bytes(image), kernal)


def roms_in(folder: PathLike) -> RomSet:
    """The images named like kernal*, basic* and char*. Ours stand in for any that is absent."""
    try:
        files = sorted(path for path in Path(folder).iterdir() if path.is_file())
    except (OSError, ValueError) as error:
        raise MachineInputError(f"{folder} is not a folder that can be read for ROMs") from error
    found = {area: _pick(files, stem, len(area)) for area, stem in _IMAGES}
    if not any(found.values()):
        raise MachineInputError(
            f"there are no ROMs in {folder}; name the files kernal, basic and chargen"
        )
    image = bytearray(built_in_roms().image)
    for area, path in found.items():
        if path:
            image[area.start : area.stop] = _read_image(path, len(area))
    if found[KERNAL] and not found[BASIC]:  # our parts of BASIC lead into our KERNAL
        image[BASIC.start : BASIC.stop] = JAM * len(BASIC)
    return RomSet(bytes(image), own_kernal(image))


def own_kernal(image: bytes | bytearray) -> Program | None:
    """What names the code in these 64K of ROMs, if their KERNAL is one of ours."""
    ours, kernal = built_in_roms(), bytes(image[KERNAL.start :])
    if kernal == ours.image[KERNAL.start :]:
        with_basic = image[BASIC.start : BASIC.stop] == ours.image[BASIC.start : BASIC.stop]
        return ours.kernal if with_basic else roms.build("kernal")
    return earlier_kernal(bytes(image))


def _pick(files: list[Path], stem: str, size: int) -> Path | None:
    """Of several, one of the right size, and then the one with the plainest name."""
    named = [path for path in files if path.name.lower().startswith(stem)]
    return min(named, key=lambda path: (path.stat().st_size != size, len(path.name)), default=None)


def _read_image(path: Path, size: int) -> bytes:
    data = read_bytes(path, limit=size, kind="ROM image")
    if len(data) != size:
        raise MachineInputError(f"the ROM image {path} has {len(data):,} bytes, not {size:,}")
    return data
