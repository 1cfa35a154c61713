"""What the crab must dodge."""

import random

import tuning
from art import JUNK
from pillbox.screen import WIDTH, sprite
from tuning import FINE, SURFACE_Y

MARGIN = JUNK.width // 2
HEIGHT = JUNK.height
LOOKS = JUNK.frames // 2  # each has two frames, and rocks between them


class Junk:
    def __init__(self) -> None:
        self.return_to_top()

    def return_to_top(self) -> None:
        self.x = random.randrange(MARGIN, WIDTH - MARGIN)
        self.y = SURFACE_Y
        self.fine_y = SURFACE_Y * FINE
        self.speed = random.randint(tuning.SLOWEST_JUNK, tuning.FASTEST_JUNK)
        self.first_frame = 2 * random.randrange(LOOKS)

    def update(self, percent: int) -> None:
        self.fine_y += self.speed * percent // 100
        self.y = self.fine_y // FINE

    def draw(self) -> None:
        # Not through art.draw: with eight of these, the extra call would show in the frame's time.
        sprite(JUNK, self.x - MARGIN, self.y - HEIGHT, self.first_frame + self.y // 8 % 2)
