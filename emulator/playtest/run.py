"""A playtest from start to end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from numbers import Real

from emulator.c64 import C64, copy_of
from emulator.errors import MachineInputError, checked
from emulator.input.script import Script
from emulator.media.romset import has_basic
from emulator.playtest.coverage import coverage_of
from emulator.playtest.explorer import TASKS_AT_ONCE, Explorer, Submit
from emulator.playtest.faults import fault_at, shortest_way, steadier_way
from emulator.playtest.novelty import mask_of
from emulator.playtest.player import Condition, Player, Rules, State, held_in
from emulator.playtest.result import Origin, Playtest
from emulator.playtest.scenes import describe_scenes
from emulator.playtest.shrinking import Starts
from emulator.playtest.tasks import perform, perform_in_worker
from emulator.playtest.unpacking import find_unpacking, game_code
from matchbox64_common.arguments import require, whole_number
from matchbox64_common.errors import WorkerError
from matchbox64_common.workers import MAX_JOBS, open_executor

MINUTES, MOST_MINUTES = 20, 1_440

_FAULTS = ("machine", "stack", "hang", "check")
_SHRINKING = 60_000  # frames, for all the faults together


class PlaytestInterrupted(KeyboardInterrupt):
    """Ctrl-C. `found` is what the playtest had by then."""

    def __init__(self, found: Playtest) -> None:
        super().__init__()
        self.found = found


def playtest(
    c64: C64,
    *,
    minutes: float = MINUTES,
    seed: int = 0,
    check: Condition | None = None,
    goal: Condition | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], object] | None = None,
    steps: Script = (),
) -> Playtest:
    """Play a copy of a machine for so many minutes of its own time, or until `goal(c64)` is true.

    After each frame, once the program has read input, `check(c64)` must be true. `progress` is
    given the frames done and the frames in all. Scripts begin with `steps`, which led to `c64`.
    """
    require(c64, C64, "c64", "load the program into a C64 first")
    frames = _frames_in(minutes, c64)
    if not (c64.programs or c64.running or has_basic(c64.board.bus.rom, c64.symbol_table.kernal)):
        raise MachineInputError("there is nothing to play; load a program first")
    for name, function in ("check", check), ("goal", goal):
        if function is not None and not callable(function):
            raise MachineInputError(f'a {name} is a function, like lambda c64: c64.peek("lives")')
    copy = copy_of(c64)
    copy.do(())  # which starts a program that has only been loaded
    origin = Origin(Rules.of(copy, check, goal), State.of(copy), steps, held_in(copy))
    explorer = Explorer(origin.state, frames, checked(seed, "the seed", 2**32 - 1))
    try:
        with _workers(origin.rules, jobs) as submit:
            for _ in explorer.explore(submit):
                if progress:
                    progress(min(explorer.frames, frames), frames)
                if any(stop.kind in ("goal", "drive") for stop, *_ in explorer.stops):
                    break
        c64.record.note_copy(explorer.executions.tolist(), explorer.marks.tobytes())
        return _conclude(explorer, origin, _SHRINKING)
    except KeyboardInterrupt:
        raise PlaytestInterrupted(_conclude(explorer, origin, 0)) from None


def _frames_in(minutes: float, c64: C64) -> int:
    if (
        isinstance(minutes, bool)
        or not isinstance(minutes, Real)
        or not 0 < minutes <= MOST_MINUTES
    ):
        raise MachineInputError(
            f"a playtest lasts more than 0 and at most {MOST_MINUTES:,} minutes, not {minutes!r}"
        )
    return max(1, round(60 * minutes * c64.board.timing.cycles_per_second / c64.cycles_per_frame))


@contextmanager
def _workers(rules: Rules, jobs: int) -> Iterator[Submit]:
    jobs = min(whole_number(jobs, "the number of jobs", 1, MAX_JOBS), TASKS_AT_ONCE)
    with open_executor(jobs) as executor:
        if executor is None:
            player = Player(rules)
            yield lambda task: partial(perform, player, task)
            return
        import cloudpickle  # a check is usually a lambda

        try:
            packed = cloudpickle.dumps(rules)
        except (TypeError, ValueError) as error:
            raise WorkerError(f"a worker cannot be sent the check or goal ({error})") from None
        yield lambda task: executor.submit(perform_in_worker, packed, task).result


def _conclude(explorer: Explorer, origin: Origin, shrinking: int) -> Playtest:
    plain, judge, start = origin.player(), Player(origin.rules), origin.state
    wanted = [each for each in explorer.stops if each.stop.kind in (*_FAULTS, "goal")]
    starts, faults, script = Starts(start, explorer.opening), [], None
    for stop, route, entered in wanted:
        ways, budget = explorer.archive.ways_to(route, entered), shrinking // len(wanted)
        moves, repeats = shortest_way(judge, starts, ways, stop, explorer.hangs, budget)
        if repeats and budget:
            steady = explorer.archive.steady_ways(min(2 * route.frames, budget))
            moves = steadier_way(judge, start, moves, steady, stop)
        if stop.kind == "goal":
            script = origin.script_of(moves)
        else:
            fault = fault_at(judge, start, moves, stop, repeats=repeats)
            faults.append(replace(fault, script=origin.script_of(moves)))
    game, way = game_code(plain, explorer.archive, explorer.marks)
    unpacking = find_unpacking(plain, start, way, game) if game else None
    timing = plain.c64.board.timing
    return Playtest(
        scenes=describe_scenes(plain, starts, explorer.archive, game, origin.script_of),
        faults=tuple(sorted(faults, key=lambda fault: fault.frames)),
        script=script,
        obstacle=_obstacle(explorer) if script is None else None,
        instructions=explorer.seen.code.bit_count(),
        frames=explorer.frames,
        seconds=explorer.frames * timing.cycles_per_frame / timing.cycles_per_second,
        ends=any(stop.kind == "end" for stop, *_ in explorer.stops),
        is_measurable=not any(
            stop.kind == "drive" or not explorer.has_read for stop, *_ in explorer.stops
        ),
        coverage=coverage_of(origin.rules.symbols, mask_of(explorer.seen.code), explorer.marks),
        unpacking=unpacking,
        growth=tuple(explorer.growth),
        origin=origin,
        routes=tuple(explorer.routes),
        discoveries=tuple(explorer.discoveries),
        marks=explorer.marks,
    )


def _obstacle(explorer: Explorer) -> str | None:
    kinds = {stop.kind: stop for stop, *_ in explorer.stops}
    if loader := kinds.get("drive"):
        return f"play cannot go on, since {loader.summary}"
    if explorer.has_read:
        return None
    if kinds:
        how = "ended" if "end" in kinds else "came to a fault"
        return f"the program {how} before it read any input, so nothing was played"
    return f"the program read no input in {explorer.frames:,} frames, so nothing was played"
