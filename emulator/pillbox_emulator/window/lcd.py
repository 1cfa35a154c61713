"""The look of the LCD: a backlight, gaps between the pixels, and their shadows behind."""

import math

import numpy as np
import pygame
from pygame import Surface

from pillbox_emulator.picture import HEIGHT, WIDTH
from pillbox_emulator.window.exchange import Frame
from pillbox_emulator.window.layout import Layout

_UNLIT = pygame.Color(150, 166, 134)
_LIT = pygame.Color(216, 238, 192)
_INK = (18, 32, 30)
_GAP_ALPHA = 165
_SHADOW_ALPHA = 46
_MARGIN = 2
_SMEAR_SECONDS = 0.045


def _lighting(frame: Frame) -> tuple[float, float]:
    return frame.backlight, frame.contrast


class Lcd:
    def __init__(self, layout: Layout) -> None:
        self._place = layout.lcd
        self._scale = scale = layout.scale
        self._lit_area = self._place.inflate((0 if layout.bare else 2 * _MARGIN * scale,) * 2)
        self._darkness = np.zeros((WIDTH, HEIGHT), np.float32)
        self._frame = Frame()
        self._pixels = Surface((WIDTH, HEIGHT), pygame.SRCALPHA)
        self._pixels.fill(_INK)
        self._gaps = Surface(self._place.size, pygame.SRCALPHA)
        self._gaps.fill("white")
        if scale >= 3:
            alpha = pygame.surfarray.pixels_alpha(self._gaps)
            alpha[scale - 1 :: scale, :] = alpha[:, scale - 1 :: scale] = _GAP_ALPHA

    def follow(self, frame: Frame, elapsed: float, smear: bool) -> bool:
        """Let the crystals turn towards this frame's picture. Says whether anything changed."""
        pages = np.frombuffer(frame.picture.pages, np.uint8).reshape(HEIGHT // 8, WIDTH)
        target = np.unpackbits(pages.T, axis=1, bitorder="little").astype(np.float32)
        behind = self._darkness - target
        changed = behind.any() or _lighting(frame) != _lighting(self._frame)
        behind *= math.exp(-elapsed / _SMEAR_SECONDS) if smear else 0
        self._darkness = target + np.where(np.abs(behind) < 0.02, 0, behind)
        self._frame = frame
        return bool(changed)

    def draw(self, surface: Surface) -> None:
        # Too little contrast pales the ink, and too much darkens the paper.
        excess = self._frame.contrast
        paper = np.clip(0.05 + excess * 0.25, 0.01, 0.6)
        ink = np.clip(0.95 + excess * 0.55, 0.25, 1)
        pygame.surfarray.pixels_alpha(self._pixels)[:] = 255 * (
            paper + (ink - paper) * self._darkness
        )
        crystals = pygame.transform.scale(self._pixels, self._place.size)
        crystals.blit(self._gaps, special_flags=pygame.BLEND_RGBA_MIN)
        surface.fill(_UNLIT.lerp(_LIT, self._frame.backlight**0.3), self._lit_area)
        if depth := self._scale // 3:
            crystals.set_alpha(_SHADOW_ALPHA)
            surface.blit(crystals, self._place.move(depth, depth))
            crystals.set_alpha(255)
        surface.blit(crystals, self._place)
