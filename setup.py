"""Compile the hot modules with Cython. Without a C compiler they are installed as plain Python.

Numba would add hundreds of megabytes and most of a second at start-up, and mypyc is too slow for
the CPU.
"""

import ast
import gc
import io
import os
import re
import runpy
import sys
import threading
from contextlib import redirect_stderr
from itertools import filterfalse
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGES = ("emulator", "learner")
NEVER_HOT = ("__init__", "save", "load")
BOARD, GENERATED = Path("emulator/board"), Path("build/joined")
JOINED = "emulator.board.joined"
TRANSLATING = threading.Lock()  # Cython does one module at a time, while others are being compiled


def hot_files(folder: Path) -> list[Path]:
    """A module asks to be compiled by opening with a `# cython:` directive."""
    paths = sorted(folder.rglob("*.py"))
    return [path for path in paths if path.read_bytes().startswith(b"# cython:")]


def hot_modules() -> list[Extension]:
    """The board's are joined into one. The largest come first, so that no core is left waiting."""
    paths = [path for package in PACKAGES for path in hot_files(Path(package))]
    sources = {JOINED: BOARD / "__init__.py"} | {
        ".".join(path.with_suffix("").parts): path
        for path in sorted(paths, key=lambda path: -path.stat().st_size)
        if not path.is_relative_to(BOARD)
    }
    return [Extension(name, [path.as_posix()], optional=True) for name, path in sources.items()]


class BuildAllOrNothing(build_ext):  # type: ignore[misc]
    """Python prefers an extension to its source, so a stale one would silently run old code."""

    def run(self) -> None:
        for package in PACKAGES:
            for pattern in ("*.so", "*.pyd"):
                for stale in Path(package).rglob(pattern):
                    stale.unlink()
        joined = GENERATED / BOARD / "joined.py"
        runpy.run_path("compiling/joining.py")["join"](hot_files(BOARD), joined)
        self.extensions[0].sources = [joined.as_posix()]
        gc.disable()  # collecting would take a quarter of Cython's time
        self.parallel = os.cpu_count()
        super().run()

    def build_extensions(self) -> None:
        super().build_extensions()
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            # Compiled modules call one another at C level, so some cannot run without the rest.
            for path in built:
                path.unlink(missing_ok=True)

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            # Looking for warnings in generated C would take a third of the time.
            extension.extra_compile_args = ["-g0", "-Wno-all"]
        try:
            with TRANSLATING:
                place = f"{self.extensions.index(extension) + 1} of {len(self.extensions)}"
                sys.stdout.write(f"Compiling {extension.name} ({place})\n")
                sys.stdout.flush()
                extension.sources = [cooled(Path(translated(extension).sources[0]))]
            super().build_extension(extension)
        except Exception:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            raise


def translated(module: Extension) -> Extension:
    """The module as C."""
    messages = io.StringIO()
    directives = {"language_level": 3, "warn.undeclared": True}
    try:
        with redirect_stderr(messages):
            return cythonize(
                [module],
                build_dir="build/cython",
                include_path=[".", str(GENERATED)],
                compiler_directives=directives,
                quiet=True,
            )[0]
    finally:
        sys.stderr.writelines(filterfalse(is_noise, messages.getvalue().splitlines(keepends=True)))


def cooled(translation: Path) -> str:
    """The path of a copy that compiles sooner."""
    copy = translation.with_suffix(".cooled.c")
    cool = runpy.run_path("compiling/cooling.py")["cooled"]
    copy.write_text(cool(translation.read_text("utf-8")), "utf-8")
    return copy.as_posix()


def is_noise(message: str) -> bool:
    """An undeclared local halves a hot loop's speed. Cython also warns of every other new name."""
    warning = re.match(r"warning: (.+\.py):(\d+):\d+: implicit declaration of", message)
    if warning is None:
        return False
    nodes = ast.walk(ast.parse(Path(warning[1]).read_bytes()))
    around = [node for node in nodes if holds_line(node, int(warning[2]))]
    functions = [node.name for node in around if isinstance(node, ast.FunctionDef)]
    in_comprehension = any(isinstance(node, ast.ListComp | ast.GeneratorExp) for node in around)
    if not functions or functions[0] in NEVER_HOT or in_comprehension:
        return True
    return f" {functions[0]}(" not in Path(warning[1]).with_suffix(".pxd").read_text("utf-8")


def holds_line(node: ast.AST, line: int) -> bool:
    return getattr(node, "lineno", line + 1) <= line <= getattr(node, "end_lineno", 0)


# The Makefile installs with this set, while it compiles alongside.
modules = [] if os.environ.get("MATCHBOX64_UNCOMPILED") else hot_modules()
setup(ext_modules=modules, cmdclass={"build_ext": BuildAllOrNothing})
