"""Whether two sprites overlap."""

from pillbox import compiled
from pillbox._draw import sprites
from pillbox._draw.canvas import ALL_ROWS, floored, whole
from pillbox._draw.sprites import FRAME_HEIGHT, FRAME_WIDTH, KIND, frame_row, strip_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.sprites import Sprite
    from pillbox._draw.types import Flag
    from pillbox.machine_types import Uint32Array, uint24, uint32


@compiled
def overlap(
    a: "Sprite",
    ax: int | float,
    ay: int | float,
    b: "Sprite",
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
    if strip[KIND] == sprites.OPAQUE:
        return ALL_ROWS
    covered = sprites.bits_at(strip, column, row)
    if strip[KIND] == sprites.MASKED:
        row += strip[sprites.STRIDE]
        covered |= sprites.bits_at(strip, column, row)
    return covered
