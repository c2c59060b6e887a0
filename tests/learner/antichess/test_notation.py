import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner.antichess import Engine, load_pgn, read_pgn, write_pgn
from learner.antichess.fen import START_FEN
from learner.antichess.pgn import MAX_GAME_PLIES, MAX_PGN_LENGTH
from learner.errors import IllegalError, UnreadableError
from matchbox64_common.errors import InputError
from tests.learner.antichess.games import GAME, after, random_game

PIECES = START_FEN.split()[0]
ANNOTATED = """[Event "Café \\"open\\""]
[Variant "Antichess"]

% passed over
1. e3 {a ] comment} b5!? (1... e6 (1... c5) 2. b4) 2.Bxb5 $1 ; to the end (
2... Bb7 0-1
"""


@pytest.mark.parametrize(
    "text", [PIECES, f"{PIECES} W", f"\ufeff {PIECES}\tw KQkq - 0 1\r\n", f"{PIECES} w - - 0 0"]
)
def test_fen_as_people_write_it(text):
    assert GAME.parse(text) == GAME.start


def test_an_en_passant_square_that_no_pawn_can_use_is_dropped():
    assert GAME.parse("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - e3 0 1") == after("e4")


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("", UnreadableError, "six fields"),
        ("8/" * 200, UnreadableError, "at most 200"),
        ("8/8/8 w", UnreadableError, "8 ranks"),
        ("k7/8/8/8/8/8/8/K6 w", UnreadableError, "rank 1 has 7"),
        ("x7/8/8/8/8/8/8/K7 w", UnreadableError, "'x' is not a piece"),
        (f"{PIECES} x", UnreadableError, "w or b"),
        (f"{PIECES} w 0 1", UnreadableError, "castling"),
        (f"{PIECES} w - z9", UnreadableError, "square or -"),
        (f"{PIECES} w - - -1", UnreadableError, "halfmove clock"),
        (f"{PIECES} w - e6", IllegalError, "no pawn has just passed"),
        ("P7/8/8/8/8/8/8/k7 w", IllegalError, "first or last rank"),
        ("k7/8/8/8/8/Q7/QQQQQQQQ/QQQQQQQQ w", IllegalError, "at most 16"),
        ("8/8/8/8/8/8/8/K7 w", IllegalError, "Black has no pieces"),
    ],
)
def test_a_bad_fen_says_why(text, error, reason):
    with pytest.raises(error, match=reason):
        GAME.parse(text)


@pytest.mark.parametrize("text", ["Nf3", "nf3", "NF3", "g1f3", "G1-F3", " Ng1 f3! ", "Ngf3"])
def test_moves_as_people_type_them(text):
    assert GAME.parse_move(GAME.start, text) == "g1f3"


def test_case_tells_the_bishop_from_the_pawn():
    position = GAME.parse("8/8/8/8/8/2p5/1P1B4/8 w")
    assert [GAME.parse_move(position, text) for text in ("bxc3", "Bxc3")] == ["b2c3", "d2c3"]


@pytest.mark.parametrize(
    ("fen", "text", "reason"),
    [
        ("8/P7/8/8/8/8/8/7k w", "a8", "could be a8=B or a8=K"),
        ("7k/8/8/8/8/8/8/R5R1 w", "Rc1", "could be Rac1 or Rgc1"),
        ("8/8/8/8/8/2p5/1P6/8 w", "b3", "must capture, by bxc3"),
        (START_FEN, "e5", "not a legal move"),
        (START_FEN, "hello", "write it like"),
    ],
)
def test_a_bad_move_says_why(fen, text, reason):
    with pytest.raises(InputError, match=reason):
        GAME.parse_move(GAME.parse(fen), text)


