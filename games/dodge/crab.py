"""The player, and its laser."""

import art
import tuning
from pillbox import buttons, scene, sound
from pillbox.buttons import KEY1, LEFT, RIGHT
from pillbox.screen import WIDTH
from pillbox.timers import Timer
from tuning import CRAB_TOP, LASER_REACH, SEABED_Y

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
        direction = buttons.held(RIGHT) - buttons.held(LEFT)
        self.x = (self.x + direction * speed) % WIDTH
        self.hurt.tick()
        self.laser.update()
        if buttons.pressed(KEY1):
            self.laser.fire(self.x)

    def touches(self, x: int, y: int, reach: int) -> bool:
        """Whether a thing there is within `reach`, which goes round the edges as the crab does."""
        return y > CRAB_TOP and (x - self.x + reach) % WIDTH <= 2 * reach

    def pose(self) -> int:
        if self.hurt.left:
            return HURT
        if self.laser.flying:
            return FIRING
        return (self.x // 4 + scene.frame() // tuning.BEAT_FRAMES) % 2

    def draw(self, shielded: bool) -> None:
        self.laser.draw()
        self.draw_at(self.x, shielded)
        # What sticks out past one edge shows at the other.
        if self.x < art.SHIELD.width // 2:
            self.draw_at(self.x + WIDTH, shielded)
        elif self.x >= WIDTH - art.SHIELD.width // 2:
            self.draw_at(self.x - WIDTH, shielded)

    def draw_at(self, x: int, shielded: bool) -> None:
        if shielded:
            art.draw(art.SHIELD, x, SEABED_Y, scene.frame() // 8)
        art.draw(art.CRAB, x, SEABED_Y, self.pose())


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
            sound.tone(2800, 140, 900)

    def update(self) -> None:
        self.reload.tick()
        if self.flying:
            self.tip -= tuning.LASER_SPEED
            self.flying = self.tip >= tuning.SURFACE_Y

    def hits(self, x: int, y: int) -> bool:
        return self.flying and y >= self.tip and -LASER_REACH <= x - self.x <= LASER_REACH

    def draw(self) -> None:
        if self.flying:
            art.draw(art.LASER, self.x, self.tip + art.LASER.height, self.tip // 6)
