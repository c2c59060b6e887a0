"""What Rally's player has learned, as a value that can be saved, exported and trained on."""

import hashlib
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from learner.brain import BrainError, disk
from learner.brain.brain import MAX_SEED
from learner.brain.file import seal, table_from_rows, table_rows
from learner.display import Displayable, Row
from learner.games.video import VideoBrain, VideoGame
from learner.learners.table import first_state
from learner.rally.boxes import MOVES, Box, all_boxes, bands, blank_table
from matchbox64_common.arguments import public
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, write_atomically
from matchbox64_common.numbers import counted
from roms.budget import DEFAULT_BUDGET

if TYPE_CHECKING:
    from emulator.memory import MemoryReport
    from learner.on6502.export import Export

MAX_COUNT = 2**32 - 1

_STATE = struct.Struct("<4I")  # the generator and the three counters, which the table follows
_TRAILER = struct.Struct("<4I2x")  # on a disk the counters and the generator follow the table


@dataclass(frozen=True, repr=False)
class RallyBrain(VideoBrain, Displayable):
    """The player at one moment. It never changes: training gives a new one."""

    game: "VideoGame[RallyBrain]"
    table: bytes
    generator: int
    seed: int = 0  # the one that it began from
    games: int = 0  # the serves that it has learned from
    wins: int = 0  # those of them that it returned
    match_balls: int = 0  # those that it has learned from in matches against a person

    name: ClassVar[str] = "boxes"

    @classmethod
    def blank(cls, game: "VideoGame[RallyBrain]", seed: int) -> "RallyBrain":
        return cls(game, blank_table(), first_state(seed), seed)

    @property
    def table_sha256(self) -> str:
        return hashlib.sha256(self.table).hexdigest()

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(all_boxes(self.table))

    @property
    def title(self) -> str:
        return f"{self.name} at {self.game.name} after {self._experience}"

    @property
    def _experience(self) -> str:
        balls = f" and {counted(self.match_balls, 'ball')} in matches" * bool(self.match_balls)
        return counted(self.games, "serve") + balls

    @property
    def state(self) -> bytes:
        """As the game holds it."""
        return _STATE.pack(self.generator, self.games, self.wins, self.match_balls) + self.table

    def with_state(self, state: bytes) -> "RallyBrain":
        generator, games, wins, balls = _STATE.unpack_from(state)
        table = state[_STATE.size :]
        return replace(
            self, table=table, generator=generator, games=games, wins=wins, match_balls=balls
        )

    def dumps(self) -> str:
        counts = "seed", "games", "wins", "match_balls", "generator"
        return seal(
            {
                "game": {"name": self.game.name},
                "learner": self.name,
                **{name: getattr(self, name) for name in counts},
                "table": table_rows(self.table),
            }
        )

    @public
    def save(self, path: PathLike) -> None:
        disk.refuse_image(path)
        write_atomically(path, self.dumps())

    @classmethod
    def stored(
        cls, game: "VideoGame[RallyBrain]", content: Mapping[str, Any], kept: bytes | None
    ) -> "RallyBrain":
        """A checksum shows only that nothing has changed by accident, so each field is checked."""
        counts = [content.get(name) for name in ("generator", "games", "wins", "match_balls")]
        seed = content.get("seed")
        if not (
            content.get("learner") == cls.name
            and all(type(count) is int and 0 <= count <= MAX_COUNT for count in counts)
            and type(seed) is int
            and 0 <= seed <= MAX_SEED
        ):
            raise InputError("a field is missing or has a value that it cannot have")
        table = table_from_rows(content.get("table"))
        if kept is not None:
            if len(kept) != len(table) + _TRAILER.size:
                raise BrainError("holds a brain that is damaged: it is the wrong length")
            *counters, generator = _TRAILER.unpack_from(kept, len(table))
            table, counts = kept[: len(table)], [generator, *counters]
        brain = cls.blank(game, seed).with_state(_STATE.pack(*counts) + table)
        if len(table) != (size := len(blank_table())):
            raise InputError(f"its table has {len(table):,} bytes, and should have {size:,}")
        if brain.generator == 0 or brain.wins > brain.games:
            raise InputError("its generator or its counts have a value that they cannot have")
        return brain

    @public
    def export(self, *, on_disk: bool = False) -> "Export":
        """The playable game with this brain in it. One that is `on_disk` keeps what it learns."""
        from learner.on6502.rally import export  # only now, since it brings the whole machine

        title = f"{self.game.name.title()} against {self.name}, after {self._experience}."
        if not on_disk:
            return export(self.state, title)
        trailer = _TRAILER.pack(self.games, self.wins, self.match_balls, self.generator)
        return export(self.state, title, (self.dumps().encode(), self.table + trailer))

    @public
    def brain_report(
        self, *, cpu: str = "fast", ram: int | None = None, budget: int = DEFAULT_BUDGET
    ) -> "MemoryReport":
        """The memory of the whole running game, with 16K fitted unless `ram` says otherwise."""
        from learner.on6502.rally import report

        return report(self.state, cpu, ram, budget)

    def as_json(self) -> dict[str, object]:
        """What it has learned, box by box. A box's measures are places in `bands`."""
        cut = bands()._asdict()
        return {
            "game": {"name": self.game.name},
            "learner": self.name,
            **{name: getattr(self, name) for name in ("games", "wins", "match_balls")},
            "table_sha256": self.table_sha256,
            "bands": {name: cut[name] for name in ("wall", "depth", "side")},
            "boxes": list(self),
        }

    def __repr__(self) -> str:
        return f"<Brain: {self.title}>"

    def __iter__(self) -> Iterator[Row]:
        """A row for each box. A blank one has no best move, though it stays there."""
        for box in self.boxes:
            yield {
                **{name: getattr(box, name) for name in ("slope", "wall", "depth", "side")},
                **dict(zip(MOVES, box.values, strict=True)),
                "best_move": None if box.blank else box.move,
            }
