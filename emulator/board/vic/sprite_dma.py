# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""When each sprite's data is fetched, and from where. A set of sprites has a bit for each."""

from functools import cache

import cython

from emulator.board.constants import AS_SPRITE
from emulator.board.state import BIT, BYTE, Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.line import (
    ADVANCE_CYCLE,
    CRUNCH_CYCLE,
    IDLE_ADDRESS,
    SHOW_CYCLE,
    TOGGLE_CYCLE,
    WARNING,
)
from emulator.board.vic.memory import VideoMemory
from emulator.board.vic.octets import LOWEST_BIT
from emulator.board.vic.registers import MEMORY_SETUP, SPRITE_ENABLE, SPRITE_TALL

if not cython.compiled:
    from emulator.board.vic.octets import copy, get, put

POINTERS = 0x3F8
THIRD = 43  # modulo 64, for a crunch can make the counter miss 63 and go round again

_STATE = Layout(1, ("mc", "mc_base", "rows"), fetching=BYTE, showing=BYTE, advancing=BYTE, late=BIT)


def _find_bus_runs(wanting_bus: bytes, length: int) -> bytes:
    """At 128 times each set of sprites plus a cycle: for how long they leave BA as it then is."""
    runs = bytearray(256 << 7)
    for sprites in range(1, 256):
        run, was_low = 0, False
        for step in range(2 * length, 0, -1):  # twice, for a run goes on into the next line
            low = wanting_bus[(step - 1) % length + 1] & sprites != 0
            run, was_low = run + 1 if low == was_low else 1, low
            if step <= length + 1:
                runs[sprites << 7 | step] = run
    return bytes(runs)


_bus_runs = cache(_find_bus_runs)


