"""Sprites: reading and making them, drawing them, and whether two overlap."""

from array import array
from binascii import crc32
from math import floor
from struct import unpack_from

from micropython import const

from pillbox._arguments import NUMBER, TEXT, Kind, check
from pillbox._draw.canvas import CANVAS, check_paint, floored, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._viper import micropython, object, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)
_PAPER = const(0)
_INK = const(1)
_INVERT = const(2)
_RAW = const(1)

# A sprite's words: see docs/internals/asset-formats.md.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)  # in bytes
_INK_ONLY = const(0)  # the kinds
_OPAQUE = const(1)
_MASKED = const(2)

_AS_IT_IS = const(-1)  # in place of a colour
_INTACT = const(0x2144DF1C)  # the CRC-32 of anything that ends in its own CRC-32
_FEW_WORDS = const(1024)
_INK_MARK = const(35)  # the codes of # o and .
_PAPER_MARK = const(111)
_CLEAR_MARK = const(46)


def check_seal(data: "Any", signature: bytes) -> None:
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

    def __init__(self, strip: "array[int]") -> None:
        check_seal(strip, b"PBS\1")
        self._strip = strip
        self.width = strip[2]
        self.height = strip[3]
        self.frames = strip[4]

    @staticmethod
    def read(file: "BinaryIO") -> "Sprite":
        """Load a converted sprite from an open `file`. Raises ValueError if it is damaged."""
        head = array("I", file.read(8))
        size = head[1] & 0x1FFFF if len(head) == 2 else 0
        # Read in place. A range is slow to copy, but spares a large sprite being in memory twice.
        strip = array("I", range(size) if size > _FEW_WORDS else bytes(4 * size))
        strip[:2] = head
        file.readinto(memoryview(strip)[2:])
        return Sprite(strip)


SPRITE = Kind("a Sprite, as from assets.sprite()", Sprite)


def blank_strip(width: int, height: int, frames: int, kind: int) -> "array[int]":
    """All but the checksum. The layout is in docs/internals/asset-formats.md."""
    stride = 1
    while stride < height:
        stride += min(stride, 32)
    size = 7 + ((frames * stride << (kind >> 1)) + 31) // 32 * width + 1
    strip = array("I", b"PBS\1")
    strip.extend(array("I", (size, width, height, frames, kind, stride)))
    strip.extend(array("I", bytes(4 * (size - 8))))
    return strip


def make_sprite(*frames: str) -> Sprite:
    """Make a sprite from one text for each frame: `#` is ink, `o` is paper, `.` is transparent.

    Blank lines and indentation are ignored, and short rows end in transparent pixels. It allocates
    memory and is slow, so call it once, at the top of a module. Large pictures belong in assets/.

    Example:
        ghost = screen.make_sprite('''
            .###.
            #o#o#
            #####
            #.#.#
        ''')
        screen.sprite(ghost, 62, 30)
    """
    for art in frames:
        check(TEXT, "frames", art)
    # As bytes, since MicroPython searches all its names for each new str, even of one letter.
    pictures = [frame.encode().split() for frame in frames]
    if not pictures or not all(pictures):
        raise ValueError("a sprite needs at least one pixel")
    width = max(len(row) for rows in pictures for row in rows)
    height = max(len(rows) for rows in pictures)
    planes = 2 if any("o" in frame for frame in frames) else 1
    strip = blank_strip(width, height, len(frames), 2 * planes - 2)
    stride = strip[_STRIDE]
    for frame, rows in enumerate(pictures):
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark in (_INK_MARK, _PAPER_MARK):
                    at = (frame * planes + (mark == _PAPER_MARK)) * stride + y
                    strip[7 + (at >> 5) * width + x] |= 1 << (at & 31)
                elif mark != _CLEAR_MARK:
                    raise ValueError("a sprite is made of # o and . but has " + row.decode()[x])
    strip.append(crc32(strip))
    return Sprite(strip)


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
    shade = _AS_IT_IS if color is None else color
    try:
        _blit(CANVAS, sprite._strip, x, y, frame, flip_x, flip_y, shade)
    except Exception:
        _any_sprite(sprite, x, y, frame, flip_x, flip_y, color)


