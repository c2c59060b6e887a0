"""Programs with known faults, the same programs mended, and programs that only look faulty."""

import pytest

import roms
from asm import assemble
from emulator import C64, DIRECTIONS
from emulator.errors import MachineInputError
from emulator.joystick.audit.search import assert_no_mixups, find_mixups
from tests.emulator.cartridge import images

slow = pytest.mark.slow

# The last row of the matrix, from the C64's schematic.
LAST_ROW = {
    ("1", 1, "up"),
    ("LEFT_ARROW", 1, "down"),
    ("CTRL", 1, "left"),
    ("2", 1, "right"),
    ("SPACE", 1, "fire"),
}
LAST_COLUMN = ("CRSR_DOWN", "LSHIFT", "X", "V", "N")

GAME = """
* = $1000
start   {setup}
loop    lda $d012 : cmp #250 : bne loop
-       lda $d012 : cmp #250 : beq -
        {body}
        jmp loop
move    lsr : bcs + : dec y         ; A is a stick, 0 = closed
+       lsr : bcs + : inc y
+       lsr : bcs + : dec x
+       lsr : bcs + : inc x
+       lsr : bcs + : inc shots
+       rts
x       !byte 100
y       !byte 100
shots   !byte 0
bombs   !byte 0
other   !byte 0
copy    !byte 0
dice    !fill 64, 0
{library}
"""

STICK_1 = "\nread lda $dc01 : jsr move\n"
CLEAN_STICK_1 = "\n sei : lda #$ff : sta $dc00 : lda $dc01 : cli : jsr move\n"
STICK_2 = "\nread2 lda $dc00 : jsr move\n"
ECHO = "\nget jsr $ffe4 : beq + : jsr $ffd2\n+\n"
# A timer's low byte, and a branch on it: both change with any change of timing.
DICE = """
        inc other : lda other : and #63 : tax : lda $dc04 : eor dice,x : sta dice,x : sta $0500,x
        lsr : bcc + : inc dice
+
"""
DEMUX_GAME = """
        lda #3 : jsr demux_poll
        lda demux_joy{port}_unsure : eor #$ff : and demux_joy{port} : sta copy
        lda demux_keys + 1 : and #4 : ora copy : sta copy       ; A is left, on left's column
        lda demux_keys + 7 : and #16 : ora copy                 ; and SPACE is fire, on fire's
        eor #$ff : jsr move
"""
OWN_SCAN = """
        ldx #7 : lda #$7f : sta copy
-       lda copy : sta $dc00
scan    lda $dc01 : {mend} : eor #$ff : sta dice,x
        sec : ror copy : dex : bpl -
        lda dice + 1 : and #2 : beq + : dec y       ; W
+       lda dice + 2 : and #4 : beq + : inc x       ; D
+       lda dice + 1 : and #32 : beq + : inc y      ; S, on a column that no stick has
+
"""
NOT_THE_STICK = "sta other : lda #$ff : sta $dc00 : eor $dc01 : ora other"


def key(row, column, action, label="", mend="nop"):
    return f"""
        sei : lda #{0xFF ^ 1 << row} : sta $dc00
{label} lda $dc01 : {mend} : cli : and #{1 << column} : bne + : {action}
+
"""


def game(body, setup="", *, wedge=None, **options):
    c64 = C64("fast", **options)
    if wedge:
        c64.load(roms.build("wedge", PORTS=wedge))
        c64.call("wedge_load")
    library = roms.path("demux").read_text() if "demux_poll" in body else ""
    c64.load(assemble(GAME.format(body=body, setup=setup, library=library), filename="game.asm"))
    c64.start("start")
    c64.run(3)
    return c64


def audit(*parts, **options):
    return find_mixups(game(*parts, **options), frames=4, play=False)


def pairs(found):
    return {(each.key, each.port, each.switch) for each in found.mixups}


def test_a_plain_read_of_stick_1_takes_five_keys_for_it():
    c64 = game(STICK_1)
    found = find_mixups(c64, frames=4, play=False)
    assert pairs(found) == LAST_ROW
    [read] = {each.read for each in found.mixups}
    assert (read.location.name, read.instruction) == ("read", "lda $dc01")
    assert read.location.line == "game.asm:7"
    assert [each.changes for each in found.mixups] == [("y",), ("y",), ("x",), ("x",), ("shots",)]
    assert "`lda #$ff` and `sta $dc00`" in found.mixups[0].mend


def test_the_suggested_mend_cures_it():
    found = audit(CLEAN_STICK_1)
    assert (found.mixups, str(found.used)) == ((), f"stick 1 {'+'.join(DIRECTIONS)}")


