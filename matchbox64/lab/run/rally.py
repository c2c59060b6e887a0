"""Rally, which the view opens on. It goes on from the brain that the browser has kept."""

from contextlib import suppress
from dataclasses import replace

from emulator.input.script import Script, Step
from learner.api.loading import loads
from learner.rally import Rally, RallyBrain
from learner.rally.brain import USUAL
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.run.programs import Recipe, Setup
from matchbox64.lab.run.session import Session
from matchbox64_common.errors import InputError

ROM = _KEY = "rally"

_BYTES_A_POKE = 64
_FRAMES_BETWEEN_KEEPS = 50


class RallySession(Session):
    def __init__(self, setup: Setup, kept: KeptBrains) -> None:
        self._kept, self._kept_at = kept, 0
        self._blank = USUAL.blank(Rally(), 0)
        self._brain: RallyBrain = kept.brain(_KEY, Rally(), self._blank.name) or self._blank
        load = setup.loader(USUAL.build.program)
        recipe = Recipe("Rally", load, (ROM,), (f"c64.load({ROM!r})",), pokes=self._pokes())
        super().__init__(recipe.build())

    @property
    def notes(self) -> list[str]:
        aside = "What it learns in a replay is not kept. “Start again” returns to the kept brain."
        return super().notes + [aside] * self.visiting

    def restart(self) -> None:
        self.keep(now=True)
        self.recipe = replace(self.recipe, pokes=self._pokes())
        self._begin(self.recipe.build())

    def replay(self) -> None:
        self.keep(now=True)
        super().replay()
        self.visiting = True

    def keep(self, *, now: bool) -> None:
        """Not from a replay, which begins with an older brain and may wipe it."""
        frame = self.playback.frame
        is_due = now or abs(frame - self._kept_at) >= _FRAMES_BETWEEN_KEEPS
        if self.visiting or not is_due:
            return
        state = self.playback.c64.peek_bytes("state", len(self._blank.state))
        brain, self._kept_at = self._brain.with_state(state), frame
        if _experience(brain) != _experience(self._brain):
            with suppress(InputError):  # the game was half way through changing it
                loads(brain.dumps())
                self._brain = brain
                self._kept.keep(_KEY, brain, _experience(brain))

    def _pokes(self) -> Script:
        """As steps, so that a script of the play has them too."""
        if not _experience(self._brain):
            return ()
        state, address = self._brain.state, USUAL.build.symbol("state")
        return tuple(
            Step("poke", (f"${address + at:04X}", *map(str, state[at : at + _BYTES_A_POKE])))
            for at in range(0, len(state), _BYTES_A_POKE)
        )


def _experience(brain: RallyBrain) -> int:
    return brain.games + brain.match_balls
