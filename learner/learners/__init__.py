"""Players that teach themselves a game. catalogue.py lists them; see docs/reference/twins.md."""

from learner.learners.budget import BudgetError, bytes_needed, check_budget, fits
from learner.learners.catalogue import LEARNERS, TWINS
from learner.learners.records import Choice, State, Step, Tally, TrainingGame
from learner.learners.settings import OPPONENTS, PRESETS, SIDES, Settings

__all__ = [
    "LEARNERS",
    "OPPONENTS",
    "PRESETS",
    "SIDES",
    "TWINS",
    "BudgetError",
    "Choice",
    "Settings",
    "State",
    "Step",
    "Tally",
    "TrainingGame",
    "bytes_needed",
    "check_budget",
    "fits",
]
