"""Single pixels."""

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
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)


@micropython.viper
def _dot(canvas: ptr32, y: int, x: int, color: int) -> object:
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    if x >= canvas[_LEFT] and x < canvas[_RIGHT] and y >= canvas[_TOP] and y < canvas[_BOTTOM]:
        canvas = ptr32(int(canvas) + (((y >> 5) + x + x << 2) + _PICTURE))
        y = 1 << (y & 31)
        if color ^ _INVERT:
            canvas[0] = y | canvas[0]
        if not color & ~_INVERT:
            canvas[0] = y ^ canvas[0]
    return None


@micropython.native
def pixel(x: float, y: float, color: int = _INK) -> None:
    """Paint the pixel at `x`, `y` in `color`. For many pixels, a sprite is far quicker.

    Example:
        for x in range(0, 128, 2):
            screen.pixel(x, x * x // 256)
    """
    if x + 0 is x and y + 0 is y:
        _dot(_frame, y, x, color)
    else:
        _dot(_frame, _whole(y), _whole(x), color)


@micropython.viper
def _peek(canvas: ptr32, x: int, y: int) -> int:
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    if uint(x) >= uint(128) or uint(y) >= uint(64):
        return 0
    return int(uint(canvas[(y >> 5) + x + x + _PICTURE // 4]) >> (y & 31) & 1)


@micropython.native
def get_pixel(x: float, y: float) -> int:
    """The colour at `x`, `y`: `INK` or `PAPER`. Off the screen it is `PAPER`.

    The camera counts, as when drawing. A late frame is not drawn, so a game's rules must not depend
    on the picture: for collisions, see `overlap`.

    Example:
        screen.text("Mirror", 46, 22)
        for y in range(8):
            for x in range(46, 82):
                screen.pixel(x, 39 - y, screen.get_pixel(x, 22 + y))
    """
    if x + 0 is x and y + 0 is y:
        return _peek(_frame, x, y)
    return _peek(_frame, _whole(x), _whole(y))
