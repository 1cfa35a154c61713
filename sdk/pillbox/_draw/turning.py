"""The calls that turn and scale. Their code is loaded at first use, since most games need none."""

from pillbox import compiled
from pillbox._draw.canvas import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox._draw.sprites import Sprite
    from pillbox._draw.types import Color, Corners, Flag

_turned: "Any" = None


def _load() -> "Any":
    global _turned
    from pillbox._draw import turned as _turned

    return _turned


@compiled
def polygon(
    corners: "Corners",
    x: int | float = 0,
    y: int | float = 0,
    angle: int | float = 0,
    scale: int | float = 1,
    color: "Color" = INK,
) -> None:
    """Draw the closed outline through `corners`, a list of (x, y) pairs, in `color`.

    The shape is enlarged by `scale` and turned clockwise by `angle` degrees, both about its (0, 0),
    which is put at `x`, `y`. Each corner then goes to the nearest pixel. No pixel is inverted
    twice. One that is over 16,000 pixels across, or has a `scale` over 64, is slow and allocates.
    A game's first polygon or turned sprite takes about a frame, to load the code.

    Example:
        ship = [(6, 0), (-4, 4), (-2, 0), (-4, -4)]
        for step in range(4):
            screen.polygon(ship, 14 + 30 * step, 32, angle=-30 * step, scale=1 + step / 2)
    """
    (_turned or _load()).polygon(corners, x, y, angle, scale, color, False)


@compiled
def fill_polygon(
    corners: "Corners",
    x: int | float = 0,
    y: int | float = 0,
    angle: int | float = 0,
    scale: int | float = 1,
    color: "Color" = INK,
) -> None:
    """Fill what `polygon` outlines, the outline included, in `color`.

    It may have dents. Where its edges cross, an area that is enclosed twice is left out. Only the
    pixels of the current `pattern` are touched.

    Example:
        rock = [(9, 0), (5, 8), (-4, 7), (-3, 1), (-9, -3), (3, -9)]
        screen.fill_polygon(rock, 34, 32, scale=2)
        screen.pattern(6)
        screen.fill_polygon(rock, 90, 32, angle=100, scale=3)
    """
    (_turned or _load()).polygon(corners, x, y, angle, scale, color, True)


@compiled
def turned_sprite(
    sprite: "Sprite",
    x: int | float,
    y: int | float,
    angle: int | float = 0,
    scale: int | float = 1,
    frame: int | float = 0,
    flip_x: "Flag" = False,
    color: "Color | None" = None,
) -> None:
    """Draw a `sprite` with its middle at `x`, `y`, turned clockwise by `angle` degrees.

    `scale` enlarges it, at most 256 times; at 0 or less nothing is drawn. `frame`, `flip_x` and
    `color` are as for `sprite`, which is over ten times as quick. For many of one picture, make the
    frames once with `paint.transformed`. The sprite may have up to 4,096 pixels along a side.

    Example:
        hero = assets.sprite("hero")
        for step in range(4):
            screen.turned_sprite(hero, 10 + 32 * step, 32, angle=20 * step, scale=1 + step)
    """
    (_turned or _load()).sprite(sprite, x, y, angle, scale, frame, flip_x, color)
