"""`from matchbox64 import ...`, from a user's script in a process of its own."""

import os
import subprocess
import sys
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import pytest

import matchbox64

ROOT = Path(__file__).parents[2]
PACKAGES = ("asm", "roms", "emulator", "learner")
TRY_EVERY_NAME = """
import matchbox64
for name in matchbox64.__all__:
    try:
        getattr(matchbox64, name)
        print(name)
    except ImportError as error:
        assert "clashes" in str(error), error
"""


def run(folder, script, name="script.py"):
    (folder / name).write_text(script)
    return subprocess.run([sys.executable, name], cwd=folder, capture_output=True, text=True)


def test_nothing_is_loaded_until_a_name_is_used(tmp_path):
    finished = run(
        tmp_path,
        f"import sys\ndef loaded(): print(*sorted({{*{PACKAGES}, 'numpy'}} & {{*sys.modules}}))\n"
        "import matchbox64, matchbox64.testing.plugin; dir(matchbox64); loaded()\n"
        "from matchbox64 import assemble; loaded()\n"
        "from matchbox64 import C64; loaded()\n",
    )
    assert finished.stdout.splitlines() == ["", "asm", "asm emulator roms"], finished.stderr


@pytest.mark.parametrize("package", PACKAGES)
def test_it_has_the_very_names_of_each_package(package):
    module = import_module(package)
    door = matchbox64.roms if package == "roms" else matchbox64
    own = [name for name, each in vars(module).items() if name[0] != "_" and not ismodule(each)]
    for name in getattr(module, "__all__", own):
        assert getattr(door, name) is getattr(module, name)


def test_every_listed_name_is_there_and_no_other():
    assert all(hasattr(matchbox64, name) for name in matchbox64.__all__)
    assert set(matchbox64.__all__) <= set(dir(matchbox64))
    with pytest.raises(ImportError, match="cannot import name 'C65'"):
        from matchbox64 import C65  # noqa: F401


@pytest.mark.parametrize(
    ("own", "spared", "refused"),
    [
        ("asm.py", "FileError", "assemble"),
        ("roms/__init__.py", "assemble", "roms"),
        ("emulator.py", "Noughts", "train"),
        ("learner.py", "C64UnderTest", "Noughts"),
    ],
)
@pytest.mark.slow
def test_a_clash_is_named_and_stops_only_what_needs_that_package(tmp_path, own, spared, refused):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("raise SystemExit('the module of the user was run')")
    last_line = run(tmp_path, f"from matchbox64 import {refused}").stderr.splitlines()[-1]
    assert last_line.startswith("ImportError: ")
    assert str(tmp_path / own) in last_line and "Rename it" in last_line
    every = run(tmp_path, TRY_EVERY_NAME)
    assert every.returncode == 0, every.stderr
    assert spared in every.stdout.split()


def test_a_script_that_is_itself_the_clash_is_named(tmp_path):
    finished = run(tmp_path, "from matchbox64 import train", name="learner.py")
    assert f"{tmp_path / 'learner.py'} clashes" in finished.stderr


def test_plain_folders_are_no_clash(tmp_path):
    for name in PACKAGES:
        (tmp_path / name).mkdir()
    assert run(tmp_path, TRY_EVERY_NAME).stdout.split() == matchbox64.__all__


@pytest.mark.slow
def test_a_type_checker_knows_every_name(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "script.py").write_text(
        f"from matchbox64 import {', '.join(matchbox64.__all__)}\n"
        "cycles: str = C64().call(0).cycles\n"
        "roms.build(1)\n"
        "games: str = train(Noughts()).brain.games\n"
        "from matchbox64 import C65\n"
    )
    finished = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "script.py"],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    wrong = [line.split(":")[1] for line in finished.stdout.splitlines() if ": error:" in line]
    assert wrong == ["2", "3", "4", "5"], finished.stdout
