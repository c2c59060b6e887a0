"""Where a user's own ROMs may be: in MATCHBOX64_ROMS, or where VICE keeps them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from glob import escape, glob
from pathlib import Path

from emulator.errors import MachineInputError
from emulator.media.romset import RomSet, has_basic, roms_in
from matchbox64_common.errors import InputError

VARIABLE = "MATCHBOX64_ROMS"

_FLATPAK = "flatpak/app/net.sf.VICE/current/active/files/share/vice"
# Below each of these is a folder C64. Those of another system simply are not there.
_IN_HOME = (
    *(".local/share/vice", ".vice", f".local/share/{_FLATPAK}", ".var/app/net.sf.VICE/data/vice"),
    *(
        "Applications/[Vv][Ii][Cc][Ee]*/VICE.app/Contents/Resources/share/vice",
        "scoop/apps/vice/current",
    ),
)
_IN_VARIABLES = {"XDG_DATA_HOME": "vice", "APPDATA": "vice", "PROGRAMFILES": "*VICE*"}
_IN_SYSTEM = (
    *(f"{prefix}/{kind}/vice" for prefix in ("/usr/local", "/usr") for kind in ("share", "lib*")),
    *(f"/var/lib/{_FLATPAK}", "/opt/homebrew/share/vice", "/opt/local/share/vice", "C:/*VICE*"),
    "/Applications/[Vv][Ii][Cc][Ee]*/VICE.app/Contents/Resources/share/vice",
)


def roms_with_basic() -> RomSet | None:
    """A folder that the user has named must do. One of VICE's may well hold no ROMs."""
    if named := os.environ.get(VARIABLE):
        try:
            roms = roms_in(named)
        except InputError as error:
            raise MachineInputError(f"{VARIABLE} is of no use: {error}") from None
        if not has_basic(roms.image, roms.kernal):
            raise MachineInputError(f"{VARIABLE} is {named}, which lacks a kernal or a basic ROM")
        return roms
    return next((roms for roms in usual_roms() if has_basic(roms.image, roms.kernal)), None)


def usual_roms(*first: str | None) -> Iterator[RomSet]:
    """From each folder that has any."""
    for folder in filter(None, (*first, os.environ.get(VARIABLE), *vice_folders())):
        with suppress(InputError):
            yield roms_in(folder)


def vice_folders() -> Iterator[str]:
    """The user's own, then those of the VICE on the PATH, and then the system's."""
    home = escape(os.path.expanduser("~"))  # noqa: PTH111, which is no error without a home
    patterns = [f"{home}/{place}" for place in _IN_HOME]
    for name, place in _IN_VARIABLES.items():
        patterns += [f"{escape(os.environ[name])}/{place}"] if os.environ.get(name) else []
    if program := shutil.which("x64sc") or shutil.which("x64"):
        beside = escape(str(Path(program).resolve().parent))
        patterns += [beside, f"{beside}/..", f"{beside}/../share/vice"]
    for pattern in (*patterns, *_IN_SYSTEM):
        yield from sorted(glob(f"{pattern}/C64"), reverse=True)  # noqa: PTH207
