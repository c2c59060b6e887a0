"""Players that teach themselves a game. catalogue.py lists them.

The comments in roms/learners/ specify each one to the byte. Two cases arise only on the host, in a
user's game: positions that cannot be sorted are numbered breadth first, and to `afterstate` a move
that earns an extra turn is worth the largest byte among the choices that follow it.
"""

from learner.learners.budget import bytes_needed as bytes_needed
from learner.learners.budget import check_budget as check_budget
from learner.learners.budget import fits as fits
from learner.learners.catalogue import LEARNERS as LEARNERS
from learner.learners.catalogue import TWINS as TWINS
from learner.learners.records import Choice as Choice
from learner.learners.records import State as State
from learner.learners.records import Tally as Tally
from learner.learners.records import TrainingGame as TrainingGame
from learner.learners.records import TrainingMove as TrainingMove
from learner.learners.settings import OPPONENTS as OPPONENTS
from learner.learners.settings import PRESETS as PRESETS
from learner.learners.settings import SIDES as SIDES
from learner.learners.settings import Settings as Settings
