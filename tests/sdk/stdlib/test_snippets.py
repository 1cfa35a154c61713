"""Everyday Python, as the authors of small games write it, held to what CPython prints.

In the files of snippets/, each starts at a line `# its name`. One that the build refuses has
`# its name: refused`, and one that prints something else names its row of the manual's differences.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from pillbox_base import paths
from pillbox_compiler.checks import with_checks
from tests.sdk.stdlib.running import as_machine_code, on_console, on_cpython, translated
from tests.support.compiled import with_everything_marked

PLACES = ["blackpill", "h743", "page"]
BATCH = 60


class Snippet(NamedTuple):
    name: str
    exception: str
    text: str


def read(file):
    _, *parts = re.split(r"^# ([^:\n]+)(?:: (.+))?\n", file.read_text("utf-8"), flags=re.MULTILINE)
    return [
        Snippet(f"{file.stem}: {name}", exception or "", text)
        for name, exception, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


FILES = sorted(Path(__file__).with_name("snippets").glob("*.txt"))
SNIPPETS = [snippet for file in FILES for snippet in read(file)]
ACCEPTED = [snippet for snippet in SNIPPETS if snippet.exception != "refused"]
DEFINING = [each for each in ACCEPTED if re.search(r"^(def|class) ", each.text, re.MULTILINE)]


@cache
def adapted(text):
    return translated(text)[0]


def in_batches(run, scripts, place):
    """A console is taken to have hung after ten seconds without a frame."""
    starts = range(0, len(scripts), BATCH)
    return [printed for at in starts for printed in run(scripts[at : at + BATCH], place)]


def as_bytecode(snippets, place):
    return in_batches(on_console, [adapted(each.text) for each in snippets], place)


def compiled(snippets, place):
    scripts = [adapted(with_everything_marked(each.text)) for each in snippets]
    if place == "page":
        return on_console([with_checks(script) for script in scripts], place)
    return in_batches(as_machine_code, scripts, place)


def differing(snippets, printed):
    """Each with what it printed and what CPython does."""
    results = zip(snippets, printed, (on_cpython(each.text) for each in snippets), strict=True)
    return {each: (ours, theirs) for each, ours, theirs in results if ours != theirs}


def surprises(snippets, printed):
    found = differing(snippets, printed)
    return {each.name: found[each] for each in found if not each.exception}


@pytest.mark.parametrize("place", PLACES)
def test_a_sample_prints_what_cpython_does(place):
    sample = ACCEPTED[PLACES.index(place) :: 6]
    assert surprises(sample, as_bytecode(sample, place)) == {}


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_all_print_what_cpython_does(place):
    assert surprises(ACCEPTED, as_bytecode(ACCEPTED, place)) == {}


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES)
def test_so_they_do_when_compiled(place):
    assert surprises(DEFINING, compiled(DEFINING, place)) == {}


@pytest.mark.slow
def test_only_those_that_say_so_are_refused_and_none_fails_on_cpython():
    for each in SNIPPETS:
        assert bool(translated(each.text)[1]) == (each.exception == "refused"), each.name
        assert "failed:" not in on_cpython(each.text), each.name


@pytest.mark.slow
def test_each_exception_is_needed_and_is_a_row_of_the_manual():
    page = (paths.ROOT / "docs" / "make" / "python.md").read_text("utf-8")
    rows = re.findall(r"^\| (\w.*?) \|", page.partition("## What still differs")[2], re.MULTILINE)
    assert len(rows) <= 10
    excepted = [each for each in ACCEPTED if each.exception]
    assert {each.exception for each in excepted} <= set(rows)
    found = [differing(excepted, as_bytecode(excepted, place)) for place in PLACES]
    assert set().union(*found) == set(excepted)
