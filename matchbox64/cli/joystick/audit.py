"""`joystick FILE`: the mix-ups of a whole game, or of the moment that some steps lead to."""

from dataclasses import dataclass, replace

import typer

from emulator import C64
from emulator.c64 import copy_of
from emulator.input.script import Script, with_start
from emulator.joystick.audit.findings import Audit
from emulator.joystick.audit.moment import Moment
from emulator.joystick.audit.search import (
    HOLD_FRAMES,
    audit_moment,
    audit_playtest,
    checked_hold,
    keys_named,
)
from emulator.joystick.audit.wedging import LOOK_AHEAD
from emulator.joystick.wedge import install_wedge, why_no_wedge
from emulator.playtest.run import MINUTES, playtest
from matchbox64.cli.joystick.options import Auditing, Ports, key_names, refuse
from matchbox64.cli.options.common import Cpu
from matchbox64.cli.options.machine import Machine, given_script
from matchbox64.cli.options.playing import played
from matchbox64.cli.output import console, print_json
from matchbox64.cli.progress import progress_bar
from matchbox64.views.audit import audit_view


@dataclass(frozen=True)
class Request:
    """How to play the file, and how to try its inputs."""

    steps: Script
    entry: str | None
    minutes: float
    seed: int
    frames: int
    allow: list[str]

    @classmethod
    def of(cls, asked: Auditing, entry: str | None, seed: int) -> "Request":
        return cls(
            given_script(asked.script, asked.do),
            entry,
            MINUTES if asked.minutes is None else asked.minutes,
            seed,
            checked_hold(HOLD_FRAMES if asked.hold is None else asked.hold),
            keys_named(name for text in asked.allow or () for name in key_names(text)),
        )


def run_audit(
    machine: Machine,
    file: str,
    asked: Auditing,
    ports: Ports,
    entry: str | None,
    seed: int,
    as_json: bool,
) -> None:
    refuse("cannot go with steps", minutes=asked.minutes is not None and (asked.do or asked.script))
    refuse("needs --mend OUT", meant=asked.meant)
    request = Request.of(asked, entry, seed)
    with replace(machine, cpu=machine.cpu or Cpu.FAST).session(file) as c64:
        if asked.wedge:
            _add_wedge(c64, request, ports.bits)
        audit = _at_end_of_steps(c64, request) if request.steps else _of_whole_game(c64, request)
        if as_json:
            print_json(audit.as_json())
        else:
            console().print(audit_view(audit), soft_wrap=True)
        if not audit.passed:
            raise typer.Exit(1)


def _add_wedge(c64: C64, request: Request, ports: int) -> None:
    """It is refused for a program that would go on to write over it."""
    marks = b""
    if not why_no_wedge(c64):
        ahead = copy_of(c64)
        ahead.record.start()
        ahead.do(with_start(request.steps, request.entry))
        minutes = LOOK_AHEAD if request.steps else request.minutes
        later = playtest(ahead, minutes=minutes, seed=request.seed).marks.tobytes()
        marks = bytes(map(max, ahead.record.marks, later))
    install_wedge(c64, ports, marks)
    if not (request.steps or request.entry):
        c64.start()


def _at_end_of_steps(c64: C64, request: Request) -> Audit:
    c64.do(with_start(request.steps, request.entry))
    moment = Moment(c64, script="; ".join(map(str, request.steps)))
    return audit_moment(moment, frames=request.frames, allow=request.allow)


def _of_whole_game(c64: C64, request: Request) -> Audit:
    found, is_whole = played(c64, (), request.entry, minutes=request.minutes, seed=request.seed)
    if not is_whole:
        raise KeyboardInterrupt
    with progress_bar("scenes") as progress:
        return audit_playtest(found, frames=request.frames, allow=request.allow, progress=progress)
