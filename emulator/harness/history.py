"""The instructions that ran last."""

from dataclasses import dataclass

from asm.disassembler import decode
from emulator.board.board import Board
from emulator.board.constants import HISTORY_SIZE
from emulator.harness.symbols import Location, Symbols


@dataclass(frozen=True)
class Executed:
    """An instruction that ran, as memory holds it now."""

    location: Location
    data: bytes
    text: str

    def __str__(self) -> str:
        place = self.location
        return f"${place.address:04X}  {place.name:<18} {self.text:<22} {place.line}".rstrip()


def locate(board: Board, symbols: Symbols, address: int, *, as_code: bool = True) -> Location:
    """Describe an address as the CPU sees it now: in a ROM, or in the RAM beneath."""
    if board.bus.is_cartridge(address):
        return symbols.locate_in_cartridge(address)
    return symbols.locate(address, in_rom=board.bus.is_rom(address), as_code=as_code)


def recent_addresses(board: Board, count: int) -> list[int]:
    return board.cpu.recent(count)


def last_address(board: Board) -> int:
    """Of the instruction that ran last, or of the next if none has."""
    return (recent_addresses(board, 1) or [board.cpu.pc])[0]


def recent_instructions(board: Board, symbols: Symbols, count: int) -> list[Executed]:
    decoded = [decode(board.bus.peek, address) for address in recent_addresses(board, count)]
    return [
        Executed(locate(board, symbols, each.address), each.data, each.text(symbols.names))
        for each in decoded
    ]


def last_outside_rom(board: Board) -> int:
    """The program's own last instruction, if the history still has it."""
    outside = [at for at in recent_addresses(board, HISTORY_SIZE) if not board.bus.is_rom(at)]
    return outside[-1] if outside else last_address(board)
