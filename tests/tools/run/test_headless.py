import shlex
import signal
import subprocess
import sys
import wave

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pillbox_base.board import load_board
from pillbox_emulator import saves
from pillbox_emulator.console import Console
from pillbox_emulator.cores.host import core as host_core
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import load_game, read_manifest
from tests.support.consoles import IDLE
from tests.tools.check.commands import pillbox
from tests.tools.run.games import AT_30, ENDLESS, WALKER, files_in, pixels, refusal, run

COUNTER = """
from pillbox import scene, screen

def update():
    print(scene.frame())

def draw():
    screen.clear()
    screen.pixel(scene.frame(), 1)
"""


def test_frames_are_counted_from_zero_and_the_last_is_drawn(make_project, tmp_path, capsys, core):
    shot = tmp_path / "new folder" / "é.png"
    run(make_project(COUNTER), "--headless", "--core", core, "--frames", 3, "--screenshot", shot)
    assert capsys.readouterr().out == "0\n1\n2\n"
    paper = np.array(Image.open(shot))
    assert paper.shape == (64, 128)
    assert np.argwhere(~paper).tolist() == [[1, 3]]


def test_a_game_that_exits_ends_the_run(walker, typed, tmp_path):
    record = tmp_path / "a.replay"
    run(walker, "--headless", "--frames", 500, "--input", typed("4 down"), "--record", record)
    assert Replay.load(record).frames == 5


def test_without_a_card_nothing_is_kept_and_with_one_it_is(walker, typed, tmp_path, capsys, home):
    for card in ([], [], ["--card", tmp_path / "card"], ["--card", tmp_path / "card"]):
        run(walker, "--headless", "--frames", 2, "--input", typed("1 key2"), *card)
        assert card or not home.exists()
    assert capsys.readouterr().out.split("\n")[:8:2] == ["start 0"] * 3 + ["start 1"]
    assert [path.name for path in home.glob("*/pillbox/*")] == ["notes"]


def test_a_recording_is_exact_on_both_cores_and_leaves_the_card_alone(
    walker, make_project, typed, tmp_path, core
):
    card, record = tmp_path / "card", tmp_path / "a.replay"
    other = make_project({"main.py": WALKER, "rom.toml": 'title = "Private"'})
    turn_volume_down = "1 key2\n2 menu\n3\n4 down\n5\n6 down\n7\n8 left\n9\n10 menu\n11"
    for game in (walker, other):
        run(game, "--headless", "--card", card, "--frames", 14, "--input", typed(turn_volume_down))
    play = typed("2 right\n9 key2\n12 left\n15 menu\n16")
    first, again = tmp_path / "first.png", tmp_path / "again.png"
    common = (walker, "--headless", "--card", card)
    run(*common, "--input", play, "--frames", 20, "--record", record, "--screenshot", first)
    assert sorted(name.split("-")[0] for name in Replay.load(record).saves) == ["settings", "test"]

    run(*common, "--input", typed(turn_volume_down), "--frames", 14)
    before = files_in(card)
    run(*common, "--input", record, "--core", core, "--screenshot", again)
    assert pixels(again) == pixels(first)
    assert files_in(card) == before


def test_a_seed_repeats_a_run_and_overrides_the_files(walker, typed, tmp_path):
    def picture(*options):
        run(walker, "--headless", "--frames", 1, "--screenshot", tmp_path / "a.png", *options)
        return pixels(tmp_path / "a.png")

    assert picture("--seed", 0) == picture("--input", typed("seed 0")) != picture("--seed", 1)
    assert picture("--input", typed("seed 1"), "--seed", 0) == picture("--seed", 0)


def test_a_crash_leaves_a_replay_that_crashes_again(walker, typed, capsys, core):
    message = refusal(walker, "--headless", "--core", core, "--input", typed("7 up"))
    assert "crashed on frame 7: ValueError: fell off" in message
    assert 'main.py", line' in capsys.readouterr().out
    command = shlex.split(message.splitlines()[-1])
    assert "crashed on frame 7" in refusal(*command[2:], "--headless")


def test_only_the_latest_crashes_are_kept(make_project, home):
    crashes = home / "data" / "pillbox" / "crashes"
    crashes.mkdir(parents=True)
    for name in ["mine.replay", *(f"20200101-000000-{n:06}-old.replay" for n in range(30))]:
        (crashes / name).touch()
    assert "while starting: KeyError" in refusal(make_project("{}[1]"), "--headless")
    assert len(list(crashes.iterdir())) == 21
    assert (crashes / "mine.replay").exists()


def test_an_endless_loop_ends_the_run(make_project, tmp_path, monkeypatch, core):
    monkeypatch.setattr(host_core, "_FRAME_PATIENCE", 1)
    monkeypatch.setattr("pillbox_emulator.cores.chip.core.HANG_SECONDS", 1)
    options = ("--core", core, "--frames", 9, "--wav", tmp_path / "a.wav")
    message = refusal(make_project(ENDLESS), "--headless", *options)
    assert not sound_in(tmp_path / "a.wav")[1].any()
    assert "stopped on frame 0" in message
    assert ".replay" in message


