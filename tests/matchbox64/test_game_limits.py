"""Each stated limit of the game commands, tried under a cap on memory and processor time."""

import shlex
from pathlib import Path

import pytest

from learner.brain.file import MAX_BRAIN_BYTES
from learner.sweeps.checkpoint import MAX_CHECKPOINT_BYTES
from tests.support.capped import run_capped

pytestmark = pytest.mark.slow

LARGEST_NIM = f"--piles {','.join(['1000'] * 100)} --take 0"
MANY = ",".join(map(str, range(1, 1002)))
PAST_THE_LIMIT = {
    f"play nim --piles {','.join(['1'] * 101)}": "1 to 100 piles",
    "play nim --piles 1001": "0 to 1,000 matches",
    "play nim --take 1001": "from 1 to 1,000",
    f"analyse noughts {'.' * 2001}": "2,000 characters",
    "train noughts --games 1000000001": "1,000,000,000",
    f"train nim {LARGEST_NIM}": "no learner would fit",
    "train nim --piles 1000 --take 256": "255 moves in a position",
    "train antichess": "65,535 positions",
    f"evaluate perfect {LARGEST_NIM}": "200,000 positions",
    "evaluate perfect --piles 500,500 --take 100": "2,000,000 moves",
    f"analyse nim --player memoised {LARGEST_NIM}": "300,000 moves",
    "analyse nim 151 --player memoised": "more than 150 moves",
    "analyse nim --player minimax": "5,000,000 nodes",
    "analyse nim --player alphabeta": "25,000,000 nodes",
    "analyse noughts --plot tree.png --depth 9": "64 positions wide",
    f"match{' random' * 33}": "2 to 32 players",
    "match random random --games 10000001": "10,000,000",
    "match random random --opening 101": "from 0 to 100",
    "match random random --jobs 257": "1 to 256",
    f"match random random --piles {','.join(['1000'] * 11)} --take 1": "10,000 moves",
    "sweep noughts --seeds 1000000000000": "20,000 runs",
    f"sweep noughts --games {MANY}": "1,000 combinations",
    "sweep noughts --checkpoint huge": f"{MAX_CHECKPOINT_BYTES:,} bytes",
    "show huge": f"{MAX_BRAIN_BYTES:,} bytes",
    "evaluate /dev/zero": f"{MAX_BRAIN_BYTES:,} bytes",
}


@pytest.mark.parametrize(("command", "reason"), PAST_THE_LIMIT.items(), ids=lambda text: text[:40])
def test_past_a_limit_the_refusal_is_quick_and_short(command, reason, tmp_path):
    with Path(tmp_path, "huge").open("wb") as file:
        file.truncate(MAX_CHECKPOINT_BYTES + 1)
    done = run_capped(*shlex.split(command), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
    assert len(done.stderr) < 300


@pytest.mark.parametrize(
    "command",
    [
        f"analyse nim {LARGEST_NIM}",
        f"play nim --side second {LARGEST_NIM}",
        "evaluate perfect --piles 1000 --take 300",
        "evaluate random --piles 8,8,8,8,8,8,8,8,8",  # five times the default's positions
    ],
    ids=lambda text: text[:40],
)
def test_large_games_within_the_limits_are_answered(command, tmp_path):
    done = run_capped(*shlex.split(command), cwd=tmp_path, seconds=60)
    assert (done.returncode, done.stderr) == (0, "")
