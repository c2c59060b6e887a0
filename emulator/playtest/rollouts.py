"""Random play from a saved state, in a style that changes now and then."""

from collections.abc import Callable
from random import Random

from emulator.input.switches import Switches
from emulator.playtest.controls import EVERY_KEY, FIRE, WAYS, Controls, stick
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.moves import NOTHING, Move, frames_in
from emulator.playtest.observer import SILENCE, WINDOW, Moment, Observer
from emulator.playtest.player import State

LOOKS_AT_A_NEW_SCREEN = 4  # before any input may dismiss it

_HOLDS = ((2, 10), (3, 25), (3, 50), (3, 50), (10, 80))  # frames
_FIRING = (0.1, 0.45, 0.45, 0.9)
_AUTOFIRE_FRAMES = (2, 4, 8)
_LEANING = 0.4  # the share of styles that favour one way, and of their moves that go that way
_STRAYING_IN_PLAY, _STRAYING_ELSEWHERE = 0.04, 0.3  # the share of moves that are any input at all
_EITHER_PORT = 0.15  # the share of moves, for a second player's sake
_STEADY_WINDOW = 50  # frames between looks while play goes on
_FRAMES_IN_A_STYLE = 600
_LEAST_BACK, _MARGIN = 2, 3  # looks
_MOST_TRIES = 5  # that get no further
_FURTHER = 60  # frames
_KEY_HOLDS = (5, 5, 5, 40)  # frames, the last long enough for a key to repeat
_STARTERS = (
    *(stick(port, FIRE) for port in (1, 2)),
    *map(Switches.named, ("SPACE", "RETURN", "F1", "Y", "N", "1")),
)


class Style:
    """A way to play at random, with the inputs that are known to steer."""

    def __init__(self, chance: Random, controls: Controls) -> None:
        self.chance, self._leaving = chance, controls.leave
        self._holds, self._firing = chance.choice(_HOLDS), chance.choice(_FIRING)
        self._autofire = chance.choice(_AUTOFIRE_FRAMES) if chance.random() < 0.35 else 0
        self._leaning = chance.choice(WAYS[:4]) if chance.random() < _LEANING else 0
        ports = self._steering = controls.ports
        self._keys = controls.keys
        self._ports = ports[:1] if ports and chance.random() < 0.6 else ports or [2, 2, 1]
        self._keying = chance.choice((0, 0.05, 0.3)) if ports else 0.85

    def moves(self, *, in_play: bool) -> list[Move]:
        chance = self.chance
        frames = chance.randint(*self._holds)
        if chance.random() < (_STRAYING_IN_PLAY if in_play else _STRAYING_ELSEWHERE):
            held = chance.choice(chance.choice((_STARTERS, EVERY_KEY)))
            if in_play and held in self._leaving:
                return []
            return [Move(held, chance.choice(_KEY_HOLDS)), Move(NOTHING, 3)]
        if self._keys and chance.random() < self._keying:
            first, second = chance.choices(self._keys, k=2)
            held = first.adding(second) if chance.random() < 0.2 else first
            return [Move(held, chance.choice((3, frames))), Move(NOTHING, 2)]
        port = chance.choice((1, 2) if chance.random() < _EITHER_PORT else self._ports)
        if in_play and port not in self._steering and stick(port, FIRE) in self._leaving:
            return []  # the other stick's button may be the pause
        leans = self._leaning and chance.random() < _LEANING
        way = self._leaning if leans else chance.choice((0, *WAYS[:4], *WAYS))
        if self._autofire:
            tap = [Move(stick(port, way | bit), self._autofire) for bit in (FIRE, 0)]
            return tap * max(1, frames // (2 * self._autofire))
        return [Move(stick(port, way | FIRE * (chance.random() < self._firing)), frames)]


def watch(observer: Observer, frames: int, patience: int) -> None:
    """Hold nothing until input has been read for about so many frames."""
    observer.rest(frames // WINDOW)
    if observer.silent and observer.wait_for_a_read(patience):
        observer.rest(LOOKS_AT_A_NEW_SCREEN)


class SecondChances:
    """Leaving play for nothing new is mostly a death, so play goes back along its longest line.

    A game may be lost well before its scene changes, so a try that gets no further goes back more.
    After a few such tries the change is let be, for it may only be the next level.
    """

    def __init__(self, observer: Observer, start: State) -> None:
        self._observer = observer
        self.alive = [Moment(start, 0)]
        self._longest: list[Moment] = []
        self._first_game: list[Moment] = []
        self._back, self._tries, self._furthest = _LEAST_BACK, 0, 0
        self._known = self._lately = 0  # discoveries at the last two looks: a scene shows one late

    def note_play(self, moment: Moment) -> None:
        if self.alive[-1:] != [moment]:
            self.alive.append(moment)
            self._known, self._lately = self._lately, len(self._observer.findings.discoveries)

    def note_leaving(self) -> None:
        observer = self._observer
        now = frames_in(observer.player.moves)
        if not self._longest or now > self._furthest + _FURTHER:
            self._longest, self._furthest, self._tries = self.alive, now, 0
        else:
            self._tries += 1
            self._back += now > self._furthest - _FURTHER  # it was doomed already
        if len(observer.findings.discoveries) > self._known or self._tries > _MOST_TRIES:
            self._first_game = self._first_game or self._longest
            self.alive, self._longest = [], []
        else:
            self.alive = self._longest[: max(1, len(self._longest) - self._back - self._tries)]
            observer.take_back(self.alive[-1].state)

    def ends(self) -> list[list[Moment]]:
        """The first game's longest line, and the latest, each up to where it is likely safe."""
        first = self._first_game or max(self._longest, self.alive, key=len)
        return [line[1 : -self._back - _MARGIN] for line in (first, self.alive)]


def roll_out(
    observer: Observer,
    styles: Callable[[], Style],
    frames: int,
    patience: int,
    play: Fingerprint | None,
    chances: SecondChances | None = None,
) -> None:
    """`play` is the scene in which it keeps to the inputs that steer."""
    player, discoveries = observer.player, observer.findings.discoveries
    end, restyle, in_play = player.frames + frames, 0, bool(play)
    while observer.looked_at < end or observer.silent:
        if observer.silent >= SILENCE:
            if not observer.wait_for_a_read(patience):
                break
            observer.rest(LOOKS_AT_A_NEW_SCREEN)
        if player.frames >= restyle:
            style, restyle = styles(), player.frames + _FRAMES_IN_A_STYLE
        is_steady, found = in_play and observer.recent, len(discoveries)
        for move in style.moves(in_play=in_play):
            observer.play(move, _STEADY_WINDOW if is_steady else WINDOW)
        if len(discoveries) > found:  # see where that leads
            end = max(end, player.frames + WINDOW)
        if play and observer.visit:
            in_play = bool(observer.recent) and play.matches(observer.visit.fingerprint)
            if chances and in_play:
                chances.note_play(observer.recent[-1])
            elif chances and chances.alive:
                chances.note_leaving()
                in_play = bool(chances.alive)
