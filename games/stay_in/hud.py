"""The score, and a line of news or advice, along the top of the screen."""

import art
import factors
from pillbox import screen


def draw_score(score: int) -> None:
    screen.fill_rect(0, 0, screen.text_width(score) + 11, 9)
    screen.sprite(art.COIN, 0, 0)
    screen.number(score, 10, 1, screen.PAPER)


def draw_advice(text: str, right: int = screen.WIDTH) -> int:
    """Returns the x at which it starts."""
    x = right - screen.text_width(text, screen.TINY) - 1
    screen.fill_rect(x - 1, 0, screen.WIDTH, 8)
    screen.text(text, x, 1, screen.PAPER, screen.TINY)
    return x


def draw_factor(factor: int, level: int) -> None:
    x = draw_advice(factors.NAMES[factor], screen.WIDTH - 10)
    screen.fill_rect(x - 10, 0, 9, 8)
    screen.sprite(art.FACTORS, x - 9, 0, factor)
    screen.number(level, screen.WIDTH - 9, 1, screen.PAPER, screen.TINY)
