"""Drawing on the 128x64 screen, where (0, 0) is the top left pixel.

`WIDTH` is 128 and `HEIGHT` is 64. A colour is `INK` (dark), `PAPER` (light) or `INVERT`.
Coordinates and sizes may be floats, which are floored, and may lie anywhere: what is off the screen
is left out. A rectangle with a size of zero or less draws nothing, and nor does a negative radius.
Given integers, no call allocates memory; floats do, and are slower. The camera, the clip
rectangle and the pattern go back to their defaults before each `draw()`; the picture stays.

Example:
    screen.clear()
    screen.rect(0, 0, screen.WIDTH, screen.HEIGHT)
    screen.text("Pillbox", 64, 24, scale=2, align="center")
    screen.fill_rect(2, 32, 124, 30, screen.INVERT)
"""

from array import array
from binascii import crc32
from math import floor
from struct import pack_into, unpack_from

from micropython import const

from pillbox import _font
from pillbox._raster import _blit, _box, _defaults, _spell, _transpose, _wipe, _write

# The `x as x` names and TINY are fetched by `_load`, at the end of this file.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Literal

    from pillbox._animation import Animation as Animation
    from pillbox._art import make_sprite as make_sprite
    from pillbox._clip import clip as clip
    from pillbox._ellipse import ellipse as ellipse
    from pillbox._ellipse import fill_ellipse as fill_ellipse
    from pillbox._line import line as line
    from pillbox._overlap import overlap as overlap
    from pillbox._pattern import pattern as pattern
    from pillbox._pixel import get_pixel as get_pixel
    from pillbox._pixel import pixel as pixel
    from pillbox._round import circle as circle
    from pillbox._round import fill_circle as fill_circle
    from pillbox._round_rect import fill_round_rect as fill_round_rect
    from pillbox._round_rect import round_rect as round_rect
    from pillbox._tilemap import TileMap as TileMap
    from pillbox._tilemap import tilemap as tilemap
    from pillbox._triangle import fill_triangle as fill_triangle
    from pillbox._triangle import triangle as triangle
    from pillbox._viper import micropython
    from pillbox._wrap import wrap as wrap

    TINY: "Font"

WIDTH = 128
HEIGHT = 64
PAPER = 0
INK = 1
INVERT = 2

_FAR = const(1 << 28)
_SMALL = const((1 << 30) - 1)
_EXACT = const(1 << 24)  # a float holds any integer up to this
_INTACT = const(0x2144DF1C)  # the CRC-32 of anything that ends in its own CRC-32

# Optional modules in ROMs use _frame, _floor, _whole, _any_box and Sprite._strip, so these are
# fixed for SDK version 1.
_frame = array("I", bytes(283 * 4))
_digits = bytearray(12)
_int = int
_str = str
_ALIGNMENTS = {"left": 0, "center": 1, "right": 2}

# Three habits here are for speed. `x + 0 is x` is the cheapest test for an integer that fits a
# machine word. Functions with many arguments are native, because bytecode would allocate their
# frames. And built-in names have aliases, because finding one takes 600 instructions.


def _floor(value: float) -> int:
    """Floor a coordinate. An infinite one, or one that is not a number, is very far away."""
    if value.__class__ is _int:  # floor() would round it to a float first
        return value
    return floor(value) if value - value == 0 else 2 * _FAR if value > 0 else -2 * _FAR


def _whole(value: float) -> int:
    """Floor a coordinate, and bring it near enough for 32-bit arithmetic."""
    if value < _EXACT and value > -_EXACT:
        return floor(value)
    return _FAR if value > _FAR else _floor(value) if value > -_FAR else -_FAR


def _check(data: "Any", signature: bytes) -> None:
    if crc32(data) != _INTACT or unpack_from("4s", data)[0] != signature:
        raise ValueError("damaged or newer asset")


