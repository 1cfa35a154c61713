"""What falls from the sky, and the words that pop up. What they do is in play.py."""

import random

import art
import tuning
from pillbox import maths, screen
from tuning import BEE, BOMB, CAT, SQUIRREL

LEFTMOST = tuning.THING_RADIUS + 2
RIGHTMOST = tuning.YARD_WIDTH - LEFTMOST
PUFF_STEP = 4  # frames for each picture of a puff, and for each pixel that its words rise


class Thing:
    """`x` and `y` are its middle."""

    def __init__(self, kind: str, speed: float) -> None:
        self.kind = kind
        self.speed = speed * tuning.FALL_SCALE
        self.x: float = random.randint(LEFTMOST, RIGHTMOST)
        self.y: float = -tuning.THING_RADIUS
        self.heading = 1 if self.x < tuning.YARD_WIDTH // 2 else -1
        self.barks_taken = 0

    def update(self, dog_x: float) -> None:
        self.y += self.speed
        if self.kind == CAT:
            if not LEFTMOST < self.x < RIGHTMOST:
                self.heading = 1 if self.x <= LEFTMOST else -1
            self.x += self.heading * tuning.CAT_DRIFT
        elif self.kind == BEE and abs(dog_x - self.x) >= 1:
            self.heading = maths.sign(dog_x - self.x)
            self.x += self.heading * tuning.BEE_DRIFT

    def hears(self, x: float, y: float) -> bool:
        """Whether a bark at this place hits it. Barks pass food and bees."""
        return (
            self.kind in (SQUIRREL, BOMB, CAT)
            and abs(self.x - x) <= tuning.BARK_REACH
            and abs(self.y - y) < tuning.BARK_REACH
            and self.y >= 0
        )

    def draw(self) -> None:
        picture = art.THINGS[self.kind]
        frame = self.barks_taken if self.kind == CAT else self.y / 4
        top = self.y + 6 - picture.height
        screen.sprite(picture, self.x - 6, top, frame, flip_x=self.heading < 0)


class Pop:
    """A puff of smoke, and words that rise out of it. `x`, `y`, `w` and `h` are their box."""

    def __init__(self, text: str, x: float, y: float) -> None:
        self.text = text
        self.w, self.h = screen.text_width(text) + 1, 9
        self.x = maths.clamp(int(x) - self.w // 2, 0, tuning.YARD_WIDTH - self.w)
        self.y = int(y) - 1
        self.puff_x, self.puff_y = x - 6, y - 6
        self.age = 0

    def update(self) -> None:
        self.age += 1
        if self.age % PUFF_STEP == 0:
            self.y = max(self.y - 1, -1)

    def draw(self) -> None:
        if self.age < PUFF_STEP * art.PUFF.frames:
            screen.sprite(art.PUFF, self.puff_x, self.puff_y, frame=self.age // PUFF_STEP)
            return
        screen.text(self.text, self.x + 1, self.y + 1)
        if self.text.startswith("-"):  # a loss stands out
            screen.fill_rect(self.x, self.y, self.w, self.h, screen.INVERT)
