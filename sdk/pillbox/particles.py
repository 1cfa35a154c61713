"""Sparks, dust and debris. For thousands, or for sprites, see `swarm`."""

import random

from micropython import const

from pillbox import _things, screen
from pillbox._arguments import FINITE, INTEGER, NUMBER, Kind, check
from pillbox._draw.canvas import whole
from pillbox.swarm import Swarm

_FADING = const(6)  # for its last frames, a dot is one pixel
_EVERYWHERE = const(1 << 28)
_COUNT = Kind("a whole number up to 5000", int, lambda count: count <= 5000)


class Particles:
    """A fixed pool of dots. When it is full, a new one replaces the oldest.

    Args:
        count: How many there can be at once, up to 5,000. Each takes about 50 bytes.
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
        check(_COUNT, "count", count)
        check(INTEGER, "life", life)
        check(FINITE, "speed gravity size", speed, gravity, size)
        side = max(int(size), 1)
        shapes = screen.make_sprite(("#" * side + " ") * side, "#")
        # Speeds are in 256ths of a pixel. Finer ones would change what recorded games show.
        self._speed = round(speed * 256)
        self._gravity = round(gravity * 256)
        self._life = life
        self._dots = Swarm(shapes, max(count, 1), gravity=self._gravity / 256, period=_FADING)
        self._dots.area(-_EVERYWHERE, -_EVERYWHERE, 2 * _EVERYWHERE, 2 * _EVERYWHERE)

    def clear(self) -> None:
        """Remove them all."""
        self._dots.clear()

    def emit(self, x: float, y: float, dx: float = 0, dy: float = 0) -> None:
        """Add one dot, moving by `dx`, `dy` pixels a frame, for the whole `life`."""
        try:
            across, down = _things.speed(dx) + 8 >> 4, _things.speed(dy) + 8 >> 4
            self._add(self._make_room(x, y, 1), across, down, self._life)
        except Exception as error:
            check(NUMBER, "x y dx dy", x, y, dx, dy)
            raise error

    def burst(self, x: float, y: float, count: int = 8) -> None:
        """Throw dots in all directions from a point. It draws on `random`."""
        try:
            first = self._make_room(x, y, count) if count > 0 else 0
        except Exception as error:
            check(NUMBER, "x y count", x, y, count)
            raise error
        while count > 0:
            bits = random.getrandbits(20)
            dx = (bits >> 8 & 255) - 128
            dy = (bits & 255) - 128
            if dx * dx + dy * dy > 128 * 128:  # pull the square's corners in, for a round burst
                dx = dx * 2 // 3
                dy = dy * 2 // 3
            if count <= self._dots._capacity:
                life = self._life - (self._life * (bits >> 16) >> 5)
                self._add(first, dx * self._speed >> 7, dy * self._speed >> 7, life)
            count -= 1

    def _make_room(self, x: float, y: float, count: int) -> int:
        """Gives the number of the first new dot, which is placed in the middle of that pixel."""
        dots = self._dots
        surplus = dots._count - dots._capacity - whole(-count)
        if surplus > 0:
            _things.end(dots._things, 0, surplus if surplus < dots._count else dots._count)
            dots._sweep()
        _things.place(dots._things, dots._count, x + 0.5, y + 0.5)
        return dots._count

    def _add(self, first: int, dx: int, dy: int, life: int) -> None:
        dots = self._dots
        if life > 0 and dots._count < dots._capacity:
            dy -= self._gravity  # a dot moves before it first feels gravity, and a swarm after
            frame = 0 if life > _FADING else 1
            wait = life if frame else life - _FADING
            _things.start(dots._things, dots._count, first, dx << 4, dy << 4, life, frame, wait)
            dots._count += 1

    def update(self) -> None:
        """Move and age them. Call this once in each update; with none alive it costs little."""
        self._dots.update()

    def draw(self, color: int = screen.INK) -> None:
        """Draw them, through the camera like anything else."""
        self._dots.draw(color)
