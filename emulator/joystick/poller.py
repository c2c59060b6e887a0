"""Polls one reader in state after state, each time from the same fresh start.

It drives the board beneath `C64`, whose checks of every argument would cost more than the polls.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.harness.faults import EmulationError
from emulator.input.controls import ALL_KEYS
from emulator.input.switches import PACKED_SIZE, STICK_LINES, Switches
from emulator.joystick.readers import MASKS, RESULTS, Reader

MAX_POLL_CYCLES = 20_000  # about a frame

Packed = NDArray[np.uint8]  # a row of PACKED_SIZE bytes for each state

_REGISTERS = ("A", "X", "Y")
_PLACES = dict(zip(RESULTS + MASKS, (0, 8, 9, 10, 18, 19), strict=True))
_STOP_ROW_ONLY = 0x7F
_CIA1_INTERRUPTS, _DISABLE_ALL = 0xDC0D, 0x7F


@dataclass(frozen=True)
class Answers:
    """What a reader said in each of many polls, 1 = closed or unsure, and the cycles it took."""

    closed: Packed
    unsure: Packed
    cycles: list[int]


class Poller:
    """`masked` has a bit for each switch that the reader has a mask for.

    All of RAM is put back before each poll, unless the reader is known to be `self_contained`,
    changing no memory but its own, which is quicker.
    """

    def __init__(self, reader: Reader, cpu: str, *, self_contained: bool = False) -> None:
        c64 = C64(cpu)
        c64.load(reader.program)
        c64.write(_CIA1_INTERRUPTS, _DISABLE_ALL)  # a reader's CLI must not let the key scan in
        c64.read(_CIA1_INTERRUPTS)
        self.reader = reader
        self._entry = c64.address_of(reader.entry)
        self._c64, self._board = c64, c64.board
        self._matrix, self._cia = self._board.chips.matrix, self._board.chips.cia1
        self._ram = self._board.bus.ram
        own_memory = slice(reader.program.origin, reader.program.end)
        self._changeable = memoryview(self._ram)[own_memory if self_contained else slice(None)]
        self._fresh_ram = bytes(self._changeable)

        addresses = [0] * 2 * PACKED_SIZE
        self._in_registers: dict[int, int] = {}
        self._given = np.zeros(2 * PACKED_SIZE, np.uint8)
        for result, where in reader.results.items():
            place, size = _PLACES[result], 8 if result.startswith("keys") else 1
            self._given[place : place + size] = 0xFF if size == 8 else STICK_LINES
            if size == 1 and str(where).upper() in _REGISTERS and where not in c64.symbols:
                self._in_registers[place] = _REGISTERS.index(str(where).upper())
            elif (start := c64.address_of(where)) + size <= MEMORY_SIZE:
                addresses[place : place + size] = range(start, start + size)
            else:
                raise MachineInputError(f"the eight bytes of {result} would run past $FFFF")
        self._gather = itemgetter(*addresses)
        self._reported, self.masked = self._given[:PACKED_SIZE], self._given[PACKED_SIZE:]

    def judged(self, ports: int) -> Packed:
        """Only a reader with masks is expected to know that a port is not in use."""
        in_use = Switches(ALL_KEYS, *(STICK_LINES if ports & port else 0 for port in (1, 2)))
        return self._reported & (np.frombuffer(in_use.pack(), np.uint8) | self.masked)

    def steady(self, states: Sequence[Switches], ports: int) -> Answers:
        """A first poll in each state."""
        polls = bytearray()
        cycles = [self._poll(self._fresh_ram, state, ports, polls) for state in states]
        return self._answers(polls, cycles)

    def changing(self, before: Switches, after: Switches, ports: int) -> Answers:
        """A second poll in one state, with the other taking over at each of its cycles in turn."""
        self._poll(self._fresh_ram, before, ports, bytearray())
        polled_once = bytes(self._changeable)
        polls, cycles = bytearray(), []
        for delay in range(self._poll(polled_once, before, ports, bytearray())):
            self._c64.schedule(self._board.clock.now + delay, partial(self._hold, after))
            cycles.append(self._poll(polled_once, before, ports, polls))
        return self._answers(polls, cycles)

    def _hold(self, state: Switches) -> None:
        matrix = self._matrix
        matrix.keys, matrix.joy1, matrix.joy2 = state

    def _poll(self, ram: bytes, state: Switches, ports: int, polls: bytearray) -> int:
        """Add the reader's results to `polls`, and return its cycles."""
        self._changeable[:] = ram
        cia = self._cia
        cia.pra, cia.ddra, cia.ddrb = _STOP_ROW_ONLY, 0xFF, 0  # as the KERNAL leaves them
        self._hold(state)
        try:
            returned = self._c64.call(self._entry, ports, max_cycles=MAX_POLL_CYCLES)
        except EmulationError as error:
            raise EmulationError(f"with {state} held, {error}") from error
        polls.extend(self._gather(self._ram))
        for place, register in self._in_registers.items():
            polls[place - 2 * PACKED_SIZE] = (returned.a, returned.x, returned.y)[register]
        return returned.cycles

    def _answers(self, polls: bytearray, cycles: list[int]) -> Answers:
        results = np.frombuffer(polls, np.uint8).reshape(-1, 2 * PACKED_SIZE)
        closed, unsure = results[:, :PACKED_SIZE], results[:, PACKED_SIZE:]
        if self.reader.active_low:
            closed = ~closed
        return Answers(closed & self._reported, unsure & self.masked, cycles)
