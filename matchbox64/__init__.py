"""A headless Commodore 64, a joystick fix, and game players that learn inside 16K.

Every public name is here. pytest imports this package in every project where it is installed, and
the libraries behind it have generic names, so each name is loaded only when it is first used.
"""

from matchbox64 import startup  # noqa: F401  # isort: skip

from typing import TYPE_CHECKING

from matchbox64.clashes import refuse_clashes
from matchbox64_common.exports import expose

if TYPE_CHECKING:
    # isort: off
    import roms as roms
    from roms.reader import export_reader as export_reader
    from asm import (
        AssemblyError as AssemblyError,
        InputError as InputError,
        Program as Program,
        SourceLine as SourceLine,
        assemble as assemble,
        assemble_file as assemble_file,
        disassemble as disassemble,
        load_program as load_program,
        read_labels as read_labels,
    )
    from emulator import (
        C64 as C64,
        COMPILED as COMPILED,
        CYCLES_PER_FRAME as CYCLES_PER_FRAME,
        CYCLES_PER_SECOND as CYCLES_PER_SECOND,
        DIRECTIONS as DIRECTIONS,
        KEYS as KEYS,
        Access as Access,
        BreakError as BreakError,
        CallResult as CallResult,
        CycleLimitError as CycleLimitError,
        Disk as Disk,
        DriveError as DriveError,
        EmulationError as EmulationError,
        Hook as Hook,
        JamError as JamError,
        Mark as Mark,
        MissingRamError as MissingRamError,
        MissingRomError as MissingRomError,
        RunResult as RunResult,
        Snapshot as Snapshot,
        UnstableOpcodeError as UnstableOpcodeError,
        WildJumpError as WildJumpError,
        joystick as joystick,
        memory as memory,
    )
    from emulator.input.typist import type_text as type_text
    from emulator.joystick.audit import (
        assert_no_mixups as assert_no_mixups,
        find_mixups as find_mixups,
    )
    from emulator.joystick.proof import prove as prove
    from emulator.tools.ram_search import RamSearch as RamSearch
    from emulator.tools.runner import wait_for_text as wait_for_text
    from learner import (
        Antichess as Antichess,
        Brain as Brain,
        Hexapawn as Hexapawn,
        Nim as Nim,
        Noughts as Noughts,
        Rally as Rally,
        antichess as antichess,
        evaluate as evaluate,
        load as load,
        on6502 as on6502,
        perft as perft,
        player as player,
        search as search,
        train as train,
    )
    from learner.analysis import analyse as analyse
    from learner.brain import BrainError as BrainError, loads as loads
    from learner.errors import (
        GameTooLargeError as GameTooLargeError,
        IllegalError as IllegalError,
        UnreadableError as UnreadableError,
    )
    from learner.games.open_spiel import OpenSpielGame as OpenSpielGame
    from learner.learners import Settings as Settings
    from learner.matches import play_match as play_match
    from learner.on6502.export import export as export
    from learner.on6502.memory import brain_report as brain_report
    from learner.own import OwnCodeError as OwnCodeError
    from learner.sweeps import sweep as sweep
    from learner.learner import Learner as Learner
    from learner.training import TrainingInterrupted as TrainingInterrupted
    from learner.workers import open_executor as open_executor
    from matchbox64.testing import C64UnderTest as C64UnderTest
    from matchbox64_common.files import FileError as FileError
    from roms import RomError as RomError

__version__ = "0.2.0"

expose(
    __name__,
    moved={"matchbox64.pytest_plugin": "matchbox64.testing.plugin"},
    before_loading=refuse_clashes,
)
