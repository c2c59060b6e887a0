"""What Rally's player has learned, as a value that can be saved, exported and trained on."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from learner.brain import BrainError
from learner.brain.base import MAX_SEED, BaseBrain
from learner.brain.file import seal, table_from_rows, table_rows
from learner.display import Row
from learner.games.naming import describe_game
from learner.learners.table import first_state
from learner.rally.boxes import MOVES, Box, all_boxes, bands, blank_table
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted

LEARNERS = ("boxes",)
"""The usual one first."""
MAX_COUNT = 2**32 - 1

_STATE = struct.Struct("<4I")  # the generator and the three counters, which the table follows
_TRAILER = struct.Struct("<4I2x")  # on a disk the counters and the generator follow the table


@dataclass(frozen=True, repr=False)
class RallyBrain(BaseBrain):
    """The player at one moment. It never changes: training gives a new one."""

    game: Any
    table: bytes
    generator: int
    seed: int = 0  # the one that it began from
    games: int = 0  # the serves that it has learned from
    wins: int = 0  # those of them that it returned
    match_balls: int = 0  # those that it has learned from in matches against a person
    name: str = LEARNERS[0]  # its learner's

    @classmethod
    def blank(cls, game: object, seed: int, learner: str) -> "RallyBrain":
        return cls(game, blank_table(), first_state(seed), seed, name=learner)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(all_boxes(self.table))

    @property
    def title(self) -> str:
        return f"{self.name} at {self.game.name} after {self.experience}"

    @property
    def experience(self) -> str:
        balls = f" and {counted(self.match_balls, 'ball')} in matches" * bool(self.match_balls)
        return counted(self.games, "serve") + balls

    @property
    def state(self) -> bytes:
        """As the game holds it."""
        return _STATE.pack(self.generator, self.games, self.wins, self.match_balls) + self.table

    @property
    def kept(self) -> bytes:
        """As the game keeps it on its disk."""
        return self.table + _TRAILER.pack(self.games, self.wins, self.match_balls, self.generator)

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
                "game": describe_game(self.game),
                "learner": self.name,
                **{name: getattr(self, name) for name in counts},
                "table": table_rows(self.table),
            }
        )

    @classmethod
    def stored(cls, game: object, content: Mapping[str, Any], kept: bytes | None) -> "RallyBrain":
        """A checksum shows only that nothing has changed by accident, so each field is checked."""
        counts = [content.get(name) for name in ("generator", "games", "wins", "match_balls")]
        seed = content.get("seed")
        if not (
            content.get("learner") in LEARNERS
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
        brain = cls.blank(game, seed, content["learner"]).with_state(_STATE.pack(*counts) + table)
        if len(table) != (size := len(blank_table())):
            raise InputError(f"its table has {len(table):,} bytes, and should have {size:,}")
        if brain.generator == 0 or brain.wins > brain.games:
            raise InputError("its generator or its counts have a value that they cannot have")
        return brain

    def as_json(self) -> dict[str, object]:
        """What it has learned, box by box. A box's measures are places in `bands`."""
        cut = bands()._asdict()
        return {
            "learner": self.name,
            "wins": self.wins,
            "match_balls": self.match_balls,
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
