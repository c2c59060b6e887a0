"""What a run does when it is not told, and what to say of pairings that do not work."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from learner.brain.base import MAX_SEED
from learner.errors import GameTooLargeError
from learner.exact.solver import solve
from learner.games.notation import quoted
from learner.games.rules import AnyGame
from learner.learner import Learner
from learner.learners import PRESETS, SIDES, Settings, Tally, fits
from learner.learners.catalogue import FRUGAL, USUAL, kind_named
from learner.learners.settings import side_named
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted, parse_count, parse_number, parse_size
from roms.budget import DEFAULT_BUDGET

USUAL_GAMES = 40_000
MAX_GAMES = 1_000_000_000
PATIENCE = 1_000_000
"""The games after which a run towards a goal gives up, unless it is given a number."""
SHORT_PATIENCE = 100_000
"""The same, with an opponent who may never play the lines that the learner needs to see,
or for a learner that must be asked its moves, which is slow."""

STRICT_NOTE = (
    "to become unbeatable it uses the strict preset: {} beads a move, and rewards of {},{},{}"
).format(*PRESETS["strict"]["beads"], *PRESETS["strict"]["rewards"])

_FREEZES = (
    "{} changes a move only after a loss, so in self-play it freezes at its first draw; "
    "train it against random or the adversary"
)


def read_options(game: AnyGame, **options: Any) -> dict[str, Any]:
    """Those that are not None, with any that is written as for the command read as it would be."""
    readers: dict[str, Callable[[str], object]] = {
        "side": partial(side_named, game),
        "beads": parse_beads,
        "rewards": parse_rewards,
    }
    return {
        name: readers.get(name, word)(value) if isinstance(value, str) else value
        for name, value in options.items()
        if value is not None
    }


def word(text: str) -> str:
    """A name as the library spells it."""
    return text.strip().lower()


def preset_named(preset: str | None) -> Mapping[str, Any]:
    """The settings that it fixes."""
    if preset is None:
        return {}
    if (name := word(str(preset))) not in PRESETS:
        raise InputError(f"there is no preset {preset!r}; choose from {', '.join(PRESETS)}")
    return PRESETS[name]


def needs_strictness(settings: Settings, given: Mapping[str, Any]) -> bool:
    """Whether this is a classic MENACE against random play, which seldom becomes unbeatable."""
    classic = replace(settings, learner=USUAL.name, opponent="random", **PRESETS["classic"])
    return settings == classic and not given.keys() & {"opponent", "beads", "rewards"}


def choose_settings(
    game: AnyGame, budget: int | None, earlier: Settings | None, asked: Mapping[str, Any]
) -> Settings:
    """Whatever is not `asked` comes from the `earlier` training, or else from the defaults."""
    given = dict(asked)
    has_beads = bool(given.keys() & {"beads", "rewards"})
    if earlier is not None:
        settings = replace(earlier, **given)
        if settings.own != earlier.own and settings.learner == earlier.learner:
            raise InputError(
                f"{earlier.learner} has gained or lost `symmetric`, `value` or `set_value` since "
                "this brain was trained; start a new brain"
            )
        if settings.learner != earlier.learner:
            raise InputError(
                f"the brain to resume is {earlier.learner}'s, not {settings.learner}'s; "
                "leave the learner out, or start a new brain"
            )
        then, now = earlier.source, settings.source
        if then and now and then.brain_bytes != now.brain_bytes:
            raise InputError(
                f"{now.name} now has a brain of {now.brain_bytes:,} bytes, and the one to resume "
                f"has {then.brain_bytes:,}; start a new brain"
            )
    else:
        if "learner" not in given:
            suits = "opponent" in given or getattr(game, "suits_matchboxes", True)
            usual = has_beads or (suits and fits(game, USUAL.name, budget or DEFAULT_BUDGET))
            given["learner"] = (USUAL if usual else FRUGAL).name
        if not given.keys() & {"own", "source"}:
            given.setdefault("opponent", kind_named(given["learner"]).usual_opponent)
        settings = Settings(**given)
        if "random_starts" not in given and _would_settle_too_soon(game, settings):
            settings = replace(settings, random_starts=True)
    if has_beads and not settings.kind.has_beads:
        raise InputError(
            f"beads, rewards and presets are {USUAL.name}'s, not {settings.learner}'s; "
            "leave them out"
        )
    return settings


def _would_settle_too_soon(game: AnyGame, settings: Settings) -> bool:
    """A side that is lost from the start settles on that, and never learns to punish a slip."""
    if not (settings.kind.settles and finishes_by_itself(settings)):
        return False
    try:
        return solve(game).value(game.start) != 0
    except GameTooLargeError:
        return False  # the learner will say by which of its limits


def check_games(games: int | str, least: int = 0, most: int = MAX_GAMES) -> int:
    """Text may be like 20000, 20,000, 20k, 1.5M or 1e6."""
    try:
        count = parse_count(games) if isinstance(games, str) else games
    except InputError:
        raise InputError(
            f"{quoted(str(games))} is not a number of games; write it like 20000, 20k or 1M"
        ) from None
    return whole_number(count, "the number of games", least, most)


def check_seed(seed: int | str) -> int:
    number = parse_number(seed) if isinstance(seed, str) else seed
    return whole_number(number, "the seed", 0, MAX_SEED)


def check_bytes(size: int | str, kind: str) -> int:
    return parse_size(size) if isinstance(size, str) else whole_number(size, f"the {kind}")


def _parse_numbers(text: str, kind: str, example: str) -> list[int]:
    """Read a `kind` of list, such as beads or rewards, split by commas or spaces."""
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words):
        raise InputError(f"cannot read the {kind} {quoted(text)}; write them like {example}")
    return [int(word) for word in words]


parse_beads = partial(_parse_numbers, kind="beads", example="4,3,2,1")
parse_rewards = partial(_parse_numbers, kind="rewards", example="3,1,-1")


def finishes_by_itself(settings: Settings) -> bool:
    """Such a run needs no number of games."""
    return settings.kind.finishes and settings.opponent == settings.kind.usual_opponent


def patience(settings: Settings) -> int:
    narrow = settings.opponent not in ("random", "adversary") and not finishes_by_itself(settings)
    return SHORT_PATIENCE if narrow or settings.kind.host_only or settings.source else PATIENCE


def cautions(settings: Settings) -> list[str]:
    notes = [_FREEZES.format(settings.learner)] if _freezes(settings) else []
    if settings.opponent == "self" and settings.side != "both":
        notes.append(f"in self-play it learns both sides, and not only the {settings.side}")
    return notes


def why_stuck(learner: Learner, tally: Tally) -> str | None:
    """A reason that no number of further games can help, if there is one."""
    settings = learner.settings
    if settings.random_starts:
        return None
    if _freezes(settings) and tally.draws:
        return _FREEZES.format(settings.learner)
    if dead := learner.dead_sides:
        return (
            f"the machine has died: it has run out of beads for its first move, so moving "
            f"{' or '.join(SIDES[side] for side in dead)} it resigns every game; "
            "without its preset, an empty box is restocked"
        )
    return None


def why_not_yet(settings: Settings, games: int) -> str:
    lead = f"it can still be beaten after {counted(games, 'game')}"
    if (
        games < patience(settings)
        or settings.opponent == "adversary"
        or finishes_by_itself(settings)
    ):
        return f"{lead}; allow it more games"
    cause = {
        "perfect": "a perfect opponent never plays the weak moves that also need an answer",
        "michie": "after its first move this opponent never plays a weak one",
        "self": "in self-play it keeps to its favourite lines and never meets the others",
        "random": "a random opponent too seldom finds the lines that beat it",
    }.get(settings.opponent, "its opponent may never play the lines that beat it")
    lenient = settings.kind.has_beads and settings.rewards != PRESETS["strict"]["rewards"]
    other = ", or use the strict preset" * (lenient and settings.opponent == "random")
    return f"{lead}: {cause}; train it against the adversary{other}"


def _freezes(settings: Settings) -> bool:
    return settings.kind.learns_only_from_losses and settings.opponent == "self"
