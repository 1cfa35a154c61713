"""Breakout: a robot knocks its way out of jail, one wall at a time."""

from pillbox import scene
from title import Title

scene.switch(Title())
