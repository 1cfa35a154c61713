"""How many ordinary objects a game can move and draw at 60 Hz, on the SDK and on `framebuf`."""

from collections.abc import Iterator

from benchmarks.report import Row
from tests.support.bouncing import FRAMEBUF, GOAL, SDK, most_balls


def rows() -> Iterator[Row]:
    ours = most_balls(SDK)
    measured = f"{ours}; framebuf {most_balls(FRAMEBUF)}"
    yield Row("Most balls at 60 Hz, under 5% of draws dropped", measured, str(GOAL), ours >= GOAL)
