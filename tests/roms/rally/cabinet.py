"""Rally as its player meets it, on a machine with 16K fitted."""

import functools
import hashlib

import roms
from emulator import C64
from tests.roms.games.arcade import Arcade

MATCH, WALL, PRACTISE, FLAT_OUT, WIPE, OPPONENT = "123456"
LEARNERS = {"menace": {}, "boxes": {"USE_BOXES": 1}}
BALL_SIZE, BAT_WIDTH, BALL_RANGE, COURT_DEPTH = 6, 32, 170, 160
AIMS = (7, -12, 0, 15, -3, 12, -15)


def loaded(seed=0, learner="menace"):
    """The program in memory, not started."""
    c64 = C64("fast", ram="16K")
    c64.load(roms.build("rally", **LEARNERS[learner]))
    c64.poke_bytes("generator", hashlib.sha256(str(seed).encode()).digest()[:4])
    return c64


def returned(c64, routine, serves):
    c64.call(routine, a=serves % 256, x=serves // 256, max_cycles=300_000_000)
    return c64.peek_word("tally")


def state(c64):
    return c64.peek_bytes("state", c64.address_of("state_end") - c64.address_of("state"))


def table(c64):
    return state(c64)[16:]


def counter(c64, name):
    return int.from_bytes(c64.peek_bytes(name, 4), "little")


@functools.cache
def state_after(serves, learner="menace"):
    c64 = loaded(learner=learner)
    returned(c64, "train_serves", serves)
    return state(c64)


class Cabinet(Arcade):
    def __init__(self, serves=0, model="pal", disk=None, learner="menace"):
        self.program = roms.build("rally", **LEARNERS[learner], **({"ON_DISK": 1} if disk else {}))
        self.c64 = C64("fast", ram="16K", model=model)
        if disk:
            self.c64.insert(disk, write=True)
        self.c64.load(self.program)
        self.c64.poke_bytes("state", state_after(serves, learner))
        self.c64.start()
        self.until("menu_wait")

    def landing(self):
        """Where the falling ball's left edge will be, by unfolding the walls."""
        peek = self.c64.peek
        slope = (4, 8, 13, 20)[peek("ball_slope")] / 16 * (-1 if peek("ball_heading") else 1)
        x = (peek("ball_x") + slope * (COURT_DEPTH - peek("ball_depth"))) % (2 * BALL_RANGE)
        return min(x, 2 * BALL_RANGE - x)

    def play_frame(self, aim=0):
        """One frame of a good player, who meets the ball `aim` pixels off the bat's middle."""
        falling = self.c64.peek("ball_falling")
        wanted = (self.landing() - aim if falling else BALL_RANGE / 2) - (BAT_WIDTH - BALL_SIZE) / 2
        gap = wanted - self.c64.peek("player_x")
        ways = ["right"] if gap > 3 else ["left"] if gap < -3 else []
        serving = self.c64.peek("frame_count") % 32 == 0 and "TO SERVE" in self.picture
        self.c64.joystick(2, *ways, *["fire"] * serving)
        self.c64.run(frames=1)

    def play_until(self, words, frames=15_000):
        """Plays with a new aim for each stroke, since a steady one can rally for ever."""
        for _ in range(frames // 10):
            if words in self.picture:
                self.c64.joystick(2)
                return
            for _ in range(10):
                self.play_frame(AIMS[self.c64.peek("rally_length") % len(AIMS)])
        raise AssertionError(f"{words} never appeared:{self.picture}")
