"""The theme, and the effects that take more than one `sound.tone`."""

from pillbox import assets

THEME = assets.tune("sounds/theme")
COIN = assets.tune("sounds/coin")
WARNING = assets.tune("sounds/warning")
ENEMY = assets.tune("sounds/enemy")
POP = assets.tune("sounds/pop")
LOSE = assets.tune("sounds/lose")
RECORD = assets.tune("sounds/record")
