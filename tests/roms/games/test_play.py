"""A person against the finished games, checked against the Python rules and learners."""

import random
from itertools import pairwise

import pytest

from learner import Brain, Nim, Noughts, train
from learner.api.machine import export
from learner.learners import Settings
from learner.training.factory import resume_learner
from tests.roms.games.arcade import Arcade, position_shown

NOUGHTS = Noughts()
UNEVEN_NIM = Nim((3, 0, 5, 1, 5), take=3)


def at_the_table(game, settings=None, item=1):
    arcade = Arcade(export(Brain.blank(game, settings or Settings())).program)
    arcade.choose(item)
    return arcade


def play_at_random(arcade, game, learner, side, chance):
    """Play one game by the digit keys, with `learner` following it. Gives the outcome."""
    position, moves = game.start, []
    while game.outcome(position) is None:
        if game.turn(position) == side:
            move = chance.choice(list(game.moves(position)))
            arcade.tap(*map(str, (move[0] + 1, move[1]) if game.name == "nim" else [move + 1]))
            arcade.c64.run(frames=30)
            arcade.await_turn()
        else:
            after = {each: game.play(position, each) for each in game.moves(position)}
            shown = position_shown(game, arcade.picture, side)
            (move,) = (each for each in after if after[each] == shown)
            assert game.canonical(shown) == game.canonical(after[learner.best_move(position)])
        position = game.play(position, move)
        moves.append(move)
    assert position_shown(game, arcade.picture, game.turn(position)) == position
    learner.learn_game(moves, [1 - side])
    return game.outcome(position) * (1 - 2 * side)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("game", "name"),
    [
        *((NOUGHTS, name) for name in ("menace", "joy", "afterstate", "tiny")),
        (Nim((3, 5, 1, 5), take=3), "menace"),
        (Nim((12, 2, 18), take=9, misere=True), "afterstate"),
    ],
    ids=str,
)
def test_it_makes_its_best_move_keeps_the_score_and_learns(game, name, side):
    brain = train(game, learner=name, opponent="random", games=7, curve=False).brain
    arcade, learner, chance = (
        Arcade(export(brain).program),
        resume_learner(brain),
        random.Random(side),
    )
    arcade.choose(1 + side)
    outcomes = []
    for _ in range(6):
        outcomes.append(play_at_random(arcade, game, learner, side, chance))
        assert arcade.picture.message.startswith(["A DRAW", "YOU WIN", "I WIN"][outcomes[-1]])
        assert arcade.holds(learner)
        arcade.tap("RETURN")
        arcade.wait_for("YOUR MOVE")
    draws = {"DRAWN": outcomes.count(0)} if game.name == "noughts" else {}
    assert arcade.picture.score == {"YOU": outcomes.count(1), "C64": outcomes.count(-1), **draws}

    arcade.tap("STOP")  # the game left unfinished counts for nothing, and training carries on
    arcade.until("menu_wait")
    arcade.train(3)
    learner.play(arcade.picture.games - learner.games)
    assert arcade.holds(learner)


CONTROLS = {
    "stick 1": lambda arcade, ways: arcade.push(1, *ways),
    "stick 2": lambda arcade, ways: arcade.push(2, *ways),
    **{
        keys: lambda arcade, ways, keys=keys: arcade.tap(
            *(keys.split()[["up", "down", "left", "right", "fire"].index(way)] for way in ways)
        )
        for keys in (
            "W S A D SPACE",
            "LSHIFT+CRSR_DOWN CRSR_DOWN RSHIFT+CRSR_RIGHT CRSR_RIGHT RETURN",
        )
    },
}


@pytest.mark.parametrize("control", CONTROLS)
def test_noughts_can_be_played_from_the_menu_by_steering_alone(control):
    arcade = Arcade(export(Brain.blank(NOUGHTS, Settings())).program)
    CONTROLS[control](arcade, ["up", "down", "down", "up", "fire"])
    arcade.await_turn()
    CONTROLS[control](
        arcade, ["down", "down", "up", "left", "left", "left", "right", "right", "fire"]
    )
    assert arcade.picture.squares == ".../.../X.."


