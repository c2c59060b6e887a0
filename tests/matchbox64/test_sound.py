"""`run --record FILE.wav`, and what our own games sound like."""

import wave
from pathlib import Path

import numpy as np
import pytest

import roms
from asm import assemble
from emulator import C64, CYCLES_PER_SECOND
from emulator.c64 import copy_of
from emulator.tools import audio
from emulator.tools.audio import SAMPLE_RATE, Audio
from tests.support.vice import run_in_vice

TWO_NOTES = """* = $0801
        !byte $0b, $08, 10, 0, $9e, '2', '0', '6', '1', 0, 0, 0
!macro wait .frames {
        ldx #.frames
-       bit $d011 : bpl -
--      bit $d011 : bmi --
        dex : bne -
}
!macro note .frequency {
        lda #<.frequency : sta $d400 : lda #>.frequency : sta $d401
        lda #$21 : sta $d404 : +wait 15
        lda #$20 : sta $d404 : +wait 10
}
        sei
        lda #15 : sta $d418 : lda #$f0 : sta $d406
        +wait 40
        +note 7493
        +note 11226
        jmp *
"""
PITCHES = [440, 659.26]
VICE_RECORDS = "+warp -sound -sounddev wav -soundarg v.wav -soundrate 48000 -soundoutput 1"


@pytest.fixture
def extra():
    pytest.importorskip("pyresidfp")


def pitch(samples):
    """Of the strongest partial that can be heard."""
    size = 8 * SAMPLE_RATE
    spectrum = abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), size))
    return (8 * 40 + spectrum[8 * 40 :].argmax()) / 8


def notes_in(samples):
    """The second at which each of a sawtooth's notes starts, and its pitch. It has sharp edges."""
    steps = abs(np.diff(samples.astype(float)))
    edges = np.flatnonzero(steps > np.percentile(steps, 99.9) / 3)
    runs = np.split(edges, 1 + np.flatnonzero(np.diff(edges) > SAMPLE_RATE / 20))
    long = [run for run in runs if run[-1] - run[0] > SAMPLE_RATE / 5]
    return [(run[0] / SAMPLE_RATE, pitch(samples[run[0] : run[-1]])) for run in long]


@pytest.mark.slow
def test_notes_have_the_pitch_and_the_start_that_vice_records(cli, extra, tmp_path):
    program = assemble(TWO_NOTES)
    (tmp_path / "a.prg").write_bytes(program.to_prg())
    assert not cli("run", tmp_path / "a.prg", "--frames=100", "--record", tmp_path / "a.WAV").code
    with wave.open(str(tmp_path / "a.WAV")) as file:
        assert file.getnframes() / file.getframerate() == pytest.approx(1.995, abs=0.002)
        ours = notes_in(np.frombuffer(file.readframes(-1), "<i2"))
    options = [*VICE_RECORDS.split(), "-sidenginemodel", "256"]  # reSID's 6581
    run_in_vice(program.to_prg(), tmp_path, frames=100, options=options)
    theirs = notes_in(np.frombuffer((tmp_path / "v.wav").read_bytes()[44:], "<i2"))

    (starts, pitches), (vice_starts, vice_pitches) = np.transpose(ours), np.transpose(theirs)
    assert pitches == pytest.approx(vice_pitches, rel=0.001)
    assert pitches == pytest.approx(PITCHES, rel=0.001)
    # VICE boots first, so its first note stands for the beginning.
    assert np.diff(starts) == pytest.approx(np.diff(vice_starts), abs=0.003)
    assert starts == pytest.approx(np.array([40, 65]) * 19_656 / CYCLES_PER_SECOND, abs=0.004)


@pytest.mark.slow
def test_no_write_is_lost_to_a_flood_of_them(extra):
    c64 = C64()
    flood = "flood\n" + " inc $d410\n" * 80 + " jmp flood"
    set_up = "sei : lda #15 : sta $d418 : lda #$f0 : sta $d406 : lda #$21 : sta $d404"
    c64.load(assemble(f"* = $c000\n{set_up}\n{flood}"))
    c64.poke_bytes(0xD400, (7493).to_bytes(2, "little"))
    heard = Audio(c64)
    c64.do("wait 15")
    assert pitch(np.frombuffer(heard.take(), np.int16)) == pytest.approx(440, rel=0.002)


def heard_in(game, steps):
    """The samples, and each note's voice and waveform with its first tenth of a second."""
    c64 = C64()
    c64.load(roms.build(game))
    twin = copy_of(c64)
    heard, began = Audio(c64), c64.cycles
    for each in c64, twin:
        each.do(steps)
    samples, notes = np.frombuffer(heard.take(), np.int16), []
    for note in twin.sound.notes:
        start = (note.cycle - began) * SAMPLE_RATE // CYCLES_PER_SECOND
        notes.append(((note.voice, note.waveform), samples[start:][: SAMPLE_RATE // 10]))
    return samples, notes


def semitones(samples):
    """Above middle C."""
    return 12 * np.log2(pitch(samples) / 261.63)


@pytest.mark.slow
def test_rallys_bat_and_wall_are_in_tune_and_a_miss_is_noise(extra):
    _, notes = heard_in("rally", "wait 100; type 1; wait 10" + "; type {SPACE}; wait 140" * 2)
    last = dict(notes)
    bat, wall, miss = last[2, "pulse"], last[3, "triangle"], last[3, "noise"]
    assert [semitones(bat), semitones(wall)] == pytest.approx([0, 0], abs=0.1)
    powers = [abs(np.fft.rfft(each * np.hanning(len(each))))[4:] ** 2 for each in (wall, miss)]
    tone, noise = (power.max() / power.sum() for power in powers)
    assert noise < 0.15 < 0.4 < tone


@pytest.mark.slow
@pytest.mark.parametrize("game", ["rally", "noughts", "nim"])
def test_our_games_open_with_a_tune_that_is_in_tune(extra, game):
    samples, notes = heard_in(game, "wait 100")
    assert [semitones(note) for _, note in notes] == pytest.approx(
        [0, 7, 4, 9, 7, 14, 12], abs=0.05
    )
    assert 2_000 < abs(samples.astype(int)).max() < 30_000
    assert np.ptp(samples[-SAMPLE_RATE // 10 :]) < 100  # a 6581 is never quite silent


@pytest.mark.slow
def test_a_recording_ends_at_its_limit(cli, extra, tmp_path, monkeypatch):
    monkeypatch.setattr(audio, "MOST_MINUTES", 0.01)
    result = cli("run", "rally", "--frames=100", "--record", tmp_path / "a.wav")
    assert (result.code, "holds only the first" in result.err) == (0, True)
    assert (tmp_path / "a.wav").stat().st_size == pytest.approx(1.2 * SAMPLE_RATE, rel=0.02)


def test_without_the_extra_it_says_how_to_get_it(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(audio, "find_spec", lambda _: None)
    monkeypatch.chdir(tmp_path)
    Path("a.prg").write_bytes(b"\0\xc0\x60")
    result = cli("run", "a.prg", "--record", "a.wav")
    assert (result.code, "pip install pyresidfp" in result.err) == (2, True)
    assert not Path("a.wav").exists()
