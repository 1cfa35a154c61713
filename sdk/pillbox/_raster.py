"""The inner loops of the core drawing calls.

The canvas is one array of words: the drawing state, then the picture as 128 columns of two words,
with the top pixel in bit 0. Its layout is fixed for SDK version 1, since ROMs draw on it too.

Viper checks no bounds. Every store here is bounded by the clip rectangle alone, and every load
by a header that was checked when the asset was read. Viper keeps only the first two parameters
in registers and indexes by a variable slowly, so those two are the pointers that the loops move.
It cannot read `-> None`, hence `-> object`.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr8, ptr32, uint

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

# Words of a sprite and bytes of a font: see docs/internals/asset-formats.md.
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
def _defaults(canvas: ptr32) -> object:
    canvas[_CAMERA_X] = canvas[_CAMERA_Y] = canvas[_LEFT] = canvas[_TOP] = canvas[_PATTERNED] = 0
    canvas[_RIGHT] = 128
    canvas[_BOTTOM] = 64
    return None


@micropython.viper
def _wipe(column: ptr32, word: uint) -> object:
    """Paint the whole picture in the colour `word`."""
    column = ptr32(int(column) + _PICTURE)
    count = 256
    if word == uint(_INVERT):
        while count:
            column[0] = ~column[0]
            column = ptr32(int(column) + 4)
            count -= 1
    if word:
        word = uint(-1)
    while count:
        column[0] = word
        column[1] = word
        column[2] = word
        column[3] = word
        column[4] = word
        column[5] = word
        column[6] = word
        column[7] = word
        column[8] = word
        column[9] = word
        column[10] = word
        column[11] = word
        column[12] = word
        column[13] = word
        column[14] = word
        column[15] = word
        column[16] = word
        column[17] = word
        column[18] = word
        column[19] = word
        column[20] = word
        column[21] = word
        column[22] = word
        column[23] = word
        column[24] = word
        column[25] = word
        column[26] = word
        column[27] = word
        column[28] = word
        column[29] = word
        column[30] = word
        column[31] = word
        column = ptr32(int(column) + 128)
        count -= 32
    return None


@micropython.viper
def _box(column: ptr32, w: int, h: int, x: int, y: int, color: int, hollow: int) -> object:
    """Paint a rectangle's outline, or fill it with the pattern."""
    canvas = column
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    top = column[_TOP]
    right = column[_RIGHT]
    bottom = column[_BOTTOM]
    if x >= right or y >= bottom or w < 0 or h < 0:
        return None
    beyond = w + x
    h += y
    if x > left:
        left = x
    if y > top:
        top = y
    if beyond < right:
        right = beyond
    if h < bottom:
        bottom = h
    if top >= bottom:
        return None
    upper = (uint(1) << bottom) - (uint(1) << top)
    lower = uint(-1) >> (64 - bottom) ^ uint(-1) >> (64 - top)
    # Each turn paints `w` columns that are alike, `step` bytes apart.
    end = right
    while left < end:
        column = ptr32(int(canvas) + ((left << 3) + _PICTURE))
        high = upper
        low = lower
        step = 8
        w = right - left
        if hollow:
            if left == x or (w == 1 and right == beyond):
                w = 1
            else:
                w -= int(right == beyond)
                # The top and bottom edge. A shift by -1, or by 32 and more, gives 0.
                y = top if y == top else -1
                last = bottom - 1 if h == bottom else -1
                high = uint(1) << y | uint(1) << last
                low = uint(1) << (y - 32) | uint(1) << (last - 32)
            left += w
        elif canvas[_PATTERNED]:
            high &= canvas[(left & 7) + _PATTERN]
            low &= canvas[(left & 7) + _PATTERN]
            step = 64
            if end == right and w > 8:
                end = left + 8
            w = w + 7 >> 3
            left += 1
        else:
            left = end
        if color & ~_INVERT:
            while w:
                column[0] = column[0] | high
                column[1] = column[1] | low
                column = ptr32(int(column) + step)
                w -= 1
        while w:
            column[0] = (high if color else column[0] & high) ^ column[0]
            column[1] = (low if color else column[1] & low) ^ column[1]
            column = ptr32(int(column) + step)
            w -= 1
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
    if color + 1:
        masked = 0
    else:
        color = _REPLACE if kind & _OPAQUE else _INK

    # Each turn takes the rows that lie in one word of the strip and in one word of the picture.
    row = top
    while row < bottom:
        at = (height - 1 + y - row if flip_y else row - y) + frame
        source = ptr32(int(strip) + (((at >> 5) * width + x << 2) + _STRIP))
        column = ptr32(int(canvas) + (((row >> 5) + left + left << 2) + _PICTURE))
        up = (~at if flip_y else at) & 31
        down = row & 31
        rows = 32 - (up if up > down else down)
        if bottom - row < rows:
            rows = bottom - row
        row += rows
        window = (uint(1) << rows) - 1 << down
        count = columns
        if flip_y or not color ^ _INVERT:
            while count:
                bits = uint(source[0])
                if flip_y:  # swap halves, then quarters, and so on down to single bits
                    bits = bits << 16 | bits >> 16
                    bits = ((bits >> 8 ^ bits) & 0xFF00FF) * 0x101 ^ bits
                    bits = ((bits >> 4 ^ bits) & 0xF0F0F0F) * 0x11 ^ bits
                    bits = ((bits >> 2 ^ bits) & 0x33333333) * 5 ^ bits
                    bits = ((bits >> 1 ^ bits) & (uint(0x15555555) << 2 | 1)) * 3 ^ bits
                bits = bits >> up << down & window
                if color ^ _INVERT:
                    column[0] = ~(bits if color ^ _REPLACE else window) & column[0]
                if color:
                    column[0] = column[0] ^ bits
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
            if masked and row == bottom:  # once more, for the paper
                masked = 0
                frame += stride
                color = _PAPER
                row = top
        elif masked:
            # The paper is further down the same word, or else in a later band.
            band = (stride >> 5) * width
            at = up + stride & 31
            while count:
                column[0] = (uint(source[band]) >> at << down & window ^ -1) & column[0] | (
                    uint(source[0]) >> up << down & window
                )
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif not color:
            while count:
                column[0] = ~(uint(source[0]) >> up << down & window) & column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif color ^ _REPLACE:
            while count >> 2 and not flip_x:
                column[0] = uint(source[0]) >> up << down & window | column[0]
                column[2] = uint(source[1]) >> up << down & window | column[2]
                column[4] = uint(source[2]) >> up << down & window | column[4]
                column[6] = uint(source[3]) >> up << down & window | column[6]
                source = ptr32(int(source) + 16)
                column = ptr32(int(column) + 32)
                count -= 4
            while count:
                column[0] = uint(source[0]) >> up << down & window | column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        else:
            if rows >> 5 and not flip_x:
                while count >> 2:
                    column[0] = source[0]
                    column[2] = source[1]
                    column[4] = source[2]
                    column[6] = source[3]
                    source = ptr32(int(source) + 16)
                    column = ptr32(int(column) + 32)
                    count -= 4
            while count:
                column[0] = (uint(source[0]) >> up << down ^ column[0]) & window ^ column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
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
                    column = ptr32(int(canvas) + _SCALED_ROWS * 4)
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
                        column = ptr32(int(canvas) + _SCALED_ROWS * 4)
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
def _transpose(column: ptr8, out: ptr32) -> int:
    """Turn the columns into the panel's 8 pages of 128 bytes; return a mask of changed pages."""
    picture = ptr8(int(column) + _PICTURE)
    start = out
    changed = 0
    half = 0
    while half < 8:
        column = ptr8(int(picture) + half)
        out = ptr32(int(start) + (half << 7))
        first = second = third = fourth = 0
        count = 32
        while count:
            # Four columns of four bytes each become four pages of four bytes each.
            word = ((uint(column[24]) << 8 | column[16]) << 8 | column[8]) << 8 | column[0]
            if word ^ uint(out[0]):
                out[0] = word
                first = 1
            word = ((uint(column[25]) << 8 | column[17]) << 8 | column[9]) << 8 | column[1]
            if word ^ uint(out[32]):
                out[32] = word
                second = 2
            word = ((uint(column[26]) << 8 | column[18]) << 8 | column[10]) << 8 | column[2]
            if word ^ uint(out[64]):
                out[64] = word
                third = 4
            word = ((uint(column[27]) << 8 | column[19]) << 8 | column[11]) << 8 | column[3]
            if word ^ uint(out[96]):
                out[96] = word
                fourth = 8
            column = ptr8(int(column) + 32)
            out = ptr32(int(out) + 4)
            count -= 1
        changed |= (first | second | third | fourth) << half
        half += 4
    return changed
