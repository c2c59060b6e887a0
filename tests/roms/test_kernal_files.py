"""The KERNAL's side of the serial bus, against a device that notes what it is told."""

import pytest

from emulator import C64

PRIMITIVES = {
    "talk": 0xED09,
    "listen": 0xED0C,
    "second": 0xEDB9,
    "tksa": 0xEDC7,
    "ciout": 0xEDDD,
    "untlk": 0xEDEF,
    "unlsn": 0xEDFE,
    "acptr": 0xEE13,
}
STATUS, NAME = 0x90, 0x0340
OPENING = "listen 08 second {} ciout 41 ciout 42 unlsn"


class Device:
    """Whatever file is asked for, it sends `content`."""

    def __init__(self, c64, content=b""):
        self.content, self.heard = list(content), []
        for name, address in PRIMITIVES.items():
            c64.replace(address, lambda c64, name=name: self.answer(c64, name))

    def answer(self, c64, name):
        c64.registers.carry = False
        if name == "acptr":
            status = {0: 0x42, 1: 0x40}.get(len(self.content), 0)
            c64.poke(STATUS, c64.peek(STATUS) | status)
            c64.registers.a = self.content.pop(0) if self.content else 13
        else:
            self.heard.append(name if name.startswith("un") else f"{name} {c64.registers.a:02x}")

    def told(self):
        heard, self.heard = self.heard, []
        return " ".join(heard)


@pytest.fixture
def c64():
    return C64("fast")


def describe(c64, secondary, name=b"AB", device=8, number=2):
    c64.poke_bytes(NAME, name)
    c64.call("SETNAM", a=len(name), x=NAME & 0xFF, y=NAME >> 8)
    c64.call("SETLFS", a=number, x=device, y=secondary)


def error(result):
    return result.a if result.carry else None


def test_a_file_is_opened_written_read_and_closed(c64):
    device = Device(c64, b"\0Z")
    describe(c64, 3)
    assert error(c64.call("OPEN")) is None
    assert device.told() == OPENING.format("f3")
    describe(c64, 0, device=9, number=7)

    assert error(c64.call("CHKOUT", x=2)) is None
    wrote = c64.call("CHROUT", a=0x93, x=5, y=6)
    assert (wrote.a, wrote.x, wrote.y, wrote.carry) == (0x93, 5, 6, False)
    c64.call("CLRCHN")
    assert device.told() == "listen 08 second 63 ciout 93 unlsn"

    assert error(c64.call("CHKIN", x=2)) is None
    assert c64.peek_bytes(0xB8, 3) == b"\x02\x63\x08"
    reads = [(c64.call(call, y=6), c64.call("READST").a) for call in ("CHRIN", "GETIN", "CHRIN")]
    assert [(read.a, read.zero, read.y, status) for read, status in reads] == [
        (0, True, 6, 0),
        (ord("Z"), False, 6, 0x40),
        (13, False, 6, 0x40),
    ]
    c64.call("CLRCHN")
    c64.call("CLOSE", a=2)
    assert device.told() == "talk 08 tksa 63 untlk listen 08 second e3 unlsn"
    assert c64.peek_bytes(0x98, 3) == b"\0\0\3"


def test_no_name_and_no_secondary_address_are_not_sent(c64):
    device = Device(c64)
    describe(c64, 0xFF, b"", device=4)
    for call, registers in ("OPEN", {}), ("CHKOUT", {"x": 2}), ("CLRCHN", {}), ("CLOSE", {"a": 2}):
        c64.call(call, **registers)
    assert device.told() == "listen 04 unlsn"


@pytest.mark.parametrize(("secondary", "start"), [(1, 0x20FF), (0, 0x3000)])
def test_load(c64, secondary, start):
    device = Device(c64, b"\xff\x20abc")
    describe(c64, secondary)
    result = c64.call("LOAD", a=0, x=0, y=0x30)
    assert (error(result), result.x + 256 * result.y) == (None, start + 3)
    assert (c64.peek_bytes(start, 4), c64.peek_word(0xAE)) == (b"abc\0", start + 3)
    assert (
        device.told() == OPENING.format("f0") + " talk 08 tksa 60 untlk listen 08 second e0 unlsn"
    )
    assert (c64.call("READST").a, c64.screen.text.strip()) == (0x40, "")


