"""BOXES, against the arithmetic that its source states."""

import math
import random
from bisect import bisect_right
from fractions import Fraction

import pytest

from tests.roms.rally.cabinet import loaded, returned

BOXES, SECOND = 1024, 985_248
SLOPES = [Fraction(sixteenths, 16) for sixteenths in (4, 8, 13, 20)]


def launch(c64, x, depth=160, leftward=False, slope=0, speed=0, bat=72):
    for name, value in {
        "ball_x": x,
        "ball_depth": depth,
        "ball_heading": 255 * leftward,
        "ball_slope": slope,
        "ball_speed": speed,
        "machine_x": bat,
    }.items():
        c64.poke(name, value)
    c64.call("launch_ball")
    c64.call("begin_approach")


def any_course(chance, speeds=16):
    return {
        "x": chance.randrange(170),
        "leftward": chance.random() < 0.5,
        "slope": chance.randrange(4),
        "speed": chance.randrange(speeds),
        "bat": 3 * chance.randrange(49),
    }


def box_of(x, depth, leftward, slope, bat, **_):
    ahead = (x + 3.5 - (bat + 16)) * (-1 if leftward else 1)
    side = bisect_right([-64, -32, -12, 0, 12, 32, 64], ahead)
    wall = bisect_right([20, 52, 100], x if leftward else 169 - x)
    return 256 * slope + 64 * wall + 8 * bisect_right([12, 24, 40, 60, 80, 104, 132], depth) + side


def with_random_table(chance):
    c64 = loaded(learner="boxes")
    table = bytearray(chance.choice([0, 1, 77, 128, 129, 254, 255]) for _ in range(3 * BOXES))
    c64.poke_bytes("brain", table)
    return c64, table


def test_the_ball_lands_where_unfolding_the_walls_says():
    chance, c64 = random.Random(1), loaded(learner="boxes")
    for _ in range(300):
        course = any_course(chance)
        launch(c64, **course)
        c64.call("approach", x=0)
        pace = 2 + Fraction(course["speed"], 4)
        across = (160 // pace + 1) * pace * SLOPES[course["slope"]]
        x = (course["x"] + (-across if course["leftward"] else across)) % 340
        assert c64.peek("ball_x") == min(math.floor(x), 339 - math.floor(x)), course


def test_its_move_is_the_best_in_the_box_and_no_faster_than_a_stick():
    chance = random.Random(2)
    c64, table = with_random_table(chance)
    for _ in range(1500):
        course = any_course(chance) | {"depth": chance.randrange(161)}
        launch(c64, **course)
        c64.call("approach", x=1)
        held = table[box_of(**course) :: BOXES]
        step = (0, 3, -3)[held.index(max(held))] * (-1 if course["leftward"] else 1)
        assert c64.peek("machine_x") == min(max(course["bat"] + step, 0), 144), course


@pytest.mark.parametrize(("serves", "share"), [(0, 2), (4095, 2), (4096, 4), (1 << 16, 4)])
def test_a_lesson_follows_the_stated_rule(serves, share):
    chance = random.Random(serves)
    c64, table = with_random_table(chance)
    c64.poke_bytes("serves", serves.to_bytes(4, "little"))
    for target in [0, 255] * 10:
        course, trail = any_course(chance), []
        launch(c64, **course)
        arrived = False
        while not arrived:
            box = box_of(
                *map(c64.peek, ["ball_x", "ball_depth", "ball_heading", "ball_slope", "machine_x"])
            )
            held = table[box::BOXES]
            trail.append(box + BOXES * held.index(max(held)))
            arrived = not c64.call("approach", x=5).carry
        c64.call("learn", a=target)
        for at in reversed(trail):
            gap = target - table[at]
            table[at] += math.ceil(gap / 16) if gap > 0 else -math.ceil(-gap / share)
            target = math.ceil((target + max(table[at % BOXES :: BOXES])) / 2)
        assert c64.peek_bytes("brain", len(table)) == table


def test_serves_cover_the_court():
    c64, seen = loaded(learner="boxes"), {}
    for _ in range(1500):
        c64.call("serve_at_random")
        for name in "ball_x", "machine_x", "ball_heading", "ball_slope", "ball_speed":
            seen.setdefault(name, set()).add(c64.peek(name))
    assert seen == {
        "ball_x": set(range(170)),
        "machine_x": set(range(0, 145, 3)),
        "ball_heading": {0, 255},
        "ball_slope": {0, 1, 2, 3},
        "ball_speed": {0, 1, 2, 3},
    }


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 20))]
)
def test_two_minutes_take_it_from_under_a_third_to_99_in_100(seed):
    c64 = loaded(seed, "boxes")
    assert returned(c64, "test_serves", 1000) < 333
    began = c64.cycles
    returned(c64, "train_serves", 10_000)
    assert c64.cycles - began < 120 * SECOND
    assert returned(c64, "test_serves", 5000) >= 4950
