"""Flood fill, and new sprites made from the screen or by turning and scaling others.

Making a sprite takes time and heap: do it as a scene starts, and draw the result in play.
"""

from array import array
from binascii import crc32

from pillbox import compiled, maths, screen
from pillbox._arguments import FINITE, INTEGER, NUMBER, SEQUENCE, check
from pillbox._draw import canvas
from pillbox._draw.canvas import ALL_ROWS, HEIGHT, INK, WIDTH, valid_color, words
from pillbox._draw.sprites import KIND, MASKED, OPAQUE, SPRITE, STRIDE, STRIP, blank_strip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color
    from pillbox.machine_types import uint8

_WORDS = 2 * WIDTH
_MARGIN = 2  # an empty column on each side of the region, so that each has neighbours
_region = memoryview(array("I", bytes(4 * (_WORDS + 2 * _MARGIN))))


@compiled
def flood(x: int | float, y: int | float, color: "Color" = INK) -> None:
    """Paint the area of one colour that holds `x`, `y`. It does not leak through diagonal gaps.

    The camera counts, but the clip rectangle and the pattern do not.

    Example:
        screen.circle(50, 32, 26)
        screen.circle(78, 32, 26)
        paint.flood(64, 32)
    """
    column, row, color = canvas.screen_x(x), canvas.screen_y(y), valid_color(color)
    if not (0 <= column < WIDTH and 0 <= row < HEIGHT):
        return
    start = 2 * column + (row >> 5)
    found = words[start] >> (row & 31) & 1
    if found != color:
        _region[_MARGIN + start] = 1 << (row & 31)
        while _spread(found, False) | _spread(found, True):
            pass
        for at in range(_WORDS):
            words[at] ^= _region[_MARGIN + at]
            _region[_MARGIN + at] = 0


@compiled
def _spread(color: "uint8", is_leftwards: bool) -> bool:
    """Sweep the screen once, adding the region's neighbours of that colour. False if none."""
    has_grown = False
    for step in range(_WORDS):
        at = _WORDS - 1 - step if is_leftwards else step
        same = words[at] if color == INK else words[at] ^ ALL_ROWS
        old, other_half = _region[_MARGIN + at], _region[_MARGIN + (at ^ 1)]
        touched = other_half >> 31 if at & 1 else (other_half & 1) << 31
        new, last = (old | touched | _region[at] | _region[at + 2 * _MARGIN]) & same, 0
        while new != last:
            last, new = new, (new | new << 1 | new >> 1) & same
        if new != old:
            _region[_MARGIN + at], has_grown = new, True
    return has_grown


def capture(x: int, y: int, w: int, h: int) -> "screen.Sprite":
    """A sprite of what that rectangle of the screen shows, paper included.

    Example:
        screen.round_rect(0, 0, 30, 15, 4)
        screen.text("Hi!", 8, 4)
        badge = paint.capture(0, 0, 30, 15)
        for step in range(1, 7):
            screen.sprite(badge, step * 16, step * 8)
    """
    check(NUMBER, "x y", x, y)
    check(INTEGER, "w h", w, h)
    if w < 1 or h < 1:
        raise ValueError("a sprite needs at least one pixel")
    left, top = canvas.screen_x(x), canvas.screen_y(y)
    strip = blank_strip(w, h, 1, OPAQUE)
    if -h < top < screen.HEIGHT:
        for at in range(max(left, 0), min(left + w, screen.WIDTH)):
            column = words[2 * at] | words[2 * at + 1] << 32
            column = (column >> top if top > 0 else column << -top) & (1 << h) - 1
            for band in range((h + 31) // 32):
                strip[STRIP + band * w + at - left] = column >> 32 * band & 0xFFFFFFFF
    strip.append(crc32(strip))
    return screen.Sprite(strip)


def transformed(
    sprite: "screen.Sprite",
    scale: float = 1,
    angles: "tuple[int, ...] | list[int] | range" = (0,),
    frame: int = 0,
) -> "screen.Sprite":
    """A new sprite from one frame of another, scaled and turned about its centre.

    It is just large enough to hold every angle, so place it by its own `width` and `height`.

    Args:
        angles: Degrees clockwise. Each gives one frame of the result.

    Example:
        spin = paint.transformed(assets.sprite("hero"), 2, range(0, 180, 45))
        for frame in range(spin.frames):
            screen.sprite(spin, 6 + 30 * frame, 20, frame)
    """
    check(SPRITE, "sprite", sprite)
    check(FINITE, "scale", scale)
    check(SEQUENCE, "angles", angles)
    check(INTEGER, "frame", frame)
    for angle in angles:
        check(INTEGER, "angles", angle)
    zoom = round(scale * 256)
    if zoom <= 0:
        raise ValueError("scale must be above 0")
    turns = [(maths.cos(angle, 256), maths.sin(angle, 256)) for angle in angles]
    w = max(abs(cos) * sprite.width + abs(sin) * sprite.height for cos, sin in turns)
    h = max(abs(sin) * sprite.width + abs(cos) * sprite.height for cos, sin in turns)
    w, h = (w * zoom + 65535) >> 16, (h * zoom + 65535) >> 16

    marks = _marks(sprite, frame % sprite.frames)
    width, height = sprite.width, sprite.height
    frames = []
    for cos, sin in turns:
        art = bytearray((b"." * w + b" ") * h)
        for y in range(h):
            for x in range(w):
                # From the centre to the middle of this pixel, in half pixels; then turned back.
                across, down = 2 * x + 1 - w, 2 * y + 1 - h
                column = (across * cos + down * sin + width * zoom) // (2 * zoom)
                row = (down * cos - across * sin + height * zoom) // (2 * zoom)
                if 0 <= column < width and 0 <= row < height:
                    art[y * (w + 1) + x] = marks[row * width + column]
        frames.append(art.decode())
    return screen.make_sprite(*frames)


def _marks(sprite: "screen.Sprite", frame: int) -> bytearray:
    """A frame's pixels, row by row, as `screen.make_sprite` writes them."""
    strip, width = sprite._strip, sprite.width
    planes = b"#o" if strip[KIND] == MASKED else b"#"
    marks = bytearray((b"o" if strip[KIND] == OPAQUE else b".") * (width * sprite.height))
    for plane, mark in enumerate(planes):
        for y in range(sprite.height):
            at = (frame * len(planes) + plane) * strip[STRIDE] + y
            for x in range(width):
                if strip[STRIP + (at >> 5) * width + x] >> (at & 31) & 1:
                    marks[y * width + x] = mark
    return marks
