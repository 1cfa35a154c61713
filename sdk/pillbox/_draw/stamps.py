"""One sprite at many places: the picture of a swarm."""

from array import array

from pillbox import compiled
from pillbox._draw.canvas import (
    ALL_ROWS,
    BOTTOM,
    HEIGHT,
    LEFT,
    RIGHT,
    TOP,
    WIDTH,
    X,
    Y,
    origin,
    stencil,
    words,
)
from pillbox._draw.sprites import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    FRAMES,
    KIND,
    MASKED,
    OPAQUE,
    STRIDE,
    STRIP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._things import Things
    from pillbox.machine_types import Int32Array, Uint32Array, uint16

    Stamp = tuple[array[int], array[int]]

_ANY_INDEX = 0xFFFFFF  # a mask that changes none, and tells the compiler how small it is


def make(strip: "array[int]") -> "tuple[Stamp, ...]":
    """A sprite's stamp for each `tint`: the pixels to ink, and those to invert after that.

    Each of the two has a word for each frame, each band of 32 rows and each column.
    """
    width, height, stride = strip[FRAME_WIDTH], strip[FRAME_HEIGHT], strip[STRIDE]
    kind = strip[KIND]
    ink, paper, both, neither = (array("I") for _ in range(4))
    for frame in range(strip[FRAMES]):
        for band in range(0, height, 32):
            rows = (1 << min(height - band, 32)) - 1
            ink_row = frame * stride * (2 if kind == MASKED else 1) + band
            paper_row = ink_row + stride
            for x in range(STRIP, STRIP + width):
                inked = strip[(ink_row >> 5) * width + x] >> (ink_row & 31) & rows
                covered = rows if kind == OPAQUE else inked
                if kind == MASKED:
                    covered |= strip[(paper_row >> 5) * width + x] >> (paper_row & 31) & rows
                ink.append(inked)
                paper.append(covered ^ inked)
                both.append(covered)
                neither.append(0)
    return (ink, ink), (ink, neither), (neither, ink), (both, paper)


@compiled
def paint(
    things: "Things", frames: "Int32Array", stamp: "Stamp", width: "uint16", height: "uint16"
) -> None:
    xs: Int32Array = things.x.pixels
    ys: Int32Array = things.y.pixels
    sets: Uint32Array = stamp[0]
    flips: Uint32Array = stamp[1]
    picture = words
    frame_words = (height + 31 >> 5) * width
    camera_x, camera_y = origin[X], origin[Y]
    left, top = stencil[LEFT], stencil[TOP]
    last_x = stencil[RIGHT] - width
    last_y = stencil[BOTTOM] - height
    for index in range(things.count):
        x: int = xs[index] - camera_x
        y: int = ys[index] - camera_y
        first = frames[index] * frame_words & _ANY_INDEX
        down = y & 31
        if left <= x <= last_x and top <= y <= last_y and height <= 32 - down:
            # Most are not clipped, and lie in one word of each column.
            start = 2 * x + (y >> 5)
            for column in range(width):
                at, source = start + 2 * column, first + column
                inked = picture[at] | sets[source] << down
                picture[at] = (inked ^ flips[source] << down) & ALL_ROWS
        elif -width < x < WIDTH and -height < y < HEIGHT:
            _paint_in_parts(stamp, first, x, y, width, height)


@compiled
def _paint_in_parts(
    stamp: "Stamp", first: int, x: int, y: int, width: "uint16", height: "uint16"
) -> None:
    """Each part has the rows that lie in one band of the stamp and in one word of the picture."""
    sets: Uint32Array = stamp[0]
    flips: Uint32Array = stamp[1]
    picture = words
    left, right = max(x, stencil[LEFT]), min(x + width, stencil[RIGHT])
    top, bottom = max(y, stencil[TOP]), min(y + height, stencil[BOTTOM])
    if left >= right:
        return
    while top < bottom:
        up, down = top - y & 31, top & 31
        end = min(top + 32 - max(up, down), bottom)
        window = ALL_ROWS >> (top - end & 31) << down & ALL_ROWS
        source = first + (top - y >> 5) * width + left - x & _ANY_INDEX
        start = 2 * left + (top >> 5)
        for column in range(right - left):
            at = start + 2 * column
            inked = picture[at] | sets[source + column] >> up << down & window
            picture[at] = inked ^ flips[source + column] >> up << down & window
        top = end
