"""All of Thumby's API, in one module."""

# ruff: noqa: F401
from thumby.lib import thumbyHardware
from thumby.lib.thumbyAudio import audio
from thumby.lib.thumbyButton import (
    actionJustPressed,
    actionPressed,
    buttonA,
    buttonB,
    buttonD,
    buttonL,
    buttonR,
    buttonU,
    dpadJustPressed,
    dpadPressed,
    inputJustPressed,
    inputPressed,
)
from thumby.lib.thumbyGraphics import display
from thumby.lib.thumbyHardware import i2c, reset, spi, swA, swB, swBuzzer, swD, swL, swR, swU
from thumby.lib.thumbyLink import link
from thumby.lib.thumbySaves import saveData
from thumby.lib.thumbySprite import Sprite

__version__ = "2.0"
