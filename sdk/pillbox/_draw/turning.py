"""The calls that turn and scale. Their code is loaded at first use, since most games need none."""

from pillbox._draw.canvas import INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox._draw.polygons import Corners
    from pillbox._draw.sprites import Sprite
    from pillbox._viper import micropython

_polygons: "Any" = None
_turned: "Any" = None


def _load_polygons() -> "Any":
    global _polygons
    from pillbox._draw.polygons import draw as _polygons

    return _polygons


def _load_turned() -> "Any":
    global _turned
    from pillbox._draw.turned import draw as _turned

    return _turned


@micropython.native
def polygon(
    corners: "Corners",
    x: float = 0,
    y: float = 0,
    angle: float = 0,
    scale: float = 1,
    color: int = INK,
) -> None:
    """Draw the closed outline through `corners`, a list of (x, y) pairs, in `color`.

    The shape is enlarged by `scale` and turned clockwise by `angle` degrees, both about its (0, 0),
    which is put at `x`, `y`. Each corner then goes to the nearest pixel. No pixel is inverted
    twice. One that is over 16,000 pixels across, or has a `scale` over 64, is slow and allocates.
    A game's first polygon takes about a frame, to load the code.

    Example:
        ship = [(6, 0), (-4, 4), (-2, 0), (-4, -4)]
        for step in range(4):
            screen.polygon(ship, 14 + 30 * step, 32, angle=-30 * step, scale=1 + step / 2)
    """
    (_polygons or _load_polygons())(corners, x, y, angle, scale, color, False)


@micropython.native
def fill_polygon(
    corners: "Corners",
    x: float = 0,
    y: float = 0,
    angle: float = 0,
    scale: float = 1,
    color: int = INK,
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
    (_polygons or _load_polygons())(corners, x, y, angle, scale, color, True)


@micropython.native
def turned_sprite(
    sprite: "Sprite",
    x: float,
    y: float,
    angle: float = 0,
    scale: float = 1,
    frame: float = 0,
    flip_x: bool = False,
    color: "int | None" = None,
) -> None:
    """Draw a `sprite` with its middle at `x`, `y`, turned clockwise by `angle` degrees.

    `scale` enlarges it, at most 256 times; at 0 or less nothing is drawn. `frame`, `flip_x` and
    `color` are as for `sprite`, which is over ten times as quick. For many of one picture, make the
    frames once with `paint.transformed`. The sprite may have up to 4,096 pixels along a side. A
    game's first call takes about a frame, to load the code.

    Example:
        hero = assets.sprite("hero")
        for step in range(4):
            screen.turned_sprite(hero, 10 + 32 * step, 32, angle=20 * step, scale=1 + step)
    """
    (_turned or _load_turned())(sprite, x, y, angle, scale, frame, flip_x, color)
