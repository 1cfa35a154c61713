"""The pictures that several scenes show."""

from pillbox import assets

THINGS = (
    assets.sprite("things/steak"),
    assets.sprite("things/squirrel"),
    assets.sprite("things/bomb"),
    assets.sprite("things/bone"),
    assets.sprite("things/cat"),
    assets.sprite("things/bee"),
)
BARK = assets.sprite("things/bark")
PUFF = assets.sprite("things/puff")
