"""A swarm and a raycaster, the same written for `framebuf`, and what their frames cost."""

from statistics import fmean
from typing import NamedTuple

from pillbox_emulator.console import Console, Draw
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.mailbox import Status
from pillbox_tools.profiling.measure import play_frame
from tests.support.budgets import probe_rom

BALLS = 1500
MOST_BALLS = 3500  # the target

_BALL = "..####.. .#oooo#. #oooooo# #oooooo# #oooooo# #oooooo# .#oooo#. ..####.."
_BRICKS = "######## #ooooooo #ooooooo #ooooooo ######## oooo#ooo oooo#ooo oooo#ooo"
_MAZE = """
    ################ #......#.......# #......#..##...# #..............# #...#......#...#
    #...#..##..#...# #.......#......# ###..#.....##..# #....#.........# ################
""".split()  # noqa: SIM905

_SWARM = f"""
import random
from pillbox import raycast, screen
from pillbox.swarm import Swarm

balls = Swarm(screen.make_sprite({_BALL!r}), {BALLS}, "bounce", gravity=0.05, bounce=0.95)
level = raycast.make_map({_MAZE[1:9]}, screen.make_sprite({_BRICKS!r}))
for _ in range({BALLS}):
    speed = random.uniform(-1.5, 1.5), random.uniform(-1.5, 1.5)
    balls.add(random.uniform(0, 120), random.uniform(0, 56), *speed)

def update():
    global hits
    balls.update()
    hits = %s

def draw():
    screen.clear()
    balls.draw()
    screen.text(f"Hits: {{hits}}", 0, 0)
"""
SWARM_AND_BOX = _SWARM % "balls.count_in(56, 24, 16, 16)"
SWARM_AND_MAP = _SWARM % "balls.count_on(level)"

# Nothing sends this picture to the panel, which flatters it.
_FRAMEBUF = """
import framebuf, gc, math, random

def frame_buffer(width, height):
    return framebuf.FrameBuffer(bytearray(width * height // 8), width, height, framebuf.MONO_VLSB)

fb = frame_buffer(128, 64)
"""

FRAMEBUF_BALLS = f"""{_FRAMEBUF}
ink, paper = frame_buffer(8, 8), frame_buffer(8, 8)
for y, row in enumerate({_BALL!r}.split()):
    for x, mark in enumerate(row):
        ink.pixel(x, y, mark == "#")
        paper.pixel(x, y, mark != "o")

balls = [None] * {BALLS}
for n in range({BALLS}):
    if n % 100 == 0:  # or the balls end up scattered over the whole heap
        gc.collect()
    dx, dy = random.uniform(-1.5, 1.5), random.uniform(-1.5, 1.5)
    balls[n] = [random.uniform(0, 120), random.uniform(0, 56), dx, dy]

def update():
    global hits
    hits = 0
    for ball in balls:
        x, y, dx, dy = ball
        dy += 0.05
        x += dx
        y += dy
        if x < 0 or x > 120:
            dx *= -0.95
        if y > 56:
            y = 56
            dy *= -0.95
        if 48 < x < 72 and 16 < y < 40:
            hits += 1
        ball[0], ball[1], ball[2], ball[3] = x, y, dx, dy

def draw():
    fb.fill(0)
    for x, y, _, _ in balls:
        x, y = int(x), int(y)
        fb.blit(paper, x, y, 1)
        fb.blit(ink, x, y, 0)
    fb.text(f"Hits: {{hits}}", 0, 0)
"""

# It goes round in a circle, so that it sees both near walls and far ones.
_WALK = """
x, y, angle = 2.5, 1.5, 0

def update():
    global x, y, angle
    angle += 6
    x += math.cos(math.radians(angle)) / 8
    y += math.sin(math.radians(angle)) / 8
"""

_RAYCASTER = f"""
import math
from pillbox import raycast, screen

level = raycast.make_map({_MAZE}, screen.make_sprite({_BRICKS!r}))
ball = screen.make_sprite({_BALL!r})
places = [(1.5 + n * 5 %% 13, 1.5 + n %% 3) for n in range(%d)]
{_WALK}
def draw():
    screen.clear()
    raycast.walls(level, x, y, angle, fade=%d)
    for place in sorted(places, key=lambda at: -abs(at[0] - x) - abs(at[1] - y)):
        raycast.sprite(ball, *place, size=0.5)
"""
RAYCASTER = _RAYCASTER % (0, 0)
RAYCASTER_AND_SPRITES = _RAYCASTER % (10, 12)

# Lists, since taking a string's character searches all of MicroPython's names, the firmware's too.
FRAMEBUF_RAYCASTER = f"""{_FRAMEBUF}
MAZE = [[mark == "#" for mark in row] for row in {_MAZE}]
BRICKS = [[mark == "#" for mark in row] for row in {_BRICKS.split()}]
{_WALK}
def draw():
    fb.fill(0)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    for ray in range(128):
        aside = (ray - 63.5) / 91
        dx, dy = cos - sin * aside or 1e-9, sin + cos * aside or 1e-9
        column, row = int(x), int(y)
        every_x, every_y = abs(1 / dx), abs(1 / dy)
        next_x, next_y = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
        while not MAZE[row][column]:
            crosses_row = next_y < next_x
            if crosses_row:
                depth = next_y
                next_y += every_y
                row += 1 if dy > 0 else -1
            else:
                depth = next_x
                next_x += every_x
                column += 1 if dx > 0 else -1
        along = int(8 * (x + depth * dx if crosses_row else y + depth * dy)) & 7
        height = int(91 / depth)
        top = 32 - height // 2
        for step in range(8):
            if BRICKS[step][along]:
                fb.vline(ray, top + step * height // 8, height // 8 + 1, 1)
"""


class Frames(NamedTuple):
    instructions: float  # the mean, with the firmware's work and collections
    worst_percent: float
    dropped: float  # the share of draws

    def __str__(self) -> str:
        return f"{self.instructions:,.0f} instructions a frame, the worst {self.worst_percent:.0f}%"


def with_balls(count: int) -> str:
    return SWARM_AND_BOX.replace(str(BALLS), str(count))


def measure(main: str, frames: int, board: str = "blackpill", draw: Draw = "always") -> Frames:
    with Console(probe_rom(main), core="chip", board=board, seed=1) as console:
        console.step(frames=2)  # the firmware collects what loading left behind
        core = console.core
        assert isinstance(core, ChipCore)
        costs = [play_frame(console, core, 0, draw) for _ in range(frames)]
        assert console.status == Status.GAME, console.output
    return Frames(
        fmean(cost.instructions for cost in costs),
        max(cost.budget_percent for cost in costs),
        fmean(cost.dropped_draw for cost in costs),
    )
