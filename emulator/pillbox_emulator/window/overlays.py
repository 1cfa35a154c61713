"""What is written over the handheld: help, problems, notices and the state of the tools."""

from pathlib import Path

import pygame
from pygame import Rect, Surface

from pillbox_emulator.window import shapes
from pillbox_emulator.window.keymap import ACTIONS, Keymap
from pillbox_emulator.window.layout import Layout

_VEIL = (22, 25, 32, 250)
_LONGEST_LINE = 400
_MOST_LINES = 12
_HELP_FOOTER = "Gamepads work too. Drop a ROM on the window to play it. All keys can be set in"


def draw_help(surface: Surface, layout: Layout, keymap: Keymap, keys_file: Path) -> None:
    rows = (len(ACTIONS) + 1) // 2
    step = max(8, min(layout.size[1] // (rows + 5), layout.size[0] // 34))
    size = step * 3 // 4
    panel = Rect(0, 0, step * 32, step * (rows + 4))
    panel.center = surface.get_rect().center
    surface.fill(shapes.DESK)
    for index, (action, (meaning, _)) in enumerate(ACTIONS.items()):
        column, row = divmod(index, rows)
        x, y = panel.left + step * (2 + column * 16), panel.top + step * (row + 1)
        shapes.write(surface, meaning, size, shapes.DIM, topleft=(x, y))
        keys = ", ".join(keymap.names(action))
        shapes.write(surface, keys, size, shapes.TEXT, topleft=(x + step * 6, y))
    for row, line in enumerate((_HELP_FOOTER, str(keys_file))):
        place = (panel.centerx, panel.bottom - step * 2 + row * size)
        shapes.write(surface, line, size * 5 // 6, shapes.DIM, center=place)


def draw_panel(surface: Surface, layout: Layout, heading: str, text: str, footer: str) -> None:
    size = layout.text_size
    cover = layout.lcd.inflate((layout.length(6),) * 2).clip(surface.get_rect())
    width = cover.width
    parts = [
        _paragraph(heading, size * 5 // 4, shapes.ACCENT, width - 2 * size),
        _paragraph(text, size, shapes.TEXT, width - 2 * size),
        _paragraph(footer, size, shapes.DIM, width - 2 * size),
    ]
    height = sum(part.height + size // 2 for part in parts) + size * 3 // 2
    panel = cover.union(cover.topleft, (width, height))
    shapes.rounded(surface, _VEIL, panel, size // 2)
    y = panel.top + size
    for part in parts:
        y = surface.blit(part, (panel.left + size, y)).bottom + size // 2


def draw_badge(surface: Surface, layout: Layout, text: str, *, at_top: bool) -> None:
    """A few words, clear of the picture unless that fills the window."""
    size = layout.text_size
    color = shapes.WARNING if at_top else shapes.TEXT
    words = _paragraph(text, size, color, layout.size[0] - 3 * size)
    badge = words.get_rect(width=words.get_bounding_rect().right).inflate(size, size // 2)
    gap = layout.length(4)
    if at_top:
        badge.midbottom = (layout.lcd.centerx, layout.lcd.top - gap)
    else:
        badge.midtop = (layout.lcd.centerx, layout.lcd.bottom + gap)
    badge.clamp_ip(surface.get_rect())
    shapes.rounded(surface, _VEIL, badge, size // 2)
    surface.blit(words, badge.move(size // 2, size // 4))


def _paragraph(text: str, size: int, color: pygame.typing.ColorLike, width: int) -> Surface:
    lines = text.encode(errors="replace").decode().replace("\0", "").splitlines()
    if len(lines) > _MOST_LINES:
        lines[2 : 3 - _MOST_LINES] = ["..."]
    shown = "\n".join(line[:_LONGEST_LINE] for line in lines)
    return shapes.lettering(shown, size, color, max(width, size))
