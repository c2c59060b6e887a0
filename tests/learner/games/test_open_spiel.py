"""Our rules and searchers against OpenSpiel's, in every position."""

import re

import pytest

from learner.games import Nim, Noughts
from learner.named_players import player
from tests.learner.games.walk import reachable

pyspiel = pytest.importorskip("pyspiel")


def compare(game, theirs, move_of):
    """Walk both games together, solving theirs on the way back."""
    searchers = [player(name, game) for name in ("alphabeta", "memoised")]
    values = {}

    def walk(position, state):
        if position in values:
            return values[position]
        if state.is_terminal():
            assert not game.moves(position)
            assert game.outcome(position) == state.returns()[0]
            values[position] = state.returns()[0]
            return values[position]
        assert game.outcome(position) is None
        assert game.turn(position) == state.current_player()
        actions = {move_of(state, action): action for action in state.legal_actions()}
        assert sorted(actions) == list(game.moves(position))
        sign = 1 - 2 * state.current_player()
        worth = {
            move: sign * walk(game.play(position, move), state.child(action))
            for move, action in actions.items()
        }
        assert searchers[0].move_values(position) == worth
        assert searchers[1].move_values(position) == {move: 100 * worth[move] for move in worth}
        values[position] = sign * max(worth.values())
        return values[position]

    walk(game.start, theirs.new_initial_state())
    assert set(values) == set(reachable(game))
    return values[game.start]


def test_noughts():
    assert compare(Noughts(), pyspiel.load_game("tic_tac_toe"), lambda _, action: action) == 0


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("piles", [(1, 1, 1), (4, 2, 3), (1, 2, 2, 3)])
def test_nim(piles, misere):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    def move_of(state, action):
        pile, matches = map(int, re.findall(r"\d+", state.action_to_string(action)))
        return pile - 1, matches

    sizes = ";".join(map(str, piles))
    theirs = pyspiel.load_game("nim", {"pile_sizes": sizes, "is_misere": misere})
    value, _ = alpha_beta_search(theirs, maximizing_player_id=0)
    assert compare(Nim(piles, None, misere), theirs, move_of) == value
