"""Scores and lives that are found with no help."""

from pathlib import Path

import pytest

from asm import assemble, assemble_file
from emulator import C64
from emulator.tools.scores import BCD, Binary, Digits, Spare
from matchbox64 import InputError, likely_numbers, playtest

ARCADE = Path(__file__).with_name("arcade.asm")
LABELS = assemble_file(ARCADE).labels
SCORE, LIVES = BCD(LABELS["score"], 3, "little"), Binary(LABELS["lives"])


def likely(source):
    c64 = C64()
    c64.load(assemble(source))
    return likely_numbers(playtest(c64, minutes=0.2))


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

    monkeypatch.setattr("matchbox64.gym.env.MINUTES", 0.1)
    locked = assemble("* = $0ffc\n- lda $02\nbeq -\n" + ARCADE.read_text())
    with pytest.raises(InputError, match="say where the score is") as raised:
        C64Env(locked, start="poke $02 1")
    lines = str(raised.value).splitlines()
    assert lines[1].startswith(f"score={SCORE!r}")
    assert next(line for line in lines if "lives=" in line).startswith(f"lives={LIVES!r}")


def test_a_program_that_cannot_be_played_is_refused():
    with pytest.raises(InputError, match="nothing was played"):
        likely("* = $1000\nsei\n!byte 2")
