"""Sparks, dust and debris. For thousands, or for sprites, see `swarm`."""

import random
from array import array

from micropython import const

from pillbox._arguments import FINITE, INTEGER, NUMBER, Kind, check
from pillbox._draw.canvas import CANVAS, COLOR, INK, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)

# A dot's words.
_X = const(0)  # in whole pixels
_Y = const(1)
_PART_X = const(2)  # and 256ths. Finer ones would change what recorded games show.
_PART_Y = const(3)
_VX = const(4)  # in 256ths
_VY = const(5)
_LIFE = const(6)  # the updates left
_BYTES = const(7 * 4)

_FADING = const(6)  # for its last frames, a dot is one pixel
_COUNT = Kind("a whole number up to 5000", int, lambda count: count <= 5000)


class Particles:
    """A fixed pool of dots. When it is full, a new one replaces the oldest.

    Args:
        count: How many there can be at once, up to 5,000. Each takes 28 bytes.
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
        self._count = max(count, 1)
        self._dots = array("I", bytes(self._count * _BYTES))
        self._speed = round(speed * 256)
        self._gravity = round(gravity * 256)
        self._life = life
        self._size = max(whole(size), 1)
        self._next = 0
        self._used = 0  # no dot from this one on is alive

    def clear(self) -> None:
        """Remove them all."""
        self._next = self._used = 0

    def emit(self, x: float, y: float, dx: float = 0, dy: float = 0) -> None:
        """Add one dot, moving by `dx`, `dy` pixels a frame, for the whole `life`."""
        try:
            across, down = _fine(dx), _fine(dy)
            left, top = whole(x), whole(y)
            self._add(left, top, _fine(x - left), _fine(y - top), across, down, self._life)
        except Exception:
            check(NUMBER, "x y dx dy", x, y, dx, dy)
            raise

    def burst(self, x: float, y: float, count: int = 8) -> None:
        """Throw dots in all directions from a point. It draws on `random`."""
        try:
            left, top, count = whole(x), whole(y), -whole(-count)
        except Exception:
            check(NUMBER, "x y count", x, y, count)
            raise
        across, down = _fine(x - left), _fine(y - top)
        for _ in range(count):
            bits = random.getrandbits(20)
            dx = (bits >> 8 & 255) - 128
            dy = (bits & 255) - 128
            if dx * dx + dy * dy > 128 * 128:  # pull the square's corners in, for a round burst
                dx = dx * 2 // 3
                dy = dy * 2 // 3
            life = self._life - (self._life * (bits >> 16) >> 5)
            self._add(left, top, across, down, dx * self._speed >> 7, dy * self._speed >> 7, life)

    def _add(self, left: int, top: int, x: int, y: int, dx: int, dy: int, life: int) -> None:
        """Start a dot `x`, `y` 256ths from the middle of the pixel at `left`, `top`."""
        index = self._next
        _start(self._dots, index, left, top, x + 128, y + 128, dx, dy, life)
        if index == self._used:
            self._used = index + 1
        self._next = (index + 1) % self._count

    def update(self) -> None:
        """Move and age them. Call this once in each update; with none alive it costs little."""
        if self._used and not _move(self._dots, self._used, self._gravity):
            self.clear()

    def draw(self, color: int = INK) -> None:
        """Draw them, through the camera like anything else."""
        if color not in (0, 1, 2):
            check(COLOR, "color", color)
        _paint(CANVAS, self._dots, self._used, self._size, color)


def _fine(pixels: float) -> int:
    """The nearest number of 256ths."""
    return whole(pixels * 512) + 1 >> 1


@micropython.viper
def _start(
    dot: ptr32, index: int, left: int, top: int, x: int, y: int, dx: int, dy: int, life: int
) -> object:
    dot = ptr32(int(dot) + index * _BYTES)
    dot[_X] = left + (x >> 8)
    dot[_Y] = top + (y >> 8)
    dot[_PART_X] = x & 255
    dot[_PART_Y] = y & 255
    dot[_VX] = dx
    dot[_VY] = dy
    dot[_LIFE] = life if life > 0 else 0
    return None


@micropython.viper
def _move(dot: ptr32, count: int, gravity: int) -> int:
    """Gives 0 if none is left alive."""
    alive = 0
    while count:
        if dot[_LIFE]:
            dot[_LIFE] -= 1
            alive |= dot[_LIFE]
            part = dot[_PART_X] + dot[_VX]
            dot[_PART_X] = part & 255
            dot[_X] = (part >> 8) + dot[_X]
            part = dot[_PART_Y] + dot[_VY]
            dot[_PART_Y] = part & 255
            dot[_Y] = (part >> 8) + dot[_Y]
            dot[_VY] += gravity
        dot = ptr32(int(dot) + _BYTES)
        count -= 1
    return alive


@micropython.viper
def _paint(canvas: ptr32, dot: ptr32, count: int, size: int, color: int) -> object:
    # Any colour is painted by setting some bits, and then flipping some.
    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    while count:
        if dot[_LIFE]:
            side = size if dot[_LIFE] > _FADING else 1
            x = dot[_X] - canvas[_CAMERA_X]
            y = dot[_Y] - canvas[_CAMERA_Y]
            right = x + side if x < canvas[_RIGHT] - side else canvas[_RIGHT]
            bottom = y + side if y < canvas[_BOTTOM] - side else canvas[_BOTTOM]
            left = x if x > canvas[_LEFT] else canvas[_LEFT]
            top = y if y > canvas[_TOP] else canvas[_TOP]
            while top < bottom:  # each turn takes the rows that lie in one word of the picture
                half = top & 32
                rows = (uint(1) << bottom - half) - (uint(1) << (top & 31))
                top = half + 32
                for x in range(left, right):
                    column = ptr32(int(canvas) + ((x << 3) + (half >> 3) + _PICTURE))
                    column[0] = (rows & sets | column[0]) ^ rows & flips
        dot = ptr32(int(dot) + _BYTES)
        count -= 1
    return None