class Sprite:
    """A picture of one or more frames, from `assets.sprite` or `screen.make_sprite`.

    `width` and `height` are the size of a frame, and `frames` is their number. Changing them does
    not change what is drawn.

    Example:
        ball = screen.make_sprite(".##.\\n#oo#\\n#oo#\\n.##.")
        screen.sprite(ball, (screen.WIDTH - ball.width) // 2, (screen.HEIGHT - ball.height) // 2)
    """

    def __init__(self, words: "array[int]") -> None:
        _check(words, b"PBS\1")
        self._strip = words
        self.width = words[2]
        self.height = words[3]
        self.frames = words[4]

    @staticmethod
    def read(file: "BinaryIO") -> "Sprite":
        """Load a converted sprite from an open `file`. Raises ValueError if it is damaged."""
        head = array("I", file.read(8))
        size = head[1] & 0x7FFF if len(head) == 2 else 0
        # Read in place, so that a large sprite is never in memory twice.
        words = array("I", range(size))
        words[:2] = head
        file.readinto(memoryview(words)[2:])
        return Sprite(words)


class Font:
    """A typeface, from `assets.font`. `height` is the distance from one line to the next.

    Two are built in. `screen.FONT`, the default, has lines of 8 pixels and fits at least 21
    characters in a row. `screen.TINY` has lines of 6 and fits about 32. Both have ASCII, the
    Latin-1 letters and ← ↑ → ↓ ◀ ▶ ♥ ♡ ★ ♪ ✓ • … € £ ° « » ¡ ¿. Characters differ in width, except
    for the digits.

    Example:
        screen.text("Déjà vu ♥", 2, 2)
        screen.text("Déjà vu ♥", 2, 2 + screen.FONT.height, font=screen.TINY)
    """

    def __init__(self, data: bytes) -> None:
        _check(data, b"PBF\1")
        self._glyphs = data
        self.height = data[4]

    @staticmethod
    def read(file: "BinaryIO") -> "Font":
        """Load a converted font from an open `file`. Raises ValueError if it is damaged."""
        return Font(file.read())


_glyphs = _font.DATA
FONT = Font(_glyphs)


@micropython.native
def clear(color: int = PAPER) -> None:
    """Paint the whole screen in `color`, whatever the camera, clip rectangle and pattern.

    Example:
        screen.clear(screen.INK)
        screen.text("Night", 4, 4, screen.PAPER)
    """
    _wipe(_frame, color)


def _extent(start: float, size: float) -> int:
    """A size as measured from `_whole(start)`."""
    if -_EXACT < start < _EXACT:
        return _whole(size)
    return _whole(_floor(start) + _floor(size)) - _whole(start)


@micropython.native
def _any_box(x: float, y: float, w: float, h: float, color: int, hollow: int = 1) -> None:
    if not (x + 0 is x and y + 0 is y and w + 0 is w and h + 0 is h):
        w = _extent(x, w)
        h = _extent(y, h)
        x = _whole(x)
        y = _whole(y)
    _box(_frame, w, h, x, y, color, hollow)


