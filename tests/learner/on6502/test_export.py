import re
from pathlib import Path

import pytest

import roms
from asm.prg import parse_prg
from emulator import C64
from emulator.memory import program_report
from emulator.memory.runs import rom_script
from learner import Brain, Hexapawn, Nim, Noughts, train
from learner.api.machine import export
from learner.learners import LEARNERS, Settings
from learner.on6502.export import RAM_FITTED
from matchbox64_common.errors import InputError

NOT_PROGRAMS = {"demux": "export wedge", "kernal": "of its own", "rivals": "rivals.asm"}


def blank(game, learner="afterstate"):
    return Brain.blank(game, Settings(learner))


@pytest.mark.parametrize("name", roms.names())
def test_every_rom_starts_from_basic_or_is_refused_with_a_mend(name):
    if name in NOT_PROGRAMS:
        with pytest.raises(InputError, match=NOT_PROGRAMS[name]):
            export(name)
    else:
        loaded = parse_prg(export(name.upper()).prg)
        assert (loaded.origin, loaded.entry) == (0x0801, 2061)
        assert loaded.end <= RAM_FITTED


@pytest.mark.parametrize(
    "brain",
    [
        *(pytest.param(blank(Noughts(), name), id=f"noughts {name}") for name in LEARNERS),
        pytest.param(blank(Nim()), id="nim"),
        pytest.param(blank(Nim((18,) * 3, take=None, misere=True)), id="widest nim"),
        pytest.param(blank(Nim((2,) * 9), "menace"), id="deepest nim"),
        pytest.param(blank(Nim((1,)), "joy"), id="smallest nim"),
    ],
)
@pytest.mark.slow
def test_the_prg_alone_runs_in_16k_and_within_the_budget(brain):
    exported, c64 = export(brain), C64(cpu="fast", ram="16K")
    c64.load(parse_prg(exported.prg))
    report = program_report(c64, (), cycles=3_000_000)
    assert "WIPE ITS BRAIN" in c64.screen
    assert report.fits


def test_a_brain_with_another_history_changes_only_data():
    fresh, trained = (export(train(Noughts(), games=games).brain) for games in (0, 100))
    changed = {
        fresh.program.origin + at
        for at, (old, new) in enumerate(zip(fresh.program.data, trained.program.data, strict=True))
        if old != new
    }
    assert changed
    lines = fresh.program.source_map.items()
    assert not changed & {
        at + n for at, line in lines if line.kind == "code" for n in range(line.size)
    }
    assert trained.title == "Noughts against menace, after 100 games."
    assert trained.notes == ()


def test_notes_say_what_will_surprise():
    brain = train(Noughts(), side="second", opponent="adversary", games=10).brain
    one_side, taught = export(brain).notes
    assert "only been trained to move second" in one_side
    assert "against a random one" in taught
    assert "shows nothing" in export("menace").notes[0]


@pytest.mark.parametrize(
    ("game", "learner", "reason"),
    [
        (Hexapawn(), "menace", "only noughts and nim .* for hexapawn"),
        (Nim((1,) * 10), "joy", "room for 9 piles of up to 18"),
        (Nim((19, 1)), "joy", "room for 9 piles of up to 18"),
        (Nim(), "joy", r"with joy needs at least [\d,]+ bytes more .* train afterstate"),
        (Nim(), "menace", "train afterstate"),
        (Nim((7,) * 9), "afterstate", "train on a smaller Nim"),
        (Nim((18,) * 4, take=None), "afterstate", "train on a smaller Nim"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_brain_that_cannot_be_exported_is_told_why(game, learner, reason):
    with pytest.raises(InputError, match=reason):
        export(blank(game, learner))


def test_a_users_variant_of_a_game_does_not_get_its_board():
    class Reversed(Noughts):
        def outcome(self, position):
            return (result := super().outcome(position)) and -result

    with pytest.raises(InputError, match="for a game of your own"):
        export(blank(Reversed()))


def test_empty_piles_take_no_room():
    assert export(blank(Nim((0, 0, *[1] * 9)))).program.symbols["NIM_PILES"] == 9


@pytest.mark.parametrize(
    ("game", "learner"), [*((Noughts(), name) for name in LEARNERS), (Nim(), "afterstate")], ids=str
)
def test_the_manual_has_the_ram_that_a_run_with_play_and_training_uses(game, learner):
    c64 = C64(cpu="fast", ram="16K")
    c64.load(export(train(game, learner=learner, games=0).brain).program)
    used = program_report(c64, rom_script(game.name)).used
    manual = (Path(__file__).parents[3] / "docs/reference/real-c64.md").read_text("utf-8")
    stated = re.search(rf"\| {game.name} \| `{learner}` \| ([\d,]+)", manual)[1]
    assert used == pytest.approx(int(stated.replace(",", "")), abs=100)
    assert "TRAINING AGAINST" in c64.screen
    assert any(c64.peek_bytes("games_played", 10))
