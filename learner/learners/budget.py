"""How much of a C64's memory a learner needs, worked out from its source without running it.

The stack is found by following every path through the assembled ROM, so a short run may reach up
to 4 bytes less deep. Tests hold these sums to the memory report of the real programs. MENACE's is
for the usual ROM: Gardner's rule, which assembles it with LAST_MOVE_ONLY=1, is a few bytes smaller.
"""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import roms
from asm.basic import BASIC_START
from learner.errors import GameTooLargeError
from learner.games import SMALL_GAMES, Noughts
from learner.games.graph import graph_of
from learner.games.rules import AnyGame, GameSize, Rules6502, has_6502_rules, own_member
from learner.learners.catalogue import TWINS, check_plays, kind_named, learners_for
from learner.learners.kind import LearnerKind
from matchbox64_common.errors import InputError
from roms.budget import DEFAULT_BUDGET, footprint

_MOST_TABLES_ASSEMBLED = 32 * 1024


def size_of(game: AnyGame) -> GameSize:
    if size_from := own_member(game, "size_from"):
        return GameSize(*size_from(game.start))
    graph = graph_of(game)
    moves, most = int(graph.move_count.sum()), int(graph.move_count.max())
    return GameSize(len(graph.positions), moves, len(graph.child), most, graph.longest_game)


def usual_budget(game: AnyGame) -> int | None:
    """None for a game with no 6502 rules, since there is no program for a budget to describe."""
    return DEFAULT_BUDGET if has_6502_rules(game) else None


def rules_defines(rules: Rules6502) -> dict[str, int]:
    return {**roms.choose("RULES", rules.name), **rules.defines}


def bytes_needed(game: AnyGame, learner: str) -> int:
    """Those of its ROM for this game, or where that cannot be built, scaled from one that can.

    A user's game has no 6502 rules, and is allowed as much for them as noughts takes.
    """
    kind = kind_named(learner)
    kind.place("6502")  # or it is refused
    check_plays(kind, game)
    growth, rules = _growth(game, kind), own_member(game, "rules_6502")
    if rules and growth <= _MOST_TABLES_ASSEMBLED:
        with suppress(GameTooLargeError):
            return _assembled(learner, **rules_defines(rules()))
    stand_in = _smallest(game) if own_member(game, "smallest") else Noughts()
    built = _assembled(learner, **rules_defines(stand_in.rules_6502()))
    return built - _growth(stand_in, kind) + growth


def fits(game: AnyGame, learner: str, budget: int = DEFAULT_BUDGET) -> bool:
    return kind_named(learner).plays(game) and _within(bytes_needed(game, learner), budget)


def check_budget(game: AnyGame, learner: str, budget: int = DEFAULT_BUDGET) -> int:
    """The bytes needed, if they are within the budget."""
    needed = bytes_needed(game, learner)
    if _within(needed, budget):
        return needed
    players = learners_for(game)
    best_first = (name for name in (*reversed(TWINS), *players) if name in players)
    needs = {name: bytes_needed(game, name) for name in best_first}
    smallest = min(needs, key=needs.__getitem__)
    would_fit = next((name for name in needs if _within(needs[name], budget)), None)
    if would_fit:
        mend = f"{would_fit} would fit, in {needs[would_fit]:,}"
    else:
        mend = (
            f"no learner would fit (the smallest, {smallest}, needs {_count(needs[smallest])}), "
            "so choose a smaller game or a larger budget"
        )
    limit = f"the budget is {budget:,}"
    if needed <= budget:
        limit = f"a 16K machine has room for {most_in_16k():,}, since programs load at $0801"
    what = "this game" if has_6502_rules(game) else "this game, at a guess"
    raise InputError(f"{learner} needs {_count(needed)} bytes for {what}, and {limit}; {mend}")


@cache
def most_in_16k() -> int:
    """A program loads in one piece at $0801. Below that it uses only the screen, its zero page and
    its stack, so the rest of a 16K machine's first 2K is of no use to it.
    """
    games = (kind() for kind in SMALL_GAMES)
    rules = [_smallest(game).rules_6502() for game in games if own_member(game, "rules_6502")]
    programs = (roms.build(name, **rules_defines(each)) for each in rules for name in TWINS)
    return DEFAULT_BUDGET - BASIC_START + min(footprint(each) - len(each.data) for each in programs)


def _within(needed: int, budget: int) -> bool:
    """A learner that passes a budget of 16K must also run with only 16K fitted."""
    near_the_top = DEFAULT_BUDGET - BASIC_START < needed <= budget <= DEFAULT_BUDGET
    return needed <= (most_in_16k() if near_the_top else budget)


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"over 10^{len(str(number)) - 1}"


@lru_cache(maxsize=1024)
def _assembled(rom: str, **defines: int) -> int:
    return footprint(roms.build(rom, **defines))


def _growth(game: AnyGame, kind: LearnerKind) -> int:
    """The learner's tables, the lists of choices, the trail, and the rules' own tables."""
    size, table_bytes = size_of(game), own_member(game, "table_bytes_6502")
    in_rules = table_bytes() if table_bytes else 0
    return kind.table_bytes(size) + 6 * size.most_moves + 3 * size.longest_game + in_rules


def _smallest(game: AnyGame) -> Any:
    return smallest() if (smallest := own_member(game, "smallest")) else game
