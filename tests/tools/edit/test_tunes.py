"""The tune editor, worked by mouse and keys, and what it plays."""

import mido
import numpy as np
import pygame
import pytest
import soundfile

from pillbox_emulator.window.sound_queue import SoundQueue
from pillbox_tools.edit.documents.effect_recipes import PRESETS
from pillbox_tools.edit.documents.notes import WHOLE
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.playback import Playback
from pillbox_tools.rom.convert.source import Source
from tests.sdk.sound.mixing import RATE, spectrum, takes
from tests.tools.edit.games import game

BAND = "t150 @flute a5/1 loop e6 track @triangle a3/1 a track [kick/4 hat]4"


@pytest.fixture
def composing(editor, make_project):
    def start(text, **others):
        user = editor(make_project(game("", a_tune=text, **others)))
        user.text = lambda: user.view.document.source.content().decode()
        return user

    return start


def strongest(playback, seconds=0.25):
    return int(spectrum(playback.take(int(seconds * RATE))).argmax())


def test_three_tracks_are_typed_copied_and_transposed(user, project):
    user.press("New tune")
    user.answer("theme")
    user.keys("3", "a", "d", "4", "g", "r", "x", "a", "c", "h", "backspace", "8", "3", "w", "down")
    user.keys("home", "ctrl+shift+right", "ctrl+c", "ctrl+t", "ctrl+v", "shift+down", "escape")
    user.press("Instruments", "@bass")
    user.keys("ctrl+t", "8", "v", "m", "n", "m", "shift+home", "ctrl+d", "ctrl+d")
    user.slide("Volume", 0)
    user.keys("home", "ctrl+right")
    user.press("Loop point")
    user.keys("ctrl+s")
    assert (project / "assets/theme.tune").read_text() == (
        "t120\nc e g/8 r c6/4 | loop c/4. r/2 r/8 | r/1 | r\n\n"
        "track @bass c4 e g/8 r c5/4\n\n"
        "track kick hat snare hat | kick hat snare hat | volume=0 kick hat snare hat\n"
    )


def test_notes_are_drawn_moved_and_erased(composing):
    user = composing("r/1 | r")
    user.drag(user.spot(0, 72), user.spot(1, 72))
    user.drag(user.spot(2, 76))
    user.drag(user.spot(2, 76), user.spot(3, 79))
    user.drag(user.spot(4, 84))
    user.drag(user.spot(4, 84), user.spot(4, 72), holding="shift")
    user.press("Noise")
    user.keys("down")
    user.drag(user.spot(6, 74))
    user.drag(user.spot(6, 74), button=3)
    user.drag(user.spot(7, "hat"))
    user.drag(user.spot(7, "hat"), user.spot(7, "tom"))
    assert user.text() == "c r/8 g ~b>b4 r r tom | r/1"
    user.drag(user.ruler(0), user.ruler(4))
    user.drag(user.spot(3, 79), user.spot(11, 81))
    user.drag(user.ruler(16), user.ruler(12))
    user.slide("Tempo", 1)
    assert user.text() == "t240 r r/8 r ~b>b4 r r tom | d5/4 r/8 a"


def test_a_held_key_types_one_note_and_the_wheel_sets_an_exact_tempo(composing):
    user = composing("r/1")
    for _ in range(3):
        user.post(pygame.KEYDOWN, key=pygame.K_s, scancode=pygame.KSCAN_S, mod=0)
    tempo = user.window.context.widgets.sliders[0].element.rect
    user.post(pygame.MOUSEMOTION, pos=tempo.center, rel=(0, 0), buttons=(0, 0, 0))
    user.post(pygame.MOUSEWHEEL, x=0, y=1)
    user.window.tick()
    assert user.text() == "t121 d/8 r/2. r/8"


