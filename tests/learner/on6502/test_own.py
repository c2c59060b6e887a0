"""A learner that a user has written in 6502."""

import pickle
from pathlib import Path

import pytest

import roms
from learner.brain.file import seal, unseal
from matchbox64 import (
    AssemblyError,
    EmulationError,
    Hexapawn,
    InputError,
    Nim,
    Noughts,
    export,
    load,
    loads,
    sweep,
    train,
)
from tests.learner.toy_games import Countdown
from tests.roms.games.arcade import Arcade
from tests.support.acme import run_acme

EXAMPLE = Path(__file__).parents[3] / "examples" / "own_learner.asm"
SAMPLE = Path(__file__).parents[1] / "samples" / "1-hexapawn-own-6502.json"
SMALL, SMALL_NIM = Hexapawn(), Nim((2, 3, 4), misere=True)
SKELETON = """\
learner_forget  rts
learner_best    ldx #0
                {best}
                rts
learner_learn   {learn}
                rts
{more}
brain           !skip {size}
"""
BEST, LEARN, MORE, BRAIN = 3, 5, 7, 8


@pytest.fixture
def write(tmp_path):
    def written(best="nop", learn="nop", more="", size="POSITIONS"):
        path = tmp_path / "mine.asm"
        path.write_text(SKELETON.format(best=best, learn=learn, more=more, size=size))
        return path

    return written


def quickly(game, learner, games=4, **options):
    return train(game, learner=learner, games=games, curve=False, **options)


class Halfway:
    """What the example says that it does, written apart."""

    symmetric = True

    def __init__(self, game, random):
        self.game, self.values = game, {}

    def value(self, position, move):
        after = self.game.play(position, move)
        if (outcome := self.game.outcome(after)) is None:
            return self.values.get(self.game.canonical(after), 128)
        return (128, 255, 0)[outcome * (1 - 2 * self.game.turn(position))]

    def best_move(self, position):
        return max(self.game.moves(position), key=lambda move: self.value(position, move))

    choose = best_move

    def learn(self, steps, reward):
        for position, move in steps:
            after = self.game.canonical(self.game.play(position, move))
            self.values[after] = (self.values.get(after, 128) + (128, 255, 0)[reward]) // 2


@pytest.mark.parametrize("game", [SMALL, SMALL_NIM, Noughts()], ids=str)
def test_the_example_learns_what_it_says(game):
    ours, model = (quickly(game, each, 25, opponent="self") for each in (EXAMPLE, Halfway))
    assert ours.tally == model.tally and not ours.notes
    for position in ours.brain.positions:
        assert ours.brain.best_move(position) == model.brain.best_move(position)
        for choice in ours.brain.holds(position):
            assert choice.amount == model.learner.value(position, choice.moves[0])


@pytest.mark.parametrize(
    ("name", "opponent"), [("joy", "adversary"), ("menace", "self"), ("afterstate", "random")]
)
def test_a_copy_of_one_of_ours_is_its_twin(name, opponent):
    copy, twin = (
        train(SMALL, learner=each, opponent=opponent, games=30, seed=3)
        for each in (roms.path(name), name)
    )
    assert copy.brain.table == twin.brain.table and copy.tally == twin.tally and not copy.notes
    assert all(copy.brain.best_move(at) == twin.brain.best_move(at) for at in twin.brain.positions)


def test_a_brain_holds_its_files_and_resumes_without_them(tmp_path):
    first, rest = EXAMPLE.read_text().split("brain           !skip")
    (tmp_path / "part.inc").write_text(first)
    (tmp_path / "notes.txt").write_text("private")
    mine = tmp_path / "Mine.ASM"
    source = f'; caf\xe9 !source "notes.txt"\n!source "part.inc"\nbrain !skip{rest}'
    mine.write_bytes(source.replace("\n", "\r\n").encode("latin-1"))
    text, whole = quickly(SMALL, mine, 7).brain.dumps(), quickly(SMALL, mine, 20).brain
    assert "private" not in text and str(tmp_path) not in text
    assert whole.table == quickly(SMALL, EXAMPLE, 20).brain.table
    mine.unlink()
    (tmp_path / "part.inc").unlink()
    assert train(SMALL, resume=loads(text), games=13).brain == whole
    assert pickle.loads(pickle.dumps(whole)) == whole


