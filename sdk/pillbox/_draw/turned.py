"""Sprites that are turned and scaled as they are drawn.

Places in the sprite are `u` across and `v` down, in 65,536ths of a pixel.
"""

from micropython import const

from pillbox import compiled
from pillbox._draw.canvas import (
    BOTTOM,
    INK,
    INVERT,
    LEFT,
    RIGHT,
    TOP,
    screen_x,
    screen_y,
    stencil,
    words,
)
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.sprites import (
    AS_IT_IS,
    FRAME_HEIGHT,
    FRAME_WIDTH,
    INK_ONLY,
    KIND,
    MASKED,
    OPAQUE,
    STRIDE,
    STRIP,
    Sprite,
    frame_row,
    strip_of,
    tint,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Flag, Number
    from pillbox.machine_types import Uint32Array

_LARGEST = const(4096)  # pixels along a side
_SMALLEST_SCALE = const(4096 // 256)  # scales are in 4,096ths
_LARGEST_SCALE = const(4096 * 256)
_NUDGE = const(128)  # so that rounding cannot choose between two of the sprite's pixels


@compiled
def turned_sprite(
    sprite: Sprite,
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
    frames once with `paint.transformed`. The sprite may have up to 4,096 pixels along a side. A
    game's first call takes a few frames, to load the code.

    Example:
        hero = assets.sprite("hero")
        for step in range(4):
            screen.turned_sprite(hero, 10 + 32 * step, 32, angle=20 * step, scale=1 + step)
    """
    _draw(sprite, x, y, angle, scale, frame, flip_x, color)


@compiled
def _draw(
    sprite: Sprite,
    centre_x: "Number",
    centre_y: "Number",
    degrees: "Number",
    zoom: "Number",
    frame: "Number",
    flip_x: "Flag",
    color: "Color | None",
) -> None:
    strip, angle, scale, color = strip_of(sprite), turn(degrees), fixed(zoom, 12), tint(color)
    first_row, width, height = frame_row(strip, frame), strip[FRAME_WIDTH], strip[FRAME_HEIGHT]
    if width > _LARGEST or height > _LARGEST:
        raise ValueError("a turned sprite can have at most 4096 pixels along a side")
    if scale < _SMALLEST_SCALE:
        return
    scale = min(scale, _LARGEST_SCALE)
    cos: int = sine(angle, 1)
    sin: int = sine(angle, 0)
    x: int = screen_x(centre_x)
    y: int = screen_y(centre_y)

    # The part of the clip rectangle that the turned frame can reach.
    across = _reach(abs(cos) * width + abs(sin) * height, scale)
    down = _reach(abs(sin) * width + abs(cos) * height, scale)
    left: int = max(x - across, stencil[LEFT])
    right: int = min(x + across + 1, stencil[RIGHT])
    top: int = max(y - down, stencil[TOP])
    bottom: int = min(y + down + 1, stencil[BOTTOM])
    if left >= right or top >= bottom:
        return

    # The place of the first pixel, and how those to its right and below it differ.
    u_right: int = (cos << 14) // scale
    u_down: int = (sin << 14) // scale
    v_right: int = -u_down
    v_down: int = u_right
    x = 2 * (left - x) + 1 - (width & 1)  # in half pixels from the centre
    y = 2 * (top - y) + 1 - (height & 1)
    u: int = (x * u_right + y * u_down >> 1) + (width << 15) + _NUDGE
    v: int = (x * v_right + y * v_down >> 1) + (height << 15) + _NUDGE
    u_down = u_down or 1  # to divide by; it is too little to show
    v_down = v_down or 1
    last_u, last_v = (width << 16) - 1, (height << 16) - 1
    if flip_x:
        u, u_right, u_down = last_u - u, -u_right, -u_down

    for x in range(left, right):
        first: int = max(0, _first_step(u, u_down, last_u), _first_step(v, v_down, last_v))
        end: int = min(bottom - top, _end_step(u, u_down, last_u), _end_step(v, v_down, last_v))
        if first < end:
            first_u, first_v = u + first * u_down, v + first * v_down
            _column(
                strip, first_row, color, x, top + first, top + end, first_u, first_v, u_down, v_down
            )
        u += u_right
        v += v_right


@compiled
def _reach(turned_size: int, scale: int) -> int:
    """In pixels from the centre, for a size in 16,384ths."""
    return (((turned_size >> 12) + 1) * ((scale >> 6) + 1) >> 9) + 1


@compiled
def _first_step(place: int, step: int, last: int) -> int:
    """How many steps bring a place between 0 and `last`."""
    return -(place // step) if step > 0 else -((last - place) // -step)


@compiled
def _end_step(place: int, step: int, last: int) -> int:
    """How many steps take it out again."""
    return (last - place) // step + 1 if step > 0 else place // -step + 1


@compiled
def _column(
    strip: "Uint32Array",
    first_row: int,
    color: int,
    x: int,
    top: int,
    bottom: int,
    u: int,
    v: int,
    u_down: int,
    v_down: int,
) -> None:
    """Give each of these pixels the colour at its place in the sprite."""
    width: int = strip[FRAME_WIDTH]
    stride: int = strip[STRIDE]
    kind = strip[KIND] if color == AS_IT_IS else INK_ONLY
    for half in range(2):
        ink = paper = 0
        for row in range(max(top - 32 * half, 0), min(bottom - 32 * half, 32)):
            strip_row: int = first_row + (v >> 16)
            if _is_set(strip, width, u >> 16, strip_row):
                ink |= 1 << row
            elif kind == OPAQUE or (
                kind == MASKED and _is_set(strip, width, u >> 16, strip_row + stride)
            ):
                paper |= 1 << row
            u += u_down
            v += v_down
        at = 2 * x + half
        if color == INVERT:
            words[at] ^= ink
        elif color in (INK, AS_IT_IS):
            words[at] = words[at] & ~paper | ink
        else:
            words[at] &= ~ink


@compiled
def _is_set(strip: "Uint32Array", width: int, column: int, row: int) -> int:
    at: int = STRIP + (row >> 5) * width + column
    return strip[at] >> (row & 31) & 1
