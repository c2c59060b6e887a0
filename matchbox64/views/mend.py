"""What a mend did, what will stop working, and how much play it rests on."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from emulator.joystick.audit.findings import wrapped
from emulator.joystick.mend.result import Mend
from matchbox64.views.audit import audit_view
from matchbox64.views.playtest import clock
from matchbox64.views.text import printable


def mend_view(done: Mend, out: Path) -> Text:
    if done.content is None:
        reason = "No code can mend these" if done.left else "There is nothing to mend"
        reason = reason if done.left or done.audit.passed else "No mix-up was found to mend"
        return audit_view(done.audit) + f"\n\n{reason}, so nothing was written."
    count = len(done.reads)
    verdict = f"Mended {count} read{'s' * (count > 1)}, and wrote {out}."
    if left := len(done.left):
        verdict += f" No code can mend {left} more mix-up{'s' * (left > 1)}."
    elif not done.passed:
        verdict += " Only part was checked."
    parts = [verdict, "\n".join(_reads(done)), "\n".join(map(wrapped, _closing(done, out)))]
    text = Text(printable("\n\n".join(parts)))
    text.stylize("bold green" if done.passed else "bold yellow", 0, len(verdict))
    text.highlight_regex(r"(?m)^ *(Stops working here|Left|Not reached|Note):", "yellow")
    return text


def _reads(done: Mend) -> Iterator[str]:
    for each in done.reads:
        yield wrapped(f"{each.site} now sees only the {each.meant}.")
        if each.stopped.size:
            yield "  " + wrapped(f"Stops working here: {each.stopped}")


def _closing(done: Mend, out: Path) -> Iterator[str]:
    homes = ", ".join(f"${home[0]:04X}-${home[-1]:04X}" for home in done.homes)
    yield f"The program is {done.growth} bytes longer. Its stubs are at {homes}."
    if done.folder:
        there = "" if done.folder == Path.cwd().resolve() else f" in {done.folder}"
        yield f"Apply it{there} with `git apply {out.resolve() if there else out}`."
    before, after = map(clock, done.seconds)
    yield (
        f"Checked: old and new code agree in {done.comparisons:,} runs from snapshots at these "
        f"reads, and an audit there is clean. This rests on {before} of play before the mend and "
        f"{after} after it. A part of the game that was not played may use the stubs' RAM."
    )
    yield from (f"Not reached: {sentence}" for sentence in done.audit.not_reached)
    yield from (f"Allowed: {mixup}." for mixup in done.audit.allowed)
    yield from (f"Left: {mixup}, which reads just as both sticks do." for mixup in done.left)
    if done.left:
        keys = ",".join(dict.fromkeys(mixup.key for mixup in done.left))
        yield f"If players keep off those keys, add `--allow {shlex.quote(keys)}`."
    yield from (f"Note: the second play met a fault away from the stubs: {x}" for x in done.faults)
