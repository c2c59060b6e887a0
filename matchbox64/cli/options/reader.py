"""The options of `export demux`, and the files that they ask for."""

import re
from pathlib import Path
from typing import Annotated

from emulator.media.kinds import SOURCE_SUFFIXES
from matchbox64.cli.options.common import option
from matchbox64.cli.options.destinations import opening_of
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_number
from roms.reader import HELPERS, ORIGIN_NOTE, SYNTAXES, ReaderSource, export_reader

_SYNTAX_OF = {".s": "ca65", ".ca65": "ca65", ".tas": "64tass", ".h": "c"}
_SUFFIX_OF = {"ca65": ".s", "c": ".h"}
_TEXT_SUFFIXES = {*SOURCE_SUFFIXES, *_SYNTAX_OF, ".inc", ".i", ".txt", ""}
SyntaxOption = Annotated[
    str | None,
    option(
        "NAME",
        f"{', '.join(SYNTAXES)}. By default .s means ca65, .tas 64tass, .h c, the rest acme.",
        "--syntax",
    ),
]
VariablesOption = Annotated[
    str | None,
    option("WHERE", "Keep them apart from the code: an address, or a ca65 segment.", "--variables"),
]
HelpersOption = Annotated[
    list[str] | None, option("HELPER", f"Add {' or '.join(HELPERS)}.", "--with")
]


def reader_files(
    out: Path | None, syntax: str | None, variables: str | None, helpers: list[str] | None
) -> tuple[ReaderSource, dict[Path, str]]:
    """The reader, and the text for each file. No file of the user's own is among them."""
    suffix = out.suffix.lower() if out else ""
    if suffix not in _TEXT_SUFFIXES:
        raise InputError(
            f"demux is not a program that RUN can start, and goes out as source, not as {suffix}; "
            "name it .asm, .s, .tas or, for C, .h"
        )
    reader = export_reader(
        _SYNTAX_OF.get(suffix, "acme") if syntax is None else syntax.lower(),
        variables=None if variables is None else _place(variables),
        helpers=[name for names in helpers or () for name in names.lower().split(",")],
    )
    out = out or Path(f"demux{_SUFFIX_OF.get(reader.syntax, '.asm')}")
    if reader.header is None:
        if suffix == ".h":
            raise InputError(
                f"{out} would be a C header; give {reader.title}'s source another name"
            )
        files = {out: reader.text}
    elif out.suffix.lower() in (".h", ".s"):
        files = {out.with_suffix(".s"): reader.text, out.with_suffix(".h"): reader.header}
    else:
        raise InputError(f"for C there are two files, a .h and a .s; name either, not {out}")
    for path in files:
        if (opening := opening_of(path)) and ORIGIN_NOTE not in opening:
            raise InputError(
                f"{path} is not an exported reader, and would be lost; "
                "give --out another name, or delete it"
            )
    return reader, files


def _place(text: str) -> int | str:
    return text if re.match("[A-Za-z_]", text) else parse_number(text)
