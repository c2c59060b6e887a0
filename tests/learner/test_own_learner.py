"""A user's learner, and any player as the opponent."""

import json
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from learner import Hexapawn, Nim, Noughts, evaluate, player, train
from learner.api.loading import loads
from learner.matches import play_match
from learner.own import OwnCodeError
from learner.players.adapters import as_player
from learner.sweeps import sweep
from learner.training import TrainingInterrupted, signals
from matchbox64_common.errors import InputError
from matchbox64_common.workers import open_executor
from tests.learner import students
from tests.learner.students import Averages, Dice, Leftmost
from tests.learner.toy_games import Countdown

GAME, SMALL = Noughts(), Hexapawn()
FILE = Path(students.__file__)
CHOMP = f"{Path(__file__).parents[2] / 'examples' / 'own_game.py'}:Chomp"


def line_of(text):
    lines = enumerate(FILE.read_text().splitlines(), 1)
    return next(number for number, line in lines if text in line)


def test_it_is_told_its_own_steps_in_the_real_game_and_its_own_reward():
    training = train(GAME, learner=Leftmost, opponent=Leftmost, games=2, curve=False)
    (first, won), (second, lost) = training.learner.lessons
    assert ([move for _, move in first], won) == ([0, 2, 4, 6], 1)
    assert ([move for _, move in second], lost) == ([1, 3, 5], -1)
    assert second[1][0] == GAME.parse("XOX/.../...")


def test_its_brain_plays_as_it_does_and_the_curve_ends_at_its_exact_odds():
    training = train(SMALL, learner=Averages, games=30)
    brain, mine = loads(training.brain.dumps()), training.learner
    assert brain == training.brain == train(SMALL, learner=Averages, games=30, curve=False).brain
    assert all(brain.best_move(each) == mine.best_move(each) for each in brain.positions)
    for side in evaluate(SMALL, mine).sides:
        assert training.curve[-1].odds[side.side].random == pytest.approx(side.best.against_random)


def test_a_symmetric_learner_plays_only_through_its_brain():
    mine = train(SMALL, learner="q", games=5).learner
    for call in (
        lambda: evaluate(SMALL, mine),
        lambda: play_match(SMALL, {"mine": mine, "random": player("random", SMALL)}),
        lambda: train(SMALL, opponent=mine),
    ):
        with pytest.raises(InputError, match=r"Q is a symmetric learner.*training\.brain"):
            call()


def test_the_generator_goes_by_name_and_never_to_a_number():
    class Without(Leftmost):
        def __init__(self, game, explore=0.2):
            super().__init__(game)
            self.explore = explore

    class Last(Leftmost):
        def __init__(self, game, depth=2, random=None):
            super().__init__(game)
            self.depth, self.random = depth, random

    class Renamed(Leftmost):
        def __init__(self, rules, rng=None):
            super().__init__(rules)
            self.random = rng

    assert train(SMALL, learner=Without, games=1).learner.explore == 0.2
    assert train(SMALL, learner=Without, games=1, parameters={"explore": 1}).learner.explore == 1
    for made in train(SMALL, learner=Last, games=1).learner, as_player(Last, SMALL):
        assert (made.depth, type(made.random)) == (2, random.Random)
    assert type(train(SMALL, learner=Renamed, games=1).learner.random) is random.Random


def test_it_can_become_unbeatable():
    training = train(
        SMALL, learner=Averages, opponent="adversary", side="second", until_unbeatable=True
    )
    assert training.unbeatable_after > 0
    assert evaluate(SMALL, training.learner, [1]).unbeatable


def test_a_best_move_that_varies_is_reported():
    assert any("varies" in note for note in train(SMALL, learner=Dice, games=1).notes)
    assert not any("varies" in note for note in train(SMALL, learner=Leftmost, games=1).notes)


def test_a_brain_of_moves_alone_says_that_it_cannot_be_resumed():
    training = train(SMALL, learner=Averages, games=5)
    assert "cannot be resumed" in training.notes[0]
    with pytest.raises(InputError, match="cannot learn more"):
        train(SMALL, learner=Averages, resume=training.brain)


