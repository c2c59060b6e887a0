"""The brains that a browser keeps. A page brings them, and is told of each change."""

import json
import threading
from hashlib import sha256
from typing import Any

from learner.api.loading import loads
from matchbox64.lab.actions import Json
from matchbox64_common.errors import InputError


class KeptBrains:
    """Each is the text of a brain file, under a key that its view chooses."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # each view has a thread
        self._texts: dict[str, str] = {}
        self._began: dict[str, str] = {}  # the stamp of what a view started from
        self._changes: dict[str, Json] = {}
        self._version = 0

    def bring(self, body: bytes) -> None:
        """Those that a view has already asked for stay as they are."""
        try:
            texts = json.loads(body)
        except (ValueError, RecursionError):
            texts = None
        if not isinstance(texts, dict) or not all(isinstance(each, str) for each in texts.values()):
            raise InputError("kept brains must be a JSON object of texts")
        with self._lock:
            self._texts = texts | {key: self._texts.get(key, "") for key in self._began}

    def text(self, key: str) -> str:
        """Empty if there is none."""
        with self._lock:
            text = self._texts.get(key, "")
            self._began.setdefault(key, _stamp(text))
        return text

    def brain(self, key: str, game: Any, learner: str) -> Any | None:
        """One that cannot be opened counts as none, and stays in the browser until replaced."""
        try:
            brain = loads(self.text(key), game)
        except InputError:
            return None
        return brain if brain.name == learner else None

    def keep(self, key: str, brain: Any, experience: int) -> None:
        """One with no experience is forgotten."""
        text = brain.dumps() if experience else ""
        if text == self.text(key):
            return
        with self._lock:
            self._texts[key] = text
            self._version += 1
            self._changes[key] = {
                "key": key,
                "text": text,
                "experience": experience,
                "stamp": _stamp(text),
                "began": self._began[key],
                "version": self._version,
            }

    def changes(self, since: int) -> list[Json]:
        with self._lock:
            return [each for each in self._changes.values() if each["version"] > since]


def _stamp(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]
