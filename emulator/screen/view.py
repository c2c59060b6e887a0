"""What is on the screen, as text, as codes and colours, or as a picture."""

from typing import TYPE_CHECKING

from emulator.board.board import Board
from emulator.board.vic.registers import (
    BMM,
    CONTROL_1,
    CONTROL_2,
    ECM,
    MCM,
    MEMORY_SETUP,
    REGISTER_COUNT,
)
from emulator.screen.display import COLUMNS, Display
from emulator.screen.glyphs import Glyph, glyphs_of
from emulator.screen.petscii import REVERSED, screen_codes_to_text
from emulator.screen.picture import Pixels, as_image, as_png, still

if TYPE_CHECKING:
    from PIL.Image import Image

_VIC = 0xD000
_CHARACTER_ROM = slice(0xD000, 0xE000)
_CELLS = 1000
_MULTICOLOUR_CELL = 0x08  # in its colour


class Screen:
    """A live view of a machine's text screen, wherever its program has put it.

    Looking has no side effects, and does not depend on how the processor has memory banked.
    """

    def __init__(self, board: Board) -> None:
        self._board, self._vic = board, board.chips.vic

    @property
    def address(self) -> int:
        """Where the VIC finds the first character: $0400 unless the program has moved it."""
        return self._vic.memory.base + self._matrix

    @property
    def codes(self) -> bytes:
        """The 1,000 screen codes, row by row."""
        return self._vic.memory.read_bytes(self._matrix, _CELLS)

    @property
    def colours(self) -> bytes:
        """The colour of each of those characters, 0-15."""
        return bytes(self._vic.memory.colours[:_CELLS])

    @property
    def lower_case(self) -> bool:
        """Whether the character ROM's second set, with both cases of letter, is showing."""
        return self._vic.memory.base + self._font in (0x1800, 0x9800)

    @property
    def bitmap(self) -> bool:
        """Whether a bitmap is showing. The codes are then its colours, and not text."""
        return bool(self._vic.registers[CONTROL_1] & BMM)

    @property
    def characters(self) -> str:
        """The 1,000 characters, in Unicode."""
        codes = self.codes
        if self._vic.registers[CONTROL_1] & ECM:  # the top two bits choose a background
            codes = bytes(code & 0x3F for code in codes)
        return screen_codes_to_text(codes, lower_case=self.lower_case)

    @property
    def lines(self) -> list[str]:
        """The 25 rows, right-stripped."""
        characters = self.characters
        return [characters[at : at + COLUMNS].rstrip() for at in range(0, _CELLS, COLUMNS)]

    @property
    def text(self) -> str:
        """Those rows, joined by newlines."""
        return "\n".join(self.lines)

    def glyphs(self) -> list[Glyph]:
        """The 1,000 cells as a terminal shows them, with a program's own graphics in dots."""
        display, registers = self.display(), self._vic.registers
        rom = bytes(self._board.bus.rom[_CHARACTER_ROM])
        mask = 0x3F if registers[CONTROL_1] & ECM else 0xFF
        if display.font == rom[0x800 * self.lower_case :][:0x800]:
            stock = zip(self.characters, display.codes, strict=True)
            return [Glyph(character, code & mask >= REVERSED) for character, code in stock]
        multicolour = _MULTICOLOUR_CELL if registers[CONTROL_2] & MCM else 0
        fonts = [glyphs_of(display.font, rom, each) for each in (False, bool(multicolour))]
        cells = zip(display.codes, display.colours, strict=True)
        return [fonts[bool(colour & multicolour)][code & mask] for code, colour in cells]

    def __str__(self) -> str:
        return self.text

    def __contains__(self, text: str) -> bool:
        return text in self.text

    def display(self) -> Display:
        """Everything that decides the picture, as it is now."""
        return Display(
            codes=self.codes,
            colours=self.colours,
            font=self._vic.memory.read_bytes(self._font, 0x800),
            registers=self._board.chips.peek_bytes(_VIC, _VIC + REGISTER_COUNT),
        )

    def pixels(self) -> Pixels:
        """A still picture of the present registers, in colour numbers. It takes no cycles."""
        return still(self._board)

    def image(self, scale: int = 1) -> "Image":
        """The same as a Pillow image, whose palette indexes are the C64's colour numbers."""
        return as_image(self.pixels(), scale)

    def png(self, scale: int = 1) -> bytes:
        return as_png(self.pixels(), scale)

    @property
    def _font(self) -> int:
        return (self._vic.registers[MEMORY_SETUP] & 0x0E) << 10

    @property
    def _matrix(self) -> int:
        return (self._vic.registers[MEMORY_SETUP] & 0xF0) << 6
