"""Sparks, dust and debris."""

import random

from micropython import const

from pillbox import screen

# A dot is a list, which is quicker than an object. Places and speeds are in 256ths of a pixel.
_LIFE = const(0)
_X = const(1)
_Y = const(2)
_VX = const(3)
_VY = const(4)

_FADING = const(6)  # for its last frames, a dot is one pixel
_fill_rect = screen.fill_rect  # a plain call takes less stack, which keeps `draw` off the heap


class Particles:
    """A fixed pool of dots. When it is full, a new one replaces the oldest.

    Whole numbers cost no heap in play; fractions given here are converted once.

    Args:
        count: How many there can be at once. Each takes about 50 bytes.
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
        speed: float = 1.25,
        gravity: float = 0.0625,
        life: int = 20,
        size: int = 1,
    ) -> None:
        self._dots = [[0] * 5 for _ in range(max(count, 1))]
        self._speed = round(speed * 256)
        self._gravity = round(gravity * 256)
        self._life = life
        self._size = size
        self.clear()

    def clear(self) -> None:
        """Remove them all."""
        self._next = self._longest = 0
        for dot in self._dots:
            dot[_LIFE] = 0

    def emit(self, x: float, y: float, dx: float = 0, dy: float = 0) -> None:
        """Add one dot, moving by `dx`, `dy` pixels a frame, for the whole `life`."""
        dot = self._take(x, y)
        dot[_VX] = round(dx * 256)
        dot[_VY] = round(dy * 256)

    def burst(self, x: float, y: float, count: int = 8) -> None:
        """Throw dots in all directions from a point. It draws on `random`."""
        while count > 0:
            count -= 1
            self._scatter(self._take(x, y))

    def _scatter(self, dot: "list[int]") -> None:
        bits = random.getrandbits(20)
        dot[_LIFE] -= self._life * (bits >> 16) >> 5
        dx = (bits >> 8 & 255) - 128
        dy = (bits & 255) - 128
        if dx * dx + dy * dy > 128 * 128:  # pull the square's corners in, for a round burst
            dx = dx * 2 // 3
            dy = dy * 2 // 3
        dot[_VX] = dx * self._speed >> 7
        dot[_VY] = dy * self._speed >> 7

    def _take(self, x: float, y: float) -> "list[int]":
        dot = self._dots[self._next]
        self._next = (self._next + 1) % len(self._dots)
        dot[_LIFE] = self._longest = self._life
        dot[_X] = round(x * 256) + 128
        dot[_Y] = round(y * 256) + 128
        return dot

    def update(self) -> None:
        """Move and age them. Call this once in each update; with none alive it costs little."""
        if self._longest > 0:
            self._longest -= 1
            for dot in self._dots:
                if dot[_LIFE]:
                    dot[_LIFE] -= 1
                    dot[_X] += dot[_VX]
                    dot[_Y] += dot[_VY]
                    dot[_VY] += self._gravity

    def draw(self, color: int = screen.INK) -> None:
        """Draw them, through the camera like anything else."""
        index = len(self._dots) if self._longest > 0 else 0
        while index:
            index -= 1
            dot = self._dots[index]
            if dot[_LIFE]:
                size = self._size if dot[_LIFE] > _FADING else 1
                _fill_rect(dot[_X] >> 8, dot[_Y] >> 8, size, size, color)
