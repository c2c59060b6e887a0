"""Installs the project each way that a user might, in a clean environment, and uses it there."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from matchbox64 import __version__
from tests.support import needs

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
LEFT_BEHIND = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "*.so", "__pycache__")
PACKAGES = ("asm", "roms", "emulator", "learner", "matchbox64", "matchbox64_common")
DEBIANS_PYTEST = ("pytest==7.2.1", "pluggy==1.0.0")
USERS_TEST = """
def test_stick(c64):
    c64.load("stick.asm")
    c64.joystick(1, "fire")
    assert c64.call("start").a == 0xEF
"""
USERS_SCRIPT = """
from matchbox64 import C64, Hexapawn, open_executor, roms, sweep

if __name__ == "__main__":
    C64().load(roms.build("demux"))
    with open_executor(jobs=2) as executor:
        results = sweep(Hexapawn(), {"games": [2]}, range(2), on="6502", executor=executor)
    print(len(results.cells[0].runs))
"""


@pytest.fixture(autouse=True)
def only_what_is_installed(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, folder, **variables):
    finished = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished


def as_sdist(source):
    pytest.importorskip("build")
    run(sys.executable, "-m", "build", "--sdist", folder=source)
    return str(next(source.glob("dist/*.tar.gz")))


def as_wheel(source):
    """The one compilation, which is of the sdist. CI has done it already."""
    if built := os.environ.get("MATCHBOX64_TEST_WHEEL"):
        return built
    pytest.importorskip("build")
    run(sys.executable, "-m", "build", folder=source, CFLAGS="-O0")  # compiles several times sooner
    return str(next(source.glob("dist/*.whl")))


def files_in(folder):
    paths = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {
        path.relative_to(folder): path.read_bytes()
        for path in paths
        if path.is_file() and path.suffix not in (".so", ".pyc")
    }


def as_git_url(source):
    git = (needs.program("git"), "-c", "user.name=test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *words, folder=source)
    return f"git+{source.as_uri()}"


def assert_lab_serves_its_page(command, folder):
    words = [command, "lab", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as lab:
        try:
            address = re.search(r"http://(127\.0\.0\.1|localhost):\d+", lab.stdout.readline())[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(address, timeout=60).read().decode()
            parts = re.findall(r'(?:src|href)="/?([^":#]+)"', page)
            assert any(part.endswith(".js") for part in parts)
            for part in parts:
                assert fetch(f"{address}/{part}", timeout=60).read()
        finally:
            lab.terminate()


@pytest.mark.parametrize(
    ("package", "compiler"),
    [(as_wheel, True), (as_sdist, False), (as_git_url, False)],
    ids=["wheel from the sdist", "sdist with no compiler", "git with no compiler"],
)
def test_the_demo_the_lab_and_the_fixture_work(tmp_path, package, compiler):
    source, home, scripts = tmp_path / "source", tmp_path / "home", tmp_path / "venv" / "bin"
    shutil.copytree(ROOT, source, ignore=LEFT_BEHIND)
    home.mkdir()
    run(sys.executable, "-m", "venv", scripts.parent, folder=home)
    install = (scripts / "pip", "install", "--no-compile", package(source), "pytest")
    run(*install, folder=home, CC=str(tmp_path / "no-such-compiler"))
    shipped = files_in(source)
    shutil.rmtree(source)

    [site] = scripts.parent.glob("lib/*/site-packages")
    assert files_in(site) == shipped  # so each way has all that the compiler needs
    for name in PACKAGES:
        assert (site / name / "py.typed").exists()
    compiled = run(
        scripts / "python", "-c", "import emulator; print(emulator.COMPILED)", folder=home
    )
    assert compiled.stdout.strip() == str(compiler)

    (home / "stick.asm").write_text("* = $c000\nstart lda $dc01\n rts\n")
    (home / "test_stick.py").write_text(USERS_TEST)
    (home / "roms").mkdir()
    assert "1 passed" in run(scripts / "pytest", folder=home).stdout

    for own in ("learner.py", "asm.py", "roms/__init__.py"):
        (home / own).write_text("raise SystemExit('the module of the user was imported')")
    with pytest.raises(AssertionError, match=r"ImportError: .*asm\.py clashes"):
        run(scripts / "python", "-c", "from matchbox64 import C64", folder=home)
    command = scripts / "matchbox64"
    assert run(command, "--version", folder=home).stdout.split() == ["matchbox64", __version__]
    demo = json.loads(run(command, "demo", "--games", "20", "--json", folder=home).stdout)
    assert demo["menace"]["twin_agrees"] and demo["nim"]["unbeatable"] and demo["memory"]["fits"]
    memory = run(scripts / "python", "-m", "matchbox64", "memory", "demux", folder=home)
    assert memory.stderr.count("not compiled") == (0 if compiler else 1)
    run(command, "match", "perfect", "random", "--games", "4", "--jobs", "2", folder=home)
    assert_lab_serves_its_page(command, home)


def test_plain_folders_do_no_harm_to_an_editable_install(tmp_path):
    source, home, scripts = tmp_path / "source", tmp_path / "home", tmp_path / "venv" / "bin"
    shutil.copytree(ROOT, source, ignore=LEFT_BEHIND)
    for name in ("asm", "roms", "emulator", "learner", "matchbox64"):
        (home / name).mkdir(parents=True)
    (home / "roms" / "kernal.bin").write_bytes(bytes(8192))
    run(sys.executable, "-m", "venv", scripts.parent, folder=home)
    install = (scripts / "pip", "install", "--no-compile", "--editable", source, "pytest")
    run(*install, folder=home, CC=str(tmp_path / "no-such-compiler"))

    python = scripts / "python"
    (home / "script.py").write_text(USERS_SCRIPT)
    assert run(python, "script.py", folder=home).stdout == "2\n"
    (home / "stick.asm").write_text("* = $c000\nstart lda $dc01\n rts\n")
    (home / "test_stick.py").write_text(USERS_TEST)
    assert "1 passed" in run(python, "-m", "pytest", folder=home).stdout
    for command in ([scripts / "matchbox64"], [python, "-m", "matchbox64"]):
        run(*command, "match", "perfect", "random", "--games", "2", "--jobs", "2", folder=home)

    run(scripts / "pip", "install", "--no-compile", *DEBIANS_PYTEST, folder=home)
    (home / "test_unrelated.py").write_text("def test_nothing(): pass")
    old = run(python, "-m", "pytest", "--assert=plain", "--c64-cov", folder=home).stdout
    assert "pytest-7.2.1" in old and "2 passed" in old and "6502 coverage" in old

    for own in ("tests", "benchmarks"):
        (home / own).mkdir()
        (home / own / "mine.py").write_text("")
    run(python, "-c", "from matchbox64 import C64; import tests.mine, benchmarks.mine", folder=home)
    (source / "roms" / "added.asm").write_text("; An edit shows at once.\n")
    run(python, "-c", "import roms; roms.path('added')", folder=home)

    pytest.importorskip("mypy")
    checker = (sys.executable, "-m", "mypy", "--strict", "--python-executable", python)
    run(*checker, home / "script.py", folder=scripts)
