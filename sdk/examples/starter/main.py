"""Catch the falling stars. The console calls update() and then draw(), 60 times a second."""

import random

from pillbox import assets, buttons, maths, pause, saved, scene, screen, sound, ui
from pillbox.buttons import KEY2, LEFT, RIGHT
from pillbox.particles import Particles

CAT_Y = 45
CAT_SPEED = 2
GROUND_Y = 60
LIVES = 3
FALL_SPEED = 0.5  # pixels a frame
SPEED_PER_STAR = 1 / 16

cat = assets.sprite("sprites/cat")
star = assets.sprite("sprites/star")
heart = assets.sprite("sprites/heart")
grass = assets.sprite("sprites/grass")
moon = assets.sprite("sprites/moon")
catch_sound = assets.tune("catch")
miss_sound = assets.tune("miss")


class Play:
    def __init__(self) -> None:
        self.x = 56
        self.step = 0
        self.score = 0
        self.lives = LIVES
        self.sparks = Particles(10)
        self.drop_star()

    def drop_star(self) -> None:
        self.star_x = random.randrange(8, 112)
        self.star_y: float = -star.height

    def keep(self) -> None:
        """The console calls this whenever play may end: at Quit, say, or at game over."""
        saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        self.step = buttons.held(RIGHT) - buttons.held(LEFT)
        self.x = maths.clamp(self.x + self.step * CAT_SPEED, 0, screen.WIDTH - cat.width)
        self.sparks.update()
        self.star_y += FALL_SPEED + self.score * SPEED_PER_STAR
        if self.touches_star():
            self.catch()
        elif self.star_y > GROUND_Y:
            self.miss()

    def touches_star(self) -> bool:
        low_enough = self.star_y + star.height > CAT_Y
        return low_enough and -star.width < self.star_x - self.x < cat.width

    def catch(self) -> None:
        self.score += 1
        self.sparks.burst(self.star_x + 4, CAT_Y, 10)
        sound.play_effect(catch_sound)
        self.drop_star()

    def miss(self) -> None:
        self.lives -= 1
        sound.play_effect(miss_sound)
        self.drop_star()
        if self.lives == 0:
            scene.switch(GameOver(self.score))

    def draw(self) -> None:
        screen.clear()
        screen.sprite(moon, 100, 14)
        for x in range(0, screen.WIDTH, 16):
            screen.sprite(grass, x, GROUND_Y - 2)
        if self.score == 0:
            ui.hint(LEFT | RIGHT, "Catch stars", 12, 20)
            ui.hint(KEY2, "Pause", 20, 30)
        screen.sprite(cat, self.x, CAT_Y, scene.frame() // 6 if self.step else 0, self.step < 0)
        screen.sprite(star, self.star_x, self.star_y, scene.frame() // 10)
        self.sparks.draw()
        screen.number(self.score, 2, 2)
        for life in range(self.lives):
            screen.sprite(heart, 119 - 9 * life, 2)


class GameOver:
    def __init__(self, score: int) -> None:
        best = max(saved.best(), score)
        self.lines = (f"Stars: {score}", f"Best: {best}")

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Play())

    def draw(self) -> None:
        screen.clear()
        ui.prompt(KEY2, "Again", ui.message("GAME OVER", self.lines, spare=10))


scene.switch(Play())
