# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The CIA's time of day: a twelve-hour clock that counts the mains, with an alarm and a latch.

A time is its four registers in one number, tenths in the low byte. Each digit is a binary counter
that carries only from its last proper value, so one written too high wraps to 0 with no carry.

Not modelled: the drift of real mains. Here it is exactly 50 Hz on PAL and 60 Hz on NTSC.
"""

from emulator.board.constants import NEVER
from emulator.board.state import BIT, Layout, State
from emulator.board.timing import Timing

TENTHS, HOURS = 0, 3
TIME_BITS, POWER_ON_TIME = 0x9F7F7F0F, 0x01000000
HOUR_SHIFT, HOUR_BITS, PM = 24, 0x1F, 0x80
# Tenths, then the units and tens of seconds and of minutes. Each table has a byte for each.
DIGITS, DIGIT_SHIFTS, DIGIT_BASES, DIGIT_MASKS = (
    5,
    0x14_10_0C_08_00,
    0x06_0A_06_0A_0A,
    0x07_0F_07_0F_0F,
)
HOURS_IN_A_DAY = 24
HOURS_TO_SETTLE = 16  # an improper hour becomes a proper one within so many
DIVIDER_STATES = 6

_MAINS_HERTZ = {"pal": 50, "ntsc": 60}

_STATE = Layout(
    1,
    time=TIME_BITS,
    alarm=TIME_BITS,
    latch=TIME_BITS,
    latched=BIT,
    running=BIT,
    expects_50_hertz=BIT,
    divider=DIVIDER_STATES - 1,
    since=NEVER,
)


class TimeOfDay:
    """It showed `time` at the cycle `since`, and next reaches the alarm at `alarm_at`, or NEVER."""

    def __init__(self, timing: Timing) -> None:
        self.cycles_per_second = timing.cycles_per_second
        self.mains_hertz = _MAINS_HERTZ[timing.name]
        self.time = POWER_ON_TIME
        self.alarm = 0
        self.latch = 0
        self.latched = False
        self.running = False
        self.expects_50_hertz = False
        self.divider = 0  # mains pulses since the last tenth
        self.since = 0
        self.alarm_at = NEVER

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self._find_alarm()

    def load_first_version(self, written: int) -> None:
        """The registers only held what was written, so the clock stands at that."""
        self.time = written & TIME_BITS or POWER_ON_TIME
        self.alarm = self.latch = self.divider = self.since = 0
        self.latched = self.running = self.expects_50_hertz = False
        self._find_alarm()

    def peek(self, register: int, now: int) -> int:
        time = self.latch if self.latched else self._time_at(now)
        return time >> 8 * register & 0xFF

    def read(self, register: int, now: int) -> int:
        """Reading the hours freezes what all four registers show, until the tenths are read."""
        value = self.peek(register, now)
        if register == HOURS and not self.latched:
            self.latch = self._time_at(now)
            self.latched = True
        elif register == TENTHS:
            self.latch = 0
            self.latched = False
        return value

    def holds_until(self, register: int, now: int) -> int:
        if register == (TENTHS if self.latched else HOURS):  # a read moves the latch
            return now
        return self._cycle_of(self._pulses_by(now) + 1)

    def write(self, register: int, value: int, to_alarm: bool, now: int) -> bool:
        """Return whether this write made the time and the alarm equal."""
        self._catch_up(now)
        differed = self.time != self.alarm
        if to_alarm:
            self.alarm = _with_register(self.alarm, register, value)
        else:
            if register == HOURS:
                self.running = False
                if value & HOUR_BITS == 0x12:  # reaching twelve flips AM and PM, even by a write
                    value ^= PM
            elif register == TENTHS and not self.running:
                self.running = True
                self.divider = 0
            self.time = _with_register(self.time, register, value)
        self._find_alarm()
        return differed and self.time == self.alarm

    def expect_50_hertz(self, expected: bool, now: int) -> None:
        if expected != self.expects_50_hertz:
            self._catch_up(now)
            self.expects_50_hertz = expected
            self._find_alarm()

    def pass_alarm(self, now: int) -> None:
        """Move `alarm_at` on to the first alarm after this cycle."""
        self._catch_up(now)
        self._find_alarm()

    def _catch_up(self, now: int) -> None:
        if self.running and now > self.since:
            self.time = self._time_at(now)
            pulses = self._pulses_by(now) - self._pulses_by(self.since)
            if pulses < self._pulses_to_first_tenth():
                self.divider = (self.divider + pulses) % DIVIDER_STATES
            else:
                self.divider = (pulses - self._pulses_to_first_tenth()) % self._pulses_per_tenth()
        self.since = now

    def _time_at(self, now: int) -> int:
        if not self.running:
            return self.time
        pulses = self._pulses_by(now) - self._pulses_by(self.since) - self._pulses_to_first_tenth()
        return (
            self.time if pulses < 0 else _later(self.time, 1 + pulses // self._pulses_per_tenth())
        )

    def _find_alarm(self) -> None:
        tenths = _tenths_until(self.time, self.alarm) if self.running else NEVER
        if tenths == NEVER:
            self.alarm_at = NEVER
            return
        pulse = self._pulses_by(self.since) + self._pulses_to_first_tenth()
        pulse += (tenths - 1) * self._pulses_per_tenth()
        self.alarm_at = min(self._cycle_of(pulse), NEVER)

    def _pulses_per_tenth(self) -> int:
        return 5 if self.expects_50_hertz else 6

    def _pulses_to_first_tenth(self) -> int:
        """A divider that is already past its mark goes all the way round."""
        return (DIVIDER_STATES + self._pulses_per_tenth() - 1 - self.divider) % DIVIDER_STATES + 1

    # These two take whole seconds out first, so that no product overflows.

    def _pulses_by(self, now: int) -> int:
        seconds, rest = now // self.cycles_per_second, now % self.cycles_per_second
        return seconds * self.mains_hertz + rest * self.mains_hertz // self.cycles_per_second

    def _cycle_of(self, pulse: int) -> int:
        seconds, rest = pulse // self.mains_hertz, pulse % self.mains_hertz
        rounded_up = (rest * self.cycles_per_second + self.mains_hertz - 1) // self.mains_hertz
        return seconds * self.cycles_per_second + rounded_up


def _with_register(time: int, register: int, value: int) -> int:
    return (time ^ ((time >> 8 * register ^ value) & 0xFF) << 8 * register) & TIME_BITS


def _later(time: int, tenths: int) -> int:
    carry = tenths
    for digit in range(DIGITS):
        shift, base = _entry(DIGIT_SHIFTS, digit), _entry(DIGIT_BASES, digit)
        mask = _entry(DIGIT_MASKS, digit)
        old = time >> shift & mask
        total = carry + (old if old < base else old - mask - 1)
        if total < base:
            return time ^ (old ^ total & mask) << shift
        time ^= (old ^ total % base) << shift
        carry = total // base
    if carry > HOURS_TO_SETTLE:
        carry = HOURS_TO_SETTLE + (carry - HOURS_TO_SETTLE) % HOURS_IN_A_DAY
    hours = time >> HOUR_SHIFT
    for _ in range(carry):
        hours = _next_hour(hours)
    return _with_register(time, HOURS, hours)


def _next_hour(hours: int) -> int:
    if hours & HOUR_BITS == 0x09:
        return hours & PM | 0x10
    if hours & HOUR_BITS == 0x11:
        return ~hours & PM | 0x12
    if hours & HOUR_BITS == 0x12:
        return hours & PM | 0x01
    return hours & 0xF0 | hours + 1 & 0x0F


def _tenths_until(time: int, alarm: int) -> int:
    """Match each digit in turn from the lowest, in strides that leave the lower ones alone."""
    tenths = stride = 1
    for digit in range(DIGITS):
        bits = _entry(DIGIT_MASKS, digit) << _entry(DIGIT_SHIFTS, digit)
        for _ in range(_entry(DIGIT_MASKS, digit)):
            if not (_later(time, tenths) ^ alarm) & bits:
                break
            tenths += stride
        stride *= _entry(DIGIT_BASES, digit)
    for _ in range(HOURS_TO_SETTLE + HOURS_IN_A_DAY):
        if _later(time, tenths) == alarm:
            return tenths
        tenths += stride
    return NEVER


def _entry(table: int, digit: int) -> int:
    return table >> 8 * digit & 0xFF
