"""What the page may ask of the Run view. The machine runs only while a page is asking."""

import base64
import secrets
import time
from collections.abc import Callable

from emulator.joystick import Switches
from emulator.playtest.moves import frames_in
from emulator.screen.picture import Pixels, as_png
from emulator.tools.audio import has_sound
from matchbox64.lab.actions import Json, action
from matchbox64.lab.hands import Hands
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.limits import BACK_SECONDS
from matchbox64.lab.run.downloads import pytest_file, script_file
from matchbox64.lab.run.pace import Inputs, Pace
from matchbox64.lab.run.panels import AuditPanel, Surveyor
from matchbox64.lab.run.playback import Playback
from matchbox64.lab.run.playtesting import PlaytestPanel
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.session import Session
from matchbox64.lab.run.sessions import Sessions
from matchbox64.lab.run.uploads import Upload
from matchbox64.lab.wiring import Ports, Wiring
from matchbox64.lab.wording import for_the_page
from matchbox64.lab.workers import Workers
from matchbox64.views.caveats import caveats, strictness_hint
from matchbox64_common.errors import InputError

_STOPPED_WAIT = 0.05  # seconds between a page's requests
_REPLAY_SECONDS = 0.1  # of work, for each of them
_SECONDS_BETWEEN_LOOKS = 0.3  # at the program's files
_DOWNLOADS = {"script": script_file, "test": pytest_file}


