"""Makes the replays and scenes.py again: `python -m sdk.examples.platformer.tests.record`."""

from pillbox_tools.testing import KEY1, Playtest
from sdk.examples.platformer.tests.conftest import play_until
from tests.games.recording import LOOK_FRAMES, keep, write_scenes
from tests.support.catalog import Game

NAME = "platformer"

if __name__ == "__main__":
    with Playtest(Game(NAME).folder, draw=False) as console:
        console.step(LOOK_FRAMES)
        console.press(KEY1)
        starts = []
        for number in range(3):
            play_until(console, lambda number=number: console.scene.number == number)
            starts.append(console.frame)
        play_until(console)
        keep(console, "demo")
        keep(console, "hardest")
    stretches = (range(start + 120, start + 320) for start in starts)
    write_scenes(NAME, range(starts[0], starts[0] + 300), (range(LOOK_FRAMES), *stretches))
