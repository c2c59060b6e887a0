"""What a learner has learned, as a value that can play, be saved, and go on learning."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from learner.brain.base import MAX_SEED, BaseBrain, fingerprint
from learner.brain.disk import Kept
from learner.brain.file import BrainError, seal, table_from_rows, table_rows
from learner.display import Row, plain
from learner.games.naming import describe_game, game_title, is_built_in
from learner.games.own import written
from learner.games.rules import AnyGame, has_6502_rules
from learner.learners import Choice, Settings, State, bytes_needed
from learner.learners.kind import LearnerKind
from learner.learners.source import check_room
from learner.learners.table import TableReader
from matchbox64_common.errors import InputError


@dataclass(frozen=True)
class Brain(BaseBrain):
    """A board game's learner at one moment. It never changes: training gives a new one."""

    game: AnyGame
    settings: Settings  # those of the latest training
    state: State
    seed: int = 0  # the one that it began from
    sides: tuple[int, ...] = ()  # all those that it has been trained on
    taught: bool = False  # it has at some time had an opponent who knows the solved game

    deterministic = True

    @classmethod
    def blank(cls, game: AnyGame, settings: Settings, seed: int = 0) -> "Brain":
        """A brain that has played no games."""
        fresh = TableReader(game, settings, seed=seed)
        fresh.method.forget()
        return cls(game, settings, fresh.state, int(seed))

    @classmethod
    def stored(cls, game: AnyGame, content: Mapping[str, Any], kept: bytes | None) -> "Brain":
        """From the fields of a brain file, and what the game has since kept on its disk."""
        brain = _brain_from(content, game)
        if kept is not None:
            since = Kept.read(kept)
            state = replace(since.state, answers=brain.state.answers)  # until it is asked again
            brain = replace(brain, state=state, sides=since.sides, taught=since.taught)
        brain.holds(game.start)  # refuses a table that is not this learner's for this game
        return brain

    @property
    def name(self) -> str:
        return self.settings.learner

    @property
    def kind(self) -> LearnerKind:
        """Its learner's description of itself."""
        return self.settings.kind

    @property
    def symmetric(self) -> bool:
        return self.kind.symmetric

    @property
    def games(self) -> int:
        return self.state.games

    @property
    def table(self) -> bytes:
        return self.state.table

    @property
    def bytes_needed(self) -> int | None:
        """The C64's RAM that it needs, program and screen included. None if it has no ROM."""
        if self.settings.source:
            return check_room(self.settings.source.assembled(self.game), sys.maxsize)
        has_rom = has_6502_rules(self.game) and not self.kind.host_only
        return bytes_needed(self.game, self.name) if has_rom else None

    @property
    def draws_by_chance(self) -> bool:
        """Whether `move_odds` says more than `best_move` does."""
        return self.kind.draws_by_chance

    @property
    def positions(self) -> tuple[Any, ...]:
        """One of each kind of unfinished position, those nearest the start first."""
        graph = self._reader.graph
        order = sorted(range(len(graph.positions)), key=graph.depths.__getitem__)
        return tuple(graph.positions[index] for index in order)

    @property
    def dead_sides(self) -> tuple[int, ...]:
        """Those that it has learned on which it has no bead for a first move, so always resigns."""
        return tuple(filter(self._reader.is_dead, self.sides))

    def best_move(self, position: Any) -> Any:
        return self._reader.best_move(position)

    def resigns_at(self, position: Any) -> bool:
        """Whether its box there is empty, so that it has no move to make, not even a best one."""
        return self._reader.resigns_at(position)

    def move_odds(self, position: Any) -> Mapping[Any, Fraction]:
        """The chance of each move when it draws beads; empty if it would resign."""
        return self._reader.move_odds(position)

    def holds(self, position: Any) -> tuple[Choice, ...]:
        """What the table says of each move, alike moves together."""
        return self._reader.holds(position)

    def after(self, learner: TableReader, sides: tuple[int, ...] | None = None) -> "Brain":
        """The brain that a resumed learner has become.

        Give `sides` if it has played those against a person, and not trained by its settings.
        """
        settings = learner.settings
        trained = sides is None and learner.games > self.games
        return replace(
            self,
            settings=settings,
            state=learner.state,
            sides=tuple(sorted({*self.sides, *(settings.sides if sides is None else sides)})),
            taught=self.taught or (trained and settings.taught),
        )

    def dumps(self) -> str:
        settings, source = self.settings.as_json(), self.settings.source
        return seal(
            {
                "game": describe_game(self.game),
                **({} if is_built_in(self.game) else {"rules": fingerprint(self.game)}),
                "learner": settings.pop("learner"),
                "settings": settings,
                "seed": self.seed,
                "sides": self.sides,
                "taught": self.taught,
                "games": self.games,
                "generator": self.state.generator,
                "table": table_rows(self.table),
                **({"answers": table_rows(self.state.answers), "source": source} if source else {}),
            }
        )

    def __reduce__(self) -> tuple[type["Brain"], tuple[object, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return f"<Brain: {self.name} for {game_title(self.game)}, {self.games:,} games>"

    def __iter__(self) -> Iterator[Row]:
        """A row for each move of each position, alike moves counting once."""
        game = written(self.game)
        for position in self.positions:
            best = self.best_move(position)
            for choice in self.holds(position):
                yield {
                    "position": game.format(position),
                    "move": plain(choice.moves[0]),
                    "amount": choice.amount,
                    "settled": bool(choice.settled),
                    "best": best in choice.moves,
                }

    @cached_property
    def _reader(self) -> TableReader:
        return TableReader(self.game, self.settings, state=self.state)


def _brain_from(content: Mapping[str, Any], game: AnyGame) -> Brain:
    """A checksum shows only that nothing has changed by accident, so every field is checked."""
    match content:
        case {
            "learner": str(learner),
            "settings": dict(options),
            "seed": int(seed),
            "sides": [] | [0] | [1] | [0, 1] as sides,
            "taught": bool(taught),
            "games": int(games),
            "generator": int(generator),
            "table": list(rows),
        } if {*options} <= _OPTIONS and 0 <= seed <= MAX_SEED and games >= 0:
            table = table_from_rows(rows)
            if not is_built_in(game) and content.get("rules") != fingerprint(game):
                raise BrainError(
                    f"is a brain for another game: the rules of {game_title(game)} are not those "
                    "that it learned; train a new one"
                )
            state = State(table, generator, games, table_from_rows(content.get("answers", ())))
            settings = Settings(learner, **options, source=content.get("source"))
            return Brain(game, settings, state, seed, tuple(map(int, sides)), taught)
    raise InputError("a field is missing or has a value that it cannot have")


_OPTIONS = {field.name for field in fields(Settings)} - {"learner", "source"}
