"""The night sky behind everything."""

import tuning
from pillbox import screen
from pillbox.screen import HEIGHT, PAPER, fill_rect

# x, y, x, y ...
NEAR = bytes((9, 20, 47, 52, 78, 9, 113, 37))
FAR = bytes((27, 41, 61, 27, 96, 58, 123, 12))


def draw(time: int) -> None:
    """Clear the screen to the sky as it is after `time` ticks."""
    screen.clear(screen.INK)
    time = time * tuning.STAR_DRIFT // tuning.SECOND
    draw_layer(NEAR, time)
    draw_layer(FAR, time // 2)


def draw_layer(stars: bytes, risen: int) -> None:
    at = len(stars)
    while at:
        at -= 2
        fill_rect(stars[at], (stars[at + 1] - risen) % HEIGHT, 1, 1, PAPER)
