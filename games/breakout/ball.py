"""A ball, and how it bounces."""

import random

import tuning
from levels import EMPTY, STEEL
from paddle import Paddle
from pillbox import assets, maths, screen, sound
from tuning import BALL_SIZE, BLOCK_HEIGHT, BLOCK_WIDTH, CEILING, FINE, LEFT_WALL, PADDLE_TOP
from wall import Wall

BALL = assets.sprite("sprites/ball")

CELL_WIDTH = BLOCK_WIDTH * FINE
CELL_HEIGHT = BLOCK_HEIGHT * FINE
# Added to a ball's place, these give its first and last pixels as measured from the wall's corner.
NEAR_X = -LEFT_WALL * FINE
NEAR_Y = -CEILING * FINE
FAR_X = NEAR_X + (BALL_SIZE - 1) * FINE
FAR_Y = NEAR_Y + (BALL_SIZE - 1) * FINE
ON_PADDLE = (PADDLE_TOP - BALL_SIZE) * FINE
LOWEST_SAVE = ON_PADDLE + tuning.PADDLE_DEPTH * FINE


def knock() -> bool:
    sound.tone(620, 20)
    return True


class Ball:
    """`x` and `y` are its top left corner in fine units. `dx` and `dy` are its direction.

    It moves across and then down, and makes neither move if that would end inside something.
    So it never overlaps a block, and cannot slip between two that meet at a corner. It looks
    at the wall only when its front enters another cell, which keeps several balls cheap.
    """

    def __init__(self, wall: Wall) -> None:
        self.wall = wall
        self.alive = False
        self.x = self.y = self.stale = 0
        self.aim(tuning.SERVE_ANGLE, 1, -1)

    def sit_on(self, paddle: Paddle) -> None:
        self.alive = True
        self.x = (paddle.x - BALL_SIZE // 2) * FINE
        self.y = ON_PADDLE
        self.stale = 0

    def aim(self, angle: int, across: int, down: int) -> None:
        """`angle` is from the vertical. `across` and `down` are each 1 or -1."""
        self.angle = angle
        self.dx = across * maths.sin(angle, FINE)
        self.dy = down * maths.cos(angle, FINE)

    def move(self, speed: int, paddle: Paddle) -> bool:
        """Returns whether the paddle sent it back."""
        self.stale += 1
        self.move_across(self.dx * speed // FINE)
        self.move_down(self.dy * speed // FINE)
        return self.y >= ON_PADDLE and self.dy > 0 and self.bounce_off(paddle)

    def move_across(self, step: int) -> None:
        front = self.x + (FAR_X if step > 0 else NEAR_X)
        column = (front + step) // CELL_WIDTH
        if column != front // CELL_WIDTH and self.hits_column(column):
            self.dx = -self.dx
            self.break_loop()
        else:
            self.x += step

    def move_down(self, step: int) -> None:
        front = self.y + (FAR_Y if step > 0 else NEAR_Y)
        row = (front + step) // CELL_HEIGHT
        if row != front // CELL_HEIGHT and self.hits_row(row):
            self.dy = -self.dy
            self.break_loop()
        else:
            self.y += step

    def hits_column(self, column: int) -> bool:
        if not 0 <= column < tuning.COLUMNS:
            return knock()
        top = (self.y + NEAR_Y) // CELL_HEIGHT
        bottom = (self.y + FAR_Y) // CELL_HEIGHT
        return self.strike(column, top) | (bottom != top and self.strike(column, bottom))

    def hits_row(self, row: int) -> bool:
        if row < 0:
            return knock()
        left = (self.x + NEAR_X) // CELL_WIDTH
        right = (self.x + FAR_X) // CELL_WIDTH
        return self.strike(left, row) | (right != left and self.strike(right, row))

    def strike(self, column: int, row: int) -> bool:
        tile = self.wall.strike(column, row)
        if EMPTY < tile < STEEL:
            self.stale = 0
        return tile != EMPTY

    def break_loop(self) -> None:
        """A ball that is getting nowhere turns a little at random, so no path can repeat."""
        if self.stale > tuning.STALE_FRAMES:
            angle = self.angle + random.randint(-tuning.STALE_NUDGE, tuning.STALE_NUDGE)
            angle = maths.clamp(angle, tuning.STEEPEST, tuning.FLATTEST)
            self.aim(angle, maths.sign(self.dx), maths.sign(self.dy))

    def bounce_off(self, paddle: Paddle) -> bool:
        """Go back up if it has met the paddle: the further from its middle, the flatter."""
        offset = self.x // FINE + BALL_SIZE // 2 - paddle.x
        reach = (paddle.picture.width + BALL_SIZE) // 2
        if abs(offset) > reach or self.y > LOWEST_SAVE:
            self.alive = self.y < screen.HEIGHT * FINE
            return False
        angle = maths.between(tuning.STEEPEST, tuning.FLATTEST, abs(offset), reach)
        self.aim(angle, maths.sign(offset or self.dx), -1)
        return True

    def draw(self) -> None:
        screen.sprite(BALL, self.x // FINE, self.y // FINE, (self.x + self.y) // (6 * FINE))
