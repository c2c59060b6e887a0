"""The DOS, as a program finds it on the serial bus."""

import pytest

from emulator.media.disk.disk import Disk
from emulator.media.disk.drive import Drive
from emulator.media.disk.errors import NotModelledError
from tests.emulator.disk.bus import Dos

OK = "00, OK,00,00"


@pytest.fixture(params=[".d64", ".d71", ".d81", "folder"])
def dos(request, tmp_path):
    return Dos(tmp_path if request.param == "folder" else Disk.blank("test", request.param))


def test_the_drive_names_itself_once_and_again_after_a_reset():
    dos = Dos()
    assert [dos.status(), dos.status()] == ["73,CBM DOS V2.6 1541,00,00", OK]
    assert [dos.command(b"I0"), dos.command(b"UI-"), dos.command(b"UJ")[:2]] == [OK, OK, "73"]


@pytest.mark.parametrize("size", [1, 253, 254, 255, 508, 5000])
def test_a_file_reads_back(dos, size):
    data = bytes(index * 7 % 256 for index in range(size))
    assert dos.put(b"0:DATA,S,W", data) == 0
    assert dos.get(b"DATA,SEQ,READ") == dos.get(b":DATA") == dos.disk["data"] == data


def test_load_and_save_mean_programs(dos):
    dos.put(b"NOTES,S,W", b"words")
    dos.put(b"MINE,U,W", b"user")
    dos.put(b"GAME", b"\x01\x08code", channel=1)
    assert dos.get(b"*", 0) == dos.get(b"G?M*", 0) == dos.get(b"GAME,P,R") == b"\x01\x08code"
    assert [dos.get(b"NOTES", 0), dos.get(b"MINE,S"), dos.get(b"MINE,U")] == [64, 64, b"user"]


def test_a_file_is_replaced_only_when_that_is_asked_for(dos):
    dos.put(b"SCORE,S,W", b"old")
    assert (dos.put(b"SCORE,S,W", b"new"), dos.get(b"SCORE")) == (63, b"old")
    assert (dos.put(b"@0:SCORE,S,W", b"new"), dos.get(b"SCORE")) == (0, b"new")
    assert (dos.put(b"SCORE,A", b"er"), dict(dos.disk)) == (0, {"score": b"newer"})


def test_a_new_file_cannot_be_read_until_it_is_closed(dos):
    dos.open(3, b"SCORE,S,W")
    dos.write(3, b"new")
    assert [dos.get(b"SCORE"), dos.get(b"SC*"), dos.get(b"OTHER")] == [60, 60, 62]
    dos.close(3)
    assert dos.get(b"SCORE") == b"new"


def test_a_long_name_is_cut_to_sixteen(dos):
    dos.put(b"ABCDEFGHIJKLMNOPQRS,S,W", b"1")
    assert dos.get(b"ABCDEFGHIJKLMNOP") == dos.get(b"ABCDEFGHIJKLMNOPQRS") == b"1"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (b"NONE", 62),
        (b"NONE,A", 62),
        (b"A*,S,W", 33),
        (b"0:,S,W", 34),
        (b"1:A", 74),
        (b"0:", 62),
        (b"A" * 99, 32),
    ],
)
def test_an_open_that_fails_says_why(dos, name, code):
    assert (dos.get(name), dict(dos.disk)) == (code, {})


def test_a_file_reaches_the_disk_when_it_or_the_status_channel_is_closed(dos):
    dos.open(2, b"ONE,S,W")
    dos.open(3, b"TWO,S,W")
    dos.write(2, b"1")
    assert (dos.put(b"ONE,S,W", b"again", channel=4), dict(dos.disk)) == (60, {})
    dos.close(15)
    assert dict(dos.disk) == {"one": b"1", "two": b"\r"}


def test_scratch_rename_and_copy(dos):
    free = dos.listing()[-1]
    for name in b"AA", b"AB", b"B":
        dos.put(name + b",S,W", name)
    assert dos.command(b"COPY0:C=AA,0:B") == dos.command(b"R0:D=B") == OK
    assert dos.command(b"R:C=D") == "63,FILE EXISTS,00,00"
    assert dos.command(b"R:E=B") == "62,FILE NOT FOUND,00,00"
    assert dos.command(b"S0:A*") == "01, FILES SCRATCHED,02,00"
    assert dict(dos.disk) == {"c": b"AAB", "d": b"B"}
    assert dos.command(b"SCRATCH:C,D,E") == "01, FILES SCRATCHED,02,00"
    assert dos.listing()[1:] == [free]
    assert [dos.command(text)[:2] for text in (b"X", b"S", b"R:A", b"R:A=*")] == [
        *("31", "34", "30", "30")
    ]


