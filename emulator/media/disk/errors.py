"""What can go wrong with a disk: for the user, for the program, or for want of a model."""

from enum import IntEnum

from matchbox64_common.errors import InputError


class DiskError(InputError):
    """A disk is damaged, or cannot do what Python asked of it."""


class NotModelledError(Exception):
    """The program asked for something that a real drive does and this one cannot."""


class Status(IntEnum):
    """The numbers that the status channel gives. Each name is its message."""

    OK = 0
    FILES_SCRATCHED = 1
    WRITE_PROTECT_ON = 26
    SYNTAX_ERROR = 30
    RECORD_NOT_PRESENT = 50
    OVERFLOW_IN_RECORD = 51
    FILE_TOO_LARGE = 52
    FILE_NOT_FOUND = 62
    FILE_EXISTS = 63
    FILE_TYPE_MISMATCH = 64
    WRITE_FILE_OPEN = 60
    NO_BLOCK = 65
    ILLEGAL_TRACK_OR_SECTOR = 66
    NO_CHANNEL = 70
    DISK_FULL = 72
    DRIVE_NOT_READY = 74


UNKNOWN_COMMAND, LONG_COMMAND, WILD_NAME, NO_NAME = 31, 32, 33, 34  # all are syntax errors
_SYNTAX_ERRORS, _WRITE_ERRORS = range(30, 40), (25, 28)


def status_line(code: int, track: int = 0, sector: int = 0) -> str:
    if code in tuple(Status):
        message = " " * (code <= Status.FILES_SCRATCHED) + Status(code).name.replace("_", " ")
    elif code in _SYNTAX_ERRORS:
        message = "SYNTAX ERROR"
    else:
        message = "WRITE ERROR" if code in _WRITE_ERRORS else "READ ERROR"
    return f"{code:02},{message},{track:02},{sector:02}"


class DosError(Exception):
    """A refusal that the program reads from the status channel."""

    def __init__(self, code: int, track: int = 0, sector: int = 0) -> None:
        super().__init__(status_line(code, track, sector))
        self.cause = str(self)  # for a person


class ChainError(DosError):
    """A chain of sectors loops or leaves the disk. `cause` says which, and where."""

    def __init__(self, cause: str, track: int, sector: int) -> None:
        super().__init__(Status.ILLEGAL_TRACK_OR_SECTOR, track, sector)
        self.cause = f"it {cause} track {track}, sector {sector}"
