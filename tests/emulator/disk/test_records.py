"""Relative files, as a program finds them on the serial bus and as c1541 finds them on the disk."""

import random

import pytest

from emulator.media.disk.disk import Disk
from emulator.media.disk.drive import Drive
from tests.emulator.disk.bus import Dos
from tests.emulator.disk.test_images import c1541

IMAGES = [".d64", ".d71", ".d81"]


@pytest.fixture(params=[*IMAGES, "folder"])
def dos(request, tmp_path):
    return Dos(tmp_path if request.param == "folder" else Disk.blank("test", request.param))


def seek(dos, record, place=1, end=b"\r"):
    """The status code."""
    dos.write(15, b"P\x62" + record.to_bytes(2, "little") + bytes([place]) + end)
    return int(dos.status()[:2])


def test_records_are_written_and_read_in_any_order(dos):
    dos.open(2, b"0:BOOK,L,\x14")
    assert [seek(dos, 12), seek(dos, 13), seek(dos, 30)] == [0, 50, 50]
    dos.write(2, b"THIRTY\r")
    dos.write(2, b"NEXT")
    assert seek(dos, 2) == 0
    dos.write(2, b"A\0LONG RECORD")
    assert seek(dos, 2, 4) == 0
    dos.write(2, b"I")
    dos.close(2)

    dos.open(2, b"BOOK")
    assert [dos.read(2) for _ in range(3)] == [b"\xff", b"A\0LI", b"\xff"]
    assert (seek(dos, 30, 3), dos.read(2), dos.read(2)) == (0, b"IRTY\r", b"NEXT")
    assert [seek(dos, 38), seek(dos, 39)] == [0, 50]
    assert (dos.read(2), dos.status()) == (b"\r", "50,RECORD NOT PRESENT,00,00")
    assert dos.listing()[1].endswith("REL")
    assert dos.disk["book"][20:40] == b"A\0LI".ljust(20, b"\0")


@pytest.mark.parametrize("size", [1, *b"\r,:=*", 254])
def test_any_byte_is_a_size_or_a_place(dos, size):
    dos.open(2, b"BOOK,L," + bytes([size]))
    seek(dos, 13, size, end=b"")
    dos.write(2, b"Z")
    dos.close(2)
    assert dos.disk["book"][13 * size - 1] == ord("Z")


def test_each_mistake_has_its_number(dos):
    dos.put(b"PLAIN,S,W", b"text")
    assert seek(dos, 1) == 70
    dos.open(2, b"PLAIN")
    assert seek(dos, 1) == 64
    dos.open(2, b"BOOK,L,\x64")
    assert seek(dos, 1, 101) == 51
    dos.write(2, b"X" * 101)
    assert dos.status() == "51,OVERFLOW IN RECORD,00,00"
    seek(dos, 60_000)
    dos.write(2, b"FAR")
    assert dos.status() == "52,FILE TOO LARGE,00,00"
    dos.close(2)
    assert dos.disk["book"] == b"X" * 100 + b"\xff" + bytes(99)
    names = b"BOOK,L,\5", b"BOOK,S", b"PLAIN,L,\5", b"ABSENT,L", b"BOOK,S,W"
    assert [dos.get(name) for name in names] == [50, 64, 64, 62, 63]


def test_a_copy_a_new_name_and_a_snapshot_keep_the_records(dos):
    dos.open(2, b"BOOK,L,\x0a")
    dos.write(2, b"ONE")
    dos.drive = Drive.restored(dos.drive.save())
    dos.write(2, b"TWO")
    dos.close(2)
    assert {dos.command(each)[:2] for each in (b"C:COPY=BOOK", b"R:NEW=BOOK")} == {"00"}
    for name in b"COPY", b"NEW":
        dos.open(2, name)
        assert (seek(dos, 2), dos.read(2)) == (0, b"TWO")


def test_in_a_folder_it_is_a_pc64_archive(tmp_path):
    Dos(tmp_path, write=True).put(b"BOOK,L,\x7f", b"ONE")
    header = b"C64File\0BOOK".ljust(25, b"\0") + b"\x7f"
    records = b"ONE".ljust(127, b"\0") + b"\xff".ljust(127, b"\0")
    assert [each.name for each in tmp_path.iterdir()] == ["book.r00"]
    assert (tmp_path / "book.r00").read_bytes() == header + records
    Disk.open(tmp_path).save(tmp_path / "disk.d64")
    assert Dos(tmp_path / "disk.d64").get(b"BOOK,L,\x7f") == b"ONE"


@pytest.mark.parametrize(("suffix", "count"), [(".d64", 1000), (".d71", 2700), (".d81", 3300)])
def test_c1541_and_we_read_each_others_records(tmp_path, suffix, count):
    """It goes by the side sectors, of which these need several, or on a .d81 two groups."""
    records = random.Random(suffix).randbytes(count * 64).replace(b"\0", b"\1")
    (tmp_path / "records").write_bytes(records)
    name = f"disk{suffix}"
    c1541(tmp_path, "-format", "test,01", suffix[1:], name, "-write", "records", "book,l,64")
    dos = Dos(tmp_path / name, write=True)
    dos.open(2, b"BOOK")
    assert (seek(dos, count), dos.read(2)) == (0, records[-64:])
    dos.write(2, b"N" * 64)
    dos.close(2)
    before = dos.listing()
    c1541(tmp_path, name, "-validate", "-read", "book,l,@", "back")  # @ is 64
    assert (tmp_path / "back").read_bytes().startswith(records + b"N" * 64)
    assert Dos(tmp_path / name).listing() == before


def test_a_record_is_kept_though_the_file_is_never_closed(dos):
    """As by VICE's virtual drive, even through a reset."""
    dos.open(2, b"BOOK,L,\x64")
    seek(dos, 20)
    dos.write(2, b"BBBB")
    assert dos.disk["book"][1900:] == b"BBBB".ljust(100, b"\0")
    seek(dos, 1)
    dos.write(2, b"AAAA")
    dos.command(b"UJ")
    assert dos.get(b"BOOK") == b"AAAA"


@pytest.mark.parametrize("name", ["", "disk.d64"])
def test_each_record_reaches_the_host_at_once(tmp_path, name):
    Disk.blank().save(tmp_path / "disk.d64")
    dos = Dos(tmp_path / name, write=True)
    dos.open(2, b"BOOK,L,\x64")
    dos.write(2, b"AAAA")
    assert Dos(tmp_path / name).get(b"BOOK") == b"AAAA"
