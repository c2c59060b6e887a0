"""The shape of a line: the cycles in which things happen, and its pixels."""

FIRST_BADLINE, LAST_BADLINE = 0x30, 0xF7
BADLINE_FROM, BADLINE_UNTIL = 12, 55  # the cycles in which one holds BA low
WARNING = 3  # cycles from BA's fall until the VIC has the bus

# A row's codes are each fetched half a cycle before their patterns.
FIRST_REFRESH, VC_CYCLE, RC_CYCLE = 11, 14, 58
FIRST_CODE, LAST_CODE, FIRST_PATTERN, LAST_PATTERN = 15, 54, 16, 55

# The sprites' counters
CRUNCH_CYCLE, ADVANCE_CYCLE, TOGGLE_CYCLE, SHOW_CYCLE = 15, 16, 56, 58

ON_BADLINES, AT_ANY_TIME = 1, 2  # when a part of memory is read
IDLE_ADDRESS = 0x3FFF  # what is read in a cycle with nothing to fetch

LEFT, RIGHT = 96, 480  # the pixels that a picture shows
GRAPHICS_LEFT, GRAPHICS_RIGHT = 128, 456  # those that can have foreground, however it is scrolled
LONGEST_LINE = 8 * 65
STRIDE = LONGEST_LINE + 64  # a row of the canvas, with room for a sprite that runs off its end
