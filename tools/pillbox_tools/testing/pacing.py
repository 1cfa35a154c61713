"""Lets a game's own tests hold a scene that they have set up to the frame rate."""

from collections.abc import Iterable

from pillbox_tools.testing.playtest import Playtest

_SETTLING_FRAMES = 30  # to catch up: setting a scene up on the chip core takes console time


def dropped_draws_while(console: Playtest, holds: Iterable[int]) -> list[int]:
    """Run a frame with each of `holds` down, and list those that were too late to be drawn."""
    console.step(_SETTLING_FRAMES)
    dropped = []
    for frame, held in enumerate(holds):
        console.emulator.step(held, draw="auto")
        if console.emulator.dropped_draw:
            dropped.append(frame)
    return dropped
