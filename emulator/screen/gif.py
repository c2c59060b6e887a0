"""An animated GIF, compressed as its pictures come."""

from emulator.screen.picture import Pixels, as_image

MOST_BYTES = 64 << 20

# A GIF counts in hundredths of a second, and viewers slow down any picture shorter than two.
_TICKS_PER_SECOND = 50
_MOST_TICKS = 0xFFFF // 2  # for one picture
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class Gif:
    """Holds the file and two pictures. Once the file has `MOST_BYTES`, it takes no more."""

    def __init__(self) -> None:
        self.seconds = 0.0  # when the last picture that it took came
        self._data = bytearray()
        self._written: Pixels | None = None
        self._waiting: Pixels | None = None  # for the next picture, which says how long it lasts
        self._tick = 0

    @property
    def full(self) -> bool:
        return len(self._data) >= MOST_BYTES

    def add(self, pixels: Pixels, seconds: float) -> None:
        """Show a picture from that time on. The first is shown from the start."""
        if self.full:
            return
        if self._waiting is not None and (pixels != self._waiting).any():
            self._write_until(seconds)
        self._waiting, self.seconds = pixels, seconds

    def finish(self, seconds: float) -> bytes:
        self._write_until(seconds)
        return bytes(self._data + _TRAILER)

    def _write_until(self, seconds: float) -> None:
        tick = int(seconds * _TICKS_PER_SECOND)
        while self._waiting is not None and self._tick < tick:
            ticks = min(tick - self._tick, _MOST_TICKS)
            self._write(self._waiting, ticks)
            self._tick += ticks

    def _write(self, pixels: Pixels, ticks: int) -> None:
        """Only the rectangle that has changed."""
        from PIL.GifImagePlugin import getdata, getheader

        image, corner = as_image(pixels), (0, 0)
        if self._written is None:
            header, _ = getheader(image, info={"loop": 0})
            self._data += b"".join(header)
        else:
            box = as_image(pixels ^ self._written).getbbox() or (0, 0, 1, 1)
            image, corner = image.crop(box), box[:2]
        milliseconds = ticks * 1000 // _TICKS_PER_SECOND
        blocks = getdata(image, corner, duration=milliseconds, disposal=_LEAVE_IN_PLACE)
        self._data += b"".join(blocks)
        self._written = pixels
