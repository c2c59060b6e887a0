"""The VIC from Python. Figures that no datasheet gives are x64sc's."""

import random
from collections import Counter

import numpy as np
import pytest

from emulator import C64, CYCLES_PER_FRAME, CycleLimitError, Snapshot
from emulator.errors import SnapshotError
from emulator.harness.record import Seen
from matchbox64_common.errors import InputError
from tests.emulator.machines import machine, on_both_cpus
from tests.emulator.vic.storms import NOTES, storm

TO_LINE_0 = "sei\n- bit $d011 : bpl -\n- bit $d011 : bmi -\n"


def show_sprites(c64, *places, shape=b"\xff" * 63):
    c64.poke_bytes(0x0340, shape)
    for number, (x, y) in enumerate(places):
        c64.poke_bytes(0xD000 + 2 * number, [x, y])
        c64.poke(0x07F8 + number, 13)
        c64.poke(0xD027 + number, 1 + number)
    c64.poke(0xD015, (1 << len(places)) - 1)


@on_both_cpus
def test_sprites_collide_whether_or_not_anything_is_drawn(cpu):
    c64 = machine("lda $d01e : rts", cpu)
    show_sprites(c64, (100, 100), (100, 100), (124, 100))
    c64.run(frames=2)
    assert c64.peek(0xD01E) == c64.call("start").a == 3
    assert c64.peek(0xD01E) == 0


def test_a_sprite_collides_with_a_character_and_interrupts():
    c64 = machine("jmp *\nhandler lda $d012 : sta $02 : lda $d01f : sta $03 : jmp *")
    c64.poke(0xDC0D, 0x7F)
    c64.poke_bytes(0x0314, c64.symbols["handler"].to_bytes(2, "little"))
    c64.poke(0x0400 + 40 * 10, 160)  # a solid block, whose top is on line 131
    show_sprites(c64, (24, 120))
    c64.poke_bytes(0xD019, [0xFF, 0x02])
    c64.start()
    c64.run(frames=2)
    assert (c64.peek(2), c64.peek(3)) in ((131, 1), (132, 1))


@on_both_cpus
def test_badlines_and_sprites_stop_the_cpu(cpu):
    loop = "ldy #18\n-- ldx #205\n- dex : bne - : nop : dey : bne --"
    c64 = machine(f"{TO_LINE_0}began {loop}\nended rts", cpu)
    show_sprites(c64, *[(50, 100)] * 8)
    c64.run(frames=1)
    c64.start()
    c64.run(until="began")
    began = c64.cpu_cycles
    elapsed = c64.run(until="ended").cycles
    assert elapsed - (c64.cpu_cycles - began) == 25 * 43 + 21 * 19
    assert c64.peek(0xD012) == (elapsed - CYCLES_PER_FRAME) // 63 == 6


