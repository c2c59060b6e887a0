"""Reading the words and signs of one statement.

There is no token list, because what a sign means depends on where it stands: `*`, `<`, `%`, `&`,
`+` and `-` each begin a value in one place and are an operator in another.
"""

import re

from asm.assembler.errors import SourceError, shortened
from asm.assembler.source import QUOTED, Statement, readable
from asm.assembler.values import FORCE_8, FORCE_16, FORCE_24

LETTER = r"[A-Za-z_\x80-\xff]"
WORD = r"[0-9A-Za-z_\x80-\xff]+"
SYMBOL = rf"(?:[.@]|(?={LETTER})){WORD}"

_WORD = re.compile(WORD)
_SYMBOL = re.compile(rf"[.@]?{WORD}")
_FILE_NAME = re.compile(rf'(?=")(?:{QUOTED})|<[^>]*>')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"0": "\0", "t": "\t", "n": "\n", "r": "\r", "\\": "\\", '"': '"', "'": "'"}
_POSTFIXES = {"1": FORCE_8, "2": FORCE_16, "3": FORCE_24}


class Scanner:
    def __init__(self, statement: Statement) -> None:
        self._move_to(statement)

    def _move_to(self, statement: Statement) -> None:
        self.statement = statement
        self.text = statement.text
        self.position = 0
        self._block_taken = False

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        text, position = self.text, self.position
        while (character := text[position : position + 1]) in (" ", "\t"):
            position += 1
        self.position = position
        return character

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.peek()
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def accept(self, character: str) -> bool:
        found = self.peek() == character
        self.position += found
        return found

    def expect(self, character: str) -> None:
        if not self.accept(character):
            raise self.unexpected(f"'{character}'")

    def word(self) -> str:
        """The next word in lower case, or nothing if something else comes next."""
        match = self.take(_WORD)
        return match[0].lower() if match else ""

    def symbol(self) -> str:
        match = self.take(_SYMBOL)
        if not match:
            raise self.unexpected("a name")
        return match[0]

    def postfix(self) -> int:
        """The size forced by a +1, +2 or +3 that touches the word before it."""
        if not self.text.startswith("+", self.position):
            return 0
        force = _POSTFIXES.get(self.text[self.position + 1 : self.position + 2])
        if force is None:
            raise SourceError("a + that touches a name must be +1, +2 or +3; else put a space")
        self.position += 2
        return force

    def file_name(self) -> tuple[str, bool]:
        """The name, and whether it is in the <library>."""
        match = self.take(_FILE_NAME)
        if not match or len(match[0]) == 2:
            raise self.unexpected('a file name in "quotes" or <brackets>')
        name = match[0][1:-1].replace("\\\\", "\\")  # a lone backslash is Windows's, and no escape
        return readable(name.replace('\\"', '"')), match[0].startswith("<")

    @property
    def at_block(self) -> bool:
        return not self.peek() and self.statement.body is not None

    def block(self) -> list[Statement]:
        if self.peek() or self.statement.body is None:
            raise self.unexpected("'{' on the same line")
        self._block_taken = True
        return self.statement.body

    def rest(self) -> list[Statement]:
        """Whatever is left, as a statement of its own."""
        if not self.peek():
            return []
        whole = self.statement
        rest = Statement(whole.file, whole.line, self.text[self.position :], whole.nested)
        rest.body, rest.tail = whole.body, whole.tail
        self._move_to(Statement(whole.file, whole.line, ""))
        return [rest]

    def enter_tail(self) -> bool:
        """Go on to what follows the block on the line of its closing brace, if anything does."""
        tail = self.statement.tail
        if tail is None:
            return False
        self._move_to(tail)
        return True

    def finish(self) -> None:
        if self._block_taken:
            self.enter_tail()
        if self.peek() or (self.statement.body is not None and not self._block_taken):
            raise self.unexpected("the end of the statement")

    def unexpected(self, wanted: str) -> SourceError:
        self.peek()
        rest = self.text[self.position :] or ("" if self.statement.body is None else "{")
        found = repr(shortened(readable(rest), 30)) if rest else "nothing"
        return SourceError(f"expected {wanted}, but found {found}")


def unquoted(quoted: str) -> str:
    return _ESCAPE.sub(_unescaped, quoted[1:-1])


def _unescaped(match: re.Match[str]) -> str:
    if match[1] not in _ESCAPES:
        raise SourceError(rf"\{readable(match[1])} is no escape; write \\ for a backslash")
    return _ESCAPES[match[1]]
