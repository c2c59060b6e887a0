"""The figures here are counted by hand from each source."""

from dataclasses import replace

import pytest

import roms
from asm import Program, assemble, assemble_file
from emulator import C64, CYCLES_PER_FRAME
from emulator.memory import measure, program_report, rom_report
from tests.emulator.cartridge import images

SOURCE = """
pointer = $fb
buffer = $4000
!addr brain = $3000
brain_size = 500
* = $1000
main    lda #<buffer : sta pointer      ; 4
        lda #>buffer : sta pointer+1    ; 4
        ldy #9                          ; 2
loop    lda table,y                     ; 3
        jsr keep                        ; 3
        dey : bpl loop                  ; 3
        sta brain+7                     ; 3
        inc counter                     ; 3
        sta $d020 : sta $d800           ; 6
        rts                             ; 1
keep    pha : sta (pointer),y : pla : rts
unused  nop : rts
table   !fill 16, 1
counter !byte 0
spare   !skip 100
"""


def report_on(program, cpu="fast", **options):
    machine = C64(cpu=cpu)
    machine.load(program)
    return program_report(machine, **options)


def rows(report):
    return [(r.name, r.kind, r.address, r.size, r.untouched) for r in report.regions]


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_every_byte_has_one_name(cpu):
    report = report_on(assemble(SOURCE), cpu)
    assert rows(report) == [
        ("pointer", "variables", 0xFB, 2, 0),
        ("stack", "stack", 0x1FB, 5, 0),
        ("screen", "screen", 0x400, 1000, 0),
        ("main", "code", 0x1000, 32, 0),
        ("keep", "code", 0x1020, 5, 0),
        ("unused", "code", 0x1025, 2, 2),
        ("table", "data", 0x1027, 16, 6),
        ("counter", "variables", 0x1037, 1, 0),
        ("spare", "variables", 0x1038, 100, 100),
        ("brain", "variables", 0x3000, 500, 499),
        ("buffer", "variables", 0x4000, 10, 0),
    ]
    assert (report.used, report.free) == (1673, 0x10000 - 1673)
    assert (report.peak_stack, report.zero_page) == (5, 2)
    assert (report.untouched, report.code_not_run) == (605, 2)
    assert report.run == f"from main (returned after {report.cycles:,} cycles)"


def test_one_byte_over_does_not_fit():
    report = report_on(assemble(SOURCE))
    assert replace(report, budget=1673).fits
    assert not replace(report, budget=1672).fits


def test_a_binary_without_labels_is_measured_by_its_run():
    program = assemble(SOURCE)
    report = report_on(Program(program.origin, program.data[:56]))
    assert {region.name: region.size for region in report.regions} == {
        "other zero page": 2,
        "stack": 5,
        "screen": 1000,
        "code at $1000": 37,
        "unknown at $1025": 2 + 6,
        "data at $1027": 10,
        "variables at $1037": 1,
        "unnamed at $3007": 1,
        "unnamed at $4000": 10,
    }


STUB = '*=$0801\n!byte $0b, 8, 10, 0, $9e : !text "{}" : !byte 0, 0, 0\n'


def binary(source, labelled=False):
    program = assemble(source)
    names = dict(program.symbols) if labelled else {}
    return Program(program.origin, program.data, names, names, entry=program.entry)


@pytest.mark.parametrize("build", [assemble, binary])
def test_the_start_line_is_only_its_basic(build):
    report = report_on(build(STUB.format(8192) + "!fill $2000 - *, 7\n rts"))
    assert report.region("BASIC start line").spans == (range(0x0801, 0x080D),)


def test_code_not_run_is_what_a_branch_leads_to_and_the_rest_is_unknown():
    source = """*=$1000
        ldx #1 : bne +
        jsr never
+       bne +
        !byte $a9, 1, 2         ; it begins like code
+       rts
never   inx : rts
        !fill 5000, $ea"""
    report = report_on(binary(source))
    assert (report.code_not_run, report.unknown, report.untouched) == (3 + 2, 3 + 5000, 0)


def test_what_is_unpacked_beside_code_is_not_code():
    source = """*=$1000
        ldx #0 : lda #$60
-       sta $4000,x : inx : bne -
        jmp $4010"""
    report = report_on(binary(source))
    assert rows(report)[-2:] == [
        ("unnamed at $4000", "variables", 0x4000, 255, 0),
        ("code at $4010", "code", 0x4010, 1, 0),
    ]


