"""The heading that the menu's pages share."""

import art
from pillbox import screen


def draw(heading: str) -> None:
    screen.clear()
    screen.fill_rect(0, 0, screen.WIDTH, 12)
    screen.text(heading, 64 - 4 * len(heading), 1, screen.PAPER, art.SPOOKY)
