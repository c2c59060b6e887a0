"""What cannot be undone waits here until the person has agreed to it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from matchbox64.lab.actions import Json, action


@dataclass(frozen=True)
class _Question:
    text: str
    verb: str  # on the button that agrees
    go_ahead: Callable[[], None]
    name: str = field(default_factory=lambda: secrets.token_hex(8))


class AskingView:
    """It asks one question at a time.

    An answer quotes its question's name, so a late one agrees to nothing else.
    """

    _question: _Question | None = None

    @action
    def look(self) -> None:
        """Changes nothing."""

    @action
    def answer(self, question: str, yes: bool) -> None:
        if (asked := self._question) and asked.name == question:
            self._question = None
            if yes:
                asked.go_ahead()

    def _ask(self, text: str, verb: str, go_ahead: Callable[[], None]) -> None:
        self._question = _Question(text, verb, go_ahead)

    def _open_question(self) -> Json | None:
        asked = self._question
        return {"name": asked.name, "text": asked.text, "verb": asked.verb} if asked else None