@pytest.mark.parametrize("skipped", [0, 1, 6])
def test_pgn_goes_to_python_chess_and_back(skipped):
    pgn = pytest.importorskip("chess.pgn")
    positions, moves = random_game(skipped)
    start = GAME.parse(GAME.format(positions[skipped]))
    text = write_pgn(moves[skipped:], start, {"White": "Ada"})
    assert max(map(len, text.splitlines())) < 80
    theirs = pgn.read_game(io.StringIO(text))
    assert [move.uci() for move in theirs.mainline_moves()] == moves[skipped:]
    assert theirs.headers["Result"] == theirs.end().board().result(claim_draw=True)
    (record,) = read_pgn(str(theirs))
    assert (record.start, record.end, record.tags["White"]) == (start, positions[-1], "Ada")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_pgn_files_as_people_save_them(tmp_path, encoding, newline):
    path = tmp_path / "games.pgn"
    path.write_text(ANNOTATED + "\n1. g3\n" + ANNOTATED.rstrip(), encoding, newline=newline)
    first, second, third = load_pgn(path)
    assert first.moves == ("e2e3", "b7b5", "f1b5", "c8b7")
    assert first.tags == {"Event": 'Café "open"', "Variant": "Antichess", "Result": "0-1"}
    assert (second.moves, third) == (("g2g3",), first)


def test_a_tag_stays_one_tag():
    (record,) = read_pgn(write_pgn([], tags={"White": 'a"]\n[Black "b\\'}))
    assert (record.tags["White"], record.tags["Black"]) == ('a"] [Black "b\\', "?")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. e3 b5\n2. a3", "line 2 .* must capture"),
        ('[Variant "Atomic"]', "not of Antichess"),
        ('[FEN "8/8"]', "line 1 .* 8 ranks"),
        ("1. e3 {never closed", "unmatched"),
        ("1. e3\n(1. e4 (", "line 2 .* never closed"),
        ("1. e3 )", "unmatched"),
        pytest.param("(" * 2000, "limit of 1,000", id="too deep"),
        pytest.param("* " * 100_001, "limit of 100,000 games", id="too many"),
        pytest.param(" " * (MAX_PGN_LENGTH + 1), "limit", id="too large"),
        pytest.param("Nf3 Nf6 Ng1 Ng8 " * (MAX_GAME_PLIES // 4 + 1), "limit", id="too long"),
    ],
)
def test_a_bad_pgn_says_why(text, reason):
    with pytest.raises(InputError, match=reason):
        read_pgn(text)


def damaged(text):
    """The text with a stretch of it replaced."""
    places, stray = st.integers(0, len(text)), st.text(text, max_size=4) | st.text(max_size=4)
    return st.builds(
        lambda at, cut, new: text[:at] + new + text[at + cut :], places, st.integers(0, 4), stray
    )


@settings(max_examples=300)
@given(damaged("rn2k2r/pP6/8/3pP3/8/8/6p1/R3K3 w KQ d6 0 9") | st.text())
def test_fuzzed_fen_is_refused_or_playable(text):
    try:
        position = GAME.parse(text)
    except InputError:
        return
    assert GAME.parse(GAME.format(position)) == position
    if moves := GAME.moves(position):
        assert Engine(nodes=200).best_move(position) in moves


@settings(max_examples=300)
@given(damaged(ANNOTATED) | st.text())
def test_fuzzed_pgn_is_refused_or_can_be_written_again(text):
    with suppress(InputError):
        for record in read_pgn(text):
            assert read_pgn(write_pgn(record.moves, record.start))[0].moves == record.moves


@given(damaged("Ng1-f3+") | st.text())
def test_a_fuzzed_move_is_refused_or_legal(text):
    with suppress(InputError):
        assert GAME.parse_move(GAME.start, text) in GAME.moves(GAME.start)


@pytest.mark.parametrize(
    ("board", "same_winner"),
    [("7k/8/8/p7/P7/8/8/8", True), ("8/8/8/p7/P7/8/8/8", False), ("8/8/8/p7/P7/P7/8/8", False)],
)
def test_suicide_is_refused_where_it_scores_a_stalemate_differently(board, same_winner):
    game = f'[FEN "{board} w - - 0 1"]\n*'
    assert GAME.outcome(read_pgn(f'[Variant "Antichess"]\n{game}')[0].end) == 1
    suicide = f'[Variant "Suicide"]\n{game}'
    if same_winner:
        assert GAME.outcome(read_pgn(suicide)[0].end) == 1
    else:
        with pytest.raises(IllegalError, match="fewer pieces"):
            read_pgn(suicide)
