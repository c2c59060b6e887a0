"""Players that teach themselves a game. catalogue.py lists them.

The comments in roms/learners/ specify each one to the byte. Two cases arise only on the host, in a
user's game: positions that cannot be sorted are numbered breadth first, and to `afterstate` a move
that earns an extra turn is worth the largest byte among the choices that follow it.
"""

from learner.learners.budget import bytes_needed, check_budget, fits
from learner.learners.catalogue import LEARNERS, TWINS
from learner.learners.records import Choice, State, Tally, TrainingGame, TrainingMove
from learner.learners.settings import OPPONENTS, PRESETS, SIDES, Settings

__all__ = [
    "LEARNERS",
    "OPPONENTS",
    "PRESETS",
    "SIDES",
    "TWINS",
    "Choice",
    "Settings",
    "State",
    "Tally",
    "TrainingGame",
    "TrainingMove",
    "bytes_needed",
    "check_budget",
    "fits",
]
