"""The records in KickAssembler's `-debugdump`: each statement's bytes, and its first word."""

import html
import re
from collections import defaultdict
from typing import NamedTuple

from asm.toolchains.layout import Definition

_TAG = re.compile(r'<(/?\w+)(?: name="([^"]*)")?')
_OWN_MACROS = "KickAss.jar:"
_UNNAMED = ("", "Unnamed", "Default", "Basic End")


class Word(NamedTuple):
    file: str
    line: int
    column: int
    width: int


class Row(NamedTuple):
    """It runs `shift` bytes after the `addresses` where it is stored."""

    addresses: range
    word: Word
    block: str
    segment: str
    shift: int = 0


class Label(NamedTuple):
    definition: Definition
    word: Word | None
    segment: str


class Dump:
    def __init__(self, text: str) -> None:
        self.segments: defaultdict[str, list[Row]] = defaultdict(list)
        self.labels: list[Label] = []
        self._files: dict[str, str] = {}
        section = segment = block = ""
        if "</C64debugger>" not in text:
            raise ValueError("it is cut short")
        for line in filter(None, map(str.strip, text.split("\n"))):
            if tag := _TAG.match(line):
                section, name = tag[1], html.unescape(tag[2] or "").strip()
                segment = name if section == "Segment" else segment
                block = next((each for each in (name, segment) if each not in _UNNAMED), "")
            elif section == "Sources":
                index, _, name = line.partition(",")
                self._files[index] = html.unescape(name)
            elif section in ("Segment", "Block"):
                start, end, *place = line.split(",")
                addresses = range(_address(start), _address(end) + 1)
                self.segments[segment].append(Row(addresses, self._word(place), block, segment))
            elif section == "Labels":
                self._add_label(*line.split(","))

    def _word(self, place: list[str]) -> Word:
        file, line, column, _, last = place
        if file not in self._files:
            raise ValueError(f"it refers to a missing source, {file}")
        return Word(self._files[file], int(line), int(column), int(last) - int(column) + 1)

    def _add_label(self, segment: str, address: str = "", name: str = "", *place: str) -> None:
        """A label's word has its colon, which tells it from the constant of a `.label`."""
        word = self._word(list(place)) if place else None
        is_label = word is None or word.width == len(name) + 1
        if not (word and word.file.startswith(_OWN_MACROS)):
            definition = Definition(name, _address(address), is_label)
            self.labels.append(Label(definition, word, html.unescape(segment).strip()))


def _address(text: str) -> int:
    return int(text.replace("$", ""), 16)
