"""`--mend` on games of our own. What is written is judged by playing it, and not by an audit."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from asm import assemble
from emulator import C64
from emulator.joystick.mend import binary, stubs
from emulator.media.disk.entry import Kind
from emulator.media.disk.image import Image
from emulator.media.disk_formats import FORMATS
from tests.emulator.joystick.test_audit import STICK_1, STICK_2, key
from tests.support import needs
from tests.support.mixed_up_games import FIRE_2, SPACE_OR_FIRE, titled
from tests.support.small_games import packed
from tests.support.vice import Hold, run_in_vice

slow = pytest.mark.slow

BRIEFLY = "--minutes", "0.15", "--hold", "4"
INTO_PLAY = "wait 60; joy2 fire; wait 3; joy2; wait 3"
SHIP = titled(FIRE_2, STICK_1)
SHIP_X, SHIP_Y, BORDER = 0xD000, 0xD001, 0xD020
SPACE_WITH_ANY_SHIFT = "jsr $ffe4 : and #$7f : cmp #32 : bne + : inc $d020\n+"
BOMB = "\nbomb lda $dc01 : and #16 : bne + : inc $d020\n+\n"


def prg(source):
    return assemble(source).to_prg()


def crunched(source, layers=1):
    """As real unpackers do, each ends with CLI, so that an interrupt cuts in after its jump."""
    program = assemble(source)
    for layer in range(layers):
        program = packed(program, pages=1 + layer, delay=20, ending="cli")
    return program.to_prg()


def disk(**files):
    image = Image.blank(FORMATS[0], b"GAMES", b"01")
    for name, content in files.items():
        image.write(name.encode(), Kind.PRG, content)
    return image.data


@pytest.fixture
def mend(cli):
    """Whatever comes of it, the original is as it was, and a refusal writes nothing."""

    def run(content, *words, name="game.prg", out=None):
        original, out = Path(name), Path(out or f"fixed{Path(name).suffix}")
        original.write_bytes(content)
        done = cli("joystick", name, "--mend", out, *BRIEFLY, *words)
        done.out, done.err = (" ".join(text.split()) for text in (done.out, done.err))
        assert original.read_bytes() == content
        assert not (done.err and out.exists())
        return done

    return run


def effects(file, *inputs, way_in=INTO_PLAY):
    """Those of the inputs that move the ship or change the border, with what they make of them."""
    c64 = C64()
    c64.load(file)
    c64.do(way_in)
    start, seen = c64.snapshot(), {}
    for steps in "wait 0", *inputs:
        c64.restore(start)
        c64.do(f"{steps}; wait 6")
        seen[steps] = [c64.read(each) for each in (SHIP_X, SHIP_Y, BORDER)]
    return {steps: state for steps, state in seen.items() if state != seen["wait 0"]}


def assert_only_the_stick_steers(old, new, **options):
    sticks = "joy1 up", "joy1 down", "joy1 left", "joy1 right"
    keys = "press 1", "press LEFT_ARROW", "press CTRL", "press 2"
    before = effects(old, *sticks, *keys, **options)
    assert len(before) == 8
    assert effects(new, *sticks, *keys, **options) == {each: before[each] for each in sticks}


@slow
def test_a_prg_is_mended_and_the_report_says_what_stops_and_what_was_played(mend):
    done = mend(prg(SHIP))
    assert done.code == 0
    assert_only_the_stick_steers("game.prg", "fixed.prg")
    growth = Path("fixed.prg").stat().st_size - len(prg(SHIP))
    assert 0 < growth <= 256
    assert f"{growth} bytes longer" in done.out
    assert "Stops working here: keys 1 LEFT_ARROW CTRL 2 SPACE" in done.out
    assert re.search(r"rests on 0:\d\d of play", done.out)


@slow
@pytest.mark.parametrize("layers", [1, 2])
def test_a_crunched_prg_is_mended_through_its_unpackers(mend, layers):
    assert mend(crunched(SHIP, layers)).code == 0
    assert_only_the_stick_steers("game.prg", "fixed.prg")


LOADER = """* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
        lda #1 : ldx #8 : ldy #1 : jsr $ffba
        lda #4 : ldx #<name : ldy #>name : jsr $ffbd
        lda #0 : jsr $ffd5 : jmp $200d
