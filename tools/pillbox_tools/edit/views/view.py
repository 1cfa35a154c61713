"""What each editor is given, and what the window asks of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

import pygame
from pygame import Rect, Surface

from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_clip import MapClip
from pillbox_tools.edit.documents.notes import Note
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.edit.playback import Playback
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.dialogs import Dialogs
from pillbox_tools.edit.views.toolkit import Widgets
from pillbox_tools.rom.convert.source import Source

Kind = TypeVar("Kind", bound=Document)


@dataclass
class Context:
    """What all the views share."""

    workspace: Workspace
    widgets: Widgets
    dialogs: Dialogs
    playback: Playback
    notify: Callable[..., None]  # takes a text, and perhaps its colour
    show: Callable[[Entry], None]
    arrange: Callable[[], None]
    mouse: tuple[int, int] = (0, 0)
    modifiers: int = 0
    clipboard: Cells | MapClip | list[Note] | None = None  # from a sprite, a map or a tune


class View(Generic[Kind]):
    keys: tuple[tuple[str, str], ...] = ()  # for the help, besides those of its buttons

    def __init__(self, context: Context, entry: Entry, document: Kind) -> None:
        self.context = context
        self.entry = entry
        self.document = document
        self.area = Rect()

    @property
    def busy(self) -> bool:
        """Whether the mouse is in the middle of something."""
        return False

    def load(self, document: Kind) -> None:
        self.document = document

    def arrange(self, area: Rect) -> None:
        self.area = area

    def type_key(self, event: pygame.Event) -> bool:
        """Whether it took a key for its place on the keyboard, which comes before any shortcut."""
        return False

    def handle(self, event: pygame.Event) -> None:
        pass

    def draw(self, surface: Surface) -> None:
        pass

    def hint(self) -> tuple[str, str]:
        """What the mouse would do where it is, and where that is."""
        return "", ""

    def can_edit(self) -> bool:
        return not self.document.read_only

    def apply(self, changes: Changes, reshapes: bool = False, gesture: Hashable = None) -> None:
        workspace = self.context.workspace
        if reshapes:
            workspace.change_shape(self.entry, changes, gesture)
        else:
            workspace.change(self.entry, changes, gesture)
        self.load(workspace.open(self.entry))  # type: ignore[arg-type]


class MessageView(View[Document]):
    """In place of an editor: a file's error, or why there is nothing to edit."""

    def __init__(self, context: Context, entry: Entry, heading: str, text: str) -> None:
        super().__init__(context, entry, Document(Source(entry.path)))
        self.heading, self.text = heading, text

    def draw(self, surface: Surface) -> None:
        look.card(surface, self.area)
        x, y = self.area.left + 32, self.area.top + 32
        look.write(surface, self.heading, look.ACCENT, 20, "bold", topleft=(x, y))
        look.write(surface, self.text, size=15, wrap=self.area.width - 64, topleft=(x, y + 44))
