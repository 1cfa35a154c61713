"""A swarm matches a list of plain objects, and is the same on every core and board."""

import os
from base64 import b64encode
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil, floor, trunc

import pytest

from tests.sdk.drawing.cases import NOISE_INK, PRELUDE, Dice, source
from tests.sdk.drawing.everywhere import printed_everywhere
from tests.sdk.drawing.model import Grid, Model

START = (
    "from pillbox import screen\nfrom pillbox.swarm import Swarm\ndot = screen.make_sprite('#')\n"
)


@dataclass
class Thing:
    place: list
    speed: list
    life: int
    frame: int
    age: int = 0


class PlainSwarm:
    """Has the calls of `Swarm`, in exact fractions."""

    def __init__(self, art, capacity, edges, gravity, bounce, period, inset):
        self.art, self.capacity, self.edges, self.period = art, capacity, edges, period
        self.pull, self.bounce, self.inset = (0, Fraction(gravity)), Fraction(bounce), inset
        self.size = art.width, art.height
        self.things = []
        self.area(0, 0, 128, 64)

    def area(self, x, y, w, h):
        self.limits = (x, x + w), (y, y + h)

    def add(self, x, y, vx, vy, life, frame):
        if has_room := len(self.things) < self.capacity:
            self.things.append(Thing([], [], life, frame))
            self.set(-1, x, y, vx, vy)
        return has_room

    def set(self, index, *numbers):
        thing, numbers = self.things[index], list(map(Fraction, numbers))
        thing.place, thing.before, thing.speed = numbers[:2], numbers[:2], numbers[2:]

    def remove(self, index):
        del self.things[index]

    def update(self):
        for thing in self.things:
            thing.before = thing.place[:]
            thing.age += 1
            for axis in (0, 1):
                thing.speed[axis] += self.pull[axis]
                thing.place[axis] += thing.speed[axis]
                self._confine(thing, axis)
        self.things = [thing for thing in self.things if thing.age != thing.life]

    def _confine(self, thing, axis):
        (start, end), size, at = self.limits[axis], self.size[axis], floor(thing.place[axis])
        if self.edges == "bounce":
            inside = max(min(at, end - size), start)
            if inside != at:
                thing.place[axis] = inside
                thing.before[axis] = max(min(floor(thing.before[axis]), end - size), start)
                if thing.speed[axis] * (at - inside) > 0:
                    self._reverse(thing, axis)
        elif at + size <= start or at >= end:
            if self.edges == "wrap":
                first = start + 1 - size
                thing.place[axis] = first + (thing.place[axis] - first) % (end - first)
                thing.before[axis] += floor(thing.place[axis]) - at
            elif all(move * (at - start) >= 0 for move in (thing.speed[axis], self.pull[axis])):
                thing.life = thing.age

    def _reverse(self, thing, axis):
        thing.speed[axis] = Fraction(trunc(-thing.speed[axis] * self.bounce * 4096), 4096)

    def _pixels(self, x, y):
        across, down = (range(self.inset, size - self.inset) for size in self.size)
        return {(floor(x) + i, floor(y) + j) for i in across for j in down}

    def _touches(self, grid, flags, x, y):
        cells = {(i // grid.tiles.width, j // grid.tiles.height) for i, j in self._pixels(x, y)}
        tiles = {(i, j): tile for j, row in enumerate(grid.cells) for i, tile in enumerate(row)}
        return any(tiles.get(cell, 0) % 4 & flags for cell in cells)

    def _has_hit(self, touches, start, end):
        """At the `end` of a move, or on the way there unless it began on the target."""
        start, end = [*map(floor, start)], [*map(floor, end)]
        ways = [to - at for at, to in zip(start, end, strict=True)]
        steps = max(ceil(abs(ways[n]) / (self.size[n] - 2 * self.inset)) for n in (0, 1))
        passed = ([start[n] + ways[n] * step // steps for n in (0, 1)] for step in range(1, steps))
        return touches(*end) or (any(touches(*at) for at in passed) and not touches(*start))

    def _find(self, touches):
        things = enumerate(self.things)
        return [n for n, thing in things if self._has_hit(touches, thing.before, thing.place)]

    def find_in(self, *box):
        x, y, w, h = map(floor, box)
        return self._find(
            lambda *at: any(0 <= i - x < w and 0 <= j - y < h for i, j in self._pixels(*at))
        )

    def count_in(self, *box):
        return len(self.find_in(*box))

    def find_on(self, grid, flags):
        return self._find(partial(self._touches, grid, flags))

    def count_on(self, *where):
        return len(self.find_on(*where))

    def remove_in(self, *box):
        return len([self.remove(index) for index in reversed(self.find_in(*box))])

    def remove_on(self, grid, flags):
        return len([self.remove(index) for index in reversed(self.find_on(grid, flags))])

    def bounce_off(self, grid, flags):
        for thing in self.things:
            for axis in (0, 1):
                corner = thing.place[0], thing.before[1]
                leg = (corner, thing.place) if axis else (thing.before, corner)
                if self._has_hit(partial(self._touches, grid, flags), *leg):
                    part = (thing.place[axis] - thing.speed[axis]) % 1
                    thing.place[axis] = floor(thing.before[axis]) + part
                    self._reverse(thing, axis)

    def frame(self, index):
        thing = self.things[index]
        steps = thing.age // self.period if self.period else 0
        return (thing.frame + steps) % len(self.art.frames)

    def state(self):
        return [[int(value * 4096) for value in thing.place + thing.speed] for thing in self.things]

    def picture(self, settings, color):
        model = Model(None, NOISE_INK)
        for name, *arguments in settings:
            getattr(model, name)(*arguments)
        for index, thing in enumerate(self.things):
            model.sprite(self.art, *thing.place, self.frame(index), color=color)
        return b64encode(model.pages()).decode()


def story(dice):
    """Lines of code, each with what it should print."""
    art = dice.art(dice.choice([1, 3, 8, 13]), dice.choice([1, 5, 8, 16, 33]))
    inset = dice.randint(0, (min(art.width, art.height) - 1) // 2)
    habits = dice.choice([0, 0.25, -0.125]), dice.choice([1, 0.75, 0]), dice.randint(0, 3)
    made = art, 8, dice.choice(["remove", "wrap", "bounce"]), *habits, inset
    plain = PlainSwarm(*made)
    tiles = dice.art(dice.choice([5, 16]), dice.choice([8, 12]), 3)
    grid = Grid(tiles, [dice.choices([0] * 12 + [1, 2, 3], k=8) for _ in range(5)])
    yield f"things = Swarm({', '.join(map(source, made))}); level = {source(grid)}; print()", ""

    def motion():
        return dice.near(128), dice.near(64), *(dice.randint(-300, 300) / 64 for _ in "xy")

    def call(name, *arguments):
        written = ", ".join("level" if value is grid else repr(value) for value in arguments)
        return f"print(things.{name}({written}))", str(getattr(plain, name)(*arguments))

    if dice.flag():
        yield call("area", dice.randint(-30, 30), dice.randint(-9, 9), 100, dice.choice([20, 70]))
    for _ in range(12):
        for _ in range(dice.randint(0, 3)):
            yield call("add", *motion(), dice.choice([0, 0, 1, 6]), dice.randint(-1, 4))
        yield call("update")
        if dice.flag():
            yield call("bounce_off", grid, dice.randint(1, 3))
        box = dice.near(100), dice.near(50), dice.near(60), dice.near(40)
        yield call(dice.choice(["find_in", "find_in", "count_in", "remove_in"]), *box)
        yield call(
            dice.choice(["find_on"] * 4 + ["count_on", "remove_on"]), grid, dice.randint(1, 3)
        )
        if plain.things and dice.flag():
            index = dice.randrange(-1, len(plain.things))
            yield call(
                *dice.choice([("remove", index), ("frame", index), ("set", index, *motion())])
            )
        yield "print(state(things))", str(plain.state())
    for color in (None, dice.color()):
        settings = dice.settings()
        code = [f"screen.{name}({', '.join(map(source, values))})" for name, *values in settings]
        code = "; ".join(["start()", *code, f"finish(things.draw({color}))"])
        yield code, f"None {plain.picture(settings, color)}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("PILLBOX_DRAWING_ROUNDS", "1"))))
def test_it_matches_plain_objects(seed):
    dice = Dice(f"swarm {seed}")
    stories = [list(story(dice)) for _ in range(16)]
    script = PRELUDE + START
    script += "def state(s): return [[int(v * 4096) for v in s.get(i)] for i in range(len(s))]\n"
    script += "".join("exec({!r})\n".format("\n".join(code for code, _ in s)) for s in stories)
    steps = [step for each in stories for step in each]
    for (code, wanted), got in zip(steps, printed_everywhere(script), strict=True):
        assert got == wanted, code


def test_a_full_bounce_keeps_its_height_for_ever():
    script = """
balls = Swarm(dot, 1, "bounce", gravity=0.05)
balls.add(5, 10.3, 0, 0)
for _ in range(3):
    heights = [balls.update() or balls.get(0)[1] for _ in range(200)]
    print(int(min(heights[100:])), int(max(heights)))
"""
    first, *later = printed_everywhere(START + script)
    assert later == [first, first]
    assert first in [f"{top} 63" for top in range(10, 13)]


def test_rings_fans_far_places_and_limits():
    script = """
def show():
    print([tuple(round(value) for value in things.get(at)) for at in range(len(things))])
    things.clear()
things = Swarm(screen.make_sprite("#", "o"), 4, period=0)
things.spray(1, 2, 4, 3, 90); show()
things.spray(1, 2, 3, 3, angle=90, arc=180); show()
things.spray(1, 2, 10**9, 3); print(len(things), things.add(0, 0)); things.clear()
things.area(5_000_000, 0, 500, 64)
things.add(5_000_000, 9, 1e9); things.add(float("nan"), 0); things.add(0, float("inf"))
things.set_frame(0, 3); things.update(); print(things.frame(0)); show()
"""
    assert printed_everywhere(START + script) == [
        "[(1, 2, 0, 3), (1, 2, -3, 0), (1, 2, 0, -3), (1, 2, 3, 0)]",
        "[(1, 2, 3, 0), (1, 2, 0, 3), (1, 2, -3, 0)]",
        "4 False",
        "1",
        "[(5000256, 9, 256, 0)]",
    ]


def test_no_speed_passes_through_a_thin_target_or_hits_it_twice():
    script = """
from pillbox import raycast
across, down = raycast.make_map("." * 40 + "#", dot), raycast.make_map(". " * 40 + "#", dot)
def hits(test, vx, vy):
    shots = Swarm(dot, 5)
    shots.area(-300, 0, 600, 300)
    for n in range(5):
        shots.add(n * (vx > 0), n * (vy > 0), vx, vy)
    return sum(shots.update() or test(shots) or 0 for _ in range(int(60 / (vx + vy)) + 1)), shots
for speed in 2, 7.5, 256:
    print(
        hits(lambda shots: shots.count_in(40, 0, 1, 1), speed, 0)[0],
        hits(lambda shots: shots.remove_in(0, 40, 300, 1), speed / 4, speed)[0],
        hits(lambda shots: shots.count_on(across), speed, 0)[0],
        hits(lambda shots: shots.remove_on(down), 0, speed)[0],
        hits(lambda shots: shots.bounce_off(across), speed, 0)[1].get(0)[0] < 40,
    )
stars = Swarm(dot, 1, "wrap")
stars.add(127, 0, 3); stars.update(); print(stars.count_in(60, 0, 1, 1), stars.count_in(1, 0, 1, 1))
"""
    assert printed_everywhere(START + script) == ["5 5 5 5 True"] * 3 + ["0 1"]


def test_particles_replace_the_oldest_shrink_and_go_anywhere():
    script = """
from pillbox.particles import Particles
def show():
    screen.clear(); screen.camera(10**6, 0); dots.draw()
    print([(x, y) for x in range(9) for y in range(3) if screen.get_pixel(10**6 + x, y)])
dots = Particles(2, gravity=0, life=7, size=2)
for x in (0, 3, 6):
    dots.emit(10**6 + x, 0)
show(); dots.update(); show()
"""
    assert printed_everywhere(START + script) == [
        "[(3, 0), (3, 1), (4, 0), (4, 1), (6, 0), (6, 1), (7, 0), (7, 1)]",
        "[(3, 0), (6, 0)]",
    ]
