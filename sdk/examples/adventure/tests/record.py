"""Makes the replays and scenes.py again: `python -m sdk.examples.adventure.tests.record`."""

from pillbox_tools.testing import Playtest
from sdk.examples.adventure.tests.conftest import ROUTE, start, visit
from tests.games.recording import LOOK_FRAMES, keep, write_scenes
from tests.support.catalog import Game

NAME = "adventure"
BEFORE_THE_CAVE = {"place": "shore", "came_from": "cave", "done": ["web"]}


def record(name, route, patience, save=None):
    """The frame at which each step of the route was last finished."""
    with Playtest(Game(NAME).folder, save=save, draw=False) as console:
        console.step(LOOK_FRAMES)
        start(console)
        ends = {}
        for step in route:
            visit(console, step, patience)
            ends[step] = console.frame
        console.step(300)
        keep(console, name)
    return ends


if __name__ == "__main__":
    hurried = record("hardest", ROUTE[ROUTE.index("cave") :], patience=2, save=BEFORE_THE_CAVE)
    calm = record("demo", ROUTE, patience=55)
    fisher, cave, lamp = calm["fisher Bread"], calm["cave"], calm["lamp Lens"]
    demo = range(fisher - 290, fisher), range(cave + 20, cave + 200), range(lamp + 160, lamp + 290)
    write_scenes(NAME, range(hurried["cave"], hurried["lens"]), (range(LOOK_FRAMES), *demo))
