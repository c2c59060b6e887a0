"""A working day in the Run view: edit and run, record, playtest and listen."""

import base64
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from asm import assemble
from emulator import C64
from tests.matchbox64.lab.conftest import running_lab
from tests.matchbox64.lab.pages import (
    FRAME,
    button,
    choose,
    expect,
    expect_screen,
    layout_faults,
    reach_frame,
    running,
)
from tests.matchbox64.lab.programs import COUNTER, ECHO, START
from tests.matchbox64.test_sound import pitch

pytestmark = pytest.mark.slow

SHIP = ECHO.replace("#$93", "#$93\njsr $ffd2\nlda #LETTER") + '!source "parts/letter.asm"'
LEFT_CRASHES = START + "main lda $dc00\nand #4\nbne main\njmp $5000"
TUNING_FORK = f"""{START}
        lda #<7493 : sta $d400 : lda #>7493 : sta $d401
        lda #$f0 : sta $d406 : lda #15 : sta $d418
        lda #$11 : sta $d404
        jmp *
"""
OVERHEARD = """{
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        heard.push(...this.buffer.getChannelData(0));
        return start.call(this, when);
    };
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ship")
    (folder / "parts").mkdir()
    (folder / "ship.asm").write_text(SHIP)
    (folder / "parts/letter.asm").write_text("LETTER = 'A'")
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with running_lab("ship.asm", cwd=folder) as (_, address):
        yield address


def download(page, name, folder):
    with page.expect_download() as saved:
        button(page, name).click()
    saved.value.save_as(path := folder / saved.value.suggested_filename)
    return path


def pause(page):
    page.click("#run-pause")
    expect(page.locator("#run-clock")).to_contain_text("paused")
    return int(page.evaluate(FRAME))


def drop(page, *paths):
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for kind in "dragEnter", "dragOver", "drop":
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 300, "data": data})


@pytest.mark.parametrize("dropped", [False, True])
def test_a_saved_include_is_built_and_the_input_can_be_replayed(visit, folder, dropped):
    part = folder / "parts/letter.asm"
    part.write_text("LETTER = 'A'")
    page = visit("run")
    if dropped:
        drop(page, folder)
        expect(page.locator("#run-name")).to_have_text(f"{folder.name}/ship.asm")
    expect_screen(page, r"^A\s*$")
    page.keyboard.type("hi")
    expect_screen(page, "^AHI")
    frame = pause(page)

    part.write_text("LETTER = nowhere")
    expect(page.locator("#run-build-error")).to_contain_text("letter.asm:1: nowhere")
    expect_screen(page, "^AHI")
    part.write_text("LETTER = 'B'")
    expect_screen(page, r"^B\s*$")
    expect(page.locator("#run-build")).to_be_hidden()
    page.click("#run-replay")
    expect(page.locator("#run-clock")).to_have_text(f"Frame {frame:,}, paused")
    expect_screen(page, "^BHI")


def test_files_dropped_together_are_followed_from_a_first_error_and_past_other_drops(
    visit, tmp_path
):
    main, part = tmp_path / "boat.asm", tmp_path / "letter.asm"
    main.write_text(SHIP)
    part.write_text("LETTER = nowhere")
    page = visit("run")
    drop(page, part, main)
    expect(page.locator("#problem")).to_contain_text("letter.asm:1: nowhere")
    part.write_text("LETTER = 'X'")
    expect_screen(page, r"^X\s*$")
    choose(page, COUNTER)
    button(page, "boat.asm").click()
    part.write_text("LETTER = 'Y'")
    expect_screen(page, r"^Y\s*$")


def test_play_is_saved_as_a_script_and_as_a_test(visit, folder, cli, monkeypatch):
    monkeypatch.chdir(folder)
    page = visit("run")
    reach_frame(page, 5)
    page.keyboard.type("a;b, c#")
    expect_screen(page, "A;B, C#")
    frame = pause(page)
    shown = page.get_attribute("#run-picture", "aria-label").splitlines()[0]

    script = download(page, "Save script", folder)
    command = script.read_text().splitlines()[0].split()[2:]
    assert command == ["run", "ship.asm", "--script", script.name]
    ran = json.loads(cli(*command, "--json").out)
    assert (ran["screen"][0].rstrip(), ran["cycles"] // 19_656) == (shown, frame)

    test = download(page, "Save test", folder)
    words = [sys.executable, "-m", "pytest", "-q", test.name]
    assert "1 passed" in subprocess.run(words, capture_output=True, text=True).stdout


def test_a_crash_has_its_cause_and_a_way_back(visit):
    page = visit("run")
    frame = pause(page)
    choose(page, START + "jmp $5000")
    expect(page.locator("#run-fault")).to_contain_text("went to $5000, which nothing has loaded")
    expect(page.locator("#run-fault")).to_contain_text("mine.asm:3")
    button(page, "Back to ship.asm").click()
    expect(page.locator("#run-clock")).to_have_text(f"Frame {frame:,}, paused")
    button(page, "Rally").click()
    button(page, "mine.asm").click()
    button(page, "Do as the hardware does").click()
    expect(page.locator("#run-notes")).to_have_text("The program has ended.")


def test_a_file_that_is_cut_short_has_the_fault_that_run_gives(visit, cli, tmp_path):
    whole = assemble(START + "jmp game\n!fill 4000, $ea\ngame jmp game")
    (path := tmp_path / "cut.prg").write_bytes(whole.to_prg()[:3_000])
    page = visit("run")
    drop(page, path)
    expect(button(page, "Back to ship.asm")).to_be_visible()
    fault = page.text_content("#run-fault").removeprefix("Fault: ")
    assert f"went to ${whole.symbols['game']:04X}" in fault
    assert " ".join(fault.split()) in " ".join(cli("run", path).err.split())


def test_a_playtest_is_stopped_and_its_fault_is_visited(visit):
    page = running(visit, LEFT_CRASHES)
    pause(page)
    page.click("#run-playtest")
    page.wait_for_function("() => document.getElementById('run-progress').value > 0.04")
    page.click("#run-stop-playtest")
    expect(page.locator("#run-outcome")).to_have_text("Stopped early. 1 fault.")
    assert layout_faults(page, ["#run-places img", "#run-tools"], sizes=[(1366, 650)]) == []
    scene = page.locator("#run-places button:not(.fault)").first
    png = base64.b64decode(scene.locator("img").get_attribute("src").partition(",")[2])
    assert Image.open(io.BytesIO(png)).size == C64().frame().shape[::-1]
    page.click("#run-places .fault")
    expect(page.locator("#run-fault")).to_contain_text("went to $5000")
    scene.click()
    expect(page.locator("#run-clock")).to_contain_text("paused")


def test_a_note_is_heard_until_it_is_muted(visit):
    pytest.importorskip("pyresidfp")
    page = running(visit, TUNING_FORK, OVERHEARD)
    page.click("#run-picture")
    page.wait_for_function("() => heard.length > 24000")
    page.uncheck("#run-sound")
    heard = np.array(page.evaluate("() => heard.splice(0).slice(-12000)"))
    assert pitch(heard) == pytest.approx(440, rel=0.02)
    reach_frame(page, int(page.evaluate(FRAME)) + 10)
    assert page.evaluate("() => heard.length") == 0
    page.reload()
    expect(page.locator("#run-sound")).not_to_be_checked()
