"""The theme, and the effects that take more than one `sound.tone`."""

from pillbox import assets

THEME = assets.tune("sounds/theme")
POWER = assets.tune("sounds/power")
MISS = assets.tune("sounds/miss")
CLEAR = assets.tune("sounds/clear")
