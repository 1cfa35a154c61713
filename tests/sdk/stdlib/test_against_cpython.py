"""Each script in scripts/ must print on every core just what it prints on CPython."""

from functools import cache
from pathlib import Path

import pytest

from tests.sdk.stdlib.running import PLACES, on_console, on_cpython, translated

ATTEMPT = """
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__)
"""
SCRIPTS = {
    file.stem: ATTEMPT + file.read_text("utf-8")
    for file in sorted(Path(__file__).with_name("scripts").glob("*.py"))
}


@cache
def printed(place):
    adapted = [translated(script)[0] for script in SCRIPTS.values()]
    return dict(zip(SCRIPTS, on_console(adapted, place), strict=True))


@pytest.mark.parametrize("name", SCRIPTS)
@pytest.mark.parametrize("place", PLACES)
def test_prints_what_cpython_does(place, name):
    expected = on_cpython(SCRIPTS[name])
    assert "failed:" not in expected
    assert printed(place)[name].splitlines() == expected.splitlines()


@pytest.mark.parametrize("name", SCRIPTS)
def test_is_not_refused_and_keeps_its_lines(name):
    adapted, problems = translated(SCRIPTS[name])
    assert problems == []
    assert adapted.count("\n") == SCRIPTS[name].count("\n")
