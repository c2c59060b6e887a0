"""Matches between two bats, by the rules of roms/rally/match.asm."""

from random import Random

from learner.rally.opponents import Side
from learner.rally.rules import Shot, court_rules

LONGEST_RALLY = 300
"""Strokes. Two steady players can rally for ever, so the point is then played again."""
MOST_LETS = 7
"""After so many such rallies, the match is left unfinished."""


def play_match(sides: tuple[Side, Side], chance: Random) -> list[int]:
    """Each side's points. The second serves first, and then whoever lost the point."""
    points, server, lets = [0, 0], 1, 0
    for side in sides:
        side.begin_match(chance)
    while max(points) < court_rules().winning_points and lets < MOST_LETS:
        if (loser := _play_point(sides, server, chance)) is None:
            lets += 1
        else:
            points[1 - loser] += 1
            server = loser
    return points


def _play_point(sides: tuple[Side, Side], hitter: int, chance: Random) -> int | None:
    """Who missed, if either did."""
    rules = court_rules()
    x = sides[hitter].bat + rules.centred
    shot = Shot(x, chance.random() < 0.5, chance.choice(rules.slopes), 0)
    for _ in range(LONGEST_RALLY):
        sides[hitter].watch(shot)
        hitter = 1 - hitter
        x, bat = sides[hitter].receive(shot), sides[hitter].bat
        if not rules.meets(x, bat):
            return hitter
        shot = rules.rebound(x, bat, shot.speed)
    return None
