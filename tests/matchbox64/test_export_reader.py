from pathlib import Path

import pytest

from roms.reader import export_reader


def written():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("words", "name", "syntax"),
    [
        ([], "demux.asm", "acme"),
        (["-o", "stick.S"], "stick.S", "ca65"),
        (["-o", "stick.tas"], "stick.tas", "64tass"),
        (["--syntax", "ca65"], "demux.s", "ca65"),
        (["--syntax", "KickAssembler", "-o", "stick.s"], "stick.s", "kickassembler"),
    ],
)
def test_the_option_chooses_the_syntax_or_else_the_suffix_does(cli, words, name, syntax):
    finished = cli("export", "demux", *words)
    reader = export_reader(syntax)
    assert written() == {name: reader.text}
    assert f"Wrote {name} for {reader.title}." in finished.out
    assert ("has not been run" in finished.out) == (syntax == "kickassembler")


@pytest.mark.parametrize("words", [["--syntax", "c"], ["-o", "demux.h"]])
def test_c_gets_two_files(cli, words):
    assert cli("export", "demux", *words, "--json").json["files"] == ["demux.s", "demux.h"]
    assert written() == {"demux.s": export_reader("c").text, "demux.h": export_reader("c").header}


def test_an_earlier_export_is_replaced_and_kept_as_a_source(cli):
    cli("export", "demux")
    finished = cli("export", "demux", "--variables", "$340", "--with", "pressed,petscii")
    assert written() == {
        "demux.asm": export_reader(variables=0x340, helpers=["petscii"]).text,
        "demux.kept-1.asm": export_reader().text,
    }
    assert "Call demux_clear_results and demux_clear_pressed once" in finished.out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["demux", "-o", "game.s"], "game.s is not an exported reader"),
        (["demux", "-o", "game.h"], "game.s is not an exported reader"),
        (["demux", "-o", "demux.c"], "for C, .h"),
        (["demux", "-o", "demux.d64"], "goes out as source"),
        (["demux", "-o", "demux.h", "--syntax", "acme"], "would be a C header"),
        (["demux", "-o", "demux.asm", "--syntax", "c"], "two files"),
        (["demux", "--variables", "c000"], "need an address"),
        (["demux", "--variables", "0340"], "write hexadecimal"),
        (["wedge", "--syntax", "ca65"], "are for demux"),
    ],
)
def test_a_refusal_writes_nothing(cli, words, cause):
    Path("game.s").write_text("; mine")
    finished = cli("export", *words)
    assert finished.code == 2 and cause in " ".join(finished.err.split())
    assert written() == {"game.s": "; mine"}
