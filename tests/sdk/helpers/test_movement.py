import textwrap

import pytest

from tests.sdk.helpers.scripts import values

LEVEL = """
from pillbox.body import Body
from pillbox.platformer import Platformer

class Level:
    tile_width = tile_height = 8
    def __init__(self, *rows):
        self.rows = rows
    def flags(self, column, row):
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]):
            return ".#=".find(self.rows[row][column])
        return 0

ROOM = Level("##########", *["#........#"] * 6 + ["##########"])

def run(hero, level, frames, direction=0, jump=False):
    highest = hero.y
    for _ in range(frames):
        hero.update(level, direction, jump)
        highest = min(highest, hero.y)
    return highest
"""


@pytest.fixture
def printed(run_code, core):
    return lambda script: values(run_code(LEVEL + textwrap.dedent(script), core))


def test_no_speed_passes_through_a_wall(printed):
    assert printed("""
        for dx, dy in ((500, 0), (-500, 0), (0, 500), (0, -500), (300, 700)):
            box = Body(30, 30, 5, 6)
            box.move(ROOM, dx, dy)
            print((box.x, box.y, box.hit_x, box.hit_y))
    """) == [(67, 30, 1, 0), (8, 30, -1, 0), (30, 50, 0, 1), (30, 8, 0, -1), (67, 50, 1, 1)]


def test_a_fast_move_does_not_slip_between_tiles_that_meet_at_a_corner(printed):
    assert printed("""
        box = Body(2, 2, 2, 2)
        box.move(Level(".#", "#."), 10, 10)
        print((box.x, box.y))
    """) == [(6, 6)]


def test_sliding_along_floors_and_walls_never_snags(printed):
    assert printed("""
        box = Body(8, 50, 5, 6)
        for _ in range(40):
            box.move(ROOM, 1.25, 3)
        print((box.x, box.y, box.hit_x))
        box.x = 8
        for _ in range(40):
            box.move(ROOM, -2, -0.75)
        print((box.x, box.y, box.hit_y))
    """) == [(58, 50, 0), (8, 20, 0)]


def test_a_place_set_to_a_fraction_still_meets_walls(printed):
    assert printed("""
        box = Body(0, 0, 8, 8)
        box.x, box.y = 20.5, 20.5
        box.move(ROOM, 100, 100)
        print((box.x, box.y))
    """) == [(64, 48)]


def test_a_size_given_as_a_fraction_still_meets_walls(printed):
    assert printed("""
        box = Body(20, 20, 15 / 2, 8.25)
        box.move(ROOM, 100, 100)
        print((box.x, box.y))
    """) == [(65, 48)]


def test_one_way_platforms_hold_only_from_above(printed):
    assert printed("""
        level = Level("...", "...", ".=.", "...")
        box = Body(8, 26, 6, 6)
        box.move(level, 0, -24)
        print(box.y)
        box.move(level, 0, 24)
        print((box.y, box.hit_y))
        box.drop = True
        box.move(level, 0, 1)
        box.drop = False
        box.move(level, 0, 5)
        print(box.y)
        box.x = 0
        box.move(level, 18, 0)
        print(box.x)
    """) == [2, (10, 1), 16, 18]


def test_no_speed_skips_a_gap_that_the_body_fits(printed):
    missed = printed("""
        floor, wall = Level("", "", "#####.#####"), Level(*["..#"] * 5 + [""] + ["..#"] * 5)
        for size in (8, 7):
            for along in (0.3, 1, 1.25, 1.5, 2, 3.7, 50, -0.75, -1.25, -4):
                start = 27 if along > 0 else 54
                for press in (0.1, 1, 2.5):
                    down, across = Body(start, 8, size, 8), Body(8, start, 8, size)
                    for _ in range(int(20 / abs(along)) + 1):
                        down.move(floor, along, press)
                        across.move(wall, press, along)
                    if down.y == 8 or across.x == 8:
                        print((size, along, press))
        hero = Platformer(20, 8, 8, 8)
        run(hero, floor, 25, 1)
        print(hero.y > 8)
    """)
    assert missed == [True]


