"""What every drawing call should do, a pixel at a time, with no thought for speed."""

from fractions import Fraction
from math import floor

BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
HALF = Fraction(1, 2)


class Art:
    """Frames as lists of rows, of `#` (ink), `o` (paper) and `.` (transparent)."""

    def __init__(self, frames):
        self.frames = frames
        self.width, self.height = len(frames[0][0]), len(frames[0])

    def marks(self, x, y, frame=0, flip_x=False, flip_y=False):
        rows = self.frames[floor(frame) % len(self.frames)]
        return {
            (floor(x) + i, floor(y) + j): mark
            for j, row in enumerate(rows[::-1] if flip_y else rows)
            for i, mark in enumerate(row[::-1] if flip_x else row)
            if mark != "."
        }


class Grid:
    def __init__(self, tiles, cells):
        self.tiles, self.cells = tiles, cells


class Model:
    """Has the calls of `screen`. A font is a dict of each character's rows."""

    def __init__(self, font, ink=()):
        self.font = font
        self.ink = set(ink)
        self.camera()
        self.clip()
        self.pattern()

    def pages(self):
        out = bytearray(1024)
        for x, y in self.ink:
            out[y // 8 * 128 + x] |= 1 << y % 8
        return bytes(out)

    def camera(self, x=0, y=0):
        self.left, self.top = floor(x), floor(y)

    def clip(self, x=0, y=0, w=128, h=64):
        self.columns = [i for i in range(128) if 0 <= i - floor(x) < floor(w)]
        self.rows = [j for j in range(64) if 0 <= j - floor(y) < floor(h)]

    def pattern(self, shade=16):
        self.shade = shade

    def clear(self, color=0):
        everything = {(x, y) for x in range(128) for y in range(64)}
        self.ink = [set(), everything, everything - self.ink][color]

    def get_pixel(self, x, y):
        return int((floor(x) - self.left, floor(y) - self.top) in self.ink)

    def pixel(self, x, y, color=1):
        self._paint({(floor(x), floor(y))}, color)

    def line(self, x0, y0, x1, y1, color=1):
        self._paint(self._line(*map(floor, (x0, y0, x1, y1))), color)

    def rect(self, x, y, w, h, color=1):
        self.round_rect(x, y, w, h, 0, color)

    def fill_rect(self, x, y, w, h, color=1):
        self.fill_round_rect(x, y, w, h, 0, color)

    def round_rect(self, x, y, w, h, r, color=1):
        self._outline(_round_box(*map(floor, (x, y, w, h, r))), color)

    def fill_round_rect(self, x, y, w, h, r, color=1):
        self._fill(_round_box(*map(floor, (x, y, w, h, r))), color)

    def circle(self, x, y, r, color=1):
        self.ellipse(x, y, r, r, color)

    def fill_circle(self, x, y, r, color=1):
        self.fill_ellipse(x, y, r, r, color)

    def ellipse(self, x, y, rx, ry, color=1):
        self._outline(_ellipse(*map(floor, (x, y, rx, ry))), color)

    def fill_ellipse(self, x, y, rx, ry, color=1):
        self._fill(_ellipse(*map(floor, (x, y, rx, ry))), color)

    def triangle(self, x0, y0, x1, y1, x2, y2, color=1):
        edges = _edges(x0, y0, x1, y1, x2, y2)
        self._paint({point for edge in edges for point in self._line(*edge)}, color)

    def fill_triangle(self, x0, y0, x1, y1, x2, y2, color=1):
        """In each column, everything from the outline's first pixel to its last."""
        edges = _edges(x0, y0, x1, y1, x2, y2)
        ends = {
            x: [y for edge in edges for y in _line_ends(x, *edge)]
            for x in range(self.left, self.left + 128)
        }
        self._fill(lambda x, y: ends[x] and min(ends[x]) <= y <= max(ends[x]), color)

    def sprite(self, art, x, y, frame=0, flip_x=False, flip_y=False, color=None):
        marks = art.marks(x, y, frame, flip_x, flip_y)
        self._paint({at for at in marks if marks[at] == "#"}, 1 if color is None else color)
        if color is None:
            self._paint({at for at in marks if marks[at] == "o"}, 0)

    def overlap(self, a, ax, ay, b, bx, by, fa=0, fb=0, xa=False, xb=False, ya=False, yb=False):
        return bool(a.marks(ax, ay, fa, xa, ya).keys() & b.marks(bx, by, fb, xb, yb).keys())

    def tilemap(self, grid, x, y):
        tiles = grid.tiles
        for j, row in enumerate(grid.cells):
            for i, cell in enumerate(row):
                if cell:
                    at = floor(x) + i * tiles.width, floor(y) + j * tiles.height
                    self.sprite(tiles, *at, cell - 1)

    def text_width(self, value, font=None, scale=1):
        lines = self._lines(value, font)
        return max(sum(len(glyph[0]) for glyph in line) for line in lines) * scale

    def number(self, value, *rest):
        self.text(floor(value), *rest)

    def text(self, value, x, y, color=1, font=None, scale=1, align="left"):
        scale = min(floor(scale), 255)
        if scale < 1:
            return
        lines = self._lines(value, font)
        height = len((font or self.font)["?"])
        rows = ["".join(glyph[j] for glyph in line) for line in lines for j in range(height)]
        halves = ["left", "center", "right"].index(align)
        widths = [_aligned_width(rows[j : j + height], scale) for j in range(0, len(rows), height)]

        def inside(i, j):
            j = (j - floor(y)) // scale
            if not 0 <= j < len(rows):
                return False
            i = (i - floor(x) + widths[j // height] * halves // 2) // scale
            return 0 <= i < len(rows[j]) and rows[j][i] == "#"

        self._paint(self._where(inside), color)

    def _lines(self, value, font):
        font = font or self.font
        lines = str(value).split("\n")
        return [[font.get(c, font["?"]) for c in line if c >= " "] for line in lines]

    def _line(self, x0, y0, x1, y1):
        if abs(x1 - x0) >= abs(y1 - y0):
            xs = range(max(min(x0, x1), self.left), min(max(x0, x1) + 1, self.left + 128))
            return {(x, _nearest(x, x0, y0, x1, y1)) for x in xs}
        ys = range(max(min(y0, y1), self.top), min(max(y0, y1) + 1, self.top + 64))
        return {(_nearest(y, y0, x0, y1, x1), y) for y in ys}

    def _where(self, inside):
        xs, ys = [x + self.left for x in self.columns], [y + self.top for y in self.rows]
        return [(x, y) for x in xs for y in ys if inside(x, y)]

    def _outline(self, inside, color):
        def on_edge(x, y):
            around = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            return not all(inside(*point) for point in around)

        self._paint([point for point in self._where(inside) if on_edge(*point)], color)

    def _fill(self, inside, color):
        def shaded(x, y):
            if isinstance(self.shade, Art):
                return self.shade.frames[0][y % 8][x % 8] == "#"
            return BAYER[y % 4][x % 4] < floor(self.shade)

        points = self._where(inside)
        self._paint([(x, y) for x, y in points if shaded(x - self.left, y - self.top)], color)

    def _paint(self, points, color):
        columns, rows = set(self.columns), set(self.rows)
        moved = ((x - self.left, y - self.top) for x, y in points)
        shown = {(x, y) for x, y in moved if x in columns and y in rows}
        [self.ink.difference_update, self.ink.update, self.ink.symmetric_difference_update][color](
            shown
        )


def _nearest(x, x0, y0, x1, y1):
    return floor(y0 + Fraction((x - x0) * (y1 - y0), x1 - x0 or 1) + HALF)


def _line_ends(x, x0, y0, x1, y1):
    """The rows of a line's first and last pixel in column x, if it has any there."""
    if not min(x0, x1) <= x <= max(x0, x1):
        return []
    if abs(x1 - x0) >= abs(y1 - y0):
        return [_nearest(x, x0, y0, x1, y1)]
    if x0 == x1:
        return [y0, y1]
    borders = [y0 + (x + side - x0) * Fraction(y1 - y0, x1 - x0) for side in (-HALF, HALF)]
    near = [y0, y1] + [floor(border) + step for border in borders for step in (-1, 0, 1)]
    return [y for y in near if min(y0, y1) <= y <= max(y0, y1) and _nearest(y, y0, x0, y1, x1) == x]


def _edges(*corners):
    x0, y0, x1, y1, x2, y2 = map(floor, corners)
    return (x0, y0, x1, y1), (x1, y1, x2, y2), (x2, y2, x0, y0)


def _ellipse(x, y, rx, ry):
    a, b = max(1, rx * rx + rx), max(1, ry * ry + ry)
    return lambda i, j: rx >= 0 <= ry and (i - x) ** 2 * b + (j - y) ** 2 * a < a * b


def _round_box(x, y, w, h, r):
    r = max(0, min(r, (w - 1) // 2, (h - 1) // 2))
    corner = _ellipse(0, 0, r, r)

    def inside(i, j):
        return (
            0 <= i - x < w
            and 0 <= j - y < h
            and corner(max(0, x + r - i, i - x - w + r + 1), max(0, y + r - j, j - y - h + r + 1))
        )

    return inside


def _aligned_width(rows, scale):
    """A blank last column counts as one pixel at any scale."""
    blank_end = all(row.endswith(".") for row in rows)
    return len(rows[0]) * scale - (scale - 1 if blank_end else 0)
