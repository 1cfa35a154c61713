"""Whatever is done to a tune, the SDK reads back just that, and the rest stays as typed."""

import random
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pillbox._sound import notation
from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.composer import Composer
from pillbox_tools.edit.documents.notes import SLACK, WHOLE
from pillbox_tools.edit.documents.tune_text import TuneText

NOTES = ["c", "E4", "f#/8", "Bb6/4.", "r", "r/2", "g:70", "~c>g3", "a5>c/12", "d -/16", "a/7"]
NOTES += ["kick", "Tom/8", "e | -"]
MARKS = ["t97", "|", "\n", "# a [comment\n", "@flute", "@saw attack=50", "volume=40", "vibrato=9"]
phrases = st.recursive(
    st.lists(st.sampled_from(NOTES + MARKS), max_size=4).map(" ".join),
    lambda inner: st.tuples(inner, inner, st.sampled_from(["]", " ]3", "]1", "] -"]), inner).map(
        lambda parts: "{} [c {}{} {}".format(*parts)
    ),
    max_leaves=4,
)


def played(text):
    """By the SDK: each track's notes as their start, their end and their sound; and the loop."""
    score, tempo = notation.parse(text), TuneText(text).tempo
    tracks = []
    for notes in score.tracks:
        time, track = 0, []
        for length, first, last, noise, instrument, drum in notes:
            sound = (
                (drum, editing.volume_of(instrument)) if drum else (first, last, noise, instrument)
            )
            track += [(time, time + length * tempo, sound)] if first else []
            time += length * tempo
        tracks.append(track)
    return tracks, score.loop * tempo


def assert_plays(text, tune):
    tracks, loop = played(text)
    slack = 8 * SLACK  # each length that is no note value is rounded to milliseconds
    wanted_loop = tune.loop if tune.loop and tune.loop < tune.end - SLACK else 0
    assert loop == pytest.approx(wanted_loop, abs=slack)
    for found, notes in zip(tracks, tune.tracks, strict=True):
        wanted = []
        for at, note in editing.timed(notes):
            sound = (note.drum, editing.volume_of(note.instrument)) if note.drum else note[1:5]
            wanted += [(at, at + note.length, sound)] if note.key else []
        for one, other in zip(joined(found, loop), joined(wanted, wanted_loop), strict=True):
            assert one[2] == other[2] and one[:2] == pytest.approx(other[:2], abs=slack)


def joined(notes, loop):
    """A note across the loop point sounds the same as two, since it is struck again there."""
    result = []
    for start, end, sound in notes:
        if (
            result
            and abs(start - loop) < 8 * SLACK > start - result[-1][1]
            and result[-1][2] == sound
        ):
            start = result.pop()[0]
        result.append((start, end, sound))
    return result


def edit_at_random(composer, chance):
    composer.track = chance.randrange(len(composer.tune.tracks))
    composer.division = chance.choice([4, 8, 12, 16])
    times = range(0, composer.tune.end + composer.step, composer.step)
    composer.select(*[chance.choice(times) for _ in range(2)])
    if chance.random() < 0.3:
        composer.move_to(composer.cursor)
    chance.choice(
        [
            lambda: composer.type(chance.choice([0, 12, 61, 119, "snare"])),
            lambda: composer.delete(chance.choice([-1, 1])),
            lambda: composer.transpose(chance.choice([-13, 1])),
            lambda: composer.set_instrument(chance.choice(["square", "flute", "bass"])),
            lambda: composer.set_volume(chance.choice([40, 100])),
            lambda: composer.set_loop(composer.cursor),
            lambda: composer.set_end(composer.cursor + composer.step),
            lambda: len(composer.tune.tracks) < 4 and composer.add_track(),
            composer.duplicate,
            composer.hold,
        ]
    )()


@settings(max_examples=60)
@given(
    st.lists(phrases, min_size=3, max_size=3),
    st.sampled_from(["", "loop", "g loop -"]),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(0, 2**32).map(random.Random),
)
def test_any_edit_of_any_tune(parts, loop, end, chance):
    text = "# title\n{} {} {} e # last\ntrack {} d # end\n".format(parts[0], loop, *parts[1:])
    text = text.replace("\n", end)
    words = TuneText(text)
    assume(words.tune.end < 10 * WHOLE)
    assert_plays(text, words.tune)
    assert words.with_tune(words.tune) == text
    for _ in range(3):
        composer = Composer(words.tune)
        edit_at_random(composer, chance)
        after = words.with_tune(composer.tune)
        assert_plays(after, composer.tune)
        assert re.findall(r"(?<!\S)# [^\r\n]*", after) == re.findall(r"(?<!\S)# [^\r\n]*", text)
        assert set(re.findall(r"\r?\n", after)) == {end}
        words = TuneText(after)


def edited(text, eighths, command, *arguments, track=0):
    """`eighths` is where the cursor is, or both ends of the selection."""
    words = TuneText(text)
    composer = Composer(words.tune)
    composer.track = track
    composer.select(eighths[0] * WHOLE // 8, eighths[-1] * WHOLE // 8)
    getattr(composer, command)(*arguments)
    return words.with_tune(composer.tune)


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("t120 c/8 d e | f  # tune\n", ([1], "type", 86), "t120 c/8 d6 e5 | f  # tune\n"),
        ("c/4 d\n", ([1], "type", 79), "c/8 g d/4\n"),
        ("[c/8 d]2 [e f]2\n", ([7], "type", 81), "[c/8 d]2 e f e a\n"),
        ("[kick/2 hat]8", ([60], "type", "tom"), "[kick/2 hat]7 | kick/2 tom/8 hat/4."),
        ("[bb/8 c # up\n]4", ([0, 8], "transpose", 2), "[c6/8 d5 # up\n]4"),
        ("c/1 | d", ([16], "type", 72), "c/1 | d | c/8 r/2. r/8"),
        ("c/2 d | e f", ([8], "hold"), "c/2 d | -/8 e/4. f/2"),
        ("@flute [bb c]2", ([0], "set_instrument", "bell"), "@bell [bb c]2"),
        ("@saw attack=5 c d", ([0], "set_volume", 60), "@saw attack=5 volume=60 c d"),
        (
            "@saw attack=5 c d e",
            ([2, 4], "set_instrument", "bell"),
            "@saw attack=5 c @bell d @saw attack=5 e",
        ),
        ("@saw c @bell d @saw e", ([0], "set_instrument", "saw"), "@saw c d e"),
        ("c/1 | [d]3", ([16], "set_loop", 2 * WHOLE), "c/1 | d | loop [d]2"),
        ("c loop d e", ([0], "set_loop", WHOLE // 2), "c d loop e"),
        ("c/1 | d | e # end", ([0], "set_end", WHOLE), "c/1 # end"),
        ("t90 c/1\n", ([0], "add_track"), "t90 c/1\n\ntrack r/1\n"),
    ],
)
def test_a_change_changes_few_words(text, edit, expected):
    assert edited(text, *edit) == expected


def test_the_tempo_and_the_loop_outlive_the_first_track():
    words = TuneText("# A song\nt90 c loop d  # high\ntrack @bass e2 f # low\ntrack g\n")
    assert words.without_track(0).split() == (
        ["#", "A", "song", "#", "high", "@bass", "t90", "e2", "loop", "f", "#", "low", "track", "g"]
    )
    assert words.without_track(1) == "# A song\nt90 c loop d  # high\n # low\ntrack g\n"


def test_a_new_tempo_is_given_to_every_track_that_had_the_first():
    text = TuneText("c t90 d t120 e track t120 f").with_tempo(100)
    assert text == "t100 c t90 d t100 e track t100 f"
