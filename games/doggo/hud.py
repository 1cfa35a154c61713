"""What play shows beside the dog and the things: the yard, the scoreboard, tips and pop-ups."""

from micropython import const

import art
import tuning
from pillbox import assets, screen, ui
from pillbox.screen import INK, PAPER, fill_rect, number, sprite, text

GRASS = assets.sprite("scenery/grass")
BOARD = assets.sprite("scenery/board")
BOARD_MIDDLE = tuning.YARD_WIDTH + 14
_POP_FRAMES = const(36)
_POP_STEP = const(6)  # frames for each picture of the puff, and each pixel that the label rises


class Pop:
    """A puff of smoke, and a word or the points rising out of it."""

    def __init__(self) -> None:
        self.show("", 0, 0)
        self.age = _POP_FRAMES

    def show(self, label: str, x: int, y: int) -> None:
        self.label = label
        self.x = x
        self.y = y
        self.age = 0
        self.width = screen.text_width(label)
        self.left = min(max(x - self.width // 2, 1), tuning.YARD_WIDTH - self.width)
        self.color = PAPER if label.startswith("-") else INK  # a loss is light on dark

    def draw(self) -> None:
        step = self.age // _POP_STEP
        if step < art.PUFF.frames:
            sprite(art.PUFF, self.x - 6, self.y - 6, step)
        if step and self.label:
            y = max(self.y - 3 - step, 1)
            fill_rect(self.left - 1, y - 1, self.width + 1, 9, 1 - self.color)
            text(self.label, self.left, y, self.color)


class Hud:
    def __init__(self) -> None:
        self.pops = [Pop() for _ in range(3)]
        self.announce("")

    def pop(self, label: str, x: int, y: int) -> None:
        self.pops.append(self.pops.pop(0))  # the oldest is used again
        self.pops[-1].show(label, x, y)

    def announce(self, tip: str) -> None:
        self.tip = tip
        self.tip_left = tuning.TIP_FRAMES

    def update(self) -> None:
        self.tip_left -= self.tip_left > 0
        for pop in self.pops:
            if pop.age < _POP_FRAMES:
                pop.age += 1

    def draw_yard(self) -> None:
        sprite(GRASS, 0, screen.HEIGHT - GRASS.height)
        if self.tip_left:
            text(self.tip, tuning.YARD_WIDTH // 2, 20, align="center")

    def draw_pops(self) -> None:
        for pop in self.pops:
            if pop.age < _POP_FRAMES:
                pop.draw()

    def draw_board(self, score: int, level: int, frames: int) -> None:
        sprite(BOARD, tuning.YARD_WIDTH, 0)
        draw_count(score, 9)
        frames %= tuning.LEVEL_FRAMES
        if not self.tip_left or ui.blink(24):
            draw_count(level, 27)
        fill_rect(BOARD_MIDDLE - 10, 37, 20 * frames // tuning.LEVEL_FRAMES, 2, PAPER)


def draw_count(value: int, y: int) -> None:
    number(value, BOARD_MIDDLE, y, PAPER, None, 1, "center")
