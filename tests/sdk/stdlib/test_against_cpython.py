"""Each script in scripts/ must print on every core just what it prints on CPython."""

import re
from functools import cache
from pathlib import Path

import pytest

from pillbox_base import paths
from pillbox_tools.rom.language.console_library import names_in, supplied_modules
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


def test_the_page_lists_every_module_and_name_that_we_supply():
    page = (paths.ROOT / "docs" / "make" / "python.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", page, re.MULTILINE)
    listed = {module: set(re.findall(r"`(\w+)`", names)) for module, names in rows}
    assert listed.pop("math") < names_in("math")
    supplied = {name.removeprefix("_full_") for name in supplied_modules()} - {"math"}
    assert listed == {name: names_in(name) for name in supplied if name[0] != "_"}


def test_batched_which_cpython_has_only_from_3_12(core, run_code):
    script = "from itertools import batched\nprint(list(batched('abcde', 2)), list(batched('', 1)))"
    assert run_code(script, core) == "[('a', 'b'), ('c', 'd'), ('e',)] []\n"
