"""Telling that a BASIC of the user's has come back to READY, and with what complaint.

Only the screen editor's documented workspace is read, so it holds for any BASIC.
"""

import re

from emulator.board.board import Board
from emulator.board.constants import STACK
from emulator.media.romset import KERNAL_CALLS

CHRIN = KERNAL_CALLS["CHRIN"]
KEY_COUNT, COLUMN, ROW, SCREEN_PAGE = 0xC6, 0xD3, 0xD6, 0x0288
COLUMNS = 40

_ASCII = bytes(code + 0x40 * (code < 0x20) for code in range(0x80)) * 2  # reversed or not
_COMPLAINT = re.compile(r"\?.* ERROR( IN \d+)?")


def is_ready(board: Board) -> bool:
    """Whether a ROM is calling CHRIN for the start of a line, just below READY."""
    bus, sp = board.bus, board.cpu.sp
    if board.cpu.pc != CHRIN or bus.peek(COLUMN):
        return False
    caller = bus.peek(STACK + (sp + 1 & 0xFF)) | bus.peek(STACK + (sp + 2 & 0xFF)) << 8
    return bus.is_rom(caller) and _above_cursor(board, 1).startswith("READY.")


def complaint(board: Board) -> str | None:
    """Such as ?SYNTAX ERROR IN 10. Without one, BASIC leaves a blank line above READY."""
    found = _COMPLAINT.match(_above_cursor(board, 2))
    return " ".join(found[0].split()) if found else None


def has_typed_ahead(board: Board) -> bool:
    """A program may leave keys in the buffer, so as to go on with a command."""
    return board.bus.peek(KEY_COUNT) > 0


def _above_cursor(board: Board, rows: int) -> str:
    bus = board.bus
    start = (bus.peek(SCREEN_PAGE) << 8) + (bus.peek(ROW) - rows) * COLUMNS
    return bytes(bus.ram[start : start + COLUMNS]).translate(_ASCII).decode()
