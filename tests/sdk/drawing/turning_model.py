"""What polygons, turned sprites and the raycaster should draw, a pixel at a time, in real numbers.

The console rounds, so a pixel that lies on a border may fall either way. Each model therefore takes
a `slip`: a small move, in pixels, of the point at which it looks.
"""

from fractions import Fraction
from math import cos, floor, inf, radians, sin, tan

from tests.sdk.drawing.model import BAYER, Model


def turned(x, y, degrees):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return x * c - y * s, x * s + y * c


def first_wall(cells, x, y, dx, dy):
    """The least t at which (x, y) + t (dx, dy) enters a wall, its cell, and the axis crossed."""
    crossings = []
    for row, line in enumerate(cells):
        for column, tile in enumerate(line):
            if tile and (column, row) != (floor(x), floor(y)):
                across = sorted(((column + side - x) / (dx or 1e-30)) for side in (0, 1))
                down = sorted(((row + side - y) / (dy or 1e-30)) for side in (0, 1))
                enters = max(across[0], down[0])
                if 0 <= enters < min(across[1], down[1], 64):
                    crossings.append((enters, column, row, down[0] > across[0]))
    return min(crossings, default=None)


class TurningModel(Model):
    def __init__(self, ink, slip=(0, 0)):
        super().__init__(None, ink)
        self.slip = slip

    def polygon(self, corners, x=0, y=0, angle=0, scale=1, color=1):
        self._paint(self._rim(self._sides(corners, x, y, angle, scale)), color)

    def fill_polygon(self, corners, x=0, y=0, angle=0, scale=1, color=1):
        sides = self._sides(corners, x, y, angle, scale)
        rim = self._rim(sides)
        crossings = {
            i: [
                floor(y0 + Fraction((i - x0) * (y1 - y0), x1 - x0))
                for x0, y0, x1, y1 in sides
                if min(x0, x1) <= i < max(x0, x1)
            ]
            for i in range(self.left, self.left + 128)
        }
        self._fill(lambda i, j: (i, j) in rim or sum(at < j for at in crossings[i]) % 2, color)

    def turned_sprite(self, art, x, y, angle=0, scale=1, frame=0, flip_x=False, color=None):
        marks = art.marks(0, 0, frame, flip_x)

        def mark(i, j):
            i += self.slip[0] + (1 - art.width % 2) / 2 - floor(x)
            j += self.slip[1] + (1 - art.height % 2) / 2 - floor(y)
            u, v = turned(i / scale, j / scale, -angle)
            return marks.get((floor(u + art.width / 2), floor(v + art.height / 2)))

        if scale > 0:
            self._stamp({at: mark(*at) for at in self._where(lambda *_: True)}, color)

    def column(self, art, x, y, height, along=0, frame=0, shade=16, color=None):
        self._stamp(self._slice(art, frame, floor(x), floor(y), floor(height), along, shade), color)

    def walls(self, grid, x, y, angle, fov, fade, outline, horizon, textures, color):
        self.eye, self.fade, self.horizon = (x, y, angle), fade, floor(horizon)
        self.focal = 64 / tan(radians(fov / 2))
        self.depths, planes, slices = [inf] * 128, [None] * 128, {}
        for i in range(128):
            dx, dy = turned(1, (i + self.slip[0] - 63.5) / self.focal, angle)
            if hit := first_wall(grid.cells, x, y, dx, dy):
                depth, column, row, is_level = hit
                if is_level:
                    planes[i], along = ("y", row + (dy < 0)), (x + depth * dx) * (-1) ** (dy > 0)
                else:
                    planes[i], along = ("x", column + (dx < 0)), (y + depth * dy) * (-1) ** (dx < 0)
                shade = self._faded(depth)
                shade -= shade // 4 if fade and is_level else 0
                self.depths[i], slices[i] = depth, (grid.cells[row][column] - 1, along, shade)
        for i, (frame, along, shade) in slices.items():
            depth = self.depths[i]
            height = self.focal / max(depth, 1 / 64)
            top = self.horizon - height / 2
            marks = self._slice(textures or grid.tiles, frame, i, top, height, along, shade)
            is_corner = (i > 0 and planes[i - 1] != planes[i] and depth < self.depths[i - 1]) or (
                i < 127 and planes[i + 1] != planes[i] and depth <= self.depths[i + 1]
            )
            for (_, j), mark in marks.items():
                is_end = not 1 <= j + 0.5 + self.slip[1] - top < height - 1
                is_line = outline and shade and (is_corner or is_end)
                marks[i, j] = "#" if is_line or mark == "#" else "o"
            self._stamp(marks, color)

    def sprite(self, art, x, y, frame, size, lift, color):
        depth, aside = turned(x - self.eye[0], y - self.eye[1], -self.eye[2])
        if depth >= 1 / 8 and (shade := self._faded(depth)):
            wall = self.focal / depth
            width = wall * size * art.width / art.height
            top = self.horizon + wall * (0.5 - lift - size)
            for i in range(128):
                along = (i + self.slip[0] - 63.5 - aside * wall) / width + 0.5
                if 0 <= along < 1 and depth < self.depths[i]:
                    self._stamp(self._slice(art, frame, i, top, wall * size, along, shade), color)

    def _faded(self, depth):
        depth *= 1 + self.slip[1] / 50
        return max(16 - floor(16 * depth / self.fade), 0) if self.fade else 16

    def _slice(self, art, frame, i, top, height, along, shade):
        rows, marks = art.frames[floor(frame) % len(art.frames)], {}
        for j in range(self.top, self.top + 64):
            if 0 <= (down := j + 0.5 + self.slip[1] - top) < height:
                mark = rows[floor(down / height * art.height)][floor(along % 1 * art.width)]
                is_thinned = BAYER[(j - self.top) % 4][(i - self.left) % 4] >= floor(shade)
                marks[i, j] = "o" if mark == "#" and is_thinned else mark
        return marks

    def _stamp(self, marks, color):
        self._paint([at for at in marks if marks[at] == "#"], 1 if color is None else color)
        if color is None:
            self._paint([at for at in marks if marks[at] == "o"], 0)

    def _sides(self, corners, x, y, angle, scale):
        offsets = [turned(i * scale, j * scale, angle) for i, j in corners]
        points = [(floor(x) + floor(i + 0.5), floor(y) + floor(j + 0.5)) for i, j in offsets]
        return [(*points[at - 1], *point) for at, point in enumerate(points)]

    def _rim(self, sides):
        return {point for side in sides for point in self._line(*side)}
