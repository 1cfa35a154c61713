"""Drawing calls, and a way to count their instructions on the chip core beside `framebuf`'s."""

import ast
import random
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from statistics import mean
from typing import NamedTuple

from PIL import Image

from pillbox_base import paths
from pillbox_base.board import DEFAULT_BOARD, Board, load_board
from pillbox_emulator import mailbox
from pillbox_emulator.console import run_script
from pillbox_tools.rom.convert.encode import encode_sprite, encode_tilemap

FLOATS_MAY_ADD = 500
# MicroPython caches name look-ups by the order in which it first met the names, and a clash there
# costs a call about 300 instructions. So each figure is a mean over several such orders.
NAME_ORDERS = 8
CACHE_SLOTS = 64


class Case(NamedTuple):
    what: str
    ours: str
    framebuf: str = ""
    thumby: int | None = None  # counted once on the same interpreter; its code is not ours to ship
    goal: float | None = None  # for our speed over the better peer's


class Cost(NamedTuple):
    instructions: int
    allocations: int


class Result(NamedTuple):
    case: Case
    ours: Cost
    framebuf: int

    @property
    def speed(self) -> float:
        return min(self.framebuf, self.case.thumby or self.framebuf) / self.ours.instructions


def eleven_calls(dx: int = 0, dy: int = 0) -> list[Case]:
    """The yardstick, with everything moved by this much."""
    at = f"{21 + dx}, {13 + dy}"
    ends = f"{3 + dx}, {5 + dy}, {120 + dx}, {60 + dy}"
    scroll = f"{-((3 + dx) % 8)}, {-((3 + dy) % 8)}"
    masked = f"fb.blit(fb16, {at}, 1); fb.blit(fb16, {at}, 0)"
    words = f"'Hello, world 123', {at}"
    box = f"{at}, 40, 20"
    corner = f"{dx}, {dy}"
    return [
        Case("clear", "screen.clear()", "fb.fill(0)", 28_317),
        Case("pixel", f"screen.pixel({at})", f"fb.pixel({at}, 1)", 1_388, goal=1),
        Case("line", f"screen.line({ends})", f"fb.line({ends}, 1)", 18_361, goal=1),
        Case("filled 40x20", f"screen.fill_rect({box})", f"fb.fill_rect({box}, 1)", 50_223),
        Case("disc of 12", f"screen.fill_circle({at}, 12)", f"fb.ellipse({at}, 12, 12, 1, True)"),
        Case("sprite 8x8", f"screen.sprite(ink8, {at})", f"fb.blit(fb8, {at}, 0)", 8_687),
        Case("sprite 16x16 with a mask", f"screen.sprite(masked16, {at})", masked, 43_835),
        Case("sprite 32x32", f"screen.sprite(ink32, {at})", f"fb.blit(fb32, {at}, 0)", 107_831),
        Case("128x64", f"screen.sprite(picture, {corner})", f"fb.blit(fb128, {corner})", 1_060_663),
        Case("16 characters", f"screen.text({words})", f"fb.text({words})", 72_229),
        Case("8x8 tiles", f"screen.tilemap(level, {scroll})", f"fb_tiles({scroll})", 1_984_213),
    ]


TABLE = eleven_calls()
_dice = random.Random(0)
# Any place at which the rectangle and the text lie wholly on the screen.
MOVES = [(_dice.randint(-21, 10), _dice.randint(-13, 31)) for _ in range(16)]


def _stroke(what: str, ends: str) -> Case:
    return Case(what, f"screen.line({ends})", f"fb.line({ends}, 1)", goal=1)


OUTLINES = [
    _stroke("line of 7 pixels", "21, 13, 27, 16"),
    _stroke("line of 21 pixels", "21, 13, 41, 23"),
    _stroke("steep line", "21, 0, 40, 63"),
    _stroke("level line", "0, 13, 127, 13"),
    _stroke("line, mostly off the screen", "-900, -400, 900, 470"),
    Case("upright line", "screen.line(21, 0, 21, 63)", "fb.vline(21, 0, 64, 1)", goal=1),
    Case("line in paper", "screen.line(3, 5, 120, 60, 0)", "fb.line(3, 5, 120, 60, 0)", goal=1),
    Case("rectangle 40x20", "screen.rect(21, 13, 40, 20)", "fb.rect(21, 13, 40, 20, 1)", goal=1),
    Case("circle of 12", "screen.circle(21, 13, 12)", "fb.ellipse(21, 13, 12, 12, 1)", goal=1),
    Case("circle of 30", "screen.circle(64, 32, 30)", "fb.ellipse(64, 32, 30, 30, 1)", goal=1),
    Case("ellipse", "screen.ellipse(64, 32, 30, 12)", "fb.ellipse(64, 32, 30, 12, 1)", goal=1),
    Case(
        "triangle", "screen.triangle(21, 13, 60, 20, 30, 42)", "fb.poly(0, 0, corners, 1)", goal=1
    ),
    Case(
        "filled triangle",
        "screen.fill_triangle(21, 13, 60, 20, 30, 42)",
        "fb.poly(0, 0, corners, 1, True)",
        goal=1,
    ),
]

