"""Bullets, mines and enemies: each kills at a touch."""

import art
import sounds
import tuning
from factors import Factors
from hero import Hero
from pillbox import maths, scene, screen, sound
from tuning import PIXEL

OUTSIDE = 4 * PIXEL  # how far past the edge a hazard starts and ends
LEFT_ENTRY = -OUTSIDE
RIGHT_ENTRY = screen.WIDTH * PIXEL + OUTSIDE


class Hazard:
    def __init__(self) -> None:
        self.alive = False
        self.x = self.y = self.dx = 0

    def enter_from_side(self, dx: int) -> None:
        self.dx = dx
        self.x = LEFT_ENTRY if dx > 0 else RIGHT_ENTRY


class Missile(Hazard):
    """It creeps in as a warning, then speeds straight on."""

    sprite: screen.Sprite
    dy = 0

    def start(self, speed: int) -> None:
        self.speed = speed
        self.creep_left = tuning.CREEP_TIME
        sound.play_effect(sounds.WARNING)

    def update(self, pace: int, hero: Hero) -> None:
        step = self.speed * pace
        if self.creep_left > 0:
            step = tuning.CREEP * pace
            self.creep_left -= pace
            if self.creep_left <= 0:
                sound.tone(500, 140, 2000, True)
        self.x += self.dx * step
        self.y += self.dy * step
        self.alive = LEFT_ENTRY <= self.x <= RIGHT_ENTRY and self.y > -OUTSIDE

    def touches(self, hero: Hero) -> bool:
        return (
            abs(self.x - hero.x) < tuning.HIT_REACH_X and abs(self.y - hero.y) < tuning.HIT_REACH_Y
        )

    def draw(self) -> None:
        beat = scene.frame() // 10 % 2
        art.draw(
            self.sprite, self.x, self.y, beat if self.creep_left > 0 else beat + 2, self.dx < 0
        )
        if self.creep_left > 0:
            art.draw(art.ALERT, self.x + self.dx * 10 * PIXEL, self.y + self.dy * 10 * PIXEL, beat)


class Bullet(Missile):
    cause = "Hit by a bullet"
    sprite = art.BULLET

    def enter(self, hero: Hero) -> None:
        self.enter_from_side(tuning.left_or_right())
        self.y = tuning.pick(tuning.BULLET_Y)
        self.start(tuning.pick(tuning.BULLET_SPEED))


class Mine(Missile):
    cause = "Hit by a mine"
    sprite = art.MINE
    dy = -1

    def enter(self, hero: Hero) -> None:
        self.x = tuning.pick(tuning.MINE_X)
        self.y = screen.HEIGHT * PIXEL + OUTSIDE
        self.start(tuning.pick(tuning.MINE_SPEED))


class Enemy(Hazard):
    """A ghost that hovers just above the line of fire, so it has to sink into a laser."""

    cause = "Caught by a ghost"

    def enter(self, hero: Hero) -> None:
        self.enter_from_side(tuning.left_or_right())
        if abs(self.x - hero.x) < tuning.ENEMY_FAIR_DISTANCE:
            self.enter_from_side(-self.dx)
        sound.play_effect(sounds.ENEMY)

    def update(self, pace: int, hero: Hero) -> None:
        self.x = maths.approach(self.x, hero.x, tuning.ENEMY_SPEED * pace)
        self.y = hero.y - tuning.ENEMY_HOVER

    def touches(self, hero: Hero) -> bool:
        return abs(self.x - hero.x) < tuning.HIT_REACH_X

    def draw(self) -> None:
        art.draw(art.ENEMY, self.x, self.y, scene.frame() // 12, self.dx < 0)


class Spawner:
    """Sends in the hazards of one kind, as often as their factor says."""

    def __init__(
        self,
        kind: "type[Bullet | Mine | Enemy]",
        factors: Factors,
        factor: int,
        interval: tuple[int, int],
    ) -> None:
        self.pool = [kind() for _ in range(tuning.HAZARDS)]
        self.factors = factors
        self.factor = factor
        self.interval = interval
        self.wait = tuning.FIRST_HAZARD_WAIT

    def update(self, pace: int, hero: Hero) -> None:
        if self.factors.levels[self.factor]:
            self.wait -= pace
            if self.wait <= 0 and self.send(hero):
                self.wait = self.factors.scale(self.factor, self.interval)

    def send(self, hero: Hero) -> bool:
        for hazard in self.pool:
            if not hazard.alive:
                hazard.alive = True
                hazard.enter(hero)
                return True
        return False
