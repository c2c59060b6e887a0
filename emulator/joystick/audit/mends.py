"""The kinds of mix-up, and the least that cures each."""

from enum import StrEnum


class Cause(StrEnum):
    ROW_SELECTED = "row selected"
    STICK_IN_ROW = "stick in row"
    EITHER = "either"
    COLUMN_DRIVEN = "column driven"
    KERNAL_SCAN = "KERNAL scan"
    STOP_ROW = "STOP row"
    JOINED_LINES = "joined lines"


_RELEASE_ROWS = (
    "release the rows just before the read, with `lda #$ff` and `sta $dc00`, and keep "
    "interrupts masked from there to the read if one of them scans the keys"
)
_CHECK_STICK = (
    "read $DC01 again with $FF in $DC00, and ignore the columns that are still low, "
    "for those are stick 1"
)
_READER = "`demux_poll` (`matchbox64 export demux`)"
_PEEK_STICK = "`POKE 56333,1:POKE 56320,255:J=PEEK(56321):POKE 56333,129`"
LINK_THE_DRIVER = (
    "Link the reader in place of cc65's joystick driver: run `matchbox64 export demux --syntax c`, "
    "and add demux.s to cl65's files. Install it with `joy_install(joy_static_stddrv)`."
)

WHY = {
    Cause.ROW_SELECTED: "It reads the stick with a row of keys selected.",
    Cause.STICK_IN_ROW: "It takes every low column for a key, and stick 1 grounds five of them.",
    Cause.EITHER: "It reads a row of keys and stick 1 at once, and cannot tell which it saw.",
    Cause.COLUMN_DRIVEN: "It reads $DC00 while a line of $DC01 is a low output.",
    Cause.KERNAL_SCAN: "The KERNAL's scan takes a stick's low line for a key.",
    Cause.STOP_ROW: "$91 is the KERNAL's copy of $DC01, made with a row of keys selected.",
    Cause.JOINED_LINES: "A held key joins a row to a column, so that one pulls the other low.",
}


BETWEEN_PLAYERS = (
    f"No program can tell this from both sticks held. {_READER} marks both cases as unsure, to be "
    "ignored. If the players move at once and keep off the keys, allow those keys instead."
)


def mend_with_wedge(ports: int, why_not: str | None, *, in_basic: bool) -> str:
    if why_not is None:
        both = ", and POKE 49162,3 for both ports" * (ports > 1)
        return (
            f"Run the wedge first (`matchbox64 export wedge -o wedge.prg`){both}. "
            "The program needs no change: it was tried so, as --wedge does."
        )
    other = f"Take the keys from {_READER}."
    if in_basic:
        other = f"Read stick 1 with {_PEEK_STICK}, and ignore the key unless J=255."
    return f"{other} The wedge will not do, since {why_not}."


def mend_in_basic(cause: Cause) -> str:
    match cause:
        case Cause.ROW_SELECTED | Cause.EITHER | Cause.STOP_ROW:
            return (
                f"If the stick is meant, read it with {_PEEK_STICK}, which releases the rows "
                "while the key scan is off. If a key is meant, ignore it unless that gives J=255."
            )
        case Cause.STICK_IN_ROW:
            return f"Read stick 1 with {_PEEK_STICK}, and ignore the row unless J=255."
        case Cause.COLUMN_DRIVEN:
            return "Make port B all inputs first, with `POKE 56323,0`."
        case _:
            return "No PEEK can tell these apart. If players keep off the keys, allow those keys."


def mend(cause: Cause) -> str:
    match cause:
        case Cause.ROW_SELECTED:
            return f"{_RELEASE_ROWS.replace('release', 'Release', 1)}."
        case Cause.STICK_IN_ROW:
            return f"After the row, {_CHECK_STICK}. To keep those keys too, use {_READER}."
        case Cause.EITHER:
            return (
                f"If the stick is meant, {_RELEASE_ROWS}. If the key is meant, {_CHECK_STICK}. "
                "If both are meant, allow the key."
            )
        case Cause.COLUMN_DRIVEN:
            return (
                "To read stick 2, make port B all inputs: write 0 to $DC03, and keep bit 1 of "
                f"$DC0E and $DC0F clear, for it puts a timer there. To read keys, use {_READER}."
            )
        case Cause.KERNAL_SCAN:
            return f"Take the keys from {_READER}."
        case Cause.STOP_ROW:
            return f"Take the stick or the key from {_READER}, and not from $91."
        case Cause.JOINED_LINES:
            return f"Use {_READER} with both ports, and ignore what it marks as unsure."
