"""Every option that writes a file, against every way of losing one."""

import ast
import contextlib
import contextvars
import io
import os
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
import typer

import matchbox64
from emulator import Disk
from learner import Hexapawn, train
from matchbox64.cli.app import COMMANDS, build_app
from matchbox64.cli.interactive import monitor
from matchbox64.cli.joystick import audit
from matchbox64.plots import kit
from matchbox64.testing import plugin

GAME = "* = $c000\nstart lda #{0}\n sta $d020\n rts\n !fill {0}, 1\nend\n"
SAVER = """* = $c000
    lda #8 : tax : ldy #1 : jsr $ffba
    lda #7 : ldx #<name : ldy #>name : jsr $ffbd
    lda #0 : sta $fb : lda #$c0 : sta $fc
    lda #$fb : ldx #<end : ldy #>end : jmp $ffd8
name !text "@:SCORE"
    !byte {0}
end
"""
MIXED_UP = """* = $c000
play lda $d012 : cmp #25{0} : bne play
    lda $dc01
    lsr : bcs play : dec $d001 : jmp play
"""
TUNE = "tune --population 4 --games 2 --nodes 2000"
SWEEP = "sweep hexapawn --seeds 1 --games {n}"
BUILD, RECORD, REFUSED = "can be made again", "cannot be made again", "never replaced"
SLOW = {"--plot", "--report", "--kit"}

# For each: a command whose output varies with {n}, then | and what is typed; the file; its kind.
OUTPUTS = {
    "asm --outfile": ("asm game.asm -o {out}", "out.prg", BUILD),
    "asm --symbollist": ("asm game.asm -l {out}", "out.sym", BUILD),
    "asm --vicelabels": ("asm game.asm --vicelabels {out}", "out.vs", BUILD),
    "asm --report": ("asm game.asm -r {out}", "out.txt", BUILD),
    "asm !to": ("asm to.asm", "to.prg", BUILD),
    "asm !symbollist": ("asm sl.asm", "sl.sym", BUILD),
    "disasm --outfile": ("disasm game.asm -o {out}", "out.asm", RECORD),
    "export --out": ("export brain.json -o {out}", "out.prg", BUILD),
    "export unnamed": ("export brain.json", "brain.prg", RECORD),
    "run --screenshot": ("run game.asm --screenshot {out}", "out.png", BUILD),
    "run --record": ("run game.asm --record {out}", "out.gif", BUILD),
    "run --write-disk": ("run saver.asm --disk . --write-disk", "score.prg", RECORD),
    "memory --write-disk": ("memory saver.asm --disk . --write-disk", "score.prg", RECORD),
    "debug --write-disk": ("debug saver.asm --disk . --write-disk | g", "score.prg", RECORD),
    "joystick --write-disk": (
        "joystick stay.asm --script wait.txt --disk . --write-disk",
        "score.prg",
        RECORD,
    ),
    "joystick --mend": (
        "joystick mixed.asm --minutes 0.2 --meant stick --mend {out}",
        "out.patch",
        BUILD,
    ),
    "playtest --report": ("playtest stay.asm --minutes {n} --report {out}", "out.html", BUILD),
    "analyse --plot": ("analyse nim {n} --plot {out}", "out.png", BUILD),
    "memory --plot": ("memory game.asm --plot {out}", "out.png", BUILD),
    "train --out": ("train hexapawn --games {n} --out {out}", "out.json", RECORD),
    "train --csv": ("train hexapawn --games {n} --csv {out}", "out.csv", BUILD),
    "train --bead-graph": ("train hexapawn --games {n} --bead-graph {out}", "out.csv", BUILD),
    "train --plot": ("train hexapawn --games {n} --plot {out}", "out.png", BUILD),
    "show --plot": ("show brain.json --plot {out}", "out.svg", BUILD),
    "show --kit": ("show brain.json --kit {out}", "out.pdf", BUILD),
    "sweep --csv": (SWEEP + " --csv {out}", "out.csv", BUILD),
    "sweep --plot": (SWEEP + " --plot {out}", "out.png", BUILD),
    "sweep --checkpoint": (SWEEP + " --checkpoint {out}", "out.checkpoint", REFUSED),
    "tune --out": (TUNE + " --generations {n} --out {out}", "out.json", REFUSED),
    "play --trace": ("play noughts --trace {out} | {n}", "out.txt", RECORD),
    "play --pgn": ("play antichess --against random --pgn {out} | {move}", "out.pgn", RECORD),
    "play --out": (
        "play noughts --against brain.json --learn --games 1 --out {out} | 1;2;3;4;5;6;7;8;9",
        "out.json",
        RECORD,
    ),
    "monitor screenshot": ("debug game.asm | z 2;screenshot {out}", "out.png", BUILD),
    "monitor dump": ("debug game.asm | dump {out}", "out.snapshot", RECORD),
    "monitor save": ('debug game.asm | save "{out}" c000 c004', "out.prg", BUILD),
    "monitor bsave": ('debug game.asm | bsave "{out}" c000 c004', "out.bin", BUILD),
}
TESTED_WITH_THE_PLUGIN = {"pytest --c64-cov-lcov", "pytest --c64-save-frames"}
ONLY_READ = {
    *("-I", "--labels", "--roms", "--disk", "--script", "--reader", "--resume", "--weights"),
    *("undump", "load", "bload", "--c64-roms"),
}


