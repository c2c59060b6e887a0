import random
import subprocess
from pathlib import Path

import pytest

from asm.basic_text import _SHORT, _TOKENS
from asm.petscii_names import _CODES
from asm.start_lines import is_basic
from emulator.media.opening import load_program, open_bytes
from matchbox64_common.errors import InputError
from tests.support import needs

TEXT = '10 print "{clr}{3 down}hi{CBM-A}";~:rem "to" do\n20 data to,-1:goto 10\n'


def prg(text, name="a.bas"):
    return open_bytes(name, text if isinstance(text, bytes) else text.encode()).program.to_prg()


def petcat(folder, *arguments):
    command = [needs.program("petcat"), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def test_any_line_gives_the_bytes_of_petcat(tmp_path):
    chance = random.Random(1)
    strings = ['"Ab{clr}to"', '"{2 $41}{down*3}{147}"', '"a:b"', '"{light blue}{SHIFT-*}~"']
    words = [*_TOKENS, *strings * 5, *(f" {each}" for each in _SHORT), *" :,;?a1$%#@[]_|{}" * 5]
    words += ["fnA", "ifX=Y", "a=AND", "x=Sin(Total)"] * 5
    lines = ["".join(chance.choices(words, k=chance.randrange(12))) for _ in range(600)]
    text = "".join(f"{number} {line}\n" for number, line in enumerate(lines)) + ";note\nend"
    (tmp_path / "a.bas").write_text(text)
    petcat(tmp_path, "-w2", "-o", "a.prg", "--", "a.bas")
    assert load_program(tmp_path / "a.bas").to_prg() == (tmp_path / "a.prg").read_bytes()


def test_asm_writes_the_file_that_petcat_does(cli, tmp_path):
    Path("a.bas").write_text(TEXT)
    assert cli("asm", "a.bas", "-o", "a.prg").code == 0
    assert Path("a.prg").read_bytes() == petcat(tmp_path, "-w2", "--", Path("a.bas").resolve())


def test_petcats_listing_of_every_character_comes_back(tmp_path):
    codes = sorted(set(_CODES.values()) - {0, 13, ord('"')})
    original = prg("".join(f'{code} print "{{{code}}}"\n' for code in codes))
    (tmp_path / "a.prg").write_bytes(original)
    assert prg(petcat(tmp_path, "-2", "--", "a.prg"), "listing.txt") == original


@pytest.mark.parametrize(
    "text",
    [
        TEXT.upper(),
        TEXT.replace("print", "Print").replace("~", "π"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig") + b"\x1a",
        TEXT.encode("utf-16"),
    ],
    ids=range(4),
)
def test_case_and_encoding_make_no_difference(text):
    assert prg(text) == prg(TEXT)


def test_a_file_that_a_c64_saved_as_bas_is_left_as_it_is():
    assert prg(prg(TEXT)) == prg(TEXT)


@pytest.mark.parametrize("text", ["1 end", '10 prnt "a"'])
def test_it_is_basic_however_short_or_mistaken(text):
    assert is_basic(open_bytes("a.bas", text.encode()).program)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('\n10 print "{clean}"', r"a.bas:2: '\{clean\}' is not the name"),
        ('10 print "é"', "a C64 has no"),
        ("70000 end", "above 65535"),
        ('10 print "{999 up}"', "over 254 bytes"),
        ('1 "{200 up}"\n' * 400, r"past \$FFFF"),
        ("\n", "no lines"),
    ],
    ids=range(6),
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        prg(text)
