"""Instruction counts and allocation on the chip core, which repeat exactly."""

from statistics import geometric_mean

from benchmarks.drawing import GOAL, OTHERS, TABLE, compare, measure


def test_drawing_is_five_times_as_fast_as_the_better_peer():
    assert geometric_mean(speed for *_, speed in compare(TABLE)) >= GOAL


def test_calls_given_integers_never_allocate():
    calls = [case.ours for case in TABLE + OTHERS if "floats" not in case.what] + [
        "screen.number(-10**9, x=3, y=4, color=2, font=screen.TINY, scale=3, align='right')",
        "screen.text(7, 1, 1); screen.text('é♥\\nŽ', -5, 60); screen.text_width(123)",
        "screen.sprite(sprite=ink8, x=-2**29, y=2**29, frame=-7, flip_x=True, color=0)",
        "screen.sprite(masked16, 1, 1, 1, 1, 1); screen.rect(1, 1, 5, h=5, color=2)",
        "screen.rect(-10**8, -10**8, 10**9, 10**9); screen.fill_rect(-10**8, 0, 10**9, 10**9)",
        "screen.triangle(-900, 2, 30, 700, 500, -60, color=2); screen.ellipse(1, 2, rx=90, ry=40)",
        "screen.fill_round_rect(1, 2, 300, 40, r=9); screen.circle(5, 9000, 8990)",
        "screen.camera(-5000, -7); screen.clip(1, 2, 30, 40); screen.pattern(ink8); screen.clip()",
        "level.set(1, 2, level.get(3, 4)); level.flags(1, 2); screen.tilemap(level, x=5, y=-10**8)",
        "canvas.reset(); screen.text_width('ab'); screen.text_width('a\\nb', screen.TINY, 2)",
        "walk.restart(); walk.frame(); walk.frame(age=9); walk.done()",
    ]
    setup = "global walk; walk = screen.Animation((1, 2))"
    costs = measure([setup, *calls], fragmented=True)[1:]
    assert [call for call, cost in zip(calls, costs, strict=True) if cost.allocations] == []


def test_the_count_sees_an_allocation():
    assert measure(["screen.text(str(12345), 0, 0)"])[0].allocations > 0


def test_absurd_sizes_take_no_long_loop():
    calls = [
        "screen.line(-10**12, -10**12, 10**12, 10**12)",
        "screen.fill_triangle(-10**9, 10**9, 10**9, 10**9, 0, -10**9)",
        "screen.circle(64, 10**9 + 30, 10**9)",
        "screen.fill_ellipse(64, 32, 10**6, 10**9)",
        "screen.round_rect(-10**9, 3, 10**12, 10**12, 10**6)",
        "screen.text('Wide', 0, 0, scale=10**9)",
    ]
    one_tenth_of_a_second = 4_200_000
    assert max(cost.instructions for cost in measure(calls)) < one_tenth_of_a_second