def sound_in(path):
    with wave.open(str(path)) as sound:
        return sound.getframerate(), np.frombuffer(sound.readframes(10**7), np.int16)


@pytest.mark.parametrize(
    ("fps", "output", "rate", "delay"), [(60, [], 22_050, 0.047), (30, ["--buzzer"], 44_100, 0)]
)
def test_gif_and_wav_follow_the_run(walker, typed, tmp_path, core, fps, output, rate, delay):
    if fps == 30:
        (walker / "rom.toml").write_text(AT_30)
    gif, wav = tmp_path / "a.gif", tmp_path / "a.wav"
    options = ("--frames", fps // 2, "--input", typed(f"{fps // 5} key1"), *output)
    run(walker, "--headless", "--core", core, *options, "--gif", gif, "--wav", wav)
    with Image.open(gif) as pictures:
        durations = [picture.info["duration"] for picture in ImageSequence.Iterator(pictures)]
    assert len(durations) == pytest.approx(16, abs=1)
    assert sum(durations) == pytest.approx(500, abs=30)
    its_rate, samples = sound_in(wav)
    heard = np.flatnonzero(samples)
    times = np.array([heard[0], heard[-1], len(samples)]) / rate - delay
    assert (its_rate, times) == (rate, pytest.approx([0.2, 0.3, 0.5], abs=0.02))
    assert np.abs(np.fft.rfft(samples, rate)).argmax() == pytest.approx(880, abs=5)


CHORD = """
import time
from pillbox import scene, sound
sound.play_music(sound.tune("a4/1 track c#5/1 track e5/1 track a5/1"))
def update(): time.sleep_ms(LATE if scene.frame() == 29 else 0)
def draw(): pass
"""


def test_a_wav_has_the_dacs_own_samples_of_four_voices_to_their_end(make_project, tmp_path, core):
    project, wav = make_project(CHORD.replace("LATE", "0")), tmp_path / "a.wav"
    run(project, "--headless", "--core", core, "--seed", 1, "--frames", 30, "--wav", wav)
    rate, samples = sound_in(wav)
    with Console(load_game(project), core=core, seed=1, listening=True) as console:
        console.boot().hardware.dac.take()
        console.step(frames=33)
        levels = np.array(console.hardware.dac.take(), int)
    end = np.flatnonzero(samples)[0] + rate // 2
    assert (samples[:end] == (levels[:end] - 2048) * 16).all()
    assert not samples[-20:].any()
    spectrum = np.abs(np.fft.rfft(samples, rate))
    assert min(spectrum[[440, 554, 659, 880]]) > spectrum.max() / 2


def test_a_wav_whose_last_frame_was_late_repeats_nothing(make_project, tmp_path):
    project, wav = make_project(CHORD.replace("LATE", "40")), tmp_path / "a.wav"
    run(project, "--headless", "--frames", 30, "--wav", wav)
    rate, samples = sound_in(wav)
    assert len(np.trim_zeros(samples)) / rate == pytest.approx(0.5, abs=0.01)


def test_a_thumby_games_wav_is_played_to_its_end(tmp_path):
    (game := tmp_path / "Toy").mkdir()
    script = "import thumby\nthumby.audio.play(440, 9000)\nwhile True: thumby.display.update()"
    (game / "Toy.py").write_text(script)
    run(game, "--headless", "--frames", 12, "--wav", tmp_path / "a.wav")
    rate, samples = sound_in(tmp_path / "a.wav")
    assert len(np.trim_zeros(samples)) / rate == pytest.approx(0.2, abs=0.02)
    assert not samples[-20:].any()


def test_a_board_with_no_jack_is_heard_on_its_buzzer(walker, typed, tmp_path, monkeypatch):
    monkeypatch.setitem(load_board("blackpill").wiring, "jack", None)
    run(walker, "--headless", "--frames", 9, "--input", typed("1 key1"), "--wav", tmp_path / "a")
    rate, samples = sound_in(tmp_path / "a")
    assert (rate, samples.any()) == (44_100, True)


def test_a_run_that_nobody_hears_loads_no_mixer(make_project, capsys):
    source = "import sys\nprint('pillbox._sound.mixer' in sys.modules)\n" + IDLE
    for headless in (["--headless"], []):
        run(make_project(source), *headless, "--frames", 1)
    assert capsys.readouterr().out == "False\nTrue\n"


def test_a_card_image_keeps_saves_and_gives_them_to_a_recording(walker, typed, tmp_path, capsys):
    image, record = tmp_path / "card.img", tmp_path / "a.replay"
    subprocess.run(["mkfs.fat", "-C", image, "8192"], check=True, capture_output=True)
    for _ in range(2):
        options = ("--frames", 3, "--input", typed("1 key2"), "--record", record)
        run(walker, "--headless", "--card", image, *options)
    run(walker, "--headless", "--input", record)
    assert capsys.readouterr().out == "start 0\nsaved 1\n" + "start 1\nsaved 2\n" * 2
    assert "needs the chip core" in refusal(walker, "--card", image, "--core", "host")


@pytest.mark.parametrize("window", [[], ["--headless"]])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--board", "toaster"], "no board 'toaster'"),
        (["--panel", "crt"], "crt"),
        (["--seed", "-1"], "seed must be"),
        (["--card", "missing.img"], "no such card image"),
        (["--input", "missing.txt"], "missing.txt"),
        (["--screenshot", "."], "is a folder"),
        (["--wav", "old.gif"], "a file of its own"),
    ],
)
def test_a_bad_option_is_named_and_spoils_no_file(
    walker, tmp_path, monkeypatch, window, options, cause
):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    (folder / "old.gif").write_bytes(b"old")
    assert cause in refusal(walker, *window, "--frames", 1, "--gif", "old.gif", *options)
    assert list(files_in(folder).values()) == [b"old"]