def test_a_brain_runs_no_code_and_resumes_when_given_its_class(tmp_path):
    file, ran = tmp_path / "mine.py", tmp_path / "ran"
    file.write_text(
        f"open({str(ran)!r}, 'w').close()\n"
        "from learner.learners.textbook import Q\nclass Mine(Q): symmetric = False"
    )
    name = f"{file}:Mine"
    text = train(SMALL, learner=name, opponent=name, games=20).brain.dumps()
    ran.unlink()
    file.write_text(file.read_text() + "\n")  # so that to name it again is to run it again
    brain = loads(text)
    evaluate(SMALL, brain)
    with pytest.raises(InputError, match="give that opponent again"):
        train(SMALL, resume=brain)
    with pytest.raises(InputError, match="holds no code"):
        train(SMALL, resume=brain, opponent="random")
    assert not ran.exists()
    both = {"learner": name, "opponent": name}
    assert (
        train(SMALL, resume=brain, games=20, **both).brain == train(SMALL, games=40, **both).brain
    )


@pytest.mark.parametrize("on", ["host", "6502"])
def test_a_built_in_learner_meets_the_opponent_as_it_really_plays(on):
    def leftmost(position):
        return SMALL.moves(position)[0]

    brain = train(SMALL, opponent=leftmost, side="first", games=40, on=on, curve=False).brain
    assert brain.table == train(SMALL, opponent=leftmost, side="first", games=40).brain.table
    (pairing,) = play_match(SMALL, {"brain": brain, "left": Leftmost(SMALL)}).pairings
    assert pairing.score == 1


def test_a_searcher_is_a_teacher_and_is_called_up_again_on_resuming():
    half = train(SMALL, opponent="minimax", games=10).brain
    assert half.taught
    assert not train(SMALL, opponent=train(SMALL, games=9).brain, games=9).brain.taught
    whole = train(SMALL, opponent="minimax", games=20).brain
    assert train(SMALL, resume=loads(half.dumps()), games=10).brain == whole


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        (
            "Cheat",
            line_of("return 99") - 1,
            "Cheat.best_move: it returned 99, which is not a legal",
        ),
        ("Crash", line_of('["nothing"]'), "Crash.best_move: KeyError: 'nothing'"),
        ("Forgetful", line_of("1 / 0"), "Forgetful.learn: ZeroDivisionError"),
        ("Muddled", line_of("learn(self, steps):"), "Muddled.learn: it must be"),
        ("Empty", line_of("class Empty"), "Empty: a learner needs `def choose"),
    ],
)
def test_a_mistake_is_named_by_file_and_line(name, line, words):
    for learner in getattr(students, name), f"{FILE}:{name}":
        with pytest.raises(OwnCodeError, match=f"students.py, line {line}, in {words}"):
            train(SMALL, learner=learner, games=3)


@pytest.mark.parametrize("command", ["evaluate", "match random", "train hexapawn --opponent"])
@pytest.mark.parametrize("name", ["Cheat", "Crash", "Empty"])
def test_a_players_mistake_is_named_by_each_command(cli, command, name):
    result = cli(*command.split(), f"{FILE}:{name}")
    assert result.code == 2
    assert "students.py, line " in result.err
    assert f", in {name}" in result.err


def test_a_file_that_cannot_be_used_says_why(cli, tmp_path):
    (tmp_path / "typo.py").write_text("x = 1\ndef f(:\n")
    assert "typo.py, line 2: SyntaxError" in cli("evaluate", "typo.py:Mine").err
    assert "there is no file absent.py" in cli("evaluate", "absent.py:Mine").err
    assert "students.py:Averages" in cli("train", "nim", "--learner", str(FILE)).err


def test_an_edit_is_not_hidden_by_a_checkpoint(tmp_path):
    file = tmp_path / "learner.py"  # a name that must hide nothing
    grid = {"learner": [f"{file}:Averages"], "games": [5], "explore": [0, 1]}
    resumed = []
    for edit in "", "", "# changed":
        file.write_text(FILE.read_text() + edit)
        resumed.append(sweep(SMALL, grid, [0], checkpoint=tmp_path / "kept").resumed)
    assert resumed == [0, 2, 0]


