"""The classroom MENACE, and the reports of Michie's experiment."""

import csv
import re
import zlib
from collections import Counter
from pathlib import Path

import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import Circle, FancyArrow

from learner import Brain, Hexapawn, Noughts, train
from learner.brain.kit import Kit, kit_for, new_machine
from learner.learners import PRESETS, Settings
from matchbox64.plots.kit import SQUARE_COLOURS, kit_pages, kit_pdf
from matchbox64.views.kit import rules

GAME = Noughts()
NEW = Brain.blank(GAME, Settings(**PRESETS["michie"]))


def board(label):
    return "".join(piece.letter if piece else "." for piece in label.grid.pieces)


def test_michies_boxes_are_304_of_which_287_can_put_off_defeat():
    labels = kit_for(NEW, 0).labels
    assert Counter(label.turn for label in labels) == {1: 1, 2: 12, 3: 108, 4: 183}
    assert sum(len(label.beads) for label in labels) == 1_087
    assert all(set(label.beads.values()) == {5 - label.turn} for label in labels)

    def loses_next_turn(after):
        return any(GAME.outcome(GAME.play(after, reply)) == -1 for reply in GAME.moves(after))

    doomed = [
        position
        for position in map(board, labels)
        if all(loses_next_turn(GAME.play(position, move)) for move in GAME.moves(position))
    ]
    assert len(labels) - len(doomed) == 287


def test_a_trained_brains_labels_hold_its_beads():
    brain = train(GAME, preset="strict", games=300).brain
    kit = kit_for(brain, 1)
    assert len(kit.labels) == 289 and "take out 64 beads" in " ".join(rules(kit))
    for label in kit.labels:
        assert label.beads == {each.moves[0]: each.amount for each in brain.holds(board(label))}


def test_the_hexapawn_kit_learns_to_win_by_its_labels_and_rules_alone():
    game = Hexapawn()
    kit = kit_for(new_machine(game), 1)
    boxes = {board(label): [label.moves[each] for each in label.beads] for label in kit.labels}
    assert (len(boxes), kit.beads.total()) == (19, 45)

    def lesson(position, last):
        """The box and the bead to take out after some game that White can win from here."""
        for move in game.moves(position):
            after = game.play(position, move)
            if game.outcome(after) is not None:
                return last
            if after.squares not in boxes:  # so its mirror image is on a label
                rows = (after.squares[at : at + 3][::-1] for at in (0, 3, 6))
                after = after._replace(squares="".join(rows))
            if not (box := boxes[after.squares]):
                return last
            for bead in box:
                if found := lesson(game.play(after, (bead.origin, bead.target)), (box, bead)):
                    return found
        return None

    losses = 0
    while found := lesson(game.start, None):
        found[0].remove(found[1])
        losses += 1
    assert 0 < losses <= 20  # which the score sheet has room for
    assert all(boxes[board(label)] for label in kit.labels if label.turn == 1)


def test_each_bead_of_hexapawn_has_an_arrow_of_its_colour():
    kit = kit_for(new_machine(Hexapawn()), 1)
    _, page, sheet = kit_pages(kit, "a4")
    arrows = [each for each in page.axes[0].get_children() if isinstance(each, FancyArrow)]
    colours = [SQUARE_COLOURS[colour][1] for label in kit.labels for colour in label.beads]
    assert [to_hex(arrow.get_fc()) for arrow in arrows] == colours
    assert "Score sheet" in [text.get_text() for text in sheet.axes[0].texts]


@pytest.mark.parametrize("game", [GAME, Hexapawn()], ids=lambda game: game.name)
def test_the_rules_say_what_to_do_with_an_empty_box(game):
    machine = new_machine(game)
    empty = rules(kit_for(machine, machine.settings.sides[0]))[-1]
    assert "it resigns" in empty and f"refill it with {machine.settings.beads[0]} bead" in empty
    assert "leaves a box empty, refill" in rules(kit_for(Brain.blank(game, Settings()), 1))[-1]


@pytest.mark.slow
def test_a_hexapawn_kit_is_for_the_side_that_can_win(cli):
    cli("train", "hexapawn", "--games", 2)
    assert "19 boxes holding 45 beads, as Black" in cli("show", "hexapawn", "--kit", "a.pdf").err
    assert "as Black" in cli("show", "hexapawn.json", "--kit", "b.pdf").err


