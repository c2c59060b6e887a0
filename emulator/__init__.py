"""A headless Commodore 64."""

from emulator.board.timing import CYCLES_PER_FRAME as CYCLES_PER_FRAME
from emulator.board.timing import CYCLES_PER_SECOND as CYCLES_PER_SECOND
from emulator.c64 import C64 as C64
from emulator.cpu.fast import COMPILED as COMPILED
from emulator.harness.faults import BasicError as BasicError
from emulator.harness.faults import BreakError as BreakError
from emulator.harness.faults import CycleLimitError as CycleLimitError
from emulator.harness.faults import DriveError as DriveError
from emulator.harness.faults import EmulationError as EmulationError
from emulator.harness.faults import JamError as JamError
from emulator.harness.faults import MissingRamError as MissingRamError
from emulator.harness.faults import MissingRomError as MissingRomError
from emulator.harness.faults import UnstableOpcodeError as UnstableOpcodeError
from emulator.harness.faults import WildJumpError as WildJumpError
from emulator.harness.hooks import Access as Access
from emulator.harness.hooks import Hook as Hook
from emulator.harness.record import Mark as Mark
from emulator.harness.snapshot import Snapshot as Snapshot
from emulator.harness.supervisor import CallResult as CallResult
from emulator.harness.supervisor import RunResult as RunResult
from emulator.input.keys import DIRECTIONS as DIRECTIONS
from emulator.input.keys import KEYS as KEYS
from emulator.media.disk.disk import Disk as Disk
