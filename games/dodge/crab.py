"""The player, and its laser."""

import art
import sounds
import tuning
from pillbox import sound
from pillbox.buttons import KEY1, LEFT, RIGHT, held, pressed
from pillbox.screen import WIDTH, Sprite, sprite
from pillbox.timers import Timer
from tuning import BEAT_FRAMES, CRAB_TOP, LASER_REACH, SEABED_Y

# Frames of art.CRAB, after the two for walking
FIRING = 2
HURT = 3


class Crab:
    def __init__(self) -> None:
        self.x = WIDTH // 2
        self.health = tuning.HEALTH
        self.hurt = Timer()
        self.laser = Laser()

    def update(self, speed: int) -> None:
        direction = held(RIGHT) - held(LEFT)
        self.x = (self.x + direction * speed) % WIDTH
        self.hurt.tick()
        self.laser.update()
        if pressed(KEY1):
            self.laser.fire(self.x)

    def reaches(self, x: int, reach: int) -> bool:
        """Whether `x` is within `reach`, which goes round the edges as the crab does."""
        return (x - self.x + reach) % WIDTH <= 2 * reach

    def pose(self, now: int) -> int:
        if self.hurt.left:
            return HURT
        if self.laser.flying:
            return FIRING
        return (self.x // 4 + now // BEAT_FRAMES) % 2

    def draw(self, now: int, shielded: bool) -> None:
        self.laser.draw()
        if shielded:
            draw_wrapped(art.SHIELD, self.x, now // 8)
        draw_wrapped(art.CRAB, self.x, self.pose(now))


class Laser:
    def __init__(self) -> None:
        self.x = self.tip = 0
        self.flying = False
        self.reload = Timer()

    def fire(self, x: int) -> None:
        if not self.reload.left:
            self.x = x
            self.tip = CRAB_TOP - art.LASER.height
            self.flying = True
            self.reload.start(tuning.RELOAD_FRAMES)
            sound.play_effect(sounds.LASER)

    def update(self) -> None:
        self.reload.tick()
        if self.flying:
            self.tip -= tuning.LASER_SPEED
            self.flying = self.tip >= tuning.SURFACE_Y

    def hits(self, x: int, y: int) -> bool:
        return y >= self.tip and -LASER_REACH <= x - self.x <= LASER_REACH

    def draw(self) -> None:
        if self.flying:
            art.draw(art.LASER, self.x, self.tip + art.LASER.height, self.tip // 6)


def draw_wrapped(picture: Sprite, x: int, frame: int) -> None:
    """Draw it on the seabed. What sticks out past one edge shows at the other."""
    left = (x - picture.width // 2) % WIDTH
    top = SEABED_Y - picture.height
    sprite(picture, left, top, frame)
    if left + picture.width > WIDTH:
        sprite(picture, left - WIDTH, top, frame)
