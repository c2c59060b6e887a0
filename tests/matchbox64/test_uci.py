import subprocess
import sys
from pathlib import Path

import pytest

from learner.antichess import Antichess, Engine, Weights
from learner.antichess.weights_file import seal

COMMAND = [sys.executable, "-c", "from matchbox64.cli.app import main; main()", "uci"]


@pytest.fixture(scope="module")
def chess():
    pytest.importorskip("chess.engine")
    pytest.importorskip("chess.variant")
    return pytest.importorskip("chess")


@pytest.fixture(scope="module")
def engine(chess):
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as client:
        yield client
        client.quit()
        assert client.returncode.result() == 0


def test_python_chess_plays_a_whole_game(chess, engine):
    assert engine.options["UCI_Variant"].var == ["antichess"]
    board = chess.variant.AntichessBoard()
    limits = [chess.engine.Limit(nodes=50), chess.engine.Limit(white_clock=0.5, black_clock=0.5)]
    while not board.is_game_over(claim_draw=True):
        move = engine.play(board, limits[board.turn]).move
        assert move in board.legal_moves
        board.push(move)


def test_python_chess_reads_a_forced_win_and_a_forced_loss(chess, engine):
    board = chess.variant.AntichessBoard("8/8/8/8/8/2k5/8/K7 w - - 0 1")
    info = engine.analyse(board, chess.engine.Limit(depth=3))
    assert info["score"].relative.mate() == 1
    board.push(info["pv"][0])
    with engine.analysis(board) as analysis:
        assert analysis.get()["score"].relative.mate() == -1


def test_python_chess_stops_an_endless_analysis(chess, engine):
    board = chess.variant.AntichessBoard()
    with engine.analysis(board) as analysis:
        assert next(info for info in analysis if info.get("depth") == 5)["nodes"] > 0
    assert analysis.wait().move in board.legal_moves


def test_piped_bytes_of_any_kind_are_survived():
    typed = b"\xff\x00\r\n" + b"x" * 300_000 + b"\nposition startpos\ngo nodes 500"
    lines = subprocess.check_output(COMMAND, input=typed, timeout=60).decode().splitlines()
    assert sum("error" in line for line in lines) == 2
    assert lines[-1] == f"bestmove {Engine(nodes=500).best_move(Antichess.start)}"


def test_other_weights(cli):
    Path("w.json").write_text(seal({"weights": {"advance": 100}}))
    move = Engine(Weights(advance=100), 500).best_move(Antichess.start)
    assert move != Engine(nodes=500).best_move(Antichess.start)
    assert cli("uci", "--weights", "w.json", typed="go nodes 500").out.endswith(f" {move}\n")
    assert cli("uci", "--weights", "missing.json").code == 2


@pytest.mark.slow
def test_it_takes_the_stock_configuration_of_lichess_bot(chess):
    stock = {"Move Overhead": 100, "Threads": 4, "Hash": 512}
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as client:
        client.configure({**stock, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True})
        board = chess.variant.AntichessBoard()
        limit = chess.engine.Limit(white_clock=1, black_clock=1, white_inc=0, black_inc=0)
        assert client.play(board, limit, ponder=True).move in board.legal_moves