def test_a_failing_test_gets_the_report_and_its_machine_is_left_alone():
    c64 = game(STICK_1)
    c64.press("Q")
    before = c64.snapshot()
    with pytest.raises(AssertionError) as failure:
        assert_no_mixups(c64, frames=2, play=False, allow=["ctrl"])
    for text in ("4 mix-ups", "key SPACE acts as stick 1 fire", "read (game.asm:7)", "Mend: "):
        assert text in str(failure.value)
    assert "Allowed: key CTRL acts as stick 1 left" in str(failure.value)
    assert (c64.snapshot(), c64.hooks) == (before, ())


def test_getin_takes_stick_1_for_keys():
    found = audit(ECHO)
    assert [str(each) for each in found.mixups] == [
        "stick 1 down acts as key LEFT_ARROW",
        "stick 1 left acts as key CRSR_RIGHT",  # which CTRL with ; types
        "stick 1 right acts as key 2",
        "stick 1 fire acts as keys RSHIFT SPACE",
    ]
    assert found.mixups[-1].key == "SPACE"
    assert {each.taken.location.name for each in found.mixups} == {"get"}
    assert "Run the wedge" in found.mixups[0].mend


@slow
def test_the_wedge_cures_that():
    found = audit(ECHO, wedge=1)
    assert found.mixups == ()
    assert found.used.keys.bit_count() > 40


FAULTY = {
    "among random numbers": (STICK_1 + DICE, "", LAST_ROW, "read"),
    "with no interrupts": (STICK_1, "sei", LAST_ROW, "read"),
    "in a loop at full speed": ("\nread lda $dc01 : jsr move : jmp read", "", LAST_ROW, "read"),
    "read until steady": (
        "\nread lda $dc01 : cmp $dc01 : bne read : jsr move",
        "",
        LAST_ROW,
        "read",
    ),
    "through a mirror and a pointer": (
        "ldy #$11\nread lda ($fb),y : jsr move",
        "lda #0 : sta $fb : lda #$dc : sta $fc",
        LAST_ROW,
        "read",
    ),
    "after an innocent read": ("lda $dc01 : sta copy" + STICK_1, "", LAST_ROW, "read"),
    "seen only while held": (
        "\nread lda $dc01 : and #16 : lsr : sta $d020",
        "",
        {("SPACE", 1, "fire")},
        "read",
    ),
    "fire drops a bomb as well": (
        CLEAN_STICK_1 + key(7, 4, "inc bombs", "read") + DICE,
        "",
        {("SPACE", 1, "fire")},
        "read",
    ),
    "F1 is read alone": (key(0, 4, "inc bombs", "read"), "", {("F1", 1, "fire")}, "read"),
    "a scan of its own": (
        OWN_SCAN.format(mend="nop"),
        "sei",
        {("W", 1, "down"), ("D", 1, "left")},
        "scan",
    ),
    "a column left driven": (
        STICK_2,
        "sei : lda #$80 : sta $dc03",
        {(key, 2, way) for key, way in zip(LAST_COLUMN, DIRECTIONS, strict=True)},
        "read2",
    ),
    "the current key": (
        "\nread lda $cb : cmp #60 : bne + : inc bombs\n+" + DICE,
        "",
        {("SPACE", 1, "fire")},
        "read",
    ),
    "the modifiers": (
        "\nread lda $028d : and #4 : beq + : inc bombs\n+",
        "",
        {("CTRL", 1, "left")},
        "read",
    ),
    "the STOP row": ("\nread lda $91 : jsr move", "", LAST_ROW, "read"),
}


@slow
@pytest.mark.parametrize("name", FAULTY)
def test_known_faults_are_found_and_placed(name):
    body, setup, expected, label = FAULTY[name]
    found = audit(body, setup)
    assert pairs(found) == expected
    assert {(each.taken or each.read).location.name for each in found.mixups} == {label}


