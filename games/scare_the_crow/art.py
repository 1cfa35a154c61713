"""The pictures and lettering that play needs. Other screens load their own."""

from pillbox import assets

SPOOKY = assets.font("spooky")
KEYS = assets.font("keys")

FIELD = assets.sprite("field")
HAT = assets.sprite("sprites/hat")
HEAD = assets.sprite("sprites/head")
ARM = assets.sprite("sprites/arm")
SHIRT = assets.sprite("sprites/shirt")
LEG = assets.sprite("sprites/leg")
CROW = assets.sprite("sprites/crow")
SPARKLE = assets.sprite("sprites/sparkle")

# The icons in KEYS.
HINT = "h"
POTION = "p"
CHARM = "c"
SPELL = "?"
USED = "."
CROSS = "x"
LIFE = "l"
CLOCK = "t"
