"""The Antichess engine's speed and strength. ANTICHESS_SCALE=5 plays five times the games."""

import os
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import chess.variant

from benchmarks import chess_engines
from benchmarks.chess_engines import OutsideEngine
from benchmarks.measure import Figure, best_seconds
from learner.antichess import Antichess, ClockedEngine, Position
from learner.antichess.duel import Duel, play_duel, random_opening
from learner.antichess.engine import deepen, forced_move
from learner.antichess.search import Search
from learner.antichess.weights import CHESS_VALUES, EQUAL_WEIGHTS, Weights
from learner.antichess.weights_file import shipped_weights
from learner.matches import Results

GAME = Antichess()
SCALE = float(os.environ.get("ANTICHESS_SCALE", "1"))
SHORT_CLOCK = 0.25
DUEL_NODES = 50_000  # a side, for the game
MOVE_NODES = 5000
FIXED_SPLIT = 32
OUTSIDE_CLOCK = 2.0


def figures() -> Iterator[Figure]:
    yield _perft()
    yield from _against_random()
    yield from _against_plain_weights()
    yield from _against_plain_searches()
    for program in chess_engines.ENGINES:
        if chess_engines.installed(program):
            yield _against_outside(program)
        else:
            print(f"  {program} is not installed")


def _pairs(games: int) -> range:
    return range(max(round(games * SCALE / 2), 1))


def _results(outcomes: Sequence[int]) -> Results:
    return Results(*map(outcomes.count, (1, 0, -1)))


def _score(
    name: str, outcomes: Sequence[int], at_least: int | None = None, more: str = ""
) -> Figure:
    results = _results(outcomes)
    low, high = results.interval
    counts = f"+{results.wins} ={results.draws} -{results.losses}"
    detail = f"{counts}, 95% interval {low:.1%} to {high:.1%}{more}"
    return Figure(name, 100 * results.score, "%", at_least, detail=detail)


def _their_perft(board: chess.variant.AntichessBoard, depth: int) -> int:
    """Like ours, it counts the last moves without making them."""
    if depth == 1:
        return board.legal_moves.count()
    lines = 0
    for move in board.legal_moves:
        board.push(move)
        lines += _their_perft(board, depth - 1)
        board.pop()
    return lines


def _perft() -> Figure:
    ours = partial(GAME.perft, GAME.start, 4)
    theirs = partial(_their_perft, chess.variant.AntichessBoard(), 4)
    assert ours() == theirs()
    our_seconds, their_seconds = best_seconds(ours, theirs)
    detail = f"{ours() / our_seconds / 1e6:.0f} million lines a second"
    return Figure("perft 4 over python-chess", their_seconds / our_seconds, "x", 10, detail=detail)


def _against_random() -> Iterator[Figure]:
    outcomes, clocks, chance = [], [], random.Random(0)
    for side in [0, 1] * len(_pairs(200)):
        engine, position = ClockedEngine(seconds=SHORT_CLOCK), GAME.start
        while moves := GAME.moves(position):
            move = engine.best_move(position) if position.turn == side else chance.choice(moves)
            position = GAME.play(position, move)
        outcomes.append(_outcome_for(side, position) if engine.remaining >= 0 else -1)
        clocks.append(engine.remaining)
    yield _score(f"against random, {SHORT_CLOCK} s a game", outcomes, 98)
    detail = f"in {len(outcomes)} games; the least time left was {min(clocks) * 1000:.0f} ms"
    yield Figure(
        "losses on time", sum(left < 0 for left in clocks), "games", at_most=0, detail=detail
    )


def _duels(rival: Weights, games: int) -> list[int]:
    duels = (Duel(shipped_weights(), rival, seed, DUEL_NODES) for seed in _pairs(games))
    return [outcome for duel in duels for outcome in play_duel(duel)]


def _against_plain_weights() -> Iterator[Figure]:
    for name, plain in (("equal weights", EQUAL_WEIGHTS), ("chess values", CHESS_VALUES)):
        outcomes = _duels(plain, 400)
        yield _score(f"against {name}", outcomes)
        yield Figure("  foot of that interval", 100 * _results(outcomes).interval[0], "%", 50)
        assets = plain.with_pieces([-value for value in plain.pieces])
        yield _score(f"against {name} as assets, not burdens", _duels(assets, 100))
        helped = shipped_weights().with_pieces(plain.pieces)
        yield _score(f"against {name} with our other terms", _duels(helped, 400))


def _against_plain_searches() -> Iterator[Figure]:
    """Each side searches the same number of nodes for every move."""
    whole = partial(Search, shipped_weights())
    budget, fixed = partial(whole, proves=False), partial(whole, FIXED_SPLIT, proves=False)
    for name, ours, theirs in (
        ("node budget against fixed depth, neither with the prover", budget, fixed),
        ("node budget with the prover against without", whole, budget),
    ):
        outcomes = []
        for seed in _pairs(200):
            for side in (0, 1):
                searches, position = {side: ours(), 1 - side: theirs()}, random_opening(seed)
                while GAME.outcome(position) is None:
                    thought = forced_move(position)
                    if thought is None:
                        *_, thought = deepen(searches[position.turn], position, MOVE_NODES)
                    position = GAME.play(position, thought.move)
                outcomes.append(_outcome_for(side, position))
        yield _score(name, outcomes)


def _against_outside(program: str) -> Figure:
    outcomes: list[int] = []
    totals: Counter[str] = Counter()
    for seed in _pairs(24):
        for side in (0, 1):
            with chess_engines.running(program) as rival:
                outcomes.append(_outside_game(rival, random_opening(seed, 2), side, totals))
    more = (
        f"; seconds used: ours {totals['our ms'] / 1000:.0f}, its {totals['its ms'] / 1000:.0f}; "
        f"games finished for it: {totals['silent']}"
    )
    return _score(f"against {program}, {OUTSIDE_CLOCK:g} s a game", outcomes, more=more)


def _outside_game(rival: OutsideEngine, position: Position, side: int, totals: Counter[str]) -> int:
    """Our flag can fall; the rival's is overlooked. If it gives no move we finish its game."""
    engine, silent = ClockedEngine(seconds=OUTSIDE_CLOCK), False
    stand_in, board = engine.new_game(), chess.variant.AntichessBoard(GAME.format(position))
    while GAME.outcome(position) is None and engine.remaining >= 0:
        move = None
        if position.turn != side and not silent:
            move = rival.reply(board, max(OUTSIDE_CLOCK - rival.seconds_used, OUTSIDE_CLOCK / 20))
            silent = move is None
        move = move or (engine if position.turn == side else stand_in).best_move(position)
        board.push_uci(move)
        position = GAME.play(position, move)
    totals["our ms"] += round((OUTSIDE_CLOCK - engine.remaining) * 1000)
    totals["its ms"] += round(rival.seconds_used * 1000)
    totals["silent"] += silent
    return _outcome_for(side, position) if engine.remaining >= 0 else -1


def _outcome_for(side: int, end: Position) -> int:
    return (GAME.outcome(end) or 0) * (-1 if side else 1)
