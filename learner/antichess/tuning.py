"""The genetic algorithm: weights play one another, and the fitter half breeds.

The result is the average of the last survivors.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, astuple, dataclass, replace
from random import Random

from learner.antichess import genetics
from learner.antichess.duel import Duel, play_duel
from learner.antichess.weights import Weights
from learner.antichess.weights_file import read_fields, seal
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, decode_text, write_atomically
from matchbox64_common.workers import run_tasks

LIMITS = {
    "seed": (0, 2**32 - 1),
    "generations": (1, 5000),
    "population": (4, 1000),
    "games": (2, 1000),
    "nodes": (2000, 10**10),
}


@dataclass(frozen=True)
class TuningSettings:
    seed: int = 0
    generations: int = 10
    population: int = 16
    games: int = 32  # for each member in each generation
    nodes: int = 50_000  # that a side's clock is worth

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            whole_number(value, name, *LIMITS[name])
        if self.population % 2 or self.games % 2:
            raise InputError("members play in pairs, twice: make population and games even")

    @property
    def games_a_generation(self) -> int:
        return self.population * self.games // 2

    @property
    def command(self) -> str:
        return " ".join(["matchbox64 tune", *(f"--{k} {v}" for k, v in asdict(self).items())])


@dataclass(frozen=True)
class Tuning:
    """A run between two generations, which is all that it needs to go on."""

    settings: TuningSettings
    population: tuple[Weights, ...]
    champions: tuple[Weights, ...] = ()  # the average of each generation's fitter half

    @classmethod
    def begin(cls, settings: TuningSettings) -> "Tuning":
        chance = Random(f"{settings.seed} founders")
        return cls(settings, tuple(genetics.founder(chance) for _ in range(settings.population)))

    @property
    def weights(self) -> Weights:
        return self.champions[-1] if self.champions else genetics.average(self.population)

    @property
    def games_played(self) -> int:
        return len(self.champions) * self.settings.games_a_generation

    def save(self, path: PathLike) -> None:
        write_atomically(path, self._dumps(), continues=lambda old: self._continues(path, old))

    def _continues(self, path: PathLike, old: bytes) -> bool:
        """Whether the file is an earlier generation of this run, with nothing added by hand."""
        try:
            saved = Tuning.load(path)
        except InputError:
            return False
        is_this_run = (
            replace(saved.settings, generations=self.settings.generations) == self.settings
        )
        is_earlier = saved.champions == self.champions[: len(saved.champions)]
        return is_this_run and is_earlier and saved._dumps() == decode_text(old)

    def _dumps(self) -> str:
        run = {
            "weights": asdict(self.weights),
            "command": self.settings.command,
            "settings": asdict(self.settings),
            "champions": list(map(astuple, self.champions)),
            "population": list(map(astuple, self.population)),
        }
        return seal(run)

    @classmethod
    def load(cls, path: PathLike) -> "Tuning":
        fields = read_fields(path)
        try:
            settings = TuningSettings(**fields["settings"])
            population = tuple(Weights(*genes) for genes in fields["population"])
            champions = tuple(Weights(*genes) for genes in fields["champions"])
        except (KeyError, TypeError, InputError):
            raise InputError(f"{path} holds no tuning run, or a damaged one") from None
        if len(population) != settings.population:
            raise InputError(f"{path} is damaged: its population is not the size that it states")
        return cls(settings, population, champions)


def tune(
    tuning: Tuning,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] = lambda played, games: None,
) -> Iterator[Tuning]:
    """Yield the run after each generation that is still to be played.

    The seed and the generation decide every draw, and nodes drive the clocks, so neither the
    workers nor a break in the run can change the result.
    """
    while len(tuning.champions) < tuning.settings.generations:
        chance = Random(f"{tuning.settings.seed} generation {len(tuning.champions)}")
        points = _play_generation(tuning, chance, executor, progress)
        survivors = genetics.fitter_half(tuning.population, points)
        children = [genetics.child(survivors, chance) for _ in survivors]
        champions = (*tuning.champions, genetics.average(survivors))
        tuning = Tuning(tuning.settings, (*survivors, *children), champions)
        yield tuning


def _play_generation(
    tuning: Tuning, chance: Random, executor: Executor | None, progress: Callable[[int, int], None]
) -> list[int]:
    """Each member's wins less its losses."""
    settings, members = tuning.settings, tuning.population
    pairs = [
        pair for _ in range(settings.games // 2) for pair in genetics.pair_off(len(members), chance)
    ]
    openings = [int(chance.random() * 2**32) for _ in pairs]
    duels = (
        Duel(members[one], members[other], opening, settings.nodes)
        for (one, other), opening in zip(pairs, openings, strict=True)
    )
    points = [0] * len(members)
    played = tuning.games_played
    for index, outcomes in run_tasks(play_duel, duels, executor):
        one, other = pairs[index]
        points[one] += sum(outcomes)
        points[other] -= sum(outcomes)
        played += len(outcomes)
        progress(played, settings.generations * settings.games_a_generation)
    return points