# Each is run with whole numbers, and with a half in place of every `{0}`.
AT_A_POINT = [
    "screen.pixel(21{0}, 13{0})",
    "screen.sprite(masked16, 21{0}, 13{0})",
    "screen.fill_rect(21{0}, 13{0}, 40, 20)",
    "screen.fill_circle(21{0}, 13{0}, 12)",
    "screen.text('Hello', 21{0}, 13{0})",
    "screen.tilemap(level, 3{0}, 3{0})",
    "screen.camera(21{0}, 13{0})",
    "level.get(3{0}, 4{0})",
]
AT_MORE_POINTS = [
    "screen.line(21{0}, 13{0}, 41{0}, 23{0})",
    "screen.fill_triangle(21{0}, 13{0}, 60{0}, 20{0}, 30{0}, 42{0})",
]

OTHERS = [
    Case("picture to the panel's layout", "canvas.to_pages(out)"),
    Case("reading a pixel", "screen.get_pixel(21, 13)", "fb.pixel(21, 13)"),
    Case(
        "40x20 in paper", "screen.fill_rect(21, 13, 40, 20, 0)", "fb.fill_rect(21, 13, 40, 20, 0)"
    ),
    Case("40x20 in grey", "screen.pattern(8); screen.fill_rect(21, 13, 40, 20)"),
    Case("rounded rectangle 40x20", "screen.round_rect(21, 13, 40, 20, 4)"),
    Case("horizon of radius 1000", "screen.fill_circle(64, 1040, 1000)"),
    Case("inverted triangle", "screen.triangle(21, 13, 60, 20, 30, 42, 2)"),
    Case("masked 16x16, across the middle", "screen.sprite(masked16, 21, 25)"),
    Case("masked 16x16, off the screen", "screen.sprite(masked16, 200, 13)"),
    Case("masked 16x16, flip_x", "screen.sprite(masked16, 21, 13, flip_x=True)"),
    Case("masked 16x16, flip_y", "screen.sprite(masked16, 21, 13, flip_y=True)"),
    Case("masked 16x16, inverted", "screen.sprite(masked16, 21, 13, color=2)"),
    Case("128x64 at (3, 3)", "screen.sprite(picture, 3, 3)", "fb.blit(fb128, 3, 3)"),
    Case("16 characters, paper", "screen.text('Hello, world 123', 21, 13, 0)"),
    Case("16 characters, centred", "screen.text('Hello, world 123', 64, 13, align='center')"),
    Case("9 characters at scale 2", "screen.text('Game over', 8, 13, scale=2)"),
    Case("number of 5 digits", "screen.number(12345, 21, 13)", "fb.text(str(12345), 21, 13)"),
    Case("screen of masked 8x8 tiles", "screen.tilemap(masked_level, -3, -3)"),
    Case("overlap of 16x16 sprites", "screen.overlap(masked16, 0, 0, masked16, 5, 5)"),
    Case("camera", "screen.camera(21, 13)"),
    Case("TileMap.get", "level.get(3, 4)"),
]

_SCRIPT = """
import framebuf, gc, io
from array import array
from machine import mem32

for name in {names!r}.split():
    is_known = name is name.encode().decode()
    hasattr(gc, name + "?" if is_known else name)  # so that each takes one place

from pillbox import screen
from pillbox._draw import canvas

def load(kind, data):
    return kind.read(io.BytesIO(data))

def frame_buffer(width, height):
    pixels = bytearray(b"\\x5a\\xc3" * (width * height // 16))
    return framebuf.FrameBuffer(pixels, width, height, framebuf.MONO_VLSB)

def fb_tiles(x, y):
    for row in range(9):
        for column in range(17):
            fb.blit(fb8, column * 8 + x, row * 8 + y)

fb, fb128 = frame_buffer(128, 64), frame_buffer(128, 64)
fb8, fb16, fb32 = frame_buffer(8, 8), frame_buffer(16, 16), frame_buffer(32, 32)
corners = array("h", (21, 13, 60, 20, 30, 42))
out = bytearray(1024)
{assets}

def count(call):
    canvas.reset()
    screen.sprite(picture, 0, 0)
    for _ in range(3):  # the last turn counts, when MicroPython has cached the names
        call()

for code in {calls}:
    exec("def call(mem32=mem32): mem32[{register}] = 0; " + code + "; mem32[{register}] = 0")
    count(call)
"""


def _noise(width: int, height: int, marks: str, seed: int = 0) -> Image.Image:
    shades = {"#": b"\0\xff", "o": b"\xff\xff", ".": b"\0\0"}
    pixels = random.Random(seed).choices([shades[mark] for mark in marks], k=width * height)
    return Image.frombytes("LA", (width, height), b"".join(pixels))


