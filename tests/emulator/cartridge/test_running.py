"""Programs in cartridges, as a user meets them."""

import pytest

from asm import assemble
from emulator import C64, BreakError, JamError, Snapshot, WildJumpError
from emulator.errors import MachineInputError, SnapshotError
from emulator.joystick.wedge import install_wedge
from matchbox64_common.errors import InputError
from tests.emulator.cartridge.images import (
    EASYFLASH,
    MAGIC_DESK,
    OCEAN,
    crt,
    marked,
    rom,
    written,
)
from tests.support import needs

SET_UP = "jsr $ff84 : jsr $ff87 : jsr $ff8a : jsr $ff81 : cli\n"
GREETING = SET_UP + "lda #'H' : jsr $ffd2 : lda #'I' : jsr $ffd2 : jmp *"


def started(folder, chips, *kind, cpu="fast", **options):
    c64 = C64(cpu, **options)
    c64.load(written(folder, crt(chips, *kind)))
    c64.start()
    return c64


def banked(folder, number, first=None):
    chips = [(bank, 0x8000, marked(bank, 0)) for bank in range(1, 4)]
    return started(folder, [(0, 0x8000, first or rom("jmp *")), *chips], number)


@pytest.mark.parametrize("options", [{"cpu": "py65"}, {}, {"ram": "16K"}, {"model": "ntsc"}])
def test_start_resets_into_a_cartridge(tmp_path, options):
    c64 = started(tmp_path, [(0, 0x8000, rom(GREETING))], **options)
    assert c64.registers.pc == 0xFCE2
    assert c64.read(0x8000) == 9
    c64.run(5)
    assert (c64.screen.lines[0], c64.running, c64.unmodelled) == ("HI", True, ())


def test_it_starts_with_other_roms(tmp_path):
    c64 = started(tmp_path, [(0, 0x8000, rom(GREETING))], roms=needs.open_roms())
    c64.run(20)
    assert c64.screen.lines[0] == "HI"


def test_a_second_start_resets_the_chips_and_the_bank_but_keeps_held_input(tmp_path):
    c64 = banked(tmp_path, MAGIC_DESK, rom("lda $dc00 : sta $0400 : jmp *"))
    c64.joystick(2, "fire")
    c64.sound.paddles(1, 40)
    for address, value in (0xDE00, 0x82), (0xD01A, 1), (0x01, 0x34):
        c64.poke(address, value)
    before = c64.cycles
    c64.start()
    c64.run(1)
    assert (c64.peek(0x0400), c64.peek(0xD01A), c64.cycles > before) == (0xEF, 0xF0, True)
    assert c64.peek(0xD419) == 40


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_code_over_our_roms_is_the_programs_own(tmp_path, cpu):
    """Every address of ROMH is run, from RAM's side too, and none is taken for a stray call."""
    slide = b"\xea" * 0x1FF0 + b"\x4c\x00\x08"
    for lines, origin in ("16k", 0xA000), ("ultimax", 0xE000):
        chips = [(0, 0x8000, rom("jmp *")), (0, origin, slide.ljust(0x2000, b"\x80"))]
        c64 = C64(cpu)
        c64.load(written(tmp_path, crt(chips, 0, lines)))
        c64.load(assemble(f"* = $0800\n rts\n jmp {origin + 0xB1F}"))
        assert c64.call(0x0801).cycles == 3 + 2 * (0x1FF0 - 0xB1F) + 3 + 6
        assert c64.locate(origin + 0xA31).label is None


def test_a_16k_cartridge_with_no_signature_starts_in_place_of_basic(tmp_path):
    high = rom("!word +, +\n+ lda #'B' : jsr $ffd2 : jmp *", 0xA000)
    c64 = started(tmp_path, [(0, 0x8000, bytes(0x2000) + high)], 0, "16k")
    c64.run(1)
    assert c64.screen.lines[0] == "B"


def test_one_that_cannot_start_says_so(tmp_path):
    with pytest.raises(MachineInputError, match="no CBM80"):
        started(tmp_path, [(0, 0x8000, bytes(0x2000))])


def test_brk_and_interrupts_may_lead_into_it(tmp_path):
    hook = "lda #<count : sta $0314 : sta $0316 : lda #>count : sta $0315 : sta $0317\n"
    code = f"{SET_UP} sei\n{hook} brk : nop : lda 2 : sta 3 : cli : jmp *\n"
    c64 = started(tmp_path, [(0, 0x8000, rom(code + "count inc 2 : jmp $ea7e"))])
    c64.run(10)
    assert c64.peek(3) == 1
    assert c64.peek(2) > 5


@pytest.mark.parametrize(
    ("code", "origin", "fault", "words"),
    [
        (SET_UP + "brk", 0x8000, BreakError, "no handler"),
        ("!byte 2", 0xE000, JamError, "halts the CPU"),
        ("jmp $4000", 0xE000, WildJumpError, "Ultimax cartridge leaves no memory"),
    ],
)
def test_faults_have_their_true_cause(tmp_path, code, origin, fault, words):
    lines = "8k" if origin == 0x8000 else "ultimax"
    with pytest.raises(fault, match=words):
        started(tmp_path, [(0, origin, rom(code, origin))], 0, lines).run(5)


