import math

import pytest

from tests.sdk.helpers.scripts import values


@pytest.fixture
def printed(run_code, core):
    return lambda script: values(run_code(script, core))


def test_boxes_overlap_exactly_when_they_share_a_pixel(printed):
    assert printed("""
        from pillbox import collide
        class Box:
            def __init__(self, *box):
                self.x, self.y, self.w, self.h = box
        def pixels(x, y, w, h):
            return {(i, j) for i in range(x, x + w) for j in range(y, y + h)}
        other = (0, 0, 2, 3)
        wrong = hits = 0
        for x in range(-3, 4):
            for y in range(-3, 4):
                wrong += collide.point(x, y, *other) != ((x, y) in pixels(*other))
                for size in ((2, 2), (0, 2), (2, -1)):
                    box = (x, y) + size
                    shared = bool(pixels(*box) & pixels(*other))
                    hits += shared
                    wrong += collide.boxes(*(box + other)) is not shared
                    wrong += collide.boxes(*(other + box)) is not shared
                    wrong += collide.things(Box(*box), Box(*other)) is not shared
        print((wrong, hits))
        print((collide.circles(0, 0, 2, 3, 4, 3), collide.circles(0, 0, 2.5, 3, 4, 3)))
    """) == [(0, 12), (False, True)]


def test_arithmetic(printed):
    assert printed("""
        from pillbox.maths import approach, between, clamp, sign
        print([clamp(n, 0, 5) for n in (-1, 3, 9, 2.5)])
        print([sign(n) for n in (-0.5, 0, 7)])
        print([approach(n, 0, 4) for n in (10, 2, -10)])
        print([between(100, 20, n, 4) for n in (-1, 0, 1, 4, 9)])
    """) == [[0, 3, 5, 2.5], [-1, 0, 1], [6, 0, -6], [100, 100, 80, 20, 20]]


def test_sines_and_angles_are_as_close_as_promised(printed):
    sines, cosines, angles = printed("""
        from pillbox.maths import angle, cos, sin
        print([sin(n, 1000) for n in range(-360, 361, 3)])
        print([cos(n, -1000) for n in range(-360, 361, 3)])
        print([angle(x, y) for x in range(-40, 41, 8) for y in range(-30, 31, 5)])
    """)
    turn = [math.radians(n) for n in range(-360, 361, 3)]
    assert sines == pytest.approx([1000 * math.sin(n) for n in turn], abs=2.5)
    assert cosines == pytest.approx([-1000 * math.cos(n) for n in turn], abs=2.5)
    exact = [math.atan2(y, x) for x in range(-40, 41, 8) for y in range(-30, 31, 5)]
    assert angles == pytest.approx([math.degrees(n) % 360 for n in exact], abs=1)


def test_chance_and_shuffle_are_fair(printed):
    never, some, always, orders = printed("""
        import random
        from pillbox import maths
        random.seed(1)
        for percent in (0, 25, 100):
            print(sum(maths.chance(percent) for _ in range(1000)))
        orders = {}
        for _ in range(600):
            items = [1, 2, 3]
            maths.shuffle(items)
            orders[str(items)] = orders.get(str(items), 0) + 1
        print(list(orders.values()))
    """)
    assert (never, some, always) == (0, pytest.approx(250, abs=40), 1000)
    assert orders == pytest.approx([100] * 6, abs=30)


def test_timers(printed):
    assert printed("""
        from pillbox.timers import Timer
        def fired(timer):
            print([frame for frame in range(1, 10) if timer.tick()])
        once = Timer(3)
        fired(once)
        once.start()
        fired(once)
        once.start(5)
        once.stop()
        fired(once)
        fired(Timer(4, repeat=True))
        fired(Timer())
        fired(Timer(2.5))
        print([Timer(n).seconds() for n in (0, 1, 60, 61)])
    """) == [[3], [3], [], [4, 8], [], [3], [0, 1, 1, 2]]
