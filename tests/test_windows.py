"""The installed, compiled product on Windows, as Wine has it, must give the same results."""

import json
import re
import subprocess
from pathlib import Path, PureWindowsPath

import pytest
from filelock import FileLock
from PIL import Image

from tests.matchbox64.lab.conftest import Tab, client_of
from tests.support.small_games import game_source
from tests.support.wine import Windows

pytestmark = pytest.mark.slow

CARELESS = "* = $c000\n- jsr $ffe4 : beq - : jsr $ffd2 : jmp -"  # it takes a stick for keys
USERS_TEST = """
import sys
from emulator import COMPILED

def test_stick(c64):
    assert sys.platform == "win32" and COMPILED
    c64.load("stick.asm")
    c64.joystick(1, "fire")
    assert c64.call("start").a == 0xEF
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory, request):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if hasattr(request.config, "workerinput") else base) / "windows"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock") as lock, Windows(folder).switched_on() as windows:
        if not (folder / "installed").exists():
            windows.install()
            (folder / "installed").touch()
        lock.release()
        yield windows


def report_in(text):
    """The product's own sources lie in another folder there."""

    def without_folder(fields):
        return fields | {"file": PureWindowsPath(fields.get("file") or "").name}

    return json.loads(text, object_hook=without_folder)


@pytest.fixture
def on_both(windows, cli, tmp_path, monkeypatch):
    """Runs a command here and on Windows, each in its own folder, and gives their one report."""
    here, there = tmp_path / "here", tmp_path / "Zoë's games"
    for folder in (here, there):
        folder.mkdir()
        (folder / "game.asm").write_text(game_source())
        (folder / "careless.asm").write_text(CARELESS)

    def run(line):
        words = [*line.split(), "--json"]
        monkeypatch.chdir(here)
        ours = cli(*words)
        assert ours.out, ours.err
        monkeypatch.chdir(there)
        theirs = windows.run("matchbox64.exe", *words, code=ours.code)
        assert report_in(theirs) == report_in(ours.out)
        return ours.json

    return run


def test_the_joystick_job(on_both, windows):
    assert "TYPED: A" in windows.run("matchbox64.exe", "joystick", "--keys", "A", "--joy1", "up")
    assert on_both("joystick careless.asm")["mixups"]


def test_a_brain_is_trained_on_the_6502_measured_and_exported(on_both, windows, tmp_path):
    assert on_both("train noughts --games 300 --on 6502 --out brain.json")["games"] == 300
    assert on_both("memory brain.json --plot memory.png")["fits"]
    assert len(Image.open("memory.png").getcolors(2**24)) > 2
    on_both("export brain.json -o noughts.prg")
    assert Path("noughts.prg").read_bytes() == (tmp_path / "here" / "noughts.prg").read_bytes()


def test_a_playtest_with_two_jobs(on_both):
    assert len(on_both("playtest game.asm --minutes 0.5 --jobs 2")["scenes"]) > 1


def test_a_sweep_with_two_jobs(on_both):
    assert on_both("sweep hexapawn --games 200 --seeds 4 --jobs 2")["cells"]
    assert not list(Path().glob("*.checkpoint"))


def test_the_fixture(windows, tmp_path):
    (tmp_path / "stick.asm").write_text("* = $c000\nstart lda $dc01\n rts\n")
    (tmp_path / "test_stick.py").write_text(USERS_TEST)
    assert "1 passed" in windows.run(windows.python, "-m", "pytest", "--c64-cov", cwd=tmp_path)


def test_the_lab_serves_its_page_and_trains_in_a_worker(windows, tmp_path):
    words = [windows.wine, windows.python, "-m", "matchbox64", "lab", "--no-browser", "--port", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, cwd=tmp_path, env=windows.environment, **pipes) as lab:
        try:
            with client_of(re.search(r"http://\S+", lab.stdout.readline().decode())[0]) as client:
                assert "main.js" in client.get("/").text
                assert "javascript" in client.get("/main.js").headers["content-type"]
                tab = Tab(client)
                tab.learn("train", games="100", on="6502")
                assert tab.trained()["games"] == 100
        finally:
            lab.kill()


def test_the_quick_tests_collect(windows):
    words = ("-m", "pytest", "--collect-only", "--quiet", "--assert=plain")
    listed = windows.run(windows.python, *words, cwd=windows.source)
    assert "tests/emulator/test_cpus_agree.py::" in listed
