"""Finding RAM for the stubs that a game will leave alone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from asm import Program, assemble
from emulator.c64 import copy_of
from emulator.harness.faults import EmulationError
from emulator.joystick.audit.moment import Examination
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.stubs import Piece
from emulator.playtest.novelty import Mask

ALWAYS_RAM = (range(0x0800, 0xA000), range(0xC000, 0xD000))

_SPARE = (range(0x02A7, 0x0300), range(0x0334, 0x0400))  # unused by the ROMs; the tape's buffer
_LINE_BUFFER = range(0x0200, 0x0259)  # BASIC's, which it has done with once the game is started
_LARGE = 0x800  # a free block so large that tables at its two ends are unlikely to meet
_MIDDLE = 0x100
_MARGIN = 8  # from a table that play may not have filled
_ANYWHERE = 0x1000


def shown_in(examined: Iterable[Examination]) -> Mask:
    """What the VIC reads, such as a blank sprite that nothing has written."""
    seen = []
    for each in examined:
        c64 = copy_of(each.moment.c64)
        c64.record.start()
        with suppress(EmulationError):
            c64.run(2)
        seen.append(np.frombuffer(c64.record.video, np.uint8) != 0)
    shown: Mask = np.logical_or.reduce(seen)
    return shown


def rooms_in(taken: Mask) -> list[range]:
    """The safest first. Longer play may always touch more, so the game's own RAM comes late."""
    whole = [area for area in _SPARE if not taken[area.start : area.stop].any()]
    large = [run for area in ALWAYS_RAM for run in _free_runs(taken, area) if len(run) >= _LARGE]
    middles = [run[(len(run) - _MIDDLE) // 2 :][:_MIDDLE] for run in sorted(large, key=len)[-1:]]
    parts = [
        run[_MARGIN * (run.start != area.start) :]
        for area in _SPARE
        if area not in whole
        for run in _free_runs(taken, area)
    ]
    last = [_LINE_BUFFER] * (not taken[_LINE_BUFFER.start : _LINE_BUFFER.stop].any())
    return whole + middles + parts + last


def middle_of_padding(content: bytes, used: Mask, size: int) -> int | None:
    """Within a .prg: a large stretch of one value, of which the game has used nothing."""
    origin = int.from_bytes(content[:2], "little")
    data = np.frombuffer(content[2:], np.uint8)[: len(used) - origin]
    taken = np.ones(len(used), bool)
    taken[origin + 1 : origin + len(data)] = data[1:] != data[:-1]
    run = max(
        (x for area in ALWAYS_RAM for x in _free_runs(taken | used, area)), key=len, default=()
    )
    return run[(len(run) - size) // 2] if len(run) >= _LARGE else None


def _free_runs(taken: Mask, area: range) -> Iterator[range]:
    edges = np.flatnonzero(np.diff(taken[area.start : area.stop], prepend=True, append=True))
    for start, stop in edges.reshape(-1, 2).tolist():
        yield area[start:stop]


def housed(pieces: Sequence[Piece], rooms: Sequence[range]) -> Program:
    """Assemble them, each in the first room that it fits."""
    trial = assemble("\n".join([f"* = {_ANYWHERE}", *(piece.text for piece in pieces)]))
    starts = [*(trial.symbols[piece.name] for piece in pieces), trial.end]
    sizes = dict(zip(pieces, np.diff(starts).tolist(), strict=True))
    left, places = list(rooms), {}
    for piece in sorted(pieces, key=lambda piece: -sizes[piece]):
        fits = (index for index, room in enumerate(left) if len(room) >= sizes[piece])
        if (index := next(fits, None)) is None:
            raise MendError(
                f"there is no safe room: the mend needs {len(trial.data)} bytes of RAM that the "
                f"game and its unpacker leave alone, and there are {sum(map(len, rooms))}"
                + ", in pieces too small"
                * (sum(map(len, rooms)) >= len(trial.data))
            )
        places[left[index].start], left[index] = piece, left[index][sizes[piece] :]
    return assemble("\n".join(f"* = {at}\n{places[at].text}" for at in sorted(places)))
