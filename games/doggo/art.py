"""The pictures and the sounds."""

import tuning
from pillbox import assets

LOGO = assets.sprite("title/logo")
PORTRAIT = assets.sprite("title/portrait")
GRASS = assets.sprite("scenery/grass")
BOARD = assets.sprite("scenery/board")

BODIES = assets.sprite("dogs/bodies")
HEADS = assets.sprite("dogs/heads")
FACES = assets.sprite("dogs/faces")
COSTUMES = assets.sprite("dogs/costumes")

THINGS = {
    tuning.STEAK: assets.sprite("things/steak"),
    tuning.SQUIRREL: assets.sprite("things/squirrel"),
    tuning.BOMB: assets.sprite("things/bomb"),
    tuning.BONE: assets.sprite("things/bone"),
    tuning.CAT: assets.sprite("things/cat"),
    tuning.BEE: assets.sprite("things/bee"),
}
BARKS = assets.sprite("things/bark")
PUFF = assets.sprite("things/puff")
BLAST = assets.sprite("things/blast")
STARS = assets.sprite("things/stars")

THEME = assets.tune("sounds/theme")
WOOF = assets.tune("sounds/bark")
GULP = assets.tune("sounds/gulp")
BOOM = assets.tune("sounds/bomb")
OOPS = assets.tune("sounds/oops")
POP = assets.tune("sounds/pop")
WHINE = assets.tune("sounds/whine")
FANFARE = assets.tune("sounds/fanfare")
