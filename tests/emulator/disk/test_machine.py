"""Device 8 as 6502 programs reach it, through our KERNAL and through Open ROMs."""

import pickle

import pytest

from asm import assemble
from emulator import C64, CycleLimitError, Disk, DriveError, Snapshot
from emulator.errors import MachineInputError, SnapshotError
from emulator.media.disk.drive import Drive
from emulator.media.romset import KERNAL, KERNAL_CALLS, built_in_roms
from tests.support import needs

NAME, STATUS = 0x0340, 0x90
GAME = assemble("* = $c000\nstart inc $c100\n rts")


class Kernal:
    """The KERNAL's calls, by their names."""

    def __init__(self, c64):
        self.c64 = c64

    def __getattr__(self, name):
        return lambda *registers: self.c64.call(KERNAL_CALLS[name.upper()], *registers)

    def name(self, text, file=2, secondary=2, device=8):
        self.c64.poke_bytes(NAME, text)
        self.setnam(len(text), NAME & 0xFF, NAME >> 8)
        self.setlfs(file, device, secondary)
        return self

    def print(self, file, text):
        assert not self.chkout(0, file).carry
        for byte in text:
            self.chrout(byte)
        self.clrchn()

    def input(self, file, most=100):
        assert not self.chkin(0, file).carry
        text = bytearray([self.chrin().a])
        while not self.readst().a and len(text) < most:
            text.append(self.chrin().a)
        self.clrchn()
        return bytes(text)

    def save_bytes(self, name, data):
        self.c64.poke_bytes(0x2000, data)
        self.c64.poke_bytes(0xFB, b"\x00\x20")
        return self.name(name).save(0xFB, len(data), 0x20)


@pytest.fixture(params=["ours", "ours on py65", "Open ROMs", "another at the stock addresses"])
def c64(request, tmp_path):
    if request.param == "Open ROMs":
        return C64("fast", roms=needs.open_roms())
    if request.param.startswith("another"):
        kernal = bytearray(built_in_roms().image[KERNAL.start :])
        kernal[0xFFF6 - KERNAL.start] ^= 1
        (tmp_path / "kernal").write_bytes(kernal)
        return C64("fast", roms=tmp_path)
    return C64("py65" if "py65" in request.param else "fast")


@pytest.fixture
def image(tmp_path):
    disk = Disk.blank()
    disk.put("notes", b"abcdef", "seq")
    disk.put("game", GAME.to_prg())
    disk.save(tmp_path / "game.d64")
    return tmp_path / "game.d64"


def error_of(result):
    return result.a if result.carry else None


def test_load_verify_and_save(c64, image):
    c64.insert(image)
    kernal, size = Kernal(c64), len(GAME.data)
    result = kernal.name(b"G*", secondary=1).load(0, 0, 0x30)
    assert (result.carry, result.x, result.y, c64.peek(STATUS)) == (False, size, 0xC0, 0x40)
    kernal.name(b"GAME", secondary=0).load(0, 0, 0x30)
    assert c64.peek_bytes(0xC000, size) == c64.peek_bytes(0x3000, size) == GAME.data
    c64.poke(0x3001, 0xFF)
    kernal.name(b"GAME", secondary=0).load(1, 0, 0x30)
    assert (c64.peek(STATUS), c64.peek(0x3001)) == (0x50, 0xFF)
    assert error_of(kernal.name(b"NONE").load()) == 4
    assert error_of(kernal.name(b"GAME", device=9).load()) == 5
    assert not kernal.save_bytes(b"SCORE", b"123").carry
    assert (c64.disk["score"], list(Disk.open(image))) == (b"\x00\x20123", ["notes", "game"])


def test_files_and_the_status_channel(c64, image):
    c64.insert(image)
    kernal = Kernal(c64)
    for file, secondary, name in (1, 15, b""), (5, 2, b"NOTES"), (6, 3, b"COPY,S,W"):
        assert not kernal.name(name, file, secondary).open().carry
    kernal.print(6, kernal.input(5, most=2))
    kernal.print(6, kernal.input(5).upper())
    kernal.close(5)
    kernal.close(6)
    kernal.print(1, b"S:NOTES\r")
    assert kernal.input(1) == b"01, FILES SCRATCHED,01,00\r"
    assert dict(c64.disk) == {"game": GAME.to_prg(), "copy": b"abCDEF"}


def test_the_status_outlasts_close(c64, image):
    c64.insert(image)
    kernal = Kernal(c64)
    kernal.name(b"NOTES").open()
    kernal.input(2)
    kernal.close(2)
    assert kernal.readst().a == 0x40


def test_the_serial_entries(c64, image):
    c64.insert(image)
    kernal = Kernal(c64)
    kernal.listen(8), kernal.second(0x6F), kernal.ciout(ord("X")), kernal.unlsn()
    kernal.talk(8), kernal.tksa(0x6F)
    assert bytes(kernal.acptr().a for _ in range(15)) == b"31,SYNTAX ERROR"
    kernal.untlk()
    assert kernal.readst().a == 0


def test_with_no_disk_the_device_is_not_present(c64, image):
    kernal = Kernal(c64)
    for _ in range(2):
        assert error_of(kernal.name(b"GAME").load()) == error_of(kernal.save_bytes(b"A", b"1")) == 5
        c64.insert(image)
        c64.eject()
    assert error_of(kernal.name(b"NOTES").open()) == 5
    with pytest.raises(MachineInputError, match="no disk"):
        c64.disk["game"]