class RunView:
    """`players` are the workers for playtests, which take too long to share the others."""

    def __init__(
        self,
        setup: Setup,
        workers: Workers,
        players: Workers,
        kept: KeptBrains,
        abandoned: Callable[[], bool] = bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._setup, self._workers, self._players = setup, workers, players
        self._abandoned, self._clock = abandoned, clock
        self._sessions = Sessions(setup, kept)
        self._surveyor = Surveyor(workers)
        self._audit: AuditPanel | None = None
        self._playtest: PlaytestPanel | None = None
        self._played_budget: Json | None = None  # which outlasts the playtest's panel
        self._png: tuple[Pixels, str] | None = None
        self._wiring, self._hands = Wiring(), Hands(clock)
        self._has_survey = self._has_playtest = ""
        self._has_sound, self._sound = has_sound(), b""
        self._looked_at = clock()
        self._meet()

    # Playing

    @action
    def play(
        self,
        keys: list[str],
        joy1: list[str],
        joy2: list[str],
        page: str = "",
        changes: list[Json] | None = None,
        count: int = 0,
        listening: bool = False,
        survey: str = "",
        playtest: str = "",
    ) -> None:
        """Go through the `changes`, hold these, and run the frames that are due.

        `survey` and `playtest` name those that the page has.
        """
        held = Switches.named(*keys, joy1=joy1, joy2=joy2)
        self._has_survey, self._has_playtest = survey, playtest
        earlier = self._hands.take(page, changes or [], count)
        if self._clock() >= self._looked_at + _SECONDS_BETWEEN_LOOKS:
            self._session.refresh()
            self._looked_at = self._clock()
            self._notice_changes()
        if self._session.replaying:
            self._replay_some()
            return
        if earlier is not None:
            self._hold(earlier, held)
        if not self._stopped:
            for _ in self._pace.frames(self._inputs.frames_wanted):
                self._playback.advance(self._inputs.next_frame())
        if earlier is not None and listening and self._has_sound:
            self._sound = self._playback.hear()
        elif earlier is not None:
            self._playback.stop_listening()
        self._session.keep(now=self._stopped)
        if self._surveyor.follow(self._playback, stopped=self._stopped):
            self._rename_survey()

    @action
    def pause(self, paused: bool) -> None:
        self._session.stop_replaying()
        self._session.paused = paused
        self._pace = Pace(self._playback.frame_rate, self._clock)

    @action
    def step(self) -> None:
        self.pause(True)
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
        self._session.restart()

    @action
    def replay(self) -> None:
        self._session.replay()

    @action
    def relax(self) -> None:
        self._session.relax()

    # Programs

    @action
    def switch(self, key: str) -> None:
        self._sessions.switch(key)

    @action
    def choose(self, name: str) -> None:
        self._sessions.choose(name)

    def adopt(self, body: bytes, key: str) -> None:
        """Open an upload. With a `key`, it is only a later version of that program's files."""
        if key:
            self._sessions.revise(Upload.unpacked(body), key)
        else:
            self._sessions.open(Upload.unpacked(body))

    def file(self, kind: str) -> tuple[str, bytes]:
        """The name and content of a download."""
        if kind not in _DOWNLOADS:
            raise InputError(f"the downloads are {' and '.join(_DOWNLOADS)}")
        return _DOWNLOADS[kind](self._session, self._setup.machine)

    # Findings

    @action
    def audit(self) -> None:
        if not self._audit or self._audit.job.done():
            self._audit = AuditPanel(self._workers, self._playback)

    @action
    def close_audit(self) -> None:
        if self._audit:
            self._audit.job.cancel()
        self._audit = None

    @action
    def playtest(self) -> None:
        if not self._playtest or self._playtest.done:
            self._playtest = PlaytestPanel(self._players, self._session.build, self._abandoned)

    @action
    def stop_playtest(self) -> None:
        if self._playtest:
            self._playtest.stopping = True

    @action
    def close_playtest(self) -> None:
        self.stop_playtest()
        self._playtest = None

    @action
    def visit(self, place: int) -> None:
        if self._playtest is None:
            raise InputError("there is no playtest of this build")
        self._session.keep(now=True)
        self._session.visit(self._playtest.build, self._playtest.moves_to(place))

    def state(self) -> Json:
        self._notice_changes()
        session, playback, screen = self._session, self._playback, self._playback.c64.screen
        sound, self._sound = self._sound, b""
        wait = _STOPPED_WAIT if self._stopped else self._pace.wait
        state = {
            **self._sessions.state(),
            "frame": playback.frame,
            "frame_rate": playback.frame_rate,
            "paused": session.paused,
            "goal": session.goal if session.replaying else None,
            "replayable": frames_in(session.earlier),
            "can_go_back": playback.frame > playback.earliest,
            "wait": 0 if session.replaying else wait,
            "picture": self._picture(),
            "sound": base64.b64encode(sound).decode(),
            "text": "" if screen.bitmap else screen.text,
            "lower_case": screen.lower_case,
            "fault": for_the_page(str(playback.fault or "")),
            "can_relax": bool(session.build.strict and strictness_hint(playback.fault, "")),
            "notes": self._notes(),
            "audit": self._audit and self._audit.state(),
            "playtest": self._playtest and self._playtest.state(self._has_playtest),
            "survey_name": self._survey_name,
            **self._lines(),
        }
        if self._has_survey != self._survey_name:
            latest, frame = self._surveyor.latest, self._surveyor.frame
            played = {"budget": self._played_budget} if self._played_budget else {}
            state["survey"] = latest and {**latest.as_json(), "frame": frame, **played}
        return state

    @property
    def _session(self) -> Session:
        return self._sessions.present

    @property
    def _playback(self) -> Playback:
        return self._session.playback

    @property
    def _stopped(self) -> bool:
        return self._session.paused or bool(self._playback.fault)

    def _hold(self, earlier: list[Switches], held: Switches) -> None:
        if self._stopped:
            self._inputs = Inputs(held)
        else:
            for each in (*earlier, held):
                self._inputs.add(each)

    def _replay_some(self) -> None:
        self._playback.stop_listening()
        end = self._clock() + _REPLAY_SECONDS
        while self._session.replaying and self._clock() < end:
            self._inputs = Inputs(self._session.replay_frame())
        self._pace = Pace(self._playback.frame_rate, self._clock)

    def _notice_changes(self) -> None:
        """Findings go with the program, or the version of it, that they were true of."""
        session, edition, playback = self._met
        if (session, edition) != (self._session, self._session.edition):
            self.close_playtest()
            self._played_budget = None
        budget = self._playtest.budget if self._playtest else None
        if budget and budget is not self._played_budget:
            self._played_budget = budget
            self._rename_survey()
        if playback is not self._playback:
            self._meet()

    def _meet(self) -> None:
        self._met = self._session, self._session.edition, self._playback
        self._inputs = Inputs(Switches())
        self._pace = Pace(self._playback.frame_rate, self._clock)
        self.close_audit()
        self._forget_surveys()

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
        return self._session.notes + caveats(c64) + [problem] * bool(problem)

    def _lines(self) -> Json:
        """With the ports as the program has left them at the end of the frame."""
        cia, held = self._playback.c64.board.chips.cia1, self._inputs.held
        ports = Ports(cia.pra, cia.prb, cia.ddra, cia.ddrb)
        return {"held": held.as_json(), **self._wiring.state(held, ports)}
