"""What all the learners have in common."""

import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner import Hexapawn, Nim, Noughts, load
from learner.errors import IllegalError
from learner.exact.odds import Contest
from learner.exact.solver import PerfectPlayer, RandomPlayer, solve
from learner.learner import Learner
from learner.learners import OPPONENTS, PRESETS, TWINS, Settings, State
from learner.players.asking import BestMoves
from matchbox64_common.errors import InputError
from tests.learner.games.walk import unfinished
from tests.learner.learners.brute_force import can_be_beaten, chance_of_beating_random
from tests.learner.toy_games import Countdown, SecondHelping

NOUGHTS = Noughts()
every_learner = pytest.mark.parametrize("name", TWINS)
every_opponent = pytest.mark.parametrize("opponent", OPPONENTS)


class Maze:
    """A made-up game: moves skip ahead along a row, and a side may move many times running."""

    start = 0

    def __init__(self, seed, length=24):
        chance = random.Random(seed)
        self.sides = [chance.randrange(2) for _ in range(length + 6)]
        self.skips = [chance.choices(range(1, 7), k=chance.randint(1, 4)) for _ in range(length)]
        self.outcomes = [None] * length + chance.choices([1, 0, -1], k=6)

    def turn(self, position):
        return self.sides[position]

    def moves(self, position):
        return range(len(self.skips[position])) if self.outcome(position) is None else []

    def play(self, position, move):
        return position + self.skips[position][move]

    def outcome(self, position):
        return self.outcomes[position]


@every_learner
@every_opponent
@pytest.mark.parametrize("random_starts", [False, True])
def test_training_in_parts_is_one_run(name, opponent, random_starts):
    settings = Settings(name, opponent, random_starts=random_starts)
    whole, first = Learner(NOUGHTS, settings, seed=5), Learner(NOUGHTS, settings, seed=5)
    tally = first.play(37) + first.watch_game().tally + first.play(1)
    second = Learner(NOUGHTS, settings, state=first.state)
    assert tally + second.play(2_500) == whole.play(2_539)
    assert second.state == whole.state != Learner(NOUGHTS, settings, seed=5).state


def test_seeds_differ():
    def table(seed):
        learner = Learner(NOUGHTS, seed=seed)
        learner.play(20)
        return learner.table

    assert len({table(seed) for seed in range(50)}) == 50


@pytest.mark.parametrize(
    ("settings", "sides"),
    [
        (Settings(side="first"), [(0,)] * 3),
        (Settings(side="second"), [(1,)] * 3),
        (Settings(), [(0,), (1,), (0,)]),
        (Settings(opponent="self", side="second"), [(0, 1)] * 3),
    ],
)
def test_sides_and_whose_results_are_counted(settings, sides):
    learner = Learner(NOUGHTS, settings, seed=1)
    for expected in sides:
        record = learner.watch_game()
        assert record.sides == expected
        assert record.tally.wins - record.tally.losses == record.outcome * (1 - 2 * expected[0])


@every_learner
def test_a_watched_game_is_real_and_teaches_the_same_when_told(name):
    watched, told = (Learner(NOUGHTS, Settings(name)) for _ in range(2))
    for _ in range(30):
        record = watched.watch_game()
        position = record.start
        for step in record.steps:
            assert (step.position, step.before) == (position, told.holds(position))
            assert step.by_learner == (NOUGHTS.turn(position) in record.sides)
            position = NOUGHTS.play(position, step.move)
        assert NOUGHTS.outcome(position) == record.outcome
        told.learn_game([step.move for step in record.steps], record.sides)
        assert [step.after for step in record.steps] == [
            told.holds(step.position) for step in record.steps
        ]
    assert told.table == watched.table


@every_learner
def test_alike_positions_get_alike_moves(name):
    learner = Learner(NOUGHTS, Settings(name))
    learner.play(300)

    @cache
    def leads_to(position):
        return NOUGHTS.canonical(NOUGHTS.play(position, learner.best_move(position)))

    assert all(
        leads_to(position) == leads_to(NOUGHTS.canonical(position))
        for position in unfinished(NOUGHTS)
    )


@pytest.mark.parametrize(
    "settings", [*map(Settings, TWINS), Settings(opponent="perfect", **PRESETS["michie"])]
)
@pytest.mark.parametrize(
    "game", [NOUGHTS, Nim((2, 3, 3), 2, True), Maze(1)], ids=["noughts", "nim", "maze"]
)
def test_odds_agree_with_exact_fractions(game, settings):
    learner = Learner(game, settings)
    learner.play(60)
    for side in 0, 1:
        for name, opponent in ("random", RandomPlayer(game)), ("perfect", PerfectPlayer(game)):
            for best, player in (False, learner), (True, BestMoves(learner)):
                exact = Contest(game, player, opponent).odds(side)
                assert learner.odds(side, name, best) == pytest.approx(tuple(map(float, exact)))


@pytest.mark.parametrize("opponent", ["random", "perfect"])
def test_games_come_out_as_the_odds_say(opponent):
    unchanging = Learner(NOUGHTS, Settings(opponent=opponent, side="second", rewards=(0, 0, 0)))
    tally = unchanging.play(200_000)
    shares = [count / tally.games for count in (tally.wins, tally.draws, tally.losses)]
    assert shares == pytest.approx(unchanging.odds(1, opponent), abs=0.004)


