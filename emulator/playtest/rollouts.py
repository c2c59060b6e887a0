"""Random play from a saved state, in a style that differs from one rollout to the next."""

from random import Random

from emulator.input.switches import Switches
from emulator.playtest.controls import EVERY_KEY, FIRE, WAYS, Controls, stick
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.moves import NOTHING, Move
from emulator.playtest.observer import SILENCE, WINDOW, Moment, Observer

LOOKS_AT_A_NEW_SCREEN = 4  # before any input may dismiss it

_HOLDS = ((2, 10), (3, 25), (3, 50), (3, 50), (10, 80))  # frames
_FIRING = (0.1, 0.45, 0.45, 0.9)
_AUTOFIRE_FRAMES = (2, 4, 8)
_LEANING = 0.4  # the share of styles that favour one way, and of their moves that go that way
_STRAYING_IN_PLAY, _STRAYING_ELSEWHERE = 0.04, 0.3  # the share of moves that are any input at all
_EITHER_PORT = 0.15  # the share of moves, for a second player's sake
_STEADY_WINDOW = 50  # frames between looks while play goes on
_TAKING_BACK, _LOOKS_BACK = 0.8, (1, 5)
_STARTERS = (
    *(stick(port, FIRE) for port in (1, 2)),
    *map(Switches.named, ("SPACE", "RETURN", "F1", "Y", "N", "1")),
)


class Style:
    """A way to play at random, with the inputs that are known to steer."""

    def __init__(self, chance: Random, controls: Controls, *, in_play: bool) -> None:
        self.chance, self._avoided = chance, controls.leave if in_play else frozenset()
        self._straying = _STRAYING_IN_PLAY if in_play else _STRAYING_ELSEWHERE
        self._holds, self._firing = chance.choice(_HOLDS), chance.choice(_FIRING)
        self._autofire = chance.choice(_AUTOFIRE_FRAMES) if chance.random() < 0.35 else 0
        self._leaning = chance.choice(WAYS[:4]) if chance.random() < _LEANING else 0
        ports, self._keys = controls.ports, controls.keys
        self._ports = ports[:1] if ports and chance.random() < 0.6 else ports or [2, 2, 1]
        self._keying = chance.choice((0, 0.05, 0.3)) if ports else 0.85

    def moves(self) -> list[Move]:
        chance = self.chance
        frames = chance.randint(*self._holds)
        if chance.random() < self._straying:
            held = chance.choice(chance.choice((_STARTERS, EVERY_KEY)))
            return [] if held in self._avoided else [Move(held, 5), Move(NOTHING, 3)]
        if self._keys and chance.random() < self._keying:
            first, second = chance.choices(self._keys, k=2)
            held = first.adding(second) if chance.random() < 0.2 else first
            return [Move(held, chance.choice((3, frames))), Move(NOTHING, 2)]
        port = chance.choice((1, 2) if chance.random() < _EITHER_PORT else self._ports)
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


def roll_out(
    observer: Observer, style: Style, frames: int, patience: int, play: Fingerprint | None
) -> list[Moment]:
    """Gives the moments of the game that it began in, or failing that the latest.

    Leaving `play` for nothing new is mostly a death, so it is mostly taken back.
    """
    player, chance, discoveries = observer.player, style.chance, observer.findings.discoveries
    end, alive, left = player.frames + frames, list[Moment](), None
    first_game = alive
    known = lately = 0  # discoveries, at the last two looks: a change of scene shows a look late
    while observer.looked_at < end or observer.silent:
        if observer.silent >= SILENCE:
            if not observer.wait_for_a_read(patience):
                break
            observer.rest(LOOKS_AT_A_NEW_SCREEN)
        is_steady, found = alive and observer.recent[-1:] == alive[-1:], len(discoveries)
        for move in style.moves():
            observer.play(move, _STEADY_WINDOW if is_steady else WINDOW)
        if len(discoveries) > found:  # see where that leads
            end = max(end, player.frames + WINDOW)
        if not (play and (visit := observer.visit)):
            continue
        if observer.recent and play.matches(visit.fingerprint):
            if observer.recent[-1:] != alive[-1:]:
                alive.append(observer.recent[-1])
                known, lately = lately, len(discoveries)
        elif visit is not left and alive:
            left = visit
            if len(discoveries) == known and chance.random() < _TAKING_BACK:
                del alive[max(1, len(alive) - chance.randint(*_LOOKS_BACK)) :]
                observer.take_back(alive[-1].state)
            else:
                alive = []
    return first_game or observer.recent
