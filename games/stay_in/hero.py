"""The player's character, and the laser that it fires."""

import tuning
from pillbox import assets, screen
from platforms import Platform
from tuning import HERO_HALF_HEIGHT

HERO = assets.sprite("sprites/hero")
ALERT = assets.sprite("sprites/alert")

STANDING, BLINKING, LEFT_STEP, RIGHT_STEP, JUMPING, FALLING, HURT = range(7)  # HERO's frames


class Hero:
    def __init__(self, floor: Platform) -> None:
        self.floor: Platform | None = floor
        self.x = floor.x
        self.y = floor.y - HERO_HALF_HEIGHT
        self.fall = 0.0  # its speed in the air, negative on the way up
        self.direction = 0
        self.facing = 1

    def jump(self) -> None:
        self.floor = None
        self.fall = -tuning.JUMP

    def update(self, dt: float, direction: int, platforms: list[Platform]) -> None:
        """Call it after the platforms have risen."""
        self.direction = direction
        self.facing = direction or self.facing
        self.x += direction * tuning.WALK * dt
        if self.floor:
            self.x += self.floor.slide * dt
            self.y = self.floor.y - HERO_HALF_HEIGHT
            if abs(self.x - self.floor.x) > tuning.FOOTING:
                self.floor = None
        else:
            self.fly(dt, platforms)

    def fly(self, dt: float, platforms: list[Platform]) -> None:
        # Moving at the frame's mean speed makes a jump equally high however fast the game runs.
        fall = min(self.fall + tuning.GRAVITY * dt, tuning.FASTEST_FALL)
        earlier_y = self.y
        self.y += (self.fall + fall) / 2 * dt
        self.fall = fall
        for platform in platforms:
            was_above = earlier_y < platform.earlier_y - HERO_HALF_HEIGHT
            has_passed = was_above and self.y >= platform.y - HERO_HALF_HEIGHT
            if has_passed and abs(self.x - platform.x) <= tuning.FOOTING:
                self.floor = platform
                self.fall = 0
                self.y = platform.y - HERO_HALF_HEIGHT

    def is_near(self, x: float, y: float, reach_x: float, reach_y: float) -> bool:
        return abs(x - self.x) < reach_x and abs(y - self.y) < reach_y

    def is_too_high(self) -> bool:
        return self.floor is not None and self.y < tuning.WARNING_HEIGHT

    def way_out(self) -> str | None:
        """How it has left the screen, if more than half of it has."""
        if self.y < 0:
            return "Carried off the top" if self.floor else "Jumped off the top"
        if self.y > screen.HEIGHT:
            return "Fell off the bottom"
        if not 0 <= self.x <= screen.WIDTH:
            return "Went off the side"
        return None

    def pose(self, phase: int) -> int:
        if not self.floor:
            return JUMPING if self.fall < 0 else FALLING
        if self.direction:
            return RIGHT_STEP if phase % 2 else LEFT_STEP
        return BLINKING if phase % 20 == 19 else STANDING

    def draw(self, phase: int, hurt: bool) -> None:
        pose = HURT if hurt else self.pose(phase)
        screen.sprite_centered(HERO, self.x, self.y, frame=pose, flip_x=self.facing < 0)
        if self.is_too_high() and not hurt:
            screen.sprite_centered(ALERT, self.x - 9 * self.facing, self.y, frame=phase)


class Laser:
    """A beam from where it was fired to the side of the screen. It stays at its height."""

    def __init__(self, hero: Hero) -> None:
        self.x = hero.x + hero.facing * tuning.MUZZLE_X
        self.y = hero.y + tuning.MUZZLE_Y
        self.direction = hero.facing
        self.age = 0.0

    def hits(self, x: float, y: float) -> bool:
        """Whether it passes through an enemy at this place."""
        reached = 0 <= (x - self.x) * self.direction <= tuning.LASER_SPEED * self.age
        return reached and abs(y - self.y) <= tuning.ENEMY_HALF_HEIGHT

    def draw(self) -> None:
        length = int(tuning.LASER_SPEED * self.age)
        left = self.x if self.direction > 0 else self.x - length
        thickness = 3 if self.age < tuning.LASER_TIME / 4 else 1
        screen.fill_rect(left, self.y - thickness // 2, length, thickness, color=screen.INVERT)
