"""A training run: its defaults, its curve, when it stops, and keeping what it learns."""

from learner.training.curve import CurvePoint, SideOdds
from learner.training.result import Ending, Progress, Training, TrainingInterrupted, TrainingResult

__all__ = [
    "CurvePoint",
    "Ending",
    "Progress",
    "SideOdds",
    "Training",
    "TrainingInterrupted",
    "TrainingResult",
]
