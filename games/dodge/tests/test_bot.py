from pathlib import Path

import pytest

from pillbox_emulator.replay import Replay

from . import bot
from .scenes import DEMO, HARDEST

pytestmark = pytest.mark.pillbox(draw=False)


def test_the_bot_wins(console):
    bot.start(console)
    bot.play(console, bot.EXPERT)
    assert console.scene.won
    assert console.save == {"best": 300}


def test_standing_still_loses(console):
    bot.start(console)
    console.step_until(lambda: console.scene_name == "Ending")
    assert not console.scene.won


def replayed(make_console, name):
    """Yields each frame's number, and the console after it."""
    replay = Replay.load(Path(__file__).with_name(f"{name}.replay"))
    console = make_console(seed=replay.seed)
    for frame in range(replay.length):
        console.step(hold=replay.buttons_at(frame))
        yield frame, console


def test_the_hardest_replay_has_all_the_junk_and_wins(make_console):
    for frame, console in replayed(make_console, "hardest"):
        if frame in HARDEST:
            assert len(console.scene.junk) == 8
    assert console.scene.won


def test_the_demo_shows_the_title_and_play(make_console):
    names = [console.scene_name for _, console in replayed(make_console, "demo")]
    assert [{names[frame] for frame in stretch} for stretch in DEMO] == [{"Title"}, {"Play"}]
