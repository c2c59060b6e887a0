"""What a snapshot's file refers to by digest, and does not hold, since it may be shared.

That is the user's ROMs, and the files of a folder that the program has not opened. Each folder is
named by the way to it from the file.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from asm import Program
from emulator.board import state
from emulator.board.state import State
from emulator.errors import SnapshotError
from emulator.media.disk.folder import MAX_FOLDER_BYTES
from emulator.media.rom_files import ROMS
from emulator.media.rom_search import VARIABLE, usual_roms
from emulator.media.romset import AREAS, JAM, built_in_roms
from matchbox64_common.files import PathLike

Digests = Mapping[str, bytes]

_AREAS = {rom.name: slice(area.start, area.stop) for rom, area in zip(ROMS, AREAS, strict=True)}
_DIGEST_SIZE = 32


def way_to(folder: str | None, file: PathLike) -> bytes:
    with suppress(ValueError):  # on another of Windows's drives
        if folder:
            way = os.path.relpath(folder, Path(os.path.realpath(file)).parent)
            return os.fsencode(Path(way).as_posix())
    return b""


def folder_at(way: bytes, file: PathLike) -> str | None:
    if not way or b"\0" in way:
        return None
    return os.path.normpath(Path(os.path.realpath(file)).parent / os.fsdecode(way))


def without_users_roms(image: bytes, kernal: Program | None) -> tuple[bytes, Digests]:
    """`kernal` is ours, of any release, if ours is in the image."""
    stripped, digests, ours = bytearray(image), {}, built_in_roms().image
    for name, area in _AREAS.items():
        is_ours = kernal and name != "chargen" and area.start >= kernal.origin
        if not is_ours and image[area] != ours[area] and image[area].strip(JAM):
            digests[name] = sha256(image[area]).digest()
            stripped[area] = JAM * len(image[area])
    return bytes(stripped), digests


def rom_digests(saved: object) -> Digests:
    names = state.field(saved, "digests", dict)
    return {name: state.memory(names, name, _DIGEST_SIZE) for name in _AREAS if name in names}


def with_users_roms(image: bytes, digests: Digests, at_hand: bytes, folder: str | None) -> bytes:
    """Each ROM comes from the image `at_hand`, from its folder, or from the usual places."""
    whole, wanted, others = bytearray(image), dict(digests), usual_roms(folder)
    while True:
        for name, area in _AREAS.items():
            if sha256(at_hand[area]).digest() == wanted.get(name):
                whole[area] = at_hand[area]
                del wanted[name]
        if not wanted:
            return bytes(whole)
        if (roms := next(others, None)) is None:
            names = ", ".join(
                f"{name} (SHA-256 {each.hex()[:12]}...)" for name, each in wanted.items()
            )
            raise SnapshotError(
                f"the snapshot needs the ROMs that it was made with: {names}; "
                f"give their folder with --roms DIR, C64(roms=DIR) or {VARIABLE}"
            )
        at_hand = roms.image


def without_unopened_files(volume: State, file: PathLike) -> State:
    if "files" not in volume:
        return volume
    files, absent = dict(volume["files"]), volume["absent"]
    elsewhere = {}
    for name in sorted(volume["unopened"]):
        data = files.pop(name)
        elsewhere[name] = {"size": len(data), "sha256": absent.get(name) or sha256(data).digest()}
    way = way_to(volume["path"], file)
    return {"name": volume["name"], "files": files, "elsewhere": elsewhere, "folder": way}


def with_absent_files(volume: State, file: PathLike) -> State:
    """A folder's state, in which zeros stand for each file that is elsewhere."""
    if "elsewhere" not in volume:
        return volume
    files, absent, room = state.field(volume, "files", dict), {}, MAX_FOLDER_BYTES
    for name, reference in state.field(volume, "elsewhere", dict).items():
        files[name] = bytes(state.number(reference, "size", room))
        absent[name] = state.memory(reference, "sha256", _DIGEST_SIZE)
        room -= len(files[name])
    path = folder_at(state.field(volume, "folder", bytes), file)
    return volume | {"absent": absent, "unopened": frozenset(absent), "path": path}
