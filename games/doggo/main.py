"""Doggo: catch the steaks, and bark at the squirrels and the bombs."""

import play  # noqa: F401  (imported here so that it stays loaded, with all that it uses)
import sounds
import stages
from pillbox import lazy, sound

sound.play_music(sounds.THEME)
lazy.switch(stages.title)
