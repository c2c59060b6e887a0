import random

import pytest

from emulator.memory import rom_report
from learner import Nim, Noughts, load, train
from learner.exact.solver import solve
from learner.learner import Learner
from learner.learners import OPPONENTS, Settings, State, bytes_needed
from learner.learners.tiny import key_of
from learner.matches.interactive import InteractiveGame
from learner.on6502 import MachineLearner, program
from matchbox64_common.errors import InputError
from tests.learner.games.walk import unfinished
from tests.learner.learners.brute_force import can_be_beaten
from tests.support.vice import run_in_vice

NOUGHTS = Noughts()
TAUGHT = Settings("tiny", "adversary")


def listed(learner):
    keys = (int.from_bytes(learner.table[at : at + 2], "little") for at in range(0, 138, 2))
    return [key for key in keys if key]


@pytest.fixture(scope="module")
def quietly_lost():
    """The keys of the positions that are won for the side to move, though not in one."""
    solver = solve(NOUGHTS)
    return {
        key_of(NOUGHTS.canonical(board))
        for board in unfinished(NOUGHTS)
        if max(solver.move_values(board).values()) == 1
        and not any(NOUGHTS.outcome(NOUGHTS.play(board, move)) for move in NOUGHTS.moves(board))
    }


class Asked:
    """Asks the 6502 itself about the real board, whichever way up it is."""

    def __init__(self, learner):
        self.c64 = learner.c64

    def best_move(self, board):
        self.c64.poke_bytes("tiny_board", [{".": 0, "O": 1, "X": 6}[mark] for mark in board])
        self.c64.poke("tiny_ply", 9 - board.count("."))
        return self.c64.call("tiny_choose").x


@pytest.mark.parametrize("seeds", [5, pytest.param(100, marks=pytest.mark.slow)])
def test_unbeatable_on_both_sides_within_200_taught_games(seeds):
    for seed in range(seeds):
        tiny = MachineLearner(NOUGHTS, TAUGHT, seed=seed)
        assert can_be_beaten(NOUGHTS, tiny, 1)
        tiny.play(200, until="unbeatable")
        assert not can_be_beaten(NOUGHTS, Asked(tiny), 0)
        assert not can_be_beaten(NOUGHTS, Asked(tiny), 1)


def test_it_fits_768_bytes_with_room_for_its_largest_brain(quietly_lost):
    report = rom_report("tiny")
    assert report.used == bytes_needed(NOUGHTS, "tiny") <= 1_000 + 768
    assert report.region("tiny_brain").size == 2 * len(quietly_lost)


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_it_lists_only_lost_positions_one_for_each_loss(opponent, quietly_lost):
    tiny = MachineLearner(NOUGHTS, Settings("tiny", opponent), seed=2)
    tally = tiny.play(300)
    assert len(listed(tiny)) == tally.losses + (tally.wins if opponent == "self" else 0) > 0
    assert len(set(listed(tiny)) & quietly_lost) == len(listed(tiny))


@pytest.mark.parametrize("size", [0, 30, 69])
def test_the_host_reads_a_brain_as_the_6502_plays_it(size, quietly_lost):
    keys = random.Random(0).sample(sorted(quietly_lost), size)
    table = b"".join(key.to_bytes(2, "little") for key in keys).ljust(138, b"\0")
    tiny = MachineLearner(NOUGHTS, TAUGHT, state=State(table, 1, 0))
    for board in unfinished(NOUGHTS)[::5]:
        played = next(choice for choice in tiny.holds(board) if choice.amount)
        assert {tiny.best_move(board), Asked(tiny).best_move(board)} <= set(played.moves)
    assert tiny.unbeatable() == (size == 69)


def test_a_full_brain_is_left_alone():
    tiny = MachineLearner(NOUGHTS, TAUGHT, state=State(b"\xff" * 138, 1, 0))
    tiny.c64.watch("brain+138", lambda access: pytest.fail(str(access)), size=2)
    assert tiny.play(10).losses
    assert tiny.table == b"\xff" * 138


