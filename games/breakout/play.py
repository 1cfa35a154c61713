"""The game itself: the rules that tie the paddle, the balls and the wall together."""

import gc

import capsule
import hud
import levels
import paddle
import stages
import tuning
from ball import Ball
from pillbox import assets, buttons, lazy, maths, pause, saved, screen, shake, sound, timers
from tuning import FINE
from wall import Wall

THEME = assets.tune("sounds/theme")
POWER_UP = assets.tune("sounds/power")
MISS = assets.tune("sounds/miss")
CLEAR = assets.tune("sounds/clear")

SERVING = 0
PLAYING = 1
MISSED = 2
CLEARED = 3


class Play:
    def __init__(self, first_level: int) -> None:
        self.first_level = first_level
        self.wall = Wall()
        self.paddle = paddle.Paddle()
        self.balls = [Ball(self.wall) for _ in range(tuning.BALLS)]
        self.in_play: Ball | None = None  # one of those that are
        self.capsule = capsule.Capsule()
        self.wide = timers.Timer()
        self.slow = timers.Timer()
        self.news = timers.Timer()
        self.drought = timers.Timer(tuning.HELP_FRAMES, repeat=True)

    def enter(self) -> None:
        self.lives = tuning.LIVES
        self.cleared = 0
        self.record = saved.best()
        self.start_level(self.first_level)

    def leave(self) -> None:
        saved.record(self.cleared)  # here, so that quitting keeps a record too

    def start_level(self, level: int) -> None:
        self.level = level
        self.announce("Level %d" % level, tuning.NAME_FRAMES)
        self.pace = min(tuning.FIRST_SPEED + tuning.LEVEL_STEP * (level - 1), tuning.TOP_SPEED)
        self.wall.build(level)
        gc.collect()  # now, while nothing moves
        self.get_ready()
        if not self.wall.left:  # a slip in the level's file
            self.stop(CLEARED, paddle.DAZED, MISS)
            self.announce("Nothing to break!", tuning.CLEARED_FRAMES)

    def get_ready(self) -> None:
        self.state = SERVING
        self.rally = 0
        self.paddle.reset()
        self.drought.start()
        self.balls[0].sit_on(self.paddle)
        sound.play_music(THEME)

    def update(self) -> None:
        if pause.check():
            return
        self.wall.update()
        self.news.tick()
        if self.state == PLAYING:
            self.play()
        elif self.state == SERVING:
            self.serve()
        elif self.news.left:
            shake.update()
        else:
            self.go_on()

    def serve(self) -> None:
        self.paddle.update(False)
        self.balls[0].sit_on(self.paddle)
        if buttons.pressed(buttons.KEY1):
            self.state = PLAYING
            self.news.stop()
            across = self.paddle.direction or (1 if maths.chance(50) else -1)
            self.balls[0].aim(tuning.SERVE_ANGLE, across, -1)
            self.paddle.bump()

    def play(self) -> None:
        self.wide.tick()
        self.slow.tick()
        self.paddle.update(self.wide.left > 0)
        if self.capsule.falling and self.capsule.fall(self.paddle):
            self.power_up(self.capsule.kind)
        standing = self.wall.left
        self.move_balls(self.speed())
        if self.wall.left < standing:
            self.score(standing - self.wall.left)
        elif self.drought.tick():
            self.capsule.drop(self.paddle.x, tuning.CEILING)
        if not self.wall.left:
            self.stop(CLEARED, paddle.HAPPY, CLEAR)
            self.announce("Wall down!", tuning.CLEARED_FRAMES)
        elif self.in_play:
            self.paddle.watch(self.in_play.x // FINE)
        else:
            self.lives -= 1
            shake.start(20, 2)
            self.stop(MISSED, paddle.DAZED, MISS)
            self.announce("Ball lost!", tuning.MISSED_FRAMES)

    def speed(self) -> int:
        speed = self.pace + self.rally
        return speed * tuning.SLOW_PERCENT // 100 if self.slow.left else speed

    def move_balls(self, speed: int) -> None:
        self.in_play = None
        for ball in self.balls:
            if ball.alive and ball.move(speed, self.paddle):
                self.keep_up()
            if ball.alive:
                self.in_play = ball

    def keep_up(self) -> None:
        self.paddle.bump()
        self.rally = min(self.rally + tuning.RALLY_STEP, tuning.RALLY_MOST)

    def score(self, blocks: int) -> None:
        self.cleared += blocks
        self.drought.start()
        if not self.capsule.falling and maths.chance(tuning.CAPSULE_PERCENT):
            rubble = self.wall.flashes[0]
            self.capsule.drop(rubble.x, rubble.y - capsule.HEIGHT // 2)

    def power_up(self, kind: int) -> None:
        sound.play_effect(POWER_UP)
        self.paddle.bumped = tuning.CHEER_FRAMES
        if kind == capsule.WIDE:
            self.wide.start(tuning.WIDE_FRAMES)
        elif kind == capsule.SLOW:
            self.slow.start(tuning.SLOW_FRAMES)
        else:
            self.add_balls()

    def add_balls(self) -> None:
        """They fan out from the paddle, to left and right."""
        across = 1
        for ball in self.balls:
            if not ball.alive:
                ball.sit_on(self.paddle)
                ball.aim(tuning.SERVE_ANGLE, across, -1)
                across = -across

    def stop(self, state: int, face: int, tune: sound.Tune) -> None:
        self.state = state
        self.paddle.face = face
        self.wall.struck = levels.EMPTY  # so that it does not cut the tune off
        for ball in self.balls:
            ball.alive = False
        self.capsule.falling = False
        self.paddle.bumped = 0
        self.wide.stop()
        self.slow.stop()
        sound.stop()
        sound.play_effect(tune)

    def announce(self, message: str, frames: int) -> None:
        self.message = message
        self.news.start(frames)

    def go_on(self) -> None:
        if self.state == MISSED and self.lives:
            self.get_ready()
        elif self.lives and self.level < levels.LAST:
            self.reach(self.level + 1)
        else:
            lazy.switch(stages.ending, self)

    def reach(self, level: int) -> None:
        if level > saved.get("reached", 1):
            saved.put(reached=level, best=max(self.cleared, saved.best()))
        else:
            saved.record(self.cleared)
        self.start_level(level)

    def draw(self) -> None:
        screen.clear()
        hud.draw(self)
        if self.state == MISSED:
            shake.camera()
        if self.news.left:
            hud.announce(self.message)
        elif self.state == SERVING:
            hud.ask_to_serve()
        self.wall.draw()
        self.paddle.draw()
        if self.capsule.falling:
            self.capsule.draw()
        for ball in self.balls:
            if ball.alive:
                ball.draw()
