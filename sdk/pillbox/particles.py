"""Sparks, dust and debris."""

import random
from array import array

from micropython import const

from pillbox import screen

# A particle is a row of one array. Places and speeds are in 256ths of a pixel.
_LIFE = const(0)
_X = const(1)
_Y = const(2)
_VX = const(3)
_VY = const(4)
_ROW = const(5)


class Particles:
    """A fixed pool of dots. When it is full, a new one replaces the oldest.

    Whole numbers cost no heap in play; fractions given here are converted once.

    Args:
        count: How many there can be at once. Each takes 20 bytes.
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
        self._rows = array("i", range(max(count, 1) * _ROW))
        self._speed = round(speed * 256)
        self._gravity = round(gravity * 256)
        self._life = life
        self._size = size
        self.clear()

    def clear(self) -> None:
        """Remove them all."""
        self._next = self._longest = 0
        for at in range(0, len(self._rows), _ROW):
            self._rows[at + _LIFE] = 0

    def emit(self, x: float, y: float, dx: float = 0, dy: float = 0) -> None:
        """Add one dot, moving by `dx`, `dy` pixels a frame, for the whole `life`."""
        at = self._next
        self._next = (at + _ROW) % len(self._rows)
        self._rows[at + _LIFE] = self._longest = self._life
        self._rows[at + _X] = round(x * 256) + 128
        self._rows[at + _Y] = round(y * 256) + 128
        self._rows[at + _VX] = round(dx * 256)
        self._rows[at + _VY] = round(dy * 256)

    def burst(self, x: float, y: float, count: int = 8) -> None:
        """Throw dots in all directions from a point. It draws on `random`."""
        while count > 0:
            count -= 1
            at = self._next
            self.emit(x, y)
            self._scatter(at)

    def _scatter(self, at: int) -> None:
        dx = random.getrandbits(8) - 128
        dy = random.getrandbits(8) - 128
        if dx * dx + dy * dy > 128 * 128:  # pull the square's corners in, for a round burst
            dx = dx * 2 // 3
            dy = dy * 2 // 3
        self._rows[at + _VX] = dx * self._speed >> 7
        self._rows[at + _VY] = dy * self._speed >> 7
        self._rows[at + _LIFE] -= self._life * random.getrandbits(4) >> 5

    def update(self) -> None:
        """Move and age them. Call this once in each update; with none alive it costs little."""
        if self._longest > 0:
            self._longest -= 1
            rows = self._rows
            for at in range(0, len(rows), _ROW):
                if rows[at + _LIFE]:
                    rows[at + _LIFE] -= 1
                    rows[at + _X] += rows[at + _VX]
                    rows[at + _Y] += rows[at + _VY]
                    rows[at + _VY] += self._gravity

    def draw(self, color: int = screen.INK) -> None:
        """Draw them, through the camera like anything else."""
        at = len(self._rows) if self._longest > 0 else 0
        while at:
            at -= _ROW
            if self._rows[at + _LIFE]:
                size = self._size if self._rows[at + _LIFE] > 6 else 1
                screen.fill_rect(
                    self._rows[at + _X] >> 8, self._rows[at + _Y] >> 8, size, size, color
                )
