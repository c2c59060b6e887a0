"""Plugging a cartridge in, and resetting the machine into it.

Its `Program` has its names and what the CPU sees of it at reset, and gives no bytes to RAM.
"""

from dataclasses import replace

from asm import Program
from asm.labels import with_labels
from emulator.board.bus import Bus
from emulator.board.cartridge import Cartridge
from emulator.board.constants import BANK_SIZE, MODE_8K, MODE_16K, MODE_ULTIMAX, OCEAN
from emulator.errors import MachineInputError
from emulator.harness.calls import is_idle
from emulator.harness.registers import RegisterValues
from emulator.harness.supervisor import Supervisor
from emulator.media.crt import Crt, read_crt
from matchbox64_common.files import PathLike

ROML, ROMH_ULTIMAX = 0x8000, 0xE000
SIGNATURE = slice(4, 9)  # where in ROML a KERNAL looks for CBM80
CBM80 = b"\xc3\xc2\xcd80"
NO_VECTOR = (0x0000, 0xFFFF)
MEMORY_TOP_PAGE = 0x0284
FRAMES_TO_BOOT = 10


def plug_in(bus: Bus, path: PathLike, labels: PathLike | None, address: int | None) -> Program:
    """Nothing changes unless both files are good."""
    if address is not None:
        raise MachineInputError(f"{path} is a cartridge, which has its own addresses; give none")
    return plug(bus, read_crt(path), labels)


def plug(bus: Bus, crt: Crt, labels: PathLike | None = None) -> Program:
    trial = Cartridge()
    trial.plug(crt.kind, crt.wiring, crt.roml, crt.romh)
    program = in_cartridge(with_labels(as_seen_at_reset(trial), labels))
    bus.chips.cartridge.plug(crt.kind, crt.wiring, crt.roml, crt.romh)
    bus.follow_cartridge()
    return program


def as_seen_at_reset(cartridge: Cartridge) -> Program:
    low, high = cartridge.roml[:BANK_SIZE], cartridge.romh[:BANK_SIZE]
    if cartridge.wiring == MODE_ULTIMAX:
        data, vector = low + bytes(2 * BANK_SIZE) + high, high[-4:-2]
    else:
        data = low if cartridge.wiring == MODE_8K else low + high
        vector = low[:2] if low[SIGNATURE] == CBM80 else high[:2]
    return Program(ROML, data, entry=int.from_bytes(vector, "little"))


def bank_of(crt: Crt, bank: int) -> Program:
    """One bank, to be read. Only the first has a start, or is seen in Ultimax mode."""
    if bank not in range(crt.banks):
        last = f"its last is {crt.banks - 1}" if crt.banks > 1 else "it has only bank 0"
        raise MachineInputError(f"the cartridge has no bank {bank}; {last}")
    wiring = MODE_8K if crt.kind == OCEAN else crt.wiring  # both of Ocean's windows are alike
    wiring = MODE_16K if bank and wiring == MODE_ULTIMAX else wiring
    alone = Cartridge()
    alone.plug(crt.kind, wiring, crt.roml[bank * BANK_SIZE :], crt.romh[bank * BANK_SIZE :])
    seen = as_seen_at_reset(alone)
    origin = ROMH_ULTIMAX if wiring == MODE_ULTIMAX and not any(seen.data[:BANK_SIZE]) else ROML
    starts = not bank and origin <= seen.start < seen.end
    return Program(origin, seen.data[origin - ROML :], entry=seen.entry if starts else None)


def in_cartridge(program: Program) -> Program:
    return replace(program, segments=(range(ROML, ROML),), parts=(), source_map={})


def reset_into(supervisor: Supervisor, program: Program) -> None:
    board, cartridge = supervisor.board, supervisor.board.chips.cartridge
    announced = cartridge.wiring == MODE_ULTIMAX or cartridge.roml[SIGNATURE] == CBM80
    if not announced and cartridge.wiring != MODE_16K:
        raise MachineInputError(
            "this cartridge does not start itself, for it has no CBM80 at $8004; "
            "give the address that SYS would go to"
        )
    if program.entry in NO_VECTOR:
        vector = 0xFFFC if cartridge.wiring == MODE_ULTIMAX else ROML if announced else 0xA000
        raise MachineInputError(
            f"this cartridge does not start itself, for its vector at ${vector:04X} is blank; "
            "give the address to start at"
        )
    caller = supervisor.started_from or RegisterValues(*board.cpu.registers())
    board.reset()
    board.bus.poke(MEMORY_TOP_PAGE, 0)  # or our KERNAL would not look beyond the RAM fitted
    supervisor.started_from = None
    if not announced and supervisor.symbols.kernal:  # ours does not go on to a BASIC
        for _ in range(FRAMES_TO_BOOT):
            if not is_idle(board, board.cpu.pc):
                supervisor.run(board.timing.cycles_per_frame, None, until_return=False)
        board.cpu.pc = program.start
    supervisor.started_from = caller
