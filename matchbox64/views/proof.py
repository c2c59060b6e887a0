"""The proof of a joystick reader, as two tables and a verdict."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from emulator.joystick import Reader
from emulator.joystick.proof import Proof
from emulator.joystick.scoring import Errors, Failure, Score
from matchbox64.views.tables import plain_table
from matchbox64.views.text import printable

_MASKING_NOTE = "After masking counts only the switches that the reader calls sure."


def proof_view(proof: Proof) -> RenderableType:
    title = next(iter(proof.suites))
    return Group(
        Text(f"All {proof.score.states:,} states of {title}: how many go wrong", "bold"),
        _readers_table(proof),
        *([Text(_MASKING_NOTE, "dim")] if proof.score.reader.has_masks else []),
        Text(),
        Text(f"{printable(proof.score.reader.name)} against the limit of the wiring", "bold"),
        _suites_table(proof),
        Text(),
        _failure(proof.failure) if proof.failure else _success(proof),
    )


def _table(first: str, *numbers: str) -> Table:
    style = {"show_edge": False, "collapse_padding": True, "header_style": "bold"}
    return plain_table([first], numbers, box=box.SIMPLE_HEAD, **style)


def _readers_table(proof: Proof) -> Table:
    table = _table(
        "Reader",
        *("Wrong\nstick 1", "Wrong\nstick 2", "Phantom\nkeys", "Lost\nkeys"),
        *("Unsure", "Most\ncycles", "Bytes"),
    )
    for score in (*proof.rivals, proof.score):
        table.add_row(
            Text(printable(score.reader.name)), *_errors(score.raw, score.reader), *_costs(score)
        )
    if proof.score.reader.has_masks:
        table.add_row(
            "  after masking", *_errors(proof.score.masked, proof.score.reader), style="bold"
        )
    return table


def _errors(errors: Errors, reader: Reader) -> list[str]:
    columns = [
        ("joy1", errors.wrong_joy1),
        ("joy2", errors.wrong_joy2),
        ("keys", errors.phantom_keys),
        ("keys", errors.lost_keys),
    ]
    return [f"{count:,}" if result in reader.results else "-" for result, count in columns]


def _costs(score: Score) -> list[str]:
    return [
        f"{score.unsure:,}" if score.reader.has_masks else "-",
        *_numbers(score.cycles, score.reader.size),
    ]


def _suites_table(proof: Proof) -> Table:
    table = _table("Input", "Polls", "Failed", "Masks not\nthe limit", "Most\ncycles")
    sweep = proof.sweep
    rows = [
        (title, score.states, score.failed, score.off_limit, score.cycles)
        for title, score in proof.suites.items()
    ]
    title = f"{sweep.changes} changes, at every cycle"
    rows.append((title, sweep.polls, sweep.failed, sweep.off_limit, sweep.cycles))
    for title, polls, failed, off_limit, cycles in rows:
        masks = f"{off_limit:,}" if proof.score.reader.has_masks else "-"
        table.add_row(title, *_numbers(polls, failed), masks, *_numbers(cycles))
    return table


def _numbers(*values: int) -> list[str]:
    return [f"{value:,}" for value in values]


def _success(proof: Proof) -> Text:
    doubts = (
        ", and unsure only where the wiring cannot tell" if proof.score.reader.has_masks else ""
    )
    return Text.assemble(
        ("Passed: ", "bold green"), f"never wrong when sure, no key press invented{doubts}."
    )


def _failure(failure: Failure) -> Text:
    rows = {"held": str(failure.held)}
    if failure.became is not None:
        rows["then"] = f"{failure.became}, from cycle {failure.cycle} of the poll"
    rows["called with"] = f"A = {failure.ports}"
    rows["it reports"] = str(failure.closed)
    if failure.unsure.size:
        rows["unsure of"] = str(failure.unsure)
    return Text.assemble(
        ("Failed: ", "bold red"),
        f"{failure.reason}.\nThe smallest failing state:",
        *(f"\n  {name:<12} {value}" for name, value in rows.items()),
    )
