# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The VIC's interrupt flags, and the sources that depend on time alone: raster and light pen."""

from emulator.board.constants import NEVER
from emulator.board.state import BIT, BYTE, Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.registers import (
    BACKGROUND_FLAG,
    CONTROL_1,
    INTERRUPT_ENABLE,
    PEN_FLAG,
    RAISED,
    RASTER,
    RASTER_BIT_8,
    RASTER_FLAG,
    SPRITE_FLAG,
)

_STATE = Layout(
    2,
    match_at=NEVER,
    interrupt_at=NEVER,
    flags=BACKGROUND_FLAG | SPRITE_FLAG | PEN_FLAG,
    pen_low=BIT,
    pen_at=NEVER,
    pen_ready_at=NEVER,
    pen_x=BYTE,
    pen_y=BYTE,
)


class Interrupts:
    """`match_at` is the cycle at which the raster flag was or will be set, or NEVER.

    `interrupt_at` is the same for the interrupt line, and `flags` are those of the other sources.
    """

    def __init__(self, registers: bytearray, timing: Timing) -> None:
        self.registers = registers
        self.cycles_per_line, self.lines = timing.cycles_per_line, timing.lines_per_frame
        self.match_at = self.frame_began = 0
        self.interrupt_at = self.pen_at = NEVER  # the pen's is its next pulse
        self.flags = self.pen_ready_at = self.pen_x = self.pen_y = 0
        self.pen_low = False

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)

    def line(self, now: int) -> int:
        """The raster counter, which is a cycle late in going back to 0."""
        in_frame = self._in_frame(now)
        return in_frame // self.cycles_per_line if in_frame else self.lines - 1

    def _in_frame(self, now: int) -> int:
        """A poll asks again and again, and dividing is slow."""
        frame = self.cycles_per_line * self.lines
        if not 0 <= now - self.frame_began < frame:
            self.frame_began = now - now % frame
        return now - self.frame_began

    def next_line(self, now: int) -> int:
        """The cycle in which that counter next changes."""
        length, frame = self.cycles_per_line, self.cycles_per_line * self.lines
        if not (in_frame := self._in_frame(now)):
            return now + 1
        return now - in_frame % length + length + (in_frame >= frame - length)

    def next_bit_8(self, now: int) -> int:
        in_frame, rises = self._in_frame(now), 256 * self.cycles_per_line
        return now - in_frame + rises if 0 < in_frame < rises else self._next_frame(now)

    def next_change(self, now: int) -> int:
        """In what `read` gives, collisions aside. A pulse of the pen has to be latched first."""
        matches = self.match_at if self.match_at > now else NEVER
        return min(matches, self.interrupt_at if self.interrupt_at > now else NEVER, self.pen_at)

    def wanted_line(self) -> int:
        return (self.registers[CONTROL_1] & RASTER_BIT_8) << 1 | self.registers[RASTER]

    def read(self, now: int) -> int:
        self.latch_pen(now)
        raster = RASTER_FLAG if self.match_at <= now else 0
        return self.flags | raster | (RAISED if self.interrupt_at <= now else 0)

    def acknowledge(self, flags: int, now: int) -> None:
        self.latch_pen(now)
        self.flags &= ~flags
        if flags & RASTER_FLAG and self.match_at <= now:
            self.match_at = self._next_match(now)
        self.update(now)

    def set_flags(self, flags: int, now: int) -> None:
        self.flags |= flags
        self.update(now)

    def compare_anew(self, wanted_before: int, now: int) -> None:
        """The flag is set when the comparison becomes true, which a write can bring about."""
        if self.match_at > now and self.wanted_line() != wanted_before:
            edge = self.line(now + 1) == self.wanted_line() and self.line(now) != wanted_before
            self.match_at = now + 1 if edge else self._next_match(now + 1)
            self.update(now)

    def update(self, now: int) -> None:
        """Work out the interrupt line anew."""
        enabled, due = self.registers[INTERRUPT_ENABLE], NEVER
        if enabled & RASTER_FLAG:
            due = self.match_at
        if enabled & PEN_FLAG:
            due = min(due, self.pen_at)
        if enabled & self.flags:
            due = now
        if due > now or self.interrupt_at > now:
            self.interrupt_at = max(due, now)

    # The light pen latches the beam's place once a frame.

    def set_pen(self, low: bool, now: int) -> None:
        self.latch_pen(now)
        self.pen_low = low
        if low:
            too_late = self.line(now + 1) == self.lines - 1 and (now + 1) % self.cycles_per_line
            self.pen_at = self._next_frame(now) if too_late else max(now + 1, self.pen_ready_at)
        else:
            self.pen_at = NEVER
        self.update(now)

    def latch_pen(self, now: int) -> None:
        if self.pen_at > now:
            return
        if self._next_frame(self.pen_at) <= now and self.pen_low:
            self.pen_at = self._next_frame(now) - self.cycles_per_line * self.lines
        self.pen_x, self.pen_y = self._pen_x(self.pen_at), self.line(self.pen_at) & 0xFF
        self.pen_ready_at = self._next_frame(self.pen_at)
        self.pen_at = self.pen_ready_at if self.pen_low else NEVER
        self.flags |= PEN_FLAG

    def _pen_x(self, pulse: int) -> int:
        """Half the sprite coordinate. A pen that is low as the frame begins gives a little more."""
        x = 8 * (pulse % self.cycles_per_line) - 104
        if x < 0:
            x += min(8 * self.cycles_per_line, 512)
        elif self.cycles_per_line > 64 and x > 0x180:
            x -= 8
        return x // 2 + (5 if pulse == self._next_frame(pulse - 1) else 2)

    def _next_frame(self, now: int) -> int:
        frame = self.cycles_per_line * self.lines
        return (now - 1 + frame) // frame * frame + 1

    def _next_match(self, after: int) -> int:
        wanted, frame = self.wanted_line(), self.cycles_per_line * self.lines
        if wanted >= self.lines:
            return NEVER
        match = after // frame * frame + (wanted * self.cycles_per_line or 1)
        return match if match > after else match + frame
