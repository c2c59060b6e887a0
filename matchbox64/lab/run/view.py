"""What the page may ask of the Run view. The machine runs only while a page is asking."""

import base64
import secrets
import time
from collections.abc import Callable

from emulator.joystick import Switches
from emulator.screen.picture import Pixels, as_png
from matchbox64.lab.actions import Json, action
from matchbox64.lab.hands import Hands
from matchbox64.lab.limits import BACK_SECONDS
from matchbox64.lab.run.pace import Inputs, Pace
from matchbox64.lab.run.panels import AuditPanel, Surveyor
from matchbox64.lab.run.playback import Playback
from matchbox64.lab.run.programs import Setup, Started
from matchbox64.lab.wiring import Ports, Wiring
from matchbox64.lab.workers import Workers
from matchbox64.views.caveats import caveats

_STOPPED_WAIT = 0.05  # seconds between a page's requests


class RunView:
    def __init__(
        self, setup: Setup, workers: Workers, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._setup, self._workers, self._clock = setup, workers, clock
        self._surveyor = Surveyor(workers)
        self._audit: AuditPanel | None = None
        self._png: tuple[Pixels, str] | None = None
        self._wiring, self._hands = Wiring(), Hands(clock)
        self._page_has = ""
        self._open(setup.first())

    @action
    def play(
        self,
        keys: list[str],
        joy1: list[str],
        joy2: list[str],
        survey: str = "",
        page: str = "",
        changes: list[Json] | None = None,
        count: int = 0,
    ) -> None:
        """Go through the `changes`, hold these, and run the frames that are due.

        `survey` names the one that the page has.
        """
        held = Switches.named(*keys, joy1=joy1, joy2=joy2)
        self._page_has = survey
        earlier = self._hands.take(page, changes or [], count)
        if earlier is not None and self._stopped:
            self._inputs = Inputs(held)
        elif earlier is not None:
            for each in (*earlier, held):
                self._inputs.add(each)
        if not self._stopped:
            for _ in self._pace.frames(self._inputs.frames_wanted):
                self._playback.advance(self._inputs.next_frame())
        if self._surveyor.follow(self._playback, stopped=self._stopped):
            self._rename_survey()

    @action
    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._pace = Pace(self._playback.frame_rate, self._clock)

    @action
    def step(self) -> None:
        self._paused = True
        self._playback.advance(self._inputs.next_frame())

    @action
    def back(self) -> None:
        """Back from a fault, it waits, so as not to run straight into it again."""
        self.pause(self._stopped)
        self._playback.go_back(round(BACK_SECONDS * self._playback.frame_rate))
        if not self._playback.frame:
            self._forget_surveys()
        self._surveyor.went_back(self._playback.frame)

    @action
    def restart(self) -> None:
        self._open(self._program)

    @action
    def usual(self) -> None:
        self._open(self._setup.usual())

    @action
    def audit(self) -> None:
        if not self._audit or self._audit.job.done():
            self._audit = AuditPanel(self._workers, self._playback)

    def adopt(self, content: bytes, name: str) -> None:
        """A file that is refused leaves the present program as it was."""
        self._open(self._setup.uploaded(name, content))

    def state(self) -> Json:
        playback, screen = self._playback, self._playback.c64.screen
        state = {
            "name": self._program.name,
            "frame": playback.frame,
            "frame_rate": playback.frame_rate,
            "paused": self._paused,
            "can_go_back": playback.frame > playback.earliest,
            "wait": _STOPPED_WAIT if self._stopped else self._pace.wait,
            "picture": self._picture(),
            "text": "" if screen.bitmap else screen.text,
            "lower_case": screen.lower_case,
            "fault": playback.fault,
            "notes": self._notes(),
            "audit": self._audit and self._audit.state(),
            "survey_name": self._survey_name,
            **self._lines(),
        }
        if self._page_has != self._survey_name:
            latest, frame = self._surveyor.latest, self._surveyor.frame
            state["survey"] = latest and {**latest.as_json(), "frame": frame}
        return state

    @property
    def _stopped(self) -> bool:
        return self._paused or bool(self._playback.fault)

    def _open(self, program: Started) -> None:
        self._program, self._playback = program, Playback(program.snapshot)
        self._inputs = Inputs(Switches())
        if self._audit:
            self._audit.job.cancel()
        self._audit = None
        self._forget_surveys()
        self.pause(False)

    def _forget_surveys(self) -> None:
        self._surveyor.cancel()
        self._surveyor = Surveyor(self._workers)
        self._rename_survey()

    def _rename_survey(self) -> None:
        """Not a count, which a lab that has been started again would repeat."""
        self._survey_name = secrets.token_hex(8)

    def _picture(self) -> str:
        pixels = self._playback.picture
        if not self._png or (self._png[0] != pixels).any():
            self._png = pixels, base64.b64encode(as_png(pixels)).decode()
        return self._png[1]

    def _notes(self) -> list[str]:
        c64, problem = self._playback.c64, self._surveyor.problem
        ended = ["The program has ended."] * (not c64.running)
        return ended + caveats(c64) + [problem] * bool(problem)

    def _lines(self) -> Json:
        """With the ports as the program has left them at the end of the frame."""
        cia, held = self._playback.c64.board.chips.cia1, self._inputs.held
        ports = Ports(cia.pra, cia.prb, cia.ddra, cia.ddrb)
        return {"held": held.as_json(), **self._wiring.state(held, ports)}
