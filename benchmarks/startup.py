"""How long `pillbox run` takes to show a picture: at the start, and after a save with --watch.

The real command runs in an X server of its own, whose screen is looked at from outside.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.report import Row
from tests.support.desktop import ink_on_desktop, x_server

_RUNS = 5
_PATIENCE = 60
_GAME = """
from pillbox import screen

def update():
    pass

def draw():
    screen.clear()
    screen.fill_rect(0, 0, {width}, 64)
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, x_server() as display:
        for what, game in (("the launcher", []), ("a bundled game", ["stay_in"])):
            # The first run fills the build cache.
            starts = [_start(display, Path(folder), game) for _ in range(_RUNS + 1)][1:]
            yield _row(f"pillbox run to first picture: {what}", starts, 1)
        yield _row("File saved to new picture, with --watch", _reloads(display, Path(folder)), 0.5)


def _row(what: str, seconds: list[float], target: float) -> Row:
    median = statistics.median(seconds)
    return Row(what, f"{median:.2f} s (worst {max(seconds):.2f})", f"{target} s", median <= target)


def _start(display: str, home: Path, arguments: list[str]) -> float:
    _until(display, lambda ink: ink == 1)  # the last window has gone
    began = time.perf_counter()
    with _running(display, home, arguments):
        return _until(display, lambda ink: 0 < ink < 1) - began


def _reloads(display: str, home: Path) -> list[float]:
    (project := home / "project").mkdir()
    (project / "rom.toml").write_text('title = "Bar"\n')
    (project / "main.py").write_text(_GAME.format(width=8))
    seconds = []
    _until(display, lambda ink: ink == 1)
    with _running(display, home, [str(project), "--watch"]):
        _until(display, lambda ink: 0 < ink < 0.1)
        for step in range(1, _RUNS + 1):
            time.sleep(0.5)
            width = 8 + 16 * step
            began = time.perf_counter()
            # The time makes each version new to the build cache.
            (project / "main.py").write_text(f"{_GAME.format(width=width)}# {began}\n")
            least = (width - 8) / 128
            seconds.append(_until(display, least.__lt__) - began)
    return seconds


def _until(display: str, wanted: Callable[[float], bool]) -> float:
    """The time at which the share of the LCD that is dark is first as wanted."""
    deadline = time.perf_counter() + _PATIENCE
    while time.perf_counter() < deadline:
        if wanted(float(ink_on_desktop(display).mean())):
            return time.perf_counter()
        time.sleep(0.01)
    raise TimeoutError("the picture did not appear")


@contextmanager
def _running(display: str, home: Path, arguments: list[str]) -> Iterator[None]:
    folders = {"XDG_DATA_HOME": str(home), "XDG_CONFIG_HOME": str(home)}
    devices = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "pillbox_tools", "run", *arguments]
    with subprocess.Popen(command, env=os.environ | folders | devices) as process:
        try:
            yield
        finally:
            process.terminate()
