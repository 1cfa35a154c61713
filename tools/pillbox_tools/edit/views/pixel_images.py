"""Turns sprites' pixels and the editor's icons into surfaces."""

from functools import cache
from pathlib import Path

import numpy as np
import pygame
from pygame import Surface

from pillbox_tools.edit.documents.art_text import pixels_of
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.views import look
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER, read_art
from pillbox_tools.rom.convert.source import Source

# Besides the three values of a pixel: the chequer, and the onion skin over clear and over paper.
CLEAR_TOO, GHOST, GHOST_ON_PAPER = 1, 2, 3

_COLORS = {INK: look.INK, PAPER: look.PAPER, CLEAR: look.CLEAR, CLEAR_TOO: look.CLEAR_TOO}
_COLORS |= {GHOST: (176, 122, 104), GHOST_ON_PAPER: (236, 200, 168)}
_PALETTE = [_COLORS.get(value, look.WELL) for value in range(256)]
_MIRRORED = {"redo": ("undo", 1), "right": ("left", 1), "down": ("up", 0)}


def image_of(pixels: Cells) -> Surface:
    image = pygame.image.frombytes(pixels.tobytes(), pixels.shape[::-1], "P")
    image.set_palette(_PALETTE)
    return image


def thumbnail(pixels: Cells, side: int) -> Surface:
    """A square with the picture in its middle, enlarged by a whole number or else shrunk."""
    square = Surface((side, side))
    square.fill(look.CLEAR)
    step = max(1, max(pixels.shape) // (4 * side))  # a huge picture is only sampled
    pixels = pixels[::step, ::step]
    longest = max(pixels.shape)
    if longest <= side:
        image = pygame.transform.scale_by(image_of(pixels), side // longest)
    else:
        size = [max(1, length * side // longest) for length in pixels.shape[::-1]]
        image = pygame.transform.smoothscale(image_of(pixels).convert(square), size)
    square.blit(image, image.get_rect(center=square.get_rect().center))
    return square


@cache
def _icons() -> dict[str, Cells]:
    sections = read_art(Source(Path(__file__).with_name("icons.art")))
    icons = {section.name: pixels_of(section)[0] for section in sections}
    return icons | {name: np.flip(icons[other], axis) for name, (other, axis) in _MIRRORED.items()}


@cache
def icon(name: str, color: look.Color) -> Surface:
    image = image_of(_icons()[name])
    image.set_palette_at(INK, color)
    image.set_colorkey(CLEAR)
    return pygame.transform.scale_by(image, 2)
