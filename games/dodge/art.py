"""The pictures that the game is drawn with."""

from pillbox import assets, scene
from pillbox.screen import Sprite, sprite
from tuning import EFFECT_FRAMES

BACKDROP = assets.sprite("backdrop")
HUD = assets.sprite("hud")
CRAB = assets.sprite("sprites/crab")
SHIELD = assets.sprite("sprites/shield")
LASER = assets.sprite("sprites/laser")
JUNK = assets.sprite("sprites/junk")
BUBBLE = assets.sprite("sprites/bubble")
PUFF = assets.sprite("sprites/puff")
BURST = assets.sprite("sprites/burst")


def draw(picture: Sprite, x: int, y: int, frame: int) -> None:
    """Draw a picture with its middle at `x` and its lower edge at `y`."""
    sprite(picture, x - picture.width // 2, y - picture.height, frame)


class Effect:
    """An animation that plays once, wherever it is started."""

    def __init__(self, picture: Sprite) -> None:
        self.picture = picture
        self.length = picture.frames * EFFECT_FRAMES
        self.x = self.y = 0
        self.started = -self.length

    def start(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.started = scene.frame()

    def draw(self, now: int) -> None:
        age = now - self.started
        if age < self.length:
            draw(self.picture, self.x, self.y, age // EFFECT_FRAMES)
