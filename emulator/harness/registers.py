"""The CPU's registers, live or as they were at some moment."""

from typing import Any, NamedTuple

from emulator.board import constants
from emulator.board.processor import Cpu
from emulator.errors import checked


class RegisterValues(NamedTuple):
    a: int
    x: int
    y: int
    p: int
    sp: int
    pc: int

    def __str__(self) -> str:
        flags = "".join(
            name if self.p << bit & 0x80 else "." for bit, name in enumerate("NV..DIZC")
        )
        return (
            f"PC=${self.pc:04X} A=${self.a:02X} X=${self.x:02X} Y=${self.y:02X} "
            f"SP=${self.sp:02X} P={flags}"
        )


class _Register:
    def __init__(self, largest: int = 0xFF) -> None:
        self.largest = largest

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, registers: "Registers", owner: type) -> int:
        return int(getattr(registers._cpu, self.name))

    def __set__(self, registers: "Registers", value: int) -> None:
        value = checked(value, self.name.upper(), self.largest)
        if self.name == "p":
            value = value & ~constants.BREAK | constants.UNUSED
        setattr(registers._cpu, self.name, value)


class Flag:
    """A bit of its owner's `p`."""

    def __init__(self, bit: int) -> None:
        self.bit = bit

    def __get__(self, registers: Any, owner: type) -> bool:
        return bool(registers.p & self.bit)

    def __set__(self, registers: Any, value: bool) -> None:
        registers.p = registers.p & ~self.bit | (self.bit if value else 0)


class Registers:
    """The registers as they are now. Each, and each flag, can be set."""

    __slots__ = ("_cpu",)

    a = _Register()
    x = _Register()
    y = _Register()
    p = _Register()
    sp = _Register()
    pc = _Register(0xFFFF)
    carry = Flag(constants.CARRY)
    zero = Flag(constants.ZERO)
    interrupt = Flag(constants.INTERRUPT)
    decimal = Flag(constants.DECIMAL)
    overflow = Flag(constants.OVERFLOW)
    negative = Flag(constants.NEGATIVE)

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    def values(self) -> RegisterValues:
        return RegisterValues(self.a, self.x, self.y, self.p, self.sp, self.pc)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Registers) and self.values() == other.values()

    def __repr__(self) -> str:
        return str(self.values())
