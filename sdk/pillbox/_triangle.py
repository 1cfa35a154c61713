"""Triangles. The outline is the pixels of three lines; the filling is all between them."""

from array import array

from micropython import const

from pillbox.screen import _frame, _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr32, uint

# The canvas, as in _raster.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)

_MIDDLE = const(1 << 13)

_edges = array("I", range(12))  # of each: its left end's x and y, its width, its right end's y


@micropython.viper
def _sweep(
    edge: ptr32,
    first: int,
    canvas: ptr32,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    color: int,
) -> bool:
    """Paint a triangle. The result is False, with nothing painted, if it is too large.

    `first` says whether to fill it, and then lends its register to the first row of each run.
    """
    filled = first
    edges = edge
    # From here on, the first corner is in the middle of a square that holds the others.
    x1 += _MIDDLE - x0
    y1 += _MIDDLE - y0
    x2 += _MIDDLE - x0
    y2 += _MIDDLE - y0
    if uint(x1 | y1 | x2 | y2) >= uint(2 * _MIDDLE):
        return False
    origin_x = x0 - canvas[_CAMERA_X] - _MIDDLE
    origin_y = y0 - canvas[_CAMERA_Y] - _MIDDLE
    x = right = x0 = y0 = _MIDDLE
    count = 3
    while count:
        if x0 < x1:
            edge[0] = x0
            edge[1] = y0
            edge[2] = x1 - x0
            edge[3] = y1
        else:
            edge[0] = x1
            edge[1] = y1
            edge[2] = x0 - x1
            edge[3] = y0
        if x0 < x:
            x = x0
        if x0 > right:
            right = x0
        x0, x1, x2 = x1, x2, x0
        y0, y1, y2 = y1, y2, y0
        edge = ptr32(int(edge) + 16)
        count -= 1
    right += origin_x + 1
    if right > canvas[_RIGHT]:
        right = canvas[_RIGHT]
    x += origin_x
    if x < canvas[_LEFT]:
        x = canvas[_LEFT]
    while x < right:
        upper = lower = uint(0)
        top = 2 * _MIDDLE
        bottom = last = 0
        edge = edges
        count = 3
        while count:
            count -= 1
            step = x - origin_x - edge[0]
            across = edge[2]
            if uint(step) <= uint(across):
                # The rows of this edge in this column: those nearer to it than to the next.
                down = edge[3] - edge[1]
                rows = down if down > 0 else 0 - down
                if rows <= across:
                    last = ((step + step) * down + across) // (across + across or 1)
                    first = last
                else:
                    first = ((step + step - 1) * rows - 1) // (across + across) + 1 if step else 0
                    last = rows
                    if step ^ across:
                        last = ((step + step + 1) * rows - 1) // (across + across)
                    if down < 0:
                        first, last = 0 - last, 0 - first
                first += edge[1]
                last += edge[1]
                if first < top:
                    top = first
                if last > bottom:
                    bottom = last
            edge = ptr32(int(edge) + 16)
            if bottom < top or (filled and count):
                continue
            first = top + origin_y
            last = bottom + origin_y + 1
            top = 2 * _MIDDLE
            bottom = 0
            if first < canvas[_TOP]:
                first = canvas[_TOP]
            if last > canvas[_BOTTOM]:
                last = canvas[_BOTTOM]
            if first < last:
                upper |= (uint(1) << last) - (uint(1) << first)
                lower |= uint(-1) >> (64 - last) ^ uint(-1) >> (64 - first)
        if filled and canvas[_PATTERNED]:
            upper &= canvas[(x & 7) + _PATTERN]
            lower &= canvas[(x & 7) + _PATTERN]
        edge = ptr32(int(canvas) + ((x << 3) + _PICTURE))
        if color ^ _INVERT:
            edge[0] = edge[0] | upper
            edge[1] = edge[1] | lower
        if not color & ~_INVERT:
            edge[0] = edge[0] ^ upper
            edge[1] = edge[1] ^ lower
        x += 1
    return True


@micropython.native
def _triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int, filled: bool
) -> None:
    if (
        x0 + 0 is x0
        and y0 + 0 is y0
        and x1 + 0 is x1
        and y1 + 0 is y1
        and x2 + 0 is x2
        and y2 + 0 is y2
    ):
        done = _sweep(_edges, filled, _frame, x0, y0, x1, y1, x2, y2, color)
    else:
        w = _whole
        done = _sweep(_edges, filled, _frame, w(x0), w(y0), w(x1), w(y1), w(x2), w(y2), color)
    if not done:
        from pillbox._huge import edges

        edges((x0, y0, x1, y1, x2, y2), color, filled)


@micropython.native
def triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = _INK
) -> None:
    """Draw the outline of the triangle with these three corners, in `color`.

    Unlike three lines, it inverts no pixel twice. One that is over 8,000 pixels across is slow,
    and allocates memory.

    Example:
        screen.triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, False)


@micropython.native
def fill_triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = _INK
) -> None:
    """Fill the triangle with these three corners, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, True)