@micropython.native
def fill_rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Fill `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_rect(10, 10, 60, 30)
        screen.fill_rect(40, 25, 60, 30, screen.INVERT)
    """
    if x + 0 is x and y + 0 is y and w + 0 is w and h + 0 is h:
        _box(_frame, w, h, x, y, color, 0)
    else:
        _any_box(x, y, w, h, color, 0)


def rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Draw an outline of `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    The outline lies inside that size, on the outermost pixels of the same `fill_rect`.

    Example:
        screen.rect(10, 10, 108, 44)
    """
    _any_box(x, y, w, h, color)


@micropython.native
def sprite(
    sprite: Sprite,
    x: float,
    y: float,
    frame: float = 0,
    flip_x: bool = False,
    flip_y: bool = False,
    color: "int | None" = None,
) -> None:
    """Draw a `sprite` with its top left corner at `x`, `y`.

    `frame` wraps round, so a counter will do. `flip_x` mirrors left and right, `flip_y` top and
    bottom. With a `color`, only the sprite's ink is drawn, in that colour: its paper is left out.

    Example:
        flag = screen.make_sprite("#####\\n#ooo#\\n####.\\n#....\\n#....")
        screen.sprite(flag, 40, 20)
        screen.sprite(flag, 50, 20, flip_x=True)
        screen.fill_rect(60, 16, 13, 13)
        screen.sprite(flag, 64, 20, flip_y=True, color=screen.PAPER)
    """
    if not (x + 0 is x and y + 0 is y and frame + 0 is frame):
        x = _whole(x)
        y = _whole(y)
        frame = _floor(frame) % sprite._strip[4]
    _blit(_frame, sprite._strip, x, y, frame, flip_x, flip_y, -1 if color is None else color)


def _letters(value: "Any") -> "str | bytearray":
    if value.__class__ is _int and -_SMALL <= value <= _SMALL:
        _spell(_digits, value)
        return _digits
    return value if value.__class__ is _str else _str(value)


@micropython.native
def text(
    value: object,
    x: float,
    y: float,
    color: int = INK,
    font: "Font | None" = None,
    scale: float = 1,
    align: "Literal['left', 'center', 'right']" = "left",
) -> None:
    """Write `value` in `color`, with the top of its first line at `y` and no background.

    `align` says whether each line starts at `x` ("left"), is centred on it ("center") or ends
    there ("right"). `scale` enlarges by a whole number, up to 255. `font` is `screen.FONT` unless
    given. A newline starts a new line; a character that the font lacks is drawn as "?".
    Tabs and other control characters are left out, and a zero character ends the text.
    Building a string allocates memory, so draw a label and its `number` apart.

    Example:
        screen.text("Game over", 64, 8, scale=2, align="center")
        screen.text("Press key 1\\nto play again", 64, 36, align="center")
    """
    if not (x + 0 is x and y + 0 is y and scale + 0 is scale):
        x = _whole(x)
        y = _whole(y)
        scale = _whole(scale)
    letters = value if value.__class__ is _str else _letters(value)
    _write(
        _frame, font._glyphs if font else _glyphs, letters, x, y, color, scale, _ALIGNMENTS[align]
    )


@micropython.native
def number(
    value: float,
    x: float,
    y: float,
    color: int = INK,
    font: "Font | None" = None,
    scale: float = 1,
    align: "Literal['left', 'center', 'right']" = "left",
) -> None:
    """Write the whole number `value` without allocating memory. The rest is as for `text`.

    A float is floored. Past a thousand million, the number itself takes memory.

    Example:
        screen.text("Score", 2, 2)
        screen.number(1250, 127, 2, align="right")
    """
    if value + 0 is not value and value - value == 0:  # "nan" and "inf" are written as such
        value = _floor(value)
    text(value, x, y, color, font, scale, align)


@micropython.native
def text_width(text: object, font: "Font | None" = None, scale: float = 1) -> int:
    """How many pixels wide `text` is in `font` at `scale`: a string's widest line, or a number.

    The gap after the last character counts, so this is also where the next one would start.

    Example:
        screen.text("Lives: ", 2, 2)
        screen.number(3, 2 + screen.text_width("Lives: "), 2)
    """
    return _write(
        _frame, font._glyphs if font else _glyphs, _letters(text), 0, 0, 0, _whole(scale), -1
    )


def camera(x: float = 0, y: float = 0) -> None:
    """Subtract `x`, `y` from the coordinates of all that is drawn from now on.

    Call `camera()` before drawing what must stay in place, such as the score. The camera goes at
    most 268 million pixels from the origin.

    Example:
        screen.camera(1000, 0)
        screen.fill_rect(1050, 30, 20, 20)
        screen.camera()
        screen.text("Score", 2, 2)
    """
    pack_into("<ii", _frame, 0, _whole(x), _whole(y))


def _reset(canvas: "array[int]" = _frame) -> None:
    _defaults(canvas)


@micropython.native
def _pages(out: bytearray) -> int:
    return _transpose(_frame, out)


def _load(name: str) -> object:
    """Fetch one of the rarer names from the running ROM, which brings its own copy of them."""
    if name[0] == "_":
        raise AttributeError(name)
    if name == "TINY":  # which the firmware has too
        from pillbox._tiny import DATA

        found: object = Font(DATA)
    else:
        from pillbox._extras import find

        found = find(name)
    globals()[name] = found
    return found


# Type checkers would accept any name at all from a module that visibly has __getattr__.
globals()["__getattr__"] = _load
_reset()
