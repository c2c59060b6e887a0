"""What stands for a program's own characters, and its sprites, where there is only text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from emulator.screen.display import COLUMNS, ROWS
from emulator.screen.petscii import LOWER_CASE_GLYPHS, REVERSED, UPPER_CASE_GLYPHS
from emulator.screen.sprites import Sprite

_GLYPH_SIZE, _SET = 8, 256
_FIRST_GRAPHIC, _SPACE = 64, 32
_SPRITE_WIDTH = 24
_CORNER_X, _CORNER_Y = 24, 50  # the text screen's, as a sprite's place is counted
_BRAILLE = 0x2800
_DOTS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)  # two across and four down


class Glyph(NamedTuple):
    character: str
    reverse: bool = False


@lru_cache(maxsize=8)
def glyphs_of(font: bytes, rom: bytes, multicolour: bool = False) -> tuple[Glyph, ...]:
    """By screen code: the ROM's character, a redrawn letter as that letter, or else the pixels."""
    shapes, stock = _shapes(font), _shapes(rom)
    named = [
        Glyph(characters[code % REVERSED], code >= REVERSED)
        for characters in (UPPER_CASE_GLYPHS, LOWER_CASE_GLYPHS)
        for code in range(_SET)
    ]
    sets = (_SET, 0) if shapes[1] == stock[_SET + 1] != stock[1] else (0, _SET)

    def glyph(code: int, shape: bytes) -> Glyph:
        for start in sets:
            if shape == stock[start + code]:
                return named[start + code]
        plain = shapes[code % REVERSED]
        is_reverse = code >= REVERSED and shape == bytes(row ^ 0xFF for row in plain)
        if (code < REVERSED or is_reverse) and _is_lettering(code % REVERSED, plain):
            return named[code]
        return Glyph(_dots(bytes(map(_whole_pairs, shape)) if multicolour else shape))

    return tuple(glyph(code, shape) for code, shape in enumerate(shapes))


def with_sprites(
    glyphs: Iterable[Glyph], colours: bytes, sprites: Iterable[Sprite]
) -> tuple[list[Glyph], bytes]:
    """A screen's cells and their colours. A cell that a sprite touches shows only that sprite."""
    cells, inks, taken = list(glyphs), bytearray(colours), set[int]()
    for sprite in sprites:
        for cell, shape in _cells_of(sprite) if sprite.enabled else ():
            if cell not in taken and not (sprite.behind and cells[cell] != Glyph(" ")):
                cells[cell], inks[cell] = Glyph(_dots(shape)), sprite.colour
                taken.add(cell)
    return cells, bytes(inks)


def _cells_of(sprite: Sprite) -> Iterator[tuple[int, bytes]]:
    """Each cell in which it has pixels, and those as a character's shape."""
    data = bytes(map(_whole_pairs, sprite.data)) if sprite.multicolour else sprite.data
    across, down = range(1 + sprite.wide), range(1 + sprite.tall)
    shapes: dict[int, bytearray] = {}
    for number, bit in enumerate("".join(f"{byte:08b}" for byte in data)):
        row, column = divmod(number, _SPRITE_WIDTH)
        for right, lower in product(across, down) if bit == "1" else ():
            x = sprite.x - _CORNER_X + len(across) * column + right
            y = sprite.y - _CORNER_Y + len(down) * row + lower
            if 0 <= x < 8 * COLUMNS and 0 <= y < 8 * ROWS:
                shape = shapes.setdefault(y // 8 * COLUMNS + x // 8, bytearray(_GLYPH_SIZE))
                shape[y % 8] |= 0x80 >> x % 8
    return ((cell, bytes(shape)) for cell, shape in shapes.items())


def _shapes(font: bytes) -> list[bytes]:
    return [font[at : at + _GLYPH_SIZE] for at in range(0, len(font), _GLYPH_SIZE)]


def _is_lettering(code: int, shape: bytes) -> bool:
    """A letter, digit or sign leaves a gap beside its neighbours, and a tile seldom does."""
    has_gap = not (shape[0] and shape[-1]) or any(
        not any(row & edge for row in shape) for edge in (0x80, 0x01)
    )
    return code < _FIRST_GRAPHIC and code != _SPACE and any(shape) and has_gap


def _whole_pairs(row: int) -> int:
    return row | (row & 0x55) << 1 | (row & 0xAA) >> 1


def _dots(shape: bytes) -> str:
    """A dot for each patch with over a third as many pixels as the fullest, so thin lines show."""
    patches = [
        sum((row & half).bit_count() for row in shape[top : top + 2])
        for top in range(0, _GLYPH_SIZE, 2)
        for half in (0xF0, 0x0F)
    ]
    dots = sum(dot for dot, count in zip(_DOTS, patches, strict=True) if 3 * count > max(patches))
    return chr(_BRAILLE + dots) if dots else " "
