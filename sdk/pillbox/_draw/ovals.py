"""Ellipses and rounded rectangles."""

from pillbox import compiled
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import (
    INK,
    floored,
    screen_x,
    screen_y,
    valid_color,
)
from pillbox._draw.rounds import quarters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Number


@compiled
def ellipse(
    x: int | float, y: int | float, rx: int | float, ry: int | float, color: "Color" = INK
) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with a radius of over 16,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    quarters(x, y, x, y, rx, ry, color, False)


@compiled
def fill_ellipse(
    x: int | float, y: int | float, rx: int | float, ry: int | float, color: "Color" = INK
) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    quarters(x, y, x, y, rx, ry, color, True)


@compiled
def round_rect(
    x: int | float,
    y: int | float,
    w: int | float,
    h: int | float,
    r: int | float,
    color: "Color" = INK,
) -> None:
    """Like `rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, align="center")
    """
    _round_rect(x, y, w, h, r, color, False)


@compiled
def fill_round_rect(
    x: int | float,
    y: int | float,
    w: int | float,
    h: int | float,
    r: int | float,
    color: "Color" = INK,
) -> None:
    """Like `fill_rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.fill_round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, screen.PAPER, align="center")
    """
    _round_rect(x, y, w, h, r, color, True)


@compiled
def _round_rect(
    x: "Number", y: "Number", w: "Number", h: "Number", r: "Number", color: "Color", is_fill: bool
) -> None:
    x, y, w, h, color = floored(x), floored(y), floored(w) - 1, floored(h) - 1, valid_color(color)
    largest = min(w, h) >> 1
    if largest < 0:
        return
    r = min(max(floored(r), 0), largest)
    x0, x1, y1 = x + r, x + w - r, y + h
    quarters(x0, y + r, x1, y1 - r, r, r, color, is_fill)
    left, right, top, last = screen_x(x0) + 1, screen_x(x1), screen_y(y), screen_y(y1)
    if is_fill or top == last:
        paint_box(left, top, right, last + 1, color, is_fill)
    else:
        paint_box(left, top, right, top + 1, color, False)
        paint_box(left, last, right, last + 1, color, False)
