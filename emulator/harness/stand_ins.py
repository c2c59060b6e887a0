"""Where in a KERNAL Python takes over, so that its calls reach device 8."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from asm.opcodes import JMP
from emulator.board.board import Board
from emulator.board.constants import CARRY, INTERRUPT, NEGATIVE, ZERO
from emulator.harness.calls import return_from_subroutine
from emulator.harness.file_calls import DONE, FileCalls
from emulator.harness.serial import SerialBus
from emulator.media.romset import JAM, KERNAL, KERNAL_CALLS

STOCK_LISTEN = 0xED0C
STOCK_TURNAROUND = 0xEDCC  # Commodore's CHKIN waits here for a talker with no secondary address
STOCK_LOAD = 0xF4A5  # where its vector leads, in ours too
DEFAULT_VECTORS = 0xFD30  # what RESTOR copies to $0314
FINGERPRINT = 8  # bytes

_PRIMITIVES = ("LISTEN", "TALK", "SECOND", "TKSA", "CIOUT", "ACPTR", "UNLSN", "UNTLK")
_TAPE = "LOAD_FROM_TAPE"
_VECTORS = {"OPEN": 3, "CLOSE": 4, "CHKIN": 5, "CHKOUT": 6, "LOAD": 14, "SAVE": 15}


@lru_cache(maxsize=8)
def serial_entries(rom: bytes, built_in: bool) -> dict[int, str]:
    """The name of the routine at each address, as the ROM's own jump table and vectors say."""

    def word(address: int) -> int:
        return int.from_bytes(rom[address : address + 2], "little")

    jumps = {name: KERNAL_CALLS[name] for name in _PRIMITIVES}
    entries = {word(at + 1): name for name, at in jumps.items() if rom[at] == JMP}
    if not built_in and entries.get(STOCK_LISTEN) == "LISTEN":
        entries[STOCK_TURNAROUND] = "TURNAROUND"
    elif not built_in and len(entries) == len(_PRIMITIVES):
        entries |= {word(DEFAULT_VECTORS + 2 * index): name for name, index in _VECTORS.items()}
    return {at: name for at, name in entries.items() if at in KERNAL and rom[at] != JAM[0]}


class StandIns:
    def __init__(self, board: Board, serial: SerialBus) -> None:
        self._board, self._serial = board, serial
        self._entries: dict[int, str] = {}

    def find(self, built_in: bool) -> Iterable[int]:
        """Where to stop the CPU. Our own KERNAL needs no help to find the bus empty."""
        needed = self._serial.drive is not None or not built_in
        self._entries = serial_entries(self._board.bus.rom, built_in) if needed else {}
        if self._serial.drive and self._serial.drive.tape and STOCK_LOAD not in self._entries:
            self._entries = self._entries | {STOCK_LOAD: _TAPE}
        return self._entries

    def run(self) -> bool:
        """Stand in for the routine that the CPU has come to, if it is one of ours to run."""
        bus, cpu = self._board.bus, self._board.cpu
        name, code = (
            self._entries.get(cpu.pc),
            slice(cpu.pc, min(cpu.pc + FINGERPRINT, KERNAL.stop)),
        )
        # A program may have banked in code of its own, or a copy of the KERNAL.
        if not name or bus.peek_bytes(code.start, code.stop) != bus.rom[code]:
            return False
        if name in _VECTORS or name == _TAPE:
            call: Callable[[], int | None] = getattr(
                FileCalls(self._board, self._serial), name.lower()
            )
            if (error := call()) is None:
                return False
        else:
            error = DONE
            self._primitive(name)
        cpu.p &= ~(CARRY | INTERRUPT)  # the real routines end with CLI
        if error:
            cpu.a, cpu.p = error, cpu.p | CARRY
        return_from_subroutine(self._board)
        return True

    def _primitive(self, name: str) -> None:
        cpu, serial = self._board.cpu, self._serial
        match name:
            case "ACPTR":
                cpu.a = serial.receive()
                cpu.p = cpu.p & ~(NEGATIVE | ZERO) | cpu.a & NEGATIVE | (0 if cpu.a else ZERO)
            case "CIOUT":
                serial.send(cpu.a)
            case "LISTEN":
                serial.listen(cpu.a)
            case "TALK":
                serial.talk(cpu.a)
            case "SECOND" | "TKSA":
                serial.second(cpu.a)
            case "UNLSN" | "UNTLK":
                serial.release()
