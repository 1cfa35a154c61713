"""Everyday code of several kinds, and what it costs as machine code and as bytecode."""

from typing import NamedTuple

from pillbox_base.board import DEFAULT_BOARD
from tests.support.compiled import compare

PHYSICS = """
@compiled
def orbit(steps: int, x: float, y: float) -> float:
    vx, vy = 0.0, 1.2
    for _ in range(steps):
        pull = 40.0 / (x * x + y * y + 1.0)
        vx -= x * pull * 0.01
        vy -= y * pull * 0.01
        x += vx
        y += vy
    return x + y

def work():
    return orbit(200, 30.0, 0.0)
"""
FLOOD_FILL = """
WALLS = [[int(x % 8 == 4 and y % 12 != x % 5) for x in range(40)] for y in range(24)]

@compiled
def flood(walls: list[list[int]], start: tuple[int, int]) -> list[list[int]]:
    steps = [[-1] * 40 for _ in range(24)]
    steps[start[1]][start[0]] = 0
    queue = [start]
    for x, y in queue:
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            nx, ny = x + dx, y + dy
            if 0 <= nx < 40 and 0 <= ny < 24 and not walls[ny][nx] and steps[ny][nx] < 0:
                steps[ny][nx] = steps[y][x] + 1
                queue.append((nx, ny))
    return steps

def work():
    return flood(WALLS, (0, 0))
"""
PIXEL_EFFECT = """
WAVE = bytes((n * n >> 5) & 63 for n in range(256))
pages = bytearray(1024)

@compiled
def plasma(time: int) -> None:
    for x in range(128):
        for page in range(8):
            bits = 0
            for bit in range(8):
                y = page * 8 + bit
                if WAVE[(x + time) & 255] + WAVE[(y * 3 + x) & 255] > 64:
                    bits |= 1 << bit
            pages[page * 128 + x] = bits

def work():
    plasma(7)
    return pages
"""
BALL_UPDATE = """\
    def update(self):
        self.vy += 0.05
        self.x += self.vx
        self.y += self.vy
        if self.x < 0 or self.x > 120:
            self.vx = -self.vx
        if self.y > 56:
            self.y = 56
            self.vy = -abs(self.vy) * 0.95
"""
OBJECTS = f"""
@compiled
class Ball:
    def __init__(self, n):
        self.x, self.y = n * 1.1, n * 0.3
        self.vx, self.vy = 0.5 - n * 0.01, 0.25

{BALL_UPDATE}
balls = [Ball(n) for n in range(100)]

@compiled
def work():
    for ball in balls:
        ball.update()
"""
VECTORS = """
import _full_math as math
from dataclasses import dataclass

@compiled
@dataclass
class Vec:
    _fields_ = ("x", "y"); x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def scaled(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor)

POINTS = [Vec(n * 0.7, 9.5 - n) for n in range(50)]

@compiled
def work():
    total = Vec(0.0, 0.0)
    for point in POINTS:
        step = point.scaled(0.5)
        if math.hypot(step.x, step.y) > 6:
            step = step.scaled(0.25)
        total += step
    return round(total.x), round(total.y)
"""
_TURNS = 1000
_CHARACTERS = """
TEXT = "..#.#.o..#" * {turns}

@compiled
def last(text: str) -> str:
    for at in range({turns}):
        letter = text[at]{more}
    return letter

def work():
    return last(TEXT)
"""

_MEASURED = """
import gc
from array import array
from pillbox import compiled
{code}
def main():
    work()
    gc.collect()
    mark()
    mark()
    result = work()
    mark()
    print(result)
"""


class Costs(NamedTuple):
    machine_code: int  # instructions
    bytecode: int
    size: int


def costs(code: str, board: str = DEFAULT_BOARD) -> Costs:
    """Of the second call of the code's `work`, which must give the same both ways."""
    result = compare(_MEASURED.format(code=code), board)
    assert result.machine_code == result.bytecode, result
    assert len(result.instructions) == 6, result.machine_code
    marks = result.instructions
    ours, theirs = (c - b - (b - a) for a, b, c in (marks[:3], marks[3:]))
    return Costs(ours, theirs, sum(outcome.size for outcome in result.outcomes))


def character_cost() -> float:
    """What one more `text[at]` adds to a turn of a compiled loop."""
    one, two = (
        costs(_CHARACTERS.format(turns=_TURNS, more=more)).machine_code
        for more in ("", "; letter = text[at + 1]")
    )
    return (two - one) / _TURNS