def file_options():
    """Each that takes a path, or speaks of writing or saving, as (its command, its name)."""
    for name in COMMANDS:
        command = typer.main.get_command(build_app([name])).commands[name]
        for option in command.params:
            flag = max(option.opts, key=lambda flag: (flag != "--labeldump", len(flag)))
            takes_path = "pathlib" in str(
                command.callback.__wrapped__.__annotations__.get(option.name)
            )
            if flag.startswith("-") and (takes_path or names_a_file(f"{flag} {option.metavar}")):
                yield name, flag
    yield from (("monitor", c.names[0]) for c in monitor._COMMANDS if names_a_file(c.usage))
    parser = pytest.Parser(_ispytest=True)
    plugin.pytest_addoption(parser)
    for option in parser.getgroup("matchbox64").options:
        if names_a_file(option.attrs().get("metavar")) or names_a_file(option.names()[0]):
            yield "pytest", option.names()[0]


def names_a_file(text):
    return re.search(r"\b(FILE|PATH|DIR|BRAIN|write|save)\b", text or "")


def test_every_option_that_names_a_file_is_in_the_table():
    found = {f"{command} {flag}" for command, flag in file_options() if flag not in ONLY_READ}
    without_an_option = {"asm !to", "asm !symbollist", "export unnamed"}
    assert found == (OUTPUTS.keys() | TESTED_WITH_THE_PLUGIN) - without_an_option


def test_nothing_writes_a_file_in_another_way():
    root = Path(matchbox64.__file__).parent.parent
    packages = ("asm", "emulator", "learner", "matchbox64", "roms")
    sources = [path for package in packages for path in (root / package).rglob("*.py")]
    suspects = [path for path in sources if any(map(path.read_text().count, ("open(", "write_")))]
    found = {
        path.relative_to(root).as_posix()
        for path in suspects
        if any(map(opens_to_write, ast.walk(ast.parse(path.read_bytes()))))
    }
    assert found == {
        "emulator/tools/audio.py",  # only to memory
        "learner/sweeps/checkpoint.py",  # only appends
        "matchbox64/cli/output.py",  # the null device
    }


def opens_to_write(node):
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    if name in ("write_text", "write_bytes"):
        return len(node.args) == 1
    given = [*node.args, *(keyword.value for keyword in node.keywords)]
    modes = [each.value for each in given if isinstance(getattr(each, "value", None), str)]
    return name == "open" and any(set(m) <= set("rwaxbt+") and set(m) & set("wax+") for m in modes)


@pytest.fixture(autouse=True)
def short_work(monkeypatch):
    """A whole kit and a whole audit take seconds, and have tests of their own."""
    pages = kit.kit_pages
    monkeypatch.setattr(kit, "kit_pages", lambda *given: islice(pages(*given), 2))
    monkeypatch.setattr(audit, "audit_moment", lambda *_, **__: sys.exit(0))


