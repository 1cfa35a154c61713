"""Pixel-exact collision between two sprites."""

from micropython import const

from pillbox.screen import Sprite, _floor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr32, uint

# A sprite's words, as in _raster.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7)
_OPAQUE = const(1)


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
        ink_a = (at_a >> 5) * a[_WIDTH] + _STRIP
        ink_b = (at_b >> 5) * b[_WIDTH] + _STRIP
        rest_a = (at_a + paper_a >> 5) * a[_WIDTH] + _STRIP
        rest_b = (at_b + paper_b >> 5) * b[_WIDTH] + _STRIP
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
    x = _floor(bx) - _floor(ax)
    y = _floor(by) - _floor(ay)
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
            _floor(frame_a) % one[_FRAMES],
            _floor(frame_b) % two[_FRAMES],
            flip_x_a,
            flip_x_b,
            flip_y_a,
            flip_y_b,
        )
    )
