"""Things from outside the project. Without one a test skips, which CI allows only for data."""

import os
import shutil
import sys
from pathlib import Path

import pytest

NO_DATA = "set MATCHBOX64_TEST_DATA to the folder that holds"

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs the signals or devices of Unix")


def program(name):
    """The path of an installed program. Debian keeps chess engines outside root's PATH."""
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    if found is None:
        pytest.skip(f"{name} is not installed")
    return found


def data_file(name):
    __tracebackhide__ = True  # so that the skip names the test
    folder = os.environ.get("MATCHBOX64_TEST_DATA")
    if not folder or not (Path(folder) / name).exists():
        pytest.skip(f"{NO_DATA} {name}")
    return Path(folder) / name


def open_roms():
    folder = Path("/usr/share/open-roms/C64")
    if not folder.is_dir():
        pytest.skip("Debian's open-roms is not installed")
    return folder
