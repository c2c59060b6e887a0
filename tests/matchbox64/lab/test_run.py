"""The Run view without a browser, on a clock that the test turns."""

import base64
import io
import os
import time
from concurrent.futures import Future

import pytest
from PIL import Image

from asm import assemble
from emulator import C64, Mark
from emulator.input.script import parse_script
from emulator.joystick import Switches
from emulator.media.disk.disk import Disk
from emulator.memory import measure, program_report
from matchbox64.lab import limits, server
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.run.pace import LONGEST_LAG
from matchbox64.lab.run.playback import Playback
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.uploads import Upload
from matchbox64.lab.run.view import RunView
from matchbox64.lab.workers import JobError, Workers
from matchbox64_common.errors import InputError
from tests.emulator.cartridge.images import crt, rom
from tests.matchbox64.lab.programs import (
    COUNTER,
    ECHO,
    FAULT_ON_FIRE,
    MIXED_UP,
    SLOW_WHEN_LEFT,
    START,
    packed,
)

FRAME = 63 * 312 / 985_248
LEFT = Switches.named(joy2="left")


class AtOnce:
    def start(self, job, *arguments):
        future = Future()
        future.set_result(job(*arguments))
        return future


class Never:
    def start(self, *_):
        return Future()


def built(name, content, model="pal"):
    return Setup({"model": model}).recipe_for(Upload({name: content})).build()


def started(source, model="pal"):
    return built("mine.asm", source.encode(), model)


class Player:
    def __init__(self, source, workers=Never, model="pal"):
        self.now = 0
        setup = Setup(given=started(source, model))
        self.view = RunView(setup, workers(), None, KeptBrains(), clock=lambda: self.now)

    def play(self, seconds=0, keys=(), joy1=(), joy2=(), every=FRAME):
        end = self.now + seconds
        while True:
            self.now = min(end, self.now + every)
            self.view.play(keys, joy1, joy2)
            if self.now == end:
                return self.view.state()


def relaxed(player):
    player.view.relax()
    return player


def border(state):
    return Image.open(io.BytesIO(base64.b64decode(state["picture"]))).getpixel((0, 0))


@pytest.mark.parametrize(("model", "frames"), [("pal", 101), ("ntsc", 120)])
@pytest.mark.parametrize("every", [0.007, 0.2])
def test_the_clock_sets_the_speed_however_often_the_page_asks(model, frames, every):
    assert Player(COUNTER, model=model).play(2, every=every)["frame"] == frames


def test_time_in_which_nobody_asked_is_not_made_up():
    assert Player(COUNTER).play(3600, every=3600)["frame"] == 1 + int(LONGEST_LAG / FRAME)


def test_a_pause_holds_the_machine_and_a_step_is_one_frame_with_what_is_held():
    player = Player(COUNTER)
    frame = player.play(0.1)["frame"]
    player.view.pause(True)
    state = player.play(0.1, joy2=["left"])
    assert (state["frame"], state["low_by_stick"]) == (frame, {"a": 0b100, "b": 0})
    for _ in range(3):
        player.view.step()
    state = player.view.state()
    assert (state["frame"], border(state)) == (frame + 3, 2)  # it counts below this pixel
    player.view.pause(False)
    assert player.play()["frame"] == frame + 4


def test_taps_that_arrive_between_two_frames_are_all_typed():
    player = Player(ECHO)
    player.play(0.1)
    for key in "HELLO":
        player.play(keys=[key])
        player.play()
    assert player.play(0.5)["text"].strip() == "HELLO"


@pytest.mark.parametrize("model", ["pal", "ntsc"])
def test_going_back_gives_the_very_machine_and_picture_that_there_were(model):
    playback, seen = Playback(started(COUNTER, model)), {}
    for frame in range(1, 150):
        playback.advance(LEFT if frame % 3 else Switches())
        seen[frame] = playback.c64.snapshot(), playback.picture.tobytes()
    for frames in 1, 46, 51, 20:
        goal = playback.frame - frames
        playback.go_back(frames)
        assert (playback.c64.snapshot(), playback.picture.tobytes()) == seen[goal]


def test_only_so_much_of_the_past_is_kept():
    playback = Playback(started(COUNTER))
    for _ in range(1000):
        playback.advance(LEFT)
    playback.go_back(1000)
    assert limits.REWIND_SECONDS <= (1000 - playback.frame) * FRAME < limits.REWIND_SECONDS + 2
    assert playback.c64.peek("total") == playback.frame % 256