def test_a_stored_source_reads_no_file(write):
    content = unseal(quickly(SMALL, write()).brain.dumps())
    content["source"][0][0][1] += f'!binary "{EXAMPLE}"'
    with pytest.raises(AssemblyError, match="cannot find"):
        train(SMALL, resume=loads(seal(content)), games=1)


@pytest.mark.parametrize(
    "change", [{"source": [[], 1, True]}, {"source": 3}, {"answers": []}, {"answers": ["ff" * 37]}]
)
def test_a_brain_with_a_wrong_field_is_refused(write, change):
    content = unseal(quickly(SMALL, write()).brain.dumps())
    with pytest.raises(InputError, match="not a usable brain"):
        loads(seal(content | change))


def test_the_stored_sample_plays_and_learns_on():
    brain = load(SAMPLE)
    assert (brain.games, brain.table_sha256[:16]) == (20, "d8322365e42f4b04")
    assert (
        train(SMALL, resume=brain, games=5).brain.table == quickly(SMALL, EXAMPLE, 25).brain.table
    )


def test_an_edited_learner_takes_over_a_brain_of_its_size(write):
    brain = quickly(SMALL, write()).brain
    assert quickly(SMALL, write(learn="inc brain"), 3, resume=brain).brain.table[0] == 3
    with pytest.raises(InputError, match="brain of 5 bytes, and the one to resume has 37"):
        quickly(SMALL, write(size=5), resume=brain)


@pytest.mark.parametrize(
    ("parts", "line", "words"),
    [
        ({"best": "ldx choice_count"}, BEST, "illegal move: X is 2, and the moves here are 0 to 1"),
        ({"learn": "ldx #99 : jsr try_move"}, LEARN, "illegal move: X is 99"),
        ({"best": "jmp *"}, BEST, "still running after 100,000 cycles"),
        ({"learn": "jsr fill_brain : jmp learner_learn", "size": 900}, LEARN, "still running"),
        ({"learn": "sta $4000"}, LEARN, "the RAM fitted ends at \\$3FFF"),
        ({"learn": "sta brain + POSITIONS"}, LEARN, "writes .* past the end of its brain"),
        ({"best": "lda brain + POSITIONS"}, BEST, "reads .* past the end of its brain"),
        ({"learn": "ldy #0 : sta try_move,y"}, LEARN, "not the learner's"),
        ({"learn": "ldy #0 : sta side_bits,y"}, LEARN, "not the learner's"),
        ({"learn": "ldx #0 : sta $30,x"}, LEARN, "writes \\$0030"),
        ({"learn": "sta $d800"}, LEARN, "writes \\$D800, in a chip"),
        ({"best": "lda $d012"}, BEST, "reads \\$D012, in a chip.* random_below"),
        ({"learn": "sta $0400"}, LEARN, "writes \\$0400, which is not"),
        ({"best": "lda $a2"}, BEST, "reads \\$00A2, which is not"),
        ({"best": "lda $e000"}, BEST, "reads \\$E000, which is not"),
        ({"best": "inc brain"}, BEST, "only asked its opinion"),
        ({"learn": "inc $0100"}, LEARN, "\\$0100, which is not"),
        ({"best": "bit $a2"}, BEST, "reads \\$00A2, which is not"),
        ({"best": "!byte $2c, $12, $d0"}, BEST, "reads \\$D012, in a chip"),
        ({"learn": "jsr learner_learn"}, LEARN, "stack overflowed"),
        ({"best": "sed"}, BEST, "left decimal mode on"),
        ({"learn": "lda #$0c : pha : plp"}, LEARN, "left decimal mode on"),
        ({"learn": "brk"}, LEARN, "BRK"),
        ({"learn": "pha"}, LEARN + 1, "stack may be out of balance"),
    ],
)
def test_a_fault_is_laid_at_its_line(write, parts, line, words, monkeypatch):
    monkeypatch.setattr("learner.on6502.guarded.MOST_CYCLES", 100_000)
    with pytest.raises(EmulationError, match=words) as raised:
        quickly(SMALL, write(**parts))
    assert pickle.loads(pickle.dumps(raised.value)).location.line == f"mine.asm:{line}"


