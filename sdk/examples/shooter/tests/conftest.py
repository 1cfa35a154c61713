"""A bot that plays by the buttons. It tries each way in its head, and takes the safest."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, LEFT, RIGHT, UP

ACROSS = ((0, 0), (LEFT, -1), (RIGHT, 1))
UP_OR_DOWN = ((0, 0), (UP, -1), (DOWN, 1))
SPEED = 0.625
THINK_FRAMES = 3


def choose_buttons(play, bullets):
    x, y = play.ship.x, play.ship.y
    threats = [(*bullets.get(index), 4) for index in bullets.find_in(x - 12, y - 14, 32, 28)]
    threats += [(foe.x, foe.y, -0.4, 0, foe.radius + 5) for foe in play.foes]
    goal = next((foe.y for foe in play.foes if foe.x > x + 20), 36)

    def cost(dx, dy):
        total = abs(y + 2 * dy - goal) + abs(x + 2 * dx - 24) / 2
        for frames in (2, 4, 7, 11):
            ship_x = max(x + dx * SPEED * frames, 4)
            ship_y = min(max(y + dy * SPEED * frames, 11), 61)
            for left, top, vx, vy, reach in threats:
                gap = max(abs(left + 1 + vx * frames - ship_x), abs(top + 1 + vy * frames - ship_y))
                total += max(reach - gap, 0) ** 2 * 60 / frames
        return total

    ways = [(cost(dx, dy), a | b) for a, dx in ACROSS for b, dy in UP_OR_DOWN]
    return KEY1 | min(ways)[1]


def play_until(console, done=lambda: False):
    while console.scene_name == "Play" and not done():
        console.step(THINK_FRAMES, hold=choose_buttons(console.scene, console.game.bullets))
    console.release()


@pytest.fixture
def bot():
    return play_until
