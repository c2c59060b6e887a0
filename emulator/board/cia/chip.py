# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The CIA's sixteen registers and its interrupt line, timed as on the later 6526A and 8521.

Only a read or a write moves the chip on. Whatever else looks ahead does so on a spare copy.

Not modelled: the FLAG and PC pins, and the first 6526, whose interrupts come a cycle later.
"""

from emulator.board.cia.counters import Counters
from emulator.board.cia.time_of_day import TimeOfDay
from emulator.board.constants import NEVER
from emulator.board.state import BYTE, Layout, State, number
from emulator.board.timing import Timing

PRA, PRB, DDRA, DDRB, TA_HI, TB_HI = 0x0, 0x1, 0x2, 0x3, 0x5, 0x7
TOD_10THS, SDR, ICR, CRA, CRB = 0x8, 0xC, 0xD, 0xE, 0xF

START, PB_ON, SERIAL_OUT, TOD_50_HERTZ, SETS_ALARM = 0x01, 0x02, 0x40, 0x80, 0x80  # in CRA and CRB
ALARM_FLAG, ALL_FLAGS, SET_OR_RAISED = 0x04, 0x1F, 0x80  # in ICR
PB6, PB7 = 0x40, 0x80

ACKNOWLEDGE_CYCLES = 2  # after a read of ICR, the interrupt line stays high for this long

_STATE = Layout(
    2,
    parts=("counters", "time_of_day"),
    pra=BYTE,
    prb=BYTE,
    ddra=BYTE,
    ddrb=BYTE,
    enabled=ALL_FLAGS,
    acknowledged=BYTE,
    high_until=NEVER,
    interrupt_at=NEVER,
)


class Cia:
    """`interrupt_at` is the cycle at which the interrupt line fell or will fall, or NEVER."""

    def __init__(self, timing: Timing) -> None:
        self.pra = self.prb = self.ddra = self.ddrb = 0
        self.counters = Counters()
        self.spare = Counters()
        self.time_of_day = TimeOfDay(timing)
        self.enabled = 0
        self.acknowledged = 0  # what the last read of ICR cleared
        self.high_until = 0
        self.interrupt_at = NEVER

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        if state["version"] == 1:
            written = number(state, "unmodelled", 2**40 - 1)  # registers 8 to 12, a byte each
            self.counters.load_first_version(state)
            self.counters.serial.data = written >> 32
            self.counters.serial.is_output = self.counters.timer_a.control & SERIAL_OUT != 0
            self.time_of_day.load_first_version(written)
            self.time_of_day.expect_50_hertz(self.counters.timer_a.control & TOD_50_HERTZ != 0, 0)
            self.acknowledged = self.high_until = 0

    def b_outputs(self) -> int:
        """The lines of port B that the chip drives."""
        return self.ddrb | self._timer_lines()

    def low_b_outputs(self, now: int) -> int:
        timer_lines = self._timer_lines()
        if not timer_lines:
            return self.ddrb & ~self.prb
        self._look_ahead(now)
        high = PB6 * self.spare.timer_a.output() | PB7 * self.spare.timer_b.output()
        return self.ddrb & ~self.prb & ~timer_lines | timer_lines & ~high

    def peek(self, register: int, now: int) -> int:
        """A register's value. The ports read as they do with nothing connected."""
        if register == PRA:
            return (self.pra | ~self.ddra) & 0xFF
        if register == PRB:
            return ~self.low_b_outputs(now) & 0xFF
        if register <= DDRB:
            return self.ddra if register == DDRA else self.ddrb
        if TOD_10THS <= register < SDR:
            return self.time_of_day.peek(register - TOD_10THS, now)
        self._look_ahead(now)
        return self._shown(self.spare, register, now)

    def holds_until(self, register: int, now: int) -> int:
        """Reads from `now` until this cycle give one value, and the last does what all would."""
        if register <= DDRB:
            return now if register == PRB and self._timer_lines() else NEVER
        if TOD_10THS <= register < SDR:
            return self.time_of_day.holds_until(register - TOD_10THS, now)
        self._look_ahead(now)
        until = min(self.spare.calm_until(), self.time_of_day.alarm_at)
        if register == ICR and self._shown(self.spare, register, now):
            return now
        timer = self.spare.timer_a if register <= TA_HI else self.spare.timer_b
        if register <= TB_HI and (timer.pulse_due or timer.decrement_due):
            return min(until, now + 1 + (timer.counter & 0xFF)) if register & 1 else now
        return until

    def read(self, register: int, now: int) -> int:
        if register <= DDRB:
            return self.peek(register, now)
        if TOD_10THS <= register < SDR:
            return self.time_of_day.read(register - TOD_10THS, now)
        self._catch_up(now)
        value = self._shown(self.counters, register, now)
        if register == ICR:
            self._acknowledge(now)
        return value

    def write(self, register: int, value: int, now: int) -> None:
        if register == PRA:
            self.pra = value
        elif register == PRB:
            self.prb = value
        elif register == DDRA:
            self.ddra = value
        elif register == DDRB:
            self.ddrb = value
        else:
            self._catch_up(now)
            raised = self._is_raised(self.counters, now)  # which no write takes back
            self._write_timing(register, value, now)
            if not raised:
                self.interrupt_at = self._next_interrupt()

    def _write_timing(self, register: int, value: int, now: int) -> None:
        if register <= TA_HI:
            self.counters.timer_a.write_latch(register == TA_HI, value)
        elif register <= TB_HI:
            self.counters.timer_b.write_latch(register == TB_HI, value)
        elif register < SDR:
            to_alarm = self.counters.timer_b.control & SETS_ALARM != 0
            if self.time_of_day.write(register - TOD_10THS, value, to_alarm, now):
                self.counters.flags |= ALARM_FLAG
        elif register == SDR:
            self.counters.serial.write(value)
        elif register == CRA:
            self.counters.timer_a.write_control(value)
            self.counters.serial.control(value & SERIAL_OUT != 0, value & START != 0)
            self.time_of_day.expect_50_hertz(value & TOD_50_HERTZ != 0, now)
        elif register == CRB:
            self.counters.timer_b.write_control(value)
        elif value & SET_OR_RAISED:
            self.enabled |= value & ALL_FLAGS
        else:
            self.enabled &= ~value

    def _shown(self, counters: Counters, register: int, now: int) -> int:
        if register <= TB_HI:
            count = counters.timer_a.counter if register <= TA_HI else counters.timer_b.counter
            return count >> 8 if register & 1 else count & 0xFF
        if register == SDR:
            return counters.serial.data
        if register == ICR:
            # A real chip's flags take a cycle to clear, though those of x64sc 3.7.1 do not.
            lingering = self.acknowledged if self.high_until == now + 1 else 0
            return self._flags(counters, now) | lingering
        return counters.timer_a.control if register == CRA else counters.timer_b.control

    def _flags(self, counters: Counters, now: int) -> int:
        alarm = ALARM_FLAG if self.time_of_day.alarm_at <= now else 0
        return counters.flags | alarm | (SET_OR_RAISED if self._is_raised(counters, now) else 0)

    def _is_raised(self, counters: Counters, now: int) -> bool:
        """Whether the line is low, or would be but for a read of ICR in the cycle before."""
        if self.high_until == now + 1 and counters.flags & self.enabled:
            return True
        return self.interrupt_at <= now

    def _acknowledge(self, now: int) -> None:
        self.acknowledged = self._flags(self.counters, now)
        self.counters.flags = 0
        self.high_until = now + ACKNOWLEDGE_CYCLES
        if self.interrupt_at < self.high_until:
            self.interrupt_at = self._next_interrupt()

    def _timer_lines(self) -> int:
        line_a = PB6 if self.counters.timer_a.control & PB_ON else 0
        return line_a | PB7 if self.counters.timer_b.control & PB_ON else line_a

    def _catch_up(self, now: int) -> None:
        self.counters.run_to(now)
        if self.time_of_day.alarm_at <= now:
            self.counters.flags |= ALARM_FLAG
            self.time_of_day.pass_alarm(now)

    def _look_ahead(self, now: int) -> None:
        self.spare.copy(self.counters)
        self.spare.run_to(now)

    def _next_interrupt(self) -> int:
        if not self.enabled:
            return NEVER
        due = self.counters.next_flag(self.enabled, self.spare)
        if self.enabled & ALARM_FLAG:
            due = min(due, self.time_of_day.alarm_at)
        return min(max(due, self.high_until), NEVER)
