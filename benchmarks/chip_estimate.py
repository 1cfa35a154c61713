"""The chip core's counts beside the only real scores that there are, and its speed with games."""

import dataclasses
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import geometric_mean

from benchmarks.report import Row
from pillbox_base.board import board_names, load_board
from pillbox_base.rom import Rom
from pillbox_base.sources import Source
from pillbox_emulator.console import Console
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.cores.chip.prerequisites import micropython_source
from pillbox_emulator.devices.buttons import KEY1, LEFT, RIGHT
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom import bundled_games, load_game

# From MicroPython's commit f2040bfc7e: a pyboard 1.0 at 168 MHz, with N=100 and M=100.
_REAL_HZ, _REAL_HEAP = 168_000_000, 103_168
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
    cycles = [_real_cycles_per_instruction(name) for name in REAL_SCORES]
    measured = f"{geometric_mean(cycles):.2f} ({min(cycles):.2f} to {max(cycles):.2f})"
    yield Row("Cycles per counted instruction on a real pyboard", measured)
    for board in board_names():
        for game in bundled_games():
            yield _speed_row(game, board, game.file_name, target=5)
    yield _speed_row(_busy_game(), "blackpill", "a game that fills the frame", target=2)


def _real_cycles_per_instruction(name: str) -> float:
    """The pyboard's floats are single, as the Black Pill's are. Its smaller heap matters too."""
    folder = micropython_source() / "tests" / "perf_bench"
    texts = [(folder / f"{file}.py").read_text(encoding="utf-8") for file in (name, "benchrun")]
    board, printed = load_board("blackpill"), list[str]()
    hardware = Hardware(dataclasses.replace(board, chip=board.chip | {"heap": _REAL_HEAP}))
    files = {"main.py": Source("\n".join([*texts, "bm_run(100, 100)"]))}
    with closing(ChipCore(hardware, Setup(files, printed.append, script=True))) as core:
        core.run_to_frame()
    microseconds, work, _ = "".join(printed).split(maxsplit=2)
    instructions = int(microseconds) * 1e6 / hardware.mcu.instruction_ps
    return _REAL_HZ * int(work) / REAL_SCORES[name] / instructions


def _busy_game() -> Rom:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text('title = "Busy"')
        Path(folder, "main.py").write_text(_BUSY_GAME)
        return load_game(folder)


def _speed_row(game: Rom, board: str, name: str, target: int) -> Row:
    """Key 1 gets past the menus, and starts again whenever the aimless player has lost."""
    with Console(game, core="chip", board=board, seed=1) as console:
        clock = console.boot().hardware.clock
        now, idle, started = clock.now, clock.idle, time.process_time()
        for turn in range(_TURNS):
            console.step(KEY1, frames=2)
            console.step(LEFT if turn % 2 else RIGHT, frames=28)
        seconds, passed = time.process_time() - started, clock.now - now
        if console.status != Status.GAME:
            return Row(f"Chip core, {board}: {name}", "it did not run", f"{target}x", False)
    speed, load = passed / SECOND / seconds, 1 - (clock.idle - idle) / passed
    measured = f"{speed:.1f}x real time, at {load:.0%} load"
    return Row(f"Chip core, {board}: {name}", measured, f"{target}x", speed >= target)
