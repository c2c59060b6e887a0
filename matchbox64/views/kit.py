"""What a classroom kit says, from the settings of the machine that it is."""

from collections import Counter

from learner.brain.kit import Kit
from matchbox64_common.numbers import counted

SCORING = (
    "Fill in a row for each game, and mark on the right how many games the machine has lost so "
    "far. The marks drift to the right while it is learning, and go straight down once it has "
    "learned."
)


def needs(kit: Kit) -> str:
    settings, games = kit.brain.settings, kit.brain.games
    turns = Counter(label.turn for label in kit.labels)
    inventor = "Martin Gardner (1962)" if settings.last_only else "Donald Michie (1961)"
    return (
        f"A machine of matchboxes that learns {kit.game.name}, after {inventor}. "
        f"You need {len(kit.labels)} boxes ({' + '.join(map(str, turns.values()))}, by turn) and "
        f"{kit.beads.total():,} beads{', with spares for rewards' * (max(settings.rewards) > 0)}. "
        + (f"The beads are those that it holds after {counted(games, 'game')}. " if games else "")
        + "Print at actual size."
    )


def rules(kit: Kit) -> list[str]:
    settings, game = kit.brain.settings, kit.game
    boxes = "the last box that gave a bead" if settings.last_only else "every open box"
    changes = zip(("a win", "a draw", "a loss"), settings.rewards, strict=True)
    lesson = "; ".join(f"for {result}, {_change(beads)}" for result, beads in changes if beads)
    if kit.has_arrows:
        find, move = "take its mirror image.", "make the move of the arrow of that colour"
    else:
        find = "turn the board round or take its mirror image. With one square left, just play it."
        move = "play the square of that colour"
    return [
        *[_PAWN_MOVES.format(first=game.sides[0])] * kit.has_arrows,
        "Stick each label on a matchbox. Each coloured disc on it says how many beads of that "
        "colour go in. Moves that are alike by symmetry share one disc.",
        f"On the machine's turn, find the box that shows the board. You may have to {find}",
        f"Shake the box, draw a bead without looking, and {move} on the board as the label shows "
        "it. Leave the box open, with the bead on top.",
        f"When the game ends, put each bead back. Then, in {boxes}, using the colour that was "
        f"drawn: {lesson or 'do nothing'}.",
        _when_empty(kit),
    ]


def score_columns(kit: Kit) -> dict[str, float]:
    """Each heading, and its width in millimetres."""
    changed = "Box that lost a bead" if kit.brain.settings.last_only else "Boxes opened"
    return {"Game": 13, "Player": 20, "Result": 15, changed: 39}


_PAWN_MOVES = (
    "{first} moves first. A pawn steps forward onto an empty square, or captures one square "
    "diagonally forward. To win, reach the far row or leave the other side no move."
)


def _when_empty(kit: Kit) -> str:
    settings = kit.brain.settings
    stock = ", ".join(map(str, settings.beads))
    if len(settings.beads) > 1:
        stock += " by turn, the last number serving for any later turn"
    if not settings.resigns:
        return f"If that leaves a box empty, refill it with this many beads for each disc: {stock}."
    blamed = "the last box that gave a bead" if settings.last_only else "each box that gave a bead"
    return (
        f"If the machine comes to an empty box, it resigns. That is a loss for {blamed}, and the "
        "empty one stays empty. If the box for its first move is empty, it would resign that game "
        f"for ever, so instead refill it with {counted(settings.beads[0], 'bead')} for each disc."
    )


def _change(beads: int) -> str:
    if beads < -1:
        return f"take out {-beads} beads, or all if there are fewer"
    return f"{'add' if beads > 0 else 'take out'} {counted(abs(beads), 'bead')}"
