"""What the lab will take from a page. docs/reference/lab.md gives the same figures."""

MAX_TABS = 32
IDLE_SECONDS = 15 * 60
"""After this long without a word, a tab's state may make way for a new tab's."""
CLOSED_SECONDS = 10
"""The same for a tab that has said goodbye, which is also what a reload does."""

MAX_REQUEST_BYTES = 4 * 1024
MAX_UPLOAD_BYTES = 1024 * 1024
"""Of a brain."""
MAX_PROGRAM_BYTES = 2 * 1024 * 1024
"""Room for the largest cartridge that is modelled."""
MAX_WAITING = 16
"""Requests in line for one view of one tab."""

MAX_GAMES = 10_000_000
"""In one training run."""
MAX_RUNS = 4
"""Training runs at once, each a process."""
MAX_BRAINS = 16
"""In one tab: one for each pairing of game and learner."""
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
