"""Comparing a frame with a saved picture."""

import io
import math
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from emulator.screen.display import PALETTE
from emulator.screen.picture import Pixels, as_png
from matchbox64_common.errors import InputError
from matchbox64_common.files import FileError, read_bytes, remove, write_atomically

Colours = NDArray[np.uint32]  # 0xRRGGBB for each pixel

HOW_TO_SAVE = "run pytest with --c64-save-frames"
_DIFFERENCE = "assert_frame"
_MOST_BYTES = 8 << 20
_BLACK, _WHITE = 0, 1
_UNKNOWN = 0xFF
_SHADE_SLACK = 40  # in RGB: how much nearer to another colour the usual palettes put one

# Measured from the screenshots of x64sc 3.7.1: as it comes, and with -VICIImodel 6569.
_VICE_PALETTES = (
    "000000 ffffff bd516c 91f5dc b855f6 77dc46 3e51f0 ffff5c "
    "c4792d 8a6700 f08fa6 777777 a5a5a5 c3ff99 8898ff d5d5d5",
    "000000 ffffff ba507a 99f3d3 bf51f2 72dd4d 4d44ff ffff4f "
    "c37a25 956200 ee8eb2 777777 a5a5a5 beff9f 958dff d5d5d5",
)
_PALETTES = [
    {int(colour.lstrip("#"), 16): number for number, colour in enumerate(palette)}
    for palette in (PALETTE, *map(str.split, _VICE_PALETTES))
]


def compare(frame: Pixels, path: Path) -> None:
    """Fail unless the saved picture shows this frame."""
    if not path.exists():
        raise AssertionError(f"there is no saved picture {path}; to make it, {HOW_TO_SAVE}")
    saved = _colours_in(path, frame)
    numbers = _colour_numbers(saved, frame, path)
    wrong = numbers != frame
    if not wrong.any():
        _remove_difference(path)
        return
    rows, columns = np.nonzero(wrong)
    x, y = columns[0], rows[0]
    expected = f"#{saved[y, x]:06x}" if numbers[y, x] == _UNKNOWN else numbers[y, x]
    raise AssertionError(
        f"{len(rows):,} of {frame.size:,} pixels differ from {path}, "
        f"within x {columns.min()}-{columns.max()} and y {rows.min()}-{rows.max()}\n"
        f"the first, at ({x}, {y}), has colour {frame[y, x]} and not {expected}\n"
        f"{_show_difference(saved, frame, wrong, _difference_path(path))}\n"
        f"if the new frame is right, {HOW_TO_SAVE}"
    )


def renew(frame: Pixels, path: Path) -> bool:
    """Save the frame, unless the picture shows it already. Says whether it did."""
    with suppress(InputError, AssertionError):
        if (_colour_numbers(_colours_in(path, frame), frame, path) == frame).all():
            return False
    with suppress(OSError):  # writing will say what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    _remove_difference(path)
    write_atomically(path, as_png(frame), continues=_has_our_palette)
    return True


def _picture(path: Path) -> bytes:
    return read_bytes(path, limit=_MOST_BYTES, kind="picture", is_input=False)


def _has_our_palette(png: bytes) -> bool:
    return b"PLTE" + bytes.fromhex("".join(PALETTE).replace("#", "")) in png


def _colours_in(path: Path, frame: Pixels) -> Colours:
    data = _picture(path)
    height, width = frame.shape
    try:
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.size != (width, height):
            raise AssertionError(
                f"{path} is {image.width} x {image.height}, and this machine's frame is "
                f"{width} x {height}; check the model, or {HOW_TO_SAVE}"
            )
        channels = np.asarray(image.convert("RGB"), np.uint32)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FileError(f"{path} is not a PNG that can be read") from None
    return channels @ np.array([1 << 16, 1 << 8, 1], np.uint32)


def _colour_numbers(saved: Colours, frame: Pixels, path: Path) -> Pixels:
    colours = np.unique(saved).tolist()
    if len(colours) > len(PALETTE):
        raise InputError(
            f"{path} has {len(colours):,} colours, and a C64 has 16; save it with no filter"
        )
    palette = next((each for each in _PALETTES if each.keys() >= set(colours)), None)
    if palette is None:
        palette = _likeliest_palette(saved, frame)
        if len(palette) == len(colours):  # else the pictures differ, whatever the palette
            _refuse_doubt(palette, path)
    numbers = np.full_like(frame, _UNKNOWN)
    for colour, number in palette.items():
        numbers[saved == colour] = number
    return numbers


def _likeliest_palette(saved: Colours, frame: Pixels) -> dict[int, int]:
    """Pair colours with numbers, one to one, beginning with those that share the most pixels."""
    palette: dict[int, int] = {}
    pairs = Counter(zip(saved.ravel().tolist(), frame.ravel().tolist(), strict=True))
    for (colour, number), _ in pairs.most_common():
        if colour not in palette and number not in palette.values() and _may_be(colour, number):
            palette[colour] = number
    return palette


def _refuse_doubt(palette: dict[int, int], path: Path) -> None:
    """The pairing came from the frame, so no other may suit the picture's own colours as well."""
    owners = {number: colour for colour, number in palette.items()}
    for colour, number in palette.items():
        own = _distances(colour)
        for other in set(range(len(PALETTE))) - {number}:
            is_doubtful = _may_be(colour, other)
            if other in owners:  # the two would have to change places
                its = _distances(owners[other])
                swapped = math.hypot(own[other], its[number])
                is_doubtful = swapped <= math.hypot(own[number], its[other])
            if is_doubtful:
                raise InputError(
                    f"{path} has an unknown palette, in which #{colour:06x} may be colour {number} "
                    f"or {other}; take it with VICE's default palette, or {HOW_TO_SAVE}"
                )


def _distances(colour: int) -> list[float]:
    return [
        min(math.dist(colour.to_bytes(3), known.to_bytes(3)) for known in shades)
        for shades in zip(*_PALETTES, strict=True)
    ]


def _may_be(colour: int, number: int) -> bool:
    distances = _distances(colour)
    return distances[number] <= min(distances) + _SHADE_SLACK


def _difference_path(path: Path) -> Path:
    return path.with_suffix(".diff.png")


def _is_difference(png: bytes) -> bool:
    return b"tEXtTitle\0" + _DIFFERENCE.encode() in png


def _remove_difference(path: Path) -> None:
    with suppress(FileError):
        remove(_difference_path(path), continues=_is_difference)


def _show_difference(saved: Colours, frame: Pixels, wrong: NDArray[np.bool_], path: Path) -> str:
    ours = np.array(list(_PALETTES[0]), np.uint32)
    sheet = np.hstack([saved, ours[frame], ours[np.where(wrong, _WHITE, _BLACK)]])
    channels = np.dstack([sheet >> 16, sheet >> 8, sheet]).astype(np.uint8)
    file = io.BytesIO()
    title = PngInfo()
    title.add_text("Title", _DIFFERENCE)
    Image.fromarray(channels).save(file, format="PNG", pnginfo=title)
    try:
        write_atomically(path, file.getvalue(), continues=_is_difference)
    except FileError as error:
        return str(error)
    return f"{path} shows the saved picture, the frame, and the difference in white"
