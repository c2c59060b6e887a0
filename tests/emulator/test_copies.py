"""Pickles and copies of a machine, and what follows a restore in the middle of a frame."""

import copy
import pickle
import random

import pytest

from emulator import C64, Disk
from matchbox64 import C64UnderTest
from tests.emulator.cartridge.images import crt, rom, written
from tests.emulator.machines import CPUS
from tests.emulator.scoring import GAME, playing
from tests.emulator.vic import storms


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


each_way = pytest.mark.parametrize("duplicate", [copy.deepcopy, unpickled])


def future(c64, frames=2):
    pictures = [c64.frame().tobytes() for _ in range(frames)]
    return pictures, c64.peek_bytes(0, 0x10000, "ram"), c64.registers.values(), c64.cycles


@each_way
def test_a_copy_has_the_options_labels_and_held_input_and_then_goes_its_own_way(duplicate):
    c64 = playing(model="ntsc", strict=False)
    c64.press("A", "SHIFT_LOCK")
    c64.joystick(2, "fire")
    c64.note = ["mine"]
    twin = duplicate(c64)
    assert (twin.cpu, twin.model, twin.strict) == ("fast", "ntsc", False)
    assert duplicate(C64(ram="16K")).ram_size == 0x4000
    assert (twin.held_keys, twin.stick(2), twin.running) == (("A", "SHIFT_LOCK"), ("fire",), True)
    assert twin.locate("earn") == c64.locate("earn")
    assert twin.note == c64.note and twin.note is not c64.note
    assert future(twin) == future(c64)
    twin.poke("lives", 9)
    assert c64.peek("lives") == 3


@each_way
def test_a_copy_has_the_cartridge_and_the_disk_but_never_writes_to_the_host(duplicate, tmp_path):
    disk, path = Disk.blank(), tmp_path / "disk.d64"
    disk.put("notes", b"hello")
    disk.save(path)
    save = 'lda #1\nldx #<n\nldy #>n\njsr $ffbd\nldx #8\njsr $ffba\njsr $ffd8\nrts\nn !pet "x"'
    c64 = C64("fast")
    c64.load(written(tmp_path, crt([(0, 0x8000, rom(save))])))
    c64.insert(path, write=True)
    twin, before = duplicate(c64), path.read_bytes()
    twin.call(0x8009)
    assert (len(twin.disk), twin.disk["notes"], len(c64.disk)) == (2, b"hello", 1)
    assert path.read_bytes() == before


@each_way
def test_hooks_stay_behind_with_a_warning(duplicate):
    c64 = playing()
    hook = c64.breakpoint("tick", lambda: None)
    with pytest.warns(UserWarning, match="none of its hooks"):
        twin = duplicate(c64)
    twin.run(2)
    assert (twin.hooks, hook.hits, c64.hooks) == ((), 0, (hook,))
    twin.schedule(twin.cycles + 100, twin.release_all)
    with pytest.warns(UserWarning, match="scheduled actions"):
        duplicate(twin)


@each_way
def test_the_fixtures_machine_copies_as_itself(duplicate):
    c64 = C64UnderTest(coverage=True)
    c64.load(GAME)
    c64.start()
    duplicate(c64).wait_for("tick")


def check_restores(c64, moments, longest_gap, seed):
    """Into a new machine, into one with another past, and through a pickle."""
    gaps, used = random.Random(seed), playing(c64.cpu, model=c64.model, strict=c64.strict)
    undisturbed = copy.deepcopy(c64)
    for _ in range(moments):
        gap = gaps.randrange(1, longest_gap)
        c64.run(cycles=gap)
        undisturbed.run(cycles=gap)
        saved, twin = c64.snapshot(), unpickled(c64)
        wanted = future(c64, 1)
        used.restore(saved)
        assert future(used, 1) == wanted, saved
        assert future(twin, 1) == wanted, saved
        c64.restore(saved)
    assert future(c64) == future(undisturbed)


@pytest.mark.parametrize(("cpu", "model"), [("fast", "pal"), ("py65", "ntsc")])
def test_a_restore_at_any_cycle_gives_the_same_frames(cpu, model):
    check_restores(playing(cpu, model=model), 6 if cpu == "fast" else 1, 20_000, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["pal", "ntsc"])
@pytest.mark.parametrize("cpu", CPUS)
def test_and_at_many_more(cpu, model):
    check_restores(playing(cpu, model=model), 80 if cpu == "fast" else 10, 3_000, seed=2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sprites", "memory", "everything"])
@pytest.mark.parametrize("cpu", CPUS)
def test_a_restore_amid_random_writes_to_the_vic_changes_nothing_that_a_program_reads(cpu, kind):
    c64, other, gaps = C64(cpu), C64(cpu), random.Random(kind)
    c64.load(storms.storm(kind, 0))
    c64.start()
    c64.run(until="go")
    end, undisturbed = c64.cycles + 2 * c64.cycles_per_frame, copy.deepcopy(c64)
    while c64.cycles < end - c64.cycles_per_frame // 2:
        c64.run(cycles=gaps.randrange(1, 100))
        other.restore(c64.snapshot())
        c64, other = other, c64
    for each in c64, undisturbed:
        each.run(cycles=end - each.cycles)
    assert future(c64) == future(undisturbed)
