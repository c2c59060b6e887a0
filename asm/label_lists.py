"""Reading the plain lists of labels of ACME, ld65, 64tass, KickAssembler and VICE."""

import re

from asm.ld65.link import STACK_POINTER_NAMES, is_compilers_label
from asm.monitor_files import Monitor
from asm.names import LabelError, Names, names_of, whole_number

MAX_NAMESPACE_LENGTH = 200

_ASSIGNMENT = re.compile(
    r"(?:\.(?:label|const|var)\s+|!addr(?:ess)?\s*)?(?P<name>[^\s=:+;]++)(?:\+[123])?"
    r"\s*:?=\s*+(?P<value>(?!\$(?![0-9A-Fa-f]+\b)).+)"  # any value but a broken hex number
)
_NAMESPACE = re.compile(r"\.(?:file)?namespace\s+(?P<name>[^\s{]+)\s*\{")
_PLACE = re.compile(r"(?:[A-Za-z]:)?[^:=;]*+:[0-9]+:[0-9]+: ")  # as in 64tass's --dump-labels
_COMMENT = re.compile(r"$|;|//|#")


def names_in_list(text: str, filename: str) -> Names:
    """Only whole numbers are kept."""
    values = _values(text, filename)
    is_c = "_main" in values and not values.keys().isdisjoint(STACK_POINTER_NAMES)
    return names_of(values, {name for name in values if not (is_c and is_compilers_label(name))})


def _values(text: str, filename: str) -> dict[str, dict[int, None]]:
    values: dict[str, dict[int, None]] = {}
    prefixes, monitor = [""], Monitor(values)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        place = _PLACE.match(line)
        if _COMMENT.match(line) or (not place and monitor.takes(line)):
            continue
        if match := _NAMESPACE.fullmatch(line):
            prefixes.append(f"{prefixes[-1]}{match['name']}.")
        elif line == "}" and len(prefixes) > 1:
            prefixes.pop()
        elif match := _ASSIGNMENT.fullmatch(line, place.end() if place else 0):
            name, value = prefixes[-1] + match["name"], whole_number(match["value"])
            if value is not None:
                values.setdefault(name, {})[value] = None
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
    return values
