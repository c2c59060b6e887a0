"""Finding the source line of each statement in 64tass's listing, which has only its text.

Its own `--line-numbers` are optional, and in 1.58 leave out the main file.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from posixpath import dirname, join, normpath
from typing import NamedTuple

from asm.opcodes import OPCODES
from asm.program import SourceLine
from asm.sources import Sources

MNEMONICS = {opcode.mnemonic for opcode in OPCODES}

_DIRECTIVE = re.compile(r"(?:([\w+-]+):?)? ?([.#]\w+)")
_INCLUDE = re.compile(r'\.b?include "([^"]+)"', re.I)
_SECTION = re.compile(r"\.section (\w+)", re.I)
_INSTANCE = re.compile(r"\.d(?:struct|union) ([\w.]+)")
_PARAMETER = re.compile(r"\\(?:\{\w+\}|\w+|@)|@[1-9]")
_MACROS = (".macro", ".segment", ".function")
_MACRO_ENDS = (".endm", ".endmacro", ".endsegment", ".endf", ".endfunction")
_STRUCTURES = (".struct", ".union")
_STRUCTURE_ENDS = (".ends", ".endstruct", ".endu", ".endunion")
_SECTION_ENDS = (".send", ".endsection")
_LOOPS = (".for", ".bfor", ".rept", ".brept", ".while", ".bwhile")
_LOOP_ENDS = (".next", ".endfor", ".endrept", ".endwhile")
_DEEPEST_MACRO, _MOST_FILES, _MOST_STEPS, _PATTERNS_TRIED = 8, 1000, 500_000, 32


class Found(NamedTuple):
    """The definition of a structure is listed as if it lay at address 0, and `is_template`."""

    source: SourceLine
    section: str = ""
    is_template: bool = False


class _Line(NamedTuple):
    """`text` has single spaces."""

    file: str
    number: int
    text: str
    section: str = ""
    in_structure: bool = False

    @property
    def directive(self) -> str:
        match = _DIRECTIVE.match(self.text)
        return match[2].lower() if match else ""

    @property
    def label(self) -> str:
        return re.split(r"[ :.]", self.text)[0].lower()


class _Route:
    """The lines of a file, with those of each macro where it is called, and a place among them."""

    def __init__(self, steps: Iterable[tuple[_Line, _Line | None]]) -> None:
        self.steps, self._next = list(steps), 0
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._patterns: list[int] = []
        self._loop_of: list[int | None] = []  # the start of the innermost loop at each step
        self._ends: dict[int, int] = {}
        loops: list[int] = []
        for place, (line, call) in enumerate(self.steps):
            is_pattern = call and _PARAMETER.search(line.text)
            (self._patterns if is_pattern else self._places[line.text]).append(place)
            self._loop_of.append(loops[-1] if loops else None)
            if line.directive in _LOOPS:
                loops.append(place)
            elif line.directive in _LOOP_ENDS and loops:
                self._ends[loops.pop()] = place

    def follow(self, text: str) -> int | None:
        """The next step with this text: later in a loop, in its next round, or after it."""
        loop = self._loop_of[self._next - 1] if self._next else None
        stretches: list[tuple[int, int]] = []
        while loop is not None and len(stretches) < 2 * _DEEPEST_MACRO:
            stretches += [(self._next, self._ends.get(loop, 0)), (loop, self._next)]
            loop = self._loop_of[loop]
        for start, stop in (*stretches, (self._next, len(self.steps)), (0, self._next)):
            if (place := self._first(text, start, stop)) < stop:
                self._next = place + 1
                return place
        return None

    def _first(self, text: str, start: int, stop: int) -> int:
        places = self._places.get(text, [])
        index = bisect_left(places, start)
        exact = min(places[index], stop) if index < len(places) else stop
        index = bisect_left(self._patterns, start)
        earlier = (at for at in self._patterns[index : index + _PATTERNS_TRIED] if at < exact)
        return next((at for at in earlier if _could_give(self.steps[at][0].text, text)), exact)


def _could_give(pattern: str, text: str) -> bool:
    first, *middle, last = _PARAMETER.split(pattern)
    if not (text.startswith(first) and text[len(first) :].endswith(last)):
        return False
    return all(piece in text for piece in middle)


class LineFinder:
    """Follows the listing through the sources, in order."""

    def __init__(self, sources: Sources, files: Iterable[str]) -> None:
        self._sources, self._steps_left = sources, _MOST_STEPS
        self._macros: dict[str, list[_Line]] = {}
        self._outside_macros: dict[str, list[_Line]] = {}
        self._routes: dict[str, _Route] = {}
        waiting = list(dict.fromkeys(files))
        while waiting and len(self._outside_macros) < _MOST_FILES:
            if (file := waiting.pop()) not in self._outside_macros:
                waiting += self._read(file)

    def find(self, file: str, text: str) -> Found | None:
        if file not in self._routes:
            steps = self._expanded(self._outside_macros.get(file, []), None, 0)
            self._routes[file] = _Route(islice(steps, self._steps_left))
            self._steps_left -= len(self._routes[file].steps)
        route, sources = self._routes[file], self._sources
        place = route.follow(" ".join(text.split())) if text else None
        if place is None:
            return None
        line, call = route.steps[place]
        called_from = call and (sources.path(call.file), call.number)
        written = sources.text(line.file, line.number)
        source = SourceLine(sources.path(line.file), line.number, written, 0, "data", called_from)
        return Found(source, (call or line).section, line.in_structure and not call)

    def _read(self, file: str) -> list[str]:
        """Gives the files that it includes, since one of macros alone is not in the listing."""
        bodies, included = [self._outside_macros.setdefault(file, [])], []
        for line in self._lines_of(file):
            if line.directive in _MACROS:
                bodies.append([])
                self._macros[line.label] = bodies[-1]
            elif line.directive in _MACRO_ENDS and len(bodies) > 1:
                bodies.pop()
            elif line.text and not line.text.startswith(";"):
                bodies[-1].append(line)
                names = (name.replace("\\", "/") for name in _INCLUDE.findall(line.text))
                included += [normpath(join(dirname(file), name)) for name in names]
        return included

    def _lines_of(self, file: str) -> Iterator[_Line]:
        """A structure with a name is also kept as a macro, for `.dstruct` repeats its lines."""
        sections = [""]
        structure: list[_Line] = []
        depth = 0
        for number, text in enumerate(self._sources.lines(file), 1):
            line = _Line(file, number, " ".join(text.split()), sections[-1], depth > 0)
            if line.directive == ".section":
                sections.append("".join(_SECTION.findall(line.text)[:1]))
            elif line.directive in _SECTION_ENDS and sections[1:]:
                sections.pop()
            elif line.directive in _STRUCTURES and (depth or line.label):
                if not depth:
                    structure = self._macros[line.label] = []
                depth += 1
            elif line.directive in _STRUCTURE_ENDS and depth:
                depth -= 1
            elif depth and line.text:
                structure.append(line)
            yield line

    def _expanded(
        self, lines: list[_Line], call: _Line | None, depth: int
    ) -> Iterator[tuple[_Line, _Line | None]]:
        for line in lines:
            yield line, call
            first, *rest = line.text.lower().split(" ", 2)[:2]
            words = [first, *(each for each in rest if each[0] in ".#" or first not in MNEMONICS)]
            words = _INSTANCE.findall(line.text.lower()) or (
                [] if line.directive in _STRUCTURES else words
            )
            names = (word.lstrip("#").rpartition(".")[2] for word in words)
            body = next((self._macros[name] for name in names if name in self._macros), [])
            if depth < _DEEPEST_MACRO:
                yield from self._expanded(body, call or line, depth + 1)