@pytest.mark.parametrize("option", ["--record", "--screenshot", "--gif", "--wav"])
def test_an_output_never_replaces_a_game(make_project, option):
    kept = {"built.ROM": "kept", "notes.txt": "mine", "assets/a.art": "#", "assets/b.wav": "RIFF"}
    kept["rom.toml"] = 'title = "Test"\n[assets.b]\nraw = true'
    project = make_project({"main.py": COUNTER, "in.replay": "# A Pillbox replay", **kept})
    before = files_in(project)
    options = ("--headless", "--frames", 1, "--input", project / "in.replay", option)
    for name in ("main.py", "assets/../in.replay", *kept):
        assert "left alone" in refusal(project, *options, project / name)
    assert "is a folder" in refusal(project, *options, f"{project}/shots/")
    assert files_in(project) == before
    for _ in range(2):  # its own earlier output is replaced, whatever the name
        run(project, *options, project / "output")


def test_a_slash_at_the_end_names_a_folder_to_build_in(walker, tmp_path):
    assert pillbox("build", walker, "-o", f"{tmp_path}/dist/")[0] == 0
    assert [file.name for file in (tmp_path / "dist").iterdir()] == ["Test.rom"]


@pytest.mark.parametrize(
    ("number", "options"), [(signal.SIGTERM, ["--core", "chip"]), (signal.SIGHUP, ["--watch"])]
)
def test_a_signal_to_end_leaves_every_output_and_nothing_else(
    make_project, tmp_path, monkeypatch, number, options
):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    command = [sys.executable, "-m", "pillbox_tools", "run", make_project(COUNTER), "--headless"]
    command += ["--record", "a.replay", "--gif", "a.gif", "--screenshot", "a.png", "--wav", "a.wav"]
    with subprocess.Popen([*command, *options], cwd=folder, stdout=subprocess.PIPE) as game:
        printed = game.stdout.readline()
        game.send_signal(number)
        printed += game.stdout.read()
    assert game.returncode == 128 + number
    assert sorted(file.suffix for file in folder.iterdir()) == [".gif", ".png", ".replay", ".wav"]
    assert Replay.load(folder / "a.replay").frames == len(printed.split())
    assert Image.open(folder / "a.gif").n_frames >= 1


def test_a_traceback_starts_in_the_game(make_project, capsys, core):
    project = make_project("def update(): 1 / 0\ndef draw(): pass")
    assert "ZeroDivisionError" in refusal(project, "--headless", "--core", core)
    assert capsys.readouterr().out.splitlines() == [
        "Traceback (most recent call last):",
        '  File "main.py", line 1, in update',
        "    def update(): 1 / 0",
        "ZeroDivisionError: divide by zero",
    ]


def test_a_print_that_only_starts_like_a_traceback_is_not_lost(make_project, capsys):
    heading = "Traceback (most recent call last):"
    run(make_project(f"print({heading!r}){COUNTER}"), "--headless", "--frames", 0)
    assert capsys.readouterr().out == f"{heading}\n"


def test_the_screenshot_of_a_game_that_exits_is_its_last_picture(make_project, tmp_path, core):
    leaving = COUNTER.replace("print(scene.frame())", "scene.frame() == 3 and scene.exit()")
    project, shots = make_project(leaving), (tmp_path / "last.png", tmp_path / "after.png")
    for frames, shot in zip((3, 9), shots, strict=True):
        run(project, "--headless", "--core", core, "--frames", frames, "--screenshot", shot)
    assert pixels(shots[0]) == pixels(shots[1])


def test_a_crash_over_an_old_save_gives_the_command_that_erases_it(make_project, tmp_path):
    game = make_project("from pillbox import save\nsave.load({'level': 1})['level']\n" + IDLE)
    (card := tmp_path / "my card").mkdir()
    saves.write_save(card, read_manifest(load_game(game).data)["save"], 120)

    start = ("run", game, "--headless", "--frames", 2, "--card", card)
    main = (game / "main.py").read_text()
    (game / "main.py").write_text(main.replace("['level']", "; saev"))
    typo = pillbox(*start)[1]
    assert 'Did you mean "save"?' in typo and "saves reset" not in typo
    (game / "main.py").write_text(main)
    advice = shlex.split(pillbox(*start)[1].splitlines()[-1])
    assert "To undo this" in pillbox(*advice[1:])[1]
    assert pillbox(*start)[0] == 0
