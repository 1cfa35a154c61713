"""Fonts, and writing with them."""

from math import floor

from micropython import const

from pillbox._arguments import NUMBER, TEXT, Kind, check
from pillbox._draw import glyphs
from pillbox._draw.canvas import CANVAS, INK, check_paint, whole
from pillbox._draw.sprites import check_seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO, Literal

    from pillbox._viper import micropython, object, ptr8, ptr32, uint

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
_RAW = const(1)

# A font's bytes: see docs/internals/asset-formats.md.
_LINE_HEIGHT = const(4)
_GAP = const(5)
_OTHER_COUNT = const(6)
_ASCII_GLYPHS = const(8)
_OTHER_GLYPHS = const(200)

# A font's narrow ASCII glyphs are also kept in cells of one size, by code: five columns, and then
# how far the pen moves on, which is 0 in every other cell.
_ADVANCE = const(5)
_CELL = const(6)

_MINUS = const(45)
_ZERO = const(48)
_ALIGNMENTS = {"left": 0, "center": 1, "right": 2}
_digits = bytearray(12)
_int = int  # finding a built-in name takes 600 instructions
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
        self._cells = bytearray(256 * _CELL)
        _fill_cells(self._cells, data)
        self.height = data[_LINE_HEIGHT]

    @staticmethod
    def read(file: "BinaryIO") -> "Font":
        """Load a converted font from an open `file`. Raises ValueError if it is damaged."""
        return Font(file.read())


@micropython.viper
def _fill_cells(cells: ptr8, font: ptr8) -> object:
    for code in range(32, 128):
        at = 2 * (code - 32) + _ASCII_GLYPHS
        at = font[at + 1] << 8 | font[at]
        width = font[at]
        if width <= _ADVANCE and font[_LINE_HEIGHT] <= 8:
            for x in range(width):
                cells[code * _CELL + x] = font[at + 1 + x]
            cells[code * _CELL + _ADVANCE] = width + font[_GAP]
    return None


FONT = Font(glyphs.DEFAULT)
TINY = Font(glyphs.TINY)
_DEFAULT_CELLS = FONT._cells