@on_both_cpus
def test_a_calls_cycles_and_limit_are_the_cpus_own(cpu):
    c64 = machine("ldy #16\n- dex : bne - : dey : bne - : rts", cpu)
    own = 2 + 16 * (256 * 5 - 1 + 5) - 1 + 6
    result = c64.call("start", max_cycles=own)
    assert (result.cycles, (result.elapsed - own) // 43) in ((own, n) for n in range(25, 29))
    with pytest.raises(CycleLimitError):
        c64.call("start", max_cycles=own - 1)


def test_line_0_is_a_cycle_short_as_the_raster_register_tells_it():
    c64, seen = C64("fast"), Counter()
    c64.poke(0xD011, 0)
    c64.load(
        machine("sei : jmp +\n+ !fill 6, $ea\nread lda $d012 : !fill 15, $ea : jmp read").programs[
            0
        ]
    )
    c64.run(frames=1)
    c64.start()
    c64.watch(0xD012, lambda access: seen.update([access.value]), read=True)
    c64.run(until="read")
    c64.run(cycles=37 * CYCLES_PER_FRAME - 1)
    assert (seen.total(), seen[0], seen[1], seen[55]) == (CYCLES_PER_FRAME, 125, 126, 127)


@pytest.mark.parametrize(
    ("model", "shape", "cycles"), [("pal", (272, 384), 19656), ("ntsc", (247, 384), 17095)]
)
def test_frames_follow_one_another(model, shape, cycles):
    c64 = C64("fast", model=model)
    c64.frame()
    began = c64.cycles
    assert [c64.frame().shape for _ in range(10)] == [shape] * 10
    assert round((c64.cycles - began) / cycles, 2) == 10
    assert (c64.model, c64.cycles_per_frame) == (model, cycles)


def test_a_frame_has_the_splits_and_a_still_picture_has_not():
    wait = "lda #{}\n- cmp $d012 : bne -\n"
    c64 = machine(f"sei\n{wait.format(100)}inc $d020\n{wait.format(200)}dec $d020 : jmp start")
    c64.start()
    c64.breakpoint("start")  # which does not stop a frame
    edge = c64.frame()[:, 0]
    assert set(edge[101 - 16 : 200 - 16]) == {15}
    assert set(edge[: 100 - 16]) | set(edge[201 - 16 :]) == {14}
    before = c64.snapshot()
    assert set(c64.screen.pixels()[:, 0]) == {14}
    assert c64.snapshot() == before


def test_a_still_picture_has_sprites_and_bitmaps():
    c64 = C64("fast")
    show_sprites(c64, (24, 50))
    c64.poke_bytes(0x2000 + 8 * 39, b"\xf0" * 8)
    c64.poke(0x0400 + 39, 0x57)
    c64.poke(0xD011, 0x3B)
    c64.poke(0xD018, 0x18)
    picture = c64.screen.pixels()
    assert (picture[35:56, 32:56] == 1).all()
    assert picture[35, 344:352].tolist() == [5] * 4 + [7] * 4
    assert c64.screen.bitmap


def test_sprites_describe_themselves():
    c64 = C64()
    show_sprites(c64, (10, 20), (30, 40), shape=bytes(range(63)))
    for register in 0xD010, 0xD01D:
        c64.poke(register, 2)
    first, second, third = c64.sprites[:3]
    assert (first.x, first.y, first.colour, first.address, first.wide) == (10, 20, 1, 0x340, False)
    assert (second.x, second.wide, second.data) == (286, True, bytes(range(63)))
    assert (second.enabled, third.enabled) == (True, False)


def test_the_record_has_what_the_vic_read():
    c64 = C64("fast")
    show_sprites(c64, (100, 100))
    c64.poke(0xD018, 0x1C)
    c64.run(frames=1)
    c64.record.start()
    c64.run(frames=2)
    video = np.frombuffer(c64.record.video, np.uint8)
    found = {kind: np.flatnonzero(video & kind).tolist() for kind in Seen}
    assert found == {
        Seen.SCREEN: [*range(0x0400, 0x07E8)],
        Seen.FONT: [*range(0x3000 + 8 * 32, 0x3000 + 8 * 33)],
        Seen.SPRITE: [*range(0x0340, 0x0340 + 63), 0x07F8],
        Seen.BITMAP: [],
    }


@on_both_cpus
def test_the_record_keeps_what_the_vic_read_before_a_restore(cpu):
    c64 = machine("sei : lda #$3b : sta $d011 : lda #$38 : sta $d018 : jmp *", cpu)
    c64.start()
    before = c64.snapshot()
    c64.record.start()
    c64.run(frames=2)
    c64.restore(before)
    video = np.frombuffer(c64.record.video, np.uint8)
    assert np.flatnonzero(video & Seen.BITMAP).tolist() == [*range(0x2000, 0x2000 + 8000)]


def test_stopping_peeking_and_restoring_in_mid_frame_change_nothing(tmp_path):
    whole, parts = C64("fast", strict=False), C64("fast", strict=False)
    whole.load(storm("everything", 7))
    whole.start()
    whole.run(until="go")
    parts.restore(whole.snapshot())
    chance = random.Random(7)
    while parts.run(cycles=chance.choice([1, 9, 300]), until="done").reason == "limit":
        parts.peek_bytes(0xD000, 0x40)
        saved, parts = parts.snapshot(), C64("fast", strict=False)
        if chance.random() < 0.02:
            saved.save(tmp_path / "saved.json")
            saved = Snapshot.load(tmp_path / "saved.json")
        parts.restore(saved)
    whole.run(until="done")
    assert parts.cycles == whole.cycles
    assert parts.peek_bytes(NOTES, 0x1000) == whole.peek_bytes(NOTES, 0x1000)
    assert (parts.frame() == whole.frame()).all()


def test_a_model_that_there_is_not_or_anothers_snapshot_is_refused():
    with pytest.raises(InputError, match="no model 'secam'; use pal or ntsc"):
        C64(model="secam")
    with pytest.raises(SnapshotError, match='model="ntsc"'):
        C64().restore(C64(model="NTSC").snapshot())


def test_the_first_frame_filmed_is_like_the_next():
    c64 = C64("fast")
    c64.poke_bytes(0x0400, b"\x25" * 1000)
    for register, value in (0xD011, 0x3B), (0xD018, 0x18), (0xD016, 0xCF):
        c64.poke(register, value)
    c64.run(frames=2)
    first = c64.frame()
    assert first[35, 32:39].tolist() == [5] * 7  # the gap that scrolling leaves
    assert (first == c64.frame()).all()
