"""The play so far, as a script or as a test."""

import re
import shlex
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from textwrap import indent

from emulator import C64, EmulationError
from emulator.c64 import copy_of
from emulator.playtest.moves import as_script
from matchbox64.lab.run.session import Session
from matchbox64.views.text import printable
from matchbox64_common.errors import InputError

_INDENT = " " * 4


def script_file(session: Session, machine: Mapping[str, str]) -> tuple[str, bytes]:
    build, name = session.build, f"{_stem(session)}-play.txt"
    options = [word for key, value in machine.items() for word in (f"--{key}", value)]
    options += ["--no-strict"] * (not build.strict)
    command = shlex.join(["matchbox64", "run", *build.recipe.words, *options, "--script", name])
    return name, f"# {printable(command).replace(chr(10), ' ')}\n{_steps(session)}\n".encode()


def pytest_file(session: Session, machine: Mapping[str, str]) -> tuple[str, bytes]:
    build, stem, playback = session.build, _stem(session), session.playback
    settings = {**machine, **({} if build.strict else {"strict": False})}
    marker = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    body = [*build.recipe.lines, "c64.do(PLAY)"]
    if playback.fault:
        body[-1] += "  # which fails until the fault is mended"
    else:
        body += _assertions(playback.c64)
    used = "\n".join([*body, "pytest" * bool(marker)])
    imports = {
        "zlib.crc32(": "import zlib",
        "\npytest": "import pytest",
        "assemble_file(": "from matchbox64 import assemble_file",
    }
    parts = [
        f'"""Play that was recorded in the lab, up to frame {playback.frame:,}."""',
        *(line for sign, line in imports.items() if sign in used),
        f'PLAY = """\n{_steps(session)}\n"""\n',
        f"@pytest.mark.c64({marker})\n" * bool(marker)
        + f"def test_{stem}_plays_as_it_did(c64):\n"
        + indent("\n".join(body), _INDENT),
    ]
    return f"test_{stem}_play.py", ("\n\n".join(parts) + "\n").encode()


def _assertions(c64: C64) -> Iterator[str]:
    if not c64.screen.bitmap:
        yield "assert [line.rstrip() for line in c64.screen.lines] == ["
        yield from (f"{_INDENT}{line.rstrip()!r}," for line in c64.screen.lines)
        yield "]"
    with suppress(EmulationError, InputError):  # there may be no next frame
        checksum = zlib.crc32(copy_of(c64).frame().tobytes())
        yield '# To see what differs, use c64.assert_frame("end.png") and --c64-save-frames.'
        yield f"assert zlib.crc32(c64.frame().tobytes()) == {checksum:#010x}"


def _steps(session: Session) -> str:
    """A line for each wait, and what leads to it."""
    script = as_script(session.playback.moves, first=session.build.opening).replace("\n", "; ")
    return re.sub(r"(wait \d+|poke [^;]+); ", "\\1\n", script)


def _stem(session: Session) -> str:
    stem = PurePosixPath(session.build.recipe.name).stem.lower()
    return "_".join(re.findall("[a-z0-9]+", stem))[:40] or "program"
