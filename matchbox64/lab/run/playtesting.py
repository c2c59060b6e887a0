"""A playtest that goes on in a worker, while the person plays."""

import base64
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection

from emulator import Snapshot
from emulator.input.script import Script, parse_script
from emulator.memory import MemoryReport
from emulator.memory.played import playtest_report
from emulator.playtest.moves import NOTHING, Move, Moves, joined
from emulator.playtest.result import Playtest
from emulator.playtest.run import PlaytestInterrupted, playtest
from emulator.playtest.stops import Stopped
from emulator.screen.picture import Pixels, as_png
from emulator.tools.filming import coming_frame
from matchbox64.lab import limits
from matchbox64.lab.actions import Json
from matchbox64.lab.run.budget import budget_of_playtest
from matchbox64.lab.run.programs import Build, machine_from
from matchbox64.lab.wording import for_the_page
from matchbox64.lab.workers import JobError, Workers
from matchbox64.views.playtest import reach, verdict
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError


class PlaytestPanel:
    """Of a build from its start, as `matchbox64 playtest` does it.

    The pictures come first. A second pass over the play then gives the `budget`, unless stopped.
    """

    def __init__(self, workers: Workers, build: Build, abandoned: Callable[[], bool]) -> None:
        self.build, self.stopping, self.done = build, False, False
        self._abandoned = abandoned
        self._share: float | None = None
        self._found: Json = {}
        threading.Thread(target=self._follow, args=(workers,), daemon=True).start()

    @property
    def budget(self) -> Json | None:
        return self._found.get("budget")

    def moves_to(self, place: int) -> Moves:
        if not (places := self._found.get("places")):
            raise InputError("the playtest has found nowhere to go")
        return _moves_in(places[whole_number(place, "a place", 0, len(places) - 1)]["script"])

    def state(self, page_has: str) -> Json:
        """The pictures go only to a page that lacks them."""
        done, found = self.done, self._found
        name = found.get("name", "")
        return {
            "done": done,
            "stopping": self.stopping,
            "share": self._share,
            "name": name,
            "found": found if name not in ("", page_has) else None,
        }

    def _follow(self, workers: Workers) -> None:
        def goes_on(news: float | Json) -> bool:
            if isinstance(news, dict):
                self._take(news)
            else:
                self._share = news
            return not (self.stopping or self._abandoned())

        build = self.build
        arguments = build.snapshot, build.strict, build.opening, limits.PLAYTEST_MINUTES
        found = workers.follow(_play, goes_on, *arguments)
        if isinstance(found, JobError):
            found = {"reach": "", "places": [], **self._found, "verdict": f"The playtest {found}."}
        self._take(found)
        self.done = True

    def _take(self, found: Json) -> None:
        self._found = {**found, "name": secrets.token_hex(8)}


def _play(pipe: Connection, start: Snapshot, strict: bool, steps: Script, minutes: float) -> Json:
    def progress(frames: int, of: int) -> None:
        pipe.send(frames / of)
        if pipe.poll():
            raise KeyboardInterrupt

    with pipe:
        try:
            c64 = machine_from(start, strict=strict)
            found = playtest(c64, minutes=minutes, progress=progress, steps=steps)
        except PlaytestInterrupted as stopped:
            return _described(stopped.found, "Stopped early. ")
        described = _described(found, "")
        if found.is_measurable:
            pipe.send(described)
            with suppress(KeyboardInterrupt):
                report = playtest_report(found, progress=progress)
                described["budget"] = budget_of_playtest(report)
                described["places"] += _worst_overrun(found, report)
        return described


def _worst_overrun(found: Playtest, report: MemoryReport) -> Iterator[Json]:
    if (busy := report.busy) and busy.overruns:
        with suppress(Stopped):  # at a fault, which has a picture of its own
            picture = coming_frame(found.origin.machine_after(_moves_in(busy.script)))
            words = f"{busy.worst:,} cycles, at frame {busy.worst_frame:,}"
            yield _place("The slowest frame", words, busy.script, picture)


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
