"""Instruction counts and allocation on the chip core, which repeat exactly."""

from statistics import geometric_mean

import pytest

from tests.support import drawing_costs as drawing
from tests.support.drawing_costs import OTHERS, OUTLINES, TABLE, compare, measure


def test_drawing_at_random_places_is_ten_times_as_fast_as_the_better_peer():
    """What it has reached. The benchmark has the target."""
    results = drawing.at_random()
    assert geometric_mean(result.speed for result in results) >= 10.5
    assert [result.case.what for result in results if result.speed < 1] == []


def test_lines_outlines_and_triangles_keep_up_with_framebuf():
    assert [result.case.what for result in compare(OUTLINES, orders=2) if result.speed < 1] == []


@pytest.mark.parametrize("board", ["blackpill", "h743"])
def test_floats_allocate_nothing_and_add_little_to_a_position(board):
    others = [
        *drawing.AT_MORE_POINTS,
        "screen.rect(1{0}, 2{0}, 30{0}, 9{0}); screen.round_rect(1{0}, 2{0}, 30{0}, 20{0}, 4{0})",
        "screen.circle(9{0}, 9{0}, 40{0}); screen.ellipse(9{0}, 9{0}, 4{0}, 7{0})",
        "screen.triangle(1{0}, 2{0}, 30{0}, 4{0}, 5{0}, 60{0}, 2); screen.get_pixel(1{0}, 2{0})",
        "screen.number(7{0}, 1{0}, 2{0}, scale=2{0}); screen.sprite(ink8, 1, 2, 3{0})",
        "screen.overlap(ink8, 0{0}, 0{0}, ink8, 1{0}, 1{0}); screen.pattern(3{0})",
        "screen.clip(1{0}, 2{0}, 30{0}, 9{0}); level.set(1{0}, 2{0}, 1); level.flags(1{0}, 2{0})",
    ]
    at_a_point = drawing.added_by_floats(drawing.AT_A_POINT, board=board)
    costs = at_a_point + drawing.added_by_floats(others, orders=1, board=board)
    assert [cost.allocations for cost in costs] == [0] * len(costs)
    assert max(cost.instructions for cost in at_a_point) <= drawing.FLOATS_MAY_ADD


def test_calls_given_integers_never_allocate():
    calls = [case.ours for case in TABLE + OUTLINES + OTHERS] + [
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
    costs = measure([setup, *calls])[1:]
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
    three_frames = 4_200_000
    assert max(cost.instructions for cost in measure(calls)) < three_frames
