"""A grid of things to choose from, which scrolls. Only those in sight are drawn."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface
from pygame_gui.elements import UIVerticalScrollBar

from pillbox_tools.edit.views.toolkit import Widgets

_BAR = 10


class ItemGrid:
    def __init__(
        self, draw_item: Callable[[Surface, Rect, int], None], pick: Callable[[int], object]
    ) -> None:
        self.count = 0
        self._draw_item = draw_item
        self._pick = pick
        self._top = 0
        self._rect = Rect()
        self._cell = (1, 1)
        self._bar_shows: tuple[int, int] | None = None  # the height and top that the bar shows

    def arrange(self, widgets: Widgets, rect: Rect, cell: tuple[int, int]) -> None:
        self._rect, self._cell, self._bar_shows = (
            rect.inflate(-_BAR, 0).move(-_BAR // 2, 0),
            cell,
            None,
        )
        place = Rect(rect.right - _BAR + 2, rect.top, _BAR - 2, rect.height)
        self._bar = widgets.add(UIVerticalScrollBar(place, 1, widgets.manager))

    def place_of(self, index: int) -> Rect:
        row, column = divmod(index, self._columns)
        corner = (column * self._cell[0], row * self._cell[1] - self._top)
        return Rect(corner, self._cell).move(self._rect.topleft)

    def index_at(self, position: tuple[int, int]) -> int | None:
        inside = self._rect.collidepoint(position)
        found = (each for each in self._in_sight() if self.place_of(each).collidepoint(position))
        return next(found, None) if inside else None

    def reveal(self, index: int) -> None:
        place = self.place_of(index)
        self._top += min(0, place.top - self._rect.top) or max(0, place.bottom - self._rect.bottom)

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> bool:
        if event.type == pygame.MOUSEWHEEL and self._rect.collidepoint(mouse):
            self._top -= round(event.precise_y * self._cell[1])
            return True
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and (index := self.index_at(event.pos)) is not None:
            self._pick(index)
            return True
        return False

    def draw(self, surface: Surface) -> None:
        self._follow_bar()
        surface.set_clip(self._rect)
        for index in self._in_sight():
            self._draw_item(surface, self.place_of(index), index)
        surface.set_clip(None)

    @property
    def _columns(self) -> int:
        return max(1, self._rect.width // self._cell[0])

    def _in_sight(self) -> range:
        first, last = self._top // self._cell[1], (self._top + self._rect.height) // self._cell[1]
        return range(max(0, first) * self._columns, min(self.count, (last + 1) * self._columns))

    def _follow_bar(self) -> None:
        bar, height = self._bar, -(-self.count // self._columns) * self._cell[1]
        hidden = max(0, height - self._rect.height)
        if bar.sliding_button and bar.sliding_button.held:
            travel = max(1, bar.scrollable_height - bar.sliding_button.rect.height)
            self._top = round(bar.scroll_position / travel * hidden)
            return
        self._top = max(0, min(self._top, hidden))
        if self._bar_shows != (height, self._top):
            self._bar_shows = (height, self._top)
            shown = max(self._rect.height / max(height, self._rect.height), 0.15)
            bar.set_visible_percentage(shown)
            bar.set_scroll_from_start_percentage(self._top / max(1, hidden) * (1 - shown))
            bar.show() if hidden else bar.hide()
