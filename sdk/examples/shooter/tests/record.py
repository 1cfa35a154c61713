"""Makes the replays and scenes.py again: `python -m sdk.examples.shooter.tests.record`."""

from pillbox_tools.testing import KEY1, LEFT, Playtest
from sdk.examples.shooter.tests.conftest import play_until
from tests.games.recording import LOOK_FRAMES, keep, write_scenes
from tests.support.catalog import Game

NAME = "shooter"


def record(replay, stages_from_the_end):
    """Gives the frames in which the boss came and fell."""
    with Playtest(Game(NAME).folder, save={"reached": 4}, draw=False) as console:
        console.step(LOOK_FRAMES)
        for _ in range(stages_from_the_end):
            console.press(LEFT)
        console.press(KEY1)
        play = console.scene
        play_until(console, lambda: play.boss)
        came = console.frame
        play_until(console, lambda: not play.boss)
        fell = console.frame
        play_until(console, lambda: console.frame > fell + 120)
        keep(console, replay)
    return came, fell


if __name__ == "__main__":
    came, _ = record("hardest", 1)
    hardest = range(came + 200, came + 400)
    came, fell = record("demo", 3)
    demo = (range(LOOK_FRAMES), range(came - 400, came - 250), range(fell - 340, fell + 100))
    write_scenes(NAME, hardest, demo)