@pytest.mark.parametrize("number", [OCEAN, MAGIC_DESK])
def test_a_bank_register_is_modelled_and_the_other_page_is_not(tmp_path, number):
    c64 = banked(tmp_path, number)
    c64.poke(0xDE00, 6)
    assert (c64.peek(0x9000), c64.unmodelled) == (2, ())
    c64.poke(0xDF00, 1)
    assert "$DE00-$DFFF" in c64.unmodelled[0]


def test_easyflash_runs_code_in_its_ram_and_owns_up_to_its_flash(tmp_path):
    code = "lda #$60 : sta $df80 : jsr $df80\n lda #$aa : sta $8555 : jmp *"
    c64 = started(tmp_path, [(0, 0xA000, rom(code, 0xE000))], EASYFLASH, "ultimax")
    c64.run(until=0xE008)
    assert c64.unmodelled == ()
    c64.run(1)
    assert ["flash" in sentence for sentence in c64.unmodelled] == [True]
    assert (c64.peek(0x8555), c64.peek_bytes(0x8555, 1, "ram")) == (0xFF, b"\0")


def test_a_snapshot_holds_the_cartridge_and_its_bank(tmp_path):
    c64, other = banked(tmp_path, OCEAN), C64()
    empty = other.snapshot()
    c64.poke(0xDE00, 3)
    c64.snapshot().save(tmp_path / "saved")
    other.restore(tmp_path / "saved")
    assert other.peek(0x8000) == other.peek(0xBFFF) == 3
    other.start()
    assert other.run(until=0x8009).reason == "until"
    other.restore(empty)
    assert other.peek_bytes(0x8000, 0x4000) == C64().peek_bytes(0x8000, 0x4000)


def test_a_snapshot_with_part_of_a_bank_is_refused(tmp_path):
    saved = C64().snapshot()
    saved._board["chips"]["cartridge"] |= {"roml": bytes(0x1000), "romh": bytes(0x1000)}
    saved.save(tmp_path / "saved")
    with pytest.raises(SnapshotError, match="roml"):
        Snapshot.load(tmp_path / "saved")


def test_labels_name_its_code_and_a_bad_label_file_plugs_nothing_in(tmp_path):
    path, labels = written(tmp_path, crt([(0, 0x8000, rom("lda #7 : rts"))])), tmp_path / "labels"
    c64 = C64()
    with pytest.raises(InputError):
        c64.load(path, labels=labels)
    assert c64.peek(0x8009) == 0
    labels.write_text("al C:8009 .seven\n")
    c64.load(path, labels=labels)
    assert (c64.call("seven").a, c64.locate(0x800B).name) == (7, "seven+2")


def test_the_commands_take_it_and_its_rom_is_not_counted_as_ram(cli, tmp_path):
    path = written(tmp_path, crt([(0, 0x8000, rom(GREETING))]))
    assert "HI" in cli("run", path, "--frames", "5").out
    assert "$8009" in cli("debug", path, typed="break $8009\ncontinue\nquit\n").out
    assert 1000 < cli("memory", path, "--cycles", "100000", "--json").json["used"] < 0x1000


@pytest.mark.parametrize(
    ("kind", "vector"), [((EASYFLASH, "ultimax"), "FFFC"), ((0, "16k"), "A000")]
)
def test_a_blank_vector_is_named(tmp_path, kind, vector):
    chips = [(0, 0x8000, marked(1, 0)), (0, 0xA000, bytes(0x2000))]
    with pytest.raises(MachineInputError, match=f"its vector at .{vector} is blank"):
        started(tmp_path, chips, *kind)


def test_ramtas_ends_the_memory_below_a_cartridge_and_not_below_its_mark_in_ram(tmp_path):
    code = rom(GREETING)
    plugged, plain = started(tmp_path, [(0, 0x8000, code)]), C64()
    plain.poke_bytes(0x8000, code[:9])
    for c64, top in (plugged, 0x80), (plain, 0xA0):
        c64.call("RAMTAS")
        assert (c64.call("MEMTOP", carry=True).y, c64.peek_bytes(0x8000, 9)) == (top, code[:9])


def test_the_wedge_cannot_run_before_a_cartridge(tmp_path):
    with pytest.raises(MachineInputError, match="a cartridge starts by reset"):
        install_wedge(started(tmp_path, [(0, 0x8000, rom(GREETING))]), 1)


def test_a_cartridges_labels_leave_with_it(tmp_path):
    path, labels = written(tmp_path, crt([(0, 0x8000, rom(GREETING))])), tmp_path / "game.lbl"
    labels.write_text("al C:8009 .greet\n")
    c64 = C64()
    c64.load(path, labels=labels)
    assert c64.symbols["greet"] == 0x8009
    c64.load(path)
    assert "greet" not in c64.symbols
