"""What a learner has learned, as a value that can play, be saved, and go on learning."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar, overload

import learner.brain.disk as disk
from learner.brain.file import (
    MAX_BRAIN_BYTES,
    BrainError,
    seal,
    table_from_rows,
    table_rows,
    unseal,
)
from learner.display import Displayable, Row, plain
from learner.games.catalogue import describe_game, described_game, game_title, is_built_in
from learner.games.graph import graph_of
from learner.games.notation import quoted
from learner.games.own import written
from learner.games.rules import AnyGame, check_rules
from learner.games.video import VideoBrain, VideoGame, video_game
from learner.learners import Choice, Settings, State, bytes_needed
from learner.learners.kind import LearnerKind
from learner.learners.table import TableReader
from matchbox64_common.arguments import public
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_bytes, write_atomically

MAX_SEED = 2**32 - 1

_Video = TypeVar("_Video", bound=VideoBrain)


@dataclass(frozen=True)
class Brain(Displayable):
    """A learner at one moment. It never changes: training gives a new one."""

    game: AnyGame
    settings: Settings  # those of the latest training
    state: State
    seed: int = 0  # the one that it began from
    sides: tuple[int, ...] = ()  # all those that it has been trained on
    taught: bool = False  # it has at some time had an opponent who knows the solved game

    deterministic = True

    @classmethod
    @public
    def blank(cls, game: AnyGame, settings: Settings, seed: int = 0) -> "Brain":
        """A brain that has played no games."""
        fresh = TableReader(game, settings, seed=seed)
        fresh.method.forget()
        return cls(game, settings, fresh.state, seed)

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
    def table_sha256(self) -> str:
        return hashlib.sha256(self.table).hexdigest()

    @property
    def bytes_needed(self) -> int | None:
        """The C64's RAM that it needs, program and screen included. None if it has no ROM."""
        return None if self.kind.host_only else bytes_needed(self.game, self.name)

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
        return tuple(filter(self._is_dead, self.sides)) if self.settings.resigns else ()

    def _is_dead(self, side: int) -> bool:
        game, first_turns = self.game, []
        waiting, seen = [game.start], set()
        for position in waiting:
            if position in seen or game.outcome(position) is not None:
                continue
            seen.add(position)
            if game.turn(position) == side:
                first_turns.append(position)
            else:
                waiting += [game.play(position, move) for move in game.moves(position)]
        return bool(first_turns) and all(map(self.resigns_at, first_turns))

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
        settings = self.settings.as_json()
        return seal(
            {
                "game": describe_game(self.game),
                **({} if is_built_in(self.game) else {"rules": _fingerprint(self.game)}),
                "learner": settings.pop("learner"),
                "settings": settings,
                "seed": self.seed,
                "sides": self.sides,
                "taught": self.taught,
                "games": self.games,
                "generator": self.state.generator,
                "table": table_rows(self.table),
            }
        )

    @public
    def save(self, path: PathLike) -> None:
        disk.refuse_image(path)
        write_atomically(path, self.dumps())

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


@overload
def load(path: PathLike, game: VideoGame[_Video]) -> _Video: ...
@overload
def load(path: PathLike, game: AnyGame) -> Brain: ...
@overload
def load(path: PathLike, game: None = None) -> Brain | Any: ...  # a video game's is no `Brain`
@public
def load(path: PathLike, game: AnyGame | VideoGame[Any] | None = None) -> Any:
    """Read a brain file or a game's disk. Give `game` to insist on it, or if it is your own."""
    return loads(read_bytes(path, limit=MAX_BRAIN_BYTES, kind="brain"), game, name=str(path))


