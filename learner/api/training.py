"""`train`, for any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from learner.api.board_game import SETTINGS, learnable
from learner.api.loading import brain_of
from learner.api.participants import PARAMETERS
from learner.brain.base import BaseBrain
from learner.brain.disk import refuse_image
from learner.games.rules import AnyGame, Player
from learner.learnable import Learnable
from learner.training import Progress, Training, TrainingResult, plan
from learner.training.loop import Request, run
from matchbox64_common.arguments import require
from matchbox64_common.files import PathLike, check_writable

_OPTIONS = ("opponent", *SETTINGS, "preset", *PARAMETERS, "parameters", "until_unbeatable")


def train(
    game: AnyGame | Learnable,
    *,
    learner: PathLike | type | None = None,
    opponent: PathLike | Player | Training | Callable[..., Any] | None = None,
    side: str | None = None,
    random_starts: bool | None = None,
    beads: Sequence[int] | str | None = None,
    rewards: Sequence[int] | str | None = None,
    preset: str | None = None,
    alpha: float | None = None,
    epsilon: float | None = None,
    gamma: float | None = None,
    parameters: Mapping[str, float] | None = None,
    games: int | str | None = None,
    until_unbeatable: bool = False,
    seed: int | str | None = None,
    on: str | None = None,
    cpu: str = "fast",
    budget: int | str | None = None,
    ram: int | str | None = None,
    resume: BaseBrain | TrainingResult | PathLike | None = None,
    out: PathLike | None = None,
    curve: bool = True,
    progress: Callable[[Progress], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Training | Any:
    """Teach a learner a game.

    A setting left as None is the resumed brain's, or else the default: MENACE against random, or
    `afterstate` in self-play for Nim and where MENACE would not fit. `budget` is 16K for a game
    with 6502 rules, and none for another. With `until_unbeatable`, `games` is the most to play.
    Values may be written as for the command, like side="X", games="20k" and budget="16K".

    `learner` may be a class or an .asm file of your own, and `opponent` any player or brain.
    `alpha`, `epsilon`, `gamma` and any other `parameters` go to a learner that is written in
    Python. As `resume` or `opponent`, an earlier `Training` stands for its brain.

    The brain is saved to `out` every few seconds and at the end. `progress` is called about twenty
    times a second, and `stop` between batches of games. Ctrl-C raises `TrainingInterrupted`.

    `Rally()` trains on the 6502, and takes no opponent, side or settings.
    """
    given = {**locals(), "parameters": parameters or None}
    given["until_unbeatable"] = until_unbeatable or None
    subject = learnable(game)
    require(parameters, Mapping | None, "parameters")
    require(out, PathLike | None, "out")
    if out is not None:
        refuse_image(out)
        check_writable(out)
    request = Request(
        learner=learner,
        options={name: given[name] for name in _OPTIONS if given[name] is not None},
        games=None if games is None else plan.check_games(games),
        seed=0 if seed is None else plan.check_seed(seed),
        on=None if on is None else plan.word(str(on)),
        cpu=cpu,
        budget=subject.usual_budget if budget is None else plan.check_bytes(budget, "budget"),
        ram=None if ram is None else plan.check_bytes(ram, "RAM"),
        earlier=None if resume is None else brain_of(resume, game),
        curve=curve,
    )
    notes: tuple[str, ...] = ()
    if request.earlier and seed is not None and request.seed != request.earlier.seed:
        notes = (f"a resumed brain goes on with its own generator, so seed {seed} is not used",)
    trainer = subject.trainer(request)
    return run(trainer, out, progress, stop, request.earlier, notes=notes, budget=request.budget)
