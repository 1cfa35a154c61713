import mido
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pillbox._sound.instruments import DRUMS
from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert import midi
from tests.sdk.sound.listening import hear, notes, tracks
from tests.sdk.sound.mixing import RATE, spectrum, takes
from tests.tools.rom.convert.helpers import converted

BEAT = 100  # ticks; half a second at the default tempo


def note(pitch, start, end, channel=0, velocity=64):
    return [
        (start, mido.Message("note_on", note=pitch, channel=channel, velocity=velocity)),
        (end, mido.Message("note_on", note=pitch, channel=channel, velocity=0)),
    ]


@pytest.fixture
def write(tmp_path):
    def run(*tracks, kind=1, division=BEAT):
        file = mido.MidiFile(type=kind, ticks_per_beat=division)
        for events in tracks:
            track, now = file.add_track(), 0
            for tick, message in sorted(events, key=lambda event: event[0]):
                track.append(message.copy(time=tick - now))
                now = tick
        file.save(tmp_path / "song.mid")
        return tmp_path / "song.mid"

    return run


def tune_of(file, **settings):
    return converted(file.parent, file.name, file.read_bytes(), **settings)[""]


def melody(file, **settings):
    return notes(tune_of(file, **settings))


def parts(file, **settings):
    """Each track, as (pitch, milliseconds)."""
    every = tracks(tune_of(file, **settings))
    return [[(pitch % 128, ms) for pitch, _, ms in track] for track in every]


def program(number, channel, tick=0):
    return [(tick, mido.Message("program_change", program=number, channel=channel))]


def tempo(tick, microseconds):
    return [(tick, mido.MetaMessage("set_tempo", tempo=microseconds))]


KICK, SNARE, HAT = (DRUMS[name][0] for name in ("kick", "snare", "hat"))
LEAD = program(73, 0) + note(81, 0, 100) + note(79, 100, 200)
BASS = program(33, 1) + note(45, 0, 100, 1) + note(40, 100, 200, 1)
CHORD = note(57, 0, 200, 2) + note(61, 0, 200, 2) + note(64, 0, 200, 2)
BEATS = note(36, 0, 0, 9) + note(42, 1, 2, 9) + note(42, 50, 51, 9)
BEATS += note(36, 100, 101, 9) + note(38, 100, 101, 9)
BAND = [
    [(81, 500), (79, 500)],
    [(45, 500), (40, 500)],
    [(KICK, 250), (HAT, 250), (SNARE, 500)],
    [(64, 1000)],
]


def test_a_band_gives_melody_bass_drums_and_harmony(write):
    assert parts(write(CHORD, BEATS, BASS, LEAD)) == BAND
    assert parts(write(CHORD + BEATS + BASS + LEAD, kind=0)) == BAND
    assert parts(write(CHORD, BEATS, BASS, LEAD), parts=2) == BAND[:2]
    assert parts(write(LEAD, BEATS)) == [BAND[0], BAND[2]]


def test_a_note_is_played_by_one_track(write):
    in_unison = note(81, 0, 100, 3) + note(79, 100, 200, 3)
    assert parts(write(LEAD, in_unison)) == [BAND[0]]
    assert parts(write(BASS)) == [BAND[1]]


def test_the_bass_keeps_a_note_that_the_melody_only_starts(write):
    file = write(note(72, 20, 100), note(36, 0, 100, 1))
    assert parts(file) == [[(36, 100), (72, 400)], [(36, 500)]]


def test_the_other_parts_accompany_a_chosen_melody(write):
    found = parts(write(CHORD, BEATS, BASS, LEAD), track=1)
    assert found == [BAND[3], BAND[1], BAND[2], BAND[0]]


def test_transposing_spares_the_drums_and_drops_a_bass_that_it_takes_out_of_range(write):
    assert parts(write(LEAD, BASS, BEATS), transpose=-42) == [
        [(39, 500), (37, 500)],
        [(3, 500), (0, 500)],
        BAND[2],
    ]


