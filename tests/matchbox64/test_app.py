"""What every command shares."""

import os
import shlex
import subprocess
import sys

import pytest

from matchbox64 import __version__
from matchbox64.cli.app import COMMANDS
from tests.support import needs


def command(*words, python=(), folder=None, **variables):
    return subprocess.run(
        [sys.executable, *python, "-m", "matchbox64", *words],
        capture_output=True,
        cwd=folder,
        env=os.environ | variables,
    )


def test_version(cli):
    assert cli("--version").out == f"matchbox64 {__version__}\n"


def test_help_lists_every_command_and_imports_no_library():
    finished = command("--help", python=["-X", "importtime"])
    imported = {line.split("|")[-1].strip() for line in finished.stderr.decode().splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "matplotlib", "asm", "roms", "emulator", "learner"}
    assert set(COMMANDS) <= set(finished.stdout.decode().split())


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_refuses_an_unknown_option(cli, name):
    helped = cli(name, "--help")
    assert helped.code == 0
    assert f"Usage: matchbox64 {name}" in helped.out
    refused = cli(name, "--nonsense")
    assert (refused.code, refused.out) == (2, "")
    assert "--nonsense" in refused.err


@pytest.mark.parametrize(
    ("line", "offered"),
    [("matchbox64 joy", "joystick"), ("matchbox64 train --until", "--until-unbeatable")],
)
@pytest.mark.slow
def test_the_shell_completes_commands_and_their_options(line, offered):
    last = str(len(line.split()) - 1)
    finished = command(_MATCHBOX64_COMPLETE="complete_bash", COMP_WORDS=line, COMP_CWORD=last)
    assert finished.stdout.decode().split() == [offered]


@pytest.mark.slow
def test_it_works_beside_the_users_own_modules(tmp_path):
    (tmp_path / "roms").mkdir()
    for own in ("learner.py", "asm.py", "emulator.py", "roms/__init__.py"):
        (tmp_path / own).write_text("raise SystemExit(9)")
    finished = command("train", "hexapawn", "--on", "6502", "--games", "5", folder=tmp_path)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252"])
@pytest.mark.slow
def test_a_terminal_that_is_not_utf8_gets_the_same_layout(cli, encoding):
    words = ("memory", "demux")
    plain = command(*words, PYTHONIOENCODING=encoding, COLUMNS="80").stdout.decode(encoding)
    assert "?" not in plain
    assert list(map(len, plain.splitlines())) == list(map(len, cli(*words).out.splitlines()))


@pytest.mark.slow
def test_colour_needs_a_terminal_and_obeys_no_color():
    green = b"32m"
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert green in command("memory", "demux", **terminal).stdout
    assert green not in command("memory", "demux", **terminal | {"NO_COLOR": "1"}).stdout
    assert b"\x1b" not in command("memory", "demux", FORCE_COLOR="").stdout


def test_a_name_in_an_error_cannot_drive_the_terminal(cli):
    finished = cli("show", "[red]\x1b[2J.json")
    assert finished.code == 2
    assert "[red]\\x1b[2J.json" in finished.err


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("memory demux --json | true", ""),
        ("memory demux >&-", ""),
        ("debug demux <&-", ""),
        ("memory demux >/dev/full", "Error: [Errno 28] No space left on device\n"),
        ("memory demux --json >/dev/full", "Error: [Errno 28] No space left on device\n"),
    ],
)
@needs.unix
@pytest.mark.slow
def test_a_stream_that_fails_causes_no_traceback(line, complaint):
    if "/dev/full" in line and not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no /dev/full")
    line = f"{shlex.quote(sys.executable)} -m matchbox64 {line}"
    finished = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (finished.stderr, finished.returncode) == (complaint, 2 if complaint else 0)


def test_ci_tests_the_compiled_build():
    # Uncompiled, this folder is skipped, and CI fails any skip.
    for module in ("emulator.cpu.fast", "learner.learners.menace", "learner.antichess.search"):
        assert not pytest.importorskip(module).__file__.endswith(".py")


INTERRUPTER = """
import os, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
"""


@pytest.mark.parametrize("module", ["lazy_loader", "typer", "asm.program"])
@pytest.mark.parametrize("program", [["-m", "matchbox64"], ["bin/matchbox64"]], ids=" ".join)
@needs.unix
def test_ctrl_c_during_start_up_is_quiet(tmp_path, program, module):
    (tmp_path / "sitecustomize.py").write_text(INTERRUPTER.format(module=module))
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/matchbox64").write_text("from matchbox64.cli.app import main\nmain()")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    result = subprocess.run(
        [sys.executable, *program, "asm", "--help"],
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
    )
    assert (result.returncode, result.stderr) == (130, b"")


def test_importing_the_package_leaves_ctrl_c_alone():
    check = "import signal as s; h = s.getsignal(2); import matchbox64; assert s.getsignal(2) is h"
    subprocess.run([sys.executable, "-c", check], check=True)
