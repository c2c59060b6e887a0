"""Training that goes on in a worker, while its tab looks in."""

import threading
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any

from learner.api.training import train
from learner.brain import Brain
from learner.training import Progress, Training
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.limits import MAX_RUNS
from matchbox64.lab.workers import JobError, Workers

Sequel = Callable[[Training], Brain | None]
"""The brain to go on with, if any, after a job that has ended unasked."""


class TrainingJob:
    """`result` is None until the end; then it is the training, or why there is none.

    By then, any job that follows it has begun, and is `next`.
    """

    def __init__(self, brain: Brain, abandoned: Callable[[], bool]) -> None:
        self.brain = brain  # as it began
        self.progress: Progress | None = None
        self.result: Training | JobError | None = None
        self.next: TrainingJob | None = None
        self.stopping = False
        self._abandoned = abandoned

    def goes_on(self, progress: Progress) -> bool:
        self.progress = progress
        return not self.unwanted()

    def unwanted(self) -> bool:
        return self.stopping or self._abandoned()


class Trainers:
    def __init__(self) -> None:
        self._workers = Workers(MAX_RUNS)
        self._lock = threading.Lock()
        self._running = 0

    def start(
        self,
        brain: Brain,
        abandoned: Callable[[], bool],
        sequel: Sequel | None = None,
        **options: Any,
    ) -> TrainingJob:
        """Go on training `brain`. The options are those of `train`; a sequel has no `games`."""
        with self._lock:
            if self._running >= MAX_RUNS:
                raise RefusalError(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"{MAX_RUNS} training runs are going in other tabs; stop one, or wait",
                )
            self._running += 1
        job = TrainingJob(brain, abandoned)
        threading.Thread(target=self._follow, args=(job, sequel, options), daemon=True).start()
        return job

    def close(self) -> None:
        self._workers.close()

    def _follow(self, job: TrainingJob, sequel: Sequel | None, options: dict[str, Any]) -> None:
        result = self._workers.follow(_train_in_worker, job.goes_on, job.brain, options)
        goes_on = isinstance(result, Training) and not job.unwanted() and sequel and sequel(result)
        if goes_on:
            job.next = TrainingJob(goes_on, job.unwanted)
            job.result = result
            self._follow(job.next, None, {**options, "games": None})
        else:
            with self._lock:
                self._running -= 1
            job.result = result


def _train_in_worker(pipe: Connection, brain: Brain, options: dict[str, Any]) -> Training:
    with pipe:
        training = train(brain.game, resume=brain, progress=pipe.send, stop=pipe.poll, **options)
    return replace(training, learner=None)  # a live one cannot be pickled