def test_undo_goes_to_what_it_changes_in_any_track(composing):
    user = composing(text := "c/1 | d track e/1 | f # low", b_tune="t60 r/1")
    user.keys("ctrl+2", "ctrl+right", "a", "ctrl+1", "ctrl+a", "ctrl+x")
    user.press("Remove track")
    assert user.text() == "e/1 | c/8 f/2. -/8 # low"
    user.keys("ctrl+z", "ctrl+z", "ctrl+z")
    composer = user.view.composer
    assert (user.text(), composer.track, composer.cursor) == (text, 1, WHOLE)
    user.open("b")
    user.keys("ctrl+v")
    assert user.text() == "t60 c/1 | d"


def test_a_change_that_the_builder_would_refuse_is_refused(composing):
    user = composing("t12 c/1")
    user.keys("end", "1", "c")
    assert "at most 21 seconds" in user.notice and user.view.composer.tune.end == WHOLE


def test_a_preset_replaces_only_its_own_notes_unasked(composing):
    user = composing(f"{PRESETS['jump'].comment}\n{PRESETS['jump'].notation}\n")
    user.press("Laser")
    user.slide("Length", 1)
    user.press("Vary", "Vary")
    assert user.view.document.recipe.length < 300
    user.keys("ctrl+z", "ctrl+z")
    assert user.text() == "# laser: pitch 96, length 1200, sweep -24, wobble 0\nc7>c5:1200\n"
    user.keys("end", "a")
    mine = user.text()
    user.slide("Length", 0)
    user.press("Vary", "Coin")
    assert user.dialog.title == "Replace the whole tune?" and user.text() == mine
    user.press("Replace")
    assert user.view.document.recipe == PRESETS["coin"]


def test_what_is_heard_follows_the_cursor_and_the_switches(composing):
    user = composing("t12 @triangle a5/2 e6 track @triangle volume=50 a3/2 e4")
    playback = user.window.context.playback
    user.keys("ctrl+2", "space")
    assert strongest(playback) == 880
    user.press("Solo")
    assert strongest(playback) == 220
    user.press("Solo", "Track 1", "Mute")
    user.drag(user.ruler(4))
    user.keys("space", "space")
    assert strongest(playback) == 330
    user.press("Mute", "Buzzer")
    heard = spectrum(playback.take(RATE // 2)[RATE // 4 :])
    assert heard[3 * 1319] > heard[1319] / 4 and heard[330] < heard[1319] / 100
    user.keys("space")
    assert not playback.take(RATE // 10)[RATE // 100 :].any()


def test_it_plays_the_samples_that_the_console_does(run_code, tmp_path):
    script = f"sound.play_music(sound.tune({BAND!r}))\nlisten(240)"
    (console,) = takes(run_code, "host", [script])
    (tmp_path / "a.tune").write_text(BAND)
    stored, playback = TuneDocument(Source(tmp_path / "a.tune")).stored, Playback(SoundQueue())
    playback.play(stored, looping=True)
    heard = np.concatenate([playback.take(490) for _ in range(len(console) // 490)])
    faded_in = RATE // 100
    assert (heard == 16 * console)[faded_in:].all()
    playback.play(stored, 2.3)
    later = spectrum(playback.take(RATE // 12))
    assert later[1319] > 10 * later[880]


def test_midi_ring_tones_and_clips_are_heard_and_not_changed(composing, tmp_path):
    notes = [mido.Message("note_on", note=81), mido.Message("note_off", note=81, time=960)]
    mido.MidiFile(tracks=[mido.MidiTrack(notes)]).save(tmp_path / "m.mid")
    soundfile.write(tmp_path / "w.wav", np.sin(np.arange(RATE) * 2 * np.pi * 860 / RATE) / 2, RATE)
    files = {
        f"{name}_{kind}": (tmp_path / f"{name}.{kind}").read_bytes()
        for name, kind in (("m", "mid"), ("w", "wav"))
    }
    user = composing("c", r_rtttl="R:d=1,o=5,b=120:a", **files)
    for name, hertz in {"m": 880, "r": 880, "w": 860}.items():
        user.open(name)
        assert user.view.document.read_only
        user.drag(user.view.viewport.pitches.center)
        user.keys("a", "ctrl+a", "delete", "up", "ctrl+t", "ctrl+space")
        assert strongest(user.window.context.playback) == pytest.approx(hertz, abs=4)
    assert not user.window.workspace.drafts.unsaved
