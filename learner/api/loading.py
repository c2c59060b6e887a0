"""Opening a brain's file, or a finished game's disk."""

from dataclasses import replace
from os import PathLike as OsPath
from typing import Any

from learner.brain import Brain, BrainError, disk
from learner.brain.base import BaseBrain, check_game, for_another_game
from learner.brain.file import MAX_BRAIN_BYTES, unseal
from learner.catalogue import described_game
from learner.games.naming import describe_game, game_title, is_built_in
from learner.games.notation import quoted
from learner.games.rules import AnyGame, check_rules, own_member
from learner.learnable import Learnable
from learner.learners.source import is_source_name
from learner.training import TrainingResult
from learner.training.factory import resume_learner
from matchbox64_common.arguments import require
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_bytes
from roms.linking import how_to_train, is_learner


def load(path: PathLike, game: AnyGame | Learnable | None = None) -> Brain | Any:
    """Read a brain file or a game's disk. Give `game` to insist on it, or if it is your own."""
    require(path, PathLike, "path")
    return loads(read_bytes(path, limit=MAX_BRAIN_BYTES, kind="brain"), game, name=str(path))


def loads(
    data: bytes | str, game: AnyGame | Learnable | None = None, *, name: str = "the file"
) -> Brain | Any:
    """Read a brain from a file's content. Errors call it `name`."""
    require(data, bytes | str, "data")
    if game is not None and not is_built_in(game):
        check_rules(game)
    try:
        kept = None
        if isinstance(data, bytes) and disk.is_image(data, name):
            data, kept = disk.read_image(data)
        content = unseal(data)
        found = _game_for(content.get("game"), game)
        brain = (own_member(found, "brain_type") or Brain).stored(found, content, kept)
        if kept is not None and "source" in content:  # only its code can read what it has learned
            brain = replace(brain, state=resume_learner(brain).state)
        return brain
    except BrainError as error:
        if is_source_name(name) and isinstance(data, bytes) and is_learner(data):
            raise BrainError(how_to_train(name)) from None
        raise BrainError(f"{name} {error}") from None
    except InputError as error:
        raise BrainError(f"{name} is not a usable brain: {error}") from None


def brain_of(given: BaseBrain | TrainingResult | PathLike, game: AnyGame | Learnable) -> Any:
    """A brain for this game: the one given, or a run's, or a file's."""
    if isinstance(given, str | OsPath):
        return load(given, game)
    brain = given.brain if isinstance(given, TrainingResult) else given
    if not isinstance(brain, BaseBrain):
        raise BrainError(f"a {type(given).__name__} is not a brain; give one, or its file's path")
    check_game(brain, game)
    return brain


def _game_for(description: object, wanted: object) -> Any:
    if wanted is not None and describe_game(wanted) == description:
        return wanted
    match description:
        case {"name": str(name), "custom": True} if wanted is None or is_built_in(wanted):
            raise BrainError(
                f"is a brain for another game: {quoted(name)}, which is not built in; "
                "give its rules with --game file.py:Name, or in Python with load(path, game)"
            )
        case {"name": str(name), "custom": True}:
            raise BrainError(for_another_game(quoted(name), wanted))
    found = described_game(description)
    if wanted is not None:
        raise BrainError(for_another_game(game_title(found), wanted))
    return found
