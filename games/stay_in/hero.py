"""The player's character, and the laser that it fires."""

import art
import tuning
from pillbox import scene, screen
from pillbox.screen import fill_rect
from platforms import Platform
from tuning import PIXEL

# Frames of the hero's sprite
STANDING = 0
BLINKING = 1
WALKING = 2  # and the next
JUMPING = 4
FALLING = 5
HURT = 6


class Hero:
    def __init__(self, floor: Platform) -> None:
        self.floor: Platform | None = floor
        self.x = floor.x
        self.y = floor.y - tuning.HERO_HALF_HEIGHT
        self.fall = 0  # its speed in the air, negative on the way up
        self.direction = 0
        self.facing = 1

    def jump(self) -> bool:
        """Take off, if there is anything to take off from."""
        if not self.floor:
            return False
        self.floor = None
        self.fall = -tuning.JUMP
        return True

    def update(self, direction: int, pace: int, platforms: list[Platform]) -> None:
        """Call it after the platforms have risen."""
        self.direction = direction
        self.facing = direction or self.facing
        self.x += direction * tuning.WALK * pace
        if self.floor:
            self.ride(self.floor, pace)
        else:
            self.fly(pace, platforms)

    def ride(self, floor: Platform, pace: int) -> None:
        self.x += floor.slide * pace
        self.y = floor.y - tuning.HERO_HALF_HEIGHT
        if abs(self.x - floor.x) > tuning.FOOTING:
            self.floor = None

    def fly(self, pace: int, platforms: list[Platform]) -> None:
        # Moving at the frame's mean speed makes a jump equally high at every pace.
        step = self.fall
        self.fall = min(step + tuning.GRAVITY * pace, tuning.FASTEST_FALL)
        step = (step + self.fall) * pace // 2
        self.y += step
        self.land(step + tuning.RISE * pace, platforms)

    def land(self, closed: int, platforms: list[Platform]) -> None:
        """Stop on a platform whose top the feet passed, in coming `closed` nearer to it."""
        for platform in platforms:
            if (
                0 <= self.y + tuning.HERO_HALF_HEIGHT - platform.y < closed
                and abs(self.x - platform.x) <= tuning.FOOTING
            ):
                self.floor = platform
                self.fall = 0
                self.y = platform.y - tuning.HERO_HALF_HEIGHT

    def way_out(self) -> str | None:
        """How it has left the screen, if more than half of it has."""
        if self.y < 0:
            return "Carried off the top" if self.floor else "Jumped off the top"
        if self.y > screen.HEIGHT * PIXEL:
            return "Fell off the bottom"
        if not 0 <= self.x <= screen.WIDTH * PIXEL:
            return "Went off the side"
        return None

    def pose(self) -> int:
        if not self.floor:
            return JUMPING if self.fall < 0 else FALLING
        if self.direction:
            return WALKING + scene.frame() // 7 % 2
        return BLINKING if scene.frame() % 150 > 140 else STANDING

    def too_high(self) -> bool:
        return self.floor is not None and self.y < tuning.WARNING_HEIGHT

    def draw(self, hurt: bool) -> None:
        art.draw(art.HERO, self.x, self.y, HURT if hurt else self.pose(), self.facing < 0)
        if self.too_high() and not hurt:
            art.draw(art.ALERT, self.x - self.facing * 9 * PIXEL, self.y, scene.frame() // 10)


class Laser:
    """A beam from where it was fired to the side of the screen. It stays at its height."""

    def __init__(self) -> None:
        self.time_left = 0

    def fire(self, hero: Hero) -> None:
        self.time_left = tuning.LASER_TIME
        self.direction = hero.facing
        self.left = self.right = hero.x + hero.facing * tuning.MUZZLE_X
        self.y = hero.y + tuning.MUZZLE_Y

    def update(self, pace: int) -> None:
        self.time_left = max(self.time_left - pace, 0)
        if self.direction > 0:
            self.right += tuning.LASER_SPEED * pace
        else:
            self.left -= tuning.LASER_SPEED * pace

    def hits(self, x: int, y: int) -> bool:
        """Whether it passes through an enemy at this place."""
        return self.left <= x <= self.right and abs(y - self.y) <= tuning.ENEMY_HALF_HEIGHT

    def draw(self) -> None:
        # It starts thick, and has a dark edge to show against the clouds.
        thickness = 3 if self.time_left > tuning.LASER_TIME * 3 // 4 else 1
        self.draw_band(3, screen.INK)
        self.draw_band(thickness, screen.PAPER)

    def draw_band(self, thickness: int, color: int) -> None:
        length = (self.right - self.left) // PIXEL
        y = self.y // PIXEL - thickness // 2
        fill_rect(self.left // PIXEL, y, length, thickness, color)
