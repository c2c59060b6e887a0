"""Weights as JSON. A file from `tune` also holds its run, so that the run can go on."""

from dataclasses import asdict
from functools import cache
from pathlib import Path

from learner.antichess.weights import Weights
from matchbox64_common.envelope import Envelope
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_text

FORMAT = "matchbox64 antichess weights"
MAX_WEIGHTS_BYTES = 2**20
SHIPPED_FILE = Path(__file__).with_name("weights.json")


_FILE = Envelope(
    FORMAT,
    version=1,
    kind="weights file",
    origin="`matchbox64 tune` writes one",
    error=InputError,
    limit=MAX_WEIGHTS_BYTES,
    rows=("champions", "population"),
)
read_fields, seal = _FILE.read, _FILE.seal


def load_weights(path: PathLike) -> Weights:
    """Read a file that `tune` wrote, or one edited by hand."""
    named = read_fields(path).get("weights")
    names = asdict(Weights())
    if not isinstance(named, dict) or not named.keys() <= names.keys():
        raise InputError(f'in {path}, "weights" must give numbers for {", ".join(names)}')
    try:
        return Weights(**named)
    except InputError as error:
        raise InputError(f"in {path}, {error}") from None


def is_weights_file(path: PathLike) -> bool:
    """Whether it says that it is one, damaged or not. A pipe is left unread."""
    try:
        return Path(path).is_file() and FORMAT in read_text(
            path, limit=_FILE.limit, kind=_FILE.kind
        )
    except (InputError, OSError):
        return False


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED_FILE)
