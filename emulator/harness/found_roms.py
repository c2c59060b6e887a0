"""Changing from our ROMs to those found on this computer, for a program that needs more.

That is known either as it starts, or when it comes to a routine or a statement that ours lack.
"""

from asm import Program
from asm.basic import BASIC_START
from asm.disassembler import decode
from asm.opcodes import JSR, Mode
from asm.start_lines import statement_at
from emulator.board.board import Board
from emulator.board.constants import INNER_CODE, STACK
from emulator.cpu.fast import FastCpu
from emulator.harness.boot import BASIC_CONSTANTS, booted
from emulator.harness.history import last_address
from emulator.harness.snapshot import restore, use_symbols
from emulator.harness.supervisor import Supervisor
from emulator.harness.symbols import Symbols
from emulator.media.rom_search import roms_with_basic
from emulator.media.romset import BASIC, RomSet, built_in_roms

# All that the ROMs use below BASIC's program, and the screen's colours.
WORKSPACE = ((0x03, 0xFB), (0x100, 0x2A7), (0x300, 0x334), (0x400, 0x7E8), (0xD800, 0xDBE8))
VECTORS = (0x028F, *range(0x0300, 0x030C, 2), *range(0x0314, 0x0334, 2))
LINE_NUMBER, TEXT_POINTER, NEXT_STATEMENT, WARM_START = 0x39, 0x7A, 0x0308, 0xA002
RUN_STATEMENTS = 0xA7AE


def go_to_ready(supervisor: Supervisor) -> bool:
    """To the READY of the ROMs that are found, if any. The clock, chips and other RAM stay."""
    if not (roms := _found(supervisor)):
        return False
    board, ready = supervisor.board, _at_ready(supervisor, roms)
    _fit(supervisor, roms)
    for start, stop in (0, 2), *WORKSPACE:  # the port first, which banks them in
        board.bus.poke_bytes(start, ready.bus.peek_bytes(start, stop))
    board.cpu.set_registers(*ready.cpu.registers())
    supervisor.started_from = None
    return True


def carry_on(supervisor: Supervisor) -> bool:
    """Let a started program go on in the ROMs that are found, where it has met a gap in ours."""
    bus, cpu, kernal = supervisor.board.bus, supervisor.board.cpu, supervisor.symbols.kernal
    caller = supervisor.started_from
    if not caller or not kernal or kernal is not built_in_roms().kernal or not bus.is_rom(cpu.pc):
        return False
    statement = None
    if cpu.pc == kernal.labels["needs_basic"]:
        text = Program(BASIC_START, bytes(bus.ram[BASIC_START : BASIC.start]))
        statement = statement_at(text, _word(bus.ram, TEXT_POINTER))
    if not (statement or _was_called(supervisor)):
        return False
    stack = _stack_for_other_roms(supervisor, kernal, caller.sp)
    if stack is None or not (roms := _found(supervisor)):
        return False
    ours, theirs = (_at_ready(supervisor, each).bus.ram for each in (built_in_roms(), roms))
    _fit(supervisor, roms)
    _mend_workspace(supervisor.board, ours, theirs, whole=bool(statement))
    bus.poke_bytes(STACK + cpu.sp + 1, stack)
    supervisor.started_from = caller._replace(pc=_word(roms.image, WARM_START))
    if statement:
        bus.poke_bytes(LINE_NUMBER, statement.line.to_bytes(2, "little"))
        bus.poke_bytes(TEXT_POINTER, (statement.address - 1).to_bytes(2, "little"))
        cpu.pc = _word(bus.ram, NEXT_STATEMENT)
    return True


def _found(supervisor: Supervisor) -> RomSet | None:
    """ROMs that the user has chosen are never changed."""
    return None if supervisor.rom_folder else roms_with_basic()


def _at_ready(supervisor: Supervisor, roms: RomSet) -> Board:
    board = supervisor.board
    spare = Supervisor(Board(FastCpu, board.timing), Symbols(None))
    restore(spare, booted(roms, board.bus.fitted, board.timing, board.bus.strict))
    return spare.board


def _fit(supervisor: Supervisor, roms: RomSet) -> None:
    supervisor.board.bus.fit(roms.image)
    use_symbols(supervisor, Symbols(roms.kernal, supervisor.symbols.programs))
    supervisor.rom_folder, supervisor.found_roms = roms.folder, True
    supervisor.connect(supervisor.drive)


def _was_called(supervisor: Supervisor) -> bool:
    """By the program's own JSR or JMP. A crash, or a jump to its own hidden code, stays a fault."""
    board, address = supervisor.board, supervisor.board.cpu.pc
    last = last_address(board)
    jump = decode(board.bus.peek, last)
    segments = (segment for each in supervisor.symbols.programs for segment in each.segments)
    is_call = jump.opcode.mode is Mode.ABSOLUTE and jump.target == address
    return is_call and not board.bus.is_rom(last) and not any(address in each for each in segments)


def _stack_for_other_roms(supervisor: Supervisor, kernal: Program, top: int) -> bytes | None:
    """None if it leads back into a routine of ours, other than SYS."""
    bus = supervisor.board.bus
    stack = bus.ram[STACK + supervisor.board.cpu.sp + 1 : STACK + top + 1]
    for at in range(len(stack) - 1):
        word = _word(stack, at)
        if word + 1 == kernal.labels["after_sys"]:
            stack[at : at + 2] = (RUN_STATEMENTS - 1).to_bytes(2, "little")
        elif bus.guards[word] == INNER_CODE or (bus.guards[word - 2] and bus.rom[word - 2] == JSR):
            return None
    return bytes(stack)


def _mend_workspace(board: Board, ours: bytearray, theirs: bytearray, *, whole: bool) -> None:
    """Give it what their reset would have: the `whole`, or what the program has left alone."""
    bus, blank = board.bus, board.bus.save()["blank"]
    for address in BASIC_CONSTANTS:
        if whole or blank[address]:
            bus.poke(address, theirs[address])
    for vector in VECTORS:
        if _word(bus.ram, vector) == _word(ours, vector):
            bus.poke_bytes(vector, bytes(theirs[vector : vector + 2]))


def _word(memory: bytes | bytearray, address: int) -> int:
    return int.from_bytes(memory[address : address + 2], "little")
