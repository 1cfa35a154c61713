"""The rising clouds and conveyors, and the coins that rise with them."""

import random

import tuning
from pillbox import assets, maths, screen

CLOUD = assets.sprite("sprites/cloud")
CONVEYOR = assets.sprite("sprites/conveyor")
COIN = assets.sprite("sprites/coin")


class Platform:
    def __init__(self, x: float, y: float, slide: float = 0) -> None:
        self.x = x
        self.y = self.earlier_y = y
        self.slide = slide  # a conveyor's speed, negative to the left; 0 for a cloud

    def rise(self, pixels: float) -> None:
        self.earlier_y = self.y
        self.y -= pixels

    def draw(self, time: float) -> None:
        left, top = self.x - CLOUD.width // 2, self.y - 1
        if self.slide:  # its arrows keep up with the hero
            screen.sprite(CONVEYOR, left, top, frame=time * abs(self.slide), flip_x=self.slide < 0)
        else:
            screen.sprite(CLOUD, left, top, frame=time * 2)


class Coin:
    def __init__(self, platform: Platform, aside: float) -> None:
        self.x = platform.x + aside
        self.y = platform.y - tuning.COIN_HEIGHT

    def draw(self, time: float) -> None:
        screen.sprite_centered(COIN, self.x, self.y, frame=time * 6)


class Ladders:
    """The platforms form two ladders, left and right, which take turns to get a new rung.

    Each rung is within a plain fall of the one above it, so there is always a way down.
    """

    def __init__(self) -> None:
        self.gap = tuning.GAP[0]  # down to the next platform
        first = Platform(tuning.START_X, tuning.START_Y)
        second = Platform(first.x + tuning.ELBOW_ROOM, first.y + self.gap)
        self.platforms = [first, second]  # from the top down
        self.coins = [Coin(second, aside=0)]

    def update(self, dt: float, conveyor_percent: float) -> None:
        rise = tuning.RISE * dt
        for platform in self.platforms:
            platform.rise(rise)
        for coin in self.coins:
            coin.y -= rise
        self.platforms = [platform for platform in self.platforms if platform.y > -CLOUD.height]
        self.coins = [coin for coin in self.coins if coin.y > -COIN.height]
        if self.platforms[-1].y + self.gap <= tuning.ENTRY_Y:
            self.add_rung(conveyor_percent)

    def add_rung(self, conveyor_percent: float) -> None:
        platform = Platform(self.next_x(), self.platforms[-1].y + self.gap)
        if maths.chance(int(conveyor_percent)):
            platform.slide = random.uniform(*tuning.CONVEYOR_SPEED) * random.choice((-1, 1))
        aside = random.randint(*tuning.COIN_ON_X)
        if maths.chance(tuning.COIN_BETWEEN_PERCENT):
            aside = tuning.COIN_BETWEEN_X * (1 if platform.x < screen.WIDTH / 2 else -1)
        self.platforms.append(platform)
        self.coins.append(Coin(platform, aside))
        self.gap = random.randint(*tuning.GAP)

    def next_x(self) -> float:
        above, beside = self.platforms[-2:]
        for _ in range(tuning.PLACING_TRIES):
            x = above.x + random.randint(*tuning.SHIFT) * random.choice((-1, 1))
            if abs(x - beside.x) >= tuning.ELBOW_ROOM and tuning.LEFTMOST <= x <= tuning.RIGHTMOST:
                return x
        return above.x  # hemmed in; straight below is always free

    def draw(self, time: float) -> None:
        for platform in self.platforms:
            platform.draw(time)
        for coin in self.coins:
            coin.draw(time)
