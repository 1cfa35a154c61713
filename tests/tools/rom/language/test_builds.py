"""The language's rules, as a project of several modules meets them."""

import textwrap

import pytest

from tests.tools.rom.helpers import MAIN, contents, refusal


def test_one_report_has_every_line_of_every_module(make_project):
    files = {
        "main.py": """\
            import hud, pathlib
            from typing import get_args
            def update():
                try: hud.label(get_args(int))
                except* OSError: pass
        """,
        "hud.py": """\
            def label(score):
                return ("SCORE "
                        + str(score)
                        .__doc__)
            x = 1if label else 2
        """,
    }
    heading, *lines = refusal(make_project(files)).splitlines()
    assert heading == "The console cannot run 5 things as they are written:"
    assert [line.partition(":")[0] for line in lines] == [
        *("hud.py, line 4", "hud.py, line 5", "main.py, line 1", "main.py, line 4"),
        "main.py, line 4",
    ]
    assert "no `__doc__`. Docstrings are not kept" in lines[0]


def test_a_change_in_one_module_changes_the_verdict_on_another(make_project):
    project = make_project({"main.py": "from page import *\ninput()", "page.py": "pass"})
    assert "main.py, line 2: the console has no `input`" in refusal(project)
    (project / "page.py").write_text("def input(): pass\n")
    assert "main.mpy" in contents(project)


def test_a_game_loads_dicts_and_sets_only_if_it_makes_one(play):
    main = """\
        import sys
        from collections import deque, namedtuple
        from pillbox import saved
        CELLS = {1: 2}  # pillbox: as is
        print(saved.get("level", 1) in {1, 2}, isinstance(CELLS, dict), namedtuple("P", "x")(1))
        print("_dicts" in sys.modules)
        import shop
        print("_dicts" in sys.modules, "_sets" in sys.modules)
    """
    files = {"main.py": textwrap.dedent(main) + MAIN, "shop.py": "PRICES = {}"}
    assert play(files, core="chip").output == "True True P(x=1)\nFalse\nTrue False\n"


def test_a_saves_dicts_come_back_in_their_order(play, core):
    main = """\
        from enum import IntEnum
        from pillbox import save, saved
        class Rank(IntEnum):
            HIGH = 2
        value = {"z": {"y": (1, 1 / 3, {}), "b": [{"{:": '"}\\\\'}]}, "a": Rank.HIGH}
        print(save.store(value), saved.put(bag={"gem": 1, "axe": 2, "key": 3}))
        loaded = save.load({"new": 0})
        print(loaded == value | {"new": 0}, list(loaded), list(loaded["z"]), type(loaded) is dict)
        print(saved.get("bag", None), saved.get("bag", None).keys() & {"axe"})
    """
    assert play(textwrap.dedent(main) + MAIN, core=core).output.splitlines() == [
        "True True",
        "True ['z', 'a', 'new'] ['y', 'b'] True",
        "{'gem': 1, 'axe': 2, 'key': 3} {'axe'}",
    ]


def test_modules_share_enumerations_and_dicts_and_errors_keep_their_lines(play, core):
    kinds = """\
        from dataclasses import dataclass, field
        from enum import Enum, auto
        class Base(Enum): pass
        @dataclass
        class Hero:
            bag: dict = field(
                default_factory=dict)
    """
    main = """\
        class Early: names = {"b": 1,
            "z": 2, "a": 3}
        import kinds, math
        from pillbox import save
        class State(kinds.Base):
            WALK = kinds.auto()
            FALL = kinds.auto()
        hero = kinds.Hero()
        for name in Early.names:
            hero.bag[name] = isinstance(State(2), kinds.Base)
        print(f"{list(State)} "
              f"{list(hero.bag)}", math.hypot(3, 4), save.store(hero.bag),
              save.load({}) == hero.bag, list(save.load({"z": 0})))
        1 / 0
    """
    output = play({"main.py": main, "kinds.py": kinds}, core=core).output
    assert output.startswith(
        "[<State.WALK: 1>, <State.FALL: 2>] ['b', 'z', 'a'] 5.0 True True ['b', 'z', 'a']\n"
    )
    assert 'File "main.py", line 14, in <module>\nZeroDivisionError' in output


def test_a_games_own_modules_come_before_those_that_we_supply(play, core):
    main = """\
        import collections, copy, dataclasses, functools, itertools, random, string
        from enum import Enum
        class Way(Enum):
            UP = 1
        print(Way.UP, copy.text, string.title(), collections.Counter("aa")["a"])
    """
    files = {"enum.py": "class Enum: pass", "copy.py": "text = 2", "string.py": "title = lambda: 3"}
    files["main.py"] = textwrap.dedent(main) + MAIN
    assert play(files, core=core).output == "1 2 3 2\n"


@pytest.mark.parametrize("start", ["", "# A comment\n", "\n", '"""A docstring."""\n', "é = 1; "])
def test_the_helpers_are_found_however_a_module_starts(play, start):
    source = "print('ab'[::-1])" if start.endswith(" ") else "if 1:\n    print('ab'[::-1])"
    assert play(f"{start}{source}\n{MAIN}").output == "ba\n"


def test_a_class_may_share_its_name_with_an_enumeration(play):
    files = {
        "hero.py": "from enum import Enum\nclass State(Enum):\n    UP = 1",
        "world.py": "class State:\n    UP = [1]\n    @classmethod\n    def up(cls): return cls.UP",
        "main.py": "import hero, world\n"
        f"print(list(hero.State), world.State.up(), [1] == world.State.UP)\n{MAIN}",
    }
    assert play(files).output == "[<State.UP: 1>] [1] True\n"


def test_a_built_in_name_is_the_games_own_only_where_it_is_imported(play):
    files = {"hud.py": "def format(n): return 'own'", "page.py": "from hud import *\nA = format(1)"}
    assert play(files | {"main.py": f"import page\nprint(page.A, format(1))\n{MAIN}"}).output == (
        "own 1\n"
    )


def test_a_bare_name_before_other_cases_is_an_error(make_project):
    source = "RED = 1\nmatch 2:\n    case RED: pass\n    case 2: pass"
    assert "main.py, line 3: SyntaxError: name capture 'RED'" in refusal(make_project(source))


def test_a_rom_carries_only_the_helpers_that_it_calls(make_project):
    names = contents(make_project({"main.py": f"print([*'ab'])\n{MAIN}"}))
    assert [name for name in names if "_py_" in name] == ["_py_sequences.mpy", "_py_sequences.py"]


def test_a_traceback_shows_a_helper_among_the_standard_modules(play, core):
    output = play(f"print('ab'[::0])\n{MAIN}", core=core).output
    assert 'File "main.py", line 1, in <module>\n  File "stdlib/_py_slices.py"' in output
