"""Fonts, and writing with them."""

from array import array

from micropython import const

from pillbox import compiled
from pillbox._arguments import NUMBER, TEXT, Kind, check
from pillbox._draw import canvas, glyphs
from pillbox._draw.canvas import HEIGHT, INK, INVERT, WIDTH, screen_x, screen_y, words
from pillbox._draw.sprites import check_seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Literal

    from pillbox._draw.types import Color
    from pillbox.machine_types import Number, int16, uint8, uint16, uint24, uint32

# A font's bytes: see docs/internals/asset-formats.md.
_LINE_HEIGHT = const(4)
_GAP = const(5)
_OTHER_COUNT = const(6)
_ASCII_GLYPHS = const(8)
_OTHER_GLYPHS = const(200)

_NEWLINE = const(10)
_SPACE = const(32)
_MINUS = const(45)
_ZERO = const(48)
_MISSING = const(127)  # stands for any character that a font lacks
_SMALL = const((1 << 30) - 1)  # an integer within this of zero takes no memory

# The text in hand, as each glyph's offset in the font, with a 0 after each line.
_spelled = array("H", bytes(2 * 256))
# The rows that each bit of a glyph's byte covers, when it is enlarged.
_stretched = memoryview(array("I", bytes(4 * 8)))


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
        self.height = data[_LINE_HEIGHT]

    @staticmethod
    def read(file: "BinaryIO") -> "Font":
        """Load a converted font from an open `file`. Raises ValueError if it is damaged."""
        return Font(file.read())


FONT = Font(glyphs.DEFAULT)
TINY = Font(glyphs.TINY)

_FONT = Kind("a Font, such as screen.TINY or one from assets.font()", Font)
_ALIGN = Kind("'left', 'center' or 'right'", str, lambda _: False)


@compiled
def text(
    value: object,
    x: int | float,
    y: int | float,
    color: "Color" = INK,
    font: "Font | None" = None,
    scale: int | float = 1,
    align: "Literal['left', 'center', 'right']" = "left",
) -> None:
    """Write `value` in `color`, with the top of its first line at `y` and no background.

    `align` says whether each line starts at `x` ("left"), is centred on it ("center") or ends
    there ("right"). `scale` enlarges by a whole number, up to 255. `font` is `screen.FONT` unless
    given. A newline starts a new line; a character that the font lacks is drawn as "?".
    Tabs and other control characters are left out, and a zero character ends the text. Centred or
    right-aligned text leaves one clear pixel at its end.

    Building a string allocates memory, so draw a label and its `number` apart. A text of over 255
    characters may allocate too.

    Example:
        screen.text("Game over", 64, 8, scale=2, align="center")
        screen.text("Press key 1\\nto play again", 64, 36, align="center")
    """
    _write(value, screen_x(x), screen_y(y), color, font, _size(scale), align)


@compiled
def number(
    value: int | float,
    x: int | float,
    y: int | float,
    color: "Color" = INK,
    font: "Font | None" = None,
    scale: int | float = 1,
    align: "Literal['left', 'center', 'right']" = "left",
) -> None:
    """Write the whole number `value` without allocating memory. The rest is as for `text`.

    A float is floored. Past a thousand million, the number itself takes memory.

    Example:
        screen.text("Score", 2, 2)
        screen.number(1250, 127, 2, align="right")
    """
    is_finite = value - value == 0  # "nan" and "inf" are written as such
    shown = canvas.floored(value) if is_finite else value
    _write(shown, screen_x(x), screen_y(y), color, font, _size(scale), align)


@compiled
def text_width(text: object, font: "Font | None" = None, scale: int | float = 1) -> int:
    """How many pixels wide `text` is in `font` at `scale`: a string's widest line, or a number.

    The gap after the last character counts, so this is also where the next one would start.

    Example:
        screen.text("Lives: ", 2, 2)
        screen.number(3, 2 + screen.text_width("Lives: "), 2)
    """
    face = _face(font)
    count = _spell(text, face)
    widest: int = 0
    start: uint24 = 0
    while start < count:
        end = _line_end(start)
        widest = max(widest, _width(face, start, end))
        start = end + 1
    return widest * _size(scale)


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


@compiled
def _write(
    value: object,
    x: int,
    y: int,
    color: "Color",
    font: "Font | None",
    size: "uint8",
    align: object,
) -> None:
    halves = 0 if align == "left" else 1 if align == "center" else 2  # of a line, left of `x`
    if halves == 2 and align != "right":
        check(_ALIGN, "align", align)
    face, color = _face(font), canvas.valid_color(color)
    if not size:
        return
    count = _spell(value, face)
    start: uint24 = 0
    while start < count and y < HEIGHT:
        end = _line_end(start)
        left = x - (_aligned_width(face, start, end, size) * halves >> 1) if halves else x
        _write_line(face, start, end, left, y, color, size)
        start = end + 1
        y += face[_LINE_HEIGHT] * size


@compiled
def _face(font: "Font | None") -> bytes:
    if font is None:
        font = FONT
    elif not isinstance(font, Font):
        check(_FONT, "font", font)
    return font._glyphs


@compiled
def _size(scale: "Number") -> "uint8":
    return min(max(canvas.whole(scale), 0), 255)


