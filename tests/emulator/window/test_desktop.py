"""The real command, in a real X window, worked by real key presses."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from pillbox_emulator.console import MENU
from pillbox_emulator.recording.starting_saves import write_saves
from pillbox_emulator.replay import Replay
from pillbox_emulator.saves import read_save, save_names
from pillbox_tools.rom import load_game
from tests.support.catalog import Game
from tests.support.desktop import ink_on_desktop, x_server
from tests.tools.run.games import AT_30, WALKER


@pytest.fixture
def desktop(monkeypatch):
    with x_server() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        yield


@pytest.fixture
def pillbox_run():
    started = []

    def start(*arguments, **more_pipes):
        command = [sys.executable, "-m", "pillbox_tools", "run", *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started.append(subprocess.Popen(command, text=True, **pipes, **more_pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def still_picture():
    seen = []

    def settled():
        seen.append(ink_on_desktop(os.environ["DISPLAY"]))
        return len(seen) > 8 and all((ink == seen[-1]).all() for ink in seen[-8:])

    until(settled)
    return seen[-1]


def test_keys_picture_and_sound_work_on_a_desktop(
    desktop, pillbox_run, walker, tmp_path, monkeypatch
):
    sound, shot = tmp_path / "sound.raw", tmp_path / "last.png"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(sound))
    game = pillbox_run(walker, "--screenshot", shot)
    until(lambda: 0 < ink_on_desktop(os.environ["DISPLAY"]).mean() < 0.2 and sound.exists())
    subprocess.run(["xdotool", "key", "z"], check=True)
    until(lambda: (samples := np.fromfile(sound, np.int16)).any() and not samples[-999:].any())
    subprocess.run(["xdotool", "key", "p"], check=True)
    seen = still_picture()
    game.terminate()  # which SDL turns into a request to close the window

    assert game.communicate(timeout=30)[0].startswith("start 0\ntap ")
    assert game.returncode == 0
    assert (seen == ~np.array(Image.open(shot))).all()
    note = np.abs(np.trim_zeros(np.fromfile(sound, np.int16)))
    assert max(*note[:4], *note[-4:]) < note.max() / 10


def test_a_game_at_30_keeps_time_by_the_clock(desktop, pillbox_run, make_project):
    source = "def update(): print()\ndef draw(): pass"
    game = pillbox_run(make_project({"main.py": source, "rom.toml": AT_30}))
    times = [game.stdout.readline() and time.monotonic() for _ in range(46)]
    # The median, because a busy PC holds some frames up.
    assert np.median(np.subtract(times[15:], times[:-15])) == pytest.approx(0.5, rel=0.1)


@pytest.mark.parametrize(
    ("name", "frames"), [("breakout", 500), ("doggo", 700), ("scare_the_crow", 300)]
)
def test_the_window_started_last_takes_the_game_over(desktop, pillbox_run, tmp_path, name, frames):
    played, card = Game(name).replay("hardest"), tmp_path / "card"
    write_saves(card, played.saves)
    played.truncate(frames)
    for held in (MENU, 0):  # so that it stands still
        played.append(held)
    replace(played, saves=None, frames=None).save(tmp_path / "input")
    with played.console(load_game(name)) as console:
        list(played.play(console))
        menu, before = ~np.array(console.picture().image()), saves_in(console.card)
        console.keep()
        kept = saves_in(console.card)
    assert kept != before

    first = pillbox_run(name, "--card", card, "--input", tmp_path / "input", stderr=subprocess.PIPE)
    until(lambda: 0 < ink_on_desktop(os.environ["DISPLAY"]).mean() < 1)
    window = subprocess.check_output(["xdotool", "search", "--onlyvisible", "--class", "."]).strip()
    subprocess.run(["xdotool", "keydown", "f"], check=True)
    until(lambda: (ink_on_desktop(os.environ["DISPLAY"]) == menu).all())
    subprocess.run(["xdotool", "keyup", "f"], check=True)
    second = pillbox_run(name, "--card", card, stderr=subprocess.PIPE)
    assert "has taken this game over" in first.stderr.readline()
    assert saves_in(card) == kept

    for action in ("windowraise", "windowfocus"):
        subprocess.run(["xdotool", action, window], check=True)
    subprocess.run(["xdotool", "key", "F5"], check=True)
    assert "has taken this game over" in second.stderr.readline()
    second.terminate()
    second.communicate(timeout=30)
    assert saves_in(card).get("best", 0) >= kept.get("best", 0)


def saves_in(card):
    return next((read_save(card, name) for name in set(save_names(card)) - {"settings"}), {})


def test_a_breakpoint_opens_the_debugger(pillbox_run, make_project):
    game = pillbox_run(
        make_project(WALKER.replace("    global x\n", "    global x\n    breakpoint()\n"))
    )
    printed, _ = game.communicate("p x * 100\nquit\ny\n", timeout=60)
    assert "(Pdb) 6000" in printed
    assert game.returncode == 0


def test_the_window_closes_while_the_sound_card_is_asking_for_samples():
    script = """
import threading, time
from pillbox_emulator.window.app import App
from pillbox_emulator.window.exchange import Link

link, asked = Link(), threading.Event()
link.sound.take = lambda seconds: asked.set() or time.sleep(0.2) or []
app = App(link)
app.connect_devices()
asked.wait()
app.close()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=30)


@pytest.mark.parametrize("ending", ["close", signal.SIGINT, signal.SIGTERM])
def test_ending_a_run_keeps_what_quit_keeps(desktop, pillbox_run, make_project, tmp_path, ending):
    source = """
        from pillbox import saved, scene
        def update(): print(scene.frame())
        def draw(): pass
        def keep(): saved.record(scene.frame())
    """
    (card := tmp_path / "card").mkdir()
    game = pillbox_run(make_project(source), "--card", card, "--record", tmp_path / "a.replay")
    next(line for line in game.stdout if line == "5\n")
    if ending == "close":
        window = subprocess.check_output(["xdotool", "search", "--onlyvisible", "--class", "."])
        ask_to_close(int(window))
    else:
        game.send_signal(ending)
    game.communicate(timeout=30)
    frames = Replay.load(tmp_path / "a.replay").frames
    assert [read_save(card, name) for name in save_names(card)] == [{"best": frames}]


def ask_to_close(window):
    """What a window manager sends for the close button. Xvfb has none, so xdotool cannot."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(os.environ["DISPLAY"].encode()))
    kind, wish = (x11.XInternAtom(display, n, 0) for n in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message = (ctypes.c_long * 24)(33, 0, 0, 0, window, kind, 32, wish)
    x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
    x11.XCloseDisplay(display)
