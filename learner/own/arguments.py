"""Which arguments of a user's class take the game and the generator."""

import inspect
from inspect import BoundArguments, Parameter
from random import Random

from learner.own.mistakes import OwnCodeError, place_of

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def is_parameter(argument: Parameter) -> bool:
    """Whether it is a number for the user to set."""
    return isinstance(argument.default, int | float)


def arguments_for(
    kind: type, game: object, random: Random | None, *, eager: bool = False
) -> BoundArguments:
    """Each goes to the argument of its name, or else to the next one that has no default.

    If `eager`, the first two places take them even with a default, unless that is a number.
    """
    signature = inspect.signature(kind)
    bound, offered = signature.bind_partial(), {"game": game, "random": random}
    for each in signature.parameters.values():
        if each.name in offered and not is_parameter(each):
            bound.arguments[each.name] = offered.pop(each.name)
    for place, each in enumerate(signature.parameters.values()):
        if each.name in bound.arguments or each.kind is each.VAR_KEYWORD:
            continue
        needed, early = each.default is each.empty, eager and place < 2
        if each.kind is each.VAR_POSITIONAL:
            if early and len(bound.args) == place:
                bound.arguments[each.name], offered = tuple(offered.values()), {}
        elif offered and each.kind in _POSITIONAL and (needed or early) and not is_parameter(each):
            bound.arguments[each.name] = offered.pop(next(iter(offered)))
        elif needed:
            raise OwnCodeError(
                f"{place_of(kind, '__init__')}: it is given only game and random, "
                f"so {each.name} needs a default"
            )
    return bound


def check_takes(thing: object, method: str, *arguments: str) -> None:
    """Refuse a method, of a class or of an object, that cannot be called with so many."""
    if inspect.isfunction(function := inspect.getattr_static(thing, method, None)):
        has_self = isinstance(thing, type) or inspect.ismethod(getattr(thing, method))
        try:
            inspect.signature(function).bind(*["self"] * has_self, *arguments)
        except TypeError:
            wanted = f"def {method}({', '.join(['self', *arguments])})"
            raise OwnCodeError(f"{place_of(thing, method)}: it must be `{wanted}`") from None