def test_a_player_included_as_data_is_code_only_where_it_runs():
    report = report_on(assemble("*=$1000\n jmp tune\ntune !byte $e8, $60\n!fill 900, 3"))
    assert rows(report)[-2:] == [
        ("tune", "code", 0x1003, 2, 0),
        ("data in tune", "data", 0x1005, 900, 900),
    ]


def test_a_label_names_neither_padding_nor_the_ram_under_a_chip():
    source = """interrupts = $dd0d
        chrout = $ffd2
        *=$c000
start   lda table : lda #$34 : sei : sta 1 : sta $dd0d : sta $ffd2 : lda #$37 : sta 1 : rts
table   !byte 1, 2, 3
        !fill $d040 - *, 0
buffer  !fill $1000, 0"""
    report = report_on(binary(source, labelled=True))
    assert report.region("table").size == 3
    assert not {"interrupts", "chrout"} & {region.name for region in report.regions}
    assert report.unknown < 2 * 64  # the edges of the padding


def test_rival_constants_do_not_name_the_zero_page():
    source = "RED = 2\nLIVES = 2\npointer = $fb\n*=$1000\nstart sta 2 : sta $fb : rts"
    names = [region.name for region in report_on(binary(source, labelled=True)).regions]
    assert names[:2] == ["other zero page", "pointer"]


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_what_the_kernals_reset_clears_is_not_the_programs(cpu):
    source = "*=$1000\n sei : sta $02 : jsr $ff84 : jsr $ff87 : jsr $ff8a : jsr $ff81 : sta $0340"
    machine = C64(cpu=cpu)
    machine.load(assemble(source + " : rts"))
    report = program_report(machine)
    sizes = {each.name: each.size for each in report.regions if each.kind != "stack"}
    assert sizes == {
        "other zero page": 1,
        "unnamed at $0340": 1,
        "screen": 1000,
        "code at $1000": 19,
    }
    assert report.peak_stack >= 4
    assert not machine.hooks


AFTER_AN_RTS = """*=$1000
start   sei : jsr colours : ldx #100 : jmp wait
colours lda #0 : sta $d020 : rts
wait    dex : bne wait
        jsr check : rts
.leave  rts
check   txa : beq .leave
        rts
"""


@pytest.mark.parametrize("build", [assemble, binary, lambda source: binary(source, True)])
def test_cycles_go_to_the_routine_that_leads_there_and_not_to_the_one_before(build):
    symbols = assemble(AFTER_AN_RTS).symbols
    cycles = {each.address: each.cycles for each in report_on(build(AFTER_AN_RTS)).routines}
    expected = {"start": 13, "colours": 12, "wait": 100 * 5 - 1 + 12, "check": 2 + 3 + 6}
    assert cycles == {symbols[name]: count for name, count in expected.items()}


@pytest.mark.parametrize("ending", ["bne out", "jsr leave"])
def test_a_routine_that_never_goes_on_does_not_have_the_next(ending):
    source = f"""*=$1000
start   jsr first : jmp second
first   lda #1 : {ending}
second  nop : rts
leave   pla : pla
out     rts"""
    cycles = {each.name: each.cycles for each in report_on(assemble(source)).routines}
    assert cycles["second"] == 8


def test_gaps_between_segments_are_free():
    report = report_on(assemble("*=$1000\n rts\n*=$9000\n!byte 1"))
    assert report.used == 1000 + 2 + 1 + 1


def test_the_kernals_workspace_counts_only_if_the_run_touches_it():
    report = report_on(assemble("*=$1000\n jmp $ffde"))
    assert report.region("KERNAL workspace").spans == (range(0xA0, 0xA3),)


def test_the_screen_counts_once_wherever_it_is():
    report = report_on(assemble("*=$1000\n lda #$84 : sta $d018 : sta $2000 : rts"))
    assert (report.region("screen").address, report.used) == (0x2000, 1000 + 2 + 9)


def test_a_stack_that_overflows_is_the_whole_page():
    assert report_on(assemble("*=$1000\n- pha : jmp -"), cycles=2000).peak_stack == 256


def test_the_harness_is_left_out():
    machine = C64()
    machine.load(assemble("*=$1000\nstart rts"))

    def run():
        machine.poke(0x2000, 1)
        machine.write(0x2001, machine.read(0x2002))
        machine.call("start")

    assert measure(machine, run, "one call").used == 1000 + 2 + 1
    assert not machine.record.on


