"""A small program in C and assembly, built by cc65 with each of the linker's files."""

import subprocess

from tests.support import needs

MAIN = """\
#include <stdarg.h>
#include <string.h>
#include "types.h"

int total = 5;
char buffer[40];
static int count;

int never(int a) {
    return a * 3;
}

static int helper(int a) {
    static char calls;
    ++calls;
    if (a > 100)
        return 0;
    return a + calls;
}

long add(int a, long b, signed char c) { return a + b + c + count; }
unsigned long __cdecl__ pack(byte high, unsigned low) { return (unsigned long)high << 16 | low; }
signed char negate(signed char a) { return -a; }
/* int fill(long wrong); { */
void fill(text to, enum shade with, byte size) { memset(to, with, size); }
int first(const struct pair *pair, int (*change)(int, int)) { return change ? 0 : pair->a; }

long sum(char amount, ...) {
    long result = 0;
    va_list rest;
    va_start(rest, amount);
    while (amount--) result += va_arg(rest, int);
    va_end(rest);
    return result;
}

int deep(char levels) {
    char room[50];
    room[0] = levels;
    return levels ? deep(levels - 1) + room[0] : 0;
}

void crash(void) {
    __asm__("brk");
}

int main(void) {
    char i;
    strcpy(buffer, "hi");
    for (i = 0; i < 3; ++i)
        total += helper(twice(i));
    return strlen(buffer) + deep(3) + other();
}
"""
TYPES = """\
#define byte unsigned char
typedef char letter;
typedef letter *text;
enum shade { DARK, LIGHT };
struct pair { int a, b; };
byte __fastcall__ twice(byte value);
int other(void);
"""
OTHER = """\
static int count = 7;
static long helper(long a) { return a - count; }
int other(void) { return helper(8); }
"""
COLOURS = """\
.export _twice
.macro double
        asl
.endmacro
.proc _twice
        double
        ldx #0
        rts
.endproc
.proc red
        ldx #2
again:  dex
        bne again
        lda #2
        rts
.endproc
.proc blue
        ldx #6
again:  dex
        bne again
        lda #6
        rts
.endproc
table:  .byte $a9, 1
gap:    .res 1, $ea
.bss
spare:  .res 300
"""
FILES = {"main.c": MAIN, "types.h": TYPES, "other.c": OTHER, "colours.s": COLOURS}


def cl65(folder, *arguments):
    subprocess.run([needs.program("cl65"), *arguments], cwd=folder, check=True, capture_output=True)


def build(folder, *flags):
    """game.prg with game.dbg and game.map, and copies of its files that stand alone."""
    for name, text in FILES.items():
        (folder / name).write_text(text)
    outputs = ["-o", "game.prg", "-m", "game.map", "-Ln", "game.lbl", "-Wl", "--dbgfile,game.dbg"]
    cl65(folder, "-t", "c64", *flags, *outputs, "main.c", "other.c", "colours.s")
    (folder / "alone.dbg").write_bytes((folder / "game.dbg").read_bytes())
    (folder / "only.map").write_bytes((folder / "game.map").read_bytes())
    (folder / "plain.lbl").write_bytes((folder / "game.lbl").read_bytes())
    return folder


def line_of(text, source=MAIN):
    return next(number for number, line in enumerate(source.split("\n"), 1) if text in line)
