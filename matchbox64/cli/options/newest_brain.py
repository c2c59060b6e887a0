"""The brain that a command means when it is given a game's name, or nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from learner.api.loading import load
from learner.brain.file import MAX_BRAIN_BYTES, unseal
from learner.catalogue import USUAL_GAME
from learner.games.naming import game_name, game_title, is_built_in
from matchbox64.cli.output import print_note
from matchbox64_common.errors import InputError
from matchbox64_common.files import read_bytes


def newest_brain(
    game: Any = None, suits: Callable[[Any], bool] = lambda brain: True, otherwise: str = ""
) -> Path | None:
    """The last saved in this folder, for any game of that name. A note says which it is.

    `otherwise` tells the user how to do without it.
    """
    own = None if game is None or is_built_in(game) else game
    for path in _brain_files(game and game_name(game)):
        with suppress(InputError):
            if suits(brain := load(path, own)):
                print_note(
                    f"Using {path}, the newest brain here for {game_title(brain.game)}"
                    f"{otherwise and f'; {otherwise}'}."
                )
                return path
    return None


def no_brain_here(game: str | None, instead: str) -> InputError:
    return InputError(
        f"this folder has no brain{f' for {game}' if game else ''}; "
        f"{instead}, or make one with `matchbox64 train {game or USUAL_GAME}`"
    )


def _brain_files(name: str | None) -> Iterator[Path]:
    files = [path for path in Path().glob("*.json") if path.is_file()]
    for path in sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.stem), reverse=True):
        with suppress(InputError):
            match unseal(read_bytes(path, limit=MAX_BRAIN_BYTES, kind="brain")):
                case {"game": {"name": found}} if name in (None, found):
                    yield path
