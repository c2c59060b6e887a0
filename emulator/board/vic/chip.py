# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The VIC as the board sees it: its registers, and the pixel at which a write to each takes hold.

Not modelled: the later 8565 and its grey dots, the first NTSC chip, the crashes that delaying a
badline causes in some machines, and the RAM beneath the processor port.
"""

from emulator.board.constants import NEVER
from emulator.board.state import Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.beam import Beam
from emulator.board.vic.forecast import Forecast
from emulator.board.vic.interrupts import Interrupts
from emulator.board.vic.line import AT_ANY_TIME, ON_BADLINES
from emulator.board.vic.memory import VideoMemory
from emulator.board.vic.raster import Raster
from emulator.board.vic.registers import (
    BACKGROUND_COLLISIONS,
    BACKGROUND_FLAG,
    BMM,
    BORDER_COLOUR,
    CONTROL_1,
    CONTROL_2,
    ECM,
    INTERRUPT_ENABLE,
    INTERRUPT_FLAGS,
    MCM,
    MEMORY_SETUP,
    PEN_X,
    PEN_Y,
    RASTER,
    RASTER_BIT_8,
    REGISTER_COUNT,
    SPRITE_BEHIND,
    SPRITE_COLLISIONS,
    SPRITE_COLOUR,
    SPRITE_ENABLE,
    SPRITE_FLAG,
    SPRITE_MULTICOLOUR,
    SPRITE_TALL,
    SPRITE_WIDE,
    SPRITE_X_HIGH,
    UNUSED_BITS,
)
from emulator.board.vic.sprite_dma import SpriteDma
from emulator.board.vic.stalls import cycles_low, next_badline, next_sprite

FRAMES_TO_SETTLE = 2  # after these with no change, every frame is like the last
FRAMES_WATCHED = 64  # RAM that the VIC has turned away from stays flagged for at most this long

_STATE = Layout(2, ("registers",), ("interrupts", "dma", "beam", "raster"))


class Vic:
    """`stall_at` is the next cycle in which it may want the bus.

    Unless a register changes, it fetches no codes before `codes_due`, and no sprite before
    `sprites_due`. Both only spare it from catching up, and 0 is always safe.
    """

    def __init__(self, memory: VideoMemory, timing: Timing) -> None:
        self.memory = memory
        self.frame = timing.cycles_per_frame
        self.registers = bytearray(64)
        self.interrupts = Interrupts(self.registers, timing)
        self.dma = SpriteDma(self.registers, memory, timing)
        self.beam = Beam(self.registers, self.dma, timing)
        self.raster = Raster(self.registers, memory, self.dma, self.beam, timing)
        self.forecast = Forecast(self.registers, self.dma, self.raster)
        self.stall_at = NEVER
        self.watched_until = self.codes_due = self.sprites_due = 0

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        if state.get("version") == 1:  # it had only the raster interrupt
            state = state | {"interrupts": state}
        _STATE.load(self, state)
        self.dma.note_positions()
        self._take_mode()

    def _take_mode(self) -> None:
        graphics, registers = self.beam.graphics, self.registers
        graphics.mode = registers[CONTROL_1] & (ECM | BMM) | registers[CONTROL_2] & MCM
        graphics.in_pairs = registers[CONTROL_2] & MCM != 0

    def resume(self, now: int) -> None:
        """Look ahead afresh, as after `load` once its memory is in place."""
        if self.raster.done > now + 1:
            self.raster.jump_to(now)
        self.watched_until = self.codes_due = self.sprites_due = 0
        self.catch_up(now)
        self.watch_memory()
        self._find_next_stall()

    def film(self, on: bool, now: int) -> None:
        self.catch_up(now)
        self.beam.film(on)
        self.watch_memory()

    # Time

    def catch_up(self, now: int) -> None:
        raster = self.raster
        if now - raster.done > (FRAMES_TO_SETTLE + 2) * self.frame:
            self._run_to(raster.done + FRAMES_TO_SETTLE * self.frame)
            raster.done += ((now - raster.done) // self.frame - 1) * self.frame
        if self.registers[INTERRUPT_ENABLE] & (SPRITE_FLAG | BACKGROUND_FLAG):
            self._run_to(now)
        raster.run_to(now)
        if now >= self.watched_until:
            self.watched_until = now + FRAMES_WATCHED * self.frame
            self.memory.watch_nothing()
            self.watch_memory()

    def catch_up_on_codes(self, now: int) -> None:
        """Before a write to the screen or its colours."""
        if now >= self.codes_due:
            self.catch_up(now)
            self.codes_due = next_badline(self.raster)

    def _catch_up_on_sprites(self, now: int) -> None:
        """Before a change that only matters where there is a sprite."""
        if now >= self.sprites_due:
            self.catch_up(now)
            self.sprites_due = self._next_sprites()

    def _run_to(self, now: int) -> None:
        """A collision that would interrupt is looked for in every cycle that might have one."""
        raster = self.raster
        while raster.done < now and self._awaits_collision():
            raster.run_to(min(now, self.next_collision()))
            self._take_collisions(raster.done)
        raster.run_to(now)

    def next_collision(self) -> int:
        """No collision interrupts before this cycle."""
        if not self._awaits_collision():
            return NEVER
        if self.dma.fetching or self.beam.sprites.busy():
            return self.raster.done + 1
        return next_sprite(self.raster)

    def _awaits_collision(self) -> bool:
        enabled = self.registers[INTERRUPT_ENABLE] & ~self.interrupts.flags
        if not enabled & (SPRITE_FLAG | BACKGROUND_FLAG):
            return False
        possible = 0 if self.beam.sprites.with_sprites else SPRITE_FLAG
        possible |= 0 if self.beam.sprites.with_background else BACKGROUND_FLAG
        return enabled & (possible | self.beam.sprites.raised) != 0

    def _flags_sure_until(self) -> int:
        """No collision sets an interrupt flag before this cycle."""
        if self.beam.sprites.raised:
            return 0
        if self.beam.sprites.with_sprites and self.beam.sprites.with_background:
            return NEVER
        return self._next_sprites()

    def _next_sprites(self) -> int:
        return 0 if self.dma.fetching or self.beam.sprites.busy() else next_sprite(self.raster)

    def _take_collisions(self, now: int) -> None:
        self.beam.draw_to(8 * (self.raster.cycle - 1))
        if self.beam.sprites.raised:
            self.interrupts.set_flags(self.beam.sprites.raised, now)
            self.beam.sprites.raised = 0

    def hold_bus(self, cycle: int, cpu_byte: int) -> int:
        """The CPU wants to read in this cycle. Gives the one in which it can.

        After a change, the raster is run through that line's stalls. Later ones are forecast.
        """
        while not self.forecast.known:
            line_ends = self.raster.done - self.raster.cycle + self.raster.cycles_per_line
            if cycle > line_ends:
                self.catch_up(line_ends)
                self.forecast.begin()
                break
            self.raster.cpu_byte = cpu_byte
            self.catch_up(cycle)
            low = cycles_low(self.raster)
            if not low:
                self._find_next_stall()
                return cycle
            cycle += low
        cycle = self.forecast.free_from(cycle)
        self.stall_at = self.forecast.low_from
        return cycle

    def _find_next_stall(self) -> None:
        self.forecast.known = False
        self.codes_due, self.sprites_due = next_badline(self.raster), next_sprite(self.raster)
        self.stall_at = min(self.codes_due, self.sprites_due)
        if self.dma.fetching or self.beam.sprites.busy():
            self.sprites_due = 0

    # Memory

    def choose_bank(self, bank: int, now: int) -> None:
        if bank << 14 != self.memory.base:
            self.catch_up(now)
            self.memory.choose_bank(bank)
            self.raster.changed_on = self.raster.line
            self.watch_memory()

    def watch_memory(self) -> None:
        """Patterns matter only to a picture or a collision."""
        memory, setup = self.memory, self.registers[MEMORY_SETUP]
        memory.watch((setup & 0xF0) << 6, 0x400, ON_BADLINES)
        memory.watch((setup & 0xF0) << 6 | 0x3C0, 64, AT_ANY_TIME)  # with the sprites' pointers
        sprites = self.registers[SPRITE_ENABLE] | self.dma.fetching | self.beam.sprites.busy()
        if not sprites and not self.beam.filming:
            return
        if (self.registers[CONTROL_1] | self.raster.last_control) & BMM:
            memory.watch((setup & 0x08) << 10, 0x1000, AT_ANY_TIME)
            memory.watch((setup & 0x08) << 10 | 0x1000, 0x1000, AT_ANY_TIME)
        memory.watch((setup & 0x0E) << 10, 0x800, AT_ANY_TIME)
        memory.watch(0x39C0, 64, AT_ANY_TIME)  # the two bytes of the idle state
        memory.watch(0x3FC0, 64, AT_ANY_TIME)
        for sprite in range(8):
            if sprites >> sprite & 1:
                memory.watch(self.dma.pointer(sprite) << 6, 64, AT_ANY_TIME)

    def before_write(self, address: int, now: int) -> None:
        uses = self.memory.uses(address)
        if uses & ON_BADLINES:
            self.catch_up_on_codes(now)
        if uses != ON_BADLINES and (self.beam.filming or self.beam.row):
            self.catch_up(now)
        elif uses != ON_BADLINES:
            self._catch_up_on_sprites(now)

    def note_write(self, address: int) -> None:
        """After a write to RAM that it watches, which may be a sprite's pointer."""
        sprites = self.registers[SPRITE_ENABLE] | self.dma.fetching
        if address & 0x3F8 == 0x3F8 and sprites >> (address & 7) & 1:
            self.memory.watch(self.dma.pointer(address & 7) << 6, 64, AT_ANY_TIME)

    def last_fetch(self, now: int) -> int:
        self.catch_up(now)
        return self.raster.last_fetch()

    # Registers

    def read(self, register: int, now: int, side_effects: bool) -> int:
        if register == RASTER:
            return self.interrupts.line(now) & 0xFF
        if register == CONTROL_1:
            bit_8 = self.interrupts.line(now) >> 1 & RASTER_BIT_8
            return self.registers[register] & ~RASTER_BIT_8 | bit_8
        if register in (PEN_X, PEN_Y):
            self.interrupts.latch_pen(now)
            return self.interrupts.pen_x if register == PEN_X else self.interrupts.pen_y
        if register == INTERRUPT_FLAGS:
            if now >= self._flags_sure_until():
                self.catch_up(now)
                self._take_collisions(now)
            return self.interrupts.read(now) | UNUSED_BITS[register]
        if register in (SPRITE_COLLISIONS, BACKGROUND_COLLISIONS):
            return self._read_collisions(register == SPRITE_COLLISIONS, now, side_effects)
        return self.registers[register] | UNUSED_BITS[register]

    def holds_until(self, register: int, now: int) -> int:
        """Reads from `now` until this cycle give one value, and change nothing."""
        if register == RASTER:
            return self.interrupts.next_line(now)
        if register == CONTROL_1:
            return self.interrupts.next_bit_8(now)
        if register == INTERRUPT_FLAGS:
            return min(self.interrupts.next_change(now), self._flags_sure_until())
        return (
            now if register in (PEN_X, PEN_Y, SPRITE_COLLISIONS, BACKGROUND_COLLISIONS) else NEVER
        )

    def _read_collisions(self, of_sprites: bool, now: int, clear: bool) -> int:
        """The register is cleared a cycle later, so that cycle's collisions are lost."""
        self.catch_up(now)
        self._take_collisions(now)
        sprites = self.beam.sprites
        value = sprites.with_sprites if of_sprites else sprites.with_background
        if clear:
            self.beam.draw_to(8 * self.raster.cycle)
            sprites.raised &= ~(SPRITE_FLAG if of_sprites else BACKGROUND_FLAG)
            if of_sprites:
                sprites.with_sprites = 0
            else:
                sprites.with_background = 0
        return value

    def write(self, register: int, value: int, now: int) -> None:
        old = self.registers[register]
        if register in (INTERRUPT_FLAGS, INTERRUPT_ENABLE):
            collisions = (value | self.registers[INTERRUPT_ENABLE]) & (
                SPRITE_FLAG | BACKGROUND_FLAG
            )
            if register == INTERRUPT_ENABLE or (collisions and now >= self._flags_sure_until()):
                self.catch_up(now)
                self._take_collisions(now)
            if register == INTERRUPT_ENABLE:
                self.registers[register] = value
            self.interrupts.acknowledge(value if register == INTERRUPT_FLAGS else 0, now)
        elif value == old or register >= REGISTER_COUNT:
            pass
        elif register >= BORDER_COLOUR:
            self._write_colour(register, value, now)
        elif register == RASTER or (register == CONTROL_1 and old ^ value == RASTER_BIT_8):
            wanted_line = self.interrupts.wanted_line()
            self.registers[register] = value
            self.interrupts.compare_anew(wanted_line, now)
        elif register <= SPRITE_X_HIGH and not register & 1:
            self._catch_up_on_sprites(now)
            self._draw_up_to_change(register, old, value)
            self.registers[register] = value
        elif register not in (PEN_X, PEN_Y, SPRITE_COLLISIONS, BACKGROUND_COLLISIONS):
            self.catch_up(now)
            wanted_line = self.interrupts.wanted_line()
            self._draw_up_to_change(register, old, value)
            self.registers[register] = value
            if register == CONTROL_1:
                self.interrupts.compare_anew(wanted_line, now)
            if register in (CONTROL_1, SPRITE_ENABLE, MEMORY_SETUP):
                self.raster.changed_on = self.raster.line
                if register != CONTROL_1 or value & ~old & BMM:
                    self.watch_memory()
            if register < SPRITE_X_HIGH or register in (CONTROL_1, SPRITE_ENABLE, SPRITE_TALL):
                self._find_next_stall()

    def _write_colour(self, register: int, value: int, now: int) -> None:
        """Colours are looked up last, so a new one reaches pixels that are already on their way."""
        if self.beam.filming:
            self.catch_up(now)
            if register < SPRITE_COLOUR or self._may_show(1 << register - SPRITE_COLOUR):
                self.beam.draw_to(8 * self.raster.cycle - 7)
                self.beam.draw_border_to(8 * self.raster.cycle - 7)
        self.registers[register] = value

    def _may_show(self, sprites: int) -> bool:
        """Whether any of them is in this line. If not, a change to them need not split it."""
        return sprites & (self.beam.sprites.busy() | self.dma.fetching) != 0

    def _draw_up_to_change(self, register: int, old: int, value: int) -> None:
        beam, graphics, x = self.beam, self.beam.graphics, 8 * (self.raster.cycle - 1)
        if register < SPRITE_X_HIGH and register & 1:
            self.dma.move(register >> 1, old, value)
        elif register <= SPRITE_X_HIGH:
            if self._may_show(old ^ value if register == SPRITE_X_HIGH else 1 << (register >> 1)):
                beam.draw_to(x + 8)
            beam.plain.placed = False
        elif register == SPRITE_TALL:
            self.dma.stop_expanding(old & ~value, self.raster.cycle)
        elif register in (SPRITE_BEHIND, SPRITE_WIDE):
            if self._may_show(old ^ value):
                beam.draw_to(x + 6)
            beam.plain.placed = False
        elif register == SPRITE_MULTICOLOUR:
            if self._may_show(old ^ value):
                beam.draw_to(x + 7)
            beam.sprites.change_multicolour(old ^ value)
        elif register == CONTROL_1 and (old ^ value) & (ECM | BMM):  # they rise before they fall
            beam.draw_to(x + 4)
            graphics.mode |= value & (ECM | BMM)
            beam.draw_to(x + 6)
            graphics.mode &= value | MCM
        elif register == CONTROL_2 and (old ^ value) & MCM:
            beam.draw_to(x + 4)
            graphics.mode ^= MCM
            beam.draw_to(x + 7)
            graphics.in_pairs = value & MCM != 0
            graphics.first_of_pair &= not graphics.in_pairs
