"""OPEN, LOAD and the rest, for a KERNAL whose own do not go through its eight serial routines.

Open ROMs is one. Each call begins where its vector leads, keeps the documented tables, and prints
nothing. One that is not for the serial bus returns None, and is left to the ROM. A tape archive's
later programs are loaded here too, for any KERNAL.
"""

from emulator.board.board import Board
from emulator.harness.serial import (
    END_OF_FILE,
    MISMATCH,
    NOT_PRESENT,
    READ_TIMEOUT,
    STATUS,
    SerialBus,
)
from emulator.media.disk.drive import CLOSE, DATA, OPEN
from emulator.media.disk.opening import LOAD_CHANNEL, SAVE_CHANNEL

OPEN_FILES, INPUT, OUTPUT = 0x98, 0x99, 0x9A
NAME_LENGTH, FILE, SECONDARY, DEVICE, NAME = 0xB7, 0xB8, 0xB9, 0xBA, 0xBB
END, SAVE_START, LOAD_START = 0xAE, 0xC1, 0xC3
FILES, DEVICES, SECONDARIES, MOST_FILES = 0x0259, 0x0263, 0x026D, 10

TAPE, SERIAL_DEVICES, DRIVES = 1, range(4, 31), range(8, 31)
NO_SECONDARY = 0x80  # or above
DONE, FILE_NOT_FOUND, DEVICE_NOT_PRESENT, MISSING_NAME = 0, 4, 5, 8


class FileCalls:
    """Each returns the KERNAL's number for its error, or DONE."""

    def __init__(self, board: Board, serial: SerialBus) -> None:
        self._bus, self._cpu, self._serial = board.bus, board.cpu, serial

    def open(self) -> int | None:
        peek, poke = self._bus.peek, self._bus.poke
        count, file, device = peek(OPEN_FILES), peek(FILE), peek(DEVICE)
        if device not in SERIAL_DEVICES or not file or count >= MOST_FILES or file in self._files():
            return None
        secondary = peek(SECONDARY) | DATA
        for table, value in (FILES, file), (DEVICES, device), (SECONDARIES, secondary):
            poke(table + count, value)
        poke(OPEN_FILES, count + 1)
        poke(STATUS, 0)
        return self._send_name(secondary) if secondary < NO_SECONDARY else DONE

    def close(self) -> int | None:
        if (index := self._select(self._cpu.a)) is None:
            return None
        if self._bus.peek(SECONDARY) < NO_SECONDARY:
            self._close_channel(self._bus.peek(SECONDARY))
        last = len(self._files()) - 1
        for table in FILES, DEVICES, SECONDARIES:
            self._bus.poke(table + index, self._bus.peek(table + last))
        self._bus.poke(OPEN_FILES, last)
        return DONE

    def chkin(self) -> int | None:
        return self._redirect(INPUT)

    def chkout(self) -> int | None:
        return self._redirect(OUTPUT)

    def load(self) -> int | None:
        serial = self._serial
        if serial.drive and serial.drive.tape and self._bus.peek(DEVICE) == TAPE:
            return self.load_from_tape()
        if (error := self._begin_transfer(LOAD_CHANNEL)) != DONE:
            return error
        serial.talk(self._bus.peek(DEVICE))
        serial.second(DATA | LOAD_CHANNEL)
        prg = bytearray()
        while not serial.status & END_OF_FILE:
            prg.append(serial.receive())
        missing = serial.status & READ_TIMEOUT or len(prg) < 2
        self._close_channel(LOAD_CHANNEL)
        return FILE_NOT_FOUND if missing else self._place(prg)

    def load_from_tape(self) -> int | None:
        drive, peek = self._serial.drive, self._bus.peek
        if peek(DEVICE) != TAPE or not drive:
            return None
        name = bytes(peek(self._word(NAME) + at & 0xFFFF) for at in range(peek(NAME_LENGTH)))
        self._bus.poke(STATUS, 0)
        prg = drive.next_on_tape(name)
        return self._place(prg) if prg else FILE_NOT_FOUND

    def _place(self, prg: bytes | bytearray) -> int:
        """Or verify it, if A is not zero."""
        bus, verify = self._bus, self._cpu.a
        address = int.from_bytes(prg[:2], "little")
        if not bus.peek(SECONDARY):
            address = self._word(LOAD_START)
        for byte in prg[2:]:
            if not verify:
                self._store(address, byte)
            elif byte != bus.peek(address):
                self._serial.report(MISMATCH)
            address = address + 1 & 0xFFFF
        self._cpu.y, self._cpu.x = divmod(address, 0x100)
        bus.poke(END, self._cpu.x)
        bus.poke(END + 1, self._cpu.y)
        return DONE

    def save(self) -> int | None:
        if (error := self._begin_transfer(SAVE_CHANNEL)) != DONE:
            return error
        self._serial.listen(self._bus.peek(DEVICE))
        self._serial.second(DATA | SAVE_CHANNEL)
        for address in SAVE_START, SAVE_START + 1, *range(self._word(SAVE_START), self._word(END)):
            self._serial.send(self._bus.peek(address))
        self._close_channel(SAVE_CHANNEL)
        return DONE

    def _redirect(self, stream: int) -> int | None:
        if self._select(self._cpu.x) is None:
            return None
        device, secondary = self._bus.peek(DEVICE), self._bus.peek(SECONDARY)
        self._bus.poke(STATUS, 0)
        (self._serial.talk if stream == INPUT else self._serial.listen)(device)
        if secondary < NO_SECONDARY:
            self._serial.second(secondary | DATA)
        if self._serial.status & NOT_PRESENT:
            return DEVICE_NOT_PRESENT
        self._bus.poke(stream, device)
        return DONE

    def _begin_transfer(self, channel: int) -> int | None:
        if self._bus.peek(DEVICE) not in DRIVES:
            return None
        self._bus.poke(STATUS, 0)
        return self._send_name(channel) if self._bus.peek(NAME_LENGTH) else MISSING_NAME

    def _send_name(self, secondary: int) -> int:
        serial, length = self._serial, self._bus.peek(NAME_LENGTH)
        if not length:
            return DONE
        serial.listen(self._bus.peek(DEVICE))
        serial.second(OPEN | secondary)
        if serial.status & NOT_PRESENT:
            return DEVICE_NOT_PRESENT
        for offset in range(length):
            serial.send(self._bus.peek(self._word(NAME) + offset & 0xFFFF))
        serial.release()
        return DONE

    def _close_channel(self, secondary: int) -> None:
        self._serial.listen(self._bus.peek(DEVICE))
        self._serial.second(CLOSE | secondary & 0x0F)
        self._serial.release()

    def _select(self, file: int) -> int | None:
        """Make an open serial file the present one, and give its place in the tables."""
        if file not in self._files():
            return None
        index = self._files().index(file)
        if self._bus.peek(DEVICES + index) not in SERIAL_DEVICES:
            return None
        for present, table in (FILE, FILES), (DEVICE, DEVICES), (SECONDARY, SECONDARIES):
            self._bus.poke(present, self._bus.peek(table + index))
        return index

    def _store(self, address: int, byte: int) -> None:
        """RAM counts as loaded, so that a memory report has it."""
        if 2 <= address < self._bus.fitted and not self._bus.is_io(address):
            self._bus.load_ram(address, bytes([byte]))
        else:
            self._bus.poke(address, byte)

    def _files(self) -> bytes:
        return self._bus.peek_bytes(FILES, FILES + min(self._bus.peek(OPEN_FILES), MOST_FILES))

    def _word(self, address: int) -> int:
        return self._bus.peek(address) | self._bus.peek(address + 1) << 8
