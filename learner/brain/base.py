"""What every brain is, whatever its game."""

import hashlib
from typing import TYPE_CHECKING, Any, Self

from learner.brain.disk import refuse_image
from learner.brain.file import BrainError
from learner.display import Displayable
from learner.games.graph import graph_of
from learner.games.naming import describe_game, game_title, is_built_in
from learner.games.rules import AnyGame
from matchbox64_common.files import PathLike, decode_text, write_atomically

MAX_SEED = 2**32 - 1


class BaseBrain(Displayable):
    """A learner at one moment. It never changes: training gives a new one."""

    _forebears: frozenset[int] = frozenset()  # a hash of each one's file

    if TYPE_CHECKING:  # each is a field or a property, as the subclass likes

        @property
        def game(self) -> Any: ...
        @property
        def name(self) -> str: ...
        @property
        def table(self) -> bytes: ...
        @property
        def games(self) -> int: ...
        @property
        def seed(self) -> int: ...

    @property
    def table_sha256(self) -> str:
        return hashlib.sha256(self.table).hexdigest()

    def dumps(self) -> str:
        raise NotImplementedError

    def save(self, path: PathLike) -> None:
        """Any file that is there is kept, unless it is a brain that this one has grown from."""
        refuse_image(path)
        write_atomically(
            path, self.dumps(), continues=lambda old: hash(decode_text(old)) in self._forebears
        )

    def grown_from(self, earlier: "BaseBrain | None") -> Self:
        """Note its descent, which is no part of its value."""
        if earlier is not None:
            vars(self)["_forebears"] = earlier._forebears | {hash(earlier.dumps())}
        return self


def check_game(brain: BaseBrain, game: Any) -> None:
    if brain.game is game:
        return
    if describe_game(brain.game) != describe_game(game) or (
        not is_built_in(game) and fingerprint(brain.game) != fingerprint(game)
    ):
        raise BrainError(f"this {for_another_game(game_title(brain.game), game)}")


def for_another_game(title: str, wanted: object) -> str:
    return (
        f"is a brain for another game: {title}, not {game_title(wanted)}; "
        "name that game, or train a brain for this one"
    )


def fingerprint(game: AnyGame) -> str:
    """Tells users' games of one name apart, by which moves lead where."""
    graph = graph_of(game)
    shape = [graph.first_choice.tolist(), graph.child.tolist()]
    return hashlib.sha256(repr(shape).encode()).hexdigest()[:16]
