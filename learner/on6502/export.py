"""Programs for a real C64: a ROM as it stands, or a finished game with a brain in it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import roms
from asm import Program
from emulator import Disk
from learner.brain import Brain
from learner.brain.base import BaseBrain
from learner.brain.disk import ORIGIN, Kept, digits, kept_file, kept_name, stamp
from learner.errors import GameTooLargeError
from learner.games import SMALL_GAMES
from learner.games.naming import game_name, game_title, is_built_in
from learner.games.rules import AnyGame, Rules6502, own_member
from learner.learners import LEARNERS, TWINS, Settings, State, bytes_needed
from learner.learners.source import check_room
from learner.on6502.machine import MachineLearner
from learner.on6502.programs import patched, program
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted

RAM_FITTED = 16 * 1024

_TRAINS_UNSEEN = (
    "It only trains, shows nothing, and returns to BASIC. For a game that can be played, "
    "export noughts, nim, rally or a brain."
)
_ROM_NOTES = {
    "wedge": "RUN switches it on and returns to BASIC. PEEK(49158) is then stick 1.",
    **dict.fromkeys(LEARNERS, _TRAINS_UNSEEN),
}
_INSTEAD = {
    "demux": "export wedge or joystick-demo, which contain it, or its source with export_reader",
    "kernal": "a real C64 has a KERNAL of its own",
}


@dataclass(frozen=True)
class Export:
    """A program that LOAD and RUN will start. `notes` is what its user should know.

    `files` are the name, content and kind of each file that goes with it on a disk.
    """

    name: str
    title: str
    program: Program
    notes: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes, str], ...] = ()

    @property
    def prg(self) -> bytes:
        return self.program.to_prg()

    def disk(self, suffix: str = ".d64") -> Disk:
        disk = Disk.blank(self.name, suffix)
        for file in (self.name, self.prg, "prg"), *self.files:
            disk.put(*file)
        return disk

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "title": self.title,
            "bytes": len(self.prg),
            "start": self.program.origin,
            "end": self.program.end,
            "entry": self.program.entry,
            "notes": list(self.notes),
        }


def export_rom(spelling: str) -> Export:
    name = roms.path(spelling).stem.replace("_", "-")
    built = roms.build(name)
    if built.entry is None:
        mend = _INSTEAD.get(name, f"`matchbox64 asm` assembles its source, {roms.path(name)}")
        raise InputError(f"{name} is not a program that RUN can start; {mend}")
    notes = (_ROM_NOTES[name],) if name in _ROM_NOTES else ()
    if "brain_included" in built.symbols:
        notes = ("Its brain is blank: it knows only the rules.",)
    return Export(name, roms.summary(name), built, notes)


def blank_brain(game: AnyGame) -> Brain:
    """The one that a finished game begins with when it is given none."""
    built = roms.build(game_name(game))
    chosen = {"LEARNER": built.symbols["LEARNER"]}
    learner = next(name for name in TWINS if roms.choose("LEARNER", name) == chosen)
    opponent = "self" if built.symbols["PLAYS_ITSELF"] else "random"
    anywhere = bool(built.symbols["STARTS_AT_RANDOM"])
    return Brain.blank(game, Settings(learner, opponent, random_starts=anywhere))


def export_brain(brain: Brain, on_disk: bool) -> Export:
    brain.kind.place("6502")  # or it is refused
    game, board = brain.game, _board(brain.game)
    kept = Kept(brain.state, brain.sides, brain.taught)
    values = {"brain_included": b"\1", "games_played": digits(brain.games), **board.values}
    if on_disk:
        board = board._replace(defines={**board.defines, "ON_DISK": 1})
        values["trailer_history"] = kept.history
    if source := brain.settings.source:
        defines = {**board.defines, **roms.choose("LEARNER", "own")}
        check_room(source.assembled(game, board.name, **defines), RAM_FITTED)
        built = program(game, brain.settings, brain.state, rom=board.name, **defines)
        values |= _how_shown(brain, built.symbols["OWN_NAME_SIZE"])
    else:
        _check_size(game, board, brain.name)
        built = _build(game, board, brain.settings, brain.state)
    title = f"{game_title(game)} against {brain.name}, after {counted(brain.games, 'game')}"
    title = f"{title[0].upper()}{title[1:]}."
    exported = Export(board.name, title, patched(built, values), _notes(brain))
    next_side = brain.settings.side_in_game(brain.games)
    return with_brain_files(exported, brain, kept.body(next_side)) if on_disk else exported


def with_brain_files(exported: Export, brain: BaseBrain, kept: bytes) -> Export:
    """With the brain's own file, and the one in which the game keeps it, whose body is `kept`."""
    origin = brain.dumps().encode()
    built = patched(exported.program, {"brain_stamp": stamp(origin).upper().encode()})
    file = kept_file(built.symbols["brain"], kept)
    files = (ORIGIN, origin, "seq"), (kept_name(origin), file, "prg")
    return replace(exported, program=built, files=files)


