"""The falling power-up."""

import random

import tuning
from paddle import Paddle
from pillbox import assets, screen
from tuning import FINE

CAPSULE = assets.sprite("sprites/capsule")
POWERS = assets.sprite("sprites/powers")

# The kinds, which are also the frames of POWERS.
WIDE = 0
SLOW = 1
SPLIT = 2

WIDTH = CAPSULE.width
HEIGHT = CAPSULE.height


class Capsule:
    """`x` is its middle, in pixels, and `y` its top, in fine units."""

    def __init__(self) -> None:
        self.falling = False
        self.kind = self.x = self.y = 0

    def drop(self, x: int, y: int) -> None:
        if not self.falling:
            self.falling = True
            self.kind = random.randrange(POWERS.frames)
            self.x = x
            self.y = y * FINE

    def fall(self, paddle: Paddle) -> bool:
        """Returns whether the paddle has just caught it."""
        self.y += tuning.CAPSULE_SPEED
        caught = (
            self.y // FINE + HEIGHT > tuning.PADDLE_TOP
            and abs(self.x - paddle.x) * 2 < paddle.picture.width + WIDTH
        )
        self.falling = not caught and self.y < screen.HEIGHT * FINE
        return caught

    def draw(self) -> None:
        x = self.x - WIDTH // 2
        y = self.y // FINE
        screen.sprite(CAPSULE, x, y, y // 4)
        screen.sprite(POWERS, x + 2, y + 2, self.kind)