def test_names_and_wildcards_are_read_as_a_1541_and_vices_virtual_drive_read_them(dos):
    for name in b"BA,P,W", b"BB,S,W", b"BC,S,W", b"@BA,S,W":
        assert dos.put(name, name[:2]) == 0
    assert (dos.put(b"@:BB*,S,W", b"new"), dos.get(b"B*=S"), dos.get(b"$1", 0)) == (0, b"new", 74)
    assert dos.command(b"S:B?=S") == "01, FILES SCRATCHED,02,00"
    assert dict(dos.disk) == {"ba": b"BA", "@ba": b"@B"}
    assert dos.command(b"M-R\xc6\xe5\2") == "\0\0"


def test_the_directory_is_a_basic_program():
    dos = Dos(Disk.blank("my disk"))
    dos.put(b"GAME", bytes(3000), channel=1)
    dos.put(b"SCORE,S,W", b"1")
    assert dos.listing() == [
        '0 \x12"MY DISK         " 64 2A',
        '12   "GAME"             PRG',
        '1    "SCORE"            SEQ',
        "651 BLOCKS FREE.",
    ]
    assert len(dos.get(b"$0", 0)) == 4 * 32
    assert dos.listing(b"$:S*")[1:-1] == dos.listing(b"$0:*=S")[1:-1] == dos.listing()[2:3]
    assert dos.get(b"$")[0x8E:][:7] == b"MY DISK"  # on another channel, the sectors themselves


def test_a_full_disk_keeps_the_old_file():
    dos = Dos()
    dos.put(b"BIG,S,W", b"1" * 254 * 664)
    assert dos.listing()[-1] == "0 BLOCKS FREE."
    assert dos.put(b"MORE,S,W", b"2") == dos.put(b"BIG,A", b"2") == 72
    assert dict(dos.disk) == {"big": b"1" * 254 * 664}


def test_the_directory_holds_144_files():
    dos = Dos()
    assert [dos.put(b"F%d,S,W" % index, b"x") for index in range(145)] == [0] * 144 + [72]


def test_new_empties_the_disk():
    dos = Dos()
    dos.put(b"A,S,W", b"x")
    assert dos.command(b"N0:FRESH,AB") == OK
    assert dos.listing() == ['0 \x12"FRESH           " AB 2A', "664 BLOCKS FREE."]


def test_blocks_are_read_written_and_allocated():
    dos = Dos(Disk.blank("name"))
    dos.open(5, b"#")
    assert dos.command(b"U1:5 0 18 0") == dos.command(b"B-P 5 144") == OK
    assert dos.read(5, 4) == b"NAME"
    dos.command(b"B-P:5,0")
    dos.write(5, bytes(range(256)))
    assert dos.command(b"U2 5,0,1,2") == dos.command(b"UA 5 0 1 2") == OK
    assert dos.read(5) == dos.disk.volume.data[512:768] == bytes(range(256))
    dos.command(b"B-P 5 1")
    dos.write(5, b"abc")
    assert dos.command(b"B-W 5 0 1 3") == dos.command(b"B-R 5 0 1 3") == OK
    assert dos.read(5) == b"abc"
    assert [dos.command(b"B-A 0 1 2"), dos.command(b"B-A 0 1 2")] == [OK, "65,NO BLOCK,01,03"]
    assert dos.listing()[-1] == "663 BLOCKS FREE."
    assert (dos.command(b"V"), dos.listing()[-1]) == (OK, "664 BLOCKS FREE.")
    assert dos.command(b"U1 5 0 36 0") == "66,ILLEGAL TRACK OR SECTOR,36,00"
    assert dos.command(b"U1 6 0 1 0") == "70,NO CHANNEL,00,00"
    assert dos.command(b"U1 5 1 1 0") == "74,DRIVE NOT READY,00,00"
    assert (dos.command(b"U1 5 0 18"), dos.read(5, 2)) == (OK, bytes([18, 1]))


@pytest.mark.parametrize("command", [b"M-W\0\5\1\x60", b"M-E\0\5", b"U3", b"UC", b"B-E 2 0 1 0"])
def test_drive_code_is_not_modelled(command):
    with pytest.raises(NotModelledError, match="fast loader"):
        Dos().command(command)


def test_nor_are_partitions_or_the_sectors_of_a_folder(tmp_path):
    with pytest.raises(NotModelledError, match="partitions"):
        Dos().command(b"/0:PART")
    for command in b"U1 2 0 18 0", b"N:GONE,01":
        with pytest.raises(NotModelledError, match="insert a disk image"):
            Dos(tmp_path).command(command)


def test_a_saved_drive_goes_on_in_the_middle_of_its_files(dos):
    dos.put(b"OLD,S,W", b"abcdef")
    dos.open(2, b"OLD")
    dos.open(3, b"NEW,S,W")
    dos.write(3, dos.read(2, 2))
    saved = dos.drive.save()
    for _ in range(2):
        dos.drive = Drive.restored(saved)
        assert list(dos.disk) == ["old"]
        dos.write(3, dos.read(2).upper())
        dos.close(3)
        assert dos.disk["new"] == b"abCDEF"