name    !text "MAIN"
"""


@slow
@pytest.mark.parametrize(
    "files",
    [
        {"GAME": crunched(SHIP)},
        {"BOOT": prg(LOADER), "MAIN": prg(SHIP.replace("$0801", "$2001"))},
    ],
    ids=["crunched", "loaded later"],
)
def test_a_disk_stays_a_sound_disk_with_its_other_files(mend, files):
    old = disk(**files, NOTES=bytes(range(256)) * 2)
    assert mend(old, name="game.d64").code == 0
    assert_only_the_stick_steers("game.d64", "fixed.d64")
    new = Image(content := Path("fixed.d64").read_bytes())
    assert [each.name for each in new.entries()] == [each.name for each in Image(old).entries()]
    assert new.read(new.entries()[-1]) == bytes(range(256)) * 2
    new.validate()
    assert new.data == content


@slow
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_source_gets_a_patch_that_git_applies_and_acme_assembles(mend, ending):
    git, acme = needs.program("git"), needs.program("acme")
    main = titled(FIRE_2, '!source "my input.asm"').replace("\n", ending).rstrip()
    Path("my input.asm").write_bytes(f"\tLDA $DC01 ; caf\xe9{ending} jsr move".encode("latin-1"))
    done = mend(main.encode(), name="game.asm", out="fix.patch")
    assert (done.code, "`git apply fix.patch`" in done.out) == (0, True)
    subprocess.run([acme, "-f", "cbm", "-o", "old.prg", "game.asm"], check=True)
    subprocess.run([git, "apply", "fix.patch"], check=True)
    subprocess.run([acme, "-f", "cbm", "-o", "new.prg", "game.asm"], check=True)
    assert_only_the_stick_steers("old.prg", "new.prg")
    assert b"\tjsr mend_stick ; caf\xe9" in Path("my input.asm").read_bytes()


@slow
@pytest.mark.parametrize(
    ("play", "setup", "meant", "mistaken"),
    [
        (STICK_2, "lda #$80 : sta $dc03", "joy2 left", "press X"),
        ("ldx $dc01 : txa : jsr move", "", "joy1 up", "press 1"),
        ("ldx #1 : lda $dc00,x : jsr move", "", "joy1 up", "press 1"),
        ("lda $91 : jsr move", "", "joy1 up", "press 1"),
        (key(1, 1, "dec $d001"), "", "press W", "joy1 down"),
        ('jsr $ffe4 : cmp #"2" : bne + : inc $d020\n+', "", "press 2", "joy1 right"),
        (SPACE_WITH_ANY_SHIFT, "", "press RSHIFT SPACE", "joy1 fire"),
        ("lda $cb : cmp #59 : bne + : inc $d020\n+", "", "press 2", "joy1 right"),
    ],
    ids=["column", "ldx", "indexed", "STOP row", "scan", "GETIN", "shifted", "$CB"],
)
def test_each_kind_of_read_keeps_what_was_meant(mend, play, setup, meant, mistaken):
    assert mend(prg(titled(FIRE_2, play, setup))).code == 0
    before = effects("game.prg", meant, mistaken)
    assert set(before) == {meant, mistaken}
    assert effects("fixed.prg", meant, mistaken) == {meant: before[meant]}


@slow
def test_it_asks_what_an_unclear_read_is_for(mend):
    game = assemble(titled(FIRE_2, STICK_2 + BOMB))
    place = f"${game.symbols['bomb']:04X}"
    asked = mend(game.to_prg())
    assert (asked.code, f"{place}: stick 1 fire, or SPACE" in asked.err) == (2, True)
    wrong = mend(game.to_prg(), "--meant", "$1234=keys")
    assert (wrong.code, f"the faulty reads are {place}" in wrong.err) == (2, True)
    for meant, works in ("stick", "joy1 fire"), (f"{place}=keys", "press SPACE"):
        assert mend(game.to_prg(), "--meant", meant).code == 0
        assert list(effects("fixed.prg", "joy1 fire", "press SPACE")) == [works]


@slow
def test_an_allowed_key_goes_on_working(mend):
    [read] = mend(prg(SHIP), "--allow", "2", "--json").json["mended"]
    assert read["stops_working"]["keys"] == ["1", "LEFT_ARROW", "CTRL", "SPACE"]
    assert list(effects("fixed.prg", "press 1", "press 2", "joy1 up")) == ["press 2", "joy1 up"]


@slow
def test_what_no_code_can_mend_fails_until_it_is_allowed(mend):
    second = "lda $dc00 : lsr : bcs + : dec bombs\n+ lsr : bcs + : inc bombs\n+"
    game = prg(titled(FIRE_2, STICK_1 + second))
    done = mend(game)
    assert (done.code, "No code can mend 5 more" in done.out) == (1, True)
    assert_only_the_stick_steers("game.prg", "fixed.prg")
    assert "`--allow 3,W,A,4,Z`" in done.out
    assert mend(game, "--allow", "3,W,A,4,Z").code == 0


@slow
def test_a_file_that_ends_beyond_the_chips_gets_its_loader_in_its_padding(mend):
    game = prg(f"{SHIP}\n* = $f000\n!fill 8, 1")
    assert mend(game).code == 0
    assert Path("fixed.prg").stat().st_size == len(game)
    assert_only_the_stick_steers("game.prg", "fixed.prg")


@slow
def test_a_sound_game_is_left_alone(mend):
    done = mend(prg(titled(SPACE_OR_FIRE, STICK_2)))
    assert (done.code, "nothing to mend" in done.out) == (0, True)
    assert not Path("fixed.prg").exists()


@slow
@pytest.mark.parametrize(
    ("sound", "sabotaged", "named"),
    [
        ("        rts", "        ldy #77\n        rts", "in Y"),
        ("        rts", "        sec\n        rts", "in the flags"),
        ("        sei", "        sei\n        inc $0500", "in RAM"),
        ("{restore}", "        pla", "the ports"),
        ("{release}\n        lda {port}", "{release}\n        lda #0", "key 1 held"),
        ("{release}\n        lda {port}", "{release}\n        lda #$ff", "stick 1 up held"),
    ],
)
def test_the_check_catches_a_sabotaged_stub(mend, monkeypatch, sound, sabotaged, named):
    monkeypatch.setattr(stubs, "_STICK", stubs._STICK.replace(sound, sabotaged))
    done = mend(prg(SHIP))
    assert (done.code, "the check failed" in done.err, named in done.err) == (1, True, True)
    assert "Nothing was written" in done.err


@slow
def test_the_check_catches_a_file_that_does_not_put_the_mend_in(mend, monkeypatch):
    monkeypatch.setattr(binary, "_installer", lambda label, *_: f"{label} jmp 2061")
    done = mend(crunched(SHIP))
    assert (done.code, "the new file does not change" in done.err) == (1, True)


@slow
def test_the_check_catches_a_file_that_has_the_mend_and_never_gets_to_it(mend, monkeypatch):
    waiting = binary._LOADER.replace("jmp {exit}", "lda $dc00 : jmp * - 3")
    monkeypatch.setattr(binary, "_LOADER", waiting)
    done = mend(prg(SHIP))
    assert (done.code, "never came to `lda $dc01`" in done.err) == (1, True)


FILL_RAM = """ldx #0
-       sta $0334,x : inx : cpx #$cc : bne -
-       sta $02ff - $cb,x : dex : cpx #$72 : bne -
"""


@slow
def test_the_line_buffer_is_the_last_room_and_with_none_it_says_so(mend):
    [[home, _]] = mend(prg(titled(FIRE_2, STICK_1, FILL_RAM)), "--ram", "4K", "--json").json[
        "stubs"
    ]
    assert home == 0x200
    assert_only_the_stick_steers("game.prg", "fixed.prg")
    Path("fixed.prg").unlink()
    done = mend(prg(titled(FIRE_2, STICK_1, FILL_RAM + "sta $0240")), "--ram", "4K")
    assert (done.code, "there is no safe room" in done.err) == (1, True)


@slow
def test_a_game_that_uses_the_low_pages_gets_its_stub_elsewhere(mend):
    [[home, _]] = mend(prg(titled(FIRE_2, STICK_1, FILL_RAM)), "--json").json["stubs"]
    assert home > 0x1000
    assert_only_the_stick_steers("game.prg", "fixed.prg")


@slow
def test_reads_that_hide_one_another_are_all_mended(mend):
    reads = (f"\n lda $dc01 : and #1 : bne + : inc {at}\n+" for at in (SHIP_X, SHIP_Y, BORDER))
    done = mend(prg(titled(FIRE_2, "".join(reads))), "--meant", "stick")
    assert "Mended 3 reads" in done.out
    assert list(effects("fixed.prg", "press 1", "joy1 up")) == ["joy1 up"]


BOTH_PORTS = """lda #0 : sta poll + 1 : jsr poll
        lda #1 : sta poll + 1 : jsr poll
        jmp play
