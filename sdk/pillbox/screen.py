"""Drawing on the 128x64 screen, where (0, 0) is the top left pixel.

`WIDTH` is 128 and `HEIGHT` is 64. A colour is `INK` (dark), `PAPER` (light) or `INVERT`.
Coordinates and sizes may be floats, which are floored, and may lie anywhere: what is off the screen
is left out. A rectangle with a size of zero or less draws nothing, and nor does a negative radius.
Drawing allocates no memory. The camera, the clip rectangle and the pattern go back to their
defaults before each `draw()`; the picture stays.

Example:
    screen.clear()
    screen.rect(0, 0, screen.WIDTH, screen.HEIGHT)
    screen.text("Pillbox", 64, 24, scale=2, align="center")
    screen.fill_rect(2, 32, 124, 30, screen.INVERT)
"""

from pillbox import scene
from pillbox._arguments import INTEGER, NUMBER, SEQUENCE, check
from pillbox._draw.boxes import fill_rect, pattern, rect
from pillbox._draw.canvas import (
    HEIGHT,
    INK,
    INVERT,
    PAPER,
    WIDTH,
    camera,
    clear,
    clip,
    get_pixel,
    pixel,
)
from pillbox._draw.lines import line
from pillbox._draw.polygons import fill_polygon, fill_triangle, polygon, triangle, turned_sprite
from pillbox._draw.rounds import (
    circle,
    ellipse,
    fill_circle,
    fill_ellipse,
    fill_round_rect,
    round_rect,
)
from pillbox._draw.sprites import Sprite, make_sprite, overlap, sprite, sprite_centered
from pillbox._draw.text import FONT, TINY, Font, number, text, text_width, wrap
from pillbox._draw.tiles import TileMap, tilemap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_int = int  # finding a built-in name takes 600 instructions

# In the order of the reference.
__all__ = [  # noqa: RUF022
    "WIDTH",
    "HEIGHT",
    "PAPER",
    "INK",
    "INVERT",
    "clear",
    "pixel",
    "get_pixel",
    "line",
    "rect",
    "fill_rect",
    "round_rect",
    "fill_round_rect",
    "circle",
    "fill_circle",
    "ellipse",
    "fill_ellipse",
    "triangle",
    "fill_triangle",
    "polygon",
    "fill_polygon",
    "pattern",
    "camera",
    "clip",
    "Sprite",
    "make_sprite",
    "sprite",
    "sprite_centered",
    "turned_sprite",
    "overlap",
    "Animation",
    "Font",
    "FONT",
    "TINY",
    "text",
    "number",
    "text_width",
    "wrap",
    "TileMap",
    "tilemap",
]


class Animation:
    """Says which of a sprite's `frames` to show: each in turn, for `period` updates.

    It needs no stepping, because it goes by `scene.frame()`, and so it stands still under a pause
    screen. Unless it is to `loop`, it stays on its last frame. It starts with its scene, or at
    `restart()`.

    Example:
        bird = screen.make_sprite("#...#\\n.#.#.\\n..#..", ".....\\n#####\\n..#..")
        flap = screen.Animation((0, 1), period=10)
        screen.sprite(bird, 62, 30, flap.frame())
    """

    def __init__(self, frames: "Sequence[int]", period: int = 8, loop: bool = True) -> None:
        check(SEQUENCE, "frames", frames)
        check(NUMBER, "period", period)
        if not frames or period < 1:
            raise ValueError("an animation needs frames, and a period of 1 or more")
        self._frames = frames
        self._count = len(frames)
        self._period = int(period)
        self._loop = loop
        self._start = 0

    def restart(self) -> None:
        """Go back to the first frame. Call it in `update()` or `enter()`, not in `draw()`."""
        self._start = scene.frame()

    def frame(self, age: "int | None" = None) -> int:
        """The frame for now, or for `age` updates after the start, for a thing with its own age."""
        if age is None:
            age = scene.frame() - self._start
        elif age.__class__ is not _int:
            check(INTEGER, "age", age)
        age //= self._period
        return self._frames[age % self._count if self._loop or 0 <= age < self._count else -1]

    def done(self) -> bool:
        """Whether every frame has had its time since the start."""
        return not 0 <= scene.frame() - self._start < self._count * self._period
