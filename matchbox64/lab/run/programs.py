"""The programs that the view runs, and the making of a machine that is about to run one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from asm import Program
from emulator import C64, Snapshot
from emulator.input.script import Script, Step
from emulator.media.opening import Opened
from matchbox64.lab.run.uploads import Upload
from matchbox64.lab.run.watching import Watch

Loader = Callable[[bool], C64]
"""Gives a machine that is strict or not, with the program loaded."""


@dataclass(frozen=True)
class Recipe:
    """`words` say the same to `matchbox64 run` as `load` does, and `lines` to the `c64` fixture.

    `pokes` are carried out before the start.
    """

    name: str
    load: Loader
    words: tuple[str, ...]
    lines: tuple[str, ...]
    entry: str | None = None
    pokes: Script = ()
    upload: Upload | None = None

    def build(self, *, strict: bool = True) -> "Build":
        c64 = self.load(strict)
        if self.pokes:
            c64.do((*self.pokes, Step("start")))
        else:
            c64.start(self.entry)
        return Build(self, c64.snapshot(), strict)


@dataclass(frozen=True)
class Build:
    """A program, as it is just before its first instruction."""

    recipe: Recipe
    snapshot: Snapshot
    strict: bool

    @property
    def opening(self) -> Script:
        """The steps that lead here from the loaded program."""
        entry = self.recipe.entry
        return *self.recipe.pokes, Step("start", (entry,) if entry else ())

    def machine(self) -> C64:
        return machine_from(self.snapshot, strict=self.strict)

    def is_like(self, other: "Build") -> bool:
        """In its names and source lines too."""
        return (
            self.snapshot == other.snapshot and self.machine().programs == other.machine().programs
        )


@dataclass(frozen=True)
class Setup:
    """From the command line: the arguments of `C64` that it has changed, and the first program."""

    machine: Mapping[str, str] = field(default_factory=dict)
    given: Build | None = None
    watch: Watch | None = None  # on the files of that one

    def recipe_for(self, upload: Upload) -> Recipe:
        """The upload stays in memory, and can name no file on this computer."""
        name = upload.main
        return Recipe(
            name, self.loader(upload.opened), (name,), (f"c64.load({name!r})",), upload=upload
        )

    def loader(self, program: Callable[[], Program | Opened]) -> Loader:
        def load(strict: bool) -> C64:
            model, roms = self.machine.get("model", "pal"), self.machine.get("roms")
            c64 = C64(model=model, roms=roms, strict=strict)
            c64.load(program())
            return c64

        return load


def machine_from(snapshot: Snapshot, *, strict: bool = False) -> C64:
    c64 = C64(model=snapshot.model, strict=strict)
    c64.restore(snapshot)
    return c64
