"""Any C64 program as a Gymnasium environment."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from numbers import Real
from operator import index
from pickle import loads
from typing import Any, Literal

import cloudpickle
import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from asm import Program
from emulator import C64, Disk, EmulationError, Snapshot
from emulator.c64 import copy_of
from emulator.errors import MachineInputError
from emulator.harness.symbols import Where
from emulator.input.switches import Switches
from emulator.playtest.numbers.likely import MINUTES, likely_numbers
from emulator.playtest.run import playtest
from emulator.screen.picture import next_picture_ends
from emulator.tools.scores import OnScreen, Stored
from matchbox64.gym.actions import STICK, read_actions
from matchbox64.gym.atari import EPISODE_FRAMES, Ale, in_our_words, steps_in
from matchbox64.gym.observations import Observation, Observer, Wanted, addresses_of
from matchbox64.gym.opening import Opening, Start, halt
from matchbox64.gym.tally import Tally
from matchbox64_common.arguments import whole_number
from matchbox64_common.files import PathLike

Info = dict[str, Any]
Reader = Callable[[C64], float | None]

MOST_FRAMES = 100_000  # in a step, or a random start
NOTHING_HELD = Switches()


@dataclass(frozen=True)
class EnvState:
    """All that an environment's future depends on, and the picture that it last drew."""

    machine: Snapshot
    tally: Tally
    steps: int
    held: Switches = field(repr=False)
    random: Mapping[str, Any] = field(repr=False)
    canvas: bytes = field(repr=False)


