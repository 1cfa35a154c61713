"""Doggo: catch the steaks, and bark at the squirrels and the bombs."""

# ruff: noqa: F401
# What is imported here stays loaded. All else comes and goes with its stage.
import art
import looks
import sounds
import stages
import tuning
from pillbox import lazy, saved, sound, ui

sound.play_music(sounds.THEME)
lazy.switch(stages.title)
