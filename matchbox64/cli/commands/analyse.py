"""`matchbox64 analyse`"""

from fractions import Fraction
from typing import Annotated

import typer

from learner.analysis import Analysis, analyse
from learner.errors import GameTooLargeError
from learner.games.naming import describe_game
from learner.games.rules import Player
from learner.games.written import AnyWrittenGame
from learner.named_players import is_player_name, player, player_names
from learner.search.tree import top_of_tree
from matchbox64.cli.options.common import JsonOption, PlotOption, option
from matchbox64.cli.options.game import GameArgument, GameOptions, takes_game_options
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.plots.figure import save_figure
from matchbox64.views.analysis import analysis_view
from matchbox64.views.learning import move_json
from matchbox64_common.errors import InputError


@takes_game_options
def command(
    game_name: GameArgument,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[POSITION]",
            help="Like X.O/X../..O, or 6,6,5, or a FEN. The start by default.",
            show_default=False,
        ),
    ] = None,
    name: Annotated[
        str | None,
        option(
            "PLAYER",
            "minimax, alphabeta, memoised, averaging-1.0, averaging-1.1, mcts, perfect, a "
            "brain file or file.py:Name. By default memoised, or in antichess the engine.",
            "--player",
        ),
    ] = None,
    plot: PlotOption = None,
    depth: Annotated[
        int | None, option("N", "Moves of the game tree in the picture. 2 by default.")
    ] = None,
    as_json: JsonOption = False,
    *,
    options: GameOptions,
) -> None:
    """Show the value of every move in a position, and what the search cost."""
    if plot is None and depth is not None:
        raise InputError("--depth is the depth of the picture; give --plot FILE too")
    text = " ".join(words) if words else None
    game = options.game(game_name)
    analyst = None
    if name is not None and not is_player_name(name):
        game, (analyst,) = options.players([name], game_name)
    elif text is not None and options.piles is None:
        game = game.fitted_to(text)
    position = game.start if text is None else game.parse(text)
    if name is None:
        name, analyst = _usual_analyst(game)
    elif analyst is None:
        analyst = player(name, game)
    tree = None if plot is None else top_of_tree(game, position, depth)

    analysis = analyse(game, position, analyst)
    if plot is not None and tree is not None:
        from matchbox64.plots.game_tree import tree_figure

        save_figure(tree_figure(game, tree, analyst, name), plot)
    if as_json:
        print_json(_report(game, analysis, name))
    else:
        console().print(analysis_view(game, analysis, name))
    if plot is not None:
        print_note(f"Drew the game tree in {plot}")


def _usual_analyst(game: AnyWrittenGame) -> tuple[str, Player]:
    try:
        return "memoised", player("memoised", game)
    except GameTooLargeError:
        name = player_names(game)[0]
        return name, player(name, game)


def _report(game: AnyWrittenGame, analysis: Analysis, name: str) -> dict[str, object]:
    position = analysis.position
    return {
        "game": describe_game(game),
        "position": game.format(position),
        "to_move": game.sides[game.turn(position)],
        "player": name,
        "best_move": move_json(analysis.best_move),
        "moves": [
            {
                "move": move_json(each.move),
                "text": game.format_move(position, each.move),
                "value": float(each.value) if isinstance(each.value, Fraction) else each.value,
                "label": each.label,
            }
            for each in analysis.moves
        ],
        "scale": analysis.scale,
        "nodes": analysis.nodes,
        "memo_hits": analysis.memo_hits,
        "seconds": analysis.seconds,
    }
