"""Training runs, each in a process of its own.

The compiled learners keep the interpreter's lock, so in a thread they would stall every tab.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any, cast

from emulator import EmulationError
from learner.brain import Brain
from learner.training import Progress, Training, train
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.limits import MAX_RUNS
from matchbox64_common.errors import InputError

Sequel = Callable[[Training], Brain | None]
"""The brain to go on with, if any, after a run that has ended unasked."""

_STOP = "stop"


class Run:
    """`result` is None until the end; then it is the training, or why there is none.

    By then, any run that follows it has begun, and is `next`.
    """

    def __init__(self, brain: Brain, abandoned: Callable[[], bool]) -> None:
        self.brain = brain  # as it began
        self.progress: Progress | None = None
        self.result: Training | str | None = None
        self.next: Run | None = None
        self.stopping = False
        self._abandoned = abandoned

    def unwanted(self) -> bool:
        return self.stopping or self._abandoned()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking is unsafe once there are threads
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(
            target=_work, args=(far_end,), name="matchbox64 lab trainer", daemon=True
        )
        self.process.start()
        far_end.close()

    def train(self, run: Run, options: dict[str, Any]) -> Training | str:
        try:
            self.pipe.send({"game": run.brain.game, "resume": run.brain, **options})
            while isinstance(message := self.pipe.recv(), Progress):
                run.progress = message
                if run.unwanted():
                    self.pipe.send(_STOP)
        except (EOFError, OSError):
            self.process.join()
            return "the training process ended suddenly, so the brain is as it was"
        return cast(Training | str, message)


class Trainers:
    """The processes. They are kept between runs, so that only the first is slow to start."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: list[_Worker] = []

    def start(
        self,
        brain: Brain,
        abandoned: Callable[[], bool],
        sequel: Sequel | None = None,
        **options: Any,
    ) -> Run:
        """Go on training `brain`. The options are those of `train`; a sequel has no `games`."""
        with self._lock:
            if len(self._busy) >= MAX_RUNS:
                raise RefusalError(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"{MAX_RUNS} training runs are going in other tabs; stop one, or wait",
                )
            self._idle = [worker for worker in self._idle if worker.process.is_alive()]
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.append(worker)
        run = Run(brain, abandoned)
        follow = partial(self._follow, worker, run, sequel, options)
        threading.Thread(target=follow, daemon=True).start()
        return run

    def close(self) -> None:
        with self._lock:
            workers = [*self._idle, *self._busy]
        for worker in workers:
            worker.process.kill()
            worker.process.join()

    def _follow(
        self, worker: _Worker, run: Run, sequel: Sequel | None, options: dict[str, Any]
    ) -> None:
        result = worker.train(run, options)
        goes_on = isinstance(result, Training) and not run.unwanted() and sequel and sequel(result)
        if goes_on:
            run.next = Run(goes_on, run.unwanted)
            run.result = result
            self._follow(worker, run.next, None, {**options, "games": None})
            return
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        run.result = result


def _work(pipe: Connection) -> None:
    """Train what comes down the pipe, until the lab goes away. Ctrl-C is the lab's to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            if (job := pipe.recv()) != _STOP:
                try:
                    training = train(**job, progress=pipe.send, stop=pipe.poll)
                    pipe.send(replace(training, learner=None))  # a live one cannot be pickled
                except (InputError, EmulationError) as error:
                    pipe.send(str(error))
