"""The night sky behind everything."""

import tuning
from pillbox import screen


def draw(time: int) -> None:
    """Clear the screen to the sky as it is after `time` ticks."""
    screen.clear(screen.INK)
    for star in range(tuning.STARS):
        # Odd stars are further off, and drift at half the speed.
        y = star * star * 23 - time * tuning.STAR_DRIFT // (tuning.SECOND << star % 2)
        screen.fill_rect((star * 51 + 9) % screen.WIDTH, y % screen.HEIGHT, 1, 1, screen.PAPER)
