"""What the crab must dodge."""

import random

import art
import tuning
from pillbox.screen import WIDTH
from tuning import FINE, SURFACE_Y

MARGIN = art.JUNK.width // 2
LOOKS = art.JUNK.frames // 2  # each has two frames, and rocks between them


class Junk:
    def __init__(self) -> None:
        self.return_to_top()

    def return_to_top(self) -> None:
        self.x = random.randrange(MARGIN, WIDTH - MARGIN)
        self.y = SURFACE_Y
        self.fine_y = SURFACE_Y * FINE
        self.speed = random.randint(tuning.SLOWEST_JUNK, tuning.FASTEST_JUNK)
        self.look = random.randrange(LOOKS)

    def update(self, percent: int) -> None:
        self.fine_y += self.speed * percent // 100
        self.y = self.fine_y // FINE

    def draw(self) -> None:
        art.draw(art.JUNK, self.x, self.y, self.look * 2 + self.y // 8 % 2)
