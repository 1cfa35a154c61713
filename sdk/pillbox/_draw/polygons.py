"""Polygons: their corners are placed on whole pixels, and joined as `line` would join them."""

from array import array
from struct import unpack_from

from micropython import const

from pillbox._arguments import FINITE, NUMBER, Kind, check
from pillbox._draw.canvas import COLOR, floored, whole, words
from pillbox._draw.fixed import fix_all, fixed, sine, turn
from pillbox._draw.lines import stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pillbox._viper import micropython, object, ptr32, uint

    Corners = Sequence[Sequence[float]]

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)
_PICTURE = const(25 * 4)
_PICTURE_WORDS = const(256)
_INK = const(1)
_INVERT = const(2)

# What 32 bits can place. Anything larger is first cut down to _MARGIN pixels round the screen.
_LARGEST_SCALE = const(64)
_FARTHEST = const(1 << 16)
_WIDEST = const(1 << 14)
_MARGIN = const(4000)

_SMALL = const(48)  # in a polygon no larger, `stroke` would spend most of its time setting out

_CORNERS = Kind("a list of (x, y) pairs", (list, tuple))
_CORNER = Kind("an (x, y) pair", (list, tuple), lambda corner: len(corner) == 2)

# The x and y of each corner: first as floats, and then as pixels, with the first pair repeated.
_placed = array("f")
# All but ink outlines are gathered on a second canvas, so that no pixel is inverted twice. Its
# picture is blank between calls.
_sheet = array("I", bytes(_PICTURE + 4 * _PICTURE_WORDS))
_len = len  # finding a built-in name takes 600 instructions


@micropython.native
def draw(
    corners: "Corners", x: float, y: float, angle: float, scale: float, color: int, filled: bool
) -> None:
    try:
        _paint(corners, x, y, turn(angle), scale, color, filled)
    except Exception:
        _draw_huge(corners, x, y, angle, scale, color, filled)


def _draw_huge(
    corners: "Corners", x: float, y: float, angle: float, scale: float, color: int, filled: bool
) -> None:
    check(_CORNERS, "corners", corners)
    for corner in corners:
        check(_CORNER, "corner", corner)
        check(NUMBER, "corner[0] corner[1]", *corner)
    check(NUMBER, "x y", x, y)
    check(FINITE, "angle scale", angle, scale)
    check(COLOR, "color", color)
    left, top = unpack_from("<2i", words, 4 * _CAMERA_X)
    near = _cut_down(corners, floored(x) - left, floored(y) - top, turn(angle), scale)
    _paint(near, left, top, 0, 1, color, filled)


