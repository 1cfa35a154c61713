"""Sprites that are turned and scaled as they are drawn.

Places in the sprite are `u` across and `v` down, in 65,536ths of a pixel.
"""

from micropython import const

from pillbox import compiled
from pillbox._arguments import FINITE, check
from pillbox._draw.canvas import COLOR, floored, whole, words
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.sprites import SPRITE, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint32Array, uint32

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_INK_ONLY = const(0)
_OPAQUE = const(1)
_MASKED = const(2)
_AS_IT_IS = const(-1)

_INFINITY = float("inf")
_LARGEST = const(4096)  # pixels along a side
_SMALLEST_SCALE = const(4096 // 256)  # scales are in 4,096ths
_LARGEST_SCALE = const(4096 * 256)
_NUDGE = const(128)  # so that rounding cannot choose between two of the sprite's pixels


@compiled
def draw(
    sprite: Sprite,
    x: "int | float",
    y: "int | float",
    angle: "int | float",
    scale: "int | float",
    frame: "int | float",
    flip_x: object,
    color: "int | None",
) -> None:
    if not isinstance(sprite, Sprite):
        check(SPRITE, "sprite", sprite)
    if not -_INFINITY < angle < _INFINITY:
        check(FINITE, "angle", angle)
    if color is not None and not (isinstance(color, int) and 0 <= color <= _INVERT):
        check(COLOR, "color", color)
    strip: Uint32Array = sprite._strip
    shown = floored(frame) % strip[_FRAMES]
    shade = _AS_IT_IS if color is None else color
    _paint(strip, whole(x), whole(y), turn(angle), fixed(scale, 12), shown, bool(flip_x), shade)


@compiled
def _paint(
    strip: "Uint32Array",
    x: int,
    y: int,
    angle: int,
    scale: int,
    frame: int,
    flip_x: bool,
    color: int,
) -> None:
    width, height = strip[_WIDTH], strip[_HEIGHT]
    if width > _LARGEST or height > _LARGEST:
        raise ValueError("a turned sprite can have at most 4096 pixels along a side")
    if scale < _SMALLEST_SCALE:
        return
    scale = min(scale, _LARGEST_SCALE)
    cos: int = sine(angle, 1)
    sin: int = sine(angle, 0)
    x -= _signed(words[_CAMERA_X])
    y -= _signed(words[_CAMERA_Y])

    # The part of the clip rectangle that the turned frame can reach.
    across = _reach(abs(cos) * width + abs(sin) * height, scale)
    down = _reach(abs(sin) * width + abs(cos) * height, scale)
    left: int = max(x - across, words[_LEFT])
    right: int = min(x + across + 1, words[_RIGHT])
    top: int = max(y - down, words[_TOP])
    bottom: int = min(y + down + 1, words[_BOTTOM])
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
                strip, frame, color, x, top + first, top + end, first_u, first_v, u_down, v_down
            )
        u += u_right
        v += v_right


@compiled
def _signed(word: "uint32") -> int:
    return (word ^ 1 << 31) - (1 << 31)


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
    frame: int,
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
    width: int = strip[_WIDTH]
    stride: int = strip[_STRIDE]
    kind = strip[_KIND] if color == _AS_IT_IS else _INK_ONLY
    ink_row: int = frame * stride * (2 if strip[_KIND] == _MASKED else 1)
    for half in range(2):
        ink = paper = 0
        for row in range(max(top - 32 * half, 0), min(bottom - 32 * half, 32)):
            strip_row: int = ink_row + (v >> 16)
            if _is_set(strip, width, u >> 16, strip_row):
                ink |= 1 << row
            elif kind == _OPAQUE or (
                kind == _MASKED and _is_set(strip, width, u >> 16, strip_row + stride)
            ):
                paper |= 1 << row
            u += u_down
            v += v_down
        at = _PICTURE // 4 + 2 * x + half
        if color == _INVERT:
            words[at] ^= ink
        elif color in (_INK, _AS_IT_IS):
            words[at] = words[at] & ~paper | ink
        else:
            words[at] &= ~ink


@compiled
def _is_set(strip: "Uint32Array", width: int, column: int, row: int) -> int:
    at: int = _STRIP // 4 + (row >> 5) * width + column
    return strip[at] >> (row & 31) & 1