@pytest.mark.parametrize(
    ("parts", "line", "words"),
    [
        ({"size": 14_000}, BRAIN, "bytes past the end of a 16K machine"),
        ({"size": 50_000}, BRAIN, "bytes past the end of a 16K machine"),
        ({"size": 70_000}, BRAIN, "past 16K"),
        ({"more": "!fill 14000"}, MORE, "bytes past the end of a 16K machine"),
        ({"size": "1 : nop"}, BRAIN, "move this line above brain"),
        ({"more": "* = $0400 : nop"}, MORE, "leave out `\\* =`"),
        ({"more": "entry !byte 0"}, MORE, "already has entry"),
        ({"best": "dec choice_count"}, BEST, "the trainer's memory"),
        ({"best": "sta $01"}, BEST, "use learner_scratch"),
        ({"best": "jsr try_moves"}, BEST, "try_moves"),
    ],
)
def test_a_mistake_in_the_source_is_laid_at_its_line(write, parts, line, words):
    with pytest.raises(AssemblyError, match=f"(?s)^mine.asm:{line}: .*{words}"):
        quickly(SMALL, write(**parts))


def test_aliases_recursion_and_moved_code_are_taken(write):
    more = "learner_choose = learner_best\nagain jsr again\n!pseudopc $fb { rts }"
    plain, odd = quickly(SMALL, write()), quickly(SMALL, write(best="clv : bvs again", more=more))
    assert odd.tally == plain.tally and odd.bytes_needed > plain.bytes_needed + 200


@pytest.mark.parametrize(
    "parts",
    [
        {"best": "!byte $2c : ldx #1"},
        {"best": "!byte $24 : inx"},
        {"learn": "sed : lda brain : clc : adc #1 : sta brain : cld"},
        {"learn": "php : sed : plp"},
        {"learn": "ldx #160\n- pha : dex : bne -\nldx #160\n- pla : dex : bne -"},
    ],
)
def test_ordinary_habits_of_the_6502_are_no_faults(write, parts):
    assert quickly(SMALL, write(**parts)).tally == quickly(SMALL, write()).tally


def test_the_budget_is_held_to_the_byte(write):
    needed = quickly(SMALL, write()).bytes_needed
    assert quickly(SMALL, write(), budget=needed).brain.bytes_needed == needed
    with pytest.raises(AssemblyError, match=f"mine.asm:{BRAIN}: .* needs {needed:,} bytes"):
        quickly(SMALL, write(), budget=needed - 1)
    assert quickly(SMALL, write(size=20_000), budget="64K").bytes_needed == needed + 20_000 - 37


def test_what_cannot_be_trained_is_told_why(write):
    with pytest.raises(InputError, match="no rules in 6502"):
        quickly(Countdown(5), EXAMPLE)
    with pytest.raises(InputError, match="only on the 6502"):
        quickly(SMALL, EXAMPLE, on="host")
    (mine := write()).write_text(mine.read_text().replace("learner_best", "learner_bset"))
    with pytest.raises(InputError, match=r"needs the label learner_best.*learner_bset"):
        quickly(SMALL, mine)


def test_a_learner_that_its_brain_does_not_describe_is_noted(write):
    by_chance = write(best="lda choice_count : jsr random_below : tax")
    assert "varies" in quickly(SMALL, by_chance).notes[0]
    counts = write(learn="inc count : lda count : sta brain", more="count !byte 0")
    assert "outside its brain" in quickly(SMALL, counts).notes[0]


def test_a_misspelt_optional_routine_is_noted(write):
    (note,) = quickly(SMALL, write(more="Learner_chose ldx #0 : rts")).notes
    assert note == "mine.asm has Learner_chose, but the trainer looks for learner_choose"
    assert not quickly(SMALL, write(more="learner_choose ldx #0\nlearner_chosen rts")).notes


def test_its_first_routine_keeps_its_name(write):
    (mine := write(learn="jsr first")).write_text(f"first brk\n{mine.read_text()}")
    with pytest.raises(EmulationError) as raised:
        quickly(SMALL, mine)
    assert " first (mine.asm:1)" in str(raised.value)


def test_asm_checks_a_learner_as_train_would(cli):
    Path("mine.asm").write_bytes(EXAMPLE.read_bytes())
    done = cli("asm", "mine.asm")
    assert done.code == 0 and "a brain of 627" in done.err and "--learner mine.asm" in done.err
    assert "learner_best" in cli("asm", "mine.asm", "--json").json["symbols"]
    Path("top.asm").write_text('!source "mine.asm"')
    assert "a brain of 627" in cli("asm", "top.asm").err
    Path("slip.asm").write_text(SKELETON.format(best="jsr try_moves", learn="", more="", size=1))
    done = cli("asm", "slip.asm")
    assert done.code == 2 and f"slip.asm:{BEST}: " in done.err and "try_moves" in done.err
    for command in "asm", "run":  # with -I it may be bringing a trainer of its own
        done = cli(command, "slip.asm", "-I", ".")
        assert done.code == 2 and "slip.asm:" in done.err and "--learner" not in done.err


