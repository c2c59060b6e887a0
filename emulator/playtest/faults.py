"""From a stop that play came to by chance, to a short script that is known to repeat it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from emulator.harness.faults import EmulationError
from emulator.harness.history import last_outside_rom
from emulator.harness.symbols import Location
from emulator.playtest.moves import NOTHING, Move, Moves, frames_in
from emulator.playtest.novelty import Seen
from emulator.playtest.observer import SILENCE, WINDOW, Hang, Observer
from emulator.playtest.player import Player, State
from emulator.playtest.shrinking import Starts, passing
from emulator.playtest.stops import Kind, Stop, Stopped
from emulator.screen.picture import Pixels
from emulator.tools.filming import coming_frame

_MANY_MOVES = 30


@dataclass(frozen=True)
class Fault:
    """`kind` is "machine", "stack", "hang" or "check". `script` ends in the frame of the fault.

    `repeats` is false if a replay did not meet it, as when a check keeps state of its own.
    """

    kind: Kind
    summary: str
    location: Location | None
    script: str
    frames: int
    repeats: bool
    picture: Pixels = field(repr=False, compare=False)

    def __str__(self) -> str:
        place = self.location
        text = f": {place.source.text.strip()}" if place and place.source else ""
        doubt = "" if self.repeats else " (a replay did not meet it again)"
        return self.summary + (f", at {place}{text}" if place else "") + doubt

    def as_json(self) -> dict[str, object]:
        place = self.location
        source = place and place.source
        return {
            "kind": self.kind,
            "summary": self.summary,
            "address": place and place.address,
            "label": (place and place.name) or None,
            "file": source and source.file,
            "line": source and source.line,
            "script": self.script,
            "frames": self.frames,
            "repeats": self.repeats,
        }


def shortest_way(
    player: Player, starts: Starts, ways: list[Moves], stop: Stop, hangs: list[Hang], frames: int
) -> tuple[Moves, bool]:
    """Shrink for so many frames. Also says whether a replay from the start met the stop."""
    quick = partial(_meets, player, stop, tuple(hangs))
    moves, shrunk = ways[-1], starts.shrink(player, quick, ways, frames)
    for candidate in dict.fromkeys((shrunk, moves)):
        player.resume(starts.first)
        if _meets(player, stop, (), candidate):
            return player.moves, True
    return moves, False


def steadier_way(
    player: Player, start: State, moves: Moves, steady: list[Moves], stop: Stop
) -> Moves:
    """What comes only with time is met after hundreds of moves, of which it may need none."""
    meets = partial(_meets, player, stop, ())
    for guess in steady if len(moves) > _MANY_MOVES else ():
        if len(guess) < len(moves) and (way := passing(player, start, meets, guess)):
            return way
    return moves


def fault_at(player: Player, start: State, moves: Moves, stop: Stop, *, repeats: bool) -> Fault:
    """With no script yet."""
    player.resume(start)
    with suppress(Stopped):
        player.play(*moves[:-1], *(Move(held, frames - 1) for held, frames in moves[-1:]))
        before = player.save()
        if stop.kind == "check":
            stop = replace(stop, location=_what_broke_the_check(player, moves[-1]))
            player.resume(before)
        player.play(*(Move(held, 1) for held, _ in moves[-1:]))
    picture = coming_frame(player.c64) if stop.kind != "machine" else player.c64.screen.pixels()
    return Fault(stop.kind, stop.summary, stop.location, "", frames_in(moves), repeats, picture)


def _meets(player: Player, stop: Stop, hangs: tuple[Hang, ...], moves: Moves) -> bool:
    """A change may put the stop off a little. A hang that is known need not be waited out."""
    try:
        player.play(*moves)
        if stop.kind == "hang":
            observer = Observer(player, player.save(), Seen(), hangs)
            observer.rest(SILENCE // WINDOW)
            observer.wait_for_a_read(0)
        else:
            player.play(Move(NOTHING, WINDOW))
    except Stopped as stopped:
        return stop.is_same(stopped.stop)
    return False


def _what_broke_the_check(player: Player, last: Move) -> Location | None:
    """The instruction after which it was false for the rest of the frame."""
    c64, culprit, held = player.c64, None, player.complaint() is None
    c64.set_input(*last.held)
    end = c64.cycles + c64.cycles_per_frame
    with suppress(EmulationError, Stopped):
        while c64.cycles < end:
            c64.step()
            holds = player.complaint() is None
            if held and not holds:
                culprit = c64.locate(last_outside_rom(c64.board))
            held = holds
    return culprit
