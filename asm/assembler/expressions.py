"""Parsing an expression, once, into a function that evaluates it in any pass."""

import re
from collections.abc import Callable

from asm.assembler.errors import SourceError, suggestion
from asm.assembler.limits import MAX_NESTING
from asm.assembler.literals import NUMBER, number_literal
from asm.assembler.operators import BINARY, FUNCTIONS, POWER, UNARY, Binary, indexed
from asm.assembler.output import ADDRESS_MASK
from asm.assembler.scanner import LETTER, SYMBOL, WORD, Scanner, unquoted
from asm.assembler.source import QUOTED, readable
from asm.assembler.state import State
from asm.assembler.values import FITS_BYTE, List, Number, Value, check_length, weight

Expression = Callable[[State], Value]

_OPERAND = re.compile(
    rf"(?P<number>{NUMBER})|(?P<function>(?={LETTER}){WORD}\()|(?P<symbol>{SYMBOL})"
    rf"|(?P<anonymous>\++|-+(?=[ \t]*(?:[),]|$)))|(?P<unary>[-!<>^])|(?P<quoted>{QUOTED})"
    rf"|(?P<real>&+(?:{SYMBOL}|\*))|(?P<sign>[(\[*])"
)
_OPERATOR = re.compile(rf">>>|<<|>>|<=|>=|<>|><|!=|==|[-+*/%^&|<>=]|(?={LETTER}){WORD}")
_ITEMS_COPIED_PER_STEP = 512


def parse_expression(scanner: Scanner) -> Expression:
    return _parse(scanner, 0, 0)


def parse_expressions(scanner: Scanner, depth: int = 0) -> list[Expression]:
    """One or more, with commas between."""
    expressions = [_parse(scanner, 0, depth)]
    while scanner.accept(","):
        expressions.append(_parse(scanner, 0, depth))
    return expressions


def _parse(scanner: Scanner, floor: int, depth: int) -> Expression:
    """Precedence climbing: take operators for as long as their priority is above `floor`."""
    if depth > MAX_NESTING:
        raise SourceError(f"the expression is nested past the limit of {MAX_NESTING}")
    first = _parse_operand(scanner, depth + 1)
    while scanner.accept("["):
        depth += 1
        first = _item(first, _parse(scanner, 0, depth))
        scanner.expect("]")
    rest = []
    while scanner.peek() and (match := _OPERATOR.match(scanner.text, scanner.position)):
        operator = BINARY.get(match[0].lower())
        if operator is None:
            raise scanner.unexpected("an operator or a comma")
        if operator.priority <= floor:
            break
        scanner.position = match.end()
        right_floor = operator.priority - (operator is POWER)  # 2^3^2 is 2^(3^2)
        rest.append((operator, _parse(scanner, right_floor, depth + 1)))
    return _chain(first, rest) if rest else first


def _parse_operand(scanner: Scanner, depth: int) -> Expression:
    match = scanner.take(_OPERAND)
    if not match:
        raise scanner.unexpected("a value")
    text, kind = match[0], match.lastgroup
    if kind == "number":
        return constant(number_literal(text))
    if kind == "unary" or text.lower() in ("not", "not("):
        scanner.position -= text.endswith("(")
        unary = UNARY.get(text, UNARY["!"])
        return _applied(unary.apply, _parse(scanner, unary.priority, depth))
    if kind in ("symbol", "anonymous"):
        return lambda state: state.read(text)
    if kind == "quoted":
        return _quoted(text)
    if kind == "function":
        return _applied(_function(text[:-1]), _parse_to_bracket(scanner, depth))
    if kind == "real":
        return _real_address(text)
    if text == "(":
        return _parse_to_bracket(scanner, depth)
    if text == "[":
        return _parse_list(scanner, depth)
    return _program_counter


def _parse_to_bracket(scanner: Scanner, depth: int) -> Expression:
    inner = _parse(scanner, 0, depth)
    scanner.expect(")")
    return inner


def _parse_list(scanner: Scanner, depth: int) -> Expression:
    items = [] if scanner.peek() == "]" else parse_expressions(scanner, depth)
    scanner.expect("]")
    return lambda state: List.of([item(state) for item in items])


def _function(name: str) -> Callable[[Value], Value]:
    if name.lower() not in FUNCTIONS:
        name = readable(name)
        raise SourceError(f"there is no function {name}{suggestion(name, FUNCTIONS)}")
    return FUNCTIONS[name.lower()]


def constant(value: Value) -> Expression:
    return lambda state: value


def _quoted(text: str) -> Expression:
    characters = unquoted(text).encode("latin-1")
    if text.startswith('"'):
        check_length(len(characters))
        return constant(characters)
    if len(characters) != 1:
        raise SourceError(f'{readable(text)} is not one byte; a string goes in "double quotes"')
    return lambda state: Number(state.table[characters[0]], FITS_BYTE)


def _applied(function: Callable[[Value], Value], operand: Expression) -> Expression:
    return lambda state: function(operand(state))


def _item(sequence: Expression, index: Expression) -> Expression:
    return lambda state: indexed(sequence(state), index(state), state.table)


def _chain(first: Expression, rest: list[tuple[Binary, Expression]]) -> Expression:
    def evaluate(state: State) -> Value:
        value = first(state)
        for operator, operand in rest:
            if not isinstance(value, Number):
                state.spend(
                    weight(value) // (_ITEMS_COPIED_PER_STEP if operator.name == "+" else 4)
                )
            value = operator.apply(value, operand(state))
        return value

    return evaluate


def _program_counter(state: State) -> Value:
    return Number(state.output.pc, 0, 1)


def _real_address(text: str) -> Expression:
    """`&label` is where a label inside !pseudopc is really stored; each & leaves one block."""
    name = text.lstrip("&")
    levels = len(text) - len(name)

    def evaluate(state: State) -> Value:
        if name == "*":
            value, offsets = _program_counter(state), state.output.offsets
        else:
            value, offsets = state.read(name), state.symbols[name].offsets
        if isinstance(value, Number) and value.value is None:
            return value
        if len(offsets) < levels or not isinstance(value, Number):
            raise SourceError(f"{readable(text)} needs a label inside a !pseudopc for each &")
        address = int(value.value or 0) - sum(offsets[-levels:])
        return Number(address & ADDRESS_MASK, value.flags, 1)

    return evaluate
