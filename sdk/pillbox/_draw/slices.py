"""One column of a sprite, stretched to any height: what a raycaster's picture is made of."""

from array import array

from micropython import const

from pillbox._draw.boxes import BAYER

TYPE_CHECKING = False
if TYPE_CHECKING:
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
_OPAQUE = const(1)
_MASKED = const(2)
_AS_IT_IS = const(-1)

# The styles. Each has all that those before it have.
_CUT_OUT = const(0)  # transparent where the sprite is
_WALL = const(1)  # paper there
_RIMMED = const(2)  # ink at the top and bottom
_CORNER = const(3)  # ink all the way

_FARTHEST = const(1 << 17)

# For each shade from 0 to 16, four columns of the pixels that it keeps.
_SHADES = array("I", bytes(4 * 4 * 17))


@micropython.viper
def _make_shades(shades: ptr32) -> object:
    for at in range(16):
        for shade in range(int(BAYER[at]) + 1, 17):
            shades[shade * 4 + (at >> 2)] |= 0x11111111 << (at & 3)
    return None


@micropython.viper
def paint(
    changes: uint,
    edge: int,
    canvas: ptr32,
    strip: ptr32,
    x: int,
    count: int,
    y: int,
    top: int,
    height: int,
    frame: int,
    shade: int,
    color: int,
) -> object:
    """Paint a slice, `count` pixels wide, from `top` below `y`.

    `top` and `height` are in 4,096ths of a pixel. `changes` comes as the style, and `edge` as how
    far along the sprite the slice is, in 4,096ths of its width.
    """
    style = int(changes)
    if uint(color + 1) > uint(_INVERT + 1):
        raise ValueError
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    right = x + count if x + count < canvas[_RIGHT] else canvas[_RIGHT]
    if x < canvas[_LEFT]:
        x = canvas[_LEFT]
    if x >= right or uint(y + _FARTHEST) > uint(2 * _FARTHEST):
        return None
    # From here on, `>> 12` gives the first row whose middle is not above a place.
    top += (y << 12) + 2047
    first = top >> 12
    last = (top + height >> 12) - 1
    start = first if first > canvas[_TOP] else canvas[_TOP]
    end = last + 1 if last < canvas[_BOTTOM] else canvas[_BOTTOM]
    if start >= end:
        return None

    width = strip[_WIDTH]
    kind = strip[_KIND]
    step = height // strip[_HEIGHT]
    source = ptr32(int(strip) + (((edge & 4095) * width >> 12 << 2) + _STRIP))
    frame = frame % strip[_FRAMES] * strip[_STRIDE] << (kind >> 1)
    has_paper = color == _AS_IT_IS and style == _CUT_OUT and kind == _MASKED
    upper = lower = uint(0)
    # Each turn reads a plane, paper before ink, and flips all the rows below each change in it.
    for plane in range(1 if has_paper else 0, -1, -1):
        paper_upper = upper
        paper_lower = lower
        upper = lower = above = uint(0)
        done = 0
        while done < strip[_HEIGHT]:
            at = plane * strip[_STRIDE] + frame + done
            bits = uint(source[(at >> 5) * width]) >> (at & 31)
            changes = (bits << 1 | above) ^ bits
            if strip[_HEIGHT] - done < 32:
                changes &= (1 << strip[_HEIGHT] - done) - 1
            above = bits >> 31
            edge = done * step + top
            done += 32
            while changes:
                if changes & 1:
                    row = edge >> 12
                    if row < 32:
                        upper ^= uint(-1) << (row if row > 0 else 0)
                        lower = ~lower
                    elif row < 64:
                        lower ^= uint(-1) << row - 32
                changes >>= 1
                edge += step

    if color == _AS_IT_IS:
        color = _INK
        paper_upper |= upper
        paper_lower |= lower
        if style or kind == _OPAQUE:
            paper_upper = paper_lower = uint(-1)
    line_upper = line_lower = uint(-1 if style == _CORNER else 0)
    if style == _RIMMED:
        first = first if first == start else -1
        last = last if last < end else -1
        line_upper = uint(1) << first | uint(1) << last
        line_lower = uint(1) << first - 32 | uint(1) << last - 32
    window_upper = (uint(1) << end) - (uint(1) << start)
    window_lower = uint(-1) >> 64 - end ^ uint(-1) >> 64 - start
    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    shades = ptr32(_SHADES)
    while x < right:
        column = ptr32(int(canvas) + ((x << 3) + _PICTURE))
        kept = shades[(shade << 2) + (x & 3)]
        ink = (upper & kept | line_upper) & window_upper
        column[0] = (~(paper_upper & window_upper) & column[0] | ink & sets) ^ ink & flips
        ink = (lower & kept | line_lower) & window_lower
        column[1] = (~(paper_lower & window_lower) & column[1] | ink & sets) ^ ink & flips
        x += 1
    return None


_make_shades(_SHADES)
