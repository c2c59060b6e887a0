"""Pictures: what the beam drew, as colour numbers, as an image, or as a PNG."""

import io
from typing import TYPE_CHECKING, TypeAlias

from emulator.board.board import Board
from emulator.board.processor import Cpu
from emulator.board.vic.line import LEFT, RIGHT, STRIDE
from emulator.errors import checked
from emulator.screen.display import PALETTE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

Pixels: TypeAlias = "NDArray[np.uint8]"  # in quotes, since numpy is slow to import

MAX_SCALE = 64

_BORDER, _NARROWEST_STRIPE = 36, 32  # pixels


def next_picture_ends(board: Board) -> int:
    """The cycle at which the beam will have drawn the first picture that it has not yet begun."""
    timing = board.timing
    top = timing.first_line_shown * timing.cycles_per_line
    begins = board.clock.now + (top - board.clock.now - 1) % timing.cycles_per_frame + 1
    return begins + timing.lines_shown * timing.cycles_per_line


def filmed(board: Board) -> Pixels:
    import numpy as np

    rows = np.frombuffer(board.chips.vic.beam.canvas, np.uint8).reshape(-1, STRIDE)
    return rows[1:, LEFT:RIGHT].copy()


def still(board: Board) -> Pixels:
    """What a copy of the VIC draws, once it has settled, if nothing changes."""
    copy = Board(Cpu, board.timing)
    copy.load(board.save())
    copy.clock.now += board.timing.cycles_per_frame
    copy.chips.vic.film(True, copy.clock.now)
    copy.chips.vic.film(False, next_picture_ends(copy))
    return filmed(copy)


def is_blank(pixels: Pixels) -> bool:
    """Whether nothing in it is narrower than the stripes that a flashing colour makes."""
    import numpy as np

    inner = pixels[_BORDER:-_BORDER, _BORDER:-_BORDER]
    rows, columns = np.nonzero(inner[:, 1:] != inner[:, :-1])
    return not np.any((np.diff(rows) == 0) & (np.diff(columns) < _NARROWEST_STRIPE))


def as_image(pixels: Pixels, scale: int = 1) -> "Image":
    """A Pillow image whose palette indexes are the C64's colour numbers."""
    from PIL import Image

    scale = checked(scale, "the scale", MAX_SCALE, least=1)
    image = Image.fromarray(pixels.repeat(scale, axis=0).repeat(scale, axis=1))
    image.putpalette(bytes.fromhex("".join(PALETTE).replace("#", "")))
    return image


def as_png(pixels: Pixels, scale: int = 1) -> bytes:
    file = io.BytesIO()
    as_image(pixels, scale).save(file, format="PNG")
    return file.getvalue()
