import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.antichess import Weights, genetics, load_weights
from learner.antichess.duel import Duel, play_duel
from learner.antichess.tuning import Tuning, TuningSettings, tune
from learner.antichess.weights import CHESS_VALUES, EQUAL_WEIGHTS
from learner.antichess.weights_file import FORMAT, SHIPPED_FILE, shipped_weights
from learner.matches import Results
from matchbox64_common.errors import InputError

SAMPLE = Path(__file__).with_name("weights-1.json")
SMALL = TuningSettings(seed=1, generations=3, population=4, games=2, nodes=3000)


def test_a_run_resumed_from_its_file_ends_as_an_unbroken_one(tmp_path):
    first, _, last = tune(Tuning.begin(SMALL))
    first.save(tmp_path / "run.json")
    assert list(tune(Tuning.load(tmp_path / "run.json")))[-1] == last
    assert load_weights(tmp_path / "run.json") == first.weights


def test_another_seed_gives_another_run():
    assert Tuning.begin(SMALL).population != Tuning.begin(replace(SMALL, seed=2)).population


def test_progress_counts_every_game():
    calls = []
    list(tune(Tuning.begin(SMALL), progress=lambda *call: calls.append(call)))
    assert calls == [(played, 12) for played in range(2, 13, 2)]


def test_the_winners_survive():
    good, bad = shipped_weights(), Weights(*[300] * 6)
    settings = replace(SMALL, generations=1, games=12, nodes=10_000)
    (tuning,) = tune(Tuning(settings, (bad, good, bad, good)))
    assert tuning.weights == good


def test_breeding_climbs_to_a_known_best():
    def fitness(weights):
        return -abs(weights.king - 450) - 10 * abs(weights.game_length - 45)

    chance = Random(0)
    population = [genetics.founder(chance) for _ in range(20)]
    for _ in range(40):
        survivors = genetics.fitter_half(population, list(map(fitness, population)))
        population = survivors + [genetics.child(survivors, chance) for _ in survivors]
    assert fitness(genetics.average(survivors)) > -10


def test_a_duel_between_equals_is_even():
    assert sum(play_duel(Duel(shipped_weights(), shipped_weights(), 5, 5000))) == 0


def test_the_first_format_still_opens():
    tuning = Tuning.load(SAMPLE)
    assert (tuning.settings, len(tuning.champions)) == (SMALL, 3)
    assert load_weights(SAMPLE) == tuning.weights
    assert tuning.weights == Weights(-165, -136, 24, -72, 84, -19, -14, -11, -3, 42, 26)


def test_the_shipped_weights_are_the_end_of_their_recorded_run():
    tuning = Tuning.load(SHIPPED_FILE)
    assert len(tuning.champions) == tuning.settings.generations
    assert tuning.weights == shipped_weights()
    assert json.loads(SHIPPED_FILE.read_text())["command"] == tuning.settings.command


@pytest.mark.slow
def test_the_shipped_run_can_be_reproduced():
    """Its first generation. If the engine's play has changed, run the recorded command again."""
    recorded = Tuning.load(SHIPPED_FILE)
    assert next(tune(Tuning.begin(recorded.settings))).weights == recorded.champions[0]


@pytest.mark.slow
@pytest.mark.parametrize("rival", [EQUAL_WEIGHTS, CHESS_VALUES])
def test_the_shipped_weights_beat_plain_piece_values(rival):
    duels = (Duel(shipped_weights(), rival, opening, 30_000) for opening in range(200))
    outcomes = [outcome for duel in duels for outcome in play_duel(duel)]
    assert Results(*map(outcomes.count, (1, 0, -1))).interval[0] > 0.5


def test_a_file_written_by_hand_on_windows(tmp_path):
    text = json.dumps({"format": FORMAT, "version": 1, "weights": {"king": 5}}, indent=1)
    (tmp_path / "w.json").write_text(text, "utf-8-sig", newline="\r\n")
    assert load_weights(tmp_path / "w.json") == Weights(king=5)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": "other"}, "not a weights file"),
        ({"version": 2}, "newer version"),
        ({"version": "x"}, "damaged"),
        ({"weights": {"elephant": 1}}, "pawn, knight"),
        ({"weights": {"king": 1.5}}, "king must be a whole number"),
        ({"weights": {"game_length": 0}}, "from 1 to 200"),
        ({"population": []}, "not the size"),
        ({"settings": None}, "no tuning run"),
    ],
)
def test_a_bad_file_says_why(tmp_path, change, reason):
    path = tmp_path / "w.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(InputError, match=reason):
        Tuning.load(path), load_weights(path)


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["king", "seed", ""]), inner),
    max_leaves=6,
)


@given(st.sampled_from(["version", "weights", "settings", "champions", "population"]), JSON)
def test_fuzzed_files_raise_only_our_errors(tmp_path_factory, field, value):
    path = tmp_path_factory.getbasetemp() / "fuzzed-weights.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {field: value}))
    with suppress(InputError):
        assert isinstance(load_weights(path), Weights)
    with suppress(InputError):
        assert isinstance(Tuning.load(path).weights, Weights)
