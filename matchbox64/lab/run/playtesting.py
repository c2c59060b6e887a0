"""A playtest that goes on in a worker, while the person plays."""

import base64
import secrets
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection

from emulator import Snapshot
from emulator.input.script import Script, parse_script
from emulator.playtest.moves import NOTHING, Move, Moves, joined
from emulator.playtest.result import Playtest
from emulator.playtest.run import PlaytestInterrupted, playtest
from emulator.screen.picture import Pixels, as_png
from matchbox64.lab import limits
from matchbox64.lab.actions import Json
from matchbox64.lab.run.programs import Build, machine_from
from matchbox64.lab.wording import for_the_page
from matchbox64.lab.workers import JobError, Workers
from matchbox64.views.playtest import reach, verdict
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError


class PlaytestPanel:
    """Of a build from its start, as `matchbox64 playtest` does it. `name` changes at the end."""

    def __init__(self, workers: Workers, build: Build, abandoned: Callable[[], bool]) -> None:
        self.build, self.stopping = build, False
        self.name = secrets.token_hex(8)
        self._abandoned = abandoned
        self._share: float | None = None
        self._found: Json | None = None
        threading.Thread(target=self._follow, args=(workers,), daemon=True).start()

    @property
    def done(self) -> bool:
        return self._found is not None

    def moves_to(self, place: int) -> Moves:
        if not self._found or not self._found["places"]:
            raise InputError("the playtest has found nowhere to go")
        places = self._found["places"]
        return _moves_in(places[whole_number(place, "a place", 0, len(places) - 1)]["script"])

    def state(self, page_has: str) -> Json:
        """The pictures go only to a page that lacks them."""
        found = self._found
        return {
            "done": found is not None,
            "stopping": self.stopping,
            "share": self._share,
            "name": self.name if found else "",
            "found": found if page_has != self.name else None,
        }

    def _follow(self, workers: Workers) -> None:
        def goes_on(share: float) -> bool:
            self._share = share
            return not (self.stopping or self._abandoned())

        build = self.build
        arguments = build.snapshot, build.strict, build.opening, limits.PLAYTEST_MINUTES
        found = workers.follow(_play, goes_on, *arguments)
        if isinstance(found, JobError):
            found = {"verdict": f"The playtest {found}.", "reach": "", "places": []}
        self._found = found


def _play(pipe: Connection, start: Snapshot, strict: bool, steps: Script, minutes: float) -> Json:
    def progress(frames: int, of: int) -> None:
        pipe.send(frames / of)
        if pipe.poll():
            raise KeyboardInterrupt

    with pipe:
        try:
            c64 = machine_from(start, strict=strict)
            return _described(playtest(c64, minutes=minutes, progress=progress, steps=steps), "")
        except PlaytestInterrupted as stopped:
            return _described(stopped.found, "Stopped early. ")


def _described(found: Playtest, preface: str) -> Json:
    sentences = [verdict(found)] * bool(found.faults or not found.obstacle)
    if obstacle := found.obstacle:
        sentences.append(f"{obstacle[0].upper()}{obstacle[1:]}.")
    faults = [_place("Fault", str(each), each.script, each.picture) for each in found.faults]
    scenes = [
        _place(f"Scene {each.number}, {each.kind}", each.caption, each.script, each.picture)
        for each in found.scenes
    ]
    return {
        "verdict": for_the_page(preface + " ".join(sentences)),
        "reach": " ".join(reach(found)),
        "faults": len(faults),
        "places": faults + scenes,
    }


def _place(title: str, words: str, script: str, picture: Pixels) -> Json:
    png = base64.b64encode(as_png(picture)).decode()
    return {"title": title, "words": for_the_page(words), "script": script, "picture": png}


def _moves_in(script: str) -> Moves:
    held, moves = NOTHING, []
    for step in parse_script(script):
        held = held.after(step)
        if step.verb == "wait":
            moves.append(Move(held, int(step.words[0])))
    return joined(moves)
