import pytest

from learner.api.training import train
from learner.errors import IllegalError
from learner.exact.lines import beating_line
from learner.exact.solver import PerfectPlayer
from learner.games import Hexapawn, Nim, Noughts
from learner.matches.interactive import InteractiveGame
from matchbox64_common.errors import InputError

GAME = Noughts()


def finish(interactive, person):
    while interactive.outcome is None:
        if interactive.persons_turn:
            interactive.play(person.best_move(interactive.position))
        else:
            interactive.reply()
    return interactive


def test_nobody_gets_two_turns_or_an_illegal_move():
    interactive = InteractiveGame(GAME, PerfectPlayer(GAME))
    with pytest.raises(IllegalError, match="other side"):
        interactive.reply()
    interactive.play(0)
    with pytest.raises(IllegalError, match="other side"):
        interactive.play(1)
    assert interactive.reply() == 4
    with pytest.raises(IllegalError, match="not a legal move"):
        interactive.play(4)
    assert finish(interactive, PerfectPlayer(GAME)).outcome == 0
    with pytest.raises(IllegalError, match="over"):
        interactive.reply()


def test_menace_loses_a_bead_for_each_move_of_a_lost_game():
    game = Hexapawn()
    blank = train(game, games=0, side="second", preset="classic").brain
    interactive = finish(InteractiveGame(game, blank, side=1, learn=True), PerfectPlayer(game))
    assert (interactive.outcome, interactive.brain.games, interactive.brain.sides) == (
        -1,
        1,
        (0, 1),
    )
    assert sum(blank.table) - sum(interactive.brain.table) == len(interactive.moves) // 2


def test_without_learning_a_brain_plays_its_best_moves_and_stays_the_same():
    brain = train(GAME, games=20).brain
    line = beating_line(GAME, brain, 1)
    interactive = InteractiveGame(GAME, brain)
    for move in line.moves:
        if interactive.persons_turn:
            interactive.play(move)
        else:
            assert interactive.reply() == move
    assert (interactive.outcome, interactive.brain) == (1, brain)


def test_an_empty_box_resigns():
    dead = train(GAME, preset="michie", beads=[1], opponent="perfect", games=200).brain
    interactive = InteractiveGame(GAME, dead, side=1, learn=True)
    assert (interactive.reply(), interactive.resigned, interactive.outcome) == (None, True, -1)


def test_what_cannot_be_played_is_refused_at_once():
    with pytest.raises(InputError, match="only a brain"):
        InteractiveGame(GAME, PerfectPlayer(GAME), learn=True)
    with pytest.raises(IllegalError, match="over"):
        InteractiveGame(GAME, PerfectPlayer(GAME), start=GAME.parse("XXX/OO./..."))
    nim = Nim((2, 2))
    with pytest.raises(IllegalError, match="cannot arise"):
        InteractiveGame(nim, train(nim, games=1).brain, start=nim.parse("5,5"))