@pytest.mark.parametrize(("memory", "status"), [(b"abc", 0x40), (b"aXc", 0x50)])
def test_verify(c64, memory, status):
    Device(c64, b"\0\x20abc")
    c64.poke_bytes(0x2000, memory)
    describe(c64, 1)
    assert error(c64.call("LOAD", a=1)) is None
    assert (c64.call("READST").a, c64.peek_bytes(0x2000, 3)) == (status, memory)


def test_save(c64):
    device = Device(c64)
    c64.poke_bytes(0x20FF, b"abc")
    c64.poke_bytes(0xFB, b"\xff\x20")
    describe(c64, 0)
    assert error(c64.call("SAVE", a=0xFB, x=0x01, y=0x21)) is None
    sent = " listen 08 second 61 ciout ff ciout 20 ciout 61 ciout 62 unlsn"
    assert device.told() == OPENING.format("f1") + sent + " listen 08 second e1 unlsn"


def test_a_missing_file_and_the_stop_key(c64):
    device = Device(c64)
    describe(c64, 1)
    assert error(c64.call("LOAD")) == 4
    device.content = list(b"\0\x20abc")
    c64.poke(0x91, 0x7F)
    assert error(c64.call("LOAD")) == 0
    assert device.told().endswith("untlk listen 08 second e0 unlsn")


@pytest.mark.parametrize("call", ["LOAD", "SAVE"])
@pytest.mark.parametrize(
    ("device", "name", "expected"), [(8, b"A", 5), (1, b"A", 5), (8, b"", 8), (3, b"A", 9)]
)
def test_transfers_on_an_empty_bus(c64, call, device, name, expected):
    describe(c64, 1, name, device)
    assert error(c64.call(call)) == expected
    assert c64.call("READST").a == (0x80 if expected == 5 else 0)


def test_files_on_an_empty_bus(c64):
    describe(c64, 2)
    assert error(c64.call("OPEN")) == 5
    describe(c64, 15, b"", number=15)
    assert error(c64.call("OPEN")) is None
    assert [error(c64.call(call, x=15)) for call in ("CHKIN", "CHKOUT")] == [5, 5]
    assert (c64.call("READST").a, c64.peek_bytes(0x99, 2)) == (0x80, b"\0\3")


@pytest.mark.parametrize(("name", "address"), PRIMITIVES.items())
def test_the_jump_table_leads_to_each_primitive(c64, name, address):
    reached = c64.breakpoint(address)
    result = c64.call(name.upper(), x=1, y=2, carry=True)
    assert (reached.hits, result.x, result.y, result.carry) == (1, 1, 2, False)
    assert c64.peek(STATUS) & 0x80


def test_messages(c64):
    Device(c64, b"\0\x20abc")
    c64.call("SETMSG", a=0xC0)
    describe(c64, 1)
    assert [error(c64.call(call)) for call in ("LOAD", "SAVE", "LOAD")] == [None, None, 4]
    assert c64.screen.text.strip().splitlines() == [
        "SEARCHING FOR AB",
        "LOADING",
        "SAVING AB",
        "SEARCHING FOR AB",
        "I/O ERROR #4",
    ]


@pytest.mark.parametrize(("call", "vector"), [("LOAD", 0x0330), ("SAVE", 0x0332)])
def test_load_and_save_go_through_their_vectors(c64, call, vector):
    c64.poke_bytes(0x2000, b"\xa9\x2a\x60")
    c64.poke_bytes(vector, b"\0\x20")
    assert c64.call(call).a == 0x2A


@pytest.mark.parametrize(
    ("call", "number", "expected"), [("OPEN", 0, 6), ("OPEN", 2, 2), ("CHKIN", 9, 3)]
)
def test_any_error_goes_back_to_the_keyboard_and_the_screen(c64, call, number, expected):
    device = Device(c64)
    describe(c64, 3)
    c64.call("OPEN"), c64.call("CHKOUT", x=2)
    describe(c64, 4, number=number)
    assert error(c64.call(call, x=number)) == expected
    assert (c64.peek_bytes(0x98, 3), device.told()[-5:]) == (b"\1\0\3", "unlsn")


@pytest.mark.parametrize("call", ["CHKIN", "CHKOUT", "CLOSE"])
def test_a_file_on_the_screen_becomes_the_current_one(c64, call):
    describe(c64, 1, device=3)
    c64.call("OPEN")
    describe(c64, 0, number=7)
    c64.call(call, a=2, x=2)
    assert c64.peek_bytes(0xB8, 3) == b"\2\x61\3"
