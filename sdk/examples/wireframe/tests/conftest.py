"""A bot that plays by the buttons. It points the glider at the next ring."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, LEFT, RIGHT, UP

THINK_FRAMES = 4


def steer(error, less, more):
    if abs(error) < 0.05:
        return 0
    return more if error > 0 else less


def choose_buttons(play):
    glider = play.glider
    ring = next(thing for thing in play.course.things if thing.kind.name != "SPIRE")
    here, goal = glider.position, ring.position()
    ahead = max(goal.z - here.z, 6)
    across = steer((goal.x - here.x) / ahead - glider.yaw, LEFT, RIGHT)
    return KEY1 | across | steer((goal.y - here.y) / ahead - glider.pitch, DOWN, UP)


def play_until(console, done=lambda: False):
    while console.scene_name == "Play" and not done():
        console.step(THINK_FRAMES, hold=choose_buttons(console.scene))
    console.release()


@pytest.fixture
def bot():
    return play_until
