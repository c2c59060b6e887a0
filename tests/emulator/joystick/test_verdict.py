"""The verdict on a whole game: every scene and every read, titles, two players, BASIC, advice."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from asm import assemble
from emulator import C64
from emulator.input.switches import Switches
from emulator.joystick.audit import search, tour
from emulator.joystick.audit.search import assert_no_mixups, audit_playtest, find_mixups
from emulator.playtest.moves import NOTHING, Move
from emulator.playtest.run import playtest
from tests.emulator.joystick.test_audit import (
    CLEAN_STICK_1,
    ECHO,
    LAST_ROW,
    STICK_1,
    STICK_2,
    audit,
    game,
    pairs,
)
from tests.support import needs
from tests.support.mixed_up_games import FIRE_2, SPACE_OR_FIRE, titled
from tests.support.small_games import loaded

pytestmark = pytest.mark.slow


def whole(source, minutes=0.5):
    return audit_playtest(playtest(loaded(source), minutes=minutes), frames=4)


@pytest.fixture
def short_play(monkeypatch):
    monkeypatch.setattr(search, "playtest", lambda c64: playtest(c64, minutes=2))


def test_the_game_behind_a_title_is_audited_and_its_script_shows_the_same(cli):
    Path("game.asm").write_text(titled(FIRE_2, STICK_1))
    words = "game.asm", "--minutes", "0.5", "--json"
    done = cli("joystick", *words)
    found = done.json["mixups"]
    assert (done.code, len(found)) == (1, 5)
    assert {(each["key"], each["port"], each["switch"]) for each in found} == LAST_ROW
    assert all(each["scene"].startswith("scene 2") for each in found)
    again = cli("joystick", "game.asm", "--do", found[0]["script"], "--json").json["mixups"]
    assert [each["changes"] for each in again] == [each["changes"] for each in found]
    assert cli("playtest", *words).json["mixups"] == found


def test_python_plays_until_a_test_has_given_input(short_play):
    c64 = loaded(titled(FIRE_2, STICK_1))
    for steps in "", "wait 5":
        c64.do(steps)
        with pytest.raises(AssertionError, match=r"(?s)^5 mix-ups.*Where: .*joy2 fire"):
            assert_no_mixups(c64, frames=4)
    c64.do("joy2 up; wait 1; joy2")
    assert_no_mixups(c64, frames=4)
    assert pairs(find_mixups(c64, frames=4, play=True)) == LAST_ROW


def test_a_menu_that_comes_full_circle_in_one_hold_is_seen():
    menu = """
        lda $dc01 : and #1 : bne +
        ldx clock : inx : txa : and #3 : sta clock : sta $d020
+"""
    assert pairs(whole(titled(FIRE_2, STICK_2 + menu))) == {("1", 1, "up")}


def test_space_and_fire_are_a_note_on_a_title_and_a_mix_up_in_play():
    source = titled(SPACE_OR_FIRE, STICK_2)
    found = whole(source)
    assert (found.passed, [each.key for each in found.notes]) == (True, ["SPACE"])
    assert "Note: SPACE and stick 1's fire both leave scene 1" in str(found)
    at_title = loaded(source)
    at_title.do("wait 5")
    assert find_mixups(at_title, frames=4, play=False).notes
    bombs = whole(titled(SPACE_OR_FIRE, STICK_2 + "lda $dc01 : and #16 : bne + : inc $d020\n+"))
    assert (bombs.passed, pairs(bombs), len(bombs.notes)) == (False, {("SPACE", 1, "fire")}, 1)


def test_a_read_that_no_scene_makes_is_found_and_its_script_leads_there():
    once = "inc clock : lda clock : cmp #200 : bne +\nrare lda $dc01 : jsr move\n+"
    source = titled(FIRE_2, STICK_2 + once)
    found = whole(source)
    assert {each.read.location.name for each in found.mixups} == {"rare"}
    c64 = loaded(source)
    c64.do(found.mixups[0].script)
    assert pairs(find_mixups(c64, frames=4)) == pairs(found) >= LAST_ROW


def test_a_read_is_audited_again_once_a_stray_write_has_driven_a_column():
    later = "inc clock : lda clock : cmp #250 : bne + : lda #$80 : sta $dc03\n+"
    found = whole(titled(FIRE_2, STICK_2 + later))
    assert {each.key for each in found.mixups} == {"CRSR_DOWN", "LSHIFT", "X", "V", "N"}


def late_start(frames):
    """It reads the stick from the first, and acts on it only after so many frames."""
    return f"lda $dc01 : ldx clock : cpx #{frames} : bcs + : inc clock : bne play\n+ jsr move"


def at_the_start_of_play(source):
    found = playtest(loaded(source), minutes=0.5)
    player = found.origin.player()
    player.play(*(moves := (Move(Switches.named(joy2="fire"), 5), Move(NOTHING, 1))))
    early = replace(found.scenes[-1], is_play=True, moves=moves, state=player.save())
    return replace(found, scenes=(found.scenes[0], early))


def test_play_is_tried_again_if_it_does_not_yet_answer(monkeypatch):
    monkeypatch.setattr(tour, "_MOST_FOR_NEW_CODE", 0)
    found = at_the_start_of_play(titled(FIRE_2, late_start(60)))
    assert pairs(audit_playtest(found, frames=4)) == LAST_ROW


def test_a_read_is_tried_again_where_other_code_uses_it():
    """Stick 1 is always read, and steers only once fire has been held for a while."""
    play = "ldx $dc01 : lda $dc00 : and #16 : bne + : inc clock\n+ lda clock : cmp #9 : bcc play\n"
    found = at_the_start_of_play(titled(FIRE_2, play + "lda #9 : sta clock : txa : jsr move"))
    assert pairs(audit_playtest(found, frames=4)) == LAST_ROW


def test_play_that_never_answered_does_not_pass(monkeypatch):
    monkeypatch.setattr(tour, "_LATER", (1,))
    monkeypatch.setattr(tour, "_MOST_FOR_NEW_CODE", 0)
    found = audit_playtest(at_the_start_of_play(titled(FIRE_2, late_start(60))), frames=4)
    assert (found.passed, found.verdict) == (False, "Only part was checked.")


def test_copying_the_font_is_no_read_of_a_port():
    copy = """
        lda clock : bne + : inc clock : sei : lda #$33 : sta $01 : ldx #0
