"""The editor of sprites and of the cover."""

import time
from collections.abc import Hashable
from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from pillbox_base.errors import PillboxError
from pillbox_emulator.picture import HEIGHT, WIDTH, Picture
from pillbox_emulator.window.exchange import Frame
from pillbox_emulator.window.layout import Layout
from pillbox_emulator.window.lcd import Lcd
from pillbox_tools.edit.documents import raster
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.painter import Painter
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.documents.tile_order import Order, renumbered
from pillbox_tools.edit.views import look, pixel_images
from pillbox_tools.edit.views.dialogs import Dialog, listed
from pillbox_tools.edit.views.grid_view import GridView
from pillbox_tools.edit.views.item_grid import ItemGrid
from pillbox_tools.edit.views.keys import shortcut_of
from pillbox_tools.edit.views.pixel_images import image_of, thumbnail
from pillbox_tools.edit.views.toolkit import Row
from pillbox_tools.edit.views.view import Context
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER

_COLORS = {
    INK: ("Ink", "1", "dark on the screen"),
    PAPER: ("Paper", "2", "light, and hides what is behind it"),
    CLEAR: ("Transparent", "3", "lets what is behind it show"),
}
_PREVIEW_SCALE = 2
_BEZEL = 12


class SpriteView(GridView[SpriteDocument]):
    keys = (*GridView.keys, (", and .", "The frame before, and the next"))

    def __init__(self, context: Context, entry: Entry, document: SpriteDocument) -> None:
        super().__init__(context, entry, document, Painter(document.frames[0], CLEAR, INK))
        self.frame = 0
        self.onion_skin = False
        self.on_ink = False
        self.speed = 8
        self._thumbnails: dict[int, Surface] = {}
        self.items = ItemGrid(self._draw_frame, self.show_frame)
        self.load(document)

    def load(self, document: SpriteDocument) -> None:
        """After an undo or a reload, it turns to the frame that changed."""
        old, self.document = self.document.frames, document
        if old is not document.frames and old.shape == document.frames.shape:
            changed = np.flatnonzero((old != document.frames).any(axis=(1, 2)))
            self.frame = int(changed[0]) if len(changed) == 1 else self.frame
        if old is not document.frames:
            self._thumbnails.clear()
        self.items.count = len(document.frames)
        self.frame = min(self.frame, len(document.frames) - 1)
        self.show_cells(document.frames[self.frame], (1, 1))

    def stored(self, cells: Cells) -> Changes:
        return self.document.with_frame(self.frame, cells)

    def copy(self, cells: Cells) -> None:
        self.context.clipboard = cells

    def clipboard_cells(self, gesture: Hashable) -> Cells | None:
        return self.context.clipboard if isinstance(self.context.clipboard, np.ndarray) else None

    def show_frame(self, index: int) -> None:
        self.frame = index % len(self.document.frames)
        self.painter.selection = None
        self.load(self.document)
        self.items.reveal(self.frame)

    def ask_for_size(self) -> None:
        self.context.dialogs.form(
            "Resize the sprite",
            "Every frame grows or is cut at its right and bottom. The screen is 128 x 64.",
            {"Width": self.document.width, "Height": self.document.height},
            lambda width, height: self.apply(self.document.resized(width, height), reshapes=True),
        )

    def arrange(self, area: Rect) -> None:
        self.arrange_canvas(area, look.BUTTON + look.GAP)
        self._arrange_paints(Row((area.left, self.viewport.rect.top), downwards=True))
        self._bezel = Rect(0, 0, WIDTH * _PREVIEW_SCALE, HEIGHT * _PREVIEW_SCALE)
        self._bezel.midright = (self.tray.right - _BEZEL, self.tray.centery)
        self._lcd = Lcd(Layout(self._bezel.size, _PREVIEW_SCALE, self._bezel.topleft, True, False))
        self._bezel.inflate_ip(2 * _BEZEL, 2 * _BEZEL)
        self.tray.width -= self._bezel.width + look.GAP
        inner, widgets = self.tray.inflate(-2 * look.GAP, -2 * look.GAP), self.context.widgets
        row, button = Row(inner.topleft), partial(widgets.button, enabled=self.can_edit)
        for name, key, picture, action, hint in (
            ("New frame", "n", "plus", partial(self._add_frame, False), "a blank one, at the end"),
            ("Copy frame", "d", "copy", partial(self._add_frame, True), "to a new one at the end"),
            ("Delete frame", "", "bin", partial(self._delete_frame), "later frames move up"),
            ("Earlier", "", "left", partial(self._move_frame, -1), "swaps with the frame before"),
            ("Later", "", "right", partial(self._move_frame, 1), "swaps with the next frame"),
        ):
            button(row.place(), name, action, hint, key=key, picture=picture)
        row.skip(4)
        hint = "shows the frame before through this one"
        widgets.switch(
            row.place(), "Onion skin", self, "onion_skin", hint, key="o", picture="onion"
        )
        widgets.button(
            row.place(),
            "Side by side",
            self._toggle_tiling,
            "shows this frame among copies of itself, and all the frames in a row on the small LCD",
            key="t",
            picture="tiled",
            selected=self._is_tiling,
        )
        row.skip()
        speed = row.place(min(140, inner.right - row.x))
        hint = "frames a second in the preview. 0 shows the frame that you are drawing"
        write = partial(setattr, self, "speed")
        widgets.slider(speed, "Speed", (0, 30), lambda: self.speed, write, hint)
        frames = Rect(inner.left, inner.top + 40, inner.width, inner.height - 40)
        self.items.arrange(widgets, frames, (72, 88))

    def handle(self, event: pygame.Event) -> None:
        key = shortcut_of(event)
        if key in (",", ".") and not self.busy:
            self.show_frame(self.frame + (1 if key == "." else -1))
        elif event.type == pygame.MOUSEBUTTONDOWN and self._bezel.collidepoint(event.pos):
            self.on_ink = not self.on_ink
        elif not self.items.handle(event, self.context.mouse):
            super().handle(event)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        look.card(surface, self.tray)
        self.items.draw(surface)
        look.card(surface, self._bezel, look.RAISED)
        self._lcd.follow(Frame(picture=self.preview()), 0, smear=False)
        self._lcd.draw(surface)

    def preview(self) -> Picture:
        """The sprite in the middle of the console's screen."""
        frames = self.document.frames
        index = int(time.monotonic() * self.speed) if self.speed else self.frame
        pixels = self._sheet() if self._is_tiling() else self._pixels(index % len(frames))
        screen = np.full((HEIGHT, WIDTH), INK if self.on_ink else PAPER, np.uint8)
        corner = ((WIDTH - pixels.shape[1]) // 2, (HEIGHT - pixels.shape[0]) // 2)
        ink = raster.pasted(screen, pixels, corner, CLEAR) == INK
        return Picture(np.packbits(ink, axis=0, bitorder="little").tobytes())

    def draw_cells(self, surface: Surface, seen: Rect) -> None:
        if self._is_tiling():
            self._draw_copies(surface)
        area = np.s_[seen.top : seen.bottom, seen.left : seen.right]
        pixels, place = self.painter.cells[area].copy(), self.viewport.rect_of(*seen)
        if self.onion_skin and len(self.document.frames) > 1:
            before = self.document.frames[self.frame - 1][area] == INK
            pixels[before & (pixels == CLEAR)] = pixel_images.GHOST
            pixels[before & (pixels == PAPER)] = pixel_images.GHOST_ON_PAPER
        if self.viewport.zoom >= 4:
            odd = raster.pattern("Half", pixels.shape) ^ bool((seen.left + seen.top) % 2)
            pixels[odd & (pixels == CLEAR)] = pixel_images.CLEAR_TOO
        surface.blit(pygame.transform.scale(image_of(pixels), place.size), place)
        self.draw_lines(surface, (1, 1), (236, 236, 236))
        if self.viewport.zoom >= 3:
            self.draw_lines(surface, (8, 8), (200, 200, 200))

    def hint(self) -> tuple[str, str]:
        if self._bezel.collidepoint(self.context.mouse):
            return "The sprite at its true size on the console's screen. Click for a dark one", ""
        return super().hint()

    def _pixels(self, index: int) -> Cells:
        return self.painter.cells if index == self.frame else self.document.frames[index]

    def _is_tiling(self) -> bool:
        return self.viewport.copies > 1

    def _toggle_tiling(self) -> None:
        self.viewport.copies = 1 if self._is_tiling() else 3
        self.viewport.fit()

    def _draw_copies(self, surface: Surface) -> None:
        seen = self.viewport.copies_in_sight()
        rows = self.painter.cells.take(range(seen.top, seen.bottom), 0, mode="wrap")
        pixels = rows.take(range(seen.left, seen.right), 1, mode="wrap")
        place = self.viewport.rect_of(*seen)
        surface.blit(pygame.transform.scale(image_of(pixels), place.size), place)

    def _sheet(self) -> Cells:
        """As many frames as fit on the screen, in order and edge to edge, this one among them."""
        count, height, width = self.document.frames.shape
        across, down = max(1, WIDTH // width), max(1, HEIGHT // height)
        first = self.frame - self.frame % (across * down)
        frames = [self._pixels(index) for index in range(first, min(count, first + across * down))]
        across = min(across, len(frames))
        frames += [np.full_like(frames[0], CLEAR)] * (-len(frames) % across)
        return np.block([frames[at : at + across] for at in range(0, len(frames), across)])

    def _arrange_paints(self, column: Row) -> None:
        button, painter = partial(self.context.widgets.button, enabled=self.can_edit), self.painter
        for value, (name, key, hint) in _COLORS.items():
            pixels = np.full((4, 4), value, np.uint8)
            if value == CLEAR:
                pixels[raster.pattern("Half", (4, 4))] = pixel_images.CLEAR_TOO
            button(
                column.place(),
                name,
                partial(self.choose, value),
                hint,
                key=key,
                picture=thumbnail(pixels, 24),
                selected=partial(lambda value: painter.value == value, value),
            )
        column.skip()
        for digit, name in enumerate(raster.PATTERNS, 4):
            pixels = np.where(raster.pattern(name, (8, 8)), INK, CLEAR).astype(np.uint8)
            self.context.widgets.option(
                column.place(),
                f"{name} pattern",
                painter,
                "pattern",
                name,
                "for every tool. The screen has no greys, so patterns stand in for them",
                key=str(digit),
                picture=thumbnail(pixels, 16),
                enabled=self.can_edit,
            )

    def _draw_frame(self, surface: Surface, place: Rect, index: int) -> None:
        chosen, picture = index == self.frame, Rect(place.left + 3, place.top + 3, 64, 64)
        if chosen:
            look.card(surface, picture.inflate(6, 6), look.ACCENT, 4)
        if index not in self._thumbnails:
            self._thumbnails[index] = thumbnail(self.document.frames[index], 64)
        surface.blit(self._thumbnails[index], picture)
        color = look.TEXT if chosen else look.DIM
        look.write(surface, str(index), color, 12, midtop=picture.move(0, 3).midbottom)

    def _add_frame(self, copying: bool) -> None:
        changes = self.document.with_added(self.painter.cells if copying else None)
        self._rearrange(changes, [*range(len(self.document.frames)), None])
        self.show_frame(-1)

    def _delete_frame(self) -> None:
        document, frame = self.document, self.frame
        order = [each for each in range(len(document.frames)) if each != frame]

        def delete() -> None:
            if self.document is not document:
                raise PillboxError("Another program has changed this sprite. Look at it again.")
            self._rearrange(document.without(frame), order)

        emptied = renumbered(
            self.context.workspace, self.entry, document.without(frame), order
        ).emptied
        if not emptied:
            delete()
            return
        places = listed(
            f"{count:,} {'cell' if count == 1 else 'cells'} of {entry.name}"
            for entry, count in emptied.items()
        )
        text = f"It will be taken out of {places}. Undo brings it all back."
        self.context.dialogs.ask(Dialog("Delete a tile that is in use?", text, {"Delete": delete}))

    def _move_frame(self, step: int) -> None:
        if 0 <= (other := self.frame + step) < len(self.document.frames):
            order = [*range(len(self.document.frames))]
            order[self.frame], order[other] = other, self.frame
            self._rearrange(self.document.with_swapped(self.frame, other), order)
            self.show_frame(other)

    def _rearrange(self, changes: Changes, order: Order) -> None:
        changes, maps, _ = renumbered(self.context.workspace, self.entry, changes, order)
        self.apply({self.entry.path: self.document.source.content()} | changes, reshapes=True)
        if maps:
            names = listed(entry.name for entry in maps)
            self.context.notify(f"Updated {names}. Check any tile numbers in the game's code")
