"""The helpers, a tile map and sound."""

import random

import main
from pillbox import (
    assets,
    buttons,
    collide,
    lazy,
    maths,
    pause,
    saved,
    scene,
    screen,
    shake,
    sound,
    timers,
    ui,
)
from pillbox.buttons import KEY1, LEFT, RIGHT, UP
from pillbox.effect import Effect
from pillbox.leaderboard import Leaderboard
from pillbox.menu import Menu
from pillbox.name_entry import NameEntry
from pillbox.particles import Particles
from pillbox.platformer import Platformer


class Level:
    def __init__(self) -> None:
        self.level = assets.tilemap("level")
        self.level.set(3, 1, self.level.get(0, 0))
        self.picture = assets.sprite("hero")
        self.coin = assets.sprite("coin")
        self.jump = assets.tune("jump")
        self.hero = Platformer(16, 40, 8, 8)
        self.sparks = Particles(12)
        self.flash = Effect(3)
        self.clock = timers.Timer(200)
        self.coin_x = 30
        self.score = 0

    def enter(self) -> None:
        sound.play_music(assets.tune("theme"))

    def update(self) -> None:
        if pause.check():
            return
        hero = self.hero
        hero.update(self.level, buttons.held(RIGHT) - buttons.held(LEFT), buttons.held(UP))
        if hero.jumped:
            sound.play_effect(self.jump)
        if collide.boxes(hero.x, hero.y, 8, 8, self.coin_x, 46, 8, 8):
            self.score += random.randint(10, 99)
            self.sparks.burst(self.coin_x, 46)
            self.flash.start(self.coin, self.coin_x, 30)
            self.coin_x += 24
            shake.start()
            sound.tone(1320, 80)
        self.sparks.update()
        self.flash.update()
        self.clock.tick()
        shake.update()
        if buttons.pressed(KEY1):
            sound.stop()
            lazy.switch(Naming, self.score)

    def draw(self) -> None:
        screen.clear()
        shake.camera(maths.clamp(self.hero.x - 40, 0, 64), 0)
        screen.tilemap(self.level, 0, 0)
        screen.sprite(self.coin, self.coin_x, 46 + maths.sin(scene.frame() * 9, 2))
        screen.sprite(self.picture, self.hero.x, self.hero.y, flip_x=self.hero.facing < 0)
        self.sparks.draw()
        self.flash.draw()
        screen.camera()
        ui.meter(70, 1, 40, self.clock.seconds(), 4)
        screen.number(self.score, 40, 1)


class Naming:
    def __init__(self, score: int) -> None:
        self.score = score
        self.entry = NameEntry("Who?", 3, "ADA")

    def update(self) -> None:
        if self.entry.update():
            scene.switch(Scores(self.entry.name, self.score))

    def draw(self) -> None:
        self.entry.draw()


class Scores:
    def __init__(self, name: str, score: int) -> None:
        self.earlier = saved.record(score)
        self.table = Leaderboard(3)
        self.table.add(name, score)
        self.menu = Menu(("Again", "Stay", "Leave"))

    def update(self) -> None:
        if self.menu.update() and self.menu.index == 0:
            lazy.switch(main.page, 0)

    def draw(self) -> None:
        screen.clear()
        ui.box(0, 0, 72, 36)
        self.table.draw(3, 3, 66)
        self.menu.draw(76, 2, 50)
        screen.text("Best was %s" % self.earlier, 2, 40)  # noqa: UP031
        ui.hint(KEY1, "Choose", 2, 54)


PAGES = (Level,)
