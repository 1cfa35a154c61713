"""Bullets, mines and enemies: each kills at a touch."""

import art
import sounds
import tuning
from factors import Factors
from hero import Hero
from pillbox import screen, sound
from pillbox.screen import sprite
from tuning import CREEP, ENEMY_HOVER, ENEMY_SPEED, PIXEL, REACH_X, REACH_Y

OUTSIDE = 4 * PIXEL  # how far past the edge a hazard starts and ends
LEFT_ENTRY = -OUTSIDE
RIGHT_ENTRY = screen.WIDTH * PIXEL + OUTSIDE


class Hazard:
    flying: screen.Sprite

    def __init__(self) -> None:
        self.alive = False
        self.picture = self.flying
        self.x = self.y = self.dx = self.speed = self.creep_left = 0

    def enter_from_side(self, dx: int) -> None:
        self.dx = dx
        self.x = LEFT_ENTRY if dx > 0 else RIGHT_ENTRY

    def draw(self, beat: int) -> None:
        x = self.x // PIXEL - self.picture.width // 2
        y = self.y // PIXEL - self.picture.height // 2
        sprite(self.picture, x, y, beat, self.dx < 0)


class Missile(Hazard):
    """It creeps in as a warning, then speeds straight on."""

    warning: screen.Sprite

    def start(self, speed: int) -> None:
        self.picture = self.warning
        self.speed = speed
        self.creep_left = tuning.CREEP_TIME
        sound.play_effect(sounds.WARNING)

    def update(self, pace: int, hero: Hero) -> bool:
        """Returns whether it touches the hero."""
        step = self.speed * pace
        if self.creep_left > 0:
            step = CREEP * pace
            self.creep_left -= pace
            if self.creep_left <= 0:
                self.picture = self.flying
                sound.tone(500, 140, 2000, True)
        if self.dx:
            self.x += self.dx * step
            self.alive = LEFT_ENTRY <= self.x <= RIGHT_ENTRY
        else:
            self.y -= step
            self.alive = self.y > -OUTSIDE
        return -REACH_X < self.x - hero.x < REACH_X and -REACH_Y < self.y - hero.y < REACH_Y


class Bullet(Missile):
    cause = "Hit by a bullet"
    flying = art.BULLET
    warning = art.BULLET_WARNING

    def enter(self, hero: Hero) -> None:
        self.enter_from_side(tuning.left_or_right())
        self.y = tuning.pick(tuning.BULLET_Y)
        self.start(tuning.pick(tuning.BULLET_SPEED))


class Mine(Missile):
    cause = "Hit by a mine"
    flying = art.MINE
    warning = art.MINE_WARNING

    def enter(self, hero: Hero) -> None:
        self.x = tuning.pick(tuning.MINE_X)
        self.y = screen.HEIGHT * PIXEL + OUTSIDE
        self.start(tuning.pick(tuning.MINE_SPEED))


class Enemy(Hazard):
    """A ghost that hovers just above the line of fire, so it has to sink into a laser."""

    cause = "Caught by a ghost"
    flying = art.ENEMY

    def enter(self, hero: Hero) -> None:
        self.enter_from_side(tuning.left_or_right())
        if abs(self.x - hero.x) < tuning.ENEMY_FAIR_DISTANCE:
            self.enter_from_side(-self.dx)
        sound.play_effect(sounds.ENEMY)

    def update(self, pace: int, hero: Hero) -> bool:
        """Returns whether it has reached the hero."""
        self.x += self.dx * ENEMY_SPEED * pace
        self.y = hero.y - ENEMY_HOVER
        return (hero.x - self.x) * self.dx < REACH_X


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
        self.reset()

    def reset(self) -> None:
        self.due = tuning.FIRST_HAZARD_WAIT
        for hazard in self.pool:
            hazard.alive = False

    def update(self, time: int, hero: Hero) -> None:
        if not self.factors.levels[self.factor]:
            self.due = time + tuning.FIRST_HAZARD_WAIT
        elif time >= self.due:
            self.due += self.factors.scale(self.factor, self.interval)
            self.send(hero)

    def send(self, hero: Hero) -> None:
        for hazard in self.pool:
            if not hazard.alive:
                hazard.alive = True
                hazard.enter(hero)
                return
