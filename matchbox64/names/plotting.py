"""Gives each result its `plot()`. Every module here whose names give a result imports this."""

from typing import Any

from learner.display import Displayable


def _plot(result: Displayable) -> Any:
    from matchbox64.plots.results import plot  # only now, since it brings every view

    return plot(result)


Displayable.plotter = _plot
