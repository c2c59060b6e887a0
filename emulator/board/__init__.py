"""The hardware: one clock, one bus and one set of chips, whichever CPU is fitted.

These modules are plain Python. Each has a .pxd file beside it that gives Cython the C types. The
build joins them into one extension, which takes their places when it is imported.
"""

from importlib import import_module
from importlib.util import find_spec

if find_spec("emulator.board.joined"):
    import_module("emulator.board.joined")
