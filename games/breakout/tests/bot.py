"""Plays Breakout by the buttons, from what it saw a moment ago."""

import random
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from pillbox_tools.testing import DOWN, KEY1, LEFT, RIGHT, Playtest

from .stage import STEEL


class Skill(NamedTuple):
    reaction: int  # frames from seeing to acting
    misjudging: float  # the spread of its guess at a landing place, in pixels
    sees_rebounds: bool  # whether it foresees a bounce off a side wall
    aims: bool


NEWCOMER = Skill(15, 8.0, False, False)
EXPERT = Skill(10, 1.0, True, True)


class Sighting(NamedTuple):
    """A ball's middle and its speed, in pixels."""

    x: float
    y: float
    vx: float
    vy: float


class Bot:
    def __init__(self, console: Playtest, skill: Skill = EXPERT, seed: int = 1) -> None:
        self.console = console
        self.skill = skill
        self.random = random.Random(seed)
        self.tuning = console.module("tuning")
        self.game: Any = None
        self.seen = deque([()] * (skill.reaction + 1), skill.reaction + 1)
        self.falling = False
        self.error = 0.0
        self.waited = 0

    def start(self, level: int = 1) -> "Bot":
        """From the title screen. The save must have reached that level."""
        self.console.step()
        while self.console.scene.level != level:
            self.console.press(DOWN)
        self.console.press(KEY1)
        self.game = self.console.scene
        return self

    @property
    def over(self):
        return self.console.scene is not self.game

    def play(self, until: Callable[[], object] = lambda: False, limit: int = 100_000) -> None:
        for _ in range(limit):
            if self.over or until():
                return
            self.console.step(hold=self.buttons())
        raise AssertionError(f"The game was still going after {limit} frames.")

    def buttons(self):
        game = self.game
        self.seen.append(self.look())
        if game.serving or not game.balls:
            self.waited = self.waited + 1 if game.serving else 0
            return KEY1 if self.waited > 3 * self.skill.reaction else 0
        gap = self.target() - game.paddle.x
        return RIGHT if gap > 1 else LEFT if gap < -1 else 0

    def look(self):
        half, speed = self.tuning.BALL_SIZE / 2, self.game.speed()
        return [
            Sighting(ball.x + half, ball.y + half, ball.dx * speed, ball.dy * speed)
            for ball in self.game.balls
        ]

    def target(self):
        balls = self.seen[0]
        coming = [ball for ball in balls if ball.vy > 0 and self.frames_left(ball) > -3]
        if coming and not self.falling:
            self.error = self.random.gauss(0, self.skill.misjudging)
        self.falling = bool(coming)
        if coming:
            ball = min(coming, key=self.frames_left)
            landing = self.landing(ball, self.frames_left(ball))
            return landing + self.error - self.lean(landing)
        if not balls:
            return self.game.paddle.x
        ball = max(balls, key=lambda ball: ball.y)
        ahead = self.landing(ball, self.skill.reaction if self.skill.aims else 0)
        capsule = self.game.capsule
        near = capsule and abs(capsule.x - ahead) < 25
        return capsule.x if near and capsule.y > 42 else ahead

    def frames_left(self, ball):
        floor = self.tuning.PADDLE_TOP - self.tuning.BALL_SIZE / 2
        return (floor - ball.y) / ball.vy - self.skill.reaction

    def landing(self, ball, frames):
        """Where the ball will be that many frames from now."""
        half = self.tuning.BALL_SIZE / 2
        left, right = self.tuning.LEFT_WALL + half, self.tuning.RIGHT_WALL - half
        x = ball.x + ball.vx * (self.skill.reaction + frames)
        if self.skill.sees_rebounds:
            x = 2 * left - x if x < left else 2 * right - x if x > right else x
        return x

    def lean(self, x):
        """How far off the paddle's middle to take the ball, to send it at the lowest blocks."""
        if not self.skill.aims:
            return 0
        tuning, tiles = self.tuning, self.game.wall.tiles
        for row in reversed(range(tuning.ROWS)):
            gaps = [
                tuning.LEFT_WALL + (column + 0.5) * tuning.BLOCK_WIDTH - x
                for column in range(tuning.COLUMNS)
                if 0 < tiles.get(column, row) < STEEL
            ]
            if gaps:
                most = self.game.paddle.picture.width / 4
                return max(-most, min(min(gaps, key=abs) / 6, most))
        return 0
