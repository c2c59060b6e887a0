"""How `train`, `evaluate` and `show` present each kind of game."""

from typing import Any

from learner.rally import Rally
from matchbox64.cli.presenters.board import BoardPresenter
from matchbox64.cli.presenters.rally import RallyPresenter

Presenter = BoardPresenter | RallyPresenter
_OWN_PRESENTERS: dict[type, type[Presenter]] = {Rally: RallyPresenter}


def presenter_for(game: Any) -> Presenter:
    return _OWN_PRESENTERS.get(type(game), BoardPresenter)(game)
