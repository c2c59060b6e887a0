"""The names of matches, and of the workers that play them."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "learner")

from learner.matches import play_match as play_match
from matchbox64.names import plotting as plotting
from matchbox64_common.workers import open_executor as open_executor
