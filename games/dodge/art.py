"""The pictures that the game is drawn with."""

from pillbox import assets
from pillbox.screen import Sprite, sprite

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