SOUND = {
    "stick 2": (STICK_2 + DICE, ""),
    "a column released": (STICK_2, "sei : lda #$80 : sta $dc03 : lda #0 : sta $dc03"),
    "D for left, on stick 2's own row": (STICK_2 + key(2, 2, "dec x", mend=NOT_THE_STICK), ""),
    "W for up": (CLEAN_STICK_1 + key(1, 1, "dec y", mend=NOT_THE_STICK) + DICE, ""),
    "A for left": (CLEAN_STICK_1 + key(1, 2, "dec x", mend=NOT_THE_STICK) + DICE, ""),
    "SPACE or fire, each read for itself": (
        """sei : lda #$ff : sta $dc00 : lda $dc01 : ldx #$7f : stx $dc00 : cli : sta copy
           lda $dc01 : ora #$ef : and copy : jsr move""",
        "",
    ),
    "a copy of the other port": ("lda $dc01 : sta copy : eor #$ff : pha : pla" + STICK_2, ""),
    "a saved copy of the workspace": (
        "inc other : ldx other : lda $91 : sta $3000,x" + STICK_2,
        "",
    ),
    "a branch that only takes time": (
        "lda $dc01 : cmp #$ff : beq + : nop : nop\n+" + DICE + STICK_2,
        "",
    ),
    "a mended scan": (OWN_SCAN.format(mend=NOT_THE_STICK), "sei"),
    "keys ignored while the stick is held": (
        "sei : lda #$ff : sta $dc00 : cmp $dc01 : cli : beq + : lda #0 : sta $c6\n+" + ECHO,
        "",
    ),
    "the reader, with second keys": (DEMUX_GAME.format(port=1) + DICE, "sei"),
    "the reader on port 2": (DEMUX_GAME.format(port=2) + DICE, ""),
}


@slow
@pytest.mark.parametrize("name", SOUND)
def test_sound_programs_pass(name):
    assert_no_mixups(game(*SOUND[name]), frames=4, play=False)


@slow
def test_with_every_row_selected_forty_keys_are_the_stick():
    assert len(pairs(audit(STICK_1, "sei : lda #0 : sta $dc00"))) == 40


@slow
def test_one_pair_can_be_mixed_up_both_ways():
    found = [str(each) for each in audit(STICK_1 + ECHO).mixups]
    assert len(found) == 5 + 4
    assert {"key 2 acts as stick 1 right", "stick 1 right acts as key 2"} <= set(found)


@slow
def test_the_scan_makes_one_key_of_a_column():
    found = audit("jsr $ffe4 : cmp #'2' : bcc + : cmp #'5' : bcs + : sta x : inc y : inc shots\n+")
    assert [str(each) for each in found.mixups] == [
        "stick 1 right acts as key 2",
        "stick 1 up, let go mid-scan, acts as key 3",
    ]


@slow
def test_a_scan_that_the_program_calls_is_not_taken_for_its_read():
    """The audit begins within that scan, and the KERNAL's interrupt may scan within it too."""
    c64 = game("- jsr $ff9f\nget jsr $ffe4 : cmp #'2' : bne - : inc $d020 : jmp -")
    c64.do("until scan_keys")
    c64.step()
    found = find_mixups(c64, frames=4, play=False)
    assert [each.site.location.name for each in found.mixups] == ["get"]


@slow
def test_a_switch_let_go_mid_scan_types_as_the_audit_says():
    body = CLEAN_STICK_1 + "jsr $ffe4 : cmp #'Y' : bne + : inc bombs\n+"
    [mixup] = audit(body).mixups
    assert (mixup.key, mixup.switch, mixup.on_release) == ("Y", "down", True)
    c64, typed = game(body), 0
    c64.do("joy1 down; wait 2; until scan_keys")
    held = c64.snapshot()
    for cycles in range(1, 2_000, 50):
        c64.restore(held)
        c64.run(cycles=cycles)
        c64.do("release; wait 2")
        typed += c64.peek("bombs")
    assert 0 < typed < 6


@slow
@pytest.mark.parametrize("frames", range(2, 8))
def test_a_stick_that_nobody_would_touch_is_never_let_go_mid_scan(frames):
    takes = "jsr $ffe4 : beq + : cmp #'A' : bcc + : cmp #'Z' + 1 : bcs + : sta x\n+"
    assert find_mixups(game(takes), frames=frames, play=False).passed


@slow
@pytest.mark.parametrize(
    "side_effect",
    [
        "lda #1 : sta copy : nop : nop : lda #2 : sta copy",  # the scratch of a tight loop
        "lda $f6 : sta $d403",  # a music player's variable, where the scan keeps a pointer
        "lda #0",
    ],
)
def test_what_any_key_leaves_behind_is_no_mix_up(side_effect):
    ring = "ldx other : sta dice,x : inx : txa : and #63 : sta other"
    body = f"- {side_effect} : jsr $ffe4 : beq - : cmp #'S' : bne + : inc $d020\n+ {ring} : jmp -"
    found = find_mixups(game(body), play=False)
    assert (found.mixups, str(found.used)) == ((), "key S")


