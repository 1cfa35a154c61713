from pillbox_tools.check.pace import describe, what_to_cut
from pillbox_tools.profiling.results import FrameCost

BUDGET = 1e9 / 60


def costs(shares, dropped=()):
    """Each share is a percentage of the budget."""
    times = [share * BUDGET / 100 for share in shares]
    return [
        FrameCost(number, 0, ns, 0, False, 60, max(ns, BUDGET), number in dropped)
        for number, ns in enumerate(times)
    ]


def test_busy_frames_are_given_only_if_they_take_more_than_the_mean():
    assert describe(costs([10] * 90 + [60] * 10)) == (
        "15% of a frame on average, 60% in busy ones; 0.0% of draws dropped."
    )
    assert describe(costs([218] + [18] * 99, dropped=[1])) == (
        "20% of a frame on average; 1.0% of draws dropped."
    )


def test_the_cut_is_thinned_neither_by_a_title_screen_nor_by_dropped_draws():
    run = costs([5] * 100 + [10, 220] * 30 + [5] * 100, dropped=range(100, 160, 2))
    assert what_to_cut(run) == (
        "Cut 55% of the work: frames 100 to 159 need 220% of the budget.",
        159,
    )


def test_where_every_second_fits_the_cut_is_from_the_long_frame():
    run = costs([10] * 70 + [450] + [10] * 70)
    assert what_to_cut(run) == ("Cut 78% of the work: frame 70 needs 450% of the budget.", 70)
