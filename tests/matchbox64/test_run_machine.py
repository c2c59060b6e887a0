"""What `run`, `debug` and `memory` show of the whole machine, and the options that they share."""

import io
import signal
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from rich.console import Console

from asm import assemble
from emulator import C64
from emulator.media.disk.disk import Disk
from emulator.screen import gif
from emulator.screen.picture import as_image
from emulator.tools.filming import Film
from matchbox64.views.screen import screen_view
from tests.support import needs

WAIT = "!macro line .n {\n- lda $d012 : cmp #.n : bne - : bit $d011 : bmi -\n}\n"
SPLIT = "sei\nagain +line 100 : lda #2 : sta $d020\n +line 200 : lda #5 : sta $d020 : jmp again"
FLASH = "sei\nagain +line 1 : inc $d020\n +line 2 : jmp again"
SAVE = """lda #1 : ldx #<name : ldy #>name : jsr $ffbd : lda #1 : ldx #8 : ldy #1 : jsr $ffba
lda #<name : sta $fb : lda #>name : sta $fc : lda #$fb : ldx #<end : ldy #>end : jmp $ffd8
name !pet "s"
end"""
each_command = pytest.mark.parametrize("command", ["run", "debug", "memory"])


def source(code):
    return f"{WAIT}* = $c000\n {code}\n"


@pytest.fixture
def run(cli):
    def run(code, *words, command="run"):
        Path("a.asm").write_text(source(code))
        return cli(command, "a.asm", "--cpu", "fast", *words, typed="g\n")

    return run


def started(code, **settings):
    c64 = C64(cpu="fast", **settings)
    c64.load(assemble(source(code)))
    c64.start()
    return c64


def pictures_in(file):
    frames = ImageSequence.Iterator(Image.open(file))
    return [(np.array(each.convert("RGB")), each.info["duration"]) for each in frames]


def rgb(pixels):
    return np.array(as_image(pixels).convert("RGB"))


def test_pictures_show_a_split_and_change_nothing_else(run):
    plain = run(SPLIT, "--frames", "4", "--json").json
    words = "--screenshot", "a.png", "--record", "a.gif"
    assert run(SPLIT, "--frames", "4", "--json", *words).json == plain
    picture = np.array(Image.open("a.png"))
    assert picture[[90 - 16, 110 - 16, 210 - 16], 0].tolist() == [5, 2, 5]
    assert (pictures_in("a.gif")[-1][0] == rgb(picture)).all()


def test_pictures_show_what_a_short_program_did(run):
    run("lda #7 : sta $d020 : rts", "--screenshot", "a.png", "--record", "a.gif", "--ram", "52K")
    picture = np.array(Image.open("a.png"))
    assert (picture[:, 0] == 7).all()
    ((only, milliseconds),) = pictures_in("a.gif")
    assert (only == rgb(picture)).all()
    assert milliseconds == 1000


def test_a_fault_just_after_the_run_does_not_spoil_its_screenshot(run):
    result = run("lda #7 : sta $d020\nend brk", "--until", "end", "--screenshot", "a.png")
    assert (result.code, Image.open("a.png").getpixel((0, 0))) == (0, 7)


def test_a_run_that_is_refused_leaves_old_pictures_alone(run):
    Path("a.gif").write_text("old")
    assert run("rts", "--until", "nowhere", "--record", "a.gif").code == 2
    assert Path("a.gif").read_text() == "old"


@pytest.mark.parametrize(("model", "frames", "hertz"), [("pal", 25, 50.125), ("ntsc", 30, 59.826)])
def test_a_film_has_the_frames_that_were_drawn_at_their_own_speed(model, frames, hertz):
    c64, twin = started(FLASH, model=model), started(FLASH, model=model)
    film = Film(c64)
    c64.run(frames=frames)
    shown = pictures_in(io.BytesIO(film.finish(np.zeros_like(c64.screen.pixels()))))
    lengths = [milliseconds for _, milliseconds in shown]
    assert min(lengths) == 20
    assert sum(lengths) - 1000 == pytest.approx(1000 * frames / hertz, abs=20)
    assert len(shown) >= 22
    drawn = (rgb(twin.frame()) for _ in range(frames))
    assert all(any((frame == picture).all() for frame in drawn) for picture, _ in shown[:-1])


