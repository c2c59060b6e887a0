from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

from learner.api.training import train
from learner.catalogue import named_game
from learner.errors import GameTooLargeError
from learner.games import Hexapawn, Nim, Noughts
from learner.matches import Results, play_match
from learner.named_players import player
from matchbox64_common.errors import InputError, WorkerError
from tests.learner.toy_games import Countdown, Roundabout

noughts = Noughts()


def named(game, *names):
    return {f"{name} {number}": player(name, game) for number, name in enumerate(names)}


def only_pairing(game, players, **options):
    (pairing,) = play_match(game, players, **options).pairings
    return pairing


def test_a_small_game_gets_exact_odds():
    pairing = only_pairing(noughts, named(noughts, "random", "random"))
    win, draw, loss = Fraction(737, 1260), Fraction(8, 63), Fraction(121, 420)
    assert pairing.exact == {0: (win, draw, loss), 1: (loss, draw, win)}
    assert (pairing.played, pairing.score) == ({}, 0.5)


def test_games_that_are_played_bear_out_the_exact_odds():
    pairing = only_pairing(noughts, named(noughts, "memoised", "random"), games=2001)
    assert [results.games for results in pairing.played.values()] == [1001, 1000]
    for side, odds in pairing.exact.items():
        for count, chance in zip(pairing.played[side], odds, strict=True):
            assert count / 1000 == pytest.approx(chance, abs=0.04)


def test_a_large_game_gets_an_interval():
    game = Nim((1000, 999, 998), take=None)
    pairing = only_pairing(game, named(game, "perfect", "random"), games=6)
    assert (pairing.exact, pairing.total) == ({}, (6, 0, 0))


@pytest.mark.parametrize(
    ("results", "interval"),
    [((81, 0, 182), (0.2553, 0.3662)), ((15, 0, 133), (0.0624, 0.1605)), ((0, 0, 20), (0, 0.1611))],
)
def test_intervals_are_wilsons(results, interval):
    assert Results(*results).interval == pytest.approx(interval, abs=5e-5)


def test_players_that_never_vary_get_each_opening_both_ways_round():
    game = named_game("antichess")
    pairing = only_pairing(game, named(game, "engine-easy", "engine-easy"), games=12)
    assert pairing.opening == 4
    assert pairing.played[0] == pairing.played[1][::-1]
    assert max(pairing.played[0]) < 6


def test_the_seed_decides_the_games_and_the_workers_do_not():
    players = named(noughts, "random", "perfect", "averaging-1.0")
    alone = play_match(noughts, players, games=300, seed=5, opening=1)
    with ThreadPoolExecutor(3) as executor:
        assert (
            play_match(noughts, players, games=300, seed=5, opening=1, executor=executor) == alone
        )
    assert play_match(noughts, players, games=300, seed=6, opening=1) != alone


def test_a_tournament_ranks_its_players_and_reports_progress():
    game, reports = Countdown(10), []
    players = named(game, "random", "alphabeta", "perfect")
    match = play_match(game, players, games=4, progress=lambda *counts: reports.append(counts))
    assert len(match.pairings) == 3
    assert match.standings[-1][0] == "random 0"
    assert sum(score for _, score in match.standings) == pytest.approx(1.5)
    assert reports == [(done, 15) for done in range(16)]  # 4 games and the exact odds, for 3 pairs


def test_a_brain_plays_its_best_moves_on_the_sides_it_has_learned():
    game = Hexapawn()
    brain = train(game, side="second", opponent="adversary", until_unbeatable=True).brain
    pairing = only_pairing(game, {"random": player("random", game), "brain": brain}, games=30)
    assert (pairing.exact, pairing.played) == ({0: (0, 0, 1)}, {0: (0, 0, 30)})
    with pytest.raises(InputError, match="cannot meet"):
        play_match(game, {"one": brain, "other": brain})


class Dawdler:
    """Plays perfectly, with time for `seconds` moves a game."""

    def __init__(self, game, seconds):
        self.game, self.seconds, self.remaining = game, seconds, seconds

    def new_game(self):
        return Dawdler(self.game, self.seconds)

    def best_move(self, position):
        self.remaining -= 1
        return player("perfect", self.game).best_move(position)


@pytest.mark.parametrize(("seconds", "as_first"), [(3, (5, 0, 0)), (2, (0, 0, 5))])
def test_a_clock_is_wound_for_each_game_and_can_lose_it(seconds, as_first):
    game = Countdown(7)
    players = {"clock": Dawdler(game, seconds), "random": player("random", game)}
    pairing = only_pairing(game, players, games=10)
    assert (pairing.exact, pairing.played[0]) == ({}, as_first)


def test_an_endless_game_is_refused():
    game = Roundabout()
    game.enumerable = False
    with pytest.raises(GameTooLargeError, match="without ending"):
        play_match(game, named(game, "random", "random"))


def test_a_game_that_cannot_be_sent_to_a_worker_says_so():
    class Local(Countdown):
        pass

    with ThreadPoolExecutor(1) as executor, pytest.raises(WorkerError, match="top level"):
        play_match(Local(4), named(Local(4), "random", "random"), executor=executor)


@pytest.mark.parametrize("options", [{"games": 0}, {"games": 10**8}, {"opening": -1}])
def test_nonsense_is_refused(options):
    with pytest.raises(InputError, match="must be a whole number from"):
        play_match(noughts, named(noughts, "random", "random"), **options)


def test_players_need_names():
    with pytest.raises(InputError, match="players"):
        play_match(noughts, [player("random", noughts)] * 2)


def test_numpy_integers_do_for_whole_numbers():
    def played(whole):
        options = {"games": whole(255), "seed": whole(7), "opening": whole(2)}
        return play_match(noughts, named(noughts, "random", "random"), **options)

    assert played(np.uint8) == played(int)


def test_built_in_players_leave_the_random_module_alone(monkeypatch):
    seeds = []
    monkeypatch.setattr("random.seed", seeds.append)
    play_match(noughts, named(noughts, "random", "perfect"), games=4)
    assert not seeds
    first_move = {"mine": lambda position: noughts.moves(position)[0]}
    play_match(noughts, named(noughts, "random") | first_move, games=4)
    assert len(seeds) > 4
