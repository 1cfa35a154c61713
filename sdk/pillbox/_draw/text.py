"""Fonts, and writing with them."""

from micropython import const

from pillbox._draw import glyphs
from pillbox._draw.canvas import INK, floored, whole, words
from pillbox._draw.sprites import check_seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Literal

    from pillbox._viper import micropython, ptr8, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_SCRATCH = const(15)
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)

# A font's bytes: see docs/internals/asset-formats.md.
_LINE_HEIGHT = const(4)
_GAP = const(5)
_OTHER_COUNT = const(6)
_ASCII_GLYPHS = const(8)
_OTHER_GLYPHS = const(200)

_SMALL = const((1 << 30) - 1)
_ALIGNMENTS = {"left": 0, "center": 1, "right": 2}
_digits = bytearray(12)
_int = int
_str = str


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
        check_seal(data, b"PBF\1")
        self._glyphs = data
        self.height = data[4]

    @staticmethod
    def read(file: "BinaryIO") -> "Font":
        """Load a converted font from an open `file`. Raises ValueError if it is damaged."""
        return Font(file.read())


_glyphs = glyphs.DEFAULT
FONT = Font(_glyphs)
TINY = Font(glyphs.TINY)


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
        x = whole(x)
        y = whole(y)
        scale = whole(scale)
    letters = value if value.__class__ is _str else _letters(value)
    _write(
        words, font._glyphs if font else _glyphs, letters, x, y, color, scale, _ALIGNMENTS[align]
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
        value = floored(value)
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
        words, font._glyphs if font else _glyphs, _letters(text), 0, 0, 0, whole(scale), -1
    )


def wrap(text: str, width: float, font: "Font | None" = None, scale: int = 1) -> str:
    """`text` with newlines put in, so that in `font` at `scale` no line is wider than `width`.

    Lines break at spaces, and inside a word only if it is too long for a line of its own. The
    result is a new string, so wrap once and keep it, not in every `draw()`.

    Example:
        story = screen.wrap("The crow has found your field, and it is hungry.", 100)
        screen.text(story, 64, 16, align="center")
    """
    space = text_width(" ", font, scale)
    parts = []
    for paragraph in text.split("\n"):
        parts.append("\n")
        used = -1  # nothing is on the line yet
        for word in paragraph.split(" "):
            size = text_width(word, font, scale)
            if used < 0:
                used = 0
            elif used + space + size <= width:
                parts.append(" ")
                used += space
            elif word:
                parts.append("\n")
                used = 0
            if used + size <= width:
                parts.append(word)
                used += size
                continue
            for letter in word:
                size = text_width(letter, font, scale)
                if used and used + size > width:
                    parts.append("\n")
                    used = 0
                parts.append(letter)
                used += size
    return "".join(parts[1:])


def _letters(value: "Any") -> "str | bytearray":
    if value.__class__ is _int and -_SMALL <= value <= _SMALL:
        _spell(_digits, value)
        return _digits
    return value if value.__class__ is _str else _str(value)


@micropython.viper
def _spell(out: ptr8, value: int) -> object:
    """Write a small integer in decimal, and a zero byte after it."""
    if value < 0:
        out[0] = 45
        out = ptr8(int(out) + 1)
        value = 0 - value
    length = 1
    rest = value
    while rest > 9:
        rest //= 10
        length += 1
    out[length] = 0
    while length:
        length -= 1
        out[length] = value % 10 + 48
        value //= 10
    return None


