import pytest

from emulator import Disk, EmulationError
from emulator.playtest.run import playtest
from tests.support.small_games import PASSWORD, game, game_source, loaded, with_doors

AT_THE_EDGE = "lda $d000 : cmp #160 : bne +\nbug {}\n+"


def only_fault(program, **options):
    [fault] = playtest(loaded(program), **{"minutes": 2} | options).faults
    assert fault.repeats
    return fault


@pytest.mark.parametrize(
    ("bug", "kind", "words"),
    [
        ("!byte 2", "machine", "halts"),
        ("jsr $6000", "machine", "$6000"),
        ("jsr bug", "stack", "the stack overflowed"),
        ("jmp bug", "hang", "stopped reading input"),
    ],
)
def test_a_fault_comes_once_with_its_line_and_a_short_script(bug, kind, words):
    program = game(extra=AT_THE_EDGE.format(bug))
    fault = only_fault(program)
    line = game_source(extra=AT_THE_EDGE.format(bug)).splitlines().index(f"bug {bug}") + 1
    assert (fault.kind, fault.location.name, fault.location.source.line) == (kind, "bug", line)
    assert words in fault.summary
    assert fault.script.count("joy") <= 3
    c64 = loaded(program)
    if kind == "machine":
        with pytest.raises(EmulationError) as raised:
            c64.do(fault.script)
        assert raised.value.summary == fault.summary
    elif kind == "hang":
        c64.do(fault.script)
        assert c64.registers.pc == c64.address_of("bug")


def test_a_stack_that_leaks_once_a_frame_is_blamed_on_its_call():
    fault = only_fault(game(extra="lda stick : and #1 : bne +\nleak jsr +\n+"))
    assert (fault.kind, fault.location.name) == ("stack", "leak")


def test_a_stack_that_is_set_to_wrap_at_once_is_no_fault():
    assert playtest(loaded(game(extra="ldx #0 : txs")), minutes=0.5).faults == ()


@pytest.mark.parametrize("start", ["nop", "ldx #11 : txs"])
def test_a_loop_of_pushes_may_go_round_the_stacks_page_once(start):
    """As some unpackers do, to copy themselves there."""
    loop = f"sei : {start} : ldy #0\n- pha : dey : bne - : ldx #253 : txs : cli"
    fill = f"lda clock : bne + : {loop}\n+"
    assert playtest(loaded(game(extra=fill)), minutes=0.5).faults == ()


@pytest.mark.parametrize(
    "bug",
    [
        "pha : jmp bug",
        "pha : jsr bug",
        "pha",
        *(f"ldx #{n}\n- pha : dex : bne -" for n in (16, 64)),
    ],
)
def test_other_pushes_that_go_round_it_are_a_fault(bug):
    assert only_fault(game(extra=f"\nbug {bug}")).kind == "stack"


def test_a_false_check_is_blamed_on_the_instruction_that_made_it_so():
    program = game(extra="lda stick : and #$10 : bne +\ngift inc lives\n+")
    fault = only_fault(program, check=lambda c64: c64.peek("lives") <= 9)
    assert (fault.kind, fault.location.name) == ("check", "gift")
    c64 = loaded(program)
    c64.do(fault.script)
    assert c64.peek("lives") == 10


def test_each_assert_of_a_check_is_a_fault_of_its_own():
    def check(c64):
        assert c64.peek(0xD000) != 90, "too far left"
        assert c64.peek(0xD000) != 110, "too far right"

    faults = playtest(loaded(game()), minutes=1, check=check).faults
    assert sorted(fault.summary.split(": ")[1] for fault in faults) == [
        "too far left",
        "too far right",
    ]


def test_a_lambda_that_gives_none_is_false():
    assert only_fault(game(), minutes=0.1, check=lambda c64: None).kind == "check"


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_it_passes_a_row_of_twelve_doors(seed):
    found = playtest(
        loaded(with_doors("inc level")), seed=seed, goal=lambda c64: c64.peek("level") == 2
    )
    c64 = loaded(with_doors("inc level"))
    c64.do(found.script)
    assert c64.peek("level") == 2


def test_it_types_a_password():
    fault = only_fault(PASSWORD)
    assert fault.location.name == "vault"


def test_a_goal_that_is_not_reached_has_no_script():
    assert (
        playtest(loaded(game()), minutes=0.5, goal=lambda c64: c64.peek("level") == 3).script
        is None
    )


@pytest.mark.parametrize(
    "ending",
    ["sei : jsr $ff84 : jsr $ff8a : lda #0 : sta $d01a : cli : rts", "jmp $fce2", "jmp ($fffc)"],
)
def test_a_program_that_ends_on_purpose_has_no_fault(ending):
    found = playtest(loaded(game(ending=ending)), minutes=2)
    assert (found.faults, found.obstacle, found.ends) == ((), None, True)


@pytest.mark.slow
def test_last_words_and_an_endless_loop_are_an_ending():
    found = playtest(loaded(game(ending="jmp *")), minutes=4)
    assert (found.faults, found.ends) == ((), True)


@pytest.mark.slow
def test_a_long_main_loop_that_no_longer_reads_input_is_a_hang():
    work = "bug !for each, 1, 100 { lda $0400 + each : sta $0500 + each }\njmp bug"
    assert (
        only_fault(game(extra="lda $d000 : cmp #160 : bne + : jmp bug\n+", more=work)).kind
        == "hang"
    )


def test_it_hears_a_program_that_waits_in_the_kernals_editor():
    source = PASSWORD.replace("jsr $ffe4 : beq -", "jsr $ffcf").replace("x : jsr $ffd2", "x")
    assert "JAM" in only_fault(source).summary


@pytest.mark.slow
def test_a_long_wait_that_ends_is_no_hang():
    wait = "lda #20 : sta clock\n-- ldx #250\n- jsr frame : dex : bne - : dec clock : bne --"
    assert playtest(loaded(game(ending=f"{wait}\njmp title")), minutes=4).faults == ()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("rts", "ended before it read any input"),
        ("jmp *", "read no input in"),
        ("!byte 2", "came to a fault before"),
    ],
)
def test_a_program_that_reads_no_input_does_not_pass(source, words):
    found = playtest(loaded(f"* = $1000\n{source}"), minutes=1)
    assert words in found.obstacle
    assert len(found.faults) == ("fault" in words)
    with pytest.raises(AssertionError, match=words):
        found.assert_no_faults()


def test_a_fast_loader_is_an_obstacle_and_not_a_fault():
    c64 = loaded(game(extra="lda #$23 : sta $dd00\n- bit $dd00 : bvs - : bit $dd00 : bmi -"))
    c64.insert(Disk.blank())
    found = playtest(c64, minutes=2)
    assert found.faults == () and "fast loader" in found.obstacle


SAVING = """lda stick : and #1 : bne +
        lda #1 : ldx #<title_text : ldy #>title_text : jsr $ffbd
        lda #1 : ldx #8 : ldy #1 : jsr $ffba
        lda #0 : sta $fb : lda #8 : sta $fc : lda #$fb : ldx #0 : ldy #9 : jsr $ffd8
        inc level
+"""


def test_it_writes_to_no_disk(tmp_path):
    Disk.blank().save(path := tmp_path / "game.d64")
    before, c64 = path.read_bytes(), loaded(game(extra=SAVING))
    c64.insert(path, write=True)
    script = playtest(c64, goal=lambda c64: c64.peek("level") == 2).script
    assert path.read_bytes() == before
    c64.do(script)
    assert path.read_bytes() != before
