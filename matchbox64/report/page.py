"""Filling the page's template. Jinja2 escapes all text, and the page may run no script."""

import base64
import io
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from emulator.joystick.audit.findings import Audit
from emulator.memory import MemoryReport
from emulator.playtest.result import Playtest
from emulator.screen.picture import Pixels, as_png
from matchbox64 import __version__
from matchbox64.plots.memory import map_figure
from matchbox64.plots.playtest import busy_figure, growth_figure
from matchbox64.views import budget, memory, playtest
from matchbox64.views.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROWS = 12  # of a table


def report_page(name: str, found: Playtest, audit: Audit, report: MemoryReport) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.filters |= {"picture": _picture, "figure": _figure, "commas": "{:,}".format}
    busy = report.busy if report.busy and report.busy.frames else None
    return templates.get_template("page.html").render(
        name=name,
        version=__version__,
        found=found,
        verdict=playtest.verdict(found),
        reach=[*playtest.reach(found, gaps_shown=0)],
        never_run=found.coverage.never_run[:_ROWS] if found.coverage else (),
        growth=growth_figure(found),
        audit=audit,
        report=report,
        memory_verdict=memory.verdict(report),
        memory_map=map_figure(report),
        free_blocks=[budget.block_cells(block) for block in report.free_blocks[:_ROWS]],
        busy=busy,
        busy_sentences=[*budget.busy_sentences(report)],
        busy_figure=busy and busy_figure(busy),
        busy_routines=busy.routines[:_ROWS] if busy else (),
    )


def _picture(pixels: Pixels) -> str:
    return _data_address(as_png(pixels))


def _figure(figure: "Figure") -> str:
    figure.savefig(file := io.BytesIO(), format="png")
    return _data_address(file.getvalue())


def _data_address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