@pytest.mark.parametrize("control", CONTROLS)
def test_nim_can_be_played_by_steering_alone(control):
    arcade = at_the_table(UNEVEN_NIM)
    assert arcade.picture.piles == (3, 5, 1, 5)
    CONTROLS[control](arcade, ["up", "up", "down", "right", *["left"] * 5, "right", "fire"])
    arcade.c64.run(frames=25)
    assert arcade.picture.piles == (3, 5, 1, 3)


def test_a_stick_never_types_and_a_key_never_steers():
    arcade = at_the_table(NOUGHTS)
    arcade.push(1, "right")  # which the stock scan takes for the key 2
    arcade.tap("CTRL", "LEFT_ARROW")  # which the bare port takes for left and down
    assert arcade.picture.squares == ".../.../..."
    arcade.tap("SPACE")
    assert arcade.picture.squares == ".../..X/..."


@pytest.mark.parametrize("port", [1, 2])
def test_keys_work_while_a_stick_is_held(port):
    arcade = at_the_table(NOUGHTS)
    arcade.c64.joystick(port, "up")
    arcade.c64.run(frames=3)
    arcade.tap("8")
    assert arcade.picture.squares == ".../.../.X."


def test_a_stick_that_the_wiring_hides_for_a_moment_is_not_pushed_again():
    arcade = at_the_table(NOUGHTS)
    arcade.c64.joystick(1, "down")
    arcade.c64.run(frames=3)
    arcade.tap("R")  # which makes it read as stick 2 pushed left would
    arcade.c64.joystick(1)
    arcade.push(1, "fire")
    assert arcade.picture.squares == ".../.../.X."


def test_the_return_that_followed_run_chooses_nothing():
    arcade = Arcade(export(Brain.blank(NOUGHTS, Settings("tiny"))).program)
    arcade.c64.load(arcade.program)
    arcade.c64.press("RETURN")
    arcade.c64.start()
    arcade.c64.run(frames=50)
    assert "WIPE ITS BRAIN" in arcade.picture


def test_a_taken_square_is_refused():
    arcade = at_the_table(NOUGHTS, item=2)
    before = arcade.picture.squares
    arcade.tap(str(before.replace("/", "").index("X") + 1))
    assert (arcade.picture.message, arcade.picture.squares) == ("THAT SQUARE IS TAKEN", before)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["5"], "NO MATCHES THERE. WHICH PILE?"),
        (["2"], "HOW MANY?"),
        (["2", "4"], "NOT THAT MANY. HOW MANY?"),
        (["3", "2"], "NOT THAT MANY. HOW MANY?"),
        (["2", "DEL", "9"], "NO MATCHES THERE. WHICH PILE?"),
    ],
)
def test_an_illegal_take_is_asked_again(keys, message):
    arcade = at_the_table(UNEVEN_NIM)
    arcade.tap(*keys)
    assert (arcade.picture.message, arcade.picture.piles) == (message, (3, 5, 1, 5))


def test_an_empty_pile_is_neither_named_nor_steered_to():
    arcade = at_the_table(UNEVEN_NIM)
    arcade.tap("3", "1")
    arcade.wait_for("I TOOK")
    assert arcade.picture.message == "I TOOK 1 FROM PILE 2. YOUR MOVE"
    arcade.tap("3")
    assert arcade.picture.message.startswith("NO MATCHES")
    arcade.push(2, "down", "fire")
    arcade.c64.run(frames=25)
    assert arcade.picture.piles == (3, 4, 0, 4)


@pytest.mark.parametrize(
    ("game", "reminder"),
    [
        (Nim((2, 3), take=1), "TAKE 1, LAST WINS"),
        (Nim((2, 3), take=None, misere=True), "TAKE ANY, LAST LOSES"),
        (Nim((18, 17), take=12, misere=True), "TAKE 1-12, LAST LOSES"),
    ],
)
def test_nim_shows_its_own_rules(game, reminder):
    picture = at_the_table(game, Settings("joy")).picture
    assert reminder in picture
    assert picture.piles == game.piles


