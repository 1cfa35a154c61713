"""The chip core's estimate beside a real pyboard's scores, and its speed with games."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row
from pillbox_emulator.console import Console, run_script
from pillbox_emulator.cores.chip.sources import micropython_source
from pillbox_emulator.devices.buttons import KEY1, LEFT, RIGHT
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.mailbox import Status
from pillbox_emulator.rom import Rom
from pillbox_tools.rom import bundled_games, load_game

# From MicroPython's commit f2040bfc7e: a pyboard 1.0 at 168 MHz, with N=100 and M=100.
REAL_SCORES = {
    "bm_chaos": 357.39,
    "bm_fannkuch": 77.49,
    "bm_fft": 2539.28,
    "bm_float": 5908.30,
    "bm_hexiom": 47.93,
    "bm_nqueens": 4459.94,
    "bm_pidigits": 644.96,
    "misc_aes": 405.59,
    "misc_mandel": 3416.51,
    "misc_pystone": 2405.56,
    "misc_raytrace": 374.01,
    "viper_call0": 572.49,
    "viper_call2b": 377.07,
}

# Moves and draws things until each frame is all but used up.
_BUSY_GAME = """
from time import ticks_diff, ticks_us
from pillbox import screen

xs = list(range(16))

def update():
    global began
    began = ticks_us()

def draw():
    screen.clear()
    while ticks_diff(ticks_us(), began) < 14_000:
        for i in range(4):
            xs[i] = (xs[i] * 5 + 3) % 120
            screen.fill_rect(xs[i], xs[i - 1] // 2, 9, 9, screen.INVERT)
        screen.text("busy", xs[0], 20)
"""
_TURNS = 20


def rows() -> Iterator[Row]:
    for name, real in REAL_SCORES.items():
        estimate = _estimated_score(name)
        measured = f"{estimate:.2f} ({estimate / real - 1:+.0%})"
        yield Row(f"{name}: estimated score on a pyboard", measured, f"{real:.2f} on a real one")
    for game in bundled_games():
        yield _speed_row(game, game.file_name, target=5)
    yield _speed_row(_busy_game(), "a game that fills the frame", target=2)


def _estimated_score(name: str) -> float:
    folder = micropython_source() / "tests" / "perf_bench"
    texts = [(folder / f"{file}.py").read_text(encoding="utf-8") for file in (name, "benchrun")]
    printed, _ = run_script("\n".join([*texts, "bm_run(100, 100)"]), "chip", "pyboard")
    microseconds, work, _ = printed.split(maxsplit=2)
    return 1e6 * int(work) / int(microseconds)


def _busy_game() -> Rom:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text('title = "Busy"')
        Path(folder, "main.py").write_text(_BUSY_GAME)
        return load_game(folder)


def _speed_row(game: Rom, name: str, target: int) -> Row:
    """Key 1 gets past the menus, and starts again whenever the aimless player has lost."""
    with Console(game, core="chip", seed=1) as console:
        clock = console.boot().hardware.clock
        now, idle, started = clock.now, clock.idle, time.process_time()
        for turn in range(_TURNS):
            console.step(KEY1, frames=2)
            console.step(LEFT if turn % 2 else RIGHT, frames=28)
        seconds, passed = time.process_time() - started, clock.now - now
        if console.status != Status.GAME:
            return Row(f"Chip core, headless: {name}", "it did not run", f"{target}x", False)
    speed, load = passed / SECOND / seconds, 1 - (clock.idle - idle) / passed
    measured = f"{speed:.1f}x real time, at {load:.0%} load"
    return Row(f"Chip core, headless: {name}", measured, f"{target}x", speed >= target)
