"""The game itself: the rules that tie the paddle, the balls and the wall together."""

import gc

import capsule
import hud
import levels
import paddle
import sounds
import tuning
from ball import Ball
from ending import Ending
from pillbox import buttons, maths, pause, saved, scene, screen, shake, sound, timers
from tuning import FINE
from wall import Wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from title import Title

SERVING = 0
PLAYING = 1
MISSED = 2
CLEARED = 3


class Play:
    def __init__(self, title: "Title") -> None:
        self.title = title
        self.wall = Wall(self.block_broke)
        self.paddle = paddle.Paddle()
        self.balls = [Ball(self.wall) for _ in range(tuning.MOST_BALLS)]
        self.capsule = capsule.Capsule()
        self.wide = timers.Timer()
        self.slow = timers.Timer()
        self.wait = timers.Timer()
        self.news = timers.Timer()
        self.drought = timers.Timer(tuning.HELP_FRAMES, repeat=True)

    def enter(self) -> None:
        self.lives = tuning.LIVES
        self.cleared = 0
        self.record = saved.best()
        self.start_level(self.title.level)

    def leave(self) -> None:
        saved.record(self.cleared)  # here, so that quitting keeps a record too

    def start_level(self, level: int) -> None:
        self.level = level
        self.last = level == levels.NUMBERS[-1]
        self.announce("The last wall" if self.last else "Level %d" % level, tuning.NAME_FRAMES)
        self.pace = min(tuning.FIRST_SPEED + tuning.LEVEL_STEP * (level - 1), tuning.TOP_SPEED)
        self.wall.build(level)
        gc.collect()  # now, while nothing moves
        self.get_ready()

    def get_ready(self) -> None:
        self.state = SERVING
        self.rally = 0
        self.paddle.reset()
        self.drought.start()
        self.balls[0].sit_on(self.paddle)
        sound.play_music(sounds.THEME)

    def update(self) -> None:
        if pause.check():
            return
        self.wall.update()
        self.news.tick()
        shake.update()
        if self.state == PLAYING:
            self.play()
        elif self.state == SERVING:
            self.serve()
        elif self.wait.tick():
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
        if self.drought.tick():
            self.capsule.drop(self.paddle.x, tuning.CEILING)
        if self.capsule.falling and self.capsule.fall(self.paddle):
            self.power_up(self.capsule.kind)
        self.move_balls(self.speed())
        if not self.wall.left:
            self.stop(CLEARED, tuning.CLEARED_FRAMES, sounds.CLEAR)
        elif not self.first_ball():
            self.lives -= 1
            shake.start(20, 2)
            self.stop(MISSED, tuning.MISSED_FRAMES, sounds.MISS)

    def speed(self) -> int:
        speed = self.pace + self.rally
        return speed * tuning.SLOW_PERCENT // 100 if self.slow.left else speed

    def move_balls(self, speed: int) -> None:
        for ball in self.balls:
            if ball.alive and ball.move(speed, self.paddle):
                self.paddle.bump()
                self.rally = min(self.rally + tuning.RALLY_STEP, tuning.RALLY_MOST)

    def first_ball(self) -> Ball | None:
        for ball in self.balls:
            if ball.alive:
                return ball
        return None

    def block_broke(self, x: int, y: int) -> None:
        self.cleared += 1
        self.drought.start()
        if maths.chance(tuning.CAPSULE_PERCENT):
            self.capsule.drop(x + tuning.BLOCK_WIDTH // 2, y)

    def power_up(self, kind: int) -> None:
        sound.play_effect(sounds.POWER)
        self.announce(capsule.NAMES[kind], tuning.NEWS_FRAMES)
        if kind == capsule.WIDE:
            self.wide.start(tuning.WIDE_FRAMES)
        elif kind == capsule.SLOW:
            self.slow.start(tuning.SLOW_FRAMES)
        else:
            self.add_balls()

    def add_balls(self) -> None:
        """They fan out from the paddle, to left and right in turn."""
        added = 0
        for ball in self.balls:
            if not ball.alive and added < tuning.EXTRA_BALLS:
                ball.sit_on(self.paddle)
                ball.aim(tuning.SERVE_ANGLE, -1 if added % 2 else 1, -1)
                added += 1

    def stop(self, state: int, frames: int, tune: sound.Tune) -> None:
        self.state = state
        self.wait.start(frames)
        for ball in self.balls:
            ball.alive = False
        self.capsule.falling = False
        self.paddle.bumped = 0
        self.wide.stop()
        self.slow.stop()
        self.announce("Wall down!" if state == CLEARED else "Ball lost!", frames)
        sound.stop()
        sound.play_effect(tune)

    def announce(self, message: str, frames: int) -> None:
        self.message = message
        self.news.start(frames)

    def go_on(self) -> None:
        if self.state == MISSED and self.lives:
            self.get_ready()
        elif self.lives and not self.last:
            saved.record(self.cleared)
            self.start_level(levels.following(self.level, 1))
        else:
            scene.switch(Ending(self))

    def draw(self) -> None:
        screen.clear()
        shake.camera()
        if self.news.left:
            hud.announce(self.message)  # under the balls, so that it never hides one
        elif self.state == SERVING:
            hud.ask_to_serve()
        self.wall.draw()
        self.paddle.draw(self.face())
        if self.capsule.falling:
            self.capsule.draw()
        for ball in self.balls:
            if ball.alive:
                ball.draw()
        screen.camera()
        hud.draw(self)

    def face(self) -> int:
        ball = self.first_ball()
        if ball:
            return paddle.LOOKING_LEFT if ball.x // FINE < self.paddle.x else paddle.LOOKING_RIGHT
        return paddle.HAPPY if self.state == CLEARED else paddle.DAZED
