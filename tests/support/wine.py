"""Python for Windows under Wine, with this project compiled for it by MinGW and installed."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import needs

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 900  # seconds; only a hang waits that long
COMPILER = "x86_64-w64-mingw32-gcc"
VERSION = "{}.{}".format(*sys.version_info)

_LEFT_BEHIND = shutil.ignore_patterns(".*", "dist", "*.egg-info", "*.so", "*.o", "__pycache__")
# pip judges a dependency's markers by the computer that it runs on, and so would miss colorama.
_ALSO_NEEDED = ("colorama", "pip")
# Wine 8 lacks this library, from which extensions in Rust take their random numbers.
_BCRYPT_PRIMITIVES = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# A crash would wait in Wine's debugger for ever, and numpy needs Python's own C library.
_LIBRARIES = "winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d;ucrtbase=n,b"


def _run(*words, code=0, **options):
    finished = subprocess.run(
        list(map(str, words)),
        input="",
        capture_output=True,  # under Wine, Python cannot start with a file as a standard stream
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE,
        **options,
    )
    assert finished.returncode == code, finished.stdout + finished.stderr
    return finished.stdout


class Windows:
    """All of it lies in one folder, which several processes may use at once."""

    def __init__(self, folder):
        self.wine, self._compiler, self._micromamba = map(
            needs.program, ("wine", COMPILER, "micromamba")
        )
        self.folder, self.source, self._home = folder, folder / "source", folder / "python"
        self.python = self._home / "python.exe"
        inherited = {key: value for key, value in os.environ.items() if "PYTHON" not in key}
        inherited.pop("MATCHBOX64_NO_SKIPS", None)
        self.environment = inherited | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
            "WINEPATH": ";".join(f"Z:{self._home / each}" for each in ("Scripts", "Library/bin")),
        }

    def run(self, program, *words, **options):
        """The standard output of a Windows program."""
        return _run(self.wine, program, *words, env=self.environment, **options)

    def install(self):
        self._install_python()
        self._install_dependencies()
        wheel = self._build_wheel()
        with zipfile.ZipFile(wheel) as archive:  # for the tests that run in the source
            archive.extractall(self.source, [n for n in archive.namelist() if n.endswith(".pyd")])
        self.run("winecfg", "-v", "win10")
        install = ("install", "--isolated", "--no-index", "--no-deps", "--no-compile")
        self.run(self.python, "-m", "pip", *install, wheel)

    @contextmanager
    def switched_on(self):
        """Wine's services last as long as any program, and would hold the first one's pipes."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([self.wine, "cmd"], env=self.environment, **pipes) as shell:
            assert shell.stdout.read(1), "Wine did not start"
            yield self

    def _install_python(self):
        where = ("--prefix", self._home, "--platform", "win-64", "--channel", "conda-forge")
        _run(self._micromamba, "create", "--yes", *where, f"python={VERSION}")
        shutil.rmtree(self._home / "lib", ignore_errors=True)  # which Windows would take for Lib
        exports = self.folder / "bcryptprimitives.def"
        exports.write_text(_BCRYPT_PRIMITIVES)
        _run(self._compiler, "-shared", exports, "-o", self._home / f"{exports.stem}.dll")

    def _install_dependencies(self):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        wanted = (*project["dependencies"], *project["optional-dependencies"]["test"])
        site = self._home / "Lib" / "site-packages"
        where = ("--target", site, "--platform", "win_amd64", "--only-binary", ":all:")
        _run(sys.executable, "-m", "pip", "install", "--no-compile", *where, *wanted, *_ALSO_NEEDED)

    def _build_wheel(self):
        """By our own setup.py, from the C that an earlier build left, if that is up to date."""
        shutil.copytree(ROOT, self.source, ignore=_LEFT_BEHIND)
        library = self._home / f"python{VERSION.replace('.', '')}.dll"
        for_windows = {
            "CC": self._compiler,
            "CFLAGS": f"-O0 -DMS_WIN64 -I{self._home / 'include'}",
            "LDSHARED": f"{self._compiler} -shared {library}",
            "SETUPTOOLS_EXT_SUFFIX": ".pyd",
            "_PYTHON_HOST_PLATFORM": "win-amd64",
        }
        build = (sys.executable, "-m", "pip", "wheel", "-v", "--no-deps", "--no-build-isolation")
        _run(*build, ".", cwd=self.source, env=os.environ | for_windows)
        return next(self.source.glob("*.whl"))
