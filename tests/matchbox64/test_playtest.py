import re
from pathlib import Path

import pytest
from PIL import Image

from tests.support.small_games import game, game_source, packed

JAM = "lda $d000 : cmp #110 : bne +\nbug !byte 2\n+"


def write(name, text):
    Path(name).write_text(text)
    return name


def test_a_healthy_game_passes_and_is_told_what_was_reached(cli):
    result = cli("playtest", write("game.asm", game_source(more="never rts")), "--minutes", 1)
    assert result.code == 0
    assert ["1", "reads", "input", "PRESS", "FIRE", "TO", "BEGIN"] in (
        line.split()[:7] for line in result.out.splitlines()
    )
    assert " never." in result.out and "It met no fault in what it reached." in result.out


def test_a_faults_script_begins_with_the_users_steps_and_run_repeats_it(cli):
    source = write("game.asm", game_source(extra=JAM))
    result = cli("playtest", source, "--do", "wait 7; joy2 fire", "--minutes", 0.5, "--json")
    [fault] = result.json["faults"]
    assert (result.code, fault["label"], fault["file"]) == (1, "bug", "game.asm")
    assert fault["script"].startswith("wait 7; joy2 fire; ")
    again = cli("run", source, "--do", fault["script"])
    assert again.code == 1 and "bug (game.asm:" in again.err


@pytest.mark.slow
def test_the_report_stands_alone_and_the_games_text_stays_text(cli):
    source = write("<b>.asm", game_source(extra=JAM.replace("2\n", "2 ; <script>x</script>\n")))
    write("game.html", "<p>My own page</p>")
    result = cli("playtest", source, "--minutes", 1, "--report", "game.html", "--json")
    assert Path("game.kept-1.html").read_text() == "<p>My own page</p>"
    page = Path("game.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;x" in page and "of &lt;b&gt;.asm" in page
    assert set(re.findall(r'(?:src|href)="(#|\w+)', page)) == {"data", "#"}
    assert page.count('class="screen"') == len(result.json["scenes"]) + 1
    assert all(each["script"] in page for each in result.json["scenes"] + result.json["faults"])
    assert result.json["memory"]["free_blocks"] and isinstance(result.json["mixups"], list)


def test_a_report_must_be_html(cli):
    result = cli("playtest", write("game.asm", game_source()), "--report", "game.asm")
    assert result.code == 2 and "must end in .html" in result.err


def test_a_program_that_reads_no_input_fails(cli):
    result = cli("playtest", write("a.asm", "* = $1000\nrts"))
    assert result.code == 1 and "before it read any input" in result.err
    assert "no fault" not in result.out


def test_run_waits_out_an_unpacker_unless_it_is_given_a_limit(cli):
    Path("game.prg").write_bytes(packed(game()).to_prg())
    assert "PRESS FIRE TO BEGIN" in cli("run", "game.prg", "--screenshot", "title.png").out
    assert len(Image.open("title.png").getcolors()) > 1
    assert "PRESS FIRE" not in cli("run", "game.prg", "--frames", 100).out
    assert "PRESS FIRE" not in cli("run", "game.prg", "--do", "wait 1").out


def test_an_environment_finds_its_own_way_into_play():
    from matchbox64.gym import C64Env

    env = C64Env(game(), score=lambda c64: c64.peek(0xD000))
    env.reset(seed=0)
    assert env.c64.peek("lives") == 3
    assert env.step(env.get_action_meanings().index("RIGHT"))[1] == pytest.approx(4, abs=1)


def test_lines_that_a_playtest_runs_count_as_covered(tmp_path):
    from matchbox64 import C64UnderTest, playtest

    source = write(tmp_path / "game.asm", game_source(more="never rts"))
    c64 = C64UnderTest(coverage=True)
    c64.load(source)
    playtest(c64, minutes=2)
    lines = Path(source).read_text().splitlines()
    assert [lines[line - 1] for (_, line), n in c64._line_counts().items() if not n] == [
        "never rts"
    ]
