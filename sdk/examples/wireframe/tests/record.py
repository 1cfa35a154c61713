"""Makes the replays and scenes.py again: `python -m sdk.examples.wireframe.tests.record`."""

from pillbox_tools.testing import KEY1, Playtest
from sdk.examples.wireframe.tests.conftest import play_until
from tests.games.recording import LOOK_FRAMES, keep, write_scenes
from tests.support.catalog import Game

NAME = "wireframe"


def record(replay, rings):
    """Gives the frame in which that many rings had been laid out."""
    with Playtest(Game(NAME).folder, draw=False) as console:
        console.step(LOOK_FRAMES)
        console.press(KEY1)
        play = console.scene
        play_until(console, lambda: play.course.rings >= rings)
        keep(console, replay)
        return console.frame


if __name__ == "__main__":
    end = record("hardest", 18)  # from the 12th on, each has two spires
    hardest = range(end - 200, end)
    end = record("demo", 20)
    write_scenes(NAME, hardest, (range(LOOK_FRAMES), range(end - 480, end)))
