"""The pieces into which a playtest is cut. What one gives depends on nothing but its own fields."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pickle import loads
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from emulator.playtest.controls import Controls
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.novelty import Seen
from emulator.playtest.observer import Findings, Hang, Moment, Observer
from emulator.playtest.passwords import try_passwords
from emulator.playtest.player import Player, State
from emulator.playtest.rollouts import LOOKS_AT_A_NEW_SCREEN, SecondChances, Style, roll_out, watch
from emulator.playtest.search import Search
from emulator.playtest.stops import Stopped

Kind = Literal["watch", "roll out", "go deeper", "play on", "search", "search on"]

_MOST_MOMENTS = 3
_STEPS_BACK, _LOOKS_A_STEP = 3, 6  # the states kept from a rollout's end, in case it is doomed
_KEYS_TO_TYPE = 26


@dataclass(frozen=True)
class Task:
    """`patience` is how many frames it may wait for a busy program to read input."""

    kind: Kind
    start: State
    frames: int
    patience: int
    seed: int
    seen: Seen
    hangs: tuple[Hang, ...]
    controls: Controls
    play: Fingerprint | None
    pace: int


@dataclass(frozen=True)
class Outcome:
    """A search gives the `controls` of its first visit. `progress` is where it could go on from."""

    findings: Findings
    frames: int
    has_read: bool
    controls: Controls | None
    progress: State | None
    ran: NDArray[np.intp]
    executions: NDArray[np.uint64]
    marks: bytes


def perform(player: Player, task: Task) -> Outcome:
    began, observer = player.frames, Observer(player, task.start, task.seen, task.hangs)
    findings, search, progress, last = observer.findings, None, None, []
    styles = partial(Style, Random(task.seed), task.controls)
    try:
        if task.kind in ("search", "search on"):
            search = Search(observer, task.pace)
            _search(observer, search, task)
            progress = search.progress
        elif task.kind == "watch":
            watch(observer, task.frames, task.patience)
            last = _steps_back(observer.recent)
        elif task.play and task.kind != "play on":
            chances = SecondChances(observer, task.start)
            roll_out(observer, styles, task.frames, task.patience, task.play, chances)
            last = list(dict.fromkeys(chain(*map(_steps_back, chances.ends()))))
        else:
            roll_out(observer, styles, task.frames, task.patience, task.play)
            last = _steps_back(observer.recent)
            if task.kind == "play on" and not _is_stuck(observer, task.play):
                progress = player.save()
        observer.count()
    except Stopped as stopped:
        observer.note_stop(stopped)
    findings.branches.append(player.moves)
    best = sorted(findings.moments, key=lambda moment: -moment.worth)[:_MOST_MOMENTS]
    findings.moments = best + [each for each in last if all(each is not kept for kept in best)]
    executions = np.frombuffer(player.c64.record.executions, np.uint64)
    ran = np.flatnonzero(executions != 0)
    return Outcome(
        findings,
        player.frames - began,
        player.listener.has_heard,
        search.controls if search and task.kind == "search" else None,
        progress,
        ran,
        executions[ran],
        player.c64.record.marks,
    )


def _is_stuck(observer: Observer, play: Fingerprint | None) -> bool:
    """Whether it no longer reads input, or has spent the whole task on one screen outside play."""
    visits = observer.findings.visits
    is_idle = play and len(visits) == 1 and not play.matches(visits[0].fingerprint)
    return bool(observer.silent or (is_idle and not observer.findings.discoveries))


def _steps_back(moments: list[Moment]) -> list[Moment]:
    return moments[::-1][: _STEPS_BACK * _LOOKS_A_STEP : _LOOKS_A_STEP]


def perform_in_worker(rules: bytes, task: Task) -> Outcome:
    return perform(_player_for(rules), task)


@lru_cache(maxsize=1)
def _player_for(rules: bytes) -> Player:
    return Player(loads(rules))


def _search(observer: Observer, search: Search, task: Task) -> None:
    start = task.start
    if task.kind == "search":  # first see what scene this is, and whether it lasts
        observer.rest(LOOKS_AT_A_NEW_SCREEN)
        visit = observer.findings.visits[0]
        if not visit.fingerprint.listens:
            return
        start, search.scene = visit.first, visit.fingerprint
        search.listen(start)
        if search.heard.keys.bit_count() >= _KEYS_TO_TYPE and not task.controls.moves_a_sprite:
            try_passwords(observer, search, start)
    search.run(start, task.frames, task.patience)