def test_a_fault_is_named_and_can_be_gone_back_from():
    player = Player(FAULT_ON_FIRE)
    frame = player.play(4, every=0.2)["frame"]
    state = player.play(0.2, joy2=["fire"])
    assert "$B7F7" in state["fault"]
    assert "mine.asm:7" in state["fault"]
    player.view.back()
    state = player.play(0.2)
    assert (state["fault"], state["paused"], state["frame"]) == ("", True, frame - 150)


@pytest.mark.parametrize(
    ("code", "words"),
    [("rts", "has ended"), ("!byte 2", "halted"), ("sta $df01\njmp *", "not modelled")],
)
def test_what_the_picture_cannot_say_is_noted(code, words):
    [note] = relaxed(Player(START + code)).play(0.1)["notes"]
    assert words in note


@pytest.mark.parametrize(("code", "longest"), [("rts", "idle"), ("!byte 2", "Halted")])
def test_a_frame_is_all_accounted_for_once_the_program_has_stopped(code, longest):
    time = relaxed(Player(START + code, AtOnce)).play(0.9)["survey"]["time"]
    rows = time["routines"]
    assert sum(row["share"] for row in [*rows, time["stolen"]]) == pytest.approx(1, abs=0.001)
    assert rows[time["lines"][0][100]]["name"].startswith(longest)


def test_the_survey_is_of_the_frames_that_were_played():
    player = Player(COUNTER, AtOnce)
    player.play(0.1, joy2=["left"])
    player.play(1)
    player.view.pause(True)
    for _ in range(3):  # one survey may be under way; the next is asked for, and taken
        player.play()
    player.view.step()
    player.play()
    state = player.play()
    survey, total = state["survey"], assemble(COUNTER).symbols["total"]
    assert (survey["frame"], survey["time"]["frames"]) == (state["frame"], 1)
    main, work = survey["time"]["routines"]
    assert (work["name"], work["mean"], work["worst"]) == ("work", 507, 507)
    assert main["share"] + work["share"] + survey["time"]["stolen"]["share"] == pytest.approx(
        1, abs=0.001
    )
    [lines] = survey["time"]["lines"]
    assert {*range(251, 258)} <= {at for at in range(312) if lines[at]} <= {*range(250, 259)}
    assert not base64.b64decode(survey["marks"])[total] & Mark.WRITTEN  # not lately

    c64 = C64("fast", strict=False)
    c64.restore(started(COUNTER).snapshot)
    c64.joystick(2, "left")
    whole = measure(c64, lambda: c64.run(5), "")
    assert [(each["name"], each["kind"], each["size"]) for each in survey["regions"]] == [
        (each.name, each.kind, each.size) for each in whole.regions
    ]
    assert whole.region("total").kind == "variables"  # which only the first frames showed

    player.view.play([], [], [], survey=state["survey_name"])
    assert "survey" not in player.view.state()


def test_free_blocks_and_overruns_are_those_that_the_command_finds_in_the_same_play():
    player = Player(SLOW_WHEN_LEFT, AtOnce)
    player.play(0.7, every=0.1)
    player.play(0.7, joy2=["left"], every=0.1)
    player.play(0.4, every=0.1)
    player.view.pause(True)
    survey = player.play(4 * FRAME)["survey"]

    c64 = C64()
    c64.load(assemble(SLOW_WHEN_LEFT))
    report = program_report(c64, parse_script(player.view.file("script")[1].decode()))
    frames, budget = report.busy.overrun_frames, survey["budget"]
    assert len(frames) in (17, 18)  # each takes two of those 35
    assert budget["timing"] == f"{len(frames)} frames overran so far, the last at {frames[-1]}."
    assert [each["spans"] for each in budget["blocks"]] == [
        [[block.address, block.size]] for block in report.free_blocks
    ]
    player.view.back()
    player.view.step()
    assert "overran" not in player.play(3 * FRAME)["survey"]["budget"]["timing"]


def test_the_machine_plays_on_during_an_audit():
    player = Player(COUNTER)
    player.view.audit()
    state = player.play(0.1)
    assert (state["audit"]["done"], state["frame"]) == (False, 6)


def test_an_audit_that_reaches_nothing_names_no_option_of_the_command():
    player = Player(START + "sei\njmp *", AtOnce)
    player.play(0.1)
    player.view.audit()
    audit = player.view.state()["audit"]
    assert audit["verdict"] == "From frame 6: Nothing was checked."
    assert "where it is played first." in audit["report"]


def test_the_report_has_a_line_for_each_mix_up_and_for_each_paragraph():
    player = Player(MIXED_UP, AtOnce)
    player.play(0.1)
    player.view.audit()
    lines = player.view.state()["audit"]["report"].splitlines()
    assert [line[:5] for line in lines[:4]] == ["Read ", "  key", "Why: ", "Mend:"]


