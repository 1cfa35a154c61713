"""Breakout: a robot knocks its way out of jail, one wall at a time."""

# ruff: noqa: F401
# What is imported here stays loaded. All else comes and goes with its stage.
import levels
import paddle
import stages
from pillbox import lazy, saved, ui

lazy.switch(stages.title, 1)
