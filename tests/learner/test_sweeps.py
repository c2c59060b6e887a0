import json
import math
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.api.training import train
from learner.games import Hexapawn, Nim, Noughts
from learner.sweeps import sweep
from learner.sweeps.checkpoint import Checkpoint
from learner.sweeps.run import MAX_RUNS
from matchbox64_common.errors import InputError
from tests.learner.toy_games import Countdown

SAMPLE = Path(__file__).parent / "samples" / "sweep-1.checkpoint"
GRID = {"learner": ["menace", "joy"], "preset": ["classic"], "games": [20]}
game = Hexapawn()


def small_sweep(seeds=range(3), **options):
    return sweep(game, GRID, seeds, **options)


def test_each_run_is_the_one_that_train_gives():
    grid = {"opponent": ["random", "self"], "rewards": [(3, 1, -1), (1, 0, -2)], "games": [50]}
    results = sweep(Noughts(), grid, [7, 3])
    assert results.varied == ["opponent", "rewards"]
    last = results.cells[-1].runs[1]
    alone = train(Noughts(), opponent="self", rewards=(1, 0, -2), games=50, seed=3)
    assert (last.table_sha256, last.wins) == (alone.brain.table_sha256, alone.tally.wins)
    assert len({run.table_sha256 for cell in results.cells for run in cell.runs}) == 8


def test_the_curve_starts_from_the_odds_of_a_blank_brain():
    (cell,) = sweep(Countdown(3), {"side": ["second"], "games": [200]}, [0]).cells
    curve = cell.runs[0].curve
    assert curve[0] == (0, 0.75, 0.25)  # it can go wrong only when two are left
    assert (curve[-1].games, cell.runs[0].loss_chance) == (200, pytest.approx(0, abs=0.01))


def test_the_spread_is_over_the_runs_that_got_there():
    grid = {"opponent": ["adversary"], "games": [1, 500]}
    hurried, patient = sweep(game, grid, range(3), until_unbeatable=True).cells
    assert (hurried.unbeatable, hurried.spread("unbeatable_after")) == (0, None)
    assert (patient.unbeatable, patient.taught) == (3, True)
    after = sorted(run.unbeatable_after for run in patient.runs)
    assert patient.spread("unbeatable_after") == tuple(after)


def test_beads_multiply_only_menaces_cells():
    cells = sweep(game, GRID | {"beads": [(1,), (2,), [2]]}, [0]).cells
    assert [cell.settings["beads"] for cell in cells] == [(1,), (2,), None]


@pytest.mark.parametrize(
    ("grid", "seeds", "reason"),
    [
        ({"colour": ["red"]}, [0], "cannot vary"),
        (["joy"], [0], "grid"),
        ({"learner": "joy"}, [0], "a list"),
        ({"learner": ["joy", "alpha"]}, [0], "no learner 'alpha'"),
        ({"learner": ["joy"], "beads": [(1,)]}, [0], "menace's"),
        ({"games": [1, -1]}, [0], "of games"),
        ({"games": range(2000)}, [0], "combinations"),
        ({}, [], "at least one seed"),
        ({}, [2**32], "from 0 to 4,294,967,295"),
        ({}, range(10**12), "at most"),
        (GRID, range(MAX_RUNS), "at most"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(grid, seeds, reason, tmp_path):
    with pytest.raises(InputError, match=reason):
        sweep(game, grid, seeds, checkpoint=tmp_path / "kept")
    assert not list(tmp_path.iterdir())


def test_numpy_integers_do_for_whole_numbers(tmp_path):
    def rows(whole):
        grid = {"games": [whole(200)], "beads": [(whole(200), whole(3))]}
        kept = tmp_path / whole.__name__
        return json.dumps(list(sweep(game, grid, [whole(1)], checkpoint=kept)))

    assert rows(np.uint8) == rows(int)


def test_a_learner_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="bytes"):
        sweep(Nim((3, 4)), {"learner": ["menace"]}, budget=1000)


def test_an_interrupted_sweep_resumes_and_can_grow(tmp_path):
    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small_sweep(checkpoint=tmp_path / "kept", progress=interrupt)
    resumed = small_sweep(checkpoint=tmp_path / "kept")
    assert (resumed.resumed, resumed.cells) == (4, small_sweep().cells)
    assert small_sweep(range(5), checkpoint=tmp_path / "kept").resumed == 6
    assert small_sweep(checkpoint=tmp_path / "kept", until_unbeatable=True).resumed == 0


def test_the_sample_of_the_first_format_opens_however_it_was_saved(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    assert small_sweep(checkpoint=path).resumed == 6
    path.write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert small_sweep(checkpoint=path).resumed == 6


@given(place=st.integers(0, 10**6), junk=st.binary(max_size=3), cut=st.booleans())
def test_damage_to_a_checkpoint_never_changes_the_results(tmp_path_factory, place, junk, cut):
    path = tmp_path_factory.getbasetemp() / "damaged"
    data = SAMPLE.read_bytes()
    place = data.index(b"\n") + 1 + place % (len(data) - data.index(b"\n"))
    path.write_bytes(data[:place] + junk + (b"" if cut else data[place + 1 :]))
    assert small_sweep([2], checkpoint=path).cells == small_sweep([2]).cells
    assert small_sweep([2], checkpoint=path).resumed == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("my notes\n", "not a sweep's"),
        ("[" * 100_000, "not a sweep's"),
        ('{"format": "matchbox64 sweep", "version": 2}', "newer version"),
        ('{"format": "matchbox64 sweep", "version": 1, "game": {"name": "nim"}}', "another game"),
    ],
    ids=["text", "nesting", "version", "game"],
)
def test_another_file_is_refused_and_left_alone(text, reason, tmp_path):
    path = tmp_path / "precious"
    path.write_text(text)
    with pytest.raises(InputError, match=reason):
        small_sweep(checkpoint=path)
    assert path.read_text() == text


def test_a_checkpoint_that_a_twin_sweep_removes_is_written_again_whole(tmp_path):
    path = tmp_path / "shared"

    def remove_then_interrupt(done, total):
        if done == 2:
            path.unlink()
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small_sweep(checkpoint=path, progress=remove_then_interrupt)
    assert small_sweep(checkpoint=path).resumed == 4


def test_runs_that_have_lost_their_header_are_done_again(tmp_path):
    (tmp_path / "headless").write_text(SAMPLE.read_text().partition("\n")[2])
    assert small_sweep(checkpoint=tmp_path / "headless").resumed == 0
    assert small_sweep(checkpoint=tmp_path / "headless").resumed == 6


@pytest.mark.parametrize(
    "wrong", ["x", -1, 1.5, [], {}, [[0, "x", 0]], [[0, math.nan, 0]]], ids=str
)
def test_a_run_with_a_field_of_the_wrong_type_is_not_used(wrong, tmp_path):
    header, line, *_ = SAMPLE.read_text().splitlines()
    data, path = json.loads(line.partition(" ")[2]), tmp_path / "kept"

    def is_kept(run):
        record = json.dumps({**data, "run": run})
        path.write_text(f"{header}\n{zlib.crc32(record.encode()):08x} {record}\n")
        return Checkpoint(path, game).find(data["settings"], data["run"]["seed"]) is not None

    assert is_kept(data["run"])
    for name in [*data["run"], "died"]:
        assert not is_kept({**data["run"], name: wrong}), name