def disk_of(prg):
    disk = Disk.blank()
    disk.put("game", prg)
    return disk.volume.data


YELLOW = START + "lda #7\nsta $d020\njmp *\n"
PRG = assemble(YELLOW).to_prg()
FILES = {
    "a.prg": PRG,
    "A.ASM": b"\xef\xbb\xbf" + YELLOW.replace("\n", "\r\n").encode(),
    "a.p00": b"C64File\0".ljust(26, b"\0") + PRG,
    "a.d64": disk_of(PRG),
    "a.crt": crt([(0, 0x8000, rom("lda #7\nsta $d020\njmp *"))]),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_runs_and_none_is_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player(COUNTER)
    player.view.adopt(packed({name: FILES[name]}), "")
    state = player.play(0.3)
    assert (state["name"], border(state), state["notes"]) == (name, 7, [])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.prg", b"", "a.prg is too short"),
        ("a.d64", bytes(999), "a.d64 is a damaged disk image"),
        ("a.d64", Disk.blank().volume.data, "no program on a.d64"),
        ("a.crt", bytes(999), "a.crt is not a cartridge"),
        ("a.png", PRG, "is a picture"),
        ("a.asm", b"; nothing", "no bytes to run"),
        ("a.asm", b"* = 4096\nlda nowhere", "a.asm:2"),
        ("a.asm", b"!macro m { +m }\n+m", "limit"),
        ("a.asm", b"!do { } while 1", "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_the_program_plays_on(name, content, words):
    player = Player(COUNTER)
    player.play(0.1)
    with pytest.raises(InputError, match=words):
        player.view.adopt(packed({name: content}), "")
    assert player.view.state()["frame"] == 6


@pytest.mark.parametrize("directive", ["!source", "!src", "!binary", "!bin", "!convtab", "!ct"])
def test_an_upload_cannot_include_a_file_of_this_computer(directive, tmp_path, monkeypatch):
    (tmp_path / "other").write_text("nop\n".ljust(256))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ACME", str(tmp_path))
    for file in '"other"', f'"{tmp_path}/other"', "<other>":
        source = f"* = 4096\n{directive} {file}\nrts"
        assert assemble(source).data
        with pytest.raises(InputError, match="among the files that were dropped"):
            built("a.asm", source.encode())


def test_an_upload_names_no_file_to_write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    built("a.asm", f'!to "out.prg", cbm\n!sl "labels"\n{YELLOW}'.encode())
    assert not list(tmp_path.iterdir())


def test_an_upload_may_reach_its_limit_but_not_pass_it(tab):
    room = limits.MAX_PROGRAM_BYTES - len('[["a.asm", 8000000]]\n')
    body = packed({"a.asm": (YELLOW + ";").encode().ljust(room)})
    assert tab.post("run/upload", content=body).json()["name"] == "a.asm"
    response = tab.post("run/upload", content=body + b" ")
    assert (response.status_code, "8,388,608 bytes" in response.text) == (413, True)


def test_the_command_runs_its_file_with_what_that_includes(cli, tmp_path, monkeypatch):
    setups = []
    monkeypatch.setattr(server, "serve", lambda _, setup: setups.append(setup))
    (tmp_path / "part.asm").write_text(YELLOW)
    (tmp_path / "game.asm").write_text('!source "part.asm"')
    assert not cli("lab", tmp_path / "game.asm", "--model=ntsc", "--no-browser", "--port=0").code
    [setup] = setups
    assert (setup.given.recipe.name, setup.given.snapshot.model) == ("game.asm", "ntsc")
    assert setup.recipe_for(Upload({"a.prg": PRG})).build().snapshot.model == "ntsc"


@pytest.mark.parametrize(
    ("words", "reason"), [(["absent.prg"], "no file absent.prg"), (["--entry=go"], "need a FILE")]
)
def test_the_command_refuses_before_it_listens(cli, words, reason):
    finished = cli("lab", *words, "--no-browser", "--port=0")
    assert (finished.code, finished.out, reason in finished.err) == (2, "", True)


@pytest.mark.slow
def test_a_worker_that_dies_or_runs_on_is_replaced(monkeypatch):
    workers = Workers(1)
    try:
        with pytest.raises(JobError, match="ended suddenly"):
            workers.start(os._exit, 1).result()
        with pytest.raises(JobError, match=r"failed: .*nowhere"):
            workers.start(assemble, "*=0\nlda nowhere").result()
        with monkeypatch.context() as patch, pytest.raises(JobError, match="stopped at the limit"):
            patch.setattr(workers, "_seconds", 0)
            workers.start(time.sleep, 600).result()
        assert workers.start(len, assemble(MIXED_UP).data).result() == 24
    finally:
        workers.close()
