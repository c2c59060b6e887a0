"""Rally through `train`, `evaluate`, `load` and `brain_report`."""

import hashlib
import json
import pickle
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from learner import Hexapawn, Rally, evaluate, load, player, train
from learner.analysis import analyse
from learner.api.loading import loads
from learner.api.machine import brain_report
from learner.brain import BrainError
from learner.brain.file import seal
from learner.rally import Sample
from learner.rally.boxes import bands
from learner.training import TrainingInterrupted
from matchbox64_common.errors import InputError
from tests.roms.rally.cabinet import loaded, returned, state

GAME = Rally()
SAMPLE = Path(__file__).parents[1] / "samples" / "1-rally-boxes.json"
MENACE_SAMPLE = SAMPLE.with_name("1-rally-menace.json")

each_sample = pytest.mark.parametrize("sample", [SAMPLE, MENACE_SAMPLE], ids=["boxes", "menace"])


def trained(games, **options):
    return train(GAME, games=games, curve=False, **options).brain


@pytest.mark.parametrize("learner", ["menace", "boxes"])
def test_the_brain_is_what_one_call_of_the_6502_leaves(learner):
    c64 = loaded(7, learner)
    returns = returned(c64, "train_serves", 300)
    training = train(GAME, learner=learner, games=300, seed=7, curve=False)
    assert training.brain.state == state(c64)
    assert (training.tally.wins, training.tally.losses) == (returns, 300 - returns)
    assert (training.brain.games, training.brain.wins) == (300, returns)
    assert training.brain.table != trained(300, seed=8, learner=learner).table


def test_neither_splitting_nor_sampling_nor_the_cpu_changes_the_file(tmp_path):
    first = train(GAME, games=15, seed=3, out=tmp_path / "first.json")
    assert [point.games for point in first.curve] == [0, 10, 15]
    second = train(GAME, games=2, resume=tmp_path / "first.json", cpu="py65", curve=False)
    third = train(game=GAME, games="283", resume=second, seed=4, curve=False)
    assert third.brain.dumps() == trained(300, seed=3).dumps()
    assert "seed 4 is not used" in third.notes[0]


@each_sample
def test_a_stored_sample_opens_whole_and_still_plays_well(sample):
    brain = load(sample)
    assert brain.dumps() == sample.read_text()
    assert (brain.game, brain.seed, brain.games) == (GAME, 1, brain.usual_serves)
    assert pickle.loads(pickle.dumps(brain)) == brain
    assert evaluate(GAME, brain, games=500).interval[0] > 0.97


def test_a_brain_of_the_first_release_goes_on_as_it_did_then():
    brain = trained(300, resume=SAMPLE)
    assert (brain.name, brain.wins, brain.table_sha256[:16]) == ("boxes", 9950, "41d9fd6d24ecf944")


@pytest.mark.slow
def test_training_with_no_options_gives_the_stored_sample():
    assert trained(None, seed=1) == load(MENACE_SAMPLE)


@pytest.mark.slow
def test_until_unbeatable_ends_at_the_first_proof_however_it_is_resumed():
    early = trained(9_123, seed=1)
    training = train(GAME, resume=early, until_unbeatable=True, curve=False)
    brain = training.brain
    assert training.ending == "unbeatable" and brain.games % 500 == 0 == brain.shots_missed()
    before = trained(brain.games - early.games - 500, resume=early)
    assert not before.is_unbeatable() and trained(500, resume=before) == brain


def test_a_sample_is_the_6502s_count_of_other_serves_than_those_of_training():
    c64, brain = loaded(), GAME.blank_brain()
    c64.poke_bytes("test_generator", hashlib.sha256(b"evaluate 5").digest()[:4])
    seen = []
    sample = evaluate(GAME, brain, games=4200, seed=np.uint8(5), progress=lambda *n: seen.append(n))
    assert sample == Sample(4200, returned(c64, "test_serves", 4200), 5)
    assert seen == [(4096, 4200), (4200, 4200)]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Sample(games, wins, 0).interval == pytest.approx(interval, abs=5e-5)


def test_a_box_is_the_one_in_which_the_6502_looks():
    """Only one box says anything but stay, and the ball is put in it by its stated bands."""
    cut, blank = bands(), GAME.blank_brain(learner="boxes")
    table = bytearray(blank.table)
    table[2 * 1024 + 256 * 3 + 64 * 2 + 8 * 5 + 6] = 200
    (box,) = (box for box in replace(blank, table=bytes(table)).boxes if not box.blank)
    assert (box.slope, box.wall, box.depth, box.side, box.move) == (3, 2, 5, 6, "back")

    def step(wall, depth, side):
        c64 = loaded(learner="boxes")
        c64.poke_bytes("brain", table)
        x = 169 - wall
        places = {"ball_x": x, "ball_depth": depth, "machine_x": x + 3 - 16 - side}
        for name, value in {**places, "ball_slope": 3, "ball_heading": 0, "ball_speed": 0}.items():
            c64.poke(name, value)
        for routine in ("launch_ball", "begin_approach", "approach"):
            c64.call(routine, x=1)
        return c64.peek("bat_step")

    wall, depth, side = cut.wall[2].low, cut.depth[5].low, cut.side[6].low
    assert step(wall, depth, side) == 256 - 3
    assert step(wall - 1, depth, side) == step(wall, depth - 1, side) == 0
    assert step(wall, depth, side - 1) == 0


