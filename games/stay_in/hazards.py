"""Bullets, mines and enemies: each kills at a touch."""

import random

import tuning
from hero import Hero
from pillbox import assets, screen, sound

WARNING = assets.tune("sounds/warning")
WAIL = assets.tune("sounds/enemy")

# Hazards start and end a little way past the edges.
LEFT, RIGHT = -4, screen.WIDTH + 4
TOP, BOTTOM = -4, screen.HEIGHT + 4


class Missile:
    """It creeps in behind a warning, then speeds straight on."""

    cause: str
    picture: screen.Sprite
    warning: screen.Sprite

    def __init__(self, x: float, y: float, dx: int, dy: int, speeds: tuple[int, int]) -> None:
        self.x, self.y = x, y
        self.dx, self.dy = dx, dy
        self.speed = random.uniform(*speeds)
        self.creep_left: float = tuning.CREEP_TIME
        sound.play_effect(WARNING)

    def update(self, dt: float) -> None:
        step = (tuning.CREEP if self.creep_left > 0 else self.speed) * dt
        self.x += self.dx * step
        self.y += self.dy * step
        if 0 < self.creep_left <= dt:
            sound.tone(500, 140, slide_to=2000, noise=True)
        self.creep_left -= dt

    def touches(self, hero: Hero) -> bool:
        return hero.is_near(self.x, self.y, tuning.REACH_X, tuning.REACH_Y)

    def is_gone(self) -> bool:
        return self.y <= TOP or not LEFT <= self.x <= RIGHT

    def draw(self, phase: int) -> None:
        picture = self.warning if self.creep_left > 0 else self.picture
        screen.sprite_centered(picture, self.x, self.y, frame=phase, flip_x=self.dx < 0)


class Bullet(Missile):
    cause = "Hit by a bullet"
    picture = assets.sprite("sprites/bullet")
    warning = assets.sprite("sprites/bullet_warning")

    def __init__(self) -> None:
        x, dx = random.choice(((LEFT, 1), (RIGHT, -1)))
        y = random.uniform(*tuning.BULLET_Y)
        super().__init__(x, y, dx=dx, dy=0, speeds=tuning.BULLET_SPEED)


class Mine(Missile):
    cause = "Hit by a mine"
    picture = assets.sprite("sprites/mine")
    warning = assets.sprite("sprites/mine_warning")

    def __init__(self) -> None:
        x = random.uniform(*tuning.MINE_X)
        super().__init__(x, BOTTOM, dx=0, dy=-1, speeds=tuning.MINE_SPEED)


class Enemy:
    """A ghost that hovers just above the line of fire, so it has to sink into a laser."""

    cause = "Caught by a ghost"
    picture = assets.sprite("sprites/enemy")

    def __init__(self, hero: Hero) -> None:
        sides = [x for x in (LEFT, RIGHT) if abs(x - hero.x) >= tuning.ENEMY_FAIR_DISTANCE]
        self.x: float = random.choice(sides)
        self.y = hero.y - tuning.ENEMY_HOVER
        self.dx = 1 if self.x == LEFT else -1
        sound.play_effect(WAIL)

    def update(self, dt: float, hero: Hero) -> None:
        self.x += self.dx * tuning.ENEMY_SPEED * dt
        self.y = hero.y - tuning.ENEMY_HOVER

    def touches(self, hero: Hero) -> bool:
        return (hero.x - self.x) * self.dx < tuning.REACH_X

    def draw(self, phase: int) -> None:
        screen.sprite_centered(self.picture, self.x, self.y, frame=phase, flip_x=self.dx < 0)
