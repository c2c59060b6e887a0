import pytest

import roms
from emulator import C64
from emulator.joystick import Switches
from tests.support.vice import Hold, run_in_vice, taps

STOCK_TYPING, FIXED_TYPING, STOCK_STICKS, FIXED_STICKS, FIXED_TITLE, HELP = 2, 13, 3, 14, 12, 23


def run(*script):
    c64 = C64("fast", ram="16K")
    c64.load(roms.build("joystick-demo"))
    c64.start()
    c64.run(frames=5)
    c64.run(until="wait_for_frame")
    for step in script:
        c64.set_input(*Switches.named(*step.keys or (), joy1=step.joy1 or (), joy2=step.joy2 or ()))
        for _ in range(step.frames):
            c64.run(until="wait_for_frame")
    return c64


def lines(*script):
    return [line.strip() for line in run(*script).screen.lines]


@pytest.mark.parametrize(
    ("direction", "code"), [("down", 0x5F), ("left", 0x1D), ("right", 0x32), ("fire", 0xA0)]
)
def test_its_own_scan_types_what_the_stock_one_does(direction, code):
    c64 = C64("fast")
    c64.load(roms.build("joystick-demo"))
    c64.joystick(1, direction)
    assert c64.call("stock_scan").a == code


def test_stick_up_blocks_only_the_stock_keys():
    screen = lines(*taps(*"HI", joy1=["up"]))
    assert (screen[STOCK_TYPING], screen[FIXED_TYPING]) == ("TYPED:", "TYPED: HI")


def test_keys_move_only_the_stock_player():
    screen = lines(Hold(3, ["2", "SPACE"]))
    assert screen[STOCK_STICKS].startswith("STICK 1: ...RF")
    assert screen[FIXED_STICKS].startswith("STICK 1: .....")


def test_it_says_when_it_is_unsure_and_f1_changes_the_ports():
    ambiguous = Hold(3, ["W"], joy1=["down"])
    screen = lines(ambiguous)
    assert screen[FIXED_TITLE].endswith("UNSURE")
    assert screen[FIXED_STICKS] == "STICK 1: .?...    STICK 2: .?..."
    assert screen[STOCK_STICKS].startswith("STICK 1: .D...")
    screen = lines(*taps("F1", "F1"), ambiguous)
    assert screen[HELP].startswith("F1 PORTS: 1 -")
    assert (screen[FIXED_TITLE], screen[FIXED_TYPING]) == ("WITH THE READER", "TYPED: W")


def test_the_line_of_typing_scrolls_deletes_and_wipes():
    text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ34567"
    assert lines(*taps(*text, "DEL", frames=1))[FIXED_TYPING] == f"TYPED: {text[2:-1]}"
    assert lines(*taps("A", "RETURN", "DEL", "B"))[FIXED_TYPING] == "TYPED: B"


@pytest.mark.parametrize(
    ("directions", "row", "column"), [(["up", "left"], 16, 2), (["down", "right"], 21, 37)]
)
def test_a_player_stops_at_the_edge(directions, row, column):
    assert run(Hold(120, joy2=directions)).screen.lines[row][column] == "2"


@pytest.mark.slow
def test_in_vice_it_shows_the_bug_and_the_fix(tmp_path):
    script = [Hold(6, joy1=["up"]), *taps(*"HELLO", joy1=["up"]), Hold(6, joy1=["right"])]
    script += [Hold(4), Hold(4, ["1"])]
    vice = run_in_vice(roms.build("joystick-demo").to_prg(), tmp_path, script=script)
    screen = [line.strip() for line in vice.screen_text.split("\n")]
    assert screen[FIXED_TYPING] == "TYPED: HELLO1"
    assert screen[STOCK_TYPING].startswith("TYPED: 2")
    assert screen[STOCK_STICKS].startswith("STICK 1: U....")
    assert screen[FIXED_STICKS].startswith("STICK 1: .....")
