"""The steps that lead into play, for one who wants nothing else of a playtest."""

from functools import partial

from emulator.c64 import C64, copy_of
from emulator.playtest.explorer import Explorer
from emulator.playtest.moves import Moves, as_script
from emulator.playtest.observer import WINDOW
from emulator.playtest.player import Player, Rules, State, held_in
from emulator.playtest.scenes import short_way_into
from emulator.playtest.shrinking import Starts
from emulator.playtest.tasks import perform

_MOST_FRAMES = 30_000
_SETTLED = 1_000  # frames for each scene met, after the last sign that play may lie further on

_last: list[tuple[State, str]] = []  # vector environments ask the same again and again


def way_into_play(c64: C64) -> str:
    """No steps if play begins at once, or if nothing looks like play."""
    copy = copy_of(c64)
    copy.do(())
    start = State.of(copy)
    if not (_last and _last[0][0] == start):
        _last[:] = [(start, as_script(_moves_into_play(copy, start), held_in(copy)))]
    return _last[0][1]


def _moves_into_play(c64: C64, start: State) -> Moves:
    player, explorer = Player(Rules.of(c64)), Explorer(start, _MOST_FRAMES, seed=0)
    play, since = None, 0
    for _ in explorer.explore(lambda task: partial(perform, player, task)):
        scenes, best = explorer.archive.scenes, next(iter(explorer.archive.play_scenes()), None)
        if best is not play or any(each.is_unsearched for each in scenes):
            play, since = best, explorer.frames
        if explorer.frames > since + _SETTLED * len(scenes):
            break
    if not play or play.first.route.frames <= WINDOW:
        return ()
    return short_way_into(player, Starts(start, explorer.opening), explorer.archive, play)
