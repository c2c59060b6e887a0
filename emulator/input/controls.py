"""The keyboard and the joysticks, by name."""

from emulator.board.board import Board
from emulator.errors import MachineInputError, checked
from emulator.input.keys import (
    DIRECTIONS,
    KEYS,
    RESTORE,
    SCAN_CODES,
    SHIFT_LOCK,
    direction_bits,
    key_name,
    names_of,
)

ALL_KEYS = 2 ** len(KEYS) - 1
ALL_SWITCHES = 2 ** len(DIRECTIONS) - 1


class Controls:
    """The part of a `C64` that a player touches. Everything stays held until it is released."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._matrix = board.chips.matrix
        self.has_had_input = False

    def press(self, *keys: str) -> None:
        """Hold these keys, as well as any that are held already. RESTORE raises one NMI."""
        for name in [key_name(key) for key in keys]:
            if name == RESTORE:
                self.board.chips.restore_at = self.board.clock.now
            elif name == SHIFT_LOCK:
                self._matrix.shift_lock = True
            else:
                self._matrix.keys |= 1 << SCAN_CODES[name]
        self._note_input()

    def release(self, *keys: str) -> None:
        for name in [key_name(key) for key in keys]:
            if name == SHIFT_LOCK:
                self._matrix.shift_lock = False
            elif name != RESTORE:
                self._matrix.keys &= ~(1 << SCAN_CODES[name])
        self._note_input()

    def release_all(self) -> None:
        """Let go of every key and both sticks."""
        self.set_input()

    def joystick(self, port: int, *directions: str) -> None:
        """Set a stick's whole position. With no directions it is centred."""
        setattr(self._matrix, _stick_in(port), direction_bits(directions))
        self._note_input()

    def set_input(self, keys: int = 0, joy1: int = 0, joy2: int = 0) -> None:
        """Set every switch at once: a bit for each of KEYS, and for each of DIRECTIONS."""
        matrix = self._matrix
        matrix.keys, matrix.joy1, matrix.joy2, matrix.shift_lock = (
            checked(keys, "keys", ALL_KEYS),
            checked(joy1, "joy1", ALL_SWITCHES),
            checked(joy2, "joy2", ALL_SWITCHES),
            False,
        )
        self._note_input()

    @property
    def held_keys(self) -> tuple[str, ...]:
        return names_of(self._matrix.keys, KEYS) + (SHIFT_LOCK,) * self._matrix.shift_lock

    def stick(self, port: int) -> tuple[str, ...]:
        """The directions in which a stick is held."""
        return names_of(getattr(self._matrix, _stick_in(port)), DIRECTIONS)

    @property
    def low_lines(self) -> tuple[int, int]:
        """The lines of CIA 1's port A and port B that are low now, a bit each."""
        port_b, port_a = divmod(self.board.chips.low_lines(), 0x100)
        return port_a, port_b

    def _note_input(self) -> None:
        matrix = self._matrix
        self.has_had_input = self.has_had_input or bool(matrix.keys or matrix.joy1 or matrix.joy2)
        self.board.chips.note_input()


def _stick_in(port: int) -> str:
    if port not in (1, 2):
        raise MachineInputError(f"there is no joystick port {port!r}; use 1 or 2")
    return "joy1" if port == 1 else "joy2"