@micropython.viper
def _write(
    column: ptr32, glyph: ptr8, text: ptr8, x: int, y: int, color: int, scale: int, align: int
) -> int:
    """Paint UTF-8 text that ends in a zero byte, moved left by `align` halves of each line's width.

    If `align` is -1, nothing is painted and the result is the width of the widest line.
    """
    if scale < 1:
        return 0
    if scale >> 8:
        scale = 255
    canvas = column
    font = glyph
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    right = column[_RIGHT]
    clip_top = column[_TOP]
    clip_bottom = column[_BOTTOM] if align + 1 else 0
    height = glyph[_LINE_HEIGHT] * scale
    gap = glyph[_GAP] * scale
    widest = band = up = down = half = 0
    while True:
        line = text
        row = y if y > clip_top else clip_top
        bottom = y + height if y + height < clip_bottom else clip_bottom
        start = x
        measuring = align
        # Each turn goes along the line: to measure it, or to paint the rows that lie in one byte
        # of the glyphs and in one word of the picture.
        while True:
            window = uint(0)
            easy = -1  # a glyph that ends by here needs no clipping, scaling or colouring
            if row < bottom and not measuring:
                up = (row - y) // scale
                band = up >> 3
                up &= 7
                down = row & 31
                half = (row >> 5 << 2) + _PICTURE
                end = (band + 1 << 3) * scale + y
                if end > row | 31:
                    end = (row | 31) + 1
                if end > bottom:
                    end = bottom
                window = (uint(1) << end - row) - 1 << down
                if scale - 1:
                    # Note which rows of the word each bit of a glyph's byte covers.
                    column = ptr32(int(canvas) + _SCRATCH * 4)
                    bits = window
                    rows = (band << 3) * scale + y - row + down
                    count = 8
                    while count:
                        rows += scale
                        column[0] = (
                            (bits if rows > 31 else (uint(1) << rows) - 1 & bits)
                            if rows > 0
                            else uint(0)
                        )
                        bits ^= column[0]
                        column = ptr32(int(column) + 4)
                        count -= 1
                elif color == _INK:
                    easy = right
                row = end
            pen = start
            text = line
            while True:
                code = text[0]
                text = ptr8(int(text) + 1)
                glyph = ptr8(int(font) + (code + code + (_ASCII_GLYPHS - 64)))
                if uint(code - 32) > uint(95):
                    if code == 10 or not code:
                        break
                    if code < 32:
                        continue
                    code &= 31 if code < 0xF0 else 63  # past U+FFFF, and so in no font
                    while text[0] >> 6 == 2:
                        code = code << 6 & 0xFFFFFF | text[0] & 63
                        text = ptr8(int(text) + 1)
                    # A binary search of the other characters, or else the entry of "?".
                    low = 0
                    high = font[_OTHER_COUNT + 1] << 8 | font[_OTHER_COUNT]
                    while low < high:
                        count = low + high >> 1
                        glyph = ptr8(int(font) + ((count << 2) + (_OTHER_GLYPHS + 2)))
                        end = glyph[-1] << 8 | glyph[-2]
                        if end == code:
                            break
                        if end < code:
                            low = count + 1
                        else:
                            high = count
                    else:
                        glyph = ptr8(int(font) + (_OTHER_GLYPHS - 2))
                glyph = ptr8(int(font) + (glyph[1] << 8 | glyph[0]))
                count = glyph[0]
                if band:
                    glyph = ptr8(int(glyph) + band * count)
                if pen >= left and pen <= easy - count:
                    column = ptr32(int(canvas) + ((pen << 3) + half))
                    pen = pen + count + gap
                    if count >> 2:
                        column[0] = uint(glyph[1]) >> up << down & window | column[0]
                        column[2] = uint(glyph[2]) >> up << down & window | column[2]
                        column[4] = uint(glyph[3]) >> up << down & window | column[4]
                        column[6] = uint(glyph[4]) >> up << down & window | column[6]
                        glyph = ptr8(int(glyph) + 4)
                        column = ptr32(int(column) + 32)
                        count -= 4
                    while count:
                        column[0] = uint(glyph[1]) >> up << down & window | column[0]
                        glyph = ptr8(int(glyph) + 1)
                        column = ptr32(int(column) + 8)
                        count -= 1
                    continue
                end = pen
                pen = count * scale + gap + pen
                if not window or pen <= left:
                    continue
                while count and end < right:
                    code = glyph[1]
                    bits = uint(code) >> up << down & window
                    if scale - 1:
                        bits = uint(0)
                        column = ptr32(int(canvas) + _SCRATCH * 4)
                        while code:
                            if code & 1:
                                bits |= column[0]
                            column = ptr32(int(column) + 4)
                            code >>= 1
                    low = end if end > left else left
                    end += scale
                    while low < end and low < right:
                        column = ptr32(int(canvas) + ((low << 3) + half))
                        if color ^ _INVERT:
                            column[0] = column[0] | bits
                        if not color & ~_INVERT:
                            column[0] = column[0] ^ bits
                        low += 1
                    glyph = ptr8(int(glyph) + 1)
                    count -= 1
            if measuring:
                pen -= x
                if pen > widest:
                    widest = pen
                start = x - (pen * align >> 1)
                measuring = 0
            if row >= bottom:
                break
        if not code:
            return widest
        y += height
