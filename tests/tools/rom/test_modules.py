import pytest

from tests.tools.rom.helpers import contents, refusal


def own_sources(project):
    return [n for n in contents(project) if n.endswith(".py") and not n.startswith("pillbox/")]


def test_only_what_main_can_reach_is_packed(make_project):
    project = make_project(
        {
            "main.py": """
                import a
                TYPE_CHECKING = False
                if TYPE_CHECKING:
                    import only_types
                def later():
                    from world.rooms import cave
            """,
            "a.py": "import main",
            "world/__init__.py": "from . import b",
            "world/b.py": "",
            "world/unused.py": "",
            "world/rooms/cave.py": "from ..c import thing",
            "world/c.py": "",
            "only_types.py": "",
            "make_words.py": "not even Python",
            "test_game.py": "import main",
            ".env": "TOKEN=hidden",
            "notes.txt": "hidden",
            ".venv/lib/a.py": "",
        }
    )
    assert own_sources(project) == [
        *("main.py", "a.py", "world/__init__.py", "world/b.py", "world/c.py"),
        "world/rooms/cave.py",
    ]
    assert not any(b"hidden" in content for content in contents(project).values())


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "__import__('level' + str(1))"},
        {"main.py": "__import__(f'level{1}')"},
        {"main.py": "__import__('level%d' % 1)"},
        {"main.py": "for name in ('level1', 'level2'): __import__(name)"},
        {"main.py": "", "rom.toml": 'title="a"\nmodules=["level*"]'},
    ],
)
def test_modules_that_are_imported_by_name(make_project, files):
    others = dict.fromkeys(["level1.py", "level2.py", "level_test.py", "keys.py"], "")
    assert own_sources(make_project(files | others)) == ["main.py", "level1.py", "level2.py"]


def test_neither_the_sdk_nor_the_standard_modules_are_packed(make_project):
    rom = contents(make_project("import enum\nfrom pillbox import screen, timers"))
    assert sorted(rom) == ["main.mpy", "main.py", "manifest.json"]


BULK = f"DATA = {b'ab' * 90_000!r}"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"main.py": "x = 1\ndef f(:\n"}, "main.py, line 2: SyntaxError"),
        ({"main.py": "import a", "a.py": "if 1:\nx"}, "a.py, line 2: IndentationError"),
        ({"main.py": "\ntry: 1\nexcept* A: 2"}, "line 2: MicroPython lacks `except*`"),
        ({"main.py": "\nx = 1if y else 2"}, "line 2: MicroPython cannot compile this: SyntaxError"),
        ({"main.py": "x = 1" + "+1" * 50_000}, "main.py: the code is nested too deeply"),
        ({"main.py": b"\n# caf\xe9"}, "main.py: this is not UTF-8"),
        ({"main.py": "import random", "random.py": ""}, "random.py: the console has a module"),
        ({"main.py": "import pillbox.a", "pillbox/a.py": ""}, 'has a module "pillbox"'),
        ({"main.py": "import firmware", "firmware.py": ""}, 'has a module "firmware"'),
        ({"main.py": "import a", "a.py": "", "a/b.py": ""}, "a.py: the package a has the same"),
        ({"main.py": "import enemy", "Enemy.py": ""}, "Enemy.py: it is imported as"),
        ({"main.py": f"DATA = {b'a' * 321_000!r}"}, "main.py: this module needs at least 321,"),
        ({"main.py": "import a, b", "a.py": BULK, "b.py": BULK}, "The largest are a.py (180,"),
        ({"game.py": ""}, "this folder has no main.py"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(make_project, files, message):
    assert message in refusal(make_project(files))


def test_modules_that_are_loaded_later_do_not_add_up(make_project):
    project = make_project({"main.py": "import a\ndef f():\n import b", "a.py": BULK, "b.py": BULK})
    assert own_sources(project) == ["main.py", "a.py", "b.py"]


def test_no_module_of_the_chip_can_be_hidden(make_project, run_code):
    listed = run_code("help('modules')", core="chip").partition("Plus any")[0].split()
    assert "random" in listed
    for name in {name.partition("/")[0] for name in listed if not name.startswith("_")}:
        project = make_project({"main.py": f"import {name}", f"{name}.py": ""})
        assert "the console has a module" in refusal(project)
