"""`export` and `brain_report`, which put any brain on a C64."""

from dataclasses import replace

from emulator.memory import MemoryReport
from learner.api.board_game import learnable
from learner.brain.base import BaseBrain
from learner.catalogue import any_named_game
from learner.on6502.export import Export, export_rom
from learner.training.plan import check_bytes
from matchbox64_common.arguments import require
from roms.budget import DEFAULT_BUDGET


def export(source: str | BaseBrain, *, on_disk: bool = False) -> Export:
    """The ROM of that name, or the brain's game with the brain in it.

    A game that is `on_disk` keeps what it learns there.
    """
    if isinstance(source, BaseBrain):
        return learnable(source.game).export(source, on_disk)
    require(source, str, "source", "or give a brain")
    rom = export_rom(source)
    if on_disk and "ON_DISK" in rom.program.symbols:
        game = learnable(any_named_game(rom.name))
        return replace(game.export(game.blank_brain(), on_disk), title=rom.title)
    return rom


def brain_report(
    brain: BaseBrain, *, cpu: str = "fast", ram: int | None = None, budget: int = DEFAULT_BUDGET
) -> MemoryReport:
    """A brain that is over the budget is measured all the same. The brain is not changed."""
    require(brain, BaseBrain, "brain")
    ram = None if ram is None else check_bytes(ram, "RAM")
    return learnable(brain.game).memory(brain, cpu, ram, check_bytes(budget, "budget"))
