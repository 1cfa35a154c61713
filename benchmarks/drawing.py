"""Instructions per drawing call on the chip core, beside `framebuf` counted in the same run."""

import ast
import random
from collections.abc import Iterator
from statistics import geometric_mean, mean
from typing import NamedTuple

from PIL import Image

from benchmarks.report import Row
from pillbox_emulator import mailbox, paths
from pillbox_emulator.console import run_script
from pillbox_emulator.system.board import Board, load_board
from pillbox_tools.rom.convert.encode import encode_sprite, encode_tilemap

GOAL = 5
# MicroPython caches name look-ups by the order in which it first met the names, and a clash there
# costs a call about 350 instructions. So each figure is a mean over several such orders.
NAME_ORDERS = 8


class Case(NamedTuple):
    what: str
    ours: str
    framebuf: str = ""
    thumby: int | None = None  # counted once on the same interpreter; its code is not ours to ship


TABLE = [
    Case("clear", "screen.clear()", "fb.fill(0)", 28_317),
    Case("pixel", "screen.pixel(21, 13)", "fb.pixel(21, 13, 1)", 1_388),
    Case("line", "screen.line(3, 5, 120, 60)", "fb.line(3, 5, 120, 60, 1)", 18_361),
    Case(
        "filled rectangle 40x20",
        "screen.fill_rect(21, 13, 40, 20)",
        "fb.fill_rect(21, 13, 40, 20, 1)",
        50_223,
    ),
    Case(
        "filled circle, radius 12",
        "screen.fill_circle(21, 13, 12)",
        "fb.ellipse(21, 13, 12, 12, 1, True)",
    ),
    Case("sprite 8x8", "screen.sprite(ink8, 21, 13)", "fb.blit(fb8, 21, 13, 0)", 8_687),
    Case(
        "sprite 16x16 with a mask",
        "screen.sprite(masked16, 21, 13)",
        "fb.blit(fb16, 21, 13, 1); fb.blit(fb16, 21, 13, 0)",
        43_835,
    ),
    Case("sprite 32x32", "screen.sprite(ink32, 21, 13)", "fb.blit(fb32, 21, 13, 0)", 107_831),
    Case("picture 128x64", "screen.sprite(picture, 0, 0)", "fb.blit(fb128, 0, 0)", 1_060_663),
    Case(
        "16 characters",
        "screen.text('Hello, world 123', 21, 13)",
        "fb.text('Hello, world 123', 21, 13)",
        72_229,
    ),
    Case("screen of 8x8 tiles", "screen.tilemap(level, -3, -3)", "fb_tiles()", 1_984_213),
]

OTHERS = [
    Case("picture to the panel's layout", "canvas.to_pages(out)"),
    Case("pixel at floats", "screen.pixel(21.5, 13.5)"),
    Case("reading a pixel", "screen.get_pixel(21, 13)", "fb.pixel(21, 13)"),
    Case("short line", "screen.line(21, 13, 27, 16)", "fb.line(21, 13, 27, 16, 1)"),
    Case("steep line", "screen.line(21, 0, 40, 63)", "fb.line(21, 0, 40, 63, 1)"),
    Case("upright line", "screen.line(21, 0, 21, 63)", "fb.vline(21, 0, 64, 1)"),
    Case("line, mostly off", "screen.line(-900, -400, 900, 470)", "fb.line(-900,-400,900,470,1)"),
    Case("rectangle 40x20", "screen.rect(21, 13, 40, 20)", "fb.rect(21, 13, 40, 20, 1)"),
    Case(
        "filled rectangle 40x20, paper",
        "screen.fill_rect(21, 13, 40, 20, 0)",
        "fb.fill_rect(21, 13, 40, 20, 0)",
    ),
    Case("the same in grey", "screen.pattern(8); screen.fill_rect(21, 13, 40, 20)"),
    Case("rounded rectangle 40x20", "screen.round_rect(21, 13, 40, 20, 4)"),
    Case("circle, radius 12", "screen.circle(21, 13, 12)", "fb.ellipse(21, 13, 12, 12, 1)"),
    Case(
        "filled ellipse 30x12",
        "screen.fill_ellipse(64, 32, 30, 12)",
        "fb.ellipse(64, 32, 30, 12, 1, True)",
    ),
    Case("hill of 400x200", "screen.fill_ellipse(64, 232, 400, 200)"),
    Case("horizon of radius 1000", "screen.fill_circle(64, 1040, 1000)"),
    Case(
        "filled triangle 40x30",
        "screen.fill_triangle(21, 13, 60, 20, 30, 42)",
        "fb.poly(0, 0, corners, 1, True)",
    ),
    Case("masked 16x16, across the middle", "screen.sprite(masked16, 21, 25)"),
    Case("masked 16x16, half off", "screen.sprite(masked16, -8, -8)"),
    Case("masked 16x16, off the screen", "screen.sprite(masked16, 200, 13)"),
    Case("masked 16x16, at floats", "screen.sprite(masked16, 21.5, 13.5)"),
    Case("masked 16x16, flip_x", "screen.sprite(masked16, 21, 13, flip_x=True)"),
    Case("masked 16x16, flip_y", "screen.sprite(masked16, 21, 13, flip_y=True)"),
    Case("masked 16x16, inverted", "screen.sprite(masked16, 21, 13, color=2)"),
    Case("picture 128x64 at (3, 3)", "screen.sprite(picture, 3, 3)", "fb.blit(fb128, 3, 3)"),
    Case("16 characters, paper", "screen.text('Hello, world 123', 21, 13, 0)"),
    Case("16 characters, across the middle", "screen.text('Hello, world 123', 21, 28)"),
    Case("16 characters, centred", "screen.text('Hello, world 123', 64, 13, align='center')"),
    Case("9 characters at scale 2", "screen.text('Game over', 8, 13, scale=2)"),
    Case("number of 5 digits", "screen.number(12345, 21, 13)", "fb.text(str(12345), 21, 13)"),
    Case("screen of masked 8x8 tiles", "screen.tilemap(masked_level, -3, -3)"),
    Case("overlap of 16x16 sprites", "screen.overlap(masked16, 0, 0, masked16, 5, 5)"),
    Case("camera", "screen.camera(21, 13)"),
]

