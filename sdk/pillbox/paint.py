"""Flood fill, and new sprites made from the screen or by turning and scaling others.

Making a sprite takes time and heap: do it as a scene starts, and draw the result in play.
"""

from array import array
from binascii import crc32

from micropython import const

from pillbox import maths, pixels, screen
from pillbox._arguments import FINITE, INTEGER, NUMBER, SEQUENCE, check
from pillbox._draw.canvas import COLOR, whole, words
from pillbox._draw.sprites import SPRITE, blank_strip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_INVERT = const(2)
_PICTURE = const(25 * 4)
_PICTURE_WORDS = const(256)

# From sprites.py.
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_OPAQUE = const(1)
_MASKED = const(2)

_MARGIN = const(2)  # an empty column on each side of the region, so that each has neighbours
_region = array("I", bytes(4 * (_PICTURE_WORDS + 2 * _MARGIN)))


def flood(x: float, y: float, color: int = screen.INK) -> None:
    """Paint the area of one colour that holds `x`, `y`. It does not leak through diagonal gaps.

    The camera counts, but the clip rectangle and the pattern do not.

    Example:
        screen.circle(50, 32, 26)
        screen.circle(78, 32, 26)
        paint.flood(64, 32)
    """
    try:
        _flood(words, _region, whole(x), whole(y), color)
    except Exception:
        check(NUMBER, "x y", x, y)
        check(COLOR, "color", color)
        raise


@micropython.viper
def _flood(canvas: ptr32, region: ptr32, x: int, y: int, color: int) -> object:
    if uint(color) > uint(_INVERT):
        raise ValueError
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    if uint(x) >= uint(128) or uint(y) >= uint(64):
        return None
    picture = ptr32(int(canvas) + _PICTURE)
    at = x + x + (y >> 5)
    found = int(uint(picture[at]) >> (y & 31) & 1)
    if found == color:
        return None
    other = uint(found - 1)  # turns the pixels of the area's colour into ones
    region[_MARGIN + at] = uint(1) << (y & 31)
    step = 1
    quiet = 0
    while quiet < 2 * _PICTURE_WORDS:  # sweep to and fro, until a whole round adds nothing
        same = uint(picture[at]) ^ other
        old = uint(region[_MARGIN + at])
        half = uint(region[_MARGIN + (at ^ 1)])
        new = old | uint(region[at]) | uint(region[at + 2 * _MARGIN])
        new = (new | (half >> 31 if at & 1 else half << 31)) & same
        last = uint(0)
        while new != last:
            last = new
            new = (new | new << 1 | new >> 1) & same
        region[_MARGIN + at] = new
        quiet = quiet + 1 if new == old else 0
        if uint(at + step) >= uint(_PICTURE_WORDS):
            step = 0 - step
        at += step
    at = 0
    while at < _PICTURE_WORDS:
        picture[at] = uint(picture[at]) ^ uint(region[_MARGIN + at])
        region[_MARGIN + at] = 0
        at += 1
    return None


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
    camera_x, camera_y = pixels.camera()
    left, top = whole(x) - camera_x, whole(y) - camera_y
    strip = blank_strip(w, h, 1, _OPAQUE)
    if -h < top < screen.HEIGHT:
        for at in range(max(left, 0), min(left + w, screen.WIDTH)):
            column = pixels.picture[2 * at] | pixels.picture[2 * at + 1] << 32
            column = (column >> top if top > 0 else column << -top) & (1 << h) - 1
            for band in range((h + 31) // 32):
                strip[_STRIP // 4 + band * w + at - left] = column >> 32 * band & 0xFFFFFFFF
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
    planes = b"#o" if strip[_KIND] == _MASKED else b"#"
    marks = bytearray((b"o" if strip[_KIND] == _OPAQUE else b".") * (width * sprite.height))
    for plane, mark in enumerate(planes):
        for y in range(sprite.height):
            at = (frame * len(planes) + plane) * strip[_STRIDE] + y
            for x in range(width):
                if strip[_STRIP // 4 + (at >> 5) * width + x] >> (at & 31) & 1:
                    marks[y * width + x] = mark
    return marks
