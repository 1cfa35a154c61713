"""Every call, with random arguments, camera, clip and pattern, must match the per-pixel model.

PILLBOX_DRAWING_ROUNDS=50 makes a longer search.
"""

import os
from base64 import b64decode
from functools import cache

import pytest

from tests.sdk.drawing.cases import NOISE_INK, PRELUDE, cases, expected, source, statement
from tests.sdk.drawing.model import Model

CASES = {
    "clear": 8,
    "pixel": 30,
    "get_pixel": 30,
    "line": 120,
    "rect": 40,
    "fill_rect": 40,
    "round_rect": 30,
    "fill_round_rect": 20,
    "circle": 50,
    "fill_circle": 50,
    "ellipse": 30,
    "fill_ellipse": 20,
    "triangle": 40,
    "fill_triangle": 30,
    "sprite": 120,
    "sprite backdrop": 16,
    "overlap": 80,
    "tilemap": 60,
    "tilemap floor": 10,
    "text": 150,
    "number": 30,
    "text_width": 20,
}
SCRIPT_BYTES = 64_000  # what the console can compile in one piece


@cache
def wanted(name, seed):
    return [(calls, expected(calls)) for calls in cases(name, CASES[name], seed)]


@cache
def scripts(name, seed):
    texts = [PRELUDE]
    for calls, _ in wanted(name, seed):
        if len(texts[-1]) > SCRIPT_BYTES:
            texts.append(PRELUDE)
        texts[-1] += statement(calls)
    return texts


def difference(got, want):
    """`+` is ink that should not be there, and `-` is ink that is missing."""
    return "\n".join(
        "".join(
            ".-+."[(got[at] >> y % 8 & 1) * 2 + (want[at] >> y % 8 & 1)]
            for at in range(y // 8 * 128, y // 8 * 128 + 128)
        )
        for y in range(64)
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("PILLBOX_DRAWING_ROUNDS", "1"))))
@pytest.mark.parametrize("name", CASES)
def test_call_matches_the_model(run_code, core, name, seed):
    pairs = wanted(name, seed)
    output = "".join(run_code(text, core) for text in scripts(name, seed))
    lines = output.splitlines()
    assert len(lines) == len(pairs), output[-600:]
    for line, (calls, (result, pages)) in zip(lines, pairs, strict=True):
        told = [(call, *(source(value)[:60] for value in values)) for call, *values in calls]
        got_result, got_pages = line.split()
        assert got_result == result, told
        if b64decode(got_pages) != pages:
            pytest.fail(f"{told}\n{difference(b64decode(got_pages), pages)}")


@pytest.mark.parametrize("name", CASES)
def test_the_cases_are_not_all_off_screen(name):
    nothing = Model(None, NOISE_INK).pages()
    telling = [
        pages != nothing or result not in ("None", "False", "0")
        for _, (result, pages) in wanted(name, 0)
    ]
    assert sum(telling) >= len(telling) // 8
