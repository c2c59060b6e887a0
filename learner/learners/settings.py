"""What a learner is asked to do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from learner.games.notation import quoted
from learner.games.rules import FIRST, SECOND, AnyGame
from learner.learners.assembled import assembled_kind
from learner.learners.catalogue import ALL_LEARNERS, FRUGAL, USUAL, kind_named
from learner.learners.kind import LearnerKind
from learner.learners.scripted import Traits, scripted_kind
from learner.learners.source import Source
from matchbox64_common.errors import InputError

OPPONENTS = ("random", "perfect", "self", "adversary", "michie")
SIDES = ("first", "second", "both")

MAX_BEAD_TURNS = 8
MAX_BEADS = 255
MAX_REWARD = 127
"""Either way; so one halving of a full box always makes room."""

_RIVALS = ("player ", "teacher ")
"""Any other opponent is one of these and a name. A teacher knows the solved game."""
_ONLY_IF_SET = ("last_only", "parameters", "own")
_own_kind = lru_cache(maxsize=64)(scripted_kind)

_USUAL_RULE = {"resigns": False, "last_only": False}
_CLASSIC = {**_USUAL_RULE, "beads": (4, 3, 2, 1), "rewards": (3, 1, -1)}
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "strict": {**_USUAL_RULE, "beads": (64,), "rewards": (2, 1, -64)},
    "classic": _CLASSIC,
    "michie": {**_CLASSIC, "side": "first", "resigns": True},
    "gardner": {
        "side": "second",
        "beads": (1,),
        "rewards": (0, 0, -1),
        "resigns": True,
        "last_only": True,
    },
}
"""MENACE's named forms, as the settings that each one fixes. The first is the default."""


