"""The panels that workers fill in. The view looks in on them, and never waits."""

import re
from concurrent.futures import Future
from dataclasses import replace

from emulator import Snapshot
from emulator.joystick.audit.search import find_mixups
from matchbox64.lab.actions import Json
from matchbox64.lab.run.playback import Playback
from matchbox64.lab.run.programs import machine_from
from matchbox64.lab.run.survey import Survey, survey
from matchbox64.lab.workers import JobError, Workers

FRAMES_SURVEYED = 20
_FRAMES_MAPPED = 100
_FRAMES_OF_LEAD = 12  # in which a survey finds out where the program waits

# The report is written for a terminal. The page wraps its own lines, and has no options to give.
_WRAPPED = re.compile(r"\n  (?!.*  changes |and \d+ more$)", re.MULTILINE)
_COMMAND_ADVICE = re.compile(r", as with --do '[^']*'")


class Surveyor:
    """`latest` is of the frames up to `frame`, unless there is a `problem`."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._job: Future[Survey] | None = None
        self._asked_at = 0
        self.latest: Survey | None = None
        self.frame, self.problem = 0, ""

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def went_back(self, frame: int) -> None:
        self.cancel()
        self._asked_at = max(0, frame - 1)
        if self.latest:
            overruns = tuple(each for each in self.latest.overruns if each <= frame)
            self.latest = replace(self.latest, overruns=overruns)

    def follow(self, playback: Playback, *, stopped: bool) -> bool:
        """Says whether there is anything new to show."""
        job = self._job
        if job and job.done():
            self._job = None
            try:
                self.latest, self.frame, self.problem = job.result(), self._asked_at, ""
            except JobError as error:
                self.problem = f"Measuring memory and time {error}."
            return True
        fresh = playback.frame - self._asked_at
        if not job and fresh >= (1 if stopped else FRAMES_SURVEYED):
            recording = playback.since(self._asked_at - _FRAMES_OF_LEAD)
            frames = min(fresh, FRAMES_SURVEYED)
            remap = stopped or playback.frame // _FRAMES_MAPPED > self._asked_at // _FRAMES_MAPPED
            self._job = self._workers.start(survey, recording, frames, self.latest, remap)
            self._asked_at = playback.frame
        return False


class AuditPanel:
    def __init__(self, workers: Workers, playback: Playback) -> None:
        self._frame = playback.frame
        self.job = workers.start(_audit, playback.c64.snapshot())

    def state(self) -> Json:
        if not self.job.done():
            verdict, report = "Trying every key and switch on a copy…", ""
        elif isinstance(error := self.job.exception(), JobError):
            verdict, report = f"The audit {error}.", ""
        else:
            verdict, report = self.job.result()
        return {
            "done": self.job.done(),
            "verdict": f"From frame {self._frame:,}: {verdict}",
            "report": report,
        }


def _audit(snapshot: Snapshot) -> tuple[str, str]:
    audit = find_mixups(machine_from(snapshot), play=False)
    report = _WRAPPED.sub(" ", str(audit).removeprefix(audit.verdict).strip())
    return audit.verdict, _COMMAND_ADVICE.sub("", report)
