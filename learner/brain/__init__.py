"""A brain, its file and its boxes."""

from learner.brain.brain import Brain
from learner.brain.file import BrainError

__all__ = ["Brain", "BrainError"]