def test_a_second_ctrl_c_gets_out_of_code_that_hangs(monkeypatch):
    def stuck(position):
        for _ in range(1_000):
            signal.raise_signal(signal.SIGINT)
        return SMALL.moves(position)[0]

    monkeypatch.setattr(signals, "GRACE_SECONDS", 0)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            train(SMALL, opponent=stuck)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert not isinstance(raised.value, TrainingInterrupted)


def test_moves_of_any_type_can_be_given_as_json(cli, tmp_path):
    (tmp_path / "game.py").write_text(
        "class Once:\n"
        "    start = 0\n"
        "    def turn(self, position): return 0\n"
        "    def moves(self, position): return [] if position else [b'win', b'lose']\n"
        "    def play(self, position, move): return move\n"
        "    def outcome(self, position): return {b'win': 1, b'lose': -1}.get(position)\n"
    )
    assert cli("analyse", "game.py:Once", "--json").json["best_move"] == "b'win'"


def test_two_players_of_one_class_are_two_settings():
    grid = {"opponent": [Leftmost(SMALL), Leftmost(SMALL)], "games": [1]}
    names = [cell.settings["opponent"] for cell in sweep(SMALL, grid, [0]).cells]
    assert names == ["Leftmost()", "Leftmost() (2)"]


@pytest.mark.slow
def test_a_game_too_large_without_symmetry_says_what_to_do():
    with pytest.raises(InputError, match="symmetric = True"):
        train(Nim(), learner=Averages)


@pytest.mark.slow
def test_workers_give_the_same_results_and_the_same_errors():
    grid = {"learner": [f"{FILE}:Averages", "q"], "opponent": [f"{FILE}:Dice"], "games": [30]}
    players = {name: player(name, SMALL) for name in (f"{FILE}:Dice", "mcts-20")}
    with open_executor(2) as executor:
        assert sweep(SMALL, grid, range(3), executor=executor) == sweep(SMALL, grid, range(3))
        assert play_match(SMALL, players, executor=executor) == play_match(SMALL, players)
        players["crash"] = player(f"{FILE}:Crash", SMALL)
        with pytest.raises(OwnCodeError, match=r"students.py, line \d+, in Crash.best_move"):
            play_match(SMALL, players, executor=executor)


@pytest.mark.slow
def test_a_game_and_a_learner_from_files_go_through_every_command(cli):
    mine = f"{FILE}:Averages"
    for words in (
        ["train", CHOMP, "--learner", mine, "--games", "50", "--out", "b.json", "--plot", "c.png"],
        ["show", "b.json", "--game", CHOMP, "--plot", "b.png", "--position", "((5,5,5,5),0)"],
        ["analyse", CHOMP, "--player", "b.json", "--plot", "t.png", "--depth", "1"],
        ["match", CHOMP, "b.json", f"{FILE}:Leftmost", "--jobs", "2"],
        ["sweep", CHOMP, "--learner", f"{mine},td", "--games", "9", "--seeds", "2", "--jobs", "2"],
    ):
        assert cli(*words).code == 0, words
    assert "--game file.py:Name" in cli("evaluate", "b.json").err
    assert json.loads(cli("evaluate", "perfect", "--game", CHOMP, "--json").out)["unbeatable"]
    played = cli("play", CHOMP, "--against", "b.json", typed="(0, 0)\n")
    assert "You lose." in played.out


@pytest.mark.parametrize("role", ["resume", "opponent"])
def test_a_training_stands_for_its_brain(role):
    earlier = train(SMALL, games=10)
    brains = [train(SMALL, games=10, **{role: each}).brain for each in (earlier, earlier.brain)]
    assert brains[0] == brains[1]


class Shared(Averages):
    def __init__(self, game):
        super().__init__(game, random, explore=random.uniform(0.4, 0.6))

    def best_move(self, position):
        return random.choice(self.game.moves(position))


@pytest.mark.parametrize(
    "run",
    [
        lambda seed: play_match(SMALL, {"a": Shared, "b": Shared}, games=200, seed=seed),
        lambda seed: train(SMALL, opponent=Shared, games=50, seed=seed).brain,
        lambda seed: train(SMALL, learner=Shared, games=50, seed=seed).learner.seen,
        lambda seed: (train(SMALL, learner=Shared, games=0).brain, seed),
    ],
)
def test_a_seed_repeats_code_that_uses_the_random_module_and_leaves_that_as_it_was(run):
    before, first = random.getstate(), run(1)
    assert random.getstate() == before
    random.random()
    assert run(1) == first != run(2)


