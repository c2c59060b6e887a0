"""`matchbox64 match`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from learner.games.naming import describe_game
from learner.games.written import AnyWrittenGame
from learner.learners import SIDES
from learner.matches import Match, Pairing, Results, play_match
from matchbox64.cli.options.common import JsonOption, SeedOption, option
from matchbox64.cli.options.game import (
    GameOptions,
    JobsOption,
    SchedulerOption,
    names_a_game,
    takes_game_options,
)
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.progress import progress_bar
from matchbox64.views.learning import death_notes
from matchbox64.views.match import match_view
from matchbox64_common.workers import open_executor


@takes_game_options
def command(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[GAME] PLAYERS",
            help="A game (by default the brains', or noughts), then players: names, brain files "
            "or file.py:Name.",
            show_default=False,
        ),
    ],
    games: Annotated[
        str | None,
        option(
            "N",
            "Games for each pair, with sides alternating. By default none where exact odds "
            "can be worked out, and 100 elsewhere.",
        ),
    ] = None,
    opening: Annotated[
        int | None,
        option(
            "N",
            "Random moves that start each game. By default 4 in a large game between "
            "players that never vary, and otherwise none.",
        ),
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
    *,
    options: GameOptions,
) -> None:
    """Play every player against every other, on both sides."""
    game_name, specs = (words[0], words[1:]) if names_a_game(words[0]) else (None, words)
    game, players = options.players(specs, game_name)
    with open_executor(jobs, scheduler) as executor, progress_bar("done") as progress:
        match = play_match(
            game,
            dict(zip(_distinct(specs), players, strict=True)),
            games=games,
            seed=seed,
            opening=opening,
            executor=executor,
            progress=progress,
        )
    if as_json:
        print_json(_report(game, match, seed))
    else:
        console().print(match_view(game, match))
    for name, player in dict(zip(specs, players, strict=True)).items():
        for note in death_notes(name, player):
            print_note(note)


def _distinct(names: Sequence[str]) -> Iterator[str]:
    """A player may meet itself."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _report(game: AnyWrittenGame, match: Match, seed: int) -> dict[str, object]:
    return {
        "game": describe_game(game),
        "seed": seed,
        "pairings": [_pairing_report(pairing) for pairing in match.pairings],
        "standings": [{"player": name, "score": score} for name, score in match.standings],
    }


def _pairing_report(pairing: Pairing) -> dict[str, object]:
    exact = {
        SIDES[side]: {result: float(chance) for result, chance in odds._asdict().items()}
        for side, odds in pairing.exact.items()
    }
    played = {SIDES[side]: _results_report(results) for side, results in pairing.played.items()}
    return {
        "player": pairing.player,
        "opponent": pairing.opponent,
        "score": pairing.score,
        "opening": pairing.opening,
        "exact": exact or None,
        "played": {**played, "both": _results_report(pairing.total)} if played else None,
    }


def _results_report(results: Results) -> dict[str, object]:
    counts = {"games": results.games, **results._asdict()}
    return {**counts, "score": results.score, "interval": results.interval}
