# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The 64K map: RAM, the ROMs and chips that are banked over it, and who is looking on.

Each address has a byte of flags. An access whose flags have nothing in common with the mask for its
kind goes straight to RAM, and a CPU may make it without calling the bus. So switching banks changes
only the masks, a watch slows only its own address, and the record only the first access to each.
"""

from emulator.board.banking import Banking
from emulator.board.chips import Chips
from emulator.board.clock import Clock
from emulator.board.constants import (
    EXECUTE,
    FROM_BUS,
    FROM_RAM,
    FROM_ROM,
    LOAD,
    MEMORY_SIZE,
    MISSING_RAM,
    MODE_OFF,
    NOT_CODE,
    NOWHERE,
    PROGRAM_READ,
    READ,
    VIDEO,
    WRITE,
)
from emulator.board.opcodes import SIZES, WRITE_CYCLES
from emulator.board.port import Port
from emulator.board.state import Layout, State, memory
from emulator.board.timing import Timing

# Flags, above the three of banking.py
SPECIAL = 0x08  # the processor port, RAM that is not fitted, the end of a bank, or a hook's address
BLANK = 0x10  # nothing has loaded or written this byte of RAM, so it cannot be code
UNREAD, UNWRITTEN = 0x20, 0x40  # the record has not seen such an access yet

RTI, JMP_INDIRECT, NOP = 0x40, 0x6C, 0xEA
SERIAL_DATA, CIA_REGISTERS = 0xDC0C, 0xFE0F  # the mask finds it in either CIA, and their mirrors

# An instruction in the last two bytes before one of these may go on in another bank.
BANK_ENDS = (0x8000, 0xA000, 0xC000, 0xD000, 0xE000, 0x10000)

_STATE = Layout(3, ("ram",), ("port",), fitted=MEMORY_SIZE)


class Bus:
    """`rom` is 64K with each of the machine's ROMs at its address, and `image` the same with a
    cartridge's over them. `fitted` is the number of bytes of RAM.

    A watched access, or one to missing RAM, joins `events` as (kind, address, value) and stops the
    CPU at the end of the instruction. No Python code runs in the middle of one.

    If `strict`, code in blank RAM or among the chips needs approval, but for an RTI in a CIA's
    serial register.
    """

    def __init__(self, clock: Clock, timing: Timing) -> None:
        self.clock = clock
        self.ram = bytearray(MEMORY_SIZE)
        self.fetched = bytearray(MEMORY_SIZE)  # each instruction FROM_BUS, at its address
        self.strict = True
        self.rom = bytes(MEMORY_SIZE)
        self.fitted = MEMORY_SIZE
        self.image = bytearray(MEMORY_SIZE)
        self.flags = bytearray([BLANK]) * MEMORY_SIZE
        self.blank = b""  # the map in the last state, which later ones share while it holds
        self.chips = Chips(clock, self.ram, self.image, self.flags, timing)
        self.port = Port()
        self.banking = Banking(self.flags, self.image, self.chips.cartridge)
        self.hooks = bytearray(MEMORY_SIZE)
        self.guards = bytes(MEMORY_SIZE)  # the addresses in ROM that are not entries
        self.marks = bytearray(MEMORY_SIZE)
        self.recording = False
        self.events: list[tuple[int, int, int]] = []
        self.refresh(0, MEMORY_SIZE)

    def save(self) -> State:
        self.blank = self.blank or self._find_blank_map()
        return _STATE.save(self) | {"rom": self.rom, "blank": self.blank}

    def load(self, state: State) -> None:
        if "port" not in state and "port_output" in state:  # once, its fields were the bus's own
            state = state | {"port": {name.removeprefix("port_"): state[name] for name in state}}
        fitted = self.fitted
        _STATE.load(self, state)
        self.fit(memory(state, "rom", MEMORY_SIZE))
        blank = memory(state, "blank", MEMORY_SIZE)
        if blank != self.blank or self.fitted != fitted:
            self._set_blank_map(blank)
            self.blank = blank
        if self.fitted != fitted:
            self.refresh(0, MEMORY_SIZE)

    def fit(self, rom: bytes) -> None:
        """Put in these ROMs."""
        self.rom = rom
        self.banking.fit(rom)
        self._switch_banks()

    # What the CPU does

    def reach(self, cycle: int, started: int, opcode: int) -> int:
        """Move the clock to a cycle of an instruction, and on by the cycles lost to the VIC."""
        self.clock.now = cycle
        if cycle < self.clock.stall_at:
            return 0
        return self.chips.wait_for_bus(started, WRITE_CYCLES[opcode] << 1, opcode)

    def touch(self, address: int) -> None:
        """A read whose value is dropped. Only a chip can tell."""
        if self.flags[address] & self.io_area:
            self.chips.read(address, True)

    def read(self, address: int) -> int:
        flags = self.flags[address]
        if not flags & self.read_mask:
            return self.ram[address]
        if flags & self.io_area:
            value = self.chips.read(address, True)
        elif flags & self.rom_areas:
            value = self.image[address]
        elif address >= self.fitted:
            value = 0xFF
            self._report(MISSING_RAM | READ, address, value)
        else:
            value = self.port.read(self.clock.now) if address == 1 else self.ram[address]
            if self.recording:
                self.flags[address] = flags & ~UNREAD
                self.marks[address] |= READ
        if flags & SPECIAL and self.hooks[address] & (READ | PROGRAM_READ):
            self._report(self.hooks[address] & (READ | PROGRAM_READ), address, value)
        return value

    def write(self, address: int, value: int) -> None:
        flags = self.flags[address]
        if not flags & self.write_mask:
            self.ram[address] = value
            return
        if flags & self.write_mask == VIDEO:
            self._write_video(address, value)
            return
        ramless = self.ramless_areas  # before this write can change it
        self.poke(address, value)
        if not flags & ramless:
            if address >= self.fitted:
                self._report(MISSING_RAM | WRITE, address, value)
            elif self.recording:
                self.flags[address] &= ~UNWRITTEN
                self.marks[address] |= WRITE
        if flags & SPECIAL and self.hooks[address] & WRITE:
            self._report(WRITE, address, value)

    def _write_video(self, address: int, value: int) -> None:
        self.chips.vic.before_write(address, self.clock.now)
        self.ram[address] = value
        self.chips.vic.note_write(address)

    def code_source(self, address: int, previous: int, approved: bool) -> int:
        """Where to fetch an instruction. NOWHERE means that it needs approval before it may run."""
        flags = self.flags[address]
        if not flags & self.fetch_mask:
            return FROM_RAM
        if not approved and flags & SPECIAL and (address < 2 or self.hooks[address] & EXECUTE):
            return NOWHERE
        if not approved and flags & self.rom_areas and self._is_guarded(address, previous):
            return NOWHERE
        if flags & self.io_area or address < 2:
            allowed = approved or not self.strict or self.chips.cartridge.has_ram_at(address)
            return FROM_BUS if allowed or self._ends_a_handler(address) else NOWHERE
        if not flags & self.rom_areas and flags & BLANK and (self.strict or address >= self.fitted):
            return NOWHERE
        if flags & SPECIAL and address & 0xFFE == 0xFFE:
            return FROM_BUS
        return FROM_ROM if flags & self.rom_areas else FROM_RAM

    def _ends_a_handler(self, address: int) -> bool:
        """A player of samples may run an RTI in a CIA thousands of times a second."""
        return address & CIA_REGISTERS == SERIAL_DATA and self.chips.read(address, False) == RTI

    def _is_guarded(self, address: int, previous: int) -> bool:
        """Whether the instruction at `previous` may have strayed into a routine in ROM."""
        guard = self.guards[address]
        if not guard or self.banking.is_cartridges(address):
            return False
        if guard == NOT_CODE:
            return True
        if self.is_rom(previous):
            return self.image[previous] == JMP_INDIRECT
        return self.peek(previous) != RTI

    def fetch(self, address: int, started: int) -> int:
        """Put an instruction in `fetched`, a byte a cycle, and give the cycles lost on the way."""
        lost, size, offset = 0, 2, 0
        while offset < size:
            at = address + offset & 0xFFFF
            offset += 1
            lost += self.reach(started + lost + offset, started + lost, NOP)
            self.fetched[at] = self.chips.read(at, True) if self.is_io(at) else self.peek(at)
            size = max(SIZES[self.fetched[address]], 2)
        return lost

    # What the harness does: no watch or record sees these

    def peek(self, address: int) -> int:
        if self.flags[address] & self.io_area:
            return self.chips.read(address, False)
        if address == 1:
            return self.port.read(self.clock.now)
        return self.image[address] if self.flags[address] & self.rom_areas else self.ram[address]

    def peek_bytes(self, start: int, stop: int) -> bytes:
        data = self.ram[start:stop]
        for address in range(start, stop):
            if self.flags[address] & (self.io_area | self.rom_areas) or address == 1:
                data[address - start] = self.peek(address)
        return bytes(data)

    def poke(self, address: int, value: int) -> None:
        if self.flags[address] & self.ramless_areas:
            self.chips.write(address, value)
            if self.chips.cartridge.switched:
                self.follow_cartridge()
        elif address < 2:
            self.port.write(address, value, self.clock.now)
            self._switch_banks()
        elif self.flags[address] & VIDEO and address < self.fitted:
            self._write_video(address, value)
            self._note_filled(address)
        elif address < self.fitted:
            self.ram[address] = value
            self._note_filled(address)

    def poke_bytes(self, start: int, data: bytes) -> None:
        for offset in range(len(data)):
            self.poke(start + offset, data[offset])

    def load_ram(self, start: int, data: bytes) -> None:
        """Put bytes into RAM, whatever is banked over it."""
        self.chips.vic.catch_up(self.clock.now)
        for address in range(max(start, 2), start + len(data)):
            self.marks[address] |= LOAD
            self.ram[address] = data[address - start]
            self._note_filled(address)
        self.chips.vic.watch_memory()

    def _note_filled(self, address: int) -> None:
        if self.flags[address] & BLANK:
            self.flags[address] &= ~BLANK
            self.blank = b""

    def is_rom(self, address: int) -> bool:
        """Whether the CPU sees one of the machine's own ROMs here."""
        return self.flags[address] & self.rom_areas != 0 and not self.banking.is_cartridges(address)

    def is_cartridge(self, address: int) -> bool:
        """Whether it sees a cartridge's ROM or RAM."""
        if self.is_io(address):
            return self.chips.cartridge.has_ram_at(address)
        return self.flags[address] & self.rom_areas != 0 and self.banking.is_cartridges(address)

    def is_io(self, address: int) -> bool:
        return self.flags[address] & self.io_area != 0

    def is_unwatched(self, address: int) -> bool:
        """Whether no hook would see a read, and the record has nothing to learn from it."""
        if self.flags[address] & (self.io_area | self.rom_areas):
            return not self.flags[address] & SPECIAL
        return not self.flags[address] & self.read_mask

    def holds_code(self, address: int) -> bool:
        """Whether the CPU sees RAM here that something has loaded or written."""
        return not self.flags[address] & (BLANK | self.io_area | self.rom_areas)

    def _find_blank_map(self) -> bytes:
        """A byte for each address: 1 where nothing has loaded or written."""
        blank = bytearray(MEMORY_SIZE)
        flags, bits, flag = self.flags, blank, BLANK
        for address in range(0x10000):
            bits[address] = flags[address] & flag != 0
        return bytes(blank)

    def _set_blank_map(self, blank: bytes) -> None:
        flags, flag = self.flags, BLANK
        for address in range(0x10000):
            flags[address] = flags[address] & ~flag | (flag if blank[address] else 0)
        for address in range(self.fitted, 0x10000):
            flags[address] |= flag
        flags[0] |= flag
        flags[1] |= flag

    def refresh(self, start: int, stop: int) -> None:
        """Bring flags and masks up to date after a change to the hooks, the marks or the state."""
        flags, hooks, marks, fitted = self.flags, self.hooks, self.marks, self.fitted
        for address in range(start, stop):
            flags[address] = (
                flags[address] & ~(SPECIAL | UNREAD | UNWRITTEN)
                | SPECIAL * ((hooks[address] != 0) | (address < 2) | (address >= fitted))
                | UNREAD * (marks[address] & READ == 0)
                | UNWRITTEN * (marks[address] & WRITE == 0)
            )
        for address in BANK_ENDS:
            flags[address - 2] |= SPECIAL
            flags[address - 1] |= SPECIAL
        self._switch_banks()

    def follow_cartridge(self) -> None:
        """After a change to its mode, its bank or its ROMs."""
        self.chips.vic.catch_up(self.clock.now)
        self.banking.follow_cartridge()
        self.chips.map_video_memory()
        self.chips.vic.watch_memory()
        self._switch_banks()

    def _switch_banks(self) -> None:
        banking = self.banking
        self.ram[0], self.ram[1] = self.port.direction, self.port.lines()
        banking.follow_port(self.port.lines())
        self.rom_areas, self.io_area = banking.rom_areas, banking.io_area
        self.own_rom_areas = self.rom_areas if banking.mode == MODE_OFF else 0
        self.ramless_areas = banking.ramless_areas
        self.read_mask = SPECIAL | self.io_area | self.rom_areas | (UNREAD if self.recording else 0)
        self.write_mask = SPECIAL | self.ramless_areas | BLANK | VIDEO | UNWRITTEN * self.recording
        self.fetch_mask = SPECIAL | self.io_area | self.rom_areas | BLANK
        self.clock.deadline = 0  # a CPU may be holding the old masks

    def _report(self, kind: int, address: int, value: int) -> None:
        self.events.append((kind, address, value))
        self.clock.deadline = 0
