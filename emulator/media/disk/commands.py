"""The commands that the status channel takes. Each gives the line that it leaves there."""

import re
from collections.abc import Mapping

from emulator.media.disk.channel import Channel, Use
from emulator.media.disk.errors import (
    NO_NAME,
    UNKNOWN_COMMAND,
    DosError,
    NotModelledError,
    Status,
    status_line,
)
from emulator.media.disk.image import Image
from emulator.media.disk.names import is_wild
from emulator.media.disk.opening import existing, matching, plain_name, without_drive
from emulator.media.disk.records import Records
from emulator.media.disk.volume import Volume, as_image
from emulator.media.disk_formats import FORMATS, SECTOR_SIZE

OK = status_line(Status.OK)

_DRIVE_CODE = re.compile(rb"M-[WE]|B[A-Z]*-E|U[3-8C-H]|&")
_BLOCK = re.compile(rb"(?:B[A-Z]*-([RWAFP])[A-Z]*|U([12AB]))(.*)", re.DOTALL)
_RESETS = (b"UI", b"UJ", b"U9", b"U:", b"U;")
_SETTINGS = (b"UI+", b"UI-", b"U0>M", b"U0>B", b"U0>R", b"U0>S", b"U0>V")  # speeds and retries


def greeting(volume: Volume) -> str:
    """What the channel says after a reset."""
    layout = volume.layout if isinstance(volume, Image) else FORMATS[0]
    return f"73,{layout.dos},00,00"


def is_reset(command: bytes) -> bool:
    return command.startswith(_RESETS) and not command.startswith(_SETTINGS)


def obey(volume: Volume, channels: Mapping[int, Channel], command: bytes) -> str:
    if code := _DRIVE_CODE.match(command):
        raise NotModelledError(
            f"it sent the drive code to run ({code[0].decode()}), as a fast loader does, and "
            "there is no drive CPU; use a version of the program that loads through the KERNAL"
        )
    if command.startswith((b"I", *_SETTINGS)):
        return OK
    if command.startswith(b"M-R"):  # it has no memory, so no program takes it for a 1541
        return "\0" * ((command[5:6] or b"\1")[0] or SECTOR_SIZE)
    if command.startswith((b"/", b"U0")):
        raise NotModelledError(
            "it sent a command for partitions or burst mode, and neither is modelled"
        )
    if block := _BLOCK.match(command):
        numbers = [int(number) for number in re.findall(rb"\d+", block[3])]
        verb = block[1] or (b"1" if block[2] in b"1A" else b"2")
        _block_command(as_image(volume, "it sent a block command"), channels, verb, numbers)
    elif command.startswith(b"V"):
        if isinstance(volume, Image):
            volume.validate()
    elif command.startswith(b"S"):
        return status_line(Status.FILES_SCRATCHED, _scratch(volume, _argument(command)))
    elif command.startswith(b"N"):
        name, _, identity = _argument(command).partition(b",")
        image = as_image(volume, "it asked to format the disk")
        image.format(name, identity or image.label()[1])
    elif command.startswith((b"R", b"C")) and not command.startswith((b"CD", b"CP", b"RD")):
        _rename_or_copy(volume, _argument(command), copy=command.startswith(b"C"))
    else:
        raise DosError(UNKNOWN_COMMAND)
    return OK


def position(channels: Mapping[int, Channel], command: bytes) -> str:
    """`P` takes bytes, any of which may be a RETURN: a channel, a record, and a place in that."""
    number, low, high, place = command[1:5].ljust(4, b"\0")
    if (channel := channels.get(number & 0x0F)) is None:
        raise DosError(Status.NO_CHANNEL)
    if not isinstance(channel, Records):
        raise DosError(Status.FILE_TYPE_MISMATCH)
    channel.seek(high << 8 | low, place)
    return OK


def _argument(command: bytes) -> bytes:
    if b":" not in command:
        raise DosError(NO_NAME)
    return without_drive(command)


def _scratch(volume: Volume, patterns: bytes) -> int:
    doomed = [entry for entry in matching(volume, patterns) if not entry.locked]
    for entry in doomed:
        volume.scratch(entry)
    return len(doomed)


def _rename_or_copy(volume: Volume, argument: bytes, *, copy: bool) -> None:
    """`new=old`, and a copy may join several: `new=one,two`."""
    new, equals, old = argument.partition(b"=")
    if not equals or is_wild(argument):
        raise DosError(Status.SYNTAX_ERROR)
    name = plain_name(new)
    sources = [existing(volume, without_drive(part)) for part in old.split(b",")]
    if volume.find(name):
        raise DosError(Status.FILE_EXISTS)
    if copy:
        first = sources[0]
        if any(each.record_size != first.record_size for each in sources):
            raise DosError(Status.FILE_TYPE_MISMATCH)
        volume.write(name, first.kind, b"".join(map(volume.read, sources)), first.record_size)
    else:
        volume.rename(sources[0], name)


def _block_command(
    image: Image, channels: Mapping[int, Channel], verb: bytes, numbers: list[int]
) -> None:
    """U1 and U2 move whole sectors. B-R and B-W keep a length in the first byte."""
    if not numbers:
        raise DosError(Status.SYNTAX_ERROR)
    numbers = [*numbers, 0, 0, 0]  # for any that are left out
    if verb != b"P" and numbers[verb not in b"AF"] == 1:
        raise DosError(Status.DRIVE_NOT_READY)
    if verb in b"AF":
        (image.allocate if verb == b"A" else image.release)((numbers[1], numbers[2]))
        return
    buffer = channels.get(numbers[0])
    if not buffer or buffer.use != Use.BUFFER:
        raise DosError(Status.NO_CHANNEL)
    if verb == b"P":
        buffer.position = numbers[1] % SECTOR_SIZE
    elif verb in b"1R":
        buffer.data[:] = image.read_block((numbers[2], numbers[3]))
        buffer.position, buffer.last = (1, buffer.data[0]) if verb == b"R" else (0, SECTOR_SIZE - 1)
    else:
        if verb == b"W":
            buffer.data[0], buffer.position = max(1, (buffer.position - 1) % SECTOR_SIZE), 1
        image.write_block((numbers[2], numbers[3]), bytes(buffer.data))
