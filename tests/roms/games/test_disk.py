"""A game on a disk keeps what it learns, and Python reads it back."""

import pytest

from emulator import C64, Disk
from emulator.memory import measure
from learner import Brain, Nim, Noughts, load, train
from learner.api.loading import loads
from learner.api.machine import export
from learner.brain import BrainError
from learner.learners import Settings
from matchbox64_common.errors import InputError
from tests.roms.games.arcade import Arcade, Picture, holds
from tests.support import needs
from tests.support.vice import Hold, run_in_vice, taps


def on_disk(source, folder):
    exported = export(source, on_disk=True)
    exported.disk().save(folder / "game.d64")
    return exported.program, folder / "game.d64"


def trained_on(brain, games):
    """What the host makes of the same games."""
    return train(brain.game, resume=brain, games=games - brain.games, curve=False).brain


def brain_name(disk):
    return next(name for name in disk if name.startswith("brain"))


@pytest.mark.parametrize(
    ("game", "learner"),
    [
        *((Noughts(), learner) for learner in ("menace", "joy", "afterstate", "tiny")),
        (Nim((3, 5, 7), misere=True), "afterstate"),
    ],
)
@pytest.mark.slow
def test_a_game_goes_on_from_where_it_was_switched_off(tmp_path, game, learner):
    first = train(game, learner=learner, opponent="random", games=3, seed=5).brain
    program, path = on_disk(first, tmp_path)
    assert load(path) == first
    games = first.games
    for _ in range(2):
        arcade = Arcade(program, path)
        assert (arcade.picture.games, "DISK  LOADED" in arcade.picture) == (games, True)
        arcade.train(3)
        games = arcade.picture.games
        assert "DISK  SAVED" in arcade.picture
        assert load(path) == loads(path.read_bytes()) == trained_on(first, games)


def test_it_does_so_on_open_roms(tmp_path):
    first = Brain.blank(Noughts(), Settings("joy"))
    program, path = on_disk(first, tmp_path)
    Arcade(program, path, needs.open_roms()).train(3)
    games = Arcade(program, path, needs.open_roms()).picture.games
    assert games >= 3
    assert load(path) == trained_on(first, games)


def test_a_wipe_is_kept_too(tmp_path):
    first = train(Noughts(), learner="menace", opponent="perfect", games=30).brain
    program, path = on_disk(first, tmp_path)
    arcade = Arcade(program, path)
    arcade.choose(5)
    arcade.tap("Y")
    arcade.wait_for("SAVED")
    wiped = load(path)
    assert (wiped.games, wiped.sides, wiped.taught) == (0, (), False)
    assert wiped.table == Brain.blank(Noughts(), first.settings).table


def test_with_no_drive_or_no_room_it_plays_on_and_says_so(tmp_path):
    program, path = on_disk(train(Noughts(), learner="joy", games=7).brain, tmp_path)
    disk = Disk.blank()
    disk.put("filler", bytes(664 * 254))
    disk.save(path)
    for arcade in Arcade(program), Arcade(program, path):
        assert (arcade.picture.games, "NO BRAIN FOUND" in arcade.picture) == (7, True)
        arcade.train(2)
        assert "COULD NOT SAVE" in arcade.picture


@pytest.mark.parametrize(
    "harm", [lambda data: data[:-40], lambda data: data[:9] + b"~" + data[10:]]
)
def test_a_damaged_brain_is_neither_used_nor_written_over(tmp_path, harm):
    program, path = on_disk(train(Noughts(), learner="joy", games=7).brain, tmp_path)
    disk = Disk.open(path)
    disk.put(brain_name(disk), harm(disk[brain_name(disk)]))
    disk.save(path)
    arcade = Arcade(program, path)
    assert (arcade.picture.games, "DAMAGED" in arcade.picture) == (0, True)
    arcade.train(2)
    assert path.read_bytes() == disk.volume.data
    with pytest.raises(BrainError, match=r"game\.d64 holds a brain that is damaged"):
        load(path)


def test_a_disk_is_never_replaced_by_a_brain_file(tmp_path):
    _, path = on_disk("noughts", tmp_path)
    for write in load(path).save, lambda out: train(Noughts(), resume=out, out=out):
        with pytest.raises(BrainError, match="cannot take the place of the disk image"):
            write(path)
    Disk.blank().save(path)
    with pytest.raises(BrainError, match="a disk with no brain on it"):
        load(path)


@pytest.mark.parametrize("name", ["noughts", "nim"])
def test_loading_training_and_saving_fit_in_16k(tmp_path, name):
    program, path = on_disk(name, tmp_path)
    c64 = C64("fast", ram="16K")
    c64.load(path)

    def session():
        c64.start()
        for key, goal in (None, "menu_wait"), ("4", "show_lesson"), ("SPACE", "menu_wait"):
            c64.run(frames=3)
            c64.release_all()
            if key:
                c64.press(key)
            assert c64.run(frames=2000, until=program.symbols[goal]).reason == "until"

    assert measure(c64, session, name).used <= 16 * 1024
    assert "DISK  SAVED" in Picture(c64.peek_bytes(0x0400, 1000), program)


def test_a_game_that_only_fits_without_the_saving_says_so():
    brain = Brain.blank(Nim((15, 14, 12, 10)), Settings("joy"))
    with pytest.raises(InputError, match=r"or export a \.prg"):
        export(brain, on_disk=True)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "learner"), [(Noughts(), "menace"), (Nim(), "afterstate")])
def test_the_round_trip_in_vice(tmp_path, game, learner):
    """Our machine saves, VICE loads that and saves more, and both we and the host agree with it."""
    first = train(game, learner=learner, games=5).brain
    program, path = on_disk(first, tmp_path)
    Arcade(program, path).train(2)
    ours = load(path).games
    script = [Hold(900), *taps("4"), Hold(200), *taps("SPACE"), Hold(1800)]
    drive = ("-iecdevice8", "-device8", "1", "-8", path)
    memory = run_in_vice(program.to_prg(), tmp_path, script=script, options=drive).memory
    assert "DISK  SAVED" in Picture(memory[0x0400:], program)
    theirs = load(path)
    assert theirs.games > ours
    assert theirs == trained_on(first, theirs.games)
    assert holds(memory, program, theirs)
    assert Arcade(program, path).holds(theirs)
