"""The stored samples open with the very tables that they were saved with."""

from pathlib import Path

import pytest

from matchbox64 import Noughts, load, train

BRAINS = Path(__file__).parent / "brains"


@pytest.mark.parametrize(
    ("name", "games", "taught", "table"),
    [
        ("hexapawn-menace", 22, True, "2a162e263bfa84ec0e2ad76fc1fd8fbf"),
        ("nim-afterstate", 9, False, "160520b4b4d0dbf032d9e4954c2adadb"),
        ("noughts-afterstate", 170, False, "ca78e5edc95835a7b141c9b6b0448d9b"),
        ("noughts-joy", 436, True, "8a9fb7b2e0295e4042a5bfc48b3b0eb2"),
    ],
)
def test_a_stored_brain_opens_whole(name, games, taught, table):
    brain = load(BRAINS / f"1-{name}.json")
    assert (brain.games, brain.seed, brain.sides, brain.taught) == (games, 0, (0, 1), taught)
    assert brain.table_sha256.startswith(table)


@pytest.mark.parametrize(
    ("name", "games", "table"),
    [
        ("menace", 764, "93b240fdd2d3ed9b8f65d5618b19d8ce"),
        ("tiny", 40, "b03a15aa99f14d8653388101ed940697"),
    ],
)
def test_a_stored_brain_learns_on_from_where_it_was(name, games, table):
    brain = train(Noughts(), resume=BRAINS / f"1-noughts-{name}.json", games=2).brain
    assert brain.games == games and brain.table_sha256.startswith(table)