def command_for(option, n, out=None):
    """Lay out the inputs for its nth version; give its words, and what is typed."""
    line, usual, _ = OUTPUTS[option]
    game, saver = GAME.format(n), SAVER.format(n)
    sources = {"game": game, "saver": saver, "to": f'!to "to.prg", cbm\n{game}'}
    sources["sl"] = f'!symbollist "sl.sym"\n{game}'
    sources["stay"] = saver.replace("jmp $ffd8", "jsr $ffd8\n- lda $dc00 : jmp -")
    sources["mixed"] = MIXED_UP.format(n)
    for name, text in sources.items():
        Path(f"{name}.asm").write_text(text)
    Path("wait.txt").write_text("wait 100")
    if "brain.json" in line:
        Path("brain.json").unlink(missing_ok=True)
        train(matchbox64.Noughts(), games=n, curve=False, out="brain.json")
    words, _, typed = line.format(n=n, out=out or usual, move="abcd"[n] + "3").partition(" | ")
    return words.split(), typed.replace(";", "\n") + "\n"


def write(cli, option, n):
    words, typed = command_for(option, n)
    return cli(*words, typed=typed)


def copies():
    return {path.name: path.read_bytes() for path in Path().glob("*.kept-*")}


def each_output(*, slow=False):
    def case(option):
        is_slow = (
            slow or option.split()[1] in SLOW or option.startswith(("joystick", "export", "memory"))
        )
        return pytest.param(option, marks=[pytest.mark.slow] * is_slow)

    return pytest.mark.parametrize("option", [*map(case, OUTPUTS)])


@each_output()
def test_the_users_own_file_survives(cli, option):
    _, name, kind = OUTPUTS[option]
    is_table = name.endswith((".sym", ".vs", ".csv", ".svg", ".html"))  # text, so any text goes
    out, mine = Path(name), b'[Event "a week of work"]\n' if is_table else b"a week of work\n"
    out.write_bytes(mine)
    done = write(cli, option, 1)
    if kind == REFUSED:
        assert (done.code, out.read_bytes(), copies()) == (2, mine, {})
        return
    kept = f"{out.stem}.kept-1{out.suffix}"
    assert (done.code, copies()) == (0, {kept: mine})
    assert f"{kept}, since it may be your own work" in done.err
    assert out.read_bytes() != mine


@each_output(slow=True)
def test_only_a_record_is_kept_when_it_is_written_again(cli, option):
    _, name, kind = OUTPUTS[option]
    out, versions = Path(name), []
    for n in 1, 2:
        assert write(cli, option, n).code == 0
        versions.append(out.read_bytes())
    assert versions[0] != versions[1]
    assert [*copies().values()] == versions[:1] * (kind == RECORD)
    assert not [*Path().glob(".*")]
    if option != "sweep --checkpoint" and "--write-disk" not in option:
        out.unlink()  # as a packer or a checkout does
        out.write_bytes(versions[1] + b"// mine\n")
        assert write(cli, option, 3).code == 0
        assert (versions[1] + b"// mine\n" in copies().values()) == (kind != BUILD)


class Unread(io.StringIO):
    def write(self, text):
        raise SystemExit(1)  # as rich does at a closed pipe


@pytest.mark.slow
@pytest.mark.parametrize("option", [each for each in OUTPUTS if not each.startswith("play")])
def test_files_are_written_before_the_report(cli, option):
    with contextlib.redirect_stdout(Unread()):
        write(cli, option, 1)
    assert Path(OUTPUTS[option][1]).stat().st_size


def test_the_debugger_gives_up_an_endless_script_that_nobody_reads(cli):
    Path("game.asm").write_text(GAME.format(1))
    with contextlib.redirect_stdout(Unread()):
        done = cli("debug", "game.asm", typed="r\n" * 2000 + "dump late\n")
    assert (done.code, Path("late").exists()) == (1, False)


