import pytest

from emulator.joystick import SCENES, Comparison, Scene, Switches
from matchbox64_common.errors import InputError

named = Switches.named
BY_NAME = {scene.name: scene for scene in SCENES}


@pytest.fixture(scope="module")
def comparison():
    return Comparison(cpu="fast")


@pytest.mark.parametrize(
    ("name", "stock_typed", "fixed_typed"),
    [
        ("garbage", b"2\x5f\xa02", b""),
        ("steering", b"212", b"212"),
        ("together", b"2", b"HELLO"),
        ("blocked", b"", b"HELLO"),
        ("scrambled", b"Q", b"E"),
        ("limit", b"\x5f", b""),
    ],
)
def test_each_scene_types_what_it_says(comparison, name, stock_typed, fixed_typed):
    seen = comparison.play(BY_NAME[name])
    assert (seen.stock.typed, seen.fixed.typed) == (stock_typed, fixed_typed)
    assert bool(seen.unsure.size) == (name == "limit")


def test_keys_move_only_the_stock_player(comparison):
    seen = comparison.play(BY_NAME["steering"])
    assert (seen.stock.moved, seen.fixed.moved) == (named(joy1=["up", "right"]), Switches())
    assert (seen.stock.port_a, seen.stock.port_b) == (0x7F, 0xF7)
    assert seen.fixed.lines[6] == "         1                 2"
    assert seen.stock.lines[6] == "         ....              2"


def test_the_stick_moves_both_players_alike(comparison):
    seen = comparison.play(BY_NAME["together"])
    assert seen.fixed.lines[1] == "TYPED: HELLO"
    assert seen.fixed.lines[2:] == seen.stock.lines[2:]
    assert "......1" in seen.fixed.lines[6]


@pytest.mark.parametrize(
    "held", [named("W", joy2="down"), named("W", joy1="down"), named(joy1="down", joy2="down")]
)
def test_an_unsure_switch_is_marked_and_moves_nobody(comparison, held):
    seen = comparison.play(Scene.holding(held, 3))
    assert seen.fixed.lines[2] == "STICK 1: .?...    STICK 2: .?..."
    assert seen.fixed.lines[4:] == ("", "", "         1                 2", "", "")
    assert (seen.fixed.moved, seen.fixed.typed) == (Switches(), b"")


@pytest.mark.parametrize(("ports", "valid"), [(1, False), (2, False), (3, True)])
def test_the_results_are_valid_only_if_the_reader_knows_of_each_stick(comparison, ports, valid):
    seen = comparison.play(Scene.holding(named(joy1="down", joy2="down"), ports))
    assert (seen.valid, "not valid" not in seen.explanation) == (valid, valid)


def test_both_cpus_see_the_same(comparison):
    scene = BY_NAME["scrambled"]
    assert Comparison(cpu="py65").play(scene) == comparison.play(scene)


@pytest.mark.parametrize(
    ("held", "ports", "phrases"),
    [
        (Switches(), None, ["Nothing is held"]),
        (named("A"), None, ["gets away", "sure of key A"]),
        (named(joy1="right"), None, ["line for 2.", "sure of stick 1 right"]),
        (named(joy1="fire"), None, ["for SPACE with SHIFT"]),
        (named("S", joy2="down"), None, ["for = with COMMODORE"]),
        (named("RSHIFT", "A"), None, ["gets away"]),
        (named("SPACE"), None, ["as stick 1 fire"]),
        (named("A", joy1="up"), None, ["sees no key", "sure of stick 1 up, key A"]),
        (named("W", "A", "R"), None, ["keys for D.", "unsure: keys W A R D"]),
        (named(joy2="up"), None, ["sure of stick 2 up"]),
        (named(joy2="up"), 1, ["port 2 is not in use"]),
    ],
)
def test_the_explanation_follows_what_happened(comparison, held, ports, phrases):
    explanation = comparison.play(Scene.holding(held, ports)).explanation
    assert all(phrase in explanation for phrase in phrases), explanation


def test_it_runs_live_and_resets():
    comparison = Comparison(3, cpu="fast", arena_rows=21)
    blank = comparison.observe()
    comparison.hold(named("Q", joy2="down"))
    comparison.run(60)
    assert comparison.observe().fixed.lines[24].endswith("2")
    comparison.reset()
    assert comparison.observe() == blank


@pytest.mark.parametrize("settings", [{"ports": 0}, {"arena_rows": 22}])
def test_nonsense_settings_are_refused(settings):
    with pytest.raises(InputError):
        Comparison(cpu="fast", **settings)


def test_shift_lock_is_lshift_and_restore_is_refused():
    assert named("shift_lock", "lshift") == named("LSHIFT")
    with pytest.raises(InputError, match="not in the matrix"):
        named("RESTORE")
