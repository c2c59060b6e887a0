"""The terminal's usual table: words on the left, figures on the right, and no frame."""

from collections.abc import Iterable
from typing import Any

from rich.table import Table


def plain_table(words: Iterable[str], figures: Iterable[str], **style: Any) -> Table:
    table = Table(**{"box": None, "pad_edge": False, "header_style": "dim", **style})
    for heading in words:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
