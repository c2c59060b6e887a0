"""One program in the view: its latest good build, and the play of that and of the one before."""

import secrets
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, repeat

from emulator import EmulationError
from emulator.input.switches import Switches
from emulator.playtest.moves import NOTHING, Moves, first_frames, frames_in
from matchbox64.lab.run.playback import Playback
from matchbox64.lab.run.programs import Build, Recipe
from matchbox64.lab.run.watching import Watch
from matchbox64_common.errors import InputError


class Session:
    """`edition` counts the rebuilds, and `error` is why the files as they are now do not build.

    `earlier` is the input that was given before the last start, and can be replayed. A replay ends
    at the frame `goal`.
    """

    def __init__(self, build: Build, watch: Watch | None = None) -> None:
        self.key = secrets.token_hex(8)
        self.recipe, self.error, self.edition = build.recipe, "", 0
        self.earlier: Moves = ()
        self.rebuilt = self.visiting = False
        self._watch = watch
        self._play(build)

    @property
    def replaying(self) -> bool:
        return self.playback.frame < self.goal and not self.playback.fault

    @property
    def notes(self) -> list[str]:
        return ["The program has ended."] * (not self.playback.c64.running)

    def refresh(self) -> None:
        """Build again if a file has been saved."""
        if self._watch and self._watch.is_stale:
            self.revise(self.recipe)

    def revise(self, recipe: Recipe) -> None:
        """The present build plays on, unless this gives one that is good and different."""
        self.recipe = recipe
        try:
            with self._watch.building() if self._watch else nullcontext():
                build = recipe.build(strict=self.build.strict)
        except (InputError, EmulationError) as error:
            self.error = str(error)
            return
        self.error = ""
        if not build.is_like(self.build):
            self._take_up(build)

    def replace(self, recipe: Recipe) -> None:
        """A recipe that is refused changes nothing."""
        self._take_up(recipe.build())
        self.recipe, self.error = recipe, ""

    def restart(self) -> None:
        self.refresh()
        self._begin(self.build)

    def replay(self) -> None:
        self._play(self.build, self.earlier)

    def relax(self) -> None:
        """Come by the same input to the same frame, on a machine that is not strict."""
        self._play(self.build.recipe.build(strict=False), self.playback.moves)
        self.paused = False

    def visit(self, build: Build, moves: Moves) -> None:
        """Go where somebody else's play went."""
        if not self.visiting:
            self._set_input_aside()
        self._play(build, moves)
        self.visiting = True

    def replay_frame(self) -> Switches:
        held = next(self._to_come)
        self.playback.advance(held)
        return held

    def stop_replaying(self) -> None:
        self.goal = 0

    def keep(self, *, now: bool) -> None:
        """Save whatever should outlive the tab. Unless `now`, that may wait a little."""

    def _take_up(self, build: Build) -> None:
        self._begin(build)
        self.edition += 1
        self.rebuilt = True

    def _begin(self, build: Build) -> None:
        self._set_input_aside()
        self._play(build)

    def _set_input_aside(self) -> None:
        """Neither idling nor half a replay, such as a bad build gives, displaces real play."""
        moves = self.playback.moves
        is_new = moves != first_frames(self.earlier, frames_in(moves))
        if is_new and (_has_input(moves) or not _has_input(self.earlier)):
            self.earlier = moves

    def _play(self, build: Build, moves: Moves = ()) -> None:
        self.build, self.playback, self.goal = build, Playback(build), frames_in(moves)
        self._to_come: Iterator[Switches] = chain.from_iterable(repeat(*move) for move in moves)
        self.paused = bool(moves)  # so that the person can take over
        self.rebuilt = self.visiting = False


def _has_input(moves: Moves) -> bool:
    return any(move.held != NOTHING for move in moves)
