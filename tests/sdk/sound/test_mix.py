"""Nobody can listen here, so the jack's samples are analysed."""

import random

import numpy as np
import pytest

from pillbox._sound.instruments import DRUMS, INSTRUMENTS, SETTINGS
from pillbox._sound.score import SECOND, Score
from pillbox._sound.sequencer import CLIP
from tests.sdk.sound.mixing import LOUDEST, RATE, music, spectrum, takes

QUARTET = "a5/1 track @triangle c3/1 track @triangle e4/1 track @triangle g4/1"
A5, C3, E4, G4 = 880, 131, 330, 392


def effect(text):
    return f"sound.play_effect(sound.tune({text!r}))\n"


@pytest.fixture
def hear(run_code):
    return lambda *scripts: takes(run_code, "host", scripts)


def heard_of(samples, *pitches):
    """Which of these sound, once the first frame's fades are over."""
    strengths = spectrum(samples[400:])
    return [hz for hz in pitches if strengths[hz] > LOUDEST / 2]


def cents_off(samples, hz):
    strengths = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 64 * RATE))
    return 1200 * np.log2((strengths[1:].argmax() + 1) / 64 / hz)


def steepest(samples):
    return np.abs(np.diff(samples, prepend=0, append=0)).max()


@pytest.mark.parametrize("wave", ["square", "pulse", "triangle", "saw"])
def test_each_wave_is_in_tune_from_the_lowest_octave_to_the_highest(hear, wave):
    notes = {"e1": 41.203, "a#2": 116.541, "a4": 440, "c#7": 2217.461, "b8": 7902.133}
    heard = hear(*(music(f"@{wave} {note}/1", 30) for note in notes))
    for samples, hz in zip(heard, notes.values(), strict=True):
        assert abs(cents_off(samples - samples.mean(), hz)) < 2


def test_each_wave_has_its_own_harmonics(hear):
    expected = {
        "@square": [0, 1 / 3, 0],
        "@square width=25": [0.707, 1 / 3, 0],
        "@triangle": [0, 1 / 9, 0],
        "@saw": [1 / 2, 1 / 3, 1 / 4],
    }
    heard = hear(*(music(f"{wave} a3/1") for wave in expected))
    for samples, harmonics in zip(heard, expected.values(), strict=True):
        strengths = spectrum(samples)
        assert strengths[[440, 660, 880]] / strengths[220] == pytest.approx(harmonics, abs=0.03)


def test_a_high_note_has_few_stray_pitches_and_one_too_high_is_silent(hear):
    high, too_high = hear(music("a6/1"), "sound.tone(15000, 500); listen(9)")
    strengths = spectrum(high)
    assert strengths[20:1700].max() < strengths[1760] / 40
    assert not too_high.any()


def test_the_notes_of_every_track_start_on_their_own_samples(hear):
    offsets = (0, 23, 61, 109)
    text = " track ".join(f"r:{offset + 1} [c6:9 r:128]20" for offset in offsets)
    (samples,) = hear(music(text, 170))
    sounding = np.flatnonzero(samples)
    starts = sounding[np.diff(sounding, prepend=-99) > 40]
    wanted = sorted((1 + at + 137 * n) * RATE / 1000 for at in offsets for n in range(20))
    # A square's first sample or two lie on its edge, where it is zero.
    assert starts[:80] == pytest.approx(wanted, abs=2)


def test_four_voices_at_their_loudest_fill_the_range_and_never_leave_it(hear):
    unison = " track ".join(["release=0 c4:31 c c:7 c:2 c:45"] * 4)
    clashes = "".join(effect(f"release=0 c4:{20 + n}") + "listen(1)\n" for n in range(30))
    for samples in hear(music(unison, 60), music(unison, 1) + clashes):
        assert 0.98 * 4 * LOUDEST < np.abs(samples).max() <= 4 * LOUDEST


def test_nothing_clicks_at_a_notes_end_a_loops_seam_a_pause_or_a_stop(hear):
    """A click is a step that is steeper than the wave's own, which a fade adds a little to."""
    tune = "@triangle release=0 c3:53 e:41 r:9 loop g:77 g:30 c>g:60"
    changes = (
        *("sound.pause()", "sound.resume()", "sound._suspend(True)", "sound._suspend(False)"),
        *("sound.music_muted = True", "sound.music_muted = False", music(tune, 2), "sound.stop()"),
    )
    (samples,) = hear(music(tune, 50) + "".join(f"{each}\nlisten(3)\n" for each in changes))
    own = 4 * LOUDEST * 196 / RATE
    assert own < steepest(samples) < own + LOUDEST / 16
    assert not samples[-700:].any()


