"""The addresses that programs call though no jump table promises them, and how the ROM starts."""

import pytest

import roms
from asm import assemble
from emulator import C64, MissingRomError
from emulator.board.timing import MODELS
from tests.emulator.machines import machine, on_both_cpus


@pytest.fixture
def c64():
    return C64("fast")


def test_the_workspace_after_boot_and_a_load(c64):
    assert [c64.peek_word(at) for at in (0x2B, 0x37, 0xB2)] == [0x0801, 0xA000, 0x033C]
    vectors = [c64.peek_word(at) for at in range(0x0300, 0x030C, 2)]
    assert vectors == [0xE38B, 0xA483, 0xA57C, 0xA71A, 0xA7E4, 0xAE86]
    assert " ".join(f"{c64.peek_word(at):X}" for at in range(0x0314, 0x0334, 2)) == (
        "EA31 FE66 FE47 F34A F291 F20E F250 F333 F157 F1CA F6ED F13E F32F FE66 F4A5 F5ED"
    )
    colours = [value & 15 for value in c64.peek_bytes(0xD020, 15)]
    assert colours == [14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12]
    c64.load(assemble("*=$c000\n rts"))
    assert c64.peek(0xBA) == 8
    assert C64(ram="16K").peek_word(0x37) == 0x4000


@pytest.mark.parametrize("number", [0, 7, 10, 255, 256, 1000, 9999, 10_000, 65_535])
def test_printing_a_number(c64, number):
    c64.call(0xBDCD, a=number >> 8, x=number & 0xFF)
    assert c64.screen.lines[0] == str(number)


@pytest.mark.parametrize(
    ("text", "shown"), [(b"HI\rHO\0X", "HIHO"), (b'A"B\0', "A"), (b"A" * 300, "A" * 255)]
)
def test_printing_a_string(c64, text, shown):
    c64.poke_bytes(0x20FE, text)
    c64.call(0xAB1E, a=0xFE, y=0x20)
    assert "".join(c64.screen.lines) == shown


def test_placing_the_cursor_and_scrolling(c64):
    c64.call(0xE50C, x=3, y=2, carry=True)
    c64.call("CHROUT", a=ord("A"))
    c64.poke(0xD6, 5)
    assert c64.call(0xE510).x == 5
    c64.call("CHROUT", a=ord("B"))
    c64.call(0xE8EA)
    c64.call("CHROUT", a=ord("C"))
    assert c64.screen.lines[2:6] == ["  A", "", "   B", "    C"]


def test_setting_up_the_screen_again(c64):
    c64.call("CHROUT", a=ord("A"))
    c64.poke_bytes(0xD000, b"\x55" * 0x11)
    c64.poke(0xD020, 0)
    c64.call(0xE5A0)
    assert (c64.peek_bytes(0xD000, 0x11), c64.peek(0xD020) & 15) == (bytes(0x11), 14)
    assert c64.screen.lines[0] == "A"
    c64.call(0xE536, a=7)
    assert (c64.screen.lines[0], set(c64.screen.colours)) == ("", {7})
    c64.call(0xE518)
    assert set(c64.screen.colours) == {14}


@pytest.mark.parametrize(("way_out", "ticks"), [(0xEA31, True), (0xEA34, False), (0xEA7B, False)])
def test_ways_out_of_an_interrupt_that_scan_the_keys(c64, way_out, ticks):
    c64.poke_bytes(0x0314, way_out.to_bytes(2, "little"))
    before = c64.peek(0xA2)
    c64.press("A")
    c64.run(frames=3)
    assert (c64.call("GETIN").a, c64.peek(0xA2) != before) == (ord("A"), ticks)


CARTRIDGE = """*=$8000
        !word cold, warm
        !byte $c3, $c2, $cd, $38, $30
cold    jsr $fda3 : jsr $fd50 : jsr $fd15 : jsr $ff5b
        jsr $e453 : jsr $e3bf : jsr $e422
        lda #'C' : jsr $ffd2
        cli
        jmp *
warm    lda #'W' : jsr $ffd2
        jmp $fe5e
"""


@pytest.mark.parametrize(("last_byte", "shown"), [(0x30, "CW"), (0x31, "")])
def test_cbm80_takes_over_reset_and_restore(c64, last_byte, shown):
    c64.load(assemble(CARTRIDGE))
    c64.poke(0x8008, last_byte)
    c64.start(0xFCE2)
    c64.run(frames=3)
    c64.press("RESTORE")
    c64.run(frames=1)
    assert (c64.screen.lines[0], c64.peek_word(0x2B)) == (shown, 0x0801)


