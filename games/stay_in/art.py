"""The pictures, and the sky behind them."""

from pillbox import assets
from pillbox.screen import PAPER, Sprite, sprite
from tuning import PIXEL

HERO = assets.sprite("sprites/hero")
CLOUD = assets.sprite("sprites/cloud")
CONVEYOR = assets.sprite("sprites/conveyor")
COIN = assets.sprite("sprites/coin")
BULLET = assets.sprite("sprites/bullet")
MINE = assets.sprite("sprites/mine")
BULLET_WARNING = assets.sprite("sprites/bullet_warning")
MINE_WARNING = assets.sprite("sprites/mine_warning")
ENEMY = assets.sprite("sprites/enemy")
ALERT = assets.sprite("sprites/alert")
BURST = assets.sprite("sprites/burst")
STARS = assets.sprite("sprites/stars")
NEWS = assets.sprite("hud/news")
SCORE = assets.sprite("hud/score")
ADVICE = assets.sprite("hud/advice")
FACTORS = assets.sprite("sprites/factors")


def draw(picture: Sprite, x: int, y: int, frame: int) -> None:
    """Draw a sprite with its centre at a place in the game's fine units."""
    x = x // PIXEL - picture.width // 2
    y = y // PIXEL - picture.height // 2
    sprite(picture, x, y, frame)


def draw_stars(drift: int) -> None:
    """Two patches of stars, which have risen by `drift` pixels and come round again."""
    sprite(STARS, 14, (46 - drift) % 88 - 24, 0, False, False, PAPER)
    sprite(STARS, 84, (80 - drift) % 88 - 24, 1, False, False, PAPER)
