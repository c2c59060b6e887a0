"""Busy time: the cycles of each of a game's frames that it does not spend waiting.

A stretch of work begins when a wait ends or is interrupted. It overruns if it lasts longer than a
frame, or runs past the raster line that it then waits for. A game's frame is the stretches that
begin within one frame's time, so it may start at any line, and no stretch is cut in two.
"""

from emulator.tools.busy.tally import Busy
from emulator.tools.busy.timer import BusyTimer

__all__ = ["Busy", "BusyTimer"]
