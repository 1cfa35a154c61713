"""Whole frames of a swarm and of a raycaster, each beside the same game written for `framebuf`."""

from collections.abc import Iterator

from benchmarks.report import Row
from pillbox_base.board import board_names
from tests.support.crowds import (
    BALLS,
    FRAMEBUF_BALLS,
    FRAMEBUF_RAYCASTER,
    MOST_BALLS,
    RAYCASTER,
    RAYCASTER_AND_SPRITES,
    SWARM_AND_BOX,
    SWARM_AND_MAP,
    measure,
    with_balls,
)


def rows() -> Iterator[Row]:
    for board in board_names():
        balls = measure(FRAMEBUF_BALLS, 6, board)
        walls = measure(FRAMEBUF_RAYCASTER, 60, board)
        for what, main, peer in (
            (f"{BALLS:,} balls, tested against a box", SWARM_AND_BOX, balls),
            (f"{BALLS:,} balls, tested against a tile map", SWARM_AND_MAP, None),
            (f"{MOST_BALLS:,} balls, tested against a box", with_balls(MOST_BALLS), None),
            ("128 textured columns", RAYCASTER, walls),
            ("128 textured columns, fading, and 10 sprites", RAYCASTER_AND_SPRITES, None),
        ):
            ours = measure(main, 300, board, "auto")
            measured = f"{ours}; {ours.dropped:.1%} of draws dropped"
            yield Row(f"{board}: {what}", measured, "under 5%", ours.dropped < 0.05)
            if peer:
                times = peer.instructions / ours.instructions
                yield Row(f"{board}: the same on framebuf", f"{peer}; {times:.1f}x as many")
