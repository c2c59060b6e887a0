"""How a result appears at a prompt and in a notebook."""

from collections.abc import Callable, Iterator
from html import escape
from typing import Any, ClassVar

Row = dict[str, Any]

_MOST_ROWS = 12


class Displayable:
    """Iterating gives flat rows, which is what `pandas.DataFrame(result)` takes."""

    plotter: ClassVar[Callable[["Displayable"], Any] | None] = None  # the front end sets it

    def __iter__(self) -> Iterator[Row]:
        raise NotImplementedError

    def plot(self) -> Any:
        """A matplotlib `Figure`, which a notebook shows."""
        if Displayable.plotter is None:
            raise ImportError("the plots belong to matchbox64; import the public names from there")
        return Displayable.plotter(self)

    def _repr_html_(self) -> str:
        rows = list(self)
        names = list({name: None for row in rows for name in row})
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS // 2 : -_MOST_ROWS // 2] = [dict.fromkeys(names, "…")]
        lines = [_line("td", [row.get(name) for name in names]) for row in rows]
        return (
            f"<p>{escape(repr(self)[1:-1])}</p>"
            f"<table><thead>{_line('th', names)}</thead><tbody>{''.join(lines)}</tbody></table>"
        )


def plain(value: object) -> object:
    """A number or text as it is, and anything else, such as a tuple, as text."""
    return value if value is None or isinstance(value, int | float | str) else str(value)


def _line(tag: str, values: list[Any]) -> str:
    texts = (f"{v:.4g}" if isinstance(v, float) else "" if v is None else str(v) for v in values)
    return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"
