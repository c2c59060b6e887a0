r"""The language of input: steps such as `press W; wait 5; type HI\n`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from emulator.input.keys import direction_bits, key_name
from emulator.input.typist import keystrokes
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_text
from matchbox64_common.numbers import parse_count, parse_number

MOST_SCRIPT_BYTES = 1 << 20
MOST_LINE_CHARACTERS = 2_000

# Each verb's usage, then the least and the most words that may follow it.
VERBS = {
    "start": ("start [LABEL]", 0, 1),
    "call": ("call LABEL [a=N] [x=N] [y=N], or call C_FUNCTION [ARGUMENT...]", 1, 64),
    "poke": ("poke LABEL BYTE...", 2, MOST_LINE_CHARACTERS),
    "press": ("press KEY...", 1, MOST_LINE_CHARACTERS),
    "release": ("release [KEY...]", 0, MOST_LINE_CHARACTERS),
    "joy1": ("joy1 [up] [down] [left] [right] [fire]", 0, 5),
    "joy2": ("joy2 [up] [down] [left] [right] [fire]", 0, 5),
    "type": ("type TEXT", 1, 1),
    "wait": ("wait FRAMES", 1, 1),
    "measure": ("measure", 0, 0),
    "until": ('until LABEL, or until "TEXT ON THE SCREEN"', 1, 1),
}

_QUOTED = r'"(?:\\.|[^"\\])*"'
_STEP = re.compile(rf"(?:{_QUOTED}|\{{;\}}|[^;])+")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^#]|(?<=[^\s;])#)*+")
_WORD = re.compile(r"\{.\}|[^\s,]+")
_KEYS_SPELT = {",": "COMMA", ";": "{;}"}
_ESCAPES = {"n": "\n", '"': '"'}


class ScriptError(InputError):
    """A step cannot be read or carried out."""


@dataclass(frozen=True)
class Step:
    verb: str
    words: tuple[str, ...] = ()
    quoted: bool = False  # the one word was in quotation marks, so it is text and not a label

    def __str__(self) -> str:
        """As it would be written in a script."""
        if self.verb in ("press", "release"):
            return " ".join([self.verb, *(_KEYS_SPELT.get(key, key) for key in self.words)])
        text = " ".join(self.words).replace("\n", r"\n")
        if self.quoted:
            text = '"{}"'.format(text.replace('"', r"\""))
        return f"{self.verb} {text}".strip()


Script = tuple[Step, ...]


def parse_script(text: str, source: str = "the script") -> Script:
    """Read steps split by `;` or by lines. A `#` that begins a word begins a comment."""
    steps: list[Step] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            steps += _steps_on(line.strip())
        except InputError as error:
            place = f"{source}, line {number}" if "\n" in text else source
            raise ScriptError(f"{place}: {error}") from None
    return tuple(steps)


def with_start(script: Script, entry: str | None = None) -> Script:
    """The script, beginning with a `start` unless it has one or a `call`, or always at `entry`."""
    starts_itself = any(step.verb in ("start", "call") for step in script)
    if entry is not None:
        return Step("start", (entry,)), *script
    return script if starts_itself else (Step("start"), *script)


def without_comment(line: str) -> str:
    before = _BEFORE_COMMENT.match(line[: 2 * MOST_LINE_CHARACTERS])  # which bounds the work
    return before[0].rstrip() if before and before.end() <= MOST_LINE_CHARACTERS else line


def read_script(path: PathLike) -> Script:
    return parse_script(read_text(path, limit=MOST_SCRIPT_BYTES, kind="script"), str(path))


def parse_step(verb: str, rest: str) -> Step:
    """One step, checked as far as it can be without a machine."""
    if verb not in VERBS:
        raise ScriptError(f"{verb!r} is not a step; the steps are {', '.join(VERBS)}")
    quoted = verb in ("type", "until") and re.fullmatch(_QUOTED, rest) is not None
    if quoted or verb == "type":
        text = _unescape(rest[1:-1] if quoted else rest)
        words = [text] if text else []
    else:
        words = rest.split() if verb == "wait" else _WORD.findall(rest)  # a count may have commas
    usage, least, most = VERBS[verb]
    if not least <= len(words) <= most:
        raise ScriptError(f"write this step as: {usage}")
    if verb in ("press", "release"):
        words = [key_name(word.strip("{}")) for word in words]
    elif verb in ("joy1", "joy2"):
        direction_bits(words)
    elif verb == "wait":
        parse_count(words[0])
    elif verb == "type":
        keystrokes(words[0])
    return Step(verb, tuple(words), quoted)


def byte_of(word: str, symbols: Mapping[str, int]) -> int:
    value = symbols[word] if word in symbols else parse_number(word)
    if not 0 <= value <= 0xFF:
        raise ScriptError(f"{word} does not fit in a byte")
    return value


def call_arguments(
    words: Sequence[str], symbols: Mapping[str, int], *, is_c: bool
) -> list[int | str]:
    """For `C64.call`: the values of A, X and Y, or a C function's numbers and labels."""
    if is_c:
        return [_c_argument(word) for word in words]
    registers = {}
    for word in words:
        name, _, value = word.partition("=")
        if name.lower() not in ("a", "x", "y") or not value:
            raise ScriptError(f"{word!r} should set a register, like a=3")
        registers[name.lower()] = byte_of(value, symbols)
    return [registers.get(name, 0) for name in "axy"]


def _c_argument(word: str) -> int | str:
    if "=" in word:
        raise ScriptError(
            "a C function takes numbers and labels; to set registers, call it by the linker's "
            "name, with an underscore"
        )
    if word[0].isalpha() or word[0] == "_":
        return word
    return -parse_number(word[1:]) if word[0] == "-" else parse_number(word)


def split_steps(line: str) -> list[str]:
    line = without_comment(line)
    if len(line) > MOST_LINE_CHARACTERS:
        raise ScriptError(f"a line may have at most {MOST_LINE_CHARACTERS:,} characters")
    return [step.strip() for step in _STEP.findall(line) if step.strip()]


def _steps_on(line: str) -> Iterator[Step]:
    for step in split_steps(line):
        verb, *rest = step.split(maxsplit=1)
        yield parse_step(verb.lower(), "".join(rest))


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), text)