-       lda $dc00,x : sta $3c00,x : inx : bne -
        lda #$37 : sta $01 : cli
+"""
    found = whole(titled(FIRE_2, STICK_2 + copy))
    assert (found.passed, found.not_reached) == (True, ())


def test_data_that_spells_a_read_where_code_runs_later_is_not_one():
    """The title's memory has `lda $dc01` at `later`, and play runs other code there."""
    play = f"lda #$2c : sta later : lda #$10 : sta later + 2\n{STICK_2}"
    play += "lda $dc00 : lsr : bcs play\nlater lda $dc01"
    found = whole(titled(FIRE_2, play))
    assert (found.passed, found.not_reached) == (True, ())


def test_a_title_that_leads_only_to_a_crash_does_not_pass():
    found = whole(titled(FIRE_2, "!byte 2"))
    assert (found.passed, found.verdict) == (False, "Only part was checked.")


def test_a_game_that_reads_nothing_does_not_pass(cli):
    Path("game.asm").write_text("* = $1000\n- inc $d020 : jmp -")
    done = cli("joystick", "game.asm", "--minutes", "0.1")
    assert (done.code, done.out.splitlines()[0]) == (1, "Nothing was checked.")


SECOND_PLAYER = """lda $dc00 : lsr : bcs + : dec other
+       lsr : bcs + : inc other
+"""


def test_two_players_are_tried_against_each_other_and_one_with_either_port_is_not():
    found = audit(CLEAN_STICK_1 + SECOND_PLAYER)
    assert len(found.mixups) == 5
    assert "stick 2 down with key W acts as stick 1 down" in map(str, found.mixups)
    assert audit(CLEAN_STICK_1 + STICK_2).passed


def test_the_wedges_own_work_is_not_taken_for_the_programs():
    racing = "lda $cb : cmp #60 : bne + : inc shots\n+ inc $d020 : jmp loop + 14"
    assert str(audit(racing, wedge=1).used) == "key SPACE"


@pytest.mark.parametrize(
    ("body", "setup", "why"),
    [
        (ECHO + "inc other : bne + : sta $c100\n+", "", "uses the wedge's memory"),
        (ECHO, "sei : jsr $ff8a : cli", "sets the IRQ vector"),
        ("sei : jsr $ff9f : cli" + ECHO, "", "calls the KERNAL's scan"),
    ],
)
def test_the_wedge_is_advised_only_where_it_was_seen_to_work(body, setup, why):
    [advice] = {each.mend for each in audit(body, setup).mixups}
    assert (why in advice, "Run the wedge" in advice) == (True, False)


def test_the_wedge_is_refused_for_a_program_that_would_write_over_it(cli):
    Path("game.asm").write_text(titled(FIRE_2, ECHO + "sta $c100"))
    done = cli("joystick", "game.asm", "--wedge", "--minutes", "0.2")
    assert (done.code, "uses the wedge's memory" in done.err) == (2, True)


def test_a_peek_is_blamed_on_its_line_of_basic(tmp_path):
    """Open ROMs cannot PEEK, so one is added: like any BASIC's, it is in ROM and serves all."""
    folder = shutil.copytree(needs.open_roms(), tmp_path / "C64")
    image, peek = bytearray((folder / "basic").read_bytes()), assemble("*=$bf00\n lda $dc01 : rts")
    image[0x1F00 : 0x1F00 + len(peek.data)] = peek.data
    (folder / "basic").write_bytes(image)
    line = "lda #{} : sta $39 : lda #0 : sta $3a : jsr $bf00"
    body = f"{line.format(10)} : sta copy : {line.format(20)} : jsr move"
    c64 = game(body, "sei : lda #$7f : sta $dc00", roms=folder)
    found = find_mixups(c64, frames=4, play=False)
    assert pairs(found) == LAST_ROW
    assert {str(each.read) for each in found.mixups} == {"`PEEK(56321)` in BASIC line 20"}
    assert "POKE 56320,255" in found.mixups[0].mend


def test_what_is_not_a_machine_is_refused():
    with pytest.raises(TypeError):
        find_mixups(C64)
