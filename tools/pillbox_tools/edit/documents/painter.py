"""The drawing tools, on a grid whose cells are a sprite's pixels or a map's characters."""

from typing import NamedTuple

import numpy as np

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import raster
from pillbox_tools.edit.documents.raster import Cells, Point


class Selection(NamedTuple):
    corner: Point
    piece: Cells
    under: Cells  # the grid without the piece, so that moving it across things spoils none

    def holds(self, point: Point) -> bool:
        height, width = self.piece.shape
        return 0 <= point[0] - self.corner[0] < width and 0 <= point[1] - self.corner[1] < height


class Painter:
    """`cells` shows each stroke as it is made. Its owner stores them when the stroke ends."""

    def __init__(self, cells: Cells, clear: int, value: int) -> None:
        self.cells = cells
        self.clear = clear
        self.value = value
        self.tool = "pencil"
        self.pattern = "Solid"
        self.filled = False
        self.selection: Selection | None = None
        self._before = cells
        self._points: list[Point] = []  # of the stroke that is being made
        self._erasing = False
        self._grip: Point | None = None  # where the selection is held, from its corner

    @property
    def busy(self) -> bool:
        return bool(self._points)

    def load(self, cells: Cells) -> None:
        if not np.array_equal(cells, self.cells):
            self.cells, self.selection, self._points = cells, None, []

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.cells.shape[1] and 0 <= point[1] < self.cells.shape[0]

    def pick(self, point: Point) -> None:
        if self.contains(point):
            self.value = int(self.cells[point[1], point[0]])

    def press(self, point: Point, erasing: bool = False) -> None:
        self._before, self._points, self._erasing, self._grip = self.cells, [point], erasing, None
        held = self.selection
        if self.tool == "select" and held and held.holds(point):
            self._grip = (point[0] - held.corner[0], point[1] - held.corner[1])
            return
        self.selection = None
        if self.tool != "select":
            self._paint(point)

    def drag(self, point: Point, evenly: bool = False) -> None:
        """`evenly` keeps to squares, circles, and lines at multiples of 45 degrees."""
        if not self.busy or point == self._points[-1] or self.tool == "fill":
            return
        self._points.append(point)
        if self._grip and self.selection:
            corner = (point[0] - self._grip[0], point[1] - self._grip[1])
            self._float(self.selection._replace(corner=corner))
        elif self.tool == "select":
            self._select(self._points[0], point)
        else:
            self._paint(self._evened(point) if evenly else point)

    def release(self) -> None:
        self._points = []

    def select_all(self) -> None:
        self.tool = "select"
        self._select((0, 0), (self.cells.shape[1], self.cells.shape[0]))

    def copy(self) -> Cells:
        """The selection, or else everything; and likewise for the other commands."""
        return self._chosen().piece

    def delete(self) -> None:
        self.cells, self.selection = self._chosen().under, None

    def paste(self, piece: Cells, corner: Point) -> None:
        self.tool = "select"
        self._float(Selection(corner, piece, self.cells))

    def nudge(self, across: int, down: int) -> None:
        if held := self.selection:
            self._float(held._replace(corner=(held.corner[0] + across, held.corner[1] + down)))

    def flip(self, axis: int) -> None:
        had_selection, chosen = self.selection is not None, self._chosen()
        self._float(chosen._replace(piece=np.flip(chosen.piece, axis)))
        if not had_selection:
            self.selection = None

    def turn(self) -> None:
        """Clockwise about its middle, but within the edges if it fits there."""
        had_selection, chosen = self.selection is not None, self._chosen()
        (height, width), (rows, columns) = chosen.piece.shape, self.cells.shape
        if not had_selection and height != width:
            raise PillboxError("Only a square turns whole. Select the part to turn.")
        shift = int((width - height) / 2)  # rounded alike both ways, so that two turns cancel
        x = max(0, min(chosen.corner[0] + shift, columns - height))
        y = max(0, min(chosen.corner[1] - shift, rows - width))
        self._float(Selection((x, y), np.rot90(chosen.piece, -1), chosen.under))
        if not had_selection:
            self.selection = None

    def _chosen(self) -> Selection:
        return self.selection or Selection((0, 0), self.cells, np.full_like(self.cells, self.clear))

    def _float(self, selection: Selection) -> None:
        self.selection = selection
        self.cells = raster.pasted(selection.under, selection.piece, selection.corner, self.clear)

    def _select(self, one: Point, other: Point) -> None:
        left, top, right, bottom = raster.box(one, other)
        left, top = max(left, 0), max(top, 0)
        area = np.s_[top : max(bottom + 1, 0), left : max(right + 1, 0)]
        under = self.cells.copy()
        under[area] = self.clear
        piece = self.cells[area]
        self.selection = Selection((left, top), piece, under) if piece.size else None

    def _evened(self, point: Point) -> Point:
        x, y = self._points[0]
        across, down = point[0] - x, point[1] - y
        longer = max(abs(across), abs(down))
        if self.tool == "line" and 2 * min(abs(across), abs(down)) < longer:
            return (point[0], y) if abs(across) == longer else (x, point[1])
        return x + (longer if across >= 0 else -longer), y + (longer if down >= 0 else -longer)

    def _paint(self, point: Point) -> None:
        shape, start, beneath = self.cells.shape, self._points[0], self._before
        match self.tool:
            case "pencil":
                mask, beneath = raster.path(shape, self._points[-2:]), self.cells
            case "line":
                mask = raster.path(shape, [start, point])
            case "rectangle":
                mask = raster.rectangle(shape, start, point, self.filled)
            case "ellipse":
                mask = raster.ellipse(shape, start, point, self.filled)
            case "fill" if self.contains(point):
                mask = raster.region(beneath, point)
            case _:
                return
        self.cells = beneath.copy()
        if self._erasing:
            self.cells[mask] = self.clear
        else:
            self.cells[mask & raster.pattern(self.pattern, shape)] = self.value
