"""What every picture shares: its colours, and how it reaches the disk."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, legible, write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's set, which stays distinct under colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#f0e442", "#555555")


def new_figure(width: float, height: float, title: str, **style: Any) -> "Figure":
    """A figure of that many inches, tied to no window system."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), dpi=120, layout="constrained")
    figure.suptitle(literal(title), fontweight="bold", **style)
    return figure


def literal(text: str) -> str:
    """Keep matplotlib from reading `$c000-$c0ff` or a user's label as mathematics."""
    return legible(text).replace("$", r"\$")


def check_picture_path(path: Path | None) -> Path | None:
    if path is not None:
        if path.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"cannot draw to {path}: the name must end in .png or .svg")
        check_writable(path)
    return path


def save_figure(figure: "Figure", path: Path) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix.lower()[1:])
    write_atomically(path, picture.getvalue(), build=True)
