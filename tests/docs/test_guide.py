"""The guide's game is the typical game: it must play, and pass mypy against the SDK."""

import re
import shutil
import subprocess
import sys

from pillbox_emulator.console import Console
from pillbox_emulator.devices.buttons import KEY1, KEY2, RIGHT
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom import load_game
from tools.scripts.reference.examples import PROJECT
from tools.scripts.reference.manual import DOCS

GUIDE = (DOCS / "sdk-guide.md").read_text(encoding="utf-8")
GAME = re.search(r"## A whole game.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1]
MISTAKES = [
    'screen.sprite("hero", 0, 0)',
    'screen.text("Hi", 0, 0, align="middle")',
    'screen.line(0, 0, "9", 9)',
    "screen.squiggle(0, 0)",
    "const(1).upper()",
    'sound.play_music("c d e")',
    "scene.switch(3)",
    'saved.get("level", 1).upper()',
    "timers.Timer(60).tock()",
]


def test_the_guides_game_plays_to_its_end_and_restarts(core, tmp_path):
    folder = shutil.copytree(PROJECT, tmp_path / "game")
    (folder / "main.py").write_text(GAME, encoding="utf-8")
    with Console(load_game(folder), core=core, seed=1) as console:
        console.step(RIGHT, frames=20)
        for _ in range(30):
            console.step(RIGHT | KEY1, frames=15, draw="never")
            console.step(RIGHT, frames=5)
        assert console.status == Status.GAME, console.output
        state = "from pillbox import saved, scene\n"
        state += "print(type(scene._runtime.current_scene()).__name__, saved.best() > 0)"
        assert console.core.evaluate(state).split() == ["End", "True"]
        console.step(KEY2, frames=2)
        assert console.core.evaluate(state).split() == ["Play", "True"]


def test_the_guides_game_passes_mypy_and_each_wrong_call_fails_it(tmp_path):
    game = "from micropython import const\n" + GAME
    (tmp_path / "main.py").write_text(game + "\n".join(MISTAKES) + "\n", encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "main.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    first = game.count("\n") + 1
    faulted = set(re.findall(r"^(.+?):(\d+): error", report, re.MULTILINE))
    assert faulted == {("main.py", str(first + n)) for n in range(len(MISTAKES))}, report
