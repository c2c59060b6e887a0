"""The ROMs: our own KERNAL and font, or a user's images from a folder."""

import os
from dataclasses import dataclass
from functools import cache

import roms
from asm import Program
from emulator.board.constants import MEMORY_SIZE
from emulator.media.rom_files import rom_images
from emulator.screen.font import character_rom
from matchbox64_common.files import PathLike
from roms.earlier_kernals import earlier_kernal

BASIC = range(0xA000, 0xC000)
CHARACTERS = range(0xD000, 0xE000)
KERNAL = range(0xE000, 0x10000)

# What the built-in ROMs hold wherever they have nothing to offer.
JAM = b"\x02"

HOW_TO_GET_BASIC = (
    "give a folder that holds Commodore's kernal and basic ROM images, such as VICE's C64 folder, "
    "with --roms DIR, C64(roms=DIR) or MATCHBOX64_ROMS"
)

_JUMP_TABLE = """
    CINT IOINIT RAMTAS RESTOR VECTOR SETMSG SECOND TKSA MEMTOP MEMBOT SCNKEY SETTMO ACPTR CIOUT
    UNTLK UNLSN LISTEN TALK READST SETLFS SETNAM OPEN CLOSE CHKIN CHKOUT CLRCHN CHRIN CHROUT LOAD
    SAVE SETTIM RDTIM STOP GETIN CLALL UDTIM SCREEN PLOT IOBASE
"""
KERNAL_CALLS = {name: 0xFF81 + 3 * index for index, name in enumerate(_JUMP_TABLE.split())}

AREAS = (KERNAL, BASIC, CHARACTERS)  # in the order of `rom_images`


@dataclass(frozen=True)
class RomSet:
    """`image` is 64K with each ROM at its address. `kernal` is ours, if ours is in it."""

    image: bytes
    kernal: Program | None
    folder: str | None = None


@cache
def built_in_roms() -> RomSet:
    kernal = roms.build("kernal", WITH_BASIC=1)
    image = bytearray(JAM * MEMORY_SIZE)
    image[kernal.origin : kernal.end] = kernal.data
    image[CHARACTERS.start : CHARACTERS.stop] = character_rom()
    return RomSet(bytes(image), kernal)


def roms_in(folder: PathLike) -> RomSet:
    """Ours stand in for any that is absent."""
    found = dict(zip(AREAS, rom_images(folder), strict=True))
    image = bytearray(built_in_roms().image)
    for area, data in found.items():
        if data:
            image[area.start : area.stop] = data
    if found[KERNAL] and not found[BASIC]:  # our parts of BASIC lead into our KERNAL
        image[BASIC.start : BASIC.stop] = JAM * len(BASIC)
    return RomSet(bytes(image), own_kernal(image), os.path.realpath(folder))


def has_basic(image: bytes, kernal: Program | None) -> bool:
    """Whether these ROMs hold an interpreter. `kernal` is ours, if ours is in them."""
    return kernal is None and bool(image[BASIC.start : BASIC.stop].strip(JAM))


def own_kernal(image: bytes | bytearray) -> Program | None:
    """What names the code in these 64K of ROMs, if their KERNAL is one of ours."""
    ours, kernal = built_in_roms(), bytes(image[KERNAL.start :])
    if kernal == ours.image[KERNAL.start :]:
        with_basic = image[BASIC.start : BASIC.stop] == ours.image[BASIC.start : BASIC.stop]
        return ours.kernal if with_basic else roms.build("kernal")
    return earlier_kernal(bytes(image))