poll    {read}
"""


@slow
@pytest.mark.parametrize("read", ["lda $dc00 : jmp move", "ldx $dc00 : txa : jsr move : rts"])
def test_a_read_that_the_game_points_at_each_port_in_turn(mend, read):
    assert mend(prg(titled(FIRE_2, BOTH_PORTS.format(read=read)))).code == 0
    assert_only_the_stick_steers("game.prg", "fixed.prg")
    assert effects("fixed.prg", "joy2 left") == effects("game.prg", "joy2 left") != {}


@slow
def test_a_way_that_does_nothing_until_its_opposite_has_is_mended_too(mend):
    menu = """lda $dc01 : and #1 : bne + : lda #90 : sta $d001
+       lda $dc01 : and #2 : bne + : lda #100 : sta $d001
+"""
    assert mend(prg(titled(FIRE_2, menu)), "--meant", "stick").code == 0
    way_in, down = f"{INTO_PLAY}; joy1 up; wait 3; joy1", ["joy1 down", "press LEFT_ARROW"]
    assert list(effects("game.prg", *down, way_in=way_in)) == down
    assert list(effects("fixed.prg", *down, way_in=way_in)) == ["joy1 down"]


@slow
def test_a_mend_that_makes_the_game_crash_later_is_not_written(mend):
    checks_itself = """
