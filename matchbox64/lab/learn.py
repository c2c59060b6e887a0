"""The Learn view: a game against a learner or a searcher, and the training of that learner."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from learner.api.machine import export
from learner.api.training import train
from learner.brain.brain import Brain
from learner.catalogue import USUAL_GAME, named_game
from learner.games.naming import describe_game
from learner.games.rules import FIRST, SECOND, AnyGame
from learner.games.written import AnyWrittenGame
from learner.learners import OPPONENTS
from learner.learners.catalogue import FRUGAL, USUAL
from learner.named_players import player
from learner.training.plan import check_games, check_seed, read_options
from matchbox64.lab import limits
from matchbox64.lab.actions import Json, action
from matchbox64.lab.admission import check_learner, check_size, uploaded_brain
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.learner_panel import MENACE_FORMS, LearnerPanel, blank
from matchbox64.lab.opponents import opponents_at
from matchbox64.lab.questions import AskingView
from matchbox64.lab.table import Table
from matchbox64.lab.trainers import Trainers
from matchbox64.views.learning import as_side, brain_title
from matchbox64.views.text import printable
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError

_LONGEST_FILE_NAME = 80


class LearnView(AskingView):
    def __init__(self, trainers: Trainers, kept: KeptBrains, abandoned: Callable[[], bool]) -> None:
        self._kept = kept
        self._start_run = partial(trainers.start, abandoned=abandoned)
        self._panels: dict[tuple[AnyGame, str], LearnerPanel] = {}  # the longest unused first
        self._panel: LearnerPanel | None = None  # that of the opponent, unless it is a searcher
        self._wanted: dict[str, str] = {}  # the opponent for each game, whatever its rules
        self._side, self._learns, self._shows_values = FIRST, True, False
        self.choose_game(USUAL_GAME)

    # The game

    @action
    def choose_game(self, name: str, piles: str = "", take: int = 3, misere: bool = False) -> None:
        options = {"piles": piles or None, "take": take, "misere": misere}
        own = [key for key in named_game(name).options if options.get(key) is not None]
        game = named_game(name, **{key: options[key] for key in own})
        check_size(game)
        opponents = opponents_at(game)
        liked = [self._wanted.get(game.name), USUAL.name, FRUGAL.name, *opponents.names]
        able = [each for each in opponents.names if each not in opponents.barred]
        self._meet(game, min(able, key=liked.index), chosen=game.name not in self._wanted)

    @action
    def choose_opponent(self, name: str) -> None:
        opponents = opponents_at(self._game)
        if name not in opponents.names:
            raise InputError(f"choose an opponent from {', '.join(opponents.names)}")
        self._meet(self._game, name, chosen=True)

    @action
    def new_game(self, side: int) -> None:
        self._side = whole_number(side, "a side", FIRST, SECOND)
        self._seat(self._game, self._panel, self._opponent)

    @action
    def let_it_learn(self, wanted: bool) -> None:
        """From the game in hand, too."""
        self._learns = wanted

    @action
    def show_values(self, wanted: bool) -> None:
        self._shows_values = wanted

    @action
    def move(self, turn: str, move: str) -> None:
        self._take_turn(turn, lambda: self._table.play(move))

    @action
    def reply(self, turn: str) -> None:
        self._take_turn(turn, self._table.reply)

    # The learner

    @action
    def configure(
        self,
        opponent: str | None = None,
        side: str | None = None,
        random_starts: bool | None = None,
        beads: str | None = None,
        rewards: str | None = None,
        seed: int | None = None,
    ) -> None:
        """What is left out stays as it is."""
        if opponent not in (None, *OPPONENTS):  # `train` would take a file's name, and run the file
            raise InputError(
                f"there is no opponent {opponent!r}; choose from {', '.join(OPPONENTS)}"
            )
        texts = {"opponent": opponent, "side": side, "beads": beads, "rewards": rewards}
        given = read_options(self._game, random_starts=random_starts, **texts)
        self._caught_up().configure(None if seed is None else check_seed(seed), **given)

    @action
    def use_preset(self, name: str) -> None:
        panel = self._caught_up()
        if name not in MENACE_FORMS or not panel.brain.kind.has_beads:
            raise InputError(f"the presets are {USUAL.name}'s: {', '.join(MENACE_FORMS)}")
        panel.configure(**MENACE_FORMS[name])

    @action
    def train(self, games: str, on: str) -> None:
        count, panel = check_games(games, 1, limits.MAX_GAMES), self._caught_up()
        if count == 1:
            panel.watch_game(on)
        else:
            panel.train(count, on)

    @action
    def train_until_unbeatable(self, on: str) -> None:
        self._caught_up().train_until_unbeatable(on)

    @action
    def stop(self) -> None:
        self._caught_up().stop()

    @action
    def forget(self) -> None:
        panel = self._caught_up()
        fresh = blank(panel.game, panel.chosen_settings, panel.brain.seed)
        self._take_in(fresh, "It knows nothing.")

    @action
    def turn_to(self, shelf: int) -> None:
        self._caught_up().turn_to(shelf)

    def adopt(self, data: bytes, name: str) -> None:
        """Take an uploaded brain. `name` is only for showing."""
        name = printable(name[:_LONGEST_FILE_NAME]) or "the file"
        self._take_in(uploaded_brain(data, name), f"Loaded {name}.")

    def file(self, kind: str) -> tuple[str, bytes]:
        """The name and content of a download."""
        panel = self._caught_up()
        stem = f"{panel.game.name}-{panel.brain.name}"
        if kind == "brain":
            return f"{stem}.json", panel.brain.dumps().encode()
        if kind == "prg":
            exported = export(panel.brain)
            panel.news = " ".join((exported.title, *exported.notes))
            return f"{exported.name}.prg", exported.prg
        raise InputError("the downloads are brain and prg")

    def state(self) -> Json:
        panel = self._caught_up() if self._panel else None
        for each in self._panels.values():
            each.catch_up()  # one that was left in training stops a little later
        opponents = opponents_at(self._game)
        return {
            "game": describe_game(self._game),
            "title": self._game.title,
            "sides": [as_side(self._game, side) for side in (FIRST, SECOND)],
            "side": self._side,
            "opponents": {"Learners": opponents.learners, "Searchers": opponents.searchers},
            "barred": opponents.barred,
            "opponent": self._opponent,
            "stand_in": self._stand_in(),
            "learns": self._will_learn(panel),
            "unbeatable": self._faces_unbeatable(panel),
            "shows_values": self._shows_values,
            "table": self._table.state(self._shows_values),
            "learner": panel and panel.state(),
            "question": self._open_question(),
        }

    def _stand_in(self) -> str:
        wanted = self._wanted[self._game.name]
        if why := opponents_at(self._game).barred.get(wanted):
            return f"With these rules {self._opponent} stands in for {wanted} ({why})."
        return ""

    def _faces_unbeatable(self, panel: LearnerPanel | None) -> bool:
        return panel is not None and panel.unbeatable(1 - self._side)

    def _will_learn(self, panel: LearnerPanel | None) -> bool:
        """To learn is to try other moves than the best, which only the best are proved against."""
        return panel is not None and self._learns and not self._faces_unbeatable(panel)

    def _caught_up(self) -> LearnerPanel:
        """The learner's panel, with any run that has just ended taken into account."""
        if (panel := self._panel) is None:
            raise InputError(f"no learner is playing: {self._opponent} is a searcher")
        panel.catch_up()
        turn = self._table.turn
        self._table.replace_brain(
            panel.brain, learn=self._will_learn(panel), unbeatable=self._faces_unbeatable(panel)
        )
        if turn != self._table.turn:
            panel.lesson = None
        return panel

    def _take_turn(self, turn: str, act: Callable[[], None]) -> None:
        panel = self._caught_up() if self._panel else None
        if turn != self._table.turn:  # a second click, or a tab that has fallen behind
            return
        act()
        if panel is None:
            return
        in_play, learned = self._table.in_play, None
        if in_play.outcome is None:
            title = "The boxes that it has opened in this game"
        elif not in_play.learning:
            title = "It played its best moves, and learned nothing"
        elif panel.training:
            title = "It is busy training, so it learns nothing from this game"
        else:
            title, learned = "What it learned from your game", in_play.brain
        panel.lesson = self._table.lesson(title, learned)
        if learned:
            panel.become(learned, f"Game {learned.games:,}: against you.")

    def _meet(self, game: AnyWrittenGame, opponent: str, *, chosen: bool) -> None:
        """Seat a searcher, or a learner with the brain that this tab has for it."""
        panel = self._panel_of(game, opponent)
        if panel is None and opponent in opponents_at(game).learners:
            check_learner(game, opponent)
            panel = self._new_panel(train(game, learner=opponent, games=0, curve=False).brain)
        self._seat(game, panel, opponent, chosen=chosen)

    def _take_in(self, brain: Brain, news: str) -> None:
        """A trained brain is replaced only if the person agrees."""

        def go_ahead() -> None:
            self._free_panel(brain)  # a run may have begun while the question was open
            panel = self._new_panel(brain, news)
            self._seat(panel.game, panel, brain.name, chosen=True)
            self._keep(brain)

        earlier = self._free_panel(brain)
        if earlier and earlier.trained and earlier.brain != brain:
            text = f"This loses the brain of {brain_title(earlier.brain)}."
            self._ask(text, "Replace it" if brain.games else "Forget it", go_ahead)
        else:
            go_ahead()

    def _free_panel(self, brain: Brain) -> LearnerPanel | None:
        """That of the same game and learner, which must not be in training."""
        if panel := self._panel_of(brain.game, brain.name):
            panel.catch_up()
            panel.check_free()
        return panel

    def _panel_of(self, game: AnyGame, learner: str) -> LearnerPanel | None:
        """If the pairing is open in this tab, or the browser has kept its brain."""
        if panel := self._panels.get((game, learner)):
            return panel
        if text := self._kept.text(_key(game, learner)):
            with suppress(InputError):
                brain = uploaded_brain(text.encode(errors="replace"), "the kept brain")
                if (brain.game, brain.name) == (game, learner):
                    return self._new_panel(brain, "It goes on from the brain that was kept.")
        return None

    def _new_panel(self, brain: Brain, news: str = "") -> LearnerPanel:
        return LearnerPanel(brain, self._start_run, news, changed=self._keep)

    def _keep(self, brain: Brain) -> None:
        self._kept.keep(_key(brain.game, brain.name), brain, brain.games)

    def _seat(
        self, game: AnyWrittenGame, panel: LearnerPanel | None, opponent: str, chosen: bool = False
    ) -> None:
        """Begin a game. Whatever can be refused is, before anything changes."""
        rival = panel.brain if panel else player(opponent, game, seed=secrets.randbits(32))
        self._table = Table(game, rival, self._side, self._will_learn(panel))
        if self._panel and self._panel is not panel:
            self._panel.stop()
        self._game, self._panel, self._opponent = game, panel, opponent
        if chosen:
            self._wanted[game.name] = opponent
        if panel:
            panel.lesson = None
            self._panels.pop((game, opponent), None)
            self._panels[game, opponent] = panel
        idle = [key for key, each in self._panels.items() if not each.training]
        for key in idle[: -limits.MAX_BRAINS]:  # whose brains are kept
            del self._panels[key]


def _key(game: AnyGame, learner: str) -> str:
    return f"{learner} at {json.dumps(describe_game(game), sort_keys=True)}"
