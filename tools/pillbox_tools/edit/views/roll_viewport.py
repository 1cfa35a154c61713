"""Which times and pitches of a tune are in sight, and where each is on the screen."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from pillbox_tools.edit.documents.notes import DRUMS, HIGHEST, LOWEST, WHOLE, Key

KEYS_WIDTH = 52
DRUM_ROW = 13

_RULER_HEIGHT = 22
_BAR_HEIGHT = 14
_ROW_HEIGHTS = (4, 14)
_LEAST_HANDY_ROW = 7
_TIME_TO_A_PIXEL = (WHOLE / 15_000, WHOLE / 6)
_MARGIN = 40  # pixels that stay in sight beside what is revealed


class RollViewport:
    """From the top: the ruler, the rows of pitches, the rows of drums and the scroll bar."""

    def __init__(self) -> None:
        self.rect = self.ruler = self.pitches = self.drums = self.bar = Rect()
        self.left = 0.0  # the time at the left edge
        self.per_pixel = WHOLE / 200
        self.row_height = _ROW_HEIGHTS[1]
        self._bottom = 60.0  # the pitch at the bottom edge

    @property
    def rows(self) -> Rect:
        return self.pitches.union(self.drums)

    @property
    def right(self) -> float:
        return self.left + self.pitches.width * self.per_pixel

    @property
    def pitches_in_sight(self) -> range:
        return range(int(self._bottom), int(self._bottom + self._row_count) + 1)

    def arrange(self, rect: Rect) -> None:
        self.rect = rect
        left, width = rect.left + KEYS_WIDTH, rect.width - KEYS_WIDTH
        self.ruler = Rect(left, rect.top, width, _RULER_HEIGHT)
        self.bar = Rect(left, rect.bottom - _BAR_HEIGHT, width, _BAR_HEIGHT)
        self.drums = Rect(left, 0, width, DRUM_ROW * len(DRUMS)).move_to(bottom=self.bar.top)
        self.pitches = Rect(self.ruler.bottomleft, (width, self.drums.top - 4 - self.ruler.bottom))

    def fit_time(self, length: float) -> None:
        self.left = 0
        self.per_pixel = pygame.math.clamp(length / self.pitches.width, *_TIME_TO_A_PIXEL)

    def has_room_for(self, pitches: Sequence[int]) -> bool:
        """In rows that are high enough to work in."""
        return self.pitches.height // _rows_for(pitches) >= _LEAST_HANDY_ROW

    def fit_pitches(self, pitches: Sequence[int]) -> None:
        low, high = min(pitches), max(pitches)
        height = self.pitches.height // _rows_for(pitches)
        self.row_height = max(_ROW_HEIGHTS[0], min(height, _ROW_HEIGHTS[1]))
        self._set_bottom((low + high + 1 - self._row_count) / 2)

    def scroll(self, across: float, up: float, end: int) -> None:
        """By pixels, in a tune that ends at `end`."""
        self.left = max(0, min(self.left + across * self.per_pixel, end))
        self._set_bottom(self._bottom + up / self.row_height)

    def zoom(self, steps: int, around: float) -> None:
        """The time `around` stays where it is, if it is in sight."""
        around = around if self.left <= around <= self.right else self.left
        pixels = (around - self.left) / self.per_pixel
        self.per_pixel = pygame.math.clamp(self.per_pixel / 1.4**steps, *_TIME_TO_A_PIXEL)
        self.left = max(0, around - pixels * self.per_pixel)

    def reveal_time(self, time: float) -> None:
        """It jumps, rather than creep along with each note."""
        margin, seen = _MARGIN * self.per_pixel, self.right - self.left
        if time > self.right - margin:
            self.left = time - seen * 0.6
        elif time < self.left:
            self.left = max(0, time - seen / 2)

    def follow(self, before: float, time: float) -> None:
        """Turns the page when what is playing leaves it, unless the user was looking elsewhere."""
        if self.left <= before <= self.right and not self.left <= time <= self.right:
            self.left = time

    def reveal_pitch(self, pitch: int) -> None:
        self._set_bottom(max(pitch + 2 - self._row_count, min(self._bottom, pitch - 1)))

    def x_of(self, time: float) -> int:
        return self.pitches.left + round((time - self.left) / self.per_pixel)

    def y_of(self, key: Key) -> int:
        """The middle of its row."""
        if isinstance(key, str):
            return self.drums.bottom - DRUM_ROW * DRUMS.index(key) - DRUM_ROW // 2 - 1
        return self.pitches.bottom - round((key + 0.5 - self._bottom) * self.row_height)

    def time_at(self, x: int) -> int:
        return max(0, round(self.left + (x - self.pitches.left) * self.per_pixel))

    def key_at(self, y: int) -> Key:
        return self.drum_at(y) if y >= self.drums.top else self.pitch_at(y)

    def pitch_at(self, y: int) -> int:
        pitch = int(self._bottom + (self.pitches.bottom - y) / self.row_height)
        return max(LOWEST, min(pitch, HIGHEST))

    def drum_at(self, y: int) -> str:
        return DRUMS[max(0, min((self.drums.bottom - 1 - y) // DRUM_ROW, len(DRUMS) - 1))]

    @property
    def _row_count(self) -> float:
        return self.pitches.height / self.row_height

    def _set_bottom(self, pitch: float) -> None:
        self._bottom = max(LOWEST, min(pitch, HIGHEST + 1 - self._row_count))


def _rows_for(pitches: Sequence[int]) -> int:
    return max(pitches) - min(pitches) + 4
