"""C's declarations, as far as the sizes of arguments and results depend on them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

POINTER, FAR_POINTER = "*", "__far__ *"
TYPE_WORDS = frozenset(
    ("void", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "_Bool")
)
TAGS = ("struct", "union", "enum")

_TOKEN = re.compile(r"\w+(?:::\w+)*|\.\.\.|\S")
_QUALIFIERS = re.compile(
    r"const|volatile|restrict|register|auto|static|extern|typedef|_Noreturn"
    r"|(?:__)?(?:fastcall|cdecl|near|far|inline)(?:__)?"
)
_DEEPEST = 32


class Function(NamedTuple):
    """`parameters` is None for `f()`, which says nothing of them."""

    parameters: "tuple[Declaration, ...] | None"
    variadic: bool
    cdecl: bool


class Declaration(NamedTuple):
    """`derived` reads from the name outwards: `char *f(void)` is a function, then a pointer.

    An array counts as a pointer, which is how it is passed.
    """

    name: str
    base: tuple[str, ...]
    derived: tuple[Function | str, ...] = ()


def declared_in(text: str) -> Iterator[Declaration]:
    """Each thing that one declaration declares, up to anything that is not C."""
    parser = _Parser(text)
    try:
        yield from parser.declarations()
    except ValueError:
        return


def only_declaration(text: str) -> Declaration | None:
    parser = _Parser(text.rstrip("; \t\n"))
    try:
        [declaration] = parser.declarations()
    except ValueError:
        return None
    return None if parser.peek() else declaration


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens, self._depth = _TOKEN.findall(text)[::-1], 0

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[-1 - ahead] if ahead < len(self._tokens) else ""

    def declarations(self) -> Iterator[Declaration]:
        """An old-style definition has its first parameter's declaration straight after its head."""
        base, qualifiers = self._specifiers()
        yield (last := self._declarator(base, qualifiers))
        while self._take(","):
            yield (last := self._declarator(base, set()))
        if self._is_word() and last.derived and isinstance(last.derived[0], Function):
            self._descend()
            yield from self.declarations()

    def _take(self, token: str) -> bool:
        return self.peek() == token and bool(self._tokens.pop())

    def _is_word(self, ahead: int = 0) -> bool:
        return self.peek(ahead).replace("::", "").isidentifier()

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError

    def _qualifiers(self) -> set[str]:
        found = set()
        while _QUALIFIERS.fullmatch(self.peek()):
            found.add(self._tokens.pop().strip("_"))
        return found

    def _specifiers(self, *, is_parameter: bool = False) -> tuple[tuple[str, ...], set[str]]:
        """A word that is not C's own is a type if there is none yet, and something is declared."""
        base: list[str] = []
        qualifiers = self._qualifiers()
        while self._is_word():
            is_followed = self._is_word(1) or "*" in (self.peek(1), self.peek(2))
            is_followed |= (self.peek(1), self.peek(3), self.peek(4)) == ("(", ")", "(")  # t (f)()
            if self.peek() in TAGS and self._is_word(1):
                base += [self._tokens.pop(), self._tokens.pop()]
            elif self.peek() in TYPE_WORDS or (not base and (is_followed or is_parameter)):
                base.append(self._tokens.pop())
            else:
                break
            qualifiers |= self._qualifiers()
        return tuple(base) or ("int",), qualifiers

    def _declarator(self, base: tuple[str, ...], qualifiers: set[str]) -> Declaration:
        self._descend()
        qualifiers = qualifiers | self._qualifiers()
        if self._take("*"):
            inner = self._declarator(base, qualifiers & {"cdecl"})
            derived = (*inner.derived, FAR_POINTER if "far" in qualifiers else POINTER)
        else:
            inner = self._innermost(base, qualifiers)
            derived = (*inner.derived, *self._suffixes("cdecl" in qualifiers))
        self._depth -= 1
        return Declaration(inner.name, base, derived)

    def _innermost(self, base: tuple[str, ...], qualifiers: set[str]) -> Declaration:
        if self._is_word():
            return Declaration(self._tokens.pop(), base)
        after = self.peek(1)
        is_name = self._is_word(1) and after not in (*TYPE_WORDS, *TAGS, "const", "volatile")
        if self.peek() != "(" or not (after in ("*", "(") or is_name):
            return Declaration("", base)
        self._tokens.pop()
        inner = self._declarator(base, qualifiers)
        if not self._take(")"):
            raise ValueError
        return inner

    def _suffixes(self, cdecl: bool) -> Iterator[Function | str]:
        while self.peek() in ("(", "["):
            if self._tokens.pop() == "(":
                yield self._function(cdecl)
                continue
            depth = 1
            while depth and self._tokens:
                depth += {"[": 1, "]": -1}.get(self._tokens.pop(), 0)
            yield POINTER

    def _function(self, cdecl: bool) -> Function:
        if self._take(")"):
            return Function(None, False, cdecl)
        parameters = []
        while not (variadic := self._take("...")):
            parameters.append(self._declarator(*self._specifiers(is_parameter=True)))
            if not self._take(","):
                break
        if not self._take(")"):
            raise ValueError
        return Function(tuple(parameters), variadic, cdecl)
