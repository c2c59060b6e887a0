"""Whatever stops a run, the brain on the disk is whole, and training can go on from it."""

import errno
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from learner.api.loading import load
from learner.api.training import train
from learner.games import Hexapawn, Noughts
from learner.training import TrainingInterrupted, loop
from learner.training.factory import resume_learner
from matchbox64_common.files import FileError
from tests.support import needs

GAME = Noughts()

# Saves after every batch, so that many of the kills land inside a write.
KILL_OVER_AND_OVER = """
import os, random, shutil, signal, sys, time
from learner.games import Hexapawn
from learner.training import loop
from learner.api.training import train
loop.CHECKPOINT_SECONDS = 0
train(Hexapawn(), games=1, out="brain.json")
chance = random.Random(0)
for kill in range(100):
    if not (child := os.fork()):
        train(Hexapawn(), games=10**9, resume="brain.json", out="brain.json")
    time.sleep(chance.uniform(0, 0.04))
    os.kill(child, signal.SIGKILL)
    os.wait()
    shutil.copy("brain.json", f"after-{kill:03}.json")
"""


@needs.unix
@pytest.mark.slow
def test_a_hundred_kills_each_leave_a_brain_that_an_unbroken_run_passes_through(tmp_path):
    subprocess.run([sys.executable, "-c", KILL_OVER_AND_OVER], cwd=tmp_path, check=True)
    survivors = [load(path) for path in sorted(tmp_path.glob("after-*.json"))]
    unbroken = resume_learner(train(Hexapawn(), games=0).brain)
    for brain in survivors:
        unbroken.play(brain.games - unbroken.games)
        assert brain.state == unbroken.state
    assert len(survivors) == 100
    assert survivors[-1].games > 1


@pytest.fixture
def old_brain(tmp_path):
    path = tmp_path / "brain.json"
    train(GAME, games=5, out=path)
    return path


@pytest.mark.parametrize("games", [10, 10**9], ids=["last save", "checkpoint"])
def test_a_full_disk_stops_the_run_and_leaves_the_old_brain(old_brain, games, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = old_brain.read_bytes()
    monkeypatch.setattr(os, "fsync", no_space)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0.05)
    with pytest.raises(FileError, match="no space left"):
        train(GAME, games=games, resume=old_brain, out=old_brain)
    assert old_brain.read_bytes() == before
    assert list(old_brain.parent.iterdir()) == [old_brain]


def command(*words, **options):
    program = "from matchbox64.cli.app import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", program, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


@pytest.mark.slow
def test_a_write_that_the_system_cuts_short_leaves_the_old_brain(old_brain):
    resource = pytest.importorskip("resource")
    before = old_brain.read_bytes()
    process = command(
        *("train", "noughts", "--games", 10, "--out", old_brain),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    _, errors = process.communicate()
    assert (process.returncode, old_brain.read_bytes()) == (2, before)
    assert errors.startswith("Error: cannot write")


@pytest.mark.parametrize("name", ["no/such/folder.json", "."])
def test_an_unwritable_destination_is_refused_before_the_first_game(name, tmp_path):
    with pytest.raises(FileError, match="cannot write"):
        train(GAME, games=10**9, out=tmp_path / name, progress=pytest.fail)


def test_ctrl_c_saves_and_then_interrupts(tmp_path):
    def press_ctrl_c(progress):
        if progress.tally.games:
            signal.raise_signal(signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(TrainingInterrupted) as interruption:
            train(GAME, games=10**9, out=tmp_path / "brain.json", progress=press_ctrl_c)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    games = interruption.value.training.tally.games
    assert games > 0
    assert load(tmp_path / "brain.json") == train(GAME, games=games, curve=False).brain


def test_a_run_that_ends_before_its_first_game_leaves_the_old_brain(old_brain):
    before = old_brain.read_bytes()
    assert not train(GAME, out=old_brain, stop=lambda: True).saved
    assert not train(Hexapawn(), side="first", until_unbeatable=True, out=old_brain).saved
    assert old_brain.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
@needs.unix
def test_the_command_checkpoints_and_saves_when_it_is_stopped(sent, code, tmp_path):
    out = tmp_path / "brain.json"
    process = command(
        *("train", "noughts", "--games", "1000M", "--out", out, "--json"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not out.exists() and process.poll() is None:
            time.sleep(0.05)
        checkpoint = load(out)
        time.sleep(0.3)
        process.send_signal(sent)
        report, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == code
    assert load(out).games > checkpoint.games > 0
    if sent == signal.SIGINT:
        assert json.loads(report)["table_sha256"] == load(out).table_sha256
        assert "--resume" in errors
