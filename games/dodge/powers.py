"""Power-ups: the bubble that brings one, and the one that the crab has."""

import random

import art
import sounds
import tuning
from pillbox import sound
from pillbox.screen import WIDTH
from pillbox.timers import Timer
from tuning import FINE, SURFACE_Y, WARNING_FRAMES

# The kinds, in the order of art.BUBBLE's frames
SLOW = 0
SHIELD = 1
FAST = 2
NAMES = ("Slow", "Shield", "Fast")

MARGIN = art.BUBBLE.width // 2
BLINK_FRAMES = 24


class Bubble:
    """It waits out of sight for a while, and then sinks."""

    def __init__(self) -> None:
        self.wait = Timer()
        self.return_to_top()

    def return_to_top(self) -> None:
        self.x = random.randrange(MARGIN, WIDTH - MARGIN)
        self.y = SURFACE_Y
        self.fine_y = SURFACE_Y * FINE
        self.kind = random.randrange(len(NAMES))
        self.wait.start(random.randint(tuning.LEAST_BUBBLE_WAIT, tuning.MOST_BUBBLE_WAIT))

    def update(self) -> None:
        if self.wait.left:
            self.wait.tick()
        else:
            self.fine_y += tuning.BUBBLE_SPEED
            self.y = self.fine_y // FINE

    def draw(self) -> None:
        if not self.wait.left:
            art.draw(art.BUBBLE, self.x, self.y, self.kind * 2 + self.y // 6 % 2)


class Power:
    """A new one takes the place of the last."""

    def __init__(self) -> None:
        self.kind: int | None = None
        self.timer = Timer()

    def start(self, kind: int) -> None:
        self.kind = kind
        self.timer.start(tuning.POWER_FRAMES[kind])

    def update(self) -> None:
        if self.timer.tick():
            self.kind = None
            sound.play_effect(sounds.SPENT)
        elif 0 < self.timer.left <= WARNING_FRAMES and self.timer.left % BLINK_FRAMES == 0:
            sound.play_effect(sounds.WARNING)

    def shows(self) -> bool:
        """Whether to draw its signs, which blink when it is about to end."""
        return self.timer.left > WARNING_FRAMES or self.timer.left % BLINK_FRAMES > 8