@dataclass(frozen=True)
class Settings:
    """A learner, its opponent, and for MENACE its beads and rewards."""

    learner: str = USUAL.name
    opponent: str = "random"
    side: str = "both"
    random_starts: bool = False
    beads: tuple[int, ...] = PRESETS["strict"]["beads"]
    """Beads of each colour in a new box, by the player's turn. The last serves for later turns."""
    rewards: tuple[int, ...] = PRESETS["strict"]["rewards"]
    """Beads added for a win, a draw and a loss."""
    resigns: bool = False
    """Whether an empty box resigns, as Michie's did, rather than being restocked."""
    last_only: bool = False
    """Whether only its last move of a game is rewarded, which is Gardner's rule."""
    parameters: tuple[tuple[str, float], ...] = ()
    """The names and values of those of a learner written in Python, such as alpha."""
    own: Traits | None = None
    """Set for a user's learner in Python. `learner` is then only what its class is called."""
    source: Source | None = None
    """Set for a user's learner in 6502. `learner` is then only what its file is called."""

    def __post_init__(self) -> None:
        self._check_script()
        for name, known, open_ended in (
            ("learner", ALL_LEARNERS, self.is_users),
            ("opponent", OPPONENTS, self.rival),
            ("side", SIDES, None),
        ):
            given = getattr(self, name)
            if not isinstance(given, str) or not (
                given in known or (open_ended and given.isprintable())
            ):
                raise InputError(f"there is no {name} {given!r}; choose from {', '.join(known)}")
        for name in "random_starts", "resigns", "last_only":
            if not isinstance(getattr(self, name), bool | np.bool_):
                raise InputError(f"{name} must be true or false")
            object.__setattr__(self, name, bool(getattr(self, name)))
        if self.last_only and not self.resigns:
            raise InputError("last_only needs resigns, or no earlier move would ever be blamed")
        if self.random_starts and not self.kind.random_starts:
            raise InputError(
                f"{self.learner} has no room for random starts; "
                f"leave them out, or use {FRUGAL.name}"
            )
        if not _are_numbers(self.beads, range(1, MAX_BEAD_TURNS + 1), 1, MAX_BEADS):
            raise InputError(
                f"the beads must be 1 to {MAX_BEAD_TURNS} numbers, one for each turn, "
                f"each from 1 to {MAX_BEADS}, like 4,3,2,1"
            )
        if not _are_numbers(self.rewards, [3], -MAX_REWARD, MAX_REWARD):
            raise InputError(
                "the rewards must be three numbers, for a win, a draw and a loss, "
                f"each from -{MAX_REWARD} to {MAX_REWARD}, like 3,1,-1"
            )
        for name in "beads", "rewards":  # fixed where unused, so that like brains are equal
            values: Any = getattr(self, name) if self.kind.has_beads else _CLASSIC[name]
            object.__setattr__(self, name, tuple(map(int, values)))

    def _check_script(self) -> None:
        if self.source is not None:
            object.__setattr__(self, "source", Source.stored(self.source))
        match self.own:
            case None:
                pass
            case [bool(symmetric), bool(has_values), bool(resumes)] if has_values >= resumes:
                object.__setattr__(self, "own", Traits(symmetric, has_values, resumes))
            case _:
                raise InputError("own must say whether it is symmetric, has values and resumes")
        try:
            parameters = dict(self.parameters)
        except (TypeError, ValueError):
            raise InputError("the parameters must be pairs of a name and a number") from None
        for name, value in parameters.items():
            if not isinstance(value, Real) or not -math.inf < value < math.inf:
                raise InputError(f"{name} must be a number, not {value!r}")
            parameters[name] = int(value) if isinstance(value, Integral) else float(value)
        object.__setattr__(self, "parameters", tuple(parameters.items()))

    def as_json(self) -> dict[str, Any]:
        """The newer ones appear only when set, so that other brains open in every release."""
        fields = {**vars(self), "parameters": dict(self.parameters)}
        del fields["source"]  # too long for a report
        return {name: value for name, value in fields.items() if value or name not in _ONLY_IF_SET}

    @property
    def is_users(self) -> bool:
        return bool(self.own or self.source)

    @property
    def kind(self) -> LearnerKind:
        if self.source:
            return assembled_kind(self.learner, self.source.brain_bytes, self.source.has_holds)
        return _own_kind(self.learner, self.own) if self.own else kind_named(self.learner)

    @property
    def rival(self) -> str | None:
        """The opponent's name, if it is a player and not one of `OPPONENTS`."""
        is_rival = isinstance(self.opponent, str) and self.opponent.startswith(_RIVALS)
        return self.opponent.partition(" ")[2] if is_rival else None

    @property
    def own_options(self) -> dict[str, Any]:
        """Those that this learner takes."""
        return {name: getattr(self, name) for name in self.kind.options}

    @property
    def sides(self) -> tuple[int, ...]:
        """The sides that the learner plays."""
        if self.side == "both" or self.opponent == "self":
            return FIRST, SECOND
        return (SIDES.index(self.side),)

    @property
    def alternates(self) -> bool:
        """Whether the learner changes sides after each game."""
        return self.side == "both" and self.opponent != "self"

    def side_in_game(self, games_played: int) -> int:
        """The side whose results are counted in the next game."""
        return self.sides[games_played % 2 if self.alternates else 0]

    @property
    def taught(self) -> bool:
        """Whether the opponent uses the solved game."""
        return self.opponent.partition(" ")[0] in ("perfect", "adversary", "michie", "teacher")


def side_named(game: AnyGame, text: str, choices: Sequence[str] = SIDES) -> str:
    """One of `choices`, which may also be given as the game's own name for it, like X or Black."""
    names = zip(getattr(game, "sides", ()), SIDES, strict=False)
    name = str(text).strip().lower()
    side = {str(own).lower(): side for own, side in names}.get(name, name)
    if side not in choices:
        raise InputError(f"there is no side {quoted(str(text))}; choose from {', '.join(choices)}")
    return side


def _are_numbers(values: object, lengths: Sequence[int], least: int, most: int) -> bool:
    if isinstance(values, np.ndarray):
        values = values.tolist()
    return (
        isinstance(values, tuple | list)
        and len(values) in lengths
        and all(isinstance(value, Integral) and not isinstance(value, bool) for value in values)
        and all(least <= value <= most for value in values)
    )
