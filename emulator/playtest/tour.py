"""Going over many lines of play, and only once over what they share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from emulator.input.switches import Switches
from emulator.playtest.moves import Move, Moves

Saved = TypeVar("Saved")
# A line, the number of its moves that are done, and the frames of the next one that are.
_Place = tuple[Moves, int, int]


def tour(
    lines: Iterable[Moves], save: Callable[[], Saved], resume: Callable[[Saved], object]
) -> Iterator[Move]:
    """Yields each move to play. At a fork it calls `save`, and later `resume` to come back."""
    forks: list[tuple[Saved, list[_Place]]] = []
    group: list[_Place] = [(line, 0, 0) for line in lines]
    while True:
        ways: defaultdict[Switches, list[_Place]] = defaultdict(list)
        for line, done, frames in group:
            if done < len(line):
                ways[line[done].held].append((line, done, frames))
        if not ways:
            if not forks:
                return
            saved, group = forks.pop()
            resume(saved)
            continue
        (held, group), *others = ways.items()
        if others:
            saved = save()
            forks += [(saved, places) for _, places in others]
        step = min(line[done].frames - frames for line, done, frames in group)
        yield Move(held, step)
        group = [
            (line, done + 1, 0)
            if frames + step == line[done].frames
            else (line, done, frames + step)
            for line, done, frames in group
        ]


def longest(lines: Iterable[Moves]) -> list[Moves]:
    """Without most of those that another begins with. Such a pair are neighbours when sorted."""
    ordered = sorted(set(filter(None, lines)))
    pairs = zip(ordered, [*ordered[1:], ()], strict=False)
    return [line for line, following in pairs if not _begins(following, line)]


def _begins(line: Moves, part: Moves) -> bool:
    *whole, last = part
    if len(line) < len(part) or list(line[: len(whole)]) != whole:
        return False
    return line[len(whole)].held == last.held and line[len(whole)].frames >= last.frames
