"""A learner in training: one method, one game, one opponent."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from learner.errors import IllegalError
from learner.exact.judge import Judge
from learner.games.graph import RESIGNS
from learner.games.rules import FIRST, SECOND, AnyGame, Player, check_rules
from learner.learners import Settings, State, Tally, TrainingGame, TrainingMove, check_budget
from learner.learners.asked import Asked
from learner.learners.budget import usual_budget
from learner.learners.core import Method, Trail
from learner.learners.engine import Engine, Teacher
from learner.learners.loop import TrainingLoop
from learner.learners.scripted import Scripted
from learner.learners.source import check_room
from learner.learners.table import TableReader
from learner.players.entrants import entrant
from learner.stepwise import WINNERS, StepwiseLoop
from matchbox64_common.arguments import require, whole_number
from matchbox64_common.errors import InputError

SOUND_GAMES = 20
"""The games for which the `michie` opponent plays perfectly, before it turns unsound."""

MOVES_ONLY_NOTE = (
    "the brain holds the learner's moves, so it plays but cannot be resumed; "
    "for that a learner needs `value` and `set_value`"
)
VARIES_NOTE = (
    "{name}'s {routine} varies; the brain keeps one answer for each position, and the "
    "odds and any proof are of that brain, not of {name}"
)

_BATCH = 2_000  # games between chances to be interrupted; the 6502 counts them in 16 bits
_OUTCOMES = {winner: outcome for outcome, winner in WINNERS.items()}


class Learner(TableReader):
    """A table that an `engine` trains, and that the solved game judges.

    A `state` from an earlier learner carries on exactly where that one stopped. `script` is
    the class of a user's learner.
    """

    deterministic = True

    def __init__(
        self,
        game: AnyGame,
        settings: Settings | None = None,
        *,
        seed: int = 0,
        state: State | None = None,
        budget: int | None = None,
        engine: Callable[[Method, Settings, Teacher | None], Engine] = TrainingLoop,
        script: type | None = None,
    ) -> None:
        check_rules(game)
        require(settings, Settings | None, "settings")
        settings = settings or Settings()
        budget = usual_budget(game) if budget is None else whole_number(budget, "the budget")
        host_only = settings.kind.host_only
        self.bytes_needed = None
        if settings.source:
            self.bytes_needed = check_room(settings.source.assembled(game), budget or 0)
        elif budget is not None and not host_only:
            self.bytes_needed = check_budget(game, settings.learner, budget)
        super().__init__(game, settings, seed=seed, state=state)
        teacher: Teacher | None = None
        if settings.opponent == "perfect":
            teacher = self._judge.perfect_choice
        elif settings.opponent == "adversary":
            teacher = self._judge.adversary_choice
        elif settings.opponent == "michie":
            teacher = self._michies_choice
        self.engine = engine(self.method, settings, teacher)
        if state is None:
            self.engine.forget()
        self._agent: Engine | Method = self.engine
        if isinstance(self.method, Scripted):
            resumed = self.games > 0
            script = _script_for(settings, script, resumed)
            self.method.instantiate(script, dict(settings.parameters), resumed)
            self._agent = self.method
        self._stepwise = None
        if host_only or settings.rival:
            self._stepwise = StepwiseLoop(self.method, self._agent, settings, teacher)

    def meet(self, rival: Player) -> None:
        """Give it the player that its settings name as the opponent."""
        if self._stepwise is None or not self.settings.rival:
            raise InputError(f"its opponent is {self.settings.opponent}, and not a player")
        self._stepwise.rival = entrant(rival)

    @property
    def settled(self) -> bool:
        """Whether more games would change nothing that it plays. Not every learner can know."""
        everywhere = self.settings.random_starts
        return all(self.method.has_finished(side, everywhere) for side in self.settings.sides)

    @property
    def halvings(self) -> int:
        """How often a box has been halved to fit its bytes, since this learner was made."""
        return self.method.halvings

    @property
    def dead_sides(self) -> tuple[int, ...]:
        """Those on which it has no bead for its first move, and so resigns every game."""
        sides = () if self.settings.random_starts else self.settings.sides
        return tuple(filter(self.is_dead, sides))

    def unbeatable(self, side: int | None = None) -> bool:
        """Whether `best_move` loses no line on that side, or on each that it trains.

        A side lost from the start is excused. With random starts, every position is a start.
        """
        sides = self.settings.sides if side is None else (_checked_side(side),)
        everywhere = self.settings.random_starts
        return self._vouched(all(self._judge.is_unbeatable(side, everywhere) for side in sides))

    def odds(self, side: int, against: str = "random", best: bool = False) -> tuple[float, ...]:
        """The chances of a win, a draw and a loss from the start, summed over every line."""
        if against not in ("random", "perfect"):
            raise InputError(f"odds are against random or perfect play, not {against!r}")
        side, best = _checked_side(side), best or not self.settings.kind.draws_by_chance
        judge = Judge(self.method.copy_for(side)) if isinstance(self.method, Asked) else self._judge
        return judge.odds(side, against == "perfect", best)

    @property
    def cost_of_odds(self) -> int:
        """The positions in which a user's code must be asked its move, for its sides' odds."""
        if not isinstance(self.method, Asked):
            return 0
        return sum(map(len, map(self.method.positions_met, self.settings.sides)))

    def parting_notes(self) -> list[str]:
        """What the brain of a user's learner is, and is not."""
        own = self.settings.own
        notes = [MOVES_ONLY_NOTE] if own and not own.resumes else []
        if own and isinstance(self.method, Scripted) and self.method.wavers(self.settings.sides):
            notes.append(VARIES_NOTE.format(name=self.settings.learner, routine="best_move"))
        return notes

    def draw_move(self, position: Any) -> Any:
        """A move chosen as in training against an opponent, or None if it resigns."""
        choice = self._agent.choose(self.graph.number(position))
        return None if choice == RESIGNS else self.graph.move_for(position, choice)

    def play(self, games: int, until: str | None = None) -> Tally:
        """Train for so many games, or until it is "unbeatable" or "settled" if that is sooner."""
        goals: dict[str | None, Callable[[], bool]] = {
            None: lambda: False,
            "unbeatable": self.unbeatable,
            "settled": lambda: self.settled,
        }
        if until not in goals:
            raise InputError(f"a learner trains until unbeatable or settled, not {until!r}")
        games = whole_number(games, "the number of games")
        played = wins = draws = 0
        while played < games and not goals[until]():
            batch = 1 if until else min(games - played, _BATCH)
            if self.settings.opponent == "michie" and self.games < SOUND_GAMES:
                batch = min(batch, SOUND_GAMES - self.games)
            if self._stepwise:
                won, drawn = self._stepwise.play(range(self.games, self.games + batch))
            else:
                won, drawn = self.engine.play(batch, self.settings.side_in_game(self.games))
            self.games += batch
            played, wins, draws = played + batch, wins + won, draws + drawn
        return Tally(played, wins, draws, played - wins - draws)

    def watch_game(self) -> TrainingGame:
        """Play one game, as `play(1)` does, and tell what happened in it."""
        earlier = TableReader(self.game, self.settings, state=self.state)
        alone = self.settings.opponent == "self"
        sides = self.settings.sides if alone else (self.settings.side_in_game(self.games),)
        tally = self.play(1)
        trail = self._stepwise.trail if self._stepwise else self.engine.last_game()
        start = (
            self.graph.positions[trail.start] if self.settings.random_starts else self.game.start
        )
        position, steps = start, []
        for _, choice, side in trail.plies():
            move = self.graph.move_for(position, choice)
            held = earlier.holds(position), self.holds(position)
            steps.append(TrainingMove(position, move, side in sides, *held))
            position = self.game.play(position, move)
        resigned = self.game.outcome(position) is None
        return TrainingGame(sides, start, tuple(steps), _OUTCOMES[trail.winner], resigned, tally)

    def learn_game(
        self, moves: Iterable[Any], sides: Iterable[int], start: Any = None, resigned: bool = False
    ) -> None:
        """Learn from a game played elsewhere, in which it had these sides.

        `resigned` says that the side to move at the end gave up.
        """
        learning_sides = sum({1 << _checked_side(side) for side in sides})
        position = self.game.start if start is None else start
        plies = []
        for move in moves:
            number, choice = self.graph.number(position), self.graph.choice_of(position, move)
            plies.append([number, choice, self.game.turn(position)])
            position = self.game.play(position, move)
        outcome = self.game.outcome(position)
        if outcome is None and not resigned:
            raise IllegalError("a learner learns from whole games, and this one is not over")
        trail = Trail(self.graph.longest_game)
        trail.set_plies(plies)
        trail.winner = 1 - self.game.turn(position) if outcome is None else WINNERS[outcome]
        trail.learning_sides = learning_sides
        if plies:
            self._agent.learn(trail)
        self.games += 1

    def _michies_choice(self, position: int) -> int:
        """Perfect play; but after the early games it opens with any move, sound or not."""
        if self.games < SOUND_GAMES or self.graph.depths[position] > 1:
            return self._judge.perfect_choice(position)
        return self.method.game.random_choice(position, self.method.generator)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.method)


def _script_for(settings: Settings, given: type | None, resumed: bool) -> type:
    name = settings.learner
    if resumed and settings.own and not settings.own.resumes:
        raise InputError(
            f"this brain can play but cannot learn more: it holds {name}'s moves, and not all that "
            f"{name} knew; train anew, or give {name} `value` and `set_value` so that it resumes"
        )
    if script := given or settings.kind.script:
        return script
    raise InputError(
        f"a brain holds no code, so this one learns more only in train, given its learner again, "
        f"like --learner file.py:{name}"
    )


def _checked_side(side: int) -> int:
    return whole_number(side, "a side", FIRST, SECOND)
