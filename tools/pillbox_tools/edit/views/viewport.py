"""Which part of a grid is in sight, and how large."""

import pygame
from pygame import Rect, Surface

from pillbox_tools.edit.documents.raster import Point
from pillbox_tools.edit.views import look

_ZOOMS = (0.125, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48)
_MARGIN = 12


class Viewport:
    """`unit` is a cell's size in the console's pixels, and `zoom` the size of one of those."""

    def __init__(self) -> None:
        self.rect = Rect()
        self.unit = (1, 1)
        self.grid = (1, 1)
        self.zoom: float = 1
        self.copies = 1  # of the grid each way, which `fit` leaves room for
        self._offset = pygame.Vector2()  # of the view's corner from the grid's

    @property
    def cell(self) -> tuple[int, int]:
        return max(1, int(self.unit[0] * self.zoom)), max(1, int(self.unit[1] * self.zoom))

    def rect_of(self, column: int, row: int, columns: int = 1, rows: int = 1) -> Rect:
        width, height = self.cell
        left, top = self.rect.left - int(self._offset.x), self.rect.top - int(self._offset.y)
        return Rect(left + column * width, top + row * height, columns * width, rows * height)

    def cell_at(self, position: tuple[int, int]) -> Point:
        first = self.rect_of(0, 0)
        return (position[0] - first.x) // first.width, (position[1] - first.y) // first.height

    def in_sight(self) -> Rect:
        """In cells."""
        return self._window.clip((0, 0), self.grid)

    def copies_in_sight(self) -> Rect:
        """The same with the copies round the grid."""
        return self._window.clip(Rect((0, 0), self.grid).scale_by(self.copies))

    def move(self, across: float, down: float) -> None:
        """A grid that fits stands in the middle."""
        self._offset += (across, down)
        for axis in (0, 1):
            spare = self.grid[axis] * self.cell[axis] - self.rect.size[axis]
            limited = max(-_MARGIN, min(self._offset[axis], spare + _MARGIN))
            self._offset[axis] = spare // 2 if spare <= -2 * _MARGIN else limited

    def centre_on(self, column: float, row: float) -> None:
        width, height = self.cell
        self._offset.update(column * width - self.rect.w / 2, row * height - self.rect.h / 2)
        self.move(0, 0)

    def zoom_by(self, steps: int, around: tuple[int, int] | None = None) -> None:
        zooms, before = self._zooms(), self.cell
        at = sum(zoom < self.zoom for zoom in zooms) + steps
        self.zoom = zooms[max(0, min(at, len(zooms) - 1))]
        anchor = pygame.Vector2(around or self.rect.center) - self.rect.topleft
        for axis in (0, 1):
            growth = self.cell[axis] / before[axis]
            self._offset[axis] = (self._offset[axis] + anchor[axis]) * growth - anchor[axis]
        self.move(0, 0)

    def fit(self, least: float = 0) -> None:
        room = min(
            (self.rect.size[axis] - 2 * _MARGIN) / (self.copies * self.grid[axis] * self.unit[axis])
            for axis in (0, 1)
        )
        zooms = self._zooms()
        self.zoom = max(zooms[0], least, *(zoom for zoom in zooms if zoom <= room))
        self._offset.update(-_MARGIN, -_MARGIN)
        self.move(0, 0)

    def bar_at(self, position: tuple[int, int]) -> int | None:
        """The axis of the scroll bar there. A grid that is all in sight has none."""
        for axis in (0, 1):
            near = position[1 - axis] >= self.rect.bottomright[1 - axis] - _MARGIN
            if near and self.in_sight().size[axis] < self.grid[axis]:
                return axis
        return None

    def slide_bar(self, axis: int, position: tuple[int, int]) -> None:
        share = (position[axis] - self.rect.topleft[axis]) / self.rect.size[axis]
        self._offset[axis] = share * self.grid[axis] * self.cell[axis] - self.rect.size[axis] / 2
        self.move(0, 0)

    def draw_bars(self, surface: Surface) -> None:
        rect, seen = self.rect, self.in_sight()
        across, down = rect.width / self.grid[0], rect.height / self.grid[1]
        if seen.width < self.grid[0]:
            bar = Rect(rect.x + seen.x * across, rect.bottom - 8, max(8, seen.width * across), 6)
            pygame.draw.rect(surface, look.ACCENT, bar, border_radius=3)
        if seen.height < self.grid[1]:
            bar = Rect(rect.right - 8, rect.y + seen.y * down, 6, max(8, seen.height * down))
            pygame.draw.rect(surface, look.ACCENT, bar, border_radius=3)

    @property
    def _window(self) -> Rect:
        left, top = self.cell_at(self.rect.topleft)
        right, bottom = self.cell_at(self.rect.bottomright)
        return Rect(left, top, right - left + 1, bottom - top + 1)

    def _zooms(self) -> list[float]:
        return [zoom for zoom in _ZOOMS if 1 <= zoom * min(self.unit) <= 128]
