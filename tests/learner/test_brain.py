import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner.api.evaluation import evaluate
from learner.api.loading import load, loads
from learner.api.training import train
from learner.brain import Brain, BrainError
from learner.brain.file import MAX_BRAIN_BYTES, seal, unseal
from learner.games import Hexapawn, Nim, Noughts
from learner.learners import Settings
from learner.training.factory import resume_learner
from matchbox64_common.errors import InputError
from tests.learner.toy_games import Countdown

SAMPLES = sorted((Path(__file__).parent / "brains").glob("*.json"))
BRAIN = train(Hexapawn(), games=50, seed=3).brain
TEXT = BRAIN.dumps()
CONTENT = {name: value for name, value in unseal(TEXT).items() if name not in ("format", "version")}

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner),
    max_leaves=6,
)


def test_a_saved_brain_comes_back_the_same(tmp_path):
    BRAIN.save(tmp_path / "brain.json")
    assert load(tmp_path / "brain.json") == BRAIN == pickle.loads(pickle.dumps(BRAIN))


def test_a_brain_is_plain_data():
    fields = json.loads(TEXT)
    assert (fields["version"], fields["game"], fields["learner"]) == (
        1,
        {"name": "hexapawn"},
        "menace",
    )
    assert bytes.fromhex("".join(fields["table"])) == BRAIN.table
    assert fields["generator"] == BRAIN.state.generator


@pytest.mark.parametrize("name", ["noughts", "nim", "hexapawn"])
def test_brains_of_format_1_still_open_and_still_play_well(name):
    samples = [path for path in SAMPLES if path.name.startswith(f"1-{name}-")]
    assert samples
    for path in samples:
        brain = load(path)
        assert evaluate(brain.game, brain).unbeatable


def test_asking_and_training_leave_a_brain_as_it_was():
    resume_learner(BRAIN).play(10)
    train(Hexapawn(), resume=BRAIN, games=10)
    BRAIN.best_move(Hexapawn().start)
    assert BRAIN.dumps() == TEXT


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        "\ufeff" + TEXT,
        TEXT.replace("  ", "\t").replace("\n", " \n\n"),
        TEXT.rstrip(),
        json.dumps(json.loads(TEXT), sort_keys=True),
        b"# entra\xeen\xe9 lundi\n// second line\n" + TEXT.encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "bom-text", "tabs", "unended", "reordered", "comments"],
)
def test_a_brain_reads_the_same_however_it_was_saved(saved):
    assert loads(saved) == BRAIN


def test_every_truncation_is_called_one():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(BrainError, match="truncated"):
            loads(TEXT[:length])


def test_every_changed_character_is_noticed():
    for at, character in enumerate(TEXT):
        if not character.isspace():
            with pytest.raises(BrainError):
                loads(TEXT[:at] + ("2" if character == "3" else "3") + TEXT[at + 1 :])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TEXT.replace('"games": 50', '"games": 51'), "altered.*checksum"),
        (TEXT.replace('"games": 50', '"games" 50'), "altered"),
        (TEXT.replace('"version": 1', '"version": 2'), "newer version.*upgrade"),
        (TEXT.replace('"version": 1', '"version": true'), "altered"),
        ("[1, 2]", "not a brain"),
        (pickle.dumps(CONTENT), "not a brain|damaged"),
        ("[" * 100_000, "not a brain"),
        (TEXT.replace('"games": 50', '"games": ' + "9" * 5000), "damaged"),
        (" " * (MAX_BRAIN_BYTES + 1), "larger than the limit"),
        (seal(CONTENT | {"table": ["00"]}), "table has 1 bytes"),
        (seal(CONTENT | {"table": ["zz"]}), "hexadecimal"),
        (seal(CONTENT | {"learner": "oracle"}), "no learner 'oracle'"),
        (seal(CONTENT | {"generator": 0}), "generator"),
        (seal(CONTENT | {"game": {"name": "antichess"}}), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_brain_is_refused_with_the_reason(text, reason):
    with pytest.raises(BrainError, match=reason):
        loads(text)


def test_a_brain_for_another_game_is_refused():
    with pytest.raises(BrainError, match="another game: hexapawn, not noughts"):
        loads(TEXT, Noughts())
    normal = train(Nim((2, 3)), games=1).brain
    with pytest.raises(BrainError, match=r"another game.*misere"):
        loads(normal.dumps(), Nim((2, 3), misere=True))
    with pytest.raises(BrainError, match="another game"):
        train(Nim((2, 3), misere=True), resume=normal)


def test_a_brain_for_a_users_game_needs_the_same_rules():
    brain = train(Countdown(7), games=30).brain
    assert loads(brain.dumps(), Countdown(7)).table == brain.table
    with pytest.raises(BrainError, match=r"not built in.*load\(path, game\)"):
        loads(brain.dumps())
    with pytest.raises(BrainError, match="rules of Countdown are not those"):
        loads(brain.dumps(), Countdown(8))


@given(st.binary(max_size=40), st.integers(0, len(TEXT)), st.integers(0, 40))
def test_fuzzed_bytes_give_only_our_errors(noise, at, lost):
    with suppress(BrainError):
        assert loads(TEXT[:at].encode() + noise + TEXT[at + lost :].encode()) == BRAIN


@settings(max_examples=200)
@given(st.data(), json_values)
def test_fuzzed_fields_under_a_good_checksum_give_only_our_errors(data, value):
    content = json.loads(json.dumps(CONTENT))
    content["game"] = data.draw(
        st.sampled_from([content["game"], {"name": "nim", "piles": [2], "take": 1, "misere": True}])
    )
    part = data.draw(st.sampled_from([content, content["settings"], content["game"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    with suppress(InputError):
        brain = loads(seal(content))
        assert train(brain.game, resume=brain, games=3).brain.games == brain.games + 3


@given(st.sampled_from(["menace", "joy", "afterstate"]), st.randoms(use_true_random=False))
def test_any_table_that_loads_can_play_and_learn(learner, chance):
    content = unseal(train(Hexapawn(), learner=learner, games=5, curve=False).brain.dumps())
    table = bytearray.fromhex("".join(content["table"]))
    for _ in range(chance.randrange(1, 20)):
        table[chance.randrange(len(table))] = chance.randrange(256)
    with suppress(BrainError):
        brain = loads(seal(content | {"table": [table.hex()]}))
        assert brain.best_move(brain.game.start) in brain.game.moves(brain.game.start)
        assert train(brain.game, resume=brain, games=20).tally.games == 20


def test_a_blank_brain_trains_as_a_new_run_with_its_seed_does():
    blank = Brain.blank(Hexapawn(), BRAIN.settings, seed=3)
    assert train(Hexapawn(), resume=blank, games=50).brain == BRAIN


def test_a_blank_brain_too_large_for_any_memory_says_what_it_needs():
    with pytest.raises(InputError, match="over 10"):
        Brain.blank(Nim((1000,) * 100), Settings())
