"""Building again, taking folders, and scripts of play, without a browser."""

import json
import random
from copy import copy

import pytest

from emulator import C64
from emulator.c64 import copy_of
from emulator.joystick import Switches
from matchbox64.lab import server
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.run.downloads import pytest_file, script_file
from matchbox64.lab.run.pace import Pace
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.rally import RallySession
from matchbox64.lab.run.session import Session
from matchbox64.lab.run.uploads import Upload
from matchbox64.testing.machine import C64UnderTest
from matchbox64_common.errors import InputError
from tests.matchbox64.lab.programs import COUNTER, START, packed

HOLDS = [Switches(), Switches.named(";", ",", "LSHIFT"), Switches.named(joy1="fire", joy2="left")]


def play(session, frames, holds=HOLDS):
    chance = random.Random(frames)
    for _ in range(frames // 3):
        for held in [chance.choice(holds)] * 3:
            session.playback.advance(held)


def replayed(session, program, **machine):
    c64 = C64(**machine)
    c64.load(program)
    c64.do(script_file(session, machine)[1].decode())
    return state_of(c64)


def state_of(c64):
    """Not a snapshot, which also tells how far each chip has caught up."""
    c64 = copy_of(c64)
    return c64.cycles, c64.registers.values(), c64.peek_bytes(0, 0x10000), c64.frame().tobytes()


@pytest.mark.parametrize("model", ["pal", "ntsc"])
def test_a_script_gives_the_very_same_machine_even_after_going_back(model):
    upload = Upload({"a.asm": COUNTER.encode()})
    session = Session(Setup({"model": model}).recipe_for(upload).build())
    play(session, 90)
    session.playback.go_back(31)
    play(session, 30)
    assert replayed(session, upload.opened(), model=model) == state_of(session.playback.c64)


@pytest.mark.slow
def test_a_script_of_rally_brings_the_kept_brain():
    kept = KeptBrains()
    session = RallySession(Setup(), kept)
    play(session, 30, [Switches()])
    play(session, 150, [Switches.named("4")])
    session.keep(now=True)
    [change] = kept.changes(0)
    session = RallySession(Setup(), kept)
    play(session, 60)
    assert session.playback.c64.peek_word("serves") == change["experience"] > 0
    assert replayed(session, "rally") == state_of(session.playback.c64)


@pytest.fixture
def given(cli, tmp_path, monkeypatch):
    """The session that `matchbox64 lab` gives a tab."""
    monkeypatch.chdir(tmp_path)
    setups = []
    monkeypatch.setattr(server, "serve", lambda _, setup: setups.append(setup))

    def session(*words):
        assert not cli("lab", *words, "--no-browser", "--port=0").code
        return Session(setups[0].given, copy(setups[0].watch))

    return session


def test_a_build_follows_its_files_and_waits_for_one_that_is_missing(given, tmp_path):
    (tmp_path / "a.asm").write_text(START + 'rts\nsign !binary "one.bin"')
    (tmp_path / "one.bin").write_bytes(b"1")
    session = given("a.asm")
    for name, text, sign, error, edition in [
        ("one.bin", "22", "2", "", 1),
        ("a.asm", START + 'rts\nsign !binary "two.bin"\n', "2", "cannot find two.bin", 1),
        ("two.bin", "3", "3", "", 2),
        ("a.asm", START + 'rts\nsign !binary "two.bin"\n; the same', "3", "", 2),
    ]:
        (tmp_path / name).write_text(text)
        session.restart()
        assert (chr(session.playback.c64.peek("sign")), session.edition) == (sign, edition)
        assert (error in session.error, bool(session.error)) == (True, bool(error))


def test_a_build_that_crashes_half_way_through_a_replay_loses_none_of_the_play():
    def version(source):
        return Setup().recipe_for(Upload({"a.asm": source.encode()}))

    session = Session(version(COUNTER).build())
    play(session, 30)
    played = session.playback.moves
    session.revise(version(COUNTER.replace("inc total", "jmp $5000")))
    session.replay()
    while session.replaying:
        session.replay_frame()
    assert (bool(session.playback.fault), session.playback.frame < 27) == (True, True)
    session.revise(version(COUNTER))
    assert session.earlier == played


def test_a_saved_test_has_the_commands_options(given, tmp_path):
    (tmp_path / "it's.asm").write_text(START + "brk\ngo lda #MARK\nsta $0400\njmp *")
    session = given("it's.asm", "-DMARK=24", "--entry=go", "--model=ntsc")
    play(session, 3)
    name, text = pytest_file(session, {"model": "ntsc"})
    exec(text, module := {})
    test = module["test_it_s_plays_as_it_did"]
    assert (name, b"'X'," in text) == ("test_it_s_play.py", True)
    test(C64UnderTest(**test.pytestmark[0].kwargs))
    (tmp_path / "it's.asm").write_text(START + "go lda #MARK\nsta $0400\nsta $d020\njmp *")
    with pytest.raises(AssertionError):
        test(C64UnderTest(model="ntsc"))


def test_a_folder_gives_its_main_source_which_finds_the_rest_in_any_case():
    files = {
        "game/notes.txt": b"To do",
        "game/old.prg": b"\0\xc0\x60",
        "game/src/Main.asm": b'* = 4096\n!source "LIB\\\\b.asm"\n!binary "gfx/logo.bin"',
        "game/src/lib/b.asm": b'* = 4096\n!binary "../../data/one.bin"',
        "game/data/one.bin": b"1",
        "game/other/one.bin": b"x",
        "logo.bin": b"2",
    }
    upload = Upload.unpacked(packed(files))
    assert upload.programs == ["game/src/Main.asm", "game/old.prg"]
    assert upload.opened().program.data == b"12"
    assert upload.choosing("game/old.prg").opened().program.data == b"\x60"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "names and sizes"),
        (b'[["a", 2]]\n1', "names and sizes"),
        (b'[["a", -1], ["b", 2]]\n1', "names and sizes"),
        (b'[[["a"], 1]]\n1', "names and sizes"),
        (packed({"a.png": b"1", "b.txt": b"2"}), "none of those 2 files"),
        (json.dumps([[str(n), 0] for n in range(1_001)]).encode(), "at most 1,000 files"),
    ],
    ids=range(6),
)
def test_an_upload_that_makes_no_sense_is_refused(body, words):
    with pytest.raises(InputError, match=words):
        Upload.unpacked(body).opened()


def test_input_that_came_late_is_all_run_at_once():
    pace = Pace(50, clock=lambda: 0.0)
    assert [len(list(pace.frames(wanted))) for wanted in (0, 4)] == [1, 0]
    assert len(list(pace.frames(48))) >= 48