class C64Env(gymnasium.Env[Observation, Any]):
    """A program, disk or cartridge, whose reward is the rise in `score(c64)`.

    An episode ends when `over(c64)` is true, which by default is when `lives(c64)` is 0, or when
    the program restarts, returns or faults. It is cut short after `max_steps`. A score that wraps
    counts on; with `raw_score`, every fall is a penalty. With no `score`, the error offers some.

    `start` is the steps, or a function of the machine, that lead into a game; by default a playtest
    finds them. Each episode idles for up to `random_start` frames in those steps and after them,
    and has random bytes at the addresses in `randomise`. A step holds an action for `frameskip`
    frames, but in each the one before stays held with the chance `sticky`. ALE's names for these
    options do as well.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 12.5}  # noqa: RUF012

    def __init__(
        self,
        program: Program | PathLike,
        score: Reader | None = None,
        *,
        lives: Reader | None = None,
        over: Callable[[C64], object] | None = None,
        raw_score: bool = False,
        labels: PathLike | None = None,
        address: int | None = None,
        start: Start | None = None,
        port: int = 2,
        actions: Sequence[str] = STICK,
        frameskip: int = 4,
        observation: Wanted = "pixels",
        sticky: float = 0.0,
        random_start: int = 30,
        randomise: Sequence[Where | range] = (),
        max_steps: int | Literal["auto"] | None = "auto",
        render_mode: str | None = None,
        disk: Disk | PathLike | None = None,
        model: str = "pal",
        roms: PathLike | None = None,
        **ale_options: Any,
    ) -> None:
        given = {name: value for name, value in locals().items() if name != "self"}
        given |= given.pop("ale_options")
        if type(self) is C64Env:  # for a subclass, this would make the wrong environment
            self.spec = EnvSpec("matchbox64/C64-v0", f"{__name__}:C64Env", kwargs=given)
        self._frameskip = whole_number(frameskip, "frameskip", 1, MOST_FRAMES)
        ale = in_our_words(ale_options, self._frameskip)
        self._sticky, max_steps = ale.get("sticky", sticky), ale.get("max_steps", max_steps)
        _check_options(score, lives, over, self._sticky, render_mode)
        self._read_lives, self._over = lives, over
        self._raw_score = raw_score
        self._limit = score.limit if isinstance(score, Stored | OnScreen) else None
        # A vector environment casts every score to the type of its first, so they are all alike.
        self._as_score = int if self._limit and self._limit < 1 << 62 else float
        self._actions = read_actions(ale.get("actions", actions), port)
        if max_steps == "auto":
            max_steps = steps_in(EPISODE_FRAMES, self._frameskip)
        self._random_start = whole_number(random_start, "random_start", 0, MOST_FRAMES)
        self._max_steps = inf if max_steps is None else whole_number(max_steps, "max_steps", 1)
        self._wanted, self.render_mode = ale.get("observation", observation), render_mode

        self.c64 = c64 = C64("fast", model=model, roms=roms, strict=False)
        c64.load(program, labels=labels, address=address)
        if disk is not None:
            c64.insert(disk)
        if score is None:
            raise _no_score(c64, start)
        self._read_score = score
        self._connect()
        self._randomised = addresses_of(c64, [randomise] if type(randomise) is str else randomise)
        self.action_space = Discrete(len(self._actions))
        self.observation_space = self._observer.space()
        frame_rate = self._board.timing.cycles_per_second / c64.cycles_per_frame
        self.metadata = self.metadata | {"render_fps": round(frame_rate) / self._frameskip}

        self._opening = Opening(c64, start, over or (lives and partial(_has_none, lives)))
        _check_number(score, "score", c64)
        if lives:
            _check_number(lives, "lives", c64)
        self._can_return = c64.running  # or else it plays on in an interrupt
        self._tally = self._new_tally()
        self._steps = -1  # until the first reset
        self._held = NOTHING_HELD

    def _connect(self) -> None:
        """Short cuts into the machine, for a step should spend its time there."""
        self._board = self.c64.board
        self._observer = Observer(self.c64, self._wanted)
        self._films = bool(self._observer.channels or self.render_mode)
        for on in (True, False) if self._films else ():  # which makes the canvas
            self._board.chips.vic.film(on, self.c64.cycles)

    @cached_property
    def ale(self) -> Ale:
        return Ale(self._lives, self._picture)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.c64.restore(self._opening.moment(self.c64, self._idle_frames()))
        for address in self._randomised:  # never 0, at which a shift register would stay
            self.c64.poke(address, int(self.np_random.integers(1, 0x100)))
        self._steps, self._held = 0, NOTHING_HELD
        info = self._play(NOTHING_HELD, 1 + self._idle_frames())
        self._tally = self._new_tally()
        return self.observe(), info | {"score": self._tally.score, "lives": self._tally.lives}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        self._require_reset()
        tally, before = self._tally, self._tally.score
        info = self._play(self._switches_of(action), self._frameskip)
        self._steps += 1
        ended = self._count(info)
        info["score"], info["lives"] = tally.score, tally.lives
        cut_short = self._steps >= self._max_steps
        return self._observer.observe(), float(tally.score - before), ended, cut_short, info

    def observe(self) -> Observation:
        """The present observation, as is wanted after `restore_state`."""
        self._require_reset()
        return self._observer.observe()

    def render(self) -> Any:
        self._require_reset()
        return self._observer.picture(3) if self.render_mode else None

    def get_action_meanings(self) -> list[str]:
        return [action.meaning for action in self._actions]

    def clone_state(self) -> EnvState:
        self._require_reset()
        canvas = bytes(self._board.chips.vic.beam.canvas) if self._films else b""
        random = self.np_random.bit_generator.state
        tally = copy(self._tally)
        return EnvState(self.c64.snapshot(), tally, self._steps, self._held, random, canvas)

    def restore_state(self, state: EnvState) -> None:
        """The same actions then give the same steps, sticky ones included."""
        if not isinstance(state, EnvState):
            raise MachineInputError("restore_state takes what clone_state gave")
        if self._films and not state.canvas:
            raise MachineInputError("this state is from an environment that draws no pictures")
        self.c64.restore(state.machine)
        self._tally, self._steps, self._held = copy(state.tally), state.steps, state.held
        self.np_random.bit_generator.state = state.random
        if self._films:
            memoryview(self._board.chips.vic.beam.canvas)[:] = state.canvas  # with no spare copy

    def __getstate__(self) -> bytes:
        """Through cloudpickle, since a score is usually a lambda."""
        short_cuts = ("_board", "_observer", "ale")
        own = {name: value for name, value in vars(self).items() if name not in short_cuts}
        return bytes(cloudpickle.dumps((own, bytes(self._board.chips.vic.beam.canvas))))

    def __setstate__(self, pickled: bytes) -> None:
        own, canvas = loads(pickled)
        vars(self).update(own)
        self._connect()
        if self._films:
            self._board.chips.vic.beam.canvas[:] = canvas

    def _require_reset(self) -> None:
        if self._steps < 0:
            raise ResetNeeded("call reset() first")

    def _lives(self) -> int:
        return self._tally.lives

    def _picture(self, channels: int) -> Observation:
        self._require_reset()
        if not self._films:
            raise MachineInputError('this environment draws no pictures; give observation="pixels"')
        return self._observer.picture(channels)

    def _idle_frames(self) -> int:
        return int(self.np_random.integers(self._random_start + 1))

    def _new_tally(self) -> Tally:
        score = self._as_score(self._read_score(self.c64) or 0)
        lives = int(self._read_lives(self.c64) or 0) if self._read_lives else 0
        return Tally(self._limit, score, score, score, lives, lives)

    def _count(self, info: Info) -> bool:
        """Bring the tally up to date, and say whether the episode has ended."""
        c64, tally, restarted = self.c64, self._tally, False
        if (
            self._read_lives
            and (lives := self._read_lives(c64)) is not None
            and lives != tally.lives
        ):
            restarted = tally.count_lives(int(lives))
        over = bool(self._over(c64) if self._over else self._read_lives and not tally.lives)
        if (shown := self._read_score(c64)) is not None and shown != tally.shown:
            shown = self._as_score(shown)  # a numpy byte would wrap
            if self._raw_score:
                tally.score = tally.shown = shown
            else:
                plays_on = self._over is not None and not (over or restarted or info)
                restarted |= tally.count_score(shown, self._next_score, plays_on=plays_on)
        if restarted:
            info["restarted"], tally.lives = True, 0
        return over or bool(info)

    def _next_score(self) -> float:
        ahead = copy_of(self.c64)
        with suppress(EmulationError):
            ahead.run(1)
        score = self._read_score(ahead)
        return self._tally.shown if score is None else self._as_score(score)

    def _switches_of(self, action: Any) -> Switches:
        try:
            if action >= 0:
                return self._actions[index(action)].switches
        except (IndexError, TypeError, ValueError):
            pass
        raise MachineInputError(
            f"an action is a whole number from 0 to {len(self._actions) - 1}, not {action!r}"
        )

    def _play(self, switches: Switches, frames: int) -> Info:
        """Run to the end of a picture, drawing only that one. `info` says why, if it cannot."""
        board, c64 = self._board, self.c64
        frame, vic = board.timing.cycles_per_frame, board.chips.vic
        info: Info = {}
        end = next_picture_ends(board) + (frames - 1) * frame
        try:
            if switches != self._held and (late := self._frames_stuck(frames)) < frames:
                if late:
                    c64.run_to(end - (frames - late) * frame)
                c64.set_input(*switches)
                self._held = switches
            if self._films:
                if frames > 1:
                    c64.run_to(end - frame)
                vic.film(True, board.clock.now)
            c64.run_to(end)
        except EmulationError as error:
            info["fault"] = str(error)
        finally:
            if self._films:
                vic.film(False, board.clock.now)
        if board.cpu.jammed:
            info["fault"] = halt(self.c64)
        elif self._can_return and not self.c64.running:
            info["returned"] = True
        return info

    def _frames_stuck(self, most: int) -> int:
        frames = 0
        while self._sticky and frames < most and self.np_random.random() < self._sticky:
            frames += 1
        return frames


def _has_none(lives: Reader, c64: C64) -> bool:
    return not lives(c64)


def _no_score(c64: C64, start: Start | None) -> MachineInputError:
    if start is not None:
        Opening(c64, start, None)
    offers = likely_numbers(playtest(c64, minutes=MINUTES))
    return MachineInputError(f"say where the score is. A playtest suggests:\n{offers}")


def _check_options(
    score: object, lives: object, over: object, sticky: object, render_mode: object
) -> None:
    if score is not None and not callable(score):
        raise MachineInputError('score must be a function of the machine, such as BCD("score", 3)')
    if lives is not None and not callable(lives):
        raise MachineInputError('lives must be a function of the machine, such as Binary("lives")')
    if over is not None and not callable(over):
        raise MachineInputError('over must be a function, such as lambda c64: c64.peek("dead")')
    if not isinstance(sticky, Real) or not 0 <= float(sticky) <= 1:
        raise MachineInputError(f"sticky is a chance from 0 to 1, not {sticky!r}")
    if render_mode not in (None, "rgb_array"):
        raise MachineInputError(f"there is no render mode {render_mode!r}; use rgb_array")


def _check_number(read: Callable[[C64], object], name: str, c64: C64) -> None:
    value = read(c64)
    if value is None:
        warnings.warn(
            f"`{name}` finds no number when play begins, so it counts as 0; "
            "see that `start` leads into the game",
            stacklevel=3,
        )
    elif not isinstance(value, Real):
        raise MachineInputError(f"{name} must give a number, not {type(value).__name__}")
