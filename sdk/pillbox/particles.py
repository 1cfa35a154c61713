"""Sparks, dust and debris. For thousands, or for sprites, see `swarm`."""

import random

from pillbox import compiled
from pillbox._arguments import FINITE, INTEGER, Kind, check
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import FAR, INK, screen_x, screen_y, valid_color, whole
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
        for index in range(self._dots.count):
            if lives[index]:
                side = size if lives[index] > _FADING else 1
                x, y = screen_x(xs[index]), screen_y(ys[index])
                paint_box(x, y, x + side, y + side, color, False)


@compiled
def _fine(pixels: int | float) -> int:
    """The nearest number of 256ths, held to what a thing can take."""
    return max(-FASTEST, min(whole(pixels * 512) + 1 >> 1, FASTEST))
