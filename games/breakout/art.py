"""The pictures that stay loaded."""

from pillbox import assets

PADDLE = assets.sprite("sprites/paddle")
WIDE_PADDLE = assets.sprite("sprites/wide_paddle")
FACE = assets.sprite("sprites/face")
BALL = assets.sprite("sprites/ball")
CAPSULE = assets.sprite("sprites/capsule")
POWERS = assets.sprite("sprites/powers")
RUBBLE = assets.sprite("sprites/rubble")
GLINT = assets.sprite("sprites/glint")
HEART = assets.sprite("sprites/heart")
PANEL = assets.sprite("pictures/panel")
