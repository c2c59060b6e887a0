"""Following a BASIC program as far as its first SYS, without BASIC."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from asm.basic import BASIC_START, LINE_HEADER, LONGEST_LINE
from asm.program import Program

END, REM, POKE, PRINT, SYS, NEW = b"\x80", b"\x8f", b"\x97", b"\x99", b"\x9e", b"\xa2"
MINUS, PEEK, INT, CHR, PI = b"\xab", b"\xc2", b"\xb5", b"\xc7", b"\xff"
CLR, RESTORE = b"\x9c", b"\x8c"  # RUN has just done both

_LINK_SLACK = 2  # links written by hand are often a little out, and LOAD mends them
_NUMBER = re.compile(rb"([0-9][0-9 ]*(\.[0-9 ]*)?|\.[0-9 ]+)(E[0-9]{1,2})?")
_STATEMENT = re.compile(rb"[ :]*([\x80-\xa2\xcb]|[A-Z].*\xb2|\Z)", re.DOTALL)  # or an assignment
_ASSIGNMENT = re.compile(rb"[A-Z][A-Z0-9]*[$%]? *(\([^:]*\) *)?\xb2")
_REMARK = re.compile(REM + rb".*", re.DOTALL)
_STRING = re.compile(rb'"([^"]*)"?')

# Each operator's token, with how tightly it binds.
_OPERATORS: dict[bytes, tuple[int, Callable[[float, float], float]]] = {
    b"\xb0": (1, lambda left, right: math.floor(left) | math.floor(right)),
    b"\xaf": (2, lambda left, right: math.floor(left) & math.floor(right)),
    b"\xaa": (3, operator.add),
    MINUS: (3, operator.sub),
    b"\xac": (4, operator.mul),
    b"\xad": (4, operator.truediv),
    b"\xae": (6, math.pow),
}
_NEGATION = 5
_COMPARISONS = (b"\xb1", b"\xb2", b"\xb3")


class NeedsBasicError(Exception):
    """The program does more than start machine code. The message says where."""


@dataclass
class Start:
    """What RUN would do: its steps, and then a SYS to `target`, or else an END.

    A step is text to print, or an address and a byte to POKE. `resume` is the address after the
    SYS statement, and `goes_on` is whether another follows it. `needs_more` is whether any that
    follows is more than a SYS, a REM or an END.
    """

    steps: list[bytes | tuple[int, int]] = field(default_factory=list)
    target: int | None = None
    resume: int = 0
    goes_on: bool = False
    needs_more: bool = False

    @property
    def prints(self) -> bool:
        return any(isinstance(step, bytes) for step in self.steps)


class Statement(NamedTuple):
    line: int
    address: int


class _Line(NamedTuple):
    number: int
    address: int  # of the text
    text: bytes
    linked: bool  # whether its link leads to its end


def is_basic(program: Program) -> bool:
    """Whether a program has a line of BASIC at $0801, and not machine code or data."""
    for start in range(BASIC_START - 2, BASIC_START + 1):
        statement = program.source_map.get(start)
        if statement and statement.kind == "code" and start + statement.size > BASIC_START:
            return False
    lines = list(_lines(program))
    if lines and _is_only_lines(program, lines):
        return True
    if not lines or not _STATEMENT.match(lines[0].text):
        return False
    if program.entry is not None:
        return True
    if any(SYS in line.text for line in takewhile(lambda each: each.linked, lines)):
        return True
    # With no SYS, only the links tell it from bytes that happen to look like a line.
    has_code = any(statement.kind == "code" for statement in program.source_map.values())
    return not has_code and all(line.linked for line in lines[:2])


def _is_only_lines(program: Program, lines: list[_Line]) -> bool:
    """Then even a first line with a mistake in it is BASIC."""
    end = lines[-1].address + len(lines[-1].text) + 1
    return program.data[end - program.origin :] == b"\0\0" and not any(links(program))


def follow(program: Program, peek: Callable[[int], int]) -> Start:
    """Work out how a BASIC program starts. `peek` gives memory as it is before it runs."""
    start, lines = Start(), _lines(program)
    reader = _Reader(start, peek)
    for line in lines:
        try:
            over = reader.run(line)
        except (ArithmeticError, ValueError, RecursionError):
            raise NeedsBasicError(f"line {line.number} is more than a start line") from None
        if over:
            linked = takewhile(lambda each: each.linked, lines)
            rest = [line.text[reader.at :], *(b":" + each.text for each in linked)]
            start.goes_on = start.target is not None and _does_more(rest)
            statements = _STRING.sub(b"", b":".join(_REMARK.sub(b"", text) for text in rest))
            later = (each.lstrip(b" ") for each in statements.split(b":")[1:])
            until_end = takewhile(lambda each: not each.startswith(END), later)
            start.needs_more = start.goes_on and any(each[:1] not in SYS for each in until_end)
            break
    if start.target is None and (start.prints or not start.steps):
        raise NeedsBasicError("it is a BASIC program that comes to no SYS")
    return start


def statement_at(program: Program, address: int) -> Statement | None:
    """The one that has been read as far as `address`, with no string in it so far."""
    for line in _lines(program):
        if 0 <= (at := address - line.address) < len(line.text):
            return Statement(line.number, line.address + line.text.rfind(b":", 0, at) + 1)
    return None


def links(program: Program) -> Iterator[tuple[int, int]]:
    """Where each line's link is, and what it should be, for those that are wrong."""
    for line in _lines(program):
        at, link = line.address - LINE_HEADER, line.address + len(line.text) + 1
        if program.data[at - program.origin :][:2] != (link & 0xFFFF).to_bytes(2, "little"):
            yield at, link & 0xFFFF


