"""The strip along the top: health, the power in use, and the count of dodges."""

import art
import tuning
from crab import Crab
from pillbox.screen import PAPER, fill_rect, number, sprite, text
from powers import NAMES, Power

METER_X = 9
STEP_WIDTH = 3
POWER_X = 46
POWER_WIDTH = 34
COUNT_RIGHT = 104


def draw(crab: Crab, power: Power, dodges: int) -> None:
    sprite(art.HUD, 0, 0)  # with a full health meter
    draw_health(crab)
    draw_power(power)
    number(dodges, COUNT_RIGHT, 1, PAPER, align="right")


def draw_health(crab: Crab) -> None:
    """Paint over the lost steps, leaving a stub of each. One that was just lost flickers first."""
    steps = crab.health + (crab.hurt.left // 6 % 2 if crab.health else 0)
    lost = tuning.HEALTH - steps
    fill_rect(METER_X + steps * STEP_WIDTH, 1, lost * STEP_WIDTH, 6)


def draw_power(power: Power) -> None:
    if power.kind is not None:
        width = POWER_WIDTH * power.timer.left // power.timer.frames
        fill_rect(POWER_X, 9, width + 1, 1, PAPER)
        if power.shows():
            text(NAMES[power.kind], POWER_X, 1, PAPER)
