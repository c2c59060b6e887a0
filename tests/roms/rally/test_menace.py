"""MENACE, against the rules that its sources state, and as it is seen on the screen."""

from collections import Counter

import pytest

from tests.roms.rally.cabinet import (
    MATCH,
    OPPONENT,
    PRACTISE,
    Cabinet,
    counter,
    loaded,
    returned,
    state_after,
    table,
)

WAITING, OUT, HIT, MISS = 172, 128, 255, 0


def box(held, number):
    return list(held[25 * number :][:25])


def beads(held, number):
    return [count * (count < OUT) for count in box(held, number)]


def fill(c64, number, counts):
    """Every colour that is not in `counts` is thrown out."""
    held = bytes(counts.get(colour, OUT) for colour in range(25))
    c64.poke_bytes(c64.address_of("brain") + 25 * number, held)


def send(c64, x=41, leftward=False, slope=2, speed=0, bat=72):
    """As it is given, the ball belongs to box 42."""
    c64.poke("machine_x", bat)
    c64.call("player_open")
    ball = {"x": x, "depth": 160, "heading": 255 * leftward, "slope": slope, "speed": speed}
    for name, value in ball.items():
        c64.poke(f"ball_{name}", value)
    c64.call("launch_ball")
    c64.call("begin_approach")


def test_each_bead_is_as_likely_as_the_rest():
    c64, counts = loaded(), {0: 1, 7: 10, 8: 3, 24: 6}
    fill(c64, 5, counts)
    drawn = Counter(c64.call("draw_bead", x=5).y for _ in range(4000))
    assert drawn == pytest.approx({colour: 200 * n for colour, n in counts.items()}, rel=0.15)


@pytest.mark.parametrize(("x", "leftward", "place"), [(41, False, 18), (128, True, 126)])
def test_it_walks_to_its_beads_place_no_faster_than_a_stick(x, leftward, place):
    c64, walk = loaded(), []
    fill(c64, 42, {3: 1})
    send(c64, x, leftward)
    for _ in range(20):
        c64.call("approach", x=1)
        c64.poke("ball_x", 85)  # it never looks at the ball again
        walk.append(c64.peek("machine_x"))
    step = 3 if leftward else -3
    assert walk == [*range(72 + step, place, step), place, place, place]


@pytest.mark.parametrize(
    ("before", "reply_missed", "after"), [(4, 0, 3), (1, 0, 1), (1, 1, 6), (7, 1, 10)]
)
def test_a_hit_is_judged_once_by_its_reply(before, reply_missed, after):
    c64 = loaded()
    fill(c64, 42, {3: before})
    send(c64)
    c64.call("approach", x=0)
    c64.call("learn", a=HIT)
    for _ in range(2):
        assert c64.call("learn_from_reply", carry=bool(reply_missed)).carry == reply_missed
    assert beads(table(c64), 42)[3] == after


