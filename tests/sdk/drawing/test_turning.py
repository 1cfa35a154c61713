"""Polygons, turned sprites and the raycaster match their models, and are the same everywhere.

PILLBOX_DRAWING_ROUNDS=50 makes a longer search.
"""

import os
from base64 import b64decode
from math import cos, radians, sin

import pytest

from tests.sdk.drawing.cases import NOISE_INK, PRELUDE, Dice, source
from tests.sdk.drawing.everywhere import printed_everywhere
from tests.sdk.drawing.model import Grid
from tests.sdk.drawing.test_against_model import difference
from tests.sdk.drawing.turning_model import TurningModel, first_wall, turned

ROUNDS = range(int(os.environ.get("PILLBOX_DRAWING_ROUNDS", "1")))
START = PRELUDE + "from pillbox import raycast\ninf, nan = float('inf'), float('nan')\n"
SLIPS = [(0, 0), *((x, y) for x in (-0.1, 0.1, 0) for y in (-0.1, 0.1, 0))]


class TurningDice(Dice):
    def angle(self):
        return self.choice(
            [0, 90, -180, 270, 3_600_045, *(self.uniform(-400, 400) for _ in "123456")]
        )

    def shade(self):
        return self.color() if self.flag() else None

    def polygon(self):
        """With no corner so near to a pixel's border that rounding could move it."""
        while True:
            reach, scale = self.choice([(9, 1), (40, 1), (1, 30), (12, 2.3), (20, -1), (900, 0.25)])
            number = self.choice([self.randint, self.uniform])
            corners = [
                (number(-reach, reach), number(-reach, reach)) for _ in range(self.randint(1, 8))
            ]
            angle = self.angle()
            placed = [at for x, y in corners for at in turned(x * scale, y * scale, angle)]
            if all(abs(at % 1 - 0.5) > 0.06 for at in placed):
                place = self.point() if self.flag() else (self.uniform(0, 128), self.randint(0, 64))
                return corners, *place, angle, scale, self.color()

    fill_polygon = polygon

    def turned_sprite(self):
        scale = self.choice([1, 1, 2, 3, 0.5, self.uniform(0.7, 5), 0, -1])
        turning = self.angle(), scale, self.number(4)
        return self.art(), *self.point(), *turning, self.flag(), self.shade()

    def column(self):
        height = self.choice([self.randint(-1, 70), self.uniform(0, 200)])
        along = self.randint(-2000, 2000) / 1024
        shading = self.number(4), self.choice([16, self.randint(-1, 17)]), self.shade()
        return self.art(), self.number(120), self.number(40) - 10, height, along, *shading

    def maze(self):
        tiles = self.art(self.choice([1, 5, 8]), self.choice([1, 5, 8, 16]))
        numbers, columns = [0] * 9 + list(range(1, len(tiles.frames) + 1)), self.randint(3, 9)
        return Grid(tiles, [self.choices(numbers, k=columns) for _ in range(self.randint(3, 7))])

    def eye(self):
        """Sometimes outside the map, and never so near to a wall that rounding is enlarged."""
        x, y = (self.randint(-1, 4) + self.randint(20, 44) / 64 for _ in "xy")
        return x, y, round(self.angle() * 64) / 64

    def view(self):
        x, y, angle = self.eye()
        looks = self.choice([70, 45, 110]), self.choice([0, 6.5]), self.flag(), self.randint(10, 50)
        textures = self.art() if self.flag() else None
        ahead, aside = turned(self.uniform(0.8, 4), self.uniform(-1, 1), angle)
        place = round((x + ahead) * 64) / 64, round((y + aside) * 64) / 64
        stance = self.number(4), self.choice([1, 0.5, 1.25]), self.choice([0, 0.25])
        return [
            ("walls", self.maze(), x, y, angle, *looks, textures, self.shade()),
            ("sprite", self.art(height=self.choice([3, 8, 40])), *place, *stance, self.shade()),
        ]

    def case(self, name):
        calls = self.view() if name == "view" else [(name, *getattr(self, name)())]
        return [*self.settings(), *calls]


