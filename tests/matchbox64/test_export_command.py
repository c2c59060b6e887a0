import os
from pathlib import Path

import pytest

import roms
from learner import load
from learner.api.machine import export
from tests.support import needs


@pytest.mark.parametrize("name", ["noughts", "nim", "wedge", "joystick-demo"])
def test_a_rom_is_written_under_its_own_name(cli, name):
    done = cli("export", name)
    written = Path(f"{name}.prg").read_bytes()
    assert done.code == 0
    assert written == roms.build(name).to_prg()
    assert f"Wrote {name}.prg: {len(written):,} bytes" in done.out


def test_a_game_is_known_by_its_other_names(cli):
    assert cli("export", "TicTacToe", "--json").json["file"] == "noughts.prg"


def test_a_brain_becomes_a_game_that_runs_in_16k(cli):
    cli("train", "nim", "--piles", "3,4,5", "--games", "123", "--out", "mine.json")
    report = cli("export", "mine.json", "-o", "game.prg", "--json").json
    assert Path("game.prg").read_bytes() == export(load("mine.json")).prg
    assert (report["file"], report["bytes"]) == ("game.prg", Path("game.prg").stat().st_size)
    assert "GAMES 123" in cli("run", "game.prg", "--ram", "16K", "--do", "wait 50").out


def test_a_disk_runs_and_does_wherever_a_brain_is_read(cli):
    cli("train", "noughts", "--games", "123", "--out", "mine.json")
    assert cli("export", "mine.json", "-o", "game.D64").code == 0
    assert (
        "DISK  LOADED" in cli("run", "game.D64", "--ram", "16K", "--do", 'until "DISK"; wait 2').out
    )
    for words in ["evaluate"], ["show"], ["export"], ["train", "--games", "1", "--resume"]:
        assert cli(*words, "game.D64").code == 0
    assert Path("game.prg").read_bytes() == export(load("mine.json")).prg
    assert load("game.json").games == 124


def test_a_disk_is_replaced_only_if_nothing_on_it_is_lost(cli):
    assert [cli("export", "wedge", "-o", "game.d81").code for _ in range(2)] == [0, 0]
    assert "would be lost: wedge" in cli("export", "nim", "-o", "game.d81").err
    cli("export", "noughts", "-o", "game.d64")
    before = Path("game.d64").read_bytes()
    assert "cannot take the place" in cli("play", "--against", "game.d64", "--learn").err
    assert Path("game.d64").read_bytes() == before


@needs.unix
def test_the_program_can_be_piped(cli):
    reader, writer = os.pipe()
    done = cli("export", "wedge", "-o", f"/dev/fd/{writer}")
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        assert pipe.read() == roms.build("wedge").to_prg()
    assert (done.out, "Wrote" in done.err) == ("", True)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["nougts"], "try noughts, nim, rally, wedge or joystick-demo"),
        (["hexapawn"], "no board on the C64; try noughts, nim"),
        (["nim", "-o", "brain.json"], "brain.json is a brain"),
        (["nim", "-o", "games.T64"], "name it .prg or .d64"),
        (["demux", "-o", "demux.prg"], "not a program that RUN can start"),
        (["missing.json"], "cannot read the brain"),
        (["mine.asm"], "`matchbox64 asm`"),
        (["damaged.json"], "damaged.json"),
        (["brain.json", "-o", "brain.json"], "give --out another name"),
        (["nim", "-o", "nowhere/nim.prg"], "cannot write"),
        (["wedge", "-o", "/dev/stdout", "--json"], "name a file"),
    ],
)
def test_a_refusal_gives_the_reason_and_changes_no_file(cli, words, reason):
    cli("train", "noughts", "--games", "1", "--out", "brain.json")
    Path("damaged.json").write_bytes(Path("brain.json").read_bytes()[:-50])
    Path("mine.asm").write_text("* = $c000\n rts\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = cli("export", *words)
    assert (done.code, done.out) == (2, "")
    assert reason in done.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
