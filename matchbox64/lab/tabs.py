"""Each browser tab has machines, games and brains of its own, kept here under a secret name."""

import asyncio
import secrets
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, Generic, TypeVar

from starlette.concurrency import run_in_threadpool

from matchbox64.lab import limits
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.joystick import JoystickView
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.learn import LearnView
from matchbox64.lab.memory import MemoryView
from matchbox64.lab.run.view import RunView
from matchbox64.lab.trainers import Trainers

Held = TypeVar("Held")
Result = TypeVar("Result")
RunMaker = Callable[[KeptBrains, Callable[[], bool]], RunView]


class ViewQueue(Generic[Held]):
    """Makes a view when it is first wanted, and lets requests at it one at a time, in order."""

    def __init__(self, make: Callable[[], Held]) -> None:
        self._make = make
        self._view: Held | None = None
        self._lock = asyncio.Lock()
        self._waiting = 0

    async def use(self, work: Callable[[Held], Result]) -> Result:
        if self._waiting >= limits.MAX_WAITING:
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "this tab is busy; wait a moment")
        self._waiting += 1
        try:
            async with self._lock:
                return await run_in_threadpool(self._work_on_view, work)
        finally:
            self._waiting -= 1

    def _work_on_view(self, work: Callable[[Held], Result]) -> Result:
        if self._view is None:
            self._view = self._make()
        return work(self._view)


class Tab:
    def __init__(self, trainers: Trainers, run_view: RunMaker, clock: Callable[[], float]) -> None:
        self._clock, self.kept = clock, KeptBrains()
        self.views: dict[str, ViewQueue[Any]] = {
            "run": ViewQueue(lambda: run_view(self.kept, lambda: self.abandoned)),
            "joystick": ViewQueue(JoystickView),
            "learn": ViewQueue(lambda: LearnView(trainers, self.kept, lambda: self.abandoned)),
            "memory": ViewQueue(lambda: MemoryView(self.kept)),
        }
        self.keep_for(limits.IDLE_SECONDS)

    def keep_for(self, seconds: float) -> None:
        self.kept_until = self._clock() + seconds

    @property
    def abandoned(self) -> bool:
        return self._clock() >= self.kept_until


class Tabs:
    """An abandoned tab's state stays until its place is needed. One in use is never dropped."""

    def __init__(
        self,
        trainers: Trainers,
        run_view: RunMaker,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._new_tab = partial(Tab, trainers, run_view, clock)
        self._tabs: dict[str, Tab] = {}

    def open(self, earlier: str = "") -> str:
        """The name of a new tab, or of the `earlier` one if its state is still here."""
        if earlier in self._tabs:
            self.find(earlier)
            return earlier
        if len(self._tabs) >= limits.MAX_TABS:
            self._make_room()
        name = secrets.token_urlsafe(16)
        self._tabs[name] = self._new_tab()
        return name

    def find(self, name: str) -> Tab:
        if name not in self._tabs:
            raise RefusalError(HTTPStatus.GONE, "the lab no longer has this tab; reload the page")
        self._tabs[name].keep_for(limits.IDLE_SECONDS)
        return self._tabs[name]

    def leave(self, name: str) -> None:
        if name in self._tabs:
            self._tabs[name].keep_for(limits.CLOSED_SECONDS)

    def _make_room(self) -> None:
        stalest = min(self._tabs, key=lambda name: self._tabs[name].kept_until)
        if not self._tabs[stalest].abandoned:
            raise RefusalError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"the lab already has {limits.MAX_TABS} tabs open; close one, and reload this page",
            )
        del self._tabs[stalest]