_FONT = Kind("a Font, such as screen.TINY or one from assets.font()", Font)
_ALIGN = Kind("'left', 'center' or 'right'", str, lambda align: align in _ALIGNMENTS)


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
    At any scale, one clear pixel after the last character counts as part of a line's width.
    Building a string allocates memory, so draw a label and its `number` apart.

    Example:
        screen.text("Game over", 64, 8, scale=2, align="center")
        screen.text("Press key 1\\nto play again", 64, 36, align="center")
    """
    if value.__class__ is not _str:
        value = _letters(value)
    try:
        halves = 0 if align == "left" else _ALIGNMENTS[align]
        cells = _DEFAULT_CELLS if font is None else font._cells
        if _write_cells(CANVAS, cells, value, x, y, color, scale, halves):
            return
        scale = whole(scale)
        x = whole(x)
        y = whole(y)
    except Exception:
        x, y, scale = _checked(x, y, color, font, scale, align)
    _write(CANVAS, (font or FONT)._glyphs, value, x, y, color, scale, halves)


def _checked(
    x: float, y: float, color: int, font: "Font | None", scale: float, align: str
) -> "tuple[int, int, int]":
    check_paint(color, "x y scale", x, y, scale)
    check(_FONT, "font", FONT if font is None else font)
    check(_ALIGN, "align", align)
    return whole(x), whole(y), whole(scale)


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
    if value.__class__ is not _int:
        try:
            value = floor(value)
        except Exception:  # "nan" and "inf" are written as such
            check(NUMBER, "value", value)
    text(value, x, y, color, font, scale, align)


@micropython.native
def text_width(text: object, font: "Font | None" = None, scale: float = 1) -> int:
    """How many pixels wide `text` is in `font` at `scale`: a string's widest line, or a number.

    The gap after the last character counts, so this is also where the next one would start.

    Example:
        screen.text("Lives: ", 2, 2)
        screen.number(3, 2 + screen.text_width("Lives: "), 2)
    """
    if font is None:
        font = FONT
    try:
        return _write(CANVAS, font._glyphs, _letters(text), 0, 0, 0, whole(scale), -1)
    except Exception as error:
        check(_FONT, "font", font)
        check(NUMBER, "scale", scale)
        raise error


def wrap(text: str, width: float, font: "Font | None" = None, scale: int = 1) -> str:
    """`text` with newlines put in, so that in `font` at `scale` no line is wider than `width`.

    Lines break at spaces, and inside a word only if it is too long for a line of its own. The
    result is a new string, so wrap once and keep it, not in every `draw()`.

    Example:
        story = screen.wrap("The crow has found your field, and it is hungry.", 100)
        screen.text(story, 64, 16, align="center")
    """
    check(TEXT, "text", text)
    check(NUMBER, "width", width)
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


@micropython.viper
def _letters(value: object) -> object:
    """`value` as text that ends in a zero byte. A small integer is spelled with no allocation."""
    number = value if _RAW else 0
    if not number & 1:
        return value if value.__class__ is _str else _str(value)
    number >>= 1
    out = ptr8(_digits)
    length = 1
    if number < 0:
        out[0] = _MINUS
        length = 2
        number = 0 - number
    rest = number
    while rest > 9:
        rest //= 10
        length += 1
    out[length] = 0
    while True:
        length -= 1
        out[length] = number % 10 + _ZERO
        number //= 10
        if not number:
            return _digits


@micropython.viper
def _write_cells(
    column: ptr32,
    cell: ptr8,
    text: ptr8,
    given_x: object,
    given_y: object,
    color: int,
    given_scale: object,
    halves: int,
) -> bool:
    """`_write` for most text: one line of narrow ASCII, not inverted, clear of the clip's sides.

    At anything else it returns False. What it has painted by then, `_write` paints again.
    """
    if uint(color) > uint(_INVERT):
        raise ValueError
    scale = given_scale if _RAW else 0
    if scale >> 1 ^ 1 | color >> 1:
        return False
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    if not x & y & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        if not x & y & 1:
            raise ValueError
    canvas = column
    cells = cell
    line = text
    x = (x >> 1) - column[_CAMERA_X]
    y = (y >> 1) - column[_CAMERA_Y]
    if halves:
        width = 0
        while text[0]:
            advance = cell[text[0] * _CELL + _ADVANCE]
            if not advance:
                return False
            width += advance
            text = ptr8(int(text) + 1)
        x -= width * halves >> 1
    if (x - column[_LEFT] | y - column[_TOP] | column[_BOTTOM] - 8 - y) < 0:
        return False

    # Each turn takes the rows that lie in one word of the picture.
    up = 0
    down = y & 31
    while True:
        column = ptr32(int(canvas) + (((y + up >> 5) + x + x << 2) + _PICTURE))
        room = canvas[_RIGHT] - _ADVANCE - x
        text = line
        cell = ptr8(int(cells) + text[0] * _CELL)
        while cell[_ADVANCE] and not room >> 31:
            if not color:
                column[0] = ~(cell[0] >> up << down) & column[0]
                column[2] = ~(cell[1] >> up << down) & column[2]
                column[4] = ~(cell[2] >> up << down) & column[4]
                column[6] = ~(cell[3] >> up << down) & column[6]
                column[8] = ~(cell[4] >> up << down) & column[8]
            elif up:
                column[0] = cell[0] >> up | column[0]
                column[2] = cell[1] >> up | column[2]
                column[4] = cell[2] >> up | column[4]
                column[6] = cell[3] >> up | column[6]
                column[8] = cell[4] >> up | column[8]
            else:
                column[0] = cell[0] << down | column[0]
                column[2] = cell[1] << down | column[2]
                column[4] = cell[2] << down | column[4]
                column[6] = cell[3] << down | column[6]
                column[8] = cell[4] << down | column[8]
            column = ptr32(int(column) + (cell[_ADVANCE] << 3))
            room -= cell[_ADVANCE]
            text = ptr8(int(text) + 1)
            cell = ptr8(int(cells) + text[0] * _CELL)
        if text[0]:
            return False
        if up or down <= 24:
            return True
        up = 32 - down
        down = 0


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
    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    widest = band = up = down = half = 0
    while True:
        line = text
        row = y if y > clip_top else clip_top
        bottom = y + height if y + height < clip_bottom else clip_bottom
        start = x
        last = font
        measuring = align
        # Each turn goes along the line: to measure it, or to paint the rows that lie in one byte
        # of the glyphs and in one word of the picture.
        while True:
            window = uint(0)
            easy = -1  # a glyph that ends by here needs no clipping or scaling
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
                else:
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
                last = glyph
                count = glyph[0]
                if band:
                    glyph = ptr8(int(glyph) + band * count)
                if pen >= left and pen <= easy - count:
                    column = ptr32(int(canvas) + ((pen << 3) + half))
                    pen = pen + count + gap
                    if count >> 2 and not flips:
                        column[0] = uint(glyph[1]) >> up << down & window | column[0]
                        column[2] = uint(glyph[2]) >> up << down & window | column[2]
                        column[4] = uint(glyph[3]) >> up << down & window | column[4]
                        column[6] = uint(glyph[4]) >> up << down & window | column[6]
                        glyph = ptr8(int(glyph) + 4)
                        column = ptr32(int(column) + 32)
                        count -= 4
                    while count:
                        bits = uint(glyph[1]) >> up << down & window
                        column[0] = (bits & sets | column[0]) ^ bits & flips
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
                        column[0] = (bits & sets | column[0]) ^ bits & flips
                        low += 1
                    glyph = ptr8(int(glyph) + 1)
                    count -= 1
            if measuring:
                pen -= x
                if pen > widest:
                    widest = pen
                if pen and align > 0:
                    # Enlarged, the gap after the last glyph would push the line to the left. In a
                    # font with no common gap, it is that glyph's last column, if that is blank.
                    inked = 0
                    if not gap:
                        for at in range(font[_LINE_HEIGHT] + 7 >> 3):
                            inked |= last[(at + 1) * last[0]]
                    if not inked:
                        pen -= scale - 1
                start = x - (pen * align >> 1)
                measuring = 0
            if row >= bottom:
                break
        if not code:
            return widest
        y += height
