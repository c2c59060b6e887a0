"""The serial bus, a byte at a time: Python stands in for the KERNAL's eight routines.

Each takes or gives a byte in A, adds what went wrong to the status in $90, and takes only its RTS.
"""

from emulator.board.bus import Bus
from emulator.media.disk.drive import DEVICE, Drive

STATUS = 0x90
READ_TIMEOUT, MISMATCH, END_OF_FILE, NOT_PRESENT = 0x02, 0x10, 0x40, 0x80
RETURN, NO_ANSWER = 0x0D, 0xC7


class SerialBus:
    """`drive` is None while no disk is in, and the bus is then empty."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.drive: Drive | None = None

    @property
    def status(self) -> int:
        return self._bus.peek(STATUS)

    def report(self, bits: int) -> None:
        self._bus.poke(STATUS, self.status | bits)

    def listen(self, device: int) -> None:
        if drive := self._attention(device):
            drive.listen()

    def talk(self, device: int) -> None:
        if drive := self._attention(device):
            drive.talk()

    def second(self, secondary: int) -> None:
        if drive := self._addressed():
            drive.second(secondary)

    def send(self, byte: int) -> None:
        if drive := self._addressed():
            drive.receive(byte)

    def receive(self) -> int:
        sent = self.drive.send() if self.drive else None
        if sent is None:
            byte = RETURN if self.status else NO_ANSWER  # so that reading a line comes to an end
            self.report(END_OF_FILE | READ_TIMEOUT)
            return byte
        byte, is_last = sent
        if is_last:
            self.report(END_OF_FILE)
        return byte

    def release(self) -> None:
        if self.drive:
            self.drive.release()
        else:
            self.report(NOT_PRESENT)

    def _attention(self, device: int) -> Drive | None:
        self.release()
        if device & 0x1F == DEVICE:
            return self.drive
        self.report(NOT_PRESENT)
        return None

    def _addressed(self) -> Drive | None:
        if self.drive and self.drive.addressed:
            return self.drive
        self.report(NOT_PRESENT)
        return None
