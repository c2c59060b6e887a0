import pytest

from asm import assemble
from emulator import JamError
from matchbox64 import C64UnderTest

COUNTER = assemble("* = $c000\nstart inc $fb\nagain jmp start\nnever rts")


def test_a_cycle_budget_is_exact(c64):
    c64.load(assemble("* = $c000\nstart nop\n rts"))
    with c64.cycle_budget(8):
        c64.call("start")
    with pytest.raises(AssertionError, match="8 cycles, 1 over"), c64.cycle_budget(7):
        c64.call("start")


def test_a_frame_budget_counts_stolen_cycles(c64):
    c64.load(assemble("* = $c000\nstart ldy #15\n- ldx #0\n-- dex : bne -- : dey : bne - : rts"))
    over = r"the VIC stole 1,\d+: .* 1 frame, or 19,656 cycles"
    with pytest.raises(AssertionError, match=over), c64.frame_budget(1), c64.cycle_budget(19_656):
        c64.call("start")
    c64.poke(0xD011, 0x0B)  # blanked, the VIC steals nothing
    c64.run(frames=2)
    with c64.frame_budget(1):
        c64.call("start")


@pytest.mark.c64(model="ntsc")
def test_budgets_and_waits_go_by_the_model(c64):
    with pytest.raises(AssertionError, match="17,095 cycles"), c64.frame_budget(1):
        c64.run(cycles=17_096)
    began = c64.cycles
    with pytest.raises(AssertionError):
        c64.wait_for_text("HI", frames=10)
    assert (c64.cycles - began) // 17_095 == 10


def test_a_disk_is_found_beside_the_test(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/score.seq").write_bytes(b"12")
    c64 = C64UnderTest(folder=tmp_path)
    c64.insert("files")
    assert c64.disk["score"] == b"12"


@pytest.mark.parametrize("strict", [True, False])
def test_a_report_names_what_may_have_misled_the_test(strict):
    c64 = C64UnderTest(strict=strict)
    c64.load(assemble("* = $c000\n lda #$3b : sta $d011 : sta $df01 : !byte 2"))
    c64.start()
    try:
        c64.run(frames=1)
        report = c64._describe(None)
    except JamError as error:
        report = c64._describe(error)
    assert "RAM expansion" in report
    assert "screen: a bitmap" in report
    assert ("strict=False" in report, "is halted" in report) == (strict, not strict)


def test_a_memory_budget_is_exact(c64):
    c64.load(assemble("* = $c000\nstart sta $fb\n rts"))
    needed = 3 + 1 + 2 + 1000  # code, zero page, return address, screen
    with c64.memory_budget(needed):
        c64.call("start")
    with pytest.raises(AssertionError, match="1,006 bytes, 1 over"), c64.memory_budget(needed - 1):
        c64.call("start")
    assert not c64.record.on


def test_waiting_stops_at_the_label_and_passes_other_hooks(c64):
    c64.load(COUNTER)
    c64.poke(0xFB, 0)
    c64.watch(0xFB)
    c64.start()
    for count in (1, 2):
        c64.wait_for("again")
        assert (c64.registers.pc, c64.peek(0xFB)) == (0xC002, count)


def test_waiting_in_vain_fails_and_says_for_what(c64):
    c64.load(COUNTER)
    with pytest.raises(AssertionError, match=r"'HI' did not appear .* no program is running"):
        c64.wait_for_text("HI", frames=2)
    c64.start()
    with pytest.raises(AssertionError, match=r"never.* was not reached within 2 frames$"):
        c64.wait_for("never", frames=2)


def test_coverage_goes_to_the_program_that_was_loaded_at_the_time(tmp_path):
    for name in ("first.asm", "second.asm"):
        (tmp_path / name).write_text("* = $c000\nstart rts")
    c64 = C64UnderTest(folder=tmp_path, coverage=True)
    c64.load("first.asm")
    saved = c64.snapshot()
    c64.call("start")
    c64.load("second.asm")
    for _ in range(2):
        with c64.memory_budget("16K"):
            c64.call("start")
    c64.restore(saved)
    c64.call("start")
    c64.call("start")
    first, second = str(tmp_path / "first.asm"), str(tmp_path / "second.asm")
    assert c64._line_counts() == {(first, 2): 3, (second, 2): 2}


def test_coverage_misses_a_macro_call_though_another_call_of_it_ran(tmp_path):
    (tmp_path / "a.asm").write_text("!macro m {\n nop\n rts\n}\n* = $c000\none +m\ntwo +m")
    c64 = C64UnderTest(folder=tmp_path, coverage=True)
    c64.load("a.asm")
    c64.call("one")
    counts = {line: count for (_, line), count in c64._line_counts().items()}
    assert counts == {2: 1, 3: 1, 6: 1, 7: 0}
