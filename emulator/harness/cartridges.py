"""Resetting the machine into the cartridge that is plugged in."""

from asm import Program
from emulator.board.constants import MODE_16K, MODE_ULTIMAX
from emulator.errors import MachineInputError
from emulator.harness.calls import is_idle
from emulator.harness.registers import RegisterValues
from emulator.harness.supervisor import Supervisor
from emulator.media.cartridge_programs import CBM80, ROML, SIGNATURE

NO_VECTOR = (0x0000, 0xFFFF)
MEMORY_TOP_PAGE = 0x0284
FRAMES_TO_BOOT = 10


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