@pytest.mark.parametrize(("serves", "byte"), [(0, 128), (700, 130), (40_000, 255), (1 << 24, 255)])
def test_a_miss_throws_out_the_colour_and_notes_when(serves, byte):
    c64 = loaded()
    c64.poke_bytes("serves", serves.to_bytes(4, "little"))
    send(c64)
    c64.call("approach", x=0)
    expected = bytearray(table(c64))
    expected[25 * 42 + c64.peek("machine_x") // 6] = byte
    c64.call("learn", a=MISS)
    assert table(c64) == expected


def test_an_emptied_box_is_filled_again():
    c64 = loaded()
    fill(c64, 42, {3: 2})
    send(c64)
    c64.call("approach", x=0)
    c64.call("learn", a=MISS)
    assert box(table(c64), 42) == [10] * 25


@pytest.mark.parametrize("result", [HIT, MISS])
def test_a_place_that_was_not_reached_is_not_judged(result):
    c64 = loaded()
    fill(c64, 42, {0: 4, 1: 4})
    before = table(c64)
    send(c64, speed=15, bat=144)
    c64.call("approach", x=0)
    c64.call("learn", a=result)
    c64.call("learn_from_reply", carry=True)
    assert table(c64) == before


def test_it_learns_to_wait_in_the_middle():
    held = state_after(6000)[16:]
    assert [colour for colour, count in enumerate(beads(held, WAITING)) if count] == [12]


def test_serves_cover_the_court_and_every_speed():
    c64, seen = loaded(), {}
    for _ in range(1500):
        c64.call("serve_at_random")
        for name in "ball_x", "ball_heading", "ball_slope", "ball_speed":
            seen.setdefault(name, set()).add(c64.peek(name))
    assert list(seen.values()) == [set(range(170)), {0, 255}, set(range(4)), set(range(16))]


@pytest.mark.parametrize(("presses", "age"), [(1, 5120), (2, 4096), (3, 3072)])
def test_a_younger_opponent_has_the_colours_that_it_had_then(presses, age):
    game, then = Cabinet(6000), state_after(age)[16:]
    for _ in range(presses):
        game.tap(OPPONENT)
        game.until("menu_wait")
    assert f"OPPONENT: FIRST {age} SERVES" in game.picture
    game.tap(MATCH)
    game.until("serve_wait")
    for number in range(WAITING + 1):
        colour = game.c64.call("draw_bead", x=number).y
        recalled = list(game.c64.peek_bytes("recalled", 25))
        assert recalled == [10 * bool(count) for count in beads(then, number)]
        assert recalled[colour]


@pytest.mark.slow
def test_a_good_player_beats_a_younger_opponent_and_takes_no_point_from_its_best():
    game = Cabinet(20_000)
    game.tap(MATCH)
    for _ in range(3000):
        game.play_frame(aim=(12, -15, 15)[game.c64.peek("rally_length") % 3])
    assert counter(game.c64, "match_balls") > 20
    assert game.c64.peek_bytes("points", 2)[1] == 0
    for key in "STOP", OPPONENT, OPPONENT, OPPONENT:
        game.tap(key)
        game.until("menu_wait")
    game.tap(MATCH)
    game.play_until("AGAIN")
    assert game.c64.peek_bytes("points", 2)[1] == 7
    alive = [count < OUT for count in table(game.c64)]
    assert alive == [count < OUT for count in state_after(20_000)[16:]]


def test_practice_after_a_match_is_with_the_player_as_it_is_now():
    game = Cabinet(6000)
    for key in OPPONENT, MATCH, "STOP", PRACTISE:
        game.tap(key)
        game.c64.run(frames=15)
    game.tap("STOP")
    game.until("menu_wait")
    c64 = loaded()
    c64.poke_bytes("state", state_after(6000))
    returned(c64, "train_serves", counter(game.c64, "serves") - 6000)
    assert table(game.c64) == table(c64) != state_after(6000)[16:]


def test_the_open_box_its_beads_and_the_bead_drawn_are_on_the_screen():
    game, headings = Cabinet(3072), set()
    game.tap(PRACTISE)
    c64, yellow = game.c64, 7
    while len(headings) < 2:
        game.until("exhibit_approach")
        c64.run(frames=12)
        number, leftward = c64.peek("open_number"), bool(c64.peek("open_heading"))
        headings.add(leftward)
        picture = c64.frame()[35:, 32 + 8 * 24 :]
        assert f"INSIDE BOX {number:5}" in game.picture
        lit = (picture[16 + 6 : 16 + 88 : 8, 3:128:8] == yellow).flatten().nonzero()[0]
        assert list(lit) == [number]
        piles = (picture[128:168:4, 9:109:4] != 0).sum(axis=0)
        assert list(piles) == beads(table(c64), number)[:: -1 if leftward else 1]
        assert list(picture[170, 9:109:4].nonzero()[0]) == [c64.peek("bat_goal") // 6]