def test_ctrl_c_saves_a_brain_that_resumes_exactly(tmp_path):
    def press_ctrl_c(progress):
        if progress.tally.games:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(TrainingInterrupted) as interruption:
        trained(10**9, out=tmp_path / "brain.json", progress=press_ctrl_c)
    games = interruption.value.training.tally.games
    assert games > 0
    assert load(tmp_path / "brain.json") == trained(games)


def test_a_long_run_saves_as_it_goes_and_an_empty_one_saves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("learner.training.loop.CHECKPOINT_SECONDS", 0)
    out = tmp_path / "brain.json"
    assert not train(GAME, out=out, curve=False, stop=lambda: True).saved
    assert not out.exists()
    assert train(GAME, out=out, curve=False, stop=out.exists).tally.games == 1


@each_sample
def test_the_memory_is_the_whole_games_with_16k_fitted(sample):
    report = brain_report(brain := load(sample))
    assert report.fits and report.region("brain").size == len(brain.table)
    assert {"screen", "font", "sprites", "stack"} <= {region.kind for region in report.regions}
    needed = train(GAME, learner=brain.name, games=0, curve=False).bytes_needed
    assert needed == pytest.approx(report.used, abs=8)


@pytest.mark.parametrize(
    "change",
    [
        {"generator": 0},
        {"games": 2**32},
        {"wins": 10_001},
        {"match_balls": True},
        {"seed": None},
        {"learner": "menace"},
        {"learner": ["boxes"]},
        {"table": ["80"]},
        {"table": 5},
    ],
    ids=str,
)
def test_a_field_that_cannot_be_is_refused(change):
    content = json.loads(SAMPLE.read_text())
    del content["checksum"]
    assert loads(seal(content)) == load(SAMPLE)
    with pytest.raises(BrainError, match="not a usable brain"):
        loads(seal(content | change))


@pytest.mark.parametrize("box", [[0] + [1] * 24, [11] * 25, [128] * 25], ids=str)
def test_a_matchbox_that_cannot_be_is_refused(box):
    brain = load(MENACE_SAMPLE)
    with pytest.raises(BrainError, match="not a usable brain: a matchbox"):
        loads(replace(brain, table=brain.table[:-25] + bytes(box)).dumps())


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: trained(2, resume=SAMPLE, learner="menace"), "menace cannot go on from it"),
        (lambda: load(SAMPLE, Hexapawn()), "another game: rally, not hexapawn"),
        (lambda: loads(train(Hexapawn(), games=0).brain.dumps(), GAME), "hexapawn, not rally"),
        (lambda: train(Hexapawn(), opponent=SAMPLE), "another game"),
        (lambda: train(Hexapawn(), resume=load(SAMPLE)), "another game: rally"),
        (lambda: evaluate(Hexapawn(), load(SAMPLE)), "another game: rally"),
        (lambda: evaluate(GAME, train(Hexapawn(), games=0).brain), "hexapawn, not rally"),
        (lambda: evaluate(GAME, player("random", Hexapawn())), "only by a brain of its own"),
        (lambda: evaluate(GAME, load(SAMPLE), games=0), "at least one serve"),
        (lambda: train(GAME, alpha=0.0), "none for alpha"),
        (lambda: train(Rally), "is a class"),
        (lambda: trained(2, resume=replace(load(SAMPLE), games=2**32 - 2)), "only 1 more"),
        (lambda: player("random", GAME), "rally is a video game"),
        (lambda: train(Hexapawn(), opponent=load(SAMPLE)), "another game: rally"),
        (lambda: analyse(GAME, None), "rally is a video game"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(InputError, match=words):
        mistake()


def test_a_misspelt_argument_is_not_passed_over():
    with pytest.raises(TypeError, match="serves"):
        train(GAME, serves=None)


@pytest.mark.slow
def test_a_samples_interval_holds_the_long_run_rate_about_19_times_in_20():
    brain = trained(200)
    rate = evaluate(GAME, brain, games=70_000, seed=1000).rate
    intervals = [evaluate(GAME, brain, games=200, seed=seed).interval for seed in range(200)]
    assert 180 <= sum(low <= rate <= high for low, high in intervals) <= 198
