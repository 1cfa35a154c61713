"""What the editors of sprites and of maps share: the tools, the canvas and moving about it."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame
from pygame import Rect, Surface

from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.painter import Painter
from pillbox_tools.edit.documents.raster import Cells, Point
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.keys import CTRL, shortcut_of
from pillbox_tools.edit.views.toolkit import Row
from pillbox_tools.edit.views.view import Context, Kind, View
from pillbox_tools.edit.views.viewport import Viewport

TRAY_HEIGHT = 152

_TOOLS = {
    "pencil": ("b", "drag to draw. The right button erases, with any tool"),
    "line": ("l", "drag from end to end. Shift keeps it straight"),
    "rectangle": ("r", "drag from corner to corner. Shift makes a square"),
    "ellipse": ("e", "drag from corner to corner. Shift makes a circle"),
    "fill": ("f", "click to fill all that is alike and joined"),
    "select": ("s", "drag round something, then drag it or use the arrows. Esc lets go"),
    "pick": ("i", "click to draw with what is there. Alt and a click does so with any tool"),
}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SCROLL = 48
_EDGE_SCROLL = 12


class GridView(View[Kind]):
    keys: tuple[tuple[str, str], ...] = (
        ("Right button", "Erase"),
        ("Ctrl+A", "Select all"),
        ("Ctrl+X", "Cut"),
        ("Delete", "Clear the selection"),
        ("Arrows", "Move the selection, or scroll"),
        ("Wheel", "Scroll; with Shift, sideways"),
        ("Ctrl+Wheel", "Zoom"),
        ("Space+Drag", "Scroll, as the middle button does"),
    )
    least_first_zoom = 0

    def __init__(self, context: Context, entry: Entry, document: Kind, painter: Painter) -> None:
        super().__init__(context, entry, document)
        self.painter = painter
        self.viewport = Viewport()
        self.tray = Rect()
        self._space_held = False
        self._panning = False
        self._held_bar: int | None = None
        self._tool_before_pick = painter.tool

    def stored(self, cells: Cells) -> Changes:
        raise NotImplementedError

    def copy(self, cells: Cells) -> None:
        raise NotImplementedError

    def clipboard_cells(self, gesture: Hashable) -> Cells | None:
        """What was copied, made ready for this grid. Nothing, if it is of another kind."""
        raise NotImplementedError

    def draw_cells(self, surface: Surface, seen: Rect) -> None:
        raise NotImplementedError

    def ask_for_size(self) -> None:
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        return self.painter.busy

    def show_cells(self, cells: Cells, unit: tuple[int, int]) -> None:
        self.painter.load(cells)
        viewport, grid = self.viewport, (cells.shape[1], cells.shape[0])
        if (grid, unit) != (viewport.grid, viewport.unit):
            viewport.grid, viewport.unit = grid, unit
            viewport.fit(self.least_first_zoom)

    def arrange_canvas(self, area: Rect, side: int) -> None:
        """`side` is left free beside the canvas, and `tray` below it."""
        self.area = area
        self.tray = Rect(area.left, area.bottom - TRAY_HEIGHT, area.width, TRAY_HEIGHT)
        top = area.top + look.BUTTON + look.GAP
        canvas = Rect(area.left + side, top, area.width - side, self.tray.top - look.GAP - top)
        if canvas != self.viewport.rect:
            self.viewport.rect = canvas
            self.viewport.fit(self.least_first_zoom)
        row, widgets = Row(area.topleft), self.context.widgets
        button = partial(widgets.button, enabled=self.can_edit)
        for tool, (key, hint) in _TOOLS.items():
            use, in_use = partial(self.use, tool), partial(self._is_in_use, tool)
            button(row.place(), tool.title(), use, hint, key=key, picture=tool, selected=in_use)
        row.skip()
        widgets.switch(
            row.place(),
            "Filled",
            self.painter,
            "filled",
            "fills in rectangles and ellipses",
            key="u",
            picture="filled",
            enabled=self.can_edit,
        )
        row.skip()
        whole = "the selection, or else everything"
        for name, key, picture, action, hint in (
            ("Flip across", "h", "flip_x", partial(self._command, self.painter.flip, 1), whole),
            ("Flip over", "v", "flip_y", partial(self._command, self.painter.flip, 0), whole),
            ("Turn", "c", "turn", partial(self._command, self.painter.turn), f"clockwise: {whole}"),
            ("Copy", "ctrl+c", "copy", self._copy, whole),
            ("Paste", "ctrl+v", "paste", self._paste, "then drag it into place"),
        ):
            button(row.place(), name, action, hint, key=key, picture=picture)
        row.skip()
        button(row.place(62), "Resize", self.ask_for_size, "adds or cuts at the right and bottom")
        widgets.zoom_buttons(area, self.viewport.zoom_by, self.viewport.fit)

    def use(self, tool: str) -> None:
        if self.painter.tool != "pick":
            self._tool_before_pick = self.painter.tool
        self.painter.tool, self.painter.selection = tool, None

    def choose(self, value: int) -> None:
        """Whoever chooses a colour or a tile means to draw with it."""
        self.painter.value = value
        if self.painter.tool in ("select", "pick"):
            self.use("pencil")

    def handle(self, event: pygame.Event) -> None:
        viewport, modifiers = self.viewport, self.context.modifiers
        over = viewport.rect.collidepoint(self.context.mouse)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if over and event.button <= pygame.BUTTON_RIGHT:
                self._press(event.button, viewport.cell_at(event.pos))
            case pygame.MOUSEMOTION if self._panning:
                viewport.move(-event.rel[0], -event.rel[1])
            case pygame.MOUSEMOTION:
                self._drag()
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._release()
            case pygame.WINDOWFOCUSLOST:
                self._space_held = False
                self._release()
            case pygame.MOUSEWHEEL if over and modifiers & CTRL:
                viewport.zoom_by(event.y, self.context.mouse)
            case pygame.MOUSEWHEEL if over:
                across, down = event.precise_x * _SCROLL, -event.precise_y * _SCROLL
                if modifiers & pygame.KMOD_SHIFT or viewport.in_sight().h == viewport.grid[1]:
                    across, down = across + down, 0
                viewport.move(across, down)
            case pygame.KEYDOWN | pygame.KEYUP if event.key == pygame.K_SPACE:
                self._space_held = event.type == pygame.KEYDOWN
            case pygame.KEYDOWN if not self.busy:
                self._key(shortcut_of(event))

    def draw(self, surface: Surface) -> None:
        viewport, painter = self.viewport, self.painter
        if self.busy and not viewport.rect.collidepoint(self.context.mouse):
            beyond = pygame.Vector2(self.context.mouse)
            beyond -= Rect(self.context.mouse, (1, 1)).clamp(viewport.rect).topleft
            viewport.move(
                *(pygame.math.clamp(each, -_EDGE_SCROLL, _EDGE_SCROLL) for each in beyond)
            )
            self._drag()
        look.card(surface, viewport.rect, look.WELL)
        surface.set_clip(viewport.rect)
        self.draw_cells(surface, viewport.in_sight())
        if held := painter.selection:
            outline = viewport.rect_of(*held.corner, *held.piece.shape[::-1])
            pygame.draw.rect(surface, look.WELL, outline.inflate(6, 6), 1)
            pygame.draw.rect(surface, look.WARNING, outline.inflate(4, 4), 2)
        if (pointed := self._pointed()) and self.can_edit():
            pygame.draw.rect(surface, look.ACCENT, viewport.rect_of(*pointed).inflate(2, 2), 2)
        viewport.draw_bars(surface)
        surface.set_clip(None)

    def draw_lines(self, surface: Surface, every: tuple[int, int], shade: look.Color) -> None:
        """Darkens a line after every so many cells, unless they would crowd."""
        seen, cell = self.viewport.in_sight(), self.viewport.cell
        if min(every[0] * cell[0], every[1] * cell[1]) < 8:
            return
        whole = self.viewport.rect_of(*seen)
        for column in range(seen.left + -seen.left % every[0], seen.right, every[0]):
            line = (whole.left + (column - seen.left) * cell[0], whole.top, 1, whole.height)
            surface.fill(shade, Rect(line).clip(self.viewport.rect), pygame.BLEND_RGB_MULT)
        for row in range(seen.top + -seen.top % every[1], seen.bottom, every[1]):
            line = (whole.left, whole.top + (row - seen.top) * cell[1], whole.width, 1)
            surface.fill(shade, Rect(line).clip(self.viewport.rect), pygame.BLEND_RGB_MULT)

    def hint(self) -> tuple[str, str]:
        tool, pointed = self.painter.tool, self._pointed()
        place = "{} x {}".format(*self.viewport.grid)
        if held := self.painter.selection:
            place = "{1} x {0} selected".format(*held.piece.shape)
        if pointed:
            place = "{}, {}  in  ".format(*pointed) + place
        return f"{tool.title()}: {_TOOLS[tool][1]}" if self.can_edit() else "", place

    def commit(self, gesture: Hashable = None) -> None:
        """If the change is refused, the canvas goes back to what the file holds."""
        try:
            self.apply(self.stored(self.painter.cells), gesture=gesture)
        finally:
            self.load(self.document)

    def _is_in_use(self, tool: str) -> bool:
        return self.painter.tool == tool

    def _pointed(self) -> Point | None:
        point = self.viewport.cell_at(self.context.mouse)
        over = (
            self.viewport.rect.collidepoint(self.context.mouse) and not self.context.dialogs.current
        )
        return point if over and self.painter.contains(point) else None

    def _press(self, button: int, point: Point) -> None:
        if (bar := self.viewport.bar_at(self.context.mouse)) is not None and not self.busy:
            self._held_bar = bar
            self._drag()
        elif button == pygame.BUTTON_MIDDLE or self._space_held or not self.can_edit():
            self._panning = True
        elif self.painter.tool == "pick" or self.context.modifiers & pygame.KMOD_ALT:
            self.painter.pick(point)
            if self.painter.tool == "pick":
                self.use(self._tool_before_pick)
            self.choose(self.painter.value)
        elif not self.busy:
            self.painter.press(point, erasing=button == pygame.BUTTON_RIGHT)

    def _drag(self) -> None:
        if self._held_bar is not None:
            self.viewport.slide_bar(self._held_bar, self.context.mouse)
        evenly = bool(self.context.modifiers & pygame.KMOD_SHIFT)
        self.painter.drag(self.viewport.cell_at(self.context.mouse), evenly)

    def _release(self) -> None:
        self._panning, self._held_bar = False, None
        if self.busy:
            self.painter.release()
            self.commit()

    def _key(self, key: str) -> None:
        painter = self.painter
        if key in _ARROWS and painter.selection:
            self._command(painter.nudge, *_ARROWS[key])
        elif key in _ARROWS:
            self.viewport.move(*(step * _SCROLL for step in _ARROWS[key]))
        elif key == "escape":
            painter.selection = None
        elif key == "ctrl+a" and self.can_edit():
            painter.select_all()
        elif key in ("delete", "backspace", "ctrl+x") and painter.selection:
            if key == "ctrl+x":
                self._copy()
            self._command(painter.delete)

    def _command(self, command: Callable[..., None], *arguments: object) -> None:
        command(*arguments)
        self.commit()

    def _copy(self) -> None:
        self.copy(self.painter.copy())
        self.context.notify("Copied")

    def _paste(self) -> None:
        gesture = object()  # so that what the piece brings along is undone with it
        if (piece := self.clipboard_cells(gesture)) is not None:
            corner = self.viewport.in_sight().topleft
            if piece.shape == self.painter.cells.shape:
                corner = (0, 0)
            elif pointed := self._pointed():
                corner = pointed
            self.painter.paste(piece, corner)
            self.commit(gesture)
        else:
            self.context.notify(f"Copy part of a {self.entry.kind} first")
