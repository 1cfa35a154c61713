"""The engine of `swarm` and `particles`: many things that move and age, held in arrays."""

from array import array

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Int32Array, uint16

MOST = 5000
FASTEST = 256 << 12  # speeds are in 4,096ths of a pixel a frame


def zeros(count: int) -> "array[int]":
    return array("i", bytes(4 * count))


class Axis:
    """Where each thing is, and how fast it goes, either across or down."""

    def __init__(self, capacity: int) -> None:
        self.pixels = zeros(capacity)
        self.parts = zeros(capacity)  # of a pixel, in 4,096ths
        self.speeds = zeros(capacity)
        self.before = zeros(capacity)  # the pixel that its last move began at

    @compiled
    def put(self, index: int, pixel: int, part: int, speed: int) -> None:
        """The `part` may come to more than a pixel."""
        self.pixels[index] = self.before[index] = pixel + (part >> 12)
        self.parts[index] = part & 4095
        self.speeds[index] = max(-FASTEST, min(speed, FASTEST))

    @compiled
    def move(self, count: "uint16", pull: int) -> None:
        """Add `pull` to the speeds of the first `count` things, and then move them."""
        pixels: Int32Array = self.pixels
        parts: Int32Array = self.parts
        speeds: Int32Array = self.speeds
        before: Int32Array = self.before
        for index in range(count if pull else 0):
            speed = speeds[index] + pull
            if -FASTEST <= speed < FASTEST:
                speeds[index] = speed
        for index in range(count):
            part: int = parts[index] + speeds[index]
            pixel: int = pixels[index] + (part >> 12)
            before[index] = pixels[index]
            parts[index] = part & 4095
            pixels[index] = pixel


class Things:
    """Room for `capacity` things, of which the first `count` are in use."""

    def __init__(self, capacity: int) -> None:
        self.x = Axis(capacity)
        self.y = Axis(capacity)
        self.lives = zeros(capacity)  # the updates left; at 0 it has ended
        self.capacity = capacity
        self.count = 0

    def move(self, gravity: int) -> None:
        self.x.move(self.count, 0)
        self.y.move(self.count, gravity)

    @compiled
    def age(self) -> int:
        """Gives how many have ended, now or earlier."""
        count: uint16 = self.count
        lives: Int32Array = self.lives
        ended: int = 0
        for index in range(count):
            if lives[index] > 1:
                lives[index] -= 1
            else:
                lives[index] = 0
                ended += 1
        return ended
