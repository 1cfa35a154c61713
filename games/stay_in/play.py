"""The game itself: the rules that tie the hero, the platforms and the hazards together."""

import random
from collections.abc import Callable

import tuning
from hazards import Bullet, Enemy, Mine, Missile
from hero import Hero, Laser
from pillbox import assets, buttons, pause, saved, scene, screen, shake, sound
from pillbox.buttons import KEY1, LEFT, RIGHT, UP
from pillbox.effect import Effects
from pillbox.timers import Timer
from platforms import Ladders

BURST = assets.sprite("sprites/burst")
STARS = assets.sprite("sprites/stars")
NEWS = assets.sprite("hud/news")
SCORE = assets.sprite("hud/score")
ADVICE = assets.sprite("hud/advice")
THEME = assets.tune("sounds/theme")
CHIME = assets.tune("sounds/coin")
POP = assets.tune("sounds/pop")
LOSE = assets.tune("sounds/lose")

STAY_ON_SCREEN, JUMP_AND_FIRE = range(2)  # ADVICE's frames


class Factor:
    """One of the five things that coins make worse."""

    def __init__(self, ends: tuple[float, float]) -> None:
        self.first, self.last = ends
        self.level = 0

    def value(self) -> float:
        """0 while it is off, and then from `first` at level 1 to `last` at the top."""
        share = (self.level - 1) / (tuning.TOP_LEVEL - 1)
        return self.first + (self.last - self.first) * share if self.level else 0


class Interval(Factor):
    """A factor that is the time from one hazard to the next."""

    wait: float = tuning.FIRST_HAZARD_WAIT

    def is_over(self, dt: float) -> bool:
        if self.level:
            self.wait -= dt
        if self.wait > 0:
            return False
        self.wait += self.value()
        return True


