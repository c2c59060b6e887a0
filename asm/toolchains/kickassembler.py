"""Giving a program what KickAssembler's `-debugdump` says of it.

The dump has no scopes, no virtual blocks and no macro calls, and it puts the code of a `.pseudopc`
where that is stored. The .sym file and the sources make up for all but the calls.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from asm.names import Names
from asm.opcodes import OPCODES
from asm.program import ADDRESS_SPACE, Kind, Program, SourceLine
from asm.sources import Sources, base_name
from asm.toolchains import layout
from asm.toolchains.kick_dump import Dump, Label, Row, Word
from asm.toolchains.kick_sources import SourceFile
from asm.toolchains.layout import Statement

NAME = "KickAssembler's debug file"

_SOURCE = re.compile(r"^[ \t]*[0-9]+,(.+)", re.M)
_PADDING = "FillMinMax"  # the block that fills a segment up
_SEGMENT_OUT = re.compile(r'\.segmentout\s*\[\s*segments\s*=\s*"([^"]*)"')
_MNEMONIC_WIDTH = 3
_MISFITS_ALLOWED = 0.05  # with no source, `.by` and its kin look like instructions


def recognises(text: str) -> bool:
    return text.lstrip().startswith("<C64debugger")


def label_files(text: str, path: Path) -> list[Path]:
    """The dump is named after the output, and the .sym file after the first source."""
    names = [path.name, *map(base_name, _SOURCE.findall(text.partition("</Sources>")[0]))]
    return [path.parent / f"{Path(name).stem}.sym" for name in dict.fromkeys(names)]


def names_in(text: str, path: Path, scoped: Mapping[str, int]) -> Names:
    return layout.names_from([each for each, *_ in Dump(text).labels], scoped)


def described(program: Program, text: str, path: Path, scoped: Mapping[str, int]) -> Program | None:
    dump, sources = Dump(text), Sources(path)
    rows = _rows_of(program, dump, sources)
    if not layout.account_for(program, (row.addresses for row in rows)):
        return None
    rows = list(_with_inner_segments(rows, dump, sources))
    elsewhere = dump.segments.keys() - {row.segment for row in rows}
    labels = [
        each._replace(definition=each.definition._replace(is_label=False))
        if each.segment in elsewhere
        else each
        for each in dump.labels
    ]
    names = layout.names_from([each.definition for each in labels], scoped)
    files = _source_files(rows, labels, sources)
    statements = [*_stored(program, rows, _shifts(rows, files), sources)]
    starts = {at for each in statements for at in (each.address, each.stored)}
    for file in files.values():
        for word, room in file.rooms(names.symbols):
            if room.start not in starts:
                source = _source_line(word, len(room), "reserved", sources)
                statements.append(Statement(room.start, room.start, source))
    return layout.laid_out(program, statements, names)


def _stored(
    program: Program, rows: list[Row], shifts: dict[int, int], sources: Sources
) -> Iterator[Statement]:
    for row in rows:
        file, start, word = row.word.file, row.addresses.start, _spelt(row.word, sources)
        if sources.lines(file) and not re.fullmatch(r"\.?\w+", word.rjust(row.word.width)):
            sources.warn_of_change(sources.path(file))
        kind: Kind = "code" if _is_instruction(row, sources) and _fits(row, program) else "data"
        if word != ".align" and row.block != _PADDING:
            source = _source_line(row.word, len(row.addresses), kind, sources)
            yield Statement(start + shifts.get(start, row.shift), start, source, row.block)


def _source_line(word: Word, size: int, kind: Kind, sources: Sources) -> SourceLine:
    text = sources.text(word.file, word.line)
    return SourceLine(sources.path(word.file), word.line, text, size, kind)


def _spelt(word: Word, sources: Sources) -> str:
    return sources.text(word.file, word.line)[word.column - 1 : word.column - 1 + word.width]


def _is_instruction(row: Row, sources: Sources) -> bool:
    return row.word.width == _MNEMONIC_WIDTH and not _spelt(row.word, sources).startswith(".")


def _fits(row: Row, program: Program) -> bool:
    return OPCODES[program.data[row.addresses.start - program.origin]].size == len(row.addresses)


def _rows_of(program: Program, dump: Dump, sources: Sources) -> list[Row]:
    """One dump serves all of a build's files, so each segment has to be seen in this one."""
    fitting = []
    for rows in filter(
        None, ([row for row in each if row.addresses] for each in dump.segments.values())
    ):
        if all(
            program.origin <= x.addresses.start and x.addresses.stop <= program.end for x in rows
        ):
            fits = [_fits(row, program) for row in rows if _is_instruction(row, sources)]
            if fits.count(False) <= _MISFITS_ALLOWED * len(fits):
                fitting.append((len(fits), rows))
    taken, found = bytearray(ADDRESS_SPACE), []
    for _, rows in sorted(fitting, key=lambda each: -each[0]):
        if all(taken.find(1, row.addresses.start, row.addresses.stop) < 0 for row in rows):
            for row in rows:
                taken[row.addresses.start : row.addresses.stop] = b"\1" * len(row.addresses)
            found += rows
    return sorted(found, key=lambda row: row.addresses.start)


def _with_inner_segments(rows: list[Row], dump: Dump, sources: Sources) -> Iterator[Row]:
    """A `.segmentout` holds the bytes of other segments, which run where those were assembled."""
    for row in rows:
        file, line, column, _ = row.word
        match = _SEGMENT_OUT.match(sources.text(file, line), column - 1)
        names = dict.fromkeys(map(str.strip, match[1].split(","))) if match else {}
        inner = [each for name in names for each in dump.segments.get(name, ()) if each.addresses]
        inner.sort(key=lambda each: each.addresses.start)
        first = inner[0].addresses.start if inner else 0
        if inner and max(each.addresses.stop for each in inner) - first == len(row.addresses):
            shift = first - row.addresses.start
            for each in inner:
                stored = range(each.addresses.start - shift, each.addresses.stop - shift)
                yield each._replace(addresses=stored, shift=shift)
        else:
            yield row


def _source_files(rows: list[Row], labels: list[Label], sources: Sources) -> dict[str, SourceFile]:
    written: dict[str, list[tuple[Word, int]]] = {row.word.file: [] for row in rows}
    for (_, address, is_label), word, _ in labels:
        if word and is_label:
            written.setdefault(word.file, []).append((word, address))
    return {name: SourceFile(sources.lines(name), own) for name, own in written.items()}


def _shifts(rows: list[Row], files: dict[str, SourceFile]) -> dict[int, int]:
    """How far from where it is stored each statement in a `.pseudopc` runs."""
    by_file: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_file[row.word.file].append(row)
    starts, shifts = [row.addresses.start for row in rows], {}
    for name, own in by_file.items():
        for stored, shift in files[name].moved(own):
            inside = starts[bisect_left(starts, stored.start) : bisect_left(starts, stored.stop)]
            shifts.update(dict.fromkeys(inside, shift))
    return shifts