def test_included_code_is_named_by_its_file_and_copied_code_counts_twice(tmp_path):
    (tmp_path / "part.asm").write_text("one nop : rts\ntwo rts")
    (tmp_path / "top.asm").write_text("""*=$1000
        ldx #2
-       lda image,x : sta $c000,x : dex : bpl -
        jmp one
image   !pseudopc $c000 { !source "part.asm" }""")
    assert rows(report_on(assemble_file(tmp_path / "top.asm")))[2:] == [
        ("top.asm", "code", 0x1000, 14, 0),
        ("image", "data", 0x100E, 3, 0),
        ("part.asm", "code", 0xC000, 3, 1),
    ]


def test_a_macros_code_belongs_where_it_is_called_and_files_keep_their_folders(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/macros.asm").write_text("!macro wait { nop : nop }")
    (tmp_path / "lib/part.asm").write_text("part +wait : rts")
    top = '*=$1000\n!source "lib/macros.asm"\none +wait : rts\ntwo rts\n'
    for ending, expected in {
        "": {"one": 3, "two": 1},
        '!source "lib/part.asm"': {"top.asm": 4, "lib/part.asm": 3},
    }.items():
        (tmp_path / "top.asm").write_text(top + ending)
        regions = report_on(assemble_file(tmp_path / "top.asm")).regions
        assert {each.name: each.size for each in regions if each.kind == "code"} == expected


def test_a_raster_interrupt_in_a_binary_is_a_routine_of_its_own():
    program = assemble("""*=$1000
        sei : lda #$7f : sta $dc0d : lda $dc0d : lda #$35 : sta 1
        lda #<irq : sta $fffe : lda #>irq : sta $ffff
        lda #1 : sta $d01a : sta $d019 : cli
loop    jsr work : jmp loop
work    rts
irq     asl $d019 : rti""")
    report = report_on(Program(program.origin, program.data), cycles=5 * CYCLES_PER_FRAME - 1000)
    routines = {each.address: each for each in report.routines}
    work, irq = routines[program.symbols["work"]], routines[program.symbols["irq"]]
    assert 6 * (work.calls - 1) <= work.cycles <= 6 * work.calls
    assert irq.cycles / (7 + 6 + 6) in (4, 5)  # one a frame, and the first may come late
    assert report.region("processor vectors").spans == (range(0xFFFE, 0x10000),)


def test_the_profile_gives_each_routine_its_own_cycles():
    report = report_on(assemble(SOURCE))
    main = 12 + 10 * (4 + 6 + 2 + 3) - 1 + 4 + 6 + 8 + 6
    keep = 10 * (3 + 6 + 4 + 6)
    assert [(r.name, r.cycles, r.calls) for r in report.routines] == [
        ("keep", keep, 10),
        ("main", main, 0),
    ]
    assert report.cycles == main + keep


@pytest.mark.parametrize("name", [name for name in roms.names() if name != "kernal"])
def test_each_rom_fits_and_every_cycle_is_accounted_for(name):
    report = rom_report(name)
    assert report.fits
    assert "stopped" not in report.run
    assert sum(routine.cycles for routine in report.routines) == report.cycles
    addresses = [at for region in report.regions for span in region.spans for at in span]
    assert len(set(addresses)) == report.used


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in roms.names() if name != "kernal"])
def test_each_rom_has_the_same_report_on_both_cpus(name):
    assert rom_report(name, cpu="py65") == rom_report(name, cpu="fast")


@pytest.mark.parametrize(
    ("kind", "banks", "names"),
    [(images.PLAIN, 1, {"$8009", "$800F"}), (images.OCEAN, 2, {"cartridge ROM"})],
)
def test_a_cartridges_cycles_are_its_own_and_its_rom_is_not_ram(tmp_path, kind, banks, names):
    rom = images.rom("jsr + : jmp start\n+ inc $0800 : rts")
    c64 = C64("fast")
    c64.load(images.written(tmp_path, images.crt([(n, 0x8000, rom) for n in range(banks)], kind)))
    report = program_report(c64, cycles=50_000)
    assert {routine.name for routine in report.routines} - {"KERNAL ROM"} == names
    assert max(region.address for region in report.regions) == 0x0800
    assert "KERNAL workspace" not in {region.name for region in report.regions}
