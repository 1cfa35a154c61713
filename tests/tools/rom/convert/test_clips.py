import io
import struct

import numpy as np
import pytest
import soundfile

from pillbox._sound.score import CLIP_RATE
from pillbox._sound.sequencer import HEADER
from pillbox_base.errors import PillboxError
from tests.sdk.sound.listening import notes
from tests.sdk.sound.mixing import LOUDEST, RATE, spectrum, takes
from tests.tools.rom.convert.helpers import converted
from tests.tools.rom.helpers import MAIN, contents, refusal


def sine(hertz, seconds, rate=44_100, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(samples, rate=44_100, kind="PCM_16", layout="WAV"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, kind, format=layout)
    return file.getvalue()


BEEP = wav(sine(440, 0.1))


@pytest.fixture
def clip(tmp_path):
    return lambda content: converted(tmp_path, "boom.wav", content)[""]


def samples_of(tune):
    count = struct.unpack_from(HEADER, tune)[4]
    return np.frombuffer(tune[-count:], np.uint8) - 128.0


def ways_to_save():
    for kind in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE"):
        yield wav(sine(440, 0.1), kind=kind)
        yield wav(sine(440, 0.1), kind=kind, layout="WAVEX")
    for rate in (8000, 11_025, 22_050, 32_000, 48_000, 96_000):
        yield wav(sine(440, 0.1, rate), rate)
    yield wav(np.stack([sine(440, 0.1, level=0.9), sine(440, 0.1, level=0.1)], axis=1))
    chunks = b"JUNK\3\0\0\0abc\0" + BEEP[12:] + b"id3 \4\0\0\0tags"
    yield b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WAVE" + chunks
    unknown = b"\xff" * 4  # the sizes in a file that was written to a pipe
    yield BEEP[:4] + unknown + BEEP[8:40] + unknown + BEEP[44:]


def test_every_way_of_saving_gives_the_same_sound(clip):
    expected = 128 * sine(440, 0.1, CLIP_RATE)
    for index, content in enumerate(ways_to_save()):
        tune = clip(content)
        assert np.abs(samples_of(tune) - expected)[5:-5].max() < 1.5, index
        assert notes(tune)[0][0] == 69


def test_what_is_too_high_for_a_clip_does_not_fold_back(clip):
    assert not samples_of(clip(wav(sine(5600, 0.2) + sine(9000, 0.2))))[200:-200].any()
    assert np.abs(samples_of(clip(wav(sine(4500, 0.2))))[200:-200]).max() == 64


def test_a_sound_past_full_scale_is_turned_down_and_not_clipped(clip):
    found = samples_of(clip(wav(sine(100, 0.1, CLIP_RATE, 2), CLIP_RATE, "FLOAT")))
    assert np.abs(found - 128 * sine(100, 0.1, CLIP_RATE, 1)).max() <= 1


def test_the_buzzer_has_the_strongest_pitch_and_rests_where_it_is_quiet(clip):
    chord = sine(880, 0.2) + sine(220, 0.2, level=0.2)
    samples = np.concatenate([chord, sine(880, 0.2, level=0.02), sine(1319, 0.2)])
    found = notes(clip(wav(samples)))
    assert [pitch for pitch, _ in found] == [81, 0, 88]
    assert [ms for _, ms in found] == pytest.approx([200] * 3, abs=34)
    assert notes(clip(wav(np.zeros(4410))))[0][0] == 0
    assert notes(clip(wav(sine(2093, 0.004))))[0][0] > 0


def test_the_jack_plays_the_samples_alike_on_both_cores(clip, run_code):
    tune = clip(wav(sine(440, 0.2, level=0.6) + sine(1500, 0.2, level=0.3)))
    scripts = [
        f"boom = sound.Tune({tune})\nsound.play_effect(boom)\nlisten(15)",
        "sound.play_music(boom)\nlisten(24)",
    ]
    once, looped = takes(run_code, "host", scripts)
    strengths = spectrum(once[: RATE // 5])
    assert strengths[[440, 1500]] == pytest.approx([0.6 * LOUDEST, 0.3 * LOUDEST], rel=0.07)
    assert strengths[1320] < 1  # which the buzzer's square wave would have
    assert not once[RATE // 5 + 64 :].any()
    assert spectrum(looped[RATE // 5 :])[440] == pytest.approx(strengths[440], rel=0.02)
    on_chip = takes(run_code, "chip", scripts)
    assert np.array_equal(np.concatenate(on_chip), np.concatenate([once, looped]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a WAV file"),
        (b"hello", "not a WAV file"),
        (BEEP[:30], "not a WAV file"),
        (BEEP[:44], "no sound"),
        (wav(np.zeros(10_001), 1000), "lasts 10.1 seconds, and a clip at most 10"),
        (wav(np.zeros(9), 10**9), "1,000,000,000 samples a second"),
        (wav(np.array([0, np.nan]), kind="FLOAT"), "not numbers"),
    ],
    ids=range(7),
)
def test_what_cannot_be_a_clip_is_named(clip, content, message):
    with pytest.raises(PillboxError, match=rf"boom\.wav: .*{message}"):
        clip(content)


def test_a_wav_file_is_a_tune_in_the_rom(make_project):
    main = "from pillbox import assets\nassets.tune('boom')"
    rom = contents(make_project({"main.py": main, "assets/Boom.WAV": BEEP}))
    assert [name for name in rom if "boom" in name] == ["assets/boom.tune"]


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "from pillbox import assets\nassets.open('fx/coin.wav')"},
        {"assets/fx/coin.tune": "c"},
        {"assets/fx/coin.wav": b"not sound"},
    ],
    ids=["opened", "beside a tune", "unreadable"],
)
def test_a_wav_file_that_is_meant_as_data_is_told_how(make_project, files):
    files = {"main.py": MAIN, "assets/fx/coin.wav": BEEP} | files
    assert 'set raw = true under [assets."fx/coin.wav"]' in refusal(make_project(files))
    files["rom.toml"] = 'title = "a"\n[assets."fx/coin.wav"]\nraw = true'
    assert contents(make_project(files))["raw-data/fx/coin.wav"] == files["assets/fx/coin.wav"]
