"""Results at a prompt, in a notebook and in pandas."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from matchbox64 import Hexapawn, InputError, analyse, evaluate, play_match, player, sweep, train

GAME = Hexapawn()
LESSON = Path(__file__).parents[2] / "examples" / "lesson.ipynb"
each_result = pytest.mark.parametrize(
    "kind", ["Training", "Brain", "Evaluation", "Match", "Sweep", "Analysis"]
)


@cache
def results():
    training = train(GAME, games=50)
    players = {"<b>": training.brain, **{name: player(name, GAME) for name in ("random", "mcts-2")}}
    found = [
        training,
        training.brain,
        evaluate(GAME, training.brain),
        play_match(GAME, players),
        sweep(GAME, {"learner": ["menace", "q"], "games": [9]}, range(2)),
        analyse(GAME, GAME.start),
    ]
    return {type(each).__name__: each for each in found}


@each_result
def test_it_is_brief_and_flat(kind):
    result = results()[kind]
    assert repr(result).startswith(f"<{kind}: ")
    assert len(repr(result)) < 100
    values = [value for row in result for value in row.values()]
    assert values
    assert {type(value) for value in values} <= {int, float, str, bool, type(None)}
    html = result._repr_html_()
    assert 2 <= html.count("<tr>") <= 14
    assert "<b>" not in html


def test_the_rows_hold_the_results_own_figures():
    found = results()
    assert list(found["Training"])[-1]["wins"] == found["Training"].tally.wins
    assert sum(row["amount"] for row in found["Brain"]) == sum(found["Brain"].table)
    first = next(iter(found["Evaluation"]))
    assert first["win"] == float(found["Evaluation"].sides[0].best.against_random.win)
    assert {row["exact"] for row in found["Match"]} == {True, False}
    for row in found["Match"]:
        assert row["win"] + row["draw"] + row["loss"] == pytest.approx(1)


def test_a_run_without_a_curve_says_why_it_has_no_plot():
    with pytest.raises(InputError, match="curve=True"):
        train(GAME, games=1, curve=False).plot()


@pytest.mark.slow
@each_result
def test_it_plots_and_goes_into_pandas(kind):
    pandas = pytest.importorskip("pandas")
    result = results()[kind]
    frame, rows = pandas.DataFrame(result), list(result)
    assert (len(frame), set(frame.columns)) == (len(rows), {name for row in rows for name in row})
    assert result.plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_lesson_runs_and_shows_its_pictures_and_tables(tmp_path, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    lesson = nbclient.execute(nbformat.read(LESSON, as_version=4))
    shown = [output.get("data", {}) for cell in lesson.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in each for each in shown) == 5
    assert sum("text/html" in each for each in shown) == 3


@pytest.mark.parametrize("name", ["train", "evaluate", "sweep", "play_match"])
@pytest.mark.slow
def test_any_one_public_name_gives_its_results_their_plots(name):
    check = "from learner.display import Displayable; assert Displayable.plotter"
    subprocess.run([sys.executable, "-c", f"from matchbox64 import {name}; {check}"], check=True)
