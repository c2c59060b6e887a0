"""What the lab will take from a page. docs/reference/lab.md gives the main figures."""

from emulator.playtest.run import MINUTES

MAX_TABS = 32
IDLE_SECONDS = 15 * 60
"""After this long without a word, a tab's state may make way for a new tab's."""
CLOSED_SECONDS = 10
"""The same for a tab that has said goodbye, which is also what a reload does."""

MAX_REQUEST_BYTES = 4 * 1024
MAX_UPLOAD_BYTES = 1024 * 1024
"""Of a brain."""
MAX_PROGRAM_BYTES = 8 * 1024 * 1024
MAX_FILES = 1_000
"""In all that is dropped at once."""
MAX_UPLOADS = 2
"""Dropped programs that a tab keeps open."""
MAX_KEPT_BYTES = 16 * 1024 * 1024
"""Of all the brains that a page brings, which is more than a browser stores."""
MAX_WAITING = 16
"""Requests in line for one view of one tab."""

MAX_GAMES = 10_000_000
"""In one training run."""
MAX_RUNS = 4
"""Training runs at once, each a process."""
MAX_BRAINS = 16
"""Open in one tab, with their curves. The others wait as files."""
MAX_PILES = 12
MAX_MATCHES = 15
"""In one pile."""
MAX_JIFFIES = 12
"""In one step of the two C64s."""

BACK_SECONDS = 3
REWIND_SECONDS = 15
"""How far the Run view can go back, in steps of the one above."""
MAX_WORKERS = 3
"""Processes that measure and audit running programs, for all tabs."""
JOB_SECONDS = 120
MAX_PLAYTESTS = 2
"""At once. Any more wait their turn."""
PLAYTEST_MINUTES = MINUTES
