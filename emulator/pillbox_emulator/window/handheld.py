"""The drawn console: its shell, and its buttons, each marked with the key that works it."""

from collections.abc import Container

import pygame
from pygame import Rect, Surface

from pillbox_emulator.window import shapes
from pillbox_emulator.window.keymap import Keymap
from pillbox_emulator.window.layout import Layout

_SHELL = (238, 231, 216)
_SHELL_EDGE = (196, 186, 166)
_SHELL_LIGHT = (252, 249, 241)
_RECESS = (221, 212, 194)
_PRINT = (128, 118, 102)
_BEZEL = (47, 52, 64)
_RUBBER = (62, 67, 81)

# x, y, width, height and corner radius, in the layout's units.
_BUTTONS = {
    "up": (22, 35, 12, 13, 2.5),
    "left": (9.5, 47.5, 13, 12, 2.5),
    "right": (33.5, 47.5, 13, 12, 2.5),
    "down": (22, 59, 12, 13, 2.5),
    "key1": (198.5, 51, 16, 16, 8),
    "key2": (217.5, 40, 16, 16, 8),
    "menu": (201, 19, 18, 6.5, 3.25),
}
_CAPTIONS = {"key1": "1", "key2": "2", "menu": "MENU"}
_ARROWS = {"Right": 0, "Down": 90, "Left": 180, "Up": 270}
_HINTS = ("help", "pause", "rewind", "fast_forward", "screenshot", "gif", "full_screen")
_TRAVEL = 1.0


class Handheld:
    def __init__(self, layout: Layout, keymap: Keymap) -> None:
        self._layout = layout
        self._keymap = keymap
        self._shell = Surface(layout.size)
        if not layout.bare:
            self._draw_shell()
            self._draw_hints()

    def draw(self, surface: Surface, held: Container[str]) -> None:
        surface.blit(self._shell)
        if not self._layout.bare:
            for action in _BUTTONS:
                self._draw_button(surface, action, action in held)

    def button_at(self, position: tuple[int, int]) -> str | None:
        buttons = () if self._layout.bare else _BUTTONS
        return next((name for name in buttons if self._place(name).collidepoint(position)), None)

    def _place(self, action: str) -> Rect:
        return self._layout.rect(*_BUTTONS[action][:4])

    def _shape(self, color: tuple[int, ...], *box_and_radius: float) -> None:
        *box, radius = box_and_radius
        shapes.rounded(self._shell, color, self._layout.rect(*box), self._layout.length(radius))

    def _draw_shell(self) -> None:
        layout, shell = self._layout, self._shell
        shell.fill(shapes.DESK)
        self._shape((17, 19, 25), 3, 8, 238, 99, 27)
        self._shape(_SHELL_EDGE, 4, 7, 236, 98, 26)
        self._shape(_SHELL_LIGHT, 4, 4, 236, 97, 26)
        self._shape(_SHELL, 4.3, 5, 235.4, 97, 26)
        self._shape(_SHELL_LIGHT, 51, 12.6, 142, 78, 6)
        self._shape(_BEZEL, 51, 12, 142, 78, 6)
        self._shape((24, 27, 34), 55.4, 16.4, 133.2, 69.2, 1.6)
        self._shape(_RECESS, 6.8, 32.8, 42.4, 42.4, 21.2)
        self._shape(_darker(_RUBBER), 21.5, 47.5, 13, 13, 1)
        self._shape(_RUBBER, 22, 47.5, 12, 12, 1)
        self._shape(_darker(_RUBBER), 25.5, 51, 5, 5, 2.5)
        for action, caption in _CAPTIONS.items():
            x, y, width, height, radius = _BUTTONS[action]
            self._shape(_RECESS, x - 1.2, y - 0.7, width + 2.4, height + 2.9, radius + 1.2)
            below = layout.point(x + width / 2, y + height + 3)
            shapes.write(shell, caption, layout.length(4), _PRINT, midtop=below)
        for column in range(5):
            for row in range(3):
                self._shape(_SHELL_EDGE, 203 + column * 4 - row, 81 + row * 4, 1.8, 1.8, 0.9)
        self._shape(_PRINT, 99, 94, 9, 4, 2)
        self._shape(shapes.ACCENT, 99, 94, 5.5, 4, 2)
        name_place = layout.point(111, 96.3)
        shapes.write(shell, "P I L L B O X", layout.length(7), _PRINT, midleft=name_place)

    def _draw_hints(self) -> None:
        size = self._layout.length(4)
        for index, action in enumerate(_HINTS):
            label, meaning = self._keymap.label(action), action.replace("_", " ")
            x, y = self._layout.point(26 + index * 32, 112)
            x -= shapes.lettering(f"{label}  {meaning}", size, shapes.DIM).width // 2
            key = shapes.write(self._shell, f"{label}  ", size, shapes.TEXT, midleft=(x, y))
            shapes.write(self._shell, meaning, size, shapes.DIM, midleft=(key.right, y))

    def _draw_button(self, surface: Surface, action: str, down: bool) -> None:
        layout = self._layout
        color = shapes.ACCENT if action.startswith("key") else _RUBBER
        radius = layout.length(_BUTTONS[action][4])
        top = self._place(action)
        base = top.move(0, layout.length(_TRAVEL))
        shapes.rounded(surface, _darker(color), base, radius)
        if down:
            top = base
        else:
            shapes.rounded(surface, color, top, radius)
        label = self._keymap.label(action)
        ink = shapes.WARNING if down else shapes.TEXT
        if label in _ARROWS:
            tip = pygame.Vector2(layout.length(2.4), 0).rotate(_ARROWS[label])
            corners = [top.center + tip.rotate(turn) for turn in (0, 120, 240)]
            pygame.draw.polygon(surface, ink, corners)
            pygame.draw.aalines(surface, ink, True, corners)
        else:
            size = layout.length(8 if len(label) == 1 else min(4.5, 28 / max(1, len(label))))
            shapes.write(surface, label, size, ink, center=top.center)


def _darker(color: tuple[int, int, int]) -> tuple[int, ...]:
    return tuple(channel * 2 // 3 for channel in color)
