"""Sparks, dust and debris. For thousands, or for sprites, see `swarm`."""

import random

from pillbox import compiled
from pillbox._arguments import FINITE, INTEGER, Kind, check
from pillbox._draw.canvas import (
    ALL_ROWS,
    BOTTOM,
    FAR,
    INK,
    INVERT,
    LEFT,
    RIGHT,
    TOP,
    X,
    Y,
    origin,
    stencil,
    valid_color,
    whole,
    words,
)
from pillbox._things import FASTEST, MOST, Things

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color
    from pillbox.machine_types import Int32Array

# Places and speeds are rounded to 256ths of a pixel. Finer ones would change recorded games.
_TO_4096THS = 4

_FADING = 6  # for its last frames, a dot is one pixel
_COUNT = Kind("a whole number up to 5000", int, lambda count: count <= MOST)


class Particles:
    """A fixed pool of dots. When it is full, a new one replaces the oldest.

    Args:
        count: How many there can be at once, up to 5,000. Each takes 36 bytes.
        speed: The fastest that a burst throws them, in pixels a frame.
        gravity: What each frame adds to their downward speed.
        life: The most frames that a burst's dots last; each lasts at least half of it.
        size: Their width and height in pixels. They shrink to 1 as they die.

    Example:
        sparks = particles.Particles(40, speed=1.5, life=40, size=2)

        def update():
            if scene.frame() == 45:
                sparks.burst(64, 26, 40)
            sparks.update()

        def draw():
            screen.clear()
            sparks.draw()
    """

    def __init__(
        self,
        count: int = 16,
        speed: int | float = 1.25,
        gravity: int | float = 0.0625,
        life: int = 20,
        size: int = 1,
    ) -> None:
        check(_COUNT, "count", count)
        check(INTEGER, "life", life)
        check(FINITE, "speed gravity size", speed, gravity, size)
        self._dots = Things(max(count, 1))  # they stay where they are when they end
        self._speed = max(-FASTEST, min(round(speed * 256), FASTEST))
        self._gravity = max(-FASTEST, min(round(gravity * 256) << _TO_4096THS, FASTEST))
        self._life = max(0, min(life, FAR))
        self._size = max(whole(size), 1)
        self._next = 0

    def clear(self) -> None:
        """Remove them all."""
        self._next = self._dots.count = 0

    @compiled
    def emit(
        self, x: int | float, y: int | float, dx: int | float = 0, dy: int | float = 0
    ) -> None:
        """Add one dot, moving by `dx`, `dy` pixels a frame, for the whole `life`."""
        left, top = whole(x), whole(y)
        self._add(left, top, _fine(x - left), _fine(y - top), _fine(dx), _fine(dy), self._life)

    @compiled
    def burst(self, x: int | float, y: int | float, count: int | float = 8) -> None:
        """Throw dots in all directions from a point. It draws on `random`."""
        left, top = whole(x), whole(y)
        across, down = _fine(x - left), _fine(y - top)
        speed: int = self._speed
        longest: int = self._life
        for _ in range(-whole(-count)):
            bits: int = random.getrandbits(20)
            dx = (bits >> 8 & 255) - 128
            dy = (bits & 255) - 128
            if dx * dx + dy * dy > 128 * 128:  # pull the square's corners in, for a round burst
                dx = dx * 2 // 3
                dy = dy * 2 // 3
            life = longest - (longest * (bits >> 16 & 15) >> 5)
            self._add(left, top, across, down, dx * speed >> 7, dy * speed >> 7, life)

    @compiled
    def _add(self, left: int, top: int, x: int, y: int, dx: int, dy: int, life: int) -> None:
        """Start a dot `x`, `y` 256ths from the middle of the pixel at `left`, `top`."""
        dots = self._dots
        index: int = self._next
        # Things fall before they move, but a dot's first move is at the speed that it is given.
        fall = (dy << _TO_4096THS) - self._gravity
        dots.x.put(index, left, x + 128 << _TO_4096THS, dx << _TO_4096THS)
        dots.y.put(index, top, y + 128 << _TO_4096THS, fall)
        dots.lives[index] = life
        if index == dots.count:
            dots.count = index + 1
        self._next = (index + 1) % dots.capacity

    def update(self) -> None:
        """Move and age them. Call this once in each update; with none alive it costs little."""
        dots = self._dots
        if dots.count:
            dots.move(self._gravity)
            if dots.age() == dots.count:
                self.clear()

    @compiled
    def draw(self, color: "Color" = INK) -> None:
        """Draw them, through the camera like anything else."""
        color = valid_color(color)
        size: int = self._size
        xs: Int32Array = self._dots.x.pixels
        ys: Int32Array = self._dots.y.pixels
        lives: Int32Array = self._dots.lives
        camera_x, camera_y = origin[X], origin[Y]
        clip_left, clip_right = stencil[LEFT], stencil[RIGHT]
        clip_top, clip_bottom = stencil[TOP], stencil[BOTTOM]
        for index in range(self._dots.count):
            if not lives[index]:
                continue
            side = size if lives[index] > _FADING else 1
            x, y = xs[index] - camera_x, ys[index] - camera_y
            left: int = x if x > clip_left else clip_left
            right: int = x + side if x + side < clip_right else clip_right
            top: int = y if y > clip_top else clip_top
            bottom: int = y + side if y + side < clip_bottom else clip_bottom
            while top < bottom:  # each turn takes the rows that lie in one word of the picture
                end: int = 32 if top < 32 < bottom else bottom
                rows = ALL_ROWS >> (top - end & 31) << (top & 31) & ALL_ROWS
                for column in range(left, right):
                    at: int = 2 * column + (top >> 5)
                    if color != INVERT:
                        words[at] |= rows
                    if color != INK:
                        words[at] ^= rows
                top = end


@compiled
def _fine(pixels: int | float) -> int:
    """The nearest number of 256ths, held to what a thing can take."""
    return max(-FASTEST, min(whole(pixels * 512) + 1 >> 1, FASTEST))
