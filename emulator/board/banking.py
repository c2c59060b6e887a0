# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""What lies over the RAM, as the processor port and the cartridge decide between them.

Three of each address's flags say which area it is in, and an area comes and goes as one. So the
port changes only masks. A cartridge's mode moves the flags, and its bank is copied into `image`.
"""

from emulator.board.cartridge import Cartridge
from emulator.board.constants import (
    BANK_SIZE,
    MEMORY_SIZE,
    MODE_8K,
    MODE_16K,
    MODE_OFF,
    MODE_ULTIMAX,
)

LORAM, HIRAM, CHAREN = 0x01, 0x02, 0x04

# A ROM in BASIC_AREA needs LORAM and HIRAM, and one in KERNAL_AREA only HIRAM.
BASIC_AREA, IO_AREA, KERNAL_AREA = 0x01, 0x02, 0x04
AREAS = BASIC_AREA | IO_AREA | KERNAL_AREA

_MAPS = {  # a letter for each 4K; Ultimax leaves gaps, which are read as the chips' gaps are
    MODE_OFF: "..........BB.IKK",
    MODE_8K: "........BBBB.IKK",
    MODE_16K: "........BBKK.IKK",
    MODE_ULTIMAX: ".IIIIIIIKKIIIIKK",
}
_FLAGS = {".": 0, "B": BASIC_AREA, "I": IO_AREA, "K": KERNAL_AREA}
AREA_FLAGS = bytes([_FLAGS[letter] for mode in sorted(_MAPS) for letter in _MAPS[mode]])

ROML, ROMH, ULTIMAX_ROMH = 0x8000, 0xA000, 0xE000


class Banking:
    """`image` is 64K with each ROM at its address: the machine's own, or the cartridge's over it.

    The masks are of the areas where a read finds `image`, where it finds the chips, and where a
    write misses the RAM.
    """

    def __init__(self, flags: bytearray, image: bytearray, cartridge: Cartridge) -> None:
        self.flags, self.image, self.cartridge = flags, image, cartridge
        self.rom_areas = self.io_area = self.ramless_areas = 0
        self.mode = MODE_OFF
        for block in range(16):
            self._flag(block, AREA_FLAGS[block])
        self.fit(bytes(MEMORY_SIZE))

    def fit(self, rom: bytes) -> None:
        memoryview(self.image)[:] = self.rom = rom
        self.follow_cartridge()

    def follow_cartridge(self) -> None:
        cartridge, mode = self.cartridge, self.cartridge.mode()
        if mode != self.mode:
            for block in range(16):
                if AREA_FLAGS[16 * mode + block] != AREA_FLAGS[16 * self.mode + block]:
                    self._flag(block, AREA_FLAGS[16 * mode + block])
            if self.mode in (MODE_16K, MODE_ULTIMAX):
                self._show(self._romh(), self.rom, self._romh())
            self.mode = mode
        if mode != MODE_OFF:
            self._show(ROML, cartridge.roml, cartridge.offset())
        if mode in (MODE_16K, MODE_ULTIMAX):
            self._show(self._romh(), cartridge.romh, cartridge.offset())
        cartridge.switched = False

    def follow_port(self, lines: int) -> None:
        if self.mode == MODE_ULTIMAX:
            self.rom_areas, self.io_area, self.ramless_areas = KERNAL_AREA, IO_AREA, AREAS
            return
        self.rom_areas = self.io_area = 0
        if lines & HIRAM:
            self.rom_areas = KERNAL_AREA | BASIC_AREA if lines & LORAM else KERNAL_AREA
        if lines & (LORAM | HIRAM) and lines & CHAREN:
            self.io_area = IO_AREA
        elif lines & HIRAM or (lines & LORAM and self.mode != MODE_16K):
            self.rom_areas |= IO_AREA
        self.ramless_areas = self.io_area

    def is_cartridges(self, address: int) -> bool:
        """Whether a ROM seen at this address would be the cartridge's."""
        start = address & -BANK_SIZE
        return start == ROML or (self.mode in (MODE_16K, MODE_ULTIMAX) and start == self._romh())

    def _romh(self) -> int:
        return ULTIMAX_ROMH if self.mode == MODE_ULTIMAX else ROMH

    def _show(self, address: int, source: bytes, offset: int) -> None:
        self.image[address : address + BANK_SIZE] = source[offset : offset + BANK_SIZE]

    def _flag(self, block: int, area: int) -> None:
        flags, kept = self.flags, ~AREAS
        for address in range(block << 12, block + 1 << 12):
            flags[address] = flags[address] & kept | area
