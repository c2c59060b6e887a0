"""The `c64` fixture.

pytest loads this in every project where matchbox64 is installed, so it imports none of the
library packages until a test asks for the fixture, and must load under an old pytest too.
"""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from matchbox64.clashes import refuse_clashes
from matchbox64.testing.coverage import CoverageReporter
from matchbox64_common.errors import InputError

if TYPE_CHECKING:
    from matchbox64.testing.machine import C64UnderTest

__all__: list[str] = []

_MACHINE = "_matchbox64_machine"
_COVERAGE = "matchbox64-coverage"
_SETTINGS = ("cpu", "ram", "roms", "model", "strict")
_FRAME_SAVED = "c64 frame saved"
_FILE_KEPT = "c64 file kept"


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("matchbox64", "6502 code on an emulated C64").addoption
    add("--c64-cpu", choices=("py65", "fast"), help="default: fast, where it is compiled")
    add("--c64-roms", metavar="DIR", help="a folder of KERNAL, BASIC and character ROMs")
    add("--c64-model", choices=("pal", "ntsc"), default="pal", help="default: pal")
    add("--c64-no-strict", action="store_true", help="do as the hardware does with likely bugs")
    add("--c64-save-frames", action="store_true", help="make or renew assert_frame's pictures")
    add("--c64-cov", action="store_true", help="report which lines of 6502 source ran")
    add("--c64-cov-fail-under", type=float, metavar="PERCENT", help="fail below this coverage")
    add("--c64-cov-lcov", metavar="FILE", help="write the coverage as an LCOV file")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"c64({', '.join(_SETTINGS)}): how the c64 fixture is built")
    least, lcov = config.getoption("c64_cov_fail_under"), config.getoption("c64_cov_lcov")
    if least is not None and not 0 <= least <= 100:
        raise pytest.UsageError(f"--c64-cov-fail-under is a percentage, so it cannot be {least:g}")
    if lcov and lcov.lower().endswith(".py") and Path(lcov).exists():
        raise pytest.UsageError(
            f"--c64-cov-lcov would write over {lcov}; "
            f"name its own file first, as in --c64-cov-lcov lcov.info {lcov}"
        )
    if config.getoption("c64_cov") or least is not None or lcov:
        config.pluginmanager.register(CoverageReporter(config, least, lcov), _COVERAGE)


@pytest.fixture
def c64(request: pytest.FixtureRequest) -> C64UnderTest:
    """A freshly booted Commodore 64. If the test fails, the report shows its state."""
    try:
        refuse_clashes("asm", "roms", "emulator")
    except ImportError as clash:
        raise pytest.fail.Exception(f"the c64 fixture: {clash}", pytrace=False) from None
    from matchbox64.testing.machine import C64UnderTest

    config = request.config
    settings = {name: config.getoption(f"c64_{name}") for name in ("cpu", "roms", "model")}
    settings["strict"] = not config.getoption("c64_no_strict")
    settings["save_frames"] = config.getoption("c64_save_frames")
    settings["started_in"] = config.invocation_params.dir
    if settings["roms"]:
        settings["roms"] = config.invocation_params.dir / settings["roms"]
    for marker in reversed(list(request.node.iter_markers("c64"))):  # the nearest one wins
        if marker.args or not marker.kwargs.keys() <= {*_SETTINGS}:
            pytest.fail(f"the c64 marker takes only {'=, '.join(_SETTINGS)}=", pytrace=False)
        settings |= marker.kwargs
    covered = config.pluginmanager.has_plugin(_COVERAGE)
    test_file = Path(getattr(request, "path", None) or request.node.fspath)  # before pytest 7
    try:
        machine = C64UnderTest(folder=test_file.parent, coverage=covered, **settings)
    except InputError as error:
        raise pytest.fail.Exception(f"the c64 fixture: {error}", pytrace=False) from None
    setattr(request.node, _MACHINE, machine)
    return machine


@pytest.hookimpl(hookwrapper=True)  # `wrapper` needs pluggy 1.1
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, None]:
    machine: C64UnderTest | None = getattr(item, _MACHINE, None)
    if machine is not None and call.excinfo and not item.config.getoption("fulltrace"):
        from matchbox64.testing.failure import hide_library_frames

        hide_library_frames(call.excinfo.value)
    outcome = yield
    if machine is not None and outcome.excinfo is None:
        report: pytest.TestReport = outcome.get_result()
        if report.failed:
            error = call.excinfo.value if call.excinfo else None
            report.sections.append(("C64", machine._describe(error)))
        if report.when == "teardown":
            CoverageReporter.attach(report, machine._line_counts())
            report.user_properties += [(_FRAME_SAVED, path) for path in machine._frames_saved]
            report.user_properties += [(_FILE_KEPT, note) for note in machine._files_kept]
            delattr(item, _MACHINE)  # items live as long as the session; machines need not


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """The names come in the reports, since those are all that pytest-xdist's workers send."""
    for reports in terminalreporter.stats.values():
        for report in reports:
            for name, text in getattr(report, "user_properties", ()):
                if name == _FRAME_SAVED:
                    terminalreporter.line(f"saved the frame {text}; check that it looks right")
                elif name == _FILE_KEPT:
                    terminalreporter.line(text, yellow=True)
