"""What a snapshot's file leaves out, and how that is found again."""

import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from emulator import C64, Snapshot
from emulator.errors import SnapshotError
from emulator.harness.snapshot import _FILE, _packed, _unpacked
from emulator.media.disk.errors import DiskError
from tests.emulator.disk.bus import Dos

FONT = bytes(range(256)) * 16
FILES = {"secrets.env": b"TOKEN=swordfish", "first.seq": b"one", "later.seq": b"two"}


def lay_out(folder):
    for name, data in {"roms/chargen": FONT, **{f"disk/{n}": d for n, d in FILES.items()}}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def dos_of(c64):
    dos = Dos()
    dos.drive = c64.drive
    return dos


def restored(saved, c64=None):
    c64 = c64 or C64()
    c64.restore(saved)
    return c64


@pytest.fixture
def home(tmp_path):
    lay_out(tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def used(home):
    c64 = C64(roms=home / "roms")
    c64.insert(home / "disk")
    assert (dos_of(c64).get(b"FIRST"), dos_of(c64).put(b"MADE,S,W", b"new")) == (b"one", 0)
    c64.snapshot().save(home / "saved.json")
    return c64


def test_the_file_holds_only_what_the_program_opened_or_wrote(used, home):
    text = (home / "saved.json").read_text()
    content = _unpacked(json.loads(text))
    assert content["drive"]["volume"]["files"] == {"first.seq": b"one", "made.seq": b"new"}
    assert FONT[:256] not in content["board"]["bus"]["rom"]
    assert "swordfish" not in repr(content) and str(home) not in repr(content)


def test_the_rest_is_found_beside_it_after_a_move(used, home):
    c64 = restored(home.rename(home.with_name("moved")) / "saved.json")
    assert (dict(c64.disk), c64.peek_bytes(0xD000, 4096, "rom")) == (dict(used.disk), FONT)


def test_what_has_changed_is_named_and_never_used(used, home, tmp_path):
    lay_out(tmp_path / "other")
    shutil.rmtree(home / "roms")
    (home / "disk/later.seq").write_bytes(b"edited")
    with pytest.raises(SnapshotError, match=r"chargen \(SHA-256"):
        restored(home / "saved.json")
    Snapshot.load(home / "saved.json").save(home / "again.json")
    c64 = restored(home / "again.json", C64(roms=tmp_path / "other/roms"))
    assert dos_of(c64).get(b"FIRST") == b"one"
    with pytest.raises(DiskError, match=r"does not hold later\.seq"):
        dos_of(c64).get(b"LATER")
    c64.insert(tmp_path / "other/disk")
    assert restored(home / "again.json", c64).disk["later"] == b"two"


def test_in_memory_and_in_a_pickle_it_is_whole(used, home):
    sent = pickle.dumps(used.snapshot())
    shutil.rmtree(home)
    c64 = restored(pickle.loads(sent))
    assert (dict(c64.disk), c64.peek_bytes(0xD000, 4096, "rom")) == (dict(used.disk), FONT)


def test_restoring_writes_nothing_to_the_host(used, home):
    c64 = C64()
    c64.insert(home / "disk", write=True)
    for saved in used.snapshot(), home / "saved.json":
        assert dos_of(restored(saved, c64)).get(b"MADE") == b"new"
    assert {path.name: path.read_bytes() for path in (home / "disk").iterdir()} == FILES


def test_an_older_file_opens_whole_and_is_saved_again_without_the_roms(used, home):
    whole = {"board": _packed(used.board.save()), "symbols": {}, "labels": {}, "model": "pal"}
    (home / "old.json").write_text(replace(_FILE, version=2).seal(whole))
    shutil.rmtree(home / "roms")
    c64 = restored(home / "old.json")
    assert c64.peek_bytes(0xD000, 4096, "rom") == FONT
    c64.snapshot().save(home / "new.json")
    content = _unpacked(json.loads((home / "new.json").read_text()))
    assert FONT[:256] not in content["board"]["bus"]["rom"]


def test_the_third_format_opens(home):
    sample = shutil.copy(Path(__file__).parent / "samples/snapshot-3.json", home)
    c64 = restored(sample)
    assert (c64.disk["made"], c64.disk["later"]) == (b"new", b"two")
    assert c64.peek_bytes(0xD000, 4096, "rom") == FONT


@pytest.mark.parametrize("place", ["old.json", "far/away/off/old.json"])
def test_an_older_file_is_saved_again_without_what_its_folder_still_has(used, home, place):
    """It does not say what was opened. Of anything else, it may hold the only copy."""
    drive = used.drive.save()
    drive["volume"] = {name: drive["volume"][name] for name in ("name", "files")}
    whole = {"board": _packed(used.board.save()), "symbols": {}, "labels": {}, "model": "pal"}
    (old := home / place).parent.mkdir(parents=True, exist_ok=True)
    old.write_text(replace(_FILE, version=2).seal(whole | {"drive": _packed(drive)}))
    (home / "disk/later.seq").unlink()
    c64 = C64()
    if old.parent != home:
        c64.insert(home / "disk")
    restored(old, c64).snapshot().save(home / "new.json")
    files = _unpacked(json.loads((home / "new.json").read_text()))["drive"]["volume"]["files"]
    assert files == {"later.seq": b"two", "made.seq": b"new"}
    assert dict(restored(home / "new.json", c64).disk) == dict(used.disk)
    shutil.rmtree(home / "disk")
    assert dict(restored(old).disk) == dict(used.disk)
