"""The theme, and the effects that take more than one `sound.tone`."""

from pillbox import assets

THEME = assets.tune("sounds/theme")
RIGHT = assets.tune("sounds/right")
WRONG = assets.tune("sounds/wrong")
MAGIC = assets.tune("sounds/magic")
VICTORY = assets.tune("sounds/victory")
DEFEAT = assets.tune("sounds/defeat")
