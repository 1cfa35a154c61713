"""Colours, lettering and smooth shapes, shared by all that the window draws."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

DESK = (27, 30, 38)
CARD = (38, 42, 53)
TEXT = (232, 233, 238)
DIM = (143, 149, 165)
ACCENT = (240, 108, 86)
GOOD = (112, 200, 170)
WARNING = (244, 196, 96)

_OVERSIZE = 3


@lru_cache(maxsize=16)
def font(size: int) -> pygame.font.Font:
    return pygame.font.Font(None, size)


def lettering(text: str, size: int, color: ColorLike, width: int = 0) -> Surface:
    """Wraps at `width`, if given. Small type is spaced so unevenly that it is shrunk from large."""
    large = font(size * _OVERSIZE).render(text, True, color, wraplength=width * _OVERSIZE)
    return pygame.transform.smoothscale_by(large, 1 / _OVERSIZE)


def write(
    surface: Surface, text: str, size: int, color: ColorLike, **anchor: tuple[int, int]
) -> Rect:
    """Draws one line, placed by a point of its rectangle, as in `center=(x, y)`."""
    image = lettering(text, size, color)
    return surface.blit(image, image.get_rect(**anchor))


def rounded(surface: Surface, color: ColorLike, rect: Rect, radius: int) -> None:
    """A rectangle with smooth round corners, in a colour that may be translucent."""
    radius = max(1, min(radius, rect.width // 2, rect.height // 2))
    shape = Surface(rect.size, pygame.SRCALPHA)
    shape.fill(color)
    disc = _disc(radius)
    for right in (0, 1):
        for bottom in (0, 1):
            corner = (right * (rect.width - radius), bottom * (rect.height - radius))
            quarter = (right * radius, bottom * radius, radius, radius)
            shape.blit(disc, corner, quarter, pygame.BLEND_RGBA_MIN)
    surface.blit(shape, rect)


@lru_cache(maxsize=64)
def _disc(radius: int) -> Surface:
    disc = Surface((radius * 2, radius * 2), pygame.SRCALPHA)
    disc.fill("white")
    offsets = np.arange(radius * 2) + 0.5 - radius
    inside = radius + 0.5 - np.hypot(offsets[:, None], offsets)
    pygame.surfarray.pixels_alpha(disc)[:] = 255 * np.clip(inside, 0, 1)
    return disc
