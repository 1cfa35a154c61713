"""Shapes too large for 32-bit arithmetic, drawn a column at a time in long integers.

Wrong arguments end up here too, and are named. It is loaded at first use, as few games need it.
"""

from micropython import const

from pillbox._draw.boxes import any_box
from pillbox._draw.canvas import check_paint, floored, words

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)


def _camera(axis: int) -> int:
    return words[axis] - (words[axis] >> 31 << 32)


def _paint(x: int, top: int, end: int, color: int, hollow: int) -> None:
    first = _camera(_CAMERA_Y)
    if top < first + 64 and end > first:
        top = top if top > first else first
        any_box(x, top, 1, end - top if end < first + 64 else 64, color, hollow)


class _Edge:
    def __init__(self, start: "tuple[int, int]", end: "tuple[int, int]") -> None:
        self.left, self.y0 = start
        self.right, self.y1 = end
        self.across = self.right - self.left
        self.down = self.y1 - self.y0
        self.steep = abs(self.down) > self.across
        self.divisor = 2 * self.across or 1

    def run(self, x: int) -> "tuple[int, int]":
        """The first and last row of the line in column `x`."""
        down = self.down
        middle = (x - self.left) * down << 1
        if not self.steep:
            y = self.y0 + (middle + self.across) // self.divisor
            return y, y
        if down > 0:
            near = self.y0 - (down - middle) // self.divisor
            far = self.y0 + (middle + down - 1) // self.divisor
        else:
            near = self.y0 + (middle - down) // self.divisor
            far = self.y0 - (-1 - middle - down) // self.divisor
        near = self.y0 if x == self.left else near
        far = self.y1 if x == self.right else far
        return (near, far) if down > 0 else (far, near)


def edges(corners: "tuple[float, ...]", color: int, filled: bool) -> None:
    """Paint a line or a triangle, with the same pixels as lines.py would."""
    check_paint(color, "x0 y0 x1 y1 x2 y2", *corners)
    points = [(floored(corners[at]), floored(corners[at + 1])) for at in range(0, len(corners), 2)]
    pairs = ((0, 1), (1, 2), (2, 0)) if len(points) == 3 else ((0, 1),)
    lines = [_Edge(*sorted((points[a], points[b]))) for a, b in pairs]
    left = _camera(_CAMERA_X)
    for x in range(left, left + 128):
        runs = [edge.run(x) for edge in lines if edge.left <= x <= edge.right]
        runs.sort()
        done = runs[0][0] if runs else 0
        for top, bottom in runs:
            if filled or top < done:
                top = done
            if top <= bottom:
                done = bottom + 1
                _paint(x, top, done, color, not filled)


def quarters(shape: "tuple[float, ...]", names: str, color: int, hollow: int) -> None:
    """Paint what `rounds._quarters` would. The `shape` is x, y, rx, ry, wide and tall."""
    check_paint(color, names, *shape)
    x0, y0, rx, ry, wide, tall = map(floored, shape)
    x1, y1 = x0 + wide, y0 + tall
    if rx < 0 or ry < 0:
        return
    wide = rx * rx + rx or 1
    tall = ry * ry + ry or 1

    def reach(dx: int, root: int) -> int:
        """The largest dy inside the ellipse, by Newton's square root from `root` down."""
        square = ((wide - dx * dx) * tall - 1) // wide
        while root * root > square:
            root = (root + square // root) >> 1
        return root

    left = _camera(_CAMERA_X)
    first = max(0, x0 - left - 127, left - x1)
    last = min(rx, max(x0 - left, left + 127 - x1))
    outer = reach(first, ry) if first <= last else 0
    for step in range(max(0, last - first + 1)):
        dx = first + step
        dy = outer
        spans = [(y0 - dy, y1 + dy + 1)]
        if dx < rx:
            outer = reach(dx + 1, dy)
            inner = outer if outer < dy else dy - 1
            if hollow and y0 - inner <= y1 + inner:
                spans = [(y0 - dy, y0 - inner), (y1 + inner + 1, y1 + dy + 1)]
        for x in {x0 - dx, x1 + dx}:
            if left <= x < left + 128:
                for top, end in spans:
                    _paint(x, top, end, color, hollow)
