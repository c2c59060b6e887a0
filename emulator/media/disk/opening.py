"""What a name opens: `[[@][0]:]name[,kind][,mode]`, the directory `$`, or a buffer `#`.

A relative file is `name,L,` and then the size of its records, as one byte of any value.
"""

import re

from emulator.media.disk.channel import Channel, Use
from emulator.media.disk.entry import BLOCK_DATA, Entry, Kind
from emulator.media.disk.errors import NO_NAME, WILD_NAME, DosError, NotModelledError, Status
from emulator.media.disk.folder import Folder
from emulator.media.disk.listing import listing
from emulator.media.disk.names import is_wild, matches
from emulator.media.disk.records import Records, grown
from emulator.media.disk.volume import Volume, as_image
from emulator.media.disk_formats import PAD, SECTOR_SIZE

LOAD_CHANNEL, SAVE_CHANNEL = 0, 1
RETURN = b"\r"

_KINDS = {b"S": Kind.SEQ, b"P": Kind.PRG, b"U": Kind.USR, b"L": Kind.REL, b"R": Kind.REL}
_READ, _WRITE, _APPEND, _UNCLOSED = b"R", b"W", b"A", b"M"
_RELATIVE = re.compile(rb"([^,]*),L[^,]*(?:,(.).*)?", re.DOTALL)


def open_channel(volume: Volume, number: int, text: bytes, writing: list[bytes]) -> Channel:
    """A new file that is among those it is `writing` reaches the volume only when it is closed."""
    relative, text = _RELATIVE.fullmatch(text), text.removesuffix(RETURN)
    if text.startswith(b"#"):
        return Channel(Use.BUFFER, bytearray(SECTOR_SIZE), position=1)
    if text.startswith(b"$") and number != SAVE_CHANNEL:
        return Channel(Use.READ, bytearray(_directory(volume, number, text[1:])))
    if relative:
        return _relative_file(volume, without_drive(relative[1]), sum(relative[2] or b""))
    name, *options = without_drive(text).split(b",")
    kind, mode = _kind_and_mode(number, [option[:1] for option in options])
    if kind == Kind.REL:
        return _relative_file(volume, name, 0)
    if mode == _WRITE:
        return _new_file(volume, name, kind or Kind.SEQ, replace=text.startswith(b"@"))
    if not volume.find(name) and any(matches(name, each) for each in writing):
        raise DosError(Status.WRITE_FILE_OPEN)
    entry = existing(volume, name, kind)
    if not entry.closed and mode != _UNCLOSED:
        raise DosError(Status.WRITE_FILE_OPEN)
    data = _opened(volume, entry)
    if entry.kind == Kind.REL:
        return _records(volume, entry, data)
    if mode != _APPEND:
        return Channel(Use.READ, data)
    whole_name = entry.name if is_wild(name) else name
    return Channel(Use.WRITE, data, plain_name(whole_name), entry.kind)


def without_drive(text: bytes) -> bytes:
    """What follows any colon. There is only drive 0."""
    before, colon, after = text.partition(b":")
    if colon and before.endswith(b"1"):
        raise DosError(Status.DRIVE_NOT_READY)
    return after if colon else text


def plain_name(name: bytes) -> bytes:
    """A name that a file can be given."""
    name = name.partition(PAD)[0]
    if not name:
        raise DosError(NO_NAME)
    if is_wild(name):
        raise DosError(WILD_NAME)
    return name


def matching(volume: Volume, patterns: bytes) -> list[Entry]:
    """`A*,B*=P` is the programs that begin with A or B."""
    names, _, letter = patterns.partition(b"=")
    kind = _KINDS.get(letter[:1])
    found = (each for name in names.split(b",") for each in volume.find(without_drive(name)))
    return [entry for entry in dict.fromkeys(found) if kind in (None, entry.kind)]


def existing(volume: Volume, pattern: bytes, kind: Kind | None = None) -> Entry:
    found = [entry for entry in _named(volume, pattern) if entry.kind != Kind.DEL]
    suitable = [entry for entry in found if entry.is_a(kind)]
    if not suitable:
        if isinstance(volume, Folder):
            volume.explain_absence(pattern)
        mismatch = found and not is_wild(pattern)
        raise DosError(Status.FILE_TYPE_MISMATCH if mismatch else Status.FILE_NOT_FOUND)
    if suitable[0].kind == Kind.CBM:
        raise NotModelledError("it used a partition, and those are not modelled")
    return suitable[0]


def _named(volume: Volume, pattern: bytes) -> list[Entry]:
    """A name may itself hold `=`, if it was not the DOS that wrote it."""
    exact = [] if is_wild(pattern) else volume.find(pattern)
    return (exact or matching(volume, pattern)) if pattern else []


def _kind_and_mode(number: int, letters: list[bytes]) -> tuple[Kind | None, bytes]:
    modes = [each for each in letters if each in (_READ, _WRITE, _APPEND, _UNCLOSED)]
    kind = next((_KINDS[each] for each in letters if each in _KINDS and each not in modes), None)
    if number in (LOAD_CHANNEL, SAVE_CHANNEL):
        return kind or Kind.PRG, _WRITE if number == SAVE_CHANNEL else _READ
    return kind, modes[0] if modes else _READ


def _new_file(volume: Volume, name: bytes, kind: Kind, *, replace: bool) -> Channel:
    old = volume.find(name)[:1]
    name = plain_name(old[0].name if old and replace and is_wild(name) else name)
    if old and not replace:
        raise DosError(Status.FILE_EXISTS)
    return Channel(Use.WRITE, name=name, kind=kind)


def _directory(volume: Volume, number: int, text: bytes) -> bytes:
    if number != LOAD_CHANNEL:
        image = as_image(volume, "it opened the directory's own sectors")
        return image.read_chain(image.layout.header)
    wanted = without_drive(text + b":" * text.isdigit())
    found = set(matching(volume, b"*" * (wanted[:1] in b"=") + wanted))
    return listing(volume, (entry for entry in volume.entries() if entry in found))


def _relative_file(volume: Volume, name: bytes, size: int) -> Channel:
    """It is made if it is not there, and a `size` is given."""
    if size and not volume.find(name):
        if isinstance(volume, Folder):
            volume.explain_absence(name)
        if size > BLOCK_DATA:
            raise DosError(Status.OVERFLOW_IN_RECORD)
        volume.write(plain_name(name), Kind.REL, grown(b"", size, 1), size)
    entry = existing(volume, name, Kind.REL)
    if entry.kind != Kind.REL:
        raise DosError(Status.FILE_TYPE_MISMATCH)
    if size not in (0, entry.record_size):
        raise DosError(Status.RECORD_NOT_PRESENT)
    return _records(volume, entry, _opened(volume, entry))


def _opened(volume: Volume, entry: Entry) -> bytearray:
    data = bytearray(volume.read(entry))
    if isinstance(volume, Folder):
        volume.note_opened(entry)
    return data


def _records(volume: Volume, entry: Entry, data: bytearray) -> Channel:
    if not entry.record_size:
        raise DosError(Status.RECORD_NOT_PRESENT)
    room = volume.room_for_records(entry)
    return Records(data=data, name=entry.name, size=entry.record_size, room=room)