NUMPY_LEARNER = """
import random as python_random
import numpy as np
from tests.learner.students import Averages

outside, bias = np.random.default_rng(), np.random.rand()

class Mine(Averages):
    def __init__(self, game, random):
        super().__init__(game, random)
        self.rng, self.old = np.random.default_rng(), [np.random.RandomState()]
        self.plain, self.first = python_random.Random(), self.rng.random()

    def choose(self, position):
        moves = self.game.moves(position)
        return moves[int(({} + self.first + bias) * 1000) % len(moves)]

class Player(Mine):
    best_move = Mine.choose
"""


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.rand()",
        "np.random.default_rng().random()",
        "self.rng.random()",
        "self.old[0].rand()",
        "self.plain.random()",
        "outside.random()",
    ],
)
@pytest.mark.slow
def test_a_seed_repeats_code_that_draws_on_any_generator(draw, tmp_path):
    def run(seed, file):
        (tmp_path / file).write_text(NUMPY_LEARNER.format(draw))
        mine, other = f"{tmp_path / file}:Mine", f"{tmp_path / file}:Player"
        players = {"a": player(other, SMALL, seed), "b": player("random", SMALL)}
        return (
            train(SMALL, learner=mine, games=20, seed=seed, curve=file == "a.py").learner.seen,
            train(SMALL, opponent=other, games=20, seed=seed, curve=False).brain.table,
            play_match(SMALL, players, games=20, seed=seed).pairings[0].played,
        )

    before, first = np.random.get_state()[1].tolist(), run(1, "a.py")
    assert np.random.get_state()[1].tolist() == before
    assert first == run(1, "a.py") == run(1, "b.py") != run(2, "a.py")


def test_threads_do_not_disturb_one_anothers_seeds():
    grid = {"learner": [Shared], "games": [60]}
    with ThreadPoolExecutor(3) as executor:
        assert sweep(SMALL, grid, range(3), executor=executor) == sweep(SMALL, grid, range(3))


@pytest.mark.parametrize(
    ("edited", "use"),
    [
        ("{0}_deep.py", "from {0}_near import PICK"),
        ("{0}_pack/inner.py", "from {0}_pack import PICK"),
        ("{0}_deep.py", "PICK = __import__('{0}_deep').PICK"),
        ("pick.txt", "PICK = int(Path(__file__).with_name('pick.txt').read_text()[-2:])"),
    ],
)
def test_a_checkpoint_sees_an_edit_to_whatever_the_learner_uses(edited, use, tmp_path):
    stem = tmp_path.name  # so that no two tests share a module
    (tmp_path / f"{stem}_pack").mkdir()
    (tmp_path / f"{stem}_pack/__init__.py").write_text("from .inner import PICK")
    (tmp_path / f"{stem}_near.py").write_text(f"from {stem}_deep import PICK")
    (tmp_path / "mine.py").write_text(
        "from pathlib import Path\nfrom tests.learner.students import Leftmost\n"
        "class Mine(Leftmost):\n    def best_move(self, position):\n"
        f"        {use.format(stem)}\n        return self.game.moves(position)[PICK]"
    )
    grid, sweeps = {"learner": [f"{tmp_path / 'mine.py'}:Mine"], "games": [2]}, []
    for pick in "+0", "+0", "-1":
        (tmp_path / edited.format(stem)).write_text(f"PICK = {pick}")
        sweeps.append(sweep(SMALL, grid, [0], checkpoint=tmp_path / "kept"))
    assert [each.resumed for each in sweeps] == [0, 1, 0]
    assert sweeps[0].cells == sweeps[1].cells != sweeps[2].cells


def test_a_checkpoint_tells_apart_two_games_of_one_class(tmp_path):
    games = Countdown(5), Countdown(5), Countdown(6)
    sweeps = [sweep(game, {"games": [2]}, [0], checkpoint=tmp_path / "kept") for game in games]
    assert [each.resumed for each in sweeps] == [0, 1, 0]