@pytest.mark.parametrize(
    "words", ["asm -o mine.prg", "run", "memory", "export", "evaluate", "play", "show", "train"]
)
def test_a_learner_in_place_of_a_program_a_brain_or_a_game_is_told_where_it_goes(cli, words):
    Path("mine.asm").write_bytes(EXAMPLE.read_bytes())
    done = cli(*words.split(), "mine.asm")
    assert done.code == 2 and "noughts --learner mine.asm" in done.err
    assert not Path("mine.prg").exists()


def test_a_sweep_runs_again_after_an_edit(write, tmp_path):
    def swept(**parts):
        grid = {"learner": [write(**parts), "joy"], "games": [3]}
        return sweep(SMALL, grid, [0], checkpoint=tmp_path / "kept")

    assert [swept().resumed, swept().resumed] == [0, 2]
    edited = swept(learn="inc brain")
    assert edited.resumed == 1
    alone = quickly(SMALL, write(learn="inc brain"), 3).brain
    assert edited.cells[0].runs[0].table_sha256 == alone.table_sha256


@pytest.mark.parametrize(
    ("game", "has_holds"),
    [(SMALL_NIM, True), pytest.param(Noughts(), False, marks=pytest.mark.slow)],
)
def test_the_finished_game_plays_the_same_games_and_keeps_them(game, has_holds, tmp_path):
    """The front end has labels called `print` and `menu` too."""
    source = EXAMPLE.read_text().replace("worth", "menu").replace("favourite", "print")
    mine, disk = tmp_path / "mine.asm", tmp_path / "game.d64"
    mine.write_text(source if has_holds else source.replace("learner_holds", "rate"))
    first = quickly(game, mine, 3).brain
    exported = export(first, on_disk=True)
    exported.disk().save(disk)
    arcade = Arcade(exported.program, disk)
    assert "BRAIN MINE" in arcade.picture
    arcade.train(3)
    assert load(disk) == quickly(game, mine, arcade.picture.games).brain != first
    arcade.choose(2)
    arcade.await_turn()
    figures = {figure for _, _, figure in arcade.picture.box}
    held = {str(choice.amount) for choice in load(disk).holds(game.start)}
    assert figures <= (held if has_holds else {"0", "255"})
    assert len(figures) > 1 and arcade.picture.lit_dots


def test_a_learner_too_large_for_the_finished_game_is_laid_at_its_line(write):
    with pytest.raises(AssemblyError, match=f"mine.asm:{BRAIN}: with its game"):
        export(quickly(SMALL_NIM, write(size=9_000)).brain)


@pytest.mark.slow
def test_acme_builds_the_same_socket(tmp_path):
    out = tmp_path / "out.prg"
    run_acme("-f", "cbm", "-o", out, "-DLEARNER=4", "noughts.asm", folder=roms.part(""))
    assert out.read_bytes() == roms.build("noughts", LEARNER=4).to_prg()


@pytest.mark.slow
def test_every_command_takes_it_or_its_brain(cli):
    Path("Mine.asm").write_bytes(EXAMPLE.read_bytes())
    assert cli("train", "noughts", "--learner", "Mine.asm", "--games", 50).code == 0
    sweeping = ("sweep", "hexapawn", "--learner", "Mine.asm,joy", "--games", 9, "--seeds", 2)
    assert cli(*sweeping, "--jobs", 2).out == cli(*sweeping).out != ""
    Path("Mine.asm").unlink()
    for words in (
        "evaluate noughts.json",
        "show noughts.json --plot boxes.png",
        "match noughts.json random",
        "memory noughts.json",
        "export noughts.json",
        "train --resume noughts.json --opponent minimax --games 2",
        "play noughts.json --learn --games 1",
    ):
        assert cli(*words.split(), typed="\n".join("123456789")).code == 0, words
    assert load("noughts.json").games == 51
    report = cli("memory", "noughts.json").out.split()
    assert "Mine.asm" in report and "rules/noughts.asm" in report
