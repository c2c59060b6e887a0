"""The rules of each game."""

from learner.games.hexapawn import Hexapawn
from learner.games.nim import Nim
from learner.games.noughts import Noughts
from learner.games.written import AnyWrittenGame

SMALL_GAMES: tuple[type[AnyWrittenGame], ...] = (Noughts, Nim, Hexapawn)
"""Those that a learner's table can hold."""

__all__ = ["SMALL_GAMES", "Hexapawn", "Nim", "Noughts"]