def _lines(program: Program) -> Iterator[_Line]:
    data, at = program.data, BASIC_START - program.origin
    while at >= 0:
        text = at + LINE_HEADER
        end = data.find(0, text, text + LONGEST_LINE)
        if end < 0 or data[at + 1] == 0:
            return
        link, number = (int.from_bytes(data[word : word + 2], "little") for word in (at, at + 2))
        at = end + 1
        linked = abs(program.origin + at - link) <= _LINK_SLACK
        yield _Line(number, program.origin + text, data[text:end], linked)


def _does_more(rest: list[bytes]) -> bool:
    """Whether the next statement is a command. Text after a SYS is mostly a signature."""
    for text in rest:
        statement = text.lstrip(b": ")
        if statement and not statement.startswith(REM):
            is_command = END < statement[:1] < NEW or bool(_ASSIGNMENT.match(statement))
            return text.lstrip(b" ").startswith(b":") and is_command
    return False


class _Reader:
    """Carries out lines. Whatever it cannot is a ValueError or an ArithmeticError."""

    def __init__(self, start: Start, peek: Callable[[int], int]) -> None:
        self.start, self.peek = start, peek
        self.poked: dict[int, int] = {}

    def run(self, line: _Line) -> bool:
        """Return whether it came to a SYS or an END."""
        self.line, self.at = line, 0
        while self._next() and not self._take(REM):
            if self._take(END):
                return True
            if self._take(SYS):
                self.start.target = self._whole(0xFFFF)
                self.start.resume = self.line.address + self.at
                return True
            if self._take(POKE):
                address = self._whole(0xFFFF)
                self._expect(b",")
                self.poked[address] = self._whole(0xFF)
                self.start.steps.append((address, self.poked[address]))
            elif self._take(PRINT):
                self._print()
            elif self._next() in (CLR, RESTORE):
                self.at += 1
            if self._next():
                self._expect(b":")
        return False

    def _print(self) -> None:
        ending = b"\r"
        while self._next() not in (b"", b":"):
            ending = b"\r"
            if self._take(b";"):
                ending = b""
            elif string := self._match(_STRING):
                self.start.steps.append(string[1])
            else:
                self._expect(CHR)
                self.start.steps.append(bytes([math.floor(self._bracketed())]))
        self.start.steps.append(ending)

    def _whole(self, largest: int) -> int:
        return _within(self._expression(), largest)

    def _expression(self, tighter_than: int = 0) -> float:
        value = self._operand()
        while (found := _OPERATORS.get(self._next())) and found[0] > tighter_than:
            self.at += 1
            value = found[1](value, self._expression(found[0]))
        if self._next() in _COMPARISONS:
            raise ValueError
        return value

    def _operand(self) -> float:
        if number := self._match(_NUMBER):
            return float(number[0].replace(b" ", b""))
        if self._take(PI):
            return math.pi
        if self._take(MINUS):
            return -self._expression(_NEGATION)
        if self._take(INT):
            return math.floor(self._bracketed())
        if self._take(PEEK):
            address = _within(self._bracketed(), 0xFFFF)
            return self.poked.get(address, self.peek(address))
        return self._bracketed()

    def _bracketed(self) -> float:
        self._expect(b"(")
        value = self._expression()
        self._expect(b")")
        return value

    def _next(self) -> bytes:
        """The next byte that is not a space, or nothing at the end of the line."""
        while self.line.text[self.at : self.at + 1] == b" ":
            self.at += 1
        return self.line.text[self.at : self.at + 1]

    def _take(self, token: bytes) -> bool:
        found = self._next() == token
        self.at += found
        return found

    def _expect(self, token: bytes) -> None:
        if not self._take(token):
            raise ValueError

    def _match(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        self._next()
        if match := pattern.match(self.line.text, self.at):
            self.at = match.end()
        return match


def _within(value: float, largest: int) -> int:
    if not 0 <= value < largest + 1:
        raise ValueError
    return int(value)
