"""What play shows beside the dog and the things: the yard, the scoreboard, tips and pop-ups."""

from micropython import const

import art
import tuning
from pillbox import assets, screen
from pillbox.screen import PAPER, fill_rect, number, sprite, text

GRASS = assets.sprite("scenery/grass")
BOARD = assets.sprite("scenery/board")
BOARD_MIDDLE = tuning.YARD_WIDTH + 14
LOSS = str(tuning.LANDED_POINTS)
_POP_FRAMES = const(40)
_POP_STEP = const(4)  # frames for each picture of the puff, and each pixel that the label rises


class Pop:
    """A puff of smoke, and then a word or the points rising out of it."""

    def __init__(self) -> None:
        self.show("", 0, 0)
        self.age = _POP_FRAMES

    def show(self, label: str, x: int, y: int) -> None:
        self.label = label
        self.x = x
        self.y = y
        self.age = 0
        width = 6 * len(label)
        x = x - width // 2 if x > width // 2 else 1
        self.left = x if x + width < tuning.YARD_WIDTH else tuning.YARD_WIDTH - width

    def draw(self) -> None:
        step = self.age // _POP_STEP
        if step < art.PUFF.frames:
            sprite(art.PUFF, self.x - 6, self.y - 6, step)
            return
        y = self.y - step if self.y > step else 0
        if self.label == LOSS:
            fill_rect(self.left - 1, y - 1, 13, 9)
            text(LOSS, self.left, y, PAPER)
        else:
            text(self.label, self.left, y)


class Hud:
    def __init__(self) -> None:
        self.pops = [Pop(), Pop()]
        self.announce("")

    def pop(self, label: str, x: int, y: int) -> None:
        self.pops.reverse()  # the older is used again
        self.pops[1].show(label, x, y)

    def announce(self, tip: str) -> None:
        self.tip = tip
        self.x = (tuning.YARD_WIDTH - screen.text_width(tip)) // 2
        self.tip_left = tuning.TIP_FRAMES

    def update(self) -> None:
        if self.tip_left:
            self.tip_left -= 1
        for pop in self.pops:
            if pop.age < _POP_FRAMES:
                pop.age += 1

    def draw_yard(self) -> None:
        sprite(GRASS, 0, tuning.GROUND - 3)
        if self.tip_left:
            text(self.tip, self.x, 20)

    def draw_pops(self) -> None:
        for pop in self.pops:
            if pop.age < _POP_FRAMES:
                pop.draw()

    def draw_board(self, score: int, level: int) -> None:
        sprite(BOARD, tuning.YARD_WIDTH, 0)
        draw_count(score, 10)
        draw_count(level, 31)


def draw_count(value: int, y: int) -> None:
    """Centred by counting digits, which is quicker than measuring them."""
    size = value * -10 if value < 0 else value  # a minus sign is as wide as a digit
    number(
        value, BOARD_MIDDLE - (3 if size < 10 else 6 if size < 100 else 9 if size < 1000 else 12), y
    )
