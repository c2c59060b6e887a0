"""A user's code may draw on `random` or on NumPy, which a seed should also repeat."""

import random
import sys
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from inspect import ismodule
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from learner.own.imports import is_users_module

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_MOST_ITEMS_SEARCHED = 64  # in a list or a dictionary; a larger one is a table

_numpy: Any = np.random  # whose stubs lack what is used of it here
_one_at_a_time = threading.RLock()


@contextmanager
def shared_random(seed: int | str, generators: Iterable[Any] = ()) -> Iterator[None]:
    """Seeds these generators, and those that all code shares, which are put back afterwards.

    Meanwhile a NumPy generator that is made with no seed gets one from `random`.
    """
    seeding = _numpy.bit_generator
    with _one_at_a_time:
        before = random.getstate(), _numpy.get_bit_generator(), seeding.randbits
        seeding.randbits = random.getrandbits
        seed_shared(seed)
        reseed(generators, seed)
        try:
            yield
        finally:
            random.setstate(before[0])
            _numpy.set_bit_generator(before[1])
            seeding.randbits = before[2]


def seed_shared(seed: int | str) -> None:
    """Only inside `shared_random`, which undoes it."""
    random.seed(seed)
    _numpy.set_bit_generator(np.random.PCG64(_number(seed)))


def reseed(generators: Iterable[Any], seed: int | str) -> None:
    for place, generator in enumerate(generators):
        number = _number(f"{seed} {place}")
        if isinstance(generator, np.random.Generator):
            bits = generator.bit_generator
            bits.state = type(bits)(number).state
        else:
            generator.seed(number)


def generators_of(thing: object) -> list[Any]:
    """Those that a user's object, class or function can reach without leaving the user's code."""
    found, waiting, seen = [], [thing], {id(thing)}
    for each in waiting:
        if isinstance(each, _GENERATORS) and not isinstance(each, random.SystemRandom):
            found.append(each)
        for part in _parts(each):
            if id(part) not in seen:
                seen.add(id(part))
                waiting.append(part)
    return found


def _parts(thing: Any) -> Iterable[object]:
    if type(thing) in (list, tuple, dict):
        items = thing.values() if type(thing) is dict else thing
        return items if len(items) <= _MOST_ITEMS_SEARCHED and not _is_data(items) else ()
    owner = thing if isinstance(thing, type | FunctionType) else type(thing)
    if not is_users_module(sys.modules.get(owner.__module__)):
        return ()
    if isinstance(thing, FunctionType):
        return _named_by(thing)
    bases = thing.__bases__ if isinstance(thing, type) else [owner]
    return [*getattr(thing, "__dict__", {}).values(), *bases]


def _named_by(function: FunctionType) -> list[object]:
    """Only the globals that it uses, since a notebook's other generators are not its own."""
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    names = [name for code in codes for name in code.co_names]
    found = [*map(function.__globals__.get, names), *(function.__defaults__ or ())]
    for each in found:
        if ismodule(each) and is_users_module(each):
            found += [part for part in map(vars(each).get, names) if not ismodule(part)]
    with suppress(ValueError):  # a cell may be empty
        found += [cell.cell_contents for cell in function.__closure__ or ()]
    return found


def _is_data(items: Iterable[object]) -> bool:
    return all(isinstance(item, int | float | str | tuple) for item in items)


def _number(seed: int | str) -> int:
    return zlib.crc32(str(seed).encode())
