"""Rectangles with round corners."""

from micropython import const

from pillbox._round import _rounded
from pillbox.screen import _any_box, _floor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython

_INK = const(1)


def _fitted(radius: int, size: int) -> int:
    return 0 if radius < 0 else radius if 2 * radius < size else (size - 1) >> 1


@micropython.native
def _round_box(x: float, y: float, w: float, h: float, r: float, color: int, hollow: int) -> None:
    x = _floor(x)
    y = _floor(y)
    w = _floor(w)
    h = _floor(h)
    if w > 0 and h > 0:
        r = _fitted(_floor(r), w if w < h else h)
        left = x + r
        right = x + w - 1 - r
        last = y + h - 1
        _rounded(left, y + r, right, last - r, r, r, color, hollow)
        _any_box(left + 1, y, right - left - 1, 1 if hollow else h, color, hollow)
        if hollow and h > 1:
            _any_box(left + 1, last, right - left - 1, 1, color, hollow)


@micropython.native
def round_rect(x: float, y: float, w: float, h: float, r: float, color: int = _INK) -> None:
    """Like `rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, align="center")
    """
    _round_box(x, y, w, h, r, color, 1)


@micropython.native
def fill_round_rect(x: float, y: float, w: float, h: float, r: float, color: int = _INK) -> None:
    """Like `fill_rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.fill_round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, screen.PAPER, align="center")
    """
    _round_box(x, y, w, h, r, color, 0)
