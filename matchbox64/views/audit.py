"""The mix-ups that were found in a program."""

from rich.text import Text

from emulator.joystick.audit.findings import Audit
from matchbox64.views.text import printable


def audit_view(audit: Audit) -> Text:
    """The words that a failing test shows, with the verdict and the headings picked out."""
    text = Text(printable(str(audit)))
    colour = "red" if audit.mixups else "green" if audit.passed else "yellow"
    text.stylize(f"bold {colour}", 0, len(audit.verdict))
    text.highlight_regex(r"(?m)^(Read by|Taken by|Why:|Mend:|Where:)", "bold")
    text.highlight_regex(r"(?m)^Not reached:", "yellow")
    return text