def _any_sprite(
    sprite: Sprite, x: float, y: float, frame: float, flip_x: bool, flip_y: bool, color: "Any"
) -> None:
    check(SPRITE, "sprite", sprite)
    check_paint(_INK if color is None else color, "x y frame", x, y, frame)
    frame = floored(frame) % sprite._strip[_FRAMES]
    shade = _AS_IT_IS if color is None else color
    _blit(CANVAS, sprite._strip, whole(x), whole(y), frame, flip_x, flip_y, shade)


@micropython.viper
def _blit(
    column: ptr32,
    source: ptr32,
    given_x: object,
    given_y: object,
    given_frame: object,
    flip_x: bool,
    flip_y: bool,
    color: int,
) -> object:
    """Paint a sprite's frame: `_AS_IT_IS`, or only its ink, in a colour."""
    if uint(color + 1) > uint(_INVERT + 1):
        raise ValueError
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    frame = given_frame if _RAW else 0
    if not x & y & frame & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        frame = frame if frame & 1 else round_down(given_frame) if _RAW else 0
        if not x & y & frame & 1:
            raise ValueError
    canvas = column
    strip = source
    x = (x >> 1) - column[_CAMERA_X]
    row = y = (y >> 1) - column[_CAMERA_Y]
    columns = width = source[_WIDTH]
    bottom = source[_HEIGHT] + y
    skipped = 0
    if (
        x - column[_LEFT] | column[_RIGHT] - x - width | y - column[_TOP] | column[_BOTTOM] - bottom
    ) < 0:
        if x + width > column[_RIGHT]:
            columns = column[_RIGHT] - x
        if x < column[_LEFT]:
            skipped = column[_LEFT] - x
            columns -= skipped
            x += skipped
        if columns <= 0:
            return None
        if row < column[_TOP]:
            row = column[_TOP]
        if bottom > column[_BOTTOM]:
            bottom = column[_BOTTOM]
    step = 4
    if flip_x:
        skipped = width - 1 - skipped
        step = -4
    kind = source[_KIND]
    # From here on, `frame` turns a row of the screen into a row of the strip.
    frame >>= 1
    if frame:
        frame = frame % source[_FRAMES] * source[_STRIDE] << (kind >> 1)
    frame = frame + source[_HEIGHT] - 1 + y if flip_y else frame - y
    if color + 1:
        kind = _INK_ONLY
    else:
        color = _INK

    # Each turn takes the rows that lie in one word of the strip and in one word of the picture.
    while row < bottom:
        up = frame - row if flip_y else frame + row
        source = ptr32(int(strip) + (((up >> 5) * width + skipped << 2) + _STRIP))
        column = ptr32(int(canvas) + (((row >> 5) + x + x << 2) + _PICTURE))
        up = (~up if flip_y else up) & 31
        down = row & 31
        rows = 32 - (up if up > down else down)
        if bottom - row < rows:
            rows = bottom - row
        row += rows
        window = (uint(1) << rows) - 1 << down
        count = columns
        if flip_y or color ^ _INK:
            sets = (color >> 1) - 1
            flips = (color & 1) - 1
            kept = ~window if kind == _OPAQUE else uint(-1)
            while count:
                bits = uint(source[0])
                if flip_y:  # swap halves, then quarters, and so on down to single bits
                    bits = bits << 16 | bits >> 16
                    bits = ((bits >> 8 ^ bits) & 0xFF00FF) * 0x101 ^ bits
                    bits = ((bits >> 4 ^ bits) & 0xF0F0F0F) * 0x11 ^ bits
                    bits = ((bits >> 2 ^ bits) & 0x33333333) * 5 ^ bits
                    bits = ((bits >> 1 ^ bits) & (uint(0x15555555) << 2 | 1)) * 3 ^ bits
                bits = bits >> up << down & window
                column[0] = (kept & column[0] | bits & sets) ^ bits & flips
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
            if kind == _MASKED and row == bottom:  # once more, for the paper
                kind = _INK_ONLY
                frame += strip[_STRIDE]
                color = _PAPER
                row = y if y > canvas[_TOP] else canvas[_TOP]
        elif not kind:
            if not flip_x:
                while count >> 3:
                    column[0] = uint(source[0]) >> up << down & window | column[0]
                    column[2] = uint(source[1]) >> up << down & window | column[2]
                    column[4] = uint(source[2]) >> up << down & window | column[4]
                    column[6] = uint(source[3]) >> up << down & window | column[6]
                    column[8] = uint(source[4]) >> up << down & window | column[8]
                    column[10] = uint(source[5]) >> up << down & window | column[10]
                    column[12] = uint(source[6]) >> up << down & window | column[12]
                    column[14] = uint(source[7]) >> up << down & window | column[14]
                    source = ptr32(int(source) + 32)
                    column = ptr32(int(column) + 64)
                    count -= 8
            while count:
                column[0] = uint(source[0]) >> up << down & window | column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        elif kind ^ _OPAQUE:
            # The paper is further down the same word, or else in a later band.
            paper = ptr32(int(source) + ((strip[_STRIDE] >> 5) * width << 2))
            past = strip[_STRIDE] + up & 31
            if not flip_x:
                while count >> 2:
                    kept = (uint(paper[0]) >> past << down & window ^ -1) & column[0]
                    column[0] = uint(source[0]) >> up << down & window | kept
                    kept = (uint(paper[1]) >> past << down & window ^ -1) & column[2]
                    column[2] = uint(source[1]) >> up << down & window | kept
                    kept = (uint(paper[2]) >> past << down & window ^ -1) & column[4]
                    column[4] = uint(source[2]) >> up << down & window | kept
                    kept = (uint(paper[3]) >> past << down & window ^ -1) & column[6]
                    column[6] = uint(source[3]) >> up << down & window | kept
                    source = ptr32(int(source) + 16)
                    paper = ptr32(int(paper) + 16)
                    column = ptr32(int(column) + 32)
                    count -= 4
            while count:
                kept = (uint(paper[0]) >> past << down & window ^ -1) & column[0]
                column[0] = uint(source[0]) >> up << down & window | kept
                source = ptr32(int(source) + step)
                paper = ptr32(int(paper) + step)
                column = ptr32(int(column) + 8)
                count -= 1
        else:
            if not flip_x:
                if up and not down and bottom - row + rows >> 5:
                    # Two words of the strip make a whole one of the picture: take both.
                    row += up
                    below = ptr32(int(source) + (width << 2))
                    while count >> 2:
                        column[0] = below[0] << rows | uint(source[0]) >> up
                        column[2] = below[1] << rows | uint(source[1]) >> up
                        column[4] = below[2] << rows | uint(source[2]) >> up
                        column[6] = below[3] << rows | uint(source[3]) >> up
                        source = ptr32(int(source) + 16)
                        below = ptr32(int(below) + 16)
                        column = ptr32(int(column) + 32)
                        count -= 4
                    for at in range(count):
                        column[at + at] = below[at] << rows | uint(source[at]) >> up
                    continue
                if rows >> 5:
                    while count >> 4:
                        column[0] = source[0]
                        column[2] = source[1]
                        column[4] = source[2]
                        column[6] = source[3]
                        column[8] = source[4]
                        column[10] = source[5]
                        column[12] = source[6]
                        column[14] = source[7]
                        column[16] = source[8]
                        column[18] = source[9]
                        column[20] = source[10]
                        column[22] = source[11]
                        column[24] = source[12]
                        column[26] = source[13]
                        column[28] = source[14]
                        column[30] = source[15]
                        source = ptr32(int(source) + 64)
                        column = ptr32(int(column) + 128)
                        count -= 16
                while count >> 3:
                    column[0] = (uint(source[0]) >> up << down ^ column[0]) & window ^ column[0]
                    column[2] = (uint(source[1]) >> up << down ^ column[2]) & window ^ column[2]
                    column[4] = (uint(source[2]) >> up << down ^ column[4]) & window ^ column[4]
                    column[6] = (uint(source[3]) >> up << down ^ column[6]) & window ^ column[6]
                    column[8] = (uint(source[4]) >> up << down ^ column[8]) & window ^ column[8]
                    column[10] = (uint(source[5]) >> up << down ^ column[10]) & window ^ column[10]
                    column[12] = (uint(source[6]) >> up << down ^ column[12]) & window ^ column[12]
                    column[14] = (uint(source[7]) >> up << down ^ column[14]) & window ^ column[14]
                    source = ptr32(int(source) + 32)
                    column = ptr32(int(column) + 64)
                    count -= 8
            while count:
                column[0] = (uint(source[0]) >> up << down ^ column[0]) & window ^ column[0]
                source = ptr32(int(source) + step)
                column = ptr32(int(column) + 8)
                count -= 1
    return None


