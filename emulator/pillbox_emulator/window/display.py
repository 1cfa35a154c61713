"""The desktop's window, and what is drawn in it."""

import os
import time
from pathlib import Path
from typing import NamedTuple

import pygame

from pillbox_base.errors import PillboxError
from pillbox_emulator.window import overlays, shapes
from pillbox_emulator.window.exchange import Snapshot
from pillbox_emulator.window.graph import draw_graph
from pillbox_emulator.window.handheld import Handheld
from pillbox_emulator.window.keymap import Keymap
from pillbox_emulator.window.layout import LCD_SIZE, Layout, first_size
from pillbox_emulator.window.lcd import Lcd

_GRAPH_EVERY = 4  # frames


class Scene(NamedTuple):
    """All that is shown but the picture. Nothing is drawn while both stay the same."""

    keymap: Keymap
    held: frozenset[str]
    graph: bool
    smear: bool
    state: str
    notice: str
    panel: tuple[str, str, str] | None  # heading, text, footer
    help: Path | None  # the key file, which the help names


def connect() -> None:
    try:
        pygame.display.init()
        # With no desktop, SDL quietly falls back on a window that nobody can see.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")
    except pygame.error as error:
        raise PillboxError(
            f"Cannot open a window: {error}. To run without one, use --headless, "
            "as in --headless --frames 60 --screenshot picture.png."
        ) from None
    if pygame.display.get_driver() == "x11":
        # Or SDL loads OpenGL, which is slow to start, only to copy our pixels.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


class Display:
    def __init__(self, keymap: Keymap, with_graph: bool) -> None:
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._window = pygame.Window(
            "Pillbox", first_size(self._desktop, with_graph), resizable=True
        )
        self._window.minimum_size = LCD_SIZE
        self._window.set_icon(window_icon())
        self._full_screen = False
        self._with_graph = with_graph
        self._drawn: object = None
        self._drawn_at = time.perf_counter()
        self._arrange(self._fit(), keymap)

    def button_at(self, position: tuple[int, int]) -> str | None:
        return self._handheld.button_at(position)

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        pygame.mouse.set_visible(not self._full_screen)

    def invalidate(self) -> None:
        self._drawn = None

    def show(self, snapshot: Snapshot, scene: Scene) -> None:
        frame = snapshot.frame
        self._make_room_for_graph(scene.graph)
        if (layout := self._fit()) != self._layout or scene.keymap is not self._keymap:
            self._arrange(layout, scene.keymap)
        title = f"{snapshot.title} - Pillbox" if snapshot.title else "Pillbox"
        if self._window.title != title:
            self._window.title = title

        now = time.perf_counter()
        picture_changed = self._lcd.follow(frame, now - self._drawn_at, scene.smear)
        self._drawn_at = now
        drawn = (scene, scene.graph and frame.number // _GRAPH_EVERY)
        covered = scene.panel or scene.help or (layout.bare and scene.state)
        surface = self._window.get_surface()
        if drawn != self._drawn or (picture_changed and (covered or scene.notice)):
            self._drawn = drawn
            self._draw_all(surface, snapshot, scene)
        elif picture_changed:
            self._lcd.draw(surface)
        else:
            return
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()
        shapes.font.cache_clear()  # fonts do not outlive pygame.quit()

    def _draw_all(self, surface: pygame.Surface, snapshot: Snapshot, scene: Scene) -> None:
        layout = self._layout
        self._handheld.draw(surface, scene.held)
        self._lcd.draw(surface)
        if layout.with_graph:
            draw_graph(surface, layout, snapshot.recent)
        if scene.state:
            overlays.draw_badge(surface, layout, scene.state, at_top=True)
        if scene.help:
            overlays.draw_help(surface, layout, scene.keymap, scene.help)
        elif scene.panel:
            overlays.draw_panel(surface, layout, *scene.panel)
        if scene.notice:
            overlays.draw_badge(surface, layout, scene.notice, at_top=False)

    def _fit(self) -> Layout:
        size = self._window.get_surface().size
        return Layout.fit(size, with_graph=self._with_graph, bare=self._full_screen)

    def _arrange(self, layout: Layout, keymap: Keymap) -> None:
        self._layout, self._keymap = layout, keymap
        self._handheld = Handheld(layout, keymap)
        self._lcd = Lcd(layout)
        self.invalidate()

    def _make_room_for_graph(self, with_graph: bool) -> None:
        """A window that the user has not resized grows and shrinks with the graph."""
        if with_graph != self._with_graph:
            if self._window.size == first_size(self._desktop, self._with_graph):
                self._window.size = first_size(self._desktop, with_graph)
            self._with_graph = with_graph


def window_icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    shapes.rounded(icon, shapes.TEXT, pygame.Rect(2, 17, 60, 30), 15)
    icon.set_clip((0, 0, 32, 64))
    shapes.rounded(icon, shapes.ACCENT, pygame.Rect(2, 17, 60, 30), 15)
    icon.set_clip(None)
    return icon
