"""Working out what a program did wrong, and saying so."""

from asm.opcodes import JMP, JSR, OPCODES, RTI, RTS, UNSTABLE
from emulator.board.board import Board
from emulator.board.constants import IRQ_VECTOR, LOAD, NMI_VECTOR, WRITE
from emulator.harness import faults
from emulator.harness.calls import RETURN_ADDRESS
from emulator.harness.entries import is_stray
from emulator.harness.faults import EmulationError
from emulator.harness.history import last_address, locate, recent_addresses, recent_instructions
from emulator.harness.registers import RegisterValues
from emulator.harness.symbols import Symbols
from emulator.media.romset import BASIC, CHARACTERS, HOW_TO_GET_BASIC, KERNAL, KERNAL_CALLS

INSTRUCTIONS_SHOWN = 8
BRK_HANDLER = 0x0316  # the KERNAL passes a BRK on through this vector
CIAS = range(0xDC00, 0xDE00)
COPIED_BYTES = 16  # so many alike are taken for a copy

_CALL_NAMES = {address: name for name, address in KERNAL_CALLS.items()}


class Diagnosis:
    """Makes the errors for the machine as it stands."""

    def __init__(self, board: Board, symbols: Symbols) -> None:
        self.board = board
        self.bus = board.bus
        self.symbols = symbols

    def of_next_instruction(self) -> EmulationError | None:
        """Why the instruction at the program counter may not run, if it may not."""
        address = self.board.cpu.pc
        if fault := self._fault_at(address):
            fault.summary += self._way_to(address)
        return fault

    def _fault_at(self, address: int) -> EmulationError | None:
        if fault := self._without_basic(address):
            return fault
        if not self._may_hold_code(address):
            return self._wild_jump(address)
        opcode = OPCODES[self.bus.peek(address)]
        if (opcode.mnemonic == "jam" and self._in_our_roms(address)) or is_stray(
            self.board, address
        ):
            return self._missing_rom(address)
        if not self.bus.strict:
            return None
        named = f"the opcode ${opcode.code:02X} ({opcode.mnemonic.upper()}) at ${address:04X}"
        if opcode.mnemonic == "jam":
            return self.error(faults.JamError, f"{named} halts the CPU", address)
        if opcode.mnemonic in UNSTABLE:
            summary = f"{named} is unstable: real chips differ on what it does"
            return self.error(faults.UnstableOpcodeError, summary, address)
        if opcode.mnemonic == "brk" and not self._handles_brk():
            summary = f"BRK at ${address:04X}, and the program has no handler for it"
            return self.error(faults.BreakError, summary, address)
        return None

    def _in_our_roms(self, address: int) -> bool:
        """Or in a copy of them, which a program makes in the RAM beneath so as to patch it."""
        bus, start = self.bus, address & -COPIED_BYTES
        if not self.symbols.kernal or bus.is_cartridge(address):
            return False
        near = slice(start, start + COPIED_BYTES)
        is_copy = (address in KERNAL or address in BASIC) and bus.ram[near] == bus.rom[near]
        return bus.is_rom(address) or is_copy

    def _without_basic(self, address: int) -> EmulationError | None:
        """The two places at which our parts of BASIC give up."""
        labels = self.symbols.kernal.labels if self.symbols.kernal else {}
        if address == labels.get("needs_basic") and self.bus.is_rom(address):
            what = "the program goes on with a statement that needs BASIC"
        elif address == RETURN_ADDRESS and self._last() == labels.get("leave_program"):
            what = "the program left for BASIC's READY, and there is no BASIC"
        else:
            return None
        return self.error(faults.MissingRomError, f"{what}; {HOW_TO_GET_BASIC}", self._last())

    def _may_hold_code(self, address: int) -> bool:
        """Programs run an instruction or two in a CIA on purpose, whatever lies in RAM beneath."""
        bus = self.bus
        if bus.is_cartridge(address):
            return True
        if bus.is_io(address):  # some interrupt handlers begin in a CIA's registers
            is_meant = not bus.marks[address] & LOAD or bus.peek(address) in (RTI, JMP)
            return not bus.strict or (address in CIAS and is_meant)
        if bus.is_rom(address) or bus.holds_code(address):
            return True
        return not bus.strict and address < bus.fitted

    def _way_to(self, address: int) -> str:
        """Two common mistakes whose faults come far from their cause."""
        last = recent_addresses(self.board, 1)
        if last and self.bus.peek(last[0]) == RTS and self.bus.peek(address - 3 & 0xFFFF) != JSR:
            return ". An RTS led there and no JSR did, so the stack may be out of balance"
        if not self.bus.is_rom(IRQ_VECTOR):
            whose = "the cartridge" if self.bus.is_cartridge(IRQ_VECTOR) else "RAM"
            for vector, name in (IRQ_VECTOR, "IRQ"), (NMI_VECTOR, "NMI"):
                if self._word_at(vector) == address:
                    return (
                        f". The KERNAL is banked out, and the {name} vector in {whose} leads there"
                    )
        return ""

    def cycle_limit(self, routine: int, limit: int) -> EmulationError:
        name = locate(self.board, self.symbols, routine).name or f"${routine:04X}"
        summary = f"{name} did not return within {limit:,} cycles"
        summary += ", for a JAM halted the CPU" * self.board.cpu.jammed
        return self.error(faults.CycleLimitError, summary, self.board.cpu.pc or self._last())

    def missing_ram(self, kind: int, address: int) -> EmulationError:
        access = "a write to" if kind & WRITE else "a read of"
        return self.error(faults.MissingRamError, self._unfitted(access, address), self._last())

    def _unfitted(self, access: str, address: int) -> str:
        return f"{access} ${address:04X}, but the RAM fitted ends at ${self.bus.fitted - 1:04X}"

    def _wild_jump(self, address: int) -> EmulationError:
        if self.bus.is_io(address) and address not in CHARACTERS:
            summary = f"a jump to ${address:04X}, where an Ultimax cartridge leaves no memory"
        elif self.bus.is_io(address):
            summary = f"a jump to ${address:04X}, where the chips' registers are banked in"
        elif address >= self.bus.fitted:
            summary = self._unfitted("a jump to", address)
            return self.error(faults.MissingRamError, summary, self._last())
        else:
            place = locate(self.board, self.symbols, address)
            summary = f"the program went to {place}, which nothing has loaded or written"
        return self.error(faults.WildJumpError, summary, self._last())

    def _missing_rom(self, address: int) -> EmulationError:
        recent = recent_addresses(self.board, INSTRUCTIONS_SHOWN)
        # A documented entry may jump through a vector before it comes to nothing.
        while recent and address not in _CALL_NAMES and self.bus.is_rom(recent[-1]):
            address = recent.pop()
        if address not in _CALL_NAMES:
            address, recent = self.board.cpu.pc, recent_addresses(self.board, 1)
        routine = f"{_CALL_NAMES.get(address, 'the routine')} at ${address:04X}"
        kernal, pc = self.symbols.kernal, self.board.cpu.pc
        if address != pc and kernal and kernal.source_map:  # only the first KERNAL lacked calls
            routine = f"the routine at ${pc:04X}, to which {_CALL_NAMES[address]}'s vector leads,"
            address = pc
        rom = "KERNAL" if address in KERNAL else "BASIC" if address in BASIC else "character"
        summary = (
            f"{routine} is in the {rom} ROM, and the built-in ROMs lack it; "
            "replace the routine with a Python function, or give real ROMs with --roms DIR"
        )
        segments = (segment for each in self.symbols.programs for segment in each.segments)
        if self.bus.is_rom(address) and any(address in segment for segment in segments):
            summary = f"the program's code at ${address:04X} is under the {rom} ROM; bank that out"
        return self.error(faults.MissingRomError, summary, recent[-1] if recent else address)

    def _handles_brk(self) -> bool:
        vector = BRK_HANDLER if self.bus.is_rom(IRQ_VECTOR) else IRQ_VECTOR
        handler = self._word_at(vector)
        return self.bus.holds_code(handler) or self.bus.is_cartridge(handler)

    def _word_at(self, address: int) -> int:
        return self.bus.peek(address) | self.bus.peek(address + 1) << 8

    def _last(self) -> int:
        return last_address(self.board)

    def error(self, kind: type[EmulationError], summary: str, blamed: int) -> EmulationError:
        return kind(
            summary,
            locate(self.board, self.symbols, blamed),
            RegisterValues(*self.board.cpu.registers()),
            recent_instructions(self.board, self.symbols, INSTRUCTIONS_SHOWN),
        )
