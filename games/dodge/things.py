"""The things in the sea. The x of each is its middle, and its y is its lower edge."""

import random

import tuning
from pillbox import assets, buttons, scene, screen
from pillbox.buttons import LEFT, RIGHT
from pillbox.screen import WIDTH, Sprite
from pillbox.timers import Timer

CRAB = assets.sprite("sprites/crab")
DOME = assets.sprite("sprites/shield")
LASER = assets.sprite("sprites/laser")
JUNK = assets.sprite("sprites/junk")
BUBBLE = assets.sprite("sprites/bubble")

FIRING, HURT = 2, 3  # frames of CRAB, after the two for walking
POWERS = SLOW, SHIELD, FAST = "Slow", "Shield", "Fast"  # in the order of BUBBLE's frames
SWAY = screen.Animation((0, 1), period=20)


def draw_standing(picture: Sprite, x: float, y: float, frame: float) -> None:
    screen.sprite(picture, x - picture.width // 2, y - picture.height, frame)


def random_x(picture: Sprite) -> int:
    return random.randrange(picture.width // 2, WIDTH - picture.width // 2)


class Crab:
    def __init__(self) -> None:
        self.x = WIDTH // 2
        self.health = tuning.HEALTH
        self.hurt = Timer()

    def update(self, fast: bool) -> None:
        speed = tuning.FAST_CRAB_SPEED if fast else tuning.CRAB_SPEED
        self.x = (self.x + speed * (buttons.held(RIGHT) - buttons.held(LEFT))) % WIDTH
        self.hurt.tick()

    def touches(self, thing: "Junk | Bubble", reach: int) -> bool:
        """Its reach goes round the edges of the screen, as the crab does."""
        return thing.y >= tuning.CRAB_TOP and (thing.x - self.x + reach) % WIDTH <= 2 * reach

    def draw(self, firing: bool, shielded: bool) -> None:
        pose = HURT if self.hurt.left else FIRING if firing else (self.x // 4 + SWAY.frame()) % 2
        for x in (self.x - WIDTH, self.x, self.x + WIDTH):  # what leaves one edge is at the other
            if shielded:
                draw_standing(DOME, x, tuning.SEABED_Y, scene.frame() // 8)
            draw_standing(CRAB, x, tuning.SEABED_Y, pose)


class Laser:
    def __init__(self, x: int) -> None:
        self.x = x
        self.tip = tuning.CRAB_TOP - LASER.height - 1

    def hits(self, junk: "Junk") -> bool:
        return junk.y >= self.tip and abs(junk.x - self.x) <= tuning.LASER_REACH

    def draw(self) -> None:
        draw_standing(LASER, self.x, self.tip + LASER.height, self.tip // 6)


class Junk:
    def __init__(self) -> None:
        self.return_to_top()

    def return_to_top(self) -> None:
        self.x = random_x(JUNK)
        self.y: float = tuning.SURFACE_Y
        self.speed = random.uniform(*tuning.JUNK_SPEED)
        self.first_frame = random.randrange(0, JUNK.frames, 2)  # it rocks between two

    def draw(self) -> None:
        draw_standing(JUNK, self.x, self.y, self.first_frame + self.y // 8 % 2)


class Bubble:
    def __init__(self) -> None:
        self.x = random_x(BUBBLE)
        self.y: float = tuning.SURFACE_Y
        self.power = random.choice(POWERS)

    def draw(self) -> None:
        draw_standing(BUBBLE, self.x, self.y, 2 * POWERS.index(self.power) + self.y // 6 % 2)
