"""The scenes of a playtest as a user sees them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from emulator.playtest.archive import Archive, KnownScene
from emulator.playtest.captions import captions_of
from emulator.playtest.controls import Controls
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.moves import Move, Moves, frames_in
from emulator.playtest.novelty import Addresses, Seen
from emulator.playtest.observer import Observer
from emulator.playtest.player import Player, State
from emulator.playtest.search import HOLD
from emulator.playtest.shrinking import Starts
from emulator.playtest.stops import Stopped
from emulator.playtest.unpacking import GameCode
from emulator.screen.picture import Pixels, is_blank
from emulator.tools.filming import coming_frame

_SHRINKING, _SHRINKING_FOR_PLAY = 800, 5_000  # frames
_STEERS_TRIED = 5


@dataclass(frozen=True)
class Scene:
    """`script` leads into it, and `caption` is some of its text.

    `code` is what runs in it, and `constant_code` what always does. `state` is in the scene, at
    the end of the script or after a short wait.
    """

    number: int
    is_play: bool
    reads_input: bool
    caption: str
    script: str
    picture: Pixels = field(repr=False, compare=False)
    moves: Moves = field(repr=False)
    code: Addresses = field(repr=False)
    constant_code: Addresses = field(repr=False)
    controls: Controls = field(repr=False)
    state: State = field(repr=False, compare=False)

    @property
    def frames(self) -> int:
        return frames_in(self.moves)

    @property
    def kind(self) -> str:
        return "play" if self.is_play else "reads input" if self.reads_input else "no input"

    @property
    def name(self) -> str:
        about = "play" if self.is_play else self.caption and f'"{self.caption}"'
        return f"scene {self.number}" + (about and f" ({about})")

    def as_json(self) -> dict[str, object]:
        names = "number", "name", "is_play", "reads_input", "caption", "frames", "script"
        return {name: getattr(self, name) for name in names}


def describe_scenes(
    player: Player,
    starts: Starts,
    archive: Archive,
    game: GameCode | None,
    script_of: Callable[[Moves], str],
) -> tuple[Scene, ...]:
    """In the order that a player can reach them. Unpackers and passing moments are left out."""
    play, c64 = archive.play_scenes(), player.c64
    shown: list[tuple[KnownScene, Moves, State, Pixels, list[str]]] = []
    for known in _distinct(player, archive):
        moves = _way_into(
            player, starts, archive, known, is_play=known in play, is_main=known in play[:1]
        )
        state = player.save()
        picture, in_game = coming_frame(c64), not game or game.is_in(c64)
        if known in play or ((known.fingerprint.listens or in_game) and not is_blank(picture)):
            lines = [] if c64.screen.bitmap else c64.screen.lines
            shown.append((known, moves, state, picture, lines))
        elif known.fingerprint.listens and not (shown or play):  # so that it has some scene
            shown.append((known, moves, state, picture, []))
    captions = captions_of([lines for *_, lines in shown])
    return tuple(
        Scene(
            number + 1,
            known in play,
            known.fingerprint.listens,
            captions[number],
            script_of(moves),
            picture,
            moves,
            known.fingerprint.ever,
            known.fingerprint.always,
            known.controls,
            state,
        )
        for number, (known, moves, state, picture, _) in enumerate(shown)
    )


def short_way_into(player: Player, starts: Starts, archive: Archive, play: KnownScene) -> Moves:
    return _way_into(player, starts, archive, play, is_play=True, is_main=True)


def _way_into(
    player: Player,
    starts: Starts,
    archive: Archive,
    scene: KnownScene,
    *,
    is_play: bool,
    is_main: bool,
) -> Moves:
    """Leaves the player there."""
    saved = (scene.steered if is_play else None) or scene.settled
    enters = partial(_enters, player, scene, is_play=is_play)
    player.resume(saved.state)
    frames = _SHRINKING_FOR_PLAY if is_main else _SHRINKING
    return starts.shrink(player, enters, archive.ways_to(saved.route, saved.entered), frames)


def _distinct(player: Player, archive: Archive) -> list[KnownScene]:
    """Without those that pass at once, or that a person would take for another."""
    play = archive.play_scenes()
    kept = list(play)
    for scene in sorted(archive.scenes, key=lambda scene: -scene.looks):
        if scene in play or scene.longest_visit < 2:
            continue
        ours = scene.fingerprint
        twins = (each for each in kept if each not in play and each.fingerprint.loop & ours.loop)
        if not any(_is_twin(ours, each.fingerprint) for each in twins) and not _is_only_busy(
            player, scene, archive
        ):
            kept.append(scene)
    return sorted(
        kept, key=lambda each: ((each in play and each.steered) or each.first).route.frames
    )


def _is_twin(ours: Fingerprint, other: Fingerprint) -> bool:
    same_text = np.array_equal(ours.characters, other.characters)
    return same_text and ours.listens == other.listens


def _is_only_busy(player: Player, scene: KnownScene, archive: Archive) -> bool:
    """Whether it is another scene at work on input, as in a game that waits for each move."""
    ours = scene.fingerprint
    if not (ours.listens and (calm := _left_alone(player, scene.settled.state))):
        return False
    others = (each.fingerprint for each in archive.scenes if each is not scene)
    return not ours.matches(calm) and any(
        each.matches(calm) and ours.includes(each) and ours.looks_like(each) for each in others
    )


def _left_alone(player: Player, state: State) -> Fingerprint | None:
    observer = Observer(player, state, Seen(), ())
    with suppress(Stopped):
        observer.rest(3)
    return observer.visit.fingerprint if observer.visit else None


def _enters(player: Player, scene: KnownScene, moves: Moves, *, is_play: bool) -> bool:
    """Whether the scene settles soon after the moves, and if it is play, can be steered."""
    with suppress(Stopped):
        player.play(*moves)
        observer = Observer(player, player.save(), Seen(), ())
        observer.rest(3)
        if not (observer.visit and scene.fingerprint.matches(observer.visit.fingerprint)):
            return False
        there = observer.visit.settled
        if is_play and not _steers(observer, there, scene.controls):
            return False
        player.resume(there)
        return not is_blank(coming_frame(player.c64))
    return False


def _steers(observer: Observer, state: State, controls: Controls) -> bool:
    steering = controls.code & ~observer.findings.seen.code
    for held in sorted(controls.steer - controls.leave)[:_STEERS_TRIED]:
        observer.resume(state)
        observer.player.play(Move(held, 2 * HOLD))
        if observer.count().code & steering:
            return True
    return False
