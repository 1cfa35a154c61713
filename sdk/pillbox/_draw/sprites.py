"""Sprites: reading and making them, drawing them, and whether two overlap."""

from array import array
from binascii import crc32
from struct import unpack_from

from micropython import const

from pillbox import compiled
from pillbox._arguments import TEXT, Kind, check
from pillbox._draw import canvas
from pillbox._draw.canvas import ALL_ROWS, INVERT, PAPER, floored, screen_x, screen_y, whole, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._draw.types import Color, Flag
    from pillbox.machine_types import Number, Uint32Array, int16, uint8, uint24, uint32

# A sprite's words: see docs/internals/asset-formats.md.
FRAME_WIDTH = 2
FRAME_HEIGHT = 3
FRAMES = 4
KIND = 5
STRIDE = 6
STRIP = 7
# The kinds.
INK_ONLY = 0
OPAQUE = 1
MASKED = 2

AS_IT_IS = -1  # in place of a colour
INTACT = 0x2144DF1C  # the CRC-32 of anything that ends in its own CRC-32

SIZES = 0xFFFFFF  # a mask that changes no size or index, and tells the compiler how small it is
_FEW_WORDS = const(1024)
_INK_MARK = const(35)  # the codes of # o and .
_PAPER_MARK = const(111)
_CLEAR_MARK = const(46)


def check_seal(data: "Any", signature: bytes) -> None:
    if crc32(data) != INTACT or unpack_from("4s", data)[0] != signature:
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
        self.width = strip[FRAME_WIDTH]
        self.height = strip[FRAME_HEIGHT]
        self.frames = strip[FRAMES]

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
    size = STRIP + ((frames * stride << (kind >> 1)) + 31) // 32 * width + 1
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
    strip = blank_strip(width, height, len(frames), MASKED if planes == 2 else INK_ONLY)
    stride = strip[STRIDE]
    for frame, rows in enumerate(pictures):
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark in (_INK_MARK, _PAPER_MARK):
                    at = (frame * planes + (mark == _PAPER_MARK)) * stride + y
                    strip[STRIP + (at >> 5) * width + x] |= 1 << (at & 31)
                elif mark != _CLEAR_MARK:
                    raise ValueError("a sprite is made of # o and . but has " + row.decode()[x])
    strip.append(crc32(strip))
    return Sprite(strip)


@compiled
def strip_of(sprite: Sprite, name: object = "sprite") -> "Uint32Array":
    """The words of what the argument `name` should be."""
    if not isinstance(sprite, Sprite):
        check(SPRITE, name, sprite)
    return sprite._strip


@compiled
def tint(color: "Color | None") -> "int16":
    return AS_IT_IS if color is None else canvas.valid_color(color)


@compiled
def frame_row(strip: "Uint32Array", frame: "Number") -> "uint24":
    """The row of the strip at which a frame's ink starts. Any paper is a stride further down."""
    frames: uint24 = strip[FRAMES]
    stride: uint24 = strip[STRIDE]
    shown: uint24 = floored(frame) % frames
    return shown * stride << (strip[KIND] == MASKED)


