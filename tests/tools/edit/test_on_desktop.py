"""The real command, in a real X window, worked by a real mouse and keys."""

import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pygame
import pytest
from PIL import ImageGrab

from pillbox_tools.edit.documents.recovery import Journal
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.editor_window import SMALLEST
from tests.support.desktop import x_server
from tests.tools.check.commands import pillbox
from tests.tools.edit.user import User

MAIN = """\
from pillbox import assets, buttons, screen, sound
{}
def update():
    if buttons.pressed(buttons.KEY1):
        sound.play_effect(ping_sound)
def draw():
    screen.clear()
    screen.tilemap(level_map, 0, 0)
    screen.sprite(ship_sprite, 0, 0)
"""
X_NAMES = {"return": "Return", "tab": "Tab"}


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class DesktopUser(User):
    """Does everything twice. A twin in this process, on a copy, says where things are."""

    def __init__(self, project, display):
        self.environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self.project, self.display, self.process = project, display, None
        self.start()
        super().__init__(shutil.copytree(project, project.with_name("twin")))
        self.window._window.size = SMALLEST
        self.window.tick()
        until(lambda: self.lcd().mean() < 0.5)

    def start(self):
        command = [sys.executable, "-m", "pillbox_tools", "edit"]
        self.process = subprocess.Popen(command, cwd=self.project, env=self.environment)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def keys(self, *shortcuts):
        self.xdotool("key", *(X_NAMES.get(each, each) for each in shortcuts))
        super().keys(*shortcuts)

    def drag(self, *points):
        first, *others = (["mousemove", *point] for point in points)
        self.xdotool(*first, "mousedown", 1, *np.ravel(others), "mouseup", 1)
        super().drag(*points)

    def answer(self, *texts):
        until(self.is_asking)
        for text in texts:
            self.xdotool("type", text)
            self.post(pygame.TEXTINPUT, text=str(text))
            self.keys("tab")
        self.keys("return")
        until(lambda: not self.is_asking())

    def grab(self, rect):
        box = (*rect.topleft, *rect.bottomright)
        return np.array(ImageGrab.grab(box, xdisplay=self.display).convert("RGB"))

    def is_asking(self):
        """The desk is dimmed behind a dialog."""
        return 0 < self.grab(pygame.Rect(1, 400, 1, 1)).sum() < sum(look.DESK)

    def lcd(self):
        game = self.window.game
        return self.grab(game.layout.lcd.move(game.rect.topleft))[::2, ::2, 1] < 100


@pytest.fixture
def desktop_user(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound.raw"))
    assert pillbox("new", tmp_path / "game")[0] == 0
    with x_server(SMALLEST) as display:
        user = DesktopUser(tmp_path / "game", display)
        yield user
        user.process.kill()
        user.process.wait()
        user.window.close()


def test_new_assets_appear_in_the_game_and_work_outlives_a_crash(desktop_user, tmp_path):
    user, lines = desktop_user, []
    user.press("New effect")
    user.answer("ping")
    lines.append(user.view.entry.code)
    user.press("New map")
    user.answer("level")
    user.stroke((0, 7), (15, 7))
    lines.append(user.view.entry.code)
    user.press("New sprite")
    user.answer("ship", 8, 8)
    user.keys("l")
    user.stroke((0, 0), (7, 7))
    lines.append(user.view.entry.code)
    (user.project / "main.py").write_text(MAIN.format("\n".join(lines)))
    user.keys("ctrl+s")

    expected = np.zeros((64, 128), bool)
    expected[:8, :8] = np.eye(8)
    brick = user.window.workspace.open(user.window.workspace.entries[6]).frames[0] == ord("#")
    expected[56:] = np.tile(brick, 16)
    until(lambda: (user.lcd() == expected).all())

    sound = tmp_path / "sound.raw"
    assert not np.fromfile(sound, np.int16).any()
    user.keys("tab")
    user.keys("z")
    until(lambda: np.fromfile(sound, np.int16).any())

    user.stroke((7, 0), (0, 7))
    journals = tmp_path / "home/data/pillbox/unsaved"
    until(lambda: any(b"ship" in path.read_bytes() for path in journals.glob(name_of(user))))
    user.process.kill()
    user.process.wait()
    user.start()
    until(user.is_asking)
    user.xdotool("key", "Return", "ctrl+s")
    expected[:8, :8] |= np.eye(8, dtype=bool)[::-1]
    until(lambda: (user.lcd() == expected).all())
    user.xdotool("key", "ctrl+q")
    assert user.process.wait(30) == 0


def name_of(user):
    """Of the real editor's journals, and not the twin's."""
    return Journal(user.project).path.name.split("-")[0] + "-*.json"
