"""The game itself: the rules that tie the hero, the platforms and the hazards together."""

import art
import factors
import sounds
import tuning
from ending import Ending
from hazards import Bullet, Enemy, Mine, Spawner
from hero import Hero, Laser
from pillbox import pause, saved, scene, shake, sound
from pillbox.buttons import KEY1, LEFT, RIGHT, UP, held, pressed
from pillbox.effect import Effect
from pillbox.screen import INK, PAPER, WIDTH, clear, number, sprite
from platforms import Platforms
from tuning import BEAT, PIXEL, RISE, STAR_TIME, WARNING_HEIGHT

UNDER_THE_TABS = 15 * PIXEL
FRESH_BURST = art.BURST.frames * tuning.BURST_FRAMES - 1

# Frames of art.ADVICE
STAY_ON_SCREEN = 0
JUMP_AND_FIRE = 1


class Play:
    """Made once and reset for each game, so that playing never needs new memory."""

    def __init__(self) -> None:
        self.factors = factors.Factors()
        self.platforms = Platforms(self.factors)
        self.hero = Hero(self.platforms.all)
        self.lasers = [Laser() for _ in range(tuning.LASERS)]
        self.spawners = (
            Spawner(Bullet, self.factors, factors.BULLETS, tuning.BULLET_INTERVAL),
            Spawner(Mine, self.factors, factors.MINES, tuning.MINE_INTERVAL),
            Spawner(Enemy, self.factors, factors.ENEMIES, tuning.ENEMY_INTERVAL),
        )
        self.hazards = [hazard for spawner in self.spawners for hazard in spawner.pool]
        self.enemies = self.spawners[-1].pool
        self.burst = Effect(tuning.BURST_FRAMES)
        self.reset()

    def reset(self) -> None:
        self.time = 0  # in ticks
        self.frame = self.turn = self.score = self.kills = 0
        self.raised = 0  # the factor that the last coin raised
        self.news_left = self.burst.left = 0
        self.cause: str | None = None  # of death
        self.dying = 0
        self.earlier = 0  # the record before this game, once it is over
        self.factors.reset()
        self.hero.reset(self.platforms.reset())
        for laser in self.lasers:
            laser.time_left = 0
        for spawner in self.spawners:
            spawner.reset()

    def enter(self) -> None:
        self.reset()
        sound.play_music(sounds.THEME)

    def leave(self) -> None:
        self.earlier = saved.record(self.score)  # here, so that quitting keeps a record too

    def update(self) -> None:
        if self.cause:
            self.dying += 1
            shake.update()
            if self.dying == tuning.DYING_FRAMES:
                scene.switch(Ending(self))
        elif pause.check():
            return
        else:
            self.advance(self.factors.pace())
        if self.news_left:
            self.news_left -= 1
        self.burst.update()

    def advance(self, pace: int) -> None:
        self.frame += 1
        self.time += pace
        scrolled = self.platforms.lift(RISE * pace)
        self.move_hero(pace)
        if not scrolled:
            self.do_a_chore()
        self.cause = self.move_hazards(pace) or self.hero.way_out()
        if self.cause:
            sound.stop()
            sound.play_effect(sounds.LOSE)
            shake.start(20, 3)
            self.burst_at(self.hero.x, self.hero.y)
        else:
            if pressed(KEY1):
                self.fire()
            self.move_lasers(pace)

    def do_a_chore(self) -> None:
        """These can wait, so they take turns in the frames that have less to send to the panel."""
        self.turn = (self.turn + 1) % 8
        if self.turn % 2:
            self.collect()
        elif self.turn == 6:
            self.platforms.refill()
        else:
            self.spawners[self.turn // 2].update(self.time, self.hero)

    def move_hero(self, pace: int) -> None:
        hero = self.hero
        if pressed(UP) and hero.jump():
            sound.tone(780, 110, 1560)
        was_flying = not hero.floor
        direction = held(RIGHT) - held(LEFT)
        hero.update(direction, pace)
        if hero.y < WARNING_HEIGHT and hero.floor and self.frame % 20 == 0:
            sound.tone(2800, 50)
        elif was_flying and hero.floor and not sound.playing(False):
            sound.tone(520, 20)

    def collect(self) -> None:
        platform = self.platforms.take_coin(self.hero.x, self.hero.y)
        if platform:
            self.score += 1
            sound.play_effect(sounds.COIN)
            self.burst_at(platform.coin_x, platform.y - tuning.COIN_HEIGHT)
            factor = self.factors.raise_one()
            if factor is not None:
                self.raised = factor
                self.news_left = tuning.NEWS_FRAMES

    def move_hazards(self, pace: int) -> str | None:
        """Returns the cause of death, if one of them touches the hero."""
        for hazard in self.hazards:
            if hazard.alive and hazard.update(pace, self.hero):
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
        self.burst_at(x, y)

    def burst_at(self, x: int, y: int) -> None:
        self.burst.start(art.BURST, x // PIXEL, y // PIXEL)

    def draw(self) -> None:
        beat = self.time // BEAT
        clear(INK)
        if self.burst.left != FRESH_BURST:  # that frame has enough to do, so the stars twinkle
            art.draw_stars(self.time // STAR_TIME)
        if self.cause:
            shake.camera()
        self.platforms.draw(self.time)
        self.draw_hud()  # under the hazards, so that it never hides one
        if not self.cause:
            self.draw_lasers()
        for hazard in self.hazards:
            if hazard.alive:
                hazard.draw(beat)
        self.burst.draw()
        self.hero.draw(self.cause is not None, beat)

    def draw_lasers(self) -> None:
        for laser in self.lasers:
            if laser.time_left:
                laser.draw()

    def draw_hud(self) -> None:
        sprite(art.SCORE, 0, 0)
        number(self.score, 10, 1, PAPER)
        if self.hero.y < UNDER_THE_TABS or self.burst.left:
            return  # leave the room to what is happening
        if self.news_left:
            sprite(art.NEWS, WIDTH - art.NEWS.width, 0, self.raised)
        elif not self.score:
            sprite(art.ADVICE, WIDTH - art.ADVICE.width, 0, STAY_ON_SCREEN)
        elif not self.kills and self.enemies[0].alive:
            sprite(art.ADVICE, WIDTH - art.ADVICE.width, 0, JUMP_AND_FIRE)
