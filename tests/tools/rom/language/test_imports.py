import pytest

from tests.tools.rom.helpers import MAIN, contents, refusal

TYPED = '''"""A typed game."""
from __future__ import annotations
import typing as t
from typing import TYPE_CHECKING, Optional
é = 1; from collections.abc import (
    Callable,
    Iterator,
); print(é)
if TYPE_CHECKING:
    Action = Callable[[], None]
def first(items: t.List[int], then: Action | None = None) -> Optional[int]:
    found: t.Any = items[0]
    return found
print(first([7]))
1 / 0
'''


def test_imports_for_annotations_are_left_out_and_lines_stay(play, core):
    output = play(TYPED, core=core).output
    assert output.startswith("1\n7\n")
    assert 'File "main.py", line 15, in <module>\nZeroDivisionError' in output


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from typing import Any, Iterable\nx: Any\nx = isinstance(1, Iterable)", "Iterable"),
        ("import typing\n\nclass Row(typing.Sequence[int]): pass", "typing"),
    ],
)
def test_typing_that_would_run_is_refused(make_project, source, name):
    message = refusal(make_project(source))
    assert f'main.py, line 3: the console has no "typing", so "{name}" can be used only' in message


def test_a_games_own_typing_module_is_kept(play):
    files = {"main.py": "from typing import SPEED\nprint(SPEED)\n" + MAIN, "typing.py": "SPEED = 3"}
    assert play(files).output == "3\n"


def test_other_sources_are_packed_as_written(make_project):
    source = "try:\n    import typing\nexcept ImportError:\n    pass\n" + MAIN
    assert contents(make_project(source))["main.py"].decode() == source


@pytest.mark.parametrize(
    "source",
    [
        "from pillbox import *\nprint(assets.sprite('dot').width + maths.sign(5))",
        "import pillbox as pb\nprint(pb.assets.sprite('dot').width + pb.maths.sign(5))",
        "from pillbox.screen import *\nline(0, 0, 3, 0)\nprint(TINY.height // 3 * get_pixel(3, 0))",
    ],
)
def test_wholesale_imports_reach_what_is_loaded_on_demand(play, core, source):
    assert play({"main.py": f"{source}\n{MAIN}", "assets/dot.art": "#"}, core=core).output == "2\n"


@pytest.mark.parametrize(
    "source",
    [
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    import types\nelse:\n    print(1)",
        "from typing import TYPE_CHECKING\nif not TYPE_CHECKING:\n    print(1)",
        "TYPE_CHECKING = False\ndef f():\n    if TYPE_CHECKING: import types\n    print(1)\nf()",
        "TYPE_CHECKING = False; print(1)",
    ],
)
def test_the_type_checking_flag_stays_where_it_is_needed(play, source):
    assert play(f"{source}\n{MAIN}").output == "1\n"


def test_all_of_typing_may_be_imported_at_once(play):
    source = "from typing import *\nT = TypeVar('T')\nclass A(Generic[T]): pass\nprint(cast(T, 2))"
    assert play(f"{source}\n{MAIN}").output == "2\n"
