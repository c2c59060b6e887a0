import pytest

from emulator import Access
from tests.emulator.machines import machine, on_both_cpus

pytestmark = on_both_cpus

COUNTER = "sei\nloop inx\nstore stx count\n lda count\n jmp loop\ncount !byte 0, 0"


def test_a_breakpoint_stops_a_run_once_for_each_visit(cpu):
    c64 = machine(COUNTER, cpu)
    c64.start()
    with c64.breakpoint("store") as hook:
        for visit in (1, 2):
            assert c64.run(frames=1).reason == "breakpoint"
            assert (c64.registers.pc, c64.registers.x, hook.hits) == (0x1002, visit, visit)
    hook.remove()  # again, harmlessly
    assert (c64.run(frames=1).reason, c64.hooks) == ("limit", ())


def test_stepping_on_to_a_breakpoint_does_not_hold_up_the_next_run(cpu):
    c64 = machine(COUNTER, cpu)
    c64.start()
    c64.breakpoint("loop")
    c64.step()
    assert c64.run(frames=1).cycles == 13


def test_a_call_during_a_pause_does_not_make_the_breakpoint_hit_again(cpu):
    c64 = machine(COUNTER + "\nhelper rts", cpu)
    c64.start()
    hook = c64.breakpoint("store")
    c64.run(frames=1)
    c64.call("helper")
    assert (c64.run(frames=1).cycles, hook.hits) == (13, 2)


def test_starting_again_hits_a_breakpoint_at_the_start_again(cpu):
    c64 = machine(COUNTER, cpu)
    c64.breakpoint("start")
    for _ in range(2):
        c64.start()
        assert c64.run(frames=1).reason == "breakpoint"


def test_an_action_stops_the_run_by_returning_true(cpu):
    c64 = machine(COUNTER, cpu)
    c64.start()
    hook = c64.breakpoint("store", lambda: c64.registers.x == 5)
    assert (c64.run(frames=1).reason, hook.hits) == ("breakpoint", 5)


def test_an_action_may_send_the_cpu_elsewhere(cpu):
    c64 = machine("brk\nsafe lda #3 : rts", cpu)
    c64.breakpoint("start", lambda: setattr(c64.registers, "pc", c64.symbols["safe"]))
    assert c64.call("start").a == 3


def test_a_watch_stops_after_the_instruction_and_says_what_it_saw(cpu):
    c64 = machine(COUNTER, cpu)
    count = c64.symbols["count"]
    c64.start()
    c64.watch("count-1", size=2)
    c64.poke("count", 9)
    result = c64.run(frames=1)
    assert (result.reason, result.cycles) == ("watch", 8)
    assert result.access == Access("write", count, 1, c64.symbols["store"], c64.cycles)


def test_overlapping_watches_are_independent(cpu):
    c64, reads, writes = machine(COUNTER, cpu), [], []
    c64.start()
    c64.watch(0x1000, reads.append, size=0x100, read=True, write=False)
    with c64.watch("count", writes.append):
        c64.run(cycles=2 + 13)
    c64.run(cycles=13)
    assert [(each.kind, each.value) for each in reads] == [("read", 1), ("read", 2)]
    assert [(each.kind, each.value) for each in writes] == [("write", 1)]


def test_read_modify_write_stores_the_old_value_first(cpu):
    c64, seen = machine("inc $02 : dcp $02 : rts", cpu), []
    c64.poke(2, 5)
    c64.watch(2, seen.append, read=True)
    c64.call("start")
    assert " ".join(f"{each.kind[0]}{each.value}" for each in seen) == "r5 w5 w6 r6 w6 w5"


def test_call_counts_hits_but_never_stops(cpu):
    c64 = machine("sta $02 : rts", cpu)
    hooks = c64.breakpoint("start"), c64.watch(2)
    assert c64.call("start").cycles == 9
    assert [hook.hits for hook in hooks] == [1, 1]


def test_a_routine_can_be_replaced_even_one_that_is_missing(cpu):
    c64 = machine("jsr double : jsr $ffd5 : rts\ndouble asl : rts", cpu)

    def load(c64):
        c64.registers.x, c64.registers.carry = c64.call("double", a=c64.registers.a).a, True

    c64.replace("LOAD", load)
    result = c64.call("start", a=3)
    assert (result.x, result.carry) == (12, True)
    with c64.replace("double", lambda c64: None):
        assert c64.call("start", a=3).x == 3
        assert c64.call("double").cycles == 6
    assert c64.call("start", a=3).x == 12


def test_an_actions_exception_comes_out_and_the_machine_survives(cpu):
    c64 = machine("sta $02 : rts", cpu)
    with c64.watch(2, lambda access: 1 / access.value), pytest.raises(ZeroDivisionError):
        c64.call("start")
    assert c64.call("start").cycles == 9


def test_a_watch_can_pass_over_the_kernals_scan_while_another_sees_it(cpu):
    c64 = machine("lda $dc01\nagain sei : lda $dc01 : cli\n- jmp -", cpu)
    every, programs = [], []
    c64.watch(0xDC01, programs.append, read=True, write=False, scan=False)
    for _ in range(2):
        c64.start()
        c64.run(frames=2)
        c64.watch(0xDC01, every.append, read=True, write=False)
    assert [access.pc for access in programs] == [0x1000, 0x1004] * 2
    assert [access.pc for access in every[:2]] == [0x1000, 0x1004]
    assert every[2].pc >= 0xE000