@cache
def _assets() -> str:
    sprites = {
        "ink8": _noise(8, 8, "#."),
        "masked16": _noise(16, 16, "#o."),
        "ink32": _noise(32, 32, "#."),
        "picture": _noise(128, 64, "#o"),
    }
    lines = [f"{name} = load(screen.Sprite, {encode_sprite([i])!r})" for name, i in sprites.items()]
    for name, marks in (("level", "#o"), ("masked_level", "#o.")):
        tiles = [_noise(8, 8, marks, seed) for seed in range(6)]
        data = encode_tilemap(tiles, 20, 10, [1 + n % 6 for n in range(200)], [], [0] * 6)
        lines.append(f"{name} = load(screen.TileMap, {data!r})")
    return "\n".join(lines)


@cache
def _looked_up() -> list[str]:
    """The globals and attributes of the drawing code."""
    found: set[str] = set()
    for file in (paths.SDK / "_draw").glob("*.py"):
        code = ast.parse(file.read_text(encoding="utf-8"))
        found |= {node.attr for node in ast.walk(code) if isinstance(node, ast.Attribute)}
        found |= {node.name for node in ast.walk(code) if isinstance(node, ast.FunctionDef)}
        for node in code.body:
            if isinstance(node, ast.Assign) and not ast.unparse(node.value).startswith("const("):
                found |= set(map(ast.unparse, node.targets))
    return sorted(found)


def _names(order: int) -> str:
    """Those names in one of many orders. Each has its own slot, which no new name can shift."""
    slots: list[list[str]] = [[] for _ in range(CACHE_SLOTS)]
    for name in _looked_up():
        random.Random(f"{name} {order}").choice(slots).append(name)
    places = (name for row in zip_longest(*slots) for name in row)
    return " ".join(name or f"unused{at}" for at, name in enumerate(places))


def script(calls: list[str], board: Board, order: int = 0) -> str:
    register = board.chip["mailbox"] + 4 * mailbox.COUNT
    return _SCRIPT.format(assets=_assets(), register=register, names=_names(order), calls=calls)


def measure(calls: Sequence[str], order: int = 0, board: str = DEFAULT_BOARD) -> list[Cost]:
    """What each line of code costs inside a function, the name look-ups included."""
    code = script(["pass", *calls], load_board(board), order)
    output, core = run_script(code, "chip", board)
    if len(core.marks) != 6 * (len(calls) + 1):
        raise RuntimeError(f"The benchmark stopped early:\n{output}")
    empty, *costs = (
        Cost(after.instructions - before.instructions, after.allocations - before.allocations)
        for before, after in zip(core.marks[4::6], core.marks[5::6], strict=True)
    )
    return [
        Cost(c.instructions - empty.instructions, c.allocations - empty.allocations) for c in costs
    ]


def garbage(calls: Sequence[str]) -> list[int]:
    """The bytes that each line leaves to be collected. A call's frame is freed as it returns."""
    lines = [f"used = gc.mem_alloc(); {call}; print(gc.mem_alloc() - used)" for call in calls]
    output, _ = run_script(script(lines, load_board(DEFAULT_BOARD)), "chip", DEFAULT_BOARD)
    return [int(line) for line in output.splitlines()[2::3]]


def measure_pairs(
    pairs: Sequence[tuple[str, str]], orders: int = NAME_ORDERS, board: str = DEFAULT_BOARD
) -> list[tuple[Cost, Cost]]:
    calls = [call for pair in pairs for call in pair]
    runs = [measure(calls, order=order, board=board) for order in range(orders)]
    costs = [
        Cost(round(mean(cost.instructions for cost in same)), max(c.allocations for c in same))
        for same in zip(*runs, strict=True)
    ]
    return list(zip(costs[::2], costs[1::2], strict=True))


def compare(cases: Sequence[Case], orders: int = NAME_ORDERS) -> list[Result]:
    costs = measure_pairs([(case.ours, case.framebuf or "pass") for case in cases], orders)
    return [
        Result(case, ours, theirs.instructions)
        for case, (ours, theirs) in zip(cases, costs, strict=True)
    ]


def at_random() -> list[Result]:
    """The eleven calls, each as a mean over the positions."""
    moved = compare([case for move in MOVES for case in eleven_calls(*move)], orders=1)
    results = []
    for at, case in enumerate(TABLE):
        same = moved[at :: len(TABLE)]
        instructions = round(mean(each.ours.instructions for each in same))
        ours = Cost(instructions, max(each.ours.allocations for each in same))
        results.append(Result(case, ours, round(mean(each.framebuf for each in same))))
    return results


def added_by_floats(
    calls: Sequence[str], orders: int = NAME_ORDERS, board: str = DEFAULT_BOARD
) -> list[Cost]:
    """The instructions that floats add to each call, and all that it then allocates."""
    costs = measure_pairs([(call.format(""), call.format(".5")) for call in calls], orders, board)
    return [Cost(half.instructions - whole.instructions, half.allocations) for whole, half in costs]
