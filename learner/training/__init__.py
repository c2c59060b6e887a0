"""A training run: its defaults, its curve, when it stops, and keeping what it learns."""

from learner.training.curve import CurvePoint as CurvePoint
from learner.training.curve import SideOdds as SideOdds
from learner.training.result import Ending as Ending
from learner.training.result import Progress as Progress
from learner.training.result import Training as Training
from learner.training.result import TrainingInterrupted as TrainingInterrupted
from learner.training.result import TrainingResult as TrainingResult
