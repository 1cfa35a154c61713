"""The inner loops of the core drawing calls.

The canvas is one array of words: the drawing state, then the picture as 128 columns of two words,
with the top pixel in bit 0. Its layout is fixed for SDK version 1, since ROMs draw on it too.

Viper checks no bounds. Every store here is bounded by the clip rectangle alone, and every load
by a header that was checked when the asset was read. Viper keeps only the first two parameters
in registers and indexes by a variable slowly, so those two are the pointers that the loops move.
It cannot read `-> None`, hence `-> object`.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import ptr8, ptr32, uint

# Words of the canvas.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)  # eight columns
_SCALED_ROWS = const(15)  # eight words of scratch space
_PICTURE = const(25 * 4)  # in bytes; two unused words stand on each side of it

_PAPER = const(0)
_INK = const(1)
_INVERT = const(2)
_REPLACE = const(3)

# Words of a sprite and bytes of a font: see docs/asset-formats.md.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_OPAQUE = const(1)

_LINE_HEIGHT = const(4)
_GAP = const(5)
_OTHER_COUNT = const(6)
_ASCII_GLYPHS = const(8)
_OTHER_GLYPHS = const(200)


@micropython.viper
def _aim(canvas: ptr32, x: int, y: int) -> object:
    canvas[_CAMERA_X] = x
    canvas[_CAMERA_Y] = y
    return None


@micropython.viper
def _restore(canvas: ptr32) -> object:
    canvas[_CAMERA_X] = canvas[_CAMERA_Y] = canvas[_LEFT] = canvas[_TOP] = canvas[_PATTERNED] = 0
    canvas[_RIGHT] = 128
    canvas[_BOTTOM] = 64
    return None


@micropython.viper
def _wipe(column: ptr32, color: int) -> object:
    """Paint the whole picture."""
    word = uint(-1 if color else 0)
    column = ptr32(int(column) + _PICTURE)
    count = 16
    if color == _INVERT:
        count = 256
        while count:
            column[0] = ~column[0]
            column = ptr32(int(column) + 4)
            count -= 1
    while count:
        column[0] = column[1] = column[2] = column[3] = word
        column[4] = column[5] = column[6] = column[7] = word
        column[8] = column[9] = column[10] = column[11] = word
        column[12] = column[13] = column[14] = column[15] = word
        column = ptr32(int(column) + 64)
        count -= 1
    return None


@micropython.viper
def _dot(canvas: ptr32, x: int, y: int, color: int) -> object:
    """Paint one pixel."""
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    if x >= canvas[_LEFT] and x < canvas[_RIGHT] and y >= canvas[_TOP] and y < canvas[_BOTTOM]:
        canvas = ptr32(int(canvas) + _PICTURE + (((y >> 5) + x + x) << 2))
        bit = uint(1) << (y & 31)
        if color != _INVERT:
            canvas[0] |= bit
        if color == _INVERT or color == _PAPER:
            canvas[0] ^= bit
    return None


@micropython.viper
def _box(column: ptr32, x: int, y: int, w: int, h: int, color: int, hollow: int) -> object:
    """Paint a rectangle's outline, or fill it with the pattern."""
    canvas = column
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    top = column[_TOP]
    right = column[_RIGHT]
    bottom = column[_BOTTOM]
    if x >= right or y >= bottom:
        return None
    w += x
    h += y
    if x > left:
        left = x
    if y > top:
        top = y
    if w < right:
        right = w
    if h < bottom:
        bottom = h
    if left >= right or top >= bottom:
        return None
    upper = (uint(1) << bottom) - (uint(1) << top)
    lower = uint(-1) >> (64 - bottom) ^ uint(-1) >> (64 - top)
    # In any colour, a word becomes (word | bits & cover) ^ bits & flip.
    cover = uint(0 if color == _INVERT else -1)
    flip = uint(-1 if color == _INVERT or color == _PAPER else 0)
    fancy = hollow | column[_PATTERNED]
    column = ptr32(int(column) + _PICTURE + (left << 3))
    if not fancy and not flip:
        right -= left
        while right:
            column[0] = column[0] | upper
            column[1] = column[1] | lower
            column = ptr32(int(column) + 8)
            right -= 1
        return None
    # The rows of an outline's top and bottom edge. A shift by -1 or by 32 and more gives 0.
    y = top if y == top else -1
    h = bottom - 1 if h == bottom else -1
    edges_upper = uint(1) << y | uint(1) << h
    edges_lower = uint(1) << (y - 32) | uint(1) << (h - 32)
    while left < right:
        high = upper
        low = lower
        if not hollow:
            if fancy:
                high &= canvas[(left & 7) + _PATTERN]
                low &= canvas[(left & 7) + _PATTERN]
        elif left != x and left + 1 != w:
            high = edges_upper
            low = edges_lower
        column[0] = (high & cover | column[0]) ^ high & flip
        column[1] = (low & cover | column[1]) ^ low & flip
        column = ptr32(int(column) + 8)
        left += 1
    return None


