"""A game's loop, time and input, and the system around it."""

import numpy as np
import pytest

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, UP
from pillbox_emulator.mailbox import Status
from tests.sdk.sound.mixing import RATE
from tests.support.consoles import shows, tap

COUNTING = """
from thumby import display
display.setFPS(30)
display.drawFilledRectangle(0, 0, 10, 5, 1)
while True:
    try:
        print(end=".")
        display.update()
    except:
        pass
"""


def run_to_end(console, most=600):
    for _ in range(most):
        if console.status != Status.GAME:
            return
        console.step()
    raise AssertionError("the game did not end")


def quit_game(console):
    tap(console, UP, KEY1)


def test_the_menu_pauses_a_game_keeps_its_picture_options_and_quits_it(start, board, tmp_path):
    console = start(COUNTING, board=board, card=tmp_path)
    console.step(0, 60)
    assert len(console.output) == 32  # the first update has nothing to wait for
    assert console.picture().art(27, 11, 12, 2) == "." * 12 + "\n." + "#" * 10 + "."

    console.step(KEY1 | KEY2, 61)
    paused_at = console.output
    console.step(0, 20)
    assert shows(console, "Fill the screen") and console.output == paused_at
    tap(console, DOWN, KEY1, MENU, DOWN, DOWN, KEY1)
    picture = console.picture()
    assert picture.art().count(".") == 16 * 8 and picture.art(5, 7, 18, 1) == "#" + "." * 16 + "#"
    tap(console, MENU)
    quit_game(console)
    assert console.status == Status.LAUNCHER

    tap(console, KEY1, 0)
    assert console.status == Status.GAME and console.picture() == picture


def test_time_buttons_and_sound_go_on_in_every_kind_of_wait(start):
    console = start("""
        import machine, time, thumby
        from thumbyButton import *
        began = time.ticks_ms()
        ticks = []
        machine.Timer().init(period=100, callback=ticks.append)
        thumby.audio.play(freq=440, duration=100)
        while time.ticks_ms() - began < 250:
            pass
        thumby.audio.playBlocking(880, 100)
        time.sleep(0.2)
        print(began > 100, (time.ticks_ms() - began) // 10, len(ticks))
        while not buttonA.pressed():
            pass
        print(buttonA.justPressed(), buttonA.justPressed(), machine.Pin(27).value())
        thumby.display.setFPS(2)
        thumby.display.update()
        thumby.display.update()
        print(buttonL.pressed(), inputJustPressed(), dpadJustPressed(), inputJustPressed())
        try:
            thumby.reset()
        except:
            print("caught")
        """)
    tones = []
    for _ in range(40):
        console.step()
        tones.append(round(console.hardware.buzzer.tone.hz))
    assert (tones.count(440), tones.count(880)) == (6, 6)
    tap(console, KEY1, LEFT, UP)
    run_to_end(console)
    assert console.output.splitlines() == ["True 55 5", "True False 0", "False True True False"]
    assert console.status == Status.LAUNCHER


def test_the_jack_holds_a_tone_through_long_frames_and_leaves_out_ultrasound(start, board):
    script = """
        import thumby
        thumby.display.setFPS(30)
        def think():  # for over a sixtieth of a second
            for _ in range(9000):
                pass
        for hz in 0, 440, 80_000:
            thumby.audio.set(hz)
            for _ in range(6):
                think()
                thumby.display.update()
        """
    console = start(script, board=board, listening=True)
    console.step(0, 32)
    samples = np.array(console.hardware.dac.take()).astype(int) - 2048
    heard = np.trim_zeros(samples)[:-100]  # less the fade
    assert len(heard) / RATE == pytest.approx(0.2, abs=0.01)
    rises = np.flatnonzero((heard[:-1] < 0) & (heard[1:] >= 0))
    assert np.diff(rises) == pytest.approx(RATE / 440, abs=1.5)


@pytest.mark.slow
def test_a_seed_repeats_a_game_that_seeds_itself_from_the_clock(start):
    script = """
        import random, time
        random.seed(time.ticks_us())
        random.seed()
        print(random.getrandbits(30))
        """
    outputs = []
    for seed, board in (1, "blackpill"), (1, "h743"), (2, "blackpill"):
        console = start(script, seed=seed, board=board)
        console.step()
        outputs.append(console.output)
    assert outputs[0] == outputs[1] != outputs[2]


def test_a_loop_that_calls_nothing_can_be_quit(start):
    console = start("import time\ntime.sleep(0.1)\nwhile True: pass")
    console.step(0, 8)
    tap(console, MENU)
    assert shows(console, "Resume")
    quit_game(console)
    assert console.status == Status.LAUNCHER


@pytest.mark.slow
def test_a_game_that_thinks_for_over_a_second_gets_frames_and_keeps_the_processor(start):
    console = start("""
        import time
        began = time.ticks_ms()
        for _ in range(450_000):
            pass
        print(time.ticks_ms() - began)
        time.sleep(1)
        """)
    before = console.core.usage()
    while not console.output:
        console.step()
    busy_ms = (console.core.usage().busy_ns - before.busy_ns) // 10**6
    assert busy_ms > 1200 and abs(int(console.output) - (busy_ms - 1000)) < 150


def test_a_crash_deep_in_calls_is_shown_with_its_place(start):
    console = start("""
        import thumby
        def again():
            thumby.display.update()
            again()
        again()
        """)
    run_to_end(console)
    console.step()
    assert console.status == Status.CRASHED
    assert shows(console, "RuntimeError") and shows(console, "Toy.py, line 4")


@pytest.mark.slow
def test_a_game_that_starts_a_thread_is_stopped(start):
    console = start("import _thread\n_thread.start_new_thread(print, ())")
    run_to_end(console)
    assert console.status == Status.CRASHED and "needs the second core" in console.output


def test_what_games_expect_of_thumbys_micropython(start):
    script = """
        import sys, framebuf, re, zlib, gc, thumby
        sys.path.append("/Games/Toy")
        import threads
        try:
            import emulator
        except ImportError:
            print("hidden", threads.emulator.__name__ != "", 007, "007", 10.05, 100)
        print(__name__, __import__("/Games/Toy/more/data").NUMBER, thumby.link.receive())
        canvas = framebuf.FrameBuffer(bytearray(8), 8, 8, framebuf.MONO_VLSB)
        canvas.blit(framebuf.FrameBuffer(bytearray(), 8, 8, framebuf.MONO_HMSB), 0, 0, -1, 0)
        print(re.compile("b+").search("abbc").end(), zlib.decompress(b"x\\x9cK\\x04\\0\\0b\\0b"))
        @micropython.viper
        def first(data: ptr8) -> int:
            return data[0]
        print(first(b"!"))
        """
    files = {"threads.py": "import _thread\nimport emulator", "more/data.py": "NUMBER = const(5)"}
    console = start(script, files)
    run_to_end(console)
    assert console.output.splitlines() == [
        "hidden True 7 007 10.05 100",
        "/Games/Toy/Toy 5 None",
        "3 b'a'",
        "33",
    ]


def test_a_game_gets_the_collections_that_it_asks_for_up_to_a_ration(start):
    console = start("""
        import gc, time
        def collects():
            litter = id(bytearray(5000))
            before = gc.mem_free()
            gc.collect()
            return gc.mem_free() > before
        print(sum(collects() for _ in range(70)))
        time.sleep(2)
        print(collects())
        """)
    while console.status == Status.GAME:
        console.step()
    count, is_earned = console.output.split()
    assert 64 <= int(count) < 68 and is_earned == "True"
