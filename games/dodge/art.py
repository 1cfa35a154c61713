"""The pictures of the things in play."""

from pillbox import assets, screen
from pillbox.timers import Timer
from tuning import EFFECT_FRAMES

CRAB = assets.sprite("sprites/crab")
SHIELD = assets.sprite("sprites/shield")
LASER = assets.sprite("sprites/laser")
JUNK = assets.sprite("sprites/junk")
BUBBLE = assets.sprite("sprites/bubble")
PUFF = assets.sprite("sprites/puff")
BURST = assets.sprite("sprites/burst")
SEABED = assets.sprite("scenery/seabed")
SURFACE = assets.sprite("scenery/surface")
HEALTH = assets.sprite("scenery/health")


def draw(picture: screen.Sprite, x: int, y: int, frame: int) -> None:
    """Draw a picture with its middle at `x` and its lower edge at `y`."""
    screen.sprite(picture, x - picture.width // 2, y - picture.height, frame)


class Effect:
    """An animation that plays once, wherever it is started."""

    def __init__(self, picture: screen.Sprite) -> None:
        self.picture = picture
        self.timer = Timer()
        self.x = self.y = 0

    def start(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.timer.start(self.picture.frames * EFFECT_FRAMES)

    def update(self) -> None:
        self.timer.tick()

    def draw(self) -> None:
        if self.timer.left:
            age = self.timer.frames - self.timer.left
            draw(self.picture, self.x, self.y, age // EFFECT_FRAMES)