def test_a_loop_goes_back_to_its_loop_point_in_every_track(hear):
    (samples,) = hear(music("a5:400 loop c6:400 track @triangle c3:200 r e4 g4", 120))
    fifths = np.split(samples, 10)
    turn = [[1047, E4], [1047, G4]]
    assert [heard_of(each, A5, 1047, C3, E4, G4) for each in fifths] == [[A5, C3], [A5], *turn * 4]


def test_an_envelope_rises_falls_holds_and_ends(hear):
    (samples,) = hear(music("volume=50 attack=200 decay=200 sustain=40 release=200 a4:1000 r", 66))
    swings = [np.abs(samples[RATE * ms // 1000 :][:60]).max() for ms in range(100, 1100, 100)]
    shares = np.array(swings) / (LOUDEST / 2)
    assert shares == pytest.approx([0.5, 1, 0.55, 0.4, 0.4, 0.4, 0.4, 0.4, 0.2, 0], abs=0.04)


def pitches(samples):
    """The frequency of each cycle."""
    rising = np.flatnonzero((samples[:-1] < 0) & (samples[1:] >= 0))
    crossings = rising + samples[rising] / (samples[rising] - samples[rising + 1])
    return RATE / np.diff(crossings)


def test_slides_vibrato_and_punch_bend_the_pitch(hear):
    notes = "a4>a2", "vibrato=100 a2", "punch=100 a4"
    heard = hear(*(music(f"@triangle {note}:1000", 59) for note in notes))
    slide, vibrato, punch = map(pitches, heard)
    assert slide[[0, -1]] == pytest.approx([440, 116], rel=0.03)
    assert [vibrato.min(), vibrato.max()] == pytest.approx([110 / 1.055, 110 * 1.055], rel=0.015)
    assert punch[1] > 700
    assert punch[40:] == pytest.approx(440, rel=0.03)


def test_noise_is_wide_and_has_no_pitch_and_its_rests_are_silent(hear):
    high, low, rest = hear(music("~c8/1", 60), music("~c3/1", 60), music("@noise r/1 c"))
    bands = [np.sqrt((band**2).mean()) for band in np.split(spectrum(high)[:11000], 10)]
    assert max(bands) < 1.3 * min(bands)
    assert spectrum(high).max() < 4 * max(bands)
    assert spectrum(low)[:500].mean() > 8 * spectrum(low)[4000:].mean()
    assert not rest.any()


def test_every_instrument_and_drum_sounds_and_each_is_its_own(hear):
    texts = [*(f"@{name} c4/4" for name in INSTRUMENTS), *DRUMS]
    heard = hear(*(music(text, 12) for text in texts))
    assert all(np.abs(samples).max() > LOUDEST / 2 for samples in heard)
    assert len({samples.tobytes() for samples in heard}) == len(texts)


def test_an_effect_takes_a_free_voice_before_one_of_the_musics(hear):
    trio = QUARTET.rpartition(" track")[0]
    with_three, with_four = hear(*(music(each, then=effect("c6/1")) for each in (trio, QUARTET)))
    assert heard_of(with_three, A5, C3, E4, G4, 1047) == [A5, C3, E4, 1047]
    assert heard_of(with_four, A5, C3, E4, G4, 1047) == [A5, C3, E4, 1047]


def test_the_music_gets_its_voice_back_and_muted_effects_take_none(hear):
    back, muted = hear(
        music(QUARTET, 26, effect("c6:100")),
        music(QUARTET, 20, effect("c6/1") + "sound.effects_muted = True"),
    )
    assert heard_of(back[2300:], A5, C3, E4, G4, 1047) == [A5, C3, E4, G4]
    assert heard_of(muted, A5, C3, E4, G4, 1047) == [A5, C3, E4, G4]


def test_a_click_cuts_off_no_fanfare_and_nothing_cuts_off_the_melody(hear):
    fanfare = effect("c6/2 track e6/2 track g6/2")
    all_of = A5, C3, 1047, 1319, 1568, 600
    clicked, outlasted = hear(
        music(QUARTET, 12, fanfare + "sound.tone(600, 250)"),
        music(QUARTET, 12, fanfare + "sound.tone(600, 2000)"),
    )
    assert heard_of(clicked, *all_of) == [A5, 1047, 1319, 1568]
    assert len(heard_of(outlasted, *all_of)) == 4
    assert heard_of(outlasted, A5, 600) == [A5, 600]


def test_music_that_starts_over_four_effects_has_its_melody(hear):
    (samples,) = hear(effect("c6/1 track e6/1 track g6/1 track d5/1") + music(QUARTET))
    assert heard_of(samples, A5, C3) == [A5]
    assert len(heard_of(samples, 1047, 1319, 1568, 587)) == 3


def test_an_effect_restarts_and_a_tone_runs_on_from_the_last(hear):
    twice, hum = hear(
        "coin = sound.tune('c6/1')\nfor _ in range(9): sound.play_effect(coin); listen(2)",
        "for _ in range(30): sound.tone(441, 17); listen(1)",
    )
    assert np.abs(twice).max() <= LOUDEST
    assert (hum[400:-50] == hum[450:]).mean() > 0.9  # 441 Hz repeats every 50 samples
    assert spectrum(hum)[441] == pytest.approx(LOUDEST * 4 / np.pi, rel=0.02)


def test_the_systems_beep_sounds_while_the_games_sound_stands_still(hear):
    held = (
        "listen(6)\nsound._suspend(True)\nsound._beep(1320, 12)\nlisten(12)\nsound._suspend(False)"
    )
    (samples,) = hear(music("a5:200 c6:900", 18, held))
    parts = np.split(samples, [2205, 6615, 8820])
    assert [heard_of(each, A5, 1320, 1047) for each in parts] == [[A5], [1320], [A5], [1047]]


def clip_script():
    score = Score()
    wave = 128 + 127 * np.sin(2 * np.pi * 500 * np.arange(5512) / (RATE / 2))
    score.clip = wave.round().astype(np.uint8).tobytes()
    plain = INSTRUMENTS["square"]
    score.tracks = [[(SECOND // 2, 81, 81, False, (wave, *plain[1:]), "")] for wave in (0, CLIP)]
    return f"sound.play_effect(sound.Tune({score.stored()!r}))\nlisten(33)\n"


def test_a_clip_plays_its_own_samples_in_place_of_the_buzzers_line(hear):
    (samples,) = hear(clip_script())
    wanted = LOUDEST * np.sin(2 * np.pi * 500 * np.arange(len(samples)) / RATE)
    assert samples[70:10600] == pytest.approx(wanted[70:10600], abs=10)
    assert not samples[11100:].any()


def made_up_tune(chance):
    def word():
        setting, (_, least, most) = chance.choice(list(SETTINGS.items()))
        pitch = chance.choice("cdefgab") + chance.choice("0148")
        length = chance.choice([":1", ":3", ":20", ":90", "/64", "/8"])
        return chance.choice(
            [
                f"@{chance.choice(list(INSTRUMENTS))}",
                f"{setting}={chance.choice([least, most, least + 1])}",
                *(chance.choice(list(DRUMS)) + length, "r" + length, f"~{pitch}>b8{length}"),
                *(pitch + length, f"{pitch}>c0{length}"),
            ]
        )

    return " track ".join(" ".join(word() for _ in range(20)) + " c" for _ in range(4))


def test_the_chip_makes_the_same_samples_as_the_host_core(run_code, board):
    chance = random.Random(board)
    tones = "sound.tone(20000, 9, 1)\nlisten(1)\nsound.tone(1, 10**9, 20000, True)\n"
    scripts = [music(made_up_tune(chance), 12) + tones + "listen(12)" for _ in range(4)]
    scripts.append(clip_script())
    on_host = takes(run_code, "host", scripts)
    on_chip = takes(lambda program, core: run_code(program, core, board=board), "chip", scripts)
    for host, chip in zip(on_host, on_chip, strict=True):
        assert 0 < np.abs(host).max() <= 4 * LOUDEST
        assert (host == chip).all()
