"""The types of C functions. cc65 leaves them out of its debug file, so the sources are read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from asm.ld65.declarations import (
    FAR_POINTER,
    TAGS,
    TYPE_WORDS,
    Declaration,
    Function,
    declared_in,
    only_declaration,
)
from matchbox64_common.errors import InputError

T = TypeVar("T")

_NOISE = re.compile(r"""/\*.*?(?:\*/|\Z)|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|.)*", re.M)
_DEFINE = re.compile(r"[ \t]*#\s*define\s+(\w+)(?:\s+([A-Za-z_][\w\s*]*))?\s*")
_ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*+\)\)|\b_Pragma\s*\(\s*\)")
_UNTAGGED = re.compile(rf"\b({'|'.join(TAGS)})\s*\{{")
_OLD_HEAD = re.compile(r"\w ?\( ?\w+(?: ?, ?\w+)* ?\) ?(?=\w)")
_WORD = re.compile(r"\w+")
_DEEPEST_TYPEDEF = 8
_LONGEST = 2000


class CType(NamedTuple):
    name: str
    size: int
    signed: bool = False


VOID, POINTER = CType("void", 0), CType("pointer", 2)
INT, LONG = CType("int", 2, True), CType("long", 4, True)
CHAR = CType("char", 1)  # signed or not, as the compiler was told
_STANDARD = {
    "void": VOID,
    "va_list": POINTER,
    **{name: CType(name, 1) for name in ("bool", "_Bool")},
    **{name: CType(name, 2) for name in ("size_t", "uintptr_t")},
    **{name: CType(name, 2, True) for name in ("ptrdiff_t", "intptr_t")},
    **{name: CType(name, 4) for name in ("time_t", "clock_t", "uintmax_t")},
    **{name: CType(name, 4, True) for name in ("off_t", "intmax_t")},
    **{
        (name := f"{sign}int{variety}{8 * size}_t"): CType(name, size, not sign)
        for sign in ("", "u")
        for variety in ("", "_least", "_fast")
        for size in (1, 2, 4)
    },
}


class Prototype(NamedTuple):
    """`fastcall`, cc65's default, passes the last argument in registers.

    `is_complete` unless it is only `f()`, which says nothing of the parameters.
    """

    returns: CType
    parameters: tuple[CType, ...]
    variadic: bool
    fastcall: bool
    is_complete: bool = True


def _function_in(declaration: Declaration | None) -> Function | None:
    first = declaration.derived[0] if declaration and declaration.derived else None
    return first if isinstance(first, Function) else None


def function_named(text: str) -> str | None:
    """The name in a prototype, if this is one."""
    declaration = only_declaration(text) if "(" in text and len(text) <= _LONGEST else None
    return declaration.name or None if declaration and _function_in(declaration) else None


def parse_prototype(text: str) -> Prototype:
    """Such as `long add(int a, char *b)`."""
    declaration = only_declaration(text[:_LONGEST])
    if not declaration or not (function := _function_in(declaration)):
        raise InputError(f"{text[:60]!r} is not a prototype, such as 'long add(int, char *)'")
    name, base, derived = declaration
    types = tuple(_type(each, name) for each in function.parameters or ())
    return Prototype(
        _type(Declaration("", base, derived[1:]), name),
        () if types == (VOID,) else types,
        function.variadic,
        not (function.variadic or function.cdecl),
        function.parameters is not None,
    )


def _type(declaration: Declaration, function: str) -> CType:
    _, words, derived = declaration
    if derived and derived[0] != FAR_POINTER:
        return POINTER
    if reason := _refusal(declaration):
        raise InputError(f"{function} takes or gives {_written(declaration)!r}, {reason}")
    if words[0] in _STANDARD:
        return _STANDARD[words[0]]
    if "char" in words:
        name = " ".join(sorted(words, reverse=True))
        return CType(name, 1, "signed" in words)
    plain = LONG if "long" in words else INT
    return CType(f"unsigned {plain.name}", plain.size) if "unsigned" in words else plain


def _refusal(declaration: Declaration) -> str:
    first = declaration.base[0]
    if declaration.derived:
        return "and a far pointer cannot be passed from here"
    if first in ("struct", "union"):
        return f"and a {first} cannot be passed by value from here"
    if {"float", "double"} & set(declaration.base):
        return "and cc65 has no floating point"
    if first in TYPE_WORDS or first in _STANDARD or first == "enum":
        return ""
    return (
        "which the sources found do not define, or define in several ways; "
        "call it by a prototype in plain types, such as 'int f(char)'"
    )


def _written(declaration: Declaration) -> str:
    """With no more than its size depends on."""
    if not declaration.derived:
        return " ".join(declaration.base)
    return f"void {FAR_POINTER if declaration.derived[0] == FAR_POINTER else '*'}"


