"""A brain's file, whose fields are listed in docs/reference/brains.md.

For a learner written in Python, `settings` also holds its `parameters`, such as alpha. For a
user's, `own` says whether it is symmetric, has values and can be resumed.

The checksum is of the values, so line ends, a BOM, UTF-16, spacing and the order of the fields make
no difference, and lines that start with # or // are comments. It guards against accidents and is
not a signature, so the fields and the table are checked as well.
"""

from typing import Any

from matchbox64_common.envelope import Envelope
from matchbox64_common.errors import InputError

FORMAT = "matchbox64 brain"
MAX_BRAIN_BYTES = 8 * 1024 * 1024

_BYTES_A_ROW = 32


class BrainError(InputError):
    """A brain file is damaged, too new, or for another game."""


_FILE = Envelope(
    FORMAT,
    version=1,
    kind="brain file",
    origin="`matchbox64 train` writes one",
    error=BrainError,
    limit=MAX_BRAIN_BYTES,
    checksum_since=1,
    rows=("table", "answers"),
)
seal, unseal = _FILE.seal, _FILE.unseal


def table_rows(table: bytes) -> list[str]:
    return [table[at : at + _BYTES_A_ROW].hex() for at in range(0, len(table), _BYTES_A_ROW)]


def table_from_rows(rows: Any) -> bytes:
    try:
        return bytes.fromhex("".join(rows))
    except (TypeError, ValueError):
        raise InputError("its table is not rows of hexadecimal bytes") from None
