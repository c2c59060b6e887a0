import subprocess
from pathlib import Path

import pytest
from PIL import Image

from asm import assemble
from emulator import C64
from emulator.memory import program_report
from learner import load
from matchbox64.plots.memory import memory_figure
from matchbox64_common.errors import InputError
from tests.support.needs import program

# 1,000 of screen, 2 of stack and 1 of code come with the padding.
PADDED = "*=$1000\nstart rts\npadding !fill {}\n"
EXACTLY_16K = 16384 - 1003
SMALL = "--budget", "16K"


def write(name, text):
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_a_program_one_byte_over_its_budget_fails(cli, cpu):
    full = cli(
        "memory", write("full.asm", PADDED.format(EXACTLY_16K)), *SMALL, "--cpu", cpu, "--json"
    )
    assert (full.code, full.json["used"], full.json["free"]) == (0, 16384, 0)
    over = cli(
        "memory", write("over.asm", PADDED.format(EXACTLY_16K + 1)), *SMALL, "--cpu", cpu, "--json"
    )
    assert (over.code, over.json["budget"], over.json["free"]) == (1, 16384, -1)
    assert "16,385 bytes, 1 more than" in over.err


def test_a_users_file_is_held_to_the_ram_and_is_told_what_is_free(cli):
    source = write("big.asm", PADDED.format(30_000))
    report = cli("memory", source, "--json").json
    assert (report["budget"], report["fits"]) == (0x10000, True)
    assert report["free_blocks"][0] == [0x1001 + 30_000, 0x10000 - 0x1001 - 30_000]
    assert "$8531-$FFFF BASIC, I/O, the KERNAL 31,439" in " ".join(
        cli("memory", source).out.split()
    )


@pytest.mark.parametrize("budget", ["16k", "16K", "16KB", "16384", "$4000"])
def test_the_budget_as_people_write_it(cli, budget):
    assert cli("memory", "DEMUX", "--budget", budget, "--json").json["budget"] == 16384


def test_the_table_map_and_profile_fit_80_columns(cli):
    result = cli(
        "memory", write("a.asm", PADDED.format(4096) + "long_name" * 12 + " !byte 0"), *SMALL
    )
    lines = result.out.splitlines()
    assert max(map(len, lines)) <= 80
    assert ["D", "padding", "data", "$1001", "4,096", "25.0%", "4,096"] in map(str.split, lines)
    assert "$1800 " + "D" * 64 in lines
    assert [line[:5] for line in lines if line[:6:5] == "$ "] == [
        f"${n:02X}00" for n in range(0, 256, 8)
    ]
    assert "Fits: 5,100 of 16,384 bytes used (31.1%), 11,284 free." in lines
    assert ["start", "$1000", "6", "100.0%"] in map(str.split, lines)


def test_small_regions_share_a_line_unless_all_are_asked_for(cli):
    source = write("a.asm", PADDED.format(1000) + "".join(f"v{n} !byte 0\n" for n in range(40)))
    rows = [line.split()[:5] for line in cli("memory", source).out.splitlines()]
    assert ["+", "1", "smaller", "code", "1"] in rows
    assert ["+", "40", "smaller", "data", "40"] in rows
    assert "v39" in cli("memory", source, "--all").out


def test_entry_cycles_and_input_choose_the_run(cli):
    source = write("a.asm", "*=$1000\n rts\npoll lda $dc00 : and #16 : bne poll : sta $2000 : rts")
    waiting = cli("memory", source, "--entry", "poll", "--cycles", "0.9k", "--json").json
    assert waiting["run"].startswith("from poll (still running after 90")
    fired = cli("memory", source, "--entry", "poll", "--do", "joy2 fire", "--json").json
    assert fired["regions"][-1]["address"] == 0x2000


def test_no_cycles_measures_what_is_loaded_and_declared_alone(cli):
    report = cli("memory", write("data.asm", "*=$1000\n!fill 500"), "--cycles", "0", "--json").json
    assert (report["used"], report["routines"]) == (1500, [])


def test_an_access_above_the_ram_fitted_is_a_fault(cli):
    source = write("a.asm", "*=$1000\nstart sta $4000 : rts")
    assert cli("memory", source).code == 0
    result = cli("memory", source, "--ram", "16K")
    assert (result.code, "$4000" in result.err) == (1, True)


def test_a_cc65_program_is_named_by_its_label_file(cli):
    write("a.c", "char big[3000]; int main(void) { int i; for (i = 0; i < 3000; ++i) big[i] = 1; }")
    command = [program("cl65"), "-t", "c64", "-Ln", "a.lbl", "-o", "a.prg", "a.c"]
    subprocess.run(command, check=True, capture_output=True)
    regions = {
        r["name"]: r for r in cli("memory", "a.prg", "--labels", "a.lbl", "--json").json["regions"]
    }
    assert regions["_big"]["size"] == 3000
    assert regions["_main"]["kind"] == "code"


@pytest.mark.parametrize(
    "training", [["noughts"], ["nim"], ["hexapawn", "--opponent", "adversary"]]
)
def test_a_brain_is_measured_on_the_6502_and_left_as_it_was(cli, training):
    cli("train", *training, "--games", "10", "--out", "brain")
    saved, brain = Path("brain").read_bytes(), load("brain")
    report = cli("memory", "brain", "--ram", "16K", "--json").json
    [table] = [region for region in report["regions"] if region["name"] == "brain"]
    assert table["size"] == len(brain.table)
    assert 0 <= brain.bytes_needed - report["used"] <= 16
    assert cli("memory", "brain", "--budget", report["used"] - 1).code == 1
    assert "with 32K fitted" in cli("memory", "brain", "--ram", "32K", "--json").json["run"]
    assert "no RAM" in cli("memory", "brain", "--ram", "2K").err
    assert Path("brain").read_bytes() == saved


def test_a_damaged_brain_is_refused_as_a_brain(cli):
    write("a.json", '{"format": ')
    with pytest.raises(InputError) as refusal:
        load("a.json")
    result = cli("memory", "a.json")
    assert (result.code, result.err) == (2, f"Error: {refusal.value}\n")


def test_the_map_hatches_what_was_never_touched():
    c64 = C64()
    c64.load(assemble("*=$1000\n lda table + 10 : rts\ntable !fill 100"))
    axes = memory_figure(program_report(c64), "a").axes[0]
    hatched = [path for each in axes.collections if each.get_hatch() for path in each.get_paths()]
    assert [tuple(path.get_extents().intervalx) for path in hatched] == [(4, 14), (15, 104)]


@pytest.mark.slow
def test_pictures(cli):
    assert cli("memory", "wedge", "--plot", "map.png").code == 0
    assert Image.open("map.png").size == (1320, 1392)  # with its frames
    assert cli("memory", write("$a$.asm", "*=$1000\n rts"), "--plot", "map.SVG").code == 0
    assert "$a$.asm: 1,003 of 65,536 bytes" in Path("map.SVG").read_text()
    assert "Raster line" not in Path("map.SVG").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nothing"], "not one of the ROMs"),
        (["kernal"], "no budget counts"),
        (["demux", "--budget", "lots"], "not a size"),
        (["demux", "--cycles", "-1"], "not a whole number"),
        (["demux", "--cycles", "9" * 14], "past the limit"),
        (["demux", "--entry", "nowhere"], "no label 'nowhere'"),
        (["demux", "--plot", "map.gif"], ".png or .svg"),
        (["demux", "--labels", "a.lbl"], "has its own"),
        (["demux", "--ram", "16K"], "no RAM"),
    ],
)
def test_bad_input(cli, words, message):
    result = cli("memory", *words)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
