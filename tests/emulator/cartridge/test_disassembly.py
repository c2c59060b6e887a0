"""`matchbox64 disasm` on a cartridge."""

import pytest

from asm import assemble
from tests.emulator.cartridge.images import EASYFLASH, MAGIC_DESK, OCEAN, crt, marked, rom, written

CODE = "inc $d020\n jmp start"
LOW, HIGH, OTHER = rom(CODE), rom(CODE, 0xE000), marked(1, 0)


@pytest.mark.parametrize(
    ("image", "bank", "origin", "data"),
    [
        (crt([(0, 0x8000, LOW)]), 0, 0x8000, LOW),
        (crt([(0, 0x8000, LOW + OTHER)], lines="16k"), 0, 0x8000, LOW + OTHER),
        (crt([(0, 0xE000, HIGH)], lines="ultimax"), 0, 0xE000, HIGH),
        (crt([(0, 0x8000, LOW), (1, 0x8000, OTHER)], OCEAN), 1, 0x8000, OTHER),
        (crt([(3, 0x8000, OTHER), (3, 0xA000, LOW)], EASYFLASH), 3, 0x8000, OTHER + LOW),
    ],
    ids=["8k", "16k", "ultimax", "ocean", "easyflash"],
)
def test_a_bank_assembles_back_to_its_bytes(cli, tmp_path, image, bank, origin, data):
    source = cli("disasm", str(written(tmp_path, image)), "--bank", str(bank)).out
    program = assemble(source)
    assert (program.origin, program.data) == (origin, data)
    assert bank or "start\n        inc $d020" in source


def test_the_other_banks_are_mentioned(cli, tmp_path):
    path = str(written(tmp_path, crt([(0, 0x8000, LOW), (1, 0x8000, OTHER)], MAGIC_DESK)))
    assert "bank 0 of 0 to 1" in cli("disasm", path).err
    assert "no bank 2; its last is 1" in cli("disasm", path, "--bank", "2").err
