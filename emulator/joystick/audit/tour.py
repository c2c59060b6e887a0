"""The moments at which to audit a game that has been played: each scene, new code, each other read.

A read counts as another if it is another instruction, or if it meets other rows or columns, as it
does once a stray write has changed the ports' directions.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.input.script import Step
from emulator.input.switches import Switches
from emulator.joystick.audit.moment import Examination, Moment, listed
from emulator.joystick.audit.reads import own_memory
from emulator.joystick.audit.trials import driven_columns, selected_rows
from emulator.playtest.listener import key_scan_of
from emulator.playtest.moves import NOTHING, Move, Route, change
from emulator.playtest.novelty import Addresses, addresses_in
from emulator.playtest.player import State
from emulator.playtest.result import Playtest
from emulator.playtest.scenes import Scene
from emulator.playtest.stops import Stopped

_MOST_OTHER_MOMENTS = 16
_FOR_NEW_READS, _FOR_NEW_SETTINGS = 40_000, 20_000  # frames of replay
_STRIDE = 25  # frames, in which each read is looked at once
_TO_COME_AGAIN = 10  # frames
_MOST_FOR_NEW_CODE, _FURTHEST_NEW_CODE = 4, 10_000  # moments, and frames
_LATER = (50, 150)  # frames, from one look at a scene to the next
_NEARLY_ALL = 0.9
_OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}

# The opcodes that read: ORA, AND, EOR, ADC, LDA, CMP, SBC, BIT, LDX, LDY, LAX, CPX and CPY.
_ABSOLUTE = rb"[\x0d\x2d\x4d\x6d\xad\xcd\xed\x2c\xae\xac\xaf\xec\xcc]"
_INDEXED = rb"[\x1d\x3d\x5d\x7d\xbd\xdd\xfd\x19\x39\x59\x79\xb9\xd9\xf9\xbe\xbc]"
_IN_ZERO_PAGE = rb"[\x05\x25\x45\x65\xa5\xc5\xe5\x24\xa6\xa4\xe4\xc4]"
_MIRRORS = re.escape(bytes(low for low in range(0x100) if low & 0x0F < 2))
_OF_A_PORT = re.compile(b"(?=(?:%b|%b)[%b]\xdc)" % (_ABSOLUTE, _INDEXED, _MIRRORS))
# Of the KERNAL's results, or a call of GETIN or CHRIN.
_OF_THE_KERNAL = re.compile(
    rb"(?=%b[\x91\xc5\xc6\xcb]|%b(?:\x8d\x02|[\x91\xc5\xc6\xcb]\x00)"
    rb"|[\x20\x4c](?:[\xe4\xcf]\xff|[\x3e\x42]\xf1))" % (_IN_ZERO_PAGE, _ABSOLUTE)
)


class _Setting(NamedTuple):
    address: int
    rows: int
    columns: int


class Tour:
    """`examine` is given each moment and a hold."""

    def __init__(
        self, found: Playtest, examine: Callable[[Moment, int], Examination], frames: int
    ) -> None:
        self._found, self._examine, self._frames = found, examine, frames
        self._player = found.origin.player()
        self._routes = sorted(found.discoveries, key=lambda pair: pair[0].frames)
        self._tried = 0  # the code that has run in some trial
        self._states: dict[Route, State] = {}
        self._of_ports: set[int] = set()
        self._of_kernal: set[int] = set()
        self._covered: set[int] = set()
        self._met: set[int] = set()
        self._other_code = 0  # what was no read of a port when it ran
        self._settings: set[_Setting] = set()
        self._stepped_off: set[int] = set()
        self._tried_briefly: set[int] = set()
        self._moments_left = _MOST_OTHER_MOMENTS
        self.examinations: list[Examination] = []

    def gaps(self) -> list[str]:
        """What play reached and the audit did not, in sentences."""
        gaps = []
        if self._found.play and not any(
            x.used.size and x.moment.is_play for x in self.examinations
        ):
            gaps.append("no input had an effect at the moments of play that were tried.")
        unseen = sorted(self._of_ports - self._covered)
        # Packed data may spell a read at an address where other code runs later.
        if missed := [at for at in unseen if at in self._met or not self._other_code >> at & 1]:
            places = listed(self.examinations[0].moment.c64, missed)
            gaps.append(f"play made reads of the ports that were not audited, at {places}.")
        return gaps

    def go(self) -> None:
        found = self._found
        for scene in sorted(found.scenes, key=lambda scene: not scene.is_play):
            self._visit_scene(scene)
        if not found.scenes:
            self._visit(Moment(found.origin.machine_after(()), "the start", self._script(())))
        self._visit_new_code()
        end = self._player.frames + _FOR_NEW_READS
        self._walk_to_reads(end)
        first_end = self._player.frames + _FOR_NEW_SETTINGS
        for route, code in self._routes:
            self._walk(route, code, first_end)
        self._walk_to_reads(end + _FOR_NEW_SETTINGS)  # those that the walk itself found

    def _walk_to_reads(self, end: int) -> None:
        for route, code in self._routes:
            if any(code >> at & 1 for at in (self._of_ports | self._of_kernal) - self._covered):
                self._walk(route, code, end)

    def _visit_scene(self, scene: Scene) -> None:
        """Input may do nothing for a while, as before a ship has appeared."""
        moment = self._moment_in(scene)
        self._visit(moment)
        for frames in _LATER if scene.reads_input else ():
            if any(x.used.size for x in self.examinations if x.moment.scene == scene.name):
                return
            later = _after(moment, f"release; wait {frames}")
            if not (later and scene in self._scenes_running(later.c64)):
                return
            self._visit(moment := later)

    def _visit_new_code(self) -> None:
        """One read may serve several modes. Go where play ran most code that no trial has.

        Code that was seen to steer comes first.
        """
        steering = reduce(or_, (scene.controls.code for scene in self._found.scenes), 0)
        near = [pair for pair in self._routes if pair[0].frames <= _FURTHEST_NEW_CODE]

        def worth(pair: tuple[Route, Addresses]) -> tuple[int, int]:
            untried = pair[1] & ~self._tried
            return (untried & steering).bit_count(), untried.bit_count()

        for _ in range(min(_MOST_FOR_NEW_CODE, len(near))):
            near.remove(best := max(near, key=worth))
            if not any(worth(best)):
                return
            moves = (*best[0].all_moves(), Move(NOTHING, 1))
            with suppress(Stopped):
                c64 = self._found.origin.machine_after(moves)
                for scene in self._scenes_running(c64)[:1]:
                    self._visit(Moment(c64, scene.name, self._script(moves), self._is_play(scene)))

    def _scenes_running(self, c64: C64) -> list[Scene]:
        """Those whose constant code runs now. The one with the most of it comes first."""
        ahead = copy_of(c64)
        ahead.record.start(video=False)
        with suppress(EmulationError):
            ahead.run(_STRIDE)
        ran = addresses_in(np.frombuffer(ahead.record.executions, np.uint64) > 0)
        counts = {each: (each.constant_code & ran).bit_count() for each in self._found.scenes}
        running = (x for x in counts if counts[x] >= _NEARLY_ALL * x.constant_code.bit_count())
        return sorted(running, key=lambda each: (-counts[each], not each.is_play))

    def _moment_in(self, scene: Scene) -> Moment:
        origin, player = self._found.origin, self._player
        player.resume(scene.state)
        frames = round((scene.state.due - origin.state.due) / player.c64.cycles_per_frame)
        script = self._script((*scene.moves, Move(NOTHING, max(0, frames - scene.frames))))
        return Moment(copy_of(player.c64), scene.name, script, self._is_play(scene))

    def _script(self, moves: tuple[Move, ...], *more: Step) -> str:
        return "; ".join(filter(None, (self._found.origin.script_of(moves), *map(str, more))))

    def _is_play(self, scene: Scene) -> bool | None:
        return scene.is_play if self._found.play else None

    def _visit(self, moment: Moment) -> None:
        self.examinations.append(examined := self._examine(moment, self._frames))
        self._tried |= addresses_in(examined.all_code)
        self._covered.update(at for at in self._reads_in(moment.c64) if examined.idle_code[at])
        for read in examined.reads.own:
            self._covered.add(read.reader.address)
            self._settings.add(_Setting(read.reader.address, read.rows, read.columns))
        self._hold_briefly(examined)
        self._step_off_limits(examined)

    def _hold_briefly(self, examined: Examination) -> None:
        """A menu that wraps round can be back where it began at the end of a full hold."""
        if code := set(np.flatnonzero(examined.in_vain).tolist()) - self._tried_briefly:
            self._tried_briefly |= code
            self.examinations.append(self._examine(examined.moment, self._frames // 2 + 1))

    def _step_off_limits(self, examined: Examination) -> None:
        """At the foot of a menu or against a wall, one way does nothing until the other has."""
        moment = examined.moment
        for mixup in examined.mixups:
            address, stick = mixup.site.location.address, f"joy{mixup.port}"
            if mixup.switch not in _OPPOSITES or mixup.taken or address in self._stepped_off:
                continue
            if Switches.named(**{stick: _OPPOSITES[mixup.switch]}).without(examined.used).size:
                self._stepped_off.add(address)
                steps = f"release; {stick} {mixup.switch}; wait {examined.frames}; release; wait 1"
                if later := _after(moment, steps):
                    self._visit(later)

    def _reads_in(self, c64: C64) -> set[int]:
        """Those that its memory holds now, which are also added to the ones to look out for."""
        memory, scans = own_memory(c64), self._found.code >> key_scan_of(c64) & 1
        of_ports = set(self._that_ran(_OF_A_PORT, memory))
        of_kernal = set(self._that_ran(_OF_THE_KERNAL, memory) if scans else ())
        self._of_ports |= of_ports
        self._of_kernal |= of_kernal
        return of_ports | of_kernal

    def _that_ran(self, pattern: re.Pattern[bytes], memory: bytes) -> Iterator[int]:
        return (
            each.start()
            for each in pattern.finditer(memory)
            if self._found.code >> each.start() & 1
        )

    def _walk(self, route: Route, code: Addresses, end: int) -> None:
        """Over the parts that have not been walked, unless that would pass the frame `end`.

        `code` first ran in its last part.
        """
        player, state, ahead = self._player, self._found.origin.state, list[Route]()
        for each in route.lineage():
            if each in self._states:
                state = self._states[each]
                break
            ahead.append(each)
        if player.frames + sum(move.frames for each in ahead for move in each.moves) > end:
            return
        with suppress(Stopped):
            for each in reversed(ahead):
                for held, frames in each.moves:
                    for done in range(0, frames, _STRIDE):
                        state = self._stride(state, Move(held, min(_STRIDE, frames - done)))
                self._states[each] = state
            player.resume(state)
            reads = self._reads_in(player.c64)  # an intro's, perhaps, that is in no scene
            self._other_code |= code & ~sum(1 << address for address in reads)
            self._stride(state, Move(NOTHING, _STRIDE))  # to see what its new code has done

    def _stride(self, before: State, move: Move) -> State:
        player, met = self._player, list[_Setting]()
        player.resume(before)
        held = player.held
        with ExitStack() as stack:
            hooks = {
                address: stack.enter_context(player.c64.breakpoint(address))
                for address in self._of_ports | (self._of_kernal - self._covered)
            }

            def note(address: int) -> None:
                hooks[address].remove()
                met.extend(_read_at(player.c64, address))
                if not player.c64.board.bus.is_io(0xDC00):  # it reads the font, or RAM
                    self._other_code |= 1 << address

            for address, hook in hooks.items():
                hook.action = partial(note, address)
            player.play(move)
        after = player.save()
        for setting in met:
            self._met.add(setting.address)
            if self._is_new(setting) and self._moments_left:
                with suppress(EmulationError):
                    self._look_into(setting, before, held, move.held)
        return after

    def _is_new(self, setting: _Setting) -> bool:
        if setting.address not in self._covered:
            return True
        others = any(each.address == setting.address for each in self._settings)
        return others and setting not in self._settings

    def _look_into(self, setting: _Setting, before: State, was: Switches, held: Switches) -> None:
        """Audit a read that goes on with nothing held, or else the one time that it is made."""
        address, is_known = setting.address, setting.address in self._covered
        self._covered.add(address)
        self._settings.add(setting)
        self._player.resume(before)
        c64 = copy_of(self._player.c64)
        steps = (*change(was, held), Step("until", (f"${address:04x}",)))
        c64.do(steps)
        later, settling = copy_of(c64), (*change(held, NOTHING), Step("wait", ("1",)))
        later.do(settling)
        again = copy_of(later)
        comes_again = again.run(_TO_COME_AGAIN, until=address).reason == "until"
        if comes_again and (not is_known or setting in _read_at(again, address)):
            c64, steps = later, steps + settling
        elif is_known or any(each.key_code[address] for each in self.examinations):
            return  # a rare race, or part of a scan that has been tried from its start
        self._moments_left -= 1
        scene = next(iter(self._scenes_running(c64)), None)
        name = scene.name if scene else "a moment outside the scenes"
        script = self._script(before.moves, *steps)
        self._visit(Moment(c64, name, script, self._is_play(scene) if scene else None))


def _after(moment: Moment, steps: str) -> Moment | None:
    c64 = copy_of(moment.c64)
    try:
        c64.do(steps)
    except EmulationError:
        return None
    return replace(moment, c64=c64, script="; ".join(filter(None, (moment.script, steps))))


def _read_at(c64: C64, address: int) -> list[_Setting]:
    """The read that is about to be made, unless other code lies there now."""
    bus = c64.board.bus
    code = c64.peek_bytes(address, min(3, MEMORY_SIZE - address))
    if _OF_A_PORT.match(code) and bus.is_io(0xDC00):
        return [_Setting(address, selected_rows(c64), driven_columns(c64))]
    return [_Setting(address, 0, 0)] if _OF_THE_KERNAL.match(code) and bus.is_rom(0xFFFF) else []
