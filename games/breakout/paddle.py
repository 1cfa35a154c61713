"""The paddle, which is a robot on wheels."""

import tuning
from pillbox import assets, buttons, maths, screen, sound
from pillbox.buttons import LEFT, RIGHT

PADDLE = assets.sprite("sprites/paddle")
WIDE_PADDLE = assets.sprite("sprites/wide_paddle")
FACE = assets.sprite("sprites/face")

# The frames of FACE.
LOOKING_LEFT = 0
LOOKING_RIGHT = 1
HAPPY = 2
DAZED = 3

BUMP_FRAMES = 8


class Paddle:
    """`x` is its middle, in pixels. It is as wide as its `picture`."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.x = tuning.MIDDLE
        self.picture = PADDLE
        self.face = LOOKING_RIGHT
        self.direction = self.run = self.bumped = 0

    def update(self, wide: bool) -> None:
        self.picture = WIDE_PADDLE if wide else PADDLE
        direction = buttons.held(RIGHT) - buttons.held(LEFT)
        self.run = self.run + 1 if direction == self.direction else 1
        self.direction = direction
        step = direction * (tuning.PADDLE_SPEED if self.run > tuning.PADDLE_CREEP else 1)
        half = self.picture.width // 2
        self.x = maths.clamp(self.x + step, tuning.LEFT_WALL + half, tuning.RIGHT_WALL - half)
        if self.bumped:
            self.bumped -= 1

    def watch(self, x: int) -> None:
        self.face = LOOKING_LEFT if x < self.x else LOOKING_RIGHT

    def bump(self) -> None:
        self.bumped = BUMP_FRAMES
        sound.tone(520, 60, 880)

    def draw(self) -> None:
        y = tuning.PADDLE_TOP
        if self.bumped:
            draw_robot(self.picture, self.x, y + 1, HAPPY)
        else:
            draw_robot(self.picture, self.x, y, self.face)


def draw_robot(picture: screen.Sprite, x: int, y: int, face: int) -> None:
    screen.sprite(picture, x - picture.width // 2, y, x // 4)
    screen.sprite(FACE, x - 5, y + 1, face)
