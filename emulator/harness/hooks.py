"""Breakpoints, watches and replaced routines: Python's ways into a running program."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, Self

from emulator.board.bus import Bus
from emulator.board.constants import EXECUTE


@dataclass(frozen=True)
class Access:
    """A watched read or write, by the instruction at `pc`, which ended at `cycle`."""

    kind: Literal["read", "write"]
    address: int
    value: int
    pc: int
    cycle: int


@dataclass(eq=False)
class Hook:
    """Stays in place until it is removed, or until the end of a `with` block."""

    kind: Literal["breakpoint", "watch", "replacement"]
    addresses: range
    action: Callable[..., object] | None
    hits: int = 0
    _accesses: int = field(default=EXECUTE, repr=False)
    _owner: "Hooks | None" = field(default=None, repr=False)

    def remove(self) -> None:
        if self._owner:
            self._owner.remove(self)

    def fire(self, *arguments: Any) -> bool:
        """Count a hit and take the action. Return whether the run should stop."""
        self.hits += 1
        return self.action is None or self.action(*arguments) is True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


class Hooks:
    """The hooks in place, and the bus's map of the addresses that they cover."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.all: list[Hook] = []
        self._reserved: frozenset[int] = frozenset()

    def reserve(self, addresses: Iterable[int]) -> None:
        """Stop the CPU at these too. They are the machine's own, so they are not hooks."""
        before, self._reserved = self._reserved, frozenset(addresses)
        for address in before ^ self._reserved:
            self._remap(range(address, address + 1))

    def add(self, hook: Hook) -> Hook:
        hook._owner = self
        self.all.append(hook)
        self._remap(hook.addresses)
        return hook

    def remove(self, hook: Hook) -> None:
        hook._owner = None
        self.all.remove(hook)
        self._remap(hook.addresses)

    def at(self, address: int, access: int) -> list[Hook]:
        return [hook for hook in self.all if hook._accesses & access and address in hook.addresses]

    def _remap(self, changed: range) -> None:
        accesses = self._bus.hooks
        accesses[changed.start : changed.stop] = bytes(len(changed))
        for hook in self.all:
            covered = hook.addresses
            if covered.start < changed.stop and changed.start < covered.stop:
                shared = slice(max(covered.start, changed.start), min(covered.stop, changed.stop))
                accesses[shared] = accesses[shared].translate(_adding(hook._accesses))
        for address in self._reserved:
            accesses[address] |= EXECUTE
        self._bus.refresh(changed.start, changed.stop)


@cache
def _adding(accesses: int) -> bytes:
    return bytes(others | accesses for others in range(256))