def test_a_picture_may_last_longer_than_a_gif_can_count():
    film = gif.Gif()
    film.add(np.ones((2, 2), np.uint8), 0)
    assert sum(length for _, length in pictures_in(io.BytesIO(film.finish(2000)))) == 2_000_000


def test_a_film_ends_at_its_limit_and_the_run_goes_on(run, monkeypatch):
    monkeypatch.setattr(gif, "MOST_BYTES", 3000)
    result = run(FLASH, "--frames", "50", "--record", "a.gif", "--json")
    assert (result.json["cycles"] // 19656, "holds only the first" in result.err) == (50, True)
    assert 1 < len(pictures_in("a.gif")) < 10


def test_frames_waits_and_typing_go_by_the_model(run):
    def cycles(*words):
        return run("jmp *", "--model", "ntsc", "--json", *words).json["cycles"]

    frame = 65 * 263
    assert cycles("--frames", "10") == pytest.approx(10 * frame, abs=50)
    assert cycles("--do", "start; wait 10") == pytest.approx(10 * frame, abs=50)
    assert cycles("--do", "start; type AB") == pytest.approx(9 * frame, abs=50)


def test_a_bitmap_is_not_printed_as_text(run):
    code = "lda #1 : sta $0400 : lda #$3b : sta $d011 : rts"
    result = run(code)
    assert (result.code, result.out, "The screen is a bitmap" in result.err) == (0, "", True)
    assert [run(each, "--json").json["bitmap"] for each in (code, "rts")] == [True, False]


def test_a_bitmap_in_part_of_the_frame_is_mentioned(run):
    code = "sei\nagain +line 60 : lda #$3b : sta $d011\n +line 99 : lda #$1b\ntext sta $d011"
    result = run(f"{code}\nnow jmp again", "--until", "now")
    assert "Part of the screen is a bitmap" in result.err


def test_a_terminal_shows_a_bitmap_in_its_colours():
    c64 = C64(cpu="fast")
    c64.poke_bytes(0x400, [0x11] * 40 + [0] * 960)
    c64.poke(0xD011, 0x3B)
    terminal = Console(color_system="truecolor", no_color=False, width=100)
    rows = terminal.render_lines(screen_view(c64.screen), pad=False)
    colours = [{cell.style.bgcolor.name for cell in row} for row in rows]
    assert colours == [{"#ffffff"}] + [{"#000000"}] * 24


@each_command
def test_a_strict_fault_suggests_no_strict_and_a_halt_is_reported(run, command):
    strict = run("!byte 2", "--entry", "0xc000", command=command)
    assert (strict.code, "with --no-strict, the CPU halts" in strict.err) == (1, True)
    lax = run("!byte 2", "--entry", "0xc000", "--no-strict", "--cycles", "50k", command=command)
    assert (lax.code, "halted, by the JAM at $C000" in lax.err) == (1, True)
    assert "Fits" not in lax.out


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@needs.unix
def test_a_run_that_is_killed_saves_its_film(run, monkeypatch, request, name):
    sent = signal.Signals[name]
    request.addfinalizer(partial(signal.signal, sent, signal.signal(sent, signal.SIG_DFL)))

    def kill_after_three(self, pixels, seconds):
        add(self, pixels, seconds)
        if next(pictures) >= 3:  # and again while it saves
            assert signal.getsignal(sent) != signal.SIG_DFL
            signal.raise_signal(sent)

    add, pictures = gif.Gif.add, count(1)
    monkeypatch.setattr(gif.Gif, "add", kill_after_three)
    assert run(FLASH, "--record", "a.gif", "--frames", "50").code == 128 + sent
    with Image.open("a.gif") as film:
        assert film.n_frames in (3, 4)
    assert signal.getsignal(sent) == signal.SIG_DFL


def test_a_halt_ends_the_run(run):
    report = run("nop : !byte 2", "--no-strict", "--json").json
    assert (report["ending"], report["cycles"] < 20_000) == ("halted", True)


def test_no_strict_is_not_suggested_where_it_would_not_help(run):
    result = run("sta $f000 : rts", "--ram", "52K")
    assert (result.code, "strict" in result.err) == (1, False)


@each_command
def test_hardware_that_is_not_modelled_is_named(run, command):
    assert run("sta $df01 : rts", command=command).err.count("RAM expansion") == 1


def test_json_names_that_hardware_too(run):
    assert "RAM expansion" in run("sta $df01 : rts", "--json").json["unmodelled"][0]
    assert run("rts", "--json").json["unmodelled"] == []


@each_command
def test_includes_and_definitions(run, command):
    Path("lib").mkdir()
    Path("lib/b.asm").write_text(" sta PLACE : rts\n")
    result = run('!source "b.asm"', "-Ilib", "-DPLACE=$df01", command=command)
    assert (result.code, "RAM expansion" in result.err) == (0, True)


@each_command
def test_changes_to_a_disk_are_kept_only_when_asked(run, command):
    Path("disk").mkdir()
    assert "not kept" not in run("rts", "--disk", "disk", command=command).err
    assert "not kept" in run(SAVE, "--disk", "disk", command=command).err
    assert not any(Path("disk").iterdir())
    assert "not kept" not in run(SAVE, "--disk", "disk", "--write-disk", command=command).err
    assert Path("disk/s.prg").read_bytes()[2:] == b"S"


def test_a_disk_image_is_a_program_and_its_disk(cli):
    disk = Disk.blank()
    disk.put("game", assemble(source(SAVE)).to_prg())
    disk.save("a.d64")
    assert "not kept" in cli("run", "a.d64").err
    assert "s" not in Disk.open("a.d64")
    assert cli("run", "a.d64", "--write-disk").code == 0
    assert "s" in Disk.open("a.d64")


def test_the_frame_after_the_run_writes_nothing_to_the_disk(run):
    Path("disk").mkdir()
    words = "--disk", "disk", "--write-disk", "--until", "go", "--screenshot", "a.png"
    assert run(f"nop\ngo {SAVE}", *words).code == 0
    assert not any(Path("disk").iterdir())


@pytest.mark.parametrize("steps", [[], ["--do", "wait 5"], ["--do", "call $c000"]])
@pytest.mark.parametrize("code", [0, 255])
def test_the_debug_cartridge_ends_any_step_with_its_code(run, code, steps):
    result = run(f"lda #{code} : sta $d7ff : brk", "--debugcart", "--json", *steps)
    assert (result.code, result.json["ending"], result.json["exit_code"]) == (code, "exit", code)


@pytest.mark.parametrize("code", ["jmp *", "rts"])
def test_no_exit_code_by_the_limit_is_a_failure(run, code):
    result = run(code, "--debugcart", "--frames", "2")
    assert (result.code, "wrote no exit code" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--record", "a.png"], "must end in .gif"),
        (["--write-disk"], "needs a disk"),
        (["--disk", "absent"], "cannot read"),
        (["-D", "A"], "NAME=VALUE"),
        (["-DA=1", "--address", "0"], "sets its own address"),
    ],
)
def test_bad_input(run, words, message):
    result = run("rts", *words)
    assert (result.code, message in result.err) == (2, True)


