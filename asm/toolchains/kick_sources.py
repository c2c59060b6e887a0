"""What only a KickAssembler source shows: where a `.pseudopc` runs, and a virtual block's sizes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from asm.names import whole_number
from asm.toolchains.kick_dump import Row, Word
from asm.toolchains.layout import amount

_NOISE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"[^"\n]*"|\'.\'', re.S)
_BRACES = re.compile(r"\.pseudopc\b([^{}]{0,200})\{|[{}]")
_NOTHING = re.compile(r"[\s{]*")
_WIDTHS = {"byte": 1, "by": 1, "word": 2, "wo": 2, "dword": 4, "dw": 4}
_FILLS = {"fill": 1, "fillword": 2, "lohifill": 2}
_DATA = re.compile(rf"\.({'|'.join(_WIDTHS | _FILLS)})\b([^\n;{{}}]*)[\s;]*")


class SourceFile:
    """`labels` are those written in it, each with its address."""

    def __init__(self, lines: list[str], labels: Iterable[tuple[Word, int]]) -> None:
        self._text = _NOISE.sub(lambda noise: " " * len(noise[0]), "\n".join(lines))
        self._offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        self._labels = list(labels)

    def moved(self, rows: list[Row]) -> Iterator[tuple[range, int]]:
        """A statement just after a label, or after the directive's own number, shows the shift."""
        stored = {self._offset(row.word): row.addresses for row in rows}
        anchors = {self._offset(word) + word.width: value for word, value in self._labels}
        opened: list[re.Match[str]] = []
        for brace in _BRACES.finditer(self._text):
            if brace[0] != "}":
                opened.append(brace)
            elif opened and (head := opened.pop())[1]:
                inside = range(head.end(), brace.start())
                known = {at: value for at, value in anchors.items() if at in inside}
                if (number := whole_number(head[1].strip())) is not None:
                    known[head.end()] = number
                own = [addresses for at, addresses in stored.items() if at in inside]
                for at, value in known.items():
                    if next_one := stored.get(self._next_word(at)):
                        span = range(min(x.start for x in own), max(x.stop for x in own))
                        yield span, value - next_one.start
                        break

    def rooms(self, symbols: Mapping[str, int]) -> Iterator[tuple[Word, range]]:
        """The data after each label: up to a label that comes next, or as far as it is plain."""
        addresses: defaultdict[int, list[int]] = defaultdict(list)
        for word, address in self._labels:
            addresses[self._offset(word)].append(address)
        for word, address in self._labels:
            at, size = self._next_word(self._offset(word) + word.width), 0
            while data := _DATA.match(self._text, at):
                at, size = data.end(), size + _size(data[1], data[2], symbols)
            if size and len(following := addresses.get(at, [])) == 1:
                size = following[0] - address
            if size > 0:
                yield word, range(address, address + size)

    def _offset(self, word: Word) -> int:
        return self._offsets[max(0, min(word.line, len(self._offsets)) - 1)] + word.column - 1

    def _next_word(self, offset: int) -> int:
        blank = _NOTHING.match(self._text, offset)
        return blank.end() if blank else offset


def _size(directive: str, operands: str, symbols: Mapping[str, int]) -> int:
    """The dump has no `.const`, so a count may be unknown, and is then the least that it can be."""
    if directive in _WIDTHS:
        return _WIDTHS[directive] * (1 + operands.count(","))
    number = amount(operands.partition(",")[0], symbols)
    return _FILLS[directive] * (1 if number is None else number)
