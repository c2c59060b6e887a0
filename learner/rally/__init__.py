"""Rally, the bat-and-ball game. Its 6502 code plays and learns; there is no twin in Python."""

from learner.rally.brain import BoxesBrain, MenaceBrain, RallyBrain
from learner.rally.evaluation import RallyEvaluation
from learner.rally.game import Rally
from learner.rally.sample import Sample
from learner.rally.training import RallyTraining

__all__ = [
    "BoxesBrain",
    "MenaceBrain",
    "Rally",
    "RallyBrain",
    "RallyEvaluation",
    "RallyTraining",
    "Sample",
]