@overload
def loads(data: bytes | str, game: VideoGame[_Video], *, name: str = ...) -> _Video: ...
@overload
def loads(data: bytes | str, game: AnyGame, *, name: str = ...) -> Brain: ...
@overload
def loads(data: bytes | str, game: None = None, *, name: str = ...) -> Brain | Any: ...
@public
def loads(
    data: bytes | str, game: AnyGame | VideoGame[Any] | None = None, *, name: str = "the file"
) -> Any:
    """Read a brain from a file's content. Errors call it `name`."""
    if not isinstance(game, VideoGame | None):
        check_rules(game)
    try:
        kept = None
        if isinstance(data, bytes) and disk.is_image(data, name):
            data, kept = disk.read_image(data)
        content = unseal(data)
        found = _game_for(content.get("game"), game)
        if isinstance(found, VideoGame):
            return found.stored_brain(content, kept)
        brain = _brain_from(content, found)
        return brain if kept is None else _as_kept(brain, disk.Kept.read(kept))
    except BrainError as error:
        raise BrainError(f"{name} {error}") from None
    except InputError as error:
        raise BrainError(f"{name} is not a usable brain: {error}") from None


def board_brain(brain: Brain | VideoBrain, name: str) -> Brain:
    """For whatever needs positions and turns. The error calls it `name`."""
    if isinstance(brain, VideoBrain):
        raise BrainError(f"{name} is a brain for {brain.game.name}; {brain.game.refusal}")
    return brain


def _as_kept(brain: Brain, kept: disk.Kept) -> Brain:
    brain = replace(brain, state=kept.state, sides=kept.sides, taught=kept.taught)
    brain.holds(brain.game.start)
    return brain


def check_game(brain: Brain, game: AnyGame) -> None:
    if brain.game is game:
        return
    if describe_game(brain.game) != describe_game(game) or (
        not is_built_in(game) and _fingerprint(brain.game) != _fingerprint(game)
    ):
        raise BrainError(f"this {_for_another_game(game_title(brain.game), game)}")


def _fingerprint(game: AnyGame) -> str:
    """Tells users' games of one name apart, by which moves lead where."""
    graph = graph_of(game)
    shape = [graph.first_choice.tolist(), graph.child.tolist()]
    return hashlib.sha256(repr(shape).encode()).hexdigest()[:16]


def _for_another_game(title: str, game: AnyGame | VideoGame[Any]) -> str:
    wanted = game.name if isinstance(game, VideoGame) else game_title(game)
    return (
        f"is a brain for another game: {title}, not {wanted}; "
        "name that game, or train a brain for this one"
    )


def _game_for(
    description: object, wanted: AnyGame | VideoGame[Any] | None
) -> AnyGame | VideoGame[Any]:
    match description:
        case {"name": str(name), **rest} if not rest and (video := video_game(name)):
            if wanted is not None and wanted != video:
                raise BrainError(_for_another_game(video.name, wanted))
            return video
        case {"name": str(name)} if isinstance(wanted, VideoGame):
            raise BrainError(_for_another_game(quoted(name), wanted))
    if isinstance(wanted, VideoGame):
        raise InputError("the description of the game is damaged")
    return _board_game_for(description, wanted)


def _board_game_for(description: object, wanted: AnyGame | None) -> AnyGame:
    if wanted is not None and describe_game(wanted) == description:
        return wanted
    match description:
        case {"name": str(name), "custom": True} if wanted is None or is_built_in(wanted):
            raise BrainError(
                f"is a brain for another game: {quoted(name)}, which is not built in; "
                "give its rules with --game file.py:Name, or in Python with load(path, game)"
            )
        case {"name": str(name), "custom": True} if wanted is not None:
            raise BrainError(_for_another_game(quoted(name), wanted))
    found = described_game(description)
    if wanted is not None:
        raise BrainError(_for_another_game(game_title(found), wanted))
    return found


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
            if not is_built_in(game) and content.get("rules") != _fingerprint(game):
                raise BrainError(
                    f"is a brain for another game: the rules of {game_title(game)} are not those "
                    "that it learned; train a new one"
                )
            state = State(table, generator, games)
            settings = Settings(learner, **options)
            brain = Brain(game, settings, state, seed, tuple(map(int, sides)), taught)
            brain.holds(game.start)  # refuses a table that is not this learner's for this game
            return brain
    raise InputError("a field is missing or has a value that it cannot have")


_OPTIONS = {field.name for field in fields(Settings)} - {"learner"}
