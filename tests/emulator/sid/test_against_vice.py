"""What a program reads from the SID, to the cycle, against x64sc."""

import pytest

from tests.emulator.sid.scripts import (
    ATTACK_DECAY,
    CONTROL,
    ENV3,
    FREQ_HI,
    LEAK_IN_VICE,
    OSC3,
    PW_HI,
    SUSTAIN_RELEASE,
    VOICE_1,
    VOICE_2,
    in_vice,
    on_ours,
    random_envelopes,
    random_oscillators,
)

SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 40))]
FULL_NOISE = [(CONTROL, 0x88), 70_000, (CONTROL, 0x80)]


def noise_mixed_with(waveform):
    return [
        *[(FREQ_HI, 0x31), (PW_HI, 8), *FULL_NOISE, 1000],
        *[(CONTROL, waveform), OSC3, (CONTROL, 0x80), OSC3, 333, OSC3] * 30,
    ]


SCRIPTS = {
    "a whole envelope": [
        *[(ATTACK_DECAY, 0x23), (SUSTAIN_RELEASE, 0x42), (CONTROL, 1), *[211, ENV3] * 300],
        *[(CONTROL, 0), *[211, ENV3] * 200],
    ],
    "the delay bug": [(SUSTAIN_RELEASE, 15), 100, (CONTROL, 1), 32_500, *[ENV3] * 100],
    "the lines fade": [(CONTROL, 0x40), (CONTROL, 0), 181_900, *[OSC3] * 1400],
    "the bus fades": [
        (0, 0xA5),
        *[(0,), (0x1F,)] * 500,
        (4, 0x80),
        (0x15,),
        OSC3,
        (4,),
        ENV3,
        (4,),
    ],
    "noise after a long wait": [(FREQ_HI, 0xF1), *FULL_NOISE, *[400_001, OSC3] * 5],
    "a mixed sawtooth syncs twice as often": [
        *[(VOICE_2 + FREQ_HI, 0x47), (VOICE_2 + CONTROL, 0x60), (VOICE_1 + FREQ_HI, 3)],
        *[(FREQ_HI, 0x21), (CONTROL, 0x22), *[37, OSC3] * 200],
    ],
    "mixing erases noise": [
        step
        for waveform in (0x90, 0xA0, 0xB0, 0xD0, 0xE0, 0xF0)
        for step in noise_mixed_with(waveform)
    ],
}


@pytest.mark.parametrize("name", SCRIPTS)
@pytest.mark.slow
def test_a_script_reads_as_in_vice(name, tmp_path):
    expected = in_vice(SCRIPTS[name], tmp_path)
    assert len(set(expected)) > 2
    assert on_ours(SCRIPTS[name]) == expected


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [random_envelopes, random_oscillators])
@pytest.mark.slow
def test_random_writes_at_random_cycles_read_as_in_vice(make, seed, tmp_path):
    script = make(seed)
    expected = in_vice(script, tmp_path)
    assert len(set(expected)) > 20
    assert on_ours(script) == expected


def test_the_test_bit_fills_the_noise_register_as_in_vice_but_later(tmp_path):
    def script(first_leak):
        emptied = [(FREQ_HI, 255), (CONTROL, 0xF0), 5000]
        return [*emptied, (CONTROL, 0x88), first_leak - 100, *[13, OSC3] * 1000]

    expected = in_vice(script(LEAK_IN_VICE), tmp_path)
    assert (expected[0], expected[-1]) == (0, 255)
    assert on_ours(script(40_000)) == expected


def test_the_reference_cpu_reads_the_same(tmp_path):
    script = random_envelopes(50, steps=100) + random_oscillators(50, steps=100)
    assert on_ours(script, "py65") == in_vice(script, tmp_path)


@pytest.mark.parametrize(
    ("waveform", "share"), [(0x30, 0.97), (0x50, 0.94), (0x60, 0.97), (0x70, 0.99)]
)
@pytest.mark.slow
def test_mixed_waveforms_are_close_to_vice(waveform, share, tmp_path):
    script = [(FREQ_HI, 2), (CONTROL, 8), (CONTROL, waveform), *[OSC3] * 4096]
    ours, expected = on_ours(script), in_vice(script, tmp_path)
    same = sum(a == b for a, b in zip(ours, expected, strict=True))
    assert same >= share * len(ours)
    assert same > expected.count(0)
    assert max(ours) >> 7 == max(expected) >> 7  # by which programs tell a 6581 from an 8580
