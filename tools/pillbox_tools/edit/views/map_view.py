"""The editor of tile maps."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from pillbox_base.errors import PillboxError
from pillbox_emulator.picture import HEIGHT, WIDTH
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_clip import MapClip, carried
from pillbox_tools.edit.documents.map_document import MapDocument, TextMapDocument
from pillbox_tools.edit.documents.painter import Painter
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.grid_view import GridView
from pillbox_tools.edit.views.item_grid import ItemGrid
from pillbox_tools.edit.views.pixel_images import image_of, thumbnail
from pillbox_tools.edit.views.toolkit import Row
from pillbox_tools.edit.views.view import Context
from pillbox_tools.rom.convert.art import CLEAR, INK

_FLAGS = {
    "solid": ("Solid", look.ACCENT, "bodies cannot pass through this tile"),
    "one_way": ("One-way", look.GOOD, "a platform that can be jumped through from below"),
}
_OVERVIEW_WIDTH = 200
_MOST_LABELS = 300


class MapView(GridView[MapDocument]):
    least_first_zoom = 3

    def __init__(self, context: Context, entry: Entry, document: MapDocument) -> None:
        painter = Painter(document.cells, document.clear, ord(document.marks[0]))
        super().__init__(context, entry, document, painter)
        self.items = ItemGrid(
            self._draw_choice, lambda index: self.choose(ord(self.choices[index]))
        )
        self._dragging_overview = False
        self._overview: Surface | None = None
        self.load(document)

    def load(self, document: MapDocument) -> None:
        if document.marks != self.document.marks or document.objects != self.document.objects:
            self.painter.selection = None  # what lies under it may have lost its meaning
        self.document, self._overview, self.painter.clear = document, None, document.clear
        self.choices = [*dict.fromkeys([chr(document.clear), *document.objects, *document.marks])]
        self.items.count = len(self.choices)
        if self._mark not in self.choices:
            self.painter.value = ord(document.marks[0])
        self._object_sprites = dict(self._find_object_sprites())
        self._numbers = np.zeros(max(map(ord, [*self.choices, "~"])) + 1, np.uint16)
        self._numbers[[*map(ord, document.marks)]] = range(1, len(document.marks) + 1)
        self._tiles = np.concatenate([np.full_like(document.tiles[:1], CLEAR), document.tiles])
        self.show_cells(document.cells, (document.tiles.shape[2], document.tiles.shape[1]))

    def stored(self, cells: Cells) -> Changes:
        return self._editable.with_cells(cells)

    def copy(self, cells: Cells) -> None:
        tile_file = self.context.workspace.tile_file(self.entry)
        self.context.clipboard = MapClip(cells, self.entry, self._editable, tile_file)

    def clipboard_cells(self, gesture: Hashable) -> Cells | None:
        if not isinstance(clip := self.context.clipboard, MapClip):
            return None
        count = len(self.document.tiles)
        cells, changes = carried(self.context.workspace, clip, self.entry)
        if changes:
            self.apply(changes, reshapes=True, gesture=gesture)
        if added := len(self.document.tiles) - count:
            path = self.context.workspace.tile_file(self.entry)
            self.context.notify(f"Added {added} of the pasted tiles to {path}")
        return cells

    def ask_for_size(self) -> None:
        (columns, rows), (width, height) = self.viewport.grid, self.viewport.unit
        self.context.dialogs.form(
            "Resize the map",
            "It grows or is cut at its right and bottom. "
            f"The screen shows {WIDTH // width} x {HEIGHT // height} of these tiles.",
            {"Columns": columns, "Rows": rows},
            lambda *size: self.apply(self._editable.resized(*size), reshapes=True),
        )

    def arrange(self, area: Rect) -> None:
        self.load(self.document)  # the objects' sprites may have changed
        self.arrange_canvas(area, 0)
        self.tray.width -= _OVERVIEW_WIDTH + look.GAP
        self._overview_card = Rect(
            self.tray.right + look.GAP, self.tray.y, _OVERVIEW_WIDTH, self.tray.h
        )
        inner, widgets = self.tray.inflate(-2 * look.GAP, -2 * look.GAP), self.context.widgets
        row, button = Row(inner.topleft), partial(widgets.button, enabled=self.can_edit)
        for flag, (name, _, hint) in _FLAGS.items():
            widgets.button(
                row.place(72),
                name,
                partial(self._toggle, flag),
                hint,
                selected=partial(self._chosen_has, flag),
                enabled=lambda: self.can_edit() and self._mark in self.document.marks,
            )
        button(row.place(84), "Draw tiles", self._draw_tiles, "each frame there is a tile", key="t")
        row.skip()
        hint = "a thing that the game's code finds in the map's objects, such as a coin"
        button(row.place(94), "New object", self._name_object, hint, key="n")
        button(
            row.place(72),
            "Rename",
            lambda: self._name_object(self._mark),
            "changes this object's type",
            key="f2",
            enabled=lambda: self._mark in self.document.objects,
        )
        choices = Rect(inner.left, inner.top + 38, inner.width, inner.height - 38)
        self.items.arrange(widgets, choices, (44, 49))

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            self._dragging_overview = pressed and self._overview_card.collidepoint(event.pos)
        if self._dragging_overview:
            place, (columns, rows) = self._overview_place(), self.viewport.grid
            x, y = pygame.Vector2(self.context.mouse) - place.topleft
            self.viewport.centre_on(x / place.width * columns, y / place.height * rows)
        elif not self.items.handle(event, self.context.mouse):
            super().handle(event)

    def choose(self, value: int) -> None:
        super().choose(value)
        if self._mark in self.choices:
            self.items.reveal(self.choices.index(self._mark))

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        look.card(surface, self.tray)
        self.items.draw(surface)
        look.card(surface, self._overview_card)
        place, seen = self._overview_place(), self.viewport.in_sight()
        if self._overview is None:
            self._overview = self._make_overview(place.size)
        surface.blit(self._overview, place)
        across, down = place.width / self.viewport.grid[0], place.height / self.viewport.grid[1]
        frame = Rect(seen.x * across, seen.y * down, seen.w * across, seen.h * down)
        pygame.draw.rect(surface, look.ACCENT, frame.move(place.topleft).inflate(4, 4), 2)

    def draw_cells(self, surface: Surface, seen: Rect) -> None:
        viewport = self.viewport
        cells = self.painter.cells[seen.top : seen.bottom, seen.left : seen.right]
        step = max(1, round(1 / viewport.zoom))
        numbers = self._numbers[cells]
        tiles = self._tiles[:, step // 2 :: step, step // 2 :: step][numbers]
        pixels = tiles.swapaxes(1, 2).reshape(seen.height * tiles.shape[2], -1)
        place = viewport.rect_of(*seen)
        surface.blit(pygame.transform.scale(image_of(pixels), place.size), place)
        self.draw_lines(surface, (1, 1), (232, 232, 232))
        screen = (max(1, WIDTH // viewport.unit[0]), max(1, HEIGHT // viewport.unit[1]))
        self.draw_lines(surface, screen, (130, 140, 170))
        things = np.argwhere(np.isin(cells, [*map(ord, self.document.objects)])).tolist()
        for row, column in things:
            spot = viewport.rect_of(seen.left + column, seen.top + row)
            if len(things) <= _MOST_LABELS and spot.height >= 12:
                self._draw_object(surface, spot, chr(cells[row, column]))
            else:
                surface.fill(look.WARNING, spot.clip(viewport.rect))

    def hint(self) -> tuple[str, str]:
        hint, place = super().hint()
        mouse = self.context.mouse
        if self._overview_card.collidepoint(mouse):
            return "The whole map. Click or drag to go somewhere", place
        if (index := self.items.index_at(mouse)) is not None:
            return self._describe(self.choices[index]), place
        x, y = point = self.viewport.cell_at(mouse)
        if self.viewport.rect.collidepoint(mouse) and self.painter.contains(point):
            place = f"{self._describe(chr(self.painter.cells[y, x]))}  at  {place}"
        return hint, place

    @property
    def _editable(self) -> TextMapDocument:
        assert isinstance(self.document, TextMapDocument)
        return self.document

    @property
    def _mark(self) -> str:
        return chr(self.painter.value)

    def _flags_of(self, mark: str) -> list[str]:
        return [flag for flag in _FLAGS if self.can_edit() and self._editable.has_flag(mark, flag)]

    def _chosen_has(self, flag: str) -> bool:
        return flag in self._flags_of(self._mark)

    def _describe(self, mark: str) -> str:
        number, kind = self.document.marks.find(mark) + 1, self.document.objects.get(mark)
        words = [f"Tile {number}"] if number else []
        if kind is not None:
            words.append(f'Object "{kind}"')
        words += [_FLAGS[flag][0].lower() for flag in self._flags_of(mark)]
        return ", ".join(words) or "Empty"

    def _draw_choice(self, surface: Surface, place: Rect, index: int) -> None:
        mark, picture = self.choices[index], Rect(place.left + 5, place.top + 4, 32, 32)
        if mark == self._mark:
            look.card(surface, picture.inflate(8, 8), look.ACCENT, 5)
            surface.fill(look.CARD, picture.inflate(2, 2))
        surface.blit(thumbnail(self._tiles[self._numbers[ord(mark)]], 32), picture)
        flags, label = self._flags_of(mark), self.document.objects.get(mark)
        if label is not None:
            self._draw_object(surface, picture, mark)
        color = _FLAGS[flags[0]][1] if flags else look.DIM
        label = label or (_FLAGS[flags[0]][0].lower() if flags else "" if index else "empty")
        look.write(surface, label, color, 10, room=44, midtop=picture.move(0, 2).midbottom)

    def _draw_object(self, surface: Surface, place: Rect, mark: str) -> None:
        side = min(place.width, place.height, 36) - 2
        if (pixels := self._object_sprites.get(mark)) is not None:
            look.card(surface, place, look.WARNING, 3)
            picture = thumbnail(pixels, side - 2)
            surface.blit(picture, picture.get_rect(center=place.center))
            return
        badge = Rect(0, 0, side, side).move_to(center=place.center)
        look.card(surface, badge, look.WARNING, side // 2)
        look.write(surface, mark, look.WELL, max(8, side * 2 // 3), "bold", center=badge.center)

    def _find_object_sprites(self) -> Iterator[tuple[str, Cells]]:
        """An object is shown as the sprite of the same name, if there is one."""
        workspace = self.context.workspace
        marks = {name.lower(): mark for mark, name in self.document.objects.items()}
        for entry in workspace.entries:
            if entry.kind == "sprite" and (mark := marks.get(entry.name.rpartition("/")[2])):
                with suppress(PillboxError):
                    if isinstance(sprite := workspace.open(entry), SpriteDocument):
                        yield mark, sprite.frames[0]

    def _overview_place(self) -> Rect:
        (columns, rows), (width, height) = self.viewport.grid, self.viewport.unit
        place = Rect(0, 0, columns * width, rows * height).fit(
            self._overview_card.inflate(-20, -20)
        )
        return Rect(place.topleft, (max(1, place.width), max(1, place.height)))

    def _make_overview(self, size: tuple[int, int]) -> Surface:
        """Each cell is as dark as its tile."""
        darkness = np.sqrt((self._tiles == INK).mean(axis=(1, 2)))[:, None]
        shades = (look.CLEAR + darkness * np.subtract(look.INK, look.CLEAR)).astype(np.uint8)
        colors = shades[self._numbers]
        colors[[*map(ord, self.document.objects)]] = look.WARNING
        picks = [np.arange(size[axis]) * self.viewport.grid[axis] // size[axis] for axis in (0, 1)]
        return pygame.surfarray.make_surface(colors[self.document.cells.T[np.ix_(*picks)]])

    def _toggle(self, flag: str) -> None:
        self.apply(self._editable.with_flag(self._mark, flag, not self._chosen_has(flag)))

    def _draw_tiles(self) -> None:
        workspace = self.context.workspace
        path = workspace.tile_file(self.entry)
        found = [entry for entry in workspace.entries if entry.path == path]
        if not found:
            raise PillboxError(f"{path} is outside the assets folder.")
        self.context.show(found[0])

    def _name_object(self, mark: str | None = None) -> None:
        def submit(typed: str) -> None:
            if not (name := typed.strip()):
                raise PillboxError("Give it a name, such as coin or player.")
            chosen = mark or self._editable.mark_for(name)
            self.apply(self._editable.with_object(chosen, name), reshapes=True)
            self.use("pencil")
            self.choose(ord(chosen))

        self.context.dialogs.form(
            "Rename the object" if mark else "New object",
            "Place it like a tile. The game finds each one in the map's objects, "
            'as a dict with "x", "y" and this name as its "type".',
            {"Name": self.document.objects[mark] if mark else ""},
            submit,
        )
