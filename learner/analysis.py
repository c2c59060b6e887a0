"""What a player makes of every move in a position, and what the finding out cost."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from learner.antichess import ClockedEngine, Engine, Thought
from learner.display import Displayable, Row, plain
from learner.exact.solver import PerfectPlayer
from learner.games.own import written
from learner.games.rules import AnyGame, Player, check_rules, legal_moves
from learner.named_players import player as named_player
from learner.named_players import player_names
from learner.players import asking
from learner.players.adapters import PlayerLike, checked_player
from learner.search.mcts import MCTS
from learner.search.memoised import WIN, Memoised
from learner.search.searcher import Searcher, Value
from matchbox64_common import arguments

__all__ = ["Analysis", "MoveValue", "analyse"]

_VERDICTS = {1: "win", 0: "draw", -1: "loss"}
_LONGEST_DENOMINATOR = 999
_ENGINE_SCALE = (
    "the engine's score, or the moves to a forced end. Each move has a search of its own, "
    "so the one played need not score highest"
)


@dataclass(frozen=True)
class MoveValue:
    move: Any
    value: Value  # for the player who makes the move; higher is better
    label: str  # the value as people read it: "win", "383/384", "+35"


@dataclass(frozen=True)
class Analysis(Displayable):
    position: Any
    moves: tuple[MoveValue, ...]  # in the game's order
    best_move: Any
    scale: str  # what the values mean
    nodes: int | None  # None for a player that does not search
    memo_hits: int | None
    seconds: float
    texts: tuple[str, ...] = ()  # each move as the game writes it

    def __repr__(self) -> str:
        return f"<Analysis: {len(self.moves):,} moves, of which it plays {self.best_move}>"

    def __iter__(self) -> Iterator[Row]:
        """A row for each move."""
        for each, text in zip(self.moves, self.texts, strict=True):
            yield {
                "move": plain(each.move),
                "text": text,
                "value": float(each.value),
                "label": each.label,
                "best": each.move == self.best_move,
            }


def analyse(game: AnyGame, position: Any, player: PlayerLike | None = None) -> Analysis:
    """Value every move. By default the perfect player does it, or in Antichess the engine."""
    check_rules(game)
    position = arguments.plain(position)
    legal_moves(game, position)
    if player is None:
        player = named_player(player_names(game)[0], game)
    player = checked_player(game, player)
    if isinstance(player, ClockedEngine):  # it lends its weights, and keeps its time
        player = Engine(player.weights)
    cost: dict[str, Any] = {name: getattr(player, name, None) for name in ("nodes", "memo_hits")}
    started = time.perf_counter()
    if isinstance(player, Engine):
        thoughts, scale = player.move_values(position), _ENGINE_SCALE
        moves = [MoveValue(each.move, each.score or 0, _engine_label(each)) for each in thoughts]
        cost["nodes"] = sum(each.nodes for each in thoughts)
    else:
        scale, moves = _move_values(game, position, player)
        cost = {k: None if then is None else getattr(player, k) - then for k, then in cost.items()}
    cost["seconds"] = time.perf_counter() - started
    if hasattr(player, "move_odds") or isinstance(player, Searcher | Engine):
        best_move = player.best_move(position)
    else:  # asked again, it might say otherwise
        best_move = max(moves, key=lambda each: each.value).move
    texts = tuple(written(game).format_move(position, each.move) for each in moves)
    return Analysis(position, tuple(moves), best_move, scale, **cost, texts=texts)


def _engine_label(thought: Thought) -> str:
    if (moves := thought.moves_to_end) is None:
        return f"{thought.score or 0:+}"
    return f"{'win' if moves > 0 else 'loss'} in {abs(moves)}"


def _move_values(game: AnyGame, position: Any, player: Player) -> tuple[str, list[MoveValue]]:
    if isinstance(player, PerfectPlayer):
        values = player.solver.move_values(position).items()
        return Searcher.scale, [MoveValue(move, value, _VERDICTS[value]) for move, value in values]
    if isinstance(player, Searcher):
        return player.scale, [
            MoveValue(move, value, _label(player, value))
            for move, value in player.move_values(position).items()
        ]
    if isinstance(player, MCTS):
        scale, visits = "the share of its playouts that each move got", player.visits(position)
        odds = {move: Fraction(count, player.playouts) for move, count in visits.items()}
    elif hasattr(player, "move_odds"):
        scale, odds = "the chance that the player chooses each move", player.move_odds(position)
    else:
        scale = "100% for the move that the player chose"
        odds = {asking.best_move(game, player, position): Fraction(1)}
    chances = {move: odds.get(move, Fraction(0)) for move in game.moves(position)}
    return scale, [
        MoveValue(move, chance, f"{float(chance):.1%}".replace(".0%", "%"))
        for move, chance in chances.items()
    ]


def _label(searcher: Searcher, value: Value) -> str:
    if isinstance(value, Fraction):
        if value.denominator <= _LONGEST_DENOMINATOR:
            return str(value)
        return f"{min(float(value), 0.9999):.4f}"  # only a certain win may read as 1
    if not isinstance(searcher, Memoised):
        return _VERDICTS[value]
    return _VERDICTS[value // WIN] if searcher.depth is None or abs(value) == WIN else f"{value:+}"
