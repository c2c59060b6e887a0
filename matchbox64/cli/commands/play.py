"""matchbox64 play"""

import os
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from learner.antichess import ClockedEngine, Engine, load_pgn
from learner.antichess.clock import GAME_SECONDS
from learner.antichess.pgn import SUICIDE_DIFFERS, is_suicide
from learner.brain import Brain
from learner.brain.disk import refuse_image
from learner.catalogue import USUAL_GAME
from learner.exact.solver import RandomPlayer
from learner.games.rules import Player, sign_of
from learner.games.written import AnyWrittenGame
from learner.learners import SIDES
from learner.learners.settings import side_named
from learner.matches.interactive import InteractiveGame
from learner.named_players import is_player_name, player_names
from matchbox64.cli.interactive.play_dialogue import Dialogue
from matchbox64.cli.options.common import SeedOption, option
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.game import (
    GameOptions,
    GameOrBrainArgument,
    names_a_game,
    takes_game_options,
)
from matchbox64.cli.output import print_note
from matchbox64.views.learning import as_side
from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable
from matchbox64_common.numbers import counted


@takes_game_options
def command(
    game: GameOrBrainArgument = None,
    against: Annotated[
        str | None,
        option(
            "PLAYER",
            "A brain file, a name or file.py:Name. By default the newest brain in this folder, "
            "or else the strongest player.",
        ),
    ] = None,
    side: Annotated[str | None, option("NAME", "Yours: first (the default) or second.")] = None,
    position: Annotated[str | None, option("TEXT", "Start from this position.")] = None,
    games: Annotated[
        int | None, option("N", "By default one; with --learn, until you quit.", min=1)
    ] = None,
    values: Annotated[bool, typer.Option("--values", help="Show every move's value.")] = False,
    trace: Annotated[Path | None, option("FILE", "Write each move and position here.")] = None,
    learn: Annotated[
        bool, typer.Option("--learn", help="The brain learns from each game, and is saved.")
    ] = False,
    out: Annotated[
        Path | None, option("FILE", "Save it here, and leave its own file alone.")
    ] = None,
    seed: SeedOption = 0,
    pgn: Annotated[Path | None, option("FILE", "Antichess: write the game as PGN.")] = None,
    resume: Annotated[
        Path | None, option("FILE", "Antichess: go on with the last game in a PGN.")
    ] = None,
    clock: Annotated[
        float | None,
        option(
            "SECONDS", "Antichess: the engine's time for the game. By default it moves at once."
        ),
    ] = None,
    *,
    options: GameOptions,
) -> None:
    """Play a game against a brain or a built-in player."""
    game, name = _game_and_opponent(game, against, options)
    rules, (opponent,) = options.players([name], game, seed)
    brain_file = None
    if isinstance(opponent, Brain):
        brain_file = Path(name)
    if (pgn or resume) and not rules.has_pgn:
        raise InputError("PGN is for antichess; --trace records any game")
    if out and not learn:
        raise InputError("--out is where a brain is saved as it learns; add --learn")
    out = out or (brain_file if learn else None)
    if out:
        refuse_image(out)
        check_writable(out)
    check_destinations({"--trace": trace}, keep={"--resume": resume})
    check_destinations({"--trace": trace, "--pgn": pgn}, {"--against": brain_file, "--out": out})
    start, moves = _opening(rules, position, resume, pgn)
    if side is None:
        yours = _usual_side(rules, opponent, start, moves)
    else:
        yours = SIDES.index(side_named(rules, side, SIDES[:2]))

    dialogue = Dialogue(rules, name, values=values, trace=trace, pgn=pgn)
    results: Counter[int] = Counter()
    for number in range(games or 1) if games or not learn else count():
        if isinstance(opponent, RandomPlayer):
            opponent = RandomPlayer(rules, seed + number)
        in_play = InteractiveGame(rules, _with_clock(opponent, clock), yours, start, learn, moves)
        if number == 0 and in_play.brain and not learn and 1 - yours not in in_play.brain.sides:
            print_note(f"Note: this brain has not learned to play {as_side(rules, 1 - yours)}.")
        try:
            dialogue.play(in_play)
        finally:  # even if the verdict could not be printed
            if out and in_play.brain and in_play.outcome is not None:
                in_play.brain.save(out)
        if in_play.outcome is None:
            break
        results[in_play.outcome * sign_of(yours)] += 1
        if out and in_play.brain:
            opponent = in_play.brain
            dialogue.say(f"It has learned from {counted(opponent.games, 'game')}. Saved {out}.")
    if results.total() > 1:
        dialogue.say(f"\nYou won {results[1]}, drew {results[0]} and lost {results[-1]}.")


def _game_and_opponent(
    word: str | None, against: str | None, options: GameOptions
) -> tuple[str | None, str]:
    if against is not None:
        return word, against
    if word is not None and _is_opponent(word):
        return None, word
    strongest = player_names(GameOptions().game(word or USUAL_GAME))[0]
    return word, options.newest_brain(word, f"--against {strongest} needs none") or strongest


def _is_opponent(word: str) -> bool:
    """A bare word that is nothing else is taken for a mistyped game."""
    could_be = is_player_name(word) or os.path.lexists(word) or not word.isidentifier()
    return not names_a_game(word) and could_be


def _opening(
    game: AnyWrittenGame, position: str | None, pgn: Path | None, written: Path | None
) -> tuple[Any, tuple[Any, ...]]:
    """The position to start from, and the moves already made from it."""
    if pgn is None:
        return game.start if position is None else game.parse(position), ()
    if position is not None:
        raise InputError("a resumed game has its own position; leave out --position")
    records = load_pgn(pgn)
    if not records:
        raise InputError(f"there is no game in {pgn}")
    if len(records) > 1 and written and written.resolve() == pgn.resolve():
        raise InputError(f"--pgn would lose the other games in {pgn}; give it another name")
    if is_suicide(records[-1].tags):
        raise InputError(f"cannot go on with the game in {pgn}: {SUICIDE_DIFFERS}")
    return records[-1].start, records[-1].moves


def _usual_side(game: AnyWrittenGame, opponent: Player, start: Any, moves: tuple[Any, ...]) -> int:
    """The side to move, unless that is the only one the brain has learned."""
    to_move = (game.turn(start) + len(moves)) % 2
    if isinstance(opponent, Brain) and opponent.sides == (to_move,):
        return 1 - to_move
    return to_move


def _with_clock(opponent: Player, seconds: float | None) -> Player:
    """A clock lasts for one game, so each game gets a new one."""
    if seconds is None and not isinstance(opponent, ClockedEngine):
        return opponent
    if not isinstance(opponent, Engine | ClockedEngine):
        raise InputError("only the Antichess engine plays by a clock; leave out --clock")
    return ClockedEngine(opponent.weights, GAME_SECONDS if seconds is None else seconds)
