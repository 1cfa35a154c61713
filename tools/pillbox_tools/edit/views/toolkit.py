"""Buttons and sliders, each tied to its action, its key and its hint.

Buttons are drawn here: pygame_gui's are slow to make, and every change of asset makes dozens.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import pygame
from pygame import Rect, Surface
from pygame_gui import UIManager
from pygame_gui.core import UIElement
from pygame_gui.elements import UIHorizontalSlider

from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.keys import shortcut_of
from pillbox_tools.edit.views.pixel_images import icon

Action = Callable[[], object]
Question = Callable[[], bool]
Element = TypeVar("Element", bound=UIElement)


@dataclass
class Button:
    name: str
    rect: Rect
    action: Action
    hint: str
    key: str
    picture: str | Surface  # an icon's name, or nothing for a button that shows its name
    selected: Question
    enabled: Question


@dataclass
class Slider:
    name: str
    element: UIHorizontalSlider
    read: Callable[[], int]
    write: Callable[[int], object]
    hint: str
    enabled: Question
    shown: int | None = None


class Widgets:
    """One layer of controls."""

    def __init__(self) -> None:
        self.buttons: list[Button] = []
        self.sliders: list[Slider] = []
        self.gesture = object()  # a new one at each press of the mouse
        self._elements: list[UIElement] = []
        self._held: Button | None = None
        self._size = (1, 1)
        self._mouse = (0, 0)

    @cached_property
    def manager(self) -> UIManager:
        return UIManager(self._size, look.theme(), enable_live_theme_updates=False)

    @property
    def is_sliding(self) -> bool:
        handles = (slider.element.sliding_button for slider in self.sliders)
        return any(handle and handle.held for handle in handles)

    def clear(self, size: tuple[int, int]) -> None:
        if self._elements:
            self.manager.set_focus_set(None)
        for element in self._elements:
            element.kill()
        self.buttons, self.sliders, self._elements = [], [], []
        self._size, self._held = size, None

    def add(self, element: Element) -> Element:
        self.manager.set_window_resolution(self._size)
        self._elements.append(element)
        return element

    def button(
        self,
        rect: Rect,
        name: str,
        action: Action,
        hint: str = "",
        *,
        key: str = "",
        picture: str | Surface = "",
        selected: Question = lambda: False,
        enabled: Question = lambda: True,
    ) -> None:
        self.buttons.append(Button(name, rect, action, hint, key, picture, selected, enabled))

    def switch(
        self, rect: Rect, name: str, owner: object, field: str, hint: str, **details: Any
    ) -> None:
        """A button that turns a field of `owner` on and off, and is lit while it is on."""

        def is_on() -> bool:
            return bool(getattr(owner, field))

        def toggle() -> None:
            setattr(owner, field, not is_on())

        self.button(rect, name, toggle, hint, selected=is_on, **details)

    def option(
        self,
        rect: Rect,
        name: str,
        owner: object,
        field: str,
        value: object,
        hint: str,
        **details: Any,
    ) -> None:
        """A button that sets a field of `owner`, and is lit while that has its value."""
        choose = partial(setattr, owner, field, value)
        self.button(
            rect, name, choose, hint, selected=lambda: getattr(owner, field) == value, **details
        )

    def zoom_buttons(self, area: Rect, zoom_by: Callable[[int], None], fit: Action) -> Rect:
        """In the top right corner. Gives the place that they fill."""
        place = Rect(0, 0, 3 * look.BUTTON + 6, look.BUTTON).move_to(topright=area.topright)
        row = Row(place.topleft)
        self.button(row.place(), "Zoom out", partial(zoom_by, -1), key="-", picture="zoom_out")
        self.button(row.place(), "Zoom in", partial(zoom_by, 1), key="+", picture="zoom_in")
        self.button(row.place(), "Show all", fit, key="0", picture="fit")
        return place

    def slider(
        self,
        rect: Rect,
        name: str,
        limits: tuple[int, int],
        read: Callable[[], int],
        write: Callable[[int], object],
        hint: str,
        enabled: Question = lambda: True,
    ) -> None:
        """Its name and value stand above it."""
        track = Rect(rect.left, rect.bottom - 14, rect.width, 14)
        element = self.add(UIHorizontalSlider(track, limits[0], limits, self.manager))
        self.sliders.append(Slider(name, element, read, write, hint, enabled))

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was used up."""
        chosen = None
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._mouse = event.pos
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.gesture = object()
                self._held = self._enabled(lambda each: each.rect.collidepoint(event.pos))
                if self._held:
                    return True
                self._grab_slider(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._held:
                held, self._held = self._held, None
                chosen = held if held.rect.collidepoint(event.pos) else None
            case pygame.MOUSEWHEEL if self._turn_slider(event.y):
                return True
            case pygame.KEYDOWN if key := shortcut_of(event):
                chosen = self._enabled(lambda each: each.key == key)
        if chosen:
            chosen.action()
            return True
        return bool(self._elements and self.manager.process_events(event))

    def update(self, seconds: float) -> None:
        if self._elements:
            self.manager.update(seconds)
        for slider in self.sliders:
            self._follow(slider)

    def draw(self, surface: Surface) -> None:
        if self._elements:
            self.manager.draw_ui(surface)
        for button in self.buttons:
            self._draw_button(surface, button)
        for slider in self.sliders:
            track = Rect(slider.element.rect)
            look.write(surface, slider.name, look.DIM, 12, bottomleft=track.move(0, -1).topleft)
            value = str(slider.read()) if slider.enabled() else ""
            look.write(surface, value, size=12, bottomright=track.move(0, -1).topright)

    def hint_at(self, position: tuple[int, int]) -> str:
        for button in self.buttons:
            if button.rect.collidepoint(position):
                name = f"{button.name} ({button.key.title()})" if button.key else button.name
                return f"{name}: {button.hint}" if button.hint else name
        over = (each for each in self.sliders if each.element.rect.collidepoint(position))
        return next((f"{each.name}: {each.hint}. The wheel adjusts it" for each in over), "")

    def _enabled(self, is_wanted: Callable[[Button], bool]) -> Button | None:
        return next((each for each in self.buttons if is_wanted(each) and each.enabled()), None)

    def _draw_button(self, surface: Surface, button: Button) -> None:
        fill, color = look.RAISED, look.TEXT
        if not button.enabled():
            fill, color = look.CARD, look.FAINT
        elif button is self._held:
            fill = look.FAINT
        elif button.selected():
            fill, color = look.ACCENT, look.WELL
        elif button.rect.collidepoint(self._mouse):
            fill = look.HOVERED
        look.card(surface, button.rect, fill, 6)
        picture = button.picture
        if isinstance(picture, str):
            picture = icon(picture, color) if picture else look.text(button.name, color)
        surface.blit(picture, picture.get_rect(center=button.rect.center))

    def _grab_slider(self, position: tuple[int, int]) -> None:
        """A press anywhere on the track brings the handle there, ready to be dragged."""
        for slider in self.sliders:
            track, handle = slider.element.rect, slider.element.sliding_button
            beside = (
                handle and track.collidepoint(position) and not handle.rect.collidepoint(position)
            )
            if handle and beside and slider.enabled():
                low, high = slider.element.value_range
                along = position[0] - track.left - handle.rect.width / 2
                share = along / (track.width - handle.rect.width)
                slider.element.set_current_value(round(low + share * (high - low)), warn=False)

    def _turn_slider(self, steps: int) -> bool:
        """The wheel moves one by single steps, which a short track has no room for."""
        for slider in self.sliders:
            if slider.element.rect.collidepoint(self._mouse) and slider.enabled():
                low, high = slider.element.value_range
                self.gesture = object()
                slider.write(int(max(low, min(slider.read() + steps, high))))
                return True
        return False

    def _follow(self, slider: Slider) -> None:
        element = slider.element
        if slider.enabled() and not element.is_enabled:
            element.enable()
        elif element.is_enabled and not slider.enabled():
            element.disable()
        value = round(element.get_current_value())
        if slider.shown is not None and value != slider.shown:
            slider.shown = value
            slider.write(value)
        elif slider.read() != value or slider.shown is None:
            element.set_current_value(slider.read(), warn=False)
            slider.shown = round(element.get_current_value())


class Row:
    """Hands out places for controls, from left to right or from top to bottom."""

    def __init__(self, corner: tuple[int, int], downwards: bool = False) -> None:
        self.x, self.y = corner
        self._downwards = downwards

    def place(self, width: int = look.BUTTON) -> Rect:
        rect = Rect(self.x, self.y, width, look.BUTTON)
        self.skip((look.BUTTON if self._downwards else width) + 3)
        return rect

    def skip(self, length: int = look.GAP) -> None:
        if self._downwards:
            self.y += length
        else:
            self.x += length
