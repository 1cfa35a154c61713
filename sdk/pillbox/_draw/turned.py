"""Polygons and sprites that are turned and scaled as they are drawn.

Places in a sprite are `u` across and `v` down, in 65,536ths of a pixel.
"""

from pillbox import compiled
from pillbox._arguments import FINITE, NUMBER, Kind, check
from pillbox._draw import canvas, polygons, sprites
from pillbox._draw.canvas import INK, PAPER, floored
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.lines import steps_to_enter, steps_to_leave
from pillbox._draw.sprites import AS_IT_IS, FRAME_HEIGHT, FRAME_WIDTH, MASKED, OPAQUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pillbox._draw.types import Color, Corners, Flag, Integer
    from pillbox.machine_types import Number, Uint32Array, int16, uint8, uint16, uint24

# What machine integers can place. Corners are in 1,024ths of a pixel, and scales in 16,384ths.
_FARTHEST = 1 << 26
_LARGEST_ZOOM = 64 << 14
_CORNERS = Kind("a list of (x, y) pairs", (list, tuple))
_CORNER = Kind("an (x, y) pair", (list, tuple), lambda corner: len(corner) == 2)

_LARGEST = 4096  # pixels along a sprite's side
_SMALLEST_SCALE = 4096 // 256  # its scale is in 4,096ths
_LARGEST_SCALE = 4096 * 256
_NUDGE = 128  # so that rounding cannot choose between two of its pixels


@compiled
def polygon(
    corners: "Corners",
    x: "Number",
    y: "Number",
    angle: "Number",
    scale: "Number",
    color: "Color",
    is_fill: bool,
) -> None:
    if type(corners) is not list and type(corners) is not tuple:
        check(_CORNERS, "corners", corners)
    count, heading, zoom = len(corners), turn(angle), fixed(scale, 14)
    while len(polygons.xs) < count:
        polygons.xs.append(0)
        polygons.ys.append(0)
    cos: int = zoom * sine(heading, 1) + 8192 >> 14
    sin: int = zoom * sine(heading, 0) + 8192 >> 14
    for at in range(count):
        corner = corners[at]
        if (type(corner) is not tuple and type(corner) is not list) or len(corner) != 2:
            check(_CORNER, "corner", corner)
        if not (isinstance(corner[0], NUMBER.types) and isinstance(corner[1], NUMBER.types)):
            check(NUMBER, "corner[0] corner[1]", *corner)
        across, down = fixed(corner[0], 10), fixed(corner[1], 10)
        is_near = -_FARTHEST < across < _FARTHEST and -_FARTHEST < down < _FARTHEST
        if is_near and abs(zoom) <= _LARGEST_ZOOM:
            right = across * cos - down * sin + (1 << 23) >> 24
            below = across * sin + down * cos + (1 << 23) >> 24
        else:
            right, below = _placed_far(corner, heading, scale)
        polygons.xs[at], polygons.ys[at] = floored(x) + right, floored(y) + below
    polygons.paint(count, color, is_fill)


def _placed_far(corner: "Sequence[float]", heading: int, scale: float) -> "tuple[Integer, Integer]":
    """The same in long integers."""
    check(FINITE, "scale", scale)
    across, down = (floored(each * 16384) * floored(scale * 16384) for each in corner)
    cos, sin, half = sine(heading, 1), sine(heading, 0), 1 << 41
    return across * cos - down * sin + half >> 42, across * sin + down * cos + half >> 42


@compiled
def sprite(
    picture: sprites.Sprite,
    centre_x: "Number",
    centre_y: "Number",
    degrees: "Number",
    zoom: "Number",
    frame: "Number",
    flip_x: "Flag",
    color: "Color | None",
) -> None:
    strip, angle, scale = sprites.strip_of(picture), turn(degrees), fixed(zoom, 12)
    row, color = sprites.frame_row(strip, frame), sprites.tint(color)
    width, height = strip[FRAME_WIDTH], strip[FRAME_HEIGHT]
    if width > _LARGEST or height > _LARGEST:
        raise ValueError("a turned sprite can have at most 4096 pixels along a side")
    if scale < _SMALLEST_SCALE:
        return
    scale = min(scale, _LARGEST_SCALE)
    cos, sin = sine(angle, 1), sine(angle, 0)
    x, y = canvas.screen_x(centre_x), canvas.screen_y(centre_y)

    # The part of the clip rectangle that the turned frame can reach.
    across = _reach(abs(cos) * width + abs(sin) * height, scale)
    down = _reach(abs(sin) * width + abs(cos) * height, scale)
    left, top, right, bottom = canvas.clipped(x - across, y - down, x + across + 1, y + down + 1)
    if left >= right or top >= bottom:
        return

    # The place of the first pixel, and how those to its right and below it differ.
    u_right, u_down = (cos << 14) // scale, (sin << 14) // scale
    v_right, v_down = -u_down, u_right
    x = 2 * (left - x) + 1 - (width & 1)  # in half pixels from the centre
    y = 2 * (top - y) + 1 - (height & 1)
    u: int = (x * u_right + y * u_down >> 1) + (width << 15) + _NUDGE
    v: int = (x * v_right + y * v_down >> 1) + (height << 15) + _NUDGE
    wide, tall = width << 16, height << 16
    if flip_x:
        u, u_right, u_down = wide - 1 - u, -u_right, -u_down
    for column in range(left, right):
        first = max(0, steps_to_enter(u, u_down, wide), steps_to_enter(v, v_down, tall))
        end = min(bottom - top, steps_to_leave(u, u_down, wide), steps_to_leave(v, v_down, tall))
        if first < end:
            u0, v0 = u + first * u_down, v + first * v_down
            _column(strip, row, color, column, top + first, top + end, u0, v0, u_down, v_down)
        u += u_right
        v += v_right


@compiled
def _reach(turned_size: int, scale: int) -> int:
    """In pixels from the centre, for a size in 16,384ths."""
    return (((turned_size >> 12) + 1) * ((scale >> 6) + 1) >> 9) + 1


@compiled
def _column(
    strip: "Uint32Array",
    first_row: "uint24",
    color: "int16",
    x: "uint8",
    top: "uint8",
    bottom: "uint8",
    u: int,
    v: int,
    u_down: int,
    v_down: int,
) -> None:
    """Give each of these pixels the colour at its place in the sprite."""
    stride: uint16 = strip[sprites.STRIDE]
    kind = strip[sprites.KIND] if color == AS_IT_IS else sprites.INK_ONLY
    for half in range(2):
        ink = paper = 0
        for y in range(max(top - 32 * half, 0), min(bottom - 32 * half, 32)):
            column, row = u >> 16 & 4095, first_row + (v >> 16 & 4095)
            if sprites.bits_at(strip, column, row) & 1:
                ink |= 1 << y
            elif kind == MASKED:
                row += stride
                paper |= (sprites.bits_at(strip, column, row) & 1) << y
            elif kind == OPAQUE:
                paper |= 1 << y
            u += u_down
            v += v_down
        canvas.paint(2 * x + half, paper, PAPER)
        canvas.paint(2 * x + half, ink, INK if color < 0 else color)
