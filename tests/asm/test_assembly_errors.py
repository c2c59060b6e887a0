import contextlib
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asm import AssemblyError, assemble, assemble_file
from tests.asm.generated_sources import generated_source


def refusal(source):
    with pytest.raises(AssemblyError) as caught:
        assemble(f"* = $1000\n{source}", filename="x.asm")
    return caught.value


@pytest.mark.parametrize(
    ("source", "line", "reason"),
    [
        ("start nop\n jmp strat", 3, "strat is not defined; did you mean start?"),
        ("a1 = b1\n lda a1", 2, "b1 is not defined"),
        ("p = q\nq = p", 2, "depends on itself"),
        (".x nop\n!zone\n jmp .x", 4, ".x is not defined in this zone"),
        (" bne +", 2, "no + label after"),
        (" asl a", 2, "write asl, not asl a"),
        ("x = 1\n\nx = 2", 4, "x is already defined, at x.asm:2"),
        (" ldaa #1", 2, "ldaa is not an instruction; did you mean lda?"),
        (" jmpp start", 2, "jmpp is not an instruction; did you mean jmp?"),
        ("start jmpp start", 2, "jmpp is not an instruction"),
        ("\xa0\xa0rts", 2, "no-break space"),
        (' !text "\xa0" ; \xa0\n lda\xa0#1', 3, "no-break space"),
        ("!if 1 {\n}\nelse {\n}", 4, "else must follow the }"),
        (" .byte 1", 2, "directives begin with !"),
        (" lax $10", 2, "put !cpu 6510 before it"),
        (" stz $10", 2, "stz is an instruction of the 65C02"),
        (" stx $10,x", 2, "it takes address or address,y"),
        (" lda #256", 2, "256 ($100) does not fit in one byte"),
        (" bne * + 131", 2, "2 bytes too far"),
        ("!fill size\nsize = 1", 2, "size must be defined before this line"),
        ("!bytes 1", 2, "did you mean !byte?"),
        ("!cpu 65816", 2, "'65816' is not supported"),
        ("!cpu z80", 2, "'z80' is unknown"),
        ("!al", 2, "!al is for the 65816"),
        ("!subzone { }", 2, "!subzone is obsolete"),
        ("!if 1 {\n nop", 2, "never closed"),
        ("!if 0 {\n} else if late {\n}", 3, "late must be defined"),
        ('\n!text "open', 3, "quotes are never closed"),
        ("!macro m .a, ~.b { }\n+m 1", 3, "takes .a, ~.b"),
        ('!error "too long by ", 10 + 6', 2, "too long by 16 ($10)"),
        ("* = $ffff\n lda $10", 3, "runs past $ffff"),
    ],
)
def test_an_error_gives_the_line_the_cause_and_the_mend(source, line, reason):
    error = refusal(source)
    assert (error.file, error.line) == ("x.asm", line)
    assert reason in error.reason


def test_an_error_in_a_macro_shows_the_line_and_its_callers():
    error = refusal("!macro inner .v {\n lda #.v\n}\n!macro outer { +inner 300 }\n+outer")
    assert str(pickle.loads(pickle.dumps(error))).splitlines() == [
        "x.asm:3: 300 ($12c) does not fit in one byte",
        "    lda #.v",
        "    in a macro called from x.asm:5",
        "    in a macro called from x.asm:6",
    ]


def test_an_error_in_an_included_file_names_that_file(tmp_path):
    (tmp_path / "main.asm").write_text('* = 0\n!source "part.asm"')
    (tmp_path / "part.asm").write_text("\n\n lda")
    with pytest.raises(AssemblyError, match=r"part.asm:3: lda cannot be used without an operand"):
        assemble_file(tmp_path / "main.asm")


def test_a_missing_file(tmp_path):
    with pytest.raises(AssemblyError, match="no such file"):
        assemble_file(tmp_path / "missing.asm")


RUNAWAYS = {
    "empty loop": "!while 1 { }",
    "huge count": "!for i, 0, 2000000000 { }",
    "recursion": "!macro m { +m }\n+m",
    "doubling string": '!set s = "a"\n!while 1 { !set s = s + s }',
    "doubling list": "!set s = [1]\n!while 1 { !set s = [s, s] }",
    "deepening list": "!set s = 1\n!while 1 { !set s = [s] }",
    "refilling": "!while 1 { * = 0 : !fill 65536 }",
    "brackets": "!byte " + "(" * 5000,
    "signs": "!byte " + "<" * 5000 + "1",
    "powers": "!byte " + "1^" * 5000 + "1",
    "indexes": "!byte s" + "[0]" * 5000,
    "passes": "".join(f"s{n} = s{n + 1}\n" for n in range(110)) + "s110 = 0",
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_refused_with_its_limit(name):
    assert "the limit of" in refusal(RUNAWAYS[name]).reason


def test_a_file_that_includes_itself(tmp_path):
    (tmp_path / "self.asm").write_text('!source "self.asm"')
    with pytest.raises(AssemblyError, match="include itself"):
        assemble_file(tmp_path / "self.asm")


def test_deep_blocks_need_no_recursion():
    assert assemble("* = 0\n" + "!if 1 {" * 3000 + "nop" + "}" * 3000).data == b"\xea"


@pytest.mark.slow
def test_a_loop_can_compute_all_of_memory():
    source = "* = 0\n!for i, 0, 65535 { !set v = i * i : !if v & 1 { !byte <v } else { !byte 0 } }"
    assert assemble(source).data == bytes(i * i % 256 * (i % 2) for i in range(65536))


WORDS = [
    *("lda", "jmp", "bne", "asl", "!byte", "!32", "!text", "!scrxor", "!fill", "!skip", "!align"),
    *(
        "!if",
        "!ifdef",
        "else",
        "!for",
        "in",
        "!macro",
        "!set",
        "!zone",
        "!pseudopc",
        "!addr",
        "!ct",
    ),
    *("!bin", "!source", "!hex", "!xor", "!warn", "!eof", "!initmem", "!to", "!cpu", "+m", "m"),
    *("x", ".y", "@z", "1", "0", "2.5", "$ffff", "99999999999999999999", "1.0^999", "9.0^999"),
    *('"ab"', '"\\0"', '""', "'c'", "len(", "sin(", "int(", "float(", "not", "div", "ä", ">>>"),
    *"()[]{}<>=+-*/^%&|!~#,:;.\\'\"\n\n\n\0",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text() | st.binary())
@pytest.mark.slow
def test_only_our_own_error_comes_out(source):
    with contextlib.suppress(AssemblyError):
        assemble(source if isinstance(source, bytes) else f"* = 0\nx = 1\n{source}")


@settings(max_examples=100)
@given(st.integers(0, 10_000), st.floats(0, 1), st.integers(0, 3), st.sampled_from(WORDS))
def test_only_our_own_error_comes_out_of_a_damaged_source(seed, where, length, word):
    source = generated_source(seed)
    cut = int(where * len(source))
    with contextlib.suppress(AssemblyError):
        assemble(source[:cut] + word + source[cut + length :])
