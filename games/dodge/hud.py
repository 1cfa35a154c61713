"""The strip along the top: health, the power in use, and the count of dodges."""

import art
import powers
import tuning
from pillbox import scene, screen
from pillbox.screen import PAPER, WIDTH

METER_X = 9
STEP_WIDTH = 3
POWER_X = 46
POWER_WIDTH = 34
WAVE_WIDTH = art.SURFACE.width - WIDTH
OUT_OF = "/%d" % tuning.GOAL
OUT_OF_X = WIDTH - screen.text_width(OUT_OF) - 1


def draw(health: int, power: powers.Power, dodges: int) -> None:
    screen.sprite(art.SURFACE, scene.frame() // 8 % WAVE_WIDTH - WAVE_WIDTH, 0)
    draw_health(health)
    draw_power(power)
    draw_count(dodges)


def draw_health(health: int) -> None:
    """The picture is of a full meter. Painting over the lost steps leaves a stub of each."""
    screen.sprite(art.HEALTH, 1, 1)
    lost = tuning.HEALTH - health
    screen.fill_rect(METER_X + health * STEP_WIDTH, 1, lost * STEP_WIDTH, 6)


def draw_power(power: powers.Power) -> None:
    if power.kind is not None:
        width = POWER_WIDTH * power.timer.left // power.timer.frames
        screen.fill_rect(POWER_X, 8, width + 1, 1, PAPER)
        if power.shows():
            screen.text(powers.NAMES[power.kind], POWER_X, 0, PAPER)


def draw_count(dodges: int) -> None:
    screen.number(dodges, OUT_OF_X - 1, 1, PAPER, align="right")
    screen.text(OUT_OF, OUT_OF_X, 1, PAPER)