read    lda $dc01 : jsr move
        inc clock : lda clock : cmp #200 : bne +
        lda read : cmp #$ad : beq +
        !byte 2
+"""
    done = mend(prg(titled(FIRE_2, checks_itself)), "--minutes", "1")
    assert (done.code, "does no harm to the original" in done.err) == (1, True)


@slow
def test_it_will_not_grow_a_file_by_more_than_256_bytes(mend):
    reads = (f"\n ldx $dc{n}1 : txa : and #{1 << n} : bne + : inc $050{n}\n+" for n in range(5))
    done = mend(prg(titled(FIRE_2, "".join(reads))), "--meant", "stick")
    assert (done.code, "past the 256 allowed" in done.err) == (1, True)


@slow
def test_the_mended_file_plays_in_vice(mend, tmp_path):
    source = titled(FIRE_2, STICK_1 + "lda $d000 : sta $0500 : lda $d001 : sta $0501")
    assert mend(crunched(source)).code == 0
    script = [Hold(30), Hold(3, joy2=["fire"]), Hold(5, ["1"]), Hold(5, joy1=["right"]), Hold(2)]
    places = [
        tuple(run_in_vice(Path(name).read_bytes(), tmp_path, script=script).memory[0x500:0x502])
        for name in ("game.prg", "fixed.prg")
    ]
    assert places == [(105, 95), (105, 100)]


def test_a_file_does_not_grow_into_data_that_the_map_calls_free():
    image = Image(disk(GAME=bytes(254)))
    grown = Image(image.data)
    grown.rewrite(grown.entries()[0], b"x" * 508)
    at, level = grown.data.rindex(b"\0\xff" + b"x" * 254), bytes(range(256))
    image = Image(image.data[:at] + level + image.data[at + 256 :])
    image.rewrite(image.entries()[0], b"x" * 508)
    assert (image.data[at : at + 256], image.read(image.entries()[0])) == (level, b"x" * 508)


def test_the_script_is_not_written_over(cli):
    Path("game.prg").write_bytes(prg(SHIP))
    Path("steps.txt").write_text("wait 1")
    done = cli("joystick", "game.prg", "--script", "steps.txt", "--mend", "steps.txt")
    assert (done.code, Path("steps.txt").read_text()) == (2, "wait 1")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("game.prg --mend game.prg", "game.prg"),
        ("game.prg --mend link.prg", "link.prg"),
        ("game.prg --mend fixed.d64", "makes a .prg"),
        ("game.asm --mend fixed.asm", "makes a .patch"),
        ("game.prg --mend fixed.prg --meant both", "stick or keys"),
        ("game.prg --mend fixed.prg --wedge", "--wedge cannot go with --mend"),
        ("game.prg --meant keys", "--meant needs --mend"),
        ("wedge --mend fixed.prg", "a file of your own"),
        ("--mend fixed.prg", "--mend needs a FILE"),
    ],
)
def test_bad_input_is_refused_before_any_play(cli, words, message):
    Path("game.prg").write_bytes(prg(SHIP))
    Path("game.asm").write_text(SHIP)
    os.link("game.prg", "link.prg")
    done = cli("joystick", *words.split())
    assert (done.code, done.out, message in done.err) == (2, "", True)
    assert Path("game.prg").read_bytes() == prg(SHIP)
    assert sorted(each.name for each in Path().iterdir()) == ["game.asm", "game.prg", "link.prg"]
