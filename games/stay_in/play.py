"""The game itself: the rules that tie the hero, the platforms and the hazards together."""

import factors
import hud
import sounds
import stars
import tuning
from ending import Ending
from hazards import Bullet, Enemy, Mine, Spawner
from hero import Hero, Laser
from pillbox import buttons, particles, pause, saved, scene, screen, shake, sound
from platforms import Platforms
from tuning import PIXEL


class Play:
    def enter(self) -> None:
        self.time = 0  # in ticks
        self.score = 0
        self.kills = 0
        self.factors = factors.Factors()
        self.raised = 0  # the factor that the last coin raised
        self.news_left = 0
        self.platforms = Platforms()
        self.hero = Hero(self.platforms.first)
        self.lasers = [Laser() for _ in range(tuning.LASERS)]
        self.spawners = (
            Spawner(Bullet, self.factors, factors.BULLETS, tuning.BULLET_INTERVAL),
            Spawner(Mine, self.factors, factors.MINES, tuning.MINE_INTERVAL),
            Spawner(Enemy, self.factors, factors.ENEMIES, tuning.ENEMY_INTERVAL),
        )
        self.hazards = [hazard for spawner in self.spawners for hazard in spawner.pool]
        self.enemies = self.spawners[-1].pool
        self.sparks = particles.Particles(10, life=26, size=2)
        self.cause: str | None = None  # of death
        self.dying = 0
        sound.play_music(sounds.THEME)

    def leave(self) -> None:
        saved.record(self.score)  # here, so that quitting keeps a record too

    def update(self) -> None:
        if self.cause:
            self.dying += 1
            if self.dying == tuning.DYING_FRAMES:
                scene.switch(Ending(self))
        elif pause.check():
            return
        else:
            self.advance(self.factors.pace())
        self.news_left = max(self.news_left - 1, 0)
        self.sparks.update()
        shake.update()

    def advance(self, pace: int) -> None:
        self.time = (self.time + pace) % tuning.TIME_WRAP
        self.platforms.update(pace, self.factors.scale(factors.CONVEYORS, tuning.CONVEYOR_PERCENT))
        self.move_hero(pace)
        self.collect()
        self.send_hazards(pace)
        self.cause = self.move_hazards(pace) or self.hero.way_out()
        if self.cause:
            sound.stop()
            sound.play_effect(sounds.LOSE)
            shake.start(20, 3)
            self.burst(self.hero.x, self.hero.y, 10)
        else:
            if buttons.pressed(buttons.KEY1):
                self.fire()
            self.move_lasers(pace)

    def move_hero(self, pace: int) -> None:
        hero = self.hero
        if buttons.pressed(buttons.UP) and hero.jump():
            sound.tone(780, 110, 1560)
        was_flying = not hero.floor
        direction = buttons.held(buttons.RIGHT) - buttons.held(buttons.LEFT)
        hero.update(direction, pace, self.platforms.all)
        if hero.too_high() and scene.frame() % 20 == 0:
            sound.tone(2800, 50)
        elif was_flying and hero.floor and not sound.playing(False):
            sound.tone(520, 20)

    def collect(self) -> None:
        platform = self.platforms.take_coin(self.hero.x, self.hero.y)
        if platform:
            self.score += 1
            sound.play_effect(sounds.COIN)
            self.burst(platform.coin_x, platform.y - tuning.COIN_HEIGHT, 5)
            factor = self.factors.raise_one()
            if factor is not None:
                self.raised = factor
                self.news_left = tuning.NEWS_FRAMES

    def send_hazards(self, pace: int) -> None:
        for spawner in self.spawners:
            spawner.update(pace, self.hero)

    def move_hazards(self, pace: int) -> str | None:
        """Returns the cause of death, if one of them touches the hero."""
        for hazard in self.hazards:
            if hazard.alive:
                hazard.update(pace, self.hero)
                if hazard.touches(self.hero):
                    return hazard.cause
        return None

    def fire(self) -> None:
        for laser in self.lasers:
            if not laser.time_left:
                laser.fire(self.hero)
                sound.tone(2600, 170, 660)
                return

    def move_lasers(self, pace: int) -> None:
        for laser in self.lasers:
            if laser.time_left:
                laser.update(pace)
                self.burn(laser)

    def burn(self, laser: Laser) -> None:
        for enemy in self.enemies:
            if enemy.alive and laser.hits(enemy.x, enemy.y):
                enemy.alive = False
                self.celebrate(enemy.x, enemy.y)

    def celebrate(self, x: int, y: int) -> None:
        self.kills += 1
        sound.play_effect(sounds.POP)
        shake.start(8, 1)
        self.burst(x, y, 10)

    def burst(self, x: int, y: int, count: int) -> None:
        self.sparks.burst(x // PIXEL, y // PIXEL, count)

    def draw(self) -> None:
        stars.draw(self.time)
        shake.camera()
        self.platforms.draw(self.time)
        self.draw_hud()  # under the hazards, so that it never hides one
        for laser in self.lasers:
            if laser.time_left and not self.cause:
                laser.draw()
        for hazard in self.hazards:
            if hazard.alive:
                hazard.draw()
        self.hero.draw(self.cause is not None)
        self.sparks.draw(screen.PAPER)

    def draw_hud(self) -> None:
        hud.draw_score(self.score)
        if self.hero.y < 13 * PIXEL:
            return  # the hero is up there, and needs the room
        if self.news_left:
            hud.draw_factor(self.raised, self.factors.levels[self.raised])
        elif not self.score:
            hud.draw_advice("STAY ON THE SCREEN!")
        elif not self.kills:
            for enemy in self.enemies:
                if enemy.alive:
                    hud.draw_advice("JUMP, THEN FIRE AT IT!")