def _board(game: AnyGame) -> Rules6502:
    if not (board_6502 := own_member(game, "board_6502")):
        boards = (kind.name for kind in SMALL_GAMES if own_member(kind(), "board_6502"))
        other = game_name(game) if is_built_in(game) else "a game of your own"
        raise InputError(
            f"only {' and '.join(boards)} have a board on the C64, and this brain is for {other}; "
            "export a brain for one of those"
        )
    try:
        return Rules6502(*board_6502())
    except GameTooLargeError as error:
        raise InputError(str(error)) from None


def _build(game: AnyGame, board: Rules6502, settings: Settings, state: State | None) -> Program:
    defines = {**board.defines, **roms.choose("LEARNER", settings.learner)}
    return program(game, settings, state, rom=board.name, **defines)


def _how_shown(brain: Brain, name_size: int) -> dict[str, bytes]:
    """What roms/games/brains/own.asm must be told of a user's learner."""
    name = re.sub("[^A-Z0-9]", " ", Path(brain.name).stem.upper())[:name_size]
    screen_codes = bytes(ord(each) & 0x3F for each in name)
    blank = MachineLearner(brain.game, brain.settings).method.array[:1]
    return {"learner_name": screen_codes, "own_blank": blank.tobytes()}


def _check_size(game: AnyGame, board: Rules6502, learner: str) -> None:
    if (over := _bytes_over(game, board, learner)) > 0:
        others = (name for name in reversed(TWINS) if _bytes_over(game, board, name) <= 0)
        other = next(others, None)
        mend = f"{other}, which would fit" if other else f"on a smaller {type(game).__name__}"
        if board.defines.get("ON_DISK") and _bytes_over(game, _board(game), learner) <= 0:
            mend += ", or export a .prg, which leaves out the saving"
        raise InputError(
            f"{game_title(game)} with {learner} needs at least {over:,} bytes more than a 16K "
            f"machine has; train {mend}"
        )


def _bytes_over(game: AnyGame, board: Rules6502, learner: str) -> int:
    """How far the game would run past the end of RAM."""
    if (needed := bytes_needed(game, learner)) > RAM_FITTED:
        return needed - RAM_FITTED  # the learner alone is too large, perhaps even to assemble
    return _build(game, board, Settings(learner), None).end - RAM_FITTED


def _notes(brain: Brain) -> tuple[str, ...]:
    notes = []
    if len(brain.sides) == 1 and brain.games:
        side = ("first", "second")[brain.sides[0]]
        notes.append(f"It has only been trained to move {side}, so expect less on the other side.")
    if brain.settings.taught:
        notes.append(
            f"The {brain.settings.opponent} opponent needs the solved game, so on the C64 "
            "it goes on training against a random one."
        )
    return tuple(notes)
