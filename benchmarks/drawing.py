"""Instructions per drawing call on the chip core, beside `framebuf` counted in the same run."""

from collections.abc import Iterator
from statistics import geometric_mean

from benchmarks.report import Row
from pillbox_base.board import board_names
from tests.support.drawing_costs import (
    AT_A_POINT,
    AT_MORE_POINTS,
    FLOATS_MAY_ADD,
    OTHERS,
    OUTLINES,
    Result,
    added_by_floats,
    at_random,
    compare,
)

GOAL = 14


def _row(result: Result) -> Row:
    case, measured = result.case, f"{result.ours.instructions:,}"
    if case.framebuf:
        measured += f"; framebuf {result.framebuf:,}"
        measured += f", Thumby {case.thumby:,}" if case.thumby else ""
        measured += f": {result.speed:.2f}x"
    if case.goal is None:
        return Row(case.what, measured)
    return Row(case.what, measured, f"{case.goal}x", result.speed >= case.goal)


def _float_rows() -> Iterator[Row]:
    for board in board_names():
        costs = added_by_floats(AT_A_POINT + AT_MORE_POINTS, board=board)
        *at_a_point, line, triangle = (cost.instructions for cost in costs)
        for what, added in (
            ("x and y", max(at_a_point)),
            ("a line", line),
            ("a triangle", triangle),
        ):
            what = f"Most that floats add to {what}, {board}"
            yield Row(what, f"{added:,}", str(FLOATS_MAY_ADD), added <= FLOATS_MAY_ADD)
        allocations = sum(cost.allocations for cost in costs)
        yield Row(f"Allocations given floats, {board}", str(allocations), "0", allocations == 0)


def rows() -> Iterator[Row]:
    table = at_random()
    yield from map(_row, table)
    speed = geometric_mean(result.speed for result in table)
    yield Row("Geometric mean over the better peer", f"{speed:.2f}x", f"{GOAL}x", speed >= GOAL)
    yield from _float_rows()

    others = compare(OUTLINES + OTHERS)
    allocations = sum(result.ours.allocations for result in table + others)
    yield Row("Allocations given integers", str(allocations), "0", allocations == 0)
    yield from map(_row, others)
