import itertools
import random
from dataclasses import replace

import pytest

from learner import perft
from learner.antichess import Engine
from learner.errors import IllegalError
from matchbox64_common.errors import InputError
from tests.learner.antichess.games import GAME, after

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


@pytest.mark.parametrize(
    ("depth", "lines"), list(enumerate([1, 20, 400, 8067, 153_299, 2_732_672, 46_264_162]))
)
def test_perft(depth, lines):
    assert perft(GAME, GAME.start, depth) == lines


def count_lines(position, depth):
    if depth == 0:
        return 1
    return sum(count_lines(GAME.play(position, move), depth - 1) for move in GAME.moves(position))


@pytest.mark.parametrize(
    "position",
    [
        after("Ka2 Kh7 Ka1 Kh8 Ka2 Kh7", "7k/8/8/8/8/8/8/K7 w"),
        GAME.parse("7k/8/8/8/8/8/P7/K7 w - - 98 70"),
        GAME.parse("2b5/8/8/8/8/7P/8/2B5 b"),
        GAME.parse("1n6/P7/8/8/3p4/8/2P4p/8 w"),
    ],
)
def test_perft_counts_what_the_rules_allow_draws_included(position):
    assert GAME.perft(position, 4) == count_lines(position, 4)


def test_perft_has_a_limit():
    with pytest.raises(InputError, match="0 to 20"):
        perft(GAME, GAME.start, 21)


def is_locked(board):
    """lichess adds this to python-chess's rule: pawns that can never move or be taken."""
    if board.occupied != board.pawns | board.bishops or board.has_legal_en_passant():
        return False
    pieces = board.piece_map()
    shades = {(sum(divmod(at, 8)) + piece.color) % 2 for at, piece in pieces.items()}
    ahead = [
        at + (8 if piece.color else -8) for at, piece in pieces.items() if board.pawns >> at & 1
    ]
    has_bishops = all(board.bishops & side for side in board.occupied_co)
    return len(shades) == 1 and has_bishops and all(board.pawns >> at & 1 for at in ahead)


@pytest.mark.parametrize("count", [3000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_agrees_with_python_chess_on_random_games(count):
    variant = pytest.importorskip("chess.variant")
    chance, position, board = random.Random(count), GAME.start, variant.AntichessBoard()
    for _ in range(count):
        moves = sorted(move.uci() for move in board.legal_moves)
        assert position.legal_moves() == moves
        assert GAME.format(position) == board.fen()
        assert GAME.parse(board.fen()) == replace(position, past_keys=())
        drawn = board.halfmove_clock >= 100 or board.is_repetition(3)
        drawn = drawn or board.is_insufficient_material() or is_locked(board)
        outcome = {"1-0": 1, "0-1": -1}[board.result()] if not moves else 0 if drawn else None
        assert GAME.outcome(position) == outcome
        if outcome is not None:
            position, board = GAME.start, variant.AntichessBoard()
            continue
        move = chance.choice(moves)
        written = GAME.format_move(position, move)
        assert written == board.san(board.parse_uci(move))
        assert GAME.parse_move(position, written) == move
        position = GAME.play(position, move)
        board.push_uci(move)


def test_en_passant_is_compulsory():
    assert GAME.moves(after("d5", "8/3p4/8/4P3/8/8/8/K7 b")) == ["e5d6"]


def test_a_pawn_may_become_a_king():
    assert GAME.moves(GAME.parse("8/P7/8/8/8/8/8/7k w")) == [f"a7a8{kind}" for kind in "bknqr"]


def test_there_is_no_castling():
    position = GAME.parse("7k/8/8/8/8/8/7P/4K2R w K - 0 1")
    assert "e1g1" not in GAME.moves(position)
    with pytest.raises(IllegalError, match="no castling"):
        GAME.parse_move(position, "O-O")


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("7k/8/8/8/8/8/8/8 w", 1),
        ("8/8/8/p7/P7/8/8/7K b", -1),
        ("8/8/8/p7/P7/8/8/7K b - - 100 90", -1),
        ("8/8/8/p7/P7/8/8/7K w - - 100 90", 0),
        ("8/8/8/p7/P7/8/8/7K w - - 99 90", None),
        ("2b5/8/8/8/8/8/8/2B5 w - - 0 40", 0),
        ("1b6/8/8/8/8/8/8/2B5 w", None),
        ("2b5/8/8/1p6/1P6/8/8/2B5 w", 0),  # locked pawns that no bishop can reach
        ("2b5/8/8/p7/P7/8/8/2B5 w", None),  # locked pawns that they can
        ("2b5/8/8/8/1P6/8/8/2B5 w", None),
        ("8/8/8/1p6/1P6/8/8/2B5 w", None),
        ("2b5/8/8/8/8/1p6/1P6/B7 w", 1),  # stalemate comes first
        ("2b5/8/4p3/3pP3/3P4/8/8/2B5 w - -", 0),
        ("2b5/8/4p3/3pP3/3P4/8/8/2B5 w - d6", None),
    ],
)
def test_outcomes(fen, outcome):
    assert GAME.outcome(GAME.parse(fen)) == outcome


def test_insufficient_material_agrees_with_python_chess():
    chess, variant = pytest.importorskip("chess"), pytest.importorskip("chess.variant")
    chance, draws = random.Random(0), 0
    for _ in range(2000):
        board = variant.AntichessBoard(None)
        for at, square in enumerate(chance.sample(range(64), chance.randint(2, 5))):
            kind = chance.choice("bbbbbbbbnk")
            board.set_piece_at(square, chess.Piece.from_symbol(kind.upper() if at % 2 else kind))
        board.turn = chance.random() < 0.5
        drawn = GAME.drawn_by(GAME.parse(board.fen())) == "insufficient material"
        assert drawn == board.is_insufficient_material(), board.fen()
        draws += drawn
    assert draws > 100


def test_the_search_sees_that_draw_coming():
    """Either bishop may take the pawn, and then two bishops against one count for nothing."""
    assert Engine(nodes=2000).think(GAME.parse("2b5/8/8/8/8/8/3p4/2B1B3 w")).score == 0


def test_the_third_repetition_draws():
    assert GAME.outcome(after(SHUFFLE + "Nf3 Nf6 Ng1")) is None
    drawn = after(SHUFFLE * 2)
    assert (GAME.outcome(drawn), GAME.moves(drawn), drawn.draw()) == (0, [], "repetition")
    with pytest.raises(IllegalError, match="drawn by repetition"):
        GAME.play(drawn, "e2e3")


def test_a_position_can_go_on_past_an_unclaimed_draw():
    position = GAME.start
    for move in itertools.islice(itertools.cycle(["g1f3", "g8f6", "f3g1", "f6g8"]), 400):
        position = position.after(move)
    assert GAME.format(position).endswith(" 400 201")


@pytest.mark.parametrize("move", ["e2e5", "", None, 12])
def test_an_illegal_move_is_refused(move):
    with pytest.raises(IllegalError):
        GAME.play(GAME.start, move)


@pytest.mark.parametrize(
    "change",
    [
        {"placement": "Q" * 32 + "." * 32},
        {"placement": "K"},
        {"turn": 2},
        {"en_passant": -1},
        {"past_keys": (0,) * 300},
    ],
)
def test_a_made_up_position_cannot_overrun_the_board(change):
    with pytest.raises(IllegalError):
        replace(GAME.start, **change).legal_moves()