@pytest.mark.slow
def test_a_closed_pipe_loses_nothing_even_if_the_notes_go_there_too(tmp_path):
    (tmp_path / "c.png").write_text("mine\n")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "matchbox64", "train", "hexapawn", "--games", "9"]
    command += ["--csv", "c.csv", "--plot", "c.png"]
    subprocess.run(command, cwd=tmp_path, stdout=writing, stderr=writing, timeout=120)
    os.close(writing)
    written = {path.name for path in tmp_path.iterdir()}
    assert written == {"hexapawn.json", "c.csv", "c.kept-1.png", "c.png"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("option", [each for each in OUTPUTS if "{out}" in OUTPUTS[each][0]])
def test_latin_1_names_work_for_inputs_and_outputs(cli, option):
    latin = os.fsdecode(b"caf\xe9-")
    out = latin + OUTPUTS[option][1]
    words, typed = command_for(option, 1, out)
    Path("me.py").write_text("class Me:\n best_move = lambda self, at: at.legal_moves()[0]")
    words = ["me.py:Me" if word == "random" else word for word in words]
    if words[0] in ("train", "sweep"):
        train(Hexapawn(), games=1, curve=False, out="rival.json")
        words += ["--opponent", "rival.json"]
    for number, word in enumerate(words):
        if (file := Path(word.removesuffix(":Me"))).is_file():
            file.rename(latin + file.name)
            words[number] = latin + word
    done = cli(*words, typed=typed)
    assert (done.code, Path(out).exists()) == (0, True), done.err
    if out.endswith((".txt", ".pgn", ".csv", ".svg")):
        text = Path(out).read_text(encoding="utf-8")
        assert "café-" in text or "caf" not in text


def test_a_source_that_another_includes_is_kept_even_if_we_wrote_it(cli):
    Path("game.asm").write_text(GAME.format(1))
    cli("disasm", "game.asm", "-o", "part.asm")
    part = Path("part.asm").read_bytes()
    Path("main.asm").write_text('!source "part.asm"\n nop')
    done = cli("disasm", "main.asm", "-o", "part.asm")
    assert (done.code, copies()) == (0, {"part.kept-1.asm": part})
    assert "it is an input" in done.err


def test_a_symbol_list_may_be_named_like_a_source(cli):
    for n in 1, 2:
        Path("game.asm").write_text(GAME.format(n))
        assert (cli("asm", "game.asm", "-l", "names.a").code, copies()) == (0, {})


def test_an_edited_reader_is_kept_and_an_untouched_one_is_not(cli):
    cli("export", "demux")
    cli("export", "demux")
    edited = Path("demux.asm").read_bytes() + b"; mine\n"
    Path("demux.asm").write_bytes(edited)
    assert (cli("export", "demux").code, copies()) == (0, {"demux.kept-1.asm": edited})


@pytest.mark.usefixtures("cli")
def test_python_keeps_a_brain_unless_the_new_one_grew_from_it(monkeypatch):
    monkeypatch.setattr("learner.training.loop.CHECKPOINT_SECONDS", 0)
    brain = train(Hexapawn(), games=5, curve=False, out="champ.json").brain
    for _ in range(2):
        for _ in range(2):
            brain = train(Hexapawn(), resume=brain, games=5, curve=False).brain
        brain.save("champ.json")
    train(Hexapawn(), resume="champ.json", games=5, curve=False, out="champ.json")
    assert not copies()
    with pytest.warns(UserWarning, match="kept as champ.kept-1.json"):
        train(Hexapawn(), games=40, seed=1, curve=False, out="champ.json")
    assert [matchbox64.load(name).games for name in copies()] == [30]


@pytest.mark.usefixtures("cli")
def test_python_keeps_a_disk_that_was_written_to_and_another_machines_snapshot():
    def build(version):
        disk = Disk.blank()
        disk.put("game", bytes([1, 8, version]))
        disk.put("score", b"0", "seq")
        disk.save("w.d64")

    build(1), build(2)
    played, c64 = Disk.open("w.d64"), matchbox64.C64()
    for score in b"1", b"2":
        played.put("score", score, "seq")
        played.save("w.d64")
        c64.run(cycles=99)
        c64.snapshot().save("state.json")
    assert not copies()
    with pytest.warns(UserWarning, match="is kept"):
        build(3), matchbox64.C64().snapshot().save("state.json")
    assert (Disk.open("w.kept-1.d64")["score"], len(copies())) == (b"2", 2)


def test_somebody_elses_disk_is_kept_once(cli):
    disk = Disk.blank()
    disk.save("game.d64")
    original = Path("game.d64").read_bytes()
    for n in 0, 1, 2:
        Path("saver.asm").write_text(SAVER.format(n))
        assert cli("run", "saver.asm", "--disk", "game.d64", "--write-disk").code == 0
    assert (Disk.open("game.d64")["score"][-1], copies()) == (2, {"game.kept-1.d64": original})


def test_a_folder_as_a_disk_does_not_make_its_files_inputs(cli):
    for n in 1, 2:
        Path("game.asm").write_text(GAME.format(n))
        cli("run", "game.asm", "--disk", ".", "--screenshot", "out.png")
    assert not copies()


def test_a_brain_goes_on_in_its_own_file_unless_it_has_been_annotated(cli):
    train(Hexapawn(), games=1, curve=False, out="brain.json")
    resume = ("train", "--resume", "brain.json", "--out", "brain.json", "--games", 1)
    assert (cli(*resume).code, copies()) == (0, {})
    noted = b"# for Monday\n" + Path("brain.json").read_bytes()
    Path("brain.json").write_bytes(noted)
    assert (cli(*resume).code, copies()) == (0, {"brain.kept-1.json": noted})


def test_a_brain_trained_while_play_is_open_is_kept(cli, monkeypatch):
    from matchbox64.cli.interactive import play_dialogue

    def moves(_):
        yield from "123456789"
        elsewhere = contextvars.Context()  # not a part of this command
        elsewhere.run(train, matchbox64.Noughts(), games=500, curve=False, out="brain.json")
        yield from "123456789"

    train(matchbox64.Noughts(), games=100, curve=False, out="brain.json")
    monkeypatch.setattr(play_dialogue, "typed_lines", moves)
    done = cli("play", "--against", "brain.json", "--learn")
    assert "is kept as brain.kept-2.json" in done.err
    assert sorted(matchbox64.load(name).games for name in copies()) == [101, 500]


def test_a_game_is_learned_even_if_its_verdict_cannot_be_printed(cli, monkeypatch):
    def closed(*_):
        raise BrokenPipeError

    train(matchbox64.Noughts(), games=100, curve=False, out="brain.json")
    monkeypatch.setattr("matchbox64.views.play.verdict", closed)
    cli("play", "--against", "brain.json", "--learn", typed="\n".join("123456789"))
    assert matchbox64.load("brain.json").games == 101


def test_a_resumed_pgn_is_kept_unless_it_is_just_as_play_left_it(cli):
    noted = b'[Event "Final"]\n\n1. e3 {best} b6 *\n'
    Path("game.pgn").write_bytes(noted)
    resume = ("play", "antichess", "--against", "random", "--resume", "game.pgn")
    for move in "a3", "a4":
        assert cli(*resume, "--pgn", "game.pgn", typed=f"{move}\n").code == 0
    assert "3. a4" in Path("game.pgn").read_text()
    assert copies() == {"game.kept-1.pgn": noted}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_a_name_is_taken_only_while_its_process_lives(cli):
    holder = (
        "from matchbox64.cli.options.destinations import unused_name\n"
        "with unused_name('hexapawn', '.json'): input('held')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder], **pipes) as process:
        assert process.stdout.read(4) == b"held"
        assert cli("train", "hexapawn", "--games", 1, "--json").json["out"] == "hexapawn-2.json"
        process.kill()
    assert cli("train", "hexapawn", "--games", 1, "--json").json["out"] == "hexapawn.json"
    assert not [*Path().glob(".*")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_latin_1_source_includes_a_file_named_in_latin_1(cli):
    Path(os.fsdecode(b"caf\xe9.asm")).write_text("* = $c000\n rts")
    Path("main.asm").write_bytes(b'!source "caf\xe9.asm"')
    assert cli("asm", "main.asm", "-o", "out", "-r", "listing").code == 0
    assert Path("out").read_bytes() == b"\x60"
    assert "Source: café.asm" in Path("listing").read_text(encoding="utf-8")