@compiled
def sprite(
    sprite: Sprite,
    x: int | float,
    y: int | float,
    frame: int | float = 0,
    flip_x: "Flag" = False,
    flip_y: "Flag" = False,
    color: "Color | None" = None,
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
    strip: Uint32Array = sprite._strip if type(sprite) is Sprite else strip_of(sprite)
    row = frame_row(strip, frame) if frame else 0
    if flip_x or flip_y or color is not None:
        blit_any_way(strip, row, screen_x(x), screen_y(y), bool(flip_x), bool(flip_y), tint(color))
    else:
        blit(strip, row, screen_x(x), screen_y(y))


@compiled
def sprite_centered(
    picture: Sprite, x: int | float, y: int | float, frame: int | float = 0, flip_x: "Flag" = False
) -> None:
    """Like `sprite`, but with the middle of `picture` at `x`, `y`.

    Example:
        ring = screen.make_sprite(".###.\\n#...#\\n#...#\\n#...#\\n.###.")
        screen.line(0, 32, 127, 32)
        screen.sprite_centered(ring, 64, 32)
    """
    strip = strip_of(picture, "picture")
    left, top = screen_x(x) - strip[FRAME_WIDTH] // 2, screen_y(y) - strip[FRAME_HEIGHT] // 2
    if flip_x:
        blit_any_way(strip, frame_row(strip, frame), left, top, True, False, AS_IT_IS)
    else:
        blit(strip, frame_row(strip, frame), left, top)


@compiled
def blit(strip: "Uint32Array", row: "uint24", x: int, y: int) -> None:
    """Paint the frame that starts at a `frame_row`, at `x`, `y` of the screen."""
    right, bottom = x + (strip[FRAME_WIDTH] & SIZES), y + (strip[FRAME_HEIGHT] & SIZES)
    left, top, right, bottom = canvas.clipped(x, y, right, bottom)
    while top < bottom and left < right:
        first = row + top - y & SIZES
        count = min(32 - max(first & 31, top & 31), bottom - top) & 63
        paint_piece(strip, left - x & SIZES, first, left, top, right - left & 255, count)
        top += count


@compiled
def paint_piece(
    strip: "Uint32Array",
    column: "uint24",
    row: "uint24",
    left: "uint8",
    top: "uint8",
    width: "uint8",
    height: "uint8",
) -> None:
    """Paint part of a strip whose rows lie in one of its words, and in one of the picture's."""
    stride, kind, span = strip[STRIDE], strip[KIND], strip[FRAME_WIDTH]
    ink, up, down = STRIP + (row >> 5) * span + column & SIZES, row & 31, top & 31
    at, rows = 2 * left + (top >> 5), ALL_ROWS >> (-height & 31) << down & ALL_ROWS
    if kind == MASKED and stride < 32:  # the paper is further down the same word
        for x in range(width):
            bits = strip[ink + x] >> up
            word = words[at + 2 * x] & ~(bits >> stride << down & rows)
            words[at + 2 * x] = word | bits << down & rows
    elif kind == MASKED:
        paper = ink + (stride >> 5) * span & SIZES
        for x in range(width):
            word = words[at + 2 * x] & ~(strip[paper + x] >> up << down & rows)
            words[at + 2 * x] = word | strip[ink + x] >> up << down & rows
    else:
        kept = ~rows if kind == OPAQUE else -1
        for x in range(width):
            words[at + 2 * x] = words[at + 2 * x] & kept | strip[ink + x] >> up << down & rows


@compiled
def blit_any_way(
    strip: "Uint32Array",
    row: "uint24",
    x: int,
    y: int,
    flip_x: bool,
    flip_y: bool,
    color: "int16",
) -> None:
    """Likewise, but flipped or in a `tint`."""
    width, height = strip[FRAME_WIDTH] & SIZES, strip[FRAME_HEIGHT] & SIZES
    stride, kind = strip[STRIDE] & SIZES, strip[KIND] if color == AS_IT_IS else INK_ONLY
    to_paper = (stride >> 5) * width & SIZES
    left, top, right, bottom = canvas.clipped(x, y, x + width, y + height)
    while top < bottom and left < right:
        ink_row = row + (y + height - 1 - top if flip_y else top - y) & SIZES
        up, down = (~ink_row if flip_y else ink_row) & 31, top & 31
        count = min(32 - max(up, down), bottom - top) & 63
        rows = ALL_ROWS >> (-count & 31) << down & ALL_ROWS
        half, paper_up = top >> 5, (up - stride if flip_y else up + stride) & 31
        source = STRIP + (ink_row >> 5) * width + (x + width - 1 - left if flip_x else left - x)
        for at in range(2 * left + half, 2 * right, 2):
            source &= SIZES
            ink, paper = strip[source], strip[source + to_paper] if kind == MASKED else 0
            if flip_y:
                ink, paper = _upside_down(ink), _upside_down(paper)
            ink, paper = ink >> up << down & rows, paper >> paper_up << down & rows
            word = words[at] & ~(rows if kind == OPAQUE else paper)
            words[at] = (
                word & ~ink if color == PAPER else word ^ ink if color == INVERT else word | ink
            )
            source += -1 if flip_x else 1
        top += count


@compiled
def bits_at(strip: "Uint32Array", column: "uint24", row: "uint24") -> "uint32":
    """A column of the strip, from this row down to the end of its word."""
    return strip[STRIP + (row >> 5) * strip[FRAME_WIDTH] + column & SIZES] >> (row & 31)


@compiled
def _upside_down(word: "uint32") -> "uint32":
    """Swaps the halves, then the quarters, and so on down to single bits."""
    word = word >> 16 | (word & 0xFFFF) << 16
    word = word >> 8 & 0x00FF00FF | (word & 0x00FF00FF) << 8
    word = word >> 4 & 0x0F0F0F0F | (word & 0x0F0F0F0F) << 4
    word = word >> 2 & 0x33333333 | (word & 0x33333333) << 2
    return word >> 1 & 0x55555555 | (word & 0x55555555) << 1


@compiled
def overlap(
    a: Sprite,
    ax: int | float,
    ay: int | float,
    b: Sprite,
    bx: int | float,
    by: int | float,
    frame_a: int | float = 0,
    frame_b: int | float = 0,
    flip_x_a: "Flag" = False,
    flip_x_b: "Flag" = False,
    flip_y_a: "Flag" = False,
    flip_y_b: "Flag" = False,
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
    one, two = strip_of(a, "a"), strip_of(b, "b")
    width_a: uint24 = one[FRAME_WIDTH]
    width_b: uint24 = two[FRAME_WIDTH]
    height_a: uint24 = one[FRAME_HEIGHT]
    height_b: uint24 = two[FRAME_HEIGHT]
    # Where `b` is from the corner of `a`, with both mirrored so that `a` is not flipped.
    x, y = whole(floored(bx) - floored(ax)), whole(floored(by) - floored(ay))
    if not (-width_b < x < width_a and -height_b < y < height_a):
        return False
    if flip_x_a:
        x = width_a - width_b - x
    if flip_y_a:
        y = height_a - height_b - y
    is_mirrored, is_upside_down = bool(flip_x_a) != bool(flip_x_b), bool(flip_y_a) != bool(flip_y_b)
    first_a, first_b = frame_row(one, frame_a), frame_row(two, frame_b)
    top: uint24 = max(y, 0)
    bottom = min(y + height_b, height_a)
    while top < bottom:
        row_a: uint24 = first_a + top
        row_b: uint24 = first_b + (y + height_b - 1 - top if is_upside_down else top - y)
        rows = 1 if is_upside_down else min(32 - (row_a & 31), 32 - (row_b & 31), bottom - top)
        for column in range(max(x, 0), min(x + width_b, width_a)):
            covered = _covered(one, column, row_a) & ALL_ROWS >> 32 - rows
            column_b = x + width_b - 1 - column if is_mirrored else column - x
            if covered and covered & _covered(two, column_b, row_b):
                return True
        top += rows
    return False


@compiled
def _covered(strip: "Uint32Array", column: "uint24", row: "uint24") -> "uint32":
    """Which pixels are ink or paper, from this one down to the end of its word."""
    if strip[KIND] == OPAQUE:
        return ALL_ROWS
    covered = bits_at(strip, column, row)
    if strip[KIND] == MASKED:
        row += strip[STRIDE]
        covered |= bits_at(strip, column, row)
    return covered