class Declarations(NamedTuple):
    """What one file has outside braces. Several meanings of a macro come from an `#if`."""

    statements: list[str]
    macros: list[tuple[str, str]]


def declarations_in(source: str) -> Declarations:
    source = _NOISE.sub(" ", source)
    defines = filter(None, map(_DEFINE.fullmatch, _DIRECTIVE.findall(source)))
    code = _UNTAGGED.sub(r"\1 unnamed {", _ATTRIBUTE.sub("", _DIRECTIVE.sub("", source)))
    return Declarations(list(_outermost(code)), [(x[1], (x[2] or "").strip()) for x in defines])


def prototypes_in(files: Iterable[Declarations]) -> dict[str, str]:
    """Each function of a module and its headers, in C's own types as far as they are certain."""
    files = list(files)
    macros = _certain((name, meaning) for file in files for name, meaning in file.macros)
    statements = [_expanded(text, macros) for file in files for text in file.statements]
    typedefs = [text for text in statements if "typedef" in _WORD.findall(text)]
    types = _certain((each.name, each) for text in typedefs for each in declared_in(text))
    texts: dict[str, set[str]] = {}
    for text in set(statements).difference(typedefs):
        for declaration in _declared(text):
            if _function_in(plain := _resolved(declaration, types)):
                texts.setdefault(plain.name, set()).add(_prototype_text(plain, types))
    return {name: max(sorted(each), key=len) for name, each in texts.items() if _agree(each)}


def _certain(meanings: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, set[T]] = {}
    for name, meaning in meanings:
        found.setdefault(name, set()).add(meaning)
    return {name: each.pop() for name, each in found.items() if len(each) == 1}


def _declared(text: str) -> list[Declaration]:
    """An old-style definition names its parameters, and then declares those that are not `int`."""
    is_definition = text.endswith("{")
    found = [each for piece in text.split(";") for each in declared_in(piece)]
    if not (is_definition and found and (function := _function_in(found[0]))):
        return found
    head, later = found[0], {each.name: each for each in found[1:]}
    parameters = tuple(
        later.get(each.base[0], Declaration("", ("int",))) if _is_bare_name(each) else each
        for each in function.parameters or ()
    )
    return [head._replace(derived=(function._replace(parameters=parameters), *head.derived[1:]))]


def _is_bare_name(parameter: Declaration) -> bool:
    return not (parameter.name or parameter.derived or parameter.base[0] in TYPE_WORDS)


def _resolved(declaration: Declaration, types: Mapping[str, Declaration]) -> Declaration:
    for _ in range(_DEEPEST_TYPEDEF):
        if meaning := types.get(declaration.base[0]):
            derived = (*declaration.derived, *meaning.derived)
            declaration = Declaration(declaration.name, meaning.base, derived)
    return declaration


def _prototype_text(declaration: Declaration, types: Mapping[str, Declaration]) -> str:
    name, base, (function, *derived) = declaration
    assert isinstance(function, Function)
    parameters = [_written(_resolved(each, types)) for each in function.parameters or ()]
    parameters += ["..."] * function.variadic
    inside = "" if function.parameters is None else ", ".join(parameters) or "void"
    returns = _written(Declaration("", base, tuple(derived)))
    return f"{returns} {'cdecl ' * function.cdecl}{name}({inside})"


def _agree(texts: set[str]) -> bool:
    """An old-style `f()` says nothing of the parameters, so it agrees with any."""
    complete = [text for text in texts if not text.endswith("()")]
    try:
        return len(complete) <= 1 or len(set(map(_shape, complete))) == 1
    except InputError:
        return False


def _shape(text: str) -> tuple[object, ...]:
    returns, parameters, *rest = parse_prototype(text)
    return (*(each[1:] for each in (returns, *parameters)), *rest)


def _expanded(text: str, macros: Mapping[str, str]) -> str:
    for _ in range(_DEEPEST_TYPEDEF):
        before, text = text, _WORD.sub(lambda word: macros.get(word[0], word[0]), text[:_LONGEST])
        if text == before:
            break
    return text


def _outermost(source: str) -> Iterator[str]:
    """Each declaration, with all that is in braces left out, and the head of each definition with
    its `{`. An old-style head has semicolons in it."""
    depth, text, since_head = 0, "", ""
    for piece in re.split(r"([{};])", source):
        if depth == 0 and piece == ";":
            is_head = bool(_OLD_HEAD.search(text))
            since_head = f"{'' if is_head else since_head}{text};"[:_LONGEST]
            yield "" if is_head else text
            text = ""
        elif depth == 0 and piece == "{" and (text.endswith(")") or not text):
            yield f"{text or since_head}{{"
            text = since_head = ""
        elif depth == 0 and piece not in "{}":
            text = " ".join(f"{text} {piece}".split())[:_LONGEST]
        depth = max(0, depth + (piece == "{") - (piece == "}"))
