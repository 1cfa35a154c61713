"""A player of Crypt, who knows the map and uses only the buttons."""

import math
from collections import deque

import pytest

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP


def next_place(level, player, goals):
    """The middle of the next cell on the shortest way to any of the goals."""
    here = int(player.x) + 0.5, int(player.y) + 0.5
    onward = {goal: goal for goal in goals}
    queue = deque(goals)
    while here not in onward:
        x, y = place = queue.popleft()
        for way in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if way not in onward and not level.get(*way):
                onward[way] = place
                queue.append(way)
    return onward[here]


def choose(console):
    play, game = console.scene, console.game
    player = play.player
    x, y = next_place(play.level, player, play.gems or [game.DOOR])
    turn = (math.degrees(math.atan2(y - player.y, x - player.x)) - player.angle + 180) % 360 - 180
    held = RIGHT if turn > 3 else LEFT if turn < -3 else 0
    if abs(turn) < 35:
        held |= UP
    for ghost in play.ghosts:
        if player.distance(ghost.place) < 1.3 and player.sees(ghost.place):
            held |= KEY1 & ~console.held
    return held


def play(console, limit=7200):
    """From the title to the ending."""
    console.press(KEY1)
    while console.scene_name == "Play" and console.frame < limit:
        console.step(hold=choose(console))
    console.release()


@pytest.fixture
def bot():
    return play
