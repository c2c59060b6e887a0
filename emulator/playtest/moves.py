"""Input as a playtest keeps it: what is held, and for how long."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from emulator.input.script import MOST_LINE_CHARACTERS, Script, Step
from emulator.input.switches import Switches

NOTHING = Switches()

_STEPS_ON_A_LINE = 6  # of a script that is too long for one


class Move(NamedTuple):
    held: Switches
    frames: int


Moves = tuple[Move, ...]


@dataclass(frozen=True, eq=False)
class Route:
    """The way from the start to a state: the way to an earlier one, then `moves`."""

    before: "Route | None" = None
    moves: Moves = ()
    frames: int = 0

    def then(self, moves: Moves) -> "Route":
        return Route(self, moves, self.frames + frames_in(moves)) if moves else self

    def lineage(self) -> Iterator["Route"]:
        """This route, and each that it goes on from."""
        route: Route | None = self
        while route:
            yield route
            route = route.before

    def all_moves(self) -> Moves:
        return joined(move for route in [*self.lineage()][::-1] for move in route.moves)


def frames_in(moves: Moves) -> int:
    return sum(move.frames for move in moves)


def first_frames(moves: Moves, frames: int) -> Moves:
    starts = accumulate((move.frames for move in moves), initial=0)
    cut = zip(moves, starts, strict=False)
    return tuple(Move(held, min(count, frames - at)) for (held, count), at in cut if at < frames)


def after_frames(moves: Moves, frames: int) -> Moves:
    return first_frames(moves[::-1], frames_in(moves) - frames)[::-1]


def joined(moves: Iterable[Move]) -> Moves:
    """With one move for each stretch in which nothing changes."""
    whole: list[Move] = []
    for move in moves:
        if whole and whole[-1].held == move.held:
            whole[-1] = Move(move.held, whole[-1].frames + move.frames)
        elif move.frames:
            whole.append(move)
    return tuple(whole)


@lru_cache(maxsize=4096)
def change(before: Switches, after: Switches) -> Script:
    return after.steps_from(before)


def as_script(moves: Moves, held: Switches = NOTHING, first: Script = ()) -> str:
    """The steps `first`, which leave `held` held, and then the moves."""
    steps = list(map(str, first))
    for move in joined(moves):
        steps += map(str, (*change(held, move.held), Step("wait", (str(move.frames),))))
        held = move.held
    if len(line := "; ".join(steps)) <= MOST_LINE_CHARACTERS:
        return line
    starts = range(0, len(steps), _STEPS_ON_A_LINE)
    return "\n".join("; ".join(steps[at : at + _STEPS_ON_A_LINE]) for at in starts)
