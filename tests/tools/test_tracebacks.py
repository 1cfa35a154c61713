import textwrap

import pytest

from pillbox_base.rom import Rom
from pillbox_tools.rom import load_game
from pillbox_tools.testing.playtest import GameCrashed, Playtest
from pillbox_tools.tracebacks import HEADING, Tracebacks

TYPOS = {
    "monstres": 'Did you mean "monsters"?',
    "dammage": 'Did you mean "damage"?',
    "prnt(1)": 'Did you mean "print"?',
    "health": 'Did you mean "self.health"?',
    "sound.stop()": "Did you forget `from pillbox import sound`?",
    "math.sin(1)": "Did you forget `import math`?",
    "self.helth": 'Did you mean "health"?',
    "monsters[0].wlak()": 'Did you mean "walk"?',
    "Orc.speed": 'Did you mean "SPEED"?',
    "monsters.apend(1)": 'Did you mean "append"?',
    "screen.claer()": 'Did you mean "clear"?',
    "screen.FONT.hieght": 'Did you mean "height"?',
    "things.Thnig": 'Did you mean "Thing"?',
    "import dungon": 'Did you mean "dungeon"?',
    "import randon": 'Did you mean "random"?',
    "from pillbox import buttns": 'Did you mean "buttons"?',
    "from things import Ting": 'Did you mean "Thing"?',
    "xylophone": "isn't defined",
}
MAIN = """
import sys
import things
from pillbox import screen
class Orc(things.Thing):
    SPEED = 2
    def __init__(self):
        self.health = 3
    def hurt(self, damage):
%s
monsters = [Orc()]
monsters[0].hurt(1)
def update(): monstres
def draw(): pass
"""
TRIED = "try:\n    %s\nexcept Exception as error:\n    sys.print_exception(error)\n"


@pytest.fixture
def project(make_project):
    body = textwrap.indent("".join(TRIED % typo for typo in TYPOS), " " * 8)
    things = "class Thing:\n    def walk(self): pass\n"
    return make_project({"main.py": MAIN % body, "things.py": things, "dungeon.py": ""})


def test_a_typo_shows_its_line_and_what_was_meant(project, core, capsys):
    with Playtest(project, core=core) as game, pytest.raises(GameCrashed) as crash:
        game.step()
    assert str(crash.value).splitlines()[-2:] == [
        "    def update(): monstres",
        "NameError: name 'monstres' isn't defined. Did you mean \"monsters\"?",
    ]
    tracebacks, printed = Tracebacks(game.rom), capsys.readouterr().out.splitlines(keepends=True)
    shown = "".join(map(tracebacks.explain, printed)).split(HEADING)[1:-1]
    for (typo, ending), traceback in zip(TYPOS.items(), shown, strict=True):
        source, error = traceback.splitlines()[-2:]
        assert (source, error[-len(ending) :]) == (f"    {typo}", ending)


def test_a_rom_shows_its_own_lines_and_no_other_files(project, tmp_path):
    (tmp_path / "notes.py").write_text("private")
    built = load_game(project)
    places = ("things.py", "../notes.py", tmp_path / "notes.py")
    printed = "".join(f'  File "{file}", line 1, in f\n' for file in places)
    for rom in (built, Rom("a.rom", built.data)):
        lines = Tracebacks(rom).explain(f"{HEADING}\n{printed}KeyError: 1\n").splitlines()
        assert [line for line in lines if line.startswith("    ")] == ["    class Thing:"]
