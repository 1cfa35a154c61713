"""A game of bouncing balls, each an ordinary object, and the pace that it keeps."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from pillbox_emulator.console import Console
from pillbox_emulator.devices.clock import SECOND
from pillbox_tools.rom import load_game
from tests.support.workloads import BALL_UPDATE

GOAL = 230
_MOST_DROPPED = 0.05
_SETTLING_FRAMES = 20

_GAME = """
import random
{setup}

{mark}
class Ball:
    def __init__(self):
        self.x, self.y = random.uniform(0, 120), random.uniform(0, 56)
        self.vx, self.vy = random.uniform(-1.5, 1.5), random.uniform(-1.5, 1.5)

{update}
    def draw(self):
        {ball}

balls = [Ball() for _ in range({count})]
draws = 0

{mark}
def update():
    for ball in balls:
        ball.update()

{mark}
def draw():
    global draws
    draws += 1
    {clear}
    for ball in balls:
        ball.draw()
    {text}(f"Balls: {{len(balls)}}", 0, 0)
"""
SDK = {
    "setup": "from pillbox import screen\n"
    'BALL = screen.make_sprite("..####.. .#oooo#." + " #oooooo#" * 4 + " .#oooo#. ..####..")',
    "ball": "screen.sprite(BALL, self.x, self.y)",
    "clear": "screen.clear()",
    "text": "screen.text",
    "mark": "",
}
COMPILED = SDK | {"setup": f"from pillbox import compiled\n{SDK['setup']}", "mark": "@compiled"}
# It draws the ball's ink alone, and its picture is never sent, both of which favour it.
FRAMEBUF = {
    "setup": 'framebuf = __import__("framebuf")\n'
    "fb = framebuf.FrameBuffer(bytearray(1024), 128, 64, framebuf.MONO_VLSB)\n"
    "ink = bytearray((0x3C, 0x42, 0x81, 0x81, 0x81, 0x81, 0x42, 0x3C))\n"
    "BALL = framebuf.FrameBuffer(ink, 8, 8, framebuf.MONO_VLSB)",
    "ball": "fb.blit(BALL, int(self.x), int(self.y), 0)",
    "clear": "fb.fill(0)",
    "text": "fb.text",
    "mark": "",
}


class Pace(NamedTuple):
    updates_a_second: float
    dropped: float  # the share of draws

    @property
    def keeps_up(self) -> bool:
        return self.updates_a_second > 59.8 and self.dropped < _MOST_DROPPED


def pace(drawing: dict[str, str], count: int, frames: int = 300) -> Pace:
    """On the U585, in console time, with the firmware and its collections."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text('title = "Bouncing"')
        Path(folder, "main.py").write_text(_GAME.format(count=count, update=BALL_UPDATE, **drawing))
        game = load_game(folder)
    with Console(game, core="chip", seed=1) as console:
        console.step(frames=_SETTLING_FRAMES, draw="auto")
        console.core.evaluate("import main; main.draws = 0")
        began = console.hardware.clock.now
        console.step(frames=frames, draw="auto")
        seconds = (console.hardware.clock.now - began) / SECOND
        draws = int(console.core.evaluate("import main; print(main.draws)"))
    return Pace(frames / seconds, 1 - draws / frames)


def most_balls(drawing: dict[str, str], beyond: int = 320) -> int:
    """To the nearest five."""
    fits, fails = 0, beyond // 5
    while fails - fits > 1:
        middle = (fits + fails) // 2
        fits, fails = (middle, fails) if pace(drawing, 5 * middle).keeps_up else (fits, middle)
    return 5 * fits
