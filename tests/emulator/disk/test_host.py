"""What reaches the host: nothing unless asked, and then only inside the folder."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emulator import C64
from emulator.media.disk.disk import Disk
from emulator.media.disk.entry import Kind
from emulator.media.disk.errors import DiskError, NotModelledError
from emulator.media.disk.folder import MAX_FILE_BYTES
from emulator.media.disk.names import to_petscii, to_text
from matchbox64_common.files import FileError
from tests.emulator.disk.bus import Dos
from tests.emulator.disk.test_images import seeded


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "outside").write_bytes(b"outside")
    (tmp_path / "disk").mkdir()
    for name in "Game.PRG", "a-driver.tgi", "score.seq", ".hidden":
        (tmp_path / "disk" / name).write_bytes(name.encode())
    return tmp_path / "disk"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_a_file_opens_with_or_without_its_suffix(folder):
    dos = Dos(folder)
    assert list(dos.disk) == ["Game", "a-driver.tgi", "score"]
    assert dos.get(b"GAME", 0) == dos.get(b"GAME.PRG", 0) == dos.get(b"*", 0) == b"Game.PRG"
    assert dos.get(b"A-DRIVER.TGI,S") == dos.get(b"A-DRIVER.TGI", 0) == b"a-driver.tgi"
    assert dos.get(b".HIDDEN") == 62


def test_a_pc64_archive_is_the_file_inside_it(folder):
    header = b"C64File\0" + b"HIGH SCORES".ljust(18, b"\0")
    (folder / "hghscrs.S00").write_bytes(header + b"100")
    dos = Dos(folder, write=True)
    assert (dos.get(b"HIGH SCORES,S"), dos.get(b"HIGH SCORES,P")) == (b"100", 64)
    assert dos.put(b"@:HIGH SCORES,S,W", b"200") == 0
    assert (folder / "hghscrs.S00").read_bytes() == header + b"200"


def change(dos):
    dos.put(b"NEW", b"new", channel=1)
    dos.put(b"@:SCORE,S,W", b"200")
    dos.command(b"R:PLAY=GAME")
    dos.command(b"S:A*")
    assert dict(dos.disk) == {"new": b"new", "play": b"Game.PRG", "score": b"200"}


def test_writes_stay_in_memory_unless_asked_for(folder, tmp_path):
    Disk.open(folder).save(tmp_path / "disk.d64")
    before = contents(folder), contents(tmp_path)
    change(Dos(folder))
    image = Dos(tmp_path / "disk.d64")
    image.put(b"NEW,S,W", b"new")
    assert (contents(folder), contents(tmp_path)) == before


def test_writes_reach_a_folder_or_an_image_when_asked(folder, tmp_path):
    Disk.blank().save(tmp_path / "disk.d64")
    Dos(tmp_path / "disk.d64", write=True).put(b"NEW,S,W", b"new")
    assert dict(Disk.open(tmp_path / "disk.d64")) == {"new": b"new"}
    change(Dos(folder, write=True))
    assert contents(folder) == {
        **{"new.prg": b"new", "play.prg": b"Game.PRG", "score.seq": b"200", ".hidden": b".hidden"},
        **{"score.kept-1.seq": b"score.seq", "a-driver.kept-1.tgi": b"a-driver.tgi"},
    }
    assert list(Disk.open(folder)) == ["new", "play", "score"]


def test_a_write_that_fails_leaves_the_old_file_whole(folder, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    dos, before = Dos(folder, write=True), contents(folder)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match="no space"):
        dos.command(b"R:PLAY=GAME")
    assert (contents(folder), dos.disk["play"]) == (before, b"Game.PRG")


def test_what_someone_else_has_changed_is_not_written_over(folder):
    dos = Dos(folder, write=True)
    (folder / "score.seq").write_bytes(b"edited")
    with pytest.raises(DiskError, match="has changed since the disk was inserted"):
        dos.put(b"@:SCORE,S,W", b"200")
    assert ((folder / "score.seq").read_bytes(), dos.disk["score"]) == (b"edited", b"200")


@pytest.mark.parametrize("name", [b"../OUTSIDE", b"..\\OUTSIDE", b"..", b"/X", b"A/../../X", b"\0"])
def test_no_name_leads_out_of_the_folder(folder, name):
    dos, before = Dos(folder, write=True), contents(folder)
    assert dos.get(name) == 62
    assert (dos.put(b"@:" + name + b",S,W", b"mine"), Dos(folder).get(name)) == (0, b"mine")
    assert contents(folder.parent) == {"outside": b"outside"}
    assert len(contents(folder)) == len(before) + 1


@pytest.mark.parametrize("name", [b"CON", b"NUL", b"\xc1\xd5\xd8", b"COM1", b"PRN .X", b"CONIN$"])
def test_no_name_becomes_one_of_the_devices_of_windows(folder, name):
    before = set(folder.iterdir())
    assert Dos(folder, write=True).put(name + b",S,W", b"mine") == 0
    [made] = set(folder.iterdir()) - before
    assert made.name.startswith("%") and Dos(folder).get(name) == b"mine"


def test_a_name_that_only_begins_like_a_device_is_spelt_plainly(folder):
    Dos(folder, write=True).put(b"CONFIG,S,W", b"mine")
    assert (folder / "config.seq").read_bytes() == b"mine"


@seeded
@given(st.binary(min_size=1, max_size=16))
def test_every_name_has_a_plain_spelling_of_its_own(name):
    text = to_text(name)
    assert to_petscii(text) == name
    assert text.isprintable() and not text.startswith(".") and not set(text) & set("/\\:")


def test_links_are_never_followed(folder):
    (folder / "link.seq").symlink_to(folder.parent / "outside")
    (folder / "up").symlink_to(folder.parent)
    dos = Dos(folder, write=True)
    with pytest.raises(NotModelledError, match=r"link\.seq, which is left off the disk"):
        dos.get(b"LINK")
    assert (dos.get(b"UP/OUTSIDE"), dos.put(b"@:LINK,S,W", b"x")) == (62, 63)
    assert dos.command(b"S:*") == "01, FILES SCRATCHED,03,00"
    (folder / "late.seq").symlink_to(folder.parent / "made")
    with pytest.raises(DiskError, match="left alone"):
        dos.put(b"LATE,S,W", b"x")
    assert contents(folder.parent) == {"outside": b"outside"}


def test_what_is_too_large_says_so(folder):
    (folder / "film").write_bytes(bytes(MAX_FILE_BYTES + 1))
    with pytest.raises(NotModelledError, match="larger than 1,048,576 bytes"):
        Dos(folder).get(b"FILM")
    for index in range(9):
        (folder / f"part{index}").write_bytes(bytes(MAX_FILE_BYTES))
    with pytest.raises(DiskError, match="too large for a disk"):
        Disk.open(folder)


@pytest.mark.parametrize(
    "names", [("score.prg", "score.seq"), ("level-data-part-01.prg", "level-data-part-02.prg")]
)
def test_no_file_is_lost_to_its_namesake_on_an_image(tmp_path, names):
    for name in names:
        (tmp_path / name).write_bytes(b"data")
    with pytest.raises(DiskError, match="two files would be named"):
        Disk.open(tmp_path).save(tmp_path / "disk.d64")
    assert not (tmp_path / "disk.d64").exists()


def test_another_kind_of_image_keeps_every_name_or_is_refused(tmp_path):
    disk = Disk.blank()
    disk.volume.write(b"\xc7AME", Kind.PRG, b"shifted")
    disk.put("game", b"plain")
    disk.save(tmp_path / "disk.d81")
    assert dict(Disk.open(tmp_path / "disk.d81")) == {"Game": b"shifted", "game": b"plain"}
    disk.volume.write(b"RECORDS", Kind.CBM, b"one")
    with pytest.raises(DiskError, match="partition"):
        disk.save(tmp_path / "disk.d71")


def test_a_second_path_is_no_leave_to_write(folder):
    with pytest.raises(DiskError, match="True or False"):
        C64().insert(folder, "side2.d64")
