"""Shapes too large for 32-bit arithmetic, drawn a column at a time in long integers.

Few games ever draw one, so this is loaded only when it happens.
"""

from micropython import const

from pillbox.screen import _any_box, _floor, _frame

_CAMERA_X = const(0)


def _columns() -> range:
    camera = _frame[_CAMERA_X]
    camera -= camera >> 31 << 32
    return range(camera, camera + 128)


def edges(corners: "tuple[float, ...]", color: int, filled: bool) -> None:
    """Paint a line or a triangle, with the same pixels as _line.py and _triangle.py would."""
    points = [(_floor(corners[at]), _floor(corners[at + 1])) for at in range(0, len(corners), 2)]
    pairs = ((0, 1), (1, 2), (2, 0)) if len(points) == 3 else ((0, 1),)
    lines = [sorted((points[a], points[b])) for a, b in pairs]
    for x in _columns():
        runs = [_run(x - x0, x1 - x0, y0, y1) for (x0, y0), (x1, y1) in lines if x0 <= x <= x1]
        runs.sort()
        done = runs[0][0] if runs else 0
        for top, bottom in runs:
            if filled or top < done:
                top = done
            if top <= bottom:
                done = bottom + 1
                _any_box(x, top, 1, done - top, color, not filled)


def _run(step: int, across: int, y0: int, y1: int) -> "tuple[int, int]":
    """The first and last row of a line, `step` columns from its left end."""
    down = y1 - y0 if y1 > y0 else y0 - y1
    if down <= across:
        y = y0 + (2 * step * (y1 - y0) + across) // (2 * across or 1)
        return y, y
    first = 0 if step == 0 else ((2 * step - 1) * down - 1) // (2 * across) + 1
    last = down if step == across else ((2 * step + 1) * down - 1) // (2 * across)
    return (y0 + first, y0 + last) if y1 > y0 else (y0 - last, y0 - first)


def quarters(shape: "tuple[float, ...]", color: int, hollow: int) -> None:
    """Paint what `_round._quarters` would."""
    x0, y0, x1, y1, rx, ry = map(_floor, shape)
    dy = ry
    for x in _columns():
        dx = x0 - x if x <= x0 else x - x1
        if 0 <= dx <= rx:
            dy = _reach(dx, rx, ry, dy)
            height = y1 - y0 + 2 * dy + 1
            edge = dy - _reach(dx + 1, rx, ry, dy) or 1 if hollow and dx < rx else height
            _any_box(x, y0 - dy, 1, edge, color, hollow)
            if edge < height:
                _any_box(x, y1 + dy + 1 - edge, 1, edge, color, hollow)


def _reach(dx: int, rx: int, ry: int, guess: int) -> int:
    """The largest dy inside the ellipse, by Newton's square root."""
    wide = rx * rx + rx or 1
    square = ((wide - dx * dx) * (ry * ry + ry or 1) - 1) // wide
    root = (guess + 1 + square // (guess + 1)) // 2
    while root * root > square:
        root = (root + square // root) // 2
    return root
