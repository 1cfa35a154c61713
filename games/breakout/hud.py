"""The court's edges, the panel at the right, and the words that appear in play."""

import capsule
import tuning
from pillbox import assets, screen, ui
from pillbox.buttons import KEY1
from pillbox.screen import INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.timers import Timer
    from play import Play

PANEL = assets.sprite("pictures/panel")
HEARTS = assets.sprite("sprites/hearts")

LEFT = tuning.RIGHT_WALL
BAR_WIDTH = 12
MESSAGE_Y = 42


def draw(game: "Play") -> None:
    screen.fill_rect(0, 0, LEFT, 1)
    screen.fill_rect(0, 0, 1, screen.HEIGHT)
    screen.sprite(PANEL, LEFT, 0)
    draw_number(game.level, 8)
    draw_number(game.cleared, 26)
    screen.sprite(HEARTS, screen.WIDTH - 8 * game.lives, 38)  # lost ones are off the edge
    if game.wide.left:
        draw_power(capsule.WIDE, game.wide, 49)
    if game.slow.left:
        draw_power(capsule.SLOW, game.slow, 57)


def draw_number(value: int, y: int) -> None:
    screen.number(value, LEFT + 11 - 3 * (value > 9) - 3 * (value > 99), y, PAPER)


def draw_power(kind: int, timer: "Timer", y: int) -> None:
    screen.sprite(capsule.POWERS, LEFT + 2, y, kind)
    screen.fill_rect(LEFT + 13, y + 1, 1 + (BAR_WIDTH - 1) * timer.left // timer.frames, 3, PAPER)


def announce(text: str) -> None:
    screen.text(text, tuning.MIDDLE, MESSAGE_Y, INK, None, 1, "center")


def ask_to_serve() -> None:
    if ui.blink():
        ui.hint(KEY1, "Serve", tuning.MIDDLE - 18, MESSAGE_Y)