def _cut_down(corners: "Corners", x: int, y: int, angle: int, scale: float) -> "Corners":
    """Place the corners in long integers, and cut off all that is far from (0, 0)."""
    zoom = floored(scale * 16384)
    cos, sin = sine(angle, 1) * zoom, sine(angle, 0) * zoom
    half = 1 << 41
    points = []
    for across, down in corners:
        across, down = floored(across * 16384), floored(down * 16384)
        points.append(
            (
                x + (across * cos - down * sin + half >> 42),
                y + (across * sin + down * cos + half >> 42),
            )
        )
    for _ in range(4):  # cut off the right side, and give the rest a quarter turn
        kept = []
        for at, (x1, y1) in enumerate(points):
            x0, y0 = points[at - 1]
            if (x0 > _MARGIN) != (x1 > _MARGIN):
                kept.append((_MARGIN, y0 + (2 * (_MARGIN - x0) * (y1 - y0) // (x1 - x0) + 1 >> 1)))
            if x1 <= _MARGIN:
                kept.append((x1, y1))
        points = [(-down, across) for across, down in kept]
    return points


def _make_room(count: int) -> None:
    global _placed
    _placed = array("f", bytes(8 * count))


@micropython.viper
def _paint(
    corners: object,
    given_x: object,
    given_y: object,
    angle: int,
    given_scale: object,
    color: int,
    filled: bool,
) -> object:
    """Paint a polygon, or else raise an exception before any of it is painted."""
    x = int(whole(given_x))
    y = int(whole(given_y))
    scale = int(fixed(given_scale, 14))
    size = (scale if scale > 0 else 0 - scale) + 16383 >> 14
    if size > _LARGEST_SCALE or uint(color) > uint(_INVERT):
        raise ValueError
    count = int(_len(corners))
    if count + count + 2 > int(_len(_placed)):
        _make_room(count + 1)
    cos = int(sine(angle, 1))
    sin = int(sine(angle, 0))
    cos = (scale >> 7) * cos + ((scale & 127) * cos >> 7) + 64 >> 7
    sin = (scale >> 7) * sin + ((scale & 127) * sin >> 7) + 64 >> 7
    reach = (_FARTHEST << 10) // (size or 1)
    left = top = _FARTHEST << 1
    right = bottom = 0 - left
    floats = _placed
    for at in range(count):
        floats[at + at], floats[at + at + 1] = corners[at]
    fix_all(floats, count + count, 10)
    placed = ptr32(floats)
    for _ in range(count):
        across = placed[0]
        down = placed[1]
        if uint(across + reach) > uint(reach << 1) or uint(down + reach) > uint(reach << 1):
            raise ValueError
        # The whole pixels and the fractions are turned apart, or they would not fit.
        column = (across & 1023) * cos - (down & 1023) * sin >> 10
        column = (across >> 10) * cos - (down >> 10) * sin + column + 8192 >> 14
        row = (across & 1023) * sin + (down & 1023) * cos >> 10
        row = (across >> 10) * sin + (down >> 10) * cos + row + 8192 >> 14
        if column < left:
            left = column
        if column > right:
            right = column
        if row < top:
            top = row
        if row > bottom:
            bottom = row
        placed[0] = x + column
        placed[1] = y + row
        placed = ptr32(int(placed) + 8)
    if right - left >= _WIDEST or bottom - top >= _WIDEST:
        raise ValueError
    first = ptr32(floats)
    placed[0] = first[0]
    placed[1] = first[1]

    # From here on, these are how far the polygon lies inside each side of the clip rectangle.
    canvas = ptr32(words)
    width = right - left
    height = bottom - top
    left += x - canvas[_CAMERA_X] - canvas[_LEFT]
    top += y - canvas[_CAMERA_Y] - canvas[_TOP]
    right = canvas[_RIGHT] - canvas[_LEFT] - 1 - width - left
    bottom = canvas[_BOTTOM] - canvas[_TOP] - 1 - height - top
    if not count or canvas[_TOP] >= canvas[_BOTTOM]:
        return None
    if (left + width | right + width | top + height | bottom + height) < 0:
        return None
    is_direct = False if filled else color == _INK
    target = words if is_direct else _sheet
    if not is_direct:
        sheet = ptr32(target)
        for at in range(_BOTTOM + 1):
            sheet[at] = canvas[at]
    if filled:
        _fill(target, floats, count)
    if (left | top | right | bottom | _SMALL - width | _SMALL - height) >= 0:
        _join(0, 0, target, floats, count)
    else:
        placed = first
        for _ in range(count):
            stroke(target, _INK, placed[0], placed[1], placed[2], placed[3])
            placed = ptr32(int(placed) + 8)
    if not is_direct:
        left = canvas[_LEFT] + (left if left > 0 else 0)
        right = canvas[_RIGHT] - (right if right > 0 else 0)
        _transfer(words, target, left, right, color, filled)
    return None


@micropython.viper
def _join(x: int, y: int, canvas: ptr32, corner: ptr32, count: int) -> object:
    """Ink the edges of a polygon that needs no clipping. `x` and `y` only claim the registers."""
    picture = ptr32(int(canvas) + _PICTURE)
    while count:
        x = corner[2] - corner[0]
        y = corner[3] - corner[1]
        steps = x if x * x > y * y else y
        steps = (steps if steps > 0 else 0 - steps) or 1
        # In 65,536ths, and rounded up, so that halves go the way that they do in `stroke`.
        across = ((x << 16) + steps - 1) // steps
        down = ((y << 16) + steps - 1) // steps
        x = (corner[0] - canvas[_CAMERA_X] << 16) + 32768
        y = (corner[1] - canvas[_CAMERA_Y] << 16) + 32768
        while steps:
            column = ptr32(int(picture) + ((x >> 16 << 1) + (y >> 21) << 2))
            column[0] = uint(1) << (y >> 16 & 31) | column[0]
            x += across
            y += down
            steps -= 1
        corner = ptr32(int(corner) + 8)
        count -= 1
    return None


@micropython.viper
def _fill(column: ptr32, corner: ptr32, count: int) -> object:
    """Invert all that is below each edge, which leaves ink where an odd number lie above."""
    sheet = column
    for _ in range(count):
        is_forward = corner[0] < corner[2]
        start = (corner[0] if is_forward else corner[2]) - sheet[_CAMERA_X]
        row = (corner[1] if is_forward else corner[3]) - sheet[_CAMERA_Y] + 1
        across = corner[2] - corner[0] if is_forward else corner[0] - corner[2]
        down = corner[3] - corner[1] if is_forward else corner[1] - corner[3]
        corner = ptr32(int(corner) + 8)
        first = start if start > sheet[_LEFT] else sheet[_LEFT]
        columns = (start + across if start + across < sheet[_RIGHT] else sheet[_RIGHT]) - first
        if columns <= 0:
            continue
        # The edge is `part` / `across` of a pixel below the row before `row`.
        part = (first - start) * down
        row += part // across
        part %= across
        rows = down // across
        parts = down % across
        column = ptr32(int(sheet) + ((first << 3) + _PICTURE))
        while columns:
            if row < 64:
                column[0] = uint(-1) << (row if row > 0 else 0) ^ column[0]
                column[1] = uint(-1) << (row - 32 if row > 32 else 0) ^ column[1]
            row += rows
            part += parts
            if part >= across:
                part -= across
                row += 1
            column = ptr32(int(column) + 8)
            columns -= 1
    return None


@micropython.viper
def _transfer(column: ptr32, sheet: ptr32, x: int, end: int, color: int, filled: bool) -> object:
    """Paint the ink of these columns of the sheet, and wipe it from there."""
    canvas = column
    upper = (uint(1) << canvas[_BOTTOM]) - (uint(1) << canvas[_TOP])
    lower = uint(-1) >> 64 - canvas[_BOTTOM] ^ uint(-1) >> 64 - canvas[_TOP]
    patterned = canvas[_PATTERNED] if filled else 0
    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    column = ptr32(int(column) + ((x << 3) + _PICTURE))
    sheet = ptr32(int(sheet) + ((x << 3) + _PICTURE))
    while x < end:
        shade = canvas[(x & 7) + _PATTERN] if patterned else -1
        bits = upper & shade & sheet[0]
        column[0] = (bits & sets | column[0]) ^ bits & flips
        bits = lower & shade & sheet[1]
        column[1] = (bits & sets | column[1]) ^ bits & flips
        sheet[0] = sheet[1] = 0
        column = ptr32(int(column) + 8)
        sheet = ptr32(int(sheet) + 8)
        x += 1
    return None
