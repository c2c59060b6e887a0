"""`matchbox64 lab`."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from matchbox64.cli.options import machine as options
from matchbox64.cli.options.assembly import DefineOption, IncludeOption, definitions
from matchbox64.cli.options.common import Cpu, option
from matchbox64.cli.output import console
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_address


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
    from emulator.media.opening import rom_named
    from matchbox64.lab.run.programs import Recipe, Setup
    from matchbox64.lab.run.rally import ROM
    from matchbox64.lab.run.watching import Watch
    from matchbox64.lab.server import address_of, listen, serve

    machine = options.Machine(
        labels=labels,
        address=address,
        include=include,
        define=define,
        disk=disk,
        roms=roms,
        model=model,
        cpu=Cpu(USUAL_CPU),
    )
    changed = {"model": model.value * (model != options.Model.PAL), "roms": str(roms or "")}
    setup = Setup({name: value for name, value in changed.items() if value})
    about_file = entry or labels or address or include or define or disk
    if file is not None and (about_file or rom_named(file) != ROM):  # which is always there
        name, watch = Path(file).name, Watch(Path(file))
        recipe = Recipe(
            name,
            lambda strict: replace(machine, strict=strict).loaded(file),
            (file, *_words(machine)),
            tuple(_lines(machine, file)),
            entry,
        )
        with watch.building():
            setup = replace(setup, given=recipe.build(), watch=watch)
    elif about_file:
        raise InputError("--entry, --labels, --address, -I, -D and --disk need a FILE to run")
    else:
        machine.loaded(None)  # so that ROMs which will not do are refused here

    with listen(port) as listener, suppress(KeyboardInterrupt):
        page = address_of(listener)
        console().print(Text.assemble("The lab is at ", (page, "bold"), " (Ctrl-C stops it)"))
        if not no_browser:  # a browser that runs in the terminal does not return
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        serve(listener, setup)


def _words(machine: options.Machine) -> Iterator[str]:
    """The options that are about the file, as `run` takes them."""
    single = {"--labels": machine.labels, "--address": machine.address, "--disk": machine.disk}
    yield from (f"{name}={value}" for name, value in single.items() if value)
    yield from (f"-I{folder}" for folder in machine.include or ())
    yield from (f"-D{symbol}" for symbol in machine.define or ())


def _lines(machine: options.Machine, file: str) -> Iterator[str]:
    """The same, as a test says them."""
    if machine.include or machine.define:
        folders, symbols = [*map(str, machine.include or ())], definitions(machine.define)
        yield f"c64.load(assemble_file({file!r}, include_paths={folders}, defines={symbols}))"
    else:
        labels = f", labels={str(machine.labels)!r}" if machine.labels else ""
        address = f", address={parse_address(machine.address):#x}" if machine.address else ""
        yield f"c64.load({file!r}{labels}{address})"
    if machine.disk:
        yield f"c64.insert({str(machine.disk)!r})"
