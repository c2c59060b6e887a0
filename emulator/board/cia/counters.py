# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The parts of the CIA that count cycles: both timers and the serial port, wired together.

`_step` says what a cycle does. `_skip` does the same for a steady stretch in closed form.

Not modelled: CNT as a gate. The pin reads high, so timer B counts every underflow of timer A.
"""

from emulator.board.cia.serial import SerialPort
from emulator.board.cia.timer import Timer
from emulator.board.constants import NEVER
from emulator.board.state import Layout, State, field, number

TIMER_A_FLAG, TIMER_B_FLAG, SERIAL_FLAG, ALL_FLAGS = 0x01, 0x02, 0x08, 0x1F
_A_SOURCE_BITS, _B_SOURCE_BITS = 0x20, 0x60

_STATE = Layout(1, parts=("timer_a", "timer_b", "serial"), flags=ALL_FLAGS, now=NEVER)


class Counters:
    """They have run through the cycle `now`. `flags` are those of the interrupt register."""

    def __init__(self) -> None:
        self.timer_a = Timer(_A_SOURCE_BITS)
        self.timer_b = Timer(_B_SOURCE_BITS)
        self.serial = SerialPort()
        self.flags = 0
        self.now = 0

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)

    def load_first_version(self, chip: State) -> None:
        timer_a, timer_b = field(chip, "timer_a", dict), field(chip, "timer_b", dict)
        self.now = max(number(timer_a, "since", NEVER), number(timer_b, "since", NEVER))
        self.flags = number(chip, "flags", ALL_FLAGS)
        if self.timer_a.load_first_version(timer_a, self.now):
            self.flags |= TIMER_A_FLAG
        if self.timer_b.load_first_version(timer_b, self.now):
            self.flags |= TIMER_B_FLAG
        self.serial.copy(SerialPort())

    def copy(self, other: "Counters") -> None:
        self.timer_a.copy(other.timer_a)
        self.timer_b.copy(other.timer_b)
        self.serial.copy(other.serial)
        self.flags = other.flags
        self.now = other.now

    def run_to(self, now: int) -> None:
        while self.now < now:
            if self.now + 1 < now and self._is_steady():
                self._skip(min(now, self._next_shift()) - self.now - 1)
            self._step()

    def next_flag(self, wanted: int, spare: "Counters") -> int:
        """The first coming cycle in which a wanted flag is up, or NEVER. `spare` is used up."""
        if self.flags & wanted:
            return self.now + 1
        if self._is_steady() and not (wanted & SERIAL_FLAG and self._next_shift() != NEVER):
            return self._next_underflow(wanted)
        spare.copy(self)
        return spare._run_to_flag(wanted)

    def calm_until(self) -> int:
        """Before this cycle, the timers only count down."""
        if not self._is_steady() or self._next_shift() != NEVER:
            return self.now
        return self._next_underflow(TIMER_A_FLAG | TIMER_B_FLAG)

    def _run_to_flag(self, wanted: int) -> int:
        while not self.flags & wanted:
            if not self._is_steady():
                self._step()
            elif wanted & SERIAL_FLAG and self._next_shift() != NEVER:
                self.run_to(min(self._next_shift(), self._next_underflow(wanted)))
            else:
                return self._next_underflow(wanted)
        return min(self.now, NEVER)

    def _step(self) -> None:
        self.now += 1
        self.timer_a.step()
        self.timer_b.step()
        if self.timer_a.underflowed:
            self.flags |= TIMER_A_FLAG
            if self.timer_b.counts_timer_a():
                self.timer_b.pulse_due = True
        if self.timer_b.underflowed:
            self.flags |= TIMER_B_FLAG
        if self.serial.step(self.timer_a.underflowed):
            self.flags |= SERIAL_FLAG

    def _skip(self, cycles: int) -> None:
        if not cycles:
            return
        self.now += cycles
        underflows = self.timer_a.count(cycles if self.timer_a.pulse_due else 0)
        if underflows:
            self.flags |= TIMER_A_FLAG
        pulses = cycles if self.timer_b.pulse_due else 0
        if self.timer_b.counts_timer_a():  # each underflow reaches it a cycle late
            pulses = self.timer_b.pulse_due + underflows - self.timer_a.underflowed
            self.timer_b.pulse_due = self.timer_a.underflowed
        if self.timer_b.count(pulses):
            self.flags |= TIMER_B_FLAG

    def _is_steady(self) -> bool:
        return self.timer_a.is_steady() and self.timer_b.is_steady() and self.serial.is_steady()

    # The rest hold only while all is steady.

    def _next_shift(self) -> int:
        """The next cycle in which timer A changes something in the serial port."""
        if not self.serial.clocked:
            return self._underflow_of_a(1) if self.serial.edges_left else NEVER
        stuck = self.serial.edges_left > 0 and self._underflow_of_a(2) == self.now + 2
        return NEVER if stuck else self.now + 1

    def _next_underflow(self, wanted: int) -> int:
        due = self._underflow_of_a(1) if wanted & TIMER_A_FLAG else NEVER
        return min(due, self._underflow_of_b()) if wanted & TIMER_B_FLAG else due

    def _underflow_of_a(self, count: int) -> int:
        cycles = self.timer_a.pulses_until(count) if self.timer_a.pulse_due else NEVER
        return self.now + cycles if cycles < NEVER - self.now else NEVER

    def _underflow_of_b(self) -> int:
        pulses = self.timer_b.pulses_until(1)
        if not self.timer_b.counts_timer_a():
            return self.now + pulses if self.timer_b.pulse_due else NEVER
        pulses -= self.timer_b.pulse_due
        return min(self._underflow_of_a(pulses) + 1, NEVER) if pulses else self.now + 1
