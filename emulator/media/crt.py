"""Reading a .crt file: a header that names the hardware, and then a packet for each ROM chip."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from emulator.board.cartridge import ERASED
from emulator.board.constants import (
    BANK_SIZE,
    EASYFLASH,
    MAGIC_DESK,
    MODE_8K,
    MODE_16K,
    MODE_ULTIMAX,
    OCEAN,
    PLAIN,
)
from emulator.errors import MachineInputError
from emulator.media.crt_types import TYPE_NAMES

MAX_CRT_BYTES = 17 << 20  # the largest of any type, so that each can be refused by name

_SIGNATURE = b"C64 CARTRIDGE   "
_OTHER_MACHINES = (b"C128", b"CBM2", b"VIC20", b"PLUS4")
_HEADER = struct.Struct(">16sIHHBB38x")  # signature, length, version, type, EXROM, GAME
_PACKET = struct.Struct(">4sIHHHH")  # CHIP, length, kind of chip, bank, address, size
_PACKET_START = b"CHIP\0\0"
_RAM_CHIP = 1  # its packet need hold no data

_HARDWARE = {0: (PLAIN, 1), 5: (OCEAN, 64), 19: (MAGIC_DESK, 128), 32: (EASYFLASH, 64)}  # and banks
_WINDOWS = {0x8000: 0, 0xA000: 1, 0xE000: 1}  # ROML or ROMH


class CartridgeError(MachineInputError):
    """This file is not a cartridge that can be plugged in."""


@dataclass(frozen=True, repr=False)
class Crt:
    """What `Cartridge.plug` takes."""

    kind: int
    wiring: int
    roml: bytes
    romh: bytes

    @property
    def banks(self) -> int:
        return len(self.roml) // BANK_SIZE


class _Chip(NamedTuple):
    bank: int
    address: int
    data: bytes


def parse_crt(content: bytes) -> Crt:
    """An error's message goes after the file's name."""
    number, exrom, game, length = _header(content)
    if number not in _HARDWARE:
        named = f", {TYPE_NAMES[number]}," if number < len(TYPE_NAMES) else ","
        raise CartridgeError(
            f"is a cartridge of type {number}{named} which is not modelled; "
            "the types that are: 8K, 16K, Ultimax, Ocean, Magic Desk and EasyFlash"
        )
    kind, most_banks = _HARDWARE[number]
    pieces = _pieces(_chips(content, length), kind, most_banks)
    banks = 1 << max(bank for _, bank in pieces).bit_length()
    if kind == EASYFLASH:  # its chips are all there, however little is in them
        banks = most_banks
    absent = bytes(BANK_SIZE) if kind == PLAIN else ERASED * BANK_SIZE  # as VICE reads them
    roml, romh = (
        b"".join(pieces.get((window, bank), absent) for bank in range(banks)) for window in range(2)
    )
    if kind == OCEAN:  # one bank shows in both windows, but the largest leave $A000 alone
        return Crt(kind, MODE_8K if banks == most_banks else MODE_16K, roml, roml)
    if kind != PLAIN:
        return Crt(kind, MODE_8K if kind == MAGIC_DESK else MODE_ULTIMAX, roml, romh)
    if exrom and not game:
        return Crt(kind, MODE_ULTIMAX, roml, romh)
    # Headers often have the lines wrong, so VICE goes by the size.
    return Crt(kind, MODE_16K if (1, 0) in pieces else MODE_8K, roml, romh)


def _header(content: bytes) -> tuple[int, int, int, int]:
    for machine in _OTHER_MACHINES:
        if content.startswith(machine + b" CARTRIDGE"):
            raise CartridgeError(f"is a cartridge for the {machine.decode()}, not the C64")
    if not content.startswith(_SIGNATURE):
        raise CartridgeError(
            "is not a cartridge image, for it does not begin with C64 CARTRIDGE; "
            "VICE's cartconv makes one from a raw ROM"
        )
    if len(content) < _HEADER.size:
        raise _damaged("it ends inside its header")
    _, length, _, number, exrom, game = _HEADER.unpack_from(content)
    return number, bool(exrom), bool(game), max(length, _HEADER.size)  # old tools wrote 32


def _chips(content: bytes, at: int) -> Iterator[_Chip]:
    """Whatever does not begin as a packet is padding."""
    while (at := content.find(_PACKET_START, at)) >= 0 and at + _PACKET.size <= len(content):
        _, length, kind, bank, address, size = _PACKET.unpack_from(content, at)
        if kind == _RAM_CHIP and length <= _PACKET.size:
            at += _PACKET.size
            continue
        data = content[at + _PACKET.size : at + _PACKET.size + size]
        if len(data) < size:
            raise _damaged(f"it ends {size - len(data):,} bytes before the end of bank {bank}")
        yield _Chip(bank, address, data)
        at += _PACKET.size + size


def _pieces(chips: Iterator[_Chip], kind: int, most_banks: int) -> dict[tuple[int, int], bytes]:
    """8K for each window and bank that has a chip. Where there are banks, a later one wins."""
    pieces: dict[tuple[int, int], bytes] = {}
    for chip in chips:
        bank = 0 if kind == PLAIN else chip.bank
        if bank >= most_banks:
            raise _damaged(f"it has a bank {bank}, and its type's last is {most_banks - 1}")
        for part, (window, data) in enumerate(_by_window(chip)):
            place = (window if kind in (PLAIN, EASYFLASH) else 0, bank)
            if place in pieces and (kind == PLAIN or (part and not place[0])):
                raise _damaged(f"it has too much ROM for ${chip.address:04X} in bank {chip.bank}")
            pieces[place] = data
    if not pieces:
        raise _damaged("it holds no ROM")
    return pieces


def _by_window(chip: _Chip) -> Iterator[tuple[int, bytes]]:
    """A 16K chip fills both. One of 4K or less lacks address lines, so it repeats."""
    address, data = chip.address, chip.data
    if address == 0x8000 and BANK_SIZE < len(data) <= 2 * BANK_SIZE:
        yield 0, data[:BANK_SIZE]
        address, data = 0xA000, data[BANK_SIZE:]
    start = address & -BANK_SIZE
    if start not in _WINDOWS or not 0 < len(data) <= start + BANK_SIZE - address:
        raise _damaged(f"no cartridge has a ROM of {len(chip.data):,} bytes at ${chip.address:04X}")
    if BANK_SIZE % len(data) == 0 and address % len(data) == 0:
        yield _WINDOWS[start], data * (BANK_SIZE // len(data))
    else:
        yield _WINDOWS[start], (ERASED * (address - start) + data).ljust(BANK_SIZE, ERASED)


def _damaged(cause: str) -> CartridgeError:
    return CartridgeError(f"is a damaged cartridge image: {cause}")