@micropython.viper
def _blit(
    column: ptr32, source: ptr32, x: int, y: int, frame: int, flip_x: bool, flip_y: bool, color: int
) -> object:
    """Paint a sprite's frame: as it is if `color` is -1, else only its ink, in that colour."""
    canvas = column
    strip = source
    width = source[_WIDTH]
    height = source[_HEIGHT]
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    top = column[_TOP]
    columns = column[_RIGHT]
    bottom = column[_BOTTOM]
    if x >= columns or y >= bottom:
        return None
    if x > left:
        left = x
    if y > top:
        top = y
    if x + width < columns:
        columns = x + width
    if y + height < bottom:
        bottom = y + height
    if left >= columns:
        return None
    columns -= left
    x = left - x
    step = 4
    if flip_x:
        x = width - 1 - x
        step = -4
    stride = source[_STRIDE]
    kind = source[_KIND]
    masked = kind >> 1
    if frame:
        frame = frame % source[_FRAMES] * stride << masked
    if color == -1:
        color = _REPLACE if kind == _OPAQUE else _INK
    else:
        masked = 0

    # Each turn takes the rows that lie in one word of the strip and in one word of the picture.
    row = top
    while row < bottom:
        at = frame + (height - 1 + y - row if flip_y else row - y)
        source = ptr32(int(strip) + _STRIP + ((at >> 5) * width + x << 2))
        column = ptr32(int(canvas) + _PICTURE + ((row >> 5) + left + left << 2))
        up = at & 31
        if flip_y:
            up ^= 31
        down = row & 31
        rows = 32 - (up if up > down else down)
        if bottom - row < rows:
            rows = bottom - row
        window = (uint(1) << rows) - 1 << down
        count = columns
        if flip_y or color == _INVERT:
            even = uint(0x15555555)  # 0x55555555 would be a long integer to the compiler
            even |= even << 2
            while count:
                bits = uint(source[0])
                if flip_y:
                    bits = bits << 16 | bits >> 16
                    swap = (bits >> 8 ^ bits) & 0x00FF00FF
                    bits = swap * 0x101 ^ bits
                    swap = (bits >> 4 ^ bits) & 0x0F0F0F0F
                    bits = swap * 0x11 ^ bits
                    swap = (bits >> 2 ^ bits) & 0x33333333
                    bits = swap * 5 ^ bits
                    swap = (bits >> 1 ^ bits) & even
                    bits = swap * 3 ^ bits
                bits = bits >> up << down & window
                if color == _REPLACE:
                    column[0] = ~window & column[0]
                elif color != _INVERT:
                    column[0] = ~bits & column[0]
                if color:
                    column[0] = bits ^ column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif color == _PAPER:
            while count:
                column[0] = ~(uint(source[0]) >> up << down & window) & column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif color != _REPLACE:
            while count:
                column[0] = uint(source[0]) >> up << down & window | column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif rows == 32:
            while count:
                column[0] = source[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        else:
            while count:
                column[0] = (uint(source[0]) >> up << down ^ column[0]) & window ^ column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        row += rows
        if masked and row == bottom:
            masked = 0
            frame += stride
            color = _PAPER
            row = top
    return None


@micropython.viper
def _write(
    column: ptr32,
    glyph: ptr8,
    text: ptr8,
    x: int,
    y: int,
    color: int,
    scale: int,
    align: int,
) -> int:
    """Paint UTF-8 text that ends in a zero byte, moved left by `align` halves of each line's width.

    With a scale of 0 nothing is painted, and the result is the width of the widest line.
    """
    canvas = column
    font = glyph
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    right = column[_RIGHT]
    height = glyph[_LINE_HEIGHT]
    gap = glyph[_GAP]
    widest = 0
    line = 0
    start = x
    measuring = align if scale else 1
    row = -1
    # Each turn goes along one line: to measure it, or to paint the rows that lie in one byte of
    # the glyphs and in one word of the picture.
    while True:
        window = uint(0)
        band = up = down = half = 0
        if row < 0:
            row = y if y > canvas[_TOP] else canvas[_TOP]
        bottom = canvas[_BOTTOM]
        if y < bottom and y + height * scale < bottom:
            bottom = y + height * scale
        if row < bottom and not measuring:
            band = (row - y) // scale >> 3
            top = band * scale * 8 + y
            end = (row | 31) + 1
            if top + scale * 8 < end:
                end = top + scale * 8
            if bottom < end:
                end = bottom
            up = row - top
            down = row & 31
            window = (uint(1) << end - row) - 1 << down
            if scale > 1:
                bit = 0
                while bit < 8:
                    # Where row `bit` of the glyphs ends, counted from the top of the word.
                    top += scale
                    rows = top - row + down
                    canvas[bit + _SCALED_ROWS] = (
                        0 if rows < 0 else -1 if rows > 31 else (1 << rows) - 1
                    ) & int(window)
                    window ^= canvas[bit + _SCALED_ROWS]
                    bit += 1
                window = uint(1)
            half = (row >> 5 << 2) + _PICTURE
            row = end
        pen = start
        at = line
        while True:
            code = text[at]
            at += 1
            if code < 32:
                if code == 10 or not code:
                    break
                continue
            entry = code + code + (_ASCII_GLYPHS - 64)
            if code > 127:
                code &= 31 if code < 0xF0 else 63  # past the basic plane, too large for any font
                while text[at] >> 6 == 2:
                    code = code << 6 & 0xFFFFFF | text[at] & 63
                    at += 1
                entry = _OTHER_GLYPHS - 2
                low = 0
                high = font[_OTHER_COUNT + 1] << 8 | font[_OTHER_COUNT]
                while low < high:
                    middle = low + high >> 1
                    glyph = ptr8(int(font) + _OTHER_GLYPHS + (middle << 2))
                    found = glyph[1] << 8 | glyph[0]
                    if found == code:
                        entry = (middle << 2) + (_OTHER_GLYPHS + 2)
                    if found < code:
                        low = middle + 1
                    else:
                        high = middle
            glyph = ptr8(int(font) + entry)
            glyph = ptr8(int(font) + (glyph[1] << 8 | glyph[0]))
            count = glyph[0]
            if not window or pen >= right:
                pen += (count + gap) * (scale or 1)
                continue
            if band:
                glyph = ptr8(int(glyph) + band * count)
            if scale == 1 and color == _INK and pen >= left and pen + count <= right:
                column = ptr32(int(canvas) + half + (pen << 3))
                pen += count + gap
                while count:
                    column[0] = uint(glyph[1]) >> up << down & window | column[0]
                    glyph = ptr8(int(glyph) + 1)
                    column = ptr32(int(column) + 8)
                    count -= 1
                continue
            while count:
                code = glyph[1]
                bits = uint(code) >> up << down & window
                if scale > 1:
                    bits = uint(0)
                    column = ptr32(int(canvas) + _SCALED_ROWS * 4)
                    while code:
                        if code & 1:
                            bits |= column[0]
                        column = ptr32(int(column) + 4)
                        code >>= 1
                end = pen + scale
                if pen < left:
                    pen = left
                while pen < end and pen < right:
                    column = ptr32(int(canvas) + half + (pen << 3))
                    if color != _INVERT:
                        column[0] = bits | column[0]
                    if color == _INVERT or color == _PAPER:
                        column[0] = bits ^ column[0]
                    pen += 1
                pen = end
                glyph = ptr8(int(glyph) + 1)
                count -= 1
            pen += gap * scale
        if measuring:
            pen -= x
            if pen > widest:
                widest = pen
            start = x - (pen * align >> 1)
            measuring = 0
        elif row >= bottom:
            if not code:
                return widest
            line = at
            y += height * scale
            row = -1
            start = x
            measuring = align if scale else 1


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
def _transpose(column: ptr32, out: ptr32) -> int:
    """Turn the columns into the panel's 8 pages of 128 bytes; return a mask of changed pages."""
    picture = ptr32(int(column) + _PICTURE)
    start = out
    changed = 0
    page = 1
    half = 0
    while half < 2:
        column = ptr32(int(picture) + (half << 2))
        out = ptr32(int(start) + (half << 9))
        count = 32
        while count:
            # Four columns of four bytes each become four pages of four bytes each.
            a = uint(column[0])
            b = uint(column[2])
            c = uint(column[4])
            d = uint(column[6])
            if a or b or c or d:
                swap = (a >> 8 ^ b) & 0x00FF00FF
                b ^= swap
                a = swap << 8 ^ a
                swap = (c >> 8 ^ d) & 0x00FF00FF
                d ^= swap
                c = swap << 8 ^ c
                swap = (a >> 16 ^ c) & 0xFFFF
                c ^= swap
                a = swap << 16 ^ a
                swap = (b >> 16 ^ d) & 0xFFFF
                d ^= swap
                b = swap << 16 ^ b
            if a != uint(out[0]):
                out[0] = a
                changed |= page
            if b != uint(out[32]):
                out[32] = b
                changed |= page << 1
            if c != uint(out[64]):
                out[64] = c
                changed |= page << 2
            if d != uint(out[96]):
                out[96] = d
                changed |= page << 3
            column = ptr32(int(column) + 32)
            out = ptr32(int(out) + 4)
            count -= 1
        page = 16
        half += 1
    return changed
