"""The exported reader, through each real assembler."""

import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import roms
from asm import assemble
from emulator import C64
from emulator.joystick import states
from matchbox64_common.errors import InputError
from roms.reader import SYNTAXES, export_reader
from tests.support import needs
from tests.support.acme import acme_bytes

ROMS_FOLDER = roms.path("demux").parent
OPTIONS = [
    {},
    pytest.param({"helpers": ["petscii"]}, marks=pytest.mark.slow),
    pytest.param({"helpers": ["petscii"], "variables": 0x0340}, marks=pytest.mark.slow),
]


def ours(source, origin=0x2000):
    return assemble(f"* = {origin}\n{source}", include_paths=[ROMS_FOLDER])


def tool(folder, name, *arguments):
    done = subprocess.run([needs.program(name), *arguments], cwd=folder, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def by_acme(text, folder):
    return acme_bytes(f"* = $2000\n{text}", folder)


def by_ca65(text, folder):
    (folder / "demux.s").write_text(text)
    tool(folder, "ca65", "-t", "c64", "demux.s")
    tool(folder, "ld65", "-t", "none", "-S", "0x2000", "-o", "out.bin", "demux.o")
    return (folder / "out.bin").read_bytes()


def by_64tass(text, folder):
    (folder / "demux.tas").write_text(text)
    (folder / "game.tas").write_text('* = $2000\n.include "demux.tas"\n')
    tool(
        folder, "64tass", "-q", "-a", "-Wall", "-Wno-implied-reg", "-b", "-o", "out.bin", "game.tas"
    )
    return (folder / "out.bin").read_bytes()


def by_stand_in_for_kickassembler(text, folder):
    """KickAssembler is not in Debian. But for these three spellings, ca65 reads the same text."""
    return by_ca65(text.replace("//", ";").replace(".label ", "").replace(".fill", ".res"), folder)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize(
    ("syntax", "build"),
    [
        ("acme", by_acme),
        ("ca65", by_ca65),
        ("64tass", by_64tass),
        ("kickassembler", by_stand_in_for_kickassembler),
    ],
)
def test_every_assembler_gives_the_same_bytes(syntax, build, options, tmp_path):
    expected = ours(export_reader(**options).text).data
    assert build(export_reader(syntax, **options).text, tmp_path) == expected


def test_those_are_the_bytes_of_the_sources():
    core = ours(export_reader().text).data
    assert len(core) == 510 and core == ours('!source "demux.asm"').data
    parts = '!source "demux.asm"\n!source "reader/pressed.asm"\n!source "reader/petscii.asm"'
    assert ours(export_reader(helpers=["petscii"]).text).data == ours(parts).data


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_the_comments_and_the_licence_come_along(syntax):
    text = export_reader(syntax).text.replace("//", ";")
    comments = re.findall(r";.*", roms.path("demux").read_text())
    left_out = [comment[:11] for comment in comments if comment not in text]
    assert left_out == ["; Included,", "; The run t", "; memory: p"]
    licence = (Path(__file__).parents[3] / "LICENSE").read_text()
    assert re.search("Copyright.*", licence)[0] in text and "MIT" in text
    assert ("has not been run" in text) == (syntax == "kickassembler")


def test_in_a_segment_the_variables_take_no_room_in_the_file(tmp_path):
    text = export_reader("ca65", variables="BSS", helpers=["petscii"]).text
    built = by_ca65(text, tmp_path)  # the linker puts BSS straight after the code
    apart = export_reader(variables=0x2000 + len(built), helpers=["petscii"])
    assert built == ours(apart.text).data


def rom_set(code, folder):
    """A KERNAL that holds only this code, and a loop for every vector."""
    (folder / "kernal").write_bytes(code.ljust(0x1FF7, b"\0") + b"\x4c" + b"\xf7\xff" * 4)
    return folder


def test_from_rom_and_dirty_ram_it_gives_the_same_answers_in_the_same_cycles(tmp_path):
    program = ours(export_reader(variables=0x0340).text, origin=0xE000)
    assert len(program.data) == 510 - 35
    usual = C64("fast")
    usual.load(roms.build("demux"))

    in_rom = C64("fast", roms=rom_set(program.data, tmp_path))
    generator = random.Random(1)
    in_rom.poke_bytes(0x0340, b"\xff" * 35)  # among much else, "the results are clear already"
    in_rom.call(program.symbols["demux_clear_results"])
    under_rom = in_rom.peek_bytes(0xE000, 0x2000, "ram")
    some = generator.sample(list(states.every_state(3, 1)), 200)
    for held in [(0, 0, 0), *some]:
        for c64 in (usual, in_rom):
            c64.set_input(*held)
        took = usual.call("demux_poll", a=3).cycles
        assert in_rom.call(0xE000, a=3).cycles == took
        answer = in_rom.peek_bytes(program.symbols["demux_joy1"], 20)
        assert answer == usual.peek_bytes("demux_joy1", 20)
    assert in_rom.peek_bytes(0xE000, 0x2000, "ram") == under_rom


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"syntax": "dasm"}, "choose from acme, ca65"),
        ({"helpers": ["repeat"]}, "choose from pressed, petscii"),
        ({"variables": 0xFB}, "cannot start at"),
        ({"variables": 0xCFDE}, "cannot start at"),
        ({"variables": 0xFFDD, "helpers": ["pressed"]}, "the 55 bytes"),
        ({"variables": "BSS"}, "need an address"),
        ({"syntax": "ca65", "variables": "ZEROPAGE"}, "try BSS"),
        ({"syntax": "ca65", "variables": "MY RAM"}, "try BSS"),
        ({"syntax": "c", "variables": 0x0340}, "are in BSS"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        export_reader(**options)


def test_the_variables_address_may_be_a_numpy_integer_but_not_a_fraction():
    assert export_reader(variables=np.uint16(0xFF00)) == export_reader(variables=0xFF00)
    with pytest.raises(InputError, match="must lie within"):
        export_reader(variables=np.uint16(0xFFFF))
    with pytest.raises(InputError, match="`variables` must be"):
        export_reader(variables=49152.0)
