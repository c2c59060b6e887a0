"""Reading the label files of ACME, ld65, 64tass, KickAssembler and VICE."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from asm.ld65 import reading as ld65
from asm.ld65.link import STACK_POINTER_NAMES, is_compilers_label
from asm.names import (
    LabelError,
    Names,
    SharedLabelWarning,
    addresses_among,
    read_label_text,
    signed,
)
from asm.program import Program
from matchbox64_common.files import PathLike

MAX_NAMESPACE_LENGTH = 200

_VICE = re.compile(
    r"(?:al|add_label)\s+(?:C:)?\$?(?P<value>[0-9a-f]{1,16})\s+\.?(?P<name>\S+)", re.IGNORECASE
)
_ASSIGNMENT = re.compile(
    r"(?:\.(?:label|const|var)\s+|!addr(?:ess)?\s*)?(?P<name>[^\s=:+;]++)(?:\+[123])?"
    r"\s*:?=\s*+(?P<value>(?!\$(?![0-9A-Fa-f]+\b)).+)"  # any value but a broken hex number
)
_NUMBER = re.compile(
    r"(?P<minus>-?)(?:(?:\$|0x)(?P<hex>[0-9a-f]{1,16})|%(?P<binary>[01]{1,64})"
    r"|(?P<decimal>[0-9]{1,20}))\s*(?:\{\s*)?(?:(?:;|//).*)?",
    re.IGNORECASE,
)
_NAMESPACE = re.compile(r"\.(?:file)?namespace\s+(?P<name>[^\s{]+)\s*\{")
_NAMESAKES_SHOWN = 5
# Comments, and the monitor commands that share a file with labels.
_IGNORED = re.compile(r"$|;|//|#|(?:break|bk|watch|w|trace|tr)\s+[^=\s]", re.IGNORECASE)


def read_labels(path: PathLike) -> dict[str, int]:
    text = read_label_text(path)
    names = ld65.names_in(text, Path(path)) if ld65.is_ld65_file(text) else _names(text, str(path))
    if shared := list(names.namesakes)[:_NAMESAKES_SHOWN]:
        warnings.warn(
            f"{path} has labels that several scopes share, such as {', '.join(shared)}; each "
            f"means the first, so use a full name, such as {names.namesakes[shared[0]][-1]}",
            SharedLabelWarning,
            stacklevel=3,
        )
    return names.symbols


def with_labels(program: Program, path: PathLike | None) -> Program:
    """The program with the names in a label file, and all else that ld65's files say of it."""
    if path is None:
        return program
    text = read_label_text(path)
    if ld65.is_ld65_file(text):
        return ld65.described(program, text, Path(path))
    if not text.strip() and Path(path).suffix.lower() in (".dbg", ".map"):
        warnings.warn(f"{path} is empty, so it gives no names; link again", stacklevel=2)
    return _names(text, str(path)).given_to(program)


def _names(text: str, filename: str) -> Names:
    """Only whole numbers are kept, and of two alike the first counts."""
    values: dict[str, dict[int, None]] = {}
    for name, value in _definitions(text, filename):
        values.setdefault(name, {})[value] = None
    symbols = {name: next(iter(each)) for name, each in values.items()}
    labels = addresses_among(symbols)
    if "_main" in symbols and not symbols.keys().isdisjoint(STACK_POINTER_NAMES):
        labels = {name: at for name, at in labels.items() if not is_compilers_label(name)}
    names = Names(symbols, labels, {})
    _tell_apart(names, {name: list(values[name]) for name in labels if len(values[name]) > 1})
    return names


def _tell_apart(names: Names, shared: dict[str, list[int]]) -> None:
    """The file has lost the scopes, so the nearest label before a namesake stands for one."""
    for name in shared:
        del names.labels[name]
    before = {at: name for name, at in names.labels.items() if not name.startswith("@")}
    starts = sorted(before)
    for name, addresses in shared.items():
        meanings = {}
        for address in addresses:
            nearest = bisect_right(starts, address) - 1
            full = f"{before[starts[nearest]]}::{name}" if nearest >= 0 else ""
            if not full or full in meanings or full in names.symbols:
                full = f"at_{address:04x}::{name}"
            meanings[full] = address
        names.symbols.update(meanings)
        names.namesakes[name] = tuple(meanings)
    # Of several labels at one address the last is shown.
    inner = {full: names.symbols[full] for each in names.namesakes.values() for full in each}
    ordered = addresses_among(inner) | names.labels
    names.labels.clear()
    names.labels.update(ordered)


def _definitions(text: str, filename: str) -> Iterator[tuple[str, int]]:
    prefixes = [""]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if match := _VICE.fullmatch(line):
            yield match["name"], signed(int(match["value"], 16))
        elif match := _NAMESPACE.fullmatch(line):
            prefixes.append(f"{prefixes[-1]}{match['name']}.")
        elif line == "}" and len(prefixes) > 1:
            prefixes.pop()
        elif _IGNORED.match(line):
            continue
        elif match := _ASSIGNMENT.fullmatch(line):
            name, value = prefixes[-1] + match["name"], _whole_number(match["value"])
            if value is not None:
                yield name, value
            if line.endswith("{"):  # KickAssembler's label with a scope of its own
                prefixes.append(f"{name}.")
        else:
            raise LabelError(
                f"{filename}:{number}: {line[:40]!r} is not a label; "
                "lines look like 'start = $c000' or 'al C:c000 .start'"
            )
        if len(prefixes[-1]) > MAX_NAMESPACE_LENGTH:
            raise LabelError(
                f"{filename}:{number}: the namespace is past the limit of "
                f"{MAX_NAMESPACE_LENGTH} characters"
            )


def _whole_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(text)
    if match is None:
        return None
    if match["hex"]:
        value = signed(int(match["hex"], 16))
    else:
        value = int(match["binary"], 2) if match["binary"] else int(match["decimal"])
    return -value if match["minus"] else value
