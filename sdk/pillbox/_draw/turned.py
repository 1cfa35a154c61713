"""Sprites that are turned and scaled as they are drawn."""

from micropython import const

from pillbox._arguments import FINITE, NUMBER, check
from pillbox._draw.canvas import COLOR, floored, whole, words
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.sprites import SPRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.sprites import Sprite
    from pillbox._viper import micropython, ptr32, uint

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

_LARGEST = const(4096)  # pixels along a side
_SMALLEST_SCALE = const(4096 // 256)  # scales are in 4,096ths
_LARGEST_SCALE = const(4096 * 256)
_NUDGE = const(128)  # so that rounding cannot choose between two of the sprite's pixels


@micropython.native
def draw(
    sprite: "Sprite",
    x: float,
    y: float,
    angle: float,
    scale: float,
    frame: float,
    flip_x: bool,
    color: "int | None",
) -> None:
    try:
        strip = sprite._strip
        frame = floored(frame) % strip[_FRAMES]
        zoom = fixed(scale, 12)
        shade = _AS_IT_IS if color is None else color
        _paint(zoom, turn(angle), words, strip, whole(x), whole(y), frame, flip_x, shade)
    except Exception as error:
        check(SPRITE, "sprite", sprite)
        check(NUMBER, "x y scale frame", x, y, scale, frame)
        check(FINITE, "angle", angle)
        check(COLOR, "color", _INK if color is None else color)
        raise error


@micropython.viper
def _paint(
    u: int,
    v: int,
    canvas: ptr32,
    strip: ptr32,
    x: int,
    y: int,
    frame: int,
    flip_x: bool,
    color: int,
) -> object:
    """Give each pixel the colour at `u`, `v` in the sprite. Those two come as scale and angle."""
    scale = u if u < _LARGEST_SCALE else _LARGEST_SCALE
    width = strip[_WIDTH]
    height = strip[_HEIGHT]
    if width > _LARGEST or height > _LARGEST or uint(color + 1) > uint(_INVERT + 1):
        raise ValueError("a turned sprite can have at most 4096 pixels along a side")
    if scale < _SMALLEST_SCALE:
        return None
    cos = int(sine(v, 1))
    sin = int(sine(v, 0))
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]

    # The part of the clip rectangle that the turned frame can reach.
    along = cos if cos > 0 else 0 - cos
    aside = sin if sin > 0 else 0 - sin
    reach = (((along * width + aside * height >> 12) + 1) * ((scale >> 6) + 1) >> 9) + 1
    left = x - reach if x - reach > canvas[_LEFT] else canvas[_LEFT]
    right = x + reach + 1 if x + reach < canvas[_RIGHT] else canvas[_RIGHT]
    reach = (((aside * width + along * height >> 12) + 1) * ((scale >> 6) + 1) >> 9) + 1
    top = y - reach if y - reach > canvas[_TOP] else canvas[_TOP]
    bottom = y + reach + 1 if y + reach < canvas[_BOTTOM] else canvas[_BOTTOM]
    if left >= right or top >= bottom:
        return None

    # Places in the sprite are in 65,536ths. Find that of the first pixel, and how the next differ.
    u_right = v_down = (cos << 14) // scale
    u_down = (sin << 14) // scale
    v_right = 0 - u_down
    x = (left - x << 1) + 1 - (width & 1)
    y = (top - y << 1) + 1 - (height & 1)
    first_u = (x * u_right + y * u_down >> 1) + (width << 15) + _NUDGE
    first_v = (x * v_right + y * v_down >> 1) + (height << 15) + _NUDGE
    u_down = u_down or 1  # to divide by; it is too little to show
    v_down = v_down or 1
    last_u = (width << 16) - 1
    last_v = (height << 16) - 1
    if flip_x:
        first_u = last_u - first_u
        u_right = 0 - u_right
        u_down = 0 - u_down

    kind = strip[_KIND]
    stride = strip[_STRIDE]
    frame = frame * stride << (kind >> 1)
    strip = ptr32(int(strip) + (((frame >> 5) * width << 2) + _STRIP))
    # The paper is further down the same word, or else in a later band.
    band = (stride >> 5) * width
    past = stride & 31
    if color == _AS_IT_IS:
        color = _INK
    else:
        kind = _INK_ONLY
    is_masked = kind == _MASKED
    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    for x in range(left, right):
        # The rows of this column at which both `u` and `v` are in the sprite.
        y = top
        end = bottom
        for axis in range(2):
            step = v_down if axis else u_down
            before = first_v if axis else first_u
            beyond = (last_v if axis else last_u) - before
            if step < 0:
                step = 0 - step
                before, beyond = beyond, before
            before = top - before // step
            beyond = beyond // step + top + 1
            y = before if before > y else y
            end = beyond if beyond < end else end
        u = (y - top) * u_down + first_u
        v = (y - top) * v_down + first_v + ((frame & 31) << 16)
        first_u += u_right
        first_v += v_right
        while y < end:  # each turn takes the rows in one word of the picture
            column = ptr32(int(canvas) + (((y >> 5) + x + x << 2) + _PICTURE))
            first = bit = uint(1) << (y & 31)
            rows = (32 if y < 32 and end > 32 else end) - y
            y += rows
            stop = bit << rows
            ink = uint(0)
            paper = stop - first if kind == _OPAQUE else uint(0)
            while bit ^ stop:
                source = ptr32(int(strip) + ((v >> 21) * width + (u >> 16) << 2))
                if source[0] >> (v >> 16 & 31) & 1:
                    ink |= bit
                elif is_masked and source[band] >> ((v >> 16) + past & 31) & 1:
                    paper |= bit
                u += u_down
                v += v_down
                bit <<= 1
            column[0] = (~paper & column[0] | ink & sets) ^ ink & flips
    return None
