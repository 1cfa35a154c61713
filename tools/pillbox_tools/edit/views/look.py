"""The editor's colours and lettering, which follow the emulator's window."""

from functools import lru_cache
from importlib import resources
from typing import Any

import pygame
from pygame import Rect, Surface

from pillbox_emulator.window import shapes
from pillbox_emulator.window.shapes import ACCENT, CARD, DESK, DIM, GOOD, TEXT, WARNING

__all__ = ["ACCENT", "CARD", "DESK", "DIM", "GOOD", "TEXT", "WARNING"]

Color = tuple[int, int, int]

WELL = (20, 22, 29)
RAISED = (54, 59, 74)
HOVERED = (70, 76, 95)
FAINT = (92, 98, 115)
INK = (24, 36, 34)
PAPER = (222, 240, 200)
CLEAR = (150, 166, 144)
CLEAR_TOO = (138, 154, 133)  # the other squares of the chequer

GAP = 8
BUTTON = 32

_FACES = {"plain": "NotoSans-Regular", "bold": "NotoSans-Bold", "code": "FiraCode-Regular"}
_LONGEST_TEXT = 1200


def theme() -> dict[str, Any]:
    """For pygame_gui."""
    fills = {"normal": RAISED, "hovered": HOVERED, "disabled": CARD, "dark": WELL}
    fills |= {"selected": ACCENT, "active": FAINT, "disabled_dark": WELL}
    colours = {f"{state}_bg": color for state, color in fills.items()}
    colours |= {f"{state}_text": TEXT for state in ("normal", "hovered", "active")}
    colours |= {"selected_text": WELL, "disabled_text": FAINT, "normal_border": FAINT}
    flat = {"shape": "rounded_rectangle", "shape_corner_radius": "6"}
    flat |= {"border_width": "0", "shadow_width": "0", "text_horiz_alignment_padding": "2"}
    bar = flat | {"enable_arrow_buttons": "0", "shape_corner_radius": "4"}
    handle = {"misc": bar, "colours": _named({"normal_bg": DIM, "hovered_bg": TEXT})}
    return {
        "defaults": {"colours": _named(colours)},
        "text_entry_line": {"misc": flat | {"border_width": "1", "padding": "8,2"}},
        "horizontal_slider": {"misc": bar | {"sliding_button_width": "16"}},
        "horizontal_slider.#sliding_button": handle,
        "vertical_scroll_bar": {"misc": bar},
        "vertical_scroll_bar.#sliding_button": {"misc": bar},
    }


def _named(colours: dict[str, Color]) -> dict[str, str]:
    return {name: f"#{bytes(color).hex()}" for name, color in colours.items()}


@lru_cache(maxsize=16)
def _font(face: str, size: int) -> pygame.Font:
    return pygame.Font(str(resources.files("pygame_gui.data") / f"{_FACES[face]}.ttf"), size)


@lru_cache(maxsize=512)
def text(words: str, color: Color, size: int = 14, face: str = "plain", wrap: int = 0) -> Surface:
    safe = words[:_LONGEST_TEXT].encode(errors="replace").decode().replace("\0", "")
    return _font(face, size).render(safe or " ", True, color, wraplength=wrap)


def write(
    surface: Surface,
    words: str,
    color: Color = TEXT,
    size: int = 14,
    face: str = "plain",
    wrap: int = 0,
    room: int = 4096,
    **anchor: tuple[int, int],
) -> Rect:
    """Placed by a point of its rectangle, as in `midleft=(x, y)`, and cut short to fit `room`."""
    image = text(words, color, size, face, wrap)
    if image.width > room:
        kept = max(0, min(len(words), _LONGEST_TEXT) * room // image.width - 2)
        image = text(words[:kept] + "…", color, size, face)
    return surface.blit(image, image.get_rect(**anchor))


@lru_cache(maxsize=128)
def _card(size: tuple[int, int], color: Color, radius: int) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    image.fill((*color, 0))
    shapes.rounded(image, color, image.get_rect(), radius)
    image.set_alpha(255, pygame.RLEACCEL)
    return image


def card(surface: Surface, rect: Rect, color: Color = CARD, radius: int = 8) -> None:
    surface.blit(_card(rect.size, color, radius), rect)


def forget_fonts() -> None:
    """They do not outlive pygame.quit()."""
    _font.cache_clear()
    shapes.font.cache_clear()