def test_its_random_opponent_is_even():
    tiny = MachineLearner(NOUGHTS, Settings("tiny"))
    tiny.c64.poke_bytes("tiny_board", [6, 0, 0, 0, 1, 0, 0, 0, 6])
    squares = [tiny.c64.call("opponent_choose").x for _ in range(3_000)]
    counts = [squares.count(square) for square in range(9)]
    assert counts == pytest.approx([0, 500, 500, 500, 0, 500, 500, 500, 0], rel=0.15)


@pytest.mark.parametrize("opponent", ["random", "adversary"])
def test_training_in_parts_is_one_run(opponent):
    settings = Settings("tiny", opponent)
    whole, first = (MachineLearner(NOUGHTS, settings, seed=4) for _ in range(2))
    tally = first.play(7)
    second = MachineLearner(NOUGHTS, settings, state=first.state)
    assert tally + second.play(290) == whole.play(297)
    assert second.state == whole.state


def test_a_watched_game_teaches_the_same_when_told():
    watched, told = (MachineLearner(NOUGHTS, TAUGHT) for _ in range(2))
    for _ in range(30):
        record = watched.watch_game()
        assert record.tally.wins - record.tally.losses == record.outcome * (1 - 2 * record.sides[0])
        told.learn_game([step.move for step in record.steps], record.sides)
    assert told.table == watched.table != bytes(138)


def test_a_blunder_that_was_not_its_own_teaches_nothing():
    tiny = MachineLearner(NOUGHTS, TAUGHT)
    assert tiny.best_move(NOUGHTS.start) == 0
    tiny.learn_game([0, 4, 8, 3, 7, 5], [0])  # 7 fails to block the middle row
    assert not listed(tiny)


def test_it_learns_from_a_person():
    brain, solver = train(NOUGHTS, learner="tiny", games=0).brain, solve(NOUGHTS)
    in_play = InteractiveGame(NOUGHTS, brain, side=0, learn=True)
    while in_play.outcome is None:
        if in_play.persons_turn:
            in_play.play(solver.best_move(in_play.position))
        else:
            in_play.reply()
    assert (in_play.outcome, len(listed(in_play.brain))) == (1, 1)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: train(Nim(), learner="tiny"), "only noughts"),
        (lambda: train(NOUGHTS, learner="tiny", on="host", games=0), "only on the 6502"),
        (lambda: Learner(NOUGHTS, TAUGHT).play(1), "only on the 6502"),
        (lambda: train(NOUGHTS, learner="tiny", random_starts=True), "no room"),
    ],
)
def test_what_it_cannot_do_is_refused(attempt, reason):
    with pytest.raises(InputError, match=reason):
        attempt()


def test_every_command_takes_it(cli):
    trained = cli("train", "noughts", "--learner", "tiny", "--out", "tiny.json", "--json").json
    assert (trained["on"], trained["opponent"], trained["ending"]) == (
        "6502",
        "adversary",
        "unbeatable",
    )
    assert load("tiny.json").table_sha256 == trained["table_sha256"]
    assert cli("evaluate", "tiny.json", "--check").code == 0
    assert "plays" in cli("show", "tiny.json").out
    assert cli("memory", "tiny.json", "--json").json["used"] <= 1_768
    assert (
        cli("sweep", "noughts", "--learner", "tiny,joy", "--seeds", "2", "--games", "5").code == 0
    )
    frozen = cli(
        "train", "noughts", "--learner", "tiny", "--opponent", "self", "--until-unbeatable"
    )
    assert (frozen.code, "freezes" in frozen.err) == (1, True)


@pytest.mark.slow
def test_vice_learns_the_same_list(tmp_path):
    tiny = MachineLearner(NOUGHTS, Settings("tiny"))
    tiny.play(40)
    built = program(NOUGHTS, tiny.settings, GAMES=40)
    memory = run_in_vice(built.to_prg(), tmp_path, frames=400).memory
    assert memory[built.symbols["brain"] :][:138] == tiny.table != bytes(138)
