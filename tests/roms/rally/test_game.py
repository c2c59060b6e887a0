"""The finished game, through its keys, sticks and screen."""

import random
import re

import pytest

from tests.roms.rally.cabinet import (
    FLAT_OUT,
    MATCH,
    PRACTISE,
    WALL,
    WIPE,
    Cabinet,
    counter,
    loaded,
    returned,
    state,
    state_after,
)

slow = pytest.mark.slow


def begun(item, serves=0, **machine):
    game = Cabinet(serves, **machine)
    game.tap(item)
    game.c64.run(frames=15)
    return game


def leave(game):
    game.tap("STOP")
    game.until("menu_wait")


def shown(game, label):
    return int(re.search(rf"{label} +(\d+)", repr(game.picture))[1])


def frames_ended(game):
    """A list that gains the frame's number each time that the game has drawn one."""
    numbers = []
    game.c64.breakpoint("wait_frame", lambda: numbers.append(game.c64.peek("frame_count")))
    return numbers


def skipped(numbers):
    return [at for at in range(1, len(numbers)) if (numbers[at] - numbers[at - 1]) % 256 != 1]


@pytest.mark.parametrize(
    ("keys", "joy1", "joy2", "step"),
    [
        ("", "left", "", -3),
        ("", "right", "", 3),
        ("", "", "left", -3),
        ("", "", "right fire up", 3),
        ("A", "", "", -3),
        ("D", "", "", 3),
        ("CRSR_RIGHT", "", "", 3),
        ("LSHIFT CRSR_RIGHT", "", "", -3),
        ("CTRL 2", "", "", 0),  # which share lines with stick 1's left and right
        ("A", "", "down", 0),  # no reader can tell this from stick 1 going left
        ("4", "", "down", 0),  # stick 1 seems to go right
    ],
)
def test_the_bat_obeys_keys_and_either_stick_and_no_phantom(keys, joy1, joy2, step):
    c64 = begun(WALL).c64
    c64.press(*keys.split())
    c64.joystick(1, *joy1.split())
    c64.joystick(2, *joy2.split())
    c64.run(frames=3)
    before = c64.peek("player_x")
    c64.run(frames=10)
    assert c64.peek("player_x") - before == 10 * step


def test_a_stick_alone_works_the_menu():
    game = Cabinet()
    game.push(1, "up", "down", "down", "fire")
    game.wait_for("BALLS")


def test_p_pauses():
    game = begun(WALL)
    game.c64.run(frames=40)
    game.tap("P")
    depth = game.c64.peek("ball_depth")
    game.c64.run(frames=50)
    assert "PAUSED" in game.picture
    assert game.c64.peek("ball_depth") == depth > 0
    game.tap("P")
    game.c64.run(frames=3)
    assert "P: PAUSE " in game.picture
    assert game.c64.peek("ball_depth") > depth


def test_the_wall_gives_a_point_a_return_and_five_balls_and_teaches_nothing():
    game = begun(WALL)
    c64, events = game.c64, []
    c64.breakpoint("strike", lambda: events.append("hit"))
    c64.breakpoint("sound_miss", lambda: events.append("miss"))
    while len(events) < 3:
        game.play_frame()
    game.play_frame()
    assert (c64.peek_word("score"), c64.peek("lives"), c64.peek("ball_speed")) == (3, 5, 3)
    c64.joystick(2, "left")
    game.until("ending_wait")
    assert (c64.peek("lives"), events.count("miss")) == (0, 5)
    assert c64.peek_word("best_score") == c64.peek_word("score") == events.count("hit")
    game.push(2, "fire")
    c64.run(frames=10)
    assert (c64.peek_word("score"), c64.peek("lives")) == (0, 5)
    assert state(c64) == state_after(0)