def code(calls):
    modules = {"walls": "raycast", "sprite": "raycast", "column": "raycast"}
    lines = [
        f"{modules.get(name, 'screen')}.{name}({', '.join(map(source, arguments))})"
        for name, *arguments in calls
    ]
    return "; ".join(["start()", *lines, "finish(0)"]) + "\n"


def pictures(*lines):
    return [b64decode(line.split()[1]) for line in printed_everywhere(START + "".join(lines))]


def modelled(calls, slip=(0, 0)):
    model = TurningModel(NOISE_INK, slip)
    for name, *arguments in calls:
        getattr(model, name)(*arguments)
    return model.pages()


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize(
    "name, count",
    [("polygon", 30), ("fill_polygon", 20), ("turned_sprite", 20), ("column", 40), ("view", 10)],
)
def test_call_matches_the_model(name, count, seed):
    dice = TurningDice(f"{name} {seed}")
    cases = [dice.case(name) for _ in range(count)]
    drawn = pictures(*map(code, cases))
    for calls, pages in zip(cases, drawn, strict=True):
        wrong = -1
        for slip in SLIPS[:1] if "polygon" in name else SLIPS:
            wrong &= int.from_bytes(pages) ^ int.from_bytes(modelled(calls, slip))
            if not wrong:
                break
        told = [(call, *(source(value)[:70] for value in values)) for call, *values in calls]
        assert not wrong, f"{told}\n{difference(wrong.to_bytes(1024), bytes(1024))}"
    assert len(set(drawn)) > count // 4


def test_a_sprite_that_is_not_turned_is_drawn_as_by_sprite():
    lines = []
    for seed in range(8):
        art = Dice(seed).art()
        x, y, rest = 60 - art.width // 2, 30 - art.height // 2, f"frame=1, flip_x={seed % 2}"
        lines.append(
            f"art = {source(art)}; start(); screen.sprite(art, {x}, {y}, {rest}); finish(0)\n"
        )
        lines.append(f"start(); screen.turned_sprite(art, 60.9, 30, 720, {rest}); finish(0)\n")
    drawn = pictures(*lines)
    assert drawn[::2] == drawn[1::2]


def test_huge_empty_and_hidden_polygons():
    far = 10**12
    cases = [
        [("fill_polygon", [(-far, 20), (far, 20), (0, far)])],
        [("polygon", [(-far, -far), (far, far), (far, -far)], 0, 0, 0, 1, 2)],
        [("fill_polygon", [(0, 0), (1, 0), (1, 1), (0, 1)], 40, 30, 90, 5000)],
        [("camera", 10**6, -50), ("polygon", [(10**6 + 9, 0), (10**6 + 70, -40), (10**6, -9)])],
        [("polygon", [(0, 0), (0.25, 0.125), (0, 0.25)], 9, 9, 0, 128)],
        [("fill_polygon", [])],
        [("clip", 0, 30, 128, -15), ("fill_polygon", [(0, 0), (90, 9), (9, 60)])],
    ]
    assert pictures(*map(code, cases)) == [modelled(calls) for calls in cases]