def test_the_box_shows_the_beads_most_first():
    brain = train(NOUGHTS, games=3_000, curve=False).brain
    arcade = Arcade(export(brain).program)
    arcade.choose(1)
    arcade.tap("2")
    arcade.wait_for("YOUR MOVE")
    choices = brain.holds(NOUGHTS.parse(".X./.../..."))
    beads = {move + 1: choice.amount for choice in choices for move in choice.moves}
    pointed, squares, figures = zip(*arcade.picture.box, strict=True)
    assert pointed == (True, *[False] * (len(choices) - 1))
    assert [beads[int(square)] for square in squares] == list(map(int, figures))
    assert all(int(more) >= int(fewer) for more, fewer in pairwise(figures))


@pytest.mark.parametrize(
    ("games", "box"),
    [
        (0, [(True, "2>1", "100?"), (False, "2>0", "100?"), (False, "1>0", "100?")]),
        (50, [(True, "2>1", "100%"), (False, "2>0", "0%"), (False, "1>0", "0%")]),
    ],
)
def test_the_box_tells_hopes_from_settled_chances(games, box):
    brain = train(Nim((1, 2), take=2), learner="afterstate", random_starts=True, games=games).brain
    arcade = Arcade(export(brain).program)
    arcade.choose(2)
    assert arcade.picture.box == box


def test_a_box_of_many_moves_still_shows_the_one_drawn():
    brain = Brain.blank(Nim((9, 8, 7), take=None), Settings("menace", "self"))
    arcade = Arcade(export(brain).program)
    arcade.choose(3)
    places = set()
    for _ in range(20):
        arcade.until("make_choice")
        chosen = arcade.c64.registers.x
        heights = (arcade.c64.peek(f"choice_{end}+{chosen}") for end in ("from", "to"))
        places.add(place := [row[0] for row in arcade.picture.box].index(True))
        assert arcade.picture.box[place][1] == ">".join(map(str, heights))
        arcade.c64.step()
    assert 6 in places


def test_the_title_tune_is_in_tune_and_each_note_is_struck():
    arcade, writes = Arcade(export(Brain.blank(NOUGHTS, Settings("tiny"))).program), []
    arcade.c64.load(arcade.program)
    arcade.c64.watch(0xD400, lambda write: writes.append((write.address & 31, write.value)), size=5)
    arcade.c64.start()
    arcade.c64.run(frames=100)
    voice, hertz = [0] * 5, []
    for register, value in writes:
        if register == 4 and value & 1 > voice[4] & 1:
            hertz.append((voice[0] + 256 * voice[1]) * 985_248 / 2**24)
        voice[register] = value
    assert hertz == pytest.approx([261.6, 392.0, 329.6, 440.0, 392.0, 587.3, 523.3], abs=0.2)


@pytest.mark.parametrize("game", [NOUGHTS, UNEVEN_NIM], ids=str)
def test_any_input_at_any_time_harms_neither_code_nor_stack(game):
    arcade, chance = Arcade(export(Brain.blank(game, Settings())).program), random.Random(0)
    c64 = arcade.c64
    code = {at: line.size for at, line in arcade.program.source_map.items() if line.kind == "code"}

    def vitals():
        return c64.registers.sp, [c64.peek_bytes(at, size) for at, size in code.items()]

    before = vitals()
    for _ in range(2_000):
        keys = (1 << chance.randrange(64) | 1 << chance.randrange(64)) * (chance.random() < 0.6)
        joy1, joy2 = (chance.randrange(32) * (chance.random() < 0.3) for _ in range(2))
        c64.set_input(keys=keys, joy1=joy1, joy2=joy2)
        c64.run(cycles=chance.randrange(200_000))
    c64.set_input(keys=0, joy1=0, joy2=0)
    c64.run(frames=300)
    arcade.tap("STOP")
    arcade.until("menu_wait")
    assert vitals() == before
