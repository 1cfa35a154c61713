"""The pictures that several scenes show."""

from pillbox import assets
from pillbox.screen import Sprite, sprite
from tuning import PIXEL

HERO = assets.sprite("sprites/hero")
CLOUD = assets.sprite("sprites/cloud")
CONVEYOR = assets.sprite("sprites/conveyor")
COIN = assets.sprite("sprites/coin")
BULLET = assets.sprite("sprites/bullet")
MINE = assets.sprite("sprites/mine")
ENEMY = assets.sprite("sprites/enemy")
ALERT = assets.sprite("sprites/alert")
FACTORS = assets.sprite("sprites/factors")


def draw(picture: Sprite, x: int, y: int, frame: int, flip: bool = False) -> None:
    """Draw a sprite with its centre at a place in the game's fine units."""
    x = x // PIXEL - picture.width // 2
    y = y // PIXEL - picture.height // 2
    sprite(picture, x, y, frame, flip)