def test_a_snapshot_holds_the_disk_and_its_open_files(c64, image, tmp_path):
    c64.insert(image)
    kernal = Kernal(c64)
    kernal.name(b"NOTES").open()
    kernal.name(b"NEW,S,W", 3, 3).open()
    kernal.print(3, kernal.input(2, most=4))
    saved = c64.snapshot()
    saved.save(tmp_path / "saved")
    image.unlink()
    for each in saved, pickle.loads(pickle.dumps(saved)), Snapshot.load(tmp_path / "saved"):
        other = Kernal(C64("fast"))
        other.c64.restore(each)
        assert "new" not in other.c64.disk
        other.print(3, other.input(2).upper())
        other.close(3)
        assert other.c64.disk["new"] == b"abcdEF"


def test_basic_loads_the_directory(image):
    c64 = C64("fast", roms=needs.open_roms())
    c64.insert(image)
    for line in b'LOAD"$",8\r', b"LIST\r":
        c64.poke_bytes(0x0277, line)
        c64.poke(0xC6, len(line))
        c64.run(frames=30)
    assert '"GAME"             PRG' in c64.screen
    assert "662 BLOCKS FREE." in c64.screen


def test_loading_an_image_inserts_it_and_loads_its_first_program(image):
    c64 = C64()
    assert c64.load(image).data == GAME.data
    c64.start()
    c64.run(until_return=True)
    assert (c64.peek(0xC100), c64.peek(0xBA), c64.disk["NOTES"]) == (1, 8, b"abcdef")


def test_only_the_machine_that_was_allowed_writes_to_the_host(image):
    c64, other = C64("fast"), C64("fast")
    c64.insert(image, write=True)
    c64.load(image)
    saved = c64.snapshot()
    other.restore(saved)
    Kernal(other).save_bytes(b"THEIRS", b"1")
    c64.restore(saved)
    Kernal(c64).save_bytes(b"OURS", b"1")
    c64.restore(saved)
    Kernal(c64).name(b"GAME").load()
    assert list(Disk.open(image)) == ["notes", "game", "ours"]


def test_a_snapshot_cannot_name_a_file_outside_its_folder(tmp_path):
    saved = Drive.holding(tmp_path).save()
    saved["volume"]["files"]["../outside"] = b"x"
    with pytest.raises(SnapshotError, match="no file in a folder"):
        Drive.restored(saved)


def test_the_drive_is_no_hook_and_gives_way_to_one(image):
    c64, seen = C64(), []
    c64.insert(image)
    assert c64.hooks == ()
    with c64.replace(0xED0C, lambda c64: seen.append(c64.registers.a)):
        assert error_of(Kernal(c64).name(b"GAME").load()) == 5
    assert (seen, error_of(Kernal(c64).name(b"GAME").load())) == ([8], None)


def test_a_programs_own_code_under_the_kernal_runs_and_a_copy_of_the_kernal_loads(image):
    c64 = C64("fast")
    c64.insert(image)
    c64.poke_bytes(KERNAL.start, c64.peek_bytes(KERNAL.start, len(KERNAL)))
    c64.poke(1, 0x35)
    assert error_of(Kernal(c64).name(b"GAME").load()) is None
    c64.load(assemble("* = $ee13\n lda #77\n rts"))
    assert c64.call(0xEE13).a == 77


def test_drive_code_is_a_fault(c64, image):
    c64.insert(image)
    with pytest.raises(DriveError, match=r"drive code to run \(M-E\), as a fast loader does"):
        Kernal(c64).name(b"M-E\0\5", secondary=15).open()


def started(source, **options):
    c64 = C64("fast", **options)
    c64.load(assemble(f"* = $c000\n{source}"))
    c64.start()
    return c64


@pytest.mark.parametrize(
    "loop",
    [
        "wait bit $dd00\n bvs wait\n- bit $dd00\n bvc -",
        "wait jsr +\n bcs wait\n- jsr +\n bcc -\n+ lda $dd00\n cmp $dd00\n bne *-6\n asl\n rts",
        "- inc $d020\n bit $dd00\n bvs -\n- inc $d020\n bit $dd00\n bvc -",
        "- inx\n stx $d020\n lda $dd00\n bmi -\n- inx\n stx $d020\n lda $dd00\n bpl -",
        "lda $dd00\n- inc 2\n bne +\n inc 3\n bne +\n inc $d020\n+ cmp $dd00\n beq -",
    ],
)
def test_waiting_on_the_serial_lines_is_a_fault(loop):
    c64 = started(loop, strict=False)
    with pytest.raises(DriveError, match="serial lines at \\$DD00"):
        for _ in range(100):
            c64.run(frames=1)


@pytest.mark.parametrize(
    "loop",
    [
        "- lda $dd00\n ora #3\n sta $dd00\n bne -",
        "- lda $dd00\n lda $02\n beq -",
        "- lda $dd00\n jmp -",
        "lda $dd00\n- cmp $dd00\n bne +\n inx\n bne -\n iny\n bne -\n inc 2\n bne -\n+ rts",
        "lda $dd00\n- cmp $dd00\n bne +\n ldx $dc00\n bne -\n+ rts",
    ],
)
def test_other_uses_of_that_port_are_not(loop):
    assert started(loop).run(frames=100).reason == "limit"


def test_the_debug_cartridge_gives_the_exit_code():
    under_the_chips = "sei\n lda #$34\n sta 1\n sta $d7ff\n lda #$37\n sta 1\n"
    source = f"{under_the_chips} lda #42\n sta $d7ff\n jmp *"
    c64 = started(source)
    assert (c64.run_to_exit(), c64.hooks) == (42, ())
    with pytest.raises(CycleLimitError, match=r"no exit code to \$D7FF within 1,000 cycles"):
        c64.run_to_exit(1000)
    c64 = started(source)
    c64.on_exit()
    assert c64.run(frames=1).access.value == 42
