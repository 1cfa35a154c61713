"""The theme and the effects."""

from pillbox import assets

THEME = assets.tune("sounds/theme")
BARK = assets.tune("sounds/bark")
GULP = assets.tune("sounds/gulp")
BOMB = assets.tune("sounds/bomb")
OOPS = assets.tune("sounds/oops")
POP = assets.tune("sounds/pop")
WHINE = assets.tune("sounds/whine")
FANFARE = assets.tune("sounds/fanfare")
