import mmap
import queue

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.antichess import Engine
from learner.antichess.clock import FEWEST_NODES, plan_move
from learner.antichess.uci import MAX_LINE_LENGTH, UciSession
from learner.antichess.weights_file import shipped_weights
from tests.learner.antichess.games import GAME, after


def answers(*lines):
    sent = []
    session = UciSession(sent.append, "test", shipped_weights())
    for line in lines:
        session.handle(line)
    session.finish()
    return sent


def test_go_nodes_plays_as_the_library_does():
    sent = answers("position startpos moves e2e3", "go nodes 5000")
    assert sent[-1] == f"bestmove {Engine(nodes=5000).best_move(after('e3'))}"


@pytest.mark.parametrize(
    "limit",
    [
        "depth 0",
        "depth 3",
        "mate 0",
        "nodes 0",
        "movetime 0",
        "movetime 5",
        "wtime -5",
        "wtime 90 movestogo 1",
    ],
)
def test_every_limit_gives_a_legal_move(limit):
    assert answers(f"go {limit}")[-1].removeprefix("bestmove ") in GAME.moves(GAME.start)


@pytest.mark.parametrize("limit", ["nodes 100000", "wtime 100"])
def test_searchmoves_is_kept_to_even_if_they_lose(limit):
    assert answers(f"go searchmoves d2d4 d2d3 {limit}")[-1] in ("bestmove d2d4", "bestmove d2d3")


def test_an_endless_search_answers_only_when_stopped():
    sent = answers("position fen 8/8/8/8/8/2p5/1P6/8 w", "go infinite", "isready", "stop")
    assert [line for line in sent if not line.startswith("info")] == ["readyok", "bestmove b2c3"]


@pytest.mark.parametrize(
    ("position", "found"), [("fen 8/8/8/8/8/2k5/8/K7 w", True), ("startpos", False)]
)
def test_go_mate_answers_without_being_stopped(position, found):
    sent = queue.Queue()
    session = UciSession(sent.put, "test", shipped_weights())
    session.handle(f"position {position}")
    session.handle("go mate 1")
    lines = []
    while not (line := sent.get(timeout=60)).startswith("bestmove"):
        lines.append(line)
    assert ("score mate 1 " if found else "found no mate 1") in lines[-1]


def test_the_overhead_comes_off_each_moves_time():
    sent = answers("setoption name Move Overhead value 60000", "go wtime 60000")
    assert int(sent[-2].partition(" nodes ")[2].split()[0]) < 2 * FEWEST_NODES
    assert plan_move(102, 0, 10, overhead=1).seconds == pytest.approx(99 / 10 - 1)


@pytest.mark.parametrize("limit", ["nodes 10000000", "wtime 10000000"])
def test_hash_limits_the_tables(limit, monkeypatch):
    sizes = []

    def counted(size, *arguments, **options):
        sizes.append(arguments[0])
        return real(size, *arguments, **options)

    real = mmap.mmap
    monkeypatch.setattr(mmap, "mmap", counted)
    answers("setoption name Hash value 1", "ucinewgame", f"go depth 1 {limit}")
    assert 2**19 < sum(sizes[-2:]) <= 2**20


@pytest.mark.parametrize(
    ("option", "answer"),
    [
        ("Threads value 4", "Threads changes nothing: the engine uses one thread"),
        ("SyzygyPath value ./syzygy/", "SyzygyPath changes nothing"),
        ("UCI_ShowWDL value true", "UCI_ShowWDL changes nothing"),
        ("Hash value 0", "error: Hash is a whole number from 1 to"),
        ("Move Overhead value soon", "error: Move Overhead is a whole number"),
        ("Skill value 3", "error: there is no option 'skill'; choose from"),
    ],
)
def test_an_option_that_is_not_obeyed_says_so(option, answer):
    (line,) = answers(f"setoption name {option}")
    assert line.startswith(f"info string {answer}")


def test_it_plays_on_past_a_draw_that_nobody_claimed():
    sent = answers("position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 3, "go nodes 100")
    assert sent[-1].removeprefix("bestmove ") in GAME.moves(GAME.start)


def test_case_spacing_and_unknown_words_are_forgiven():
    sent = answers("\ufeffjoho IsReady\r\n", "", "Position\tStartpos Moves E2E3 B7B5", "GO Nodes 9")
    assert (sent[0], sent[-1]) == ("readyok", "bestmove f1b5")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["position startpos moves e2e5"], "'e2e5' is not a legal move"),
        (["position fen 8/8"], "8 ranks"),
        (["position"], "write position startpos"),
        (["position fen 7k/8/8/8/8/8/8/8 w"], "game is over"),
        (["position startpos" + " " * MAX_LINE_LENGTH], "at most 100,000"),
        (["go nodes many"], "needs a whole number"),
        (["go searchmoves a1a8"], "none of the searchmoves"),
    ],
)
def test_bad_input_never_gets_a_move_for_some_other_position(lines, reason):
    sent = answers(*lines, *([] if lines[0].startswith("go") else ["go nodes 9"]))
    assert reason in sent[0]
    assert sent[-1] == "bestmove (none)"


def test_only_antichess_is_accepted():
    assert answers("setoption name UCI_Variant value antichess") == []
    assert "only variant is antichess" in answers("setoption name UCI_Variant value atomic")[0]


WORDS = """uci isready setoption name value UCI_Variant ucinewgame position startpos fen moves e2e3
b7b5 7k/8/8/8/8/8/8/K7 w - go stop ponder ponderhit infinite searchmoves wtime btime winc movestogo
nodes depth movetime mate 0 1 -1 99999999999999999999""".split()  # noqa: SIM905
WORD = st.sampled_from(WORDS) | st.text(max_size=3)
LINE = st.tuples(st.sampled_from(["go", "position", "setoption", ""]), st.lists(WORD, max_size=6))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@given(st.lists(LINE, max_size=6))
def test_fuzzed_commands_get_only_answers_of_the_protocol(lines):
    commands = [line for first, rest in lines for line in (" ".join([first, *rest]), "stop")]
    sent = answers(*commands, "isready")
    assert sent[-1] == "readyok"
    assert all(line.isascii() and line.isprintable() for line in sent)
    assert {line.split()[0] for line in sent} <= {
        "id", "option", "uciok", "readyok", "info", "bestmove"
    }  # fmt: skip
    assert sum(line.startswith("bestmove") for line in sent) >= [f for f, _ in lines].count("go")
