"""Scores and lives that are found with no help."""

from pathlib import Path

import numpy as np
import pytest

from asm import assemble, assemble_file
from emulator import C64
from emulator.playtest.numbers.history import History
from emulator.playtest.numbers.instructions import Instructions
from emulator.playtest.numbers.lives import likely_lives
from emulator.playtest.numbers.scores import likely_scores
from emulator.tools.scores import BCD, Binary, Digits, Spare
from matchbox64 import InputError, likely_numbers, playtest

ARCADE = Path(__file__).with_name("arcade.asm")
LABELS = assemble_file(ARCADE).labels
SCORE, LIVES = BCD(LABELS["score"], 3, "little"), Binary(LABELS["lives"])


def likely(source):
    c64 = C64()
    c64.load(assemble(source))
    return likely_numbers(playtest(c64, minutes=0.5))


@pytest.mark.slow
def test_lives_in_reserve_and_a_score_in_a_font_of_its_own():
    found = likely(ARCADE.read_text().replace("lives\n        bne", "lives\n        bpl"))
    assert [each.reader for each in found.scores[:2]] == [SCORE, Digits(0x040A, 6, zero=0x60)]
    assert (found.lives[0].reader, found.lives[0].values[:3]) == (Spare(LIVES), (4, 3, 2))


@pytest.mark.slow
def test_a_clock_is_neither():
    found = likely("* = $1000\n- lda $dc00\njmp -")
    assert str(found) == "Nothing behaved like a score.\nNothing behaved like lives."


@pytest.mark.slow
def test_an_environment_with_no_score_offers_one(monkeypatch):
    pytest.importorskip("gymnasium")
    pytest.importorskip("pettingzoo")
    from matchbox64.gym import C64Env

    monkeypatch.setattr("matchbox64.gym.env.MINUTES", 0.5)
    locked = assemble("* = $0ffc\n- lda $02\nbeq -\n" + ARCADE.read_text())
    with pytest.raises(InputError, match="say where the score is") as raised:
        C64Env(locked, start="poke $02 1")
    lines = str(raised.value).splitlines()
    assert lines[1].startswith(f"score={SCORE!r}")
    assert next(line for line in lines if "lives=" in line).startswith(f"lives={LIVES!r}")


def test_a_program_that_cannot_be_played_is_refused():
    with pytest.raises(InputError, match="nothing was played"):
        likely("* = $1000\nsei\n!byte 2")


def test_text_is_read_as_text_and_two_digits_of_lives_as_one_number():
    chance = np.random.default_rng(0)

    def game():
        ram, score = np.zeros(0x10000, np.uint8), 0
        for lives in [*range(12, -1, -1), 12, 11]:
            score *= lives != 12
            for _ in range(chance.integers(8, 30)):
                score += chance.choice([0, 0, 0, 0, 1, 2, 5]) if lives else 0
                ram[0x0401:0x0406] = list(b"%05d" % score)
                ram[0x2000:0x2002] = ram[0x0410:0x0412] = list(b"%02d" % lives)
                yield ram.copy(), 0x0400

    history = History(game() for _ in range(3))
    ram = np.zeros(0x10000, np.uint8)
    ram[:3] = list(assemble("* = 0\ndec $2001").data)
    code = Instructions(ram, ram > 0)
    score = likely_scores(history, code)[0]
    assert score.reader == Digits(0x0401, 5, zero=0x30)
    lives = [each.reader for each in likely_lives(history, code, score.series)]
    assert lives[0] == Digits(0x2000, 2, zero=0x30)
    assert {each.size for each in lives} == {2}