def test_a_folder_in_place_of_a_program_is_explained(cli, tmp_path):
    result = cli("run", str(tmp_path))
    assert (result.code, "is a folder" in result.err, "--disk" in result.err) == (2, True, True)


OWN_FONT = """lda #$1c : sta $d018
ldx #5
- lda cells,x : sta $0400,x : dex : bpl -
ldx #7
- lda letter,x : sta $3008,x : eor #$ff : sta $3408,x
lda falling,x : sta $3010,x : sta $3200,x
lda #0 : sta $3100,x : sta $3208,x
lda #$80 : sta $3210,x : dex : bpl -
rts
cells !byte 1, 129, 2, 64, 65, 66
letter !byte $38, $44, $44, $7c, $44, $44, $44, 0
falling !byte $80, $40, $20, $10, 8, 4, 2, 1"""


def test_a_programs_own_graphics_are_shown_in_dots_and_its_letters_as_text(run):
    assert run(OWN_FONT).out == "AA⢣⢣ ⡇\n"
    assert run(OWN_FONT, "--json").json["screen"][0] == "AAB─♠│"


@pytest.mark.slow
def test_an_exported_game_shows_its_pictures_and_its_words(cli):
    cli("export", "noughts")
    shown = cli("run", "noughts.prg").out
    assert "GET THREE IN A ROW" in shown
    assert {each for each in shown if not each.isascii()} <= set(map(chr, range(0x2801, 0x2900)))
