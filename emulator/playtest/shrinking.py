"""Making the moves that lead to something as few and as short as a budget of frames allows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from emulator.input.switches import Switches
from emulator.playtest.counter import Counter
from emulator.playtest.moves import (
    NOTHING,
    Move,
    Moves,
    after_frames,
    first_frames,
    frames_in,
    joined,
)
from emulator.playtest.novelty import Seen
from emulator.playtest.player import Player, State
from emulator.playtest.stops import Stopped

# Plays moves from where the player is, and says whether that brought about what is wanted.
Trial = Callable[[Moves], bool]

_SHORT_WAIT = 50
_FEW_MOVES = 6
_WORTH_A_TRY = 2_500  # frames: a shorter way has its idle moves silenced on any budget
_NEW_SCREEN = 30  # instructions that have not run before
_ROUND_FRAMES = 4  # a hold is not cut below this, so that a person could repeat it


@dataclass(frozen=True)
class Starts:
    """The start of all play, and the `opening`, which many routes reach by a long wait."""

    first: State
    opening: State

    def shrink(self, player: Player, trial: Trial, ways: list[Moves], frames: int) -> Moves:
        """Spend about so many frames. The wait is left alone, since an unpacker needs all of it.

        The last of the `ways` is known to pass the trial, and any others are guesses.
        The player is left where the best moves end, or where it was if none are better.
        """
        *guesses, moves = ways
        for guess in guesses:
            moves = passing(player, self.first, trial, guess) or moves
        wait, start = frames_in(self.opening.moves), self.first
        if wait > _SHORT_WAIT and len(first_frames(moves, wait)) > 1 and frames:
            moves = passing(player, self.opening, trial, after_frames(moves, wait)) or moves
        lead: Moves = ()
        if wait > _SHORT_WAIT and moves and moves[0].held == NOTHING and moves[0].frames >= wait:
            lead, start = self.opening.moves, self.opening.as_start()
            moves = joined((Move(NOTHING, moves[0].frames - wait), *moves[1:]))
        if frames and frames_in(moves) < max(frames, _WORTH_A_TRY):
            moves = _Shrinker(player, start, trial, moves).shrink(frames)
        return joined(lead + moves)


def passing(player: Player, start: State, trial: Trial, guess: Moves) -> Moves | None:
    """All the moves to the end of the trial. If it fails, the player is left where it was."""
    here = player.save()
    player.resume(start)
    if trial(guess):
        return player.moves
    player.resume(here)
    return None


class _Shrinker:
    """`best` always passes the trial. Each attempt goes on from the last state that it shares."""

    def __init__(self, player: Player, start: State, trial: Trial, moves: Moves) -> None:
        self._player, self._start, self._trial = player, start, trial
        self._shared, self._end, self._reached = start, 0, player.save()
        self.best = moves

    def shrink(self, frames: int) -> Moves:
        self._end = self._player.frames + frames
        if len(self.best) > _FEW_MOVES:
            self._keep_what_led_to_new_code()
        self._keep_ends()
        before = None
        while self._has_time() and before != self.best:
            before, size = self.best, len(self.best)
            while size := size // 2:
                self._sweep(size, _without)
            self._sweep(1, _simpler)
        self._player.resume(self._reached)
        return self.best

    def _has_time(self) -> bool:
        return self._player.frames < self._end

    def _keep_what_led_to_new_code(self) -> None:
        """Few of the moves at an intro or a title do anything. Waits keep the others in time."""
        player, moves, news = self._player, self.best, []
        player.resume(self._start)
        counter = Counter(player.c64, Seen())
        for move in moves:
            with suppress(Stopped):
                player.play(move)
            news.append(counter.count().new.bit_count())
        or_after = [*map(sum, pairwise([*news, 0]))]  # a program may act when it is let go
        for counts, least in (news, _NEW_SCREEN), (or_after, _NEW_SCREEN), (or_after, 1):
            pairs = zip(moves, counts, strict=True)
            quiet = joined(
                move if new >= least else Move(NOTHING, move.frames) for move, new in pairs
            )
            if quiet == moves or self._attempt(0, quiet):
                return

    def _keep_ends(self) -> None:
        """Most faults need a way into the game and a few last moves, which is quick to try."""
        size = 1
        while 2 * size < len(self.best) and self._has_time():
            if self._attempt(0, self.best[:size] + self.best[-size:]):
                return
            size *= 2

    def _sweep(self, size: int, changes: Callable[[Moves], Iterator[Moves]]) -> None:
        at = 0
        while at < len(self.best) and self._has_time():
            chunk, rest = self.best[at : at + size], self.best[at + size :]
            attempts = (self._attempt(at, each + rest) for each in changes(chunk))
            if not any(self._has_time() and passed for passed in attempts):
                at += size

    def _attempt(self, kept: int, rest: Moves) -> bool:
        player, head = self._player, self.best[:kept]
        known = len(self._shared.moves)
        if head[:known] != self._shared.moves:
            self._shared, known = self._start, 0
        player.resume(self._shared)
        try:
            player.play(*head[known:])
        except Stopped:
            return False
        self._shared = player.save()
        if not self._trial(joined(rest)) or _cost(player.moves) >= _cost(self.best):
            return False
        self.best, self._reached = player.moves, player.save()
        return True


def _cost(moves: Moves) -> tuple[int, int]:
    return sum(move.held.size for move in moves), frames_in(moves)


def _without(chunk: Moves) -> Iterator[Moves]:
    yield ()
    if any(move.held.size for move in chunk):
        yield (Move(NOTHING, frames_in(chunk)),)


def _simpler(chunk: Moves) -> Iterator[Moves]:
    [(held, frames)] = chunk
    for part, bits in enumerate(held):
        for bit in range(bits.bit_length()):
            if bits >> bit & 1:
                switch = Switches(*((1 << bit) * (part == each) for each in range(len(held))))
                yield (Move(held.without(switch), frames),)
    if frames > _ROUND_FRAMES:
        yield (Move(held, _ROUND_FRAMES),)
    if frames > 2 * _ROUND_FRAMES:
        yield (Move(held, frames // 2),)
