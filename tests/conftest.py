import io
import json
import os
import signal
import warnings
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tests.support.needs import NO_DATA

pytest_plugins = ["pytester"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# These run millions of cycles, games or nodes, which takes hours without the compiled modules.
BULK_WORK = (
    "examples/",
    "tests/emulator/joystick/test_proof.py",
    "tests/emulator/test_cpus_agree.py",
    "tests/learner/antichess/",
    "tests/learner/learners/test_targets.py",
    "tests/learner/on6502/",
    "tests/learner/training/",
    "tests/matchbox64/",
    "tests/roms/games/",
    "tests/roms/test_wedge.py",
)


def pytest_collection_modifyitems(items):
    from emulator import COMPILED

    for item in () if COMPILED else items:
        if item.nodeid.startswith(BULK_WORK):
            item.add_marker(pytest.mark.skip(reason="too slow without a C compiler"))


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test starts.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_roms_of_this_computers(monkeypatch):
    monkeypatch.delenv("MATCHBOX64_ROMS", raising=False)
    monkeypatch.setattr("emulator.media.rom_search.vice_folders", tuple)


def _refuse_skip_in_ci(report):
    """The reference data is not distributed, so a bare clone may do without that alone."""
    if os.environ.get("MATCHBOX64_NO_SKIPS") and report.skipped:
        if NO_DATA in str(report.longrepr) and not os.environ.get("MATCHBOX64_TEST_DATA"):
            return report
        report.outcome = "failed"
        report.longrepr = f"nothing may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, 80 columns wide, in an empty folder."""
    from matchbox64.cli.app import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with warnings.catch_warnings(), pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Finished(stopped.value.code or 0, *capsys.readouterr())

    return run
