"""What play shows beside the dog and the things: the yard, the scoreboard, tips and pop-ups."""

import art
import tuning
from pillbox import assets, screen, ui
from pillbox.screen import INK, PAPER

GRASS = assets.sprite("scenery/grass")
BOARD = assets.sprite("scenery/board")
BOARD_MIDDLE = tuning.YARD_WIDTH + 14
POP_FRAMES = 36
PUFF_FRAMES = 6  # for each of its pictures


class Pop:
    """A puff of smoke, and a word or the points rising out of it."""

    def __init__(self) -> None:
        self.show("", 0, 0)
        self.age = POP_FRAMES

    def show(self, label: str, x: int, y: int) -> None:
        self.label = label
        self.x = x
        self.y = y
        self.age = 0

    def draw(self) -> None:
        if self.age < PUFF_FRAMES * art.PUFF.frames:
            screen.sprite(art.PUFF, self.x - 6, self.y - 6, self.age // PUFF_FRAMES)
        if self.age >= PUFF_FRAMES:
            width = screen.text_width(self.label)
            x = min(max(self.x - width // 2, 1), tuning.YARD_WIDTH - width)
            self.draw_label(x, max(self.y - 3 - self.age // 6, 1), width)

    def draw_label(self, x: int, y: int, width: int) -> None:
        loss = self.label.startswith("-")
        screen.fill_rect(x - 1, y - 1, width + 1, 9, INK if loss else PAPER)
        screen.text(self.label, x, y, PAPER if loss else INK)


class Hud:
    def __init__(self) -> None:
        self.pops = [Pop() for _ in range(3)]
        self.popped = 0
        self.announce("")

    def pop(self, label: str, x: int, y: int) -> None:
        self.popped = (self.popped + 1) % len(self.pops)
        self.pops[self.popped].show(label, x, y)

    def announce(self, tip: str) -> None:
        self.tip = tip
        self.tip_left = tuning.TIP_FRAMES

    def update(self) -> None:
        self.tip_left -= self.tip_left > 0
        for pop in self.pops:
            pop.age += pop.age < POP_FRAMES

    def draw_yard(self) -> None:
        for tuft in range(tuning.YARD_WIDTH // GRASS.width):
            screen.sprite(GRASS, tuft * GRASS.width, screen.HEIGHT - GRASS.height)
        if self.tip_left:
            centred(self.tip, tuning.YARD_WIDTH // 2, 20)

    def draw_pops(self) -> None:
        for pop in self.pops:
            if pop.age < POP_FRAMES:
                pop.draw()

    def draw_board(self, score: int, level: int, frames: int) -> None:
        screen.sprite(BOARD, tuning.YARD_WIDTH, 0)
        draw_count(score, 9)
        frames %= tuning.LEVEL_FRAMES
        if not self.tip_left or ui.blink(24):
            draw_count(level, 27)
        screen.fill_rect(BOARD_MIDDLE - 10, 37, 20 * frames // tuning.LEVEL_FRAMES, 2, PAPER)


def centred(text: str, x: int, y: int) -> None:
    screen.text(text, x, y, INK, None, 1, "center")


def draw_count(value: int, y: int) -> None:
    screen.number(value, BOARD_MIDDLE, y, PAPER, None, 1, "center")
