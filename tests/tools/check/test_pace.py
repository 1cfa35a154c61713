from types import SimpleNamespace

from pillbox_tools.check.pace import describe


def described(shares):
    return describe([SimpleNamespace(budget_percent=n, dropped_draw=n > 200) for n in shares])


def test_busy_frames_are_given_only_if_they_take_more_than_the_mean():
    assert described([10] * 90 + [60] * 10) == (
        "15% of a frame on average, 60% in busy ones; 0.0% of draws dropped."
    )
    assert described([18] * 99 + [218]) == "20% of a frame on average; 1.0% of draws dropped."
