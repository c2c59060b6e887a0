"""What Rally's player has learned, as a value that can be saved, exported and trained on."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from learner.brain import BrainError
from learner.brain.base import MAX_SEED, BaseBrain
from learner.brain.file import seal, table_from_rows, table_rows
from learner.display import Row
from learner.games.naming import describe_game
from learner.learners.table import first_state
from learner.rally import menace
from learner.rally.boxes import BUILD as BOXES_BUILD
from learner.rally.boxes import MOVES, Bands, Box, all_boxes, bands
from learner.rally.build import Build
from learner.rally.rules import court_rules
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted

if TYPE_CHECKING:
    from learner.on6502.rally import Court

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
    name: str = ""  # its learner's

    build: ClassVar[Build]
    usual_serves: ClassVar[int]
    can_be_proved: ClassVar[bool] = False

    @classmethod
    def blank(cls, game: object, seed: int) -> "RallyBrain":
        table = cls.build.bytes_at("brain", cls.build.symbol("BRAIN_BYTES"))
        return cls(game, table, first_state(seed), seed)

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
            str(content.get("learner")) in LEARNERS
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
        blank = LEARNERS[content["learner"]].blank(game, seed)
        brain = blank.with_state(_STATE.pack(*counts) + table)
        if len(table) != (size := len(blank.table)):
            raise InputError(f"its table has {len(table):,} bytes, and should have {size:,}")
        if brain.generator == 0 or brain.wins > brain.games:
            raise InputError("its generator or its counts have a value that they cannot have")
        brain._check_table()
        return brain

    def __repr__(self) -> str:
        return f"<Brain: {self.title}>"

    def as_json(self) -> dict[str, object]:
        """What it has learned, box by box."""
        counts = {"wins": self.wins, "match_balls": self.match_balls}
        return {"learner": self.name, **counts, "boxes": list(self)}

    def court(self, cpu: str = "fast", ram: int | None = None) -> "Court":
        """A machine with the game and this brain in it."""
        from learner.on6502.rally import Court  # only now, since it brings the whole machine

        return Court(self.build.program(), self.state, cpu, ram)

    def shots_missed(self) -> Fraction:
        """Of all the shots that there are, on average if it draws its moves by chance."""
        raise NotImplementedError

    def is_always_ready(self) -> bool:
        """Whether in any rally its bat begins where `shots_missed` takes it to."""
        return False

    def is_unbeatable(self) -> bool:
        return self.is_always_ready() and not self.shots_missed()

    def _check_table(self) -> None:
        """Refuses one of the right size that the game cannot have made."""


@dataclass(frozen=True, repr=False)
class MenaceBrain(RallyBrain):
    name: str = "menace"
    build = menace.BUILD
    usual_serves = 20_000
    can_be_proved = True

    @property
    def boxes(self) -> tuple[menace.Matchbox, ...]:
        """Those for balls, without the waiting box."""
        return tuple(menace.ball_boxes(self.table))

    @property
    def waiting_beads(self) -> tuple[int, ...]:
        return menace.waiting_beads(self.table)

    def shots_missed(self) -> Fraction:
        return menace.shots_missed(self.table)

    def is_always_ready(self) -> bool:
        return menace.waits_within_reach(self.table)

    def as_json(self) -> dict[str, object]:
        """Each list of beads has a count for each of the `places`."""
        own = {"places": list(menace.places()), "waiting_beads": self.waiting_beads}
        return super().as_json() | own

    def __iter__(self) -> Iterator[Row]:
        for box in self.boxes:
            yield {"box": box.number, "x": box.x.start, "slope": box.slope, "beads": box.beads}

    def _check_table(self) -> None:
        menace.check_table(self.table)


@dataclass(frozen=True, repr=False)
class BoxesBrain(RallyBrain):
    name: str = "boxes"
    build = BOXES_BUILD
    usual_serves = 10_000

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(all_boxes(self.table))

    def shots_missed(self) -> Fraction:
        """The 6502 plays each one, with its bat beginning in the middle."""
        court, rules, missed = self.court(), court_rules(), 0
        for shot in rules.all_shots():
            court.begin_match(rules.middle, self.generator)
            missed += not rules.meets(court.receive(*shot), court.bat)
        return Fraction(missed)

    def as_json(self) -> dict[str, object]:
        """A box's measures are places in `bands`."""
        cut = bands()._asdict()
        return super().as_json() | {"bands": {name: cut[name] for name in Bands._fields[1:]}}

    def __iter__(self) -> Iterator[Row]:
        """A row for each box. A blank one has no best move, though it stays there."""
        for box in self.boxes:
            yield {
                **{name: getattr(box, name) for name in Bands._fields},
                **dict(zip(MOVES, box.values, strict=True)),
                "best_move": None if box.blank else box.move,
            }


LEARNERS: dict[str, type[RallyBrain]] = {kind.name: kind for kind in (MenaceBrain, BoxesBrain)}
USUAL = MenaceBrain