_SCRIPT = """
import framebuf, gc, io
from array import array
from machine import mem32

for name in {names!r}.split():
    hasattr(gc, name)

from pillbox import screen
from pillbox._draw import canvas

def load(kind, data):
    return kind.read(io.BytesIO(data))

def frame_buffer(width, height):
    pixels = bytearray(b"\\x5a\\xc3" * (width * height // 16))
    return framebuf.FrameBuffer(pixels, width, height, framebuf.MONO_VLSB)

def fb_tiles():
    for row in range(9):
        for column in range(17):
            fb.blit(fb8, column * 8 - 3, row * 8 - 3)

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

if {fragmented}:
    gc.collect()
    crumbs = [bytearray(1) for _ in range(400)]
    for at in range(0, 400, 2):
        crumbs[at] = None
    gc.collect()

for code in {calls}:
    exec("def call(mem32=mem32): mem32[{register}] = 0; " + code + "; mem32[{register}] = 0")
    count(call)

update = draw = lambda: None
"""


class Cost(NamedTuple):
    instructions: int
    allocations: int


def _noise(width: int, height: int, marks: str, seed: int = 0) -> Image.Image:
    shades = {"#": b"\0\xff", "o": b"\xff\xff", ".": b"\0\0"}
    pixels = random.Random(seed).choices([shades[mark] for mark in marks], k=width * height)
    return Image.frombytes("LA", (width, height), b"".join(pixels))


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


def _names(order: int) -> str:
    """Every name in the drawing code and in the script, in one of many orders."""
    files = [file for file in (paths.SDK / "_draw").glob("*.py") if file.stem != "glyphs"]
    code = ast.parse("".join(file.read_text(encoding="utf-8") for file in files) + _assets())
    found = {getattr(node, "attr", getattr(node, "name", "")) for node in ast.walk(code)}
    found |= {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}
    names = sorted(filter(None, found))
    random.Random(order).shuffle(names)
    return " ".join(names)


def script(calls: list[str], board: Board, fragmented: bool = False, order: int = 0) -> str:
    register = board.chip["mailbox"] + 4 * mailbox.COUNT
    return _SCRIPT.format(
        assets=_assets(), register=register, names=_names(order), fragmented=fragmented, calls=calls
    )


def measure(calls: list[str], fragmented: bool = False, order: int = 0) -> list[Cost]:
    """What each line of code costs inside a function, the name look-ups included."""
    code = script(["pass", *calls], load_board(), fragmented, order)
    output, core = run_script(code, "chip")
    if len(core.marks) != 6 * (len(calls) + 1):
        raise RuntimeError(f"The benchmark stopped early:\n{output}")
    empty, *costs = (
        Cost(after.instructions - before.instructions, after.allocations - before.allocations)
        for before, after in zip(core.marks[4::6], core.marks[5::6], strict=True)
    )
    return [
        Cost(c.instructions - empty.instructions, c.allocations - empty.allocations) for c in costs
    ]


def compare(cases: list[Case]) -> Iterator[tuple[Case, Cost, int | None, float | None]]:
    """Each case, our cost, framebuf's instructions, and our speed over the better peer's."""
    calls = [call for case in cases for call in (case.ours, case.framebuf or "pass")]
    runs = [measure(calls, order=order) for order in range(NAME_ORDERS)]
    costs = [
        Cost(round(mean(cost.instructions for cost in same)), max(c.allocations for c in same))
        for same in zip(*runs, strict=True)
    ]
    for case, ours, theirs in zip(cases, costs[::2], costs[1::2], strict=True):
        if case.framebuf:
            best = min(theirs.instructions, case.thumby or theirs.instructions)
            yield case, ours, theirs.instructions, best / ours.instructions
        else:
            yield case, ours, None, None


def _row(case: Case, ours: Cost, framebuf: int | None, speed: float | None) -> Row:
    peers = f"; framebuf {framebuf:,}" if framebuf else ""
    peers += f", Thumby {case.thumby:,}" if case.thumby else ""
    return Row(case.what, f"{ours.instructions:,}{peers}" + (f": {speed:.2f}x" if speed else ""))


def rows() -> Iterator[Row]:
    table, others = list(compare(TABLE)), list(compare(OTHERS))
    yield from (_row(*result) for result in table)
    speed = geometric_mean(speed for *_, speed in table if speed)
    yield Row("Geometric mean over the better peer", f"{speed:.2f}x", f"{GOAL}x", speed >= GOAL)

    tidy, crumbled = (measure([case.ours for case in TABLE], flag) for flag in (False, True))
    slowest = max(b.instructions / a.instructions for a, b in zip(tidy, crumbled, strict=True))
    yield Row("Worst slow-down on a fragmented heap", f"{slowest - 1:.1%}")
    costs = [cost for case, cost, *_ in table + others if "floats" not in case.what] + crumbled
    allocations = sum(cost.allocations for cost in costs)
    yield Row("Allocations in calls given integers", str(allocations), "0", allocations == 0)
    yield from (_row(*result) for result in others)