def test_a_gap_is_passed_by_a_body_that_is_too_wide_or_not_pressing_on_it(printed):
    assert printed("""
        floor = Level("", "", "#####.#####")
        for size, press in ((9, 1), (8, 0)):
            box = Body(27, 8, size, 8)
            for _ in range(20):
                box.move(floor, 1.5, press)
            print((box.x, box.y))
    """) == [(57, 8), (57, 8)]


WANDER = """
    import random
    random.seed(5)
    inside = moved = 0
    for _ in range(12):
        rows = ["".join("...#="[random.randrange(5)] for _ in range(8)) for _ in range(8)]
        level = Level("##########", "#........#", "#........#",
                      *["#" + row + "#" for row in rows] + ["##########"])
        wide = level.tile_width = random.randint(5, 9)
        box = Body(12, 9, random.randint(1, 12), random.randint(1, 12))
        for _ in range(40):
            before = box.x, box.y
            box.move_fine(level, random.randint(-3000, 3000), random.randint(-3000, 3000))
            moved += before != (box.x, box.y)
            inside += any(
                level.flags(column, row) == 1
                for column in range(box.x // wide, (box.x + box.w - 1) // wide + 1)
                for row in range(box.y // 8, (box.y + box.h - 1) // 8 + 1)
            )
    print((inside, moved, box.x, box.y))
"""


def test_random_moves_never_enter_a_wall_and_agree_on_both_cores(run_code):
    host, chip = (run_code(LEVEL + textwrap.dedent(WANDER), core) for core in ("host", "chip"))
    inside, moved, *_ = values(host)[0]
    assert inside == 0
    assert moved > 300
    assert chip == host


def test_a_full_jump_reaches_the_height_asked_for_and_a_tap_does_not(printed):
    *full, tapped = printed("""
        for height, gravity in ((8, 0.1875), (20, 0.1875), (33, 0.3)):
            hero = Platformer(30, 40, 6, 8, jump=height, gravity=gravity)
            run(hero, ROOM, 30)
            print((48 - run(hero, ROOM, 90, jump=True), hero.on_ground))
        run(hero, ROOM, 1)
        run(hero, ROOM, 1, jump=True)
        print(48 - run(hero, ROOM, 60))
    """)
    assert full == [(8, True), (20, True), (33, True)]
    assert 4 < tapped < 16


def test_a_bounce_reaches_its_height_whatever_the_jump_button_does(printed):
    assert printed("""
        for pressed in (False, True):
            hero = Platformer(30, 48, 6, 8, jump=8)
            run(hero, ROOM, 5)
            hero.bounce(35)
            run(hero, ROOM, 1, jump=pressed)
            print(48 - run(hero, ROOM, 60))
    """) == [35, 35]


def test_standing_and_running_stay_on_the_ground_in_every_frame(printed):
    assert printed("""
        hero = Platformer(40, 48, 6, 8)
        grounded = 0
        for frame in range(60):
            hero.update(ROOM, -(frame > 9), False)
            grounded += hero.on_ground
        print((grounded, hero.x, hero.facing, hero.hit_x))
    """) == [(60, 8, -1, -1)]


def test_a_jump_may_be_a_little_late_but_not_made_in_mid_air(printed):
    assert printed("""
        ledge = Level("", "#")
        for late in (3, 10):
            hero = Platformer(0, 0, 6, 8)
            run(hero, ledge, 1)
            while hero.on_ground:
                run(hero, ledge, 1, 1)
            run(hero, ledge, late, 1)
            run(hero, ledge, 1, 1, True)
            print(hero.jumped)
            run(hero, ledge, 1)
            run(hero, ledge, 1, 1, True)
            print(hero.jumped)
    """) == [True, False, False, False]


def test_a_jump_may_be_a_little_early(printed):
    assert printed("""
        for height in (42, 15):
            hero = Platformer(30, 8, 6, 8)
            while hero.y < height:
                run(hero, ROOM, 1)
            jumps = 0
            for _ in range(120):
                hero.update(ROOM, 0, True)
                jumps += hero.jumped
            print(jumps)
    """) == [1, 0]