class Play:
    def __init__(self, on_end: Callable[["Play"], None]) -> None:
        self.on_end = on_end
        self.time = 0.0
        self.score = self.kills = 0
        self.speed_up = Factor(tuning.SPEED_UP)
        self.conveyors = Factor(tuning.CONVEYOR_PERCENT)
        self.next_bullet = Interval(tuning.BULLET_INTERVAL)
        self.next_mine = Interval(tuning.MINE_INTERVAL)
        self.next_enemy = Interval(tuning.ENEMY_INTERVAL)
        # In the order of the frames of NEWS
        self.factors = (
            self.speed_up,
            self.conveyors,
            self.next_bullet,
            self.next_mine,
            self.next_enemy,
        )
        self.raised = self.speed_up  # by the last coin
        self.news = Timer()
        self.ladders = Ladders()
        self.hero = Hero(self.ladders.platforms[0])
        self.lasers: list[Laser] = []
        self.missiles: list[Missile] = []
        self.enemies: list[Enemy] = []
        self.effects = Effects()
        self.cause: str | None = None  # of death
        self.dying = Timer(tuning.DYING_FRAMES)

    def enter(self) -> None:
        sound.play_music(THEME)

    def keep(self) -> None:
        saved.record(self.score)

    def dt(self) -> float:
        """How much of the game's time passes in one frame."""
        return (1 + self.speed_up.value()) / scene.fps()

    def update(self) -> None:
        if not self.cause and pause.check():
            return
        self.news.tick()
        self.effects.update()
        shake.update()
        if not self.cause:
            self.advance(self.dt())
        elif self.dying.tick():
            self.on_end(self)

    def advance(self, dt: float) -> None:
        self.time += dt
        self.ladders.update(dt, self.conveyors.value())
        self.move_hero(dt)
        self.collect()
        self.send_hazards(dt)
        self.cause = self.move_hazards(dt) or self.hero.way_out()
        if self.cause:
            self.die()
        else:
            self.move_lasers(dt)

    def move_hero(self, dt: float) -> None:
        hero = self.hero
        if buttons.pressed(UP) and hero.floor:
            hero.jump()
            sound.tone(780, 110, slide_to=1560)
        was_flying = not hero.floor
        hero.update(dt, buttons.held(RIGHT) - buttons.held(LEFT), self.ladders.platforms)
        if hero.is_too_high() and scene.frame() % 20 == 0:
            sound.tone(2800, 50)
        elif was_flying and hero.floor and not sound.playing(music=False):
            sound.tone(520, 20)

    def collect(self) -> None:
        for coin in self.ladders.coins.copy():
            if self.hero.is_near(coin.x, coin.y, tuning.COIN_REACH, tuning.COIN_REACH):
                self.ladders.coins.remove(coin)
                self.score += 1
                self.effects.start(BURST, coin.x, coin.y)
                sound.play_effect(CHIME)
                if below_top := [each for each in self.factors if each.level < tuning.TOP_LEVEL]:
                    self.raised = random.choice(below_top)
                    self.raised.level += 1
                    self.news.start(tuning.NEWS_FRAMES)

    def send_hazards(self, dt: float) -> None:
        if self.next_bullet.is_over(dt):
            self.missiles.append(Bullet())
        if self.next_mine.is_over(dt):
            self.missiles.append(Mine())
        if self.next_enemy.is_over(dt):
            self.enemies.append(Enemy(self.hero))

    def move_hazards(self, dt: float) -> str | None:
        """Returns the cause of death, if one of them touches the hero."""
        for missile in self.missiles:
            missile.update(dt)
        for enemy in self.enemies:
            enemy.update(dt, self.hero)
        self.missiles = [missile for missile in self.missiles if not missile.is_gone()]
        for hazard in self.missiles + self.enemies:
            if hazard.touches(self.hero):
                return hazard.cause
        return None

    def move_lasers(self, dt: float) -> None:
        if buttons.pressed(KEY1) and len(self.lasers) < tuning.LASERS:
            self.lasers.append(Laser(self.hero))
            sound.tone(2600, 170, slide_to=660)
        for laser in self.lasers:
            laser.age += dt
        for enemy in self.enemies.copy():
            if any(laser.hits(enemy.x, enemy.y) for laser in self.lasers):
                self.enemies.remove(enemy)
                self.kills += 1
                self.effects.start(BURST, enemy.x, enemy.y)
                sound.play_effect(POP)
        self.lasers = [laser for laser in self.lasers if laser.age < tuning.LASER_TIME]

    def die(self) -> None:
        self.lasers = []
        self.effects.start(BURST, self.hero.x, self.hero.y)
        shake.start(frames=20, strength=3)
        sound.stop()
        sound.play_effect(LOSE)

    def draw(self) -> None:
        screen.clear(screen.INK)
        for patch, (x, y) in enumerate(((14, 46), (84, 80))):  # each rises, and comes round again
            top = (y - int(self.time * tuning.STAR_SPEED)) % (screen.HEIGHT + STARS.height)
            screen.sprite(STARS, x, top - STARS.height, frame=patch, color=screen.PAPER)
        shake.camera()
        self.ladders.draw(self.time)
        self.draw_hud()  # under the hazards, so that it never hides one
        for laser in self.lasers:
            laser.draw()
        phase = int(self.time * tuning.ANIMATION_RATE)
        for hazard in self.missiles + self.enemies:
            hazard.draw(phase)
        self.effects.draw()
        self.hero.draw(phase, hurt=bool(self.cause))

    def draw_hud(self) -> None:
        screen.sprite(SCORE, 0, 0)
        screen.fill_rect(10, 0, screen.text_width(self.score), SCORE.height)  # past two digits
        screen.number(self.score, 10, 1, color=screen.PAPER)
        if self.hero.y < NEWS.height + tuning.HERO_HALF_HEIGHT + 1:
            return  # leave the room to the hero
        if self.news.left:
            screen.sprite(NEWS, screen.WIDTH - NEWS.width, 0, frame=self.factors.index(self.raised))
        elif not self.score:
            screen.sprite(ADVICE, screen.WIDTH - ADVICE.width, 0, frame=STAY_ON_SCREEN)
        elif self.enemies and not self.kills:
            screen.sprite(ADVICE, screen.WIDTH - ADVICE.width, 0, frame=JUMP_AND_FIRE)
