"""The game itself: the rules that tie the paddle, the balls and the wall together."""

import random
from collections.abc import Callable

import things
import tuning
from pillbox import assets, buttons, maths, pause, saved, screen, shake, sound, ui
from pillbox.screen import PAPER
from pillbox.timers import Timer
from things import Ball, Capsule, Paddle
from wall import LEVELS, Wall

PANEL = assets.sprite("pictures/panel")
HEARTS = assets.sprite("sprites/hearts")
THEME = assets.tune("sounds/theme")
POWER_UP = assets.tune("sounds/power")
MISS = assets.tune("sounds/miss")
CLEAR = assets.tune("sounds/clear")


class Play:
    def __init__(self, level: int, on_end: Callable[["Play"], None]) -> None:
        self.on_end = on_end
        self.lives = tuning.LIVES
        self.cleared = 0
        self.news = Timer()  # how long `message` shows
        self.wide = Timer()
        self.slow = Timer()
        self.drought = Timer(tuning.HELP_FRAMES, repeat=True)
        self.capsule: Capsule | None = None
        self.start_level(level)

    def keep(self) -> None:
        reached = self.level if self.wall.left else min(self.level + 1, len(LEVELS))
        if reached > saved.get("reached", 1):
            saved.put(reached=reached, best=max(self.cleared, saved.best()))
        else:
            saved.record(self.cleared)

    def start_level(self, level: int) -> None:
        self.level = level
        self.wall = Wall(LEVELS[level - 1])
        self.announce(f"Level {level}", tuning.NAME_FRAMES)
        self.get_ready()
        if not self.wall.left:  # a slip in the level's file
            self.stop("Nothing to break!", tuning.CLEARED_FRAMES, things.DAZED, MISS)

    def get_ready(self) -> None:
        self.serving = True
        self.returns = 0
        self.paddle = Paddle()
        self.balls = [Ball(self.paddle)]
        self.drought.start()
        sound.play_music(THEME)

    def update(self) -> None:
        if pause.check():
            return
        shake.update()
        self.wall.effects.update()
        self.news.tick()
        if self.serving:
            self.serve()
        elif self.balls:
            self.play()
        elif not self.news.left:
            self.go_on()

    def serve(self) -> None:
        self.paddle.update(wide=False)
        self.balls = [Ball(self.paddle, across=self.paddle.direction or random.choice((-1, 1)))]
        if buttons.pressed(buttons.KEY1):
            self.serving = False
            self.news.stop()
            self.paddle.bump()

    def play(self) -> None:
        self.wide.tick()
        self.slow.tick()
        self.paddle.update(wide=self.wide.left > 0)
        if self.capsule:
            self.move_capsule(self.capsule)
        standing = self.wall.left
        self.move_balls()
        if self.wall.left < standing:
            self.cleared += standing - self.wall.left
            self.drought.start()
            if not self.capsule and maths.chance(tuning.CAPSULE_PERCENT):
                self.capsule = Capsule(*self.wall.last_broken)
        elif self.drought.tick() and not self.capsule:
            self.capsule = Capsule(self.paddle.x, tuning.CEILING + things.CAPSULE.height // 2)

        if not self.wall.left:
            self.keep()  # the player may switch off at any time
            self.stop("Wall down!", tuning.CLEARED_FRAMES, things.HAPPY, CLEAR)
        elif not self.balls:
            self.lives -= 1
            shake.start(frames=20, strength=2)
            self.stop("Ball lost!", tuning.MISSED_FRAMES, things.DAZED, MISS)

    def speed(self) -> float:
        speed = min(tuning.FIRST_SPEED + tuning.LEVEL_STEP * (self.level - 1), tuning.TOP_SPEED)
        speed += min(tuning.RALLY_STEP * self.returns, tuning.RALLY_MOST)
        return speed * tuning.SLOWING if self.slow.left else speed

    def move_balls(self) -> None:
        speed, paddle = self.speed(), self.paddle
        for ball in self.balls:
            ball.move(speed, self.wall)
            paddle.face = things.LOOKING_LEFT if ball.x < paddle.x else things.LOOKING_RIGHT
            if ball.bounce_off(paddle):
                paddle.bump()
                self.returns += 1
        self.balls = [ball for ball in self.balls if ball.y < screen.HEIGHT]

    def move_capsule(self, capsule: Capsule) -> None:
        capsule.y += tuning.CAPSULE_SPEED
        if capsule.touches(self.paddle):
            self.capsule = None
            self.power_up(capsule.power)
        elif capsule.y >= screen.HEIGHT + things.CAPSULE.height // 2:
            self.capsule = None

    def power_up(self, power: int) -> None:
        sound.play_effect(POWER_UP)
        self.paddle.bumped.start(tuning.CHEER_FRAMES)
        if power == things.WIDE:
            self.wide.start(tuning.WIDE_FRAMES)
        elif power == things.SLOW:
            self.slow.start(tuning.SLOW_FRAMES)
        else:  # they fan out to right and left
            missing = tuning.BALLS - len(self.balls)
            self.balls += [Ball(self.paddle, across=-1 if n % 2 else 1) for n in range(missing)]

    def stop(self, message: str, frames: int, face: int, tune: sound.Tune) -> None:
        self.announce(message, frames)
        self.serving = False
        self.balls = []
        self.capsule = None
        self.paddle.face = face
        for timer in (self.wide, self.slow, self.paddle.bumped):
            timer.stop()
        sound.stop()
        sound.play_effect(tune)

    def announce(self, message: str, frames: int) -> None:
        self.message = message
        self.news.start(frames)

    def go_on(self) -> None:
        if self.lives and self.wall.left:
            self.get_ready()
        elif self.lives and self.level < len(LEVELS):
            self.start_level(self.level + 1)
        else:
            self.on_end(self)

    def draw(self) -> None:
        screen.clear()
        self.draw_panel()
        shake.camera()
        if self.news.left:
            screen.text(self.message, tuning.MIDDLE, 42, align="center")
        elif self.serving and ui.blink():
            ui.hint(buttons.KEY1, "Serve", tuning.MIDDLE - 18, 42)
        self.wall.draw()
        self.paddle.draw()
        if self.capsule:
            self.capsule.draw()
        for ball in self.balls:
            ball.draw()

    def draw_panel(self) -> None:
        left = tuning.RIGHT_WALL
        screen.fill_rect(0, 0, left, 1)
        screen.fill_rect(0, 0, 1, screen.HEIGHT)
        screen.sprite(PANEL, left, 0)
        screen.number(self.level, left + 14, 8, color=PAPER, align="center")
        screen.number(self.cleared, left + 14, 26, color=PAPER, align="center")
        screen.sprite(HEARTS, screen.WIDTH - 8 * self.lives, 38)  # lost ones are off the edge
        for power, time, y in ((things.WIDE, self.wide, 49), (things.SLOW, self.slow, 57)):
            if time.left:
                screen.sprite(things.POWERS, left + 2, y, frame=power)
                screen.fill_rect(left + 13, y + 1, 1 + 11 * time.left / time.frames, 3, color=PAPER)
