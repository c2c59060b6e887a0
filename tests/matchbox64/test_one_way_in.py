"""Every way in opens the same files, and refuses the same ones."""

import gzip
import io
import struct
import zipfile

import pytest

from emulator.media.compressed import MAX_BYTES
from matchbox64 import C64, C64UnderTest, Disk, InputError, assemble, load_program
from matchbox64.gym import C64Env
from matchbox64.lab.run.programs import Setup
from matchbox64.lab.run.uploads import Upload

SOURCE = b"* = $0801\n!byte 11,8,10,0,$9e,50,48,54,49,0,0,0\n lda #42\n sta $1234\n- jmp -\n"
ONE_LINE = b"lda #42 : sta $1234 : jmp *"
PRG = assemble(SOURCE).to_prg()
P00 = b"C64File\0" + bytes(18) + PRG
T64 = (
    b"C64S tape image file".ljust(32, b"\0")
    + struct.pack("<HHH26x", 0x100, 1, 1)
    + struct.pack("<BBHH2xI20x", 1, 0x82, 0x0801, 0x0801 + len(PRG) - 2, 96)
    + PRG[2:]
)
_disk = Disk.blank()
_disk.put("game", PRG)
D64 = bytes(_disk.volume.data)
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("__", "/").replace("_", "."), content)
    return packed.getvalue()


GOOD = {
    "g.prg": PRG,
    "G.PRG": PRG,
    "g": PRG,
    "g.bin": PRG,
    "prg.asm": PRG,
    "g.6502": SOURCE,
    "source.prg": SOURCE,
    "line.6502": b"* = $0801 : !byte 11,8,10,0,$9e,50,48,54,49,0,0,0 : " + ONE_LINE,
    "accent.prg": SOURCE + "; größer\n".encode(),
    "utf16.prg": SOURCE.decode().encode("utf-16"),
    "tape.asm": b"c64tape = 1\n" + SOURCE,
    "lha.asm": b"; -lh5- unpacker\n" + SOURCE,
    "tar.asm": b";" * 256 + b"mustard\n" + SOURCE,
    "g.p01": P00,
    "p00.prg": P00,
    "t64.prg": T64,
    "d64.prg": D64,
    "g.d64.gz": gzip.compress(D64),
    "gzip.prg": gzip.compress(PRG),
    "g.asm.gz": gzip.compress(SOURCE),
    "g.zip": zipped(readme_txt=b"Fire starts.\n", game__g_prg=PRG, mac___g_prg=b"\0\5\x16\7"),
    "disk.zip": zipped(g_d64_gz=gzip.compress(D64)),
}
BAD = {
    "lfs.prg": (LFS, "Git LFS pointer"),
    "lfs.d64": (LFS, "Git LFS pointer"),
    "page.prg": (b"\n\n<!DOCTYPE html>\n<html>", "web page"),
    "marked.prg": ("<!DOCTYPE html>\n<p>é".encode("utf-8-sig"), "web page"),
    "bucket.d64": (b'<?xml version="1.0"?>\n<Error>', "web page"),
    "absent.prg": (b"404: Not Found", "404: Not Found"),
    "two.zip": (zipped(a_prg=PRG, b_d64=D64), "2 programs or disks, 'a.prg', 'b.d64'"),
    "none.zip": (zipped(a_txt=b"a", b_png=b"b"), "no program or disk"),
    "cut.zip": (GOOD["g.zip"][:40], "cannot open the zip"),
    "cut.gz": (GOOD["g.d64.gz"][:40], "cannot open the gzip"),
    "vast.gz": (gzip.compress(bytes(MAX_BYTES + 1), 1), "more than the limit"),
    "deep.gz": (gzip.compress(gzip.compress(gzip.compress(PRG))), "archive within an archive"),
    "tape.prg": (b"C64-TAPE-RAW\1" + bytes(30), "no program"),
    "g.g64": (b"GCR-1541" + bytes(30), "none of its tracks"),
    "g.p64": (b"P64-1541" + bytes(30), "raw tracks"),
    "tune.prg": (b"PSID\0\2" + bytes(200), "SID tune"),
    "g.7z": (b"7z\xbc\xaf\x27\x1c" + bytes(30), "not a zip or a gzip"),
    "title.png": (b"\x89PNG\r\n\x1a\n" + bytes(30), "picture"),
    "scores.s00": (P00, "data file"),
    "brain.prg": (b'{\n  "format": "matchbox64 brain"\n}', "is a brain"),
    "package.json": (b'{\n  "name": "game"\n}', "is JSON, and not a program or a brain"),
    "list.json": (b"[1, 2]", "is JSON, and not a program or a brain"),
    "saved.json": (b'{\n  "format": "matchbox64 snapshot"\n}', "is a snapshot"),
    "tune.mp3": (b"ID3\4\0\0" + bytes(30), "not a kind of file that is known"),
    "zeros": (bytes(500), "not a kind of file that is known"),
    "cut.d64": (D64[:5000], "damaged disk image"),
}


def by_python(path, machine=C64):
    c64 = machine()
    c64.load(path)
    c64.start()
    return c64


def by_fixture(path):
    return by_python(path, C64UnderTest)


def by_environment(path):
    return C64Env(path, lambda c64: 0, observation="ram", start="wait 1").c64


def by_lab(path):
    return Setup().recipe_for(Upload({path.name: path.read_bytes()})).build().machine()


WAYS = (by_python, by_fixture, by_environment, by_lab)


@pytest.mark.parametrize("name", GOOD)
def test_an_ordinary_file_opens(name, tmp_path, cli):
    path = tmp_path / name
    path.write_bytes(GOOD[name])
    assert load_program(path).to_prg() == PRG
    for way in WAYS:
        c64 = way(path)
        c64.run(1)
        assert c64.peek(0x1234) == 42, way.__name__
    assert cli("run", path, "--frames", "1", "--json").json["registers"]["a"] == 42
    assert cli("disasm", path, "--json").json["size"] == len(PRG) - 2


@pytest.mark.parametrize("name", BAD)
def test_any_other_is_refused_by_name(name, tmp_path, cli):
    path, (content, reason) = tmp_path / name, BAD[name]
    path.write_bytes(content)
    for way in (*WAYS, load_program):
        with pytest.raises(InputError, match=reason):
            way(path)
    for command in "run", "joystick", "debug":
        assert cli(command, path, "--no-strict").code == 2
    assert cli("memory", path, "--no-strict").code == 2


def test_a_rom_opens_by_its_name(c64):
    assert "menu_wait" in C64().load("rally").labels
    assert "demux_poll" in c64.load("DEMUX").labels


def test_a_raw_binary_is_whatever_its_bytes_spell(tmp_path):
    path = tmp_path / "g.bin"
    path.write_bytes(GOOD["gzip.prg"])
    assert load_program(path, address=0x4000).data == GOOD["gzip.prg"]
    path.write_bytes(PRG[14:-3] + b"\x4c\x05\x40")
    assert C64Env(path, lambda c64: 0, address=0x4000).c64.peek(0x1234) == 42


def test_a_compressed_disk_is_read_but_never_written(tmp_path):
    path, c64 = tmp_path / "g.d64.gz", C64()
    path.write_bytes(GOOD[path.name])
    c64.insert(path)
    assert c64.disk["game"] == PRG
    with pytest.raises(InputError, match="compressed"):
        c64.insert(path, write=True)
    assert path.read_bytes() == GOOD[path.name]
