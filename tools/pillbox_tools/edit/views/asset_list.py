"""The project's assets, each with the call that loads it, and the ways to make and remove them."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import new_assets
from pillbox_tools.edit.documents.asset_files import AssetFiles
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.dialogs import Dialog, listed
from pillbox_tools.edit.views.item_grid import ItemGrid
from pillbox_tools.edit.views.pixel_images import icon, thumbnail
from pillbox_tools.edit.views.toolkit import Row
from pillbox_tools.edit.views.view import Context

_THUMBNAIL = 36
_ITEM_HEIGHT = 46
_FORMS: dict[str, tuple[str, dict[str, object], Callable[..., Entry]]] = {
    "sprite": (
        'Text art, or a PNG if the name ends in .png. The name "cover" makes the picture '
        "that the launcher shows, of up to 48 x 48.",
        {"Name": "", "Width": 16, "Height": 16},
        new_assets.new_sprite,
    ),
    "map": (
        "The screen shows 16 x 8 tiles of 8 x 8. Tiles names the sprite whose frames are the "
        "tiles. If there is none of that name, it is made, with a few to start from.",
        {"Name": "", "Columns": 32, "Rows": 8, "Tiles": "tiles"},
        new_assets.new_map,
    ),
    "tune": ("Four empty bars, for sound.play_music.", {"Name": ""}, new_assets.new_tune),
    "effect": ("A short sound, for sound.play_effect.", {"Name": ""}, new_assets.new_effect),
}


class AssetList:
    def __init__(self, context: Context) -> None:
        self.chosen: Entry | None = None
        self.items = ItemGrid(self._draw_entry, lambda index: context.show(self._entries[index]))
        self.files = AssetFiles(context.workspace)
        self._context = context
        self._entries: list[Entry] = []
        self._pictures: dict[Entry, Surface] = {}
        self._known: object = None  # the state of the files that the pictures show

    def arrange(self, area: Rect) -> None:
        row, widgets = Row(area.topleft), self._context.widgets
        width = (area.width - 9) // len(_FORMS)
        for kind in _FORMS:
            widgets.button(row.place(width), f"New {kind}", partial(self._ask_for, kind))
        top = look.BUTTON + look.GAP
        self._card = Rect(area.left, area.top + top, area.width, area.height - top)
        inner = self._card.inflate(-8, -8)
        columns = inner.width // 225
        self.items.arrange(widgets, inner, ((inner.width - 10) // columns, _ITEM_HEIGHT))

    def choose(self, entry: Entry | None) -> None:
        self._entries, self.chosen = self._context.workspace.entries, entry
        self.items.count = len(self._entries)
        if entry:
            self.items.reveal(self._entries.index(entry))

    def handle(self, event: pygame.Event) -> bool:
        return self.items.handle(event, self._context.mouse)

    def hint(self) -> str:
        index = self.items.index_at(self._context.mouse)
        return "" if index is None else self._context.workspace.shown(self._entries[index].path)

    def draw(self, surface: Surface) -> None:
        self._entries = self._context.workspace.entries
        self.items.count = len(self._entries)
        look.card(surface, self._card)
        self.items.draw(surface)

    def _ask_for(self, kind: str) -> None:
        text, fields, make = _FORMS[kind]
        context = self._context
        context.dialogs.form(
            f"New {kind}",
            text,
            fields,
            lambda *typed: context.show(make(context.workspace, *typed)),
        )

    def ask_to_rename(self, entry: Entry) -> None:
        def rename(typed: str) -> None:
            renamed = self.files.rename(entry, typed)
            self._context.show(renamed)
            if renamed != entry:
                self._report(f"Renamed {entry.name} to {renamed.name}", entry)

        text = f"Its settings and its maps follow. {self._in_code(entry)}"
        fields = {"Name": self.files.changeable_name(entry)}
        self._context.dialogs.form(f"Rename {entry.name}", text, fields, rename)

    def ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            folder = self.files.delete(entry)
            self._report(
                f"Moved {entry.name} to {folder}" if folder else f"Deleted {entry.name}", entry
            )

        text = f"Undo brings it back. {self._in_code(entry)}"
        self._context.dialogs.ask(Dialog(f"Delete {entry.name}?", text, {"Delete": delete}))

    def _in_code(self, entry: Entry) -> str:
        if places := listed(self.files.mentions(entry)):
            return f"The game's code is not changed, and has this name in {places}."
        return "The game's code does not have this name in quotes."

    def _report(self, done: str, entry: Entry) -> None:
        if places := listed(self.files.mentions(entry)):
            self._context.notify(f"Now change {places}. {done}", look.WARNING)
        else:
            self._context.notify(done)

    def _draw_entry(self, surface: Surface, place: Rect, index: int) -> None:
        entry, context = self._entries[index], self._context
        if entry == self.chosen:
            look.card(surface, place.inflate(-2, -2), look.HOVERED, 6)
        elif place.collidepoint(context.mouse):
            look.card(surface, place.inflate(-2, -2), look.RAISED, 6)
        surface.blit(self._picture_of(entry), place.move(5, 5))
        x, room = place.left + _THUMBNAIL + 12, place.width - _THUMBNAIL - 14
        name = look.write(surface, entry.name, room=room - 14, topleft=(x, place.top + 4))
        if context.workspace.drafts.is_unsaved(entry.path):
            pygame.draw.aacircle(surface, look.WARNING, (name.right + 8, name.centery + 1), 3)
        call = "shown by the launcher" if entry.is_cover else entry.call
        look.write(surface, call, look.DIM, 11, room=room, topleft=(x, place.top + 24))

    def _picture_of(self, entry: Entry) -> Surface:
        workspace = self._context.workspace
        if self._known != (known := (workspace.drafts.version, workspace.entries)):
            self._known, self._pictures = known, {}
        if entry not in self._pictures:
            self._pictures[entry] = self._make_picture(entry)
        return self._pictures[entry]

    def _make_picture(self, entry: Entry) -> Surface:
        try:
            document = self._context.workspace.open(entry)
            if isinstance(document, SpriteDocument):
                return thumbnail(document.frames[0], _THUMBNAIL)
            symbol = icon(entry.kind, look.GOOD if entry.kind == "map" else look.DIM)
        except PillboxError:
            symbol = icon("broken", look.ACCENT)
        picture = Surface((_THUMBNAIL, _THUMBNAIL))
        picture.fill(look.WELL)
        picture.blit(symbol, symbol.get_rect(center=picture.get_rect().center))
        return picture
