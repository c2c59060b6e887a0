"""The 6502 learners against the host's: one seed, the same games and the same bytes."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator import C64
from emulator.memory import measure
from learner import Nim, Noughts
from learner.catalogue import all_games
from learner.errors import GameTooLargeError
from learner.games.rules import own_member
from learner.learner import Learner
from learner.learners import OPPONENTS, SIDES, TWINS, Settings, State, bytes_needed, fits
from learner.learners.budget import most_in_16k
from learner.on6502 import MachineLearner, program
from matchbox64_common.errors import InputError
from tests.learner.toy_games import Countdown
from tests.support.vice import run_in_vice

NOUGHTS = Noughts()
FIXED_GAMES = [game for game in all_games() if own_member(game, "rules_6502") and not game.options]
SMALL_GAMES = [*FIXED_GAMES, Nim((3, 0, 5, 3), 2, misere=True)]
every_game = pytest.mark.parametrize("game", SMALL_GAMES, ids=lambda game: game.name)
every_learner = pytest.mark.parametrize("name", TWINS)


def twins(game, settings, **options):
    host, machine = Learner(game, settings, **options), MachineLearner(game, settings, **options)
    assert machine.state == host.state
    return host, machine


def play_alike(host, machine, games, until=None):
    assert machine.play(games, until) == host.play(games, until)
    assert machine.state == host.state
    assert machine.watch_game() == host.watch_game()


@every_game
@every_learner
@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("random_starts", [False, True])
def test_every_pairing(game, name, opponent, random_starts):
    host, machine = twins(game, Settings(name, opponent, random_starts=random_starts), seed=7)
    assert machine.c64.ram_size == 16_384
    play_alike(host, machine, 60 if host.settings.taught or name == "afterstate" else 400)


@pytest.mark.parametrize("games", [5_000, pytest.param(100_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["menace", "joy"])
def test_thousands_of_games(name, games):
    play_alike(*twins(NOUGHTS, Settings(name)), games)


@pytest.mark.parametrize("misere", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("random_starts", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_afterstate_settles_the_default_nim_in_16k(misere, random_starts):
    host, machine = twins(
        Nim(misere=misere), Settings("afterstate", "self", random_starts=random_starts)
    )
    play_alike(host, machine, 5_000, "settled")
    assert machine.settled and machine.unbeatable()
    assert machine.c64.ram_size == 16_384


def test_joy_on_the_default_nim():
    play_alike(*twins(Nim(), Settings("joy", "self")), 2_000)


@settings(max_examples=25)
@given(
    game=st.builds(
        Nim,
        st.lists(st.integers(0, 6), min_size=1, max_size=4).filter(any),
        st.sampled_from([1, 2, 3, 9, None]),
        st.booleans(),
    ),
    name=st.sampled_from(TWINS),
    opponent=st.sampled_from(["random", "self"]),
    random_starts=st.booleans(),
)
def test_any_nim(game, name, opponent, random_starts):
    play_alike(*twins(game, Settings(name, opponent, random_starts=random_starts)), 100)


@every_learner
@pytest.mark.parametrize(
    "game",
    [Nim((254,), 2), Nim((127,), None), Nim((1,) * 100), Nim((1,))],
    ids=["tall", "wide", "many", "least"],
)
def test_nims_at_the_limits(game, name):
    play_alike(*twins(game, Settings(name, "self", random_starts=True)), 10)


@given(
    st.builds(
        Settings,
        opponent=st.sampled_from(["random", "self"]),
        side=st.sampled_from(SIDES),
        random_starts=st.booleans(),
        beads=st.lists(st.sampled_from([1, 2, 5, 254, 255]), min_size=1, max_size=8),
        rewards=st.tuples(*[st.sampled_from([-127, -2, -1, 0, 1, 3, 127])] * 3),
        resigns=st.booleans(),
    ),
    st.sampled_from(SMALL_GAMES),
)
def test_any_beads_and_rewards(settings, game):
    play_alike(*twins(game, settings), 200)


@every_learner
def test_a_run_can_pass_between_host_and_6502(name):
    whole = Learner(NOUGHTS, Settings(name))
    state = whole.state
    for kind in MachineLearner, Learner, MachineLearner:
        part = kind(NOUGHTS, whole.settings, state=state)
        part.play(33)
        state = part.state
    whole.play(99)
    assert state == whole.state


@every_game
@every_learner
@pytest.mark.parametrize("opponent", ["random", "self"])
def test_a_table_that_no_training_would_leave_is_played_alike(game, name, opponent):
    settings, chance = Settings(name, opponent, random_starts=True), random.Random(0)
    blank = Learner(game, settings)
    table = bytes(chance.choice([0, 0, 1, 2, 3, 128, 254, 255]) for _ in blank.table)
    if name == "joy":
        sizes = [len(blank.holds(position)) for position in blank.graph.positions]
        table = bytes(chance.randrange(size + more) for size in sizes for more in (0, 1))
    play_alike(*twins(game, settings, state=State(table, 0xFFFF_FFFF, 1)), 40)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (State(bytes(9_999), 1, 0), "has 9,999 bytes"),
        (State(b"\xff" * 1_254, 1, 0), "moves that this game does not have"),
        (State(bytes(1_254), 0, 0), "generator's state"),
    ],
)
def test_a_program_is_not_built_around_a_state_that_would_wreck_it(state, reason):
    with pytest.raises(InputError, match=reason):
        program(NOUGHTS, Settings("joy"), state)


@every_learner
def test_py65_gives_the_same_bytes_in_the_same_cycles(name):
    slow, fast = (MachineLearner(Nim((2, 3)), Settings(name), cpu=cpu) for cpu in ("py65", "fast"))
    play_alike(fast, slow, 10)
    assert slow.cycles == fast.cycles > 0


@every_game
@every_learner
def test_games_from_elsewhere_teach_alike(game, name):
    host, machine = twins(game, Settings(name))
    other = Learner(game, Settings(name, "self"), seed=1)
    for number in range(24):
        steps = other.watch_game().steps[number % 2 :]
        resigned = number % 3 == 0
        moves = [step.move for step in steps][: -1 if resigned else None]
        for learner in host, machine:
            learner.learn_game(
                moves, [(0,), (1,), (0, 1)][number // 8], steps[0].position, resigned
            )
        assert machine.draw_move(steps[-1].position) == host.draw_move(steps[-1].position)
        assert machine.state == host.state


@every_game
@every_learner
def test_the_6502_favours_and_holds_the_same_everywhere(game, name):
    host, machine = twins(game, Settings(name))
    play_alike(host, machine, 100)
    c64 = machine.c64
    for number, position in enumerate(host.graph.positions):
        c64.poke_bytes("position_number", number.to_bytes(2, "little"))
        c64.call("game_begin_at")
        held = host.holds(position)
        assert host.best_move(position) in held[c64.call("learner_best").x].moves
        for index, choice in enumerate(held):
            byte = choice.amount << 1 | choice.settled if name == "afterstate" else choice.amount
            assert c64.call("learner_holds", x=index).a == byte


@pytest.mark.parametrize("opponent", ["random", "self"])
def test_no_game_of_menace_takes_20_000_cycles(opponent):
    c64 = MachineLearner(NOUGHTS, Settings(opponent=opponent)).c64
    assert max(c64.call("train", 1).cycles for _ in range(10_000)) < 20_000


@every_learner
@pytest.mark.parametrize("game", [*SMALL_GAMES, Nim((9, 2), None)], ids=lambda game: game.name)
@pytest.mark.slow
def test_the_bytes_needed_are_the_bytes_measured(game, name):
    machine = MachineLearner(game, Settings(name, beads=(4, 3, 2, 1)))  # for the deepest stack
    report = measure(machine.c64, lambda: machine.c64.call("start", max_cycles=10**9), "start")
    assert report.used == machine.bytes_needed
    assert 16_384 - machine.program.end >= most_in_16k() - report.used


@pytest.mark.parametrize("name", ["joy", "afterstate"])
def test_the_default_nim_is_measured_within_16k(name):
    machine = MachineLearner(Nim(), Settings(name, "self"))
    report = measure(machine.c64, lambda: machine.play(30), "30 games")
    assert report.used <= machine.bytes_needed <= 16_384


def test_whatever_passes_a_budget_of_16k_runs_with_16k_fitted():
    host, machine = twins(Nim((86, 20)), Settings())
    play_alike(host, machine, 20)
    assert machine.c64.ram_size == 16_384
    assert most_in_16k() - machine.bytes_needed == 16_384 - machine.program.end

    too_large = Nim((87, 20))
    assert bytes_needed(too_large, "menace") < 16_384 < program(too_large, Settings()).end
    assert not fits(too_large, "menace")
    with pytest.raises(InputError, match=r"room for 15,371.*afterstate would fit"):
        Learner(too_large)


def test_a_larger_budget_gets_a_larger_machine():
    host, machine = twins(Nim((6,) * 7), Settings(), budget=32_768)
    play_alike(host, machine, 100)
    assert machine.c64.ram_size == 65_536


@pytest.mark.parametrize(
    ("game", "budget", "error", "reason"),
    [
        (Countdown(5), 16_384, InputError, "train this game on the host"),
        (Nim(), 16_384, InputError, "afterstate would fit"),
        (Nim(), 65_536, GameTooLargeError, "below BASIC"),
        (Nim((255,)), 16_384, GameTooLargeError, "255 matches and piles"),
        (Nim((128,), None), 16_384, GameTooLargeError, "127 moves"),
    ],
)
def test_what_cannot_run_on_the_6502_is_refused(game, budget, error, reason):
    with pytest.raises(error, match=reason):
        MachineLearner(game, budget=budget)


@every_learner
def test_a_program_needs_nothing_of_the_memory_that_it_finds(name):
    """Between calls the zero page is anyone's, and before the first so are the variables."""
    host = Learner(NOUGHTS, Settings(name))
    built = program(NOUGHTS, host.settings)
    c64 = C64("fast", ram="16K")
    c64.poke_bytes(0x0800, b"\xa5" * 0x3800)
    c64.load(built)
    for routine in (
        "training_init",
        "learner_forget",
        *["training_begin_game", None, "training_end_game"] * 20,
    ):
        over = False
        while not over:
            c64.poke_bytes(0x02, b"\x5a" * 0x8E)
            over = c64.call(routine or "training_move").carry or routine
    host.play(20)
    assert c64.peek_bytes("brain", len(host.table)) == host.table


@pytest.mark.slow
@every_learner
def test_vice_trains_the_same_table(name, tmp_path):
    host = Learner(NOUGHTS, Settings(name))
    built = program(NOUGHTS, host.settings, GAMES=30)
    host.play(30)
    memory = run_in_vice(built.to_prg(), tmp_path, frames=400).memory
    assert memory[built.symbols["brain"] : built.end] == host.table
