"""One small game, with the files that each toolchain leaves beside it.

64tass is run. The others are not packaged, so their files are written here in their formats.
"""

import json
import subprocess

from tests.support import needs

PRG = bytes.fromhex(
    "0108 0b080a009e32303631000000 ad01dc 2910 d0f9 201a08 4c0d08 ee00c0 60 00 01020304"
)

KICK_SOURCE = """\
* = $c000 "Variables" virtual
shots: .word 0
BasicUpstart(main)
main: lda $dc01
    and #16
    bne main
    jsr shoot
    jmp main
shoot: inc shots
    rts
crash: brk
table: .byte 1, 2, 3, 4
"""
KICK_ROWS = [(0x801, 0x80C, 0, 50, 2, 6), (0x80D, 0x80F, 1, 4, 7, 9), (0x810, 0x811, 1, 5, 5, 7)]
KICK_ROWS += [(0x812, 0x813, 1, 6, 5, 7), (0x814, 0x816, 1, 7, 5, 7), (0x817, 0x819, 1, 8, 5, 7)]
KICK_ROWS += [(0x81A, 0x81C, 1, 9, 8, 10), (0x81D, 0x81D, 1, 10, 5, 7)]
KICK_ROWS += [(0x81E, 0x81E, 1, 11, 8, 10), (0x81F, 0x822, 1, 12, 8, 12)]
KICK_LABELS = [("shots", 0xC000, 2), ("main", 0x80D, 4), ("shoot", 0x81A, 9)]
KICK_LABELS += [("crash", 0x81E, 11), ("table", 0x81F, 12)]

TASS_SOURCE = """\
* = $c000
shots .word ?
* = $0801
    .byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
main lda $dc01
    and #16
    bne main
    jsr shoot
    jmp main
shoot inc shots
    rts
crash brk
table .byte 1, 2, 3, 4
"""

C_SOURCE = """\
int shots;
void shoot(void) {
    shots++;
}
void crash(void) { __asm { brk } }
const char table[] = {1, 2, 3, 4};
int main(void) {
    for (;;)
        if (fire_is_down())
            shoot();
}
"""
C_OBJECTS = [
    ("main", 0x80D, 0x81A, "NATIVE_CODE", "code"),
    ("shoot", 0x81A, 0x81E, "NATIVE_CODE", "code"),
    ("crash", 0x81E, 0x81F, "NATIVE_CODE", "code"),
    ("table", 0x81F, 0x823, "DATA", "data"),
    ("shots", 0xC000, 0xC002, "DATA", "bss"),
]
C_SECTIONS = "080d - 081f : DATA, code\n081f - 0823 : DATA, data\nc000 - c002 : BSS, bss\n"
C_SECTIONS += "0828 - 9000 : HEAP, heap\n9000 - a000 : STACK, stack\n"


def kick_dump(segments, labels, source="C:\\work\\src\\game.asm"):
    """A row is (start, end, file, line, first column, last column). A label begins its line."""
    text = '<C64debugger version="1.0">\n<Sources values="INDEX,FILE">\n'
    text += f"0,KickAss.jar:/include/autoinclude.asm\n1,{source}\n</Sources>\n"
    for name, rows in segments.items():
        text += f'<Segment name="{name}" dest="" values="START,END">\n<Block name="Unnamed">\n'
        for start, end, file, line, first, last in rows:
            text += f"   ${start:04x},${end:04x},{file},{line},{first},{line},{last}\n"
        text += "</Block>\n</Segment>\n"
    text += '<Labels values="SEGMENT,ADDRESS,NAME">\n'
    for name, address, line, *segment in labels:
        place = f"1,{line},1,{line},{len(name) + 1}"
        text += f"   {''.join(segment) or 'Default'},${address:04x},{name},{place}\n"
    return f"{text}</Labels>\n</C64debugger>\n"


def kickassembler(folder):
    _write(folder, "src/game.asm", KICK_SOURCE)
    (folder / "game.prg").write_bytes(PRG)
    return _write(folder, "game.dbg", kick_dump({"Default": KICK_ROWS}, KICK_LABELS))


def tass(folder, source=TASS_SOURCE, *options):
    _write(folder, "src/game.asm", source)
    outputs = ["-o", "game.prg", "-L", "game.lst", "--dump-labels", "-l", "game.labels"]
    command = [needs.program("64tass"), "-q", *options, *outputs, "src/game.asm"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "game.lst"


def oscar64(folder):
    """`fire_is_down` is the library's, and inlined. The branch after it has no line."""
    own, library = "/home/ci/build/src/game.c", "/opt/oscar64/include/"
    spans = {
        "main": [(0x80D, 0x812, f"{library}joy.c", 3), (0x80D, 0x812, own, 9)],
        "shoot": [(0x81A, 0x81D, own, 3), (0x81D, 0x81E, own, 4)],
        "crash": [(0x81E, 0x81F, own, 5)],
    }
    spans["main"].append((0x814, 0x817, own, 10))
    memory = [{"name": "ZeroStart", "start": 2, "end": 2, "type": "START"}]
    memory[0]["source"] = f"{library}crt.c"
    functions, objects = [], ""
    for name, start, end, kind, section in C_OBJECTS:
        record = {"name": name, "start": start, "end": end, "source": own, "line": 1}
        memory.append(record | {"type": kind})
        objects += f"{start:04x} - {end:04x} : {name}, {kind}:{section}\n"
        keys = "start", "end", "source", "line"
        if origins := [dict(zip(keys, each, strict=True)) for each in spans.get(name, ())]:
            functions.append(record | {"lines": origins[:1], "origins": origins})
    _write(folder, "src/game.c", C_SOURCE)
    (folder / "game.prg").write_bytes(PRG)
    _write(folder, "game.map", f"sections\n{C_SECTIONS}\nregions\n\nobjects\n{objects}")
    return _write(folder, "game.dbj", json.dumps({"memory": memory, "functions": functions}))


def _write(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path