def test_the_ball_and_the_bats_are_drawn_where_they_are():
    game = begun(MATCH)
    game.c64.joystick(1, "left")
    game.c64.run(frames=5)
    game.c64.joystick(1)
    game.c64.run(frames=5)
    court = game.c64.frame()[35 + 8 : 35 + 192, 32 + 8 : 32 + 8 + 176]
    white, cyan, yellow, player = 1, 3, 7, game.c64.peek("player_x")
    assert player < 72
    for colour, left, width, top, height in [
        (cyan, 72, 32, 4, 4),
        (white, player + 13, 6, 8 + 160, 6),
        (yellow, player, 32, 8 + 160 + 6, 4),
    ]:
        rows, columns = (court == colour).nonzero()
        assert set(columns) == set(range(left, left + width))
        assert set(rows) == set(range(top, top + height))


def test_each_hit_sounds_a_higher_note():
    game, notes = begun(WALL), []
    game.c64.watch(0xD408, lambda access: notes.append(access.value))  # the second voice's pitch
    for _ in range(550):
        game.play_frame()
    assert len(notes) == game.c64.peek("score") >= 4
    assert notes == sorted(set(notes))


def test_the_walls_serves_follow_from_luck():
    def serves(luck):
        game, places = Cabinet(), []
        game.c64.press(WALL)
        game.until("wall_serve")
        game.c64.poke_bytes("luck", luck)
        game.c64.breakpoint("launch_ball", lambda: places.append(game.c64.peek("ball_x")))
        game.c64.run(frames=400)
        return places

    assert serves(b"\1\2") == serves(b"\1\2") != serves(b"\2\1")


def test_a_beginner_loses_the_match_and_learns_from_it():
    game = begun(MATCH)
    game.play_until("AGAIN")
    assert "IT LEARNED FROM THAT" in game.picture
    assert game.c64.peek_bytes("points", 2) == bytes([0, 7])
    assert counter(game.c64, "match_balls") >= 7
    assert counter(game.c64, "serves") == 0
    assert game.c64.peek_bytes("brain", 3072) != state_after(0)[-3072:]
    game.push(2, "down")
    game.until("menu_wait")


@slow
def test_a_player_who_stands_in_a_corner_loses_and_may_try_again():
    game = begun(MATCH, 2000)
    for _ in range(100):
        if "AGAIN" in game.picture:
            break
        game.push(1, "fire")
        game.c64.joystick(1, "left")
        game.c64.run(frames=100)
    assert "TRY THE BAT'S ENDS" in game.picture
    assert game.c64.peek("points") == 7
    game.push(1, "fire")
    game.wait_for("TO SERVE")
    assert game.c64.peek_bytes("points", 2) == bytes(2)


@slow
def test_serves_make_it_an_opponent_and_matches_do_not_spoil_it():
    game = begun(MATCH, 10_000)
    for _ in range(3):
        game.play_until("AGAIN")
        game.push(2, "fire")
        game.wait_for("TO SERVE")
    assert counter(game.c64, "match_balls") >= 3 * 7 * 4  # it takes four balls a point, or more
    c64 = loaded()
    c64.poke_bytes("state", state(game.c64))
    assert returned(c64, "test_serves", 2000) >= 1980


@slow
@pytest.mark.parametrize("model", ["pal", "ntsc"])
@pytest.mark.parametrize("item", [MATCH, WALL])
def test_no_frame_is_missed_in_a_game(item, model):
    game = begun(item, 2000, model=model)
    c64, numbers = game.c64, frames_ended(game)
    c64.poke_bytes("score", (59_990).to_bytes(2, "little"))  # long numbers take longest to draw
    c64.press("X", "K", "F1")  # and the reader takes longest with keys down
    ended = []
    c64.breakpoint("offer_another_game", lambda: ended.append(len(numbers)))
    for frame in range(20_000):
        if ended:
            break
        game.play_frame(aim=12 if frame < 3000 or item == MATCH else 30)
    assert ended[0] > 3000
    assert skipped(numbers[: ended[0]]) == []


