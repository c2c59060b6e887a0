import shutil

import pytest

from asm import assemble
from emulator import C64
from emulator.input.typist import type_text
from emulator.media.rom_files import rom_images
from matchbox64_common.errors import InputError
from tests.emulator.machines import on_both_cpus
from tests.support import needs


def test_a_basic_programs_end_pointers_are_set(tmp_path):
    (tmp_path / "ten.prg").write_bytes(b"\x01\x08" + bytes(range(10)))
    c64 = C64()
    c64.load(tmp_path / "ten.prg")
    assert c64.peek_bytes(0x0801, 10) == bytes(range(10))
    assert [c64.peek_word(pointer) for pointer in (0x2D, 0x2F, 0x31, 0xAE)] == [0x080B] * 4
    c64.load(assemble("*=$c000\n rts"))
    assert c64.peek_word(0x2D) == 0x080B


def test_start_follows_the_sys_line():
    c64 = C64()
    with pytest.raises(InputError, match="nothing to start"):
        c64.start()
    c64.load(assemble('*=$0801\n!word end, 10\n!text $9e, "2064", 0\nend !word 0\n*=2064\n rts'))
    c64.start()
    assert c64.registers.pc == 2064


def test_sources_prgs_and_raw_files_bring_their_labels(tmp_path):
    (tmp_path / "a.asm").write_text("*=$2000\none lda #1\n rts\n")
    (tmp_path / "b.prg").write_bytes(b"\x00\x30\xa9\x02\x60")
    (tmp_path / "b.lbl").write_text("al C:3000 .two\n")
    (tmp_path / "c.bin").write_bytes(b"\xa9\x03\x60")
    c64 = C64()
    c64.load(str(tmp_path / "a.asm"))
    c64.load(tmp_path / "b.prg", labels=tmp_path / "b.lbl")
    c64.load(tmp_path / "c.bin", address=0x4000)
    assert [c64.call(where).a for where in ("one", "two", 0x4000)] == [1, 2, 3]
    assert dict(c64.symbols) == {"one": 0x2000, "two": 0x3000}
    assert [str(c64.locate(at)) for at in (0x2001, 0x3002, 0x4000)] == [
        "$2001 one+1 (a.asm:2)",
        "$3002 two+2",
        "$4000",
    ]


def test_a_later_program_wins_and_gaps_are_left_alone():
    c64, first = C64(), assemble("*=$2000\nmain lda #1\n rts")
    c64.load(first)
    c64.load(assemble("*=$1000\nmain lda #2\n rts\n*=$3000\n rts"))
    assert (c64.call("main").a, c64.call(0x2000).a) == (2, 1)
    c64.load(first)
    assert (c64.call("main").a, len(c64.programs)) == (1, 2)
    c64.load(assemble("*=$2000\nmain lda #3\n nop\n rts"))
    assert (c64.call("main").a, len(c64.programs)) == (3, 2)


@on_both_cpus
def test_open_roms_boot_and_run_a_typed_line(cpu):
    c64 = C64(cpu, roms=needs.open_roms())
    assert "READY." in c64.screen.text
    type_text(c64, 'PRINT "HI"\n')
    c64.run(frames=3)
    assert "HI" in c64.screen.text.splitlines()


def test_open_roms_find_how_much_ram_is_fitted():
    c64 = C64("fast", roms=needs.open_roms(), ram="16K")
    assert "READY." in c64.screen.text
    assert c64.run(frames=5).reason == "limit"


def test_a_folder_may_hold_just_some_roms_under_longer_names(tmp_path):
    shutil.copy(needs.open_roms() / "chargen", tmp_path / "Characters.901225-01.bin")
    c64 = C64(roms=tmp_path)
    assert c64.peek_bytes(0xD000, 0x1000, "rom") == (needs.open_roms() / "chargen").read_bytes()
    assert c64.locate(c64.registers.pc).label == "kernal_idle"


VICES_ROMS = """
    kernal-901227-03.bin basic-901226-01.bin chargen-901225-01.bin chargen-906143-02.bin
    kernal-251104-04.bin kernal-390852-01.bin kernal-901227-01.bin kernal-901227-02.bin
    kernal-901246-01.bin kernal-906145-02.bin
"""


@pytest.mark.parametrize("folder", ["", "C64"])
@pytest.mark.parametrize(
    "names",
    [
        VICES_ROMS,
        "kernal basic chargen sxkernal jpkernal kernal-901227-03.bin",
        "KERNEL.ROM BASIC.ROM CHAR.ROM",
        "c64_kernal.bin c64_basic.bin c64_chars.bin",
        "901227-03.u4 901226-01.u3 901225-01.u5 901227-02.u4",
    ],
    ids=range(5),
)
def test_the_first_three_names_are_the_ones_chosen(tmp_path, folder, names):
    (tmp_path / folder).mkdir(exist_ok=True)
    images = []
    for number, name in enumerate(names.split()):
        images.append(bytes([number]) * (4096 if number == 2 or "chargen" in name else 8192))
        (tmp_path / folder / name).write_bytes(images[-1])
    assert rom_images(tmp_path) == images[:3]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no ROMs in"),
        ({"kernal": bytes(100)}, "100 bytes, not 8,192"),
        ({"basic": bytes(9000)}, "larger than"),
        ({"kernal": bytes(8192)}, "do not start"),
        ({"chargen": bytes(4096), "os.rom": bytes(8192)}, "which file .* is the kernal.*os.rom"),
        ({"kernal-a": bytes(8192), "kernal-bb": b"1" * 8192}, "kernal-a, kernal-bb; name it"),
    ],
)
def test_bad_roms_are_refused(tmp_path, files, message):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        C64(roms=tmp_path)
    with pytest.raises(InputError, match="not a folder"):
        C64(roms=tmp_path / "absent")


def test_code_that_lies_across_the_vectors_starts_at_its_first_instruction():
    c64 = C64()
    c64.load(assemble("* = $0200\nsei\n!fill $0325 - *, $ea\njsr sub\nrts\nsub rts"))
    c64.start()
    assert c64.registers.pc == 0x0200
