"""How smooth `pillbox edit` stays on the largest assets that the builder accepts.

The window is driven in this process on SDL's dummy driver, with no game running. The times are
the processor's, so they leave out the desktop's copy of the picture and other programs' load.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pygame

from benchmarks.report import Row
from pillbox_base import paths
from pillbox_emulator.recording.sound import JACK_RATE
from pillbox_emulator.window.exchange import Exchange
from pillbox_tools.edit.documents import art_text, png_file
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.edit.views.editor_window import EditorWindow
from pillbox_tools.edit.views.tune_view import TuneView
from pillbox_tools.rom import load_game
from pillbox_tools.rom.convert.art import CLEAR, INK

_FRAME_MS = 1000 / 60
_STROKE_MS = 100  # what is still felt as instant
_TOML = """title = "Large"
[assets.world]
tiles = "tiles.art"
legend = "#=+"
[assets.sheet]
frame_width = 39
frame_height = 64
"""
_SUBJECTS = {
    "world": "a map of 400x250 tiles",
    "frames": "text art of 1,024 frames of 30x32",
    "sheet": "a PNG sheet of 1,024 frames of 39x64",
    "picture": "a PNG of 1598x1600",
}
_TUNES = {"song": "32 bars of four tracks, 1,024 notes", "suite": "a tune of 4,096 notes"}
_BARS = (
    "@piano c5/8 e g e c e g e |\n",
    "@strings e4/4 g e g |\n",
    "@bass c3/4 g c g |\n",
    "kick/16 hat hat hat snare hat hat hat kick hat kick hat snare hat hat hat |\n",
)


def rows() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"),
        mock.patch.object(paths, "data_folder", lambda: Path(name) / "data"),
    ):
        _write_project(project := Path(name) / "large")
        load_game(project)  # which shows that the builder accepts them
        window = EditorWindow(Workspace(project), Exchange())
        try:
            for asset, what in _SUBJECTS.items():
                yield from _measure(window, asset, what)
            for asset, what in _TUNES.items():
                yield from _measure_tune(window, asset, what)
        finally:
            window.close()


def _write_project(project: Path) -> None:
    def noise(*shape: int) -> np.ndarray:
        return np.random.default_rng(1).choice(np.array([INK, CLEAR], np.uint8), shape)

    (assets := project / "assets").mkdir(parents=True)
    (project / "rom.toml").write_text(_TOML)
    (project / "main.py").write_text("def update(): pass\ndef draw(): pass\n")
    (assets / "tiles.art").write_bytes(art_text.new_art(noise(1024, 8, 8)))
    (assets / "world.map").write_bytes(art_text.new_art(noise(1, 250, 400)))
    (assets / "frames.art").write_bytes(art_text.new_art(noise(1024, 32, 30)).replace(b"  ", b" "))
    (assets / "sheet.png").write_bytes(png_file.png_of(noise(32 * 64, 32 * 39)))
    (assets / "picture.png").write_bytes(png_file.png_of(noise(1600, 1598)))
    for name, bars in (("song", 32), ("suite", 128)):
        (assets / f"{name}.tune").write_text("track\n".join(bar * bars for bar in _BARS))


def _measure(window: EditorWindow, asset: str, what: str) -> Iterator[Row]:
    window.show(next(entry for entry in window.workspace.entries if entry.name == asset))
    x, y = window.view.area.move(0, -60).center
    moves, ends = [], []
    for stroke in range(5):
        button = pygame.BUTTON_RIGHT if stroke % 2 else pygame.BUTTON_LEFT
        _tick(window, pygame.MOUSEBUTTONDOWN, pos=(x, y), button=button)
        for step in range(20):
            motion = {"pos": (x + 4 * step, y + 2 * step), "rel": (4, 2), "buttons": (1, 0, 0)}
            moves.append(_tick(window, pygame.MOUSEMOTION, **motion))
        before = window.workspace.drafts.version
        ends.append(_tick(window, pygame.MOUSEBUTTONUP, pos=(x, y), button=button))
        assert window.workspace.drafts.version > before
    yield _row(f"A frame while drawing on {what}", moves, _FRAME_MS)
    yield _row(f"The end of a stroke on {what}", ends, _STROKE_MS)
    _tick(window, pygame.KEYDOWN, key=pygame.K_0, mod=0)
    whole = [_timed(window.tick) for _ in range(20)]
    yield _row(f"A frame zoomed right out on {what}", whole, _FRAME_MS)


def _measure_tune(window: EditorWindow, asset: str, what: str) -> Iterator[Row]:
    def press(key: int, place: int = 0) -> float:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=place, mod=0))
        return _tick(window, pygame.KEYUP, key=key, scancode=place, mod=0)

    def play() -> None:
        player.play(end * 9 // 10)
        assert playback.take(JACK_RATE // 40).any()

    window.show(next(entry for entry in window.workspace.entries if entry.name == asset))
    view, playback = window.view, window.context.playback
    assert isinstance(view, TuneView)
    player, end, before = view.player, view.composer.tune.end, window.workspace.drafts.version
    notes = [press(pygame.K_s, pygame.KSCAN_S) for _ in range(10)]
    assert window.workspace.drafts.version == before + len(notes)
    yield _row(f"Typing a note into {what}", notes, _STROKE_MS)
    yield _row(
        f"Starting to play near the end of {what}", [_timed(play) for _ in range(5)], _STROKE_MS
    )
    frames = [_timed(partial(playback.take, JACK_RATE // 60)) for _ in range(120)]
    yield _row(f"Mixing a frame of {what}", frames, _FRAME_MS / 4)
    player.stop()
    press(pygame.K_0)
    yield _row(
        f"A frame zoomed right out on {what}", [_timed(window.tick) for _ in range(20)], _FRAME_MS
    )


def _tick(window: EditorWindow, kind: int, **details: Any) -> float:
    pygame.event.post(pygame.Event(kind, **details))
    return _timed(window.tick)


def _timed(action: Callable[[], object]) -> float:
    began = time.process_time()
    action()
    return 1000 * (time.process_time() - began)


def _row(what: str, times: list[float], target: float) -> Row:
    median = statistics.median(times)
    return Row(
        what, f"{median:.1f} ms (worst {max(times):.0f})", f"{target:.0f} ms", median <= target
    )
