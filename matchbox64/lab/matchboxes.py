"""A brain's boxes, and what one game did to them, as the page draws them."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, cast

from learner.brain import Brain
from learner.brain.boxes import Box
from learner.exact.boxes import boxes_in_use
from learner.games.written import AnyWrittenGame
from learner.learners import Choice, TrainingMove
from learner.learners.kind import Amounts
from matchbox64.lab.actions import Json
from matchbox64.lab.boards import board, move_cells
from matchbox64.views.brain import box_title, entries

BOXES_A_SHELF = 12
_BEADS_A_ROW = 10


def shelf(brain: Brain, number: int) -> Json:
    """Some of the boxes that its best moves can lead it to. Past the last shelf is the last."""
    boxes = list(islice(boxes_in_use(brain), (number + 1) * BOXES_A_SHELF + 1))
    number = min(number, max(len(boxes) - 1, 0) // BOXES_A_SHELF)
    first, end = number * BOXES_A_SHELF, (number + 1) * BOXES_A_SHELF
    return {
        "number": number,
        "more": len(boxes) > end,
        "key": brain.kind.caption,
        "boxes": [_box(brain, box, box.choices) for box in boxes[first:end]],
    }


def lesson(brain: Brain, title: str, steps: Sequence[TrainingMove], *, drawn: bool) -> Json:
    """The boxes that the learner opened in one game, with each move chosen and its reward."""
    boxes = [
        _box(brain, Box.of(brain.game, step.position, step.after, step.move), step.before)
        for step in steps
        if step.by_learner
    ]
    word = "drawn" if drawn and brain.draws_by_chance else "played"
    return {"title": title, "word": word, "boxes": boxes}


def _box(brain: Brain, box: Box, before: Sequence[Choice]) -> Json:
    game = cast(AnyWrittenGame, brain.game)
    by_moves: dict[Any, Choice] = {choice.moves: choice for choice in before}
    earlier = Box(box.position, tuple(by_moves[each.moves] for each in box.choices), box.best_move)
    rows = zip(*(entries(brain, each, _BEADS_A_ROW) for each in (box, earlier)), strict=True)
    beads = brain.kind.has_beads
    return {
        "title": box_title(game, box).replace(",", " "),  # so that Nim's can wrap
        "board": {
            **board(game, box.position),
            "marked": move_cells(game, box.position, box.best_move)["cells"],
        },
        "rows": [
            {
                "label": now.label,
                "share": now.share,
                "beads": now.length if beads else None,
                "figure": now.figure,
                "chosen": now.best,
                "change": _change(brain, then.figure, now.figure),
            }
            for now, then in rows
        ],
    }


def _change(brain: Brain, before: str, after: str) -> str:
    if before == after:
        return ""
    if brain.kind.has_beads:
        return f"{int(after) - int(before):+}"
    return f"was {before}" if brain.kind.amounts is Amounts.CHANCE else "changed"
