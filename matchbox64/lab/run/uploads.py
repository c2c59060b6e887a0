"""Files that were dropped together, and which of them is the program."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from asm.assembler.passes import Options
from asm.sources import base_name
from emulator.media.kinds import Kind, kind_named
from emulator.media.opening import Opened, open_bytes
from matchbox64.lab import limits
from matchbox64.lab.actions import is_a
from matchbox64_common.errors import InputError

_INCLUDE = re.compile(rb'(?im)^[^;\n!]{0,80}!(?:source|src|binary|bin)[ \t]*"([^"\n]{1,200})"')
_SETS_ADDRESS = re.compile(rb"(?m)^[ \t]*\*[ \t]*=")
_NOT_PROGRAMS = (None, Kind.RAW, Kind.BRAIN)


@dataclass(frozen=True)
class Upload:
    """`files` are by their paths within what was dropped."""

    files: Mapping[str, bytes]
    chosen: str = ""

    @classmethod
    def unpacked(cls, body: bytes) -> "Upload":
        """A line of JSON gives each file's size by name, and their bytes follow in that order."""
        first, _, rest = body.partition(b"\n")
        try:
            listing = json.loads(first)
        except (ValueError, RecursionError):
            listing = None
        sizes = dict(listing) if _is_listing(listing) else {}
        if not sizes or sum(sizes.values()) != len(rest):
            raise InputError("an upload begins with the names and sizes of its files")
        if len(sizes) > limits.MAX_FILES:
            raise InputError(f"an upload may have at most {limits.MAX_FILES:,} files")
        files, start = {}, 0
        for name, size in sizes.items():
            files[name], start = rest[start : start + size], start + size
        return cls(files)

    @property
    def main(self) -> str:
        return self.chosen or self.programs[0]

    @cached_property
    def programs(self) -> list[str]:
        """Those that no source includes. The source that includes the most comes first."""
        if len(self.files) == 1:
            return list(self.files)
        kinds = {name: kind_named(name) for name in self.files}
        includes = {
            name: _INCLUDE.findall(self.files[name]) for name in kinds if kinds[name] is Kind.SOURCE
        }
        included = {
            base_name(each.decode(errors="replace")).lower()
            for names in includes.values()
            for each in names
        }

        def is_whole(name: str) -> bool:
            if name in includes and not (includes[name] or _SETS_ADDRESS.search(self.files[name])):
                return False  # notes, or a piece that nothing uses
            return kinds[name] not in _NOT_PROGRAMS and base_name(name).lower() not in included

        def rank(name: str) -> tuple[bool, int, str]:
            return name not in includes, -len(includes.get(name, ())), name

        if programs := sorted(filter(is_whole, kinds), key=rank):
            return programs
        raise InputError(f"none of those {len(kinds):,} files is a program or a whole source")

    def choosing(self, name: str) -> "Upload":
        if name not in self.files:
            raise InputError(f"{name} is not among the files that were dropped")
        return replace(self, chosen=name)

    def opened(self) -> Opened:
        assembly = Options(directory=None, files=self.files)
        return open_bytes(self.main, self.files[self.main], assembly=assembly)


def _is_listing(listing: object) -> bool:
    return isinstance(listing, list) and all(
        isinstance(each, list)
        and len(each) == 2
        and is_a(str, each[0])
        and is_a(int, each[1])
        and each[1] >= 0
        for each in listing
    )
