"""The finished game, through its keys, sticks and screen."""

import random
import re

import pytest

from tests.roms.rally.cabinet import (
    FLAT_OUT,
    LEARNERS,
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
    table,
)

slow = pytest.mark.slow
each_learner = pytest.mark.parametrize("learner", LEARNERS)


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
    court[16:160] = 0  # the score is in the bats' colours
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


def test_the_walls_serves_follow_from_the_random_seed():
    def serves(random_seed):
        game, places = Cabinet(), []
        game.c64.press(WALL)
        game.until("wall_serve")
        game.c64.poke_bytes("random_seed", random_seed)
        game.c64.breakpoint("launch_ball", lambda: places.append(game.c64.peek("ball_x")))
        game.c64.run(frames=400)
        return places

    assert serves(b"\1\2") == serves(b"\1\2") != serves(b"\2\1")


@each_learner
def test_a_beginner_loses_the_match_and_learns_from_it(learner):
    game = begun(MATCH, learner=learner)
    game.play_until("AGAIN")
    assert "IT LEARNED FROM THAT" in game.picture
    assert game.c64.peek_bytes("points", 2) == bytes([0, 7])
    assert counter(game.c64, "match_balls") >= 7
    assert counter(game.c64, "serves") == 0
    assert table(game.c64) != state_after(0, learner)[16:]
    game.push(2, "down")
    game.until("menu_wait")


@slow
def test_a_player_who_stands_in_a_corner_loses_and_may_try_again():
    game = begun(MATCH, 6000)
    for _ in range(100):
        if "AGAIN" in game.picture:
            break
        game.push(1, "fire")
        game.c64.joystick(1, "left")
        game.c64.run(frames=100)
    assert "MENU 6 IS EASIER" in game.picture
    assert game.c64.peek("points") == 7
    game.push(1, "fire")
    game.wait_for("TO SERVE")
    assert game.c64.peek_bytes("points", 2) == bytes(2)


@slow
def test_serves_make_boxes_an_opponent_and_matches_do_not_spoil_it():
    game = begun(MATCH, 10_000, learner="boxes")
    for _ in range(3):
        game.play_until("AGAIN")
        game.push(2, "fire")
        game.wait_for("TO SERVE")
    assert counter(game.c64, "match_balls") >= 3 * 7 * 4  # it takes four balls a point, or more
    c64 = loaded(learner="boxes")
    c64.poke_bytes("state", state(game.c64))
    assert returned(c64, "test_serves", 2000) >= 1980


@slow
@pytest.mark.parametrize("model", ["pal", "ntsc"])
@pytest.mark.parametrize(
    ("item", "learner", "serves"),
    [(MATCH, "menace", 5000), (MATCH, "boxes", 2000), (WALL, "menace", 0)],
)
def test_no_frame_is_missed_in_a_game(item, learner, serves, model):
    game = begun(item, serves, model=model, learner=learner)
    c64, numbers = game.c64, frames_ended(game)
    c64.poke_bytes("score", (59_990).to_bytes(2, "little"))  # long numbers take longest to draw
    c64.press("X", "K", "F1")  # and the reader takes longest with keys down
    ended = []
    c64.breakpoint("offer_another_game", lambda: ended.append(len(numbers)))
    for frame in range(20_000):
        if ended:
            break
        game.play_frame(aim=12 if frame < 3000 or item == MATCH else 30)
    played = numbers[: min(ended, default=None)]
    assert len(played) > (3000 if ended else 19_990)
    assert skipped(played) == []


@pytest.mark.parametrize("model", ["pal", "ntsc"])
@each_learner
def test_no_frame_is_missed_while_a_practice_ball_is_in_the_air(model, learner):
    game = begun(PRACTISE, 2000, model=model, learner=learner)
    numbers = frames_ended(game)
    for _ in range(5):
        game.until("show_ball")
        numbers.clear()
        game.until("take_unseen_serves")
        assert len(numbers) > 60
        assert skipped(numbers) == []