class SpriteDma:
    """`rows` has the last three bytes of each. `advancing` is the expansion flip-flops."""

    def __init__(self, registers: bytearray, memory: VideoMemory, timing: Timing) -> None:
        self.registers, self.memory = registers, memory
        self.mc, self.mc_base, self.rows = bytearray(8), bytearray(8), bytearray(8 * 3)
        self.fetching = self.showing = 0
        self.advancing = 0xFF
        self.late = False  # sprite 0 began too late for BA to have stopped the CPU
        self.note_positions()

        length, first = timing.cycles_per_line, timing.first_sprite_cycle
        self.cycles_per_line, self.start_cycle = length, first - WARNING
        slots = [(first + 2 * sprite - 1) % length + 1 for sprite in range(8)]
        self.slots, self.second_slots = slots, [slot % length + 1 for slot in slots]
        # By cycle: the sprites that would hold BA low, and those whose fetch is over.
        self.wanting_bus, self.fetched_by = [0] * 67, [0] * 67
        for sprite, slot in enumerate(slots):
            for cycle in range(slot - WARNING, slot + 2):
                self.wanting_bus[(cycle - 1) % length + 1] |= 1 << sprite
            for cycle in range(slot % length + 1, length + 1):
                self.fetched_by[cycle] |= 1 << sprite
        self.wanting_bus[length + 1] = self.wanting_bus[1]
        self.bus_runs = _bus_runs(bytes([self.wanting_bus[at] for at in range(67)]), length)

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self.note_positions()

    def note_positions(self) -> None:
        self.starting_on = [0] * 256  # by Y
        for sprite in range(8):
            self.move(sprite, 0, self.registers[2 * sprite + 1])

    def move(self, sprite: int, old_y: int, y: int) -> None:
        self.starting_on[old_y] &= ~(1 << sprite)
        self.starting_on[y] |= 1 << sprite

    def starting(self, line: int) -> int:
        return self.starting_on[line & 0xFF] & self.registers[SPRITE_ENABLE]

    def lines_to_start(self, line: int) -> int:
        """Until the low byte of the raster counter meets an idle sprite that is on. At most 256."""
        lines, others = 256, (~self.registers[SPRITE_ENABLE] | self.fetching) << 8
        for sprite in range(8):  # all of them, for the host would guess wrong where to stop
            ahead = self.registers[2 * sprite + 1] - line & 0xFF
            lines = min(lines, ahead | others >> sprite & 256)
        return lines

    def lines_left(self, sprite: int) -> int:
        """From the end of a line: how many lines later the sprite's fetches end."""
        rows = (63 - self.mc_base[sprite]) * THIRD & 63
        if not self.registers[SPRITE_TALL] >> sprite & 1:
            return max(rows, 1)
        return max(2 * rows - (self.advancing >> sprite & 1), 1)

    def steady_rows(self) -> int:
        """For how many lines each sprite that is being fetched will just advance by a row."""
        if self.fetching & (self.registers[SPRITE_TALL] | ~self.advancing):
            return 0
        furthest = 0
        for sprite in range(8):
            furthest = max(furthest, self.mc_base[sprite] & -(self.fetching >> sprite & 1))
        return (63 - furthest) // 3 - 1

    def pass_rows(self, count: int) -> None:
        """From the start of one such line to the end of the last."""
        sprites = self.fetching
        while sprites:
            sprite = LOWEST_BIT[sprites]
            sprites &= sprites - 1
            self.mc_base[sprite] += 3 * count
            if self.memory.noting:
                self.memory.note(self._pointer_address(sprite), 1, AS_SPRITE)
                self.memory.note(self.pointer(sprite) << 6 | self.mc[sprite], 3 * count, AS_SPRITE)
        put(self.mc, 0, get(self.mc_base, 0))
        self.fetch(SHOW_CYCLE, self.cycles_per_line)

    def run(self, line: int, first: int, last: int) -> None:
        """Do these cycles of a line, all but the fetches with which it opens."""
        if first <= ADVANCE_CYCLE <= last and self.fetching:
            self._advance()
        if last < self.start_cycle:
            return
        starting = self.starting(line)
        if starting & ~self.fetching and first <= self.start_cycle + 1:
            self._start(starting & ~self.fetching, max(first, self.start_cycle))
        if first <= TOGGLE_CYCLE <= last:
            self.advancing ^= self.fetching & self.registers[SPRITE_TALL]
        if first <= SHOW_CYCLE <= last:
            self.showing = (self.showing | starting) & self.fetching
            put(self.mc, 0, get(self.mc_base, 0))
        if last >= SHOW_CYCLE:
            self.fetch(max(first, SHOW_CYCLE), last)

    def stop_expanding(self, sprites: int, cycle: int) -> None:
        """In one cycle, this mixes the two counters: the sprite crunch."""
        for sprite in range(8):
            if cycle == CRUNCH_CYCLE and (sprites & ~self.advancing) >> sprite & 1:
                mc, base = self.mc[sprite], self.mc_base[sprite]
                self.mc[sprite] = 0x2A & mc & base | 0x15 & (mc | base)
        self.advancing |= sprites

    def pointer(self, sprite: int) -> int:
        return self.memory.read(self._pointer_address(sprite))

    def _pointer_address(self, sprite: int) -> int:
        return (self.registers[MEMORY_SETUP] & 0xF0) << 6 | POINTERS | sprite

    def row(self, sprite: int) -> int:
        rows, at = self.rows, 3 * sprite
        return rows[at] << 16 | rows[at + 1] << 8 | rows[at + 2]

    def idle_row(self) -> int:
        """What a sprite is given in its cycles while it is not being fetched."""
        return 0xFF00FF | self.memory.read(IDLE_ADDRESS) << 8

    def _start(self, sprites: int, cycle: int) -> None:
        self.fetching |= sprites
        self.advancing |= sprites
        self.late |= sprites & 1 == 1 and cycle > self.start_cycle
        for sprite in range(8):
            if sprites >> sprite & 1:
                self.mc_base[sprite] = 0

    def _advance(self) -> None:
        sprites, mc, mc_base = self.fetching & self.advancing, self.mc, self.mc_base
        while sprites:
            sprite = LOWEST_BIT[sprites]
            sprites &= sprites - 1
            mc_base[sprite] = mc[sprite]
            if mc[sprite] == 63:
                self.fetching &= ~(1 << sprite)

    def fetch(self, first: int, last: int) -> None:
        sprites = self.fetching & self.fetched_by[last] & ~self.fetched_by[first - 1]
        if not sprites:
            return
        mc, rows, first_pointer = self.mc, self.rows, self._pointer_address(0)
        pointers = self.memory.quarters[first_pointer >> 12]
        left = sprites
        while left:
            sprite = LOWEST_BIT[left]
            left &= left - 1
            block, at = pointers[first_pointer & 0xFFF | sprite] << 6, mc[sprite] & 63
            source, start = self.memory.quarters[block >> 12], block & 0xFFF
            if at < 62:
                copy(rows, 3 * sprite, source, start + at, 3)
            else:
                for byte in range(3):
                    rows[3 * sprite + byte] = source[start + (at + byte & 63)]
            mc[sprite] = at + 3 & 63
            if self.memory.noting:
                self.memory.note(first_pointer | sprite, 1, AS_SPRITE)
                self.memory.note(block | at, min(3, 64 - at), AS_SPRITE)
        if sprites & 1 and self.late:
            rows[0], self.late = 0xFF, False
