"""Who meets whom, and whether by exact odds or by playing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from itertools import combinations

from learner.errors import GameTooLargeError
from learner.exact.odds import Odds
from learner.games.rules import FIRST, SECOND, AnyGame, Player
from learner.matches.referee import Job, Meeting, Referee
from learner.matches.results import Match, Pairing, Results
from learner.players.adapters import PlayerLike, checked_player
from learner.players.asking import has_symmetric_odds
from learner.players.entrants import entrant
from learner.search.size import TreeSizer
from learner.training.plan import check_games
from matchbox64_common.arguments import require, whole_number
from matchbox64_common.errors import InputError
from matchbox64_common.workers import run_tasks

MAX_PLAYERS = 32
MAX_GAMES = 10_000_000
MAX_OPENING = 100
USUAL_GAMES = 100
USUAL_OPENING = 4

_BATCHES = 200  # for each pairing: enough to share out evenly and to show progress


def play_match(
    game: AnyGame,
    players: Mapping[str, PlayerLike],
    *,
    games: int | str | None = None,
    seed: int = 0,
    opening: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Match:
    """Every player meets every other, on each side that both can play.

    Each pair gets exact odds if the game is small, and plays `games` if it is not, if a number is
    given, or if a player's `best_move` varies.

    Each game starts with `opening` random moves, the same for both ways round; by
    default only a pair that would otherwise repeat one game has them. `progress` is told the
    work done and the work in all, where a game or a pair's exact odds counts as one.
    """
    require(players, Mapping, "players")
    games = None if games is None else check_games(games, 1, MAX_GAMES)
    opening = None if opening is None else whole_number(opening, "the opening", 0, MAX_OPENING)
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise InputError(f"a match needs 2 to {MAX_PLAYERS} players, not {len(players)}")
    made = {name: checked_player(game, player) for name, player in players.items()}
    entrants = {name: entrant(player) for name, player in made.items()}
    sized = lru_cache(partial(_sized, game))  # kept to the end, so that its work is shared
    meetings = []
    for names in combinations(entrants, 2):
        pair = entrants[names[0]], entrants[names[1]]
        timed = any(hasattr(player, "new_game") for player in pair)
        exact = not (opening or timed) and sized(all(map(has_symmetric_odds, pair))) is not None
        repeats = not exact and not any(_varies(player) for player in pair)
        meetings.append(
            Meeting(
                names=names,
                sides=_sides(names, made),
                exact=exact,
                games=games or (0 if exact else USUAL_GAMES),
                opening=opening if opening is not None else USUAL_OPENING * repeats,
            )
        )
    referee, progress = Referee(game, entrants, seed), progress or (lambda done, total: None)
    pairings = _run(referee, meetings, executor, progress)
    unmet = [at for at, pairing in enumerate(pairings) if not (pairing.exact or pairing.played)]
    if unmet:
        again = [meetings[at]._replace(exact=False, games=USUAL_GAMES) for at in unmet]
        for at, pairing in zip(unmet, _run(referee, again, executor, progress), strict=True):
            pairings[at] = pairing
    return Match(tuple(pairings))


def _varies(player: Player) -> bool:
    itself = getattr(player, "__wrapped__", player)
    return hasattr(player, "move_odds") or not getattr(itself, "deterministic", True)


def _sized(game: AnyGame, symmetric: bool) -> TreeSizer | None:
    """None if the game is too large for exact odds."""
    sizer = TreeSizer(game, symmetric=symmetric)
    try:
        sizer.tree_size(game.start)
    except GameTooLargeError:
        return None
    return sizer


def _sides(names: tuple[str, str], players: Mapping[str, Player]) -> tuple[int, ...]:
    """A brain may have learned only one side."""
    ours, theirs = (getattr(players[name], "sides", ()) or (FIRST, SECOND) for name in names)
    sides = tuple(side for side in ours if 1 - side in theirs)
    if not sides:
        raise InputError(
            f"{names[0]} and {names[1]} have learned only the same side, so they cannot meet; "
            "train one of them on the other side too"
        )
    return sides


def _jobs(meeting: Meeting) -> list[Job]:
    numbers, size = range(meeting.games), meeting.games // _BATCHES + 1
    batches = [Job(meeting, numbers[at : at + size]) for at in numbers[::size]]
    return [Job(meeting, None), *batches] if meeting.exact else batches


def _run(
    referee: Referee,
    meetings: Sequence[Meeting],
    executor: Executor | None,
    progress: Callable[[int, int], object],
) -> list[Pairing]:
    jobs = [job for meeting in meetings for job in _jobs(meeting)]
    work = referee.work if executor is None else referee.portable_work()
    exact: dict[Meeting, Mapping[int, Odds]] = {}
    counts: dict[Meeting, Counter[tuple[int, int]]] = {meeting: Counter() for meeting in meetings}
    done, total = 0, sum(meeting.games + meeting.exact for meeting in meetings)
    progress(done, total)
    for index, result in run_tasks(work, jobs, executor):
        meeting, numbers = jobs[index]
        if numbers is None:
            exact[meeting] = result
        else:
            counts[meeting] += result
        done += 1 if numbers is None else len(numbers)
        progress(done, total)
    return [
        Pairing(
            *meeting.names,
            sides=meeting.sides,
            exact=exact.get(meeting, {}),
            played={
                side: Results(*(counts[meeting][side, result] for result in (1, 0, -1)))
                for side in meeting.sides[: meeting.games]
            },
            opening=meeting.opening,
        )
        for meeting in meetings
    ]