def test_every_program_and_velocity_fits_a_tune_and_sustains_on_the_buzzer(write, run_code):
    events = []
    for n in range(128 * 8):
        start, velocity = 2 * n, 15 + n % 8 * 16
        events += program(n // 8, 0, start) + note(36 + n // 8 % 24, start, start + 1, 9, velocity)
        for pitch in (40, 65, 80):
            events += note(pitch, start, start + 1, 0, velocity)
    assert len(parts(write(events))) == 4

    long_notes = [e for n in range(16) for e in program(8 * n, 0, n) + note(69 + n % 2, n, n + 1)]
    tune = tune_of(write(tempo(0, 2_000_000) + long_notes, division=1))
    (heard,) = hear(run_code, "host", f"sound.play_music(sound.Tune({tune}))\nlisten(16 * 120)")
    assert heard == ([440] * 120 + [466] * 120) * 8


def test_the_jack_plays_each_part_and_follows_velocity(write, run_code):
    fading = program(80, 0) + note(69, 0, 100, 0, 120) + note(69, 100, 200, 0, 30)
    tunes = [tune_of(write(CHORD, BASS, LEAD)), tune_of(write(fading))]
    scripts = [f"sound.play_music(sound.Tune({tune}))\nlisten(60)" for tune in tunes]
    band, solo = takes(run_code, "host", scripts)
    first, second = spectrum(band[: RATE // 2]), spectrum(band[RATE // 2 :])
    assert min(first[[880, 110]]) > 10 * max(second[[880, 110]])
    assert min(second[[784, 82]]) > 10 * max(first[[784, 82]])
    assert second[330] > 10 * second[277]
    loud, soft = spectrum(solo[: RATE // 2])[440], spectrum(solo[RATE // 2 :])[440]
    assert loud / soft == pytest.approx(4, rel=0.05)


def test_parts_that_would_fill_the_heap_are_left_out_with_a_warning(write, caplog, monkeypatch):
    monkeypatch.setattr(midi, "MOST_ARRANGED_STEPS", 6)
    file = write(CHORD, BEATS, BASS, LEAD)
    assert parts(file, parts=2) == BAND[:2]
    assert not caplog.text
    assert parts(file) == BAND[:2]
    assert "song.mid: with its drums" in caplog.text and "parts = 2" in caplog.text
    monkeypatch.setattr(midi, "MOST_ARRANGED_STEPS", 1)
    assert parts(file) == BAND[:1]


def beats_at(run_code, tune, *frames):
    script = f"""
        sound.play_music(sound.Tune({tune}), loop=False)
        for frame in range({max(frames)} + 1):
            if frame in {frames}:
                print(sound.beat())
            sound._tick()
    """
    return hear(run_code, "host", script)


def test_the_beat_follows_the_tempo(write, run_code):
    tune = tune_of(write(tempo(0, 1_000_000) + tempo(150, 500_000), note(60, 0, 500)))
    assert beats_at(run_code, tune, 30, 60, 105, 150) == pytest.approx([0.5, 1, 2, 3.5])


def test_a_tempo_that_always_changes_stays_small_and_in_time(write, run_code):
    wavering = [e for n in range(3000) for e in tempo(n, 5_000 + n % 3 * 5_000)]
    tune = tune_of(write(wavering, note(60, 0, 3030), division=3))
    assert len(tune) < 16 * midi.MOST_TEMPOS + 100
    assert beats_at(run_code, tune, 300, 594) == pytest.approx([500, 990], abs=0.01)


def test_types_0_and_1_give_the_same_tune_through_a_tempo_change(write):
    faster = tempo(150, 250_000)
    tune = note(60, 0, 100) + note(62, 100, 200) + note(64, 300, 400)
    expected = [(60, 500), (62, 375), (0, 250), (64, 250)]
    assert melody(write(faster, tune)) == expected
    assert melody(write(faster + tune, kind=0)) == expected


def test_chords_and_accompaniment_give_way_to_the_melody(write):
    tune = note(72, 0, 90) + note(71, 100, 200)
    chords = note(60, 0, 200, 1) + note(64, 0, 200, 1) + note(48, 50, 100, 1)
    assert melody(write(chords, tune)) == [(72, 450), (0, 50), (71, 500)]


def test_a_falling_line_played_legato_keeps_every_note(write):
    tune = note(72, 0, 110) + note(71, 100, 210) + note(69, 200, 300)
    assert melody(write(tune)) == [(72, 500), (71, 500), (69, 500)]


def test_drums_are_no_melody_but_keep_the_loops_length(write):
    assert melody(write(note(60, 0, 100), note(81, 0, 200, 9))) == [(60, 500), (0, 500)]


def test_a_track_or_channel_can_be_chosen(write):
    file = write(note(72, 0, 100), note(48, 0, 100, 4))
    assert melody(file, track=2) == melody(file, channel=5) == [(48, 500)]
    with pytest.raises(PillboxError, match="track 2, channel 5"):
        melody(file, channel=3)
    with pytest.raises(PillboxError, match="no track 3"):
        melody(file, track=3)


def test_a_note_that_is_never_released_lasts_to_the_end(write):
    events = [note(60, 0, 0)[0], (200, mido.MetaMessage("marker"))]
    assert melody(write(events)) == [(60, 1000)]


def test_time_in_film_frames(write):
    assert melody(write(note(60, 0, 500), division=-25 * 256 + 40)) == [(60, 500)]


def test_a_long_tune_keeps_its_length(write):
    events = [event for n in range(900) for event in note(60 + n % 2, n, n + 1)]
    total = sum(ms for _, ms in melody(write(events, division=7)))
    assert total == pytest.approx(900 * 500 / 7, abs=0.2)


@pytest.mark.parametrize(
    ("kind", "data"),
    [(0x4B, [0]), (0x08, b"Piano"), (0x59, [0, 255]), (0x54, [128, 0, 3, 0, 0]), (0x58, [4, 2])],
)
def test_unknown_and_odd_meta_events_change_nothing(write, kind, data):
    plain = melody(write(note(60, 0, 100) + note(62, 100, 200)))
    odd = [(50, mido.UnknownMetaMessage(kind, data))]
    assert melody(write(odd + note(60, 0, 100) + note(62, 100, 200))) == plain


def test_a_keyboards_own_chunks_are_skipped(write):
    file = write(note(60, 0, 100))
    plain, data = melody(file), file.read_bytes()
    file.write_bytes(data[:14] + b"XFIH\0\0\0\2ab" + data[14:])
    assert melody(file) == plain


def test_what_cannot_be_played_is_refused_by_name(write):
    with pytest.raises(PillboxError, match=r"song\.mid.*type 2"):
        melody(write(note(60, 0, 1), kind=2))
    with pytest.raises(PillboxError, match=r"song\.mid.*drums"):
        melody(write(note(40, 0, 1, 9)))
    with pytest.raises(PillboxError, match=r"song\.mid.*at most 40000"):
        melody(write(note(60, 0, 2**27), division=1))


@settings(max_examples=100)
@given(at=st.integers(0, 60), byte=st.integers(0, 255), cut=st.booleans())
def test_a_damaged_file_gives_a_tune_or_a_message(write, at, byte, cut):
    meta = [(0, mido.MetaMessage(kind)) for kind in ("set_tempo", "key_signature", "smpte_offset")]
    file = write(meta + note(60, 0, 100) + note(62, 100, 200))
    data = file.read_bytes()
    file.write_bytes(data[:at] + bytes([byte]) + (b"" if cut else data[at + 1 :]))
    try:
        assert melody(file)
    except PillboxError as error:
        assert "song.mid" in str(error)
