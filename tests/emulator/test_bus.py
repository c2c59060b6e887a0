"""What happens inside an instruction, and what `strict=False` leaves to the hardware."""

import pytest

from asm import Program, assemble
from emulator import C64, CycleLimitError, MissingRomError, WildJumpError
from tests.emulator.machines import CPUS, machine, on_both_cpus
from tests.emulator.vic.oracle import in_vice
from tests.support.needs import open_roms


@on_both_cpus
def test_an_rti_in_a_cias_serial_register_runs(cpu):
    source = """
        lda #$40 : sta $dd0c
        lda #>back : pha : lda #<back : pha : php : jmp $dd0c
back    lda #7 : rts"""
    assert machine(source, cpu).call("start").a == 7


def test_code_that_was_loaded_beneath_a_cia_is_still_a_wild_jump():
    c64 = C64()
    c64.load(Program(0xDC00, b"\x60"))
    with pytest.raises(WildJumpError, match="chips' registers"):
        c64.call(0xDC00)


@on_both_cpus
@pytest.mark.parametrize(
    ("access", "acknowledges"),
    [
        ("lda $dcfe, x", True),
        ("lda $ddfe, x", False),
        ("sta $dbfe + $100, x", True),
        ("inc $dcfe, x", True),
    ],
)
def test_a_dummy_read_acknowledges_a_timer(cpu, access, acknowledges):
    c64 = machine(f"ldy #20\n- dex : bne - : dey : bne - : ldx #$0f : {access} : rts", cpu)
    c64.call("start")
    assert (c64.peek(0xDC0D) == 0) == acknowledges


@on_both_cpus
def test_an_instruction_may_end_in_another_bank(cpu):
    c64 = machine("jmp $9fff", cpu)
    c64.poke_bytes(0x9FFF, [0xA9, 0x55])  # LDA #, whose operand is hidden by BASIC's ROM
    c64.start()
    c64.step(), c64.step()
    assert c64.registers.a == c64.peek_bytes(0xA000, 1, "rom")[0] != 0x55


def test_the_kernal_reaches_an_irq_handler_in_29_cycles():
    c64 = machine("jmp *\nhandler rti")
    c64.poke(0xD011, 0)
    c64.run(frames=1)
    c64.poke_bytes(0x0314, c64.symbols["handler"].to_bytes(2, "little"))
    c64.run(until=c64.peek_word(0xFFFE))
    assert c64.run(until="handler").cycles == 29


@on_both_cpus
def test_a_jam_halts_while_the_chips_go_on(cpu):
    c64 = machine("inc $02 : !byte $02", cpu, strict=False)
    c64.start()
    assert c64.run(frames=2).reason == "limit"
    jiffies = c64.peek(0xA2)
    c64.press("RESTORE")
    c64.run(frames=2)
    assert (c64.registers.pc, c64.peek(2), c64.peek(0xA2)) == (0x1002, 1, jiffies)
    assert c64.peek(0xDC0D) == 0x81
    with pytest.raises(CycleLimitError, match="a JAM halted"):
        c64.call("start", max_cycles=1000)


@on_both_cpus
def test_unwritten_ram_holds_vices_pattern_and_may_run(cpu):
    c64 = machine(
        "jmp $5000\nhandler pla : tay : pla : tax : pla : plp : pla : pla : rts", cpu, strict=False
    )
    assert c64.peek_bytes(0x3FFC, 8) == bytes.fromhex("ffff0000 ffff0000")
    c64.poke_bytes(0x0316, c64.symbols["handler"].to_bytes(2, "little"))
    assert c64.call("start").cycles > 7 + 7  # an ISC, and then a BRK


def test_a_routine_that_our_roms_lack_is_a_fault_even_so():
    with pytest.raises(MissingRomError):
        machine("jsr $b000", strict=False).call("start")


def test_hardware_that_is_not_here_is_named():
    c64 = machine("sta $df01 : rts")
    assert c64.unmodelled == ()
    c64.call("start")
    assert ["$DE00-$DFFF" in sentence for sentence in c64.unmodelled] == [True]


# Each runs at every cycle of a line, on badlines and off them, and folds its result into a table.
ODD_OPCODES = """
* = $0801
        !byte 11, 8, 10, 0, $9e, '2', '0', '6', '1', 0, 0, 0
        sei : lda #$35 : sta $01 : lda #0 : sta $d011
-       bit $d011 : bpl -
-       bit $d011 : bmi -
        lda #$f0 : sta $fb : lda #$7e : sta $fc
-       bit $d011 : bpl -
-       bit $d011 : bmi -
-       sta $04 : bit $02 : !fill 23, $ea : lda $d012 : cmp $04 : bne -
-       !fill 27, $ea : lda $d012 : cmp #240 : bne -
        lda #$1b : sta $d011 : lda #0 : sta $02 : clc
        jmp probes
* = $0900
probes  !for probe, 0, 199 {
        lda #probe * 37 & $fd | $60 : ldx #$77 : ldy #1 + $1e * (probe >> 3 & 1)
        !if probe % 7 = 0 { !byte $8b, $ff }
        !if probe % 7 = 1 { !byte $ab, $f7 }
        !if probe % 7 = 2 { !byte $93, $fb }
        !if probe % 7 = 3 { !byte $9f, $f0, $7e }
        !if probe % 7 = 4 { !byte $9e, $f0, $7e }
        !if probe % 7 = 5 { ldx #1 : !byte $9c, $f0, $7e }
        !if probe % 7 = 6 { !byte $9b, $f0, $7e }
        eor $7ef1 : eor $770f : eor $c000 + probe : adc $02 : sta $c000 + probe
        }
        dec rounds : beq done : jmp probes
done    jmp *
rounds  !byte 12
"""


def test_the_unstable_opcodes_do_what_they_do_in_vice(tmp_path):
    program = assemble(ODD_OPCODES)
    memory, _ = in_vice(program, tmp_path, dump_at=program.symbols["done"], frames=60)
    for cpu in CPUS[::-1]:
        c64 = C64(cpu, roms=open_roms(), strict=False)
        c64.load(program)
        c64.start()
        assert c64.run(until="done").reason == "until"
        assert c64.peek_bytes(0xC000, 200) == memory[0xC000 : 0xC000 + 200]


def test_a_handler_may_end_in_a_cia_that_has_data_loaded_beneath_it(c64):
    source = """* = $cf00
start   lda #$40 : sta $dd0c
        lda #>back : pha : lda #<back : pha : php : jmp $dd0c
back    lda #42 : rts
        * = $dd00 : !fill 16, 1
"""
    c64.load(assemble(source))
    assert c64.call("start").a == 42
