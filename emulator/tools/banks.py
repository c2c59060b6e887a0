"""Memory as VICE's monitor shows it: as the CPU sees it now, or whatever is banked in."""

from typing import cast, get_args

from emulator.c64 import C64, Bank
from emulator.media.romset import BASIC, CHARACTERS, KERNAL
from matchbox64_common.errors import InputError

BANKS = get_args(Bank)

_BANKING_LINES = 0x07


class BankedMemory:
    """`rom` has the three ROMs over RAM, and `io` has the chips in place of the characters."""

    def __init__(self, c64: C64, bank: str = "cpu") -> None:
        self.bank = "cpu" if bank.lower() == "default" else bank.lower()
        if self.bank not in BANKS:
            raise InputError(f"there is no bank {bank!r}; use {', '.join(BANKS)}")
        self._c64, self._bus = c64, c64.board.bus

    def peek(self, address: int) -> int:
        address &= 0xFFFF
        return self._c64.peek_bytes(address, 1, self._source(address))[0]

    def read(self, addresses: range) -> bytes:
        return bytes(map(self.peek, addresses))

    def write(self, start: int, data: bytes) -> None:
        """Wraps round at $FFFF. As on the machine, a write to a ROM goes to the RAM beneath."""
        for offset, byte in enumerate(data):
            address = start + offset & 0xFFFF
            source = self._source(address)
            if source == "io":
                self._write_chip(address, byte)
            elif source != "cpu" and self._bus.is_io(address) and address < self._bus.fitted:
                self._bus.load_ram(address, bytes([byte]))
            elif source != "cpu" and self._bus.is_io(address):
                raise InputError(f"there is no RAM fitted at ${address:04X}")
            else:
                self._c64.write(address, byte)

    def _write_chip(self, address: int, byte: int) -> None:
        bus = self._bus
        port = bus.peek_bytes(0, 2)
        bus.poke_bytes(0, bytes(each | _BANKING_LINES for each in port))
        bus.poke(address, byte)
        bus.poke_bytes(0, port)

    def _source(self, address: int) -> Bank:
        if self.bank in ("cpu", "ram") or address in CHARACTERS:
            return cast(Bank, self.bank)
        return "rom" if address in BASIC or address in KERNAL else "ram"
