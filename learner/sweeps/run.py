"""Laying out the grid, and training at each point of it."""

import hashlib
import inspect
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, replace
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from learner.api.participants import own_learner
from learner.api.training import train
from learner.brain.base import MAX_SEED, fingerprint
from learner.games.naming import is_built_in
from learner.games.rules import AnyGame
from learner.learner import MOVES_ONLY_NOTE
from learner.learners import Settings
from learner.learners.catalogue import KINDS, TEXTBOOK
from learner.learners.scripted import parameters_of
from learner.learners.source import Source
from learner.named_players import is_player_name
from learner.own import mistakes_named
from learner.own.files import digest
from learner.sweeps.checkpoint import Checkpoint
from learner.sweeps.results import Cell, Point, Run, Sweep
from learner.training import CurvePoint
from learner.training.plan import check_games, word
from matchbox64_common.arguments import plain, require, whole_number
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike
from matchbox64_common.workers import run_tasks

MAX_CELLS = 1_000
MAX_RUNS = 20_000

_FOR_BEADS = ("beads", "rewards", "michie")
_SETTINGS = ("learner", "opponent", "side", "random_starts", "games", "preset", "beads", "rewards")


class _Plan(NamedTuple):
    cell: Cell
    options: Mapping[str, Any]  # for `train`
    key: Mapping[str, Any] | None  # in a checkpoint; None if a change in it could not be seen


