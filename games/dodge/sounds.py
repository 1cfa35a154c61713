"""The sound effects."""

from pillbox import assets

LASER = assets.tune("sounds/laser")
SMASH = assets.tune("sounds/smash")
HURT = assets.tune("sounds/hurt")
BOUNCE = assets.tune("sounds/bounce")
MORE = assets.tune("sounds/more")
POWER = assets.tune("sounds/power")
WARNING = assets.tune("sounds/warning")
SPENT = assets.tune("sounds/spent")
WIN = assets.tune("sounds/win")
LOSE = assets.tune("sounds/lose")
