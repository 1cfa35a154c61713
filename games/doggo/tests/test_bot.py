from pathlib import Path

import pytest

from pillbox_emulator.replay import Replay

from . import bot
from .scenes import DEMO, HARDEST
from .yard import LEVEL_FRAMES

pytestmark = pytest.mark.pillbox(draw=False)


@pytest.mark.pillbox(seed=2)
def test_the_bot_reaches_the_bombs_and_barks_them_away(console):
    game = bot.start(console)
    bot.play(console, bot.EXPERT, frames=4 * LEVEL_FRAMES)
    assert (console.scene_name, game.level) == ("Play", 5)  # bombs fell all through level 4


def replayed(make_console, name):
    """Yields the console after each frame."""
    replay = Replay.load(Path(__file__).with_name(f"{name}.replay"))
    console = make_console(seed=replay.seed)
    for frame in range(replay.length):
        console.step(hold=replay.buttons_at(frame))
        yield console


def test_the_hardest_replay_meets_every_kind_of_thing_and_reaches_the_end(make_console):
    kinds = set()
    for console in replayed(make_console, "hardest"):
        if console.frame - 1 in HARDEST:
            assert console.scene.level == len(console.module("tuning").LEVELS)
            kinds |= {thing.kind for thing in console.scene.things}
    assert kinds == set(console.module("tuning").KINDS)
    assert console.scene_name == "End"


def test_the_demo_shows_the_title_the_dogs_and_play(make_console):
    names = [console.scene_name for console in replayed(make_console, "demo")]
    shown = [{names[frame] for frame in stretch} for stretch in DEMO]
    assert shown == [{"Title"}, {"Choice"}, {"Play"}]
