"""What moves in the court: the paddle, which is a robot on wheels, the balls and the capsules."""

import math
import random

import tuning
from pillbox import assets, buttons, maths, screen, sound
from pillbox.timers import Timer
from tuning import BALL_SIZE, FLATTEST, LEFT_WALL, PADDLE_TOP, RIGHT_WALL, STEEPEST
from wall import STEEL, Wall

PADDLE = assets.sprite("sprites/paddle")
WIDE_PADDLE = assets.sprite("sprites/wide_paddle")
FACE = assets.sprite("sprites/face")
BALL = assets.sprite("sprites/ball")
CAPSULE = assets.sprite("sprites/capsule")
POWERS = assets.sprite("sprites/powers")

LOOKING_LEFT, LOOKING_RIGHT, HAPPY, DAZED = range(4)  # the frames of FACE
WIDE, SLOW, SPLIT = range(3)  # the frames of POWERS
ON_PADDLE = PADDLE_TOP - BALL_SIZE  # a ball's y


def draw_robot(x: float, y: float, face: int, picture: screen.Sprite = PADDLE) -> None:
    screen.sprite(picture, x - picture.width // 2, y, frame=x // 4)
    screen.sprite(FACE, x - FACE.width // 2, y + 1, frame=face)


class Paddle:
    def __init__(self) -> None:
        self.x = tuning.MIDDLE  # of its middle
        self.picture = PADDLE
        self.face = LOOKING_RIGHT
        self.direction = 0
        self.run = 0  # how long it has been going that way
        self.bumped = Timer()

    def update(self, wide: bool) -> None:
        self.picture = WIDE_PADDLE if wide else PADDLE
        direction = buttons.held(buttons.RIGHT) - buttons.held(buttons.LEFT)
        self.run = self.run + 1 if direction == self.direction else 1
        self.direction = direction
        step = direction * (tuning.PADDLE_SPEED if self.run > tuning.PADDLE_CREEP else 1)
        half = self.picture.width // 2
        self.x = maths.clamp(self.x + step, LEFT_WALL + half, RIGHT_WALL - half)
        self.bumped.tick()

    def bump(self) -> None:
        self.bumped.start(tuning.BUMP_FRAMES)
        sound.tone(520, 60, slide_to=880)

    def draw(self) -> None:
        if self.bumped.left:
            draw_robot(self.x, PADDLE_TOP + 1, HAPPY, self.picture)
        else:
            draw_robot(self.x, PADDLE_TOP, self.face, self.picture)


class Ball:
    """It starts on the paddle, heading up. `x` and `y` are its top left corner."""

    def __init__(self, paddle: Paddle, across: int = 1) -> None:
        self.x: float = paddle.x - BALL_SIZE // 2
        self.y: float = ON_PADDLE
        self.stale = 0  # frames since it last harmed a block
        self.aim(tuning.SERVE_ANGLE, across, down=-1)

    def aim(self, angle: float, across: float, down: float) -> None:
        """`angle` is from the vertical. Of `across` and `down`, only the signs count."""
        self.angle = angle
        self.dx = math.copysign(math.sin(math.radians(angle)), across)
        self.dy = math.copysign(math.cos(math.radians(angle)), down)

    def move(self, speed: float, wall: Wall) -> None:
        """Across and then down, so that it cannot slip between blocks that meet at a corner."""
        self.stale += 1
        if not self.move_to(self.x + self.dx * speed, self.y, wall):
            self.bounce(-self.dx, self.dy)
        if not self.move_to(self.x, self.y + self.dy * speed, wall):
            self.bounce(self.dx, -self.dy)

    def move_to(self, x: float, y: float, wall: Wall) -> bool:
        """If something is in the way, hit that instead. Returns whether it moved."""
        if x < LEFT_WALL or int(x) + BALL_SIZE > RIGHT_WALL or y < tuning.CEILING:
            sound.tone(620, 20)
            return False
        if struck := wall.strike(x, y):
            if any(tile != STEEL for tile in struck):
                self.stale = 0
            return False
        self.x, self.y = x, y
        return True

    def bounce(self, across: float, down: float) -> None:
        """A ball that is getting nowhere turns a little at random, so that no path can repeat."""
        nudge = tuning.STALE_NUDGE if self.stale > tuning.STALE_FRAMES else 0
        angle = self.angle + random.uniform(-nudge, nudge)
        self.aim(maths.clamp(angle, STEEPEST, FLATTEST), across, down)

    def bounce_off(self, paddle: Paddle) -> bool:
        """Go back up if it has met the paddle: the further from its middle, the flatter."""
        offset = int(self.x) + BALL_SIZE // 2 - paddle.x
        reach = (paddle.picture.width + BALL_SIZE) // 2
        if self.dy < 0 or abs(offset) > reach or not 0 <= self.y - ON_PADDLE <= tuning.PADDLE_DEPTH:
            return False
        self.aim(maths.between(STEEPEST, FLATTEST, abs(offset), reach), offset or self.dx, down=-1)
        return True

    def draw(self) -> None:
        screen.sprite(BALL, self.x, self.y, frame=(self.x + self.y) // 6)


class Capsule:
    """A falling power-up. `x` and `y` are its middle."""

    def __init__(self, x: int, y: float) -> None:
        self.x, self.y = x, y
        self.power = random.choice((WIDE, SLOW, SPLIT))

    def touches(self, paddle: Paddle) -> bool:
        reach = (paddle.picture.width + CAPSULE.width) / 2
        return self.y + CAPSULE.height // 2 >= PADDLE_TOP and abs(self.x - paddle.x) < reach

    def draw(self) -> None:
        screen.sprite_centered(CAPSULE, self.x, self.y, frame=self.y // 4)
        screen.sprite_centered(POWERS, self.x, self.y, frame=self.power)
