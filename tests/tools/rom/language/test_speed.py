"""Rewritten code compiles, gives what bytecode gives, and costs little more than it did."""

from functools import cache
from itertools import pairwise

import pytest

from pillbox_tools.rom.language import carried
from tests.sdk.stdlib.running import on_cpython, translated
from tests.support.compiled import compare

SETUP = """
from pillbox import compiled
class Page:
    __match_args__ = ("x", "y")
    x = y = 1
    def title(self): return 1
page, score, speed, command = Page(), 1234, 3.14159, ["go", "north"]
ranks = [n * 37 % 101 for n in range(100)]
def rank(n): return n
"""
# A form, the same for MicroPython as it is, and how many instructions more the first may take.
FORMS = {
    "own method": ("return page.title()", "return page.title()", 1500),
    "padding": ("return f'{score:05}'", "return '{:05}'.format(score)", 4000),
    "decimals": ("return f'{speed:.1f}'", "return '{:.1f}'.format(speed)", 4000),
    "sort": ("return sorted(ranks, key=rank)[9]", "return sorted(ranks, key=rank)[9]", 10_000),
    "literals": (
        "match score:\n  case 1 | 2: return 0\n  case 1234: return 1",
        "if score == 1 or score == 2: return 0\n elif score == 1234: return 1",
        100,
    ),
    "patterns": (
        "match command, page:\n  case [_, *rest], Page(1, y) if y: return rest",
        "return command[1:] if page.x == 1 and page.y else None",
        9000,
    ),
}


@cache
def comparison():
    script, calls = SETUP, ""
    for index, (form, plain, _) in enumerate(FORMS.values()):
        for name, body in ((f"form{index}", form), (f"plain{index}", f"{plain}  # pillbox: as is")):
            script += f"@compiled\ndef {name}():\n {body}\n"
            calls += f" print({name}()); gc.collect(); mark(); {name}(); mark()\n"
    script += f"def main():\n import gc\n{calls}"
    adapted = translated(script)[0]
    helpers = {name: carried.sources()[name] for name in carried.imported_by(adapted)}
    return compare({"subject": adapted, **helpers}), on_cpython(f"{script}mark = int\nmain()")


def test_every_form_compiles_and_gives_what_cpython_does():
    result, expected = comparison()
    assert [outcome.reason for outcome in result.outcomes] == [""] * 2 * len(FORMS)
    assert result.machine_code == result.bytecode == expected


@pytest.mark.parametrize("name", FORMS)
def test_costs_little_more_than_micropythons_own(name):
    spent = [after - before for before, after in pairwise(comparison()[0].instructions)][::2]
    extra = [form - plain for form, plain in zip(spent[::2], spent[1::2], strict=True)]
    compiled, as_bytecode = extra[list(FORMS).index(name) :: len(FORMS)]
    assert max(compiled, as_bytecode) < FORMS[name][2]


@pytest.mark.parametrize("field", ["{n:03d}", "{n:+d}", "{n:#04x}", "{len(n) + 1:02}"])
def test_a_field_that_can_only_be_an_int_loads_no_helper(field):
    assert carried.imported_by(translated(f"print(f'{field}')")[0]) == []
