"""The playable game with a trained brain in it, here and in VICE."""

import pytest

from emulator import Disk
from learner import Rally, load, train
from learner.api.loading import loads
from learner.api.machine import export
from learner.brain import BrainError
from tests.learner.rally.test_library import MENACE_SAMPLE, each_sample
from tests.roms.games.arcade import Arcade, Picture
from tests.roms.rally.cabinet import FLAT_OUT, counter, state
from tests.support.vice import Hold, run_in_vice, taps


def resumed(sample, serves):
    """The sample, trained on until it has had so many in all."""
    more = serves - load(sample).games
    assert more > 0
    return train(Rally(), resume=sample, games=more, curve=False).brain


def train_a_little(arcade, frames=40):
    arcade.tap(FLAT_OUT)
    arcade.c64.run(frames=frames)
    arcade.tap("RUN/STOP")
    arcade.until("menu_wait")
    return counter(arcade.c64, "serves")


@each_sample
def test_the_game_goes_on_from_the_brain_as_training_here_does(sample):
    arcade = Arcade(export(load(sample)).program)
    assert f"SERVES {load(sample).games}" in arcade.picture
    serves = train_a_little(arcade)
    assert state(arcade.c64) == resumed(sample, serves).state


@each_sample
def test_a_disk_is_a_brain_and_keeps_what_the_game_learns(sample, tmp_path):
    exported, path = export(load(sample), on_disk=True), tmp_path / "rally.d64"
    exported.disk().save(path)
    assert load(path) == load(sample)
    serves = train_a_little(Arcade(exported.program, path))
    assert load(path) == resumed(sample, serves)
    assert counter(Arcade(exported.program, path).c64, "serves") == serves


@each_sample
def test_the_game_takes_up_the_file_that_export_wrote(sample, tmp_path):
    exported, path = export(load(sample), on_disk=True), tmp_path / "rally.d64"
    exported.disk().save(path)
    c64 = Arcade(exported.program, path).c64
    assert c64.peek("disk_news") == c64.symbols["LOADED"]
    assert state(c64) == load(sample).state


def test_a_damaged_disk_is_refused_and_a_new_one_is_blank(tmp_path):
    exported, path = export("rally", on_disk=True), tmp_path / "rally.d64"
    exported.disk().save(path)
    assert load(path) == Rally().blank_brain()
    disk, (name, file, _) = Disk.open(path), exported.files[1]
    disk.put(name, file[:100] + b"\0" + file[101:])
    disk.save(path)
    with pytest.raises(BrainError, match="checksum"):
        loads(path.read_bytes())


@pytest.mark.slow
def test_vice_loads_the_disk_that_we_saved_and_saves_more(tmp_path):
    sample = MENACE_SAMPLE
    exported, path = export(load(sample), on_disk=True), tmp_path / "rally.d64"
    exported.disk().save(path)
    ours = train_a_little(Arcade(exported.program, path), frames=1500)
    assert ours > 22_000  # far more than VICE could reach without loading it
    script = [Hold(900), *taps("SPACE"), Hold(1800)]  # it goes off to practise by itself
    drive = ("-iecdevice8", "-device8", "1", "-8", path)
    memory = run_in_vice(exported.prg, tmp_path, script=script, options=drive).memory
    assert "DISK  SAVED" in Picture(memory[0x0400:], exported.program)
    theirs = load(path)
    assert theirs.games > ours
    assert theirs == resumed(sample, theirs.games)
    assert state(Arcade(exported.program, path).c64) == theirs.state


@pytest.mark.slow
@each_sample
def test_in_vice_it_goes_on_to_the_same_table(sample, tmp_path):
    exported = export(load(sample))
    script = [Hold(20), *taps(FLAT_OUT), Hold(300), Hold(4, joy1=["fire"]), Hold(80)]
    memory, at = run_in_vice(exported.prg, tmp_path, script=script).memory, exported.program.symbols
    there = load(sample).with_state(memory[at["state"] : at["state_end"]])
    assert there.games > load(sample).games + 300
    assert f"SERVES {there.games}" in Picture(memory[0x0400:], exported.program)
    assert there == resumed(sample, there.games)
