"""Seeded random drawing calls, and the script that makes them on a console."""

import random

from PIL import Image

from pillbox_tools.rom.convert.encode import encode_font, encode_sprite, encode_tilemap
from tests.sdk.drawing.model import Art, Grid, Model
from tools.scripts.pack_fonts import read_sheet

FONT = read_sheet("default")
TINY = read_sheet("tiny")
NOISE = random.Random(0).randbytes(1024)
NOISE_INK = {(x, y) for x in range(128) for y in range(64) if NOISE[x * 8 + y // 8] >> y % 8 & 1}

# Every case starts on noise, so that a pixel wrongly set and one wrongly cleared both show.
PRELUDE = f"""
import io
from array import array
from binascii import a2b_base64, b2a_base64
from pillbox import screen
from pillbox._draw import canvas

out = bytearray(1024)
noise = array("I", {NOISE!r})

def load(kind, data):
    return kind.read(io.BytesIO(data))

def start():
    canvas.reset()
    canvas.words[:] = noise

def finish(result):
    canvas.to_pages(out)
    print(result, b2a_base64(out).decode().strip())
"""


def images(art):
    shades = {"#": b"\0\xff", "o": b"\xff\xff", ".": b"\0\0"}
    size = art.width, art.height
    return [
        Image.frombytes("LA", size, b"".join(shades[mark] for mark in "".join(rows)))
        for rows in art.frames
    ]


def packed_font(font):
    glyphs = {c: images(Art([[r.replace(".", "o") for r in rows]]))[0] for c, rows in font.items()}
    return encode_font(len(font["?"]), {c: image.convert("L") for c, image in glyphs.items()})


def packed_map(grid, objects=()):
    cells = [cell for row in grid.cells for cell in row]
    flags = [number % 4 for number in range(1, len(grid.tiles.frames) + 1)]
    size = len(grid.cells[0]), len(grid.cells)
    return encode_tilemap(images(grid.tiles), *size, cells, list(objects), flags)


def source(value):
    """An argument as the console's code."""
    if isinstance(value, Art):
        return f"load(screen.Sprite, {encode_sprite(images(value))!r})"
    if isinstance(value, Grid):
        return f"load(screen.TileMap, {packed_map(value)!r})"
    if isinstance(value, dict):
        return "screen.TINY" if value is TINY else f"load(screen.Font, {packed_font(value)!r})"
    return repr(value)


def statement(calls):
    """A case is compiled only when its turn comes, so that a script can hold many."""
    code = [f"screen.{name}({', '.join(map(source, arguments))})" for name, *arguments in calls]
    text = "; ".join(["start()", *code[:-1], f"finish({code[-1]})"])
    return f"exec({text!r})\n"


def script(cases):
    return PRELUDE + "".join(map(statement, cases))


def expected(calls):
    model = Model(FONT, NOISE_INK)
    results = [getattr(model, name)(*arguments) for name, *arguments in calls]
    return str(results[-1]), model.pages()


class Dice(random.Random):
    """Mostly ordinary values; often an edge of the screen or of a word; sometimes absurd ones."""

    def near(self, extent):
        roll = self.random()
        if roll < 0.25:
            return self.choice([0, 32, 64, extent]) + self.randint(-2, 1)
        value = self.randint(-extent // 4, extent * 9 // 8)
        return value + self.choice([0.25, 0.5, 0.75]) if roll < 0.32 else value

    def far(self):
        bits = self.choice([8, 9, 11, 13, 14, 15, 16, 27, 28, 29, 30, 31, 32, 33, 64, 70])
        size = self.choice([2**bits + self.randint(-40, 40), self.randint(0, 2**bits)])
        return self.choice([-1, 1]) * size

    def number(self, extent, wild=0.06):
        return self.far() if self.random() < wild else self.near(extent)

    def point(self, wild=0.04):
        return self.number(128, wild), self.number(64, wild)

    def color(self):
        return self.choice([0, 1, 1, 2])

    def flag(self):
        return self.random() < 0.35

    def art(self, width=None, height=None, frames=None, marks=None):
        width = width or self.choice([1, 3, 8, 16, 21])
        height = height or self.choice([1, 2, 5, 8, 13, 16, 31, 32, 33, 64, 70])
        marks = marks or self.choice(["#.", "#o", "#o.", "#o......."])
        return Art(
            [
                ["".join(self.choices(marks, k=width)) for _ in range(height)]
                for _ in range(frames or self.randint(1, 3))
            ]
        )

    def font(self):
        if self.random() < 0.7:
            return self.choice([None, None, TINY])
        height, gap = self.choice([1, 7, 9, 16, 35]), self.choice(["", "."])
        sizes = {character: self.randint(1, 7) for character in " ?Wi1-é♥"}
        return {
            character: [row.replace("o", ".") + gap for row in self.art(width, height).frames[0]]
            for character, width in sizes.items()
        }

    def words(self):
        if self.random() < 0.4:  # which has a quick way of its own
            return "".join(self.choices("Wi1-gj ~|", k=self.randint(0, 12)))
        return "".join(self.choices("WWii1-gj é♥ÿ€¡✓\n\rŽ😀~\x7f", k=self.randint(0, 14)))

    def settings(self):
        calls = []
        if self.flag():
            calls.append(("camera", self.near(40) - 20, self.near(40) - 20))
        if self.flag():
            calls.append(("clip", self.number(50), self.number(25), *self.point()))
        if self.flag():
            calls.append(("pattern", self.art(8, 8) if self.flag() else self.randint(-1, 17)))
        return calls

    def box(self):
        x, y = self.number(100), self.number(50)
        if self.random() < 0.15:  # from far away to somewhere on the screen
            x, y = -abs(self.far()), -abs(self.far())
            return x, y, self.randint(0, 140) - x, self.randint(0, 70) - y
        return x, y, self.number(90), self.number(50)

    def through_screen(self):
        (x, y), dx, dy = (self.randint(0, 127), self.randint(0, 63)), self.far(), self.far()
        dy = self.choice([dy, dx * self.randint(-200, 200) // 97])
        return x - dx, y - dy, x + dx, y + dy

    def arguments(self, name):
        match name.removeprefix("fill_"):
            case "clear":
                return (self.color(),)
            case "pixel":
                return *self.point(0.15), self.color()
            case "get_pixel":
                return self.point(0.15)
            case "rect":
                return *self.box(), self.color()
            case "round_rect":
                return *self.box(), self.number(16), self.color()
            case "line":
                ends = self.through_screen() if self.flag() else (*self.point(), *self.point())
                return *ends, self.color()
            case "triangle":
                wild = self.random() < 0.2
                ends = self.through_screen() if wild else (*self.point(), *self.point())
                return *ends, *self.point(), self.color()
            case "circle" | "ellipse":
                radii = [self.number(self.choice([14, 30])) for _ in range(1 + ("ellipse" in name))]
                x, y = self.point()
                if self.random() < 0.25:  # huge, with its rim on the screen
                    radii[0] = abs(self.far())
                    x = self.randint(0, 127) + self.choice([-1, 1]) * radii[0]
                return x, y, *radii, self.color()
            case "sprite":
                color = self.color() if self.flag() else None
                return self.art(), *self.point(), self.number(4), self.flag(), self.flag(), color
            case "sprite backdrop":  # it covers whole words of the picture
                art = self.art(self.choice([3, 21]), self.choice([33, 64, 100]), marks="#o")
                return art, self.randint(-2, 120), self.randint(-36, 31), 1, False, False, None
            case "tilemap floor":  # it covers whole columns
                cells = [self.choices([1, 2, 3], k=3) for _ in range(10)]
                return Grid(self.art(8, 8, 3, "#o"), cells), self.near(128), self.randint(-9, 0)
            case "overlap":
                a, b = (self.art(self.randint(1, 4)) for _ in range(2))
                x, y = self.far(), self.randint(-9, 9)
                beside = x + self.randint(-3, 3), y + self.randint(-b.height, a.height)
                frames = self.number(4), self.number(4)
                return a, x, y, b, *beside, *frames, *(self.flag() for _ in range(4))
            case "tilemap":
                tiles = self.art(self.choice([1, 5, 8, 16]), self.choice([1, 5, 8, 12, 32, 33, 70]))
                if self.flag():  # which has a quick way of its own
                    tiles = self.art(8, 8, self.randint(1, 6))
                numbers, columns = range(len(tiles.frames) + 1), self.randint(1, 18)
                cells = [self.choices(numbers, k=columns) for _ in range(self.randint(1, 12))]
                return Grid(tiles, cells), self.number(128) - 60, self.number(64) - 40
            case "text_width":
                return self.words(), self.font(), self.randint(1, 3)
        value = self.words() if name == "text" else self.number(2000, 0.5)
        scale = self.choice([1, 1, 1, 1, 2, 2, 3, 5, 2.5, 40, 0, self.far()])
        align = self.choice(["left", "center", "right"])
        return value, *self.point(), self.color(), self.font(), scale, align


def cases(name, count, seed=0):
    dice = Dice(f"{name} {seed}")
    call = name.split()[0]
    return [[*dice.settings(), (call, *dice.arguments(name))] for _ in range(count)]
