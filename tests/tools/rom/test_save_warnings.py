import warnings

import pytest

from pillbox_tools.rom import load_game
from tests.support.catalog import EXAMPLES, GAMES
from tests.tools.check.commands import pillbox

HEAD = "from pillbox import leaderboard, save, saved\ndef update(): pass\ndef draw(): pass\n"
HELPER = "from pillbox.saved import put\ndef note(): put(a=1)\ndef tidy(): note()"


def warned(project):
    with warnings.catch_warnings(record=True, action="always") as caught:
        load_game(project)
    return [str(each.message).removeprefix(f"{project}/") for each in caught]


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("def leave(): saved.record(1)", "main.py:4: this scene saves only in leave()"),
        ("t = leaderboard.Leaderboard()\ndef leave(): t.add('A', 1)", "main.py:5: this scene"),
        ("import helper\nclass A:\n def leave(self): helper.tidy()", "main.py:6: this scene"),
        (
            "a = save.load({'a': 1})\nb = save.load({'b': {}})\nsave.store(a)\nsave.store(b)\n"
            "for key in b['b']: pass",
            "main.py:5: `a` and `b` are each loaded and stored",
        ),
        ("save.store({'best': 1})\nprint(saved.best())", "main.py:5: nothing writes"),
        ("saved.record(1)\nprint(save.load({'best': 0}))", "main.py:5: nothing writes"),
    ],
)
def test_what_would_lose_progress_is_named_by_its_line(make_project, code, start):
    (message,) = warned(make_project({"main.py": HEAD + code, "helper.py": HELPER}))
    assert message.startswith(start)


@pytest.mark.parametrize(
    "code",
    [
        "def keep(): saved.record(1)\ndef leave(): saved.put(left=True)",
        "class A:\n def keep(self): pass\nclass B(A):\n def leave(self): saved.record(1)",
        "seen = set()\nt = leaderboard.Leaderboard()\ndef leave(): seen.add(saved.best())",
        "a = save.load({})\nb = save.load({})\nsave.store(a)\nsaved.record(saved.best())",
    ],
)
def test_sound_code_gets_no_warning(make_project, code):
    assert not warned(make_project(HEAD + code))


def test_nor_does_any_of_the_nine_games():
    assert not [message for game in GAMES + EXAMPLES for message in warned(game.folder)]


def test_the_command_prints_it_and_builds(make_project, tmp_path):
    project = make_project(HEAD + "def leave(): saved.record(1)")
    status, printed = pillbox("build", project, "-o", tmp_path / "game.rom")
    assert status == 0 and printed.startswith(f"pillbox: warning: {project / 'main.py'}:4: ")
