"""The Memory view: a learner training on a 6502 with 16K, and the bytes that it touches."""

import base64
from collections import deque
from functools import cache, partial
from typing import NamedTuple

from emulator.c64 import USUAL_CPU
from emulator.memory import DEFAULT_BUDGET, MemoryReport
from learner.api.machine import brain_report
from learner.api.training import train
from learner.brain import Brain
from learner.catalogue import all_games, named_game
from learner.games.rules import own_member
from learner.learners import LEARNERS, Tally
from learner.learners.catalogue import USUAL, learners_for
from learner.on6502 import MachineLearner
from learner.on6502.memory import GAMES
from matchbox64.lab.actions import Json, action
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.news import tally_text
from matchbox64.lab.opponents import misfit
from matchbox64.lab.questions import AskingView
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted

_SLICES = 40  # of one game, in slow motion
_BURST_CYCLES = 3_000_000 if USUAL_CPU == "fast" else 100_000
_SMALLEST_NAMED = 100  # bytes


class _Frame(NamedTuple):
    marks: bytes
    cycles: int
    tally: Tally
    place: str = ""


@cache
def misfits() -> dict[str, dict[str, str | None]]:
    """Every learner of each game that has 6502 rules, with the reason if it does not fit 16K."""
    return {
        game.name: {learner: misfit(game, learner) for learner in learners_for(game)}
        for game in all_games()
        if own_member(game, "rules_6502")
    }


class MemoryView(AskingView):
    def __init__(self, kept: KeptBrains) -> None:
        self._kept = kept
        self._machines: dict[tuple[str, str], _Machine] = {}
        self.choose("noughts", USUAL.name)

    @action
    def choose(self, game: str, learner: str) -> None:
        """Each pairing goes on from where it was left."""
        game = _checked(game, learner)
        if (game, learner) not in self._machines:
            kept = self._kept.brain(_key(game, learner), named_game(game), learner)
            self._machines[game, learner] = _Machine(game, learner, kept)
        self._machine = self._machines[game, learner]

    @action
    def load(self, game: str, learner: str) -> None:
        """Start again, with a learner that knows nothing."""
        self.choose(game, learner)
        start_again = partial(self._start_again, **self._machine.names)
        if self._machine.games:
            games = counted(self._machine.games, "game")
            text = f"This loses the brain of {learner} at {game} after {games}."
            self._ask(text, "Forget it", start_again)
        else:
            start_again()

    @action
    def step(self, size: str) -> None:
        """Train for a `slice` of a game, a `game`, or a `burst` of them."""
        if size not in ("slice", "game", "burst"):
            raise InputError("a step is a slice, a game or a burst")
        self._machine.step(size)
        self._keep()

    def state(self) -> Json:
        return {**self._machine.state(), "question": self._open_question()}

    def _start_again(self, game: str, learner: str) -> None:
        self._machine = self._machines[game, learner] = _Machine(game, learner)
        self._keep()

    def _keep(self) -> None:
        brain = self._machine.brain
        self._kept.keep(_key(**self._machine.names), brain, brain.games)


def _checked(game: str, learner: str) -> str:
    if learner not in LEARNERS:  # `train` would take a file's name, and run the file
        raise InputError(f"there is no learner {learner!r}; choose from {', '.join(LEARNERS)}")
    return named_game(game).name


def _key(game: str, learner: str) -> str:
    return f"memory of {learner} at {game}"


class _Machine:
    """One learner at one game, on a C64 of its own."""

    def __init__(self, game: str, learner: str, kept: Brain | None = None) -> None:
        self.names = {"game": game, "learner": learner}
        blank = train(named_game(game), learner=learner, games=0, curve=False).brain
        self._report = brain_report(blank, cpu=USUAL_CPU)
        self._first = brain = kept if kept and kept.settings == blank.settings else blank
        self._learner = MachineLearner(brain.game, brain.settings, state=brain.state, cpu=USUAL_CPU)
        self._learner.c64.record.start()
        self._began = self._learner.c64.cpu_cycles
        self._tally = Tally()
        self._frame = _Frame(bytes(DEFAULT_BUDGET), 0, self._tally)
        self._frames_to_come: deque[_Frame] = deque()

    @property
    def games(self) -> int:
        return self._first.games + self._frame.tally.games

    @property
    def brain(self) -> Brain:
        return self._first.after(self._learner)

    def step(self, size: str) -> None:
        if size == "game" and self._frames_to_come:  # the rest of one that began in slow motion
            rest, marks = self._frames_to_come, 0
            for frame in rest:
                marks |= int.from_bytes(frame.marks)
            self._frames_to_come = deque([rest[-1]._replace(marks=marks.to_bytes(DEFAULT_BUDGET))])
        elif size != "slice":
            self._frames_to_come.clear()
            self._play(max(1, _BURST_CYCLES // self._usual_cycles) if size == "burst" else 1)
        elif not self._frames_to_come:
            self._schedule_slices()
            self._play(1)
        self._frame = self._frames_to_come.popleft()

    def state(self) -> Json:
        before = f" It had played {self._first.games:,} before."
        return {
            **self.names,
            **_layout(self._report),
            "marks": base64.b64encode(self._frame.marks).decode(),
            "place": self._frame.place,
            "cycles": self._frame.cycles,
            "tally": tally_text(self._first, self._frame.tally) + before * bool(self._first.games),
        }

    @property
    def _usual_cycles(self) -> int:
        """Of one game. Until there has been one, the report's run gives a rough idea."""
        if self._tally.games:
            return self._learner.cycles // self._tally.games
        return self._report.cycles // GAMES

    def _play(self, games: int) -> None:
        self._learner.c64.record.clear()
        self._tally += self._learner.play(games)
        self._cut()

    def _schedule_slices(self) -> None:
        """A second machine plays the coming game first, to find out how long it is."""
        learner, c64 = self._learner, self._learner.c64
        scout = MachineLearner(learner.game, learner.settings, state=learner.state, cpu=USUAL_CPU)
        began = scout.c64.cycles
        scout.play(1)
        length = scout.c64.cycles - began

        def cut(game: int) -> None:
            if learner.games == game:  # the VIC can make the game a little shorter here
                self._cut(c64.locate(c64.registers.pc).label or "")

        for number in range(1, _SLICES):
            c64.schedule(c64.cycles + length * number // _SLICES, partial(cut, learner.games))

    def _cut(self, place: str = "") -> None:
        c64 = self._learner.c64
        cycles = c64.cpu_cycles - self._began
        marks = c64.record.marks[:DEFAULT_BUDGET]
        self._frames_to_come.append(_Frame(marks, cycles, self._tally, place))
        c64.record.clear()


def _layout(report: MemoryReport) -> Json:
    whole: Json = report.as_json()
    keys = "run", "budget", "used", "free", "peak_stack", "zero_page"
    regions = [{**region, "notable": _is_notable(region)} for region in whole["regions"]]
    return {**{key: whole[key] for key in keys}, "regions": regions}


def _is_notable(region: Json) -> bool:
    """Such a region is named on the map, and has a row of its own however small it is."""
    is_brain = region["name"].endswith("brain")
    return bool(is_brain or region["kind"] == "stack" or region["size"] >= _SMALLEST_NAMED)
