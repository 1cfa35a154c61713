"""The rising clouds and conveyors, and the coins that rise with them."""

import random

import art
import tuning
from pillbox import maths, screen
from pillbox.screen import sprite
from tuning import PIXEL

MIDDLE = screen.WIDTH // 2 * PIXEL
TOP = -art.CLOUD.height * PIXEL
BOTTOM = (screen.HEIGHT + 1) * PIXEL
BILLOW = tuning.SECOND // 2
SPIN = tuning.SECOND // 6


class Platform:
    def __init__(self) -> None:
        self.place(0, -tuning.ENTRY_Y)

    def place(self, x: int, y: int) -> None:
        """Make it a bare cloud."""
        self.x = x
        self.y = y
        self.slide = 0  # a conveyor's speed, negative to the left
        self.has_coin = False
        self.coin_x = x

    def add_coin(self) -> None:
        self.has_coin = True
        if maths.chance(tuning.COIN_BETWEEN_PERCENT):
            self.coin_x += tuning.COIN_BETWEEN_X if self.x < MIDDLE else -tuning.COIN_BETWEEN_X
        else:
            self.coin_x += random.randint(-8, 8) * PIXEL

    def draw(self, time: int) -> None:
        x = (self.x - tuning.PLATFORM_HALF_WIDTH) // PIXEL
        y = self.y // PIXEL
        if self.slide:
            # The arrows move by one pixel a frame of the sprite, just as fast as the hero slides.
            time //= PIXEL // abs(self.slide)
            sprite(art.CONVEYOR, x, y, time, self.slide < 0)
        else:
            sprite(art.CLOUD, x, y - 1, time // BILLOW + x)

    def draw_coin(self, time: int) -> None:
        art.draw(art.COIN, self.coin_x, self.y - tuning.COIN_HEIGHT, time // SPIN)


class Platforms:
    """They form two ladders, left and right, which take turns to get a new rung.

    Each rung is within a plain fall of the one above it, so there is always a way down.
    """

    def __init__(self) -> None:
        self.all = [Platform() for _ in range(tuning.PLATFORMS)]  # from the top down
        self.first = self.all[-2]
        self.first.place(tuning.START_X, tuning.START_Y)
        self.all[-1].place(tuning.START_X + tuning.ELBOW_ROOM, tuning.START_Y + tuning.GAP[0])
        self.all[-1].add_coin()
        self.gap = tuning.GAP[0]

    def update(self, pace: int, conveyor_percent: int) -> None:
        self.lift(tuning.RISE * pace)
        if self.all[-1].y + self.gap <= tuning.ENTRY_Y:
            self.add(conveyor_percent)

    def lift(self, rise: int) -> None:
        for platform in self.all:
            platform.y -= rise

    def add(self, conveyor_percent: int) -> None:
        """Bring the top platform, which has left the screen, back in at the bottom."""
        platform = self.all.pop(0)
        platform.place(self.next_x(), self.all[-1].y + self.gap)
        self.all.append(platform)
        self.gap = tuning.pick(tuning.GAP)
        if maths.chance(conveyor_percent):
            platform.slide = tuning.pick(tuning.CONVEYOR_SPEED) * tuning.left_or_right()
        if maths.chance(tuning.COIN_PERCENT):
            platform.add_coin()

    def next_x(self) -> int:
        above = self.all[-2].x
        for _ in range(12):
            x = above + tuning.pick(tuning.SHIFT) * PIXEL * tuning.left_or_right()
            clear = abs(x - self.all[-1].x) >= tuning.ELBOW_ROOM
            if clear and tuning.LEFTMOST <= x <= tuning.RIGHTMOST:
                return x
        return above  # hemmed in; straight below is always free

    def take_coin(self, x: int, y: int) -> Platform | None:
        """Remove a coin that is within reach of this place, and return its platform."""
        y += tuning.COIN_HEIGHT
        for platform in self.all:
            if (
                platform.has_coin
                and abs(platform.y - y) < tuning.COIN_REACH
                and abs(platform.coin_x - x) < tuning.COIN_REACH
            ):
                platform.has_coin = False
                return platform
        return None

    def draw(self, time: int) -> None:
        for platform in self.all:
            if TOP < platform.y < BOTTOM:
                platform.draw(time)
            if platform.has_coin and platform.y > 0:
                platform.draw_coin(time)
