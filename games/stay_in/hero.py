"""The player's character, and the laser that it fires."""

import art
import tuning
from art import HERO, draw
from pillbox import screen
from pillbox.screen import fill_rect, sprite
from platforms import Platform
from tuning import (
    FASTEST_FALL,
    FOOTING,
    GRAVITY,
    HERO_HALF_HEIGHT,
    LASER_SPEED,
    LASER_TIME,
    PIXEL,
    RISE,
    WALK,
    WARNING_HEIGHT,
)

BOTTOM = screen.HEIGHT * PIXEL
RIGHT_EDGE = screen.WIDTH * PIXEL

# From the hero's centre to the edges of its sprite
LEFT = HERO.width // 2
TOP = HERO.height // 2

# Frames of the hero's sprite
STANDING = 0
BLINKING = 1
WALKING = 2  # and the next
JUMPING = 4
FALLING = 5
HURT = 6


class Hero:
    def __init__(self, platforms: list[Platform]) -> None:
        self.platforms = platforms
        self.reset(platforms[0])

    def reset(self, floor: Platform) -> None:
        self.floor: Platform | None = floor
        self.x = floor.x
        self.y = floor.y - HERO_HALF_HEIGHT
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

    def update(self, direction: int, pace: int) -> None:
        """Call it after the platforms have risen."""
        self.direction = direction
        self.facing = direction or self.facing
        self.x += direction * WALK * pace
        if self.floor:
            self.ride(self.floor, pace)
        else:
            self.fly(pace)

    def ride(self, floor: Platform, pace: int) -> None:
        self.x += floor.slide * pace
        self.y = floor.y - HERO_HALF_HEIGHT
        if not -FOOTING <= self.x - floor.x <= FOOTING:
            self.floor = None

    def fly(self, pace: int) -> None:
        # Moving at the frame's mean speed makes a jump equally high at every pace.
        step = self.fall
        self.fall = min(step + GRAVITY * pace, FASTEST_FALL)
        step = (step + self.fall) * pace // 2
        self.y += step
        self.land(self.y + HERO_HALF_HEIGHT, step + RISE * pace)

    def land(self, feet: int, closed: int) -> None:
        """Stop on a platform whose top the feet passed, in coming `closed` nearer to it."""
        for platform in self.platforms:
            if 0 <= feet - platform.y < closed and -FOOTING <= self.x - platform.x <= FOOTING:
                self.floor = platform
                self.fall = 0
                self.y = platform.y - HERO_HALF_HEIGHT

    def way_out(self) -> str | None:
        """How it has left the screen, if more than half of it has."""
        if self.y < 0:
            return "Carried off the top" if self.floor else "Jumped off the top"
        if self.y > BOTTOM:
            return "Fell off the bottom"
        if not 0 <= self.x <= RIGHT_EDGE:
            return "Went off the side"
        return None

    def pose(self, beat: int) -> int:
        if not self.floor:
            return JUMPING if self.fall < 0 else FALLING
        if self.direction:
            return WALKING + beat % 2
        return BLINKING if beat % 20 == 19 else STANDING

    def draw(self, hurt: bool, beat: int) -> None:
        pose = HURT if hurt else self.pose(beat)
        sprite(HERO, self.x // PIXEL - LEFT, self.y // PIXEL - TOP, pose, self.facing < 0)
        if self.y < WARNING_HEIGHT and self.floor and not hurt:
            draw(art.ALERT, self.x - self.facing * 9 * PIXEL, self.y, beat)


class Laser:
    """A beam from where it was fired to the side of the screen. It stays at its height."""

    def __init__(self) -> None:
        self.time_left = self.direction = self.left = self.right = self.y = 0

    def fire(self, hero: Hero) -> None:
        self.time_left = LASER_TIME
        self.direction = hero.facing
        self.left = self.right = hero.x + hero.facing * tuning.MUZZLE_X
        self.y = hero.y + tuning.MUZZLE_Y

    def update(self, pace: int) -> None:
        self.time_left = self.time_left - pace if self.time_left > pace else 0
        if self.direction > 0:
            self.right += LASER_SPEED * pace
        else:
            self.left -= LASER_SPEED * pace

    def hits(self, x: int, y: int) -> bool:
        """Whether it passes through an enemy at this place."""
        return self.left <= x <= self.right and abs(y - self.y) <= tuning.ENEMY_HALF_HEIGHT

    def draw(self) -> None:
        thick = self.time_left > LASER_TIME * 3 // 4
        x = self.left // PIXEL
        y = self.y // PIXEL - thick
        fill_rect(x, y, self.right // PIXEL - x, 3 if thick else 1, screen.INVERT)
