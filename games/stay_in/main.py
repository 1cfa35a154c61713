"""Stay In, after the game that Sadale made for the 4th Alakajam."""

from pillbox import scene
from title import Title

scene.switch(Title())
