"""`matchbox64 lab`."""

import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from matchbox64.cli.options import machine as options
from matchbox64.cli.options.assembly import DefineOption, IncludeOption
from matchbox64.cli.options.common import Cpu, option
from matchbox64.cli.output import console
from matchbox64_common.errors import InputError


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help=options.PROGRAM_KINDS, show_default=False),
    ] = None,
    port: Annotated[
        int | None,
        option("N", "By default 6464, or any free one if that is taken.", min=0, max=65535),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address, but do not open it.")
    ] = False,
    entry: options.EntryOption = None,
    labels: options.LabelsOption = None,
    address: options.AddressOption = None,
    include: IncludeOption = None,
    define: DefineOption = None,
    disk: options.DiskOption = None,
    roms: options.RomsOption = None,
    model: options.ModelOption = options.Model.PAL,
) -> None:
    """Play a program in a browser, and see the wiring, the beads and the bytes.

    Only this computer can reach it.
    """
    from emulator.c64 import USUAL_CPU
    from matchbox64.lab.run.programs import Setup, started
    from matchbox64.lab.server import address_of, listen, serve

    empty = options.Machine(roms=roms, model=model, strict=False, cpu=Cpu(USUAL_CPU))
    given = None
    if file is not None:
        about_file = replace(
            empty, labels=labels, address=address, include=include, define=define, disk=disk
        )
        given = started(Path(file).name, about_file.loaded(file), entry)
    elif entry or labels or address or include or define or disk:
        raise InputError("--entry, --labels, --address, -I, -D and --disk need a FILE to run")
    setup = Setup(empty.loaded(None).snapshot(), given)

    with listen(port) as listener, suppress(KeyboardInterrupt):
        page = address_of(listener)
        console().print(Text.assemble("The lab is at ", (page, "bold"), " (Ctrl-C stops it)"))
        if not no_browser:  # a browser that runs in the terminal does not return
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        serve(listener, setup)
