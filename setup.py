"""Compile the hot modules with Cython. Without a C compiler they are installed as plain Python."""

import ast
import io
import os
import re
import sys
from contextlib import redirect_stderr
from itertools import filterfalse
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGES = ("emulator", "learner")
NEVER_HOT = ("__init__", "save", "load")


def hot_modules() -> list[Extension]:
    """A module asks to be compiled by opening with a `# cython:` directive."""
    return [
        Extension(
            ".".join(path.with_suffix("").parts),
            [path.as_posix()],
            extra_compile_args=["-g0"],
            optional=True,
        )
        for package in PACKAGES
        for path in sorted(Path(package).rglob("*.py"))
        if path.read_bytes().startswith(b"# cython:")
    ]


class BuildAllOrNothing(build_ext):  # type: ignore[misc]
    """Python prefers an extension to its source, so a stale one would silently run old code."""

    def run(self) -> None:
        for package in PACKAGES:
            for pattern in ("*.so", "*.pyd"):
                for stale in Path(package).rglob(pattern):
                    stale.unlink()
        for extension, in_c in zip(self.extensions, translated(self.extensions), strict=True):
            extension.sources = in_c.sources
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
        try:
            super().build_extension(extension)
        except Exception:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            raise


def translated(modules: list[Extension]) -> list[Extension]:
    """The modules as C. This is slow, so it waits until there is something to compile."""
    messages = io.StringIO()
    directives = {"language_level": 3, "warn.undeclared": True}
    try:
        with redirect_stderr(messages):
            return list(
                cythonize(modules, build_dir="build/cython", compiler_directives=directives)
            )
    finally:
        sys.stderr.writelines(filterfalse(is_noise, messages.getvalue().splitlines(keepends=True)))


def is_noise(message: str) -> bool:
    """An undeclared local halves a hot loop's speed. Cython also warns of every other new name."""
    warning = re.match(r"warning: (.+\.py):(\d+):\d+: implicit declaration of", message)
    if warning is None:
        return False
    nodes = ast.walk(ast.parse(Path(warning[1]).read_bytes()))
    around = [node for node in nodes if holds_line(node, int(warning[2]))]
    functions = [node.name for node in around if isinstance(node, ast.FunctionDef)]
    in_comprehension = any(isinstance(node, ast.ListComp | ast.GeneratorExp) for node in around)
    return not functions or functions[0] in NEVER_HOT or in_comprehension


def holds_line(node: ast.AST, line: int) -> bool:
    return getattr(node, "lineno", line + 1) <= line <= getattr(node, "end_lineno", 0)


setup(ext_modules=hot_modules(), cmdclass={"build_ext": BuildAllOrNothing})
