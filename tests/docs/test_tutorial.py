"""Follows docs/make/tutorial.md: writes each file that it shows, and runs each command."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pillbox_emulator.replay import Replay
from pillbox_tools.testing import Playtest
from tests.tools.check.commands import pillbox
from tools.scripts.reference.manual import DOCS

TUTORIAL = (DOCS / "tutorial.md").read_text("utf-8")
ANNOUNCED_MISTAKE = re.search(r"shows a mistake, `(.+?)`", TUTORIAL)[1]
STEP = re.compile(r"(?:(Write|Add to) `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def python(*arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def succeed(*arguments):
    status, output = pillbox(*arguments)
    assert status == 0, output
    return output


def run(command):
    match shlex.split(command):
        case ["cd", folder]:
            os.chdir(folder)
        case ["pytest", *options]:
            assert "2 passed" in python("pytest", *options)
        case ["pillbox", "run", game, "--watch"]:
            succeed("run", game, "--headless", "--frames", 60)
        case ["pillbox", "check", game]:
            succeed("check", game, "--frames", 200)
        case ["pillbox", *arguments]:
            succeed(*arguments)
        case _:
            raise AssertionError(f"This test cannot run: {command}")


@pytest.mark.slow
def test_following_the_tutorial_gives_a_game_that_can_be_won(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for verb, name, language, text in STEP.findall(TUTORIAL):
        if name:
            with Path(name).open("w" if verb == "Write" else "a", encoding="utf-8") as file:
                file.write(text)
            if name == "assets/level.map":
                status, output = pillbox("run", ".", "--headless", "--frames", 1)
                assert status == 1 and ANNOUNCED_MISTAKE in output
            else:
                run("pillbox run . --watch")
        else:
            assert language == "sh", text
            for command in text.splitlines():
                run(command)

    assert {path.suffix for path in Path().glob("star_hop.*")} == {".gif", ".html", ".rom"}
    replay = Replay.load(Path("play.txt"))
    with Playtest("star_hop.rom") as console:
        for frame in range(240):
            console.step(hold=replay.buttons_at(frame))
        assert console.shows_text("YOU WIN")

    main = Path("main.py")
    main.write_text(main.read_text().replace("camera(0, 0)", "camera(0, 0); self.score += 1"))
    status, report = pillbox("check", ".", "--frames", 30)
    assert status == 1 and ".score is 1 with draw(), and 0 without" in report