@slow
def test_stick_2_turns_a_held_key_into_another():
    keys = "lda $cb : cmp #14 : bne + : inc bombs\n+ cmp #62 : bne + : inc other\n+"  # E, and Q
    found, chord = audit(keys + STICK_2).mixups
    assert str(chord) == "keys E Q act as stick 2 down"
    assert str(found) == "stick 2 down with key E acts as key Q"
    assert (found.key, found.port, found.switch) == ("E", 2, "down")
    assert "POKE 49162,3" in found.mend
    assert audit(keys + STICK_2, wedge=3).mixups == ()


@slow
def test_two_keys_in_use_reach_port_2():
    keys = key(4, 2, "inc bombs", mend=NOT_THE_STICK) + key(7, 2, "inc dice", mend=NOT_THE_STICK)
    found = audit(keys + "lda #$7f : sta $dc00" + STICK_2, "sei")
    assert [str(each) for each in found.mixups] == ["keys J CTRL act as stick 2 fire"]
    assert found.mixups[0].read.location.name == "read2"
    assert audit(keys + "lda #$ff : sta $dc00" + STICK_2, "sei").mixups == ()


@slow
@pytest.mark.parametrize(
    ("body", "setup", "words"),
    [
        ("inc x", "", "read neither the ports nor the KERNAL's keys"),
        ("", "rts", "no program is running"),
        ("lda $dc01 : sta copy", "", "none had an effect"),
        ("jsr $ffe4 : beq + : sta copy : lda #1 : sta x\n+", "", "wait for any key"),
        ("lda $dc01 : cmp #$ff : beq + : inc x\n+", "sei : lda #0 : sta $dc00", "wait for any key"),
    ],
)
def test_an_audit_that_shows_nothing_says_so_and_fails_a_test(body, setup, words):
    with pytest.raises(AssertionError, match="Nothing was checked") as failure:
        assert_no_mixups(game(body, setup), frames=4, play=False)
    assert words in " ".join(str(failure.value).split())


@slow
def test_any_key_or_fire_is_no_mixup():
    title = "lda $dc00 : and #16 : beq + : jsr $ffe4 : beq loop\n+ lda #1 : sta x"
    found = audit(title)
    assert found.mixups == ()
    assert "wait for any key" in found.not_reached[0]


@slow
def test_reads_that_never_ran_and_faults_are_named():
    found = audit(STICK_2 + key(7, 6, "!byte 2") + "jmp loop\nlater lda $dc01")
    unrun, fault = found.not_reached
    assert "later (game.asm:" in unrun
    assert "key Q held" in fault


@slow
def test_the_reference_cpu_and_ntsc_are_audited_too():
    c64 = C64("py65", model="ntsc")
    c64.restore(game(STICK_1, model="ntsc").snapshot())
    assert pairs(find_mixups(c64, frames=4, play=False)) == LAST_ROW


@pytest.mark.parametrize("options", [{"frames": 0}, {"frames": 501}, {"allow": ["SPAEC"]}])
def test_bad_settings_are_refused(options):
    with pytest.raises(MachineInputError):
        find_mixups(C64("fast"), **options)


@slow
def test_a_readers_scratch_is_not_an_answer_to_the_keys():
    assert str(audit(DEMUX_GAME.format(port=2), "sei").used).endswith("keys A SPACE")
    assert not audit("jsr $ffe4", wedge=1).reached


@slow
def test_two_reads_of_one_row_are_both_blamed():
    c64 = C64("fast")
    c64.load(roms.build("joystick-demo"))
    c64.start()
    c64.run(10)
    found = find_mixups(c64, frames=4, play=False).mixups
    by_routine = {}
    for each in found:
        by_routine.setdefault(each.read.location.label, []).append(str(each))
    assert len(by_routine.pop("feed_stock_pane")) == 5
    assert {"stick 1 down acts as key LEFT_ARROW", "stick 1 right acts as key 2"} <= set(
        by_routine.pop("stock_scan")
    )
    assert by_routine == {}


@slow
def test_a_cartridges_code_is_the_programs_own(tmp_path):
    source = """lda #$ff : sta $dc02 : lda #$7f : sta $dc00 : lda #0 : sta 2
        -       lda $dc01 : and #16 : bne -
                lda #1 : sta 2 : bne -
                lda $dc01"""
    c64 = C64("fast")
    c64.load(images.written(tmp_path, images.crt([(0, 0x8000, images.rom(source))])))
    c64.start()
    c64.run(1)
    found = find_mixups(c64, frames=2, play=False)
    assert pairs(found) == {("SPACE", 1, "fire")}
    assert found.not_reached[0].endswith("never ran, at $8024.")