@pytest.mark.parametrize("ram", ["16K", "32K"])
def test_restore_looks_for_no_cartridge_in_ram_that_is_not_fitted(ram):
    c64 = C64("fast", ram=ram)
    c64.press("RESTORE")
    assert c64.run(frames=1).reason == "limit"


@pytest.mark.parametrize(("model", "is_pal"), [("pal", 1), ("ntsc", 0)])
def test_cint_finds_the_model_wherever_the_beam_is(model, is_pal):
    c64 = C64("fast", model=model)
    assert c64.peek(0x02A6) == is_pal
    for turn in range(120):
        c64.poke(0xD011, 0x0B if turn % 2 else 0x1B)
        c64.run(cycles=20_000 + 163 * turn)
        c64.poke(0x02A6, 1 - is_pal)
        c64.call("CINT")
        assert c64.peek(0x02A6) == is_pal


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("calls", ["", "IOINIT", "$fda3", "RAMTAS RESTOR IOINIT CINT"])
def test_a_jiffy_is_a_sixtieth_of_a_second(model, calls):
    c64 = C64("fast", model=model)
    for call in calls.split():
        c64.call(call)
    c64.call("SETTIM")
    c64.run(cycles=4 * MODELS[model].cycles_per_second)
    assert abs(c64.call("RDTIM").a - 240) <= 1


def test_a_call_to_any_address_but_an_entry_is_a_fault_that_does_no_harm():
    kernal = roms.build("kernal", WITH_BASIC=1)
    entries = {at for name, at in kernal.labels.items() if name.endswith("_entry")}
    entries |= {*range(0xFF81, 0xFFF6, 3), kernal.labels["needs_basic"]}
    c64 = machine("jsr $ffff : rts")
    zero_page = c64.peek_bytes(0, 256)
    for address in {at for segment in kernal.segments for at in segment} - entries:
        c64.poke_bytes("start+1", address.to_bytes(2, "little"))
        with pytest.raises(MissingRomError, match=rf"routine at \${address:04X}"):
            c64.call("start")
    assert c64.peek_bytes(0, 256) == zero_page


@on_both_cpus
@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(
    "way",
    [
        "jmp INNER",
        "jmp (+)\n+ !word INNER",
        "lda #>(INNER - 1) : pha : lda #<(INNER - 1) : pha : rts",
        "lda #<INNER : sta $0314 : lda #>INNER : sta $0315 : cli : jmp *",
    ],
)
def test_other_ways_into_the_middle_of_a_routine(cpu, strict, way):
    inner = roms.build("kernal").labels["cursor_down"]
    c64 = machine(f"INNER = {inner}\n {way}", cpu, strict=strict)
    with pytest.raises(MissingRomError, match=rf"routine at \${inner:04X}"):
        c64.call("start")


@on_both_cpus
def test_returns_into_a_routine_are_not_calls(cpu):
    c64 = machine(
        """lda #<wedge : sta $0326 : lda #>wedge : sta $0327
        lda #<irq : sta $0314 : lda #>irq : sta $0315 : cli
        lda #<text : ldy #>text : jmp $ab1e
wedge   jsr $f1ca : rts
irq     inc $02 : lda $dc0d : pla : tay : pla : tax : pla : rti
text    !fill 200, 'A' : !byte 0""",
        cpu,
    )
    c64.poke(2, 0)
    c64.start()
    c64.run(cycles=5000)
    c64.call("RDTIM")
    with c64.replace("wedge", lambda c64: c64.call(0xF1CA, a=c64.registers.a)):
        c64.run(cycles=5000)
    assert c64.run(until_return=True).reason == "returned"
    assert (c64.screen.text.count("A"), c64.peek(2) > 0) == (200, True)


def test_the_end_of_sys_passes_the_registers_both_ways(c64):
    c64.load(assemble("* = $c000\n adc #0 : inx : dey : rts"))
    c64.poke_bytes(0x14, [0x00, 0xC0])
    c64.poke_bytes(0x030C, [10, 20, 1, 0x05])  # with carry
    c64.call(0xE130)
    assert list(c64.peek_bytes(0x030C, 4)) == [11, 21, 0, 0x36]


@pytest.mark.parametrize("value", [237, 225, 234, 251, 252])
def test_pokes_to_808_turn_stop_off(c64, value):
    c64.poke(808, value)
    c64.press("STOP")
    c64.run(2)
    assert c64.call("STOP").zero == (value == 237)


def test_a_vector_that_leads_nowhere_is_blamed_and_not_its_call(c64):
    c64.poke(808, 0xF5)
    with pytest.raises(MissingRomError, match=r"\$F6F5, to which STOP's vector leads"):
        c64.call("STOP")
