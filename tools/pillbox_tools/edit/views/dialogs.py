"""Questions that stop the editor until they are answered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface
from pygame_gui.elements import UITextEntryLine

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.keys import latin_key, shortcut_of
from pillbox_tools.edit.views.toolkit import Action, Widgets

_WIDTH = 500
_MARGIN = 24
_ROW = 42
_TABLE_ROW = 22
_TABLE_COLUMNS = 3
_TABLE_WIDTH = 1040
_MOST_NAMES = 6


@dataclass
class Dialog:
    title: str
    text: str
    choices: Mapping[str, Action]  # Enter takes the first. One that raises leaves the dialog open
    cancel: str = "Cancel"  # Esc takes it. Nothing, if a choice must be made
    fields: dict[str, str] = field(default_factory=dict)  # what each holds, by its label
    table: Sequence[tuple[str, str]] = ()  # of keys and meanings
    error: str = ""


def listed(names: Iterable[str]) -> str:
    every = list(names)
    shown, more = ", ".join(every[:_MOST_NAMES]), len(every) - _MOST_NAMES
    return f"{shown} and {more} more" if more > 0 else shown


def whole_number(label: str, typed: str) -> int:
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) < 7 and int(digits)):
        raise PillboxError(f"{label} must be a whole number, from 1 up.")
    return int(digits)


class Dialogs:
    """One is shown at a time, and the others wait their turn."""

    def __init__(self, shown: Callable[[object], str]) -> None:
        self.widgets = Widgets()
        self._shown = shown
        self._waiting: list[Dialog] = []
        self._entries: dict[str, UITextEntryLine] = {}
        self._size = (0, 0)
        self._rect = Rect()

    @property
    def current(self) -> Dialog | None:
        return self._waiting[0] if self._waiting else None

    def ask(self, dialog: Dialog) -> None:
        self._waiting.append(dialog)
        self.arrange(self._size)

    def form(
        self, title: str, text: str, fields: Mapping[str, object], submit: Callable[..., object]
    ) -> None:
        """`submit` gets each field's text, or a number where the field started as one."""

        def read() -> None:
            typed = dialog.fields
            submit(
                *(
                    whole_number(label, typed[label]) if isinstance(first, int) else typed[label]
                    for label, first in fields.items()
                )
            )

        texts = {label: str(first) for label, first in fields.items()}
        self.ask(dialog := Dialog(title, text, {"OK": read}, fields=texts))

    def arrange(self, size: tuple[int, int]) -> None:
        self._size, self._entries = size, {}
        self.widgets.clear(size)
        if not (dialog := self.current):
            pygame.key.stop_text_input()  # or an input method would swallow the letter keys
            pygame.key.set_repeat(400, 50)
            return
        width = _TABLE_WIDTH if dialog.table else _WIDTH
        top = 64 + self._paragraph(dialog.text, width).height + 14
        body = _ROW * len(dialog.fields) + _TABLE_ROW * -(-len(dialog.table) // _TABLE_COLUMNS)
        self._rect = rect = Rect(0, 0, width, top + body + 44 + look.BUTTON + _MARGIN)
        rect.center = (size[0] // 2, size[1] * 9 // 20)
        self._body_top = rect.top + top
        for index, (label, typed) in enumerate(dialog.fields.items()):
            place = Rect(rect.left + 130, self._body_top + index * _ROW, width - 130 - _MARGIN, 34)
            entry = UITextEntryLine(place, self.widgets.manager, initial_text=typed)
            entry.set_text_length_limit(100)
            self._entries[label] = self.widgets.add(entry)
        choices = {**dialog.choices, **({dialog.cancel: lambda: None} if dialog.cancel else {})}
        right = rect.right - _MARGIN
        for index, (name, action) in reversed(list(enumerate(choices.items()))):
            place = Rect(0, 0, max(84, look.text(name, look.TEXT).width + 32), look.BUTTON)
            place.bottomright, right = (right, rect.bottom - _MARGIN), right - place.width - 8
            self._add_choice(place, name, action, is_first=index == 0)
        if self._entries:
            pygame.key.start_text_input()
            self._focus(0)

    def handle(self, event: pygame.Event) -> None:
        dialog, entries = self.current, list(self._entries.values())
        assert dialog
        key = shortcut_of(event)
        if key == "return":
            self._choose(next(iter(dialog.choices.values()), lambda: None))
        elif key == "escape" and dialog.cancel:
            self._choose(lambda: None)
        elif key == "tab" and entries:
            focused = next((index for index, each in enumerate(entries) if each.is_focused), -1)
            self._focus((focused + (-1 if event.mod & pygame.KMOD_SHIFT else 1)) % len(entries))
        else:
            if key:  # for the fields' own shortcuts
                event = pygame.Event(event.type, event.dict | {"key": latin_key(event)})
            self.widgets.handle(event)
            dialog.fields.update({label: each.get_text() for label, each in self._entries.items()})

    def draw(self, surface: Surface) -> None:
        if not (dialog := self.current):
            return
        rect, left = self._rect, self._rect.left + _MARGIN
        surface.fill((110, 110, 120), special_flags=pygame.BLEND_RGB_MULT)
        look.card(surface, rect.inflate(2, 2), look.HOVERED, 13)
        look.card(surface, rect, look.CARD, 12)
        room = rect.width - 2 * _MARGIN
        look.write(
            surface, dialog.title, size=20, face="bold", room=room, topleft=(left, rect.y + 22)
        )
        surface.blit(self._paragraph(dialog.text, rect.width), (left, rect.top + 62))
        for label, entry in self._entries.items():
            look.write(surface, label, midleft=(left, int(entry.rect.centery)))
        for index, (key, meaning) in enumerate(dialog.table):
            column, row = divmod(index, -(-len(dialog.table) // _TABLE_COLUMNS))
            x, y = left + column * room // _TABLE_COLUMNS, self._body_top + row * _TABLE_ROW
            look.write(surface, key, look.WARNING, topleft=(x, y))
            look.write(surface, meaning, topleft=(x + 110, y))
        corner = (left, rect.bottom - _MARGIN - look.BUTTON - 46)
        look.write(surface, dialog.error, look.WARNING, 13, wrap=room, topleft=corner)
        self.widgets.draw(surface)

    def _paragraph(self, text: str, width: int) -> Surface:
        return look.text(text, look.DIM, wrap=width - 2 * _MARGIN)

    def _add_choice(self, place: Rect, name: str, action: Action, is_first: bool) -> None:
        self.widgets.button(place, name, lambda: self._choose(action), selected=lambda: is_first)

    def _focus(self, index: int) -> None:
        entry = list(self._entries.values())[index]
        self.widgets.manager.set_focus_set(entry)
        entry.edit_position = len(entry.get_text())
        entry.select_range = [0, entry.edit_position]

    def _choose(self, action: Action) -> None:
        dialog = self._waiting[0]
        try:
            action()
        except (PillboxError, OSError) as error:
            dialog.error = self._shown(error)
        else:
            self._waiting.pop(0)
            self.arrange(self._size)