def test_a_square_keeps_its_colour():
    kit = kit_for(NEW, 0)
    _, page, _ = kit_pages(Kit(NEW, 0, kit.labels[:30]), "a4")
    discs = [each for each in page.axes[0].get_children() if isinstance(each, Circle)]
    squares = [square for label in kit.labels[:30] for square in label.beads]
    assert [to_hex(disc.get_fc()) for disc in discs] == [SQUARE_COLOURS[at][1] for at in squares]


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pages_are_the_size_of_the_paper(paper, points):
    pdf = kit_pdf(Kit(NEW, 0, kit_for(NEW, 0).labels[:1]), paper)
    sizes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+)", pdf)
    assert [tuple(round(float(side)) for side in size) for size in sizes] == [points] * 3


@pytest.mark.slow
def test_the_command_writes_a_whole_kit(cli):
    finished = cli("show", "--kit", "kit.pdf", "--side", "O", "--paper", "Letter")
    assert "289 boxes" in finished.err
    assert Path("kit.pdf").read_bytes().count(b"/MediaBox") == 12


def test_a_kit_that_cannot_be_made_is_refused(cli):
    cli("train", "noughts", "--learner", "joy", "--games", 1, "--out", "joy.json")
    cli("train", "nim", "--piles", "2,3", "--preset", "classic", "--games", 1, "--out", "n.json")
    for words, reason in [
        ("joy.json --kit kit.pdf", "joy has none"),
        ("n.json --kit kit.pdf", "kits for noughts and hexapawn"),
        ("rally --kit kit.pdf", "a video game"),
        ("--kit kit.png", "must end in .pdf"),
        ("--kit kit.pdf --side both", "no side"),
        ("joy.json --side X", "is for a kit"),
        ("hexapawn", "name a brain"),
    ]:
        finished = cli("show", *words.split())
        assert finished.code == 2 and reason in finished.err
    assert not list(Path().glob("kit.*"))


def test_train_reports_the_beads_of_every_game_and_a_death(cli):
    words = [
        "train",
        "noughts",
        "--preset=michie",
        "--games",
        220,
        "--opponent",
        "perfect",
        "--seed",
        2,
    ]
    report = cli(*words, "--json", "--bead-graph", "beads.csv").json
    rows = csv.DictReader(Path("beads.csv").read_text().splitlines())
    assert [{key: int(cell) for key, cell in row.items()} for row in rows] == report["bead_graph"]
    assert len(report["bead_graph"]) == 221 and report["died"]
    assert f"first move as X in game {report['died_after']}\n" in re.sub(
        " +\n", "\n", cli(*words).out
    )


def test_train_says_when_a_box_was_halved(cli):
    words = ["train", "noughts", "--preset=michie", "--beads", 200, "--games", 220]
    graph = cli(*words, "--json").json["bead_graph"]
    first = next(point["games"] for point in graph if point["halvings"])
    assert re.search(rf"Halved .* in game {first}\b", cli(*words).out)


@pytest.mark.parametrize("command", ["show", "evaluate", "match random"])
def test_a_brain_that_has_died_says_so_wherever_it_is_used(cli, command):
    for games, name in (220, "dead.json"), (1, "alive.json"):
        train(GAME, preset="michie", opponent="perfect", games=games, seed=2, curve=False, out=name)
    told = " ".join(cli(*command.split(), "dead.json").err.split())
    assert "dead.json has died: it is out of beads for its first move as X" in told
    assert "died" not in cli(*command.split(), "alive.json").err


def test_a_sweep_counts_the_machines_that_died(cli):
    options = {"preset": "michie", "opponent": "perfect", "games": 220, "curve": False}
    died = [bool(train(GAME, seed=seed, **options).dead_sides) for seed in range(5)]
    words = "sweep noughts --preset michie --opponent perfect --games 220 --seeds 5 --checkpoint c"
    assert re.search(rf"died\s*\n.* {sum(died)} of 5\s*\n", cli(*words.split()).out)
    report = cli(*words.split(), "--json").json
    assert report["resumed"] == 5 and [run["died"] for run in report["cells"][0]["runs"]] == died

    header, *lines = Path("c").read_text().splitlines()
    records = [re.sub(r'"died":\w+,', "", line.partition(" ")[2]) for line in lines]
    older = [f"{zlib.crc32(record.encode()):08x} {record}" for record in records]
    Path("c").write_text("\n".join([header, *older]))
    report = cli(*words.split(), "--json").json
    assert report["resumed"] == 5 and {run["died"] for run in report["cells"][0]["runs"]} == {None}
