"""Small games for the tests of `pillbox run`, and a way to call the command."""

import pytest
from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_tools.cli import make_app

# Its picture depends on the seed, the save, and every button that was ever held.
WALKER = """
import random
from pillbox import buttons, save, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

state = save.load({"saves": 0})
star = random.randrange(100000)
x = 60
print("start", state["saves"])

def update():
    global x
    x += buttons.held(RIGHT) - buttons.held(LEFT)
    if buttons.pressed(KEY1):
        sound.tone(880, 100)
        print("tap", scene.frame())
    if buttons.pressed(KEY2):
        state["saves"] += 1
        save.store(state)
        print("saved", state["saves"])
    if buttons.pressed(UP):
        raise ValueError("fell off")
    if buttons.pressed(DOWN):
        scene.exit()

def draw():
    screen.clear()
    screen.fill_rect(x, 56, 8, 8)
    screen.number(star, 0, 0)
    screen.number(state["saves"], 0, 12)
    screen.number(scene.frame(), 0, 24)
"""

KEEPER = """
from pillbox import buttons, saved, screen

level = saved.get("level", 1)
print("level", level)

def update():
    global level
    level += buttons.pressed(buttons.KEY1)

def draw():
    screen.clear()
    screen.number(level, 0, 0)

def keep():
    saved.put(level=level)
"""

AT_30 = 'title = "Test"\nfps = 30'

ENDLESS = """
def update():
    print("spinning")
    while True:
        pass

def draw():
    pass
"""


def run(*arguments):
    try:
        make_app()(["run", *map(str, arguments)])
    except SystemExit as stop:
        assert not stop.code


def refusal(*arguments):
    with pytest.raises(PillboxError) as error:
        run(*arguments)
    return str(error.value)


def pixels(path):
    with Image.open(path) as image:
        return image.tobytes()


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