@pytest.mark.parametrize("name", ["joy", "afterstate"])
@pytest.mark.parametrize("side", [0, 1])
def test_the_adversary_wins_every_game_until_the_very_one_that_ends_it(name, side):
    settings = Settings(name, "adversary", ("first", "second")[side])
    learner, one_short = Learner(NOUGHTS, settings), Learner(NOUGHTS, settings)
    tally = learner.play(1000, until="unbeatable")
    one_short.play(tally.games - 1)
    assert tally.losses == tally.games
    assert can_be_beaten(NOUGHTS, one_short, side)
    assert not can_be_beaten(NOUGHTS, learner, side)
    assert learner.play(1000, until="unbeatable").games == 0


@every_learner
@pytest.mark.parametrize(
    ("game", "side"), [(Hexapawn(), 1), (Countdown(10), 0), (SecondHelping(), 0)]
)
def test_small_games_are_won_on_the_side_that_can(name, game, side):
    learner = Learner(game, Settings(name, "adversary"))
    learner.play(2000, until="unbeatable")
    assert learner.unbeatable()
    assert chance_of_beating_random(game, learner, side) == 1


@given(st.integers(0, 10**6), st.sampled_from([("joy", "adversary"), ("afterstate", "self")]))
def test_any_game_is_learned_extra_turns_and_all(seed, pairing):
    game = Maze(seed)
    learner = Learner(game, Settings(*pairing))
    learner.play(500, until="settled" if "afterstate" in pairing else "unbeatable")
    assert learner.unbeatable()
    for side in 0, 1:
        lost = solve(game).value(game.start) == (1 if side else -1)
        assert can_be_beaten(game, learner, side) == lost


@every_learner
@given(st.data())
def test_any_table_is_refused_or_safe(name, data):
    game, settings = Nim((2, 3), 2), Settings(name, "self")
    size = len(Learner(game, settings).table)
    cells = st.integers(0, 255) | st.integers(0, 1)
    table = bytes(data.draw(st.lists(cells, min_size=size, max_size=size)))
    try:
        learner = Learner(game, settings, state=State(table, 1, 0))
    except InputError:
        assert name == "joy"
    else:
        assert learner.play(20).games == 20
        assert learner.best_move(game.start) in game.moves(game.start)


@pytest.mark.parametrize(
    "change", [{"table": b"short"}, {"generator": 0}, {"generator": 1 << 32}, {"games": -1}]
)
def test_a_bad_state_is_refused(change):
    with pytest.raises(InputError):
        Learner(NOUGHTS, state=replace(Learner(NOUGHTS).state, **change))


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        ({"learner": "huge"}, "choose from menace, joy, afterstate"),
        ({"opponent": None}, "choose from random"),
        ({"side": "X"}, "choose from first"),
        ({"resigns": "no"}, "true or false"),
        *(
            ({"beads": beads}, "like 4,3,2,1")
            for beads in [(), (0,), (256,), (1,) * 9, "43", (1.5,)]
        ),
        *(({"rewards": rewards}, "like 3,1,-1") for rewards in [(3, 1), (128, 1, -1), None]),
    ],
)
def test_bad_settings_are_refused_with_the_mend(change, mend):
    with pytest.raises(InputError, match=mend):
        Settings(**change)


def test_bad_positions_and_games_are_refused_and_teach_nothing():
    learner = Learner(Nim((2, 2)))
    state = learner.state
    for attempt, reason in [
        (lambda: learner.best_move(learner.game.parse("0,0")), "game is over"),
        (lambda: learner.best_move(learner.game.parse("3,1")), "cannot arise"),
        (lambda: learner.learn_game([(0, 1), (0, 2)], [0]), "not a legal move"),
        (lambda: learner.learn_game([(0, 1)], [0]), "not over"),
    ]:
        with pytest.raises(IllegalError, match=reason):
            attempt()
    assert learner.state == state


@pytest.mark.parametrize(
    "misuse",
    [
        lambda learner: learner.play(2.5),
        lambda learner: learner.play(-1),
        lambda learner: learner.unbeatable(2),
        lambda learner: learner.odds("first"),
        lambda learner: learner.learn_game([0, 3, 1, 4, 2], [-1]),
        lambda learner: Learner(NOUGHTS, seed=1.5),
        lambda learner: Learner(NOUGHTS, seed=10**5000),
    ],
)
def test_counts_sides_and_seeds_are_whole_numbers_in_range(misuse):
    with pytest.raises(InputError, match=r"must be a whole number from 0 (up|to)"):
        misuse(Learner(NOUGHTS))


UNCOMPILED = """
import importlib.machinery as machinery, sys
for folder in sys.argv[1:]:
    sources = machinery.FileFinder(folder, (machinery.SourceFileLoader, [".py"]))
    sys.path_importer_cache[folder] = sources
from learner.learners import core
assert core.__file__.endswith(".py")
from tests.learner.learners.test_learner import summary
print(summary())
"""


def summary():
    results = []
    for game in NOUGHTS, Maze(2):
        for name in TWINS:
            for opponent in OPPONENTS:
                learner = Learner(game, Settings(name, opponent, random_starts=opponent == "self"))
                tally = learner.play(40)
                odds = [round(chance, 9) for chance in learner.odds(1)]
                results.append((tally, learner.state, odds, learner.unbeatable(), learner.settled))
    tiny = load(Path(__file__).parents[1] / "brains" / "1-noughts-tiny.json")
    results += [tiny.best_move(position) for position in sorted(unfinished(NOUGHTS))[::9]]
    return repr(results)


@pytest.mark.slow
def test_the_same_source_gives_the_same_results_uncompiled():
    root = Path(__file__).parents[3]
    command = [sys.executable, "-c", UNCOMPILED, *map(str, root.glob("learner/*/"))]
    finished = subprocess.run(
        command, cwd=root, env={"PYTHONPATH": str(root)}, capture_output=True, text=True
    )
    assert finished.stdout.strip() == summary(), finished.stderr
