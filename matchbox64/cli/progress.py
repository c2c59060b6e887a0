"""A progress bar on stderr, shown only on a terminal and gone when the work is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from matchbox64.cli.output import console


@contextmanager
def progress_bar(label: str, *, counted: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the amount done and the amount in all.

    The label names what is `counted`; or else the work, and then the bar is there from the start.
    """
    amount = "{task.completed:,} of {task.total:,}" if counted else "{task.percentage:3.0f}%"
    terminal = console(stderr=True)
    bar = Progress(
        BarColumn(),
        TextColumn(amount + " {task.description}"),
        TimeRemainingColumn(),
        console=terminal,
        transient=True,
        disable=not terminal.is_terminal,
        redirect_stdout=False,
    )
    task = bar.add_task(label, visible=not counted)
    with bar:
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
