"""The rising clouds and conveyors, and the coins that rise with them."""

import art
import tuning
from art import COIN
from factors import CONVEYORS, Factors
from pillbox import maths, screen
from pillbox.screen import sprite
from tuning import COIN_REACH, ENTRY_Y, PIXEL

MIDDLE = screen.WIDTH // 2 * PIXEL
TOP = -art.CLOUD.height * PIXEL
BOTTOM = (screen.HEIGHT + 1) * PIXEL
SPIN = tuning.SECOND // 6
COIN_LEFT = COIN.width // 2
COIN_TOP = COIN.height // 2 + tuning.COIN_HEIGHT // PIXEL
LOWEST_COIN = (screen.HEIGHT + COIN_TOP) * PIXEL


class Platform:
    def __init__(self) -> None:
        self.place(0, -ENTRY_Y)

    def place(self, x: int, y: int) -> None:
        """Make it a bare cloud."""
        self.x = x
        self.y = y
        self.slide = 0  # a conveyor's speed, negative to the left
        self.picture = art.CLOUD
        self.frame_time = tuning.SECOND // 2
        self.left = (x - tuning.PLATFORM_HALF_WIDTH) // PIXEL
        self.has_coin = False
        self.coin_x = x

    def add_belt(self) -> None:
        speed = tuning.pick(tuning.CONVEYOR_SPEED)
        self.slide = speed * tuning.left_or_right()
        self.picture = art.CONVEYOR
        self.frame_time = PIXEL // speed  # so that its arrows keep up with the hero

    def add_coin(self) -> None:
        self.has_coin = True
        if maths.chance(tuning.COIN_BETWEEN_PERCENT):
            self.coin_x += tuning.COIN_BETWEEN_X if self.x < MIDDLE else -tuning.COIN_BETWEEN_X
        else:
            self.coin_x += tuning.pick(tuning.COIN_ON_X) * PIXEL

    def draw(self, time: int) -> None:
        time //= self.frame_time
        sprite(self.picture, self.left, self.y // PIXEL - 1, time, self.slide < 0)

    def draw_coin(self, time: int) -> None:
        sprite(COIN, self.coin_x // PIXEL - COIN_LEFT, self.y // PIXEL - COIN_TOP, time // SPIN)


class Platforms:
    """They form two ladders, left and right, which take turns to get a new rung.

    Each rung is within a plain fall of the one above it, so there is always a way down.
    """

    def __init__(self, factors: Factors) -> None:
        self.factors = factors
        self.all = [Platform() for _ in range(tuning.PLATFORMS)]  # from the top down
        self.reset()

    def reset(self) -> Platform:
        """Lay out the start of a game, and return the platform that the hero starts on."""
        for platform in self.all:
            platform.y = -ENTRY_Y
        self.gap = tuning.GAP[0] * PIXEL
        self.all[-2].place(tuning.START_X, tuning.START_Y)
        self.all[-1].place(tuning.START_X + tuning.ELBOW_ROOM, tuning.START_Y + self.gap)
        self.all[-1].has_coin = True
        self.refill()
        return self.all[-3]

    def lift(self, rise: int) -> bool:
        """Returns whether they are now drawn a pixel higher."""
        for platform in self.all:
            platform.y -= rise
        return self.all[-1].y % PIXEL + rise >= PIXEL

    def refill(self) -> None:
        """When there is room, bring the top one, which has left the screen, back in below."""
        if self.all[-1].y + self.gap > ENTRY_Y:
            return
        platform = self.all.pop(0)
        platform.place(self.next_x(), self.all[-1].y + self.gap)
        self.all.append(platform)
        self.gap = tuning.pick(tuning.GAP) * PIXEL
        if maths.chance(self.factors.scale(CONVEYORS, tuning.CONVEYOR_PERCENT)):
            platform.add_belt()
        if maths.chance(tuning.COIN_PERCENT):
            platform.add_coin()

    def next_x(self) -> int:
        above = self.all[-2].x
        for _ in range(tuning.PLACING_TRIES):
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
                and -COIN_REACH < platform.y - y < COIN_REACH
                and -COIN_REACH < platform.coin_x - x < COIN_REACH
            ):
                platform.has_coin = False
                return platform
        return None

    def draw(self, time: int) -> None:
        for platform in self.all:
            if TOP < platform.y < BOTTOM:
                platform.draw(time)
            if platform.has_coin and 0 < platform.y < LOWEST_COIN:
                platform.draw_coin(time)
