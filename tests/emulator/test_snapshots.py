import base64
import codecs
import contextlib
import json
import pickle
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asm import assemble
from emulator import C64, EmulationError, MissingRomError, Snapshot, WildJumpError
from emulator.errors import SnapshotError
from emulator.harness.snapshot import _first_checksum
from tests.emulator.machines import machine

SAMPLE = Path(__file__).parent / "samples" / "snapshot-1.json"

# Stirs the raster, two timers and the matrix into `mixture`, a thousand times.
BUSY = """
        lda #$11 : sta $dd0f
        ldy #4
-       lda mixture : adc $d012 : adc $dd06 : eor $dc04 : adc $dc01 : sta mixture : sta $d800,x
        dex : bne - : dey : bne -
        rts
mixture !byte 0
"""


def midway():
    c64 = machine(BUSY, ram="16K")
    c64.press("Q", "SHIFT_LOCK")
    c64.joystick(1, "left")
    c64.start()
    c64.run(cycles=9_000)
    return c64


def ending(c64):
    return c64.run(until_return=True), c64.peek("mixture"), c64.ram_size, c64.snapshot()


def test_a_snapshot_resumes_alike_on_either_cpu_and_from_a_file(tmp_path):
    c64 = midway()
    saved = c64.snapshot()
    saved.save(tmp_path / "saved.json")
    expected = ending(c64)
    assert expected[-1] != saved
    for other, source in ((c64, saved), (C64("py65"), saved), (C64(), tmp_path / "saved.json")):
        other.restore(source)
        assert ending(other) == expected
        assert other.locate("mixture").label == "mixture"


def test_restoring_forgets_what_was_loaded_written_and_scheduled_since_but_keeps_hooks():
    c64 = machine("rts")
    saved, hook = c64.snapshot(), c64.breakpoint("start")
    c64.poke(0x5000, 0x60)
    c64.schedule(c64.cycles + 100, lambda: c64.press("A"))
    c64.restore(saved)
    c64.run(frames=1)
    c64.call("start")
    assert (c64.held_keys, hook.hits) == ((), 1)
    with pytest.raises(WildJumpError):
        c64.call(0x5000)


def test_after_a_file_the_program_starts_and_faults_as_it_did(tmp_path):
    c64 = C64()
    sys_line = '!byte 11, 8, 0, 0, $9e : !text "2061" : !fill 3'
    c64.load(assemble(f"*=$0801\n{sys_line}\nmain jsr $e097\nwild jmp $5000"))
    c64.snapshot().save(tmp_path / "saved.json")
    other = C64()
    other.restore(tmp_path / "saved.json")
    other.start()
    with pytest.raises(MissingRomError, match=r"E097 .* built-in ROMs lack it"):
        other.run(frames=1)
    with pytest.raises(WildJumpError, match=r"went to \$5000, which"):
        other.call("wild")


def test_the_kernal_in_a_version_1_file_is_known_as_ours():
    c64 = C64()
    c64.restore(SAMPLE)
    assert c64.locate(0xEE20).label == "scan_keys"
    with pytest.raises(MissingRomError, match=r"LOAD at \$FFD5 is in the KERNAL ROM"):
        c64.call("LOAD")


def test_the_kernal_in_a_version_2_file_keeps_its_own_labels():
    c64 = C64(model="ntsc")
    c64.restore(SAMPLE.with_name("snapshot-2.json"))
    assert c64.address_of("top_of_memory") == 0xF0FA != C64().address_of("top_of_memory")
    assert c64.locate(0xF0FC).name == "top_of_memory+2"
    assert c64.call("top_of_memory", carry=True).y == 0xA0
    assert c64.locate(c64.address_of("needs_basic")).label == "needs_basic"


def test_a_snapshot_can_be_sent_to_another_process():
    c64, other = midway(), C64("fast")
    other.restore(pickle.loads(pickle.dumps(c64.snapshot())))
    assert other.locate("mixture") == c64.locate("mixture")
    assert ending(other) == ending(c64)


def test_machines_share_nothing():
    C64().poke(0x0400, 1)
    assert C64().peek(0x0400) == 0x20