def sweep(
    game: AnyGame,
    grid: Mapping[str, Sequence[Any]],
    seeds: Iterable[int] = range(10),
    *,
    until_unbeatable: bool = False,
    on: str | None = None,
    cpu: str = "fast",
    budget: int | str | None = None,
    checkpoint: PathLike | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Sweep:
    """Train with every seed at every combination of the values in `grid`.

    The grid's keys are `train`'s learner, opponent, side, random_starts, games, beads, rewards
    and preset, and the learners' parameters, such as alpha. Runs found in `checkpoint` are
    not done again, and new ones are added to it as they end.
    `progress` is told the runs done and the runs in all.
    """
    require(grid, Mapping, "grid")
    seeds = _checked_seeds(seeds)
    trainer = partial(train, game, cpu=cpu, budget=plain(budget))
    plans = _plans(game, trainer, list(_combinations(grid)), until_unbeatable, on)
    cells = [plan.cell for plan in plans]
    total = len(cells) * len(seeds)
    if total > MAX_RUNS:
        raise _too_many_runs()

    kept = None if checkpoint is None else Checkpoint(checkpoint, game)
    places = list(product(range(len(cells)), seeds))
    runs = {
        (cell, seed): run
        for cell, seed in places
        if kept and (key := plans[cell].key) and (run := kept.find(key, seed))
    }
    waiting = [place for place in places if place not in runs]
    report = progress or (lambda done, total: None)
    report(len(runs), total)
    tasks = [(plans[cell].options, seed) for cell, seed in waiting]
    for number, run in run_tasks(partial(_train_one, trainer), tasks, executor):
        runs[waiting[number]] = run
        if kept and (key := plans[waiting[number][0]].key):
            kept.add(key, run)
        report(len(runs), total)
    filled = (
        replace(cell, runs=tuple(runs[number, seed] for seed in seeds))
        for number, cell in enumerate(cells)
    )
    return Sweep(game, tuple(filled), resumed=total - len(waiting))


def _checked_seeds(seeds: Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise InputError(f"the seeds must be a list of them, like range({seeds})")
    listed = [whole_number(seed, "a seed", 0, MAX_SEED) for seed in islice(seeds, MAX_RUNS + 1)]
    if len(listed) > MAX_RUNS:
        raise _too_many_runs()
    if not listed:
        raise InputError("a sweep needs at least one seed")
    return list(dict.fromkeys(listed))


def _too_many_runs() -> InputError:
    return InputError(f"a sweep can have at most {MAX_RUNS:,} runs; use fewer seeds or settings")


def _combinations(grid: Mapping[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    """Beads or a parameter are left out for a learner that lacks them, beside one that has."""
    grid = {
        name: values.tolist() if isinstance(values, np.ndarray) else plain(values)
        for name, values in grid.items()
    }
    for name, values in grid.items():
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            raise InputError(f"the grid needs a list of one or more values for {name}")
    parameters = dict.fromkeys(
        name for learner in grid.get("learner", ()) for name in _parameters(learner)
    )
    if strays := [name for name in grid if name not in (*_SETTINGS, *parameters)]:
        choices = ", ".join([*_SETTINGS, *parameters])
        raise InputError(f"a sweep cannot vary {strays[0]!r}; choose from {choices}")
    if math.prod(map(len, grid.values())) > MAX_CELLS:
        raise InputError(f"a grid can have at most {MAX_CELLS:,} combinations; use fewer settings")
    with_beads = [k.name for k in KINDS if k.has_beads and k.name in grid.get("learner", ())]
    for values in product(*grid.values()):
        asked = dict(zip(grid, values, strict=True))
        if with_beads and asked["learner"] not in with_beads:
            asked = {
                name: value for name, value in asked.items() if name not in ("preset", *_FOR_BEADS)
            }
        given = {name: asked.pop(name) for name in parameters if name in asked}
        own = _parameters(asked.get("learner"))
        yield {**asked, "parameters": {name: given[name] for name in given if name in own}}


def _parameters(learner: object) -> Mapping[str, Any]:
    kind = TEXTBOOK.get(word(learner)) if isinstance(learner, str) else None
    script = kind.script if kind else own_learner(learner)
    usual = parameters_of(script) if script else {}
    return {name: value for name, value in usual.items() if name not in _SETTINGS}


def _plans(
    game: AnyGame,
    trainer: Callable[..., Any],
    asked: Sequence[dict[str, Any]],
    until_unbeatable: bool,
    on: str | None,
) -> list[_Plan]:
    """A run of no games fills in each cell's defaults, and refuses a bad one before any work."""
    plans: dict[tuple[Any, ...], _Plan] = {}
    namesakes: dict[tuple[str, str], list[Any]] = {}
    for options in asked:
        if (games := options.get("games")) is not None:
            games = check_games(games)
        trial = trainer(
            **{**options, "games": 0}, until_unbeatable=until_unbeatable, on=on, curve=False
        )
        settings = {
            **_as_options(trial.brain.settings),
            "games": games,
            "until_unbeatable": bool(until_unbeatable),
            "on": trial.on,
        }
        chosen = trial.brain.settings
        outsiders = {"learner": chosen.own, "opponent": chosen.rival}
        given = {role: options[role] for role, is_outsider in outsiders.items() if is_outsider}
        if chosen.source:  # and not its file's name, which a worker may not have
            given["learner"] = chosen.source
        arguments = {**settings, **given, "parameters": dict(chosen.parameters)}
        settings |= dict(chosen.parameters)
        for role, thing in given.items():  # two classes or players may have one name
            name = chosen.learner if role == "learner" else str(chosen.rival)
            others = namesakes.setdefault((role, name), [])
            others += [thing] * (thing not in others)
            settings[role] = name + f" ({others.index(thing) + 1})" * (thing != others[0])
        key = _key(game, settings, given.values())
        notes = tuple(note for note in trial.notes if note != MOVES_ONLY_NOTE)  # none is kept
        cell = Cell(settings, chosen.taught, notes, (), chosen.kind.draws_by_chance)
        plans.setdefault(tuple(settings.items()), _Plan(cell, arguments, key))
    return list(plans.values())


def _key(
    game: AnyGame, settings: Mapping[str, Any], outsiders: Iterable[object]
) -> Mapping[str, Any] | None:
    sources = [_source(each) for each in outsiders]
    if not is_built_in(game):  # one class may make many games, and a notebook's has no file
        sources += filter(None, [_source(type(getattr(game, "rules", game))), fingerprint(game)])
    if None in sources:
        return None
    return {**settings, "sources": sources} if sources else settings


def _source(thing: object) -> str | None:
    """What changes when a user's code does, so that a checkpoint's old runs are not used."""
    if isinstance(thing, Source):
        return hashlib.sha256(repr(thing.files).encode()).hexdigest()[:16]
    if isinstance(thing, str) and is_player_name(thing):
        return thing
    if isinstance(thing, str | os.PathLike):
        return digest(str(thing))
    file = getattr(inspect.getmodule(thing), "__file__", None) if isinstance(thing, type) else None
    return digest(file) if file and Path(file).is_file() else None


def _as_options(settings: Settings) -> dict[str, Any]:
    options = settings.as_json()
    options = {name: value for name, value in options.items() if name not in ("own", "parameters")}
    options["michie"] = options.pop("resigns")
    if options.pop("last_only", False):
        options |= {"michie": False, "preset": "gardner"}
    return options if settings.kind.has_beads else options | dict.fromkeys(_FOR_BEADS)


@mistakes_named()  # here, since a traceback does not leave its process
def _train_one(trainer: Callable[..., Any], task: tuple[Mapping[str, Any], int]) -> Run:
    settings, seed = task
    options = dict(settings)
    if options.pop("michie"):  # as a checkpoint stores that preset
        options["preset"] = "michie"
    training = trainer(**options, seed=seed)
    return Run(
        seed=seed,
        **asdict(training.tally),
        ending=training.ending.value,
        unbeatable=training.unbeatable,
        unbeatable_after=training.unbeatable_after,
        table_sha256=training.brain.table_sha256,
        curve=tuple(_point(point, training.lost_sides) for point in training.curve),
        died=bool(training.dead_sides),
    )


def _point(point: CurvePoint, lost_sides: Sequence[int]) -> Point:
    sides = point.sides_that_matter(lost_sides)
    win, _, loss = (
        round(fmean(chances), 12)
        for chances in zip(*(point.odds[side].random for side in sides), strict=True)
    )
    return Point(point.games, win, loss)
