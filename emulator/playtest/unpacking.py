"""Finding where a packed or loaded program hands over to the game.

Unpacking is over when the code that the game is known to run lies in place, and the CPU then leaves
the code that put it there. That holds for any packer, and for any number of layers and intros.
"""

from contextlib import ExitStack, suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import EXECUTE, MEMORY_SIZE
from emulator.c64 import C64
from emulator.playtest.archive import Archive
from emulator.playtest.moves import Move, Moves
from emulator.playtest.novelty import Addresses, Bytes, mask_of
from emulator.playtest.player import Player, State
from emulator.playtest.stops import Stopped

_IN_PLACE = 0.9  # not all, since code may change itself
_ENOUGH = 8  # instructions, which other bytes will not match by chance
_PAGE = 0x100
_STRIDE = 10  # frames


@dataclass(frozen=True, eq=False)
class GameCode:
    """The addresses of some of the game's instructions in RAM, and their opcodes."""

    addresses: NDArray[np.intp]
    opcodes: Bytes

    @classmethod
    def of(cls, c64: C64, code: Addresses, marks: Bytes) -> "GameCode":
        addresses = np.flatnonzero(mask_of(code) & (marks & EXECUTE != 0))
        return cls(addresses, np.frombuffer(c64.board.bus.ram, np.uint8)[addresses])

    def is_in(self, c64: C64) -> bool:
        same = np.frombuffer(c64.board.bus.ram, np.uint8)[self.addresses] == self.opcodes
        return bool(same.sum() >= _IN_PLACE * len(same))


@dataclass(frozen=True)
class Unpacking:
    """The game begins at `entry`, after so many `frames`, with `code` in place."""

    code: GameCode
    entry: int
    frames: int


def game_code(player: Player, archive: Archive, marks: Bytes) -> tuple[GameCode | None, Moves]:
    """Some code that is surely the game's own, and a way to it.

    What steers in play is best, for an intro may share the game's tune, and a game may write its
    own routines for speed. A game in several parts has begun when the title's code is there.
    """
    last = max(archive.scenes, key=lambda scene: scene.first.route.frames, default=None)
    if not (scene := next(iter(archive.play_scenes()), last)):
        return None, ()
    player.resume(scene.settled.state)
    game = GameCode.of(player.c64, scene.controls.code, marks)
    if len(game.addresses) < _ENOUGH:
        game = GameCode.of(player.c64, scene.fingerprint.ever, marks)
    if title := archive.title():
        player.resume(title.settled.state)
        if not game.is_in(player.c64):
            scene, game = title, GameCode.of(player.c64, title.fingerprint.ever, marks)
    return game, scene.settled.route.all_moves()


def find_unpacking(player: Player, start: State, moves: Moves, code: GameCode) -> Unpacking | None:
    """Along moves that lead to the game. None if its code is there from the start."""
    player.resume(start)
    c64, began = player.c64, player.c64.cycles
    if code.is_in(c64):
        return None
    with suppress(Stopped):
        last = _play_until_placed(player, moves, code)
        c64.record.clear()
        c64.set_input(*last.held)
        for _ in range(_STRIDE * c64.board.timing.lines_per_frame):
            if not code.is_in(c64):
                c64.run(cycles=c64.board.timing.cycles_per_line)
        if (entry := _leave_unpacker(c64, sum(move.frames for move in moves))) is not None:
            return Unpacking(code, entry, (c64.cycles - began) // c64.cycles_per_frame)
    return None


def _play_until_placed(player: Player, moves: Moves, code: GameCode) -> Move:
    """Stop a few frames before, and give the move that comes next."""
    for held, frames in moves:
        for done in range(0, frames, _STRIDE):
            before = player.save()
            player.play(Move(held, min(_STRIDE, frames - done)))
            if code.is_in(player.c64):
                player.resume(before)
                return Move(held, frames - done)
    return moves[-1]


def _leave_unpacker(c64: C64, frames: int) -> int | None:
    """Run on to RAM in a page that the unpacker, whose work is in the record, has not used."""
    executions = np.frombuffer(c64.record.executions, np.uint64)
    used, bus, cpu = executions.reshape(-1, _PAGE).max(axis=1) > 0, c64.board.bus, c64.board.cpu
    used[: 0x400 // _PAGE] |= used[: 0x400 // _PAGE].any()  # where it may have rarer parts
    edges = np.flatnonzero(np.diff(used, prepend=True, append=True)) * _PAGE

    def is_game() -> bool:
        return not (bus.is_rom(cpu.pc) or bus.is_cartridge(cpu.pc))

    with ExitStack() as hooks:
        for first, end in edges.reshape(-1, 2).tolist():
            hooks.enter_context(c64.breakpoint(first, is_game, size=min(end, MEMORY_SIZE) - first))
        return cpu.pc if c64.run(frames).reason == "breakpoint" else None
