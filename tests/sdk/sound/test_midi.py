import mido
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.tunes import convert_tune
from tests.sdk.sound.listening import notes

BEAT = 100  # ticks; half a second at the default tempo


def note(pitch, start, end, channel=0):
    return [
        (start, mido.Message("note_on", note=pitch, channel=channel)),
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


def melody(file, **settings):
    return notes(convert_tune(file, settings))


def test_types_0_and_1_give_the_same_tune_through_a_tempo_change(write):
    tempo = [(150, mido.MetaMessage("set_tempo", tempo=250_000))]
    tune = note(60, 0, 100) + note(62, 100, 200) + note(64, 300, 400)
    expected = [(60, 500), (62, 375), (0, 250), (64, 250)]
    assert melody(write(tempo, tune)) == expected
    assert melody(write(tempo + tune, kind=0)) == expected


def test_chords_and_accompaniment_give_way_to_the_melody(write):
    tune = note(72, 0, 90) + note(71, 100, 200)
    chords = note(60, 0, 200, 1) + note(64, 0, 200, 1) + note(48, 50, 100, 1)
    assert melody(write(chords, tune)) == [(72, 450), (0, 50), (71, 500)]


def test_a_falling_line_played_legato_keeps_every_note(write):
    tune = note(72, 0, 110) + note(71, 100, 210) + note(69, 200, 300)
    assert melody(write(tune)) == [(72, 500), (71, 500), (69, 500)]


def test_drums_are_left_out_but_keep_the_loops_length(write):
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


@settings(suppress_health_check=list(HealthCheck), max_examples=200)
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
