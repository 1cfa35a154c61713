import pytest

from tests.sdk.sound.listening import hear

A4, A5, C5, E5 = 440, 880, 523, 659


@pytest.fixture
def heard(run_code, core):
    return lambda script: hear(run_code, core, script)


def test_a_tone_lasts_its_length_to_the_nearest_frame(heard):
    assert heard("""
        for ms in (50, 1, 40, 45.5, 0, -5):
            sound.tone(880.7, ms)
            listen(4)
    """) == [[A5] * n + [0] * (4 - n) for n in (3, 1, 2, 3, 0, 0)]


def test_pitches_out_of_range_are_clamped(heard):
    assert heard("""
        for hz in (-5, 0, 10**12):
            sound.tone(hz, 20)
            listen(1)
    """) == [[0], [0], [20000]]


def test_every_note_is_in_tune(heard):
    names = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"]
    scale = " ".join(f"{name}{octave}:50" for octave in range(9) for name in names)
    (pitches,) = heard(f"sound.play_music(sound.tune({scale!r})); listen(324)")
    wanted = [440 * 2 ** ((n - 69) / 12) for n in range(12, 120)]
    assert pitches[::3] == pytest.approx(wanted, abs=0.8)


def test_a_slide_passes_evenly_from_one_pitch_to_the_other(heard):
    (slide,) = heard("sound.tone(1000, 100, slide_to=400); listen(7)")
    assert slide == pytest.approx([950, 850, 750, 650, 550, 450, 0], abs=20)


def test_noise_jumps_about_its_pitch_and_leaves_random_alone(heard):
    noise, same = heard("""
        import random
        random.seed(3)
        expected = random.getrandbits(20)
        random.seed(3)
        sound.play_effect(sound.tune("~a5:1000"))
        listen(60)
        print(random.getrandbits(20) == expected)
    """)
    assert same
    assert len(set(noise)) > 40
    assert all(A5 // 2 <= hz <= A5 * 3 // 2 for hz in noise)


def test_music_loops_unless_told_not_to(heard):
    assert heard("""
        tune = sound.tune("c:50 e")
        sound.play_music(tune)
        listen(12)
        sound.play_music(tune, loop=False)
        listen(8)
        print(sound.playing())
    """) == [([C5] * 3 + [E5] * 3) * 2, [C5] * 3 + [E5] * 3 + [0, 0], False]


def test_repeated_notes_are_heard_apart_and_tied_ones_are_not(heard):
    assert heard("""
        sound.play_effect(sound.tune("c:50 c - e"))
        listen(12)
    """) == [[C5, C5, 0] + [C5] * 6 + [E5] * 3]


def test_a_loop_that_is_no_whole_number_of_frames_does_not_drift(heard):
    (frames,) = heard("""
        sound.play_music(sound.tune("t137 c/16 e g"))
        listen(3600)
    """)
    starts = [n for n, hz in enumerate(frames) if hz == C5 and (n == 0 or frames[n - 1] != C5)]
    loop = 3 * 3600 / 137 / 4
    assert starts == pytest.approx([n * loop for n in range(183)], abs=0.52)


def test_an_effect_interrupts_the_music_which_goes_on_in_time(heard):
    plain, before, after = heard("""
        tune = sound.tune("c:50 e g a")
        sound.play_music(tune)
        listen(20)
        sound.play_music(tune)
        listen(2)
        sound.play_effect(sound.tune("a4:50 r"))
        listen(18)
    """)
    assert before + after == plain[:2] + [A4] * 3 + [0] * 3 + plain[8:]


def test_music_and_effects_are_muted_separately(heard):
    assert heard("""
        sound.play_music(sound.tune("c:100 e"))
        sound.music_muted = True
        sound.tone(440, 33)
        listen(4)
        sound.music_muted = False
        sound.effects_muted = True
        sound.tone(440, 500)
        listen(4)
    """) == [[A4, A4, 0, 0], [C5, C5, E5, E5]]


def test_pause_holds_what_is_playing_but_lets_new_effects_sound(heard):
    assert heard("""
        sound.play_music(sound.tune("c:50 e"))
        sound.tone(440, 33)
        listen(1)
        sound.pause()
        listen(9)
        sound.resume()
        listen(3)
        sound.pause()
        sound.tone(880, 17)
        listen(2)
    """) == [[A4], [0] * 9, [A4, C5, E5], [A5, 0]]


def test_the_system_menu_does_not_undo_the_games_own_pause(heard):
    assert heard("""
        sound.play_music(sound.tune("c:50 e"))
        listen(2)
        sound._suspend(True)
        print(buzzer.hz)
        listen(5)
        sound._suspend(False)
        listen(2)
        sound.pause()
        sound._suspend(True)
        sound._suspend(False)
        listen(1)
    """) == [[C5, C5], 0, [0] * 5, [C5, E5], [0]]


def test_stop_ends_either_or_both(heard):
    assert heard("""
        for which in ({}, {"music": False}, {"effect": False}):
            sound.play_music(sound.tune("c"))
            sound.tone(440, 500)
            sound.stop(**which)
            print((sound.playing(effect=False), sound.playing(music=False)))
            listen(1)
    """) == [(False, False), [0], (True, False), [C5], (False, True), [A4]]


def test_data_of_another_format_is_refused(heard):
    assert (
        heard("""
        for data in (b"", b"\\x01", b"\\x02abcde", b"\\x01abcd"):
            try:
                sound.Tune(data)
            except ValueError as error:
                print(repr(str(error)))
    """)
        == ["not a tune"] * 4
    )


def test_both_cores_parse_and_play_alike(run_code):
    script = """
        sound.play_music(sound.tune("t133 [C#4/16. bb -]3 | ~g8>c0:900 # x\\n b8>c1:21000 r/64"))
        listen(1600)
        for text in ("c\\n h4", "c/65", "[c", "r>c", "c:99999999999", "é"):
            try:
                sound.tune(text)
            except ValueError as error:
                print(repr(str(error).encode()))
    """
    host = hear(run_code, "host", script)
    assert len(host) == 7
    assert hear(run_code, "chip", script) == host


def test_the_buzzer_plays_the_first_track_until_its_notes_die_away(heard):
    assert heard("""
        sound.play_music(sound.tune("@saw c:50 sustain=0 decay=30 e volume=0 g track a4:200"))
        listen(15)
    """) == [[C5] * 3 + [E5] * 2 + [0] * 7 + [C5] * 3]


def test_position_and_beat_follow_tempos_and_the_loop_and_stand_still_in_a_pause(heard):
    (places,) = heard("""
        places = [(sound.position(), sound.beat())]
        sound.play_music(sound.tune("t120 c loop [c t60 c t120]2"))
        for frames in (15, 30, 45, 45, 90, 0):
            for _ in range(frames):
                sound._tick()
            places.append((sound.position(), sound.beat()))
        sound.pause()
        sound._tick()
        places.append((sound.position(), sound.beat()))
        print(places)
    """)
    assert places == [(0, 0), (0.25, 0.5), (0.75, 1.5), (1.5, 2.5), (2.25, 3.5), *[(0.75, 1.5)] * 3]


def test_a_tune_of_the_first_format_still_plays(heard):
    assert heard("""
        step = (50 * 768 - 1).to_bytes(3, "little")
        sound.play_music(sound.Tune(b"\\x01" + step + b"HH" + step + b"LL"))
        listen(9)
        print(round(sound.position() * 1000))
    """) == [[C5] * 3 + [E5] * 3 + [C5] * 3, 50]
