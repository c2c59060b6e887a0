"""Starting a loaded program as a C64 would: by reset, through a vector, by RUN, or at its code."""

from asm import Program
from asm.basic import sys_target
from asm.start_lines import NeedsBasicError, Start, follow, is_basic, links
from emulator.board.bus import Bus
from emulator.board.constants import INTERRUPT, STACK, UNUSED
from emulator.errors import MachineInputError
from emulator.harness.calls import return_from_subroutine
from emulator.harness.cartridges import reset_into
from emulator.harness.found_roms import RUN_STATEMENTS, TEXT_POINTER, go_to_ready
from emulator.harness.registers import RegisterValues
from emulator.harness.supervisor import Supervisor
from emulator.harness.symbols import is_cartridge
from emulator.media.loading import DISK_DRIVE, LAST_DEVICE, last_loaded, set_end_pointers
from emulator.media.romset import HOW_TO_GET_BASIC, KERNAL, KERNAL_CALLS, has_basic

# In the order that a C64 goes through them: STOP during LOAD; then CHROUT, CLALL, BASIC's error and
# main loops, and CHRIN, on its way to the next command.
VECTORS_AFTER_LOAD = (0x0328, 0x0326, 0x032C, 0x0300, 0x0302, 0x0324)
IRQ_HANDLER, STOP_HANDLER = 0x0314, 0x0328
RETURNS_FROM_LOAD = (0x01F8, 0x01F7, 0x01F9)  # where a file may put a return address

SYS_ADDRESS, SYS_REGISTERS = 0x14, 0x030C
KEY_COUNT, KEY_BUFFER = 0xC6, 0x0277
LONGEST_INTERRUPT = 2000  # instructions
CYCLES_TO_PRINT = 1_000_000


def start(supervisor: Supervisor, address: int | None) -> None:
    """Start at an address, or else the last program loaded in its own way."""
    supervisor.loaded_at = None
    _finish_interrupt(supervisor)
    if address is not None:
        supervisor.start(address)
        return
    program = last_loaded(supervisor.symbols.programs)
    if is_cartridge(program):
        reset_into(supervisor, program)
    elif (target := _self_start(program, supervisor.board.bus)) is not None:
        supervisor.start(target)
    elif is_basic(program) and program.entry in (None, sys_target(program.origin, program.data)):
        _run(supervisor, program)
    else:
        supervisor.start(program.start)


def _finish_interrupt(supervisor: Supervisor) -> None:
    """Our READY empties the stack, which is a return only if the program began with it empty."""
    cpu, bus, kernal = supervisor.board.cpu, supervisor.board.bus, supervisor.symbols.kernal
    interrupted = int.from_bytes(bus.ram[STACK + 0xFE : STACK + 0x100], "little")
    if kernal and not supervisor.started_from and interrupted == kernal.labels["kernal_idle"]:
        for _ in range(LONGEST_INTERRUPT):
            if cpu.sp == 0xFF or not bus.is_rom(cpu.pc):
                break
            supervisor.step()


def _self_start(program: Program, bus: Bus) -> int | None:
    """Where a file that loads over a vector, or over the stack, sends the machine."""

    def loaded(address: int) -> bool:
        return any(address in segment for segment in program.segments)

    def is_instruction(address: int) -> bool:
        lines = ((at, program.source_map.get(at)) for at in range(address - 2, address + 1))
        return any(line and line.kind == "code" and at + line.size > address for at, line in lines)

    def word_at(address: int) -> int:
        return int.from_bytes(program.data[address - program.origin :][:2], "little")

    # LOAD goes through these two, so a file that ruins either was never meant to start itself.
    for place in IRQ_HANDLER, STOP_HANDLER:
        covered = loaded(place) and loaded(place + 1)
        if covered and word_at(place) not in KERNAL and not loaded(word_at(place)):
            return None
    # A source that sets the IRQ vector has its own first instruction to start from.
    is_source = program.source_map and not program.parts
    vectors = VECTORS_AFTER_LOAD if is_source else (IRQ_HANDLER, *VECTORS_AFTER_LOAD)
    for place in (*vectors, *RETURNS_FROM_LOAD):
        if loaded(place) and loaded(place + 1) and not is_instruction(place):
            target = word_at(place) + (place in RETURNS_FROM_LOAD)
            if target >= STACK and loaded(target) and bus.holds_code(target):
                return target
    return None


def _run(supervisor: Supervisor, program: Program) -> None:
    bus, kernal = supervisor.board.bus, supervisor.symbols.kernal
    interprets = has_basic(bus.rom, kernal)
    try:
        plan = follow(program, bus.peek)
        if plan.goes_on and not (kernal and RUN_STATEMENTS in kernal.labels.values()):
            raise NeedsBasicError("it goes on after its SYS")
    except NeedsBasicError as reason:
        if not interprets and not _find_basic(supervisor, program):
            raise MachineInputError(
                f"this program needs BASIC, for {reason}; {HOW_TO_GET_BASIC}. "
                "Or skip the BASIC, with --entry ADDRESS or start(address)"
            ) from None
        _type_run(supervisor, program)
        return
    if plan.needs_more and not interprets:  # if its SYS never returns, it can do without
        interprets = _find_basic(supervisor, program)
    if interprets and (plan.prints or plan.needs_more or plan.target is None):
        _type_run(supervisor, program)
    else:  # which also shows when the machine code returns
        _carry_out(supervisor, plan)


def _find_basic(supervisor: Supervisor, program: Program) -> bool:
    if not go_to_ready(supervisor):
        return False
    supervisor.board.bus.poke(LAST_DEVICE, DISK_DRIVE)
    set_end_pointers(supervisor.board.bus, program)
    return True


def _type_run(supervisor: Supervisor, program: Program) -> None:
    cpu, bus = supervisor.board.cpu, supervisor.board.bus
    for address, link in links(program):  # as LOAD mends them
        bus.poke_bytes(address, link.to_bytes(2, "little"))
    if supervisor.started_from:
        cpu.set_registers(*supervisor.started_from)
    supervisor.started_from = RegisterValues(*cpu.registers())
    keys = b"RUN\r"
    bus.poke_bytes(KEY_BUFFER, keys)
    bus.poke(KEY_COUNT, len(keys))


def _carry_out(supervisor: Supervisor, plan: Start) -> None:
    board = supervisor.board
    cpu, bus = board.cpu, board.bus
    for step in plan.steps:
        if isinstance(step, bytes):
            for code in step:
                flags = UNUSED | INTERRUPT
                supervisor.call(KERNAL_CALLS["CHROUT"], code, 0, 0, flags, CYCLES_TO_PRINT)
        else:
            bus.poke(*step)
    supervisor.start(plan.target or 0)
    if plan.target is None:
        return_from_subroutine(board)
        return
    bus.poke_bytes(SYS_ADDRESS, plan.target.to_bytes(2, "little"))
    bus.poke_bytes(TEXT_POINTER, plan.resume.to_bytes(2, "little"))
    cpu.a, cpu.x, cpu.y = bus.peek_bytes(SYS_REGISTERS, SYS_REGISTERS + 3)
    if plan.goes_on:
        for byte in (RUN_STATEMENTS - 1).to_bytes(2, "big"):
            bus.poke(STACK + cpu.sp, byte)
            cpu.sp = cpu.sp - 1 & 0xFF