@slow
@pytest.mark.parametrize(
    ("learner", "frames", "first"), [("menace", 6000, 35), ("boxes", 3270, 55)]
)
def test_left_alone_it_is_seen_to_go_from_missing_to_returning(learner, frames, first):
    """Within two minutes of switching on, at 50 frames a second."""
    game = Cabinet(learner=learner)
    game.c64.run(frames=900)
    assert "SHOWING 1 SERVE IN 20" in game.picture
    assert game.c64.peek("bar_count") and game.c64.peek("bars") < first
    game.c64.run(frames=frames - 900)
    assert game.c64.peek_bytes("bars", game.c64.peek("bar_count"))[-1] > 75


@slow
@pytest.mark.parametrize(("learner", "size"), [("menace", 200), ("boxes", 100)])
def test_the_chart_is_drawn_from_the_latest_serves(learner, size):
    game = begun(FLAT_OUT, learner=learner)
    game.c64.run(frames=16 * size)
    game.until("take_unseen_serves")
    c64, bars = loaded(learner=learner), counter(game.c64, "serves") // size
    expected = [100 * returned(c64, "train_serves", size) // size for _ in range(bars)]
    empty, rows = game.c64.address_of("COLUMN"), game.picture.rows[10:23]
    assert bars > 22
    assert [sum(row[column] - empty for row in rows) for column in range(1, 23)] == expected[-22:]


@each_learner
@pytest.mark.parametrize("item", [PRACTISE, FLAT_OUT])
def test_what_is_watched_is_the_same_training(item, learner):
    game = begun(item, learner=learner)
    game.c64.run(frames=220)
    leave(game)
    assert shown(game, "SERVES") > 20
    assert state(game.c64) == state_after(shown(game, "SERVES"), learner)


@slow
@each_learner
def test_flat_out_with_the_screen_going_takes_under_two_minutes(learner):
    game = Cabinet(learner=learner)
    game.tap(FLAT_OUT)
    game.c64.run(cycles=120 * 985_248)
    assert shown(game, "SERVES") >= 10_000


def test_flat_out_counts_the_boxes_used_from_its_first_round():
    game = begun(FLAT_OUT, learner="boxes")
    game.until("panel_glance")
    game.until("take_unseen_serves")
    values = table(game.c64)
    assert shown(game, "BOXES USED") == sum(set(values[n::1024]) != {128} for n in range(1024)) > 0


@each_learner
@pytest.mark.parametrize(("item", "inks"), [(MATCH, {3, 7}), (WALL, {5})])
def test_the_score_is_bright_and_the_walls_stop_short_of_the_hint(item, inks, learner):
    picture = begun(item, learner=learner).c64.frame()[35:, 32:]
    assert set(picture[[*range(48, 96), *range(104, 152)], 80:112].flat) - {0, 1, 11, 12} == inks
    assert picture[185, 6] == picture[185, 185] == 1
    assert not picture[186:192, :192].any()


def test_boxes_map_shows_each_boxs_best_move():
    game = begun(MATCH, 300, learner="boxes")
    picture, values = game.c64.frame(), table(game.c64)
    black, blue, green, purple, used = 0, 6, 5, 4, 0
    for box in range(1024):
        held = values[box::1024]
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
@each_learner
def test_on_a_disk_it_keeps_what_it_learns(tmp_path, learner):
    game = begun(FLAT_OUT, disk=tmp_path, learner=learner)
    leave(game)
    assert "SAVED" in game.picture
    later = Cabinet(disk=tmp_path, learner=learner)
    assert "LOADED" in later.picture
    assert state(later.c64) == state(game.c64) != state_after(0, learner)

    (file,) = tmp_path.iterdir()
    file.write_bytes(spoiled := file.read_bytes()[:500] + b"\x55" + file.read_bytes()[501:])
    game = begun(FLAT_OUT, disk=tmp_path, learner=learner)
    leave(game)
    assert "DAMAGED" in game.picture
    assert file.read_bytes() == spoiled
