"""Wraps, restarts, penalties and lives."""

import pytest

from asm import assemble

pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from matchbox64.gym import BCD, Binary, C64Env, Spare

SCORE, LIVES = 0xC000, 0xC010
IDLE = assemble("* = $1000\njmp *")
BYTE, WORD, END = Binary(SCORE), Binary(SCORE, 2), "end"


def started(score, start, program=IDLE, **options):
    env = C64Env(program, score, start=start, observation=[0], random_start=0, **options)
    env.reset()
    return env


def rewards(score, values, **options):
    """The last is END if the episode ends."""
    env, given = started(score, f"poke {SCORE} {values[0] % 256} {values[0] // 256}", **options), []
    for value in values[1:]:
        env.c64.poke_bytes(SCORE, value.to_bytes(2, "little"))
        _, reward, ended, _, info = env.step(0)
        given += [reward, END] if ended else [reward]
        assert ended == ("restarted" in info)
    return given


def peeked(c64):
    return c64.peek_word(SCORE)


@pytest.mark.parametrize(
    ("score", "values", "expected"),
    [
        (BYTE, [244, 248, 252, 0, 4], [4, 4, 4, 4]),
        (peeked, [244, 248, 252, 0, 4], [4, 4, 4, 4]),
        (BYTE, [252, 0], [4]),
        (BYTE, [200, 201, 45], [1, 100]),
        (BCD(SCORE), [0x50, 0x75, 0x00, 0x25], [25, 25, 25]),
        (peeked, [65_000, 65_500, 464], [500, 500]),
        (WORD, [0, 250, 500, 0], [250, 250, 0, END]),
        (peeked, [0, 100, 500, 0], [100, 400, 0, END]),
        (WORD, [0, 100, 0], [100, 0, END]),
        (WORD, [0, 25, 50, 75, 25], [25, 25, 25, 0, END]),  # the new game has scored
        (WORD, [30, 40, 50, 0], [10, 10, 0, END]),  # so had the way into play
        (BYTE, [230, 240, 250, 0], [10, 10, 0, END]),  # no gain is 6
        (WORD, [0, 30, 20, 10, 0], [30, -10, -10, -10]),
    ],
)
def test_a_fall_is_a_wrap_a_restart_or_a_penalty(score, values, expected):
    assert rewards(score, values) == expected


def test_with_over_a_small_fall_to_the_start_is_a_penalty():
    assert rewards(WORD, [0, 1, 0, 1, 2, 0], over=lambda c64: False) == [1, -1, 1, 1, 0, END]


def test_a_raw_score_is_taken_as_it_is():
    assert rewards(BYTE, [248, 252, 0, 9, 0], raw_score=True) == [4, -252, 9, -9]


def test_a_score_caught_before_its_carry_has_not_fallen():
    carries_late = f"""
        * = $1000
-       lda $fb
        beq -
        lda #$80
        sta $fb
        ldy #20
--      dex
        bne --
        dey
        bne --
        inc {SCORE + 1}
        jmp *
    """
    env = started(WORD, f"poke $fb 0; poke {SCORE} 200 0", assemble(carries_late), frameskip=1)
    env.c64.poke(SCORE, 0)
    env.c64.poke(0xFB, 1)
    assert [env.step(0)[1:3] for _ in range(2)] == [(0, False), (56, False)]


def test_a_saved_state_keeps_the_wraps():
    env = started(BYTE, f"poke {SCORE} 252")
    state = env.clone_state()
    for _ in range(2):
        env.c64.poke(SCORE, 0)
        assert env.step(0)[4]["score"] == 256
        env.restore_state(state)
        assert env.step(0)[4]["score"] == 252


@pytest.mark.parametrize(
    ("reader", "values", "expected"),
    [
        (Binary(LIVES), [2, 4, 1, 2, 0], [2, 4, 1, 2, 0]),
        (Binary(LIVES), [2, 255], [2, 0]),
        (Binary(LIVES), [2, 1, 3], [2, 1, 0]),
        (Spare(Binary(LIVES)), [1, 0, 255], [2, 1, 0]),
    ],
)
def test_the_episode_ends_with_the_last_life(reader, values, expected):
    env, seen = started(WORD, f"poke {LIVES} 3", lives=reader), []
    for value in values:
        env.c64.poke(LIVES, value)
        _, _, ended, _, info = env.step(0)
        assert (ended, env.ale.lives()) == (info["lives"] == 0, info["lives"])
        seen.append(info["lives"])
    assert seen == expected


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([3, 1, 0, 255], [1, 0, 0]),
        ([0, 3, 2, 1, 3], [3, 2, 1, END]),  # they are set after play begins
        ([3, 1, 4], [1, END]),  # the first life of a game is taken from four
    ],
)
def test_with_over_only_a_new_set_of_lives_is_a_restart(values, expected):
    options = {"lives": Binary(LIVES), "over": lambda c64: False}
    env, seen = started(WORD, f"poke {LIVES} {values[0]}", **options), []
    for value in values[1:]:
        env.c64.poke(LIVES, value)
        _, _, ended, _, info = env.step(0)
        seen.append(END if ended else info["lives"])
    assert seen == expected
