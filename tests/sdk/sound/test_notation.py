import pytest
from hypothesis import given
from hypothesis import strategies as st

from pillbox._sound import notation
from pillbox._sound.sequencer import ATTACK, NOISE, SAW, VOLUME, WAVE
from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.tunes import convert_tune
from tests.sdk.sound.listening import notes, steps, tracks


def parse(text):
    return notation.parse(text).stored()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c", [(72, 500)]),
        ("a4 b bb b#", [(69, 500), (71, 500), (70, 500), (72, 500)]),
        ("c/8 d e/4. f", [(72, 250), (74, 250), (76, 750), (77, 750)]),
        ("t60 c t240 c", [(72, 1000), (72, 250)]),
        ("c:30 r", [(72, 30), (0, 30)]),
        ("c - -/8 d", [(72, 1250), (74, 250)]),
        ("[c [d]3]", [(72, 500), *[(74, 500)] * 3] * 2),
        ("C#|D # e f\n\n#g", [(73, 500), (74, 500)]),
    ],
)
def test_notes(text, expected):
    assert notes(parse(text)) == expected


def test_slides_and_noise():
    assert steps(parse("c6>c4:90 ~d")) == [(84, 60, 90), (128 + 62, 128 + 62, 90)]


def test_each_track_starts_afresh_at_the_first_notes_tempo_and_rests_until_the_longest_ends():
    assert tracks(parse("track t60 c3/8 t120 d TRACK e track kick/2")) == [
        [(48, 48, 500), (50, 50, 250), (0, 0, 1250)],
        [(76, 76, 1000), (0, 0, 1000)],
        [(33, 33, 2000)],
    ]


def test_a_note_that_is_held_across_the_loop_point_is_struck_again_there():
    assert tracks(parse("c loop d track e/2"))[1] == [(76, 76, 500)] * 2


def test_tracks_whose_lengths_round_apart_get_no_slivers_of_notes():
    melody, bass = tracks(parse("t137 [c/16]16 loop [d]16 track c3/1 d"))
    assert (len(melody), len(bass)) == (32, 2)
    assert sum(step[2] for step in melody) == pytest.approx(sum(step[2] for step in bass), abs=1e-6)


def test_the_volume_holds_through_instruments_and_drums_and_other_settings_do_not():
    played = notation.parse("volume=40 attack=9 @saw c hat d").tracks[0]
    assert [(note[4][VOLUME], note[4][ATTACK], note[4][WAVE]) for note in played] == [
        (40, 0, wave) for wave in (SAW, NOISE, SAW)
    ]


def test_rounding_does_not_add_up():
    total = sum(ms for _, ms in notes(parse("t137 " + "c/12 " * 3000)))
    assert total == pytest.approx(1000 * 60_000 / 137, abs=4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("c\nd h4", "line 2: 'h4': expected a note"),
        ("c16", "line 1: 'c16': expected a note"),
        ("t0", "the tempo must be from 1 to 999"),
        ("c/0", "length must be from 1 to 64"),
        ("t1 c/1", "at most 21 seconds"),
        ("c ]", "no [ before it"),
        ("c\n[d\ne", "line 2: '[' is never closed"),
        ("c [- d]", "no note before it"),
        ("~r", "only a note"),
        ("[[[[c]99]99]99]99", "at most 40000 notes"),
        ("# nothing", "no notes"),
        ("track\ntrack", "no notes"),
        ("c track c track c track c\ntrack c", "line 2: 'track': a tune has at most 4 tracks"),
        ("[c\ntrack d]", "the [ on line 1 is not closed"),
        ("@tuba c", "the instruments are @bass, @bell"),
        ("loud=3 c", "the settings are attack, decay"),
        ("volume=101 c", "the volume must be from 0 to 100"),
        ("kick>c", "only a note"),
        ("c track loop d", "in the first track"),
        ("c\nloop\ntrack c c", "line 2: 'loop' has no notes after it"),
        (" ".join(f"attack={n} c" for n in range(257)), "at most 256 instruments"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(ValueError) as caught:
        parse(text)
    assert message in str(caught.value)


@given(st.text("cbr-~>#/.:t[]|0149 \n", max_size=12))
def test_any_text_gives_a_tune_or_a_place(text):
    try:
        assert steps(parse(text))
    except ValueError as error:
        assert str(error).startswith("line ")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "Thème 1.TUNE"
    file.write_bytes("\ufeff# thème\r\nT90\tC D\r\n".encode())
    assert convert_tune(file, {}) == parse("t90 c d")


def test_a_files_mistake_names_the_file_and_line(tmp_path):
    file = tmp_path / "theme.tune"
    file.write_text("c\n\nx")
    with pytest.raises(PillboxError, match=r"theme\.tune, line 3: 'x'"):
        convert_tune(file, {})


def test_transpose_keeps_rests_and_noise(tmp_path):
    file = tmp_path / "theme.tune"
    file.write_text("c4 r ~d4>e4 track kick")
    assert convert_tune(file, {"transpose": 12}) == parse("c5 r ~d5>e5 track kick")
    for wrong in (90, "up", 1.5):
        with pytest.raises(PillboxError, match=r"theme\.tune: transpose"):
            convert_tune(file, {"transpose": wrong})
