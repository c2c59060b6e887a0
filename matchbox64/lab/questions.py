"""What cannot be undone waits here until the person has agreed to it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from matchbox64.lab.actions import Json


@dataclass(frozen=True)
class _Question:
    text: str
    verb: str  # on the button that agrees
    go_ahead: Callable[[], None]
    name: str = field(default_factory=lambda: secrets.token_hex(8))


class Questions:
    """One at a time. An answer quotes its question's name, so a late one agrees to nothing else."""

    def __init__(self) -> None:
        self._open: _Question | None = None

    def ask(self, text: str, verb: str, go_ahead: Callable[[], None]) -> None:
        self._open = _Question(text, verb, go_ahead)

    def answer(self, name: str, yes: bool) -> None:
        if (question := self._open) and question.name == name:
            self._open = None
            if yes:
                question.go_ahead()

    def state(self) -> Json | None:
        if (question := self._open) is None:
            return None
        return {"name": question.name, "text": question.text, "verb": question.verb}
