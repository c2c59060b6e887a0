# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""How a part of the board saves and loads itself.

A part's state is plain data with a version of its own. What an older version lacks keeps its
power-on value, so a part gains a field by naming it and raising its version.
"""

from typing import Any

from emulator.errors import SnapshotError

State = dict[str, Any]

BIT, BYTE, WORD = 1, 0xFF, 0xFFFF


class Layout:
    """The attributes that make up a state: bytearrays, other parts, and numbers up to a limit."""

    def __init__(
        self,
        version: int,
        memories: tuple[str, ...] = (),
        parts: tuple[str, ...] = (),
        **largest: int,
    ) -> None:
        self._version, self._memories, self._parts = version, memories, parts
        self._largest = tuple(largest.items())

    def save(self, part: object) -> State:
        state: State = {"version": self._version}
        for name, _ in self._largest:
            state[name] = int(getattr(part, name))
        for name in self._memories:
            state[name] = bytes(getattr(part, name))
        for name in self._parts:
            state[name] = getattr(part, name).save()
        return state

    def load(self, part: object, state: State) -> None:
        version = number(state, "version", 1 << 31)
        if version > self._version:
            raise SnapshotError("a part of it is from a newer version; upgrade matchbox64")
        current = version == self._version
        for name, largest in self._largest:
            if current or name in state:
                setattr(part, name, number(state, name, largest))
        for name in self._memories:
            if current or name in state:
                held = getattr(part, name)
                memoryview(held)[:] = memory(state, name, len(held))  # which makes no spare copy
        for name in self._parts:
            if current or name in state:
                getattr(part, name).load(field(state, name, dict))


def field(state: object, name: str, kind: type) -> Any:
    parts: State = state if isinstance(state, dict) else {}
    value = parts.get(name)
    if type(value) is not kind:
        raise SnapshotError(f"its {name} is missing or damaged")
    return value


def number(state: object, name: str, largest: int) -> int:
    value: int = field(state, name, int)
    if not 0 <= value <= largest:
        raise SnapshotError(f"its {name} holds an impossible value")
    return value


def memory(state: object, name: str, size: int) -> bytes:
    data: bytes = field(state, name, bytes)
    if len(data) != size:
        raise SnapshotError(f"its {name} is damaged")
    return data