def test_absurd_numbers_store_nothing_outside_the_picture():
    script = """
art = screen.make_sprite("#o. " * 40)
level = raycast.make_map("### #.# ###", screen.make_sprite("#o"))
calls = (
    (screen.polygon, ([(0, 0), (9, 3), (2, 8)],), [5, 5, 10, 2]),
    (screen.fill_polygon, ([(0, 0), (9, 3), (2, 8)],), [5, 5, 10, 2]),
    (screen.turned_sprite, (screen.make_sprite("#o"),), [5, 5, 10, 0.5, 0]),
    (raycast.column, (art,), [5, -5, 50, 0.5, 0, 9]),
    (lambda x, y: (screen.clip(0, 0, 2, 64), raycast.walls(level, x, y, 9)), (), [1.5, 1.5]),
    (lambda *more: raycast.walls(level, 1.5, 1.5, 9, 70, more[0], True, more[1]), (), [3, 32]),
    (lambda: raycast.walls(level, 1, 1.5, 0), (), []),
    (raycast.sprite, (art,), [1.5, 1.5, 0, 1, 0]),
)
for call, fixed, usual in calls:
    start()
    call(*fixed, *usual)
    for at in range(len(usual)):
        for absurd in (2**17, -(2**29), 2**70, -inf, nan):
            try:
                call(*fixed, *usual[:at], absurd, *usual[at + 1 :])
            except ValueError as error:
                assert "must be a finite number" in str(error)
    finish(0)
"""
    assert len(set(pictures(script))) > 4


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_single_ray_and_the_depths_find_the_first_wall(seed):
    dice = TurningDice(seed)
    cases = [(dice.maze(), *dice.eye()) for _ in range(30)]
    script = START + "def exact(length): return round(min(length, 99) * 4096)\n"
    for grid, *eye in cases:
        script += f"level = raycast.make_map({grid.cells}, {source(grid.tiles)})\n"
        script += f"hit = raycast.cast(level, *{eye}) or (inf, -1, -1)\n"
        script += f"screen.clip(0, 0, 0, 0); raycast.walls(level, *{eye}, 90)\n"
        script += "print(exact(hit[0]), hit[1], hit[2], exact(raycast.depth(96)))\n"
    met = 0
    for (grid, x, y, angle), line in zip(cases, printed_everywhere(script), strict=True):
        distance, column, row, depth = map(int, line.split())
        ahead = first_wall(grid.cells, x, y, cos(radians(angle)), sin(radians(angle))) or (
            99,
            -1,
            -1,
        )
        aside = first_wall(grid.cells, x, y, *turned(1, 32.5 / 64, angle)) or (99,)
        assert (distance / 4096, column, row) == pytest.approx(ahead[:3], rel=0.005)
        assert depth / 4096 == pytest.approx(aside[0], rel=0.005)
        met += column >= 0
    assert met > 3


def test_an_eye_that_all_but_touches_a_wall_sees_it():
    script = """
level = raycast.make_map("### #.# ###", screen.make_sprite("#"))
screen.clip(63, 0, 1, 64)
for x, y, angle in (1.999998, 1.5, 0), (1.5, 1.999998, 90), (1, 1.5, 180), (1.5, 1.000002, 270):
    screen.clear()
    raycast.walls(level, x, y, angle)
    print(sum(screen.get_pixel(63, row) for row in range(64)), raycast.cast(level, x, y, angle)[1:])
"""
    walls = [(2, 1), (1, 2), (0, 1), (1, 0)]
    assert printed_everywhere(START + script) == [f"64 {wall}" for wall in walls]


def test_a_map_is_made_from_text_or_numbers():
    script = """
from pillbox import raycast, screen
tiles = screen.make_sprite("#", "o")
for rows in ("#.D\\r\\n\\r\\n  D", ["# D", "D"], [[1, 0, 2], [2]]):
    level = raycast.make_map(rows, tiles, "#D")
    cells = [level.get(at % 3, at // 3) for at in range(6)]
    print(level.columns, level.rows, cells, level.flags(0, 1))
for rows in ("", [[3]], ["#" * 256] * 256):
    try:
        raycast.make_map(rows, tiles)
    except ValueError as error:
        print(error)
"""
    size = "a map must have from 1 to 65535 cells"
    wrong = [size, "no tile for 3: tiles has 2 frames", size]
    assert printed_everywhere(script) == ["3 2 [1, 0, 2, 2, 0, 0] 1"] * 3 + wrong


def test_sines_and_fractions_are_as_near_as_their_bits_allow():
    values = [0.05, -0.05, 1e-9, 1e-40, 131071.5, -7, 0.0002, 3.14159]
    script = "from pillbox._draw.fixed import fixed, sine\n"
    script += "print(*[sine(fixed(step / 4, 8), 0) for step in range(-720, 1441, 5)])\n"
    script += f"print(*[fixed(value, 12) for value in {values} + [2**17, -1e30]])\n"
    sines, fractions = (list(map(int, line.split())) for line in printed_everywhere(script))
    true = [16384 * sin(radians(step / 4)) for step in range(-720, 1441, 5)]
    assert sines == pytest.approx(true, abs=1.5)
    assert sines[::72] == [0, -16384, 0, 16384, 0, -16384, 0]
    assert fractions == [205, -205, 0, 0, 536868864, -28672, 1, 12868, 2**29, -(2**29)]
