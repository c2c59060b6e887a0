# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The 16K that the VIC sees, and a flag on each byte of RAM that it may be about to read.

The bus has the VIC catch up before it writes to a flagged byte. Too many flags cost only time.
"""

import cython

from emulator.board.constants import AS_FONT, MEMORY_SIZE, VIDEO
from emulator.board.vic.octets import ONES

if not cython.compiled:
    from emulator.board.vic.octets import get, put, window

BLOCK = 64
CHARACTER_ROM, ULTIMAX_ROM = 0xD000, 0xF000


class VideoMemory:
    """`rom` shows through in one of the bank's 4K `quarters`, or in none if `rom_quarter` is -1.

    That is the font or, if `ultimax`, the second half of a cartridge's ROMH.
    """

    def __init__(
        self, ram: bytearray, rom: bytearray, flags: bytearray, colours: bytearray
    ) -> None:
        self.ram, self.rom, self.flags, self.colours = ram, rom, flags, colours
        self.ultimax = False
        self.watched = bytearray(MEMORY_SIZE // BLOCK)
        self.noting = False
        self.seen = bytearray(MEMORY_SIZE)  # what each byte was read as, while `noting`
        if not cython.compiled:
            self.quarters = [window(ram, 0)] * 4
        self.choose_bank(0)

    def choose_bank(self, bank: int) -> None:
        self.base = bank << 14
        self.rom_quarter = 3 if self.ultimax else -1 if bank & 1 else 1
        for quarter in range(4):
            self.quarters[quarter] = window(self.ram, self.base + (quarter << 12))
        if self.rom_quarter >= 0:
            start = ULTIMAX_ROM if self.ultimax else CHARACTER_ROM
            self.quarters[self.rom_quarter] = window(self.rom, start)

    def read(self, address: int) -> int:
        return self.quarters[address >> 12][address & 0xFFF]

    def read_bytes(self, address: int, size: int) -> bytes:
        return bytes(map(self.read, range(address, address + size)))

    def note(self, address: int, size: int, kind: int) -> None:
        if address >> 12 != self.rom_quarter:
            seen, start = self.seen, self.base + address
            while size >= 8:
                put(seen, start, get(seen, start) | ONES * kind)
                start, size = start + 8, size - 8
            for at in range(start, start + size):
                seen[at] |= kind

    def note_characters(self, font: int, codes: memoryview, count: int) -> None:
        if font >> 12 != self.rom_quarter:
            seen, start, as_font = self.seen, self.base + font, ONES * AS_FONT
            for column in range(count):
                at = start + 8 * codes[column]
                if ~get(seen, at) & as_font:
                    put(seen, at, get(seen, at) | as_font)

    def watch(self, address: int, size: int, when: int) -> None:
        if address >> 12 == self.rom_quarter:
            return
        for block in range((self.base + address) // BLOCK, (self.base + address + size) // BLOCK):
            if not self.watched[block]:
                self._flag(block, VIDEO)
            self.watched[block] |= when

    def uses(self, address: int) -> int:
        """When it may be read: ON_BADLINES, AT_ANY_TIME or both."""
        return self.watched[address // BLOCK]

    def watch_nothing(self) -> None:
        for block in range(MEMORY_SIZE // BLOCK):
            if self.watched[block]:
                self._flag(block, 0)
                self.watched[block] = 0

    def _flag(self, block: int, flag: int) -> None:
        flags = self.flags
        for address in range(block * BLOCK, (block + 1) * BLOCK):
            flags[address] = flags[address] & ~VIDEO | flag