def test_the_first_format_still_opens(tmp_path):
    resaved = tmp_path / "resaved.json"
    resaved.write_bytes(codecs.BOM_UTF8 + SAMPLE.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert Snapshot.load(resaved) == Snapshot.load(SAMPLE)
    c64 = C64()
    c64.restore(SAMPLE)
    assert (c64.held_keys, c64.stick(1), c64.ram_size) == (("Q", "SHIFT_LOCK"), ("left",), 16384)
    assert c64.run(until_return=True).reason == "returned"


def test_the_first_format_runs_on_as_it_did_where_no_cycle_is_stolen(tmp_path):
    document = json.loads(SAMPLE.read_text())
    memories = document["state"]["memories"]
    vic = bytearray(zlib.decompress(base64.b64decode(memories["vic"])))
    vic[0x11] &= ~0x10
    memories["vic"] = base64.b64encode(zlib.compress(vic)).decode()
    document["sha256"] = _first_checksum(document["state"])
    (tmp_path / "blanked.json").write_text(json.dumps(document))
    c64 = C64()
    c64.restore(tmp_path / "blanked.json")
    c64.run(until_return=True)
    assert c64.peek("mixture") == 92  # as on the machine that the sample was taken from


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_the_first_format_keeps_its_interrupts_coming(cpu, tmp_path):
    """The sample counts raster interrupts, CIA 1's IRQs and CIA 2's NMIs, up to 40 frames."""
    c64 = C64(cpu, ram="16K")
    c64.restore(SAMPLE.with_name("snapshot-1-interrupts.json"))
    assert (c64.running, c64.held_keys, c64.stick(2)) == (True, ("W",), ("fire",))
    assert list(c64.peek_bytes("rasters", 3)) == [11, 39, 22]
    c64.run(frames=2)
    c64.snapshot().save(tmp_path / "again.json")
    c64.restore(tmp_path / "again.json")
    assert (c64.run(until_return=True).reason, c64.peek("rasters")) == ("returned", 40)
    assert abs(c64.peek("ticks") - 150) <= 1 and abs(c64.peek("nmis") - 83) <= 1
    assert 100 <= c64.peek("line") <= 104


def test_the_second_format_opens_with_its_chips_and_an_unclosed_file():
    """The sample has written an A. At half a second it adds the tenths, $D01E and $D41C."""
    c64 = C64(model="ntsc")
    c64.restore(SAMPLE.with_name("snapshot-2.json"))
    assert c64.locate(c64.registers.pc).label == "wait"
    assert 19 <= c64.run(until_return=True).cycles / c64.cycles_per_frame <= 21  # ten had passed
    assert c64.disk["log"] == b"A" + bytes([5, 0b11, 0xAA])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda text: text[:-50], "truncated"),
        (lambda text: "[" * 100_000, "not a snapshot"),
        (lambda text: '{"format": "other", "version": 1}', "not a snapshot"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer"),
        (lambda text: text.replace('"joy1": 4', '"joy1": 5'), "altered"),
    ],
)
def test_a_damaged_file_is_refused_with_the_reason(tmp_path, change, reason):
    (tmp_path / "bad.json").write_text(change(SAMPLE.read_text()))
    with pytest.raises(SnapshotError, match=f"bad.json.*{reason}"):
        Snapshot.load(tmp_path / "bad.json")


def places(tree):
    for key, value in tree.items():
        yield tree, key
        if isinstance(value, dict):
            yield from places(value)


ODD_VALUES = (
    st.sampled_from([0, 1, 255, 0xFFFF, 2**60, 2**62, 2**64, -1, None, True, [], {}, "AAAA"])
    | st.integers(0, 0xFFFF)
    | st.text()
)


@settings(max_examples=200)
@given(changes=st.lists(st.tuples(st.integers(0, 200), ODD_VALUES), min_size=1, max_size=3))
def test_any_state_with_a_good_checksum_runs_or_is_refused(tmp_path_factory, changes):
    document = json.loads(SAMPLE.read_text())
    spots = list(places(document["state"]))
    for index, value in changes:
        container, key = spots[index % len(spots)]
        container[key] = value
    document["sha256"] = _first_checksum(document["state"])
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps(document))
    c64 = C64("fast")
    with contextlib.suppress(SnapshotError, EmulationError):
        c64.restore(path)
        assert c64.run(frames=2).reason == "limit"
        assert len(c64.peek_bytes(0, 0x10000)) == 0x10000


def test_each_snapshot_knows_which_ram_was_blank_in_it():
    c64 = machine("lda #$60 : sta $5000 : rts")
    before = c64.snapshot()
    c64.call("start")
    after = c64.snapshot()
    for _ in range(2):
        c64.restore(before)
        assert c64.snapshot() == before
        with pytest.raises(WildJumpError):
            c64.call(0x5000)
        c64.restore(after)
        assert c64.call(0x5000).cycles == 6
