"""The KERNALs of earlier releases. A stored snapshot holds the bytes of one, and not its labels."""

import json
from hashlib import sha256
from pathlib import Path

from asm.program import Program
from roms import build

# For the SHA-256 of each KERNAL: that of the BASIC which went with it, its labels and its segments.
_RECORDS = Path(__file__).with_suffix(".json")
_BASIC = slice(0xA000, 0xC000)
_KERNAL_START = 0xE000


def earlier_kernal(image: bytes) -> Program | None:
    """What names the code in these 64K of ROMs, if their KERNAL is one that we once shipped."""
    record = json.loads(_RECORDS.read_bytes()).get(sha256(image[_KERNAL_START:]).hexdigest())
    if record is None:
        return None
    with_basic = sha256(image[_BASIC]).hexdigest() == record["basic"]
    origin = _BASIC.start if with_basic else _KERNAL_START
    labels = {name: at for name, at in record["labels"].items() if at >= origin}
    segments = tuple(range(start, stop) for start, stop in record["segments"] if start >= origin)
    today = build("kernal", WITH_BASIC=1)
    constants = {name: at for name, at in today.symbols.items() if name not in today.labels}
    return Program(origin, image[origin:], constants | labels, labels, segments)