@micropython.native
def overlap(
    a: Sprite,
    ax: float,
    ay: float,
    b: Sprite,
    bx: float,
    by: float,
    frame_a: int = 0,
    frame_b: int = 0,
    flip_x_a: bool = False,
    flip_x_b: bool = False,
    flip_y_a: bool = False,
    flip_y_b: bool = False,
) -> bool:
    """Whether sprite `a` at `ax`, `ay` and sprite `b` at `bx`, `by` cover any of the same pixels.

    Ink and paper both count; transparent pixels do not. Frames and flips are as for `sprite`. It
    looks at the sprites and not at the screen, so it belongs in `update()`.

    Example:
        hook = screen.make_sprite("####\\n#...\\n#...\\n#...")
        screen.sprite(hook, 50, 20)
        screen.sprite(hook, 52, 22)
        screen.text(screen.overlap(hook, 50, 20, hook, 52, 22), 50, 32)
    """
    try:
        x = floored(bx) - floored(ax)
        y = floored(by) - floored(ay)
        one = a._strip
        two = b._strip
        frame_a = floored(frame_a) % one[_FRAMES]
        frame_b = floored(frame_b) % two[_FRAMES]
    except Exception as error:
        check(SPRITE, "a b", a, b)
        check(NUMBER, "ax ay bx by frame_a frame_b", ax, ay, bx, by, frame_a, frame_b)
        raise error
    return bool(
        -two[_WIDTH] < x < one[_WIDTH]
        and -two[_HEIGHT] < y < one[_HEIGHT]
        and _meet(
            one,
            two,
            x,
            y,
            frame_a,
            frame_b,
            flip_x_a,
            flip_x_b,
            flip_y_a,
            flip_y_b,
        )
    )