@compiled
def _spell(value: "Any", face: bytes) -> int:
    """Put a value's glyphs in `_spelled`, and count them."""
    if type(value) is int and -_SMALL <= value <= _SMALL:
        return _spell_number(value, face)
    letters = value if type(value) is str else str(value)
    count: uint24 = 0
    for code in map(ord, letters):
        if code >= _SPACE:
            entry = _ASCII_GLYPHS + 2 * (code - _SPACE) if code < 128 else _other_entry(face, code)
            _spelled[count] = face[entry] | face[entry + 1] << 8
        elif code == _NEWLINE:
            _spelled[count] = 0
        elif code:
            continue
        else:
            break
        count += 1
        if count >= len(_spelled):
            _spelled.append(0)
    _spelled[count] = 0
    return count


@compiled
def _spell_number(value: int, face: bytes) -> int:
    first = 1 if value < 0 else 0
    count: uint8 = first + 1
    rest = abs(value)
    while rest := rest // 10:
        count += 1
    rest = abs(value)
    for at in range(count - 1, -1, -1):
        entry = _ASCII_GLYPHS + 2 * ((_MINUS if at < first else _ZERO + rest % 10) - _SPACE)
        _spelled[at] = face[entry] | face[entry + 1] << 8
        rest //= 10
    _spelled[count] = 0
    return count


@compiled
def _other_entry(face: bytes, code: "uint32") -> "uint16":
    """Where the offset of a glyph past ASCII is, by a binary search."""
    low: uint16 = 0
    high: uint16 = face[_OTHER_COUNT] | face[_OTHER_COUNT + 1] << 8
    while low < high:
        middle = low + high >> 1
        entry = _OTHER_GLYPHS + 4 * middle
        found = face[entry] | face[entry + 1] << 8
        if found == code:
            return entry + 2
        if found < code:
            low = middle + 1
        else:
            high = middle
    return _ASCII_GLYPHS + 2 * (_MISSING - _SPACE)


@compiled
def _line_end(start: "uint24") -> "uint24":
    for at in range(start, len(_spelled)):
        if not _spelled[at]:
            return at
    return start


@compiled
def _width(face: bytes, start: "uint24", end: "uint24") -> int:
    width: int = (end - start) * face[_GAP]
    for at in range(start, end):
        width += face[_spelled[at]]
    return width


@compiled
def _aligned_width(face: bytes, start: "uint24", end: "uint24", size: "uint8") -> int:
    """The last gap counts as one pixel, or enlarged text would stand to the left."""
    if start == end:
        return 0
    # In a font with no common gap, it is that glyph's last column, if that is blank.
    glyph, ink = _spelled[end - 1], 0
    if not face[_GAP]:
        for band in range(face[_LINE_HEIGHT] + 7 >> 3):
            ink |= face[glyph + (band + 1) * face[glyph]]
    return _width(face, start, end) * size - (0 if ink else size - 1)


@compiled
def _write_line(
    face: bytes,
    start: "uint24",
    end: "uint24",
    x: int,
    y: int,
    color: "uint8",
    size: "uint8",
) -> None:
    height = face[_LINE_HEIGHT] * size
    if not -height < y < HEIGHT:
        return
    # A glyph has a band of bytes for every 8 rows, which may lie in both halves of the picture.
    for band in range(face[_LINE_HEIGHT] + 7 >> 3):
        top = y + 8 * band * size
        for half in range(2):
            if rows := canvas.shown_rows(half, top, min(top + 8 * size, y + height)):
                row = top - 32 * half
                if size == 1:
                    _write_band(face, start, end, band, x, half, row, rows, color)
                else:
                    for bit in range(8):
                        _stretched[bit] = rows & canvas.rows_between(
                            row + bit * size, row + bit * size + size
                        )
                    _write_large_band(face, start, end, band, x, half, size, color)


@compiled
def _write_band(
    face: bytes,
    start: "uint24",
    end: "uint24",
    band: "uint8",
    pen: int,
    half: "uint8",
    row: "int16",
    rows: "uint32",
    color: "uint8",
) -> None:
    """Paint one band of each glyph, in some `rows` of one `half`. Its top is at `row` of that."""
    assert half < 2
    left, _, right, _ = canvas.clipped(0, 0, WIDTH, 0)
    up, down, gap = max(-row, 0) & 7, max(row, 0) & 31, face[_GAP]
    for index in range(start, end):
        glyph = _spelled[index]
        width = face[glyph]
        if -width < pen < right:
            source, past = glyph + 1 + band * width - pen, pen + width
            first, past = pen if pen > left else left, past if past < right else right
            if color == INK:
                for x in range(first, past):
                    words[2 * x + half] |= face[source + x] >> up << down & rows
            else:
                for x in range(first, past):
                    bits, word = face[source + x] >> up << down & rows, words[2 * x + half]
                    words[2 * x + half] = word ^ bits if color == INVERT else word & ~bits
        pen += width + gap


@compiled
def _write_large_band(
    face: bytes,
    start: "uint24",
    end: "uint24",
    band: "uint8",
    pen: int,
    half: "uint8",
    size: "uint8",
    color: "uint8",
) -> None:
    left, _, right, _ = canvas.clipped(0, 0, WIDTH, 0)
    for index in range(start, end):
        glyph = _spelled[index]
        for step in range(face[glyph]):
            byte, bits = face[glyph + 1 + band * face[glyph] + step], 0
            for bit in range(8 if left - size < pen < right else 0):
                if byte >> bit & 1:
                    bits |= _stretched[bit]
            for x in range(max(pen, left), min(pen + size, right)):
                canvas.paint(2 * x + half, bits, color)
            pen += size
        pen += face[_GAP] * size
