"""Makes the replays and scenes.py again: `python -m sdk.examples.raycaster.tests.record`."""

from pillbox_tools.testing import Playtest
from sdk.examples.raycaster.tests.conftest import play
from tests.games.recording import LOOK_FRAMES, keep, write_scenes
from tests.support.catalog import Game

NAME = "raycaster"

if __name__ == "__main__":
    with Playtest(Game(NAME).folder, draw=False) as console:
        console.step(LOOK_FRAMES)
        play(console)
        assert console.scene.escaped
        keep(console, "demo")
        keep(console, "hardest")
    # The first ghosts come near within these.
    write_scenes(NAME, range(560, 860), (range(LOOK_FRAMES), range(120, 240), range(480, 840)))
