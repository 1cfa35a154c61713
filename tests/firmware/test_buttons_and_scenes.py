from pillbox_emulator.devices.buttons import DOWN, KEY1, LEFT, RIGHT
from pillbox_emulator.mailbox import Status
from tests.support.consoles import shows

WATCHER = """
from pillbox import buttons, scene
from pillbox.buttons import LEFT, RIGHT
def update():
    for ask in (buttons.pressed, buttons.released, buttons.repeated):
        assert ask(LEFT | RIGHT) == ask(LEFT | RIGHT), "reading consumed it"
    for name in ("pressed", "released", "repeated"):
        if getattr(buttons, name)(LEFT | RIGHT):
            print(scene.frame(), name, buttons.held(RIGHT) - buttons.held(LEFT))
def draw(): pass
"""

SCENES = """
from pillbox import buttons, scene
class Scene:
    def __init__(self, name): self.name = name
    def enter(self): print("enter", self.name, scene.frame(), buttons.pressed(63))
    def leave(self): print("leave", self.name)
    def update(self):
        if buttons.repeated(63): print(self.name, scene.frame())
        if buttons.pressed(buttons.RIGHT): scene.push(Scene(self.name + "+"))
        if buttons.pressed(buttons.LEFT): scene.pop()
        if buttons.pressed(buttons.KEY1):
            scene.switch(Scene("next"))
            print("still", self.name)
        if buttons.pressed(buttons.DOWN): scene.exit()
    def draw(self): pass
scene.switch(Scene("a"))
"""


def test_presses_repeats_and_releases(play, core):
    console = play(WATCHER, core=core)
    console.step(RIGHT, 27)
    console.step(LEFT)
    console.step(0, 30)
    assert console.output.splitlines() == [
        "0 pressed 1",
        "0 repeated 1",
        "20 repeated 1",
        "25 repeated 1",
        "27 pressed -1",
        "27 released -1",
        "27 repeated -1",
        "28 released 0",
    ]


def test_a_pushed_scene_stops_the_count_under_it_and_sees_no_old_press(play, core):
    console = play(SCENES, core=core)
    for held, frames in ((0, 3), (RIGHT, 40), (LEFT, 1), (0, 2), (KEY1, 40)):
        console.step(held, frames)
    assert console.output.splitlines() == [
        "enter a 0 False",
        "a 3",
        "enter a+ 0 False",
        "a+ 39",
        "leave a+",
        "a 6",
        "still a",
        "leave a",
        "enter next 0 False",
    ]


def test_exit_leaves_every_scene_from_the_top(play):
    console = play(SCENES)
    console.step(RIGHT)
    console.step(DOWN)
    assert console.output.splitlines()[-2:] == ["leave a+", "leave a"]
    assert console.status == Status.LAUNCHER


def test_popping_the_last_scene_ends_the_game(play):
    console = play(SCENES)
    console.step(LEFT)
    assert console.status == Status.LAUNCHER


def test_what_is_no_scene_is_refused_on_the_line_that_offers_it(play):
    console = play("from pillbox import scene\ndef draw(): pass\ndef update():\n  scene.push(3)\n")
    console.step(0, 2)
    assert "scene must be an object or module with update() and draw(), not 3" in console.output
    assert shows(console, "main.py, line 4")
