"""What can be held of the games' and examples' arrangements, with nobody listening."""

from bisect import bisect
from itertools import accumulate

import numpy as np
import pytest

from pillbox._sound import notation
from pillbox._sound.score import duration
from pillbox._sound.sequencer import FRAME, MILLISECOND, SUSTAIN
from tests.sdk.sound.mixing import LOUDEST, takes
from tests.support.catalog import EXAMPLES, GAMES

MELODY, BASS, DRUMS = range(3)
CONSONANCES = {0, 3, 4, 5, 7, 8, 9}  # in semitones
STRONG_BEATS = {"dodge": 1.5, "adventure": 3}  # quarter notes apart, in a jig and a waltz
ENDING_FRAMES = 160
SAMPLES_A_FRAME = 367.5

every_game = pytest.mark.parametrize("game", GAMES + EXAMPLES, ids=lambda game: game.name)


def theme(game):
    [file] = game.folder.rglob("theme.tune")
    return file.read_text(encoding="utf-8")


def pitch_at(notes, time):
    ends = list(accumulate(note[0] for note in notes))
    return notes[bisect(ends, time)][1]


@every_game
def test_a_tunes_tracks_are_of_one_length_and_the_buzzer_has_all_of_the_first(game):
    for file in game.folder.rglob("*.tune"):
        tracks = notation.parse(file.read_text(encoding="utf-8")).tracks
        lengths = [duration(notes) for notes in tracks]
        assert max(lengths) - min(lengths) < MILLISECOND, file.name
        assert all(instrument[SUSTAIN] for *_, instrument, _ in tracks[MELODY]), file.name


@every_game
def test_a_theme_has_drums_and_a_bass_that_agrees_with_its_melody_on_strong_beats(game):
    score = notation.parse(theme(game))
    assert any(drum for *_, drum in score.tracks[DRUMS])
    [(_, beat)] = score.tempos
    step = int(beat * STRONG_BEATS.get(game.name, 2))
    for time in range(MILLISECOND, duration(score.tracks[MELODY]), step):
        melody, bass = (pitch_at(score.tracks[track], time) for track in (MELODY, BASS))
        if melody and bass:
            assert bass < melody and (melody - bass) % 12 in CONSONANCES, f"beat {time // beat}"


@every_game
def test_a_theme_is_quieter_than_an_effect_and_loops_without_a_click(game, run_code):
    text = theme(game)
    skipped = duration(notation.parse(text).tracks[MELODY]) / FRAME - ENDING_FRAMES
    script = f"""
        sound.play_music(sound.tune({text!r}))
        for _ in range({int(skipped)}):
            sound._mix(0)
        listen({ENDING_FRAMES + 2})
    """
    [samples] = takes(run_code, "host", [script])
    level = max(part.std() for part in np.array_split(samples, 10))
    assert LOUDEST / 4 < level < LOUDEST * 3 / 4  # a plain effect's is LOUDEST
    seam = round((ENDING_FRAMES + skipped % 1) * SAMPLES_A_FRAME)
    assert np.abs(np.diff(samples[seam - 8 : seam + 4])).max() < LOUDEST / 15
