"""Sprites: reading and making them, drawing them, and whether two overlap."""

from array import array
from binascii import crc32
from struct import unpack_from

from micropython import const

from pillbox._draw.canvas import floored, whole, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._viper import micropython, ptr32, uint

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

# A sprite's words: see docs/internals/asset-formats.md.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)  # in bytes
_OPAQUE = const(1)  # two of the kinds
_MASKED = const(2)

_REPLACE = const(3)  # a fourth colour: ink where a bit is set, and paper where it is not
_INTACT = const(0x2144DF1C)  # the CRC-32 of anything that ends in its own CRC-32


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
        size = head[1] & 0x7FFF if len(head) == 2 else 0
        # Read in place, so that a large sprite is never in memory twice.
        strip = array("I", range(size))
        strip[:2] = head
        file.readinto(memoryview(strip)[2:])
        return Sprite(strip)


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
    pictures = [frame.split() for frame in frames]
    if not pictures or not all(pictures):
        raise ValueError("a sprite needs at least one pixel")
    width = max(len(row) for rows in pictures for row in rows)
    height = max(len(rows) for rows in pictures)
    planes = 2 if any("o" in frame for frame in frames) else 1
    stride = 1
    while stride < height:
        stride += min(stride, 32)

    # The layout is in docs/internals/asset-formats.md.
    size = 7 + (len(frames) * planes * stride + 31) // 32 * width + 1
    strip = array("I", b"PBS\1")
    strip.extend(array("I", (size, width, height, len(frames), 2 * planes - 2, stride)))
    strip.extend(array("I", bytes(4 * (size - 8))))
    for frame, rows in enumerate(pictures):
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark not in "#o.":
                    raise ValueError("a sprite is made of # o and . but has " + mark)
                if mark != ".":
                    at = (frame * planes + (mark == "o")) * stride + y
                    strip[7 + (at >> 5) * width + x] |= 1 << (at & 31)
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
    if not (x + 0 is x and y + 0 is y and frame + 0 is frame):
        x = whole(x)
        y = whole(y)
        frame = floored(frame) % sprite._strip[4]
    _blit(words, sprite._strip, x, y, frame, flip_x, flip_y, -1 if color is None else color)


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
    x = floored(bx) - floored(ax)
    y = floored(by) - floored(ay)
    one = a._strip
    two = b._strip
    return bool(
        -two[_WIDTH] < x < one[_WIDTH]
        and -two[_HEIGHT] < y < one[_HEIGHT]
        and _meet(
            one,
            two,
            x,
            y,
            floored(frame_a) % one[_FRAMES],
            floored(frame_b) % two[_FRAMES],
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