@micropython.viper
def _meet(
    a: ptr32,
    b: ptr32,
    x: int,
    y: int,
    frame_a: int,
    frame_b: int,
    flip_x_a: bool,
    flip_x_b: bool,
    flip_y_a: bool,
    flip_y_b: bool,
) -> bool:
    """Whether `b`, placed at `x`, `y` from `a`'s corner, covers any of the same pixels."""
    # Mirror the whole scene as needed, so that `a` is never flipped.
    if flip_x_a:
        x = a[_WIDTH] - b[_WIDTH] - x
    if flip_y_a:
        y = a[_HEIGHT] - b[_HEIGHT] - y
    left = x if x > 0 else 0
    right = a[_WIDTH] if a[_WIDTH] < x + b[_WIDTH] else x + b[_WIDTH]
    row = y if y > 0 else 0
    bottom = a[_HEIGHT] if a[_HEIGHT] < y + b[_HEIGHT] else y + b[_HEIGHT]
    # How far a frame's paper plane is below its ink; without one, the ink is read twice.
    paper_a = (a[_KIND] >> 1) * a[_STRIDE]
    paper_b = (b[_KIND] >> 1) * b[_STRIDE]
    solid_a = uint(-1 if a[_KIND] == _OPAQUE else 0)
    solid_b = uint(-1 if b[_KIND] == _OPAQUE else 0)
    while row < bottom:
        at_a = frame_a * (a[_STRIDE] + paper_a) + row
        at_b = frame_b * (b[_STRIDE] + paper_b)
        if int(flip_y_a) != int(flip_y_b):
            at_b += b[_HEIGHT] - 1 + y - row
            rows = 1
        else:
            at_b += row - y
            rows = 32 - (at_a & 31 if at_a & 31 > at_b & 31 else at_b & 31)
            if rows > bottom - row:
                rows = bottom - row
        window = (uint(1) << rows) - 1
        ink_a = (at_a >> 5) * a[_WIDTH] + _STRIP // 4
        ink_b = (at_b >> 5) * b[_WIDTH] + _STRIP // 4
        rest_a = (at_a + paper_a >> 5) * a[_WIDTH] + _STRIP // 4
        rest_b = (at_b + paper_b >> 5) * b[_WIDTH] + _STRIP // 4
        for i in range(left, right):
            bits = uint(a[ink_a + i]) >> (at_a & 31) | uint(a[rest_a + i]) >> (at_a + paper_a & 31)
            bits = (bits | solid_a) & window
            if bits:
                j = b[_WIDTH] - 1 + x - i if int(flip_x_a) != int(flip_x_b) else i - x
                other = uint(b[ink_b + j]) >> (at_b & 31) | solid_b
                if (uint(b[rest_b + j]) >> (at_b + paper_b & 31) | other) & bits:
                    return True
        row += rows
    return False