@pytest.mark.parametrize("model", ["pal", "ntsc"])
def test_no_frame_is_missed_while_a_practice_ball_is_in_the_air(model):
    game = begun(PRACTISE, 2000, model=model)
    numbers = frames_ended(game)
    for _ in range(8):
        game.until("show_ball")
        numbers.clear()
        game.until("take_unseen_serves")
        assert len(numbers) > 80
        assert skipped(numbers) == []


def test_left_alone_it_practises_and_is_seen_to_improve():
    game = Cabinet()
    game.c64.run(frames=270)
    assert "SHOWING 1 SERVE IN 20" in game.picture
    game.c64.run(frames=3000)
    bars = game.c64.peek_bytes("bars", game.c64.peek("bar_count"))
    assert bars[0] < 55 and bars[-1] > 75


@slow
def test_the_chart_is_drawn_from_the_latest_hundreds():
    game = begun(FLAT_OUT)
    game.c64.run(frames=1500)
    game.until("take_unseen_serves")
    c64, hundreds = loaded(), counter(game.c64, "serves") // 100
    expected = [returned(c64, "train_serves", 100) for _ in range(hundreds)]
    empty, rows = game.c64.address_of("COLUMN"), game.picture.rows[10:23]
    assert hundreds > 22
    assert [sum(row[column] - empty for row in rows) for column in range(1, 23)] == expected[-22:]


@pytest.mark.parametrize("item", [PRACTISE, FLAT_OUT])
def test_what_is_watched_is_the_same_training(item):
    game = begun(item)
    game.c64.run(frames=170)
    leave(game)
    assert shown(game, "SERVES") > 20
    assert state(game.c64) == state_after(shown(game, "SERVES"))


@slow
def test_flat_out_with_the_screen_going_takes_under_two_minutes():
    game = Cabinet()
    game.tap(FLAT_OUT)
    game.c64.run(cycles=120 * 985_248)
    assert shown(game, "SERVES") >= 10_000


def test_the_map_shows_each_boxs_best_move():
    game = begun(MATCH, 300)
    picture, table = game.c64.frame(), state_after(300)[-3072:]
    black, blue, green, purple, used = 0, 6, 5, 4, 0
    for box in range(1024):
        held = table[box::1024]
        slope, wall, depth, side = box >> 8, box >> 6 & 3, box >> 3 & 7, box & 7
        x, y = 32 + 8 * 24 + 4 * (8 * wall + side), 35 + 8 * 3 + 2 * (8 * slope + depth)
        untried = set(held) == {128}
        used += not untried
        assert picture[y, x] == (black if untried else (blue, green, purple)[held.index(max(held))])
    assert shown(game, "BOXES USED") == used


def test_numbers_are_written_in_decimal():
    c64, chance = loaded(), random.Random(0)
    for number in [0, 9, 10, 99_999, 2**32 - 1, *(chance.getrandbits(n) for n in range(1, 33))]:
        c64.poke_bytes("serves", number.to_bytes(4, "little"))
        c64.call("take_serves")
        assert c64.peek_bytes("digits", 10).decode() == f"{number:10}"


def test_a_wipe_asks_first():
    game = Cabinet(300)
    game.tap(WIPE, "SPACE")
    game.until("menu_wait")
    assert state(game.c64) == state_after(300)
    game.tap(WIPE, "Y")
    game.until("menu_wait")
    assert state(game.c64)[4:] == state_after(0)[4:]
    assert "BEGINNER" in game.picture


@slow
def test_on_a_disk_it_keeps_what_it_learns(tmp_path):
    game = begun(FLAT_OUT, disk=tmp_path)
    leave(game)
    assert "SAVED" in game.picture
    later = Cabinet(disk=tmp_path)
    assert "LOADED" in later.picture
    assert state(later.c64) == state(game.c64) != state_after(0)

    (file,) = tmp_path.iterdir()
    file.write_bytes(spoiled := file.read_bytes()[:500] + b"\1" + file.read_bytes()[501:])
    game = begun(FLAT_OUT, disk=tmp_path)
    leave(game)
    assert "DAMAGED" in game.picture
    assert file.read_bytes() == spoiled
