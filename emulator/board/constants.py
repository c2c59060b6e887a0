"""The numbers that several parts of the board agree on."""

NEVER = 1 << 62  # the cycle of something that is not going to happen
LAST_CYCLE = 1 << 60
MEMORY_SIZE = 0x10000

# Kinds of access: the bits of a hook, of an event, and of a mark in the access record.
READ, WRITE, EXECUTE, LOAD, MISSING_RAM = 0x01, 0x02, 0x04, 0x08, 0x10
PROGRAM_READ = 0x20  # any read but the KERNAL's while interrupts are off, as in its scan of keys

# Where the CPU is to fetch an instruction from.
NOWHERE, FROM_RAM, FROM_ROM, FROM_BUS = 0, 1, 2, 3

VIDEO = 0x80  # among an address's flags on the bus: the VIC may be about to read it

HISTORY_SIZE = 256  # instructions
RING_MASK = 0x1FF  # their ring is longer, for an instruction is noted before it may be refused

# The status register.
CARRY, ZERO, INTERRUPT, DECIMAL, BREAK, UNUSED, OVERFLOW, NEGATIVE = (1 << bit for bit in range(8))

STACK = 0x0100
NMI_VECTOR, RESET_VECTOR, IRQ_VECTOR = 0xFFFA, 0xFFFC, 0xFFFE

# What the VIC has read a byte of RAM as.
AS_SCREEN, AS_FONT, AS_SPRITE, AS_BITMAP = 0x01, 0x02, 0x04, 0x08

# Places where a program may look for hardware that is not modelled.
EXPANSION_PORT, USER_PORT = 0x01, 0x02

# A cartridge: its hardware, and the memory map that its GAME and EXROM lines ask for.
PLAIN, OCEAN, MAGIC_DESK, EASYFLASH = range(4)
MODE_OFF, MODE_8K, MODE_16K, MODE_ULTIMAX = range(4)
BANK_SIZE = 0x2000

# What `Bus.guards` can say of an address in ROM
INNER_CODE, NOT_CODE = 1, 2
