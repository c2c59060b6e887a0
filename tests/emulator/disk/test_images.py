"""Disk images: against c1541, damaged, and fuzzed."""

import random
import re
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator.errors import SnapshotError
from emulator.media.disk.disk import Disk
from emulator.media.disk.drive import Drive
from emulator.media.disk.errors import DiskError, NotModelledError
from emulator.media.disk.image import Image
from emulator.media.disk_formats import FORMATS
from matchbox64_common.errors import InputError
from tests.emulator.disk.bus import Dos
from tests.support import needs

D64 = FORMATS[0]
DIRECTORY, FIRST_BLOCK = D64.offset(18, 1), D64.offset(17, 0)
BLOCKS = {".d64": 664, ".d71": 1328, ".d81": 3160}

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)


def c1541(folder, *arguments):
    command = [needs.program("c1541"), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return done.stdout.decode("latin-1")


def some_files(suffix):
    """Enough for a second sector of directory, and to fill most of the disk."""
    chance = random.Random(suffix)
    sizes = [1, 253, 254, 255, 508, *chance.sample(range(2000), 6), (BLOCKS[suffix] - 80) * 254]
    return {f"file{index}": chance.randbytes(size) for index, size in enumerate(sizes)}


def sample():
    disk = Disk.blank()
    disk.put("game", b"\x01\x08" + bytes(600))
    disk.put("score", b"100", "seq")
    return bytearray(disk.volume.data)


def opened(tmp_path, data):
    (tmp_path / "disk.d64").write_bytes(data)
    return Disk.open(tmp_path / "disk.d64")


@pytest.mark.parametrize("suffix", BLOCKS)
def test_c1541_reads_our_images_and_finds_nothing_to_mend(tmp_path, suffix):
    disk, files, path = Disk.blank("ours", suffix), some_files(suffix), tmp_path / f"ours{suffix}"
    disk.put("gone", bytes(3000))
    for name, data in files.items():
        disk.put(name, b"to be replaced")
        disk.put(name, data)
    Dos(disk).command(b"S:GONE")
    disk.save(path)
    reads = [word for name in files for word in ("-read", name, name)]
    listed = c1541(tmp_path, path.name, *reads, "-validate", "-list")
    assert {name: (tmp_path / name).read_bytes() for name in files} == files
    assert f"{disk.volume.blocks_free()} blocks free" in listed
    assert path.read_bytes() == disk.volume.data


@pytest.mark.parametrize("suffix", BLOCKS)
def test_we_read_and_list_the_images_of_c1541(tmp_path, suffix):
    files = some_files(suffix)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    writes = [word for name in files for word in ("-write", name, name)]
    c1541(tmp_path, "-format", "theirs,xy", suffix[1:], f"disk{suffix}", *writes)
    dos = Dos(tmp_path / f"disk{suffix}")
    assert dict(dos.disk) == files
    listed = re.findall(r"^\d+ .*", c1541(tmp_path, f"disk{suffix}", "-list"), re.MULTILINE)
    ours = [line.replace("\x12", "").lower() for line in dos.listing()]
    assert ours == [line.rstrip() for line in listed]


@pytest.mark.parametrize(("link", "first"), [((17, 0), 1), ((0, 0), 2), ((99, 0), 2)])
def test_a_first_entry_of_no_blocks_is_run_if_it_holds_a_program(tmp_path, link, first):
    disk = Disk.blank()
    for number in 1, 2:
        disk.put(f"part {number}", bytes([0, 0xC0, number]))
    data = bytearray(disk.volume.data)
    data[DIRECTORY + 30], data[DIRECTORY + 3 : DIRECTORY + 5] = 0, link
    assert opened(tmp_path, data).first_program().data == bytes([first])


@pytest.mark.parametrize(("track", "size"), [(36, 179_200), (41, 200_960), (42, 205_312)])
def test_a_file_is_read_from_past_track_35(tmp_path, track, size):
    data = sample().ljust(size, b"\0")
    data[DIRECTORY + 3 : DIRECTORY + 5] = track, 16
    data[-256:-251] = b"\0\4far"
    with_errors = data + bytes(size // 256)
    assert opened(tmp_path, data)["game"] == opened(tmp_path, with_errors)["game"] == b"far"


@pytest.mark.parametrize(("suffix", "like"), [(".x64", ".d64"), (".g64", ".d64"), (".g71", ".d71")])
@pytest.mark.slow
def test_we_read_the_other_containers_of_c1541(tmp_path, suffix, like):
    files, path = some_files(like), tmp_path / f"disk{suffix}"
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    writes = [word for name in files for word in ("-write", name, name)]
    c1541(tmp_path, "-format", "theirs,xy", suffix[1:], path.name, *writes)
    assert dict(Disk.open(path)) == files
    with pytest.raises(DiskError, match="cannot be written to"):
        Dos(path, write=True)
    with pytest.raises(DiskError, match=r"use \.d64"):
        Disk.open(path).save(path)


def test_an_error_byte_fails_its_sector_and_is_kept(tmp_path):
    errors = bytearray(b"\1" * D64.blocks)
    errors[FIRST_BLOCK // 256] = 5
    dos = Dos(opened(tmp_path, sample() + errors))
    dos.open(0, b"GAME")
    assert dos.status() == "23,READ ERROR,17,00"
    assert (dos.put(b"NEW,S,W", b"x"), dos.get(b"SCORE")) == (0, b"100")
    assert dos.disk.volume.data.endswith(errors)
    with pytest.raises(DiskError, match=r'cannot read "game" on .*READ ERROR'):
        dos.disk.first_program()


@pytest.mark.parametrize(
    ("link", "cause"), [((17, 0), "loops back to track 17"), ((36, 0), "leads off the disk")]
)
def test_a_bad_link_fails_only_its_own_file(tmp_path, link, cause):
    data = sample()
    data[FIRST_BLOCK : FIRST_BLOCK + 2] = link
    dos = Dos(opened(tmp_path, data))
    assert (dos.get(b"GAME"), dos.put(b"NEW,S,W", b"x"), dos.get(b"SCORE")) == (66, 0, b"100")
    with pytest.raises(DiskError, match=f'"game" on .*disk.d64: it {cause}'):
        dos.disk.first_program()


@pytest.mark.parametrize("link", [(18, 1), (18, 19), (99, 0)])
def test_the_directory_ends_at_a_bad_link(tmp_path, link):
    data = sample()
    data[DIRECTORY : DIRECTORY + 2] = link
    dos = Dos(opened(tmp_path, data))
    assert [dos.put(b"F%d,S,W" % index, b"x") for index in range(8)] == [0] * 8
    assert (len(dos.disk), dos.disk["score"]) == (10, b"100")


@pytest.mark.parametrize("size", [0, D64.size - 1, D64.size + 1, 1 << 20])
def test_a_wrong_size_is_refused(tmp_path, size):
    with pytest.raises(InputError, match=f"it has {size:,} bytes|larger than the limit"):
        opened(tmp_path, bytes(size))


def test_a_map_that_calls_a_file_free_does_not_lose_it(tmp_path):
    data, header = sample(), slice(D64.offset(18, 0), DIRECTORY)
    data[header] = Disk.blank().volume.data[header]
    disk = opened(tmp_path, data)
    disk.put("new", b"\xff" * 9000)
    assert dict(disk) == {"game": b"\x01\x08" + bytes(600), "score": b"100", "new": b"\xff" * 9000}


def test_a_locked_file_is_not_scratched_but_may_be_replaced():
    data = sample()
    data[DIRECTORY + 2] |= 0x40
    dos = Dos(Disk(Image(bytes(data))))
    assert dos.listing()[1].endswith("PRG<")
    assert (dos.command(b"S:GAME")[-5:], dos.put(b"@:GAME", b"x", 1)) == ("00,00", 0)
    assert dos.disk["game"] == b"x"


WORDS = [
    *b"@ 0: : , = * ? $ # GAME SCORE NEW ,S ,P ,W ,A ,M ,L S: R: C: N: V UJ \xa0 \r / ..".split(
        b" "
    ),
    *(b"U1 2 0 ", b"U2 2 0 ", b"B-W 2 0 ", b"B-R 2 0 ", b"B-P 2 ", b"B-A 0 ", b"B-F 0 "),
    *(b"18 1", b"18 0", b"17 0", b"40 3", b"999 9"),
]
texts = st.lists(st.sampled_from(WORDS) | st.binary(max_size=2), max_size=5).map(b"".join)
traffic = st.lists(
    st.tuples(st.sampled_from([0x62, 0x6F, 0x6F, 0xE1, 0xE2, 0xF0, 0xF1, 0xF2, 0xF3]), texts),
    max_size=12,
)


def exercise(dos, messages):
    for secondary, text in messages:
        with suppress(NotModelledError):
            dos.tell(secondary, text)
        dos.read(secondary & 0x0F, 300)
    dos.close(15)
    with suppress(InputError):
        dict(dos.disk), dos.disk.first_program()
    assert Drive.restored(dos.drive.save()).save() == dos.drive.save()


@seeded
@given(st.sampled_from(FORMATS), st.integers(0, 1 << 32), traffic)
def test_a_damaged_image_is_served_whatever_is_sent(layout, seed, messages):
    disk, chance = Disk(Image.blank(layout, b"FUZZ", b"01")), random.Random(seed)
    disk.put("game", chance.randbytes(600))
    disk.put("score", b"100", "seq")
    data = bytearray(disk.volume.data + chance.randbytes(layout.blocks * (seed % 4 == 0)))
    track = layout.header[0]
    for _ in range(chance.randrange(12)):
        block = chance.choice([layout.header, layout.directory, (track, 1), (track - 1, 0)])
        at = layout.offset(*block) + chance.randrange(chance.choice([2, 6, 64, 256]))
        data[at] = chance.choice([0, 1, track, track - 1, 0x85, chance.randrange(256)])
    image = Image(bytes(data))
    dos = Dos(Disk(image))
    dos.open(2, b"#")
    exercise(dos, messages)
    assert len(image.data) == len(data)


@seeded
@given(st.lists(st.tuples(st.sampled_from("abcdefghijk"), st.integers(-9000, 60_000)), max_size=25))
def test_files_and_the_map_agree_with_a_dictionary(steps):
    disk, expected = Disk.blank(), {}
    for index, (name, size) in enumerate(steps):
        if size < 0:
            Dos(disk).command(b"S:" + name.upper().encode())
            expected.pop(name, None)
            continue
        wanted = expected | {name: bytes([index]) * size}
        if sum(max(1, -(-len(data) // 254)) for data in wanted.values()) <= 664:
            disk.put(name, wanted[name])
            expected = wanted
        else:
            with pytest.raises(DiskError, match="DISK FULL"):
                disk.put(name, wanted[name])
    before = disk.volume.data
    disk.volume.validate()
    assert (dict(disk), disk.volume.data) == (expected, before)


@seeded
@given(st.data(), traffic)
def test_a_damaged_state_is_refused_or_runs(data, messages):
    dos = Dos(Disk(Image(bytes(sample()))))
    for channel, name in (2, b"#"), (3, b"NEW,S,W"), (0, b"GAME"):
        dos.open(channel, name)
    saved = dos.drive.save()
    part = data.draw(st.sampled_from(range(6)))
    part = [saved, saved["volume"], saved["status"], *saved["channels"].values()][part]
    value = st.none() | st.integers(-1, 300) | st.binary(max_size=3) | st.just({})
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(value)
    with suppress(SnapshotError):
        dos.drive = Drive.restored(saved)
    exercise(dos, messages)
