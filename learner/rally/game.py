"""Rally as `train`, `evaluate`, `export` and `brain_report` see it."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from learner.brain import BrainError
from learner.learnable import Learnable, OnProgress, Sides
from learner.learners.table import first_state
from learner.rally.brain import LEARNERS, MAX_COUNT, USUAL, RallyBrain
from learner.rally.evaluation import RallyEvaluation, judge
from learner.rally.sample import Sample
from learner.rally.training import RallyTrainer
from learner.training.loop import Request
from learner.training.plan import PATIENCE, check_seed, word
from matchbox64_common.errors import InputError
from roms.budget import DEFAULT_BUDGET

if TYPE_CHECKING:
    from emulator.memory import MemoryReport
    from learner.on6502.export import Export

_WHY_NOT = {
    "opponent": "rally trains only on serves at random, and against itself; leave the opponent out",
    "side": "rally's machine always has the same bat; leave the side out",
    "random_starts": "every serve in rally is at random already; leave random starts out",
}


@dataclass(frozen=True)
class Rally(Learnable):
    """The bat-and-ball game. A game is one serve, and a win is a return."""

    name: ClassVar[str] = "rally"
    built_in = True
    aliases = options = ()
    brain_type = RallyBrain
    why_no_rules = (
        "rally is a video game, with no turns or positions, and is played only by a brain, which "
        "train, evaluate, show, memory and export take; to play yours, `matchbox64 export rally`, "
        "and then `matchbox64 run rally.prg --live`, or load that in the lab, VICE or a C64"
    )

    def blank_brain(self, seed: int = 0, learner: str = USUAL.name) -> RallyBrain:
        return LEARNERS[learner].blank(self, check_seed(seed))

    def trainer(self, request: Request) -> RallyTrainer:
        learner = word(str(request.learner or (request.earlier or USUAL).name))
        _refuse_unsuited(learner, request)
        first = request.earlier or self.blank_brain(request.seed, learner)
        to_proof = "until_unbeatable" in request.options
        usual = PATIENCE if to_proof else first.usual_serves
        serves = usual if request.games is None else request.games
        if serves > (room := MAX_COUNT - first.games):
            raise InputError(f"this brain can count only {room:,} more serves; give fewer games")
        needed = _bytes_needed(first.name)
        for size, kind in (request.budget, "budget"), (request.ram, "RAM fitted"):
            if size is not None and needed > size:
                raise InputError(
                    f"rally needs {needed:,} bytes, and the {kind} is {size:,}; allow more"
                )
        court = first.court(request.cpu, request.ram)
        return RallyTrainer(court, first, serves, to_proof, request.curve, needed)

    def evaluate(
        self,
        player: object,
        sides: Sides,
        games: int | None,
        seed: int | None,
        progress: OnProgress,
    ) -> RallyEvaluation | Sample:
        """Every shot, and matches; or given `games`, so many fresh serves. Nothing is learned."""
        if not isinstance(player, RallyBrain):
            raise BrainError(
                f"rally is played only by a brain of its own, not by a {type(player).__name__}; "
                "train(Rally()).brain is one"
            )
        if sides is not None:
            raise InputError(_WHY_NOT["side"])
        seed = seed or 0
        if games is None:
            return judge(player, seed, progress)
        if games == 0:
            raise InputError("a sample needs at least one serve; give more games")
        generator = first_state(f"evaluate {seed}")  # unrelated to the one that trains
        return Sample(games, player.court().test(games, generator, progress), seed)

    def export(self, brain: RallyBrain, on_disk: bool) -> "Export":
        from learner.on6502.rally import export

        title = f"Rally against {brain.name}, after {brain.experience}."
        game = brain.build.program(ON_DISK=1) if on_disk else brain.build.program()
        return export(game, brain, brain.state, title, brain.kept if on_disk else None)

    def memory(self, brain: RallyBrain, cpu: str, ram: int | None, budget: int) -> "MemoryReport":
        """Of the whole running game, with 16K fitted unless `ram` says otherwise."""
        return brain.court(cpu, ram).report(budget)


def _refuse_unsuited(learner: str, request: Request) -> None:
    if learner not in LEARNERS:
        raise InputError(f"only {' and '.join(LEARNERS)} can learn rally; name one of them")
    if request.earlier and request.earlier.name != learner:
        raise InputError(
            f"{request.earlier.name} made this brain, so {learner} cannot go on from it; "
            "leave the learner out"
        )
    if request.on not in (None, "6502"):
        raise InputError("rally and its learners exist only as 6502 code; train it on the 6502")
    for name, value in request.options.items():
        if name == "until_unbeatable":
            if not LEARNERS[learner].can_be_proved:
                raise InputError(
                    f"only {USUAL.name} can be proved unbeatable at rally; "
                    f"give {learner} a number of games, and then evaluate it"
                )
        elif value is not False:
            other = f"{learner} has no settings, so none for {name}; leave that out"
            raise InputError(_WHY_NOT.get(name, other))


@cache
def _bytes_needed(learner: str) -> int:
    """Training changes only the stack's peak, by the few bytes that an interrupt's timing does."""
    game = Rally()
    return game.memory(game.blank_brain(0, learner), "fast", None, DEFAULT_BUDGET).used
