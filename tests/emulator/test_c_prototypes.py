"""Whatever cc65 accepts as a function gets the right value, or a refusal with the true reason."""

import pytest

from emulator import C64
from matchbox64_common.errors import InputError
from tests.support import cc65

SOURCE = """\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
typedef long wide, *wide_pointer, pair[2];
typedef int action(int);
typedef enum { DOWN = -1, UP = 1 } way;
typedef struct { char x, y; } point;
union either { char c; int i; };
#define BYTE unsigned char
#ifdef BIG
typedef long either_size;
#else
typedef char either_size;
#endif

long one(long), two(char, long);
action negated;
int outside();

char plain(char a) { return a - 5; }
#pragma signed-chars(push, on)
char by_pragma(char a) { return a - 5; }
#pragma signed-chars(pop)
unsigned char reversed(long unsigned int a, short b) { return a + b; }
long one(long a) { return a + 1; }
long two(char a, long b) { return a + b; }
int negated(int a) { return -a; }
wide listed(wide a, wide_pointer b, pair c) { return a + *b + c[1]; }
long (bracketed)(long (a), char b) { return a + b; }
long (*chooser(char a))(long) { return a ? one : 0; }
int applied(action *change, int a) { return change(a); }
int pointed(int (*change)(int), int table[1 + 1]) { return change(table[1]); }
wide (guarded)(wide a) { return -a; }
way turned(way a) { return -a; }
bool is_less(ptrdiff_t a, int_fast8_t b) { return a < b; }
implicit(register int a) { return a * 2; }
long old(a, b, c) long c; char a; { return c + a + b; }
const char * __cdecl__ skipped(const char *text, BYTE count) { return text + count; }
int quiet(int a __attribute__((unused)), int b) { return b; }
int empty() { return -7; }
int sized(either_size a) { return a; }
point origin(void) { point p; p.x = p.y = 0; return p; }
int near_one(int __near__ *a) { return *a; }
int main(void) { return outside(); }
"""
OUTSIDE = ".export _outside\n_outside: lda #4\nldx #0\nrts\n"


def build(folder, *flags):
    (folder / "a.c").write_text(SOURCE)
    (folder / "b.s").write_text(OUTSIDE)
    cc65.cl65(folder, "-g", *flags, "-Wl", "--dbgfile,a.dbg", "-o", "a.prg", "a.c", "b.s")
    c64 = C64("fast")
    c64.load(folder / "a.prg")
    return c64


@pytest.fixture(scope="module")
def c64(tmp_path_factory):
    return build(tmp_path_factory.mktemp("c"))


@pytest.mark.parametrize(
    ("call", "value"),
    [
        (("plain", 2), 253),
        (("by_pragma", 2), -3),
        (("by_pragma", -100), -105),
        (("reversed", 0x10000, -3), 253),
        (("one", -70_000), -69_999),
        (("two", 200, 70_000), 70_200),
        (("negated", 5), -5),
        (("listed", 70_000, b"\1\0\0\0", b"\0\0\0\0\2\0\0\0"), 70_003),
        (("bracketed", 70_000, 1), 70_001),
        (("guarded", 70_000), -70_000),
        (("chooser", 0), 0),
        (("applied", "negated", 9), -9),
        (("pointed", "negated", b"\0\0\3\0"), -3),
        (("turned", 1), -1),
        (("is_less", -300, -2), 1),
        (("implicit", -4), -8),
        (("old", 1, -3, 70_000), 69_998),
        (("skipped", 0xC000, 200), 0xC0C8),
        (("quiet", 1, 2), 2),
        (("empty",), -7),
        (("outside",), 4),
        (("near_one", b"\xfe\xff"), -2),
        (("long (*chooser(char))(long);", 0), 0),
        (("int sized(char)", 200), 200),
    ],
)
def test_the_right_value(c64, call, value):
    assert c64.call(*call).value == value


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (("origin",), "a struct cannot be passed by value"),
        (("int one(union either)", 1), "a union cannot be passed by value"),
        (("float one(void)",), "no floating point"),
        (("int one(char __far__ *)", 1), "far pointer"),
        (("sized", 1), "'either_size', which the sources .* define in several ways"),
        (("outside", 1), r"outside\(\), which does not give its parameters"),
        (("empty", 1), "takes 0 arguments"),
        (("plain", 256), "-128 to 255"),
    ],
)
def test_the_true_reason(c64, call, reason):
    with pytest.raises(InputError, match=reason):
        c64.call(*call)


@pytest.mark.parametrize("flags", [(), ("-Osir",)])
def test_signed_chars(tmp_path, flags):
    c64 = build(tmp_path, "--signed-chars", *flags)
    assert [c64.call("plain", a).value for a in (2, -3, 105)] == [-3, -8, 100]
    assert c64.call("reversed", 0, -3).value == 253
